"""The roll needed, the exact odds beside any pinned ones, and how they come about."""

from collections.abc import Iterable

from PySide6.QtWidgets import QFrame

from crusade_manager.app.resolver.attacks import PreparedAttack
from crusade_manager.app.resolver.controller import Pin, ResolverController
from crusade_manager.core.errors import Refusal
from crusade_manager.core.series import Comparison
from crusade_manager.core.situations import Odds, PreparedRule, percent
from crusade_manager.core.words import counted, listed
from crusade_manager.ui.resolver.calculation import Calculation
from crusade_manager.ui.widgets.bars import BarChart, exactly, outcome_bars
from crusade_manager.ui.widgets.controls import button, tool_button
from crusade_manager.ui.widgets.layouts import clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import IconLabel, Notice
from crusade_manager.ui.widgets.text import label, tooltip


def estimates_note(names: Iterable[str]) -> str:
    """A sentence that says whose values are estimates. It is empty for no names."""
    named = listed(dict.fromkeys(names))
    return named and f"≈ The values of {named} are our estimates, not a rulebook's."


class OddsPane(QFrame):
    """Works out an attack's odds in the background, and charts them."""

    def __init__(self, controller: ResolverController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self._setup: PreparedRule | Refusal | None = None
        self._pin: Pin | None = None
        self._harm_to = ""
        self.odds: Odds | None = None
        self.needed, self.problem = label("", "heading", wrap=True), Notice()
        self.harm = label("", "figure", wrap=True)
        self.comparison: Comparison | None = None
        self._figures = 1
        self.verdict, self.compared = label("", "strong", wrap=True), label("", wrap=True)
        separate = button("Show the separate attacks", self._separate, "call-split")
        advice = column(self.verdict, self.compared, row(separate, None), gap=4, margin=8)
        self._advice = frame(advice, "tile")
        self._pin_button = button("Pin to compare", self._pin_odds, "pin-outline")
        self.pinned = label("", "quiet", wrap=True)
        back = tool_button("arrow-u-left-top", "Go back to it", controller.return_to_pin)
        unpin = tool_button("close", "Unpin", controller.unpin)
        pinned = row(IconLabel("pin", size=16), (self.pinned, 1), back, unpin, gap=4, margin=6)
        self._pinned_box = frame(pinned, "tile")
        self.calculation = Calculation("Working out the odds")
        self.chart, self.also = BarChart("Outcomes"), BarChart("Side events")
        self.pinned_chart = BarChart("Pinned outcomes")
        self._also_caption = label("MAY ALSO HAPPEN", "caption")
        self._working = column(gap=4)
        self.working = frame(self._working)
        body = column(
            self.problem, self.needed, self.calculation, self.harm, self._advice, self.chart,
            self._also_caption, self.also, self._pinned_box, self.pinned_chart, self.working, None,
        )  # fmt: skip
        body.setContentsMargins(0, 0, 4, 0)
        head = row(label("ODDS", "caption"), None, self._pin_button)
        self.setLayout(column(head, (scrolling(body), 1), gap=6, margin=12))

    def show_attack(self, prepared: PreparedAttack, pin: Pin | None) -> None:
        setup, repinned, self._pin = prepared.setup, pin != self._pin, pin
        if setup is self._setup:
            if repinned:
                self._show_odds(self.odds)
            return
        self._setup = setup
        self._harm_to = "to harm the target" if len(prepared.roles) == 2 else "chance of harm"
        clear(self._working)
        self.needed.setVisible(isinstance(setup, PreparedRule))
        series = prepared.series
        if isinstance(series, Refusal):
            self.calculation.drop()
            self.problem.show_text(prepared.explain(series))
            self._show_answer(None)
            return
        setup, self._figures = series.prepared, series.figures
        self.problem.show_text("")
        self.needed.setText(setup.needed)
        self._show_working(setup, prepared.estimates)
        self.calculation.start(lambda _: (setup.odds(), series.comparison()), self._show_answer)

    def _show_answer(self, answer: tuple[Odds, Comparison | None] | None) -> None:
        odds, self.comparison = answer or (None, None)
        self._advice.setVisible(self.comparison is not None)
        if self.comparison:
            self.verdict.setText(self.comparison.verdict)
            self.compared.setText("\n".join(self.comparison.lines))
        self._show_odds(odds)

    def _separate(self) -> None:
        if self.odds and self.comparison:
            self._controller.separate(self.odds, self.comparison)

    def _pin_odds(self) -> None:
        if self.odds:
            self._controller.pin_odds(self.odds)

    def _show_odds(self, odds: Odds | None) -> None:
        self.odds, pin = odds, self._pin
        # Odds that have no outcome in common get a chart each.
        labels = [{o.label for o, _ in each.outcomes} for each in (odds, pin and pin.odds) if each]
        apart = len(labels) == 2 and labels[0].isdisjoint(labels[1])
        before = pin.odds if pin and odds and not apart else None
        self.pinned_chart.show_bars(outcome_bars(pin.odds.outcomes if pin and apart else ()))
        self.pinned_chart.setVisible(apart)
        self.chart.show_bars(
            outcome_bars(odds.outcomes if odds else ()),
            outcome_bars(before.outcomes) if before else None,
        )
        self.also.show_bars(
            outcome_bars(odds.also if odds else ()), outcome_bars(before.also) if before else None
        )
        for widget in (self.also, self._also_caption):
            widget.setVisible(bool(self.also.rows))
        self._pin_button.setEnabled(odds is not None)
        self._pinned_box.setVisible(pin is not None)
        if pin:
            harm = f", {percent(pin.odds.harm())} to harm" if pin.odds.harm() else ""
            told = " · ".join((pin.title, *pin.circumstances))
            if odds and not apart and pin.figures != self._figures:
                used = counted(pin.figures, "attack")
                told += f"\nNot like for like: it uses up {used}, and this uses {self._figures}."
            self.pinned.setText(f"Pinned ({'below' if apart else 'hatched'}){harm}\n{told}")
        self._show_harm(odds)

    def _show_harm(self, odds: Odds | None) -> None:
        setup = self._setup
        harms = isinstance(setup, PreparedRule) and any(
            outcome.harm > 0 for outcome in setup.outcomes
        )
        self.harm.setVisible(bool(odds and harms))
        if odds:
            self.harm.setText(f"{percent(odds.harm())} {self._harm_to}")
            harmful = listed((o.label for o, _ in odds.outcomes if o.harm > 0), "or")
            told = f"{harmful or 'No harm is possible'}: {exactly(odds.harm())}"
            self.harm.setToolTip(tooltip(told))

    def _show_working(self, setup: PreparedRule, estimates: tuple[str, ...]) -> None:
        if setup.modifiers:
            self._caption("Modifiers")
        for modifier in setup.modifiers:
            effect = label(modifier.effect, "strong", True)
            self._working.addLayout(row((label(modifier.source, wrap=True), 1), (effect, 1)))
        notes = {
            "The odds assume": setup.policy,
            "Left to the players": setup.manual,
            "Estimates": [estimates_note(estimates)] if estimates else [],
        }
        for title, lines in notes.items():
            if lines:
                self._caption(title)
                self._working.addWidget(label("\n".join(lines), "quiet", wrap=True))

    def _caption(self, title: str) -> None:
        self._working.addSpacing(6)
        self._working.addWidget(label(title.upper(), "caption"))
