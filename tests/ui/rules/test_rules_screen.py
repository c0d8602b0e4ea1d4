from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from crusade_manager.app.rules import packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.games import GAMES
from crusade_manager.ui.rules.contents import Section
from crusade_manager.ui.widgets import dialogs

TYPES = {
    "Warden Captain": "3\t3\t3\t1\t ",
    "Picket": "4\t1\t2\t0",
    "Lancer": "4\t2\t1\t1",
    "Hull Rat": "5\t0\t1\t2",
    "Bulwark": "3\t2\t0\t-1",
}


@pytest.fixture
def rules(shell):
    shell.activateWindow()
    QTest.qWaitForWindowActive(shell)
    return shell.go("rules")


@pytest.fixture
def saved_as(monkeypatch, tmp_path):
    path = tmp_path / "saved.toml"
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: path)
    return path


@pytest.fixture
def elsewhere(tmp_path):
    """Another player's library."""
    with closing(Workspace(tmp_path / "elsewhere.sqlite")) as workspace:
        yield workspace


def type_on(shell, keys):
    """Type wherever the focus is, as it moves."""
    for key in keys:
        special = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
        QTest.keyClick(shell.focusWidget(), special.get(key, key))


def choose(menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()


def editor(rules, key):
    return rules.pane.form.editors[key].widget


def titles(rows):
    return [row.title for row in rows.rows]


def test_a_retinue_goes_from_the_forms_to_a_list_that_opens_elsewhere(
    elsewhere, user, shell, rules, saved_as, open_shell, monkeypatch
):
    choose(rules.new_menu, "Retinue")
    type_on(shell, "Void Wardens")
    user.type(editor(rules, "gear").search, "Flak Armour, lasguns, Boltgun, sword", enter=True)
    for number, (name, profile) in enumerate(TYPES.items()):
        user.click("Another troop type" if number else "Add troop type")
        type_on(shell, f"{name}\t\t{profile}")
    user.click("Add weapon")
    type_on(shell, "Arc Lance\t\t2\t18\t1")
    assert rules.pane.suggestion.text() == "Suggested price: 4 points, which it has now"
    user.click("Start a list")

    page = shell.current.editor
    for name in TYPES:
        user.click_row(page.builder.offers.list, name)
        for gear in ("Flak Jacket", "Arc Lance" if name == "Lancer" else "Bolter"):
            user.type(page.builder.unit_pane.options.search, gear, enter=True)
    priced = page.saved.price()
    # Grit, FV, SV and Speed, then 6 for the jacket and 4 for either gun.
    assert [unit.each for unit in priced.units] == [26, 17, 18, 15, 20]
    assert priced.legal

    user.click("Print…")
    text = user.pages()[0]
    user.click("Close")
    assert all(name in text for name in (*TYPES, "Arc Lance", "Void Wardens"))

    choose(page.menu, "Export")
    other = open_shell(elsewhere).shell
    other.open_files([saved_as])
    assert packs.packs(elsewhere) == {}
    assert other.current.editor.saved.price() == priced


def test_search_finds_entries_and_rulings_in_every_game(user, rules):
    user.type(rules.search_box, "bolter")
    assert rules.controller.entry.name == "Bolter"
    assert {row.key.game for row in rules.list.rows if not row.heading} >= {"iten", "asc"}
    user.type(rules.search_box, "dive prone misprints")
    assert "dive prone" in rules.ruling.text()


def test_an_estimate_is_marked_corrected_and_put_back(user, rules, workspace):
    user.click_row(rules.sections, "Estimates")
    user.click_row(rules.list, "Lascannon")
    assert "The values marked ≈ are our estimates" in rules.pane.estimates.text.text()
    user.click("Edit")
    user.type(editor(rules, "cost"), "14")
    assert "Cost" not in rules.pane.estimates.text.text()
    user.click("Mark as right")
    row = next(row for row in rules.list.rows if row.title == "Lascannon")
    assert (row.badges, row.trailing) == (("Changed",), "14")
    user.click("Put back")
    edition = workspace.editions["iten"]
    assert edition.catalogue["lascannon"] == edition.built_in["lascannon"]


def test_a_price_that_the_player_gives_stands(user, rules):
    choose(rules.new_menu, "Weapon")
    user.type(editor(rules, "cost"), "7")
    user.type(editor(rules, "bonus"), "3")
    assert (rules.controller.entry.cost, rules.controller.entry.estimate) == (7, ())
    user.click("Use this price")
    assert (rules.controller.entry.cost, rules.controller.entry.estimate) == (3, ("cost",))


def test_a_copy_is_renamed_in_one_step_and_deleted(user, shell, rules, workspace):
    user.type(rules.search_box, "hellgun")
    user.click("Make a copy")
    type_on(shell, "<b>Hot shot")
    assert titles(rules.list) == ["Weapons", "<b>Hot shot"]
    shell.undo()
    assert rules.pane.name.text() == "Hellgun copy"
    user.click("Delete")
    assert packs.owners(workspace, "iten") == {}


def test_deleting_what_is_needed_is_refused(user, rules):
    choose(rules.new_menu, "Retinue")
    user.click("Add troop type")
    user.click_row(rules.list, "New retinue")
    user.click("Delete")
    assert user.message == "New retinue is needed by New troop type (Retinue, in My rules)"


def test_a_name_that_could_mean_several_things_is_not_ticked(user, rules):
    choose(rules.new_menu, "Retinue")
    user.type(editor(rules, "gear").search, "plasma, bolter, spoon", enter=True)
    assert rules.controller.entry.gear == ("bolter",)
    assert editor(rules, "gear").search.text() == "plasma, spoon"


def test_a_pack_is_named_exported_binned_restored_and_dropped(user, shell, rules, saved_as):
    choose(rules.new_menu, "Pack")
    type_on(shell, "Club rules")
    choose(rules.new_menu, "Weapon")
    user.click("Export…")
    user.click("Export…")
    user.click("Move the pack to the bin")
    user.click_row(rules.sections, "Bin")
    user.click("Restore")
    assert titles(rules.list) == ["Weapons", "New weapon"]
    user.click("Move the pack to the bin")
    user.click_row(rules.sections, "Bin")
    user.click("Delete for good")
    assert titles(rules.sections)[-1] == "Estimates"
    shell.go("lists")
    shell.open_files([saved_as])
    assert (shell.current, user.message) == (rules, "Imported Club rules.")
    assert titles(rules.list) == ["Weapons", "New weapon"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_kind_has_a_table_and_a_form(user, rules, game):
    user.click(game.name)
    for kind in game.lists().kinds:
        rules.sections.setCurrentIndex(rules.sections.index_of(Section("kind", kind.key)))
        assert isinstance(rules.controller.entry, kind.record)
        user.click("Edit")
        assert (
            rules.pane.form.values.items()
            <= {key: getattr(rules.controller.entry, key) for key in rules.pane.form.values}.items()
        )


def test_a_troop_type_says_what_it_costs_as_it_is_entered(user):
    screen = user.shell.go("rules")
    screen.add_entry("type")
    assert screen.pane.profile.text().endswith("Costs 9 points with its usual gear")
    screen.pane.form.editors["grit"].widget.setValue(3)
    assert screen.pane.profile.text().endswith("Costs 14 points with its usual gear")
