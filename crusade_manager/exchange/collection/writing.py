"""The collection as a spreadsheet: a row for each miniature, with all of it but its photo."""

from collections.abc import Mapping

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.miniatures import STAGES, CountsAs, Miniature
from crusade_manager.core.packs import Tables, read_entries
from crusade_manager.core.type_names import types_named
from crusade_manager.exchange.collection.sheets import SHELF_ID, other_title, sheets_in
from crusade_manager.exchange.naming import quoted_if_odd, spelling
from crusade_manager.exchange.tables.spreadsheets import MAX_CELL, csv_bytes, xlsx_bytes
from crusade_manager.exchange.text.export_wording import items_text
from crusade_manager.exchange.text.notes import note_text
from crusade_manager.exchange.toml_text import toml_value

FORMATS = {".xlsx": "Excel workbook", ".csv": "CSV"}
_ALWAYS_WRITTEN = ("Name", "Count", "Stage", "Game", "Faction", "Type", "Gear", "Notes")
_GAME_TITLES = ("Type", "Gear", "Profile", "Custom")


def collection_bytes(shelf: Mapping[str, Miniature], editions: Editions, suffix: str) -> bytes:
    """The miniatures as a file with this extension. Refuses one that could not be read back."""
    if suffix not in FORMATS:
        raise Refusal("a collection is written as .xlsx or .csv: end the name in one of those")
    rows = collection_rows(shelf, editions)
    for name, *cells in rows:
        if any(len(str(cell)) > MAX_CELL for cell in cells):
            cause = (
                f"it needs more than the {MAX_CELL:,} characters that a spreadsheet's cell holds"
            )
            raise Refusal(cause, str(name))
    data = csv_bytes(rows) if suffix == ".csv" else xlsx_bytes(rows, "Miniatures")
    try:
        sheets_in(data, suffix)
    except Refusal:
        advice = ". Export it as CSV" if suffix == ".xlsx" else ""
        raise Refusal(f"the collection is too large for such a file{advice}") from None
    return data


def collection_rows(shelf: Mapping[str, Miniature], editions: Editions) -> list[list[str | int]]:
    """A header, then a row a miniature. Each game but its first has columns of its own."""
    rows = [_cells(key, miniature, editions) for key, miniature in shelf.items()]
    others = (other_title(t, game) for game in editions.games.values() for t in _GAME_TITLES)
    used = [t for t in (*others, "Profile", "Custom") if any(row.get(t) for row in rows)]
    header = [*_ALWAYS_WRITTEN, *used, SHELF_ID]
    return [[*header], *([row.get(title, "") for title in header] for row in rows)]


def portable_catalogue(edition: Edition, own: Tables) -> Catalogue:
    """The catalogue in which an exported row's names mean the same in every library."""
    kinds = edition.rules.kinds
    return (
        Catalogue(kinds, [*edition.built_in, *read_entries(kinds, own)])
        if own
        else edition.built_in
    )


def _cells(key: str, miniature: Miniature, editions: Editions) -> dict[str, str | int]:
    first = editions.games.get(miniature.game)
    cells: dict[str, str | int] = {
        "Name": quoted_if_odd(miniature.name),
        "Count": miniature.count,
        "Stage": STAGES[miniature.stage],
        "Game": first.name if first else "",
        "Notes": note_text(miniature.notes),
        SHELF_ID: key,
    }
    for game, counts_as in miniature.counts_as.items():
        if game == miniature.game and first:
            cells |= _game_cells(editions[game], counts_as, miniature.count, with_faction=True)
        elif game in editions.games:
            said = _game_cells(editions[game], counts_as, 1, with_faction=False)
            cells |= {other_title(t, editions.games[game]): said[t] for t in _GAME_TITLES}
    return cells


def _game_cells(
    edition: Edition, counts_as: CountsAs, count: int, with_faction: bool
) -> dict[str, str]:
    """What a miniature is in one game. A type goes by its id if its name would leave a doubt."""
    model, catalogue = counts_as.model, portable_catalogue(edition, counts_as.own)
    troop = catalogue[model.type]
    homes = edition.rules.factions_of(troop)
    faction = homes[0] if with_faction and len(homes) == 1 else ""
    is_clear = types_named(edition, catalogue, troop.name, faction) == [troop]
    custom = (f"{kind} = {toml_value(t)}" for kind, tables in counts_as.own.items() for t in tables)
    return {
        "Faction": quoted_if_odd(spelling(catalogue, faction, "faction")) if faction else "",
        "Type": quoted_if_odd(troop.name if is_clear else troop.id),
        "Gear": items_text(model.item_ids, count, catalogue),
        "Profile": toml_value(model.profile) if model.profile else "",
        "Custom": "\n".join(custom),
    }
