"""Each retinue's special rule, on the board and in the Resolver, against odds worked by hand."""

from fractions import Fraction

import pytest

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order
from crusade_manager.games.iten.combat import RULES

APART, TOUCHING = [(10, 10), (10, 20)], [(10, 10), (10, 11)]
WOOD = Feature("soft", 6, 19, 8, 2)
TROOPER = "Stormtrooper: Carapace Armour, Lasgun"
PLATED = "Stormtrooper: Power Armour"


def out(hits, fails):
    """The chance of one of so many faces that hit, and then one of so many that fail Grit."""
    return Fraction(hits, 6) * Fraction(fails, 6)


def shot(gun, target=2, **more):
    return Order("shoot", 1, target, option=gun, **more)


@pytest.fixture
def resolver(catalogue, retinue):
    """The Resolver's odds, with its form filled in from figures as the window fills it."""

    def odds(action, attacker, target, preset=0, **more):
        situation, values = RULES.situation(action), {}
        for role, line, n in (
            (situation.attacker, attacker, 0),
            (situation.target, target, preset),
        ):
            if line:
                (figure,) = RULES.figures(catalogue, retinue(line))
                values |= role.presets(figure.profile)[n].values
        prepared = situation.set_up(catalogue, situation.start | values | more)
        return {outcome.key: chance for outcome, chance in prepared.odds().outcomes}

    return odds


@pytest.mark.parametrize("troop", ["Imperial Guardsman", "Fire Warrior"])
def test_massed_fire_adds_one_to_a_torrent_and_nothing_to_a_lone_shot(game, resolver, troop):
    line = f"{troop}: Lasgun"
    g = game([f"2 {line}"], [PLATED], at=[(10, 10), (12, 10), (10, 20)]).shoot()
    torrent = shot("lasgun", 3, others=(2,))
    assert g.chance(shot("lasgun", 3)) == resolver("shoot", line, PLATED)["out"] == out(2, 3)
    assert g.chance(torrent) == resolver("shoot", line, PLATED, helpers=1)["out"] == out(4, 3)
    assert "Massed Fire +1 to hit" in g.preview(torrent).working


@pytest.mark.parametrize("troop", ["Scout Marine", "Skitarii Ranger"])
@pytest.mark.parametrize(("moved", "hits"), [(False, 3), (True, 2)])
def test_steady_aim_is_lost_by_moving(game, resolver, troop, moved, hits):
    line = f"{troop}: Lasgun"
    g = game([line], [PLATED], at=APART)
    g[1].moved = moved
    assert g.shoot().chance(shot("lasgun")) == out(hits, 3)
    assert resolver("shoot", line, PLATED, moved=moved)["out"] == out(hits, 3)
    assert resolver("vehicle", line, "Truck", moved=moved)["miss"] == 1 - Fraction(hits, 6)


def test_steady_aim_helps_a_flamethrower_but_not_warpfire(resolver):
    flamer = "Skitarii Ranger: Flamethrower"
    assert resolver("flame", flamer, PLATED, targets=1)["1"] == out(4, 4)
    assert resolver("flame", flamer, PLATED, targets=1, moved=True)["1"] == out(3, 4)
    assert resolver("warpfire", "Librarian: Warpfire", PLATED)["out"] == out(4, 3)


@pytest.mark.parametrize(("gun", "hits"), [("laspistol", 3), ("lasgun", 2)])
def test_fine_pistols_help_only_pistols(game, resolver, gun, hits):
    line = f"Voidsman: {gun}"
    assert game([line], [PLATED], at=APART).shoot().chance(shot(gun)) == out(hits, 3)
    assert resolver("shoot", line, PLATED)["out"] == out(hits, 3)


@pytest.mark.parametrize("troop", ["Ork Boy", "Hormagaunt"])
def test_a_mob_gets_two_for_outnumbering(game, resolver, troop):
    line = f"{troop}: Sword"
    g = game([f"2 {line}"], [PLATED], at=[(10, 10), (10, 12), (10, 11)]).fight()
    assert g.chance(Order("strike", 1, 3)) == out(4, 3)
    assert resolver("melee", line, PLATED, outnumber=True)["out"] == out(4, 3)
    assert resolver("melee", line, PLATED)["out"] == out(2, 3)
    assert game([line], [PLATED], at=TOUCHING).fight(4, 1)[2].status == "ready"


