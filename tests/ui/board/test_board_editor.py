import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from crusade_manager.app.battles import boards
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.ui.board.boards_dialog import BoardsDialog
from crusade_manager.ui.board.editor import BoardEditorDialog

LEFT, KEY = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def editor(user):
    BoardsDialog(user.shell).open()
    user.click("Start with an empty table")
    return user.dialog.editor


def take(editor, name):
    [item] = editor.palette_list.findItems(name, Qt.MatchFlag.MatchExactly)
    editor.palette_list.setCurrentItem(item)


def drag(editor, *points):
    canvas = editor.canvas
    first, *rest = (canvas.camera.pixel(point).toPoint() for point in points)
    QTest.mousePress(canvas, LEFT, pos=first)
    for pixel in rest:
        QTest.mouseMove(canvas, pixel)
    QTest.mouseRelease(canvas, LEFT, pos=(first, *rest)[-1])
    canvas.grab()


def test_a_table_is_laid_out_by_mouse_and_is_there_next_time(user, editor, library_path):
    take(editor, "Building")
    drag(editor, (10, 10), (14, 12), (18, 16))
    take(editor, "Door")
    drag(editor, (14, 16.4))
    take(editor, "Select")
    drag(editor, (12, 12), (15, 13), (22, 14))
    drag(editor, (28, 12), (32, 10))
    user.type(editor.feature_form.name, "Chapel")
    editor.feature_form.lengths["height"].setValue(6)
    user.click("Ruined")
    user.type(editor.name, "Kitchen table")
    chapel = Feature("building", 20, 10, 12, 8, 6, "Chapel", ruined=True)
    door = Feature("door", 23, 18, 2, 0, open=True)
    reopened = Workspace(library_path)
    [saved] = boards.saved_boards(reopened)
    reopened.close()
    assert saved.board == Board(48, 48, False, (chapel, door), "Kitchen table")


def test_it_is_laid_out_by_keys_and_each_step_undone(user, editor):
    canvas = editor.canvas
    take(editor, "Wood")
    canvas.move_cursor((10, 10))
    for keys in ("Right", "Return", "Esc", "Down", "Down", "Shift+Right", "R", "C"):
        user.keys(keys, canvas)
    wood = Feature("soft", 8.5, 9, 4, 5.5, 3, "Wood")
    assert [f.x for f in editor.draft.board.features] == [8.5, 13.5]
    user.keys("Del", canvas)
    assert editor.draft.board.features == (wood,)
    for _ in range(5):
        user.keys("Ctrl+Z", canvas)
    assert editor.draft.board.features == (Feature("soft", 8.5, 8, 5, 4, 3, "Wood"),)
    user.click("Undo")
    assert editor.draft.board.features == ()
    user.click("Redo")
    assert len(boards.saved_boards(user.shell.workspace)[0].board.features) == 1


def test_a_seed_generates_its_table_and_a_deleted_board_comes_back(user, editor, workspace):
    editor.board_form.seed.setValue(7)
    user.click("Generate", editor.board_form)
    assert editor.draft.board.features == random_table(7, shaped=True).features
    user.click("Move to the bin")
    assert boards.saved_boards(workspace) == []
    user.click("Undo the last step")
    assert boards.saved_boards(workspace)[0].board.features == random_table(7, shaped=True).features


def test_a_board_is_printed(user, editor, qtbot):
    user.click("Print the board")
    assert type(user.dialog).__name__ == "PreviewDialog"


def test_a_board_for_one_battle_is_kept_only_when_asked(user, workspace):
    used = []
    opened = BoardEditorDialog(user.shell, user.shell, Board(12, 12, True))
    opened.chosen.connect(used.append)
    opened.open()
    editor = user.dialog.editor
    take(editor, "Room")
    drag(editor, (1.5, 1.5), (4.5, 3.5))
    for _ in range(3):
        user.keys("Esc", editor.canvas)
    assert boards.saved_boards(workspace) == []
    user.click("Keep in my boards")
    user.click("Use this board")
    assert used == [Board(12, 12, True, (Feature("room", 1, 1, 4, 3),))]
    assert [saved.board for saved in boards.saved_boards(workspace, grid=True)] == used
    assert boards.saved_boards(workspace, grid=False) == []


def test_a_damaged_board_does_not_hide_the_others(workspace):
    boards.add_board(workspace, Board(24, 24))
    huge = '{"board": {"width": 1e9, "depth": 1}}'
    workspace.commit("", [Document("a", boards.BOARD, "{"), Document("b", boards.BOARD, huge)])
    assert [saved.name for saved in boards.saved_boards(workspace)] == ["Untitled board"]


def test_a_section_is_redrawn_used_only_while_it_fits_and_reset(user, workspace):
    user.shell.go("battles")
    user.click("Boards")
    user.click_row(user.dialog.browser.rows, "Section 4")
    editor, ours = user.dialog.editor, boards.built_in_sections("asc")["Section 4"]
    take(editor, "Portal")
    drag(editor, (1.5, 3.5))
    portal = Feature("soft", 1, 3, 1, 1, label="Portal")
    assert boards.redrawn_sections(workspace, "asc")["Section 4"].features == (
        *ours.features,
        portal,
    )
    take(editor, "Wall")
    drag(editor, (4.5, 0.5))
    assert "middle of its top side" in editor.advice.text()
    assert boards.redrawn_sections(workspace, "asc") == {}
    assert boards.drawn_section(workspace, "asc", "Section 4") == editor.draft.board
    user.click("Reset")
    assert (editor.draft.board, boards.drawn_section(workspace, "asc", "Section 4")) == (ours, None)


def test_a_ladder_can_be_made_stairs(user, editor):
    take(editor, "Ladder")
    drag(editor, (10, 10))
    grade = editor.feature_form.grade
    assert grade.isVisibleTo(editor)
    grade.setCurrentText("Stairs")
    assert editor.draft.board.features[0].grade == "stairs"


def test_a_barricade_that_was_just_drawn_is_named_and_can_be_turned(user, editor):
    take(editor, "Barricade")
    drag(editor, (10, 20), (14, 20), (18, 20))
    assert "Barricade" in [text.text() for text in editor.feature_form.findChildren(QLabel)]
    camera = editor.canvas.camera
    stalk = camera.point(camera.pixel((14, 20)) - QPointF(0, 22))
    drag(editor, stalk, (18, 19), (22, 20.25))
    assert [feature.angle for feature in editor.canvas.board.features] == [90]
