from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit, change_unit
from crusade_manager.core.options import with_count
from crusade_manager.core.resources import toml_files
from crusade_manager.exchange.own_files.list_file import list_from_toml, list_to_toml
from crusade_manager.games import built_in, built_in_editions
from crusade_manager.games.asc import wording
from crusade_manager.games.asc.builder import RULES
from crusade_manager.games.asc.catalogue import suggested_cost
from crusade_manager.games.asc.entries import ForceCard
from crusade_manager.games.asc.forces import Force, assault_size, force_of
from crusade_manager.games.asc.hit_roll import HitRoll, parse_hit_roll
from crusade_manager.games.asc.profiles import profile_of

MARINES, TYRANIDS = "Space Marines", "Tyranids"


def codes(catalogue, army):
    return [problem.code for problem in RULES.price(catalogue, army).problems]


def model_ids(catalogue, army):
    return [model.id for model in force_of(catalogue, army).counters[-1].models]


@pytest.mark.parametrize(
    ("text", "roll"),
    [("2D+3", (2, 3)), ("1d − 1", (1, -1)), ("D", (1, 0)), ("3D12+5", (3, 5)), ("1D+0", (1, 0))],
)
def test_hit_rolls_are_read_as_typed(text, roll):
    assert parse_hit_roll(text) == HitRoll(*roll) == parse_hit_roll(str(HitRoll(*roll)))


@pytest.mark.parametrize("text", ["", "3", "2D6", "0D", "25D", "1D+100", "1D+"])
def test_bad_hit_rolls_are_refused(text):
    with pytest.raises(Refusal):
        parse_hit_roll(text)


@pytest.mark.parametrize(
    ("faction", "kind", "cost", "models", "estimate"),
    [
        (MARINES, "Tactical Squad", 150, 5, False),
        (MARINES, "Scouts", 100, 5, True),
        (MARINES, "Assault Squad", 150, 5, True),
        (MARINES, "Devastators", 200, 5, True),
        (MARINES, "Terminators", 300, 5, True),
        (MARINES, "Commander", 50, 1, False),
        (MARINES, "Chaplain", 50, 1, False),
        (MARINES, "Librarian", 50, 1, False),
        (TYRANIDS, "Tyranid Blip", 40, 1, False),
        (TYRANIDS, "Ork Mind Slaves", 100, 5, False),
        (TYRANIDS, "Gretchin Mind Slaves", 50, 5, False),
        (TYRANIDS, "Chaos Space Marines", 150, 5, True),
        (TYRANIDS, "Hybrid", 20, 1, True),
    ],
)
def test_each_card_is_legal_with_no_gear(catalogue, army_of, faction, kind, cost, models, estimate):
    priced = RULES.price(catalogue, army_of(faction, kind))
    assert priced.legal
    assert (priced.total, priced.figures, priced.units[0].estimate) == (cost, models, estimate)


def test_a_profile_reads_as_words(catalogue):
    assert wording.profile_line(profile_of(catalogue, "scout-heavy-bolter")) == (
        "Speed 4, unmanoeuvrable · Reaction 8 · Armour 7 (10 in cover);"
        " Heavy Bolter: aimed 2D+3, range 40 · runs out on 3 or less;"
        " Hellfire Shell: aimed 1D+6, range 20 · single shot · area effect; close combat 1D+2"
    )


def test_missiles_share_a_magazine_and_hellfire_has_its_own(catalogue):
    assert profile_of(catalogue, "marine-missile-launcher").magazines == ("Missile Launcher",)
    assert len(profile_of(catalogue, "scout-heavy-bolter").magazines) == 2


def test_counters_are_lettered_in_order(catalogue, army_of):
    force = force_of(catalogue, army_of(MARINES, ("Tactical Squad", 2), "Commander", "Librarian"))
    assert [squad.id for squad in force.counters] == [f"squad-{letter}" for letter in "ABCD"]
    assert [(s.models[0].fate, s.models[0].psi) for s in force.squads[2:]] == [(3, 0), (1, 20)]
    assert msgspec.json.decode(msgspec.json.encode(force), type=Force) == force


