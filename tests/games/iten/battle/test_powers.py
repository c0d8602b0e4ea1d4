"""Each power changes a battle, and the bot uses it when it pays."""

from fractions import Fraction

import pytest

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order

END = Order("end")
GUNNER = "Stormtrooper: Carapace Armour, Lasgun"
APART = [(10, 10), (10, 20)]
CHAOS = {"faction": "Enemies of Man"}


def cast(power, target=0, at=None):
    return Order("cast", 1, target, at, power)


def shot(actor, target):
    return Order("shoot", actor, target, option="lasgun")


def psyker(power):
    return f"Interrogator: Carapace Armour, Lasgun, {power}"


def test_blessed_armour_is_harder_to_hit_for_three_turns(game):
    g = game([psyker("Bless Armour")], [GUNNER], at=APART)
    before = g.shoot(END).chance(shot(2, 1))
    g.move(cast("bless-armour", 1), 3)
    for _ in range(3):
        assert g.shoot(END).chance(shot(2, 1)) == before * Fraction(2, 3)
        g.next_turn().move()
    assert g.shoot(END).chance(shot(2, 1)) == before


def test_a_blessing_helps_only_the_weapon_that_was_touched(game):
    for weapon, chance in (("lasgun", Fraction(1, 3)), ("hands", Fraction(1, 4))):
        g = game([psyker("Bless Weapon")], [GUNNER], at=APART)
        assert g.move(cast("bless-weapon", 1), 3, weapon).shoot().chance(shot(1, 2)) == chance


def test_venom_turns_a_saved_hit_into_a_kill(game):
    assert game([psyker("Venom")], [GUNNER], at=APART).shoot(shot(1, 2), 6, 5)[2].status == "ready"
    g = game([psyker("Venom")], [GUNNER], at=APART).move(cast("venom", 1), 3, "lasgun")
    assert g.shoot(shot(1, 2), 6, 5)[2].status == "out"


def test_true_grit_saves_a_friend_in_contact(game):
    g = game(
        [psyker("True Grit"), GUNNER, GUNNER], [GUNNER], at=[(10, 10), (11, 10), (14, 10), (10, 20)]
    )
    assert "not touching" in g.move().refusal(cast("true-grit", 3))
    g.move(cast("true-grit", 2), 3).shoot(END, shot(4, 2), 6, 3).shoot(END, shot(4, 3), 6, 3)
    assert (g[2].status, g[3].status) == ("ready", "out")


def test_dominatus_makes_a_foe_cut_down_its_friend(game):
    lists, at = ([psyker("Dominatus")], [GUNNER, GUNNER]), [*APART, (14, 20)]
    assert game(*lists, at=at).move(cast("dominatus", 2), 3, 4)[2].at == (10, 20)
    g = game(*lists, at=at).move(cast("dominatus", 2), 3, 3, 6, 1, END)
    assert (g[3].status, g[3].by, g[2].side) == ("out", 1, 1)
    assert g[2].drained


def test_a_dominated_foe_shoots_a_friend_that_it_cannot_reach(game):
    g = game([psyker("Dominatus")], [GUNNER, GUNNER], at=[*APART, (30, 20)])
    assert g.move(cast("dominatus", 2), 3, 3, 6, 1)[3].status == "out"


def test_feet_of_lead_slow_those_who_fail_to_resist(game):
    g = game([psyker("Feet of Lead")], [GUNNER, GUNNER], at=[*APART, (14, 20)])
    g.move(cast("feet-of-lead", at=(12, 20)), 3, 3, 4, END)
    assert g.refusal(Order("move", 2, at=(10, 24)))
    assert not g.refusal(Order("move", 2, at=(10, 23)))
    assert not g.refusal(Order("move", 3, at=(14, 26)))
    assert not g.next_turn().move(END).refusal(Order("move", 2, at=(10, 26)))


TOWER = Feature("building", 12, 8, 4, 4, 9)


def test_levitation_reaches_a_roof_with_no_ladder(game):
    g = game([psyker("Levitate")], [GUNNER], at=APART, features=[TOWER])
    up = Order("move", 1, at=(13, 10), option="9")
    assert g.move().refusal(up)
    assert g.move(cast("levitate"), 3, up)[1].height == 9


