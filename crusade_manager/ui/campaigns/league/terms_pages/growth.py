"""The parts of growth, each with its switch and its numbers."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.growth_terms import GROWTH_FIELDS
from crusade_manager.ui.campaigns.league.casualty import tick_box
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsForm, TermsPage, ungrouped
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import card, column, row, scrolling
from crusade_manager.ui.widgets.text import label

ADVICE = (
    "No rulebook gives these, so all are our estimates. A change leaves past games as they were."
)
_RISES = "The limit rises as the season goes on"
_BIONICS = "A figure's first Bionics cost what the rulebook says."
_ORDER = ("experience", "scars", "treasury", "advances", "underdog", "limit_rise")
"""The parts, with the tall cards in the top row."""
_COLUMNS = 3


class GrowthPage(TermsPage):
    """A card for each part of growth."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.rises = tick_box(_RISES, _RISES, shell.guarded(self.terms.switch_limit_rise))
        self.forms: dict[str, TermsForm] = {}
        grid = QGridLayout()
        grid.setSpacing(8)
        for number, part in enumerate(_ORDER):
            group = next(field.about.group for field in GROWTH_FIELDS if field.key == part)
            self.forms[part] = TermsForm(self, ungrouped(GROWTH_FIELDS, group))
            parts: list[QWidget] = [self.forms[part]]
            if part == "limit_rise":
                parts.insert(0, self.rises)
            if part == "scars" and controller.context.options.bionics:
                parts.append(label(_BIONICS, "quiet", wrap=True))
            line, place = divmod(number, _COLUMNS)
            grid.addWidget(card(label(group, "heading"), *parts, None, gap=6), line, place)
            grid.setColumnStretch(place, 1)
        switch_parts = shell.guarded(self.terms.switch_parts)
        all_on = button("Turn all on (Veterans)", partial(switch_parts, "veterans"))
        all_off = button("Turn all off (By the book)", partial(switch_parts, "book"))
        foot = row((label(ADVICE, "quiet", wrap=True), 1), all_off, all_on)
        self.setLayout(column((scrolling(column(grid)), 1), foot))

    def refresh(self) -> None:
        self.rises.setChecked(bool(self.terms.growth.limit_rise))
        for form in self.forms.values():
            form.refresh()
