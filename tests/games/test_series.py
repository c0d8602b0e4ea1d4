import json
import shlex
from collections import Counter
from fractions import Fraction

import pytest

from crusade_manager.core.dice import odds_of
from crusade_manager.core.series import Series
from crusade_manager.games import GAMES, built_in_editions
from crusade_manager.games.crusade.dice.combat import melee as dice_melee
from crusade_manager.games.crusade.dice.combat import shooting as dice_shooting
from crusade_manager.games.crusade.dice.combat.situations import forms as dice_forms
from crusade_manager.games.crusade.dice.profiles import WeaponProfile as DiceWeapon
from crusade_manager.games.crusade.rules.combat import shooting as rules_shooting
from crusade_manager.games.crusade.rules.combat.situations import forms as rules_forms
from crusade_manager.games.crusade.rules.pool import parse_pool
from crusade_manager.games.crusade.rules.profiles import WeaponProfile as RulesWeapon

EDITIONS = built_in_editions()
REPEATED = [(game, key) for game in GAMES for key in GAMES[game].combat().carry_over]


def series(game, action, times=1, **values):
    rules = GAMES[game].combat()
    situation = rules.situation(action)
    return Series(rules, situation, EDITIONS[game].catalogue, situation.start | values, times)


def chances(*how, **values):
    odds = series(*how, **values).prepared.odds()
    return {outcome.key: chance for outcome, chance in (*odds.outcomes, *odds.also)}


@pytest.mark.parametrize(("game", "action"), REPEATED)
def test_every_series_adds_up_harms_more_and_can_be_rolled(game, action):
    one, three = (series(game, action, times).prepared for times in (1, 3))
    odds = three.odds()
    assert sum(chance for _, chance in odds.outcomes) == 1
    # Only a dive and a knockdown change a target that is unharmed.
    alike = action != "grenade" and (game, action) != ("dice-crusade", "mind-war")
    assert (odds.harm() == 1 - (1 - one.odds().harm()) ** 3) == alike
    assert odds.harm() > one.odds().harm()
    assert three.roll(1).outcome in dict(odds.outcomes)


def test_four_shots_agree_with_a_count_by_hand(cli):
    """5+ to hit, or 3+ once it is down. On the Grit die 1 to 3 is out, and 4 is down."""
    up, down, out = Fraction(1), Fraction(0), Fraction(0)
    for _ in range(4):
        hits_up, hits_down = up / 3, down * 2 / 3
        out += (hits_up + hits_down) / 2
        up, down = up - hits_up * 2 / 3, down + hits_up / 6 - hits_down / 2
    command = shlex.split("odds iten shoot --value 2 --weapon Lasgun --armour 8 --grit 4")
    outcomes = json.loads(cli(*command, "--times", "4", "--json")[1])["outcomes"]
    assert (outcomes["out"], outcomes["knocked-down"]) == (str(out), str(down))
    assert outcomes["miss"] == "16/81"
    assert cli(*command, "--times", "1") == cli(*command)
    text = cli(*command, "--helpers", "3")[1]
    assert "4 separate attacks do better than the Torrent of Fire" in text
    assert f"41.7% to take it out.\n  Separately: 63.4% to harm, {float(out):.1%}" in text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("asc shoot --hit 1D --armour 9 --times 0", "--times"),
        ("asc shoot --hit 1D --armour 9 --times many", "whole number"),
        ("iten survival --grit 4 --times 2", "cannot be repeated"),
    ],
)
def test_a_bad_number_of_attacks_is_refused(cli, command, cause):
    status, _, err = cli("odds", *command.split())
    assert (status, cause in err) == (2, True)


def test_fate_stays_spent():
    """With one Fate point it takes two hits of three, each on 7+."""
    assert chances("asc", "shoot", 3, target_fate=1)["killed"] == Fraction(1, 2)


def test_a_vehicle_that_loses_armour_is_easier_to_damage():
    first, second = (chances("iten", "vehicle", armour=armour) for armour in (7, 6))
    goes_on = 1 - first["armour"] - first.get("fire", 0) - first.get("explodes", 0)
    burns = first["fire"] * (1 + goes_on) + first["armour"] * second["fire"]
    assert chances("iten", "vehicle", 2, armour=7)["fire"] == burns


@pytest.mark.parametrize("graze", ["wound", "stun"])
def test_rules_crusade_shots_agree_with_the_battles_model(graze):
    arm = RulesWeapon(name="", dice=parse_pool("1R+1W"), graze=graze)

    def volley(dice):
        target = rules_forms.form_model(hits=2, armour=1)
        for _ in range(3):
            if not target.out:
                target = dice.step(shot, target)
        return target.out

    def shot(dice, target):
        aim = rules_shooting.Target(target)
        return rules_shooting.shoot(dice, rules_forms.form_model(), arm, aim)[0].model

    found = chances("rules-crusade", "shoot", 3, attack="1R+1W", hits=2, graze=graze)
    for fate in ("killed", "knocked-out"):
        assert found.get(fate) == odds_of(volley).get(fate)


@pytest.mark.parametrize("action", ["shoot", "melee"])
def test_dice_crusade_attacks_agree_with_the_battles_model(action):
    arm = DiceWeapon(name="", dice=3, effects=frozenset({"knockdown"}))
    attacker = dice_forms.form_model(melee=arm)

    def attack(dice, target):
        if target.killed:
            return target
        if action == "shoot":
            aim = dice_shooting.Target(target)
            return target.after(dice_shooting.shoot(dice, attacker, arm, aim).harm)
        sides = dice_melee.fighters(attacker, target)
        return target.after(dice_melee.clash(dice, *sides).on_defender)

    start = dice_forms.form_model(hits=3, defence=3, melee=DiceWeapon(name="", dice=3))
    taken = Counter()
    for target, chance in odds_of(lambda dice: dice.stages(start, *[attack] * 3)).items():
        taken[target.taken] += chance
    values = {
        "shoot": {"defence": 3, "hits": 3, "effects": ("knockdown",)},
        "melee": {"defender": 3, "defender_hits": 3, "attacker_effects": ("knockdown",)},
    }
    found = chances("dice-crusade", action, 3, **values[action])
    assert all(found[str(hits)] == chance for hits, chance in taken.items() if hits)


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("iten", {"helpers": 2}),
        ("rules-crusade", {"attacker": "1R", "mob": "2R", "defender_hits": 2}),
        ("dice-crusade", {"attacker": 2, "mob": 4, "defender_hits": 2}),
    ],
)
def test_a_joint_melee_attack_is_set_against_its_figures_one_by_one(game, values):
    joint = series(game, "melee", **values)
    found = joint.comparison()
    assert (found.times, found.together.harm) == (3, joint.prepared.odds().harm())
    assert found.apart.harm == series(game, "melee", 3, **found.values).prepared.odds().harm()


@pytest.mark.parametrize("game", GAMES)
def test_a_catalogue_type_has_the_weapons_that_it_arrives_with(game):
    edition, rules = EDITIONS[game], GAMES[game].combat()
    types = {figure.name: figure.detail for figure in rules.types(edition.catalogue)}
    marines = [name for name in ("Space Marine", "Chaos Space Marine") if name in types]
    assert all("Bolter" in types[name] for name in marines)
    for troop in edition.catalogue.in_slot("type"):
        gear = getattr(troop, "usual_gear", getattr(troop, "gear", ()))
        weapons = [edition.catalogue[item] for item in gear if troop.name in types]
        names = [w.name for w in weapons if edition.catalogue.kind_of(w).key == "weapon"]
        assert all(name in types[troop.name] for name in names), troop.name
