import pytest
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.league import lineups, rosters
from crusade_manager.league.differences import differences
from crusade_manager.league.facts import Adjusted, Muster
from tests.league.club import HAND, SORE, VELL, Club, lost, sample_lists, with_unit


@pytest.fixture
def club():
    return Club(HAND, SORE)


def leader(club):
    army = lineups.mustered_army(club.context, Muster(side=1))
    return [unit.name for unit in army.units if unit.leader]


def test_the_dead_make_room_in_the_budget_and_the_wounded_do_not(club):
    value = club.side(HAND).value
    club.play({HAND: [lost("Stormtrooper 1", 4)], SORE: []})
    with pytest.raises(Refusal, match="over its budget of 200"):
        club.recruit(HAND, "Stormtrooper 2")
    club.play({HAND: [lost("Stormtrooper 2", 1)], SORE: []})
    assert club.side(HAND).value == value - 21
    club.recruit(HAND, "Stormtrooper 2")
    assert (club.side(HAND).value, club.figure(HAND, "Recruit").games) == (value, 0)


def test_re_equipping_keeps_a_figures_record_and_dismissing_frees_its_points(club):
    club.play({HAND: [], SORE: [lost("Orm", 6, by_figure="Sister Ash")]})
    army = club.roster(HAND)
    army = replace(army, units=tuple(unit for unit in army.units if unit.name != "Kade"))
    before = club.figure(HAND, "Sister Ash").enlisted.points
    club.refit(HAND, with_unit(army, "Sister Ash", abilities=("combat-master", "hard-to-kill")))
    ash = club.figure(HAND, "Sister Ash")
    assert (ash.enlisted.points, ash.kills) == (before + 5, 1)
    assert [figure.name for figure in club.side(HAND).dismissed.values()] == ["Kade"]


def test_a_dead_strange_ally_is_replaced_only_by_the_organisers_leave():
    club = Club(with_unit(sample_lists()[HAND], "Kade", abilities=("strange-ally",)), SORE)
    club.play({HAND: [lost("Kade", 1)], SORE: []})
    with pytest.raises(Refusal, match="Strange Ally cannot be replaced"):
        club.recruit(HAND, "Kade")
    with pytest.raises(Refusal, match="Strange Ally cannot be replaced"):
        club.refit(HAND, with_unit(club.roster(HAND), "Sister Ash", abilities=("strange-ally",)))
    club.recruit(HAND, "Kade", "All agreed")
    assert club.figure(HAND, "Recruit").enlisted.ally


def test_the_terms_can_stop_recruiting_or_grow_the_budget(club):
    club.agree(recruiting=False, growth=25)
    club.play({HAND: [], SORE: []})
    with pytest.raises(Refusal, match="no recruiting"):
        club.recruit(HAND, "Stormtrooper 1")
    club.agree(recruiting=True)
    club.recruit(HAND, "Stormtrooper 1")


def test_a_deputy_leads_until_the_leader_is_back(club):
    club.play({HAND: {"lost": [lost(VELL, 2)], "leader": "Proctor Hale"}, SORE: []})
    assert leader(club) == ["Proctor Hale"]
    army = lineups.mustered_army(club.context, Muster(side=1))
    assert rosters.priced(club.context, club.side(HAND), army).legal
    club.play({HAND: [], SORE: []})
    assert leader(club) == [VELL]


def test_the_dearest_leads_if_nobody_is_named(club):
    club.play({HAND: [lost(VELL, 1)], SORE: []})
    assert leader(club) == ["Kade"]


def test_the_organiser_can_adjust_anything_with_a_reason(club):
    club.play({HAND: [lost(VELL, 1)], SORE: []})
    ruling = Adjusted(side=1, reason="Cocked die", vp=2, points=-1, budget=30, figure=1)
    with pytest.raises(Refusal, match="needs a reason"):
        club.add(replace(ruling, reason=" "))
    club.add(ruling)
    side = club.side(HAND)
    assert (side.vp, club.league.points(side), club.league.budget(side)) == (2, 0, 230)
    assert leader(club) == [VELL]


def test_a_correction_is_previewed_or_refused_by_the_game_that_it_would_break(club):
    first = club.play({HAND: [lost("Kade", 6)], SORE: []}, winner=HAND)
    club.play({HAND: [lost("Kade", 6)], SORE: []}, scenario="Assassination")
    fatal = club.game({HAND: [lost("Kade", 1)], SORE: []}, before=first)
    with pytest.raises(Refusal, match=r"Game 2, Assassination.*Kade is dead"):
        club.journal.correct("Correct", first, fatal)
    other = club.game({HAND: [lost("Sister Ash", 1)], SORE: []}, before=first, winner=HAND)
    changes = differences(club.league, club.journal.correct("Correct", first, other).state)
    assert changes == {HAND: ["Value: 196 → 172", "Sister Ash is dead"]}