def test_a_tyranid_force_has_sixteen_blips_and_its_own_slave_letters(catalogue, army_of):
    force = force_of(catalogue, army_of(TYRANIDS, "Orks", ("Tyranid Blip", 3), ("Hybrid", 2)))
    assert "".join(blip.letter for blip in force.blips) == "ABCDEFGHIJKLMNOP"
    assert force.bought_blips == 3
    assert [(s.letter, s.teleports) for s in force.slaves] == [
        ("A", False),
        ("B", True),
        ("C", True),
    ]
    assert list(Counter(blip.card for blip in force.blips).values()) == [4, 4, 1, 2, 2, 3]


def test_named_broods_come_first_and_survive_a_file(catalogue, army_of):
    army = army_of(TYRANIDS, "Tyranid Blip", options=["Zoat"] * 5)
    blips = [blip.name for blip in force_of(catalogue, army).blips]
    assert (blips[:5], blips.count("Zoat"), len(blips)) == (["Zoat"] * 5, 5, 16)
    editions = built_in_editions()
    assert list_from_toml(list_to_toml(army, editions), editions) == army


def test_terminators_mix_their_weapons(catalogue, army_of):
    gear = ("Heavy Flamer", "Lightning Claws", "Thunder Hammer", "Storm Shield", "Storm Bolter")
    army = army_of(MARINES, ("Terminator Squad", 1, *gear))
    assert codes(catalogue, army) == []
    assert [i.removeprefix("terminator") for i in model_ids(catalogue, army)] == [
        *("-sergeant", "", "-lightning-claws", "-thunder-hammer", "-heavy-flamer")
    ]


@pytest.mark.parametrize(
    ("faction", "units", "expected"),
    [
        (MARINES, [], ["empty-force"]),
        (MARINES, [("Terminators", 7)], ["over-limit"]),
        (MARINES, ["Orks"], ["wrong-side"]),
        (TYRANIDS, ["Chaplain"], ["wrong-side"]),
        (MARINES, [("Chaplain", 24)], []),
        (MARINES, [("Chaplain", 24), "Scouts"], ["too-many-squads"]),
        (TYRANIDS, [("Tyranid Blip", 16), ("Hybrid", 8)], []),
        (TYRANIDS, [("Tyranid Blip", 17)], ["too-many-bought-blips"]),
        (TYRANIDS, [("Hybrid", 8), "Gretchin"], ["too-many-mind-slaves"]),
        (MARINES, [("Tactical Squad", 1, "Boltgun", "Heavy Plasma Gun")], []),
        (MARINES, [("Devastators", 1, "Heavy Bolter", "Missile Launcher")], []),
        (MARINES, [("Tactical Squad", 1, "Beamer")], ["weapon-not-allowed"]),
        (MARINES, [("Tactical Squad", 1, "Missile Launcher", "Plasma Gun")], ["too-many-weapons"]),
        (MARINES, [("Terminators", 1, *["Lightning Claws"] * 4)], ["too-many-weapons"]),
        (TYRANIDS, [("Hybrid", 1, "Bolter", "Chainsword")], ["too-many-weapons"]),
    ],
)
def test_restrictions(catalogue, army_of, faction, units, expected):
    assert codes(catalogue, army_of(faction, *units)) == expected


def test_broods_are_for_sixteen_tyranid_blips(catalogue, army_of):
    assert codes(catalogue, army_of(TYRANIDS, "Orks", options=["Zoat"] * 17)) == ["too-many-broods"]
    assert codes(catalogue, army_of(MARINES, "Scouts", options=["Zoat"])) == ["wrong-side"]


def test_the_six_sizes_are_the_usual_limits(catalogue):
    for faction, step in (("space-marines", 300), ("tyranids", 200)):
        form = RULES.list_form(catalogue, RULES.new_list(catalogue, "New", faction))
        assert [limit for limit, _ in form.limits] == [step * n for n in range(1, 7)]
        sizes = [assault_size(catalogue, faction, limit) for limit, _ in form.limits]
        assert [size.victory_level for size in sizes] == [30, 50, 70, 80, 90, 100]
    assert assault_size(catalogue, "space-marines", 450).marines == 300


