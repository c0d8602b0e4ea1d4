"""Cropping a photo, and seeing it wherever its figure is chosen."""

from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crusade_manager.app.battles import new_battle
from crusade_manager.app.battles import store as battles
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, open_list
from crusade_manager.app.miniatures import miniature_links
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.battle.setup import HUMAN, STANDARD, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.miniatures import WHOLE
from crusade_manager.games import GAMES, battle_rules
from tests.ui.miniatures.test_miniatures_screen import VELL, on_shelf


def jpeg(picture):
    data = BytesIO()
    picture.save(data, "JPEG")
    return data.getvalue()


@pytest.fixture
def cropping(user, screen):
    """The crop dialog on a photo of 200 by 100, red on the left and blue on the right."""
    picture = Image.new("RGB", (200, 100), "blue")
    picture.paste("red", (0, 0, 100, 100))
    (key,) = miniatures.add_miniatures(screen.workspace, "Add", [VELL])
    miniatures.set_photo(screen.workspace, key, jpeg(picture))
    user.click("Crop the photo")
    QApplication.processEvents()
    return user.dialog.frame


def kept_photo(workspace):
    return Image.open(BytesIO(workspace.blob(on_shelf(workspace)[0].photo)))


def drag(frame, start, end):
    whole = frame.place_of(WHOLE)
    first, last = (
        QPoint(round(whole.x() + x * whole.width()), round(whole.y() + y * whole.height()))
        for x, y in (start, end)
    )
    QTest.mousePress(frame, Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(frame, last)
    QTest.mouseRelease(frame, Qt.MouseButton.LeftButton, pos=last)


def test_a_frame_is_drawn_moved_and_stretched_by_mouse(user, cropping, workspace):
    drag(cropping, (0.4, 0.7), (0.1, 0.2))
    drag(cropping, (0.25, 0.5), (1, 0.5))
    drag(cropping, (0.7, 0.2), (0.6, 0.1))
    assert cropping.crop == pytest.approx((0.6, 0.1, 1, 0.7), abs=0.01)
    user.click("Crop")
    photo = kept_photo(workspace)
    assert photo.size == pytest.approx((80, 60), abs=2)
    assert photo.getpixel((2, 2))[2] > 200
    user.shell.undo()
    assert kept_photo(workspace).size == (200, 100)


def test_a_crop_by_keys_turns_with_the_photo_and_can_be_taken_back(user, cropping, workspace):
    for keys in (*["Shift+Left"] * 30, "-", "+", "Right", "Up"):
        user.keys(keys)
    assert cropping.crop == (0.02, 0, 0.42, 1)
    user.keys("Return")
    user.click("Turn the photo")
    photo = kept_photo(workspace)
    assert (photo.size, photo.getpixel((50, 70))[0] > 200) == ((100, 80), True)
    user.click("Crop the photo")
    user.click("Whole photo")
    user.click("Crop")
    assert kept_photo(workspace).size == (100, 200)


def photographed(workspace, army):
    """Stores a list whose every figure has a green photo. Returns it as saved."""
    (list_id,) = add_lists(workspace, "Add", [army])
    miniature_links.shelve(workspace, open_list(workspace, list_id), army.units)
    for key in miniatures.shelf(workspace):
        miniatures.set_photo(workspace, key, jpeg(Image.new("RGB", (30, 40), "lime")))
    return open_list(workspace, list_id)


def shows_photo(widget):
    """Whether any of the green photo is drawn at the widget's left."""
    QApplication.processEvents()
    assert widget.isVisible()
    image = widget.grab().toImage()
    pixels = ((x, y) for x in range(0, 70, 5) for y in range(0, min(image.height(), 200), 5))
    colours = (QColor(image.pixel(x, y)) for x, y in pixels if x < image.width())
    return any(c.green() > 240 and c.red() < 20 and c.blue() < 20 for c in colours)


def test_photos_show_in_the_builder_in_build_a_list_and_in_the_resolver(user, shell, workspace):
    army = samples(workspace.editions, "iten")[0]
    saved = photographed(workspace, army)
    page = shell.go("lists", saved.id).editor
    page.builder.choose(1)
    user.click("Miniature", page)
    assert all(
        map(shows_photo, (page.builder.offers.list, page.builder.roster.list, page.link.list))
    )
    shell.go("miniatures")
    user.click("Build a list…")
    user.type(user.dialog.limit.number, "150", enter=True)
    assert shows_photo(user.dialog.units)
    assert shows_photo(user.dialog.left_out)
    user.click("Cancel")
    picker = shell.go("resolver").attack.set_up.roles[0].figure
    assert shows_photo(picker)
    picker.open()
    assert shows_photo(picker.list)
    picker.popup.hide()
    workspace.set_binned("Delete", workspace.documents(miniatures.MINIATURE), True)
    assert not shows_photo(picker)


@pytest.mark.parametrize("game", GAMES)
def test_a_battle_shows_the_photos_of_its_own_figures_only(shell, workspace, qtbot, game):
    edition, entrants = workspace.editions[game], new_battle.entrants(workspace, game)
    pair = [entrants[number].army for number in new_battle.usual_pair(edition, entrants)]
    first, second = (pair[number] for number in new_battle.seated(edition, pair)[1])
    sides, _ = new_battle.seated(edition, [photographed(workspace, first).army, second])
    setup = Setup(game=game, scenario=battle_rules(game).scenarios[0].id, sides=sides, seed=1)
    workspace.set_setting("battle-pace", 0)
    page = shell.go("battles", battles.create(workspace, setup, Players((HUMAN, STANDARD))).id).page
    qtbot.waitUntil(lambda: not page.busy, timeout=60_000)
    assert {piece.side for piece in page.picture.pieces if piece.miniature} == {0}
    assert shows_photo(page.forces)
