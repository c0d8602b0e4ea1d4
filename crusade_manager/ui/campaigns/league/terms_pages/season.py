"""The season's rounds, their dates and the final."""

from datetime import date
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.terms import INTERVALS
from crusade_manager.league.facts import SEASON, TERMS_FIELDS
from crusade_manager.ui.campaigns.league.casualty import tick_box
from crusade_manager.ui.campaigns.league.dialogs import named_form
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsForm, TermsPage, ungrouped
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, button
from crusade_manager.ui.widgets.date_box import DateBox
from crusade_manager.ui.widgets.layouts import card, column, row, scrolling
from crusade_manager.ui.widgets.text import label, show_or_hide

_LENGTH = "With 0 rounds, the season runs until you end it. A final adds nothing to the table."


class _RoundLine(QWidget):
    """One round: a tick if it has a date, that date, and its points limit."""

    def __init__(self, page: TermsPage, number: int) -> None:
        super().__init__()
        self._terms, self._number = page.terms, number
        set_date = page.shell.guarded(partial(page.terms.set_date, number))
        self.dated = tick_box(
            "", "", lambda on: set_date(page.terms.likely_day(number) if on else None)
        )
        self.dated.setMinimumWidth(110)
        self.day = DateBox("")
        self.day.setMinimumWidth(140)
        self.day.picked.connect(set_date)
        self.weekday, self.limit = label("", "quiet"), label("", "quiet")
        self.setLayout(row(self.dated, self.day, self.weekday, None, self.limit))
        self.setMinimumHeight(self.day.sizeHint().height() + 6)

    def show_round(self, name: str) -> None:
        day = self._terms.day_of(self._number)
        self.dated.setText(name)
        self.dated.setAccessibleName(f"{name} has a date")
        self.dated.setChecked(day is not None)
        self.day.setAccessibleName(f"Date of {name.lower()}")
        self.day.show_day(self._terms.terms.date_of(self._number))
        self.day.setVisible(day is not None)
        self.weekday.setText(f"{day:%A}" if day else "No date")
        self.limit.setText(f"{self._terms.terms.limit_in(self._number)} points")


class SeasonPage(TermsPage):
    """The length of the season, and a line for each round."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.form = TermsForm(self, ungrouped(TERMS_FIELDS, SEASON))
        self.first, self.interval = DateBox("First round"), Picker("And then", INTERVALS.items())
        self.first.show_day(self.terms.terms.date_of(1))
        fill = button("Date every round", shell.guarded(self._fill), "calendar-month-outline")
        self.clear = button("Clear the dates", shell.guarded(self.terms.clear_dates))
        self.warnings = label("", "warn", wrap=True)
        self.lines: list[_RoundLine] = []
        self._lines = column(gap=2)
        length = card(label(SEASON, "heading"), self.form, label(_LENGTH, "quiet", wrap=True))
        filling = named_form(self.first, self.interval)
        dates = card(
            label("Fill in the dates", "heading"), filling, row(fill, self.clear, None), None
        )
        listed = scrolling(column(self._lines, None, margin=2))
        rounds = card(label("Rounds", "heading"), self.warnings, (listed, 1))
        self.setLayout(row((column(length, (dates, 1)), 1), (rounds, 1)))

    def refresh(self) -> None:
        self.form.refresh()
        names = self.terms.dated_rounds()
        while len(self.lines) < len(names):
            self.lines.append(_RoundLine(self, len(self.lines) + 1))
            self._lines.addWidget(self.lines[-1])
        for number, line in enumerate(self.lines):
            line.setVisible(number < len(names))
        for line, name in zip(self.lines, names, strict=False):
            line.show_round(name)
        self.clear.setEnabled(bool(self.terms.terms.dates))
        show_or_hide(self.warnings, " ".join(self.terms.season_warnings()))

    def _fill(self) -> None:
        first = cast(date, self.first.date().toPython())
        self.terms.fill_dates(first, cast(int, self.interval.value()))
