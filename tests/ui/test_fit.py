"""Every screen and dialog, with a club's data in it, fits a small laptop and needs no mouse."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from crusade_manager.ui.screens import SCREENS
from tests.ui.tour import TOURS

SMALL = QSize(1280, 720)


def controls(window):
    return [
        widget
        for widget in window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isVisible()
        and widget.isEnabled()
        and widget.window() is window
        and not widget.focusProxy()
    ]


def name_of(widget):
    return widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())


def faults(window):
    least = window.minimumSizeHint().expandedTo(window.minimumSize())
    if least.boundedTo(SMALL) != least:
        yield f"needs {least.width()} x {least.height()}"
    for widget in controls(window):
        if not name_of(widget):
            yield f"a {type(widget).__name__} in a {type(widget.parent()).__name__} has no name"


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_it_fits_and_each_control_has_a_name(user, tour):
    found = []
    for stop in tour(user):
        QApplication.processEvents()
        found += (f"{stop}: {fault}" for fault in faults(user.dialog or user.shell))
    assert found == []


def test_each_screen_is_toured():
    assert {spec.key for spec in SCREENS} <= {tour.__name__ for tour in TOURS}


def test_a_screen_takes_the_keys_where_work_starts(user):
    user.keys("Ctrl+2")
    assert user.shell.focusWidget().text() == "New miniature"
    user.click("Try a sample")
    user.keys("Ctrl+6")
    assert user.shell.focusWidget() is user.shell.current.sections
    user.keys("Ctrl+F")
    user.keys("Ctrl+1")
    assert user.shell.focusWidget().text() == "New list"
    user.keys("Ctrl+6")
    assert user.shell.focusWidget() is user.shell.current.search_box


@pytest.mark.parametrize(("room", "filled"), [(SMALL, True), (QSize(1920, 1040), False)])
def test_the_window_fills_a_desktop_with_no_room_for_its_frame(shell, room, filled):
    shell.show_within(room)
    assert shell.isMaximized() == filled


def test_tab_follows_the_layout_through_controls_that_were_made_later(user):
    user.click("Try a sample")
    user.click("Create")
    pane = user.shell.current.editor.builder.unit_pane
    user.keys("Tab", pane.count)
    for following in (pane.held, pane.options.search, pane.options.section):
        assert user.shell.focusWidget() is following
        user.keys("Tab")
    assert "Bolter" in [row.title for row in user.shell.focusWidget().rows]


def test_enter_on_a_figure_or_a_miniature_types_over_its_name(user):
    user.click("Try a sample")
    QApplication.processEvents()
    user.keys("Shift+Tab", user.dialog.search)
    assert user.dialog.focusWidget() is user.dialog.game.buttons["iten"]
    user.keys("Ctrl+Return")
    builder = user.shell.current.editor.builder
    user.keys("Return", builder.roster.list)
    assert builder.unit_pane.name.selectedText() == builder.unit_pane.unit.name != ""
    screen = user.shell.go("miniatures")
    user.click("Try a sample")
    user.keys("Return")
    assert screen.pane.name.selectedText() == screen.pane.name.text() != ""


def test_a_miniatures_type_is_shown_whole(user):
    screen = user.shell.go("miniatures")
    user.click("Try a sample")
    QApplication.processEvents()
    picker = screen.pane.model.type
    widths = (
        picker.fontMetrics().horizontalAdvance(picker.itemText(n)) for n in range(picker.count())
    )
    assert max(widths) < picker.width() - 36
