"""Putting a backup in the place of the library."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from crusade_manager.core.errors import Refusal
from crusade_manager.library import backups, copies, kinds, soundness, spare
from crusade_manager.library.database import Database
from crusade_manager.library.faults import explained

_COUNTS = """
    SELECT kind, sum(coalesce(
        CASE WHEN kind = ? AND json_valid(body) THEN json_extract(body, '$.count') END, 1
    ))
    FROM documents WHERE NOT binned GROUP BY kind
"""


def make_copy(source: Path, target: Path) -> None:
    """Write a library or a backup to a new file, checked and brought up to date."""
    try:
        _unpack_and_check(source, target)
        Database(target, is_copy=True).close()
    except Refusal as refusal:
        target.unlink(missing_ok=True)
        refusal.places = (str(source),)
        raise


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A name in a temporary folder, which is removed afterwards."""
    with TemporaryDirectory(prefix="crusade-manager-") as folder:
        yield Path(folder, "library.sqlite")


def contents(backup: Path) -> dict[str, int]:
    """How many things of each kind a backup holds. Refuses one that is not sound.

    Miniatures are counted as on the shelf, where one document can stand for several.
    """
    with explained(backup), scratch_file() as plain:
        _unpack_and_check(backup, plain)
        with closing(soundness.connect_to_read(plain)) as connection:
            return dict(connection.execute(_COUNTS, (kinds.MINIATURE,)).fetchall())


def newest_good(library: Path) -> backups.Backup | None:
    """The newest backup, in either folder, that passes the check."""
    for backup in backups.backups_of(library):
        try:
            contents(backup.path)
        except Refusal:
            continue
        return backup
    return None


def restore(library: Path, backup: Path) -> None:
    """Make a sound library the same as a backup, in one transaction, after backing it up.

    Other windows that have the library open take the change in like any other.
    """
    with explained(library), scratch_file() as plain:
        make_copy(backup, plain)
        backups.back_up(library, backups.folder_of(library), backups.BEFORE_RESTORE)
        with closing(soundness.connect_to_read(library)) as present:
            stamp = spare.stamping(library, spare.stamp_of(present))
        with closing(sqlite3.connect(plain)) as connection:
            connection.executescript(";".join(stamp))
            copies.copy_from(connection, library)


def staging_name(library: Path) -> Path:
    """A name on the library's own disk for the file that is to take its place."""
    folder = backups.folder_of(library)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return backups.partial_name(folder)


def stage(library: Path, backup: Path | None) -> Path:
    """A file for `put_in_place`: a copy of a backup, or with None, an empty library."""
    staged = staging_name(library)
    if backup:
        make_copy(backup, staged)
    else:
        Database(staged).close()
    return staged


def put_in_place(library: Path, staged: Path) -> Path | None:
    """Make `staged` the library. Any file that is there is moved aside, and this says where."""
    aside, number = None, 1
    with explained(library):
        kept = stem = library.with_name(f"{library.name}.{datetime.now():{backups.STAMP}}")
        while _ending(kept, ".kept").exists():
            number += 1
            kept = _ending(stem, f"-{number}")
        if not soundness.is_empty(library):
            aside = library.rename(_ending(kept, ".kept"))
        # SQLite would play a journal that was left behind into the new file.
        if _ending(library, "-journal").exists():
            _ending(library, "-journal").rename(_ending(kept, ".kept-journal"))
        staged.replace(library)
    return aside


def _unpack_and_check(source: Path, target: Path) -> None:
    if source.is_dir():
        raise Refusal("it is a folder. Name one backup's file", str(source))
    copies.unpack(source, target)
    soundness.check(target)


def _ending(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)
