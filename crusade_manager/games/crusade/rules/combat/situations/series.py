"""What a target carries from one attack to the next, and a mob's members attacking one by one."""

from typing import Any

from msgspec.structs import replace

from crusade_manager.core.situations import Apart, CarryOver, Outcome, RuleResult
from crusade_manager.games.crusade.designer.series import contest_totals, total_hits
from crusade_manager.games.crusade.rules.combat.situations.melee import Melee
from crusade_manager.games.crusade.rules.combat.situations.shooting import StructureShotForm
from crusade_manager.games.crusade.rules.pool import Pool, parse_pool

_STAYS = "Lost hits, a stun and a wound stay with the target."
_LARGEST_MOB = 24


def _injured(form: Any, found: RuleResult, prefix: str = "") -> Any:
    """The form with the target's injury, which is empty if the target is out."""
    if not found.injuries[0]:
        return None
    lost, stunned, wounded = found.injuries[0]
    hits, already = getattr(form, f"{prefix}hits"), getattr(form, f"{prefix}already")
    new = (name for name, on in (("stunned", stunned), ("wounded", wounded)) if on)
    left = None if hits is None else hits - lost
    form = replace(form, **{f"{prefix}hits": left, f"{prefix}already": (*already, *new)})
    if isinstance(form, Melee):
        return replace(form, defender_lost=form.defender_lost + lost)
    return form


def _defender_after(form: Any, found: RuleResult) -> Any:
    return _injured(form, found, "defender_")


def _structure_after(form: StructureShotForm, found: RuleResult) -> StructureShotForm | None:
    if found.outcome == "destroyed":
        return None
    return replace(form, taken=form.taken + int(found.outcome))


def _structure_total(outcomes: tuple[Outcome, ...], so_far: str, latest: str) -> str:
    return latest if latest == "destroyed" else total_hits(outcomes, so_far, latest)


def _mob_apart(form: Melee) -> Apart | None:
    """The mob as separate attackers, if its dice are those of some more like the first."""
    if form.mob:
        one, mob, others = parse_pool(form.attacker), parse_pool(form.mob), Pool()
        for figures in range(2, _LARGEST_MOB + 1):
            others += one
            if others == mob:
                return Apart("the mob", replace(form, mob=""), figures)
    return None


_CONTEST = CarryOver(
    _defender_after,
    f"{_STAYS} Hits on attackers are shown only where the defender takes none.",
    total=total_hits,
    outcomes=contest_totals,
    conditions=("defender-stunned", "defender-wounded", "defender-grazed"),
)
CARRY_OVER = {
    "shoot": CarryOver(_injured, _STAYS),
    "building": CarryOver(_structure_after, "Its hits add up.", total=_structure_total),
    "melee": replace(_CONTEST, apart=_mob_apart),
    "mind-war": _CONTEST,
}
