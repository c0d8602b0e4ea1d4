"""The dialog in which a figure's advance is rolled and chosen."""

from functools import partial

from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league.advances import AdvanceController
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.later_advances import advance_between_games
from crusade_manager.league import experience
from crusade_manager.league.state import Figure, Side
from crusade_manager.league.tables import ADVANCES
from crusade_manager.ui.campaigns.league.dice_pane import DicePane, outcome_tile
from crusade_manager.ui.miniatures.thumbnails import ThumbnailLabel, Thumbnails
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import refill, row
from crusade_manager.ui.widgets.text import announce, label

_BEFORE = "Roll twice on the table of advances, and keep one of the two results."
_AFTER = "Keep one. If you leave it for later, these results will wait."


def take_advance(parent: QWidget, league: LeagueController, side: Side, figure: Figure) -> None:
    """Open the dialog for a figure's next advance, between games. Refuses if none is due."""
    AdvanceDialog(parent, league, advance_between_games(league, side, figure)).open()


class AdvanceDialog(CommandDialog):
    """Asks for an advance's dice, and then which of the two results to keep."""

    def __init__(
        self, parent: QWidget, league: LeagueController, controller: AdvanceController
    ) -> None:
        figure = controller.figure
        super().__init__(parent, f"An advance for {figure.name}", "")
        self._controller, self._table = controller, league.context.tables[ADVANCES]
        self._catalogue = league.context.edition.catalogue
        self.confirm.hide()
        self.confirm.setEnabled(False)
        self.cancel.setText("Close" if controller.kept else "Leave it for later")
        photo = ThumbnailLabel(48, 48)
        photo.show_thumbnail(Thumbnails(league.workspace).of_unit(figure.enlisted.unit))
        progress = experience.progress_in_words(league.league, figure)
        self._about = f"{figure.enlisted.type_name}, {figure.points} points. {progress}"
        self._hint, self._results = label("", "quiet", wrap=True), row()
        self.dice = DicePane(self.guard)
        self.dice.changed.connect(self._show_results)
        self.set_body(row(photo, (self._hint, 1)), self._results, self.dice, None)
        self.resize(580, 430)
        self.dice.show_entry(controller.entry)
        self._show_results()
        self.dice.take_focus()

    def _show_results(self) -> None:
        advance = self._controller.entry.result
        offered = advance.offered if advance else ()
        self._hint.setText(f"{self._about}\n{_AFTER if advance else _BEFORE}")
        tiles = []
        for index, outcome in enumerate(offered):
            keep = button("Keep this", partial(self._keep, index), "check", primary=True)
            keep.setAccessibleName(f"Keep {outcome.line}")
            rules = [
                label(self._catalogue[a].reminder, "quiet", True)
                for a in outcome.abilities
                if a in self._catalogue
            ]
            tiles.append((outcome_tile(outcome, self._table.dice, *rules, None, keep), 1))
        refill(self._results, *tiles)
        if offered:
            announce(self, ", or ".join(outcome.line for outcome in offered))

    def _keep(self, index: int) -> None:
        with self.guard():
            self._controller.keep(index)
            self.done(self.DialogCode.Accepted)
