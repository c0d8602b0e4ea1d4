"""Random lists, for every faction of every game."""

from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.random_lists import random_list
from crusade_manager.games import built_in_editions
from crusade_manager.games.asc.forces import force_of
from crusade_manager.games.crusade.designer.entries import BaseWeapon
from crusade_manager.games.iten.catalogue import Creed, Faction, TroopType, Weapon
from crusade_manager.games.iten.profiles import profiles_of

EDITIONS = built_in_editions()
ITEN = EDITIONS["iten"]
FACTIONS = [(e.game.id, faction.id) for e in EDITIONS for faction in e.catalogue.in_slot("faction")]
CLAN = Faction(id="clan", name="Clan", gear=("sword", "lasgun", "grenade"))
CHIEF = TroopType(id="chief", name="Chief", faction="clan", grit=3, fv=2, may_lead=True)
KIN = TroopType(id="kin", name="Kin", faction="clan", sv=1)


def is_armed(edition, army):
    """Whether every figure has a weapon for the whole game. The list's checks say it may use it."""
    catalogue = edition.catalogue
    if army.game == "iten":
        profiles = profiles_of(catalogue, army)
        return all(any(attack.uses is None for attack in p.attacks) for p in profiles)
    if army.game == "asc":
        return all(counter.models for counter in force_of(catalogue, army).counters)
    return all(catalogue.among(unit.gear, BaseWeapon) for unit in army.units)


@pytest.mark.parametrize(("game", "faction"), FACTIONS)
def test_every_faction_has_a_legal_armed_list_that_spends_its_points(game, faction):
    edition = EDITIONS[game]
    for limit in (150, 200, 333, 1000):
        army = random_list(edition, faction, limit, seed=limit)
        priced = edition.price(army)
        assert (army.faction, army.limit, priced.problems) == (faction, limit, ())
        assert priced.total >= 0.9 * limit
        assert is_armed(edition, army)


@given(st.sampled_from([f for f in FACTIONS if f[0] != "asc"]), st.integers(1, 700), st.integers())
def test_any_limit_is_spent_or_is_less_than_the_cheapest_list(choice, limit, seed):
    edition, faction = EDITIONS[choice[0]], choice[1]
    try:
        army = random_list(edition, faction, limit, seed)
    except Refusal as refusal:
        cheapest = int(refusal.cause.split()[-1])
        assert cheapest > limit
        assert edition.price(random_list(edition, faction, cheapest, seed)).total == cheapest
        return
    priced = edition.price(army)
    assert priced.legal
    assert is_armed(edition, army)
    assert priced.total >= 0.9 * limit or limit < 10
    assert random_list(edition, faction, limit, seed) == army


@pytest.mark.parametrize("faction", ["space-marines", "tyranids"])
def test_a_force_of_cards_falls_short_only_where_no_cards_would_do_better(faction):
    edition = EDITIONS["asc"]
    costs = {card.cost for card in edition.catalogue.in_slot("type") if card.faction == faction}
    totals = {sum(c) for n in range(1, 9) for c in combinations_with_replacement(costs, n)}
    for limit in range(50, 400, 13):
        best = max(total for total in totals if total <= limit)
        spent = edition.price(random_list(edition, faction, limit, limit)).total
        assert spent >= min(best, 0.9 * limit)


def test_a_force_stops_at_its_last_counter():
    edition = EDITIONS["asc"]
    priced = edition.price(random_list(edition, "tyranids", 5000, 1))
    assert (priced.legal, priced.total) == (True, 16 * 40 + 8 * 150)


def test_seeds_give_different_retinues_each_with_one_leader_and_one_specialist_of_a_kind():
    armies = [random_list(ITEN, "enemies-of-man", 200, seed) for seed in range(12)]
    assert len({repr(army.units) for army in armies}) == 12
    assert len({army.options for army in armies}) > 2
    for army in armies:
        types = [ITEN.catalogue[unit.type] for unit in army.units for _ in range(unit.count)]
        assert sum(troop.may_lead for troop in types) == 1
        assert sum(troop.psyker == "must" for troop in types) <= 1


def test_a_players_retinue_keeps_to_its_own_restrictions():
    priest = TroopType(id="priest", name="Priest", faction="clan", psyker="must", most=1)
    creed = Creed(id="old-ways", name="Old Ways", faction="clan", patron="priest", cost=5)
    clan = replace(CLAN, default_creed="old-ways", least_figures=6)
    edition = ITEN.extended([clan, replace(CHIEF, most=1), KIN, priest, creed])
    for limit in (100, 400):
        priced = edition.price(random_list(edition, "clan", limit, 3))
        assert (priced.problems, priced.total >= 0.9 * limit) == ((), True)


def test_the_refusal_gives_the_price_of_the_cheapest_list():
    edition = ITEN.extended([CLAN, CHIEF, KIN])
    weapon = min(edition.catalogue.get(i, Weapon).cost for i in ("sword", "lasgun"))
    cheapest = (9 + 2) + 3 * (4 + 1) + 4 * (edition.catalogue["just-clothing"].cost + weapon)
    with pytest.raises(Refusal, match=f"Clan: no legal retinue fits in 30 points.* {cheapest}$"):
        random_list(edition, "clan", 30, 1)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([CLAN, KIN], "nobody may lead"),
        ([CLAN, replace(CHIEF, weapons="improvised"), KIN], "Add a weapon to its armoury"),
        ([CLAN, replace(CHIEF, most=2)], "too few troops"),
    ],
)
def test_a_retinue_that_can_have_no_list_is_refused_with_the_cause(entries, cause):
    with pytest.raises(Refusal, match=cause):
        random_list(ITEN.extended(entries), "clan", 200, 1)
