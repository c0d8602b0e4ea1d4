"""The library of lists in the window: several at once, tags, the menu and the comparison."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.ui.widgets import dialogs
from tests.app.browsed import add_list

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def pane(user, workspace):
    for name in "DCBA":
        add_list(workspace, name)
    return user.shell.current.browser


def click(user, pane, name, modifier=Qt.KeyboardModifier.NoModifier):
    point = user.point_at(pane.rows, name)
    QTest.mouseClick(pane.rows.viewport(), Qt.MouseButton.LeftButton, modifier, point)


def titles(pane):
    return "".join(row.title for row in pane.rows.rows)


def chosen(pane):
    assert pane.rows.selected_keys() == pane.controller.chosen
    return "".join(pane.controller.listing(each).name for each in pane.controller.chosen)


def test_several_are_binned_and_restored_as_one_step(user, pane, workspace):
    click(user, pane, "A")
    click(user, pane, "C", SHIFT)
    click(user, pane, "B", CTRL)
    assert (chosen(pane), user.shell.current.preview.name.text()) == ("AC", "2 lists selected")
    assert not any(user.button(name).isEnabled() for name in ("Open", "Rename…", "Share…"))
    user.keys("Del", pane.rows)
    assert (titles(pane), user.message) == ("BD", "2 lists are in the bin.")
    user.keys("Ctrl+Z")
    assert sorted(chosen(pane)) == ["A", "C"]
    user.keys("Ctrl+Y")
    user.click("Bin (2)")
    user.keys("Ctrl+A", pane.rows)
    user.keys("Return")
    assert (sorted(chosen(pane)), workspace.undo_label) == (["A", "C"], "Restore 2 lists")


def test_tags_and_favourites_by_keys(user, pane, workspace):
    for keys in ("Down", "Shift+Down", "Ctrl+B", "Ctrl+T"):
        user.keys(keys, pane.rows)
    assert (titles(pane), "favourite" in pane.rows.rows[0].spoken) == ("BCAD", True)
    user.type(user.dialog.new, "league, <b>new</b>, League", enter=True)
    assert pane.rows.rows[0].badges == ("<b>new</b>", "league")
    assert workspace.undo_label == "Change the tags of 2 lists"
    click(user, pane, "A", CTRL)
    user.click("Tags…")
    assert [row.trailing for row in user.dialog.tags.rows] == ["on 2 of 3"] * 2
    user.click_row(user.dialog.tags, "league")
    user.click("Apply")
    assert [len(row.badges) for row in pane.rows.rows] == [2, 2, 1, 0]
    user.pick(pane.tag, "league (3)")
    user.click("Rename this tag")
    user.type(user.dialog.name, "club", enter=True)
    assert (titles(pane), pane.tag.currentText()) == ("BCA", "Tagged club (3)")
    user.click("Delete this tag")
    assert (titles(pane), pane.tag.currentText()) == ("BCAD", "Any tag")


def test_the_menu_duplicates_exports_and_prints_several(user, pane, tmp_path, monkeypatch, qtbot):
    def from_menu(text):
        user.keys("Shift+F10", pane.rows)
        menu = next(menu for menu in pane.findChildren(QMenu) if menu.isVisible())
        menu.close()
        next(action for action in menu.actions() if action.text().startswith(text)).trigger()

    click(user, pane, "A")
    click(user, pane, "B", CTRL)
    from_menu("Duplicate")
    assert sorted(row.title for row in user.shell.current.preview.units.rows) == ["A (2)", "B (2)"]
    monkeypatch.setattr(dialogs, "choose_folder", lambda *_: tmp_path)
    from_menu("Export…")
    user.pick(user.dialog.format, "CSV")
    user.click("Choose a folder…")
    qtbot.waitUntil(lambda: user.dialog is None)
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["A (2).csv", "B (2).csv"]
    from_menu("Print…")
    assert "2 lists" in user.dialog.windowTitle()


def test_two_lists_are_compared_in_words(user, workspace):
    army = samples(workspace.editions, "iten")[0]
    add_lists(workspace, "Add", [replace(army, name="Short", units=army.units[:-1])])
    add_lists(workspace, "Add", [army])
    user.click("Compare…")
    dialog = user.dialog
    user.click("Hide what is the same")

    def verdicts():
        return [dialog.table.item(n, 2).text() for n in range(1, dialog.table.rowCount())]

    assert verdicts() == ["− Only on the left"]
    user.click("Swap")
    assert (verdicts(), dialog.left.currentText()) == (["+ Only on the right"], "Short")
    user.pick(dialog.right, "Short")
    assert (verdicts(), "the same figures" in dialog.headline.text()) == ([], True)


def test_every_row_gets_its_total_once_the_window_is_up(workspace, open_shell, qtbot, monkeypatch):
    monkeypatch.setattr("crusade_manager.app.lists.browser._FEW", 1)
    for game in ("asc", "iten"):
        add_list(workspace, game, game)
    rows = open_shell(workspace).shell.current.browser.rows
    assert [bool(row.trailing) for row in rows.rows] == [True, False]
    qtbot.waitUntil(lambda: all(" of " in row.trailing for row in rows.rows))
