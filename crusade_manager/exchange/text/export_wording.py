"""A list's parts worded so that reading them gives the same list, for text and spreadsheets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import UNIT_SLOTS, ArmyList, Unit
from crusade_manager.exchange.naming import quoted_if_odd, spelling
from crusade_manager.exchange.own_files.list_file import carrier_label, item_names_table
from crusade_manager.exchange.readings import Mention
from crusade_manager.exchange.text.gear_phrases import items_in
from crusade_manager.exchange.text.item_names import pairs_text
from crusade_manager.exchange.text.labelled_values import read_options
from crusade_manager.exchange.text.notes import note_lines, note_text
from crusade_manager.exchange.toml_text import toml_value


def mentions_of(ids: Sequence[str], figures: int, catalogue: Catalogue) -> tuple[Mention, ...]:
    """Items with their repeats counted, unless the count could be read as the whole unit's."""
    mentions: list[Mention] = []
    for entry_id, run in groupby(ids):
        name, count = spelling(catalogue, entry_id, *UNIT_SLOTS), len(list(run))
        mentions += [Mention(name)] * count if figures > 1 else [Mention(name, count)]
    return tuple(mentions)


def same_items(first: Sequence[Mention], second: Sequence[Mention]) -> bool:
    """Whether two runs of items have the same names and counts."""
    return [(m.text, m.count) for m in first] == [(m.text, m.count) for m in second]


def worded(mention: Mention, quote: bool) -> str:
    """An item or a type with its count: "2 x Sword"."""
    name = toml_value(mention.text) if quote or not mention.text.isprintable() else mention.text
    return name if mention.count == 1 else f"{mention.count} x {name}"


def items_text(ids: Sequence[str], figures: int, catalogue: Catalogue) -> str:
    """Items separated by commas, in quotes only if they would otherwise be misread."""
    mentions = mentions_of(ids, figures, catalogue)
    plain = ", ".join(worded(mention, quote=False) for mention in mentions)
    if same_items(items_in(plain, catalogue, figures), mentions):
        return plain
    return ", ".join(worded(mention, quote=True) for mention in mentions)


def options_text(army: ArmyList, catalogue: Catalogue) -> str:
    """The list's options, in quotes only if they would otherwise be misread."""
    mentions = [
        Mention(spelling(catalogue, option, "options"), len(list(run)))
        for option, run in groupby(army.options)
    ]
    plain = ", ".join(worded(mention, quote=False) for mention in mentions)
    with suppress(Refusal):
        if tuple(read_options(plain, catalogue)) == army.options:
            return plain
    return ", ".join(worded(mention, quote=True) for mention in mentions)


def unit_values(unit: Unit, army: ArmyList, catalogue: Catalogue) -> dict[str, str]:
    """The labelled values of a unit."""
    carrier = carrier_label(army, army.unit(unit.aboard)) if unit.aboard else ""
    if isinstance(carrier, int):
        aboard = f"#{carrier}"
    else:
        aboard = toml_value(carrier) if carrier.lstrip("#").isdigit() else quoted_if_odd(carrier)
    return {
        "Member names": _members_text(unit.members),
        "Benched": "yes" if army.is_benched(unit.key) else "",
        "Notes": note_text(unit.notes),
        "Aboard": aboard,
        "Crew": "yes" if unit.crew else "",
        "Profile": toml_value(unit.profile) if unit.profile else "",
        "Item names": pairs_text(item_names_table(unit, catalogue)),
        "Miniature": quoted_if_odd(unit.miniature),
    }


def value_lines(values: dict[str, str], notes: str) -> list[str]:
    """Labelled values as lines of text, with a line for each line of the notes."""
    lines = [f"{label}: {value}" for label, value in values.items() if value and label != "Notes"]
    return lines + note_lines(notes)


def _members_text(names: tuple[str, ...]) -> str:
    """Names separated by commas, or as a TOML list if they would otherwise be misread."""
    if all(
        name[:1].isalpha() and "," not in name and quoted_if_odd(name) == name for name in names
    ):
        return ", ".join(names)
    return toml_value(list(names))


def custom_texts(army: ArmyList) -> Iterator[str]:
    """Each custom entry that the list carries, as one line of TOML."""
    for kind, tables in army.carried.items():
        yield from (f"{kind} = {toml_value(table)}" for table in tables)
