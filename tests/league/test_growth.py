"""Veterans: experience, advances, scars, captives, the treasury and the underdog."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.dice import Recorded, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import remove_unit
from crusade_manager.league import (
    experience,
    facts,
    fixtures,
    lineups,
    outcomes,
    season,
    treasury,
    underdog,
)
from crusade_manager.league.chronicle import game_lines
from crusade_manager.league.growth_terms import OwnCounter
from crusade_manager.league.standings import champions, standings
from crusade_manager.league.tables import Effects, RollTable, Row, built_in_tables, check_table
from tests.league.club import GALL, HAND, NINE, SORE, VELL, Club, lost, sample_lists, with_unit

GAMES = ("iten", "rules-crusade", "dice-crusade")
TROOPER, CULTIST = "Stormtrooper 1", "Chaos Cultist 1"
WOUNDED, DEAD = 4, 1
"""A Stormtrooper's survival dice."""
CAPTURED, LAME, GRUDGE, RUINED_FACE = [3, 3], [2, 3], [4, 5], [6, 6]


@pytest.fixture
def club():
    return Club(HAND, SORE, rules="veterans")


def wound(club, scar, winner=SORE, **more):
    return club.play({HAND: [lost(TROOPER, WOUNDED, scar=scar, **more)], SORE: []}, winner=winner)


def quiet_game(club, winner=""):
    return club.play({HAND: [], SORE: []}, winner=winner)


def grant(club, name, side=HAND, **effects):
    figure = club.figure(side, name)
    effects = Effects(name="A ruling", **effects)
    club.add(outcomes.ruling(club.context, club.side(side), figure, effects, "A test"))


def offer(club, name, *dice, side=HAND):
    figure = club.figure(side, name)
    return experience.roll_advance(Recorded(dice), club.context, club.side(side), figure)


def is_builders_price(club):
    return all(s.value == club.edition.price(club.roster(s.name)).total for s in club.league.active)


def test_experience_is_for_coming_through_for_kills_and_for_the_honoured(club):
    sore = [lost(GALL, 6, by_figure=TROOPER), lost(CULTIST, 6, by_figure=VELL)]
    club.play({HAND: {"lost": [lost(VELL, 6)], "honour": TROOPER}, SORE: sore})
    xp = {name: club.figure(HAND, name).xp for name in (TROOPER, "Stormtrooper 2", VELL)}
    assert xp == {TROOPER: 1 + 2 + 2, "Stormtrooper 2": 1, VELL: 1}
    assert club.figure(SORE, GALL).xp == 0


def test_by_the_book_nothing_grows():
    club = Club(HAND, SORE)
    club.play({HAND: [lost(TROOPER, WOUNDED)], SORE: [lost(GALL, 6, by_figure=VELL)]}, winner=HAND)
    assert not any(figure.xp or figure.marks for figure in club.side(HAND).figures)
    assert club.side(HAND).ledger == []
    assert club.roster(HAND).units == Club(HAND).roster(HAND).units


def test_an_advance_is_one_of_two_rolls_and_costs_the_formulas_price(club):
    with pytest.raises(Refusal, match="no advance is due"):
        offer(club, TROOPER, 3, 4, 4, 5)
    grant(club, TROOPER, counters={"experience": 3})
    rolled, funds = offer(club, TROOPER, 3, 4, 4, 5), club.side(HAND).treasury
    assert [each.line for each in rolled.offered] == [
        "Dead eye: SV +2 → +3, price 21 → 22",
        "Hardened: Grit 4+ → 3+, price 21 → 26",
    ]
    club.add(rolled)
    assert club.figure(HAND, TROOPER).offer == rolled
    club.add(replace(rolled, kept=1))
    figure = club.figure(HAND, TROOPER)
    assert (figure.points, figure.offer, club.side(HAND).treasury) == (26, None, funds)
    assert experience.next_advance_at(club.league, figure) == 7
    assert is_builders_price(club)


def test_a_useless_or_repeated_row_gives_way_to_the_next(club):
    grant(club, TROOPER, counters={"experience": 25})
    for _ in range(2):
        rolled = offer(club, TROOPER, 3, 3, 3, 3)
        assert [each.name for each in rolled.offered] == ["Brawler", "Dead eye"]
        club.add(replace(rolled, kept=0))
    club.add(replace(offer(club, TROOPER, 6, 6, 1, 1), kept=0))
    capped_and_known = offer(club, TROOPER, 3, 3, 6, 6)
    assert [each.name for each in capped_and_known.offered] == ["Dead eye", "Too stubborn to die"]


