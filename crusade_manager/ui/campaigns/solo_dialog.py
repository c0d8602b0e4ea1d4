"""Starting a solo campaign."""

from collections.abc import Callable
from typing import cast

from crusade_manager.app.battles.new_battle import entrants
from crusade_manager.app.battles.store import fresh_seed
from crusade_manager.app.campaigns.league import solo
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.bots.rivals import DIFFICULTIES
from crusade_manager.ui.campaigns.dialogs import list_row
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.rows import RowList, heading
from crusade_manager.ui.widgets.text import label

_ADVICE = (
    "Fight for a map against rivals that the app makes and runs. Your figures gain experience and "
    "scars, and you pay for recruits from a treasury."
)


class SoloDialog(CommandDialog):
    """Asks for a list, a difficulty and a length, and gives `then` the new league's id."""

    manual = "solo.md"

    def __init__(self, shell: Shell, then: Callable[[str], None]) -> None:
        super().__init__(shell, "Solo campaign", "Start")
        self._workspace, self._then = shell.workspace, then
        self._armies: list[ArmyList] = []
        self.game = Chips("Game", [(game.id, game.name) for game in solo.solo_games()])
        self.game.show_value(shell.workspace.setting("game", ""))
        self.game.picked.connect(self._show_lists)
        self.lists = RowList("Your list")
        self.lists.triggered.connect(lambda _: self.accept())
        self.difficulty = Chips("Difficulty", [(key, d.name) for key, d in DIFFICULTIES.items()])
        self.difficulty.show_value("even")
        self.length = Chips("Length", [(key, each.name) for key, each in solo.LENGTHS.items()])
        self._strength, self._rounds = label("", "quiet", wrap=True), label("", "quiet", wrap=True)
        for chips in (self.difficulty, self.length):
            chips.picked.connect(self._show_choices)
        choices = row(
            (column(label("DIFFICULTY", "caption"), self.difficulty, self._strength), 1),
            (column(label("LENGTH", "caption"), self.length, self._rounds), 1),
            gap=16,
        )
        lists = (card(self.lists, margin=6), 1)
        self.set_body(label(_ADVICE, "quiet", wrap=True), self.game, lists, choices)
        self.resize(720, 640)
        self._show_lists()
        self._show_choices()
        self.lists.setFocus()

    def run(self) -> None:
        if self.lists.current_key() is None:
            raise Refusal("choose a list")
        army = self._armies[cast(int, self.lists.current_key())]
        chosen = DIFFICULTIES[self.difficulty.value()], solo.LENGTHS[self.length.value()]
        self._then(solo.start(self._workspace, army, *chosen, fresh_seed()).id)

    def _show_lists(self) -> None:
        offered, editions = entrants(self._workspace, self.game.value()), self._workspace.editions
        self._armies, rows = [entrant.army for entrant in offered], []
        for title, own in (("Your lists", True), ("Samples", False)):
            numbers = [n for n, entrant in enumerate(offered) if bool(entrant.list_id) == own]
            rows += [heading(title)] if numbers else []
            rows += (list_row(n, self._armies[n], editions) for n in numbers)
        self.lists.show_rows(rows)
        self.lists.select(self.lists.first_key())

    def _show_choices(self) -> None:
        self._strength.setText(DIFFICULTIES[self.difficulty.value()].about)
        self._rounds.setText(solo.LENGTHS[self.length.value()].about)
