"""The Map tab, and choosing on the map what a game is fought for."""

import io
from contextlib import closing

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.league import printouts, recording
from crusade_manager.app.workspace import Document, Workspace, digest_of
from crusade_manager.league import conquest, maps, results
from crusade_manager.league.conquest import Stake
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.ui.widgets import dialogs
from tests.league.club import HAND, NINE, SORE, sample_lists

LEFT = Qt.MouseButton.LeftButton


def opened(user, rules="conquest", sides=(HAND, SORE, NINE)):
    terms = RULE_SETS[rules].terms
    campaign = store.create(user.shell.workspace, "Winter", "iten", 200, growth_terms=terms)
    page = user.shell.go("campaigns", campaign.id).page
    for side in sides:
        page.controller.join(sample_lists()[side])
    return page


@pytest.fixture
def page(user):
    return opened(user)


@pytest.fixture
def tab(page):
    return page.go("Map")


def click(view, territory):
    QApplication.processEvents()
    QTest.mouseClick(view, LEFT, pos=view.point_of(territory).toPoint())


def words(widget):
    QApplication.processEvents()
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]


def win(controller):
    """The Quiet Hand takes a territory from the Ninth Sore. Gives the territory."""
    target = conquest.suggested_target(controller.league, 1, (1, 2))
    controller.choose_stake(controller.plan((1, 2)), Stake(1, target))
    draft = results.blank_draft(controller.context, controller.league.fixture_between((1, 2)))
    controller.add("A game", results.settle(controller.context, replace(draft, winner=1)))
    return target


def test_the_tab_comes_with_conquest_and_offers_to_draw_a_map(user):
    page = opened(user, "veterans", (HAND, SORE))
    number = [*map(page.bar.tabText, range(page.bar.count()))].index("Map")
    assert not page.bar.isTabVisible(number)
    page.controller.change_terms("Conquest", growth_terms=RULE_SETS["conquest"].terms)
    assert page.bar.isTabVisible(number)
    tab = page.go("Map")
    user.click("Draw a map")
    assert not user.dialog.loss.isVisible()
    user.dialog.seed.setValue(12)
    user.click("Use this map")
    assert page.controller.league.map == maps.new_map(page.controller.context, 12).map
    assert f"{HAND} (4)" in words(tab.key)
    assert user.shell.current.manual_page() == "conquest.md"
    page.undo()
    assert "There is no map yet" in words(tab)


def test_a_game_redraws_the_map_and_the_slider_goes_back(user, page, tab):
    controller = page.controller
    assert not tab.slider.isVisible()
    target = win(controller)
    click(tab.view, target)
    told = words(tab.territory)
    assert told[:2] == [controller.league.territories[target].name, f"Held by {HAND}."]
    assert told[-1].endswith(f"Round 1: {HAND} took it from {SORE}.")
    assert f"{HAND} (5)" in words(tab.key)

    user.keys("Left", tab.slider)
    assert (tab.when.text(), "Changed hands" in words(tab.key)) == ("After round 1", True)
    user.keys("Left", tab.slider)
    assert (tab.when.text(), words(tab.territory)[1]) == ("At the start", f"Held by {SORE}.")

    user.click("New map")
    assert user.dialog.loss.text.text().startswith("The territories that have been won and")
    user.click("Cancel")
    user.keys("End", tab.slider)
    won = tab.view.grab().toImage()
    number = controller.campaign.journal.entries[-1].number
    controller.store(recording.revised(controller.campaign, "Void", number, None))
    assert words(tab.territory)[1] == f"Held by {SORE}."
    assert tab.view.grab().toImage() != won
    page.undo()
    assert words(tab.territory)[1] == f"Held by {HAND}."


def test_the_arrow_keys_reach_every_territory(user, page, tab):
    user.keys("Right", tab.view)
    found = [tab.view.current]
    for territory in found:
        for key in Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down:
            tab.view.select(territory)
            QTest.keyClick(tab.view, key)
            if tab.view.current not in found:
                found.append(tab.view.current)
    assert sorted(found) == sorted(page.controller.league.territories)
    for _ in range(3):
        QTest.keyClick(tab.view, Qt.Key.Key_Plus)
    for territory in found:
        tab.view.select(territory)
        assert tab.view.rect().contains(tab.view.point_of(territory).toPoint())


def test_each_edit_is_a_step_to_undo(user, page, tab):
    controller, form = page.controller, tab.form
    first = controller.league
    start = first.map, dict(first.owners), dict(first.homes)
    key = next(key for key in first.territories if key not in first.owners)
    neighbour = first.territories[first.territories[key].borders[0]]
    user.click("Edit", tab)
    click(tab.view, key)
    user.type(form.name, neighbour.name, enter=True)
    assert "already a territory called" in user.message
    assert form.name.text() == first.territories[key].name
    user.type(form.name, "<b>Łódź</b> & Co", enter=True)
    user.pick(form.boon, "No boon")
    user.pick(form.ground, "Woods" if first.territories[key].ground != "woods" else "Town")
    user.pick(form.scenario, "None")
    user.pick(form.owner, NINE)
    user.click("Make it the home")
    user.click_row(form.borders, neighbour.name)
    edited = controller.league.territories[key]
    assert (edited.name, edited.boon, edited.scenario) == ("<b>Łódź</b> & Co", "", "")
    assert (controller.league.homes[3], neighbour.id in edited.borders) == (key, False)

    user.click("Remove", form)
    assert "give it another first" in user.message
    user.pick(form.owner, "Nobody")
    assert form.owner.currentText() == NINE

    at = tab.view.point_of(key).toPoint()
    QTest.mousePress(tab.view, LEFT, pos=at)
    QTest.mouseMove(tab.view, at + QPoint(12, 0))
    QTest.mouseRelease(tab.view, LEFT, pos=at + QPoint(12, 0))
    user.keys("Shift+Down", tab.view)
    moved = controller.league.territories[key]
    assert (moved.x > edited.x, moved.y > edited.y) == (True, True)

    user.click("Add a territory")
    assert tab.view.current == max(controller.league.territories) > len(start[0].territories)
    user.keys("Del", tab.view)
    assert len(controller.league.territories) == len(start[0].territories)
    for verb in ("Remove", "Add", "Move", "Close", "Make", "Give", *["Change"] * 3, "Rename"):
        assert page.undo_labels()[0].startswith(verb)
        page.undo()
    assert (controller.league.map, controller.league.owners, controller.league.homes) == start


