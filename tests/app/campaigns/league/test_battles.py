import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import new_battle, store
from crusade_manager.app.campaigns.league.battles import draft_from
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import STANDARD, FigureResult, Result, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.games import battle_rules
from crusade_manager.league import lineups, results, underdog
from crusade_manager.league.facts import Adjusted, Fixture
from tests.league.club import HAND, SORE, TITHE, VELL, Club, lost, sample_lists


def fought(club, fixture, result=None, seed=1):
    """The bots fight it, unless a result is given."""
    sides, _ = new_battle.seated(club.edition, lineups.lineup(club.context, fixture).armies)
    options = {"defender": fixture.sides.index(fixture.defender) + 1} if fixture.defender else {}
    game, seats = club.edition.game.id, (STANDARD,) * len(sides)
    setup = Setup(game=game, scenario=fixture.scenario, sides=sides, seed=seed, options=options)
    record = Record(setup, (), result or fight(store.engine_for(setup), seed, seats))
    summary = store.BattleSummary(name="The battle", game=game, scenario="", sides=())
    return store.Battle("battle", summary, Players(seats), record)


def record(club, fixture, battle):
    game = results.settle(club.context, draft_from(club.context, fixture, battle), Seeded(1))
    club.add(game)
    return game


def ending(*fates, vp=(0, 0), goals=({}, {})):
    return Result(winner=1, reason="", turns=3, fates=fates, vp=vp, details={"goals": [*goals]})


@pytest.mark.parametrize("game", ["iten", "rules-crusade", "dice-crusade"])
def test_a_battle_of_each_game_is_recorded(game):
    club = Club(*[*sample_lists(game)][:2], game=game)
    club.agree(limit=120)
    fixture = Fixture(id=1, sides=(2, 1), scenario=battle_rules(game).scenarios[0].id)
    result = (battle := fought(club, fixture)).result
    played = record(club, fixture, battle)
    losses = {(s, loss.figure) for s, side in enumerate(played.sides) for loss in side.losses}
    assert losses == {(fate.side, fate.unit) for fate in result.fates if fate.lost}
    assert played.winner == {0: 2, 1: 1, None: 0}[result.winner]
    assert tuple(side.vp for side in played.sides) == result.vp
    fightable = {scenario.id for scenario in battle_rules(game).scenarios}
    assert club.context.scenarios.keys() <= fightable


def test_a_psyker_who_was_shot_while_possessed_is_not_lost_to_possession():
    club, fixture = Club(HAND, SORE), Fixture(id=1, sides=(1, 2), scenario="kellys-heroes")
    result = ending(FigureResult(0, 1, 0, VELL, True, by=(1, 2, 0), tags=("possessed",)))
    mine, _ = record(club, fixture, fought(club, fixture, result)).sides
    assert not mine.losses[0].possessed


def test_possession_and_an_umpires_award_are_carried_over_to_the_leagues_terms():
    club, fixture = Club(HAND, SORE), Fixture(id=1, sides=(1, 2), scenario="kellys-heroes")
    club.agree(kill_vp=2, objective_vp=5)
    result = ending(
        FigureResult(0, 1, 0, VELL, True, tags=("possessed",)),
        FigureResult(0, 2, 0, "Kade", True, by=(1, 2, 0)),
        vp=(3, 11),
        goals=({}, {"objective": 1}),
    )
    mine, theirs = record(club, fixture, fought(club, fixture, result)).sides
    told = [(loss.possessed, loss.by_name) for loss in mine.losses]
    assert told == [(True, ""), (False, f"Orm of {SORE}")]
    assert (mine.vp, theirs.vp, theirs.override) == (3, 7, None)


def test_a_loss_to_no_figure_scores_for_nobody():
    club, fixture = Club(HAND, SORE), Fixture(id=1, sides=(1, 2), scenario="life-is-cheap")
    game = record(club, fixture, fought(club, fixture, ending(FigureResult(0, 2, 0, "Kade", True))))
    assert (game.sides[0].losses[0].by_side, game.sides[1].override) == (0, None)


def test_a_battle_cannot_lose_a_figure_that_has_died_since():
    club, fixture = Club(HAND, SORE, TITHE), Fixture(id=1, sides=(1, 2), scenario="straight-fight")
    battle = fought(
        club, fixture, ending(FigureResult(1, 2, 0, "Orm", True, by=(0, 2, 0)), vp=(1, 0))
    )
    club.play({HAND: [lost("Kade", 1)], TITHE: []})
    assert draft_from(club.context, fixture, battle).sides[1].losses[0].by_figure == 0
    again = replace(battle.record, result=ending(FigureResult(0, 2, 0, "Kade", True)))
    with pytest.raises(Refusal, match="Kade is dead"):
        draft_from(club.context, fixture, replace(battle, record=again))


def test_what_a_battle_awards_is_in_the_working_and_is_not_said_to_be_entered():
    club, fixture = Club(HAND, SORE), Fixture(id=1, sides=(1, 2), scenario="straight-fight")
    result = ending(FigureResult(0, 2, 0, "Kade", True, by=(1, 2, 0)), vp=(0, 2))
    theirs = record(club, fixture, fought(club, fixture, result)).sides[1]
    assert (theirs.vp, theirs.working) == (2, "1 enemy taken out (1), awarded in the battle (1)")


def test_a_battles_muster_stays_as_it_was_fought_whatever_is_bought_before_it_is_recorded():
    club = Club(HAND, SORE, rules="veterans")
    club.play({HAND: [lost("Kade", 1)], SORE: []})
    fixture = Fixture(id=1, sides=(1, 2), scenario="straight-fight")
    draft = draft_from(club.context, fixture, fought(club, fixture, ending()))

    def recorded():
        game = results.settle(club.context, results.reopened(club.context, draft))
        balances = underdog.balances(club.context, fixture, [s.muster for s in game.sides])
        return balances, [(side.fought, side.experience) for side in game.sides]

    before = recorded()
    club.add(Adjusted(side=2, reason="A gift", treasury=200))
    club.recruit(SORE, "Orm", reason="Allowed")
    assert recorded() == before
