"""The controller of "My army isn't here": a faction's troop types as a grid, priced as they change.

The grid holds what the player typed, right or wrong. Nothing is stored until `create`.
"""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.app.lists.store import list_document, unused_name
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.rules import entries, grid_cells, home_made, packs
from crusade_manager.app.rules.armouries import armoury_of, with_armoury
from crusade_manager.app.rules.faction_copies import copy_faction, relinked
from crusade_manager.app.workspace import Workspace, new_id
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Value, fields_of
from crusade_manager.core.lists import add_unit
from crusade_manager.core.names import spelled_alike
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.troop_grid import Column

MAX_TYPES = 200


class TroopRow(Struct, frozen=True):
    """One row of the grid."""

    base: Entry
    """The type that the cells change, which holds all that the grid has no column for."""
    cells: dict[str, str] = field(default_factory=dict)
    """The text in each column, by the column's key."""


class CellFault(Struct, frozen=True):
    """What is wrong with one cell."""

    row: int
    key: str
    message: str
    unknown: str = ""
    """The name in it that no entry has, if that is the fault."""


def check_size(types: int) -> None:
    if types > MAX_TYPES:
        raise Refusal(f"an army has at most {MAX_TYPES} troop types")


def _key(game: str, original: str) -> tuple[str, ...]:
    return "army", game, original


