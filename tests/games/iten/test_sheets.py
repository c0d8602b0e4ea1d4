import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.printing import print_lists
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.sheets import PAPERS, Boxes, Table
from crusade_manager.games import built_in_editions

EDITIONS = built_in_editions()
ITEN = EDITIONS["iten"]


def unit(troop, *gear, powers=(), abilities=(), **more):
    def ids(names, slot):
        return tuple(ITEN.catalogue.resolve(name, slot).id for name in names)

    return Unit(
        type=ids([troop], "type")[0],
        gear=ids(gear, "gear"),
        powers=ids(powers, "powers"),
        abilities=ids(abilities, "abilities"),
        **more,
    )


def retinue(*units, god=None):
    faction = "Enemies of Man" if god else "Servants of the Emperor"
    army = ArmyList(
        game="iten",
        name="Test",
        faction=ITEN.catalogue.resolve(faction, "faction").id,
        limit=200,
        options=(ITEN.catalogue.resolve(god, "options").id,) if god else (),
    )
    for each in units:
        army = add_unit(army, each)
    return army


def pages(army, layout="roster", paper="a4"):
    pdf = print_lists(EDITIONS, [army], layout, paper).pdf
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def text(army, layout="roster"):
    return " ".join(pages(army, layout))


VELL = unit("Inquisitor", "Refractor Shield", "Bolt Pistol", "Power Sword", name="Vell")
HORDE = retinue(
    unit("Chaos Agent"),
    *(unit("Plague Zombie", "Improvised Weapon", name=f"Shambler {n}") for n in range(27)),
    god="Nurgle",
)
GANG = retinue(
    unit("Chaos Agent"),
    *(
        unit("Hive-Ganger", "Autopistol", ("Dagger", "Club")[n % 2], name=f"Ganger {n}")
        for n in range(11)
    ),
    god="Khorne",
)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_200_point_retinue_fits_one_page(paper):
    for army in (*samples(EDITIONS, "iten"), HORDE, GANG):
        assert 185 < ITEN.price(army).total <= 200
        assert print_lists(EDITIONS, [army], "roster", paper).pages == 1


@pytest.mark.parametrize("paper", PAPERS)
def test_the_reference_is_one_page(paper):
    (page,) = pages(retinue(), "reference", paper)
    assert "Torrent of Fire" in page


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_each_weapon_shows_its_total_bonus_range_and_penalty(layout):
    found = text(retinue(VELL), layout)
    assert 'Bolt Pistol +6 18" –' in found
    assert "Power Weapon +7 melee −2" in found


def test_the_roster_shows_prices_and_the_stats_used_in_play():
    guard = unit("Fallen Guardsman", "Flak Jacket", "Flamethrower", count=2)
    assert '2 × Fallen Guardsman 34 17 each 4+ +2 +1 +1 7" 5+' in text(retinue(guard, god="Khorne"))


def test_there_are_boxes_for_each_figure_and_each_grenade():
    army = retinue(unit("Stormtrooper", "Grenade Launcher", count=2))
    sheet = ITEN.rules.layouts["roster"].sheet(ITEN.catalogue, army)
    table = next(block for block in sheet.blocks if isinstance(block, Table))
    boxes = {
        column.title: span.count
        for column, cell in zip(table.columns, table.groups[0][0], strict=True)
        for span in cell
        if isinstance(span, Boxes)
    }
    assert boxes == {"Down": 2, "Out": 2}
    assert table.groups[0][-1][-1][1:] == (Boxes(6, "#1"), Boxes(6, "#2"))


def test_only_the_rules_in_use_are_recalled_and_each_once():
    medic = unit("Interrogator", abilities=["Medic"])
    found = text(retinue(medic, medic))
    assert found.count(ITEN.catalogue.resolve("Medic", "abilities").reminder) == 1
    for absent in ("Sniper", "Using a power", "Vehicle damage", "estimate"):
        assert absent not in found
    assert "Using a power" in text(retinue(unit("Approved Psyker", powers=["Venom"])))


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_estimates_are_marked(layout):
    found = text(retinue(unit("Space Marine", "Lascannon")), layout)
    assert "Lascannon*" in found
    assert re.search(r"\* (An )?estimate", found)


def test_a_vehicle_names_its_crew_and_adds_the_gunners_skill():
    army = retinue(unit("Rhino", "Heavy Bolter"), unit("Stormtrooper", aboard=1, crew=True))
    found = text(army)
    for part in ("Crew: Stormtrooper", "Crews Rhino", 'Heavy Bolter SV+3 36" −1', "Vehicle damage"):
        assert part in found


