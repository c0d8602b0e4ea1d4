from fractions import Fraction

import pytest

from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.combat import RULES
from crusade_manager.games.iten.combat.strikes import Circumstances, blow
from crusade_manager.games.iten.profiles import Profile, profiles_of

F = Fraction
GUARDSMAN = {"value": 2, "weapon": "lasgun", "armour": 7, "grit": 4}
GANGER = {"value": 1, "weapon": "combat-knife", "armour": 7, "grit": 4}


@pytest.fixture
def setup(catalogue):
    return lambda action, **values: RULES.situation(action).set_up(catalogue, values)


@pytest.fixture
def odds(setup):
    """The chance of each outcome and, under "+key", of each side event."""

    def chances(action, **values):
        found = setup(action, **values).odds()
        return {o.key: p for o, p in found.outcomes} | {f"+{e.key}": p for e, p in found.also}

    return chances


@pytest.mark.parametrize(
    ("example", "action", "value", "weapon", "armour", "more", "needed"),
    [
        (1, "shoot", 4, "bolt-pistol", 8, {"cover": "hard"}, 4),
        (2, "shoot", 2, "lasgun", 6, {"target_speed": 1}, 4),
        (3, "shoot", 2, "lasgun", 10, {}, 7),
        (3, "shoot", 2, "lasgun", 10, {"helpers": 3}, 4),
        (4, "melee", 4, "power-weapon", 8, {}, 2),
        (4, "melee", 3, "chainsword", 7, {}, 2),
        (5, "melee", 1, "combat-knife", 7, {}, 6),
        (5, "melee", 1, "combat-knife", 7, {"outnumber": True}, 5),
        (5, "melee", 1, "sword", 6, {}, 4),
        (6, "melee", 1, "combat-knife", 7, {"outnumber": True}, 5),
        (7, "melee", 1, "combat-knife", 7, {"outnumber": True, "helpers": 1}, 4),
        (7, "melee", 1, "combat-knife", 7, {"outnumber": True, "helpers": 2}, 3),
    ],
)
def test_worked_examples(odds, example, action, value, weapon, armour, more, needed):
    found = odds(action, value=value, weapon=weapon, armour=armour, grit=4, **more)
    assert found["miss"] == F(needed - 1, 6), f"example {example}"


def test_example_6_hits_each_ganger_on_anything_but_a_1(odds):
    assert odds("split", value=4, weapon="power-weapon", armour=6, grit=4)["+all-hit"] == F(25, 36)


def test_example_8_knocks_the_marine_down_and_stands_him_up(setup, odds):
    assert setup("grit", grit=3).resolve([3]).outcome.key == "knocked-down"
    assert odds("stand", grit=3, standing_penalty=2, equal_stands=True)["stands"] == F(2, 6)
    assert odds("stand", grit=3, standing_penalty=2)["stands"] == F(1, 6)


@pytest.mark.parametrize(
    ("changes", "needed"),
    [
        ({}, 4),
        ({"cover": "soft"}, 5),
        ({"cover": "soft", "half_seen": True}, 6),
        ({"cover": "fortified"}, 7),
        ({"zone_of_shadows": True}, 5),
        ({"zone_of_shadows": True, "cover": "soft"}, 5),
        ({"cover": "hard", "half_seen": True, "sniper": True}, 4),
        ({"cover": "hard", "sniper": True, "moved": True}, 6),
        ({"cover": "hard", "warpstare": True}, 4),
        ({"cover": "hard", "warpstare": True, "untouchable": True}, 6),
        ({"cover": "hard", "weapon": "flamethrower", "shield": True}, 4),
        ({"target_speed": -1}, 4),
        ({"down": True}, 2),
        ({"quarry": True}, 3),
        ({"daemon_lore": True}, 4),
        ({"daemon_lore": True, "daemon": True}, 3),
        ({"blessed_weapon": True}, 3),
        ({"blessed_armour": True}, 5),
        ({"desperate": True}, 2),
    ],
)
def test_what_changes_a_shot(odds, changes, needed):
    assert odds("shoot", **GUARDSMAN | changes)["miss"] == F(needed - 1, 6)


