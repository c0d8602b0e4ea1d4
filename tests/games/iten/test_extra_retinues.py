"""The fourteen retinues that no rulebook gives: their packs, their samples and their sheets."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.printing import print_lists
from crusade_manager.core.lists import add_unit
from crusade_manager.exchange.naming import naming_catalogue
from crusade_manager.games import built_in_editions
from crusade_manager.games.iten.builder import RULES
from crusade_manager.games.iten.catalogue import Armour, Faction, Gear, TroopType, Weapon
from crusade_manager.games.iten.profiles import profiles_of
from crusade_manager.games.iten.retinue_rules import RULE_WORDING

EDITIONS = built_in_editions()
EDITION = EDITIONS["iten"]
CATALOGUE = EDITION.catalogue
FACTIONS = [faction for faction in CATALOGUE.all(Faction) if faction.is_extra]
SAMPLES = {army.faction: army for army in samples(EDITIONS, "iten", extra=True)}
every_retinue = pytest.mark.parametrize("faction", FACTIONS, ids=lambda faction: faction.name)


def types_of(faction):
    return [troop for troop in CATALOGUE.all(TroopType) if troop.faction == faction.id]


def pages(army, layout="roster", paper="a4"):
    printed = PdfReader(BytesIO(print_lists(EDITIONS, [army], layout, paper).pdf))
    return [" ".join(page.extract_text().split()) for page in printed.pages]


def test_there_are_fourteen_and_each_special_rule_is_someones():
    assert len(FACTIONS) == 14
    assert {faction.rule for faction in FACTIONS} == set(RULE_WORDING)


@every_retinue
def test_it_has_a_leader_and_six_types_that_arrive_legal_and_marked_as_estimates(faction):
    assert len(types_of(faction)) >= 6
    assert any(troop.may_lead for troop in types_of(faction))
    army = RULES.new_list(CATALOGUE, "", faction.id)
    offers = [offer for offer in RULES.offers(CATALOGUE, army) if offer.section == faction.name]
    assert [offer.name for offer in offers] == [troop.name for troop in types_of(faction)]
    assert all(offer.estimate and not offer.barred for offer in offers)
    for offer in offers:
        army = add_unit(army, offer.unit)
    assert {problem.code for problem in EDITION.price(army).problems} <= {
        "over-limit",
        "needs-power",
    }


@every_retinue
def test_each_name_means_its_entry_in_a_list_of_that_retinue(faction):
    catalogue = naming_catalogue(EDITION, {}, faction.id)
    for entry in (faction, *types_of(faction)):
        for name in (entry.name, *entry.aliases):
            assert catalogue.find(name, CATALOGUE.kind_of(entry).slot) is entry, name


def test_only_terror_and_what_section_nine_gives_priests_and_commissars_come_free():
    free = {a for troop in CATALOGUE.all(TroopType) for a in troop.abilities}
    assert free == {"terror", "invoke-faith", "iron-discipline"}
    for name, ability in (
        ("Commissar", "iron-discipline"),
        ("Regimental Priest", "invoke-faith"),
        ("Ministorum Priest", "invoke-faith"),
        ("Chaplain", "invoke-faith"),
    ):
        assert CATALOGUE.resolve(name, "type").abilities == (ability,)


def test_a_type_is_offered_with_the_ability_that_it_usually_buys_at_its_price():
    army = RULES.new_list(CATALOGUE, "", "extra.space-marines")
    offer = next(o for o in RULES.offers(CATALOGUE, army) if o.name == "Apothecary")
    assert (offer.unit.abilities, offer.price) == (("medic",), 9 + 3 + 3 + 1 + 8 + 3 + 2 + 5)


def test_extra_gear_is_an_estimate_at_the_suggested_price_and_is_found_by_each_name():
    for gear in filter(lambda gear: gear.is_extra, CATALOGUE.all(Gear)):
        assert gear.estimate == ("all",)
        assert gear.cost == CATALOGUE.kind_of(gear).suggest_cost(CATALOGUE, gear), gear.name
        for name in (gear.name, *gear.aliases):
            assert CATALOGUE.find(name, "gear", "powers", "abilities") is gear, name


def test_someone_may_carry_every_armour_and_weapon():
    carried = {gear for faction in CATALOGUE.all(Faction) for gear in faction.gear}
    carried |= {gear for troop in CATALOGUE.all(TroopType) for gear in troop.extras}
    everything = (*CATALOGUE.all(Armour), *CATALOGUE.all(Weapon))
    assert [g.name for g in everything if g.id not in carried and not g.open_to_all] == []


@every_retinue
def test_its_sample_is_legal_and_prints_on_one_page_with_its_rule(faction):
    army = SAMPLES[faction.id]
    priced = EDITION.price(army)
    assert (army.limit, priced.findings) == (200, ())
    assert priced.total >= 190
    name, text = RULE_WORDING[faction.rule]
    assert all((name, f"{text} (Estimate.)") in unit.grids[-1].rows for unit in priced.units)
    for paper in ("a4", "letter"):
        (page,) = pages(army, paper=paper)
        assert name in page
        assert f"{text} (Estimate.)" in page
        assert "The stats of every troop type are estimates." in page


def test_cards_give_the_rule_and_say_that_the_stats_are_estimates():
    army = SAMPLES["extra.orks"]
    text = " ".join(pages(army, "cards"))
    assert text.count("when it outnumbers") == text.count("like its stats") == len(army.units)


def test_a_strange_ally_keeps_its_own_rule_and_armoury(retinue):
    army = retinue(
        "Rogue Trader",
        "2 Voidsman",
        "Ork Boy: Slugga, Strange Ally",
        "Street Car",
        faction="Rogue Traders",
    )
    assert EDITION.price(army).legal
    rules = [profile.rule for profile in profiles_of(CATALOGUE, army)]
    assert rules == ["fine-pistols", "fine-pistols", "mob", "none"]
    assert "The stats of Ork Boy are" in pages(retinue("Inquisitor", "Ork Boy: Strange Ally"))[0]
