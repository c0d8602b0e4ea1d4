"""Starting a campaign."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import saved_terms
from crusade_manager.core.lists import MAX_LIMIT
from crusade_manager.league.facts import MAX_ROUNDS
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import NumberBox, Picker, TextBox, button, shortcut
from crusade_manager.ui.widgets.layouts import card, column, form, frame, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_ADVICE = "Veterans and Conquest are our estimates. All of it can be changed later, under Terms."
_TALLEST = 230


class NewCampaignDialog(dialogs.CommandDialog):
    """Asks for a name, a game, a limit and a league's terms, and gives `then` the new id."""

    def __init__(self, shell: Shell, then: Callable[[str], None]) -> None:
        super().__init__(shell, "New campaign", "Start")
        self.setMinimumWidth(680)
        self._workspace, self._then = shell.workspace, then
        self._games = {game.id: game for game in store.games_with_campaigns()}
        self._offers: dict[str, saved_terms.Offer] = {}
        self.name = TextBox("Name", store.unused_name(shell.workspace, "New campaign"))
        self.game = Picker("Game", ((game.id, game.name) for game in self._games.values()))
        self.limit = NumberBox("Points limit", 1, MAX_LIMIT)
        self.sizes = Picker("Size")
        self.rounds = NumberBox("Rounds", 0, MAX_ROUNDS)
        self.rounds.setSpecialValueText("No set number")
        boxes = (self.name, self.game, self.limit, self.sizes, self.rounds)
        self._form = form(*((box.accessibleName(), box) for box in boxes))
        self.final = QCheckBox("The top two play a final for the title")
        self._form.addRow("", self.final)
        self.terms = RowList("Terms")
        self.terms.selected.connect(self._chosen)
        shortcut(self.terms, "Return", self.accept)
        opener = button("Import terms…", self._import, "folder-open-outline")
        advice = row((label(_ADVICE, "quiet", wrap=True), 1), opener)
        self._league = frame(column(label("TERMS", "caption"), card(self.terms, margin=6), advice))
        self.game.picked.connect(self._show_game)
        self.set_body(self._form, self._league, None)
        self._show_game()

    def run(self) -> None:
        limit = cast(int, self.sizes.value()) if self.sizes.count() else self.limit.value()
        name = self.name.text().strip() or self.name.placeholderText()
        if self._offers:
            terms = self._offers[str(self.terms.current_key())].term_set
            rounds = self.rounds.value()
            terms = replace(terms, terms=replace(terms.terms, final=self.final.isChecked()))
            campaign = saved_terms.start_league(self._workspace, name, terms, limit, rounds)
        else:
            campaign = store.create(self._workspace, name, str(self.game.value()), limit)
        self._then(campaign.id)

    def _show_game(self) -> None:
        rules = store.rules_of(self._games[str(self.game.value())])
        self.limit.show_value(rules.usual_limit)
        self.sizes.show_choices(rules.limits, rules.usual_limit)
        self._form.setRowVisible(self.limit, not rules.limits)
        self._form.setRowVisible(self.sizes, bool(rules.limits))
        self._show_offers(str(self.terms.current_key()))

    def _show_offers(self, chosen: str) -> None:
        self._offers = saved_terms.offers(self._workspace, str(self.game.value()))
        self._mark(chosen if chosen in self._offers else next(iter(self._offers), ""))
        self.terms.setFixedHeight(min(self.terms.content_height(), _TALLEST))
        self._form.setRowVisible(self.rounds, bool(self._offers))
        self._form.setRowVisible(self.final, bool(self._offers))
        self._league.setVisible(bool(self._offers))
        if layout := self.layout():
            layout.activate()
            self.resize(self.width(), layout.totalHeightForWidth(self.width()))

    def _mark(self, chosen: str) -> None:
        self.terms.show_rows(
            Row(key, offer.term_set.name, offer.about, mark="radio", count=int(key == chosen))
            for key, offer in self._offers.items()
        )
        self.terms.select(chosen)

    def _chosen(self, key: str) -> None:
        self._mark(key)
        if self._offers[key].is_saved:
            terms = self._offers[key].term_set.terms
            self.limit.show_value(terms.limit)
            self.rounds.show_value(terms.rounds)
            self.final.setChecked(terms.final)

    def _import(self) -> None:
        with self.guard():
            for path in dialogs.choose_files(self, "Import terms", saved_terms.FILES):
                key = saved_terms.import_set(self._workspace, path, str(self.game.value()))
                self._show_offers(key)
                self._chosen(key)
