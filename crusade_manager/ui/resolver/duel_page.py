"""Two figures in a melee fought to the end."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from crusade_manager.app.resolver.attacks import Duellist
from crusade_manager.app.resolver.controller import ResolverController
from crusade_manager.app.resolver.figures import FigureKey
from crusade_manager.core.duels import Duel
from crusade_manager.core.situations import percent
from crusade_manager.core.words import listed
from crusade_manager.ui.resolver.calculation import Calculation
from crusade_manager.ui.resolver.figure_picker import FigurePicker, open_one_of
from crusade_manager.ui.resolver.odds_pane import estimates_note
from crusade_manager.ui.widgets.bars import Bar, BarChart
from crusade_manager.ui.widgets.controls import tool_button
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.text import label

_SIDES = ("First figure, who charges", "Second figure")


class DuelPage(QWidget):
    """Shows how a duel between the attack's two figures is likely to end."""

    def __init__(self, controller: ResolverController) -> None:
        super().__init__()
        self._controller = controller
        self._pair: list[Duellist] = []
        self.figures = FigurePicker(), FigurePicker()
        sides = []
        for side, picker in enumerate(self.figures):
            picker.picked.connect(partial(self._pick, side))
            sides.append((column(label(_SIDES[side].upper(), "caption"), picker, gap=4), 1))
        swap = tool_button("swap-horizontal", "Swap the figures", controller.swap_duellists)
        self.calculation = Calculation("Fighting it out")
        self.verdict, self.chart = label("", "title", wrap=True), BarChart("How the duel ends")
        self.edits = label("", wrap=True)
        self.policy = label("", "quiet", wrap=True)
        pickers = row(sides[0], column(label(" ", "caption"), swap), sides[1])
        policy = column(label("THE ODDS ASSUME", "caption"), self.policy, gap=4)
        parts = pickers, self.edits, self.calculation, self.verdict, self.chart, policy
        body = card(*parts, gap=18, margin=20)
        self.setLayout(row(None, (column(body, None), 5), None))

    def refresh(self) -> None:
        figures = self._controller.figures
        found = map(self._controller.prepared.duellist, self._controller.duel_sides)
        pair = [duellist for duellist in found if duellist]
        for name, picker, duellist in zip(_SIDES, self.figures, pair, strict=True):
            picker.show_figure(name, figures, duellist.option, bool(duellist.edits))
        if pair == self._pair:
            return
        self._pair, rules = pair, figures.rules
        note = estimates_note(name for each in pair for name in each.option.estimates)
        self.edits.setText("\n".join(line for each in pair for line in _edits(each)))
        self.edits.setVisible(bool(self.edits.text()))
        self.policy.setText(f"{rules.duel_policy}\n\n{note}".strip())
        first, second = (each.profile for each in pair)
        self.calculation.start(lambda progress: rules.duel(first, second), self._show_duel)

    def search(self) -> None:
        open_one_of(self.figures)

    def _pick(self, place: int, key: FigureKey) -> None:
        self._controller.pick(self._controller.duel_sides[place], key)

    def _show_duel(self, duel: Duel | None) -> None:
        first, second = (each.name for each in self._pair)
        if first == second:
            first, second = f"The first {first}", f"The second {second}"
        self.verdict.setText(_verdict(duel, first, second) if duel else "")
        self.chart.show_bars(_bars(duel, first, second) if duel else [])


def _edits(duellist: Duellist) -> Iterator[str]:
    name = duellist.option.figure.name
    if duellist.edits:
        yield f"{name} fights as edited on the Attack page. {'. '.join(duellist.edits)}."
    if duellist.left_out:
        yield f"The duel leaves out these edits to {name}: {listed(duellist.left_out)}."


def _bars(duel: Duel, first: str, second: str) -> list[Bar]:
    return [
        Bar(f"{first} wins", duel.first_wins),
        Bar(f"{second} wins", duel.second_wins, "bad"),
        Bar("Both fall", duel.both_fall, "warn"),
        Bar("Neither can win", duel.neither, "faint"),
    ]


def _verdict(duel: Duel, first: str, second: str) -> str:
    if duel.neither == 1:
        return "Neither can finish the other."
    if duel.first_wins == duel.second_wins:
        return f"An even fight: {percent(duel.first_wins)} each."
    chance, name = max((duel.first_wins, first), (duel.second_wins, second))
    return f"{name} is the favourite, and wins {percent(chance)} of the time."
