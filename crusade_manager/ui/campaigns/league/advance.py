"""The dialog in which advances are rolled and chosen, one after another."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league.advance_queues import (
    AdvanceQueue,
    BetweenGames,
    QueuedAdvance,
    Subject,
)
from crusade_manager.app.campaigns.league.advances import AdvanceController
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.errors import Refusal
from crusade_manager.league import experience
from crusade_manager.league.state import Figure, Side
from crusade_manager.league.tables import ADVANCES
from crusade_manager.ui.campaigns.league.dice_pane import DicePane, outcome_tile
from crusade_manager.ui.miniatures.thumbnails import ThumbnailLabel, Thumbnails
from crusade_manager.ui.widgets.controls import button, shortcut
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, column, refill, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import ElidedLabel, announce, label

_BEFORE = "Roll twice on the table of advances, and keep one of the two results."
_BEGUN = "If you leave it before the last die, it will have to be rolled afresh."
_AFTER = "Keep one. If you leave it for later, these results will wait."
_KEYS = "AB"


def take_advances(parent: QWidget, league: LeagueController) -> None:
    """Open the dialog for all the advances that wait between games."""
    AdvanceDialog(parent, league, BetweenGames(league)).open()


def take_advance(parent: QWidget, league: LeagueController, side: Side, figure: Figure) -> None:
    """Open the dialog for one figure's advances, between games. Refuses if none is due."""
    queue = BetweenGames(league, (side.id, figure.key))
    if not queue.advances():
        raise Refusal(f"{figure.name} has no advance to take")
    AdvanceDialog(parent, league, queue).open()


class AdvanceDialog(CommandDialog):
    """Asks for an advance's dice and which result to keep, and then goes on to the next.

    It lists the queue if that has more than one figure, and closes when none is left to choose.
    """

    def __init__(
        self,
        parent: QWidget,
        league: LeagueController,
        queue: AdvanceQueue,
        first: Subject | None = None,
    ) -> None:
        self._advances = advances = queue.advances()
        several = len({each.subject[:2] for each in advances}) > 1
        title = "Advances to take" if several else f"An advance for {advances[0].figure.name}"
        super().__init__(parent, title, "")
        self._league, self._queue = league, queue
        self._controller: AdvanceController
        self.confirm.hide()
        self.confirm.setEnabled(False)
        self.dice = DicePane(self.guard)
        self.dice.changed.connect(self._show_results)
        self.list = RowList("Advances")
        self.list.selected.connect(self._show_advance)
        self.list.triggered.connect(self.dice.take_focus)
        self._roll_all = button("Roll them all", self._roll_them_all, "dice-multiple-outline")
        listing = card((self.list, 1), self._roll_all, margin=8)
        listing.setFixedWidth(270)
        self._photo, self._name = ThumbnailLabel(48, 48), ElidedLabel("", "heading")
        self._hint, self._results = label("", "quiet", wrap=True), row()
        about = row(self._photo, (column(self._name, self._hint, gap=2), 1))
        self.set_body((row(listing, (column(about, self._results, self.dice, None), 1), gap=14), 1))
        listing.setVisible(several)
        self._name.setVisible(several)
        for index, key in enumerate(_KEYS):
            shortcut(self, key, partial(self._keep, index))
        self.resize(*((900, 520) if several else (580, 430)))
        self._go_to(first or next((a for a in advances if not a.kept), advances[0]).subject)

    def _go_to(self, subject: Subject) -> None:
        self._show_list()
        self.list.select(subject)
        self._show_advance(subject)
        self.dice.take_focus()

    def _show_list(self) -> None:
        self._advances = self._queue.advances()
        self.list.show_rows(self._rows())
        self._roll_all.setEnabled(any(each.rolled is None for each in self._advances))
        finished = all(each.kept for each in self._advances)
        several = len(self._advances) > 1
        later = "Leave the rest for later" if several else "Leave it for later"
        self.cancel.setText("Close" if finished else later)

    def _rows(self) -> Iterator[Row]:
        for side, advances in groupby(self._advances, lambda each: each.side_name):
            yield heading(side)
            yield from map(_row, advances)

    def _show_advance(self, subject: Subject) -> None:
        self._subject, self._controller = subject, self._queue.take(subject)
        figure = self._controller.figure
        self._photo.show_thumbnail(Thumbnails(self._league.workspace).of_unit(figure.enlisted.unit))
        self._name.setText(figure.name)
        self.dice.show_entry(self._controller.entry)
        self._show_results()

    def _show_results(self) -> None:
        figure = self._controller.figure
        entry = self._controller.entry
        context = self._league.context
        offered = entry.result.offered if entry.result else ()
        progress = experience.progress_in_words(context.league, figure)
        advice = _AFTER if offered else _BEGUN if entry.dice else _BEFORE
        about = f"{figure.enlisted.type_name}, {figure.points} points. {progress}"
        self._hint.setText(f"{about}\n{advice}")
        tiles, catalogue = [], context.edition.catalogue
        for index, outcome in enumerate(offered):
            keep = button(f"Keep this ({_KEYS[index]})", partial(self._keep, index), "check", True)
            keep.setAccessibleName(f"Keep {outcome.line}")
            known = (ability for ability in outcome.abilities if ability in catalogue)
            rules = [label(catalogue[ability].reminder, "quiet", True) for ability in known]
            tile = outcome_tile(outcome, context.tables[ADVANCES].dice, *rules, None, keep)
            tiles.append((tile, 1))
        refill(self._results, *tiles)
        if offered:
            announce(self, f"{figure.name}. " + ", or ".join(each.line for each in offered))
        if any(a.subject == self._subject and a.rolled != entry.result for a in self._advances):
            self._show_list()

    def _roll_them_all(self) -> None:
        with self.guard():
            self._queue.roll_all()
            self._go_to(self._subject)

    def _keep(self, index: int) -> None:
        rolled = self._controller.entry.result
        if rolled is None or index >= len(rolled.offered):
            return
        with self.guard():
            self._controller.keep(index)
            place = [each.subject for each in self._advances].index(self._subject)
            advances = self._queue.advances()
            left = [
                each.subject for each in (*advances[place:], *advances[:place]) if not each.kept
            ]
            if left:
                self._go_to(left[0])
            else:
                self.done(self.DialogCode.Accepted)


def _row(advance: QueuedAdvance) -> Row:
    icon = "check" if advance.kept else "call-split" if advance.rolled else "dice-multiple-outline"
    state = advance.state or "To roll"
    return Row(
        advance.subject,
        advance.figure.name,
        state,
        icon=icon,
        tone="good" if advance.kept else "quiet",
    )