@pytest.mark.parametrize("game", GAMES)
def test_every_row_moves_the_price_its_own_way_and_keeps_the_builders_value(game):
    name = next(iter(sample_lists(game)))
    club = Club(name, game=game, rules="veterans")
    side = club.side(name)
    for table in built_in_tables(game):
        check_table(table)
        for row in (row for row in table.rows if row.stats or row.abilities):
            assert {*row.abilities} <= {*club.context.abilities}
            found = [outcomes.outcome_for(club.context, side, f, row) for f in side.figures]
            sign = -1 if any(steps < 0 for steps in row.stats.values()) else 1
            assert all(outcome.points * sign >= 0 for outcome in found), row.name
            assert any(outcome.points for outcome in found), row.name
    dice, figure = Seeded(4), side.figures[-1].name
    grant(club, figure, name, counters={"experience": 25})
    for _ in range(5):
        args = club.context, club.side(name), club.figure(name, figure)
        club.add(replace(experience.roll_advance(dice, *args), kept=0))
        assert is_builders_price(club)
    assert not experience.waiting(club.league, club.side(name))


def test_only_a_figure_that_misses_a_game_rolls_for_a_scar(club):
    losses = [lost(TROOPER, WOUNDED, *LAME), lost("Stormtrooper 2", 6), lost("Stormtrooper 3", 1)]
    game = club.game({HAND: losses, SORE: []})
    scars = [loss.scar and loss.scar.line for loss in game.sides[0].losses]
    assert scars == ["Lame: Speed +0 → −1, price 21 → 20", None, None]
    with pytest.raises(Refusal, match="a die is still needed: Scar"):
        wound(club, [2])


def test_a_full_recovery_leaves_no_mark_and_a_ruined_face_is_terrifying(club):
    wound(club, [3, 4])
    assert (club.figure(HAND, TROOPER).marks, club.figure(HAND, TROOPER).status) == (
        [],
        "misses-next-game",
    )
    quiet_game(club)
    wound(club, RUINED_FACE)
    key = club.figure(HAND, TROOPER).key
    assert "terror" in club.context.traits(club.roster(HAND))[key].abilities


def test_a_grudge_is_settled_once_for_more_experience(club):
    wound(club, GRUDGE, by_figure=CULTIST)
    quiet_game(club)
    club.play({HAND: [], SORE: [lost(CULTIST, 6, by_figure=TROOPER)]})
    figure = club.figure(HAND, TROOPER)
    assert (figure.xp, figure.marks) == (1 + 1 + 2, [])


def test_bionics_mend_a_worse_stat_at_the_books_price(club):
    wound(club, LAME)
    side, figure = club.side(HAND), club.figure(HAND, TROOPER)
    club.add(outcomes.mend(club.context, side, figure, *outcomes.mendable(figure)))
    figure = club.figure(HAND, TROOPER)
    assert (figure.marks_named("scar"), figure.points) == ([], 21 + 7)
    assert club.side(HAND).treasury == side.treasury - 7
    assert figure.marks[0].shows
    assert is_builders_price(club)


def test_a_captive_misses_every_game_until_its_captor_is_beaten(club):
    wound(club, CAPTURED)
    quiet_game(club)
    with pytest.raises(Refusal, match="is a captive"):
        wound(club, LAME)
    quiet_game(club, HAND)
    assert club.figure(HAND, TROOPER).status == "ready"
    *earlier, last = (" ".join(game_lines(club.league, g.result)) for g in club.league.played)
    assert f"{HAND} rescued {TROOPER} from {SORE}." in last
    assert not any("rescued" in lines for lines in earlier)


def test_a_ransom_moves_between_treasuries_and_comes_back_if_there_was_no_capture(club):
    number = wound(club, CAPTURED)
    before = [club.side(name).treasury for name in (HAND, SORE)]
    figure = club.figure(HAND, TROOPER)
    club.add(treasury.freed(club.side(HAND), figure, treasury.usual_ransom(club.league, figure)))
    assert [club.side(name).treasury for name in (HAND, SORE)] == [before[0] - 10, before[1] + 10]
    game = club.game({HAND: [], SORE: []}, number, winner=SORE)
    club.journal = club.journal.correct("Correct", number, game)
    assert [club.side(name).treasury for name in (HAND, SORE)] == before


