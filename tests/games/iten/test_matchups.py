from fractions import Fraction

import pytest
from msgspec.structs import replace

from crusade_manager.core.dice import Seeded
from crusade_manager.games.iten.combat import RULES
from crusade_manager.games.iten.combat.attacks import resolve
from crusade_manager.games.iten.combat.grit import stands_up
from crusade_manager.games.iten.combat.matchups import MEASURES
from crusade_manager.games.iten.combat.psykers import possessed
from crusade_manager.games.iten.combat.strikes import Circumstances, blow


@pytest.fixture
def profiles(catalogue, retinue):
    return lambda *lines, **settings: [
        figure.profile for figure in RULES.figures(catalogue, retinue(*lines, **settings))
    ]


def test_a_duel_between_equals_is_even(profiles):
    duel = RULES.duel(*profiles("Space Marine: Chainsword", "Space Marine: Chainsword"))
    assert duel.first_wins == duel.second_wins
    assert (duel.both_fall > 0, duel.neither) == (True, 0)


def test_a_duel_may_be_one_sided_or_endless(profiles):
    weak, strong = profiles("Approved Psyker: Power Armour", "Inquisitor: Power Armour")
    assert RULES.duel(weak, strong).second_wins == 1
    assert RULES.duel(weak, weak).neither == 1


def test_a_duel_agrees_with_fights_played_out(profiles):
    pair = profiles("Space Marine: Power Armour, Chainsword", "Death-cult Assassin: Power Sword")
    dice, wins, fights = Seeded(1, narrating=False), 0, 3000
    for _ in range(fights):
        harms, down = [], [False, False]
        while "out" not in harms:
            down = [down[i] and not stands_up(dice, pair[i]) for i in (0, 1)]
            harms = []
            for i, foe in ((0, 1), (1, 0)):
                how = Circumstances(down=down[i])
                strike = blow(pair[foe], pair[foe].melee_attack, pair[i], how)
                harms.append("miss" if down[foe] else resolve(dice, strike))
            down = [down[i] or harms[i] == "knocked-down" for i in (0, 1)]
        wins += harms[0] != "out"
    assert wins / fights == pytest.approx(RULES.duel(*pair).first_wins, abs=0.03)


def test_measures(profiles):
    trooper, assassin, truck = profiles("Stormtrooper: Hellgun", "Death-cult Assassin", "Truck")
    shoot, melee, duel = (measure.chance for measure in RULES.measures)
    assert shoot(trooper, assassin) == Fraction(5, 6) * Fraction(4, 6)
    assert shoot(trooper, truck) == 0
    assert melee(assassin, trooper) == Fraction(4, 6) * Fraction(3, 6)
    assert (shoot(assassin, trooper), melee(truck, trooper), duel(trooper, truck)) == (None,) * 3


def test_presets_carry_a_figures_rules_into_the_form(profiles):
    shooter, target = profiles(
        "Hive-Ganger: Laspistol, Plasmagun, Grenade, Sword, Sniper",
        "Adeptus Arbites: Mesh, Suppression Shield",
        faction="Chaos",
        options=["Nurgle"],
    )
    shoot = RULES.situation("shoot")
    guns = shoot.attacker.presets(shooter)
    assert [preset.label for preset in guns] == ["Plasmagun", "Laspistol", "Grenade"]
    values = guns[0].values | shoot.target.presets(target)[0].values
    expected = {"value": 2, "sniper": True, "armour": 6, "shield": True, "grit_bonus": 1}
    assert values.items() >= expected.items()
    assert not guns[0].values.keys() & shoot.target.presets(target)[0].values.keys()


def test_a_mounted_gun_fires_with_its_gunners_sv(profiles):
    rhino, _ = profiles("Rhino: Heavy Bolter", ("Space Marine", {"aboard": 1, "crew": True}))
    assert RULES.situation("shoot").attacker.presets(rhino)[0].values["value"] == 3


def test_every_preset_sets_up(catalogue, profiles):
    everyone = [figure.profile for figure in RULES.types(catalogue)] + profiles(
        "Inquisitor: Warpfire, Dominatus, Flamethrower, Grenade, Power Fist", "Rhino: Meltagun, Ram"
    )
    for situation in RULES.situations:
        for role in filter(None, (situation.attacker, situation.target)):
            presets = [preset for profile in everyone for preset in role.presets(profile)]
            assert presets, situation.id
            for preset in presets:
                assert situation.set_up(catalogue, situation.start | preset.values).needed


def test_a_possessed_psyker_keeps_its_gear(profiles):
    daemon = possessed(*profiles("Approved Psyker: Mesh, Sword, Warpfire"))
    assert (daemon.grit, daemon.armour, daemon.melee_attack.to_hit, daemon.powers) == (3, 6, 4, ())
    assert daemon.effects >= {"terror", "daemon"}


def test_a_cells_two_rolls_multiply_out_to_its_chance(profiles):
    mine = profiles("Space Marine: Laspistol", "Inquisitor: Plasma Pistol")
    theirs = profiles("Space Marine: Power Armour", "Inquisitor: Power Armour")
    theirs.append(replace(theirs[0], grit=1))
    measure, seen = MEASURES[0], set()
    for one in mine:
        for other in theirs:
            hit, fatal = measure.needed(one, other).split(" / ")
            faces = 0 if fatal == "none" else int(fatal[-1])
            assert measure.chance(one, other) == Fraction((7 - int(hit[0])) * faces, 36)
            seen.add(fatal)
    assert {"none", "1–2"} <= seen
