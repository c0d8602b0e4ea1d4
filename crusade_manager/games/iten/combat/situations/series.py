"""What a target carries from one attack to the next, and attacks that figures make together."""

from typing import Any

from msgspec.structs import replace

from crusade_manager.core.situations import Apart, CarryOver, RuleResult
from crusade_manager.games.iten.combat.situations.forms import AttackForm
from crusade_manager.games.iten.combat.situations.vehicles import VehicleForm


def _figure_after(form: AttackForm, found: RuleResult) -> AttackForm | None:
    if found.outcome == "out":
        return None
    return replace(form, down=True) if found.outcome == "knocked-down" else form


def _vehicle_after(form: VehicleForm, found: RuleResult) -> VehicleForm | None:
    if found.outcome in ("fire", "explodes"):
        return None
    return replace(form, armour=form.armour - 1) if found.outcome == "armour" else form


def _joint(carry: CarryOver, name: str) -> CarryOver:
    """`carry` for a form whose `helpers` give up their own attacks."""

    def apart(form: Any) -> Apart | None:
        return Apart(name, replace(form, helpers=0), form.helpers + 1) if form.helpers else None

    return replace(carry, apart=apart)


_FIGURE = CarryOver(_figure_after, "A target that is knocked down is down for the later attacks.")
_VEHICLE = CarryOver(_vehicle_after, "Lost armour stays lost, and the worst damage is shown.")
CARRY_OVER = {
    "shoot": _joint(_FIGURE, "the Torrent of Fire"),
    "melee": _joint(_FIGURE, "ganging up"),
    "disengage": _FIGURE,
    "warpfire": _FIGURE,
    "vehicle": _joint(_VEHICLE, "the joint attack"),
    "run-over": _FIGURE,
}
