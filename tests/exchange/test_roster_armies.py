"""A roster's faction, and how its types and weapons are matched within that faction."""

import json

import pytest

from crusade_manager.core.editions import Editions
from crusade_manager.core.type_names import types_within
from crusade_manager.exchange.review.draft_lines import ReviewChoices
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.exchange.rosters.roster_reading import roster_source
from crusade_manager.exchange.rosters.words import likeness_tables
from crusade_manager.games.iten.catalogue import Faction, TroopType
from tests.exchange.roster_xml import WAAAGH, model, roster, squad

HERO = ["Character", "Infantry"]


@pytest.fixture
def names(editions):
    """Gives a draft's faction and types by name, with a ? after each stand-in."""

    def named(draft):
        catalogue = editions["iten"].catalogue
        types = (catalogue[n.type.entry].name + ("?" if n.stands_in else "") for n in draft.lines)
        return [catalogue[draft.army.faction].name, *types]

    return named


@pytest.mark.parametrize(
    ("army", "faction", "stand_in"),
    [
        ("Aeldari - Drukhari", "Dark Eldar", "Kabalite Warrior"),
        ("Aeldari - Craftworlds", "Eldar", "Eldar Guardian"),
        ("Xenos - Aeldari", "Eldar", "Eldar Guardian"),
        ("T&apos;au Empire", "Tau", "Fire Warrior"),
        ("Xenos - Necrons", "Necrons", "Necron Warrior"),
        ("Tyranids - Genestealer Cults", "Tyranids", "Neophyte Hybrid"),
        ("Leagues of Votann", "Squats", "Squat Warrior"),
        ("Chaos - Daemons", "Daemons", "Lesser Daemon"),
        ("Chaos - Death Guard", "Enemies of Man", "Chaos Space Marine"),
        ("Chaos - Chaos Space Marines", "Enemies of Man", "Chaos Space Marine"),
        ("XIX - Raven Guard", "Space Marines", "Tactical Marine"),
        ("Imperium - Astra Militarum", "Imperial Guard", "Imperial Guardsman"),
        ("Imperium - Adepta Sororitas", "Sisters of Battle", "Battle Sister"),
        ("Imperium - Adeptus Mechanicus", "Adeptus Mechanicus", "Skitarii Ranger"),
        ("Imperium - Sisters of Silence", "Servants of the Emperor", "Stormtrooper"),
        ("House Escher", "Hive Gangs", "Gang Fighter"),
        ("Elves of the Silver Guard", "Servants of the Emperor", "Stormtrooper"),
    ],
)
def test_the_catalogue_gives_the_faction_and_its_stand_in(read, names, army, faction, stand_in):
    draft = read(roster(model("Gribbly", categories=["Beast"]), army=army), "a.ros")
    assert names(draft) == [faction, f"{stand_in}?"]


