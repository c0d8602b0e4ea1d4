"""Which selections of a roster are models, and what each model and weapon is taken for."""

import json
from pathlib import Path

import pytest

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.review.draft_lines import ReviewChoices
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.exchange.rosters.roster_reading import roster_source
from tests.exchange.roster_xml import roster, selection, weapon

SAMPLES = Path(__file__).parent / "imports"
GUARD = "Imperial Guard"


def figures(draft):
    return sum(unit.count for unit in draft.army.units)


def remarks(draft):
    return "\n".join(map(str, draft.remarks))


def named(draft):
    return [(line.type.count, line.row.source) for line in draft.lines]


@pytest.fixture
def sample(read):
    return lambda name: read((SAMPLES / name).read_bytes(), name)


@pytest.fixture
def draft(read):
    return lambda *selections, army=GUARD: read(roster(*selections, army=army), "a.ros")


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("troopers-lost.ros", 5),
        ("phantom-squad.ros", 3),
        ("count-in-name.ros", 20),
        ("new-recruit.json", 3),
    ],
)
def test_a_roster_has_its_number_of_figures(sample, name, count):
    assert figures(sample(name)) == count


def test_a_count_in_a_name_is_remarked_on_and_all_have_the_squads_one_weapon(sample):
    levy = sample("count-in-name.ros")
    assert [(unit.count, unit.gear[1:]) for unit in levy.army.units] == [(20, ("club",))]
    assert 'Read 2 of "10 Levymen" as 20 figures.' in remarks(levy)
    assert "once for all: Club." in remarks(levy)


def test_a_squads_grenades_may_be_only_a_profile(sample):
    (unit,) = sample("squad-grenades.ros").army.units
    assert (unit.count, unit.gear[1:]) == (3, ("lasgun", "grenade"))


def test_weapons_are_matched_by_their_main_noun_in_pairs_and_by_the_count(sample):
    (unit,) = sample("wrong-weapons.ros").army.units
    assert unit.gear == (
        *("flak-jacket", "autopistol", "sword", "bolt-pistol", "chainsword"),
        *("heavy-bolter", "heavy-bolter", "suppression-shield"),
    )


@pytest.mark.parametrize("name", ["Kroot", "Flak", "Heavy flak", "Mesh caster", "Burna bottles"])
def test_a_weapon_is_never_armour_or_a_guess_from_its_first_word(draft, name):
    guard = draft(selection("model", "Guardsman", weapon(name)))
    assert guard.army.units[0].gear == ("flak-jacket",)
    assert [match.text.startswith(name) for _, match in guard.unresolved] == [True]


def test_a_models_own_weapon_profiles_are_its_weapons_once_each(draft):
    modes = ("Plasma gun (standard)", "Plasma gun (supercharge)", "Lasgun")
    profiles = [(mode, "Weapons") for mode in modes]
    (unit,) = draft(selection("model", "Gunner", weapon("Lasgun"), profiles=profiles)).army.units
    assert unit.gear[1:] == ("lasgun", "plasmagun")


def test_a_weapon_may_be_only_in_a_models_name(draft):
    assert "flamethrower" in draft(selection("model", "Sentry w/ flamer")).army.units[0].gear


def test_a_tank_is_a_vehicle_marked_as_a_stand_in(sample):
    (line,) = sample("tank.ros").lines
    assert (line.type.entry, line.stands_in, line.row.name) == (
        "custom-vehicle",
        True,
        "Siege Tank",
    )


def test_a_units_category_makes_vehicles_of_its_models_but_not_of_what_they_carry(draft):
    skimmer = selection("model", "Skiff", selection("model", "Spotter"), number=2)
    rhino = selection("model", "Old Rhino", profile="Vehicle")
    convoy = draft(selection("unit", "Skiffs", skimmer, categories=["Vehicle"]), rhino)
    assert [(line.type.entry, line.stands_in) for line in convoy.lines] == [
        ("custom-vehicle", True),
        ("extra.imperial-guardsman", False),
        ("rhino", False),
    ]


def test_one_word_of_a_name_or_a_category_makes_no_likeness(sample, draft):
    assert [line.stands_in for line in sample("unlike-types.ros").lines] == [True, True]
    (seer,) = draft(selection("model", "Mystic Seer"), army="Xenos - Aeldari").lines
    (clerk,) = draft(selection("model", "Clerk"), army="Agents of the Imperium").lines
    assert (seer.stands_in, clerk.stands_in) == (True, True)


def test_every_game_takes_a_roster(editions):
    source = roster_source((SAMPLES / "tank.ros").read_text(), editions, "a")
    assert {
        figures(draft_of(source, editions, ReviewChoices(game=game))) for game in editions.games
    } == {1}