def test_ticking_a_weapon_in_the_form_arms_the_squad(catalogue, army_of):
    army = army_of(MARINES, "Terminators")
    troopers, special = RULES.unit_form(catalogue, army, army.units[0]).groups
    assert [(o.id, o.count) for o in special.options] == [
        ("assault-cannon", 1),
        ("heavy-flamer", 0),
    ]
    gear = with_count(with_count((), troopers, "lightning-claws", 2), special, "heavy-flamer", 1)
    models = model_ids(catalogue, change_unit(army, 1, gear=gear))
    assert models[2:] == [*["terminator-lightning-claws"] * 2, "terminator-heavy-flamer"]


def test_a_weapon_that_nobody_can_carry_can_be_unticked(catalogue, army_of):
    army = army_of(MARINES, ("Chaplain", 1, "Beamer"))
    (group,) = RULES.unit_form(catalogue, army, army.units[0]).groups
    assert with_count(army.units[0].gear, group, group.options[0].id, 0) == ()


def test_hybrids_roll_one_by_one(catalogue, army_of):
    army = army_of(TYRANIDS, ("Hybrid", 6))
    (roll,) = RULES.unit_form(catalogue, army, army.units[0]).actions
    rolled = roll.apply(army, Random(1))
    assert [(unit.count, len(unit.gear)) for unit in rolled.units] == [(1, 1)] * 6
    assert len({unit.gear for unit in rolled.units}) > 1
    assert codes(catalogue, rolled) == []
    table = catalogue["genestealer-hybrid"].rolled
    assert (len(table), table[5:7], table[11]) == (12, ("hybrid-lasgun",) * 2, "hybrid-power-sword")


def test_shuffling_keeps_the_broods(catalogue):
    army = RULES.new_list(catalogue, "New", "tyranids")
    usual, shuffle = RULES.list_form(catalogue, army).actions
    shuffled = shuffle.apply(army, Random(1))
    assert shuffled != army
    assert sorted(shuffled.options) == sorted(army.options)
    assert usual.apply(shuffled, Random(1)) == army


def test_suggested_prices_are_near_the_printed_ones(catalogue):
    for card in catalogue.all(ForceCard):
        if not card.estimate:
            assert abs(suggested_cost(catalogue, card) - card.cost) <= 20


def test_every_kind_describes_its_entries_and_a_blank_one(catalogue):
    for kind in (kind for kind in RULES.kinds if kind.describe):
        assert all(kind.describe(catalogue, entry) for entry in catalogue.all(kind.record))
        assert isinstance(kind.describe(catalogue, kind.record(id="new", name="New")), str)


@pytest.mark.parametrize("path", toml_files("samples", "asc"), ids=lambda path: path.stem)
def test_samples_are_legal(catalogue, path):
    priced = RULES.price(catalogue, list_from_toml(path.read_text("utf-8"), built_in_editions()))
    assert (priced.legal, priced.notes) == (True, ())


def any_of(slot):
    return st.sampled_from([entry.id for entry in built_in("asc").in_slot(slot)])


@given(
    any_of("faction"),
    st.lists(any_of("options"), max_size=18),
    st.lists(st.tuples(any_of("type"), st.integers(1, 12), st.lists(any_of("gear"))), max_size=5),
)
def test_any_list_gives_a_whole_force_with_forms_and_sheets(catalogue, faction, options, rows):
    units = tuple(
        Unit(key=key, type=kind, count=count, gear=tuple(gear))
        for key, (kind, count, gear) in enumerate(rows, 1)
    )
    army = ArmyList(
        game="asc", name="Any", faction=faction, limit=600, options=tuple(options), units=units
    )
    force = force_of(catalogue, army)
    models = sum(len(squad.models) for squad in (*force.squads, *force.slaves))
    assert models + force.bought_blips == RULES.price(catalogue, army).figures
    assert len({squad.id for squad in force.counters}) == len(force.counters)
    assert RULES.list_form(catalogue, army).limits
    assert all(RULES.unit_form(catalogue, army, unit).leads is None for unit in units)
    assert all(layout.sheet(catalogue, army).blocks for layout in RULES.layouts.values())