EXPORTS = {
    "BattleScribe text": "++ Patrol Detachment 0CP (Necrons) [5 PL, 65pts] ++\n+ Troops +\n"
    "Warriors [5 PL, 65pts]\n. 5x Warrior: 5x Gauss Flayer\n\nCreated with BattleScribe",
    "New Recruit text": "Xenos - Necrons - Guard killers - [65 pts]\n"
    "# ++ Army Roster ++ [65 pts]\n## Battleline [65 pts]\nWarriors [65 pts]:\n"
    "• 5x Warrior: Gauss flayer",
    "tournament text": "+ FACTION KEYWORD: Xenos - Necrons\n5x Warriors (65 pts): Gauss flayer",
    "the official app": "Guard killers (65 points)\nNecrons\nCombat Patrol (500 points)\n"
    "BATTLELINE\nWarriors (65 points)\n  • 5x Warrior\n    • 5x Gauss flayer\n"
    "Exported with App Version: v1",
    "JSON": json.dumps(
        {
            "roster": {
                "forces": [
                    {
                        "catalogueName": "Xenos - Necrons",
                        "selections": [{"name": "Warrior", "type": "model", "number": 5}],
                    }
                ]
            }
        }
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_names_its_army(read, names, export):
    assert names(read(EXPORTS[export])) == ["Necrons", "Necron Warrior"]


@pytest.mark.parametrize(
    ("army", "unit", "expected"),
    [
        ("Tau Empire", model("Warrior"), "Fire Warrior"),
        ("Tyranids", model("Warrior"), "Tyranid Warrior"),
        ("Orks", model("Nob on War Squig"), "Ork Nob"),
        ("Orks", model("Gorzag", categories=[*HERO, "Faction: Orks", "Painboy"]), "Painboy"),
        ("Orks", model("Gorzag", categories=[*HERO, "Faction: Orks"]), "Warboss?"),
        ("Necrons", model("Glimmerer", categories=["Infantry", "Necrons"]), "Necron Warrior?"),
        ("Tau Empire", squad("Strike Team", model("MV9 Decoy Drone")), "Gun Drone"),
        ("Tau Empire", squad("Strike Team", model("Support Turret")), "Fire Warrior?"),
        ("Tau Empire", model("XV200 Battlesuit", categories=["Monster"]), "Crisis Battlesuit?"),
        ("Tau Empire", model("Broadside Shas'ui"), "Crisis Battlesuit"),
        ("Adeptus Astartes", squad("Terminator Squad", model("Sergeant")), "Terminator"),
        ("Adeptus Astartes", model("Intercessor Sergeant"), "Astartes Sergeant"),
        ("Adeptus Astartes", model("Servitor"), "Servitor"),
        ("Adeptus Astartes", model("Captain Hull", categories=["Vehicle"]), "Custom Vehicle?"),
        ("Chaos - Death Guard", model("Terminator"), "Chaos Space Marine"),
        ("Hordes of the North", model("Blood Warrior"), "Stormtrooper?"),
    ],
)
def test_a_type_is_matched_within_the_army_or_is_a_stand_in(read, names, army, unit, expected):
    assert names(read(roster(unit, army=army), "a.ros"))[1:] == [expected]


@pytest.mark.parametrize(
    ("army", "name", "entry"),
    [
        ("Orks", "Looted pistol", "slugga"),
        ("Tau Empire", "Looted pistol", "pulse-pistol"),
        ("Orks", "Bolt pistol", "bolt-pistol"),
        ("Orks", "Tuskchoppa", "choppa"),
        ("Drukhari", "Blaster", "extra.darklight-blaster"),
        ("Astra Militarum", "Blaster", ""),
    ],
)
def test_a_weapon_is_matched_within_the_army(read, army, name, entry):
    (line,) = read(roster(model("Gribbly", name), army=army), "a.ros").lines
    assert [item.entry for item in line.items] == [entry]


def test_a_tournament_layouts_character_has_a_leader_as_its_stand_in(read, names):
    text = "+ FACTION KEYWORD: Chaos - World Eaters\nChar1: 1x Vorn (90 pts): Warlord, Bolt pistol"
    assert names(read(text)) == ["Enemies of Man", "Chaos Agent?"]


def test_armour_may_be_only_in_a_models_name(read):
    (unit,) = read(roster(model("Big Mek in Mega Armour"), army="Orks"), "a.ros").army.units
    assert (unit.type, unit.gear) == ("extra.big-mek", ("mega-armour",))


def test_the_largest_force_gives_the_faction_and_allies_keep_their_own_types(read, names):
    guard = f'<force catalogueName="Astra Militarum"><selections>{model("Sergeant", number=3)}'
    text = roster(model("Sergeant")).replace(
        "</forces>", f"{guard}</selections></force></forces>", 1
    )
    assert names(read(text, "a.ros")) == ["Imperial Guard", "Astartes Sergeant", "Guard Sergeant"]


def test_a_roster_with_no_known_army_is_matched_within_the_one_that_its_types_fit(read, names):
    draft = read(roster(model("Warboss"), model("Tusk Boy"), army="Homebrew"), "a.ros")
    assert names(draft) == ["Orks", "Warboss", "Ork Boy"]


@pytest.mark.parametrize(
    ("army", "trooper", "expected"),
    [("Adeptus Astartes", "Intercessor", "Space Marine"), ("Orks", "Ork Boy", "Stormtrooper?")],
)
def test_another_army_can_be_chosen(editions, names, army, trooper, expected):
    source = roster_source(roster(model(trooper), army=army), editions, "a")
    draft = draft_of(source, editions, ReviewChoices(faction="servants-of-the-emperor"))
    assert names(draft) == ["Servants of the Emperor", expected]


def test_a_players_own_type_wins_over_the_apps(editions):
    own = TroopType(id="my-boy", name="Ork Boy", faction="extra.orks")
    mine = Editions(editions.games, lambda game: editions[game.id].extended([own]))
    text = roster(model("Ork Boy w/ Shoota"), model("Tusk Boy"), army="Orks")
    draft = draft_of(roster_source(text, mine, "a"), mine)
    assert [unit.type for unit in draft.army.units] == ["my-boy", "my-boy"]


def test_check_marks_only_what_no_type_resembles(cli, tmp_path):
    (tmp_path / "a.ros").write_text(WAAAGH)
    report = json.loads(cli("check", tmp_path / "a.ros", "--json")[1])
    assert report["faction"] == "Orks"
    assert [unit["name"] for unit in report["units"] if unit["stand_in"]] == ["Scrap Stomper"]


@pytest.mark.parametrize(
    ("table", "slot"),
    [("faction", "faction"), ("type", "type"), ("gear", "gear"), ("army-gear", "gear")],
)
def test_every_likeness_names_an_entry(editions, table, slot):
    catalogue = editions["iten"].catalogue
    assert [name for name in likeness_tables()[table] if not catalogue.find(name, slot)] == []


@pytest.mark.parametrize(
    ("boys", "faction", "boy"), [(1, "extra.orks", "extra.ork-boy"), (9, "mine", "my-boy")]
)
def test_a_players_other_army_takes_only_a_roster_that_is_mostly_its(editions, boys, faction, boy):
    own = [
        Faction(id="mine", name="Freebootaz"),
        TroopType(id="my-boy", name="Ork Boy", faction="mine"),
    ]
    mine = Editions(editions.games, lambda game: editions[game.id].extended(own))
    text = roster(model("Ork Boy", number=boys), model("Gretchin", number=3), army="Orks")
    draft = draft_of(roster_source(text, mine, "a"), mine)
    assert (draft.army.faction, draft.army.units[0].type) == (faction, boy)
    assert draft.lines[0].type.how == "exact"
    assert "Freebootaz" in draft.remarks[0].message
    assert "wrong-faction" not in {p.code for p in mine["iten"].price(draft.army).problems}


TANK = ["Vehicle"]


@pytest.mark.parametrize(
    ("army", "unit", "gear", "barred"),
    [
        ("Drukhari", model("Skiff", *["Dark lance"] * 3, categories=TANK), ["Dark Lance"] * 3, []),
        ("Drukhari", model("Grotesque", "Huge cleaver"), ["Two-handed Sword"], []),
        ("Orks", model("Trukk", "Big shoota", categories=TANK), ["Big Shoota"], []),
        ("Orks", model("Buggy", "Big shoota", "Big shoota", categories=TANK), ["Big Shoota"], [1]),
        ("Orks", model("Squighog Boy", "Stikka", "Squig jaws"), ["Spear", "Squig Bite"], []),
        ("Orks", model("Beastboss", "Slugga", "Squig jaws"), ["Slugga"], [1]),
        ("Tyranids", model("Zoanthrope"), ["Warpfire"], []),
    ],
)
def test_the_importers_own_matches_break_no_rule(read, editions, army, unit, gear, barred):
    draft, edition = read(roster(unit, army=army), "a.ros"), editions["iten"]
    (unit,), catalogue = draft.army.units, edition.catalogue
    held = (catalogue[i] for i in (*unit.gear, *unit.powers))
    assert [entry.name for entry in held if catalogue.kind_of(entry).key != "armour"] == gear
    assert [item.count for item in draft.lines[0].items if item.how == "barred"] == barred
    assert ("cannot carry" in unit.notes) == bool(barred)
    assert {p.code for p in edition.price(draft.army).problems if p.unit} <= {"too-few-crew"}


@pytest.mark.parametrize("army", ["Sisters of Silence", "Adepta Sororitas", "Adeptus Custodes", ""])
@pytest.mark.parametrize("name", ["Sister of Silence", "Sisters of Silence"])
def test_a_sister_of_silence_is_no_battle_sister(read, army, name):
    assert read(roster(model(name), army=army), "a.ros").lines[0].stands_in
    assert [line.type.how for line in read(f"Canoness\n2 {name}").lines] == ["exact", "unknown"]


def test_a_warlord_whose_likeness_may_not_lead_is_not_marked(read):
    draft = read(roster(model("Gorzag", "Warlord", categories=["Painboy"]), army="Orks"), "a.ros")
    assert [(unit.type, unit.leader) for unit in draft.army.units] == [("extra.painboy", False)]


def test_a_photo_of_a_sister_of_silence_is_given_no_type(editions):
    assert types_within(editions["iten"], "sister of silence 02") == []
