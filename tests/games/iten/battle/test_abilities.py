"""Each ability that acts in a battle changes one: the same script, with it and without."""

from fractions import Fraction

import pytest

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order

END = Order("end")
TROOPER = "Stormtrooper: Carapace Armour, Lasgun"
APART, NEAR, TOUCHING = [(10, 10), (10, 20)], [(10, 10), (10, 15)], [(10, 10), (10, 11)]
SHOT = Order("shoot", 1, 2, option="lasgun")
CHARGE = Order("charge", 1, 2)
WOOD = Feature("hard", 6, 19, 8, 2)


def gifted(ability):
    return f"{TROOPER}, {ability}"


def test_bionics_hit_harder_and_turn_a_blow(game):
    g = game([gifted("Bionics")], [TROOPER], at=TOUCHING).fight(4, 1, 5)
    assert (g[1].status, g[2].status) == ("ready", "out")
    g = game([TROOPER], [TROOPER], at=TOUCHING).fight(4, 5, 1)
    assert (g[1].status, g[2].status) == ("out", "ready")


def test_a_bounty_hunter_names_a_quarry_hits_it_more_and_may_run_at_it(game):
    g = game([gifted("Bounty Hunter")], [TROOPER, TROOPER])
    assert g.play("Deployment", (6, 1, "top", END, END, "3"))[1].quarry == 3
    g = game([gifted("Bounty Hunter")], [TROOPER], at=APART).shoot()
    assert (g.chance(SHOT), bool(g.refusal(Order("run", 1)))) == (Fraction(1, 4), True)
    g[1].quarry = 2
    assert g.shoot().chance(SHOT) == Fraction(1, 3)
    g.shoot(Order("run", 1), 4)
    assert g.refusal(Order("dash", 1, at=(10, 7)))
    assert not g.refusal(Order("dash", 1, at=(10, 14)))


def test_a_combat_master_fights_a_second_foe_once(game):
    at = [*TOUCHING, (12.5, 10), (14.5, 10)]
    assert game([TROOPER], [f"3 {TROOPER}"], at=at).fight(6, 1, 1).question is None
    g = game([gifted("Combat Master")], [f"3 {TROOPER}"], at=at)
    g.fight(6, 1, 1, Order("advance", 1, 3), 6, 1, 1)
    assert [g[n].status for n in (2, 3, 4)] == ["out", "out", "ready"]
    assert g.question is None


@pytest.mark.parametrize(("x", "chance"), [(13.5, Fraction(1, 3)), (15, Fraction(1, 4))])
def test_daemon_lore_helps_a_friend_within_three_inches(game, x, chance):
    g = game(
        [TROOPER, gifted("Daemon Lore")],
        ["Daemonhost: Carapace Armour"],
        at=[(10, 10), (x, 10), (10, 20)],
    )
    assert g.shoot().chance(Order("shoot", 1, 3, option="lasgun")) == chance


@pytest.mark.parametrize(("near", "hits"), [("yes", True), ("no", False)])
def test_on_a_real_table_the_players_say_whether_daemon_lore_is_near(game, near, hits):
    lists = [TROOPER, gifted("Daemon Lore")], ["Daemonhost: Carapace Armour"]
    g = game(*lists, companion=True).play("Deployment", (6, 1)).next_turn()
    g.shoot(Order("shoot", 1, 3, option="lasgun"), near, 3)
    assert any("a hit" in line for line in g.log) == hits


def test_a_defensive_master_breaks_away_without_a_free_attack(game):
    away = Order("move", 1, at=(10, 5))
    assert game([TROOPER], [TROOPER], at=TOUCHING).move(away, 6, 1)[1].status == "out"
    assert game([gifted("Defensive Master")], [TROOPER], at=TOUCHING).move(away)[1].at == (10, 5)


def test_a_desperate_shot_hits_on_less_and_ruins_the_gun(game):
    desperate = Order("desperate", 1, 2, option="lasgun")
    assert game([TROOPER], [TROOPER], at=APART).shoot().refusal(desperate)
    g = game([gifted("Desperate Shot")], [TROOPER], at=APART).shoot(desperate, 2, 4)
    assert g[2].status == "down"
    assert g.shoot().refusal(SHOT)
    assert (
        game([gifted("Desperate Shot")], [TROOPER], at=APART).shoot(desperate, 1, 1)[1].status
        == "out"
    )


def test_a_ground_fighter_gives_no_bonus_when_down(game):
    for foe, dice, status in ((TROOPER, (3, 1), "out"), (gifted("Ground Fighter"), (3,), "down")):
        g = game([TROOPER], [foe], at=TOUCHING)
        g[2].status = "down"
        assert g.fight(*dice)[2].status == status


def test_gun_kata_gives_one_second_shot(game):
    at, second = [*APART, (12, 20), (14, 20)], Order("shoot", 1, 3, option="lasgun")
    assert game([TROOPER], [f"3 {TROOPER}"], at=at).shoot(SHOT, 6, 1).question.side == 1
    g = game([gifted("Gun Kata")], [f"3 {TROOPER}"], at=at).shoot(SHOT, 6, 1, second, 6, 1)
    assert (g[3].status, g.question.side) == ("out", 1)


