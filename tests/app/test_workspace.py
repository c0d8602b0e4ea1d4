from contextlib import closing

import pytest

from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.errors import Refusal


def write(workspace, body, merge=""):
    workspace.commit(f"Write {body}", [Document("a", "note", body)], merge=merge)


def body(workspace):
    document = workspace.document("note", "a")
    return document and document.body


def test_steps_are_undone_and_redone_by_name(workspace):
    write(workspace, "1")
    write(workspace, "2")
    workspace.undo()
    assert (body(workspace), workspace.undo_label, workspace.redo_label) == (
        "1",
        "Write 1",
        "Write 2",
    )
    workspace.undo()
    assert body(workspace) is None
    workspace.redo()
    write(workspace, "3")
    assert (body(workspace), workspace.redo_label) == ("3", "")


def test_typing_is_one_step_and_no_change_is_none(workspace):
    write(workspace, "0")
    for typed in ("1", "12", "123", "123"):
        write(workspace, typed, merge="name")
    workspace.undo()
    assert body(workspace) == "0"


def test_two_windows_never_overwrite_each_other(workspace):
    write(workspace, "1")
    heard = []
    workspace.subscribe(heard.append)
    with closing(Workspace(workspace.path)) as other:
        write(other, "2")
    with pytest.raises(Refusal, match="another window"):
        write(workspace, "3")
    assert body(workspace) == "2"
    assert heard[0].touches("note")
    with pytest.raises(Refusal, match="changed elsewhere"):
        workspace.undo()
    assert body(workspace) == "2"


def test_settings_last_and_are_not_undone(workspace):
    workspace.set_setting("paper", "letter")
    assert workspace.undo_label == ""
    with closing(Workspace(workspace.path)) as other:
        assert other.setting("paper", "a4") == "letter"
        assert other.setting("paper", 0) == 0
