"""Movement, shooting, melee, vehicles, the umpire and the companion game."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle.cards import card_of

END = Order("end")
TROOPER = "Stormtrooper: Carapace Armour, Lasgun"
APART, TOUCHING = [(10, 10), (10, 20)], [(10, 10), (10, 11)]


def shot(actor, target, weapon="lasgun", **more):
    return Order("shoot", actor, target, option=weapon, **more)


def test_a_retinue_deploys_near_its_edge_and_its_leader(game):
    g = game([f"2 {TROOPER}"], [TROOPER], at=[None] * 3)
    for figure in g.state.figures:
        figure.status = "reserve"
    g.play("Deployment", (6, 1, "bottom", Order("deploy", 1, at=(10, 45))))
    assert g.refusal(Order("deploy", 2, at=(10, 41)))
    assert g.refusal(Order("deploy", 2, at=(20, 45)))
    assert not g.refusal(Order("deploy", 2, at=(18, 45)))


@pytest.mark.parametrize(("kind", "furthest"), [("soft", 15), ("hard", 13)])
def test_cover_shortens_a_move(game, kind, furthest):
    g = game([TROOPER], [TROOPER], at=APART, features=[Feature(kind, 0, 11, 48, 1)]).move()
    assert not g.refusal(Order("move", 1, at=(10, furthest)))
    assert g.refusal(Order("move", 1, at=(10, furthest + 0.2)))


def test_a_jump_clears_a_wall_and_risks_a_fall_in_hard_cover(game):
    features = [Feature("wall", 0, 12, 48, 1, 6), Feature("hard", 8, 14, 4, 4)]
    g = game([f"{TROOPER}, Jump Pack"], [TROOPER], at=[(10, 10), (40, 40)], features=features)
    g.move(Order("move", 1, at=(10, 16)), 3)
    assert (g[1].at, g[1].status) == ((10, 16), "down")
    assert g.next_turn().move()[1].status == "ready"


def test_a_run_is_a_die_long_and_only_out_of_sight(game):
    assert "in sight" in game([TROOPER], [TROOPER], at=APART).shoot().refusal(Order("run", 1))
    g = game([TROOPER], [TROOPER], at=APART, features=[Feature("soft", 0, 14, 48, 1)])
    g.shoot(Order("run", 1), 4)
    assert f"{g[1].name} rolls to run" in g.log
    assert g.refusal(Order("dash", 1, at=(15, 10)))
    assert not g.refusal(Order("dash", 1, at=(14, 10)))


def test_a_figure_that_can_neither_shoot_nor_run_is_told_why(game):
    g = game([TROOPER], [TROOPER], at=[(2, 2), (46, 46)]).shoot()
    assert "cannot run with an enemy in sight" in g.menu(1).reminders[0]
    assert not game([TROOPER], [TROOPER], at=APART).shoot().menu(1).reminders


def test_the_places_of_a_long_run_are_offered_with_their_spacing(game):
    g = game(
        [TROOPER], [TROOPER], at=[(24, 20), (24, 40)], features=[Feature("wall", 0, 35, 48, 1)]
    )
    g.position.cards["0.1"] = card_of(replace(g.position.profile(g[1]), speed=4), 0)
    command = g.shoot(Order("run", 1), 6).menu().commands[0]
    assert command.spacing == 1.5 == command.spots[1][0] - command.spots[0][0]


@pytest.mark.parametrize(("top", "seen"), [(17, True), (16, False)])
def test_sight_reaches_three_inches_into_cover(game, top, seen):
    g = game([TROOPER], [TROOPER], at=APART, features=[Feature("soft", 0, top, 48, 10)]).shoot()
    assert (g.menu(1).sees == (2,)) == seen


def test_speed_protects_a_figure_that_moved(game):
    g = game(["Fallen Guardsman: Lasgun"], ["Hive-Ganger: Flak Jacket"], at=APART)
    g.move(END, Order("move", 2, at=(10, 18))).shoot()
    assert g.preview(shot(1, 2)).working[0].startswith("4+ to hit")


def test_a_declared_shot_is_wasted_on_a_target_that_has_fallen(game):
    g = game([f"2 {TROOPER}"], [f"2 {TROOPER}"], at=[(10, 10), (12, 10), (10, 20), (12, 20)])
    g.shoot(shot(1, 3), shot(2, 3), 6, 1)
    assert (g[4].status, g.question.side) == ("ready", 1)
    assert "loses its shot" in g.log[-1]


def test_four_guardsmen_in_a_torrent_hit_terminator_armour_on_four(game):
    at = [(x, 10) for x in (8, 10, 12, 14)] + [(10, 20)]
    g = game(["4 Fallen Guardsman: Lasgun"], ["Space Marine: Terminator Armour"], at=at).shoot()
    assert g.chance(shot(1, 5)) == 0
    assert g.preview(shot(1, 5, others=(2, 3, 4))).working[0].startswith("4+ to hit")
    assert g.bot().others
    assert g.menu(1).commands[0].helpers == (2, 3, 4)


def test_only_a_pistol_fires_in_contact_and_only_after_the_charge(game):
    g = game([f"{TROOPER}, Laspistol"], [TROOPER], at=[(10, 10), (10, 14)])
    g.move(Order("charge", 1, 2)).shoot()
    assert g.refusal(shot(1, 2))
    assert not g.refusal(shot(1, 2, "laspistol"))
    assert g.next_turn().move(END, END).shoot().question is None


def test_a_third_side_may_shoot_into_a_melee_and_hit_either(game):
    g = game([TROOPER], [TROOPER], [TROOPER], at=[*APART, (11, 20)]).shoot()
    assert g.chance(shot(1, 2)) == Fraction(1, 8)
    assert g.shoot(shot(1, 2), 2, 6, 1)[3].status == "out"
    g = game([f"2 {TROOPER}"], [TROOPER], at=[*APART, (11, 20)]).shoot()
    assert "friend" in g.refusal(shot(1, 3))


@pytest.mark.parametrize(
    ("armour", "x", "fires"), [("Mesh", 20, False), ("Mesh", 12, True), ("Power Armour", 20, True)]
)
def test_a_heavy_weapon_that_moved_needs_a_second_figure(game, armour, x, fires):
    g = game(
        [f"Stormtrooper: {armour}, Heavy Bolter", TROOPER],
        [TROOPER],
        at=[(10, 9), (x, 10), (10, 20)],
    )
    g.move(Order("move", 1, at=(10, 10))).shoot()
    assert (not g.refusal(shot(1, 3, "heavy-bolter"))) == fires
    if x == 12:
        assert g.shoot(shot(1, 3, "heavy-bolter"), 1).question.side == 1


def test_a_grenade_scatters_catches_whoever_is_there_and_is_gone(game):
    g = game([f"{TROOPER}, Grenade"], [f"2 {TROOPER}"], at=[*APART, (17, 20)])
    throw = Order("throw", 1, at=(10, 20), option="grenade")
    g.shoot(throw, 2, 6, 3, 6, 1)
    assert (g[2].status, g[3].status) == ("ready", "out")
    assert g.shoot().refusal(throw)


def test_flames_leap_from_foe_to_foe_until_they_miss(game):
    at = [*APART, (13, 20), (16, 20), (18, 20)]
    g = game(["Stormtrooper: Flamethrower"], [f"4 {TROOPER}"], at=at)
    g.shoot(shot(1, 2, "flamethrower"), 6, 1, "3", 6, 1, "4", 1)
    assert [g[n].status for n in (2, 3, 4, 5)] == ["out", "out", "ready", "ready"]
    assert f"{g[1].name} turns the flames on {g[4].name}." in g.log
    g = game(["Stormtrooper: Flamethrower", TROOPER], [TROOPER], at=[(10, 10), (10, 15), (10, 20)])
    assert "in the way" in g.shoot().refusal(shot(1, 3, "flamethrower"))


def test_melee_is_simultaneous(game):
    result = game([TROOPER], [TROOPER], at=TOUCHING).fight(6, 1, 6, 1).result
    assert result.winner is None
    assert [(fate.lost, fate.kills) for fate in result.fates] == [(True, 1)] * 2


def test_the_rulebooks_gangers_and_inquisitor(game):
    lists = ["2 Hive-Ganger: Flak Jacket, Dagger"], ["Inquisitor: Refractor Shield, Power Weapon"]
    g = game(*lists, at=[(9, 10), (11, 10), (10, 10)]).fight()
    assert g.preview(Order("strike", 1, 3)).working[0].startswith("5+")
    assert g.preview(Order("strike", 1, 3, others=(2,))).working[0].startswith("4+")
    g.state.declared.clear()
    g.fight(END)
    assert all("2+ to hit" in line for line in g.preview(Order("split", 3)).working)
    assert "add up" in g.refusal(Order("split", 3, values={"fv_1": 4, "fv_2": 1}))
    assert g.bot().verb == "split"


TRUCK = [
    "Armoured Technical: Heavy Bolter",
    (TROOPER, {"aboard": 1, "crew": True}),
    (TROOPER, {"aboard": 1}),
]


def motorised(game, foes, *at, truck=TRUCK, **more):
    riders = sum(int(line[0]) if line[0].isdigit() else 1 for line, _ in truck[1:])
    g = game(truck, foes, at=[(10, 10), *[None] * riders, *at], **more)
    for number in range(riders):
        g[2 + number].aboard = 1
    return g


def test_flat_out_only_the_vehicles_own_weapon_fires(game):
    g = motorised(game, [TROOPER], (10, 30)).move(Order("drive", 1, at=(10, 16))).shoot()
    assert not g.refusal(shot(3, 4))
    g = motorised(game, [TROOPER], (10, 30)).move(Order("drive", 1, at=(10, 22)))
    assert g.shoot().refusal(shot(3, 4))
    assert g.shoot(shot(2, 4, "mounted heavy-bolter")).refusal(shot(3, 4, "mounted heavy-bolter"))


def test_only_two_fire_from_a_rhino(game):
    g = motorised(game, [TROOPER], (10, 30), truck=["Rhino", (f"3 {TROOPER}", {"aboard": 1})])
    assert g.shoot(shot(2, 5), shot(3, 5)).refusal(shot(4, 5))


def test_wheels_are_slowed_by_soft_cover_and_stopped_by_hard(game):
    g = motorised(game, [TROOPER], (40, 40), features=[Feature("soft", 0, 12, 48, 4)]).move()
    assert not g.refusal(Order("drive", 1, at=(10, 18)))
    assert g.refusal(Order("drive", 1, at=(10, 19)))
    g = motorised(game, [TROOPER], (40, 40), features=[Feature("hard", 0, 12, 48, 1)]).move()
    assert g.refusal(Order("drive", 1, at=(10, 16)))


@pytest.mark.parametrize(("y", "status"), [(16, "down"), (22, "out")])
def test_bailing_out_is_worse_at_speed(game, y, status):
    g = motorised(game, [TROOPER], (40, 40)).move(
        Order("drive", 1, at=(10, y)), Order("get-off", 3), 3
    )
    assert g[3].status == status


def test_passengers_lose_nothing_by_the_end_of_movement(game):
    menu = motorised(game, [TROOPER], (40, 40)).move(Order("drive", 1, at=(10, 14))).menu()
    assert 3 in menu.again
    assert next(command for command in menu.commands if command.ends).forfeits == ()


def test_a_figure_gets_off_with_a_weapon_and_on_again(game):
    g = motorised(game, [TROOPER], (10, 30)).move(Order("get-off", 3, option="heavy-bolter"))
    assert g[3].at
    assert g.next_turn().move().shoot().refusal(shot(2, 4, "mounted heavy-bolter"))
    assert not g.refusal(shot(3, 4, "heavy-bolter"))
    assert g.move(Order("get-on", 3, 1))[3].aboard == 1


@pytest.mark.parametrize(
    ("dice", "check"),
    [
        ((3, 1), lambda g: g.position.card(g[1]).unit.armour == 8),
        ((3, 3, 2, 6, 1), lambda g: g[3].status == "out"),
        ((3, 5), lambda g: g.shoot().refusal(shot(2, 4, "mounted heavy-bolter"))),
        ((4, 6, 1), lambda g: g.move().refusal(Order("drive", 1, at=(6, 8)))),
        ((5, 6, 1), lambda g: g.move().refusal(Order("drive", 1, at=(10, 5)))),
    ],
)
def test_vehicle_damage(game, dice, check):
    g = motorised(game, ["Stormtrooper: Plasmagun"], (10, 30))
    assert check(g.shoot(END, shot(4, 1, "plasmagun"), *dice))


def test_an_explosion_leaves_a_wreck_and_those_who_pass_their_rolls(game):
    g = motorised(game, ["Inquisitor: Lascannon"], (10, 30))
    g.shoot(END, shot(4, 1, "lascannon"), 6, 6, 3, 4)
    assert [(g[n].status, bool(g[n].at)) for n in (1, 2, 3)] == [
        ("out", True),
        ("out", False),
        ("ready", True),
    ]


def test_without_brakes_a_vehicle_careers_into_a_wall(game):
    g = motorised(game, [TROOPER], (40, 40), features=[Feature("wall", 0, 26, 48, 1)])
    g.move(Order("drive", 1, at=(10, 20)))[1].faults = ("brakes",)
    assert "brakes" in g.next_turn().move().refusal(Order("drive", 1, at=(14, 20)))
    g.move(END, 4, 1)
    assert (g[1].at, g[1].speed, g.position.card(g[1]).unit.armour) == ((10, 25), 0, 8)


def test_a_vehicle_is_crashed_on_purpose_and_attacks_itself(game):
    g = motorised(game, [TROOPER], (40, 40), features=[Feature("wall", 0, 20, 48, 1)]).move()
    assert g.refusal(Order("crash", 1, at=(10, 14)))
    assert any(command.label == "Crash" for command in g.menu(1).commands)
    crash = Order("crash", 1, at=(10, 18))
    assert g.preview(crash).odds[-1] == ("Miss", Fraction(2, 3))
    g.move(crash, 5, 1)
    assert (g[1].at, g[1].speed, g.position.card(g[1]).unit.armour) == ((10, 18), 0, 8)


def test_running_over_and_ramming(game):
    assert motorised(game, [TROOPER], (10, 18)).move(Order("ram", 1, 4), 2, 1)[4].status == "out"
    assert "strikes back" in " ".join(
        motorised(game, [TROOPER], (10, 18)).move(Order("ram", 1, 4), 1, 1).log
    )
    g = motorised(game, ["Street Car", TROOPER], (10, 22.5), (40, 40)).move(
        Order("ram", 1, 4), 6, 6, 1
    )
    assert (g[4].faults, g[1].speed) == (("engine",), 0)


def test_the_shooter_rolls_to_hit_and_the_target_rolls_its_grit(game):
    g = game([TROOPER], [TROOPER], at=APART)
    assert [g.shoot(shot(1, 2), *dice).asked for dice in ((), (6,))] == [0, 1]


def test_a_rammed_vehicle_is_rolled_for_by_its_own_side(game):
    def asked(*dice):
        g = motorised(game, ["Street Car", TROOPER], (10, 22.5), (40, 40))
        return g.move(Order("ram", 1, 4), *dice).asked

    assert (asked(), asked(6), asked(6, 6)) == (0, 0, 1)


def test_the_umpire_moves_fells_revives_awards_and_ends(game):
    g = game([TROOPER], [f"2 {TROOPER}"], at=[*APART, (30, 30)])
    g.move(
        Order("put", 1, at=(40, 40)),
        Order("rule", 2, option="out", values={"side": "1"}),
        Order("rule", 3, option="out"),
        Order("rule", 3, option="ready"),
        Order("award", values={"side": "2", "vp": 4}),
        Order("stop"),
    )
    assert (g[1].at, g[3].status) == ((40, 40), "ready")
    assert (g.result.winner, g.result.vp) == (0, (1, 4))


def test_a_companion_game_takes_cover_and_contact_from_the_players(game):
    g = game([TROOPER], [TROOPER, "Inquisitor"], companion=True).play("Deployment", (6, 1))
    g.next_turn().shoot()
    assert g.chance(shot(1, 2, values={"cover": "hard"})) == Fraction(1, 12)
    assert g.refusal(shot(1, 2, values={"cover": "granite"}))
    g.move(Order("charge", 1, 2)).fight(6, 1, 1)
    assert (g[2].status, g[1].contacts) == ("out", ())
    assert g.engine.picture(g.state).board is None


@pytest.mark.parametrize(
    ("lists", "more", "cause"),
    [
        ([[TROOPER]], {}, "2 to 5 sides"),
        ([[TROOPER], ["Rhino"]], {}, "no figures"),
        ([[TROOPER], [f"101 {TROOPER}"]], {}, "at most 100"),
        ([[TROOPER]] * 2, {"scenario": "picnic"}, "picnic"),
        ([[TROOPER]] * 2, {"options": {"turns": 0}}, "out of range"),
        ([[TROOPER]] * 2, {"scenario": "the-ritual", "options": {"defender": 3}}, "only 2"),
        ([[TROOPER]] * 2, {"scenario": "fire-mission-one-five", "at": APART}, "needs a building"),
        ([[TROOPER]] * 2, {"scenario": "aboard-the-hulk", "at": APART}, "squares"),
    ],
)
def test_a_setup_that_cannot_be_fought_is_refused(game, lists, more, cause):
    with pytest.raises(Refusal, match=cause):
        game(*lists, **more)
