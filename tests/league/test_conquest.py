"""Games on a small map: who may attack what, who takes it, and what its boon does."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.league import (
    conquest,
    facts,
    fixtures,
    lineups,
    map_edits,
    maps,
    results,
    season,
    side_effects,
    story,
    underdog,
)
from crusade_manager.league.briefing import briefing
from crusade_manager.league.chronicle import game_lines
from crusade_manager.league.conquest import Stake
from crusade_manager.league.differences import differences
from crusade_manager.league.map_facts import Granted, Map, MapDrawn, MapEdited, Territory
from crusade_manager.league.standings import standings
from tests.league.club import HAND, NINE, SORE, TITHE, VELL, Club, lost, sample_lists

NAMES = ("Spire", "Docks", "Mill", "Sump", "Common", "Precinct", "Yard")
SPIRE, DOCKS, MILL, SUMP, COMMON, PRECINCT, YARD = range(1, 8)
BORDERS = ((SPIRE, DOCKS), (DOCKS, MILL), (MILL, SUMP), (DOCKS, COMMON), (MILL, COMMON),
           (SUMP, YARD), (YARD, PRECINCT))  # fmt: skip


def small_map(**changes):
    """The Hand holds the first two territories, the Sore the next two, and the Nine the last."""
    territories = (
        Territory(
            id=number,
            name=name,
            x=number / 8,
            y=0.5,
            borders=tuple(a + b - number for a, b in BORDERS if number in (a, b)),
            **changes.get(name, {}),
        )
        for number, name in enumerate(NAMES, 1)
    )
    return Map(territories=tuple(territories))


def on_small_map(game="iten", **changes):
    sides = (HAND, SORE, NINE) if game == "iten" else list(sample_lists(game))[:3]
    club = Club(*sides, game=game, rules="conquest")
    dealt = {1: (SPIRE, DOCKS), 2: (SUMP, MILL), 3: (PRECINCT, YARD)}
    club.add(MapDrawn(map=small_map(**changes), dealt=dealt))
    return club


@pytest.fixture
def club():
    return on_small_map()


def held(club, side):
    return [territory.name for territory in club.league.territories_of(club.side(side).id)]


def told(club):
    return list(game_lines(club.league, club.league.played[-1].result))[1]


def test_the_map_makes_room_for_each_side_until_a_game_is_planned():
    club = Club(HAND, SORE, NINE, rules="conquest")
    assert len({len(held(club, side)) for side in (HAND, SORE, NINE)}) == 1
    assert sorted(club.league.homes) == [1, 2, 3]
    club.add(fixtures.pair_round(club.league, "neighbours"))
    drawn = club.league.map
    club.join(sample_lists()[TITHE])
    assert club.league.map == drawn
    assert held(club, TITHE) == [club.league.territories[club.league.homes[4]].name]


def test_a_target_borders_the_attacker_and_is_no_home(club):
    def targets(attacker, *sides):
        return [each.name for each in conquest.targets(club.league, attacker, sides)]

    assert targets(1, 1, 2) == ["Mill", "Common"]
    assert (targets(2, 2, 3), targets(3, 2, 3)) == (["Yard"], [])
    assert targets(1, 1, 3) == targets(3, 1, 3) == []
    assert targets(2, 1, 2, 3) == ["Docks", "Common", "Yard"]


@pytest.mark.parametrize(
    ("place", "winner", "owner", "sentence"),
    [
        ("Mill", HAND, 1, f"{HAND} took Mill from {SORE}."),
        ("Mill", SORE, 2, f"{SORE} held Mill against {HAND}."),
        ("Mill", "draw", 2, f"{HAND} attacked Mill, which did not change hands."),
        ("Common", SORE, 2, f"{SORE} took Common."),
        ("Common", "draw", None, f"{HAND} attacked Common, which did not change hands."),
    ],
)
def test_the_winner_takes_or_keeps_the_territory(club, place, winner, owner, sentence):
    club.play({HAND: [], SORE: []}, attacker=HAND, territory=place, winner=winner)
    assert club.league.owners.get(NAMES.index(place) + 1) == owner
    assert told(club) == sentence


def test_any_winner_of_three_takes_it_and_allies_take_nothing(club):
    club.play({HAND: [], SORE: [], NINE: []}, territory="mill", winner=NINE)
    assert held(club, NINE) == ["Mill", "Precinct", "Yard"]
    allies = club.context.scenario("straight-fight")
    club.add(facts.ScenarioSaved(scenario=replace(allies, id="own", name="Allies", allied=True)))
    club.play({HAND: [], NINE: []}, scenario="Allies", winner=HAND)
    assert club.league.played[-1].result.attacker == 0
    assert held(club, HAND) == ["Spire", "Docks"]


@pytest.mark.parametrize(
    ("about", "cause"),
    [
        ({"attacker": HAND, "territory": "Sump"}, "Sump is a home, which cannot be taken"),
        ({"attacker": HAND, "territory": "Docks"}, f"Docks belongs to {HAND} already"),
        ({"attacker": SORE, "territory": "Yard"}, f"belongs to {NINE}, which is not in this game"),
        ({"territory": "Mil"}, "Mill"),
        ({"attacker": NINE}, "attacker"),
    ],
)
def test_a_result_cannot_name_an_impossible_stake(club, about, cause):
    with pytest.raises(Refusal, match=cause):
        club.game({HAND: [], SORE: []}, **about)


def test_a_result_names_no_territory_without_a_map():
    with pytest.raises(Refusal, match="without a map"):
        Club(HAND, SORE).game({HAND: [], SORE: []}, territory="Mill")


@pytest.mark.parametrize(("winner", "gain"), [(HAND, 40), (NINE, 20)])
def test_a_side_with_no_border_to_its_opponent_raids_for_income(club, winner, gain):
    before, owners = club.side(HAND).treasury, club.league.owners
    club.play({HAND: [], NINE: []}, winner=winner)
    assert (club.side(HAND).treasury - before, club.league.owners) == (gain, owners)
    assert told(club) == f"The raid by {HAND} {'succeeded' if winner == HAND else 'failed'}."


def test_sides_take_turns_to_attack(club):
    attackers = []
    for _ in range(4):
        club.play({HAND: [], SORE: []})
        attackers.append(club.league.played[-1].result.attacker)
    assert attackers == [1, 2, 1, 2]


def test_pairing_prefers_neighbours_and_stakes_no_territory_twice():
    club = Club(
        *(replace(sample_lists()[HAND], name=f"Side {n}") for n in range(8)), rules="conquest"
    )
    paired = fixtures.pair_round(club.league, "neighbours")
    assert len({fixture.territory for fixture in paired.fixtures} - {0}) == 4


def test_a_planned_stake_stands_until_a_third_side_takes_it(club):
    fixture = fixtures.with_stake(club.context, facts.Fixture(id=1, sides=(1, 2)), Stake(1, MILL))
    club.add(fixture)
    with pytest.raises(Refusal, match="Mill is at stake already"):
        fixtures.with_stake(club.context, facts.Fixture(id=2, sides=(1, 2)), Stake(1, MILL))
    club.add(Granted(territory=COMMON, side=3))
    club.play({HAND: [], NINE: []}, attacker=NINE, territory="Docks", winner=NINE)
    club.add(MapEdited(map=small_map(Yard={"boon": "income"})))
    assert conquest.stake_of(club.league, club.league.fixtures[1]) == Stake(1, MILL)
    club.add(Granted(territory=MILL, side=3))
    assert conquest.stake_of(club.league, club.league.fixtures[1]) == Stake(1, 0)


def test_the_territory_suggests_the_scenario_and_the_ground():
    club = on_small_map(Mill={"scenario": "assassination", "ground": "woods"})
    fixture = facts.Fixture(id=1, sides=(1, 2))
    rolled = fixtures.with_random_scenario(Seeded(1), club.context, fixture)
    chosen = fixtures.with_stake(club.context, fixture, Stake(1, MILL))
    assert rolled.scenario == chosen.scenario == "assassination"
    assert conquest.ground_of(club.league, chosen) == "woods"
    sheet = briefing(club.context, "League", chosen, lineups.lineup(club.context, chosen))
    assert f"{HAND} attacks Mill, which {SORE} holds. Woods: use many woods" in str(sheet)


def test_a_corrected_game_redraws_the_map_and_takes_nothing_from_a_bystander(club):
    first = club.play({HAND: [], SORE: []}, territory="Mill", winner=HAND)
    club.add(Granted(territory=COMMON, side=3))
    club.play({HAND: [], NINE: []}, attacker=NINE, territory="Mill", winner=NINE)
    assert club.league.owners[MILL] == 3
    before, held_on = club.league, club.game({HAND: [], SORE: []}, first, winner=SORE)
    club.journal = club.journal.correct("Correct", first, held_on)
    assert club.league.owners[MILL] == 2
    assert "Gains Mill" in differences(before, club.league)[SORE]


def test_income_comes_with_each_game_and_each_bye():
    club = on_small_map(Docks={"boon": "income"}, Yard={"boon": "income"})
    game = facts.Fixture(id=1, sides=(1, 2), round=1)
    club.add(facts.Paired(fixtures=(game,), bye=3, round=1))
    club.play({HAND: [], SORE: []}, attacker=SORE, winner=SORE)
    last = [(line.points, line.reason) for s in (HAND, NINE) for line in club.side(s).ledger[-2:]]
    assert last == [
        (20, "Income for a loss in game 1"),
        (5, "Income from Docks in game 1"),
        (20, "Income for a bye"),
        (5, "Income from Yard"),
    ]


def test_an_infirmary_adds_one_to_the_dearest_loss():
    losses = [lost("Kade", 3), lost(VELL, 2)]
    fates = []
    for club in (on_small_map(), on_small_map(Docks={"boon": "survival"})):
        game = club.game({HAND: losses, SORE: []})
        fates.append([(loss.fate, loss.infirmary) for loss in game.sides[0].losses])
    assert fates[0] == [("misses-next-game", ""), ("misses-next-game", "")]
    assert fates[1] == [("misses-next-game", ""), ("ready", "Docks")]


def test_an_infirmary_adds_one_on_a_survival_table():
    club = on_small_map("dice-crusade", Docks={"boon": "survival"})
    one, two = club.league.side(1), club.league.side(2)
    game = club.game({side.name: [lost(side.fit[0].name, 1)] for side in (one, two)})
    assert [result.losses[0].fate for result in game.sides] == ["misses-next-game", "dead"]


def test_one_recruit_after_each_game_is_cheaper():
    club, costs = on_small_map(Docks={"boon": "recruit"}), []
    club.add(facts.Adjusted(side=1, reason="A gift", treasury=200))
    for recruits in (2, 1):
        club.play({HAND: [], NINE: []})
        for _ in range(recruits):
            before = club.side(HAND).treasury
            club.recruit(HAND, "Kade", reason="Allowed")
            costs.append(before - club.side(HAND).treasury)
    price = club.figure(HAND, "Kade").points
    assert costs == [price - 5, price, price - 5]


def test_the_honoured_figure_earns_more_and_a_favoured_scenario_scores_more():
    favoured = {"boon": "scenario", "scenario": "assassination"}
    club = on_small_map(Docks={"boon": "experience"}, Spire=favoured)
    assert conquest.suggested_scenario(club.league, Stake(1, 0)) == "assassination"
    club.play({HAND: {"honour": "Kade"}, SORE: []}, scenario="Assassination")
    assert (club.figure(HAND, "Kade").xp, club.side(HAND).vp, club.side(SORE).vp) == (4, 2, 0)


def test_a_larger_muster_raises_the_limit_and_hires_no_more_than_itself():
    club = on_small_map(Docks={"boon": "muster"})
    club.grow(underdog=False)
    fixture = facts.Fixture(id=1, sides=(1, 2))
    assert [lineups.limit_in(club.context, fixture, side) for side in (1, 2)] == [210, 200]
    musters = [facts.Muster(side=1, benched=(2, 3)), facts.Muster(side=2)]
    assert underdog.balances(club.context, fixture, musters)[1].may_hire == 10


def test_the_terms_say_whether_territory_or_points_decide(club):
    club.play({HAND: [], SORE: []}, territory="Mill", winner=HAND)
    for _ in range(2):
        club.play({HAND: [], NINE: []}, winner=NINE)
    assert standings(club.league)[0].side.name == HAND
    club.grow(territory_decides=False)
    assert standings(club.league)[0].side.name == NINE


def test_a_retired_side_keeps_only_its_home_and_a_late_one_gets_an_unowned_home(club):
    club.play({HAND: [], NINE: []})
    club.add(facts.Retired(side=2))
    assert held(club, SORE) == ["Sump"]
    club.join(sample_lists()[TITHE])
    assert held(club, TITHE) == ["Common"]


def test_a_home_is_neither_given_away_nor_removed(club):
    with pytest.raises(Refusal, match=f"Spire is the home of {HAND}"):
        club.add(Granted(territory=SPIRE, side=2))
    with pytest.raises(Refusal, match=f"Spire is the home of {HAND}"):
        club.add(MapEdited(map=Map(territories=())))


@pytest.mark.parametrize(("keep", "owner"), [(False, 2), (True, 1)])
def test_the_next_season_starts_as_dealt_or_as_won_and_the_past_can_be_read(club, keep, owner):
    club.play({HAND: [], SORE: []}, territory="Mill", winner=HAND)
    assert conquest.stake_of(club.league, season.final_fixture(club.league)) == Stake()
    club.add(season.end_fact(club.league))
    club.add(facts.SeasonBegun(limit=200, keep_owners=keep))
    past = [maps.owners_after(club.league, *when)[MILL] for when in ((1, 0), (1, 1), (2, 0))]
    assert (past, club.league.owners[MILL]) == ([2, 1, owner], owner)


def test_two_planned_games_are_not_for_the_same_territory(club):
    club.add(facts.Fixture(id=1, sides=(1, 2), attacker=1, territory=MILL))
    (second,) = conquest.with_usual_stakes(club.league, [facts.Fixture(id=2, sides=(1, 2))])
    assert (second.attacker, second.territory) == (2, DOCKS)


def test_the_holder_defends_and_never_the_attacker():
    hulk = {"scenario": "aboard-the-hulk"}
    club = on_small_map(Mill=hulk, Docks=hulk)
    game = facts.Fixture(id=1, sides=(1, 3, 2), attacker=1, territory=MILL)
    rolled = [fixtures.with_random_scenario(Seeded(n), club.context, game) for n in range(8)]
    assert {(each.scenario, each.defender) for each in rolled} == {("aboard-the-hulk", 2)}
    assert fixtures.with_stake(club.context, rolled[0], Stake(2, DOCKS)).defender == 1
    assert fixtures.with_stake(club.context, rolled[0], Stake(2, 0)).defender == 1
    written = club.game({HAND: [], SORE: []}, scenario="Hulk", attacker=HAND, territory="Mill")
    assert written.defender == 2


def test_a_scenario_that_only_the_attacker_could_defend_is_not_suggested():
    club = on_small_map(Mill={"scenario": "the-ritual"}, Docks={"scenario": "the-ritual"})
    ritual = club.context.scenario("the-ritual")
    for sides, stake in (((1, 2), Stake(1, MILL)), ((1, 2), Stake(2, DOCKS)), ((2, 3), Stake(2))):
        game = facts.Fixture(id=1, sides=sides, attacker=stake.attacker, territory=stake.territory)
        rolled = [fixtures.with_random_scenario(Seeded(n), club.context, game) for n in range(12)]
        assert all(each.defender != stake.attacker for each in rolled)
    assert fixtures.possible_defenders(club.league, ritual, (2, 3)) == [2]


@pytest.mark.parametrize("system", ["neighbours", "swiss", "round-robin"])
def test_a_late_side_does_not_begin_with_the_bye(system):
    club = Club(HAND, SORE, rules="conquest")
    club.play({HAND: [], SORE: []}, winner=HAND)
    club.join(sample_lists()[TITHE])
    assert fixtures.pair_round(club.league, system).bye in (1, 2)


@pytest.mark.parametrize(("rounds", "raids"), [(4, True), (3, False)])
def test_the_last_round_takes_any_rematch_before_a_raid(rounds, raids):
    club = Club(HAND, SORE, NINE, TITHE, rules="conquest")
    dealt = {1: (SPIRE, DOCKS), 2: (MILL,), 3: (SUMP, YARD), 4: (PRECINCT,)}
    club.add(MapDrawn(map=small_map(), dealt=dealt))
    club.add(replace(club.league.terms, rounds=rounds))
    for one, other in ((HAND, SORE), (NINE, TITHE)) * 2:
        club.play({one: [], other: []}, winner="draw")
    paired = fixtures.pair_round(club.league, "neighbours")
    assert any(not fixture.territory for fixture in paired.fixtures) == raids


@pytest.mark.parametrize(
    ("edit", "target", "instead"),
    [
        (MapEdited(map=map_edits.with_border(small_map(), DOCKS, MILL, False)), COMMON, "attacks"),
        (MapEdited(map=map_edits.removed(small_map(), MILL)), 0, "raids"),
        (Granted(territory=DOCKS, side=3), 0, "raids"),
        (Granted(territory=MILL, side=1), 0, "raids"),
        (Granted(territory=MILL, side=2, home=True), COMMON, "attacks"),
    ],
)
def test_an_edit_that_cuts_off_a_planned_attack_retargets_it_and_says_so(
    club, edit, target, instead
):
    club.add(facts.Fixture(id=1, sides=(1, 2), attacker=1, territory=MILL))
    before = club.league
    club.add(edit)
    assert conquest.stake_of(club.league, club.league.fixtures[1]) == Stake(1, target)
    words = side_effects.in_words(before, club.league, edit)
    assert words.startswith(f"Mill is no longer at stake. Instead, {HAND} {instead}")


def test_a_shortfall_says_what_it_leaves_out():
    club = on_small_map(Mill={"boon": "muster"})
    fixture = facts.Fixture(id=1, sides=(1, 2))
    musters = [facts.Muster(side=1, points=120), facts.Muster(side=2, points=208)]
    words = underdog.in_words(club.context, underdog.balances(club.context, fixture, musters)[1])
    assert words.startswith(
        f"It fields 120 points, and {SORE} 208, or 200 without the Larger muster boon. "
        "It is 80 short (200 − 120)."
    )


def test_an_infirmary_shows_in_the_sum_and_hides_no_number_before_the_roll():
    club = on_small_map("dice-crusade")
    army = lineups.mustered_army(club.context, facts.Muster(side=1))
    workings = [
        results.survival_test(
            club.context, army, facts.Loss(figure=1, dice=dice, infirmary="Docks")
        ).working
        for dice in ((), (3,))
    ]
    assert workings == ["", "3 + 1 counts as 4 on the league's table (our estimate)."]


def test_the_news_of_a_game_names_the_loser_the_stake_and_why_a_lower_score_won(club):
    club.play({HAND: [], SORE: {"vp": 6}}, territory="Mill", winner=HAND, notes="It stood last.")
    assert story.news(club.league, club.league.played[-1].result) == (
        f"{HAND} beat {SORE} 0–6 in Straight Fight. It stood last. {HAND} took Mill from {SORE}."
    )
