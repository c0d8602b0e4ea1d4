import gzip

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from crusade_manager.app.battles import boards, new_battle, store
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.board_advice import advice
from crusade_manager.battle.geometry import ground_of
from crusade_manager.library import backups
from crusade_manager.ui.board.boards_dialog import BoardsDialog
from crusade_manager.ui.widgets import dialogs
from tests.ui.board.test_board_editor import drag, take

RED, BLUE = (200, 30, 30), (30, 30, 200)


@pytest.fixture
def editor(user):
    BoardsDialog(user.shell).open()
    user.click("Start with an empty table")
    return user.dialog.editor


@pytest.fixture
def photo(tmp_path, monkeypatch):
    """A picture whose left half is red and right half blue, which the file dialog gives."""
    picture, path = Image.new("RGB", (200, 100), BLUE), tmp_path / "table.png"
    picture.paste(RED, (0, 0, 100, 100))
    picture.save(path)
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [path])
    return path


def stored(workspace):
    return boards.saved_boards(workspace)[0].board


def is_red(editor, at):
    canvas = editor.canvas
    colour = canvas.grab().toImage().pixelColor(canvas.camera.pixel(at).toPoint())
    return colour.red() > 2 * colour.blue()


def test_a_building_is_turned_given_a_door_and_stretched(user, editor, workspace):
    take(editor, "Building")
    drag(editor, (10, 10), (14, 12), (20, 16))
    take(editor, "Select")
    drag(editor, (15, 10 - 22 / editor.canvas.camera.scale), (18, 8), (20, 8))
    assert editor.draft.feature.angle == 45
    for keys in ("Q", "Shift+E"):
        user.keys(keys, editor.canvas)
    house = editor.draft.feature
    assert (house.angle, editor.feature_form.angle.value()) == (31, 31)
    take(editor, "Door")
    drag(editor, house.placed((15, 16.5)))
    take(editor, "Select")
    drag(editor, house.middle)
    drag(editor, *(house.placed((20, y)) for y in (16, 17, 19)))
    longer, door = stored(workspace).features
    assert (longer.width, longer.depth, door.angle) == (10, 9, 31)
    assert longer.corners()[0] == pytest.approx(house.corners()[0], abs=0.001)
    assert door.middle == pytest.approx(house.placed((15, 19)), abs=0.001)
    assert not [*advice(stored(workspace))]


def test_an_area_is_traced_by_mouse_and_made_hard_cover(user, editor, workspace):
    take(editor, "Wood")
    user.pick(editor.shape, "Freehand")
    drag(editor, (10, 10), (15, 10), (20, 10), (20, 14), (14, 14), (14, 20), (10, 20), (11, 9))
    user.pick(editor.feature_form.cover, "Hard cover")
    [wood] = stored(workspace).features
    assert wood.cover == "hard"
    assert [wood.holds(at) for at in ((18, 12), (12, 18), (18, 18))] == [True, True, False]
    take(editor, "Select")
    drag(editor, (14, 14), (16, 16), (19, 19))
    assert ground_of(stored(workspace)).cover_at((18, 17)) == (0,)
    user.pick(editor.feature_form.shape, "Round")
    assert stored(workspace).features[0].round


def test_water_is_drawn_corner_by_corner_with_the_keys(user, editor, workspace):
    take(editor, "Water")
    user.pick(editor.shape, "Freehand")
    editor.canvas.move_cursor((10, 10))
    corners = ("Return", "Right", "Right", "Return", "Up", "Return", "Esc")
    for keys in (*corners, "Down", "Down", "Down", "Return", "Return"):
        user.keys(keys, editor.canvas)
    [pond] = stored(workspace).features
    assert (pond.kind, pond.corners()) == ("water", ((10, 10), (12, 10), (12, 12)))
    drag(editor, (30, 30), (33, 30), (36, 30))
    assert editor.advice.text().startswith("That outline has no room inside it.")


def test_a_feature_is_offered_only_the_grades_that_suit_it(editor):
    def offered(name, at):
        take(editor, name)
        drag(editor, at)
        grade = editor.feature_form.grade
        return [grade.itemData(n, Qt.ItemDataRole.DisplayRole) for n in range(1, grade.count())]

    assert offered("Wood", (8, 8)) == ["Smoke or darkness"]
    assert offered("Ladder", (20, 8)) == ["Stairs"]
    assert offered("Building", (30, 8)) == ["Bunker", "Hab block", "Shack", "Industrial"]
    assert offered("Hill", (8, 30)) == offered("Wall", (30, 30)) == []
    assert not editor.feature_form.grade.isVisible()


def test_a_photo_is_lined_up_kept_and_left_out_of_battles(
    user, editor, photo, workspace, library_path, tmp_path
):
    user.click("Trace over a photo")
    marker = user.dialog.marker
    user.keys("2", marker)
    user.keys("Left", marker)
    QTest.mouseClick(marker, Qt.MouseButton.LeftButton, pos=marker.pixel((0.9, 0.9)).toPoint())
    user.click("Turn it a quarter")
    user.click("Line it up")
    board = stored(workspace)
    assert board.photo.corners[2] == (0.995, 0)
    assert board.photo.corners[3] == pytest.approx((0.9, 0.9), abs=0.01)
    assert (is_red(editor, (40, 6)), is_red(editor, (40, 42))) == (True, False)
    user.click("Show the photo")
    assert not is_red(editor, (40, 6))

    digest, data = board.photo.digest, editor.draft.photo
    user.click("Remove the photo")
    assert not workspace.blob(digest)
    editor.draft.undo()
    assert workspace.blob(digest) == data
    user.click("Duplicate the board")
    user.click("Remove the photo")
    assert workspace.blob(digest) == data
    backup = backups.back_up(library_path, tmp_path / "copies", "manual")
    (tmp_path / "copy.sqlite").write_bytes(gzip.decompress(backup.read_bytes()))
    copy = Workspace(tmp_path / "copy.sqlite")
    assert boards.photo_of(copy, board) == data
    copy.close()

    sample = new_battle.add_sample(workspace)
    battle = store.create(workspace, replace(sample.setup, board=board), sample.players)
    assert battle.setup.board == replace(board, photo=None)


def test_a_file_that_is_no_picture_changes_nothing(user, editor, photo, workspace):
    photo.write_text("not a picture")
    user.click("Trace over a photo")
    assert "not a picture that can be read" in editor.advice.text()
    assert stored(workspace).photo is None


def test_undo_outside_the_editor_takes_back_one_named_edit(user, editor, workspace):
    for name, x in (("Wood", 5), ("Hill", 25)):
        take(editor, name)
        drag(editor, (x, 5), (x + 8, 12))
    assert workspace.undo_labels()[0] == "Add Hill (My table)"
    user.click("Undo the last step")
    assert [feature.label for feature in stored(workspace).features] == ["Wood"]


def test_what_has_just_been_drawn_is_resized_by_its_handles(user, editor):
    take(editor, "Building")
    drag(editor, (10, 10), (20, 20))
    assert editor.canvas.pointer is None
    drag(editor, (20, 20), (24, 22))
    assert [(f.width, f.depth) for f in editor.draft.board.features] == [(14, 12)]