def test_an_upgrade_is_no_model_if_its_profile_is_its_wearers(draft):
    pack = selection("upgrade", "Jump Pack", profiles=[("Captain (Jump Pack)", "Unit")])
    hurt = selection("upgrade", "Captain, wounded", profiles=[("Captain 2", "Unit")])
    rule = selection("upgrade", "Drill", profile="Unit Abilities")
    hound = selection("upgrade", "Hound", profile="Unit")
    captain = draft(selection("model", "Captain", pack, hurt, rule, hound))
    assert named(captain) == [(1, "Captain"), (1, "Hound")]


def test_troopers_may_have_their_profile_on_the_squad(draft):
    sentries = selection("upgrade", "Sentry (Lasgun)", weapon("Lasgun", 4), number=4)
    watch = draft(selection("unit", "Watch", sentries, profiles=[("Sentry", "Unit")]))
    assert named(watch) == [(4, "Sentry (Lasgun)")]


def test_a_squad_that_is_filed_as_a_model_is_no_extra_figure(draft):
    squad = selection("model", "Gate Squad", selection("model", "Sentry", number=4))
    assert named(draft(squad)) == [(4, "Sentry")]


DOUBTFUL = {
    "gives no models for Gate Squad": (1, selection("unit", "Gate Squad", weapon("Lasgun", 5))),
    "Watch has no weapon of its own": (
        2,
        selection("unit", "Watch", selection("model", "Sentry", number=2), profile="Unit"),
    ),
    "as 2 figures": (3, selection("model", "Skiff", selection("model", "2x Gun Drone"))),
    "skip it if it is a weapon": (2, selection("model", "Rider", selection("unit", "Glaive"))),
}


@pytest.mark.parametrize("remark", DOUBTFUL)
def test_a_doubtful_count_has_a_remark(draft, remark):
    count, unit = DOUBTFUL[remark]
    assert figures(draft(unit)) == count
    assert remark in remarks(draft(unit))


def test_totals_are_kept_and_nobody_is_dealt_two_pistols(draft):
    totals = {"Bolt pistol": 7, "Chainsword": 7, "Plasma pistol": 2, "Club": 2}
    mob = draft(selection("model", "Thug", *map(weapon, totals, totals.values()), number=9))
    assert sorted((unit.count, unit.gear[1:]) for unit in mob.army.units) == [
        (2, ("plasma-pistol", "club")),
        (7, ("bolt-pistol", "chainsword")),
    ]
    assert "it is a guess who has" in remarks(mob)


def as_json(*selections):
    force = {"catalogueName": GUARD, "selections": selections}
    return json.dumps({"roster": {"name": "Patrol", "forces": [{"forces": [force]}]}}, indent=1)


def test_json_reads_as_the_same_roster_in_xml_does(read, draft):
    gun = {"name": "Lasgun", "number": 2, "profiles": [{"name": "Lasgun", "typeName": "Weapon"}]}
    sentry = {"name": "Sentry", "type": "model", "number": 2, "selections": [gun]}
    tank = {"name": "Łoś\ud800", "type": "model", "categories": [{"name": "Vehicle"}]}
    xml = draft(
        selection("model", "Sentry", weapon("Lasgun", 2), number=2, own_name="Kade"),
        selection("model", "Łoś", categories=["Vehicle"]),
    )
    assert read(as_json(sentry | {"customName": "Kade"}, tank), "a.json").army == xml.army


BROKEN_JSON = {
    'has no "roster" object': '{"name": "A package"}',
    r"line \d+: not valid JSON": as_json({"name": "Sentry"})[:-30],
    "holds no models": '{"roster": {"forces": [1, null, {"selections": "none"}]}}',
    "expected a whole number": as_json({"name": "Sentry", "type": "model", "number": True}),
    "nested more than": '{"roster":' + '{"a":[' * 5000 + "]}" * 5000 + "}",
    "objects and arrays": '{"roster": {"a": [' + "{}," * 100_000 + "{}]}}",
    "at most 200 upgrades": as_json({"type": "model", "selections": [{"name": "a"}] * 201}),
}


@pytest.mark.parametrize("message", BROKEN_JSON)
def test_json_that_is_no_roster_is_refused(read, message):
    with pytest.raises(Refusal, match=message):
        read(BROKEN_JSON[message], "a.json")


def test_a_weapon_that_is_filed_as_a_unit_is_its_models_weapon(draft):
    glaives = selection("unit", "Glaive", number=3, profile="Weapon")
    (line,) = draft(selection("model", "Rider", glaives, number=3)).lines
    assert (line.type.count, [(i.count, i.text) for i in line.items]) == (3, [(1, "Glaive")])
