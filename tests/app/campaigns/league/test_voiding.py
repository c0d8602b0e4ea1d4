"""Voiding a game that later entries have built on."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import captives, seasons
from crusade_manager.league import results, rounds
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.differences import journal_differences
from crusade_manager.league.facts import GameResult, Loss
from crusade_manager.league.growth_terms import RULE_SETS
from tests.league.club import HAND, SORE, TITHE, sample_lists


def play(league, losses=()):
    """Pair the Hand and the Sore, and let the Sore win."""
    (fixture,) = league.pair_round("round-robin", absent={3}).fixtures
    draft = results.blank_draft(league.context, fixture)
    sides = tuple(replace(r, losses=losses if r.side == 1 else ()) for r in draft.sides)
    league.add("A game", results.settle(league.context, replace(draft, sides=sides, winner=2)))


@pytest.fixture
def league(workspace, open_league):
    """Two rounds of two, in the first of which a figure was captured and then ransomed."""
    terms = {"growth_terms": RULE_SETS["veterans"].terms, "rounds": 2, "dates": ("2027-01-05",)}
    league = open_league(store.create(workspace, "Winter", "iten", 200, final=True, **terms).id)
    for side in (HAND, SORE, TITHE):
        league.join(sample_lists()[side])
    trooper = next(f for f in league.league.side(1).figures if f.name == "Stormtrooper 1")
    play(league, (Loss(figure=trooper.key, dice=(4,), scar_dice=(3, 3)),))
    captives.free(league, captives.captives_of(league.league, league.league.side(1))[0], 13)
    play(league)
    return league


def ways(league):
    first = next(e for e in league.campaign.journal.history if isinstance(e.fact, GameResult))
    return seasons.ways_to_toggle_void(league, "Void", first)


def numbers(league):
    return [game.number for game in league.league.played]


def test_a_ransom_that_lapses_is_named_in_the_preview_and_the_chronicle(league):
    longer = ways(league)["Strike it off"]
    changes = journal_differences(league.campaign.journal, longer)
    assert [line for line in changes[SORE] if "ledger" in line] == [
        "Struck from the ledger: Income for a win in game 1 (+30)",
        "Struck from the ledger: Ransom taken for Stormtrooper 1 (+13)",
    ]
    (lapsed,) = (c for c in chronicle(longer.state, longer.history) if c.lapsed)
    assert lapsed.lines[0].endswith("was not a captive, so the ransom of 13 is not paid.")


def test_an_old_game_is_struck_off_or_played_again_and_the_season_stays_where_it_is(league):
    (usual, struck), (_, again) = ways(league).items()
    assert (usual, struck.state.fixtures) == ("Strike it off", {})
    changes = journal_differences(league.campaign.journal, again)
    assert changes["The season"] == [f"{HAND} v {SORE} is to be played, in round 1"]
    step = rounds.next_step(again.state)
    assert (step.title, step.commands) == ("The last round is over", ("final", "end", "play"))
    assert step.advice.endswith(f"{HAND} v {SORE}, of round 1, is still to play.")


def test_other_games_keep_their_numbers_through_a_void_a_correction_and_undo(league):
    league.store(ways(league)["Strike it off"])
    league.enter_result_between((1, 2))
    league.record_result()
    assert numbers(league) == [2, 3]
    second = next(e for e in league.campaign.journal.entries if isinstance(e.fact, GameResult))
    assert not second.corrected
    league.open_result(second.fact, second.number)
    league.post_game.name_winner(1)
    league.record_result()
    assert numbers(league) == [2, 3]
    league.store(ways(league)["Void"])
    assert numbers(league) == [1, 2, 3]
    for _ in range(4):
        league.undo()
    assert (numbers(league), league.league.lapsed) == ([1, 2], [])


def test_an_earlier_season_keeps_its_dates_and_shows_what_a_void_does_to_it(league):
    seasons.end_season(league)
    seasons.begin_season(league, 220, 2, (1, 2, 3))
    first = rounds.rounds_of(league.league, league.campaign.journal.entries)[0]
    assert (first.day, first.absent) == ("5 January 2027", [3])
    changes = journal_differences(league.campaign.journal, ways(league)["Void"])["Season 1"]
    assert changes[0].startswith(f"{SORE}: League points: 6 → 3")
    assert "Hardest to kill: Stormtrooper 1 of The Quiet Hand → nobody" in changes
