"""A season's forecast, from the tally to the command line."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.season_forecast import (
    PlayedSeason,
    SeasonForecast,
    plan_season,
    season_forecasts,
)
from crusade_manager.core.errors import Refusal
from crusade_manager.league import season
from tests.league.club import HAND, NINE, SORE, Club, sample_lists


def small_club(**terms):
    armies = (sample_lists()[name] for name in (HAND, SORE, NINE))
    club = Club(*(replace(army, units=army.units[:2]) for army in armies), rules="conquest")
    club.agree(**terms)
    return club


def test_a_shared_title_counts_as_a_part_and_values_have_a_range():
    tally = SeasonForecast({1: Fraction(0), 2: Fraction(0)})
    for value in range(20):
        tally = tally.added(PlayedSeason((1, 2) if value < 3 else (1,), {(1, 4): value}))
    assert tally.titles == {1: Fraction(37, 2), 2: Fraction(3, 2)}
    assert tally.chance(2).low < tally.chance(2).value == 0.075 < tally.chance(2).high
    assert tally.values(1) == {4: (10, 2, 17)}


def test_one_seed_gives_one_forecast_for_any_number_of_processes_and_changes_nothing():
    club = small_club(rounds=2, final=True)
    club.play({HAND: [], SORE: []}, winner=HAND)
    before = club.journal.state_before(len(club.journal.lines))
    plan = plan_season(club.context, 5)
    alone, shared = ([*season_forecasts(plan, 3, jobs)][-1] for jobs in (1, 2))
    assert alone == shared
    assert (sum(alone.titles.values()), alone.rounds, club.league) == (3, [1, 2, 3], before)
    assert len({str(each) for each in alone.seasons}) > 1


def test_a_season_that_has_ended_is_not_forecast():
    club = small_club()
    club.play({HAND: [], SORE: []}, winner=HAND)
    club.add(season.end_fact(club.league))
    with pytest.raises(Refusal, match="ended already"):
        plan_season(club.context, 1)