def test_an_inhuman_climber_pays_for_height_as_for_ground(game):
    blocks = [Feature("wall", 11, 0, 4, 48, 3)]
    up = Order("move", 1, at=(12.5, 10), option="3")
    assert game([TROOPER], [TROOPER], at=APART, features=blocks).move().refusal(up)
    g = game([gifted("Inhuman Climber")], [TROOPER], at=APART, features=blocks).move()
    assert g.refusal(Order("move", 1, at=(14, 10), option="3"))
    assert g.move(up)[1].height == 3


def test_terror_stops_a_charge_and_scatters_the_charged(game):
    assert game([TROOPER], [TROOPER], at=NEAR).move(CHARGE)[1].contacts == (2,)
    assert game([TROOPER], [gifted("Terror")], at=NEAR).move(CHARGE, 3)[1].at == (10, 10)
    assert game([gifted("Terror")], [TROOPER], at=NEAR).move(CHARGE, 3, 1)[1].contacts == (2,)
    g = game([gifted("Terror")], [TROOPER], at=NEAR).move(CHARGE, 3, 5)
    assert (g[2].at, g[1].contacts) == ((10, 20), ())
    assert g.refusal(Order("move", 2, at=(10, 18)))
    assert not g.refusal(Order("move", 2, at=(10, 24)))


def test_a_terrifying_figure_is_still_so_when_knocked_down(game):
    g = game([TROOPER], [gifted("Terror")], at=NEAR)
    g[2].status, g[2].fell = "down", 1
    assert "Terror test (50%)" in g.move().preview(CHARGE).working[0]
    assert g.move(CHARGE, 3)[1].at == (10, 10)


def test_a_flamethrower_makes_a_desperate_shot(game):
    flame = Order("desperate", 1, 2, option="flamethrower")
    g = game(
        ["Stormtrooper: Flamethrower, Desperate Shot"], ["Space Marine: Power Armour"], at=NEAR
    )
    assert g.shoot(flame, 2, 1)[2].status == "out"
    assert g[1].broken == ("flamethrower",)


def test_a_flamethrower_in_a_torrent_of_fire_causes_one_hit(game):
    at = [(10, 10), (12, 10), (10, 15), (12, 15)]
    g = game(["2 Stormtrooper: Flamethrower"], [f"2 {TROOPER}"], at=at)
    g.shoot(Order("shoot", 1, 3, option="flamethrower", others=(2,)), 2, 1)
    assert (g[3].status, g.question.kind, g.asked) == ("out", "shoot", 1)


@pytest.mark.parametrize(
    ("weapon", "first", "second"),
    [
        (
            "Flamethrower",
            (Order("shoot", 1, 2, option="flamethrower"), 6, 1),
            (Order("shoot", 1, 3, option="flamethrower"), 6, 1),
        ),
        (
            "Grenade Launcher",
            (Order("throw", 1, at=(10, 20), option="grenade-launcher"), 1, 6, 1),
            (Order("throw", 1, at=(18, 12), option="grenade-launcher"), 1, 6, 1),
        ),
    ],
)
def test_gun_kata_works_with_any_ranged_weapon(game, weapon, first, second):
    at = [*APART, (18, 12), (10, 2)]
    g = game([f"Stormtrooper: {weapon}, Gun Kata"], [f"3 {TROOPER}"], at=at)
    g.shoot(*first, *second)
    assert (g[2].status, g[3].status, g.asked) == ("out", "out", 1)


def test_a_stalwart_figure_rerolls_terror(game):
    assert game([gifted("Stalwart")], [gifted("Terror")], at=NEAR).move(CHARGE, 3, 4)[1].contacts


@pytest.mark.parametrize(("x", "dice", "contacts"), [(16, (), (3,)), (18, (3,), ())])
def test_faith_within_six_inches_needs_no_terror_test(game, x, dice, contacts):
    g = game(
        [TROOPER, gifted("Invoke Faith")], [gifted("Terror")], at=[(10, 10), (x, 10), (10, 15)]
    )
    assert g.move(Order("charge", 1, 3), *dice)[1].contacts == contacts


def test_iron_discipline_shoots_the_first_to_balk_and_steadies_the_rest(game):
    at = [(10, 10), (12, 10), (14, 8), (10, 15)]
    g = game([f"2 {TROOPER}", gifted("Iron Discipline")], [gifted("Terror")], at=at)
    g.move(Order("charge", 1, 4), 3, Order("charge", 2, 4), 3, 4)
    assert (g[1].status, g[2].contacts) == ("out", (4,))


@pytest.mark.parametrize(
    ("troop", "status"),
    [("Stormtrooper", "out"), ("Fallen Guardsman", "out"), ("Space Marine", "ready")],
)
def test_iron_discipline_shoots_only_a_guardsman(game, troop, status):
    at = [(10, 10), (14, 8), (30, 8), (10, 15)]
    g = game([troop, gifted("Iron Discipline"), "Inquisitor"], [gifted("Terror")], at=at)
    assert g.move(Order("charge", 1, 4), 1)[1].status == status


