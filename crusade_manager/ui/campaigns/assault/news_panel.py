"""The panel that tells of a trap, a battle's result, a lost squad or the end of the assault."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QWidget

from crusade_manager.games.asc.assault.news import News, NewsKind
from crusade_manager.ui.campaigns.assault.painting import CARD_ICONS
from crusade_manager.ui.campaigns.assault.tab import Tab
from crusade_manager.ui.campaigns.page import watch_replay
from crusade_manager.ui.theme import Tone
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import Part, column, frame, refill, row, scrolling
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import announce, label

_LOOKS: dict[NewsKind, tuple[str, Tone]] = {
    "trap": (CARD_ICONS["trap"], "warn"),
    "battle": ("sword-cross", "accent"),
    "squad-lost": ("skull-outline", "bad"),
    "end": ("trophy-outline", "accent"),
}


class NewsPanel(QFrame):
    """Stands in the place of the boards until it is put away, or the next step is taken."""

    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._tab = tab
        self.news: Sequence[News] = ()
        self._items = column(gap=10)
        self.back = button("Back to the boards", tab.controller.put_news_away, "arrow-left")
        self.back.setAutoDefault(True)
        items = scrolling(column(None, self._items, None))
        self.setLayout(column((items, 1), row(self.back, None), margin=16))
        self.setFocusProxy(self.back)

    def show_news(self, news: Sequence[News]) -> None:
        if news != self.news:
            refill(self._items, *map(self._item, news))
            announce(self, ". ".join(each.title for each in news))
        self.news = news

    def _item(self, news: News) -> QWidget:
        role = "champion" if news.kind == "end" else "title"
        parts: list[Part] = [label(news.title, role, wrap=True)]
        parts += (label(line, wrap=True) for line in news.lines)
        if news.working:
            parts += label("THE DICE", "caption"), label("\n".join(news.working), "quiet", True)
        if news.battle and (replay := self._tab.controller.replay_of(news.battle)):
            watch = self._tab.command_button(
                "Watch the replay", lambda: watch_replay(self._tab.shell, replay.id), "play"
            )
            parts.append(row(watch, None))
        picture = column(IconLabel(*_LOOKS[news.kind], 48), None)
        return frame(row(picture, (column(*parts, gap=6), 1), gap=16, margin=16), "tile")
