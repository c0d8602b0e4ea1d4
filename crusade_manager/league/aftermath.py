"""What a game adds to its sides' growth: scars, experience and income."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import Pending, Recorded, Roll, Seeded
from crusade_manager.core.errors import Refusal, at
from crusade_manager.league import (
    boons,
    experience,
    lineups,
    outcomes,
    treasury,
    underdog,
)
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, Fate, GameResult, Loss, SideResult
from crusade_manager.league.growth_facts import Foe, Outcome
from crusade_manager.league.participants import fixture_of, who_fought


class ScarRoll(Struct, frozen=True):
    """A roll for a scar, as far as its dice go."""

    scar: Outcome | None
    """The scar, or None while a die is still needed."""
    dice: tuple[int, ...]
    """The dice that it used."""
    asks: Roll | None = None


def rolls_for_scar(
    context: LeagueContext, result: SideResult, loss: Loss, fate: Fate | None
) -> bool:
    """Whether a lost figure with this fate also rolls on the table of scars."""
    if fate != "misses-next-game" or loss.figure >= FIRST_HIRED:
        return False
    figure = context.league.side(result.side).figure(loss.figure)
    return context.league.terms.growth_terms.scars and not figure.enlisted.vehicle


def scar_roll(
    context: LeagueContext, side_id: int, loss: Loss, roller: Seeded | None = None
) -> ScarRoll:
    """The scar that a loss's `scar_dice` give. A `roller` rolls any more that it needs.

    The loss's `by_side` must be filled in.
    """
    side, foe = context.league.side(side_id), None
    if loss.by_side:
        enemy = context.league.side(loss.by_side)
        killer = loss.by_figure if loss.by_figure < FIRST_HIRED else 0
        name = f"{enemy.figure(killer).name} of {enemy.name}" if killer else enemy.name
        foe = Foe(side=enemy.id, figure=killer, name=name)
    dice = Recorded(loss.scar_dice, then=roller, narrating=False)
    try:
        scar = outcomes.roll_scar(dice, context, side, side.figure(loss.figure), foe)
    except Pending as pending:
        return ScarRoll(None, loss.scar_dice, cast(Roll, pending.question))
    return ScarRoll(scar, scar.dice)


def with_growth(context: LeagueContext, game: GameResult, roller: Seeded | None) -> GameResult:
    """A game whose losses are settled, with each side's scars, experience and income."""
    sides = [
        replace(result, losses=tuple(_scarred(context, result, x, roller) for x in result.losses))
        for result in game.sides
    ]
    return with_rewards(context, replace(game, sides=tuple(sides)))


def with_rewards(context: LeagueContext, game: GameResult) -> GameResult:
    """The game with each side's experience and income. Its losses need names and killers."""
    league, terms = context.league, context.league.terms.growth_terms
    musters, prices = [result.muster for result in game.sides], {}
    for muster in musters if terms.experience else ():
        for unit in context.edition.price(lineups.mustered_army(context, muster)).units:
            prices[muster.side, unit.key] = unit.each
    weaker = (
        underdog.shortfalls(context, fixture_of(league, game), musters) if terms.underdog else {}
    )
    sides = []
    for result in game.sides:
        side = league.side(result.side)
        fought = who_fought(side, result)
        if result.honoured and result.honoured not in fought:
            name = side.figure(result.honoured).name
            raise Refusal(f"{name} did not fight, and cannot be honoured", side.name)
        result = replace(result, underdog=side.id in weaker)
        earned = experience.earned(league, game, result, [*map(side.figure, fought)], prices)
        income = treasury.income(league, game, side.id)
        extra = boons.extra_income(league, game, side.id)
        sides.append(replace(result, experience=earned, income=income, extra_income=extra))
    return replace(game, sides=tuple(sides))


def _scarred(context: LeagueContext, result: SideResult, loss: Loss, roller: Seeded | None) -> Loss:
    with at(result.name), at(loss.name):
        if not rolls_for_scar(context, result, loss, loss.fate):
            return replace(loss, scar_dice=(), scar=None)
        roll = scar_roll(context, result.side, loss, None if loss.scar_dice else roller)
        if roll.asks:
            raise Refusal(f"a die is still needed: {roll.asks.purpose}")
        if len(roll.dice) < len(loss.scar_dice):
            raise Refusal(f"too many dice: a scar takes {len(roll.dice)}")
    return replace(loss, scar_dice=roll.dice, scar=roll.scar)
