import pytest

from crusade_manager.core.packs import read_entries
from crusade_manager.games.iten.builder import RULES

IMPERIAL = ("Inquisitor", "3 Interrogator")
CHAOS = ("Chaos Agent", "3 Chaos Cultist")
LEADS = {"leader": True}
ABOARD = {"aboard": 3}
DRIVES = {"aboard": 3, "crew": True}


@pytest.fixture
def codes(catalogue, retinue):
    def problems(*lines, **settings):
        priced = RULES.price(settings.get("using", catalogue), retinue(*lines, **settings))
        return " ".join(problem.code for problem in priced.problems)

    return problems


@pytest.mark.parametrize(
    ("added", "options", "expected"),
    [
        (["Stormtrooper: Flamethrower"], [], ""),
        (["Stormtrooper: Lasgun"], [], "missing-weapon"),
        (["Space Marine: Power Armour"], [], ""),
        (["Interrogator: Power Armour"], [], "restricted-gear"),
        (["Interrogator: Power Armour"], ["Open Armoury"], "restricted-gear"),
        (["Interrogator: Flamethrower"], [], "restricted-gear"),
        (["Interrogator: Shockmaul"], [], "restricted-gear"),
        (["Interrogator: Suppression Shield"], [], "restricted-gear"),
        (["Space Marine: Force Weapon"], [], "restricted-gear"),
        (["Interrogator: Shoota"], [], "off-page"),
        (["Interrogator: Grenade"], [], "off-page"),
        (["Interrogator: Shoota"], ["Open Armoury"], ""),
        (["Interrogator: Jump Pack, Chainfist, Krak Grenade, Thermal Lance"], [], ""),
        (["Interrogator: Mesh, Carapace Armour"], [], "too-much-armour"),
        (["Interrogator: Ram"], [], "vehicle-only"),
        (["Death-cult Assassin: Laspistol"], [], "no-ranged-weapons"),
        (["Interrogator: Warpfire"], [], "not-a-psyker"),
        (["Approved Psyker"], [], "needs-power"),
        (["Daemonhost"], [], "needs-power"),
        (["Daemonhost: Venom, Venom"], [], "duplicate-power"),
        (["Interrogator: Medic, Medic"], [], "duplicate-ability"),
        (["2 Daemonhost: Venom"], [], "too-many-of-type"),
        (["Daemonhost: Venom"], ["Puritan"], "barred-by-creed powers-barred"),
        (["Approved Psyker: Venom"], ["Puritan"], "barred-by-creed powers-barred"),
        (["Inquisitor: Venom"], ["Puritan"], "powers-barred"),
        ([], ["Radical", "Puritan"], "too-many-creeds"),
        ([], ["Khorne"], "wrong-creed"),
        (["Interrogator: Nose for Trouble"], [], ""),
        ([("Inquisitor: Nose for Trouble", LEADS)], [], "not-for-leader"),
        ([("Space Marine", LEADS)], [], "cannot-lead"),
        ([("2 Inquisitor", LEADS)], [], "too-many-leaders"),
        ([("Inquisitor", LEADS), ("Inquisitor", LEADS)], [], "too-many-leaders"),
        (["Hive-Ganger"], [], "wrong-faction"),
        (["Hive-Ganger: Strange Ally, Grenade"], [], ""),
        (["Hive-Ganger: Strange Ally, Carapace Armour"], [], "restricted-gear"),
        (["2 Hive-Ganger: Strange Ally"], [], "too-many-allies"),
        (["Chaos Space Marine: Strange Ally"], [], "ally-is-leader"),
        (["Interrogator: Strange Ally"], [], "ally-not-strange"),
        (["Chimera: Heavy Bolter, Flamethrower, Ram"], [], ""),
        (["Rhino: Heavy Bolter, Heavy Bolter"], [], "too-many-weapons"),
        (["Truck: Heavy Bolter"], [], "too-many-weapons"),
        (["Rhino: Lasgun"], [], "not-mountable"),
        (["Rhino: Lascannon"], [], "off-page"),
        (["Rhino: Medic"], [], "not-for-vehicles"),
        (["3 Rhino"], [], "too-few-crew"),
        (["Street Car", ("2 Space Marine: Power Armour", DRIVES)], [], ""),
        (["Street Car", ("3 Space Marine: Power Armour", ABOARD)], [], "over-capacity"),
        (["Rhino", ("12 Space Marine: Power Armour", ABOARD)], [], ""),
        (["Rhino", ("Space Marine: Terminator Armour", ABOARD)], ["Open Armoury"], "cannot-ride"),
        (["Truck", ("Motorbike", ABOARD)], [], "not-a-carrier"),
    ],
)
def test_servants_of_the_emperor(codes, added, options, expected):
    assert codes(*IMPERIAL, *added, options=options) == expected


