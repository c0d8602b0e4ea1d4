"""The Terms tab, which shows one of its pages at a time."""

from PySide6.QtWidgets import QStackedLayout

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
from crusade_manager.ui.widgets.controls import Chips
from crusade_manager.ui.widgets.layouts import column

_PAGES: dict[str, type[TermsPage]] = {
    "Scoring and house rules": ScoringPage,
    "Rounds and dates": SeasonPage,
    "Growth": GrowthPage,
    "The map": ConquestPage,
    "Tables and counters": TablesPage,
    "Saved terms": SavedPage,
}


class TermsTab(Tab):
    """Edits the league's `AgreedTerms`, and its scenarios. Each page is made when first shown."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._pages: dict[str, TermsPage] = {}
        self._shown = QStackedLayout()
        self.chips = Chips("Parts of the terms", [(title, title) for title in _PAGES])
        self.chips.picked.connect(shell.guarded(lambda _: self.refresh()))
        self.setLayout(column(self.chips, (self._shown, 1)))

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