def test_nobody_is_captured_without_a_captor_or_where_the_terms_say_so(club):
    club.grow(captives=False)
    wound(club, CAPTURED)
    assert not club.figure(HAND, TROOPER).captor


def test_the_dead_refund_nothing_and_the_dismissed_half(club):
    assert club.side(HAND).treasury == 200 - 196
    club.play({HAND: [lost(TROOPER, DEAD)], SORE: []}, winner=HAND)
    assert club.side(HAND).treasury == 4 + 30
    club.recruit(HAND, "Stormtrooper 2")
    with pytest.raises(Refusal, match="costs 21 points, and The Quiet Hand has 13"):
        club.recruit(HAND, "Stormtrooper 2")
    club.refit(HAND, remove_unit(club.roster(HAND), club.figure(HAND, VELL).key))
    assert [(line.points, line.reason) for line in club.side(HAND).ledger[1:]] == [
        (30, "Income for a win in game 1"),
        (-21, "Recruited Recruit"),
        (30, "Dismissed Inquisitor Vell"),
    ]


def test_gear_that_is_taken_off_is_stashed_and_is_then_free(club):
    quiet_game(club)
    funds, gear = club.side(HAND).treasury, club.figure(HAND, VELL).enlisted.unit.gear
    bare = tuple(item for item in gear if item != "bolt-pistol")
    club.refit(HAND, with_unit(club.roster(HAND), VELL, gear=bare))
    assert [item.name for item in club.side(HAND).stash] == ["Bolt Pistol"]
    assert club.side(HAND).treasury == funds
    club.refit(HAND, with_unit(club.roster(HAND), VELL, gear=(*bare, "bolt-pistol", "bolt-pistol")))
    price = club.edition.catalogue["bolt-pistol"].cost
    assert (club.side(HAND).stash, club.side(HAND).treasury) == ([], funds - price)


def test_an_ability_that_is_given_up_pays_for_nothing(club):
    club.refit(HAND, with_unit(club.roster(HAND), TROOPER, abilities=("sniper",)), "A gift")
    quiet_game(club)
    funds = club.side(HAND).treasury
    club.refit(HAND, with_unit(club.roster(HAND), TROOPER, abilities=("medic",)))
    assert club.side(HAND).treasury == funds - 5


def test_a_copy_of_a_veteran_is_a_raw_recruit(club):
    quiet_game(club)
    grant(club, TROOPER, stats={"fv": 3})
    club.refit(HAND, with_unit(club.roster(HAND), TROOPER, count=2))
    assert club.figure(HAND, "Stormtrooper 4").points == 21
    assert is_builders_price(club)


def test_a_correction_leaves_debts_and_takes_nothing_back(club):
    number = club.play({HAND: {"honour": TROOPER}, SORE: []}, winner=HAND)
    club.add(replace(offer(club, TROOPER, 3, 3, 3, 4), kept=0))
    club.recruit(HAND, "Stormtrooper 2")
    club.journal = club.journal.void("Void", number)
    side, figure = club.side(HAND), club.figure(HAND, TROOPER)
    assert (side.treasury, side.figures[-1].name) == (4 - 21, "Recruit")
    assert (experience.experience_debt(figure), figure.marks_named("advance")) == (3, ["Brawler"])
    assert "owes 17 points" in treasury.in_words(side)


def test_a_scar_that_is_corrected_away_gives_its_price_back(club):
    number = wound(club, LAME)
    club.refit(HAND, with_unit(club.roster(HAND), TROOPER, abilities=("sniper",)))
    club.journal = club.journal.void("Void", number)
    assert club.figure(HAND, TROOPER).points == 21 + 5


def test_editing_a_table_does_not_change_the_past(club):
    wound(club, LAME)
    row = Row(low=1, high=6, name="Sulking", misses=2, counters={"shame": 1}, text="Sits out.")
    table = RollTable(id="scars", name="Scars", dice="D6", rows=(row,))
    club.grow(tables=(table,), counters=(OwnCounter(id="shame", name="Shame"),))
    quiet_game(club)
    wound(club, [2])
    statuses = []
    for _ in range(3):
        quiet_game(club)
        statuses.append(club.figure(HAND, TROOPER).status)
    figure = club.figure(HAND, TROOPER)
    assert statuses == ["misses-next-game", "misses-next-game", "ready"]
    assert (figure.marks_named("scar"), figure.counters) == (["Lame"], {"shame": 1})


