"""What every game's lists must do. These tests know no game."""

import tomllib
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.printing import print_lists
from crusade_manager.core.lists import UNIT_SLOTS, Unit, add_unit, change_unit
from crusade_manager.core.options import with_count
from crusade_manager.core.packs import read_entries, write_entries
from crusade_manager.core.resources import toml_files
from crusade_manager.games import GAMES, built_in_editions

EDITIONS = built_in_editions()


@pytest.fixture(params=GAMES)
def edition(request):
    return EDITIONS[request.param]


@pytest.fixture
def armies(edition):
    return samples(EDITIONS, edition.game.id, extra=True)


def blank_lists(edition):
    factions = edition.catalogue.in_slot("faction")
    return [edition.rules.new_list(edition.catalogue, "Blank", f.id) for f in factions]


def printed_text(army, layout):
    pages = PdfReader(BytesIO(print_lists(EDITIONS, [army], layout, "a4").pdf)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_there_are_two_samples_and_all_are_legal(edition, armies):
    assert len(armies) >= 2
    assert [edition.price(army).problems for army in armies] == [()] * len(armies)


def test_a_price_is_the_sum_of_its_working(edition, armies):
    for priced in map(edition.price, armies):
        assert all(unit.each == sum(line.points for line in unit.lines) for unit in priced.units)
        extras = sum(line.points for line in priced.lines)
        assert priced.total == extras + sum(unit.each * unit.count for unit in priced.units)


def test_one_point_over_the_limit_is_a_problem(edition, armies):
    total = edition.price(armies[0]).total
    for limit, over in ((total, False), (total - 1, True)):
        problems = edition.price(replace(armies[0], limit=limit)).problems
        assert ("over-limit" in [problem.code for problem in problems]) == over


def test_an_offer_costs_what_it_says(edition):
    for army in blank_lists(edition):
        offers = edition.rules.offers(edition.catalogue, army)
        assert any(not offer.barred for offer in offers)
        for offer in offers:
            assert edition.price(add_unit(army, offer.unit)).units[-1].total == offer.price, offer


def test_an_option_that_is_ticked_shows_as_taken(edition, armies):
    army, random = armies[0], Random(0)
    for unit in army.units:
        for group in edition.rules.unit_form(edition.catalogue, army, unit).groups:
            option = random.choice(group.options)
            ids = with_count(unit.slot(group.slot), group, option.id, 1)
            changed = change_unit(army, unit.key, **{group.slot: ids})
            form = edition.rules.unit_form(edition.catalogue, changed, changed.unit(unit.key))
            after = {o.id: o.count for g in form.groups for o in g.options if o.count}
            assert option.id in after, (unit.type, group.title)


def test_a_nonsensical_list_is_reported_and_can_still_be_edited_and_printed(edition):
    random, catalogue, rules = Random(edition.game.id), edition.catalogue, edition.rules

    def some(slot):
        entries = catalogue.in_slot(slot)
        return tuple(entry.id for entry in random.sample(entries, min(3, len(entries))))

    army = replace(blank_lists(edition)[0], limit=1, options=some("options"))
    for _ in range(4):
        held = {slot: some(slot) for slot in UNIT_SLOTS}
        army = add_unit(army, Unit(type=some("type")[0], count=2, leader=True, **held))
    priced = edition.price(army)
    assert not priced.legal
    assert [unit.key for unit in priced.units] == [unit.key for unit in army.units]
    assert {problem.unit for problem in priced.findings} <= {0, *(u.key for u in army.units)}
    assert rules.list_form(catalogue, army).limits
    assert all(rules.unit_form(catalogue, army, unit) for unit in army.units)
    assert all(printed_text(army, layout) for layout in ("roster", "cards"))


def test_names_are_printed_as_typed(edition, armies):
    army = change_unit(armies[0], armies[0].units[0].key, name="Борис <the Knife>")
    assert {"roster", "cards", "reference"} <= edition.rules.layouts.keys()
    for layout in ("roster", "cards"):
        assert "Борис <the Knife>" in printed_text(army, layout)


def test_the_catalogue_survives_being_written_out(edition):
    kinds, entries = edition.rules.kinds, list(edition.catalogue)
    assert set(read_entries(kinds, write_entries(kinds, entries))) == set(entries)


def test_the_built_in_packs_pass_every_check_that_a_players_must(edition):
    packs = [tomllib.loads(p.read_text("utf-8")) for p in toml_files("packs", edition.game.id)]
    checked = [entry for pack in packs for entry in read_entries(edition.rules.kinds, pack)]
    assert checked == list(edition.catalogue)


def test_each_entry_is_found_by_its_name(edition):
    for slot in ("faction", "type", "options", *UNIT_SLOTS):
        for entry in edition.catalogue.in_slot(slot):
            assert edition.catalogue.find(entry.name.upper(), slot) == entry