class ArmyDraft:
    """A new faction, from nothing or as a copy of the one whose id is `original`."""

    def __init__(self, workspace: Workspace, game: str, original: str = "") -> None:
        self._workspace = workspace
        self._stored = self.edition = workspace.editions[game]
        catalogue, grid = self._stored.catalogue, self._stored.rules.troop_grid
        if grid is None:
            raise Refusal(f"{self._stored.game.name} has no table of troop types")
        self.grid, self._kind = grid, catalogue.kind_for("type")
        self.fields = {field.key: field for field in fields_of(self._kind.record)}
        if original:
            self._faction, *members = copy_faction(catalogue, catalogue[original])
        else:
            kind = catalogue.kind_for("faction")
            self._faction, members = entries.new_entry(catalogue, kind), []
        self._is_copy, self._key = bool(original), _key(game, original)
        self.name = self._faction.name if original else ""
        self.armoury = "" if original else grid.usual_armoury
        """The id of a faction whose armoury it shares, besides the gear that its rows name."""
        self._copied = [entry for entry in members if isinstance(entry, self._kind.record)]
        self._others = [entry for entry in members if entry not in self._copied]
        self._history: list[list[TroopRow]] = []
        self.rows = [TroopRow(troop, self._cells_of(troop)) for troop in self._copied]
        self._work_out()
        self._first = self.name, self.rows

    @classmethod
    def resumed(cls, workspace: Workspace, game: str, original: str = "") -> "ArmyDraft":
        """The draft that was set aside, under today's packs, or else a new one."""
        kept = workspace.unfinished.pop(_key(game, original), None)
        if isinstance(kept, cls):
            kept._stored = workspace.editions[game]
            with suppress(Refusal):  # It was copied with an entry that has since been deleted.
                kept._work_out()
                return kept
        return cls(workspace, game, original)

    @property
    def is_begun(self) -> bool:
        """Whether the player has typed or pasted anything."""
        return (self.name, self.rows) != self._first

    def set_aside(self) -> None:
        """Keep it for `resumed`."""
        self._workspace.unfinished[self._key] = self

    def start_again(self) -> None:
        """Go back to the first name and rows. `undo` brings back the present rows."""
        self.name, rows = self._first
        self.set_rows(rows)

    def row_with(self, cells: dict[str, str]) -> TroopRow:
        """The row of a new type."""
        troop = entries.new_entry(self.edition.catalogue, self._kind, self._faction.id)
        return TroopRow(troop, cells)

    def set_rows(self, rows: Iterable[TroopRow]) -> None:
        """Replace the rows, as one step that `undo` takes back."""
        kept = [row for row in rows if any(row.cells.values())]
        check_size(len(kept))
        if kept != self.rows:
            self._history.append(self.rows)
            self.rows = kept
            self._work_out()

    def set_cells(self, cells: dict[tuple[int, str], str]) -> None:
        """Type into cells, each given by its row and key. Rows past the last are added."""
        rows = list(self.rows)
        for (number, key), text in cells.items():
            check_size(number + 1)
            while number >= len(rows):
                rows.append(self.row_with({}))
            rows[number] = replace(rows[number], cells=rows[number].cells | {key: text.strip()})
        self.set_rows(self.with_leader(rows) if not self.rows else rows)

    def with_leader(self, rows: list[TroopRow]) -> list[TroopRow]:
        """The rows with the first made a Leader, if the game needs one and none is."""
        for key in self.grid.keys("leader"):
            if rows and any(rows[0].cells.values()) and not any(r.cells.get(key) for r in rows):
                return [replace(rows[0], cells=rows[0].cells | {key: grid_cells.YES}), *rows[1:]]
        return rows

    def remove_rows(self, numbers: Iterable[int]) -> None:
        gone = set(numbers)
        self.set_rows(row for number, row in enumerate(self.rows) if number not in gone)

    def undo(self) -> None:
        if self._history:
            self.rows = self._history.pop()
            self._work_out()

    def new_weapon(self, name: str) -> Entry:
        """A weapon of the army's, for `add_weapon` once the player has filled it in."""
        return home_made.new_weapon(self.edition.catalogue, name, self._faction.id)

    def add_weapon(self, weapon: Entry, written: str) -> None:
        """Add a weapon to the army, and put it wherever the rows have the name `written`."""
        self._others.append(weapon)
        self._work_out()
        self.replace_name(written, weapon.name)

    def replace_name(self, written: str, name: str) -> None:
        """Put `name` wherever the rows have the unknown name `written`. "" leaves it out."""
        cells = {}
        for number, row in enumerate(self.rows):
            for key in self.grid.keys("gear", "abilities"):
                text = row.cells.get(key, "")
                names = grid_cells.names_in(self.edition.catalogue, self.fields[key], text)
                if written in names:
                    renamed = (name if each == written else each for each in names)
                    cells[number, key] = ", ".join(filter(None, renamed))
        self.set_cells(cells)

    def fault_at(self, number: int, key: str) -> CellFault | None:
        return next((f for f in self.faults if f.row == number and f.key == key), None)

    def shown(self, number: int, column: Column) -> str:
        """A cell as the grid shows it: its value written properly, or else what was typed."""
        if self.fault_at(number, column.key):
            return self.rows[number].cells.get(column.key, "")
        value = getattr(self._types[number], column.key)
        return grid_cells.cell_text(self.edition.catalogue, column, self.fields[column.key], value)

    def _price(self, number: int) -> PricedUnit | None:
        """A row's type with its usual gear, or None while one of its values is wrong."""
        if any(fault.row == number and fault.key != "name" for fault in self.faults):
            return None
        catalogue, rules = self.edition.catalogue, self.edition.rules
        army = rules.new_list(catalogue, "", self._faction.id)
        offers = rules.offers(catalogue, army)
        unit = next(offer.unit for offer in offers if offer.unit.type == self._types[number].id)
        return self.edition.price(add_unit(army, unit)).units[0]

    def create(self, list_name: str = "", limit: int | None = None) -> str:
        """Store the army as a pack, with an empty list of it, in one step. Gives the list's id."""
        if self.faults:
            raise Refusal("put the marked cells right first")
        if not self.rows and not self._is_copy:
            raise Refusal("type a troop type into the grid, or paste a table of them")
        if any(not any(getattr(t, key) for t in self._types) for key in self.grid.keys("leader")):
            raise Refusal("tick Leader for at least one troop type")
        name = tidy_name(self.name, "new army")
        self._work_out()
        made = [replace(self._made[0], name=name), *self._made[1:]]
        workspace, list_id = self._workspace, new_id()
        army = self.edition.rules.new_list(self.edition.catalogue, "", self._faction.id)
        army = replace(
            army, name=list_name or unused_name(workspace, name), limit=limit or army.limit
        )
        packs.add_filled_pack(
            workspace,
            f"Create {name}",
            army.game,
            name,
            made,
            also=lambda edition: [list_document(workspace, army, list_id, edition)],
        )
        return list_id

    def _cells_of(self, troop: Entry) -> dict[str, str]:
        catalogue = self._stored.catalogue
        return {
            c.key: grid_cells.cell_text(catalogue, c, self.fields[c.key], getattr(troop, c.key))
            for c in self.grid.columns
        }

    def _work_out(self) -> None:
        """Read every row, and make the edition that the army would give."""
        self.faults: list[CellFault] = []
        self._known = self._stored.extended([self._faction, *self._others, *self._copied])
        self._types = [self._type_of(number, row) for number, row in enumerate(self.rows)]
        catalogue, (key,) = self._stored.catalogue, self.grid.keys("gear")
        shared = armoury_of(catalogue, catalogue[self.armoury]) if self.armoury in catalogue else ()
        named = (
            item
            for row, troop in zip(self.rows, self._types, strict=True)
            for item in getattr(troop, key)
            if item not in getattr(row.base, key)
        )
        gear = (*armoury_of(catalogue, self._faction), *shared, *named)
        kept = {troop.id for troop in self._types}
        removed = {troop.id: "" for troop in self._copied if troop.id not in kept}
        made = (with_armoury(self._faction, gear), *self._types, *self._others)
        self._made = [relinked(entry, removed) for entry in made]
        self.edition = self._stored.extended(self._made)
        self.prices = [self._price(number) for number in range(len(self.rows))]

    def _type_of(self, number: int, row: TroopRow) -> Entry:
        """The type that a row describes. A faulty cell is noted, and leaves its value as it was."""
        troop, name = row.base, row.cells.get("name", "")
        was = self._cells_of(troop) if troop in self._copied else {}
        place = name[:60] or f"Row {number + 1}"
        if not name:
            self.faults.append(CellFault(number, "name", f"{place} needs a name."))
        elif any(spelled_alike(r.cells.get("name", ""), name) for r in self.rows[:number]):
            self.faults.append(CellFault(number, "name", f"Two rows are called {place}."))
        for column in self.grid.columns:
            text = row.cells.get(column.key, "")
            if text == was.get(column.key) or (column.role == "name" and not text):
                continue
            try:
                value: Value = grid_cells.cell_value(
                    self._known.catalogue, column, self.fields[column.key], text
                )
                if value != getattr(troop, column.key):
                    troop = entries.edited(self._known, troop, column.key, value)
            except Refusal as refusal:
                unknown = refusal.name if isinstance(refusal, grid_cells.UnknownName) else ""
                message = f"{place}, {column.title}: {refusal.cause}"
                if not message.endswith((".", "?")):
                    message += "."
                self.faults.append(CellFault(number, column.key, message, unknown))
        return troop
