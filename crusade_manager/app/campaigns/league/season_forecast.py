"""The rest of a season, played many times by bots. One seed gives one result on any machine."""

from collections.abc import Generator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from crusade_manager.app.battles.workers import pool_for
from crusade_manager.app.campaigns.league import bot_season
from crusade_manager.app.campaigns.league.bot_season import PortableLeague
from crusade_manager.battle.forecast import Measurement, run_seed, share
from crusade_manager.core.errors import Refusal
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult
from crusade_manager.league.rounds import games_left
from crusade_manager.league.standings import standings

MAX_SEASONS = 10_000
USUAL_SEASONS = 100
"""Enough to bring an even chance within 10% either way."""
_Values = dict[tuple[int, int], int]


class PlayedSeason(Struct, frozen=True):
    """How one season of a forecast came out."""

    champions: tuple[int, ...]
    values: _Values
    """What each side was worth as it went into each round, by the side's id and the round."""


class SeasonPlan(Struct, frozen=True):
    """A season to play many times."""

    league: PortableLeague
    seed: int
    sides: dict[int, str]
    """The name of each side that has not retired or is in the final, by its id, best first."""
    games: int
    """How many are left to play."""

    def result(self, number: int) -> PlayedSeason:
        """The season with this number. The first is the one that the seed itself gives."""
        context, values = self.league.context(), _Values()
        league = context.league
        before = {side: league.side(side).value for side in self.sides}
        for _, fact in bot_season.play_season(context, run_seed(self.seed, number)):
            if isinstance(fact, GameResult):
                playing, in_round = [result.side for result in fact.sides], league.played[-1].round
                for side, value in before.items():
                    if side in playing or (side, in_round) not in values:
                        values[side, in_round] = value
            before = {side: league.side(side).value for side in self.sides}
        return PlayedSeason(league.declared, values)


class ValueRange(NamedTuple):
    """A side's likely value: the median, and the bounds of the middle four seasons in five."""

    likely: int
    low: int
    high: int


class SeasonForecast(Struct, frozen=True, dict=True):
    """The tally of many seasons."""

    titles: dict[int, Fraction]
    """How many each side has won, by its id. A shared title counts as a part of one."""
    seasons: tuple[PlayedSeason, ...] = ()

    @classmethod
    def empty(cls, plan: SeasonPlan | None) -> "SeasonForecast":
        return cls(dict.fromkeys(plan.sides if plan else (), Fraction(0)))

    @property
    def runs(self) -> int:
        return len(self.seasons)

    @property
    def counts(self) -> tuple[float, ...]:
        return tuple(map(float, self.titles.values()))

    @cached_property
    def rounds(self) -> list[int]:
        """The rounds that are played. A final counts as the one after the last."""
        return sorted({number for season in self.seasons for _, number in season.values})

    def added(self, season: PlayedSeason) -> "SeasonForecast":
        titles = dict(self.titles)
        for side in season.champions:
            titles[side] += Fraction(1, len(season.champions))
        return SeasonForecast(titles, (*self.seasons, season))

    def chance(self, side: int) -> Measurement:
        """A side's chance of the title."""
        return share(float(self.titles[side]), self.runs)

    def values(self, side: int) -> dict[int, ValueRange]:
        """What a side is likely to be worth as it goes into each round."""
        found = {}
        for number in self.rounds:
            seen = sorted(
                s.values[side, number] for s in self.seasons if (side, number) in s.values
            )
            tenth = len(seen) // 10
            found[number] = ValueRange(seen[len(seen) // 2], seen[tenth], seen[-1 - tenth])
        return found


def plan_season(context: LeagueContext, seed: int) -> SeasonPlan:
    """The plan for forecasting a league's season. Refuses one that cannot be played on."""
    league = context.league
    bot_season.check_playable(league)
    finalists = [result.side for result in league.final.result.sides] if league.final else []
    ranked = (place.side for place in standings(league))
    sides = {side.id: side.name for side in ranked if not side.retired or side.id in finalists}
    return SeasonPlan(PortableLeague.of(context), seed, sides, games_left(league))


def season_forecasts(
    plan: SeasonPlan,
    runs: int,
    jobs: int = 0,
    workers_only: bool = False,
    so_far: SeasonForecast | None = None,
) -> Generator[SeasonForecast, None, None]:
    """The tally after each season, up to `runs` in all. Close the iterator to stop the workers."""
    if not 1 <= runs <= MAX_SEASONS:
        raise Refusal(f"a forecast takes from 1 to {MAX_SEASONS:,} seasons")
    tally = so_far or SeasonForecast.empty(plan)
    numbers = range(tally.runs, runs)
    with pool_for(len(numbers), jobs, workers_only) as pool:
        for season in pool.results((plan, number) for number in numbers):
            tally = tally.added(season)
            yield tally
