"""The one document browser, driven by mouse and by keys for each of its four kinds."""

from contextlib import closing

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crusade_manager.app.battles import boards
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.board import Board
from tests.app.browsed import KINDS, NAMES
from tests.ui.test_keys import pretend


class Browsing:
    """A user in front of the browser of one kind, which holds three documents."""

    def __init__(self, user, kind):
        self.user, self.kind = user, kind
        self.ids = {name: KINDS[kind].add(user.shell.workspace, name) for name in NAMES}
        self.holder = user.shell.go("battles" if kind == "board" else f"{kind}s")
        if kind == "board":
            user.click("Boards")
            self.holder = user.dialog
        self.pane = self.holder.browser

    @property
    def names(self):
        return sorted(row.title for row in self.pane.rows.rows if row.key in self.ids.values())

    @property
    def message(self):
        return self.holder.toast.text.text() if self.kind == "board" else self.user.message

    def keys(self, *presses):
        for keys in presses:
            QApplication.processEvents()  # Or a dialog that has just opened is not yet active.
            self.user.keys(keys)

    def tab_to(self, widget):
        for _ in range(40):
            if widget.window().focusWidget() is widget:
                return
            self.keys("Tab")
        raise AssertionError("Tab never reaches it")

    def find(self, text):
        self.keys("Ctrl+F")
        assert self.pane.search.hasFocus()
        QTest.keyClicks(self.pane.search, text)
        self.keys("Down")

    def is_open(self, name):
        if self.kind == "board":
            return self.holder.editor.isVisible() and self.holder.editor.draft.board.name == name
        return self.holder.open_id == self.ids[name]


@pytest.fixture(params=KINDS)
def browsing(request, user):
    return Browsing(user, request.param)


@pytest.mark.parametrize(("system", "left"), [("darwin", 2), ("win32", 3)])
def test_backspace_deletes_on_a_mac_only(user, monkeypatch, system, left):
    pretend(monkeypatch, system)
    browsing = Browsing(user, "battle")
    browsing.find("kes")
    browsing.keys("Backspace")
    assert sum(not d.binned for d in user.shell.workspace.documents("battle")) == left


def test_by_mouse(browsing, user):
    pane = browsing.pane
    user.type(pane.search, "ZEPHYR")
    assert browsing.names == ["Zéphyr"]
    user.click("Rename…")
    user.type(user.dialog.name, "  ", enter=True)
    assert "needs a name" in user.dialog.notice.text.text()
    user.type(user.dialog.name, "<b>Quill</b>", enter=True)
    assert (browsing.names, pane.search.text()) == (["<b>Quill</b>", "Juniper", "Kestrel"], "")
    for name in ("Juniper", "Kestrel", "Quill"):
        user.click_row(pane.rows, name)
        user.click("Move to the bin")
    assert (browsing.names, browsing.message) == ([], "<b>Quill</b> is in the bin.")
    user.click("Bin (3)")
    user.click_row(pane.rows, "Juniper")
    user.click("Delete for good")
    assert browsing.names == ["<b>Quill</b>", "Kestrel"]
    user.click("Empty the bin")
    assert not user.button("Empty the bin").isEnabled()
    user.click("Undo the last step" if browsing.kind == "board" else "Undo")
    user.click_row(pane.rows, "Kestrel")
    user.click("Restore")
    assert (browsing.names, user.button("Bin (1)").isChecked()) == (["Kestrel"], False)
    point = user.point_at(pane.rows, "Kestrel")
    QTest.mouseDClick(pane.rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert browsing.is_open("Kestrel")


def test_by_keys(browsing, user):
    pane = browsing.pane
    browsing.find("kes")
    browsing.keys("F2")
    QTest.keyClicks(user.dialog.focusWidget(), "Merlin")
    browsing.keys("Return")
    assert browsing.names == ["Juniper", "Merlin", "Zéphyr"]
    browsing.keys("Ctrl+Z", "Del")
    assert browsing.names == ["Juniper", "Zéphyr"]
    browsing.tab_to(pane.bin_button)
    browsing.keys("Space")
    browsing.tab_to(pane.rows)
    browsing.keys("F2", "Del")
    assert (browsing.names, user.dialog in (None, browsing.holder)) == ([], True)
    browsing.keys("Ctrl+Z", "Ctrl+Y", "Ctrl+Z")
    assert browsing.names == ["Kestrel"]
    browsing.keys("Return", "Return")
    assert browsing.is_open("Kestrel")


def test_holding_del_bins_only_one(browsing, user):
    browsing.find("")
    browsing.keys("Del")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Delete, Qt.KeyboardModifier(0), "", True)
    QApplication.sendEvent(browsing.pane.rows, held)
    assert len(browsing.names) == 2


