"""A model's choices in an attack, each with the odds that follow its options."""

from collections.abc import Callable, Iterator, Sequence

from crusade_manager.battle.choice_odds import with_odds
from crusade_manager.core.dice import Chances, Source, Topic
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle.odds import change_as_told
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import Combatant
from crusade_manager.games.crusade.battle.ruleset import (
    FightResult,
    FireMode,
    Injury,
    ShotResult,
    ShotTarget,
)
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.fights import FightConditions


def confirm(
    position: Position,
    figure: Figure,
    prompt: str,
    policy: bool,
    topic: Topic,
    odds_if: Callable[[bool], Chances | None],
) -> bool:
    """A figure's choice between yes and no, with the odds that follow each."""
    table = position.dice(figure)
    if not table.narrating:
        return table.confirm(prompt, policy, topic)
    with table.weighing(lambda key: odds_if(key == "yes")):
        return table.confirm(prompt, policy, topic)


def roll_shot(
    position: Position,
    dice: Source,
    shooter: Combatant,
    mode: FireMode,
    targets: Sequence[ShotTarget],
    victims: Sequence[Figure],
) -> ShotResult:
    """Roll one shot. `victims` are the figures among `targets`, which come before any structure."""

    def outcomes(fired: ShotResult) -> Iterator[str]:
        for victim, injury in zip(victims, fired.injuries, strict=False):
            yield from _changes(position, victim, injury)
        if any(injury.hits for injury in fired.injuries[len(victims) :]):
            yield "A barricade is hit"
        if fired.fail != "none":
            yield f"The weapon fails: {fired.fail}"

    shoot = position.rules.shoot
    return with_odds(position.table, dice, lambda d: shoot(d, shooter, mode, targets), outcomes)


def roll_fight(
    position: Position,
    dice: Source,
    figures: tuple[Figure, Figure],
    combatants: tuple[Combatant, Combatant],
    conditions: FightConditions,
) -> FightResult:
    """Roll one melee attack or mind war. Each pair is the attacker and the defender."""

    def outcomes(fought: FightResult) -> Iterator[str]:
        if conditions.mob and fought.on_attacker.hits:
            yield f"The mob takes {counted(fought.on_attacker.hits, 'hit')}"
        else:
            yield from _changes(position, figures[0], fought.on_attacker)
        yield from _changes(position, figures[1], fought.on_defender)
        yield from (f"The {weapon.name} fails: {result}" for _, weapon, result in fought.fails)
        for figure, latches in zip(figures, fought.latches, strict=True):
            if latches and position.has(figure, "latch-on"):
                yield f"{_name(position, figure)} may latch on"
        if fought.incursion:
            yield "An incursion"

    fight = position.rules.fight
    return with_odds(position.table, dice, lambda d: fight(d, *combatants, conditions), outcomes)


def roll_incursion(position: Position, psyker: Figure) -> Injury:
    """Roll the warp's attack on a psyker."""
    table, mind = position.dice(psyker), position.combatant(psyker)
    return with_odds(
        table,
        table,
        lambda dice: position.rules.incursion(dice, mind),
        lambda injury: _changes(position, psyker, injury),
    )


def _changes(position: Position, figure: Figure, injury: Injury) -> Iterator[str]:
    if injury.health != figure.health:
        change = change_as_told(position.rules, figure.health, injury.health)
        yield f"{_name(position, figure)} {change}"
    if injury.pushed:
        yield f"{_name(position, figure)} is knocked back"


def _name(position: Position, figure: Figure) -> str:
    """A figure's name, with its side's if another has the same, so that their odds stay apart."""
    shared = any(other.name == figure.name for other in position.figures if other is not figure)
    return f"{figure.name} ({position.context.side_name(figure.side)})" if shared else figure.name
