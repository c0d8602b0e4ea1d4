import pickle
from random import Random

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.bot_games import play_fixture
from crusade_manager.app.campaigns.league.bot_season import PortableLeague, play_season
from crusade_manager.battle.setup import FigureResult, Result
from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import Adjusted, Fixture
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.rounds import games_left
from crusade_manager.league.standings import champions
from tests.league.club import HAND, NINE, SORE, Club, sample_lists

LEAGUE_GAMES = ("iten", "rules-crusade", "dice-crusade")


def made_up_battle(setup):
    """A quick stand-in for a battle, in which about a third of the figures are lost."""
    random, fates = Random(setup.seed), []
    for seat, side in enumerate(setup.sides):
        for unit in side.army.units:
            killer = (1 - seat, random.choice(setup.sides[1 - seat].army.units).key, 0)
            lost = random.random() < 0.35
            fates.append(FigureResult(seat, unit.key, 0, unit.name, lost, by=killer))
    return Result(winner=random.choice((0, 1, None)), reason="", turns=1, fates=tuple(fates))


def copy_of(club):
    return pickle.loads(pickle.dumps(PortableLeague.of(club.context))).context()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("game", LEAGUE_GAMES)
def test_a_season_of_bots_is_made_of_facts_that_a_journal_takes(game, rules):
    lists = [*sample_lists(game).values()]
    armies = (replace(lists[n % len(lists)], name=f"Side {n}") for n in range(3))
    club = Club(*armies, game=game, rules=rules)
    club.agree(rounds=4, final=True)
    context, expected = copy_of(club), games_left(club.league)

    def checked(setup):
        for side in setup.sides:
            assert club.edition.price(side.army).total <= side.army.limit
        return made_up_battle(setup)

    steps = [*play_season(context, 7, checked)]
    assert club.journal.also(steps).state == context.league
    assert context.league.ended
    assert context.league.final
    assert context.league.games == expected == 5
    assert len(champions(context.league)) == 1
    assert all(side.treasury >= 0 for side in context.league.active)


def test_one_seed_gives_one_season_of_real_battles():
    club = Club(HAND, SORE, rules="veterans")
    first, again, other = ([*play_season(copy_of(club), seed)] for seed in (1, 1, 2))
    assert first == again != other


def test_a_season_with_no_set_length_is_one_round_robin():
    context = copy_of(Club(HAND, SORE, NINE))
    [*play_season(context, 1, made_up_battle)]
    assert [(side.played, side.byes) for side in context.league.active] == [(2, 1)] * 3
    with pytest.raises(Refusal, match="ended already"):
        next(play_season(context, 1))


def test_a_side_with_nobody_to_field_forfeits():
    club = Club(HAND, SORE)
    for key in [*club.side(HAND).living]:
        club.add(Adjusted(side=1, reason="Plague", figure=key, fate="dead"))
    game = play_fixture(club.context, Fixture(id=1, sides=(1, 2)), 1)
    assert game.winner == 2
    assert "nobody to field" in game.notes
    club.add(game)
