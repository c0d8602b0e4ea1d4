"""A box for a date."""

from datetime import date

from PySide6.QtCore import QDate, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import QDateEdit, QToolButton

from crusade_manager.ui.icons import icon
from crusade_manager.ui.widgets.text import tooltip


class DateBox(QDateEdit):
    """A date to type or pick from a calendar. `picked` is sent for the user's changes only."""

    picked = Signal(date)

    def __init__(self, name: str) -> None:
        super().__init__(QDate.currentDate())
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self.setDisplayFormat("yyyy-MM-dd")
        self.setCalendarPopup(True)
        calendar = self.calendarWidget()
        for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            calendar.setWeekdayTextFormat(weekend, QTextCharFormat())  # Not red.
        for part, arrow in (("prevmonth", "chevron-left"), ("nextmonth", "chevron-right")):
            for step in calendar.findChildren(QToolButton, f"qt_calendar_{part}"):
                step.setIcon(icon(arrow))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.dateChanged.connect(lambda day: self.picked.emit(day.toPython()))

    def show_day(self, day: str) -> None:
        """Show an ISO date, leaving the cursor alone if it is the same. A blank changes nothing."""
        shown = QDate.fromString(day, Qt.DateFormat.ISODate)
        if shown.isValid() and shown != self.date():
            with QSignalBlocker(self):
                self.setDate(shown)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
