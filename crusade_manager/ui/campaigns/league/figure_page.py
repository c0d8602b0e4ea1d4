"""One figure's page: its photo, story, record, experience, marks and games."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QProgressBar, QWidget

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league import modelling
from crusade_manager.app.campaigns.league.figure_page import FigureController
from crusade_manager.core.prices import working
from crusade_manager.core.words import capital
from crusade_manager.league import experience
from crusade_manager.league.growth_facts import Outcome
from crusade_manager.ui.campaigns.league.adjust import adjust
from crusade_manager.ui.campaigns.league.advance import take_advance
from crusade_manager.ui.miniatures.miniature_pane import PHOTO_FILTERS
from crusade_manager.ui.miniatures.photo_box import PhotoBox
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import NotesBox, Picker, button, switch_off
from crusade_manager.ui.widgets.layouts import Part, column, frame, refill, row, scrolling
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.stats import StatTiles
from crusade_manager.ui.widgets.text import ElidedLabel, label, set_role, show_or_hide, tooltip

_KINDS = {"advance": "ADVANCE", "scar": "SCAR", "other": ""}
_MOST_GAMES = 30


class FigurePage(QWidget):
    """Shows whichever figure's controller it was last given."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, guarded = shell, shell.guarded
        self.controller: FigureController
        self.photo = PhotoBox(shell.workspace, "Its photo", "Click to add\na photo")
        self.photo.clicked.connect(self._photo_clicked)
        self.miniature = Picker("Its miniature")
        self.miniature.setFixedWidth(self.photo.width())
        self.miniature.picked.connect(self._link)
        self.name, self.state = ElidedLabel("", "title"), label("", "strong", wrap=True)
        self.about, self.gear = label("", "quiet", wrap=True), label(wrap=True)
        self.stats = StatTiles()
        self.flag = Notice(button("Show the miniature", self._show_miniature))
        self.experience, self._bar = label(wrap=True), QProgressBar()
        self._bar.setAccessibleName("Experience toward the next advance")
        self._advance = button("Take an advance…", guarded(self._take), "star", primary=True)
        progress = column(self.experience, self._bar, gap=4)
        self._growth = frame(row((progress, 1), self._advance, gap=12))
        self.story = label(wrap=True)
        self._write = button("", lambda: StoryDialog(self, self.controller).open(), "feather")
        self._rule = button("Adjust…", self._adjust, "gavel")
        self.tools = row(self._write, self._rule, None)
        self._marks, self._games = column(gap=6), column(gap=2)
        head = column(self.name, self.about, self.state, self.stats, self.gear, None, gap=5)
        top = row(column(self.photo, self.miniature, None, gap=6), (head, 1), gap=14)
        lower = row((column(self._marks, None), 1), (column(self._games, None), 1), gap=18)
        parts = (top, self.flag, self._growth, self.story, self.tools, lower, None)
        self.setLayout(column(scrolling(column(*parts, gap=12, margin=4))))

    def show_figure(self, controller: FigureController) -> None:
        self.controller, figure, priced = controller, controller.figure, controller.priced
        self.photo.show_photo(controller.miniature.photo if controller.miniature else "")
        shelf = controller.shelf()
        linked = figure.enlisted.unit.miniature
        self.miniature.show_choices([("", "No miniature"), *shelf.items()], linked)
        self.miniature.setVisible(bool(shelf) and controller.is_with_side)
        self.name.setText(figure.name)
        self.about.setText(
            f"{priced.type_name} of {controller.side.name} · {priced.each} points · "
            + controller.record
        )
        self.about.setToolTip(tooltip(working(priced.lines)))
        self.state.setText(controller.state)
        set_role(self.state, "good" if figure.status == "ready" else "warn")
        self.stats.show_stats(priced.stats)
        show_or_hide(self.gear, priced.summary)
        self.flag.show_text(modelling.in_words(controller.unmodelled))
        self._show_experience()
        show_or_hide(self.story, figure.story)
        self._write.setText("Change its story…" if figure.story else "Write its story…")
        campaign = controller.league.campaign
        for control in (self._write, self._advance, self.miniature):
            switch_off(control, rights.cannot_change(campaign, controller.side.id))
        self._rule.setVisible(campaign.copy is None)
        refill(self._marks, *self._mark_parts())
        refill(self._games, *self._game_parts())

    def _show_experience(self) -> None:
        controller = self.controller
        self._growth.setVisible(controller.has_experience)
        league, figure = controller.context.league, controller.figure
        self.experience.setText(experience.progress_in_words(league, figure))
        set_role(self.experience, "warn" if experience.experience_debt(figure) else "")
        has, needs = controller.progress
        self._bar.setRange(0, max(needs, 1))
        self._bar.setValue(max(has, 0))
        self._bar.setVisible(bool(needs))
        self._advance.setVisible(controller.can_advance)

    def _mark_parts(self) -> Iterator[Part]:
        controller = self.controller
        if controller.figure.marks:
            yield label("ADVANCES AND SCARS", "caption")
            yield from map(self._mark_tile, controller.figure.marks)
        for title, names in (("TOOK OUT", controller.victims), ("FELLED BY", controller.felled_by)):
            yield label(title, "caption")
            yield label(f"{names}." if names else "Nobody.", "" if names else "quiet", wrap=True)

    def _mark_tile(self, mark: Outcome) -> QWidget:
        top = row((label(mark.name, "strong", wrap=True), 1), label(_KINDS[mark.kind], "caption"))
        parts: list[Part] = [top, label(mark.mark.text, "quiet", wrap=True)]
        controller = self.controller
        if controller.can_mend(mark) and controller.league.campaign.acts_for(controller.side.id):
            mend = button("Mend with Bionics…", self._shell.guarded(partial(self._mend, mark)))
            mend.setAccessibleName(f"Mend {mark.name} with Bionics")
            parts.append(row(mend, None))
        tile = frame(column(*parts, gap=3, margin=8), "tile")
        tile.setToolTip(tooltip(mark.line))
        return tile

    def _game_parts(self) -> Iterator[Part]:
        games = self.controller.games
        yield label("ITS GAMES" if len(games) <= _MOST_GAMES else "ITS LATEST GAMES", "caption")
        for game in games[:_MOST_GAMES]:
            title = label(game.title, "strong", wrap=True)
            title.setContentsMargins(0, 4, 0, 0)
            yield from (title, label(" ".join(game.lines), "quiet", wrap=True))
        if not games:
            yield label("Nothing is on record yet.", "quiet")

    def _adjust(self) -> None:
        adjust(self, self.controller.league, self.controller.side, self.controller.figure)

    def _take(self) -> None:
        controller = self.controller
        take_advance(self, controller.league, controller.side, controller.figure)

    def _mend(self, scar: Outcome) -> None:
        MendDialog(self, self.controller, scar).open()

    def _link(self, miniature: str) -> None:
        with self._shell.guard():
            self.controller.link(miniature)

    def _photo_clicked(self) -> None:
        if self.controller.miniature:
            self._show_miniature()
        elif reason := rights.cannot_change(
            self.controller.league.campaign, self.controller.side.id
        ):
            self._shell.tell(reason)
        elif paths := dialogs.choose_files(self, "Choose a photo", PHOTO_FILTERS):
            with self._shell.guard():
                self.controller.give_photo(paths[0])

    def _show_miniature(self) -> None:
        self._shell.go("miniatures", self.controller.figure.enlisted.unit.miniature)


class StoryDialog(dialogs.CommandDialog):
    """Asks for a figure's story."""

    def __init__(self, parent: QWidget, controller: FigureController) -> None:
        super().__init__(parent, f"The story of {controller.figure.name}", "Keep the story")
        self._controller = controller
        self.story = NotesBox("Story", "Who it is, and what it has seen")
        self.story.show_text(controller.figure.story)
        self.set_body((self.story, 1))
        self.resize(540, 360)
        self.story.setFocus()
        self.story.moveCursor(self.story.textCursor().MoveOperation.End)

    def run(self) -> None:
        self._controller.write_story(self.story.toPlainText())


class MendDialog(dialogs.CommandDialog):
    """Shows what Bionics would do and cost. Making one refuses if the side cannot pay."""

    def __init__(self, parent: QWidget, controller: FigureController, scar: Outcome) -> None:
        changes = controller.mending(scar)
        super().__init__(parent, f"Bionics for {controller.figure.name}", "Fit the Bionics")
        self._mend = partial(controller.mend, scar)
        lines = (label(capital(change), "strong") for change in changes)
        self.set_body(
            label(f"They take the place of {scar.name}.", wrap=True), column(*lines, gap=4)
        )

    def run(self) -> None:
        self._mend()
