"""A profile with the edits that a form holds for it."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import asdict, replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.games.iten.combat.situations import forms
from crusade_manager.games.iten.combat.situations.melee import MeleeForm
from crusade_manager.games.iten.profiles import Effect, Profile, UnitProfile

_NUMBERS = ("armour", "grit", "grit_bonus", "standing_penalty", "rule")
_FLAGS: dict[str, Effect] = {
    "daemon": "daemon",
    "daemon_lore": "daemon-lore",
    "ground_fighter": "ground-fighter",
    "equal_stands": "equal-stands",
}


def edited(catalogue: Catalogue, unit: UnitProfile, form: Struct, keys: Set[str]) -> UnitProfile:
    """The figure with those of a form's `keys` that count in a duel."""
    if not isinstance(unit, Profile):
        return unit
    for key, value in asdict(form).items():
        name = key.removeprefix(forms.OWN).removeprefix("target_") if key in keys else ""
        if name in _NUMBERS:
            unit = replace(unit, **{name: value})
        elif name in _FLAGS:
            flag = {_FLAGS[name]}
            unit = replace(unit, effects=unit.effects | flag if value else unit.effects - flag)
        elif name == "value" and isinstance(form, MeleeForm):
            unit = replace(unit, fv=value)
        elif name == "weapon" and isinstance(form, MeleeForm):
            unit = replace(unit, attacks=(forms.weapon_of(catalogue, value),))
    return unit
