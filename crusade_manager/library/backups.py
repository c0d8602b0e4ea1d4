"""Copies of the library, made through SQLite's backup API in a folder beside it."""

import os
import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

_STAMP = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d{6})_([a-z-]+)\.sqlite")
DAILY = "daily"


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path


def folder_of(library: Path) -> Path:
    return library.with_name(f"{library.name}-backups")


def backups_of(library: Path) -> list[Backup]:
    """Newest first."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder_of(library).glob("*.sqlite"))
    found = (Backup(datetime.strptime(m[1], _STAMP), m[2], path) for m, path in named if m)
    return sorted(found, reverse=True)


def back_up(library: Path, reason: str, now: datetime | None = None) -> Path:
    now = now or datetime.now()
    target = folder_of(library) / f"{now:{_STAMP}}_{reason}.sqlite"
    target.parent.mkdir(exist_ok=True)
    if target.exists():
        return back_up(library, reason, now + timedelta(seconds=1))
    partial = target.with_suffix(f".{os.getpid()}.partial")
    try:
        _copy(library, partial)
        return partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up_daily(library: Path, now: datetime) -> None:
    """Make today's backup unless there is one. Older ones are thinned only once it is safe."""
    daily = [backup for backup in backups_of(library) if backup.reason == DAILY]
    if any(backup.made.date() == now.date() for backup in daily):
        return
    back_up(library, DAILY, now)
    kept = set()
    for backup in daily[7:]:
        # After the latest seven, keep one a week for two months and then one a month.
        period = f"{backup.made:%G week %V}" if (now - backup.made).days < 60 else None
        period = period or f"{backup.made:%Y-%m}"
        if period in kept:
            backup.path.unlink()
        kept.add(period)


def restore(library: Path, backup: Path) -> None:
    """Make a sound library the same as a backup, in one transaction, after backing it up."""
    back_up(library, "before-restore")
    _copy(backup, library)


def replace_unusable(library: Path, backup: Path | None) -> Path:
    """Move a library that cannot be used aside, unchanged, and say where it is now.

    A copy of `backup`, if there is one, takes its place.
    """
    aside = library.with_name(f"{library.name}.{datetime.now():{_STAMP}}.kept")
    library.rename(aside)
    # SQLite would play a journal that was left behind into the new file.
    journal = library.with_name(f"{library.name}-journal")
    if journal.exists():
        journal.rename(aside.with_name(f"{aside.name}-journal"))
    if backup:
        _copy(backup, library)
    return aside


def contents(backup: Path) -> dict[str, int]:
    """How many documents of each kind a backup holds. Raises sqlite3.Error if it is damaged."""
    with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("this backup is damaged")
        query = "SELECT kind, count(*) FROM documents WHERE NOT binned GROUP BY kind"
        return dict(connection.execute(query).fetchall())


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
