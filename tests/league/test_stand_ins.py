"""Who takes the place of an absent Leader, Agent or Strange Ally."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit, add_unit, set_leader
from crusade_manager.league import lineups, rosters
from crusade_manager.league.facts import Muster
from tests.league.club import GALL, HAND, SORE, TITHE, VELL, Club, lost, sample_lists, with_unit

ALLY = Unit(type="hive-ganger", name="Scav", abilities=("strange-ally",))


def problems(club, **muster):
    army = lineups.mustered_army(club.context, Muster(side=1, **muster), 999)
    return [
        problem.code for problem in rosters.priced(club.context, club.league.side(1), army).problems
    ]


def test_a_stand_in_may_have_a_nose_for_trouble_and_a_leader_may_not():
    club = Club(TITHE, HAND)
    club.play({TITHE: {"lost": [lost("Skarn the Collector", 1)], "leader": "Tally"}, HAND: []})
    assert problems(club) == []
    army = with_unit(club.roster(TITHE), "Hask", abilities=("nose-for-trouble",))
    club.refit(TITHE, set_leader(army, club.figure(TITHE, "Hask").key, True))
    assert problems(club) == ["not-for-leader"]


def test_a_god_is_kept_without_an_agent_who_never_led():
    army = sample_lists()[SORE]
    club = Club(set_leader(army, army.units[1].key, True), HAND)
    club.play({SORE: [lost(GALL, 1)], HAND: []})
    assert problems(club) == []


def test_a_god_that_never_had_an_agent_is_not_excused():
    army = sample_lists()[SORE]
    club = Club(replace(army, units=army.units[1:]), HAND)
    assert problems(club, benched=(1,)) == ["no-patron"]


def test_anyone_may_stand_in_for_a_later_leader():
    club = Club(TITHE, HAND)
    hask, tally = (club.figure(TITHE, name).key for name in ("Hask", "Tally"))
    club.refit(TITHE, set_leader(club.roster(TITHE), hask, True))
    assert problems(club, benched=(hask,), leader=tally) == []


def test_a_stand_in_steps_down_when_the_leader_is_mustered_after_all():
    assert problems(Club(HAND, SORE), leader=2) == []


@pytest.mark.parametrize(("die", "cause"), [(1, "Scav is dead"), (4, "one Strange Ally at most")])
def test_a_strange_ally_is_not_replaced_by_hiring_one(die, cause):
    club = Club(add_unit(sample_lists()[HAND], ALLY), SORE)
    club.play({HAND: [lost("Scav", die)], SORE: []})
    with pytest.raises(Refusal, match=cause):
        lineups.with_hired(club.context, Muster(side=1), [ALLY])
    army = lineups.mustered_army(club.context, Muster(side=1), 999)
    offered = {o.unit.type for o in lineups.hire_offers(club.context, club.side(HAND), army)}
    assert "stormtrooper" in offered
    assert ALLY.type not in offered


def test_an_ally_who_was_hired_before_the_sides_own_died_is_reported():
    club = Club(HAND, SORE)
    hired = lineups.with_hired(club.context, Muster(side=1), [ALLY]).hired
    assert problems(club, hired=hired) == []
    club.refit(HAND, add_unit(club.roster(HAND), ALLY), "Over budget")
    club.play({HAND: [lost("Scav", 1)], SORE: []})
    assert problems(club, hired=hired) == ["ally-replaced"]


def test_a_recruit_who_may_lead_is_offered_a_dead_leaders_place():
    def successors():
        units = rosters.successors(club.context, club.side(HAND), club.roster(HAND))
        return [unit.name for unit in units]

    club = Club(HAND, SORE)
    club.recruit(HAND, VELL, "A second Inquisitor")
    assert successors() == []
    club.play({HAND: {"lost": [lost(VELL, 1)], "leader": "Kade"}, SORE: []})
    assert successors() == ["Recruit"]


def test_a_side_joins_with_the_leader_that_the_builder_showed():
    army = sample_lists()[SORE]
    agent, marine, *others = army.units
    units = (replace(marine, count=2), replace(agent, leader=False), *others)
    side = Club(replace(army, units=units)).side(SORE)
    assert side.figure(side.leader).name == GALL
