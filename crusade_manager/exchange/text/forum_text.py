"""A list as plain text for a forum or a chat, which `typed_text` reads back unchanged."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from crusade_manager.core.bench import every_priced_unit
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.exchange.naming import for_export, quoted_if_odd, spelling
from crusade_manager.exchange.readings import ListReading, Mention
from crusade_manager.exchange.text.export_wording import (
    custom_texts,
    mentions_of,
    options_text,
    same_items,
    unit_values,
    value_lines,
    worded,
)
from crusade_manager.exchange.text.labelled_values import name_from_title
from crusade_manager.exchange.text.typed_lines import is_plain_line
from crusade_manager.exchange.text.unit_lines import read_unit_line
from crusade_manager.exchange.toml_text import toml_value


def list_to_text(army: ArmyList, editions: Editions) -> str:
    return "\n".join(_lines(army, editions[army.game])) + "\n"


def _lines(army: ArmyList, edition: Edition) -> Iterator[str]:
    army, catalogue = for_export(army, edition)
    priced = edition.price(army)
    title = ListReading()
    if is_plain_line(army.name):
        name_from_title(title, army.name, edition, catalogue)
    yield army.name if title == ListReading(name=army.name) else f"Name: {toml_value(army.name)}"
    values = {
        "Game": edition.game.name,
        "Faction": quoted_if_odd(spelling(catalogue, army.faction, "faction")),
        "Options": options_text(army, catalogue),
        "Points": f"{priced.total} / {army.limit}",
    }
    yield from value_lines(values, army.notes)
    yield ""
    for unit, price in every_priced_unit(edition, army):
        each = " each" if unit.count > 1 else ""
        cost = f" @ {price.each} pts{each}" if price.each >= 0 else ""
        yield f"- {''.join(unit_words(unit, cost, catalogue))}{cost}"
        yield from (
            f"    {line}" for line in value_lines(unit_values(unit, army, catalogue), unit.notes)
        )
    if army.carried:
        yield ""
        yield from (f"Custom: {text}" for text in custom_texts(army))


def unit_words(
    unit: Unit, price: str, catalogue: Catalogue, pairs: Mapping[str, str] | None = None
) -> tuple[str, str, str]:
    """The parts of a unit's line that come before `price`: its type, its name and the rest.

    Its entries are in quotes only if they would otherwise be misread. `pairs` has the words to
    write in place of some items' names.
    """
    troop = Mention(spelling(catalogue, unit.type, "type"), unit.count)
    items = mentions_of(unit.item_ids, unit.count, catalogue)

    def written(quote: bool) -> tuple[str, str, str]:
        name = f" {toml_value(unit.name)}" if unit.name else ""
        gear = ": " + ", ".join(worded(item, quote) for item in items) if items else ""
        return worded(troop, quote), name, f"{' (leader)' if unit.leader else ''}{gear}"

    plain = "".join(written(quote=False)) + price
    row = read_unit_line(plain, catalogue)
    same_head = (row.name, row.leader) == (unit.name, unit.leader)
    same = same_head and same_items((row.type, *row.items), (troop, *items))
    quote = not (same and is_plain_line(plain))
    if pairs and not quote:
        items = tuple(replace(item, text=pairs.get(item.text, item.text)) for item in items)
    return written(quote)
