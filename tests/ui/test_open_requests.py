"""A double-clicked file opens in the window that is already running."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from crusade_manager.ui import open_requests
from crusade_manager.ui.open_requests import OpenRequests

RELEASED = Path(__file__).parents[1] / "released/format-1"
CAMPAIGN, BATTLE = RELEASED / "iten-league.crusade", RELEASED / "iten-finished.battle"


@pytest.fixture
def running(shell, library_path, monkeypatch):
    monkeypatch.setattr(open_requests, "_POLL_MS", 10)
    with closing(OpenRequests(library_path)) as requests:
        assert requests.claim()
        timer = requests.serve(shell)
        yield requests
        timer.stop()


@pytest.fixture
def send(qtbot, library_path):
    """Does what a later start does, and gives whether the file was taken."""

    def start(file):
        with closing(OpenRequests(library_path)) as requests:
            return requests.send(file)

    def sent(file):
        with ThreadPoolExecutor(1) as thread:
            done = thread.submit(start, file)
            qtbot.waitUntil(done.done, timeout=30_000)
        return done.result()

    return sent


def test_a_second_start_hands_its_file_over_and_exits(qtbot, shell, running, tmp_path):
    file = tmp_path / "Ζωή's league #1.crusade"
    file.write_bytes(CAMPAIGN.read_bytes())
    shell.showMinimized()
    with subprocess.Popen([sys.executable, "-m", "crusade_manager", file]) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() is not None, timeout=60_000)
        finally:
            second.kill()
    [campaign] = shell.workspace.documents("campaign")
    assert (second.returncode, shell.current.open_id) == (0, campaign.id)
    assert not shell.isMinimized()


def test_a_file_waits_for_a_dialog_to_close(qtbot, user, shell, running, send, monkeypatch):
    dialog = QDialog(shell)
    dialog.open()
    monkeypatch.chdir(RELEASED)
    assert send(Path(BATTLE.name))
    assert user.message == f"{BATTLE.name} will open when you close the dialog."
    assert not shell.workspace.documents("battle")
    dialog.reject()
    qtbot.waitUntil(lambda: bool(shell.workspace.documents("battle")))
    assert shell.current.open_id == shell.workspace.documents("battle")[0].id


def test_damaged_changes_and_requests_are_no_fault(user, running, send, tmp_path):
    (running.folder / "0.open").mkdir()
    (running.folder / "1.open").write_bytes(b"\xff\0")
    (running.folder / "2.open").touch()
    (file := tmp_path / "ann.changes").write_bytes(b"cut off")
    assert send(file)
    assert "ann.changes" in user.message


def test_a_window_that_does_not_answer_never_gets_the_file(library_path, send, monkeypatch):
    monkeypatch.setattr(open_requests, "PATIENCE", 0.1)
    with closing(OpenRequests(library_path)) as stuck:
        assert stuck.claim()
        assert not send(BATTLE)
        assert stuck.take() == []


def test_each_library_has_one_window_that_takes_files(library_path):
    first, second = OpenRequests(library_path), OpenRequests(library_path)
    with closing(OpenRequests(library_path.with_name("other.sqlite"))) as other:
        assert (first.claim(), second.claim(), other.claim()) == (True, False, True)
    first.close()
    assert second.claim()
    second.close()
    assert not [*library_path.parent.iterdir()]


def test_the_lock_of_a_window_that_was_killed_is_taken_over(library_path):
    requests = OpenRequests(library_path)
    requests.folder.mkdir(parents=True)
    script = (
        "import os, sys; from PySide6.QtCore import QLockFile\n"
        "lock = QLockFile(sys.argv[1]); lock.lock(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, requests.folder / "lock"], check=True)
    assert (requests.folder / "lock").exists()
    with closing(requests):
        assert requests.claim()