@pytest.mark.parametrize(
    ("changes", "needed"),
    [
        ({"down": True}, 4),
        ({"down": True, "ground_fighter": True}, 6),
        ({"weapon": ""}, 6),
        ({"weapon": "improvised-weapon"}, 7),
    ],
)
def test_what_changes_a_blow(odds, changes, needed):
    assert odds("melee", **GANGER | changes)["miss"] == F(needed - 1, 6)


def test_a_gun_is_no_better_than_a_fist_in_melee(odds):
    assert odds("melee", **GANGER | {"weapon": "plasma-pistol"}) == odds("melee", **GANGER)


@pytest.mark.parametrize(
    ("changes", "out"),
    [
        ({}, 2),
        ({"weapon": "hellgun"}, 3),
        ({"weapon": "hellgun", "venom": True}, 5),
        ({"weapon": "lascannon", "true_grit": True}, 4),
        ({"grit_bonus": 1}, 1),
        ({"weapon": "meltagun", "grit_bonus": 1, "down": True}, 2),
    ],
)
def test_what_changes_the_grit_roll(odds, changes, out):
    assert odds("grit", grit=3, **changes)["out"] == F(out, 6)


@pytest.mark.parametrize(
    ("action", "values", "key", "chance"),
    [
        ("shoot", GUARDSMAN | {"desperate": True, "own_grit": 3}, "+shooter-out", F(1, 18)),
        ("shoot", GUARDSMAN | {"gun_kata": True}, "+second-shot", F(1, 3)),
        ("melee", GANGER | {"combat_master": True}, "+advance", F(1, 9)),
        ("disengage", GANGER, "out", F(1, 12)),
        ("disengage", GANGER | {"defensive_master": True}, "no-attack", 1),
        ("disengage", GANGER | {"engaged": True}, "no-attack", 1),
        ("split", GANGER | {"value": 4, "shares": "3, 1"}, "+all-hit", F(1, 2) * F(1, 6)),
        ("flame", {"value": 0, "armour": 6, "grit": 4, "targets": 2}, "2", F(1, 9)),
        ("flame", {"value": 0, "armour": 6, "grit": 4, "targets": 2}, "0", F(1, 2) + F(1, 9)),
        ("flame", {"value": 0, "armour": 12, "grit": 4, "hulk": True}, "1", F(2, 3)),
        ("grenade", {"value": 2, "armour": 6, "grit": 4}, "1", F(2, 3) * F(1, 4)),
        ("grenade", {"value": 0, "armour": 9, "grit": 4, "hulk": "tight"}, "1", F(2, 3) * F(3, 4)),
        ("warpfire", {"value": 0, "armour": 6, "grit": 4}, "out", F(1, 4)),
        ("warpfire", {"value": 0, "armour": 6, "grit": 4, "puritan": True}, "out", F(1, 8)),
        ("warpfire", {"value": 0, "armour": 6, "grit": 4, "untouchable": True}, "immune", 1),
        ("stand", {"grit": 6, "standing_penalty": 3}, "stands", F(1, 6)),
        ("stand", {"grit": 4, "medic": True}, "stands", F(1, 2)),
        ("stand", {"grit": 2, "medic": True, "grit_bonus": 1}, "stands", F(5, 6)),
        ("terror", {"grit": 4, "charged": True, "iron_discipline": True}, "flees", F(1, 2)),
        ("terror", {"grit": 4, "stalwart": True}, "balks", F(1, 4)),
        ("terror", {"grit": 4, "untouchable": True}, "balks", F(1, 2)),
        ("terror", {"grit": 4, "untouchable": True, "daemon_foe": True}, "balks", F(1, 4)),
        ("terror", {"grit": 4, "iron_discipline": True}, "executed", F(1, 2)),
        ("terror", {"grit": 4, "iron_discipline": True, "example_made": True}, "balks", F(1, 4)),
        ("terror", {"grit": 6, "faith": True}, "steady", 1),
        ("terror", {"grit": 6, "fearless": True}, "steady", 1),
        ("power", {"own_grit": 5}, "possessed", F(1, 9)),
        ("power", {"own_grit": 5, "own_daemon": True}, "fails", F(2, 3)),
        ("power", {"own_grit": 2, "own_grit_bonus": 1}, "works", F(5, 6)),
        ("power", {"own_grit": 4, "power": "dominatus", "grit": 4}, "works", F(1, 4)),
        ("power", {"own_grit": 4, "power": "dominatus", "puritan": True}, "works", F(1, 8)),
        ("power", {"own_grit": 4, "power": "true-grit", "untouchable": True}, "resisted", F(1, 2)),
        ("vehicle", {"value": 0, "weapon": "lasgun", "armour": 7}, "armour", F(1, 18)),
        ("vehicle", {"value": 4, "weapon": "meltagun", "armour": 7}, "explodes", F(1, 12)),
        ("ram", {"own_armour": 8, "armour": 9, "inches": 11}, "miss", F(1, 2)),
        ("ram", {"own_armour": 8, "armour": 9, "inches": 11, "ram": True}, "miss", F(1, 3)),
        ("ram", {"own_armour": 8, "armour": 9, "inches": 2}, "+rammer-crew", F(1, 18)),
        ("crash", {"own_armour": 9, "inches": 6}, "miss", F(5, 6)),
        ("run-over", {"value": 1, "armour": 7, "grit": 4}, "+strikes-back", F(1, 3)),
        ("bail-out", {"grit": 4, "inches": 0, "skimmer": True}, "unharmed", 1),
        ("bail-out", {"grit": 4, "inches": 9}, "knocked-down", F(1, 2)),
        ("bail-out", {"grit": 4, "inches": 10}, "out", F(1, 2)),
        ("bail-out", {"grit": 4, "inches": 1, "skimmer": True}, "out", F(1, 2)),
        ("explosion", {"grit": 3}, "out", F(1, 3)),
        ("breach", {"weapon": "meltagun", "bulkhead": "light"}, "breached", 1),
        ("breach", {"weapon": "power-fist", "bulkhead": "light"}, "breached", F(5, 6)),
        ("breach", {"weapon": "chainfist", "bulkhead": "hull"}, "breached", F(1, 3)),
        ("decompression", {"grit": 4, "rolls": 3}, "unharmed", F(1, 8)),
        ("initiative", {"own_speed": 1, "own_nose": True}, "first", F(26, 36)),
        ("run", {"speed": 2}, "8", F(1, 6)),
        ("run", {"speed": 2, "flat_run": True}, "3", 1),
        ("jump", {"grit": 3}, "knocked-down", F(1, 3)),
        ("survival", {"grit": 4}, "misses-next-game", F(1, 6)),
        ("survival", {"grit": 4, "grit_bonus": 1, "medic": True}, "dead", F(1, 6)),
        ("survival", {"grit": 4, "hard_to_kill": True, "medic": True}, "dead", F(1, 9)),
        ("survival", {"grit": 6, "possessed": True}, "dead", F(5, 6)),
        ("survival", {"grit": 6, "possessed": True, "chaos": True}, "ready", 1),
    ],
)
def test_chances_worked_out_by_hand(odds, action, values, key, chance):
    assert odds(action, **values)[key] == chance


