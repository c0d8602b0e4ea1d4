from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.league import fixtures, lineups, results
from crusade_manager.league.facts import Cancelled, Fixture, Loss, Muster, Retired, ScenarioSaved
from crusade_manager.league.scenarios import Scenario
from crusade_manager.league.standings import standings
from tests.league.club import (
    GALL,
    HAND,
    NINE,
    SORE,
    TITHE,
    VELL,
    Club,
    lost,
    sample_lists,
    with_unit,
)

MISSES = "misses-next-game"


@pytest.fixture
def club():
    return Club(HAND, SORE, NINE, TITHE)


def crowd(size):
    return Club(*(replace(sample_lists()[HAND], name=f"Side {n}") for n in range(size)))


def pair(club):
    club.add(paired := fixtures.pair_round(club.league, "swiss"))
    return paired


def test_a_group_joins_as_named_figures(club):
    names = [figure.name for figure in club.side(HAND).figures]
    assert names[3:6] == ["Stormtrooper 1", "Stormtrooper 2", "Stormtrooper 3"]
    assert club.side(HAND).value == club.edition.price(sample_lists()[HAND]).total


@pytest.mark.parametrize(
    ("side", "loss", "fate"),
    [
        (HAND, lost("Sister Ash", 5), "ready"),
        (HAND, lost("Sister Ash", 4), MISSES),
        (HAND, lost("Sister Ash", 3), "dead"),
        (HAND, lost("Sister Ash", 3, medic=True), MISSES),
        (HAND, lost(VELL, 1, possessed=True), "dead"),
        (SORE, lost(GALL, 1), MISSES),  # Grit 2, and Nurgle's +1.
        (SORE, lost(GALL, possessed=True), "ready"),
        (NINE, lost("Old Patience"), MISSES),
    ],
)
def test_survival(club, side, loss, fate):
    club.play({side: [loss], TITHE: []})
    assert club.figure(side, loss["figure"]).status == fate


@pytest.mark.parametrize(("dice", "fate"), [((1, 6), "ready"), ((1, 1), "dead"), ((4,), MISSES)])
def test_hard_to_kill_rerolls_only_a_death(dice, fate):
    club = Club(with_unit(sample_lists()[HAND], "Sister Ash", abilities=("hard-to-kill",)), SORE)
    club.play({HAND: [lost("Sister Ash", *dice)], SORE: []})
    assert club.figure(HAND, "Sister Ash").status == fate


@pytest.mark.parametrize(
    ("losses", "cause"),
    [
        ([lost("Kade", 6), lost(VELL, 2, medic=True)], "no Medic is left"),
        ([lost("Sister Ash", 6, medic=True), lost(VELL, 2, medic=True)], "no Medic is left"),
        ([lost("Kade", 6, possessed=True)], "only a psyker"),
        ([lost("Kade", 6, 6)], "too many dice"),
        ([lost("Kade", 6), lost("Kade", 5)], "lost twice"),
    ],
)
def test_an_impossible_test_is_refused(club, losses, cause):
    with pytest.raises(Refusal, match=cause):
        club.play({HAND: losses, SORE: []})


def test_the_wounded_sit_out_their_own_sides_next_game(club):
    club.play({HAND: [lost("Kade", 3), lost("Sister Ash", 1)], SORE: []})
    club.play({SORE: [], NINE: []})
    for name, cause in (("Kade", "Kade is wounded"), ("Sister Ash", "Sister Ash is dead")):
        with pytest.raises(Refusal, match=cause):
            club.play({HAND: [lost(name, 6)], NINE: []})
    club.play({HAND: [], NINE: []})
    kade = club.figure(HAND, "Kade")
    assert (kade.status, kade.games, kade.wounds) == ("ready", 1, 1)


@pytest.mark.parametrize("game", ["rules-crusade", "dice-crusade"])
def test_the_crusade_games_survive_by_the_leagues_table(game):
    first, second, *_ = sample_lists(game)
    club = Club(first, second, game=game)
    one, two, *_ = (figure.name for figure in club.side(first).figures)
    club.play({first: [lost(one, 1)], second: []})
    club.agree(survival=("ready",) * 5 + ("dead",))
    club.play({first: [lost(two, 1)], second: []})
    assert [club.figure(first, name).status for name in (one, two)] == ["dead", "ready"]


def test_vp_are_worked_out_unless_they_are_given(club):
    club.play(
        {
            HAND: {"lost": [lost("Kade", 6, by=SORE, by_figure="Orm")], "goals": {"objective": 1}},
            SORE: [lost("Orm", 6, by=HAND), lost(GALL, 6)],
            NINE: {"vp": -4},
        },
        scenario="Kelly's Heroes",
    )
    assert [club.side(name).vp for name in (HAND, SORE, NINE)] == [11, 1, -4]
    assert club.figure(SORE, "Orm").kills == 1


def test_the_hulk_scores_as_its_appendix_has_it(club):
    game = club.game(
        {
            SORE: {"goals": {"held": 3}, "lost": [lost("Orm", 6, by=HAND)]},
            HAND: {"goals": {"reached": 1, "returned": 4}},
            NINE: {"goals": {"returned": 2}, "lost": [lost("Brother Tace", 6, by=SORE)]},
        },
        scenario="Hulk",
        defender=SORE,
    )
    assert [side.vp for side in game.sides] == [3 * 5 + 1, 10 + 4 * 2 + 1, 0]
    assert results.likely_winner(club.context, game) == club.side(HAND).id