def test_an_illegal_or_empty_list_prints_and_says_so():
    assert "Not legal:" in text(retinue())
    assert "0 / 200 points" in text(retinue(), "cards")


def test_the_roster_gives_the_first_few_problems_and_counts_the_others():
    army = retinue(*[unit("Inquisitor", "Shuriken Catapult")] * 30)
    problems = ITEN.price(army).problems
    found = " ".join(text(army).split())
    assert f"There are {len(problems) - 5} more problems." in found
    assert sum(found.count(message) for message in {p.message for p in problems}) == 5


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_a_long_list_keeps_each_figure_on_one_page(layout):
    units = (unit("Space Marine", "Bolter", name=f"Name{n}.", notes=f"Note{n}.") for n in range(30))
    found = pages(retinue(*units), layout)
    assert len(found) > 1
    assert all(re.findall(r"Name(\d+)", p) == re.findall(r"Note(\d+)", p) for p in found)
    assert re.findall(r"Note(\d+)", " ".join(found)) == [str(n) for n in range(30)]


def test_a_jump_packs_price_is_an_estimate_and_its_rule_is_not():
    printed = text(retinue(unit("Interrogator", "Jump Pack")))
    assert "24*" in printed
    assert "(Estimate.)" not in printed


@pytest.mark.parametrize(
    ("god", "troop", "reminded"),
    [
        ("Slaanesh", "Chaos Cultist", True),
        ("Nurgle", "Chaos Cultist", True),
        ("Nurgle", "Plague Zombie", False),
        ("Khorne", "Chaos Cultist", False),
    ],
)
def test_a_card_recalls_the_gift_of_a_god_that_its_stats_do_not_explain(god, troop, reminded):
    gift = ITEN.catalogue.resolve(god, "options").reminder
    assert (gift in text(retinue(unit(troop), god=god), "cards")) == reminded


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_a_group_is_not_printed_as_the_leader(layout):
    assert "Leader" in text(retinue(unit("Inquisitor")), layout)
    assert "Leader" not in text(retinue(unit("Inquisitor", count=2)), layout)


@pytest.mark.parametrize(
    ("god", "figure", "layout", "reminder"),
    [
        ("Khorne", unit("Chaos Agent"), "roster", "−1 SV. The FV and SV shown already include"),
        ("Slaanesh", unit("Chaos Agent"), "roster", "Terror. The Speed shown already includes"),
        ("Slaanesh", unit("Chaos Agent"), "cards", "Terror. The Speed shown already includes"),
        ("Nurgle", unit("Chaos Agent"), "cards", "Grit rolls. This is the bracket under Grit."),
        (None, unit("Interrogator", abilities=["Bionics"]), "cards", "The FV and Armour shown"),
        (None, unit("Arbites", "Suppression Shield"), "cards", "is the bracket under Armour."),
    ],
)
def test_a_reminder_says_when_the_stats_have_its_bonus(god, figure, layout, reminder):
    assert reminder in text(retinue(figure, god=god), layout)


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_warpfire_is_a_shot_with_the_psykers_sv_and_using_it_is_recalled(layout):
    found = text(retinue(unit("Inquisitor", "Bolt Pistol", powers=["Warpfire"])), layout)
    assert 'Bolt Pistol +6 18" –' in found
    assert "Warpfire power +6 sight –" in found
    assert "Using a power One a turn" in found
    assert "possessed" in found
    assert "possessed for" not in text(retinue(unit("Daemonhost", powers=["Venom"])), layout)


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_each_vehicle_has_a_box_for_each_lasting_result(layout):
    found = text(retinue(unit("Rhino", "Heavy Bolter", count=2)), layout)
    for result in ("1–2: Armour −1", "5–6: Heavy Bolter lost", "No right", "12+: Exploded"):
        assert found.count(result) == 2
    assert "Damage to #2" in found


def test_a_reminder_says_who_has_it():
    zombie, medic = unit("Plague Zombie"), unit("Chaos Cultist", abilities=["Medic"], name="Doc")
    found = text(retinue(unit("Chaos Agent"), medic, zombie, god="Nurgle"))
    assert f"{ITEN.catalogue.resolve('Medic', 'abilities').reminder} (Doc)" in found
    assert "under Grit. (Chaos Agent and Doc)" in found
