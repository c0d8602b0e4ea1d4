"""Entering an army, a weapon or a type from wherever the player finds that it is missing."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from crusade_manager.app.lists.store import add_lists, saved_lists
from crusade_manager.app.rules import home_made, packs
from crusade_manager.app.rules.faction_copies import store_copy
from crusade_manager.core.lists import Unit, add_unit
from crusade_manager.games import GAMES
from crusade_manager.ui.widgets import dialogs

TABLE = (
    "Type\tGrit\tFV\tSV\tSpeed\tGear\tNotes\n"
    "Void Thane\t3+\t+3\t+3\t+1\tMesh, Sword\tLeader\n"
    "Hull Rat\t5+\t0\t+1\t+2\tRivet Gun\t\n"
)
PACK = 'pack = "{}"\ngame = "iten"\n[[weapon]]\nid = "{}"\nname = "Rivet Gun"\ncost = {}\n'


def cells(dialog, *titles):
    """What the grid shows under these headings, without its empty last row."""
    model = dialog.table.model()
    headings = [model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())]
    columns = [headings.index(title) for title in titles]
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount() - 1)]


def type_on(keys):
    special = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), special.get(key, key))
        QApplication.processEvents()


def new_list(user, game="In the Emperor's Name"):
    user.click("New list")
    user.click(game)
    return user.dialog


def make(user, pane, name):
    user.type(pane.search, name)
    user.click_row(pane.list, "Make “")
    user.click("Make it")


def open_builder(shell, game, faction, unit, **changes):
    edition = shell.workspace.editions[game]
    army = add_unit(edition.rules.new_list(edition.catalogue, "Test", faction), unit)
    (list_id,) = add_lists(shell.workspace, "Create", [replace(army, **changes)])
    return shell.go("lists", list_id).editor


def offer_titles(page):
    return [row.title for row in page.builder.offers.list.rows]


def test_a_pasted_table_becomes_an_army_with_its_own_weapon_in_one_step(user, shell, workspace):
    new_list(user)
    user.click("My army isn't here")
    grid = user.dialog
    user.type(grid.name, "Void Wardens")
    QGuiApplication.clipboard().setText(TABLE)
    user.keys("Ctrl+V", grid.name)
    assert cells(grid, "Troop type", "Points") == [["Void Thane", "23"], ["Hull Rat", None]]
    assert "Hull Rat, Usual gear" in grid.faults.text.text()
    user.click("Make this weapon…")
    user.type(user.dialog.form.editors["range"].widget, "18")
    user.click("Make it")
    assert cells(grid, "Points")[1] == ["≈ 11"]
    user.click("Create the army")

    page = shell.current.editor
    assert offer_titles(page)[:3] == ["Void Wardens", "Void Thane", "Hull Rat"]
    for name in ("Void Thane", *["Hull Rat"] * 3):
        user.click_row(page.builder.offers.list, name)
    assert (page.saved.price().total, page.saved.price().problems) == (23 + 3 * 11, ())
    for _ in range(5):
        shell.undo()
    assert (packs.packs(workspace), saved_lists(workspace, "iten")) == ({}, [])


def test_the_grid_is_typed_with_tab_and_enter_and_priced_as_it_goes(user):
    new_list(user)
    user.click("My army isn't here")
    grid = user.dialog
    user.keys("Right", grid.table)
    user.keys("Left")
    type_on("<b>Thane\t3\t2\t2\t1\n\nPicket\t5\n")
    assert cells(grid, "Troop type", "Grit", "Points") == [
        ["<b>Thane", "3+", "19"],
        ["Picket", "5+", "7"],
    ]
    user.keys("Up")
    user.click("Remove the row")
    assert len(cells(grid, "Points")) == 1
    user.keys("Ctrl+Z", grid.table)
    assert len(cells(grid, "Points")) == 2
    user.click("Create the army")
    assert "needs a name" in grid.notice.text.text()


def test_a_web_page_is_read_from_its_markup_if_its_text_is_no_table(user):
    new_list(user)
    user.click("My army isn't here")
    rows = ("<tr><td>" + line.replace("\t", "<td>") for line in TABLE.splitlines())
    data = QMimeData()
    data.setText("TypeGritFVSV")
    data.setHtml("".join(rows))
    QGuiApplication.clipboard().setMimeData(data)
    user.click("Paste a table")
    QGuiApplication.clipboard().clear()
    user.click("Leave it out")
    assert cells(user.dialog, "Points") == [["23"], ["10"]]


def test_a_stat_table_pasted_or_dropped_as_a_list_is_offered_to_the_grid(user, shell, tmp_path):
    QGuiApplication.clipboard().setText(TABLE)
    user.keys("Ctrl+V")
    assert not user.dialog.confirm.isEnabled()
    user.click("Make an army of it…")
    assert cells(user.dialog, "Troop type") == [["Void Thane"], ["Hull Rat"]]
    user.click("Cancel")
    (tmp_path / "wardens.csv").write_text(TABLE, "utf-8")
    shell.open_files([tmp_path / "wardens.csv"])
    assert cells(user.dialog, "Troop type") == [["Void Thane"], ["Hull Rat"]]
    assert user.dialog.advice.text().startswith("wardens.csv is a table of stats")


def test_a_retinue_is_copied_and_changed_from_new_list(user, shell, workspace):
    user.click_row(new_list(user).start, "Servants of the Emperor")
    user.click("Copy and change…")
    grid = user.dialog
    assert cells(grid, "Troop type", "Points")[1] == ["Stormtrooper", "21"]
    grid.table.go_to(1, "sv")
    user.keys("3", grid.table)
    user.click("Create the army")
    page = shell.current.editor
    user.click_row(page.builder.offers.list, "Stormtrooper")
    assert (page.saved.army.name, page.saved.price().total) == ("Servants of the Emperor copy", 22)
    assert workspace.editions["iten"].catalogue["stormtrooper"].sv == 2


def test_make_a_copy_takes_a_retinues_troop_types_too(user, shell):
    rules = shell.go("rules")
    user.click_row(rules.list, "Enemies of Man")
    user.click("Make a copy")
    assert {"Chaos Agent", "Nurgle"} < {row.title for row in rules.list.rows}


@pytest.mark.parametrize(
    ("button", "name"),
    [("My army isn't here", "New faction"), ("Copy and change…", "Space Marines copy")],
)
def test_a_game_of_force_cards_goes_to_the_factions_form(user, shell, button, name):
    new_list(user, "Advanced Space Crusade")
    user.click(button)
    assert (user.dialog, shell.current.pane.name.text()) == (None, name)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_list_opens_a_legal_one_or_says_why_not(user, shell, game):
    dialog = new_list(user, game.name)
    dialog.limit.number.setValue(2)
    user.click("Random list")
    assert "fits in 2 points" in dialog.notice.text.text()
    dialog.limit.number.setValue(300)
    user.click("Random list")
    priced = shell.current.editor.saved.price()
    assert (user.dialog, priced.legal, priced.total >= 270) == (None, True, True)


@pytest.mark.parametrize(
    ("game", "faction", "troop"),
    [("iten", "enemies-of-man", "hive-ganger"), ("dice-crusade", "tithe-militia", "levy-trooper")],
)
def test_a_search_that_finds_no_weapon_offers_to_make_it(user, shell, game, faction, troop):
    page = open_builder(shell, game, faction, Unit(type=troop))
    options = page.builder.unit_pane.options
    user.type(options.search, "knife")
    assert not any(row.title.startswith("Make") for row in options.list.rows)
    make(user, options, "Rivet Gun")
    priced = page.saved.price()
    assert "Rivet Gun" in priced.units[0].summary
    assert (page.saved.pack_changes, [p for p in priced.problems if p.unit]) == (None, [])
    shell.undo()
    assert (page.saved.army.units[0].gear, packs.packs(shell.workspace)) == ((), {})


def test_a_weapon_can_be_made_for_a_faction_that_only_the_list_has(user, shell, workspace):
    copy = store_copy(workspace, "iten", workspace.editions["iten"].catalogue["enemies-of-man"])
    (pack_id,) = packs.packs(workspace)
    page = open_builder(shell, "iten", copy.id, Unit(type="hive-ganger"))
    packs.bin_pack(workspace, pack_id)
    make(user, page.builder.unit_pane.options, "Rivet Gun")
    assert "Rivet Gun" in page.saved.price().units[0].summary


def test_a_weapon_can_be_made_while_a_change_of_pack_is_unsettled(user, shell, workspace):
    page = open_builder(shell, "iten", "enemies-of-man", Unit(type="hive-ganger", gear=("sword",)))
    sword = workspace.editions["iten"].catalogue["sword"]
    packs.save_entry(workspace, "iten", replace(sword, cost=9), "Edit Sword")
    make(user, page.builder.unit_pane.options, "Rivet Gun")
    assert "Rivet Gun" in page.saved.price().units[0].summary
    assert "Sword" in page.notice.text.text()


def test_the_other_searches_offer_to_make_what_they_miss(user, shell):
    page = open_builder(shell, "iten", "enemies-of-man", Unit(type="chaos-agent"))
    make(user, page.builder.offers, "Hull Rat")
    assert page.saved.price().units[1].type_name == "Hull Rat"
    rules = shell.go("rules")
    user.type(rules.search_box, "Rivet Gun")
    user.click("Make a weapon of that name")
    assert rules.controller.entry.name == "Rivet Gun"


@pytest.mark.parametrize(
    ("game", "faction", "unit"),
    [
        (
            "rules-crusade",
            "tithe-militia",
            Unit(type="custom-model", gear=("knife",), abilities=("climb",), profile={"armour": 2}),
        ),
        (
            "dice-crusade",
            "free-company",
            Unit(type="custom-model", gear=("knife",), profile={"cmd": 1, "price": 40}),
        ),
        ("iten", "enemies-of-man", Unit(type="custom-vehicle", profile={"armour": 9})),
    ],
)
def test_a_design_is_saved_as_a_type_that_costs_and_plays_the_same(
    user, shell, game, faction, unit
):
    page = open_builder(shell, game, faction, unit)
    before = page.saved.price().units[0]
    user.click("Profile")
    user.click("Save as a type…")
    user.type(user.dialog.name, "Ironback", enter=True)
    user.click_row(page.builder.offers.list, "Ironback")
    for after in page.saved.price().units:
        assert (after.type_name, after.each, after.stats) == ("Ironback", before.each, before.stats)
    shell.undo()
    shell.undo()
    assert (page.saved.price().units[0], packs.packs(shell.workspace)) == (before, {})


@pytest.fixture
def drop_pack(shell, tmp_path):
    def drop(name, entry_id, cost):
        path = tmp_path / "pack.toml"
        path.write_text(PACK.format(name, entry_id, cost), "utf-8")
        shell.open_files([path])
        return [pack.name for pack in packs.packs(shell.workspace).values()]

    return drop


def test_a_newer_version_of_a_pack_replaces_all_the_older_ones(user, shell, workspace, drop_pack):
    drop_pack("My rules", "rivets", 1)
    drop_pack("My rules", "rivets", 2)
    user.click("Keep both")
    assert drop_pack("Club rules", "rivets", 3) == ["My rules", "My rules (2)"]
    assert "It changes Rivet Gun." in user.dialog.differences.text()
    user.click("Replace")
    assert [pack.name for pack in packs.packs(workspace).values()] == ["Club rules"]
    assert len(packs.packs(workspace, binned=True)) == 2
    assert workspace.editions["iten"].catalogue["rivets"].cost == 3
    shell.undo()
    assert workspace.editions["iten"].catalogue["rivets"].cost == 2


def test_another_players_first_pack_is_no_version_of_this_players(user, drop_pack):
    drop_pack("My rules", "mine", 1)
    assert (drop_pack("My rules", "theirs", 1), user.dialog) == (["My rules", "My rules (2)"], None)


def test_export_asks_for_the_packs_name(user, workspace, drop_pack, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "out.toml")
    drop_pack("My rules", "rivets", 1)
    user.click("Export…")
    user.type(user.dialog.name, " ", enter=True)
    assert "needs a name" in user.dialog.notice.text.text()
    user.type(user.dialog.name, "Club rules", enter=True)
    assert 'pack = "Club rules"' in (tmp_path / "out.toml").read_text("utf-8")
    assert [pack.name for pack in packs.packs(workspace).values()] == ["Club rules"]


def test_an_armoury_shows_a_weapon_that_was_given_on_the_weapons_form(user, shell, workspace):
    gun = home_made.new_weapon(workspace.editions["iten"].catalogue, "Rivet Gun", "enemies-of-man")
    home_made.store(workspace, "iten", gun)
    rules = shell.go("rules")

    def says_rivet_gun():
        QApplication.processEvents()
        labels = [each.text() for each in rules.pane.findChildren(QLabel) if each.isVisible()]
        return any("Rivet Gun" in text and "Bolter" in text for text in labels)

    user.click_row(rules.list, "Servants of the Emperor")
    assert not says_rivet_gun()
    user.click_row(rules.list, "Enemies of Man")
    assert says_rivet_gun()
    user.click("Edit")
    assert says_rivet_gun()


def test_escape_keeps_the_grid_for_next_time(user, workspace):
    def open_grid():
        new_list(user)
        user.click("My army isn't here")
        return user.dialog

    user.type(open_grid().name, "Void Wardens")
    QGuiApplication.clipboard().setText(TABLE)
    user.click("Paste a table")
    user.keys("Esc", user.dialog.table)
    assert "is kept" in user.message
    gun = home_made.new_weapon(workspace.editions["iten"].catalogue, "Rivet Gun", "")
    home_made.store(workspace, "iten", gun)
    grid = open_grid()
    assert (grid.name.text(), grid.draft.faults) == ("Void Wardens", [])
    assert cells(grid, "Troop type") == [["Void Thane"], ["Hull Rat"]]
    user.click("Start again")
    user.keys("Esc", grid.table)
    assert cells(open_grid(), "Troop type") == []


def test_no_heading_of_the_grid_is_clipped(user):
    new_list(user)
    user.click("Copy and change")
    header = user.dialog.table.horizontalHeader()
    model, metrics = header.model(), header.fontMetrics()
    titles = [model.headerData(n, Qt.Orientation.Horizontal) for n in range(header.count())]
    room = {title: header.sectionSize(n) - 8 for n, title in enumerate(titles)}
    assert [t for t in titles if metrics.horizontalAdvance(t) > room[t]] == []


def test_a_move_column_is_read_as_speed(user):
    new_list(user)
    user.click("My army isn't here")
    table = 'Type\tMove\tGrit\tFV\tSV\nA\t7"\t3+\t1\t1\nB\t5\t4+\t1\t1\nC\t+2\t4+\t1\t1\n'
    QGuiApplication.clipboard().setText(table)
    user.click("Paste a table")
    assert cells(user.dialog, "Speed") == [["+1"], ["−1"], ["+2"]]
