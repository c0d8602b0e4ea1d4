"""The builder's rows: groups, several at once, the bench, the clipboard, types and menus."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from crusade_manager.app.lists.store import add_lists, open_list
from crusade_manager.core.lists import Unit, add_unit
from crusade_manager.ui.builder.copied_units import MIME_TYPE
from crusade_manager.ui.widgets import dialogs
from tests.league.club import HAND, sample_lists
from tests.ui.campaigns.test_sides import opened as opened_side

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QGuiApplication.clipboard().clear()


def opened(user, army):
    [list_id] = add_lists(user.shell.workspace, "Add", [army])
    return user.shell.go("lists", list_id).editor.builder


def blank(user, game="iten", faction=0):
    edition = user.shell.workspace.editions[game]
    faction = edition.catalogue.in_slot("faction")[faction].id
    return edition.rules.new_list(edition.catalogue, "Blank", faction)


def lettered(user):
    army = blank(user)
    for name in "ABCDE":
        army = add_unit(army, Unit(type="stormtrooper", name=name, gear=("hellgun",)))
    return opened(user, army)


def titles(builder):
    return [row.title for row in builder.roster.list.rows[1:]]


def click(user, builder, title, modifier=Qt.KeyboardModifier.NoModifier):
    rows = builder.roster.list
    QTest.mouseClick(
        rows.viewport(), Qt.MouseButton.LeftButton, modifier, user.point_at(rows, title)
    )


def menu_of(rows, point=None):
    """The items of the menu that a right click at a point opens, or else the Menu key."""
    reason = QContextMenuEvent.Reason.Mouse if point else QContextMenuEvent.Reason.Keyboard
    if point:
        QTest.mouseClick(rows.viewport(), Qt.MouseButton.RightButton, pos=point)
    target, at = rows.viewport() if point else rows, point or QPoint(1, 1)
    QApplication.sendEvent(target, QContextMenuEvent(reason, at, target.mapToGlobal(at)))
    [menu] = [menu for menu in rows.window().findChildren(QMenu) if menu.isVisible()]
    menu.hide()
    return {action.text().split("\t")[0]: action for action in menu.actions() if action.text()}


def test_adding_the_same_again_raises_the_count(user):
    builder = opened(user, blank(user, "asc", faction=1))
    for _ in range(5):
        user.click_row(builder.offers.list, "Tyranid Blip")
    assert titles(builder) == ["5 × Tyranid Blip"]
    user.keys("Ctrl+Z")
    assert titles(builder) == ["4 × Tyranid Blip"]


def test_a_leader_a_vehicle_and_a_named_figure_keep_rows_of_their_own(user):
    builder = opened(user, blank(user))
    for troop in ("Inquisitor", "Inquisitor", "Rhino", "Rhino", "Stormtrooper"):
        user.type(builder.offers.search, troop, enter=True)
    user.type(builder.unit_pane.name, "Bob")
    for troop in ("Stormtrooper", "Rhino", "Stormtrooper"):
        user.type(builder.offers.search, troop, enter=True)
    assert [unit.count for unit in builder.shown_list.army.units] == [1, 1, 1, 1, 1, 2, 1]
    assert builder.shown_list.army.unit(builder.key).count == 2


@pytest.mark.parametrize(
    ("keys", "after"),
    [
        ("Del", "A C E"),
        ("Alt+Up", "B A D C E"),
        ("Alt+Down", "A C B E D"),
        ("Ctrl+D", "A B C D Stormtrooper Stormtrooper E"),
        ("Ctrl+B", "A C E Bench B D"),
        ("Ctrl+X", "A C E"),
    ],
)
def test_several_rows_are_acted_on_in_one_step(user, keys, after):
    builder = lettered(user)
    click(user, builder, "B")
    click(user, builder, "D", CTRL)
    assert builder.selection_pane.title.text() == "2 rows selected"
    user.keys(keys, builder.roster.list)
    assert titles(builder) == after.split()
    user.keys("Ctrl+Z")
    assert titles(builder) == [*"ABCDE"]


def test_rows_are_dragged_together_and_on_to_the_bench(user):
    builder = lettered(user)
    rows = builder.roster.list

    def drag(title, to, down):
        start, end = user.point_at(rows, title), user.point_at(rows, to) + QPoint(0, down)
        QTest.mousePress(rows.viewport(), Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(rows.viewport(), end)
        QTest.mouseRelease(rows.viewport(), Qt.MouseButton.LeftButton, pos=end)

    click(user, builder, "C")
    user.keys("Shift+Down", rows)
    drag("C", "A", -8)
    assert titles(builder) == [*"CDABE"]
    user.keys("Ctrl+B", rows)
    drag("A", "D", -8)
    assert titles(builder) == ["B", "E", "Bench", *"CAD"]
    drag("D", "B", 8)
    assert titles(builder) == [*"BDE", "Bench", *"CA"]


def test_a_benched_figure_is_priced_apart_edited_and_brought_back(user):
    builder = lettered(user)
    total, each = builder.roster.points.total, builder.shown_list.priced.units[0].each
    user.click("Bench")
    assert builder.roster.points.total == total - each
    assert builder.roster.list.rows[-1].trailing.endswith(f"{each})")
    user.type(builder.unit_pane.name, "Spare")
    screen = user.shell.current
    assert [u.name for u in open_list(screen.workspace, screen.open_id).army.bench] == ["Spare"]
    user.click("Bring back")
    assert (titles(builder), builder.roster.points.total) == ([*"BCDE", "Spare"], total)


def test_a_vehicle_is_pasted_with_its_crew_and_their_home_made_gear(user):
    own = {"weapon": [{"id": "zapper", "name": "Zapper", "cost": 7}]}
    army = add_unit(replace(blank(user), carried=own), Unit(type="rhino", name="Bus"))
    driver = Unit(type="stormtrooper", name="Driver", gear=("zapper",), aboard=1, crew=True)
    builder = opened(user, add_unit(army, driver))
    total = builder.roster.points.total
    user.keys("Ctrl+C", builder.roster.list)
    assert user.message == "Copied Bus, with those aboard."
    opened(user, blank(user))
    for _ in range(2):
        user.keys("Ctrl+V")
    units = builder.shown_list.army.units
    assert [(u.name, u.aboard, u.crew) for u in units] == [
        ("Bus", 0, False),
        ("Driver", 1, True),
        ("", 0, False),
        ("", 3, True),
    ]
    assert (builder.roster.points.total, builder.offers.search.text()) == (2 * total, "")
    opened(user, blank(user, "asc"))
    user.keys("Ctrl+V")
    assert "for In the Emperor's Name, and cannot join a list for Advanced" in user.message
    assert not titles(builder)


def test_a_damaged_clipboard_is_refused(user):
    builder = lettered(user)
    data = QMimeData()
    data.setData(MIME_TYPE, b"\xff game =")
    QGuiApplication.clipboard().setMimeData(data)
    user.keys("Ctrl+V", builder.roster.list)
    assert "copied figures" in user.message
    assert titles(builder) == [*"ABCDE"]


def test_a_figure_changes_type_and_is_told_what_no_longer_fits(user):
    builder = opened(user, sample_lists()[HAND])
    before = builder.shown_list.army.units[0]
    user.keys("Ctrl+R", builder.roster.list)
    user.type(user.dialog.search, "Stormtrooper")
    assert "Warpfire" in user.dialog.outcome.text()
    user.keys("Return")
    after = builder.shown_list.army.units[0]
    assert (after.type, after.name, after.gear) == ("stormtrooper", before.name, before.gear)
    assert "Warpfire" in user.message
    problems, toast = builder.roster.problems, user.shell.toast
    QApplication.processEvents()
    assert not toast.geometry().intersects(
        QRect(problems.mapTo(user.shell, QPoint()), problems.size())
    )


def test_a_groups_members_are_named(user):
    builder = opened(user, sample_lists()[HAND])
    click(user, builder, "3 × Stormtrooper")
    user.keys("F2", builder.roster.list)
    user.type(user.dialog.boxes[1], "Hicks")
    user.click("Name them")
    assert builder.shown_list.army.unit(builder.key).members == ("", "Hicks")


def test_rows_and_offers_have_menus_by_mouse_and_by_key(user):
    builder = lettered(user)
    rows, offers = builder.roster.list, builder.offers.list
    menu_of(rows, user.point_at(rows, "C"))["Remove"].trigger()
    menu_of(rows)["Bench"].trigger()
    menu_of(offers, user.point_at(offers, "Inquisitor"))["Add to the bench"].trigger()
    menu_of(offers)["Add"].trigger()
    assert titles(builder) == [*"ABE", "Inquisitor", "Bench", "D", "Inquisitor"]


def test_a_side_takes_pasted_recruits_but_has_no_bench(user):
    user.keys("Ctrl+C", lettered(user).roster.list)
    builder = opened_side(user).builder
    items = menu_of(builder.roster.list)
    assert items.keys() == {"Rename", "Copy", "Paste", "Move down", "Duplicate", "Remove"}
    items["Paste"].trigger()
    assert builder.shown_list.army.unit(builder.key).name == "A"


def test_export_in_the_file_menu_writes_what_is_in_view(user, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "out.toml")
    user.keys("Ctrl+E")
    assert user.message == "Select a list to export."
    lettered(user)
    user.keys("Ctrl+E")
    assert 'name = "E"' in (tmp_path / "out.toml").read_text()
    user.shell.go("resolver")
    user.keys("Ctrl+E")
    assert user.message == "There is nothing to export here."