@pytest.mark.parametrize(("gun", "hits", "fails"), [("lasgun", 2, 4), ("hellgun", 4, 4)])
def test_poison_gives_a_penalty_to_a_weapon_that_has_none(game, resolver, gun, hits, fails):
    line = f"Kabalite Warrior: {gun}"
    assert game([line], [PLATED], at=APART).shoot().chance(shot(gun)) == out(hits, fails)
    assert resolver("shoot", line, PLATED)["out"] == out(hits, fails)


def test_poison_is_on_blades_but_not_on_bare_hands_and_spares_the_fallen(resolver):
    assert resolver("melee", "Wych: Sword", PLATED)["out"] == out(3, 4)
    assert resolver("melee", "Wych", PLATED)["out"] == out(2, 3)
    assert resolver("melee", "Wych: Sword", PLATED, down=True)["out"] == out(5, 3)


@pytest.mark.parametrize("troop", ["Battle Sister", "Squat Warrior", "Bloodletter"])
@pytest.mark.parametrize(
    ("shooter", "gun", "hits", "fails"),
    [
        ("Stormtrooper", "lasgun", 2, 3),
        ("Stormtrooper", "hellgun", 4, 3),
        ("Stormtrooper", "plasmagun", 5, 4),
        ("Kabalite Warrior", "lasgun", 2, 3),
    ],
)
def test_resilient_takes_one_off_a_penalty(game, resolver, troop, shooter, gun, hits, fails):
    line, target = f"{shooter}: {gun}", f"{troop}: Power Armour"
    assert game([line], [target], at=APART).shoot().chance(shot(gun)) == out(hits, fails)
    assert resolver("shoot", line, target)["out"] == out(hits, fails)


def test_resilient_counts_in_a_lone_grit_roll(resolver):
    assert resolver("grit", "", "Battle Sister", weapon="plasmagun")["out"] == Fraction(4, 6)


@pytest.mark.parametrize(("moved", "hits"), [(False, 3), (True, 1)])
def test_evasive_adds_to_speed_after_a_move(game, resolver, moved, hits):
    target = "Dire Avenger: Carapace Armour"
    g = game([TROOPER], [target], at=APART)
    g[2].moved = moved
    assert g.shoot().chance(shot("lasgun")) == out(hits, 3)
    assert resolver("shoot", TROOPER, target, preset=int(moved))["out"] == out(hits, 3)


@pytest.mark.parametrize(("features", "cover", "hits"), [((), "none", 3), ((WOOD,), "soft", 1)])
def test_dug_in_adds_to_cover(game, resolver, features, cover, hits):
    target = "Gang Fighter: Carapace Armour"
    g = game([TROOPER], [target], at=APART, features=features).shoot()
    assert g.chance(shot("lasgun")) == out(hits, 3)
    assert resolver("shoot", TROOPER, target, cover=cover)["out"] == out(hits, 3)
    assert resolver("shoot", f"{TROOPER}, Sniper", target, cover=cover)["out"] == out(3, 3)


@pytest.mark.parametrize(
    ("troop", "die", "status"),
    [("Necron Warrior", 3, "ready"), ("Necron Warrior", 2, "down"), ("Stormtrooper", 5, "down")],
)
def test_self_repair_stands_on_a_three_in_heavy_armour(game, troop, die, status):
    g = game([f"{troop}: Living Metal"], [TROOPER], at=APART)
    g[1].status = "down"
    assert g.next_turn().move(die)[1].status == status


def test_self_repair_in_the_resolver(resolver):
    assert resolver("stand", "", "Necron Warrior: Living Metal")["stands"] == Fraction(4, 6)
    assert resolver("stand", "", "Stormtrooper: Living Metal")["stands"] == Fraction(1, 6)


@pytest.mark.parametrize(
    ("priest", "x", "dice", "contacts"),
    [
        ("Chaplain", 19.5, (), (3,)),
        ("Chaplain", 21, (1,), ()),
        ("Ministorum Priest", 19.5, (1,), ()),
    ],
)
@pytest.mark.parametrize("features", [(), (Feature("hard", 13, 4, 3, 12),)])
def test_a_chaplains_faith_reaches_nine_inches_unseen(game, priest, x, dice, contacts, features):
    at = [(10, 10), (x, 10), (10, 15)]
    g = game([TROOPER, priest], [f"{TROOPER}, Terror"], at=at, features=features)
    assert g.move(Order("charge", 1, 3), *dice)[1].contacts == contacts