def test_the_mask_of_death_stops_a_charge(game):
    lists, at, charge = (
        ([psyker("Mask of Death")], [GUNNER]),
        [(10, 10), (10, 15)],
        Order("charge", 2, 1),
    )
    assert game(*lists, at=at).move(END, charge)[2].contacts == (1,)
    assert game(*lists, at=at).move(cast("mask-of-death"), 3, END, charge, 3)[2].at == (10, 15)


RUBBLE = Feature("hard", 6, 11, 8, 4)


def test_the_path_of_light_crosses_cover_at_full_speed_only_along_its_lane(game):
    g = game([psyker("Path of Light")], [GUNNER], at=[(10, 10), (40, 40)], features=[RUBBLE])
    through = Order("move", 1, at=(10, 17))
    assert g.move().refusal(through)
    g.move(cast("path-of-light", at=(10, 12)), 3)
    assert not g.refusal(through)
    assert g.refusal(Order("move", 1, at=(13, 16)))
    assert g.next_turn().move().refusal(through)


WALL = Feature("wall", 0, 14, 48, 1, 6)


def test_the_path_of_shadows_goes_through_a_wall_in_place_of_a_move(game):
    g = game([psyker("Path of Shadows")], [GUNNER], at=[(10, 10), (40, 40)], features=[WALL])
    assert g.move().refusal(cast("path-of-shadows", at=(10, 23)))
    assert g.move(cast("path-of-shadows", at=(10, 22)), 3)[1].at == (10, 22)
    assert g.question.side == 1


def test_warpfire_is_a_shot_at_any_range(game):
    g = game([psyker("Warpfire")], [GUNNER], at=[(2, 2), (46, 46)])
    assert g.move().chance(cast("warpfire", 2)) == Fraction(4, 6) * Fraction(4, 6) * Fraction(3, 6)
    assert g.move(cast("warpfire", 2), 3, 3, 3)[2].status == "out"


def test_the_log_says_why_a_power_fails_when_its_psyker_escapes_possession(game):
    g = game([psyker("Warpfire")], [GUNNER], at=APART).move(cast("warpfire", 2), 1, 6)
    told = [text for text in g.log if "daemon" in text or "failed" in text]
    assert told == [
        "The power fails so badly that it draws a daemon.",
        "The daemon is fought off.",
        f"{g[1].name} has failed to use Warpfire, and can do no more this turn.",
    ]


def test_warpstare_shoots_through_a_wall(game):
    g = game([psyker("Warpstare")], [GUNNER], at=APART, features=[WALL])
    assert "out of sight" in g.shoot().refusal(shot(1, 2))
    assert g.move(cast("warpstare"), 3).shoot(shot(1, 2), 4, 1)[2].status == "out"


def test_a_zone_of_shadows_covers_those_within_six_inches(game):
    lists = [psyker("Zone of Shadows"), GUNNER, GUNNER], [GUNNER]
    g = game(*lists, at=[(10, 10), (16, 10), (18, 10), (10, 20)])
    g.move(cast("zone-of-shadows"), 3).shoot(END)
    assert (g.chance(shot(4, 2)), g.chance(shot(4, 3))) == (Fraction(1, 6), Fraction(1, 4))


def test_a_failed_power_costs_the_rest_of_the_turn(game):
    g = game([psyker("Warpfire")], [GUNNER], at=APART).move(cast("warpfire", 2), 2)
    assert g.question.side == 1
    assert g.shoot().question.side == 1


def test_no_power_is_used_in_melee(game):
    g = game([psyker("Mask of Death")], [GUNNER], at=[(10, 10), (10, 11)])
    assert g.move().refusal(cast("mask-of-death"))


