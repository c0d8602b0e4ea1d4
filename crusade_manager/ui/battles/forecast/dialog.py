"""The dialogs that forecast a battle, and that test a list against a chosen opponent."""

from collections.abc import Collection

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QTabWidget

from crusade_manager.app.battles import store
from crusade_manager.app.battles.forecasts import plan_forecast, present_picture, under_way
from crusade_manager.app.battles.list_tester import ListTester
from crusade_manager.app.battles.suggestions import ListMatch, Suggestion
from crusade_manager.app.lists.store import SavedList
from crusade_manager.battle.record import Record
from crusade_manager.battle.setup import Setup
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.ui.battles.forecast.advice_pane import AdvicePane
from crusade_manager.ui.battles.forecast.pane import ForecastPane
from crusade_manager.ui.battles.side_pickers import entrant_text
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label

_SIZE = QSize(960, 650)


class ForecastDialog(Dialog):
    """Forecasts a battle.

    The figures of `hidden` sides are not listed, nor those of a side with secret pieces.
    """

    def __init__(
        self, shell: Shell, setup: Setup, record: Record | None = None, hidden: Collection[int] = ()
    ) -> None:
        super().__init__(QApplication.activeModalWidget() or shell, "Forecast", "Close")
        self._setup, self._record = setup, record
        now = present_picture(record)
        self._secret = {piece.side for piece in now.pieces if piece.secret is not None}
        self._hidden = {*hidden, *self._secret}
        self.cancel.hide()
        self.pane = ForecastPane()
        self.about = label(role="quiet", wrap=True)
        here = f"From here: {now.when}" if now.when else "From here"
        self.start = Chips("Forecast", [("here", here), ("start", "From the start")])
        self.start.picked.connect(self._run)
        self.set_body(self.about, self.start, (self.pane, 1))
        self.start.setVisible(record is not None and under_way(record) and not setup.companion)
        self.finished.connect(self.pane.work.drop)
        self.resize(_SIZE.boundedTo(shell.size() - QSize(30, 30)))
        self._run("here")

    def _run(self, start: str) -> None:
        setup, record = self._setup, self._record if start == "here" else None
        self.pane.start(lambda: plan_forecast(setup, record), self._hidden)
        if (plan := self.pane.controller.plan) is None:
            return
        scenario = store.scenario_of(setup)
        if plan.record:
            how = "Bots play on from this position, each time with other dice."
            if self._secret:
                how += " The result depends on what the hidden pieces really are."
        elif setup.companion:
            how = "The app cannot see your table, so bots fight from the start on new boards."
        else:
            how = f"Bots fight from the start, on {'this board' if setup.board else 'new boards'}."
        self.about.setText(f"{scenario.name if scenario else setup.scenario}. {how}")


class ListTestDialog(Dialog):
    """Shows a `ListTester`. With `suggest`, it opens at the search for changes."""

    def __init__(self, shell: Shell, saved: SavedList, suggest: bool = False) -> None:
        tester = ListTester(shell.workspace, saved)
        super().__init__(shell, f"Test {saved.army.name[:80]}", "Close")
        self._shell, self._tester = shell, tester
        self._unforecast: ListMatch | None = None
        """The chosen match, until its forecast has begun."""
        self.cancel.hide()
        self.confirm.setDefault(False)
        self.opponent = Picker("Opponent", enumerate(map(entrant_text, tester.opponents)))
        self.opponent.show_value(tester.usual_opponent())
        self.scenario = Picker("Scenario", [(each.id, each.name) for each in tester.scenarios])
        self.forecast, self.advice = ForecastPane(), AdvicePane(tester, self._apply)
        self.tabs = QTabWidget()
        for pane, title in ((self.forecast, "Forecast"), (self.advice, "Suggest changes")):
            pane.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(pane, title)
        self.tabs.setCurrentWidget(self.advice if suggest else self.forecast)
        self.tabs.currentChanged.connect(self._forecast)
        self.opponent.picked.connect(self._choose)
        self.scenario.picked.connect(self._choose)
        pickers = row(label("Against"), (self.opponent, 3), label("Scenario"), (self.scenario, 2))
        self.uneven = Notice()
        self.set_body(pickers, self.uneven, (self.tabs, 1))
        self.finished.connect(self.forecast.work.drop)
        self.finished.connect(self.advice.work.drop)
        self.resize(_SIZE.boundedTo(shell.size() - QSize(30, 30)))
        self._choose()

    def _choose(self) -> None:
        match = self._new_match()
        self.advice.show_match(match)
        with self._shell.guard():
            self._tester.remember_opponent(match)

    def _new_match(self) -> ListMatch:
        """The chosen match with the list as it is now, whose forecast begins afresh."""
        self.forecast.work.drop()
        match = self._tester.match(self.opponent.currentIndex(), str(self.scenario.value()))
        self.uneven.show_text(self._tester.points_warning(self.opponent.currentIndex()))
        self._unforecast = match
        self._forecast()
        return match

    def _forecast(self) -> None:
        if (match := self._unforecast) and self.tabs.currentWidget() is self.forecast:
            self._unforecast = None
            self.forecast.start(lambda: plan_forecast(match.setup()[0]))

    def _apply(self, suggestion: Suggestion, combined: ArmyList | None) -> None:
        try:
            self._tester.apply(suggestion, combined)
        except Refusal as refusal:
            self.advice.notice.show_text(refusal.sentence)
        else:
            self._new_match()
            self.advice.show_applied()