@pytest.mark.parametrize(
    ("scenario", "sides", "limit"),
    [
        ("fort-apache", 3, 210),
        ("fort-apache", 4, 220),
        ("the-gauntlet", 4, 240),
        ("aboard-the-hulk", 2, 300),
        ("aboard-the-hulk", 3, 600),
        ("the-ritual", 3, 200),
    ],
)
def test_a_defenders_extra_points(club, scenario, sides, limit):
    fixture = fixtures.with_scenario(
        club.context, Fixture(id=1, sides=(1, 2, 3, 4)[:sides]), scenario, 2
    )
    limits = [army.limit for army in lineups.lineup(club.context, fixture).armies]
    assert limits == [200, limit, 200, 200][:sides]


def test_the_hired_score_for_the_enemy_and_leave_with_the_extra_points(club):
    context = club.context
    fixture = fixtures.with_scenario(context, Fixture(id=1, sides=(1, 2)), "aboard-the-hulk", 1)
    muster = lineups.with_hired(context, Muster(side=1), [club.figure(HAND, "Kade").enlisted.unit])
    fixture = lineups.with_muster(fixture, muster)
    draft = results.blank_draft(context, fixture)
    mine = replace(draft.sides[0], losses=(Loss(figure=muster.hired[0].key),))
    club.add(results.settle(context, replace(draft, sides=(mine, draft.sides[1]))))
    assert (club.side(SORE).vp, len(club.side(HAND).figures)) == (1, 7)
    assert fixtures.with_scenario(context, fixture, "aboard-the-hulk", 2).musters == ()


def test_a_muster_keeps_the_leader_and_the_limit(club):
    club.agree(limit=100)
    lineup = lineups.lineup(club.context, Fixture(id=1, sides=(1, 2)))
    for army, leader in zip(lineup.armies, (VELL, GALL), strict=True):
        assert 80 < club.edition.price(army).total <= 100
        assert [unit.name for unit in army.units if unit.leader] == [leader]


def test_a_rolled_scenario_suits_the_sides_and_may_be_the_players_own(club):
    club.add(ScenarioSaved(scenario=Scenario(id="own", name="Mêlée", least=4)))
    fixture, context = Fixture(id=1, sides=(1, 2, 3, 4)), club.context
    rolled = {
        fixtures.with_random_scenario(Seeded(seed), context, fixture).scenario for seed in range(80)
    }
    too_small = {"straight-fight", "kellys-heroes", "the-ritual", "life-is-cheap"}
    assert rolled == context.scenarios.keys() - too_small


@pytest.mark.parametrize("size", [2, 3, 6, 7])
def test_a_round_robin_has_everyone_meet_once(size):
    club, met, byes = crowd(size), Counter(), []
    for _ in range(size - 1 + size % 2):
        club.add(paired := fixtures.pair_round(club.league, "round-robin"))
        met.update(tuple(sorted(fixture.sides)) for fixture in paired.fixtures)
        byes += [paired.bye] * bool(paired.bye)
    assert met == Counter(combinations(range(1, size + 1), 2))
    assert sorted(byes) == [*range(1, size + 1)] * (size % 2)


def test_swiss_pairs_winners_with_winners_and_gives_the_bye_to_the_last_who_has_played():
    club = crowd(5)
    club.play({"Side 0": [], "Side 1": {"vp": 2}}, winner="Side 0")
    club.play({"Side 2": {"vp": 1}, "Side 3": []}, winner="Side 3")
    paired = fixtures.pair_round(club.league, "swiss")
    assert ([set(f.sides) for f in paired.fixtures], paired.bye) == ([{1, 4}, {2, 5}], 3)


def test_a_retired_side_keeps_its_place_but_plays_no_more(club):
    club.add(fixtures.pair_round(club.league, "swiss"))
    club.add(Retired(side=1))
    assert all(1 not in fixture.sides for fixture in club.league.fixtures.values())
    assert len(standings(club.league)) == 4
    with pytest.raises(Refusal, match="has retired"):
        club.play({HAND: [], SORE: []})


def test_ties_break_on_vp_and_then_on_their_difference(club):
    club.play({HAND: {"vp": 5}, SORE: {"vp": 4}}, winner=HAND)
    club.play({NINE: {"vp": 5}, TITHE: {"vp": 0}}, winner=NINE)
    assert [place.side.name for place in standings(club.league)] == [NINE, HAND, SORE, TITHE]
    assert [place.number for place in standings(crowd(3).league)] == [1, 1, 1]


def rolled_rituals(club, *sides):
    fixture = Fixture(id=1, sides=tuple(club.side(name).id for name in sides))
    rolls = (fixtures.with_random_scenario(Seeded(n), club.context, fixture) for n in range(150))
    return {club.league.side(f.defender).name for f in rolls if f.scenario == "the-ritual"}


def test_the_ritual_is_rolled_only_for_an_agent_or_a_radical_inquisitor(club):
    assert rolled_rituals(club, NINE, HAND, SORE) == {HAND, SORE}
    club.play({HAND: [lost(VELL, 2)], SORE: []})
    assert rolled_rituals(club, NINE, HAND) == set()


def test_a_bye_scores_once_a_game_of_its_round_is_played():
    club = crowd(5)
    club.agree(bye=2)
    first, second = (pair(club) for _ in range(2))
    assert [place.points for place in standings(club.league)] == [0] * 5
    for fixture in second.fixtures:
        club.add(results.settle(club.context, results.blank_draft(club.context, fixture)))
        assert [club.league.side(paired.bye).byes for paired in (first, second)] == [0, 1]


def test_a_bye_lapses_with_the_last_of_its_rounds_games():
    club = crowd(5)
    paired = pair(club)
    club.add(Cancelled(fixture=paired.fixtures[0].id))
    assert fixtures.pair_round(club.league, "swiss").bye != paired.bye
    club.add(Cancelled(fixture=paired.fixtures[1].id))
    assert club.league.side(paired.bye).byes == 0
    assert fixtures.pair_round(club.league, "swiss").bye == paired.bye
