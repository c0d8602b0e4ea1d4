"""What a league says of its figures: captives, advances, awards, and the report's careers."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.career_sheet import career_lines
from crusade_manager.core.dice import Recorded
from crusade_manager.league import (
    experience,
    facts,
    lineups,
    outcomes,
    report,
    season,
    treasury,
)
from crusade_manager.league.briefing import briefing
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.differences import differences
from crusade_manager.league.rosters import state_in_words
from crusade_manager.league.tables import Effects
from tests.league.club import GALL, HAND, NINE, SORE, VELL, Club, lost
from tests.league.test_growth import CAPTURED, GRUDGE, LAME, TROOPER, WOUNDED, quiet_game, wound


@pytest.fixture
def club():
    return Club(HAND, SORE, rules="veterans")


def told(club):
    """Everything that the report says."""
    return repr(report.report(club.context, "Winter", club.journal.entries))


def awards(club):
    return {award.title: (award.winners, award.detail) for award in season.awards(club.league)}


def rule(club, name, **effects):
    side, figure = club.side(HAND), club.figure(HAND, name)
    fact = outcomes.ruling(club.context, side, figure, Effects(name="Drill", **effects), "A test")
    club.add(fact)
    return fact.outcome


def test_a_captive_is_never_said_to_miss_a_game_or_to_be_back(club):
    before = club.league
    wound(club, CAPTURED)
    said = [*differences(before, club.league)[HAND], told(club)]
    said += chronicle(club.league, club.journal.history)[-1].lines
    assert f"{TROOPER} is held captive by {SORE}" in said
    assert f"Captive of {SORE}" in told(club)
    assert "the next game" not in " ".join(said)
    assert "Hardest to kill" not in awards(club)


def test_a_wreck_is_repaired_and_wins_no_award_for_it():
    club = Club(NINE, SORE, rules="veterans")
    club.play({NINE: [lost("Old Patience")], SORE: []})
    truck = club.figure(NINE, "Old Patience")
    assert state_in_words(club.league, club.side(NINE), truck) == "Being repaired"
    assert "Hardest to kill" not in awards(club)


def test_a_tie_for_an_award_is_settled_and_says_how(club):
    hurt = [lost(TROOPER, 6), lost("Kade", 6)]
    club.play({HAND: hurt, SORE: [lost("Orm", 6, by_figure="Kade")]})
    detail = "back from 1 wound (a tie, settled by more kills)"
    assert awards(club)["Hardest to kill"] == ((f"Kade of {HAND}",), detail)
    assert awards(club)["Most kills"] == ((f"Kade of {HAND}",), "with 1")


def test_advances_that_wait_are_counted_on_the_form_the_roster_and_the_slip(club):
    rule(club, VELL, counters={"experience": 6})
    before = club.league
    quiet_game(club)
    assert f"{VELL} has 2 advances to take" in differences(before, club.league)[HAND]
    career = club.context.career(club.figure(HAND, VELL))
    assert career.summary == "7 experience · 2 advances to take"
    assert "2 advances to take" in repr(career_lines(career))
    fixture = facts.Fixture(id=1, sides=(1, 2))
    slip = repr(briefing(club.context, "Winter", fixture, lineups.lineup(club.context, fixture)))
    assert f"Advances still to take: {VELL}." in slip
    assert "Lame (Speed worse by 1)." in slip


def test_a_stat_that_stops_at_its_best_says_so(club):
    outcome = rule(club, TROOPER, stats={"grit": 3})
    assert (outcome.stats, outcome.changes[-1]) == ({"grit": 2}, "Grit can go no further")


def test_bionics_show_the_armour_and_the_treasury_that_is_left(club):
    wound(club, LAME)
    side, figure = club.side(HAND), club.figure(HAND, TROOPER)
    outcome = outcomes.mend(club.context, side, figure, figure.marks[0]).outcome
    changes = outcomes.previewed_changes(club.context, side, outcome)
    assert {"Armour 7+ → 8+", "Treasury 24 → 17"} <= {*changes}


def test_the_report_tells_of_careers_and_names_its_season(club):
    losses = [
        lost(TROOPER, WOUNDED, scar=CAPTURED),
        lost("Stormtrooper 2", WOUNDED, scar=LAME),
        lost("Stormtrooper 3", WOUNDED, scar=GRUDGE),
    ]
    club.play({HAND: {"lost": losses, "honour": VELL}, SORE: {"honour": GALL}})
    club.add(treasury.freed(club.side(HAND), club.figure(HAND, TROOPER), 9))
    lame = club.figure(HAND, "Stormtrooper 2")
    club.add(outcomes.mend(club.context, club.side(HAND), lame, lame.marks[0]))
    dice = Recorded((3, 3, 3, 4))
    rolled = experience.roll_advance(dice, club.context, club.side(HAND), club.figure(HAND, VELL))
    club.add(replace(rolled, kept=0))
    quiet_game(club)
    club.play({HAND: [], SORE: [lost("Orm", 6, by_figure="Stormtrooper 3")]})
    club.add(facts.SeasonEnded())
    for words in (
        "Season 1: 2 sides",
        f"In {HAND}, {VELL} ({rolled.offered[0].name}) advanced.",
        f"{TROOPER} was ransomed for 9.",
        "Stormtrooper 2 got Bionics, in place of Lame.",
        "Stormtrooper 3 settled a grudge.",
        f"(Chaos Agent) of {SORE} has fought 3 games and earned 5 experience.",
        "Also: Bionics.",
        "title='XP'",
    ):
        assert words in told(club)
    assert "title='Player'" not in told(club)