@pytest.mark.parametrize(
    ("dice", "rolls", "message"),
    [
        ("D6", [(1, 2), (4, 6)], "no row for a roll of 3"),
        ("D6", [(1, 3), (3, 6)], "more than one row for a roll of 3"),
        ("2D6", [(1, 1), (2, 12)], "2D6 cannot roll 1"),
        ("lots", [(1, 6)], 'cannot read "lots" as dice'),
    ],
)
def test_a_table_must_give_each_roll_one_row(dice, rolls, message):
    rows = tuple(Row(low=low, high=high, name="A row") for low, high in rolls)
    with pytest.raises(Refusal, match=message):
        check_table(RollTable(id="own", name="Own", dice=dice, rows=rows))


def test_a_d66_reads_the_first_die_as_tens():
    rows = (Row(low=11, high=36, name="Low"), Row(low=41, high=66, name="High"))
    table = RollTable(id="own", name="Own", dice="D66", rows=rows)
    check_table(table)
    assert [table.roll(Recorded(dice), "") for dice in ((1, 6), (6, 1))] == [0, 1]


def test_the_limit_rises_each_round_and_a_late_joiner_has_the_poorest_income(club):
    limits = []
    for _ in range(3):
        club.add(paired := fixtures.pair_round(club.league, "swiss"))
        limits.append(lineups.limit_in(club.context, paired.fixtures[0], 1))
        quiet_game(club, HAND)
    club.join(sample_lists()[NINE])
    assert limits == [200, 210, 220]
    assert club.side(NINE).treasury == 200 - club.side(NINE).value + 3 * 20


def test_an_underdog_may_hire_the_difference_and_learns_faster(club):
    fixture = facts.Fixture(id=0, sides=(1, 2))
    assert not underdog.shortfalls(club.context, fixture, [facts.Muster(side=n) for n in (1, 2)])
    club.play({HAND: [lost(VELL, 1)], SORE: []})
    weaker = underdog.shortfalls(club.context, fixture, [facts.Muster(side=n) for n in (1, 2)])
    gap = club.side(SORE).value - club.side(HAND).value
    assert underdog.allowance(club.context, weaker[1]) == gap > 20
    quiet_game(club)
    assert (club.figure(HAND, TROOPER).xp, club.figure(SORE, CULTIST).xp) == (3, 2)


def test_a_season_has_its_rounds_a_final_a_champion_and_a_sequel(club):
    club.agree(rounds=1, final=True)
    with pytest.raises(Refusal, match="no game has been played"):
        season.end_fact(club.league)
    club.add(fixtures.pair_round(club.league, "swiss"))
    club.play({HAND: [], SORE: [lost(GALL, 6, by_figure=VELL)]}, winner=HAND)
    with pytest.raises(Refusal, match="the season has 1 round"):
        fixtures.pair_round(club.league, "swiss")
    club.add(season.final_fixture(club.league))
    wound(club, CAPTURED, winner=SORE)
    club.add(season.end_fact(club.league))
    assert [place.points for place in standings(club.league)] == [3, 0]
    assert champions(club.league) == [club.side(SORE)]
    lines = [award.line for award in season.awards(club.league)]
    assert "Most kills: Inquisitor Vell of The Quiet Hand, with 1." in lines
    with pytest.raises(Refusal, match="the season has ended"):
        quiet_game(club)
    funds, xp = club.side(HAND).treasury, club.figure(HAND, VELL).xp
    club.add(facts.SeasonBegun(limit=220, rounds=3))
    side = club.side(HAND)
    assert (side.played, side.treasury, club.figure(HAND, VELL).xp) == (0, funds, xp)
    assert (side.wounded, club.league.past_champions) == ([], [(SORE,)])
    assert fixtures.pair_round(club.league, "swiss").round == 1


def test_only_those_who_are_here_are_paired():
    club = Club(HAND, SORE, NINE, rules="veterans")
    paired = fixtures.pair_round(club.league, "round-robin", absent={2})
    assert ([f.sides for f in paired.fixtures], paired.bye, paired.absent) == ([(1, 3)], 0, (2,))
