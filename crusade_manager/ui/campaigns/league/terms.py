"""The Terms tab, which shows one of its pages at a time."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QStackedLayout,
    QWidget,
)

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.campaigns.league.terms_pages.conquest import ConquestPage
from crusade_manager.ui.campaigns.league.terms_pages.growth import GrowthPage
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsPage
from crusade_manager.ui.campaigns.league.terms_pages.saved import SavedPage
from crusade_manager.ui.campaigns.league.terms_pages.scoring import ScoringPage
from crusade_manager.ui.campaigns.league.terms_pages.season import SeasonPage
from crusade_manager.ui.campaigns.league.terms_pages.tables import TablesPage
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, switch_off
from crusade_manager.ui.widgets.field_editors import TickList
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.text import label, show_or_hide

_PAGES: dict[str, type[TermsPage]] = {
    "Scoring and house rules": ScoringPage,
    "Rounds and dates": SeasonPage,
    "Growth": GrowthPage,
    "The map": ConquestPage,
    "Tables and counters": TablesPage,
    "Saved terms": SavedPage,
}
_INPUTS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, TickList)


class TermsTab(Tab):
    """Edits the league's `AgreedTerms`, and its scenarios. Each page is made when first shown."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._pages: dict[str, TermsPage] = {}
        self._shown = QStackedLayout()
        self.chips = Chips("Parts of the terms", [(title, title) for title in _PAGES])
        self.chips.picked.connect(shell.guarded(lambda _: self.refresh()))
        self.locked = label("", "quiet", wrap=True)
        self.setLayout(column(self.chips, self.locked, (self._shown, 1)))

    @property
    def page(self) -> TermsPage:
        """The page in view."""
        title = self.chips.value()
        if title not in self._pages:
            self._pages[title] = _PAGES[title](self.shell, self.controller)
            self._shown.addWidget(self._pages[title])
        return self._pages[title]

    def refresh(self) -> None:
        self._shown.setCurrentWidget(self.page)
        self.page.refresh()
        reason = rights.organiser_only(self.controller.campaign, "change the terms")
        show_or_hide(self.locked, reason)
        # The page itself stays on, so that it can be scrolled and read.
        for widget in self.page.findChildren(QWidget) if reason else ():
            if isinstance(widget, _INPUTS):
                switch_off(widget, reason)
