"""What the window does whichever screen is in view."""

from contextlib import closing

from PySide6.QtWidgets import QLineEdit

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.app.workspace import Workspace


def test_the_keys_for_export_work_from_a_field(user):
    screen = user.shell.go("rules")
    screen.search()
    box = user.shell.focusWidget()
    assert isinstance(box, QLineEdit)
    user.keys("Ctrl+E", box)
    assert "to export it" in user.message


def test_what_the_command_line_writes_is_taken_in_without_leaving_the_window(user, workspace):
    changes = []
    workspace.subscribe(changes.append)
    with closing(Workspace(workspace.path)) as other:
        add_lists(other, "Add", samples(other.editions, "iten")[:1])
    assert user.shell.outside_check.isActive()
    user.shell.outside_check.timeout.emit()
    assert changes