def test_a_possessed_psyker_changes_sides_attacks_and_is_left_for_dead(game):
    g = game([psyker("Warpfire"), GUNNER], [GUNNER], at=[(10, 10), (14, 10), (10, 40)])
    g.move(cast("warpfire", 3), 1, 2, 1, 4)
    assert (g[1].side, g[1].contacts) == (1, (2,))
    g.fight(1, 1).next_turn().fight(1, 1)
    assert g[1].status == "out"
    fate = g.move(Order("stop")).result.fates[0]
    assert (fate.lost, fate.tags, fate.by) == (True, ("possessed",), None)


def test_a_possessed_servant_of_chaos_stays_loyal(game):
    g = game(["Unapproved Psyker: Warpfire"], [GUNNER], at=APART, first=CHAOS)
    g.move(cast("warpfire", 2), 1, 2, 3)
    assert (g[1].side, g[1].daemon) == (0, 4)
    assert "Grit 3+" in g.engine.picture(g.state).pieces[0].about


@pytest.mark.parametrize(
    ("end", "tags"),
    [
        (lambda g: g.shoot(END, shot(3, 1), 6, 1), ()),
        (lambda g: g.move(Order("rule", 1, option="out")), ()),
        (lambda g: g.next_turn().fight(), ("possessed",)),
        (lambda g: g, ("possessed",)),
    ],
    ids=["shot", "ruled out", "the daemon leaves", "the battle ends first"],
)
def test_only_a_psyker_whom_the_daemon_leaves_is_lost_to_possession(game, end, tags):
    side = ["Unapproved Psyker: Warpfire", "Chaos Cultist"]
    g = game(side, [GUNNER], at=[(10, 10), (40, 40), (10, 20)], first=CHAOS)
    end(g.move(cast("warpfire", 3), 1, 2, 1))
    g[1].drained = False
    fate = g.move(Order("stop")).result.fates[0]
    assert (fate.lost, fate.tags) == (True, tags)


def test_a_possessed_psyker_attacks_the_nearest_figure_of_any_side(game):
    g = game([psyker("Warpfire"), GUNNER], [GUNNER], at=[(10, 10), (15, 10), (10, 13)])
    g.move(cast("warpfire", 3), 1, 2, 1, 6, 1)
    assert (g[1].side, g[2].contacts, g[3].status) == (1, (), "out")


BRUTE = "Death-cult Assassin: Power Weapon"
SHOOTER = "Inquisitor: Lasgun"
SCENES = {
    "Bless Armour": (SHOOTER, ["2 Space Marine: Plasmagun"], APART, []),
    "Bless Weapon": ("Inquisitor: Plasmagun", ["Inquisitor: Power Armour"], APART, []),
    "Venom": (SHOOTER, ["Inquisitor"], APART, []),
    "True Grit": ("Daemonhost: Lasgun", ["2 Space Marine: Plasmagun"], APART, []),
    "Dominatus": ("Inquisitor", [f"2 {BRUTE}"], APART, []),
    "Feet of Lead": ("Inquisitor", [f"2 {BRUTE}"], APART, []),
    "Mask of Death": ("Space Marine", [f"2 {BRUTE}"], [(10, 10), (10, 17)], []),
    "Warpfire": ("Inquisitor", [GUNNER], APART, []),
    "Warpstare": (SHOOTER, [GUNNER], APART, [WALL]),
    "Zone of Shadows": ("Inquisitor: Power Armour", ["2 Space Marine: Plasmagun"], APART, []),
    "Path of Shadows": ("Inquisitor", [GUNNER], [(10, 10), (10, 45)], []),
    "Path of Light": ("Inquisitor", [GUNNER], [(10, 10), (10, 45)], [RUBBLE]),
    "Levitate": (SHOOTER, [GUNNER], [(10, 10), (30, 10)], [TOWER]),
}


@pytest.mark.parametrize("power", SCENES)
def test_the_bot_uses_a_power_that_pays(game, catalogue, power):
    own, foes, at, features = SCENES[power]
    g = game(
        [f"{own}{',' if ':' in own else ':'} {power}"],
        foes,
        at=[*at, (12, at[1][1])],
        features=features,
    )
    g[1].fixed = power not in ("Path of Shadows", "Path of Light", "Levitate")
    order = g.move().bot()
    assert (order.verb, order.option) == ("cast", catalogue.resolve(power, "powers").id)
