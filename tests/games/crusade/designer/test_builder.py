"""What the two games share: the starter packs, the designer and the checks."""

from typing import get_args, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit, add_unit
from crusade_manager.core.packs import read_entry
from crusade_manager.core.resources import toml_files
from crusade_manager.exchange.own_files.list_file import list_from_toml, list_to_toml
from crusade_manager.games import built_in_editions
from crusade_manager.games.crusade.designer.entries import BaseTroop, BaseWeapon, Faction


def force(edition, *units, faction="free-company"):
    army = edition.rules.new_list(edition.catalogue, "Test", faction)
    for unit in units:
        army = add_unit(army, unit)
    return army


def custom(**choices):
    return Unit(type="custom-model", **choices)


def each(edition, unit):
    return edition.price(force(edition, unit)).units[0].each


def kind(edition, key):
    return next(kind for kind in edition.rules.kinds if kind.key == key)


def with_entries(edition, *entries):
    return Edition(edition.game, edition.catalogue, entries)


@pytest.fixture
def plain(edition):
    """With round rates, so that tuning the pack leaves the sums here true: a rifle costs 4."""
    ranged = {"rules-crusade": 40, "dice-crusade": 20}[edition.game.id]
    rates = replace(edition.catalogue["formula"], least=3, body=60, move=10, psy=50, ranged=ranged)
    return with_entries(edition, replace(rates, least_bearer=0))


def test_the_starter_pack_is_whole_and_marked_as_estimates(edition):
    catalogue = edition.catalogue
    troops, weapons = catalogue.all(BaseTroop), catalogue.all(BaseWeapon)
    factions = [faction for faction in catalogue.all(Faction) if not faction.open]
    assert len(factions) >= 4
    assert all(sum(f.id in troop.factions for troop in troops) >= 5 for f in factions)
    assert len(weapons) >= 25
    assert all(entry.estimate for entry in (*troops, *weapons))


@pytest.mark.parametrize("key", ["ability", "effect"])
def test_every_rule_has_an_entry_with_a_reminder(edition, key):
    record = kind(edition, key).record
    entries = edition.catalogue.all(record)
    assert {e.rule for e in entries} == set(get_args(get_type_hints(record)["rule"])) - {"none"}
    assert all(entry.reminder for entry in entries)


def test_every_name_finds_its_own_entry(edition):
    catalogue = edition.catalogue
    for entry in catalogue.all(Entry):
        if slot := catalogue.kind_of(entry).slot:
            assert {catalogue.find(name, slot) for name in (entry.name, *entry.aliases)} == {entry}


def test_an_offer_costs_what_it_says_and_is_legal_unless_barred(edition):
    for faction in edition.catalogue.all(Faction):
        for offer in edition.rules.offers(edition.catalogue, force(edition, faction=faction.id)):
            priced = edition.price(force(edition, offer.unit, faction=faction.id))
            assert priced.total == offer.price
            assert bool(priced.findings) == bool(offer.barred), offer.name


def test_samples_are_legal_and_survive_a_file(edition):
    editions, paths = built_in_editions(), toml_files("samples", edition.game.id)
    assert len(paths) >= 2
    for path in paths:
        army = list_from_toml(path.read_text("utf-8"), editions)
        priced = edition.price(army)
        assert priced.legal, path.name
        assert priced.total >= 0.9 * army.limit
        assert list_from_toml(list_to_toml(army, editions), editions) == army


@pytest.mark.parametrize(
    ("unit", "code"),
    [
        (Unit(type="warp-spawn"), "summoned"),
        (Unit(type="warden"), "faction"),
        (custom(gear=("dirge-horn",)), "foreign-gear"),
        (custom(gear=("levy-rifle",), profile={"hands": 1}), "hands"),
        (custom(gear=("levy-rifle", "scattergun", "knife")), "overloaded"),
        (custom(gear=("knife",), abilities=("animal",)), "animal"),
        (custom(powers=("card-heal",)), "not-a-psyker"),
        (custom(powers=("card-heal", "card-jinx"), profile={"psy": 1}), "too-many-cards"),
        (custom(profile={"move": 99}), "profile"),
        (custom(profile={"effects": ("gone",)}), "profile"),
    ],
)
def test_each_broken_rule_is_reported_against_its_unit(edition, unit, code):
    priced = edition.price(force(edition, unit, faction="tithe-militia"))
    assert [(problem.code, problem.unit) for problem in priced.problems] == [(code, 1)]


def test_an_empty_force_is_not_legal(edition):
    assert [problem.code for problem in edition.price(force(edition)).problems] == ["empty"]


def test_an_ability_that_cannot_be_used_is_only_a_note(edition):
    priced = edition.price(force(edition, custom(abilities=("two-fisted",))))
    assert priced.legal
    assert "two pistols" in priced.notes[0].message