def test_both_figures_can_fall_in_one_exchange_unless_one_is_down(odds):
    both = GANGER | {"own_armour": 5, "own_grit": 4, "target_value": 1}
    assert odds("exchange", **both)["both-out"] == F(1, 12) * F(1, 4)
    assert set(odds("exchange", **both, down=True)) == {"target-out", "target-down", "no-harm"}


def test_a_flame_asks_for_no_die_after_a_miss(setup):
    played = setup("flame", value=0, armour=6, grit=4, targets=3).resolve([6, 1, 2])
    assert played.outcome.key == "1"


def test_real_dice_are_told_with_their_working(setup):
    played = setup("shoot", **GUARDSMAN | {"weapon": "hellgun"}).resolve([3, 5])
    assert [step for step in played.steps if isinstance(step, str)] == [
        "3 + 5 = 8 against armour 7: a hit.",
        "5 − 1 = 4 equals Grit 4.",
    ]
    assert played.sentence == "The target is knocked down."


@pytest.mark.parametrize(
    ("action", "values", "cause"),
    [
        ("shoot", GANGER, "has no range"),
        ("flame", GUARDSMAN, "not a flamethrower"),
        ("grenade", GUARDSMAN, "has no blast"),
        ("breach", {"weapon": "lasgun"}, "cannot breach"),
        ("split", GANGER, "cannot be split"),
        ("split", GANGER | {"value": 4, "shares": "3,2"}, "cannot be split"),
        ("split", GANGER | {"shares": "half"}, "share of each foe"),
    ],
)
def test_what_cannot_be_done_is_refused(setup, action, values, cause):
    with pytest.raises(Refusal, match=cause):
        setup(action, **values)


