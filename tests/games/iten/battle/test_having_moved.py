"""A figure has moved this turn however it came to move, and that bears on what it can fire."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.orders import Order
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.games import built_in_editions
from tests.games.crusade.designer.test_builder import with_entries
from tests.games.iten.battle.conftest import Game

END = Order("end")
TROOPER = "Stormtrooper: Carapace Armour, Lasgun"
GUNNER = "Stormtrooper: Heavy Bolter"
TERROR = f"{TROOPER}, Terror"
NEAR = [(10, 10), (10, 15)]
SCARE = (Order("charge", 1, 2), 3, 5, END)
"""The second figure fails its test, flees 5 inches, and then stays where it is."""


def shot(actor, target, weapon="heavy-bolter"):
    return Order("shoot", actor, target, option=weapon)


def test_a_figure_that_fled_cannot_fire_a_heavy_weapon_alone_until_next_turn(game):
    g = game([TERROR], [GUNNER], at=NEAR).move(*SCARE)
    assert "second figure" in g.shoot(END).refusal(shot(2, 1))
    assert not g.next_turn().move(END, END).shoot(END).refusal(shot(2, 1))


def test_a_sniper_that_fled_does_not_ignore_cover(game):
    wood = Feature("soft", 6, 14.5, 8, 1.5)
    g = game([TERROR], [f"{TROOPER}, Sniper"], at=NEAR, features=[wood]).move(*SCARE)
    g.position.place(g[1], (10, 15))
    assert g.shoot(END).chance(shot(2, 1, "lasgun")) == Fraction(1, 6)


def test_a_figure_that_fled_is_protected_by_its_speed(game):
    g = game([TERROR], ["Hive-Ganger: Flak Jacket"], at=NEAR).move(*SCARE)
    assert "Speed +1 armour" in g.shoot().preview(shot(1, 2, "lasgun")).working


def test_on_a_real_table_too_a_figure_that_fled_has_moved(game):
    g = game([TERROR], [GUNNER], companion=True).play("Deployment", (6, 1)).next_turn()
    g.move(Order("charge", 1, 2), 3, 5, "no", END)
    assert "second figure" in g.shoot(END).refusal(shot(2, 1))


def test_last_turns_move_protects_a_figure_until_its_own_side_moves(game):
    g = game([f"{TROOPER}, Warpfire"], ["Hive-Ganger"], at=NEAR)
    g.move(END, Order("move", 2, at=(10, 18))).next_turn().move()
    assert "Speed +1 armour" in g.preview(Order("cast", 1, 2, option="warpfire")).working
    assert "Speed +1 armour" not in g.move(END, END).shoot().preview(shot(1, 2, "lasgun")).working


def test_a_dominated_figure_cannot_move_and_fire_a_heavy_weapon(game):
    g = game([f"{TROOPER}, Dominatus"], [GUNNER, TROOPER], at=[*NEAR, (10, 35)])
    g.move(Order("cast", 1, 2, option="dominatus"), 6, 1)
    assert g[2].moved
    assert not any("fires" in line for line in g.log)


def test_a_rider_who_scrambles_from_a_wreck_has_moved(game):
    g = game(["Inquisitor: Lascannon"], ["Street Car", GUNNER], at=[*NEAR, None])
    g[3].aboard = 2
    g.shoot(shot(1, 2, "lascannon"), 6, 6, 6)
    assert "second figure" in g.refusal(shot(3, 1))


@pytest.mark.parametrize(
    ("vehicle", "riders", "drives", "fires"),
    [
        ("Attack-bike", ("ready",), True, False),
        ("Attack-bike", ("ready",), False, True),
        ("Attack-bike", ("ready", "ready"), True, True),
        ("Chimera", ("ready", "down"), True, False),
        ("Armoured Technical", ("ready",), True, True),
    ],
)
def test_a_crew_of_two_needs_both_to_move_and_fire(game, vehicle, riders, drives, fires):
    side = [f"{vehicle}: Heavy Bolter", f"{len(riders)} {TROOPER}"]
    g = game(side, [TROOPER], at=[(10, 10), *[None] * len(riders), (10, 30)])
    for number, status in enumerate(riders, 2):
        g[number].aboard, g[number].status, g[number].fell = 1, status, 1
    drive, foe = Order("drive", 1, at=(10, 14)), len(riders) + 2
    if drives:
        assert ("whole crew" in g.move().preview(drive).text) != fires
        g.move(drive)
    refusal = g.shoot().refusal(shot(2, foe, "mounted heavy-bolter"))
    assert refusal == "" if fires else "whole crew" in refusal
    assert not g.refusal(shot(2, foe, "lasgun"))


def test_the_bot_keeps_a_crew_of_two_together(game):
    at = [(9, 8), None, None, (9, 40)]
    g = game(["Attack-bike: Heavy Bolter", f"2 {TROOPER}"], [TROOPER], at=at)
    g[2].aboard = g[3].aboard = 1
    assert g.move(Order("hold", 2)).bot() == Order("hold", 3)


def test_gun_kata_gives_no_other_weapon_to_one_who_fired_a_heavy_weapon(game):
    at = [(10, 10), (10, 20), (12, 20)]
    g = game([f"{GUNNER}, Lasgun, Gun Kata"], [f"2 {TROOPER}"], at=at).shoot(shot(1, 2), 6, 1)
    assert g.refusal(shot(1, 3, "lasgun"))
    assert not g.refusal(shot(1, 3))


def test_a_home_made_grenade_launcher_that_needs_a_crew_takes_its_loader(retinue):
    edition = built_in_editions()["iten"]
    mortar = replace(edition.catalogue["grenade-launcher"], traits=("launcher", "crewed"))
    edition = with_entries(edition, mortar)
    lists = (["Stormtrooper: Grenade Launcher", TROOPER], [TROOPER])
    sides = tuple(frozen_side(edition, retinue(*lines)) for lines in lists)
    setup = Setup(game="iten", scenario="straight-fight", sides=sides, board=Board(48, 48))
    fire = Order("throw", 1, at=(10, 25), option="grenade-launcher")

    def shooting(friend_at, *moves):
        return Game(setup).put([(10, 10), friend_at, (10, 25)]).move(*moves)

    step = Order("move", 1, at=(10, 11))
    assert not shooting((30, 10)).shoot().refusal(fire)
    assert "second figure" in shooting((30, 10), step).shoot().refusal(fire)
    log = shooting((11.5, 11), step).shoot(fire).log
    assert "Stormtrooper 2 crews the Grenade Launcher with Stormtrooper 1." in log


def test_steady_aim_helps_a_grenade_unless_its_thrower_has_moved(game):
    def chance(*moves):
        g = game(["Skitarii Ranger: Grenade"], [TROOPER], at=[(10, 10), (10, 20)]).move(*moves)
        return g.shoot().chance(Order("throw", 1, at=(10, 20), option="grenade"))

    assert (chance(), chance(Order("move", 1, at=(10, 11)))) == (Fraction(1, 4), Fraction(1, 6))


def test_a_rider_in_a_vehicle_that_moved_has_no_steady_aim_against_a_crew(game):
    ours, theirs = ["Street Car", "Skitarii Ranger: Lasgun"], ["Street Car", TROOPER]
    g = game(ours, theirs, at=[(10, 10), None, (10, 25), None])
    g[2].aboard, g[4].aboard = 1, 3
    g.move(Order("drive", 1, at=(10, 14))).shoot(shot(2, 3, "lasgun"), 4, 3, 3)
    assert "3 + 3 = 6 against armour 7: a miss." in g.log
