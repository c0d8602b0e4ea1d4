"""Slow work off the UI thread, with progress and Cancel.

The worker touches nothing of Qt: a timer on the UI thread polls it. So the window may close
at any time, and the answer of work that was cancelled or replaced is never delivered.
"""

import gc
import sys
from collections.abc import Callable
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from crusade_manager.app.callbacks import Progress as Progress
from crusade_manager.core.errors import Refusal
from crusade_manager.core.interrupts import CHECKPOINT
from crusade_manager.core.words import counted
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.text import label

T = TypeVar("T")

_GRACE = 0.03
_POLL = 25
"""Milliseconds between looks at a worker."""
_TIMED_AFTER = 5
"""The seconds of progress that are needed before the time left is told."""
_USUAL_INTERVAL = sys.getswitchinterval()
_workers: list[Thread] = []


class _Stopped(BaseException):
    pass


def _start_worker(worker: Thread) -> None:
    """Start a thread. Until it has ended, the UI thread gets its turns promptly, and it alone
    collects garbage: a widget that is collected on another thread crashes Qt.
    """
    if not _workers:
        QTimer.singleShot(_POLL, _watch_workers)
    _workers.append(worker)
    gc.disable()
    sys.setswitchinterval(0.0002)
    worker.start()


def _watch_workers() -> None:
    _workers[:] = [worker for worker in _workers if worker.is_alive()]
    if not _workers:
        gc.enable()
        sys.setswitchinterval(_USUAL_INTERVAL)
        return
    if gc.get_count()[0] > 50_000:
        gc.collect(1)
    QTimer.singleShot(_POLL, _watch_workers)


class _Job:
    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.unwanted, self.finished = Event(), Event()
        self.progress = (0, 0)
        self.answer: object = None
        self.error: Exception | None = None
        _start_worker(Thread(target=self._run, args=(work,), daemon=True))

    def _run(self, work: Callable[[Progress], object]) -> None:
        CHECKPOINT.set(self._check)
        try:
            self.answer = work(self._report)
        except _Stopped:
            pass
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()

    def _check(self) -> None:
        if self.unwanted.is_set():
            raise _Stopped

    def _report(self, done: int, total: int) -> None:
        self._check()
        self.progress = (done, total)


class Background(QObject):
    """Does one piece of work at a time for `owner`, and stops it when the owner goes."""

    busy_changed = Signal(bool)
    progressed = Signal(int, int)
    refused = Signal(str)
    """The work raised a Refusal. Any other error is raised again on the UI thread."""
    cancelled = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._job: _Job | None = None
        self._done: Callable[[Any], object] | None = None
        self._timer = QTimer(self, interval=_POLL)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Run `work(progress)` in place of any earlier work, then `done(answer)` on this thread.

        `work` must hold no widget and leave the workspace alone. If it is quick, `done` is called
        before this returns, so that nothing flickers.
        """
        self.drop()
        self._job, self._done = _Job(work), done
        self._on_destroyed = self.destroyed.connect(_slot_that_sets(self._job.unwanted))
        self._timer.start()
        if self._job.finished.wait(_GRACE):
            self._poll()
        else:
            self.progressed.emit(*self._job.progress)
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        """Stop the work at the user's wish."""
        if self.busy:
            self.drop()
            self.cancelled.emit()

    def drop(self) -> None:
        """Stop the work without a word."""
        if self._job is not None:
            self._job.unwanted.set()
            self._job = self._done = None
            self._timer.stop()
            QObject.disconnect(self._on_destroyed)
            self.busy_changed.emit(False)

    def _poll(self) -> None:
        job, done = self._job, self._done
        if job is None or done is None:
            return
        if not job.finished.is_set():
            self.progressed.emit(*job.progress)
            return
        self.drop()
        if isinstance(job.error, Refusal):
            self.refused.emit(str(job.error))
        elif job.error is not None:
            raise job.error
        else:
            done(job.answer)


def _slot_that_sets(event: Event) -> Callable[[], None]:
    """A slot that outlives the object whose signal calls it."""
    return lambda: event.set()


class ProgressStrip(QWidget):
    """A caption, a bar and Cancel, in view only while `background` is busy.

    If it is `timed`, the caption gives way to the time left. Put `cancel_first` if a button takes
    the place of the strip's end, where a late click on Cancel would land.
    """

    def __init__(
        self, background: Background, caption: str, timed: bool = False, cancel_first: bool = False
    ) -> None:
        super().__init__()
        self._doing = caption
        self._first_step = (0.0, 0)
        """When the work first showed progress, and how much."""
        self.caption = label(caption, "quiet")
        self.bar = QProgressBar()
        self.bar.setAccessibleName(caption)
        layout = row(self.caption, (self.bar, 1))
        layout.insertWidget(0 if cancel_first else -1, button("Cancel", background.cancel))
        self.setLayout(layout)
        self.hide()
        background.busy_changed.connect(self.setVisible)
        background.progressed.connect(self._show_progress)
        if timed:
            background.progressed.connect(self._show_time_left)

    def _show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def _show_time_left(self, done: int, total: int) -> None:
        if not done or not 0 < self._first_step[1] <= done:
            self._first_step = (monotonic(), done)
        began, before = self._first_step
        spent, words = monotonic() - began, self._doing
        if spent >= _TIMED_AFTER and done > before:
            minutes = spent * (total - done) / (done - before) / 60
            about = f"About {counted(round(minutes), 'minute')}"
            words = f"{about if minutes >= 1 else 'Under a minute'} left"
        self.caption.setText(words)
