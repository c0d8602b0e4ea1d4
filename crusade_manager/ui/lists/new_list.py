"""Starting a list, from nothing or from a sample."""

from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, unused_name
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted
from crusade_manager.ui.builder.list_pane import LimitBox
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, TextBox
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card, form
from crusade_manager.ui.widgets.rows import Row, RowList, heading


class NewListDialog(Dialog):
    """Asks for a game, a faction or a sample, a name and a limit, then opens the new list."""

    def __init__(self, shell: Shell, from_sample: bool = False) -> None:
        super().__init__(shell, "New list", "Create")
        self._shell = shell
        self._from_sample = from_sample
        self._starts: list[ArmyList] = []
        games = shell.workspace.editions.games
        self.game = Chips("Game", [(game.id, game.name) for game in games.values()])
        self.game.show_value(shell.workspace.setting("game", ""))
        self.game.picked.connect(self._show_game)
        self.start = RowList("Start from")
        self.start.selected.connect(self._show_start)
        self.start.triggered.connect(self.accept)
        self.name = TextBox("Name")
        self.limit = LimitBox()
        fields = form(("Name", self.name), ("Points limit", self.limit))
        self.set_body(self.game, (card(self.start, margin=6), 1), fields)
        self.resize(640, 600)
        self._show_game()
        self.name.setFocus()

    def accept(self) -> None:
        workspace = self._shell.workspace
        name = self.name.text().strip() or self.name.placeholderText()
        army = replace(self._start(), name=name, limit=self.limit.number.value())
        with self._shell.guard():
            workspace.set_setting("game", army.game)
            (list_id,) = add_lists(workspace, f"Create {name}", [army])
            super().accept()
            self._shell.go("lists", list_id)

    def _edition(self) -> Edition:
        return self._shell.workspace.editions[self.game.value()]

    def _start(self) -> ArmyList:
        number = self.start.current_key()
        return self._starts[number if isinstance(number, int) else 0]

    def _show_game(self) -> None:
        edition = self._edition()
        rules, catalogue = edition.rules, edition.catalogue
        factions = catalogue.in_slot("faction")
        ready = samples(self._shell.workspace.editions, edition.game.id, extra=True)
        blank = [rules.new_list(catalogue, f"New {rules.noun}", f.id) for f in factions]
        self._starts = [*blank, *ready]
        rows = [heading(f"An empty {rules.noun}")]
        rows += [Row(n, f.name, f.reminder, icon="flag-outline") for n, f in enumerate(factions)]
        rows.append(heading("Or start from a sample"))
        for number, army in enumerate(ready, len(blank)):
            priced = edition.price(army)
            detail = f"{catalogue[army.faction].name} · {counted(priced.figures, 'figure')}"
            total = f"{priced.total} / {army.limit}"
            rows.append(Row(number, army.name, detail, total, icon="account-group"))
        self.start.show_rows(rows)
        self.start.select(len(blank) if self._from_sample else 0)
        self._show_start()

    def _show_start(self) -> None:
        edition, army = self._edition(), self._start()
        self.name.setPlaceholderText(unused_name(self._shell.workspace, army.name))
        self.limit.show_limit(army.limit, edition.rules.list_form(edition.catalogue, army).limits)
