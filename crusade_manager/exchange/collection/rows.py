"""One row of a collection's table, as the miniatures that it gives."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.core.miniatures import CountsAs, Miniature, Stage, with_stage
from crusade_manager.core.names import names_match
from crusade_manager.core.packs import Tables
from crusade_manager.exchange.collection.models import ModelReading, NameLookup, read_model
from crusade_manager.exchange.collection.sheets import OWN
from crusade_manager.exchange.collection.stages import stages_of
from crusade_manager.exchange.naming import unquoted
from crusade_manager.exchange.readings import Mention, UnitRow
from crusade_manager.exchange.tables.cells import RowCells, row_cells, with_cells
from crusade_manager.exchange.tables.headers import Table
from crusade_manager.exchange.text import labelled_values
from crusade_manager.exchange.text.gear_phrases import items_in
from crusade_manager.exchange.text.split_gear import split_gear
from crusade_manager.exchange.text.unit_lines import read_unit_line


class CollectionRow(Struct, frozen=True, kw_only=True):
    """One record that a sheet gives. A row gives several if its miniatures are not all alike."""

    place: str = ""
    shelf_id: str = ""
    miniature: Miniature
    stated: frozenset[str] = frozenset()
    """Which of "name", "count", "stage" and "notes" the row gives."""
    cleared: frozenset[str] = frozenset()
    """The games in which an exported row has no type."""
    unmatched: str = ""
    """A line for the notes, with the words that could not be matched."""
    lacks_gear: bool = False
    """It was typed with a type and no gear, so a new miniature is to get the usual gear."""
    doubts: tuple[str, ...] = ()


class OwnCells:
    """A row's cells in the columns that only a collection has."""

    def __init__(self, table: Table, number: int) -> None:
        self._texts = {key: "" for key in table.keys if key.startswith(OWN)}
        cells = zip(table.keys, table.grid.rows[number], strict=False)
        self._texts |= {key: text for key, text in cells if text and key in self._texts}

    def __getitem__(self, key: str) -> str:
        return self._texts.get(OWN + key, "")

    def group(self, word: str) -> dict[str, str]:
        """The cells whose keys start with this word, by the rest of their keys."""
        start, cells = OWN + word, self._texts.items()
        return {key[len(start) :].strip(): text for key, text in cells if key.startswith(start)}


def custom_entries(cell: str, edition: Edition) -> Tables:
    """The home-made entries in a cell, which has one on each line."""
    lines = [("Custom", line) for line in cell.split("\n") if line.strip()]
    return labelled_values.carried_by(lines, edition) if lines else {}


def read_row(
    table: Table, number: int, place: str, lookup: NameLookup, names_game: bool, editions: Editions
) -> Iterator[CollectionRow]:
    """A row's miniatures, in groups that have one kit and one stage.

    Unless the row `names_game`, one without a type belongs to no game.
    """
    game, catalogue, own = lookup.edition.game.id, lookup.catalogues[-1], OwnCells(table, number)
    cells = row_cells(table, number, catalogue)
    unit = with_cells(_unit_row(lookup, cells), cells, catalogue)
    if lookup.exported:
        # The app writes the gear of each miniature, never gear to be shared out.
        unit = replace(unit, priced_each=True)
    count = fields.whole_number(unit.type.count, 1, MAX_COUNT)
    stages, doubts = stages_of(own.group("stage"), count)
    others = {g: _in_other_game(own, editions[g]) for g, t in own.group("type").items() if t}
    others.pop(game, None)
    doubts += (doubt for other in others.values() for doubt in other.doubts)
    stated = {"name", "notes"} & {*(table.keys if lookup.exported else cells.keys)}
    if cells.count or count > 1:
        stated.add("count")
    if stages:
        stated.add("stage")
    types = own.group("type") | ({game: unit.type.text} if "type" in table.keys else {})
    cleared = frozenset(each for each, text in types.items() if lookup.exported and not text)
    for position, (part, stage) in enumerate(_alike(split_gear(unit, catalogue), stages)):
        model = read_model(lookup, part)
        first = model.counts_as
        miniature = Miniature(
            name=part.name if part.name or lookup.exported else _name(lookup, part, first),
            count=part.type.count,
            notes=part.notes,
            game=game if first or names_game else "",
            model=first.model if first else None,
            own=first.own if first else {},
            other_games={g: other.counts_as for g, other in others.items() if other.counts_as},
        )
        lost = [part.type.text] if not first and part.type.text not in ("", miniature.name) else []
        if lookup.has_unknown_faction or (lookup.faction and not first and not lookup.exported):
            lost.append(lookup.faction)
        lost += (item for each in (model, *others.values()) for item in each.unmatched)
        yield CollectionRow(
            place=place,
            shelf_id="" if position else own["id"],
            miniature=with_stage(miniature, stage),
            stated=frozenset(stated),
            cleared=cleared,
            unmatched=f"Not matched: {', '.join(lost)}" if lost else "",
            lacks_gear=bool(first) and not (lookup.exported or part.items or part.ruled_out),
            doubts=(*model.doubts, *part.doubts, *doubts),
        )


def _unit_row(lookup: NameLookup, cells: RowCells) -> UnitRow:
    """A row's type, with any count and gear that are written in the same cell."""
    typed, name = unquoted(cells.first("type")), unquoted(cells.first("name"))
    if not typed and not lookup.exported and lookup.types(name):
        typed = name
    if typed and not lookup.types(typed):
        line = read_unit_line(typed, lookup.catalogues[-1])
        if _is_plain(lookup, line):
            return line
    return UnitRow(type=Mention(typed))


def _is_plain(lookup: NameLookup, line: UnitRow) -> bool:
    """Whether a cell is best read as a line of a list, like "5 Stormtroopers with hellguns"."""
    return line.type.count > 1 or bool(line.items and lookup.types(line.type.text))


def _in_other_game(own: OwnCells, edition: Edition) -> ModelReading:
    """What a row's further columns say that it is in one game."""
    game = edition.game.id
    custom = custom_entries(own[f"custom {game}"], edition)
    lookup = NameLookup(edition, custom, exported=bool(own["id"]))
    items = items_in(own[f"gear {game}"], lookup.catalogues[-1])
    row = UnitRow(type=Mention(unquoted(own[f"type {game}"])), items=items)
    if profile := own[f"profile {game}"]:
        row = labelled_values.with_unit_value(row, "profile", profile)
    return read_model(lookup, row)


def _name(lookup: NameLookup, row: UnitRow, counts_as: CountsAs | None) -> str:
    """What to call a miniature whose row has no name: the words for its type."""
    proper = lookup.catalogues[-1][counts_as.model.type].name if counts_as else ""
    return proper if names_match(proper, row.type.text) else fields.text(row.type.text)


def _alike(kits: list[UnitRow], stages: dict[Stage, int]) -> Iterator[tuple[UnitRow, Stage]]:
    """The kits in groups that are at one stage. The first kit is the furthest on."""
    left, usual = Counter(stages).elements(), Miniature(name="").stage
    for kit in kits:
        dealt = Counter(next(left, usual) for _ in range(kit.type.count))
        yield from ((kit.with_count(count), stage) for stage, count in dealt.items())