def test_only_a_guardsman_is_steadied_by_an_execution(game):
    at = [(10, 10), (12, 10), (14, 8), (30, 8), (10, 15)]
    side = [TROOPER, "Adeptus Arbites", gifted("Iron Discipline"), "Inquisitor"]
    g = game(side, [gifted("Terror")], at=at).move(Order("charge", 1, 5), 3)
    assert g[1].status == "out"
    assert "(50%)" in g.preview(Order("charge", 2, 5)).working[0]


@pytest.mark.parametrize(
    ("leader", "answers"),
    [
        ("Inquisitor", (Order("charge", 1, 3), 1)),
        (f"{TROOPER}, Power Fist", (Order("charge", 1, 3), 1)),
        ("Inquisitor: Warpfire", (Order("cast", 1, 3, option="warpfire"), 1, 1, 2)),
    ],
)
def test_iron_discipline_never_shoots_the_leader(game, leader, answers):
    at = [(10, 10), (21, 10), (10, 15)]
    g = game([leader, gifted("Iron Discipline")], [gifted("Terror")], at=at)
    assert g.move(*answers)[1].status == "ready"


def test_iron_discipline_shoots_a_possessed_psyker(game):
    g = game(
        ["Approved Psyker: Warpfire", gifted("Iron Discipline")],
        [TROOPER],
        at=[(10, 10), (14, 10), (10, 30)],
    )
    assert g.move(Order("cast", 1, 3, option="warpfire"), 1, 1)[1].status == "out"


@pytest.mark.parametrize(("friend", "status"), [(TROOPER, "down"), (gifted("Medic"), "ready")])
def test_a_medic_in_contact_helps_a_friend_up(game, friend, status):
    g = game([TROOPER, friend], [TROOPER], at=[*TOUCHING, (30, 30)])
    g[1].status = "down"
    assert g.move(5)[1].status == status


@pytest.mark.parametrize(
    ("friend", "dice", "order"),
    [(TROOPER, (3, 4), [1, 0]), (gifted("Nose for Trouble"), (3, 4, 4, 4), [0, 1])],
)
def test_a_nose_for_trouble_wins_the_initiative(game, friend, dice, order):
    g = game(
        ["Interrogator: Power Armour, Power Fist", friend], ["Interrogator"], at=[*APART, (30, 30)]
    )
    assert g.play("Movement", dice).state.initiative == order


def test_a_sniper_who_stays_put_ignores_cover(game):
    assert game([TROOPER], [TROOPER], at=APART, features=[WOOD]).shoot().chance(SHOT) == Fraction(
        1, 12
    )
    g = game([gifted("Sniper")], [TROOPER], at=APART, features=[WOOD])
    assert g.shoot().chance(SHOT) == Fraction(1, 4)
    assert g.move(Order("move", 1, at=(10, 11))).shoot().chance(SHOT) == Fraction(1, 12)


@pytest.mark.parametrize(
    ("ability", "x", "immune"),
    [("Untouchable", 11, True), ("Untouchable", 13, False), ("untouchable-aura", 13, True)],
)
def test_an_untouchable_keeps_powers_off_those_beside_it(game, ability, x, immune):
    g = game([gifted("Warpfire")], [TROOPER, gifted(ability)], at=[*APART, (x, 20)]).move()
    assert g.refusal(Order("cast", 1, 3, option="warpfire"))
    assert bool(g.refusal(Order("cast", 1, 2, option="warpfire"))) == immune


def test_an_untouchable_never_gangs_up(game):
    at = [(9, 10), (11, 10), (10, 9), (10, 10)]
    g = game([f"2 {TROOPER}", gifted("Untouchable")], [TROOPER], at=at).fight()
    assert not g.refusal(Order("strike", 1, 4, others=(2,)))
    assert g.refusal(Order("strike", 1, 4, others=(3,)))


@pytest.mark.parametrize(
    ("god", "order", "plain", "blessed"),
    [
        ("Khorne", SHOT, Fraction(1, 4), Fraction(1, 6)),
        ("Nurgle", Order("shoot", 2, 1, option="lasgun"), Fraction(1, 4), Fraction(1, 6)),
    ],
)
def test_a_god_changes_the_odds(game, god, order, plain, blessed):
    for options, chance in (((), plain), ((god,), blessed)):
        g = game(
            [TROOPER], [TROOPER], at=APART, first={"faction": "Enemies of Man", "options": options}
        )
        assert g.shoot(*[END] * (order.actor - 1)).chance(order) == chance


def test_slaanesh_is_quicker_and_ignores_terror(game):
    first = {"faction": "Enemies of Man", "options": ("Slaanesh",)}
    g = game([TROOPER], [gifted("Terror")], at=[(10, 10), (10, 17.9)], first=first)
    assert g.move(CHARGE)[1].contacts == (2,)
