from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Document, digest_of
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.games import GAMES
from crusade_manager.ui.widgets import dialogs

HEIC = Path(__file__).parents[2] / "app" / "photos" / "turned-p3-profile.heic"
VELL = Miniature(name="Vell", game="iten", model=Unit(type="inquisitor", gear=("bolt-pistol",)))


def files(*paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    return data


def on_shelf(workspace):
    return list(miniatures.shelf(workspace).values())


def open_builder(shell, army=None):
    edition = shell.workspace.editions["iten"]
    army = army or edition.rules.new_list(edition.catalogue, "Trial", "servants-of-the-emperor")
    return shell.go("lists", *add_lists(shell.workspace, "Add", [army])).editor


def test_a_miniature_is_recorded_with_what_is_modelled_on_it(user, screen, picture, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [picture("a.png")])
    user.click("New miniature")
    user.pick(screen.pane.model.type, "Stormtrooper")
    user.type(screen.pane.model.gear.options.search, "sword", enter=True)
    user.type(screen.pane.count, "5")
    user.pick(screen.pane.stage, "Painted")
    user.click("Choose a photo")
    user.click("Turn the photo")
    (kept,) = on_shelf(screen.workspace)
    assert (kept.name, kept.count, kept.painted) == ("Stormtrooper", 5, True)
    assert kept.model.gear == ("carapace-armour", "hellgun", "sword")
    assert Image.open(BytesIO(screen.workspace.blob(kept.photo))).size == (80, 60)
    assert screen.tally.text() == "5 in all, 5 painted"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_s_types_can_be_modelled(user, screen, game):
    user.click("New miniature")
    user.pick(screen.pane.model.game, game.name)
    screen.pane.model.type.setCurrentIndex(1)
    assert on_shelf(screen.workspace)[0].game == game.id
    assert "pt" in screen.pane.model.price.text()


def test_dropped_photos_become_miniatures_in_one_step(user, shell, picture, tmp_path, qtbot):
    (tmp_path / "bad.jpg").write_text("not a picture")
    shell.take(files(picture("Old_Orm.jpg"), tmp_path / "bad.jpg", picture("Kade.PNG")))
    qtbot.waitUntil(lambda: user.dialog is None)
    assert [each.name for each in on_shelf(shell.workspace)] == ["Kade", "Old Orm"]
    assert user.message.startswith("Added 2 miniatures. 1 file left out: bad.jpg: this is not")
    shell.undo()
    assert on_shelf(shell.workspace) == []


@pytest.mark.parametrize("way", ["drop", "dialog"])
def test_phone_photos_come_in(way, user, screen, picture, qtbot, monkeypatch):
    paths = [HEIC, picture("Kade.AVIF")]

    def choose_files(_parent, _title, filters):
        patterns = " ".join(filters.values()).split()
        return [path for path in paths if any(map(path.match, patterns))]

    monkeypatch.setattr(dialogs, "choose_files", choose_files)
    if way == "drop":
        user.shell.take(files(*paths))
    else:
        user.click("Add photos…")
    qtbot.waitUntil(lambda: user.dialog is None)
    assert user.message == "Added 2 miniatures."


def test_every_bad_photo_of_a_batch_is_named(user, shell, picture, tmp_path, qtbot):
    bad = [tmp_path / f"bad {number}.heic" for number in range(5)]
    for path in bad:
        path.write_bytes(HEIC.read_bytes()[:600])
    shell.take(files(picture("Kade.jpg"), *bad))
    qtbot.waitUntil(lambda: bool(on_shelf(shell.workspace)))
    assert user.dialog.windowTitle() == "Added 1 miniature. 5 files left out"
    lines = user.dialog.findChild(QPlainTextEdit).toPlainText().splitlines()
    assert [line.partition(":")[0] for line in lines] == [path.name for path in bad]
    user.click("Close")
    assert user.dialog is None


def test_a_photo_goes_to_the_tile_that_it_is_dropped_on(shell, screen, picture):
    miniatures.add_miniatures(shell.workspace, "Add", [Miniature(name="Ash"), VELL])
    QApplication.processEvents()
    tile = screen.grid.visualRect(screen.grid.model().index(1)).center()
    shell.take(files(picture("a.jpg")), screen.grid.viewport().mapTo(shell, tile))
    assert [bool(each.photo) for each in on_shelf(shell.workspace)] == [False, True]


def test_a_photo_can_be_pasted_while_naming(user, screen):
    user.click("New miniature")
    image = QImage(30, 20, QImage.Format.Format_RGB32)
    image.fill("blue")
    QGuiApplication.clipboard().setImage(image)
    user.keys("Ctrl+V", screen.pane.name)
    QGuiApplication.clipboard().clear()
    assert screen.workspace.blob(on_shelf(screen.workspace)[0].photo).startswith(b"\xff\xd8")


def test_only_the_photos_in_view_are_read(shell, screen, picture, monkeypatch):
    jpegs = [picture("a.jpg").read_bytes() + bytes([n]) for n in range(200)]
    many = [Miniature(name=f"No. {n}", photo=digest_of(jpeg)) for n, jpeg in enumerate(jpegs)]
    read, blob = [], shell.workspace.blob
    monkeypatch.setattr(shell.workspace, "blob", lambda digest: read.append(digest) or blob(digest))
    miniatures.add_miniatures(shell.workspace, "Add", many, jpegs)
    QApplication.processEvents()
    shell.grab()
    assert 0 < len(set(read)) < 30


def test_search_bin_and_restore(user, screen, workspace):
    miniatures.add_miniatures(workspace, "Add", [Miniature(name="Ash"), VELL])
    user.type(screen.search_box, "bolt pistol")
    assert (len(screen.grid.keys), screen.pane.name.text()) == (1, "Vell")
    user.keys("Del", screen.grid)
    assert [each.name for each in on_shelf(workspace)] == ["Ash"]
    user.click("Bin")
    user.click("Restore")
    assert (len(on_shelf(workspace)), screen.pane.name.text()) == (2, "Vell")


def test_a_miniature_from_a_later_version_is_counted_and_left_alone(screen, workspace):
    workspace.commit("Add", [Document("x", miniatures.MINIATURE, '{"format": 2}')])
    assert screen.notice.text.text().startswith("1 miniature cannot be read")


def test_a_list_is_built_from_the_shelf(user, shell, screen):
    user.click("Try a sample")
    user.click("Build a list…")
    user.type(user.dialog.limit.number, "150", enter=True)
    user.click("Create this list")
    saved = shell.current.editor.saved
    assert (saved.price().total, saved.price().legal) == (150, True)
    assert all(unit.miniature for unit in saved.army.units)


def test_a_miniature_arrives_equipped_and_is_flagged_when_it_differs(user, shell):
    miniatures.add_miniatures(shell.workspace, "Add", [VELL])
    page = open_builder(shell)
    problems = page.builder.roster.problems.list
    user.click_row(page.builder.offers.list, "Vell")
    assert (page.saved.army.units[0].gear, page.saved.price().total) == (("bolt-pistol",), 33)
    user.type(page.builder.unit_pane.options.search, "sword", enter=True)
    assert problems.rows[-1].title == "Vell: has Sword, which the miniature lacks."
    user.click("Miniature", page)
    user.click("Equip it as modelled")
    user.click_row(page.builder.offers.list, "Vell")
    notes = [row.title for row in problems.rows if "Vell" in row.title]
    assert notes == ["The list uses 2 of Vell, and you own 1."]


def test_a_shelved_figure_s_photo_goes_on_its_card(user, shell, picture, monkeypatch):
    page = open_builder(shell, samples(shell.workspace.editions, "iten")[0])
    page.builder.choose(1)
    user.click("Miniature", page)
    user.click("Add this figure to the shelf")
    key = page.saved.army.unit(1).miniature
    miniatures.set_photo(shell.workspace, key, picture("a.jpg").read_bytes())
    user.click("Print…")
    assert not user.dialog.photos.isEnabled()
    user.click("Cards")
    assert len(PdfReader(BytesIO(user.dialog.printed.pdf)).pages[1].images) == 1
    user.click("Photos")
    assert len(PdfReader(BytesIO(user.dialog.printed.pdf)).pages[1].images) == 0
    user.click("Close")
    user.click_row(page.link.list, "No miniature")
    assert page.saved.army.unit(1).miniature == ""


def test_a_long_shelf_is_folded_in_the_builder(user, shell):
    miniatures.add_miniatures(shell.workspace, "Add", [VELL] * 20)
    offers = open_builder(shell).builder.offers.list
    assert sum(row.title == "Vell" for row in offers.rows) == 5
    user.click_row(offers, "Show all 20")
    assert sum(row.title == "Vell" for row in offers.rows) == 20


def test_ctrl_g_goes_to_the_gear_and_typing_in_the_type_box_only_searches(user, screen):
    user.click("New miniature")
    form = screen.pane.model
    user.keys("Ctrl+G", screen.pane.name)
    assert form.type.hasFocus()
    QTest.keyClick(form.type, "b")
    QTest.keyClicks(form.type.search, "oyz")
    assert (form.type.list.rows[0].title, form.type.value()) == ("Ork Boy (Orks)", "")
    QTest.keyClick(form.type.search, Qt.Key.Key_Return)
    assert (form.type.currentText(), form.type.popup.isVisible()) == ("Ork Boy (Orks)", False)
    user.keys("Ctrl+G", screen.pane.name)
    assert form.gear.options.search.hasFocus()
