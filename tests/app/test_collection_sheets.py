"""The collection to and from a spreadsheet."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import Workbook, load_workbook

from crusade_manager.app.library import backups
from crusade_manager.app.lists.files import samples
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.collection_files import CollectionImport, export_collection
from crusade_manager.app.miniatures.game_shelf import usual_unit
from crusade_manager.app.rules import entries, packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import STAGES, Miniature, with_model, with_stage

ODD = ("", " Ash ", "=1+1", "007", "Total", '"', "ditto", "Orks", "-", "Inquisitor", "Łu;k,a\tß")


@pytest.fixture
def sheet(workspace, tmp_path):
    """Imports a typed CSV, and gives the import as it was before it was stored."""

    def imported(text):
        (tmp_path / "typed.csv").write_text(text, "utf-8")
        found = CollectionImport(workspace, tmp_path / "typed.csv")
        found.bring_in()
        return found

    return imported


def on_shelf(workspace):
    owned = miniatures.shelf(workspace).values()
    return sorted((m.name, m.count, m.stage, m.model.type if m.model else "") for m in owned)


def stock(workspace):
    """Figures of every sample and many types, with odd names, in one to three games each."""
    random, editions = Random(1), workspace.editions
    iten = editions["iten"].catalogue
    lance = entries.copy_entry(iten, iten["sword"])
    own = replace(entries.copy_entry(iten, iten["stormtrooper"]), name="Ork Boy")
    for entry in (lance, own):
        packs.save_entry(workspace, "iten", entry, "New")
    units = [(workspace.editions["iten"], Unit(type=own.id, gear=(lance.id, lance.id)))]
    for edition in workspace.editions:
        units += [(edition, u) for a in samples(editions, edition.game.id) for u in a.units[:4]]
        types = edition.catalogue.in_slot("type")[::6]
        units += [(edition, usual_unit(edition, edition.catalogue, t.id)) for t in types]
    stocked = [Miniature(name=name, game=random.choice(["", "asc"])) for name in ODD]
    for first in units:
        miniature = Miniature(
            name=random.choice(ODD),
            count=random.choice([1, 2, 12]),
            notes=random.choice([*ODD, "Two\nlines"]),
        )
        for edition, unit in (*random.sample(units, random.randint(0, 2)), first):
            miniature = with_model(miniature, edition, edition.catalogue, unit)
        stocked.append(with_stage(miniature, random.choice([*STAGES])))
    miniatures.add_miniatures(workspace, "Stock", stocked)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_round_trip_loses_nothing_even_without_the_player_s_packs(workspace, tmp_path, suffix):
    stock(workspace)
    path = tmp_path / f"shelf{suffix}"
    export_collection(workspace, path)
    assert {each.outcome for each in CollectionImport(workspace, path).arrivals} == {"same"}
    with closing(Workspace(tmp_path / "other.sqlite")) as other:
        found = CollectionImport(other, path)
        found.bring_in()
        assert found.doubts == []
        assert miniatures.shelf(other) == miniatures.shelf(workspace)


def test_a_name_is_never_a_formula(workspace, tmp_path):
    miniatures.add_miniatures(workspace, "Add", [Miniature(name="=1+1")])
    for suffix in (".csv", ".xlsx"):
        export_collection(workspace, tmp_path / f"a{suffix}")
    assert "\n'=1+1," in (tmp_path / "a.csv").read_text("utf-8")
    assert load_workbook(tmp_path / "a.xlsx").active["A2"].data_type == "s"


def test_an_edited_export_changes_its_miniatures_and_keeps_their_photos(workspace, tmp_path, sheet):
    vell = Miniature(name="Vell", game="iten", model=Unit(type="inquisitor"), notes="Metal")
    (key,) = miniatures.add_miniatures(workspace, "Add", [vell])
    miniatures.set_photo(workspace, key, b"jpeg")
    export_collection(workspace, tmp_path / "a.csv")
    header, line = (tmp_path / "a.csv").read_text("utf-8").splitlines()
    edited = line.replace("Unpainted", "primed").replace(",,Metal", ",Sword,")
    sheet("\n".join((header, line.replace("Vell", "Copy"), edited)))
    kept = miniatures.open_miniature(workspace, key)
    assert (kept.name, kept.stage, kept.model.gear, kept.notes) == (
        "Vell",
        "primed",
        ("sword",),
        "",
    )
    assert workspace.blob(kept.photo) == b"jpeg"
    sheet("\n".join((header, line.replace("Vell", "Copy"), edited)))
    assert [name for name, *_ in on_shelf(workspace)] == ["Copy", "Vell"]


def test_an_exported_miniature_comes_back_out_of_the_bin(workspace, tmp_path):
    (key,) = miniatures.add_miniatures(workspace, "Add", [Miniature(name="Ash")])
    export_collection(workspace, tmp_path / "a.csv")
    workspace.set_binned("Delete", workspace.documents(miniatures.MINIATURE), True)
    CollectionImport(workspace, tmp_path / "a.csv").bring_in()
    assert list(miniatures.shelf(workspace)) == [key]


TYPED = """My pile of shame;;;;
Miniature;Army;Qty;Painted?;Weapons;Price paid
Inquisitor;Inquisition;1;yes;Bolt Pistol + banjo;£12
Warriors;Necrons;10;4
Warriors;;3;WIP
5 Stormtroopers with hellguns;;;on sprue
Old metal Eldar Farseer;;1;ask Bob
Tactical Squad;;2;50%
Land Raider;Death Guard;1;x;Lascannon
Zoat;;0
Total;;23
"""


def test_a_sheet_as_a_player_types_it_is_read_and_each_doubt_is_told(workspace, sheet):
    doubts = "\n".join(sheet(TYPED).doubts)
    assert on_shelf(workspace) == [
        ("Inquisitor", 1, "painted", "inquisitor"),
        ("Land Raider", 1, "painted", ""),
        ("Old metal Eldar Farseer", 1, "unpainted", "extra.farseer"),
        ("Stormtrooper", 5, "unbuilt", "stormtrooper"),
        ("Tactical Squad", 2, "started", "tactical-squad"),
        ("Warriors", 3, "started", ""),
        ("Warriors", 4, "painted", "extra.necron-warrior"),
        ("Warriors", 6, "unpainted", "extra.necron-warrior"),
    ]
    for said in (
        'Column "Price paid" was not read',
        'Row 3: In the Emperor\'s Name has no "banjo"',
        "Row 4: Took the 10 as 4 painted, 6 unpainted",
        'Row 5: "Warriors" could be Kabalite Warrior (Dark Eldar), Necron',
        'Row 7: Took "Old metal Eldar Farseer" as Farseer (Eldar)',
        'Row 7: "ask Bob" is no stage',
        "Row 8: Took the count as 2 whole squads, of 5 models each",
        'Row 9: "Land Raider" is no type',
        "Row 10: Left out",
        "Row 11: Left out",
    ):
        assert said in doubts
    named = {each.name: each for each in miniatures.shelf(workspace).values()}
    assert named["Land Raider"].notes == "Not matched: Death Guard, Lascannon"
    assert named["Inquisitor"].model.gear == ("bolt-pistol",)


def test_a_typed_row_without_gear_gets_the_usual_and_leaves_later_gear_alone(workspace, sheet):
    sheet("Model,Qty\nStormtrooper,3")
    ((key, squad),) = miniatures.shelf(workspace).items()
    assert squad.model.gear == ("carapace-armour", "hellgun")
    rearmed = replace(squad, model=replace(squad.model, gear=("flamethrower",)))
    miniatures.save_miniature(workspace, key, rearmed, "Edit")
    sheet("Model,Qty\nStormtrooper,3")
    assert miniatures.shelf(workspace) == {key: rearmed}


def test_importing_again_changes_only_what_the_sheet_has_changed(workspace, sheet):
    sheet(TYPED)
    before = miniatures.shelf(workspace)
    assert sheet(TYPED).summary == "23 on the shelf already"
    assert miniatures.shelf(workspace) == before
    sheet(TYPED.replace("10;4", "10;10"))
    necrons = [row[1:3] for row in on_shelf(workspace) if row[3] == "extra.necron-warrior"]
    assert necrons == [(10, "painted")]
    workspace.undo()
    assert miniatures.shelf(workspace) == before


def test_like_rows_stay_apart_and_other_gear_is_another_miniature(workspace, sheet):
    for _ in range(2):
        sheet("Model,Weapons\nStormtrooper,Hellgun\nStormtrooper,Hellgun")
    sheet("Model,Weapons\nStormtrooper,Plasmagun")
    assert len(on_shelf(workspace)) == 3


@pytest.mark.parametrize(
    ("cells", "stages"),
    [
        ("10,8,4,", {"painted": 4, "primed": 4, "unpainted": 2}),
        ("2,3,4,", {"painted": 4, "primed": 3, "unpainted": 2, "unbuilt": 1}),
        ("x,x,,", {"primed": 10}),
        ("yes,yes,no,yes", {"primed": 10}),
        ("TRUE,TRUE,TRUE,TRUE", {"based": 10}),
        ("x,x,6/10,2", {"based": 2, "painted": 4, "primed": 4}),
        ("no,,,", {"unbuilt": 10}),
    ],
)
def test_a_column_for_each_stage_may_tick_or_count(workspace, sheet, cells, stages):
    sheet(f"Unit,Owned,Built,Primed,Painted,Based\nStormtrooper,10,{cells}")
    assert {stage: count for _, count, stage, _ in on_shelf(workspace)} == stages


def test_a_workbook_s_sheets_and_headings_name_the_armies(workspace, tmp_path):
    book = Workbook()
    book.active.title = "Necrons"
    for title, rows in (("Necrons", []), ("Others", [["Tyranids"]])):
        page = book[title] if title in book else book.create_sheet(title)
        for row in (["Unit", "Qty"], *rows, ["Warrior", 3]):
            page.append(row)
    book.save(tmp_path / "a.xlsx")
    CollectionImport(workspace, tmp_path / "a.xlsx").bring_in()
    assert [row[3] for row in on_shelf(workspace)] == [
        "extra.necron-warrior",
        "extra.tyranid-warrior",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("Inquisitor,1\nOgryn,2", "Put titles such as Name"),
        ("Name,Count\n", "no miniature under the titles"),
        ("Name,Count\nOrm,lots", 'row 2: Count: expected a whole number, not "lots"'),
        ('Name,Notes\nAsh,"a\nOrm,"b"', "never closed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(workspace, sheet, text, message):
    with pytest.raises(Refusal, match=message):
        sheet(text)
    assert on_shelf(workspace) == []


@pytest.mark.parametrize("count", ["three", "-2", "99999999"])
def test_a_bad_cell_costs_only_its_own_row(workspace, sheet, count):
    found = sheet(f"Name,Count\nInquisitor,1\nStormtrooper,{count}\nInterrogator,2\n")
    assert [name for name, *_ in on_shelf(workspace)] == ["Inquisitor", "Interrogator"]
    (doubt,) = found.doubts
    assert doubt.startswith("Row 3")
    assert doubt.endswith("That row was left out.")


def test_an_exported_row_of_three_with_three_weapons_raises_no_doubt(workspace, tmp_path):
    edition = workspace.editions["iten"]
    unit = Unit(type="stormtrooper", gear=("hellgun", "sword", "bolt-pistol"))
    three = with_model(Miniature(name="Three", count=3), edition, edition.catalogue, unit)
    workspace.commit("Add", [miniatures.miniature_document(three)])
    export_collection(workspace, tmp_path / "shelf.csv")
    assert CollectionImport(workspace, tmp_path / "shelf.csv").doubts == []


def test_a_backup_counts_miniatures_as_the_shelf_does(workspace):
    owned = Miniature(name="Mob", count=18), Miniature(name="Boss")
    workspace.commit("Add", [miniatures.miniature_document(each) for each in owned])
    assert backups.described(backups.backing_up(workspace)()) == "19 miniatures"
