"""Steps and scrubs through a battle, and plays it at a pace."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QWidget

from crusade_manager.ui.icons import icon
from crusade_manager.ui.widgets.controls import Picker, tool_button
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.text import label, tooltip

PACES = ((1200, "Slow"), (450, "Steady"), (150, "Quick"), (0, "Instant"))
"""Milliseconds for each step. With none, a bot's moves are not shown one by one."""
USUAL_PACE = 450
_FASTEST = 60


class ReplayBar(QWidget):
    """A slider and buttons that choose the step on show. `moved` is sent when that changes."""

    moved = Signal()

    def __init__(self, pace: int) -> None:
        super().__init__()
        self._turns: Sequence[int] = ()
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self._seek(self.position + 1, play=True))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Step of the battle")
        self.slider.setMaximum(0)
        self.slider.valueChanged.connect(self._seek)
        self.pace = Picker("Pace of the replay and the bots", PACES)
        self.pace.setToolTip(tooltip(self.pace.accessibleName()))
        self.pace.setMinimumContentsLength(4)
        self.pace.show_value(pace)
        self.pace.picked.connect(lambda _: self._timer.setInterval(self._interval()))
        self._play = tool_button("play", "Play the replay", self.toggle)
        self._count = label(role="quiet")
        buttons = (
            tool_button("skip-previous", "Back a turn", lambda: self.jump_turn(-1), repeats=True),
            tool_button("chevron-left", "Back a step", lambda: self.step(-1), repeats=True),
            self._play,
            tool_button("chevron-right", "Forward a step", lambda: self.step(1), repeats=True),
            tool_button("skip-next", "Forward a turn", lambda: self.jump_turn(1), repeats=True),
        )
        pace_box = row(self._count, self.pace, margin=2)
        self.setLayout(row(*buttons, (self.slider, 1), pace_box, gap=1))

    @property
    def position(self) -> int:
        return self.slider.value()

    @property
    def at_end(self) -> bool:
        return self.position == self.slider.maximum()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def show_steps(self, length: int, turns: Sequence[int], watch_from: int | None = None) -> None:
        """Stand at its end, or play it from a step. `moved` is sent once, at once."""
        self._turns = turns
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(max(0, length - 1))
        self._seek(watch_from if watch_from is not None and self.pace.value() else length, True)

    def step(self, by: int) -> None:
        self._seek(self.position + by)

    def jump_turn(self, by: int) -> None:
        """Go to the start of the next turn or, with -1, back to the start of one."""
        if by < 0:
            self._seek(max((n for n in self._turns if n < self.position), default=0))
        else:
            later = (n for n in self._turns if n > self.position)
            self._seek(min(later, default=self.slider.maximum()))

    def to_end(self) -> None:
        self._seek(self.slider.maximum())

    def play_from_start(self) -> None:
        self._seek(0, True)

    def toggle(self) -> None:
        """Play or pause. At the end, play from the start."""
        self._seek(0 if self.at_end else self.position, not self.playing)

    def _interval(self) -> int:
        return max(_FASTEST, PACES[self.pace.currentIndex()][0])

    def _seek(self, position: int, play: bool = False) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(position)
        if play and not self.at_end:
            self._timer.start(self._interval())
        else:
            self._timer.stop()
        name = "Pause the replay" if self.playing else "Play the replay"
        self._play.setIcon(icon("pause" if self.playing else "play"))
        self._play.setAccessibleName(name)
        self._play.setToolTip(tooltip(name))
        self._count.setText(f"{self.position + 1} / {self.slider.maximum() + 1}")
        self.moved.emit()
