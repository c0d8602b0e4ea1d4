"""A player's own names for a unit's items, such as a "Storm crossbow" that counts as a Bolter."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit

MAX_ITEM_NAME = 60
E = TypeVar("E", bound=Entry)


def beside(own_name: str, real_name: str) -> str:
    """An item's name as it is shown: "Storm crossbow (Bolter)", or the real name alone."""
    return f"{own_name} ({real_name})" if own_name else real_name


def as_named(entry: E, item_names: Mapping[str, str]) -> E:
    """The entry with the player's name for it beside its own, if there is one."""
    own_name = item_names.get(entry.id)
    return replace(entry, name=beside(own_name, entry.name)) if own_name else entry


def with_item_name(unit: Unit, entry_id: str, own_name: str) -> Unit:
    """The unit with this name for an item, on one line. A blank name gives back the real one."""
    own_name = " ".join(own_name.split())
    if len(own_name) > MAX_ITEM_NAME:
        raise Refusal(f"an item's name holds at most {MAX_ITEM_NAME} characters")
    names = {**unit.item_names, entry_id: own_name}
    return replace(unit, item_names={key: name for key, name in names.items() if name})
