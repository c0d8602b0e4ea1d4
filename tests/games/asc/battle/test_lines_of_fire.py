"""The plasma bolt's template, and which portals a shot rolls for."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from crusade_manager.games.asc.battle import kits
from tests.games.asc.battle.rig import BOLTER, Rig, dead, room

PLASMA = "plasma-gun-shot"


def facing(marine, at, *squares, **things):
    rig = Rig(marine, " ".join(["ork"] * len(squares)), plan=room(**things))
    foes = [rig.put(foe, *square) for foe, square in zip(rig.tyranids, squares, strict=True)]
    return rig, rig.put(rig.marines[0], *at), foes


def test_a_plasma_bolt_reaches_every_square_in_its_range():
    rig, marine, [ork] = facing("marine-plasma-gun", (0, 0), (1, 0))
    for square in product(range(9), repeat=2):
        if square != (0, 0):
            rig.put(ork, *square)
            assert rig.preview("aim", marine, ork, PLASMA).odds[0][1] == Fraction(9, 12), square
    rig.finish(rig.order("aim", marine, rig.put(ork, 6, 3), PLASMA), 4)
    assert dead(ork)


def test_a_plasma_bolt_attacks_only_the_squares_that_are_half_under_it():
    rig, marine, orks = facing("marine-plasma-gun", (0, 0), (5, 2), (6, 2), (6, 3), (7, 3))
    rig.finish(rig.order("aim", marine, orks[0], PLASMA), 12, 12, 12)
    assert dead(*orks) == [True, True, False, True]  # It only clips the corner of (6, 3).


def test_no_portal_next_to_the_firer_is_rolled_for():
    rig, marine, [ork] = facing("marine", (1, 4), (5, 6), portals=[(2, 5)])
    assert rig.preview("aim", marine, ork, BOLTER).odds[0][1] == Fraction(8, 12)
    assert dead(rig.finish(rig.order("aim", marine, ork, BOLTER), 5).tyranids[0])


def test_a_portal_next_to_either_square_of_a_firer_in_cover_is_not_rolled_for():
    rig, marine, [ork] = facing("marine", (1, 4), (3, 8), portals=[(2, 6)])
    rig.put(marine, 1, 4, "down", half=rig.cell(1, 5))
    assert rig.preview("aim", marine, ork, BOLTER).odds[0][1] == Fraction(8, 12)


def test_a_plasma_bolt_rolls_for_a_portal_behind_its_target():
    for dice, killed in (((4, 12), [True, False]), ((5, 12, 12), [True, True])):
        rig, marine, orks = facing("marine-plasma-gun", (0, 4), (2, 4), (6, 4), portals=[(4, 4)])
        odds = [chance for _, chance in rig.preview("aim", marine, orks[0], PLASMA).odds]
        assert odds == [Fraction(9, 12), Fraction(9, 12) * Fraction(8, 12)]
        rig.finish(rig.order("aim", marine, orks[0], PLASMA), *dice)
        assert dead(*orks) == killed


def test_a_plasma_bolt_rolls_for_no_portal_that_has_nothing_behind_it():
    rig, marine, [ork] = facing("marine-plasma-gun", (0, 4), (2, 4), portals=[(4, 4)])
    assert dead(rig.finish(rig.order("aim", marine, ork, PLASMA), 12).tyranids[0])


@pytest.mark.parametrize("effect", ["none", "plasma", "flamer", "melta", "hellfire", "beamer"])
def test_a_home_made_grenade_attacks_its_square_and_those_around(effect):
    rig, marine, orks = facing("marine", (1, 4), (5, 4), (6, 5), (3, 2))
    profile = rig.position.kit(marine).profile
    grenade = replace(profile.grenades[0], effect=effect)
    kit = kits.Kit(replace(profile, grenades=(grenade,)), False, 0, profile.speed)
    rig.context.kits[marine.id] = lambda *_: kit
    rig.finish(rig.order("throw", marine, orks[0], grenade.id), 12, 12, 12)
    assert dead(*orks) == [True, True, False]


def test_cover_protects_against_a_melta_bomb():
    rig = Rig("marine", "hybrid-autocannon", plan=room(walls=[(2, 5)]))
    marine = rig.put(rig.marines[0], 1, 5)
    hybrid = rig.put(rig.tyranids[0], 2, 4, half=rig.cell(3, 4))
    assert "In cover" in " ".join(rig.preview("bomb", marine, hybrid, "melta-bomb").working)
