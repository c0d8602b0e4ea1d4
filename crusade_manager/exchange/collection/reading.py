"""The miniatures in a spreadsheet, whether the app exported it or a player typed it."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.exchange.collection.models import NameLookup
from crusade_manager.exchange.collection.rows import (
    CollectionRow,
    OwnCells,
    custom_entries,
    read_row,
)
from crusade_manager.exchange.collection.sheets import Sheet, tables_of, with_keys_from_cells
from crusade_manager.exchange.naming import look_up, unquoted
from crusade_manager.exchange.readings import Remark, heading_remark
from crusade_manager.exchange.tables.cells import RowCells, row_cells
from crusade_manager.exchange.tables.grids import valueless_remark
from crusade_manager.exchange.tables.headers import Table, sum_label
from crusade_manager.exchange.tables.rows import SECTION

_SAMPLE = 60
"""How many rows are enough to tell which game a sheet is for."""


class CollectionReading(Struct, frozen=True):
    """All that was read from a file."""

    rows: list[CollectionRow]
    remarks: list[Remark]
    """On columns, and on rows that give no miniature."""
    game: str
    """The game in which the types were sought first, of rows that name none. "" if all do."""


def read_collection(
    sheets: Sequence[Sheet], editions: Editions, game: str = ""
) -> CollectionReading:
    """The miniatures in some sheets. Without a `game`, it is the one that their types fit best."""
    found = [(sheet, *tables_of(sheet, editions)) for sheet in sheets]
    edition = editions[game] if game else _best_fit([t for _, ts, _ in found for t in ts], editions)
    reader = _Reader(editions, edition)
    for sheet, tables, remarks in found:
        reader.remarks += (replace(r, place=_place(sheet, r.place)) for r in remarks)
        for table in tables:
            reader.read_table(sheet, with_keys_from_cells(table, edition.catalogue))
    if not reader.rows and reader.refusals:
        raise reader.refusals[0]
    if not reader.rows:
        raise Refusal("there is no miniature under the titles")
    remarks = [*dict.fromkeys(reader.remarks)]
    return CollectionReading(reader.rows, remarks, edition.game.id if reader.assumed_game else "")


def _best_fit(tables: Sequence[Table], editions: Editions) -> Edition:
    """The game that knows most of the names in the tables."""
    names = [
        cell
        for table in tables
        for column, key in enumerate(table.keys)
        if key in ("name", "type", "unit")
        for cell in [*table.column(column).values()][:_SAMPLE]
    ]
    return max(
        editions, key=lambda e: sum(bool(NameLookup(e).likely_types(name)) for name in names)
    )


def _place(sheet: Sheet, place: str) -> str:
    return ", ".join(filter(None, (sheet.title and f'sheet "{sheet.title}"', place)))


class _Reader:
    """One pass down the tables of a file."""

    def __init__(self, editions: Editions, usual: Edition) -> None:
        self._editions, self._usual = editions, usual
        self.rows: list[CollectionRow] = []
        self.remarks: list[Remark] = []
        self.refusals: list[Refusal] = []
        """Why each row with a bad cell was left out."""
        self.assumed_game = False

    def read_table(self, sheet: Sheet, table: Table) -> None:
        """Add a table's miniatures. A sheet's title or a heading may name their faction."""
        self.remarks += (replace(r, place=_place(sheet, r.place)) for r in table.remarks)
        faction = sheet.title if self._is_faction(sheet.title) else ""
        for number in table.rows:
            place = _place(sheet, f"row {number + 1}")
            self.remarks += (
                replace(valueless_remark((number, column), table.titles[column]), place=place)
                for column, key in enumerate(table.keys)
                if key and (number, column) in table.grid.valueless
            )
            filled = [text for text in table.grid.rows[number] if text]
            if len(filled) == 1 and len(table.keys) > 1 and self._is_heading(filled[0]):
                faction = filled[0] if self._is_faction(filled[0]) else faction
                self.remarks.append(heading_remark(filled[0], place))
            elif filled:
                try:
                    with at(place):
                        self._read_row(table, number, faction, place)
                except Refusal as refusal:
                    self.refusals.append(refusal)
                    message = f"{refusal.sentence} That row was left out."
                    self.remarks.append(Remark("skipped", message))

    def _is_faction(self, text: str) -> bool:
        return look_up(self._usual.catalogue, text, "faction") is not None

    def _is_heading(self, text: str) -> bool:
        return self._is_faction(text) or bool(SECTION.fullmatch(text[:80]))

    def _read_row(self, table: Table, number: int, faction: str, place: str) -> None:
        cells, own = row_cells(table, number, self._usual.catalogue), OwnCells(table, number)
        label = unquoted(cells.first("type") or cells.first("name"))
        why = "" if own["id"] else _why_skipped(table, cells, label)
        if not why and cells.count == 0:
            why = "since its count is 0"
        if why:
            if not cells.is_unused:
                message = f'Left out "{cells.source[:80]}", {why}.'
                self.remarks.append(Remark("skipped", message, place))
            return
        faction, exported = unquoted(own["faction"]) or faction, bool(own["id"])
        named = self._named_game(own["game"])
        self.assumed_game |= not named and bool(cells.first("type") or not exported)
        edition = named or self._game_with(label, faction)
        lookup = NameLookup(edition, custom_entries(own["custom"], edition), faction, exported)
        self.rows += [*read_row(table, number, place, lookup, bool(named), self._editions)]

    def _named_game(self, name: str) -> Edition | None:
        try:
            return self._editions.named(name) if name else None
        except Refusal:
            message = f'The app has no game "{name[:60]}". Its types were sought in those it has.'
            self.remarks.append(Remark("game", message))
            return None

    def _game_with(self, troop: str, faction: str) -> Edition:
        """The usual game, unless only another has a type by this name."""
        editions = chain([self._usual], self._editions)
        return next((e for e in editions if NameLookup(e, {}, faction).types(troop)), self._usual)


def _why_skipped(table: Table, cells: RowCells, label: str) -> str:
    """Why a typed row gives no miniature, or "" if it does."""
    if sum_label(label) or (not label and table.says_total(cells.number)):
        return "as a row of totals"
    return "" if any(c.isalnum() for c in label) else "since it has no name or type"
