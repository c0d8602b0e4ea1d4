"""The champion and the awards of a season that has ended."""

from PySide6.QtWidgets import QFrame

from crusade_manager.core.words import capital, listed
from crusade_manager.league import season
from crusade_manager.league.standings import champions
from crusade_manager.league.state import League
from crusade_manager.ui.widgets.layouts import column, frame, refill, row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import label, tooltip

_MOST_WINNERS = 2
"""An award that more share names only so many, and the rest in its tooltip."""


class HonoursCard(QFrame):
    """A trophy, who won it and how, and a tile for each award. Hidden until the season ends."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._caption, self._how = label("", "caption"), label(wrap=True)
        self.champion = label("", "champion", wrap=True)
        self._awards = row()
        words = column(self._caption, self.champion, self._how, gap=2)
        top = row(IconLabel("trophy", "brass", 76), (words, 1), gap=16)
        self.setLayout(column(top, self._awards, gap=12, margin=16))
        self.hide()

    def show_league(self, league: League) -> None:
        self.setVisible(league.ended)
        if not league.ended:
            return
        holders = champions(league)
        noun = "JOINT CHAMPIONS" if len(holders) > 1 else "CHAMPION"
        self._caption.setText(f"{noun} OF SEASON {league.season}")
        self.champion.setText(listed(side.name for side in holders) or "Nobody")
        players = listed(side.player for side in holders if side.player)
        played_by = f"Played by {players}. " if players else ""
        self._how.setText(played_by + season.how_it_was_won(league))
        refill(self._awards, *((_tile(award), 1) for award in season.awards(league)))


def _tile(award: season.Award) -> QFrame:
    names = [*award.winners]
    if len(names) > _MOST_WINNERS:
        names = [names[0], f"{len(names) - 1} others"]
    title = row(IconLabel("medal-outline", "warn", 16), label(award.title.upper(), "caption"), None)
    winners = label(listed(names), "strong", True)
    detail = label(capital(award.detail), "quiet", True)
    tile = frame(column(title, winners, detail, None, gap=3, margin=10), "tile")
    tile.setToolTip(tooltip(award.line))
    return tile