def test_a_price_override_keeps_the_working(plain):
    priced = plain.price(force(plain, custom(gear=("levy-rifle",), profile={"price": 0})))
    lines = [(line.label, line.points) for line in priced.units[0].lines]
    assert lines == [("Basic model", 6), ("Levy Rifle", 4), ("To match your price of 0", -10)]
    assert [note.code for note in priced.notes] == ["price-set"]


def test_a_type_with_a_set_price_still_pays_for_changes(plain):
    cheap = with_entries(plain, replace(plain.catalogue["custom-model"], cost=1))
    assert each(cheap, custom()) == 1
    assert each(cheap, custom(gear=("levy-rifle",), profile={"psy": 1})) == 1 + 4 + 5


def test_drawbacks_stop_at_the_least_price(plain):
    assert each(plain, custom(abilities=("feral", "animal"), profile={"move": 0})) == 3


def test_an_ability_is_paid_for_once(plain):
    climber = each(plain, custom(abilities=("climb",)))
    assert climber > each(plain, custom())
    assert each(plain, custom(abilities=("climb", "climb"), gear=("grapnel",))) == climber


def test_size_and_its_ability_are_one_thing(edition):
    by_ability = edition.price(force(edition, custom(abilities=("heavy", "big"))))
    assert by_ability == edition.price(force(edition, custom(profile={"size": "big"})))


def test_the_players_formula_reprices_everything(edition):
    doubled = replace(edition.catalogue["formula"], id="mine", body=120)
    assert each(with_entries(edition, doubled), custom()) == 12


def test_a_home_made_weapon_costs_its_suggested_price_until_one_is_set(plain):
    weapons = kind(plain, "weapon")
    gun = read_entry(weapons, {"id": "gun", "name": "Gun", "effects": ["line", "scope"]})
    assert weapons.suggest_cost(plain.catalogue, gun) == 6
    assert "Line Effect, Scope" in weapons.describe(plain.catalogue, gun)
    assert each(with_entries(plain, gun), custom(gear=("gun",))) == 6 + 6
    assert each(with_entries(plain, replace(gun, cost=20)), custom(gear=("gun",))) == 6 + 20


def test_a_type_is_priced_and_described_before_it_is_saved(plain):
    troops = kind(plain, "type")
    draft = read_entry(troops, {"id": "seer", "name": "Seer", "psy": 2, "abilities": ["fly"]})
    assert troops.suggest_cost(plain.catalogue, draft) == 6 + 10 + plain.catalogue["fly"].cost
    assert troops.describe(plain.catalogue, draft).endswith("Psy 2, Fly")


def test_an_unknown_rule_is_refused(edition):
    with pytest.raises(Refusal, match=r"[Aa]mbush"):
        read_entry(kind(edition, "ability"), {"id": "a", "name": "A", "rule": "ambash"})


def test_an_ability_without_a_rule_says_so(edition):
    own = with_entries(edition, read_entry(kind(edition, "ability"), {"id": "a", "name": "Lucky"}))
    army = force(own, custom())
    groups = own.rules.unit_form(own.catalogue, army, army.units[0]).groups
    (lucky,) = (option for group in groups for option in group.options if option.id == "a")
    assert "Reminder only" in lucky.detail


def test_gear_adds_the_price_that_the_form_shows(edition):
    army = force(edition, Unit(type="warden"))
    form = edition.rules.unit_form(edition.catalogue, army, army.units[0])
    bare = edition.price(army).total
    for option in (o for group in form.groups if group.slot == "gear" for o in group.options):
        assert each(edition, Unit(type="warden", gear=(option.id,))) == bare + option.price


@given(st.data())
def test_any_choices_are_priced_and_laid_out(edition, data):
    catalogue, rules = edition.catalogue, edition.rules

    def ids(slot):
        return st.sampled_from([entry.id for entry in catalogue.in_slot(slot)])

    fields = rules.profile_fields(catalogue["custom-model"])
    values = st.integers(-1, 13) | st.sampled_from(["", "3R", "big", None, ("scythe",)])
    unit = Unit(
        type=data.draw(ids("type")),
        count=data.draw(st.integers(1, 999)),
        profile=data.draw(st.dictionaries(st.sampled_from([f.key for f in fields]), values)),
        **{
            slot: tuple(data.draw(st.lists(ids(slot), max_size=6)))
            for slot in ("gear", "powers", "abilities")
        },
    )
    army = force(edition, unit, faction=data.draw(ids("faction")))
    assert edition.price(army).total >= 0
    form = rules.unit_form(catalogue, army, army.units[0])
    assert list(form.profile) == [field.key for field in fields]
    ticked = {option.id for group in form.groups for option in group.options if option.count}
    assert ticked == {*unit.gear, *unit.powers, *unit.abilities}
    assert all(layout.sheet(catalogue, army).blocks for layout in rules.layouts.values())
