"""Starting a list, from nothing or from a sample, or at random."""

from random import randrange
from typing import cast

from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, unused_name
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.names import matches_search, names_match
from crusade_manager.core.random_lists import random_list
from crusade_manager.core.words import counted
from crusade_manager.ui.builder.list_pane import LimitBox
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, SearchBox, TextBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, form, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import tooltip


class NewListDialog(CommandDialog):
    """Asks for a game, a faction or a sample, a name and a limit, then opens the new list."""

    def __init__(self, shell: Shell, from_sample: bool = False) -> None:
        super().__init__(shell, "New list", "Create")
        self._shell = shell
        self._from_sample = from_sample
        self._starts: list[ArmyList] = []
        self._sections: dict[str, list[Row]] = {}
        games = shell.workspace.editions.games
        self.game = Chips("Game", [(game.id, game.name) for game in games.values()])
        self.game.show_value(shell.workspace.setting("game", ""))
        self.game.picked.connect(self._show_game)
        self.search = SearchBox("Find an army", self._show_matches)
        self.start = RowList("Start from", empty="No army has that name.")
        self.start.selected.connect(self._show_start)
        self.start.triggered.connect(self.accept)
        self.name = TextBox("Name")
        self.limit = LimitBox()
        fields = form(("Name", self.name), ("Points limit", self.limit))
        self.own = button("My army isn't here", self._enter_army, "table-edit")
        self.copy = button("Copy and change…", self._copy_faction, "content-copy")
        self.copy.setToolTip(tooltip("Make an army of your own from the one that is selected"))
        self.random = button("Random list", self._make_random, "dice-multiple-outline")
        self.random.setToolTip(tooltip("Fill a legal list of this faction, up to the limit"))
        self.buttons.insertWidget(0, self.random)
        armies = card(self.search, (self.start, 1), row(self.own, self.copy, None), margin=6)
        self.set_body(self.game, (armies, 1), fields)
        self.resize(640, 660)
        self._show_game()
        self.name.setFocus()

    def run(self) -> None:
        self._create(replace(self._start(), limit=self.limit.number.value()))

    def _create(self, army: ArmyList) -> None:
        workspace = self._shell.workspace
        name = self.name.text().strip() or unused_name(workspace, army.name)
        workspace.set_setting("game", army.game)
        (list_id,) = add_lists(workspace, f"Create {name}", [replace(army, name=name)])
        self.done(self.DialogCode.Accepted)
        self._shell.go("lists", list_id)

    def _make_random(self) -> None:
        faction, limit = self._start().faction, self.limit.number.value()
        with self.guard():
            self._create(random_list(self._edition(), faction, limit, randrange(2**32)))

    def _enter_army(self) -> None:
        self._make_army("")

    def _copy_faction(self) -> None:
        self._make_army(self._start().faction)

    def _make_army(self, original: str) -> None:
        """Open the grid or, in a game that has none, the new faction on the Rules screen."""
        from crusade_manager.ui.rules.army_dialog import ArmyDialog
        from crusade_manager.ui.rules.screen import RulesScreen

        shell, edition = self._shell, self._edition()
        game, name, limit = edition.game.id, self.name.text().strip(), self.limit.number.value()
        with self.guard():
            shell.workspace.set_setting("game", game)
            if edition.rules.troop_grid:
                dialog = ArmyDialog(shell, game, original, name, limit)
                self.reject()
                dialog.open()
            else:
                rules = shell.go("rules")
                assert isinstance(rules, RulesScreen)
                self.reject()
                rules.start_faction(game, original)

    def _edition(self) -> Edition:
        return self._shell.workspace.editions[self.game.value()]

    def _start(self) -> ArmyList:
        number = self.start.current_key()
        return self._starts[number if isinstance(number, int) else 0]

    def _show_game(self) -> None:
        edition = self._edition()
        rules, catalogue = edition.rules, edition.catalogue
        factions = sorted(catalogue.in_slot("faction"), key=lambda f: f.id in edition.built_in)
        ready = samples(self._shell.workspace.editions, edition.game.id, extra=True)
        blank = [rules.new_list(catalogue, f"New {rules.noun}", f.id) for f in factions]
        self._starts = [*blank, *ready]
        empty, filled = [], []
        for number, faction in enumerate(factions):
            badges = () if faction.id in edition.built_in else ("Yours",)
            empty.append(
                Row(number, faction.name, faction.reminder, icon="flag-outline", badges=badges)
            )
        for number, army in enumerate(ready, len(blank)):
            priced = edition.price(army)
            detail = f"{catalogue[army.faction].name} · {counted(priced.figures, 'figure')}"
            total = f"{priced.total} / {army.limit}"
            filled.append(Row(number, army.name, detail, total, icon="account-group"))
        if self._from_sample:
            self._sections = {"A sample": filled, f"Or an empty {rules.noun}": empty}
        else:
            self._sections = {f"An empty {rules.noun}": empty, "Or start from a sample": filled}
        self._show_matches()

    def _show_matches(self) -> None:
        """Show the factions and samples that the search finds, and select the likeliest."""
        rows: list[Row] = []
        for title, section in self._sections.items():
            if found := list(filter(self._is_wanted, section)):
                rows += heading(title), *found
        self.start.show_rows(rows)
        named = (r.key for r in rows if not r.heading and names_match(r.title, self.search.text()))
        self.start.select(next(named, self.start.first_key()))
        for needs_army in (self.confirm, self.random, self.copy):
            needs_army.setEnabled(bool(rows))
        self._show_start()

    def _is_wanted(self, start: Row) -> bool:
        """Whether the search finds a row by its own name, or by any of its faction's."""
        faction = self._edition().catalogue[self._starts[cast(int, start.key)].faction]
        return matches_search(self.search.text(), (start.title, faction.name, *faction.aliases))

    def _show_start(self) -> None:
        edition, army = self._edition(), self._start()
        self.name.setPlaceholderText(unused_name(self._shell.workspace, army.name))
        self.limit.show_limit(army.limit, edition.rules.list_form(edition.catalogue, army).limits)
