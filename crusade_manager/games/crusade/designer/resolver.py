"""A game's rules for the Resolver: its figures, its duel and the measures of a match-up."""

from collections.abc import Callable, Mapping, Set
from fractions import Fraction
from typing import Any

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.duels import Duel
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.situations import (
    CarryOver,
    CellAttack,
    CombatRules,
    Figure,
    Measure,
    Situation,
)
from crusade_manager.games.crusade.designer.entries import BaseTroop


def combat_rules(
    *,
    situations: tuple[Situation[Any], ...],
    profile_of: Callable[[Catalogue, Unit], Any],
    shot_chances: Callable[[Any, Any, Any], tuple[Fraction, Fraction]],
    melee_chance: Callable[[Any, Any], Fraction],
    duel: Callable[[Any, Any], Duel],
    duel_policy: str,
    shot_needs: Callable[[Any, Any, Any, bool], str],
    melee_needs: Callable[[Any, Any], str],
    needs_help: tuple[str, str],
    carry_over: Mapping[str, CarryOver],
    edited: Callable[[Catalogue, Any, Any, Set[str]], Any],
) -> CombatRules:
    """A game's `CombatRules`. `shot_chances` gives a shot's chances to harm and to take out.

    `shot_needs` gives its roll to harm or, given True, to take out. `needs_help` explains the roll
    of a shot and that of a melee.
    """

    def figure(catalogue: Catalogue, unit: Unit) -> Figure:
        profile = profile_of(catalogue, unit)
        kind = [catalogue[unit.type].name] if unit.name else []
        detail = ", ".join(dict.fromkeys([*kind, *(arm.name for arm in profile.weapons)]))
        return Figure(profile.name, profile, detail, unit.count, unit.key)

    def figures(catalogue: Catalogue, army: ArmyList) -> tuple[Figure, ...]:
        return tuple(figure(catalogue, unit) for unit in army.units)

    def types(catalogue: Catalogue) -> tuple[Figure, ...]:
        units = (Unit(type=troop.id, gear=troop.gear) for troop in catalogue.all(BaseTroop))
        return tuple(figure(catalogue, unit) for unit in units)

    def shot_measure(key: str, name: str, does: str, kills: bool) -> Measure:
        def best(mine: Any, theirs: Any) -> tuple[Fraction | None, Any]:
            arms = (a for a in mine.ranged if "barrage" not in a.effects or len(mine.ranged) == 1)
            shots = ((shot_chances(mine, arm, theirs)[1 if kills else 0], arm) for arm in arms)
            return max(shots, key=lambda shot: shot[0], default=(None, None))

        return Measure(
            key,
            name,
            f'The chance that one shot from its best weapon, under 12" and in the open, {does}.',
            lambda mine, theirs: best(mine, theirs)[0],
            lambda mine, theirs: shot_needs(mine, best(mine, theirs)[1], theirs, kills),
            needs_help[0],
            lambda mine, theirs: CellAttack("shoot", best(mine, theirs)[1].name),
        )

    return CombatRules(
        situations=situations,
        figures=figures,
        types=types,
        duel=duel,
        duel_policy=duel_policy,
        carry_over=carry_over,
        edited=edited,
        measures=(
            shot_measure("shot", "One shot harms", "harms them", kills=False),
            shot_measure("kill", "One shot takes out", "takes them out", kills=True),
            Measure(
                "melee",
                "One melee takes out",
                "The chance that one melee attack takes them out, if they do not parry.",
                melee_chance,
                melee_needs,
                needs_help[1],
                lambda mine, theirs: CellAttack("melee"),
            ),
            Measure(
                "duel",
                "Wins a duel",
                f"The chance of winning a melee to the end, attacking first. {duel_policy}",
                lambda mine, theirs: duel(mine, theirs).first_wins,
            ),
        ),
    )
