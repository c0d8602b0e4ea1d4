import pytest
from msgspec.structs import replace

from crusade_manager.app.battles.swaps import legal_swaps
from crusade_manager.app.list_files import samples
from crusade_manager.battle.luck import Luck
from crusade_manager.games import GAMES, built_in_editions

EDITIONS = built_in_editions()


@pytest.mark.parametrize("game", GAMES)
def test_every_swap_is_a_different_legal_list(game):
    army = samples(EDITIONS, game)[1]
    swaps = legal_swaps(EDITIONS[game], army, 6, Luck(1))
    lists = [swap.applied(army) for swap in swaps]
    assert len({swap.steps for swap in swaps}) == 6
    assert army not in lists
    assert all(EDITIONS[game].price(each).legal for each in lists)
    assert {(each.limit, each.name) for each in lists} == {(army.limit, army.name)}


def test_a_list_over_its_limit_is_brought_within_it():
    edition, army = EDITIONS["iten"], samples(EDITIONS, "iten")[0]
    army = replace(army, limit=edition.price(army).total - 5)
    swaps = legal_swaps(edition, army, 6, Luck(2))
    assert swaps
    assert all(edition.price(swap.applied(army)).total <= army.limit for swap in swaps)
