import pytest
from msgspec.structs import replace

from crusade_manager.app.battles.swap_ranking import ranked_swaps
from crusade_manager.app.battles.swaps import swapped
from crusade_manager.app.lists.files import samples
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.games import GAMES, built_in_editions

EDITIONS = built_in_editions()


def candidates(army, wanted=2):
    found = ranked_swaps(
        EDITIONS[army.game], army, samples(EDITIONS, army.game)[-1], wanted, BotRandom(1)
    )
    return [swapped(army, swaps) for swaps in found]


@pytest.mark.parametrize("game", GAMES)
def test_every_candidate_is_a_different_legal_list(game):
    army = samples(EDITIONS, game)[1]
    lists = candidates(army)
    assert len({str(each) for each in (army, *lists)}) == 3
    assert all(EDITIONS[game].price(each).legal for each in lists)
    assert {(each.limit, each.name) for each in lists} == {(army.limit, army.name)}


def test_a_list_over_its_limit_is_brought_within_it():
    edition, army = EDITIONS["iten"], samples(EDITIONS, "iten")[0]
    army = replace(army, limit=edition.price(army).total - 5)
    assert {edition.price(each).total <= army.limit for each in candidates(army)} == {True}


def test_spare_points_are_spent():
    edition, army = EDITIONS["iten"], samples(EDITIONS, "iten")[0]
    totals = [edition.price(each).total for each in candidates(replace(army, limit=260))]
    assert min(totals) > 215


@pytest.mark.parametrize("name", ["The Quiet Hand", "The Mudlark Rifles"])
def test_an_extra_army_neither_lends_nor_borrows(name):
    army = next(a for a in samples(EDITIONS, "iten", extra=True) if a.name == name)
    catalogue = EDITIONS["iten"].catalogue
    types = {catalogue[u.type] for each in candidates(army, wanted=12) for u in each.units}
    assert {t.faction if t.is_extra else "" for t in types} == {
        army.faction if catalogue[army.faction].is_extra else ""
    }
