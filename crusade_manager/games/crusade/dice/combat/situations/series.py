"""What a target carries from one attack to the next, and a mob's members attacking one by one."""

from typing import Any

from msgspec.structs import replace

from crusade_manager.core.situations import Apart, CarryOver, RuleResult
from crusade_manager.games.crusade.designer.series import (
    contest_totals,
    hits_in,
    shot_totals,
    total_hits,
)
from crusade_manager.games.crusade.dice.combat.situations.melee import Melee
from crusade_manager.games.crusade.dice.combat.situations.shooting import AtBuilding, ModelShotForm

_STAYS = "Hits and a knockdown stay with the target, and cost it dice."


def _target_after(form: ModelShotForm, found: RuleResult) -> ModelShotForm | None:
    if "killed" in found.also or "knocked-out" in found.also:
        return None
    down = form.down or "knocked-down" in found.also
    return replace(form, taken=form.taken + hits_in(found.outcome), down=down)


def _defender_after(form: Any, found: RuleResult) -> Any:
    if "defender-killed" in found.also:
        return None
    taken = form.defender_taken + max(hits_in(found.outcome), 0)
    down = form.defender_down or "defender-knocked-down" in found.also
    return replace(form, defender_taken=taken, defender_down=down)


def _building_after(form: AtBuilding, found: RuleResult) -> AtBuilding | None:
    if found.outcome == "collapses":
        return None
    return replace(form, taken=form.taken + found.injuries[0][0])


def _mob_apart(form: Melee) -> Apart | None:
    """The mob as separate attackers, if its dice are those of some more like the first."""
    each = form.attacker + 1 if "mount" in form.attacker_abilities else form.attacker
    others, spare = divmod(form.mob, each)
    return Apart("the mob", replace(form, mob=0), others + 1) if others and not spare else None


_CONTEST = CarryOver(
    _defender_after,
    f"{_STAYS} Hits on attackers are shown only where the defender takes none.",
    total=total_hits,
    outcomes=contest_totals,
    conditions=("defender-knocked-down",),
)
CARRY_OVER = {
    "shoot": CarryOver(
        _target_after, _STAYS, total=total_hits, outcomes=shot_totals, conditions=("knocked-down",)
    ),
    "building": CarryOver(_building_after, "Its hits add up, and the worst result is shown."),
    "melee": replace(_CONTEST, apart=_mob_apart),
    "mind-war": _CONTEST,
}