@pytest.mark.parametrize("trick", ["sniper", "warpstare"])
@pytest.mark.parametrize("weapon", ["grenade", "grenade-launcher"])
def test_cover_always_counts_against_a_grenade(odds, weapon, trick):
    lob = GUARDSMAN | {"weapon": weapon, "cover": "soft", trick: True}
    assert odds("shoot", **lob)["miss"] == F(5, 6)


def test_only_an_untouchable_ignores_a_mask_of_death(odds):
    assert odds("terror", grit=4, masked=True)["steady"] == F(1, 2)
    assert odds("terror", grit=4, masked=True, untouchable=True) == {"steady": 1}


@pytest.mark.parametrize(
    ("changes", "needed"),
    [
        ({}, 4),
        ({"desperate": True}, 2),
        ({"zone_of_shadows": True}, 5),
        ({"cover": "hard", "warpstare": True}, 4),
    ],
)
def test_what_changes_a_shot_at_a_vehicle(odds, changes, needed):
    found = odds("vehicle", value=2, weapon="meltagun", armour=10, **changes)
    assert found["miss"] == F(needed - 1, 6)


def test_an_untouchable_gains_nothing_from_a_blessed_weapon(catalogue, retinue):
    army = retinue("Interrogator: Sword", "Interrogator: Sword, Untouchable")
    plain, blank = profiles_of(catalogue, army)
    blessed = Circumstances(blessed_weapon=True)
    foe = Profile(armour=7)
    assert [blow(p, p.melee_attack, foe, blessed).hit_roll.needed for p in (plain, blank)] == [3, 4]


def test_a_breaching_charge_is_not_swung_every_turn(catalogue, retinue):
    army = retinue("Interrogator: Breaching Charge", "Interrogator", "Stormtrooper: Hellgun")
    sapper, unarmed, foe = profiles_of(catalogue, army)
    assert [attack.name for attack in sapper.attacks] == ["Breaching Charge", "Unarmed"]
    assert sapper.melee_attack == unarmed.melee_attack
    assert RULES.duel(sapper, foe) == RULES.duel(unarmed, foe)


@pytest.mark.parametrize(("gift", "first"), [("", F(21, 36)), ("Nose for Trouble", F(26, 36))])
def test_a_leader_brings_a_followers_nose_to_the_initiative(catalogue, retinue, odds, gift, first):
    leader, _ = RULES.figures(catalogue, retinue("Inquisitor", f"Interrogator: {gift}"))
    (preset,) = RULES.situation("initiative").attacker.presets(leader.profile)
    assert odds("initiative", **preset.values)["first"] == first


@pytest.mark.parametrize(("count", "noses"), [(1, [False, True]), (2, [True, True])])
def test_whoever_leads_gets_nothing_from_its_own_nose(catalogue, retinue, count, noses):
    army = retinue(f"{count} Interrogator: Nose for Trouble", "Space Marine")
    initiative = RULES.situation("initiative")
    for role, key in ((initiative.attacker, "own_nose"), (initiative.target, "nose")):
        presets = [role.presets(figure.profile)[0] for figure in RULES.figures(catalogue, army)]
        assert [preset.values[key] for preset in presets] == noses


def test_a_desperate_shot_earns_gun_katas_second_shot(odds):
    chances = odds("shoot", **GUARDSMAN, desperate=True, gun_kata=True)
    assert chances["+second-shot"] == chances["knocked-down"] + chances["out"] == F(5, 9)
