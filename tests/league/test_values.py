"""A side's value is what the builder asks for the same list."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import add_unit
from crusade_manager.league import lineups, rosters
from crusade_manager.league.facts import Adjusted, Fixture
from tests.league.club import GALL, HAND, SORE, TITHE, Club, lost, sample_lists

SKARN = "Skarn the Collector"


def values(club, name):
    """A side's value in the table, on its page and in the builder."""
    side, army = club.side(name), club.roster(name)
    return {
        side.value,
        rosters.priced(club.context, side, army).total,
        club.edition.price(army).total,
    }


def test_a_god_is_paid_for_while_its_agent_sits_out():
    club = Club(SORE, HAND)
    whole, agent = club.side(SORE).value, club.figure(SORE, GALL).enlisted.points
    club.play({SORE: [lost(GALL, 1)], HAND: []})
    army = lineups.lineup(club.context, Fixture(id=1, sides=(1, 2))).armies[0]
    assert rosters.priced(club.context, club.side(SORE), army).total == whole - agent + 5 == 145
    assert values(club, SORE) == {whole}


@pytest.mark.parametrize("agents", [1, 2])
def test_a_god_is_paid_for_once_whatever_becomes_of_its_agent(agents):
    army = sample_lists()[TITHE]
    if agents == 2:
        army = add_unit(army, replace(army.units[0], name="Second", leader=False))
    club = Club(army, HAND)
    whole, agent = club.side(TITHE).value, club.figure(TITHE, SKARN).enlisted.points
    game = club.play({TITHE: [lost(SKARN, 1)], HAND: []})
    assert values(club, TITHE) == {club.side(TITHE).progress[-1][1]} == {whole - agent + 5}
    club.play({TITHE: [], HAND: []})
    club.add(Adjusted(side=1, reason="A cocked die", figure=1))
    assert values(club, TITHE) == {whole}
    club.journal = club.journal.void("Void", game)
    assert values(club, TITHE) == {whole}
    army = club.roster(TITHE)
    club.refit(TITHE, replace(army, units=army.units[1:]))
    assert values(club, TITHE) == {whole - agent + 5}


def test_a_muster_and_a_budget_leave_room_for_the_god():
    club = Club(TITHE, HAND)
    club.play({TITHE: [lost(SKARN, 1)], HAND: []})
    value = club.edition.price(club.roster(TITHE)).total
    club.agree(limit=value - 1)
    army = lineups.lineup(club.context, Fixture(id=1, sides=(1, 2))).armies[0]
    assert club.edition.price(army).total < value
    club.agree(limit=value + club.figure(TITHE, "Tally").enlisted.points - 1)
    with pytest.raises(Refusal, match="1 point over its budget"):
        club.recruit(TITHE, "Tally")


@pytest.mark.parametrize("step", ["game", "roster"])
def test_a_change_of_prices_is_told_and_reaches_the_table_with_the_sides_next_step(step):
    club = Club(HAND, SORE)
    was, edition = club.side(HAND).value, club.edition
    hellgun = replace(edition.catalogue["hellgun"], cost=7)
    club.edition = Edition(edition.game, edition.built_in, [hellgun])
    notes = rosters.priced(club.context, club.side(HAND), club.roster(HAND)).notes
    assert [note.code for note in notes] == ["repriced"]
    if step == "game":
        club.play({HAND: [], SORE: []})
    else:
        club.refit(HAND, replace(club.roster(HAND), notes="New orders"))
    assert values(club, HAND) == {was + 3}
    assert club.side(HAND).progress[0] == (0, was)
