"""A new season does not repeat the last, and a journal's states stay apart as it grows."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.dice import Seeded
from crusade_manager.core.journal import Journal
from crusade_manager.league import fixtures, results
from crusade_manager.league.facts import Loss, SeasonBegun, SeasonEnded
from tests.league.club import HAND, NINE, SORE, TITHE, Club


def first_round(club, system):
    """Pairs and plays it, with the same dice in every season, and starts the next season."""
    paired = fixtures.pair_round(club.league, system)
    games = [fixtures.with_random_scenario(Seeded(1), club.context, f) for f in paired.fixtures]
    club.add(replace(paired, fixtures=tuple(games)))
    for fixture in games:
        draft = results.blank_draft(club.context, fixture)
        sides = tuple(replace(each, losses=(Loss(figure=3),)) for each in draft.sides)
        draft = replace(draft, sides=sides, winner=fixture.sides[0])
        club.add(results.settle(club.context, draft, Seeded(fixture.id)))
    club.add(SeasonEnded())
    club.add(SeasonBegun(limit=200, rounds=2))
    return games


@pytest.mark.parametrize("system", ["round-robin", "swiss", "neighbours"])
def test_the_next_season_opens_with_other_games_for_other_territories(system):
    club = Club(HAND, SORE, NINE, TITHE, rules="conquest")
    old, new = first_round(club, system), fixtures.pair_round(club.league, system).fixtures
    assert not {frozenset(f.sides) for f in old} & {frozenset(f.sides) for f in new}
    assert not {f.territory for f in old} & {f.territory for f in new} - {0}


@pytest.mark.parametrize(("rules", "part"), [("conquest", "territory"), ("book", "scenario")])
def test_two_sides_meet_again_for_something_else(rules, part):
    club = Club(HAND, SORE, rules=rules)
    (old,) = first_round(club, "round-robin")
    (planned,) = fixtures.pair_round(club.league, "round-robin").fixtures
    new = fixtures.with_random_scenario(Seeded(1), club.context, planned)
    assert getattr(new, part) not in (getattr(old, part), 0, "")


def test_each_added_fact_gives_the_state_of_a_whole_fold_and_changes_no_earlier_one():
    club = Club(HAND, SORE, NINE, TITHE, rules="conquest")
    first_round(club, "neighbours")
    fold = club.journal.fold
    journals = [Journal(fold)]
    for entry in club.journal.entries:
        journals.append(journals[-1].add(entry.label, entry.fact))
    for journal in journals:
        whole = Journal(fold, journal.lines)
        assert (journal.state, journal.history) == (whole.state, whole.history)
