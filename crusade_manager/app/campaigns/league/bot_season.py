"""The rest of a league's season, played by bots. It needs no library, so workers can use it."""

import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.bot_games import Fighter, fight_unrecorded, play_fixture
from crusade_manager.core.dice import Seeded
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.packs import read_entries, write_entries
from crusade_manager.games import CAMPAIGNS, GAMES, built_in
from crusade_manager.league import fixtures, rounds, season
from crusade_manager.league.bots.upkeep import Seed, applied, upkeep
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, Step
from crusade_manager.league.rules import LeagueRules
from crusade_manager.league.state import League


class PortableLeague(Struct, frozen=True):
    """A league with the player's packs, in a form that can be sent to another process."""

    game: str
    league: bytes
    packs: bytes

    @classmethod
    def of(cls, context: LeagueContext) -> Self:
        edition, built = context.edition, context.edition.built_in
        own = [e for e in edition.catalogue if e.id not in built or built[e.id] != e]
        packs = msgspec.json.encode(write_entries(edition.rules.kinds, own))
        return cls(context.options.game, pickle.dumps(context.league), packs)

    def context(self) -> LeagueContext:
        """A new copy of the league, to which facts can be applied."""
        rules = CAMPAIGNS[self.game]()
        assert isinstance(rules, LeagueRules)
        edition = _edition(self.game, self.packs)
        return LeagueContext(pickle.loads(self.league), rules.options, edition)


@lru_cache(maxsize=4)
def _edition(game: str, packs: bytes) -> Edition:
    own = read_entries(GAMES[game].lists().kinds, msgspec.json.decode(packs))
    return Edition(GAMES[game], built_in(game), own)


def check_playable(league: League) -> None:
    """Refuse a season that has ended, or that has no game to play or to count."""
    if league.ended:
        raise Refusal("the season has ended already")
    if len(league.active) < 2 and not league.season_games:
        raise Refusal("a season needs at least two sides")


def play_season(
    context: LeagueContext, seed: Seed, fighter: Fighter = fight_unrecorded
) -> Iterator[Step]:
    """Each fact of the rest of the season, to its end, with bots running every side.

    Each is applied to the context's league before it is yielded, so hand it a copy. One seed gives
    one season.
    """
    league = context.league
    check_playable(league)
    last = rounds.last_round(league)
    while True:
        if fixture := rounds.next_fixture(league):
            yield from play_game(context, fixture, seed, fighter)
        elif planned := next_games(context, seed, last):
            yield applied(context, planned)
        else:
            break
    for side in league.active:
        yield from upkeep(context, side, seed, spend=False)
    yield applied(context, ("End the season", season.end_fact(league)))


def play_game(
    context: LeagueContext, fixture: Fixture, seed: Seed, fighter: Fighter = fight_unrecorded
) -> Iterator[Step]:
    """What the sides of a planned game do before it, and then the game. Each fact is applied."""
    league = context.league
    for side in fixture.sides if league.played else ():
        yield from upkeep(context, league.side(side), seed)
    game = play_fixture(context, with_rolled_scenario(context, fixture, seed), seed, fighter)
    day = league.terms.date_of(league.round_of(fixture))
    yield applied(context, (game.title, replace(game, day=day)))


def next_games(context: LeagueContext, seed: Seed, last: int) -> Step | None:
    """The next round or, after the `last`, any final, with the stakes and the scenarios.

    None if the season has nothing more to plan.
    """
    league = context.league
    if league.final or len(league.active) < 2:
        return None
    if league.next_round <= last:
        paired = fixtures.pair_round(league, fixtures.usual_system(league))
        planned = tuple(with_rolled_scenario(context, fixture, seed) for fixture in paired.fixtures)
        return f"Pair round {paired.round}", replace(paired, fixtures=planned)
    if league.terms.final:
        return "Plan the final", with_rolled_scenario(context, season.final_fixture(league), seed)
    return None


def with_rolled_scenario(context: LeagueContext, fixture: Fixture, seed: Seed) -> Fixture:
    """The fixture with a rolled scenario, unless it has one."""
    if fixture.scenario:
        return fixture
    dice = Seeded(f"{seed} scenario {context.league.season} {fixture.id}", narrating=False)
    return fixtures.with_random_scenario(dice, context, fixture)
