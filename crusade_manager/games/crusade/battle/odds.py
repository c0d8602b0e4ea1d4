"""The exact odds of an attack, from the rule that resolves it. Kept from battle to battle."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import Exact, Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed
from crusade_manager.games.crusade.battle.profiles import Combatant
from crusade_manager.games.crusade.battle.ruleset import FireMode, Ruleset, ShotTarget
from crusade_manager.games.crusade.battle.state import Health
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.designer.sight import RANGE_STEP, CoverKind, Sight

T = TypeVar("T", bound=Hashable)
Odds = tuple[tuple[str, Fraction], ...]
_EXACT = Exact()


class AttackOdds(Struct, frozen=True):
    """The odds of an attack, for the player to read and for the bot to weigh."""

    odds: Odds = ()
    """Empty if there are too many dice to work them out."""
    out: float | None = None
    """The chance of taking the target out."""
    harm: float = 0.5
    risk: float = 0
    """The shares of the target's worth and of the attacker's that it is likely to cost."""


def exactly(rule: Callable[[Source], T]) -> dict[T, Fraction]:
    """The chance of each result of a rule. It is empty if there are too many dice."""
    ways, total = _ways(rule)
    return {result: Fraction(count, total) for result, count in ways.items()}


def _ways(rule: Callable[[Source], T]) -> tuple[dict[T, int], int]:
    """The ways to each result of a rule, and in all. There are none if it has too many dice."""
    try:
        return _EXACT.counted(rule)
    except Refusal:
        return {}, 1


def banded_sight(inches: float, cover: CoverKind | None = None, still: bool = False) -> Sight:
    """One sight for all the ranges that the dice cannot tell apart."""
    return Sight(0 if inches < 1 else inches // RANGE_STEP * RANGE_STEP + 1, cover, still)


def change_in_words(rules: Ruleset[Any], before: Health, after: Health) -> str:
    """What became of a model, in a few words."""
    return (
        ", ".join(filter(None, (_loss(before, after), *_states(rules, before, after))))
        or "unharmed"
    )


def change_as_told(rules: Ruleset[Any], before: Health, after: Health) -> str:
    """What became of a model, to follow its name: "loses 1 hit, and is wounded"."""
    loss, states = _loss(before, after), listed(_states(rules, before, after))
    if loss:
        return f"{loss}, and is {states}" if states else loss
    return f"is {states or 'unharmed'}"


def _loss(before: Health, after: Health) -> str:
    lost = 0 if after.out else after.hurt - before.hurt
    return f"loses {counted(lost, 'hit')}" if lost > 0 else ""


def _states(rules: Ruleset[Any], before: Health, after: Health) -> list[str]:
    if after.out:
        return [after.out.replace("-", " ")]
    parts = []
    if after.down and not before.down:
        parts.append(rules.down)
    if after.wounded and not before.wounded:
        parts.append("wounded")
    return parts


def _share_lost(model: Combatant, health: Health) -> float:
    """The share of a model's worth that is gone, as the bot reckons it."""
    if health.out:
        return 1
    lost = 0.7 * health.hurt / max(model.profile.hits, 1)
    hampered = (0.2 if health.down else 0) + (0.4 if health.wounded else 0)
    return lost + (1 - lost) * hampered


def _summary(
    rules: Ruleset[Any], model: Combatant, ways: Mapping[Health, int], total: int, whom: str
) -> tuple[Odds, float, float]:
    """The odds of each change, the chance of being taken out, and the likely damage."""
    changes: dict[str, int] = {}
    harm = out = 0.0
    for health in sorted(ways, key=lambda h: (-_share_lost(model, h), h.out)):
        label = f"{whom} {change_in_words(rules, model.health, health)}".strip().capitalize()
        changes[label] = changes.get(label, 0) + ways[health]
        harm += ways[health] / total * _share_lost(model, health)
        if health.out:
            out += ways[health] / total
    odds = tuple([(label, Fraction(count, total)) for label, count in changes.items()])
    return odds, min(out, 1), harm - _share_lost(model, model.health)


def _ways_of(ways: Mapping[tuple[Any, ...], int], index: int) -> dict[Any, int]:
    """The ways to each value of one part of the results."""
    parts: dict[Any, int] = {}
    for result, count in ways.items():
        parts[result[index]] = parts.get(result[index], 0) + count
    return parts


@lru_cache(maxsize=1 << 16)
def shot(rules: Ruleset[Any], shooter: Combatant, mode: FireMode, target: ShotTarget) -> AttackOdds:
    """The odds of one shot at one model."""

    def rule(dice: Source) -> tuple[Health, bool]:
        fired = rules.shoot(dice, shooter, mode, (target,))
        return fired.injuries[0].health, fired.fail != "none"

    ways, total = _ways(rule)
    if not ways or target.combatant is None:
        return AttackOdds()
    odds, out, harm = _summary(rules, target.combatant, _ways_of(ways, 0), total, "")
    if fails := _ways_of(ways, 1).get(True, 0):
        odds += (("The weapon fails", Fraction(fails, total)),)
    return AttackOdds(odds, out, harm, 0.1 * (fails / total))


@lru_cache(maxsize=1 << 16)
def fight(
    rules: Ruleset[Any], attacker: Combatant, defender: Combatant, conditions: FightConditions
) -> AttackOdds:
    """The odds of one melee attack or mind war. A mob that loses gives every hit to its leader."""
    conditions = replace(conditions, never_fails=conditions.mind is None)

    def rule(dice: Source) -> tuple[Health, Health, bool]:
        fought = rules.fight(dice, attacker, defender, conditions)
        back = fought.on_attacker
        if conditions.mob and back.hits:
            back = rules.mob_injury(dice, attacker, back.hits, defender)
        return fought.on_defender.health, back.health, fought.incursion

    ways, total = _ways(rule)
    if not ways:
        return AttackOdds()
    theirs, out, harm = _summary(rules, defender, _ways_of(ways, 0), total, "Defender")
    ours, _, risk = _summary(rules, attacker, _ways_of(ways, 1), total, "Attacker")
    if incursion := _ways_of(ways, 2).get(True, 0):
        ours += (("Incursion", Fraction(incursion, total)),)
    return AttackOdds(theirs + ours, out, harm, risk + 0.25 * (incursion / total))
