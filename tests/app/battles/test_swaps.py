from collections import Counter

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles.suggestions import possible_gain
from crusade_manager.app.battles.swap_limits import NO_LIMITS, SwapLimits, look_of
from crusade_manager.app.battles.swap_ranking import ListOdds, ranked_swaps
from crusade_manager.app.battles.swap_reasons import Fought, Trial, reasons
from crusade_manager.app.battles.swaps import Swap, finished, single_swaps, swapped
from crusade_manager.app.lists.files import samples
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.core.lists import UNIT_SLOTS, ArmyList, Unit, add_unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.games import GAMES, built_in_editions

EDITIONS = built_in_editions()


def candidates(army, wanted=2, limits=NO_LIMITS):
    enemy = samples(EDITIONS, army.game)[-1]
    odds = ListOdds(EDITIONS[army.game], [replace(enemy, units=enemy.units[-2:])])
    found = ranked_swaps(EDITIONS[army.game], army, odds, wanted, BotRandom(1), limits)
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


@pytest.mark.parametrize("game", GAMES)
def test_kept_figures_stay_and_only_owned_miniatures_are_fielded(game):
    whole = samples(EDITIONS, game)[0]
    army, spare = replace(whole, units=whole.units[:-1]), whole.units[-1]
    shelf = {"m": Miniature(name="Spare", game=game, model=spare, count=spare.count)}
    lists = candidates(army, 3, SwapLimits(frozenset({army.units[0].key}), shelf))
    owned = Counter(look_of(unit) for unit in whole.units for _ in range(unit.count))
    assert lists
    for each in lists:
        assert each.units[0] == army.units[0]
        assert Counter(look_of(unit) for unit in each.units for _ in range(unit.count)) <= owned


@pytest.mark.parametrize("slot", UNIT_SLOTS)
def test_a_miniature_with_an_entry_from_a_deleted_pack_is_passed_over(slot):
    whole = samples(EDITIONS, "iten")[0]
    army, spare = replace(whole, units=whole.units[:-1]), whole.units[-1]
    shelf = {"m": Miniature(name="Spare", game="iten", model=replace(spare, **{slot: ("gone",)}))}
    lists = candidates(army, 1, SwapLimits(owned=shelf))
    assert not any("gone" in each.named_ids() for each in lists)


def test_reasons_are_the_measured_casualties_and_the_exact_odds():
    bare = ArmyList(game="iten", name="", faction="servants-of-the-emperor", limit=200)
    old, new, enemy = (
        add_unit(bare, Unit(type="stormtrooper", gear=("carapace-armour", gun)))
        for gun in ("laspistol", "hellgun", "lasgun")
    )
    trials = (
        Trial(army, [Fought(0, 1, dealt, 0.5, ())] * 50) for army, dealt in ((old, 0.2), (new, 0.6))
    )
    assert reasons(ListOdds(EDITIONS["iten"], [enemy]), *trials) == (
        "The list takes out 60% of the enemy's points, up from 20%.",
        "Stormtrooper against the average enemy, one shot: 56% in place of 25%.",
    )


def test_a_figure_that_leads_without_being_marked_is_never_replaced():
    army = samples(EDITIONS, "iten")[0]
    army = replace(army, units=tuple(replace(unit, leader=False) for unit in army.units[:2]))
    leader = next(unit.key for unit in EDITIONS["iten"].price(army).units if unit.leads)
    changed = [s.changed for s in single_swaps(EDITIONS["iten"], army, BotRandom(1)) if s.changed]
    assert {unit.count for unit in changed if unit.key == leader} == {1}


def test_like_units_that_a_suggestion_adds_share_a_row():
    army = samples(EDITIONS, "iten")[0]
    pair = Swap("Add two", added=Unit(type=army.units[-1].type, count=2))
    changed = finished(EDITIONS["iten"], army, [pair, pair], NO_LIMITS)
    assert [unit.count for unit in changed.units[len(army.units) :]] == [4]


def test_the_range_of_a_gain_stops_at_winning_every_battle():
    before = [1] * 45 + [0] * 55
    assert possible_gain(before, [1] * 99 + [0], 2).high == pytest.approx(0.55)
    assert possible_gain(before, [0] * 100, 2).low == pytest.approx(-0.45)
