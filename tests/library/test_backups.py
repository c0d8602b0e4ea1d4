import gzip
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from crusade_manager.app.library import backups as recovery
from crusade_manager.app.workspace import Unreachable, Unusable, Workspace
from crusade_manager.library import backups, copies, restoring
from tests.library.libraries import (
    everything,
    fill,
    format_1,
    names_of_backups,
    write_something,
    zero_last_page,
)

START = datetime(2030, 1, 1, 12)

NOT_ON_WINDOWS = pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no ? in a name")


def days(library, numbers):
    for day in numbers:
        backups.back_up_daily(library, START + timedelta(days=day))
        backups.copy_to_second_folder(library)


def test_daily_backups_are_thinned_over_time_in_both_folders(library_path, tmp_path):
    Workspace(library_path).close()
    backups.set_second_folder(library_path, tmp_path)
    days(library_path, [*range(0, 100, 3), *range(100, 120), 119.2])
    for folder in (backups.folder_of(library_path), backups.second_folder_of(library_path)):
        kept = [(backup.made - START).days for backup in backups.backups_in(folder)]
        assert kept[:8] == list(range(119, 111, -1))
        assert len(kept) < 20
        assert min(kept) < 31


def test_a_damaged_library_makes_no_backup_and_pushes_none_out(library_path):
    fill(library_path)
    days(library_path, range(12))
    good = names_of_backups(library_path)
    zero_last_page(library_path)
    for day in range(12, 22):
        with pytest.raises(Unusable, match=r"library\.sqlite: it is damaged"):
            days(library_path, [day])
    assert {path.name for path in backups.folder_of(library_path).iterdir()} == {*good}


def test_a_backup_is_a_library_in_a_gzip_file(library_path, tmp_path):
    whole = fill(library_path)
    (backup,) = backups.backups_of(library_path)
    assert backup.path.stat().st_size < library_path.stat().st_size * 0.7
    (tmp_path / "plain").write_bytes(gzip.decompress(backup.path.read_bytes()))
    with closing(Workspace(tmp_path / "plain")) as workspace:
        assert everything(workspace) == whole


@pytest.mark.parametrize(
    "ruin", [lambda b: b[:-50], lambda b: b[:99] + b"?" + b[100:], bytes.upper]
)
def test_the_newest_good_backup_is_found_behind_a_damaged_one(library_path, ruin):
    fill(library_path)
    days(library_path, [0])
    newest, older = backups.backups_of(library_path)
    newest.path.write_bytes(ruin(newest.path.read_bytes()))
    assert recovery.newest_good(library_path) == older
    before = library_path.read_bytes()
    with pytest.raises(Unusable, match=f"{newest.path.name}: it is damaged"):
        recovery.restore(library_path, newest.path)
    assert library_path.read_bytes() == before


@pytest.mark.parametrize(
    "folder", ["plain", "100%25 #1", pytest.param("what?", marks=NOT_ON_WINDOWS)]
)
def test_a_backup_of_the_first_format_is_restored(tmp_path, folder):
    library = tmp_path / folder / "library.sqlite"
    fill(library)
    old = backups.folder_of(library) / "2020-01-01_120000_daily.sqlite"
    format_1(old)
    assert backups.backups_of(library)[-1].path == old
    assert recovery.described(old).startswith("9 lists, 7 miniatures")
    before = old.read_bytes()
    recovery.restore(library, old)
    with closing(Workspace(library)) as workspace:
        assert (len(workspace.documents("list")), workspace.documents("note")) == (9, [])
    assert old.read_bytes() == before


def test_no_file_is_opened_by_a_uri_which_could_not_name_a_windows_share(library_path, monkeypatch):
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda p, **how: opened.append(p) or connect(p, **how))
    fill(library_path)
    recovery.restore(library_path, recovery.newest_good(library_path).path)
    assert opened
    assert not [name for name in opened if str(name).startswith("file:")]


def test_restoring_gives_up_on_a_lock_and_changes_nothing(library_path, monkeypatch):
    fill(library_path)
    write_something(library_path)
    monkeypatch.setattr(copies, "PATIENCE", 0.1)
    with closing(sqlite3.connect(library_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unreachable, match="keeping the library busy"):
            restoring.restore(library_path, backups.backups_of(library_path)[-1].path)
    with closing(Workspace(library_path)) as workspace:
        assert workspace.setting("count", 0) == 1


def test_partial_files_go_once_their_process_has(library_path):
    fill(library_path)
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as ended:
        pass
    folder = backups.folder_of(library_path)
    left = [
        folder / f"2020-01-01_120000_daily.{ended.pid}.partial{end}" for end in ("", "-journal")
    ]
    kept = [backups.partial_name(folder), folder / "a download.partial"]
    for path in (*left, *kept):
        path.write_bytes(b"half")
    write_something(library_path)
    assert sorted(folder.glob("*.partial*")) == sorted(kept)


def test_a_second_folder_catches_up_when_it_is_back_and_outlives_the_first(library_path, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    Workspace(library_path).close()
    recovery.use_second_folder(library_path, stick)
    stick.rename(tmp_path / "unplugged")
    whole = fill(library_path)
    assert not stick.exists()
    assert "cannot be found" in recovery.about_second_folder(library_path)
    (tmp_path / "unplugged").rename(stick)
    write_something(library_path)
    shutil.rmtree(backups.folder_of(library_path))
    library_path.unlink()
    with pytest.raises(Unusable, match="missing"):
        Workspace(library_path)
    recovery.restore(library_path, recovery.newest_good(library_path).path)
    with closing(Workspace(library_path)) as workspace:
        assert everything(workspace) == whole


def test_two_libraries_of_one_name_share_a_stick_without_mixing(tmp_path):
    for owner in ("club", "home"):
        Workspace(tmp_path / owner / "library.sqlite").close()
        recovery.use_second_folder(tmp_path / owner / "library.sqlite", tmp_path)
    fill(tmp_path / "club/library.sqlite")
    assert len(backups.backups_of(tmp_path / "club/library.sqlite")) == 2
    assert backups.backups_of(tmp_path / "home/library.sqlite") == []
