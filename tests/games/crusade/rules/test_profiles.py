from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.games import built_in
from crusade_manager.games.crusade.rules.builder import RULES
from crusade_manager.games.crusade.rules.pool import RED_FACES, WHITE_FACES, Pool
from crusade_manager.games.crusade.rules.pricing import TARIFF, fail_chance
from crusade_manager.games.crusade.rules.profiles import Profile, profile_of

CATALOGUE = built_in("rules-crusade")


def model(*gear, abilities=(), **profile):
    unit = Unit(type="custom-model", gear=gear, abilities=abilities, profile=profile)
    return profile_of(CATALOGUE, unit)


def test_the_warp_spawn_is_the_rulebooks():
    spawn = profile_of(CATALOGUE, Unit(type="warp-spawn"))
    assert (spawn.move, spawn.armour, spawn.melee()) == (6, 1, Pool(red=6))
    assert (spawn.unarmed.graze, spawn.unarmed.effects) == ("wound", {"scythe"})
    assert spawn.abilities == {"feral"}


def test_a_pistol_adds_its_dice_but_does_not_parry():
    assert (model("slug-pistol").melee(), model("slug-pistol").parry) == (Pool(white=4), 0)
    assert (model("knife").melee(), model("knife").parry) == (Pool(white=2), 1)


def test_it_fights_with_the_strongest_weapons_that_it_can_hold():
    held = model("boarding-pike", "ripsaw", "hand-cannon").held
    assert [arm.name for arm in held] == ["Ripsaw", "Hand Cannon"]


def test_a_shield_takes_a_hand():
    guard = model("cutlass", "ripsaw", "boarding-shield")
    assert ([arm.name for arm in guard.held], guard.parry) == (["Ripsaw"], 2)


def test_spikes_add_dice_only_in_defence():
    spiky = model("scrap-spikes")
    assert (spiky.melee(), spiky.melee(defending=True)) == (Pool(white=2), Pool(white=3))


def test_a_spiky_weapon_takes_no_hand_whatever_its_entry_says():
    catalogue = CATALOGUE.extended([replace(CATALOGUE["scrap-spikes"], hands=1)])
    unit = Unit(type="custom-model", gear=("boarding-pike", "scrap-spikes"))
    assert profile_of(catalogue, unit).melee(defending=True) == Pool(white=5)


def test_named_psy_cards_need_the_players_agreement():
    units = (Unit(type="custom-model", powers=("card-heal",), profile={"psy": 1}),)
    army = ArmyList(game="rules-crusade", name="", faction="free-company", limit=99, units=units)
    assert [note.code for note in RULES.price(CATALOGUE, army).notes] == ["cards-named"]


def test_who_cannot_use_weapons():
    assert model("frag-bombs", abilities=("stupid",)).weapons == ()
    assert [a.name for a in model("knife", "bile-spit", abilities=("animal",)).weapons] == [
        "Bile Spit"
    ]
    grappler = model("ripsaw", abilities=("grapple",))
    assert (grappler.melee(), grappler.parry) == (Pool(white=2), 1)


def test_who_may_charge():
    assert model(move=7, armour=1).charge == 3
    assert model(armour=2).charge == 0
    assert model(armour=2, abilities=("power-armour",)).charge == 3
    assert model(armour=3, abilities=("power-armour",)).charge == 0
    assert model("belt-gun").charge == 0
    assert model("belt-gun", abilities=("heavy",)).charge == 3


def test_implied_rules():
    assert model(size="big").abilities == {"big", "heavy"}
    assert "ignore-front-cover" in model("frag-bombs").weapons[0].effects
    assert model("torch-gun").weapons[0].range == 8
    assert model(abilities=("mob-5",)).mob == 5


def test_a_profile_can_be_stored():
    profile = model("ripsaw", "rocket-tube", "ward-projector")
    assert msgspec.json.decode(msgspec.json.encode(profile), type=Profile) == profile


def test_the_fail_chance_is_that_of_the_faces():
    rolls = list(product(RED_FACES, RED_FACES, WHITE_FACES))
    fails = sum((a == 3) + (b == 3) + (c == 2) >= 2 for a, b, c in rolls)
    assert fail_chance(3) == pytest.approx(fails / len(rolls))


def test_the_manuals_worked_price():
    loadout = TARIFF.loadout(CATALOGUE, Unit(type="warden", gear=("beacon-carbine", "knife")))
    assert [line.points for line in TARIFF.lines(CATALOGUE, loadout)] == [4, 3, 1, 1, 13, 2]
