"""What every forecast shows as it comes in: its chart, progress, Cancel, and a way to run more."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QDeadlineTimer
from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles.forecast_controller import TallyController
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import Part, column, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label

C = TypeVar("C", bound=TallyController[Any, Any])
_REDRAWN_EVERY = 150


class TallyPane(QWidget, Generic[C]):
    """Shows a `TallyController` above its progress. `verb` is what its runs do, such as "Fight"."""

    def __init__(self, controller: Callable[[Background], C], verb: str, body: Part) -> None:
        super().__init__()
        self._verb, self._next_redraw = verb, QDeadlineTimer(0)
        self.work = Background(self)
        self.controller = controller(self.work)
        self.summary = label(role="quiet", wrap=True)
        self.notice = Notice()
        self.more = button("", self.controller.go_on, "plus")
        self.work.progressed.connect(self._progressed)
        self.work.busy_changed.connect(self._show)
        self.work.refused.connect(self._refuse)
        progress = ProgressStrip(self.work, f"{verb}ing", cancel_first=True)
        foot = row((self.summary, 1), (progress, 1), self.more, gap=16)
        self.setLayout(column(self.notice, body, foot))

    def begin(self, make_plan: Callable[[], object]) -> None:
        """Begin a new forecast, or say why not."""
        self.notice.show_text("")
        try:
            self.controller.start(make_plan())
        except Refusal as refusal:
            self._refuse(str(refusal))
        self._show()

    def show_tally(self) -> str:
        """Show the controller's tally in the body, and return a sentence about it."""
        raise NotImplementedError

    def _refuse(self, cause: str) -> None:
        """Show why there is no forecast."""
        self.controller.start(None)
        self.notice.show_text(capital(cause))
        self._show()

    def _progressed(self) -> None:
        if self._next_redraw.hasExpired() and self.controller.catch_up():
            self._next_redraw.setRemainingTime(_REDRAWN_EVERY)
            self._show()

    def _show(self) -> None:
        forecast = self.controller
        forecast.catch_up()
        summary = self.show_tally()
        self.summary.setText(summary if forecast.tally.runs else "")
        further = forecast.next_total - forecast.tally.runs
        self.more.setText(f"{self._verb} {further:,} more")
        self.more.setVisible(bool(forecast.plan and further and not self.work.busy))
