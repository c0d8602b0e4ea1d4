from collections import Counter
from itertools import product

import pytest

from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.games import built_in
from crusade_manager.games.crusade.dice.builder import RULES
from crusade_manager.games.crusade.dice.pricing import fail_chances
from crusade_manager.games.crusade.dice.profiles import profile_of


def design(*gear, **values):
    return Unit(type="custom-model", gear=gear, profile=values)


def in_play(*gear, **values):
    return profile_of(built_in("dice-crusade"), design(*gear, **values))


def test_hits_follow_defence_unless_they_are_set():
    assert (in_play(defence=4).hits, in_play(defence=4, hits=1).hits) == (4, 1)


def test_melee_weapons_add_dice_and_pistols_do_not():
    assert (in_play("arc-blade", "slug-pistol").melee_dice, in_play("knife").parries) == (4, True)
    assert not in_play("slug-pistol").parries


def test_every_starter_troop_moves_the_rulebooks_six_inches():
    assert {troop.move for troop in built_in("dice-crusade").in_slot("type")} == {6}


def test_a_mount_adds_dice_but_no_hit():
    rider = in_play("dust-strider")
    assert (rider.melee_dice, rider.defence_dice, rider.hits) == (3, 3, 2)


def test_a_heavy_model_is_slow_and_cannot_ride():
    assert in_play("dust-strider", size="heavy").abilities == {"heavy", "slow", "trot"}
    units = (design("dust-strider", size="heavy"),)
    army = ArmyList(game="dice-crusade", name="", faction="free-company", limit=99, units=units)
    assert [p.code for p in RULES.price(built_in("dice-crusade"), army).problems] == ["too-heavy"]


def test_one_fail_result_also_covers_triples_and_a_blast_knocks_down():
    pistol, bombs = in_play("slug-pistol", "frag-bombs").ranged
    assert (pistol.fail, pistol.triple) == ("jam", "jam")
    assert {"blast", "knockdown", "ignore-front-cover"} <= bombs.effects


@pytest.mark.parametrize("dice", range(1, 6))
def test_fail_chances_are_those_of_the_faces(dice):
    alike = Counter(min(max(Counter(r).values()), 3) for r in product(range(6), repeat=dice))
    assert fail_chances(dice) == pytest.approx((alike[2] / 6**dice, alike[3] / 6**dice))
