"""What a bot does between games: advances, ransoms, its roster and Bionics, in that order."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from crusade_manager.core.dice import Seeded
from crusade_manager.league import experience, outcomes, treasury
from crusade_manager.league.bots import spending
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Step
from crusade_manager.league.fold import apply
from crusade_manager.league.growth_facts import Outcome
from crusade_manager.league.state import Side

Seed = int | str


def applied(context: LeagueContext, step: Step) -> Step:
    """The step, once its fact has been applied to the context's league."""
    apply(context.league, step[1])
    return step


def upkeep(context: LeagueContext, side: Side, seed: Seed, spend: bool = True) -> Iterator[Step]:
    """All that a side does before its next game or, without `spend`, only its advances.

    Each fact is applied to the context's league. A figure's advance has the same dice whenever it
    is taken, so undoing a game rerolls nothing.
    """
    for step in _advances(context, side, seed):
        yield applied(context, step)
    if spend:
        for step in _purchases(context, side, seed):
            yield applied(context, step)


def _advances(context: LeagueContext, side: Side, seed: Seed) -> Iterator[Step]:
    while waiting := experience.waiting(context.league, side):
        figure = waiting[0]
        dice = Seeded(f"{seed} advance {side.id} {figure.key} {figure.advances}", narrating=False)
        rolled = figure.offer or experience.roll_advance(dice, context, side, figure)
        kept = rolled.offered.index(max(rolled.offered, key=_worth))
        yield f"{figure.name} takes an advance", replace(rolled, kept=kept)


def _worth(outcome: Outcome) -> tuple[bool, int]:
    """What an advance is worth, by its game's own price for it."""
    return outcome.has_effects, outcome.points


def _purchases(context: LeagueContext, side: Side, seed: Seed) -> Iterator[Step]:
    league = context.league
    pays = league.terms.growth_terms.treasury
    for figure in sorted(side.captives, key=lambda figure: -figure.points) if pays else ():
        if (ransom := treasury.usual_ransom(league, figure)) <= side.treasury:
            yield f"{side.name} ransoms {figure.name}", treasury.freed(side, figure, ransom)
    random = Random(f"{seed} roster {side.id} {league.season} {side.played}")
    if change := spending.roster_change(context, side, random):
        verb = "recruits" if change.recruited else "changes its roster"
        yield f"{side.name} {verb}", change
    for figure in sorted(side.living.values(), key=lambda figure: -figure.points):
        for scar in () if figure.captor else outcomes.mendable(figure):
            if not pays or outcomes.bionics_price(context, side, figure) <= side.treasury:
                yield f"Bionics for {figure.name}", outcomes.mend(context, side, figure, scar)
