"""The terms by which sides fight over a map, and what each boon then does."""

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league import boons
from crusade_manager.league.growth_terms import GROWTH_FIELDS, MAP
from crusade_manager.ui.campaigns.league.terms_pages.growth import ADVICE
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsForm, TermsPage, ungrouped
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.layouts import card, column, row, scrolling
from crusade_manager.ui.widgets.text import label


class ConquestPage(TermsPage):
    """The map's switch and numbers, beside the boons in words."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.form = TermsForm(self, ungrouped(GROWTH_FIELDS, MAP))
        self._boons = {boon: label("", wrap=True) for boon in boons.BOON_NAMES if boon}
        told = (
            column(label(boons.BOON_NAMES[boon], "strong"), words, gap=0)
            for boon, words in self._boons.items()
        )
        cards = row(
            (card(label("Conquest", "heading"), self.form, None), 1),
            (card(label("What each boon does", "heading"), *told, None), 1),
        )
        self.setLayout(column((scrolling(column(cards)), 1), label(ADVICE, "quiet", wrap=True)))

    def refresh(self) -> None:
        self.form.refresh()
        for boon, words in self._boons.items():
            words.setText(boons.in_words(self.controller.context, boon))