def test_a_picture_outlives_clean_up_deletion_and_export(user, page, tab, tmp_path, monkeypatch):
    workspace, path = page.workspace, tmp_path / "sector.png"
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [path])
    user.click("Edit", tab)
    path.write_text("not a picture")
    user.click("Use a picture")
    assert "not a picture that can be read" in user.message
    Image.new("RGB", (600, 100)).save(path)
    user.click("Use a picture")
    assert "at most 5 times as long" in user.message
    Image.new("RGB", (900, 1200), "#00c000").save(path)
    user.click("Use a picture")
    drawn = page.controller.league.map
    shown = tab.view.grab().toImage().pixelColor(tab.view.on_screen((0.2, 0.2)).toPoint())
    assert (drawn.aspect, shown.red() < 9, shown.green() > 180) == (0.75, True, True)
    (sheet,) = PdfReader(io.BytesIO(tab.editor.print_map(None, "map", "a4").pdf)).pages
    assert [each.image.size for each in sheet.images] == [(900, 1200)]
    added = tab.editor.add()
    assert len(page.controller.league.territories[added].borders) == 2

    user.click("Remove the picture")
    miniature = Document("m", "miniature", f'{{"name": "M", "photo": "{digest_of(b"photo")}"}}')
    workspace.commit("Add", [miniature], blobs=[b"photo"])
    workspace.commit("Delete", removed=[miniature])
    assert not workspace.blob(digest_of(b"photo"))
    page.undo()
    assert tab.view.drawing.picture == workspace.blob(drawn.picture) != b""

    transfer.export_campaign(workspace, page.campaign, tmp_path / "winter.crusade")
    with closing(Workspace(tmp_path / "other.db")) as other:
        checked = transfer.read_campaign(other, tmp_path / "winter.crusade")
        copy = transfer.import_campaign(other, checked)
        assert printouts.map_picture(other, copy.state) == workspace.blob(drawn.picture)
        other.commit("Delete", removed=[other.existing("campaign", copy.id)])
        assert not other.blob(drawn.picture)
        other.undo()
        assert other.blob(drawn.picture)


def test_a_target_is_chosen_on_the_map(user, page):
    controller = page.controller
    controller.plan((1, 2))
    games = page.go("Games")
    user.click("Choose on the map")
    dialog, league = user.dialog, controller.league
    user.click(SORE)
    targets = conquest.targets(league, 2, (1, 2))
    assert dialog.view.lit == [each.id for each in targets] != []
    click(dialog.view, league.homes[1])
    assert "is a home, which cannot be taken" in dialog.notice.text.text()
    click(dialog.view, targets[-1].id)
    assert not dialog.notice.isVisible()
    user.click("Fight for this")
    assert (games.fixture.attacker, games.fixture.territory) == (2, targets[-1].id)
    assert games.stake_bar.text.text().startswith(f"{SORE} attacks {targets[-1].name}")

    tab = page.go("Map")
    QApplication.processEvents()
    (mark,) = tab.view.games
    QTest.mouseClick(
        tab.view, LEFT, pos=tab.view.on_screen(mark.path[len(mark.path) // 2]).toPoint()
    )
    user.keys("End", user.dialog.targets)
    user.keys("Return", user.dialog.targets)
    assert (user.dialog, controller.league.fixtures[mark.fixture].territory) == (None, 0)
    assert "Raid" in words(tab.key)
    page.undo()
    assert tab.view.games == [mark]
    user.keys("Home", tab.games)
    user.keys("Return", tab.games)
    assert user.dialog.stake == mark.stake


def test_the_map_prints_alone_and_in_the_report(user, page, tab, monkeypatch):
    shown = []
    monkeypatch.setattr(user.shell, "preview", lambda _, *preview: shown.append(preview))
    page.controller.plan((1, 2))
    user.click("Print", tab)
    page.print_out()
    (_, alone), (_, report) = shown

    def pages(printed):
        return [
            " ".join(p.extract_text().split()) for p in PdfReader(io.BytesIO(printed.pdf)).pages
        ]

    drawn, table, *_ = pages(alone("table", "a4"))
    for text in drawn, table, pages(report("1", "a4"))[0]:
        assert all(each.name in text for each in page.controller.league.territories.values())
    assert f"{HAND} (4)" in drawn
    assert " attacks " in drawn
    assert f"{HAND} (home)" in table
