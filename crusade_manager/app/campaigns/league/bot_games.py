"""One of a league's games, fought by bots. It needs no library, so workers can use it."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from crusade_manager.app.campaigns.league.battle_results import draft_of
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import DEFENDER, SIDE_FORMAT, STANDARD, Result, Setup, Side
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import at
from crusade_manager.games import battle_rules
from crusade_manager.league import conquest, fixtures, lineups, results
from crusade_manager.league.bots.casualties import with_choices
from crusade_manager.league.bots.musters import with_bot_musters
from crusade_manager.league.bots.upkeep import Seed
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, GameResult, SideResult

Fighter = Callable[[Setup], Result]
"""Fights a battle between bots."""
_SEEDS = 1_000_000_000


def fight_unrecorded(setup: Setup) -> Result:
    """The result of a battle between standard bots, with no replay kept."""
    engine = battle_rules(setup.game).engine(setup)
    return fight(engine, setup.seed, [STANDARD] * len(setup.sides))


def setup_for(context: LeagueContext, fixture: Fixture, seed: int) -> Setup:
    """A fixture's battle. One whose scenario has no battle rules for its sides is the usual one.

    Its lists carry only their home-made entries, so freeze them before it is stored.
    """
    lineup, game = lineups.lineup(context, fixture), context.options.game
    known, count = battle_rules(game).scenarios, len(fixture.sides)
    suited = (s for s in known if s.id == lineup.scenario.id and s.sides[0] <= count <= s.sides[1])
    scenario = next(suited, known[0])
    defends = fixture.defender in fixture.sides and any(f.key == DEFENDER for f in scenario.fields)
    return Setup(
        game=game,
        scenario=scenario.id,
        sides=tuple(Side(a.name, context.edition.packed(a), SIDE_FORMAT) for a in lineup.armies),
        seed=seed,
        ground=conquest.ground_of(context.league, fixture),
        shaped=True,
        options={DEFENDER: fixture.sides.index(fixture.defender) + 1} if defends else {},
    )


def play_fixture(
    context: LeagueContext, fixture: Fixture, seed: Seed, fighter: Fighter = fight_unrecorded
) -> GameResult:
    """The settled game, with bots deciding for every side. It changes nothing.

    A muster that a side has chosen stands. A side with nobody to field forfeits.
    """
    league, seed = context.league, f"{seed} game {context.league.season} {fixture.id}"
    with at(fixtures.title(league, fixture)):
        fixture = with_bot_musters(context, fixture, fixture.sides)
        musters = {muster.side: muster for muster in fixture.musters}
        present = tuple(
            side
            for side in fixture.sides
            if musters[side].hired
            or any(f.key not in musters[side].benched for f in league.side(side).fit)
        )
        if len(present) > 1:
            fought = replace(fixture, sides=present)
            setup = setup_for(context, fought, int(Random(seed).random() * _SEEDS))
            draft = draft_of(context, fought, setup, fighter(setup))
        else:
            draft = replace(results.blank_draft(context, fixture), winner=next(iter(present), 0))
            draft = replace(draft, notes="It was not fought, since a side had nobody to field.")
        reported = {result.side: result for result in draft.sides}
        sides = (
            replace(reported[side], muster=musters[side])
            if side in reported
            else SideResult(muster=musters[side])
            for side in fixture.sides
        )
        draft = with_choices(context, replace(draft, sides=tuple(sides)), fixture.sides)
        return results.settle(context, draft, Seeded(f"{seed} tests", narrating=False))
