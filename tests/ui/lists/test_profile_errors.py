"""A value that cannot be read, in a form that scrolls."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.core.lists import Unit, add_unit
from crusade_manager.ui.builder.builder import Builder


@pytest.mark.parametrize("key", ["Tab", "Return"])
def test_a_bad_value_is_explained_in_view_just_under_its_field(user, workspace, key):
    edition = workspace.editions["rules-crusade"]
    army = samples(workspace.editions, edition.game.id)[0]
    custom = Unit(type=edition.catalogue.find("Custom Model", "type").id)
    army = add_unit(army, custom)
    screen = user.shell.go("lists", add_lists(workspace, "Add", [army])[0])
    builder = screen.findChild(Builder)
    user.click_row(builder.roster.list, "Custom Model")
    if builder.unit_pane.pages.opened != "Profile":
        user.click("Profile")
    form = builder.unit_pane.profile.form
    box = form.editors[next(f.key for f in form.fields if f.about.label == "Melee dice")].widget
    user.type(box, "3Q")
    user.keys(key, box)
    for _ in range(4):
        QApplication.processEvents()
    (message,) = (each for each in form.findChildren(QLabel) if '"3Q"' in each.text())
    assert message.text().startswith("Cannot read")
    assert message.geometry().bottom() - box.geometry().bottom() < 80
    for widget in (box, message):
        assert widget.visibleRegion().boundingRect() == widget.rect()
