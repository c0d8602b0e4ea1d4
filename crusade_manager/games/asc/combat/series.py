"""What a target carries from one attack to the next. `injuries` holds the Fate that it spent."""

from typing import Any

from msgspec.structs import replace

from crusade_manager.core.situations import CarryOver, RuleResult

_FATE = "The target's Fate points stay spent."


def _shot_after(form: Any, found: RuleResult) -> Any:
    if found.outcome == "killed":
        return None
    form = replace(form, target_fate=form.target_fate - _fate_spent(found))
    return replace(form, stance="prone") if "dived" in found.also else form


def _fight_after(form: Any, found: RuleResult) -> Any:
    if found.outcome == "attacker-wins":
        return None
    return replace(form, defender_fate=form.defender_fate - _fate_spent(found))


def _object_after(form: Any, found: RuleResult) -> Any:
    return None if found.outcome == "destroyed" else form


def _fate_spent(found: RuleResult) -> int:
    return found.injuries[0][0] if found.injuries else 0


_FIGHT = CarryOver(_fight_after, f"{_FATE} It spends any psi points afresh in each fight.")
CARRY_OVER = {
    "shoot": CarryOver(_shot_after, _FATE),
    "melee": _FIGHT,
    "grenade": CarryOver(_shot_after, f"{_FATE} One that dives stays prone."),
    "melta-bomb": CarryOver(_shot_after, _FATE),
    "demolish": CarryOver(_object_after, "An attack that fails leaves no mark."),
    "leap": _FIGHT,
}