def test_a_damaged_document_is_shown_and_can_only_be_binned(user, browsing, workspace):
    document = workspace.document(browsing.kind, browsing.ids["Juniper"])
    workspace.record(browsing.kind, written=[replace(document, body="{")])
    browsing.pane.controller.refresh()
    user.click_row(browsing.pane.rows, f"A {browsing.kind} that cannot be opened")
    assert not user.button("Rename…").isEnabled()
    browsing.keys("Return")
    assert not browsing.is_open("Juniper")
    user.click("Move to the bin")
    assert browsing.names == ["Kestrel", "Zéphyr"]


@pytest.mark.parametrize("kind", ["list", "battle", "campaign"])
def test_binning_the_last_document_leaves_the_keys_on_the_advice(user, kind):
    browsing = Browsing(user, kind)
    browsing.find("")
    browsing.keys("Del", "Del", "Del")
    assert user.shell.focusWidget().text() == f"New {kind}"
    browsing.keys("Ctrl+Z")
    assert len(browsing.names) == 1


def test_the_open_list_is_binned_though_the_search_no_longer_finds_it(user):
    browsing = Browsing(user, "list")
    user.type(browsing.pane.search, "kestrel", enter=True)
    editor = browsing.holder.editor
    user.type(editor.name, "Merlin")
    next(action for action in editor.menu.actions() if "bin" in action.text()).trigger()
    assert (browsing.pane.isVisible(), browsing.names) == (True, ["Juniper", "Zéphyr"])


def test_a_section_is_found_but_is_neither_renamed_nor_binned(user):
    browsing = Browsing(user, "board")
    browsing.find("section 4")
    browsing.keys("F2", "Del")
    assert user.dialog is browsing.holder
    assert [row.title for row in browsing.pane.rows.rows][1:] == ["Section 4"]
    assert not user.button("Move to the bin").isEnabled()


def test_the_boards_dialog_keeps_its_size_on_the_way_through_the_bin(user):
    dialog = Browsing(user, "board").holder
    size = dialog.size()
    for name in ("Move to the bin", "Bin (1)", "Restore"):
        user.click(name)
    QApplication.processEvents()
    assert dialog.size() == size


def test_a_list_that_is_made_from_the_bin_is_in_view_afterwards(user):
    browsing = Browsing(user, "list")
    for name in ("Bin", "New list", "Create", "All lists"):
        user.click(name)
    assert len(browsing.pane.rows.rows) == 4


def test_the_board_editor_keeps_its_history_through_a_search(user, workspace):
    browsing = Browsing(user, "board")
    editor = browsing.holder.editor
    user.type(editor.name, "Yard")
    browsing.find("yard")
    user.click("Undo", editor)
    assert boards.saved_boards(workspace)[0].board == Board(24, 24, name="Juniper")


def test_the_bin_takes_the_keys_and_esc_leaves_it(browsing, user):
    for name in ("Move to the bin", "Move to the bin", "Bin (2)"):
        user.click(name)
    browsing.keys("Del")
    assert len(browsing.names) == 1
    browsing.keys("Esc")
    assert (browsing.pane.controller.in_bin, browsing.pane.isVisible()) == (False, True)
    if browsing.kind == "board":
        browsing.keys("Esc")
        assert user.dialog is None


def test_undoing_a_move_to_the_bin_selects_what_comes_back(browsing, user):
    user.click_row(browsing.pane.rows, "Kestrel")
    browsing.keys("Del", "Ctrl+Z")
    assert browsing.pane.controller.selected.name == "Kestrel"
    assert browsing.kind != "board" or browsing.is_open("Kestrel")


def test_an_undo_that_is_refused_for_a_name_shows_who_took_it(user, workspace):
    screen = user.shell.go("campaigns")
    KINDS["campaign"].add(workspace, "Winter")
    user.click("Move to the bin")
    with closing(Workspace(workspace.path)) as other:
        namesake = KINDS["campaign"].add(other, "Winter")
    user.shell.undo()
    assert "cannot be reversed" in user.message
    assert (screen.controller.shown, screen.browser.isVisible()) == ([namesake], True)
