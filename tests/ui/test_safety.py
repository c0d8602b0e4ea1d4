"""Nothing is lost: a disk that fails, backups, a damaged library, an unexpected error."""

import sqlite3
from contextlib import closing

import pytest

from crusade_manager.app.list_files import samples
from crusade_manager.app.lists import LIST, add_lists, open_list
from crusade_manager.app.workspace import Append, Document, Unusable, Workspace, digest_of
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.faults import report
from crusade_manager.ui.recovery import RecoveryDialog

FAULTS = {
    "the disk is full": ("max_page_count = 1", "max_page_count = 1000000"),
    "read-only": ("query_only = ON", "query_only = OFF"),
}


def pragma(workspace, setting):
    """Makes SQLite fail as it does on such a disk."""
    with workspace._store._database.reading() as connection:
        connection.exec_driver_sql(f"PRAGMA {setting}")


def add_sample(workspace):
    return add_lists(workspace, "Add", samples(workspace.editions, "iten")[:1])[0]


@pytest.mark.parametrize("fault", FAULTS)
def test_work_stays_on_screen_while_the_disk_fails_and_is_stored_afterwards(user, workspace, fault):
    list_id = add_sample(workspace)
    editor = user.shell.go("lists", list_id).editor
    pragma(workspace, FAULTS[fault][0])
    editor.builder.unit_pane.notes.setPlainText("n" * 9000)
    user.type(editor.name, "Kept")
    assert fault in user.shell.unsaved.text.text()
    assert editor.saved.army.name == "Kept"
    assert not user.shell.close()
    pragma(workspace, FAULTS[fault][1])
    user.click("Try again")
    assert not user.shell.unsaved.isVisible()
    with closing(Workspace(workspace.path)) as again:
        assert open_list(again, list_id).army == editor.saved.army


def test_held_journals_and_photos_read_as_if_stored(workspace):
    workspace.record("diary", [Append("a", 0, ["1"])], [Document("a", "diary", "{}")])
    pragma(workspace, "query_only = ON")
    with pytest.raises(Refusal, match="read-only"):
        workspace.record("diary", [Append("a", 1, ["2"])])
    workspace.hold_failed_writes()
    workspace.record("diary", [Append("a", 1, ["2"])], blobs=[b"photo"])
    for _ in ("held", "stored"):
        assert (workspace.journal("a"), workspace.journal("a", 1)) == (["1", "2"], ["2"])
        assert workspace.blob(digest_of(b"photo")) == b"photo"
        pragma(workspace, "query_only = OFF")
        workspace.retry()
    assert workspace.unsaved == ""


def test_a_backup_is_restored_and_so_is_the_library_that_it_replaced(user, workspace):
    add_sample(workspace)
    add_sample(workspace)
    for row, holds, lists in (("After the day", "1 list", 1), ("Before a backup", "2 lists", 2)):
        user.keys("Alt+F")
        user.keys("R", user.shell.menuBar().activeAction().menu())
        dialog = user.dialog
        dialog.list.setCurrentIndex(
            dialog.list.index_of(next(r.key for r in dialog.list.rows if row in r.detail))
        )
        assert holds in dialog.holds.text()
        user.click("Restore")
        assert len(user.shell.current.library.list.rows) == lists


def test_a_backup_is_made_when_it_is_asked_for(user, workspace):
    add_sample(workspace)
    add_sample(workspace)
    user.shell.menus.restore_backup()
    user.click("Back up now")
    user.dialog.list.setCurrentIndex(
        user.dialog.list.index_of(next(r.key for r in user.dialog.list.rows if "asked" in r.detail))
    )
    assert "2 lists" in user.dialog.holds.text()


def test_a_damaged_library_is_kept_and_a_backup_takes_its_place(qapp, library_path):
    with closing(Workspace(library_path)) as workspace:
        add_sample(workspace)
    library_path.write_bytes(b"ruined" * 999)
    with pytest.raises(Unusable) as fault:
        Workspace(library_path)
    dialog = RecoveryDialog(library_path, fault.value)
    assert library_path.read_bytes() == b"ruined" * 999
    dialog.confirm.click()
    (kept,) = library_path.parent.glob("*.kept")
    assert kept.read_bytes() == b"ruined" * 999
    with closing(Workspace(library_path)) as workspace:
        assert len(workspace.documents(LIST)) == 1


def test_a_damaged_backup_is_refused(workspace, tmp_path):
    add_sample(workspace)
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as other:
        other.execute("CREATE TABLE other (x)")
    with pytest.raises(Refusal):
        workspace.restore(tmp_path / "other.sqlite")
    assert len(workspace.documents(LIST)) == 1


def test_an_unexpected_error_is_shown_once_and_logged(user, library_path):
    for _ in range(2):
        report(user.shell, ValueError("<b>odd</b>"))
    assert "ValueError: <b>odd</b>" in user.dialog.details.toPlainText()
    user.click("Close")
    assert user.dialog is None
    assert library_path.with_name("errors.log").read_text().count("ValueError") == 2
