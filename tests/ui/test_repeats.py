"""A double click or a held key does one thing, except where repeating is the point."""

from functools import partial

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from crusade_manager.app.lists.store import LIST, open_list
from crusade_manager.core.dice import D6
from crusade_manager.core.dice.questions import Roll
from crusade_manager.ui.imports import flow
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.dice import QuestionBox
from crusade_manager.ui.widgets.layouts import stack
from crusade_manager.ui.widgets.row_painting import stepper_buttons
from crusade_manager.ui.widgets.rows import Row, RowList
from tests.app.browsed import NAMES, add_list


def activated(widget):
    """The widget's QWindow, through which real input comes."""
    QApplication.processEvents()
    top = widget.window()
    top.activateWindow()
    assert QTest.qWaitForWindowActive(top)
    return top.windowHandle()


def double_click(widget, point=None):
    window = activated(widget)
    point = widget.mapTo(widget.window(), point or widget.rect().center())
    QTest.mouseDClick(window, Qt.MouseButton.LeftButton, pos=point)


def double_click_row(user, rows, title):
    double_click(rows.viewport(), user.point_at(rows, title))


def hold(widget, key, text=""):
    window = activated(widget)
    widget.setFocus()
    QTest.keyPress(window, key)
    for _ in range(3):
        repeat = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, True)
        QApplication.sendEvent(window, repeat)
    QTest.keyRelease(window, key)


@pytest.fixture
def screen(user, workspace):
    for name in NAMES:
        add_list(workspace, name)
    return user.shell.current


def figures(screen):
    return sum(unit.count for unit in open_list(screen.workspace, screen.open_id).army.units)


def test_the_second_click_does_not_reach_the_page_that_the_first_opened(user, screen, workspace):
    button = user.button("Open")
    point = button.mapTo(screen, button.rect().center())
    double_click(button)
    assert screen.childAt(point) is screen.editor.builder.offers.list.viewport()
    assert workspace.undo_label == "Add"


def test_a_button_acts_once_but_undo_twice(user, screen, workspace):
    double_click(user.button("Move to the bin"))
    assert len(workspace.documents(LIST)) == 2
    user.click("Move to the bin")
    double_click(user.button("Bin"))
    double_click(user.button("Delete for good"))
    assert len(workspace.documents(LIST, binned=True)) == 1
    double_click(user.button("Undo"))
    assert len(workspace.documents(LIST)) == 2


def test_a_row_still_opens_and_an_offer_is_taken_twice_but_one_unit_is_removed(user, screen):
    double_click_row(user, screen.browser.rows, "Kestrel")
    builder, before = screen.editor.builder, figures(screen)
    double_click_row(user, builder.offers.list, "Stormtrooper")
    assert figures(screen) == before + 2
    units = len(builder.roster.list.rows)
    double_click(user.button("Remove"))
    assert len(builder.roster.list.rows) == units - 1


def test_a_stepper_steps_twice_but_its_row_is_triggered_once(user):
    dialog, rows, heard = Dialog(user.shell, "Steps", "OK"), RowList("Rows", one_click=True), []
    dialog.set_body(rows)
    rows.show_rows([Row("grenade", "Grenade", mark="stepper", count=1)])
    rows.stepped.connect(lambda _, step: heard.append(step))
    rows.triggered.connect(heard.append)
    dialog.open()
    double_click_row(user, rows, "Grenade")
    plus = stepper_buttons(rows.rows[0], rows.visualRect(rows.index_of("grenade")))[1]
    double_click(rows.viewport(), plus.center())
    assert heard == ["grenade", 1, 1]


def test_two_dice_may_show_the_same_face(user):
    dialog, box, faces = Dialog(user.shell, "Dice", "OK"), QuestionBox(), []
    roll = Roll(D6 * 2, "To hit", "the total")
    box.answered.connect(lambda face: (faces.append(face), box.show_question(roll)))
    box.answered.connect(lambda: QApplication.processEvents())
    box.show_question(roll)
    dialog.set_body(box)
    dialog.open()
    double_click(user.button("Rolled 3"))
    assert faces == [3, 3]


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_one_unknown_name_is_answered_at_a_time(user, by):
    flow.import_text(user.shell, "Inquisitor: Zzyzx, Qwfpg, Xkcdq, Vvvwv, Jjjqj")
    review, entries = user.dialog.review, user.dialog.chooser.entries
    unknown = review.unknown_names
    if by == "mouse":
        double_click_row(user, entries, next(row.title for row in entries.rows if not row.heading))
    else:
        hold(user.dialog.chooser.search, Qt.Key.Key_Return)
    assert review.unknown_names == unknown - 1 > 0


def test_del_held_down_acts_once_even_if_qt_does_not_mark_the_repeats(user, screen, workspace):
    window = activated(screen)
    screen.browser.rows.setFocus()
    for kind in (QEvent.Type.KeyRelease, QEvent.Type.ShortcutOverride):
        event = QKeyEvent(kind, Qt.Key.Key_Delete, Qt.KeyboardModifier.NoModifier)
        event.setTimestamp(1234)
        event.ignore()
        QApplication.sendEvent(window, event)
    assert event.isAccepted(), "the shortcut is overridden"


def test_a_held_key_still_types(screen):
    hold(screen.browser.search, Qt.Key.Key_Space, " ")
    assert screen.browser.search.text() == "    "


def test_only_the_builders_moves_repeat(user, screen):
    user.click("Open")
    repeating = {key.key().toString() for key in screen.findChildren(QShortcut) if key.autoRepeat()}
    assert repeating == {"Alt+Up", "Alt+Down", "Down"}


def click_at(widget, spot):
    """Click a place on the screen. QTest spaces its clicks 0.5 s apart."""
    QApplication.processEvents()
    window = widget.window().windowHandle()
    QTest.mouseClick(window, Qt.MouseButton.LeftButton, pos=window.mapFromGlobal(spot))


def test_a_second_click_reaches_neither_a_new_dialog_nor_what_was_under_it(user, screen, workspace):
    under = user.button("Move to the bin")
    spot = under.mapToGlobal(under.rect().center())
    activated(under)
    click_at(under, spot)
    dialog = Dialog(user.shell, "Sure?", "OK")
    dialog.set_body()
    dialog.open()
    QApplication.processEvents()
    dialog.move(dialog.pos() + spot - dialog.confirm.mapToGlobal(dialog.confirm.rect().center()))
    click_at(dialog, spot)
    assert user.dialog is dialog
    click_at(dialog, spot)
    assert user.dialog is None, "a click after a pause counts"
    click_at(under, spot)
    assert len(workspace.documents(LIST)) == 2


def test_a_third_click_does_not_reach_the_page_that_a_double_click_opened(user, qapp, request):
    request.addfinalizer(partial(qapp.setDoubleClickInterval, qapp.doubleClickInterval()))
    qapp.setDoubleClickInterval(700)
    rows, under = RowList("Rows"), QPushButton("Mark")
    rows.show_rows([Row(1, "One")])
    pages, clicks = stack(rows, under), []
    rows.triggered.connect(lambda _: pages.setCurrentWidget(under))
    under.clicked.connect(lambda: clicks.append(1))
    dialog = Dialog(user.shell, "Pages", "OK")
    dialog.set_body(pages)
    dialog.open()
    spot = rows.viewport().mapToGlobal(user.point_at(rows, "One"))
    under.setFixedSize(rows.size())
    double_click_row(user, rows, "One")
    click_at(under, spot)
    assert (under.isVisible(), clicks) == (True, [])
    qapp.setDoubleClickInterval(400)
    click_at(under, spot)
    assert clicks == [1]