@pytest.mark.parametrize(
    ("added", "options", "expected"),
    [
        (["Chaos Space Marine: Power Armour"], [], ""),
        (["Fallen Guardsman: Carapace Armour, Flamethrower, Grenade"], [], ""),
        (["Fallen Guardsman: Refractor Shield"], [], "restricted-gear"),
        (["Chaos Space Marine: Carapace Armour"], [], "restricted-gear"),
        (["Chaos Space Marine: Daemon Weapon"], [], "restricted-gear"),
        (["Hive-Ganger: Flamethrower"], [], "restricted-gear"),
        (["Hive-Ganger: Grenade, Grenade"], [], "too-many-grenades"),
        (["Hive-Ganger: Grenade, Krak Grenade"], [], "too-many-grenades"),
        (["Chaos-cult Assassin: Grenade"], [], "no-ranged-weapons"),
        (["Unapproved Psyker"], [], "needs-power"),
        (["Plague Zombie: Improvised"], ["Nurgle"], ""),
        (["Plague Zombie: Improvised"], ["Khorne"], "needs-creed"),
        (["Plague Zombie: Club"], ["Nurgle"], "improvised-only"),
        ([], ["Khorne", "Nurgle"], "too-many-creeds"),
    ],
)
def test_enemies_of_man(codes, added, options, expected):
    assert codes(*CHAOS, *added, faction="Chaos", options=options) == expected


def test_a_retinue_needs_four_figures_and_a_leader(codes):
    assert codes() == "too-few-figures no-leader"
    assert codes("Inquisitor", "2 Interrogator", "Truck") == "too-few-figures"
    assert codes("4 Interrogator") == "no-leader"


def test_a_chaos_space_marine_may_lead_but_follows_no_god(codes):
    assert codes("Chaos Space Marine", "3 Chaos Space Marine", faction="Chaos") == ""
    assert (
        codes("Chaos Space Marine", "3 Chaos Space Marine", faction="Chaos", options=["Khorne"])
        == "no-patron"
    )


def test_notes_leave_a_list_legal_and_point_to_their_unit(catalogue, retinue):
    priced = RULES.price(catalogue, retinue(*IMPERIAL, "Truck", "Hive-Ganger: Strange Ally"))
    assert priced.legal
    assert {note.code: note.unit for note in priced.notes} == {"no-crew": 3, "strange-ally": 4}


def test_a_new_retinue_is_only_data(catalogue, codes):
    pack = {
        "faction": [{"id": "orks", "name": "Orks", "gear": ["ork-hide", "choppa"]}],
        "type": [
            {"id": "nob", "name": "Nob", "faction": "orks", "may_lead": True, "most": 1}
            | {"extras": ["power-klaw"]},
            {"id": "boy", "name": "Boy", "faction": "orks"},
        ],
        "weapon": [{"id": "stikk", "name": "Stikk", "factions": ["orks"]}],
    }
    orks = {"faction": "Orks", "using": catalogue.extended(read_entries(RULES.kinds, pack))}
    assert codes("Nob: Power Klaw", "3 Boy: Ork Hide, Choppa, Stikk", **orks) == ""
    assert codes("Nob", "Nob", "Boy: Power Klaw", "Boy: Bolter", **orks) == (
        "too-many-of-type restricted-gear off-page"
    )


@pytest.mark.parametrize(
    ("lines", "faction"),
    [
        (["2 Chaos Space Marine", "2 Chaos Cultist"], "Chaos"),
        (["2 Inquisitor", "2 Interrogator"], "Servants of the Emperor"),
        ([("2 Inquisitor", LEADS), "Inquisitor", "Interrogator"], "Servants of the Emperor"),
    ],
)
def test_a_group_does_not_lead(catalogue, retinue, lines, faction):
    priced = RULES.price(catalogue, retinue(*lines, faction=faction))
    assert [(problem.code, problem.unit) for problem in priced.problems] == [
        ("too-many-leaders", 1)
    ]
    assert priced.units[0].badges == ()


def test_with_nobody_marked_the_first_single_figure_that_may_lead_does(catalogue, retinue):
    priced = RULES.price(catalogue, retinue("3 Chaos Space Marine", "Chaos Agent", faction="Chaos"))
    assert (priced.legal, [unit.badges for unit in priced.units]) == (True, [(), ("Leader",)])
