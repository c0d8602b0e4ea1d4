"""A profile with the edits that a form of either game holds for it."""

from collections.abc import Set
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.fields import fields_of

_FLAGS = {"force_field": "force-field", "armoured": "armoured"}


def with_body_edits(profile: Any, form: Struct, keys: Set[str]) -> Any:
    """The profile with the hits, the size and the abilities that are among a form's `keys`."""
    for field in (field for field in fields_of(type(form)) if field.key in keys):
        name = field.key.removeprefix("attacker_").removeprefix("defender_")
        value, abilities = getattr(form, field.key), profile.abilities
        if name in ("hits", "size") and value is not None:
            profile = replace(profile, **{name: value})
        elif name == "abilities":
            offered = {choice for choice, _ in field.choices}
            profile = replace(profile, abilities=abilities - offered | set(value))
        elif name in _FLAGS:
            flag = {_FLAGS[name]}
            profile = replace(profile, abilities=abilities | flag if value else abilities - flag)
    return profile


def side_with_edited_arms(keys: Set[str]) -> str:
    """Whose melee dice, effects or graze are among `keys`: "attacker", "defender" or ""."""
    sides = ("attacker", "defender")
    return next((s for s in sides if keys & {s, f"{s}_effects", f"{s}_graze"}), "")
