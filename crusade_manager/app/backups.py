"""Choosing a backup, and replacing a library that cannot be used."""

from pathlib import Path

from crusade_manager.core.words import counted, listed
from crusade_manager.library import backups
from crusade_manager.library.backups import Backup, backups_of, folder_of
from crusade_manager.library.database import explained

__all__ = ["Backup", "back_up_now", "backups_of", "described", "folder_of", "replace_unusable"]

_KINDS = ("list", "miniature", "campaign", "battle", "pack")


def described(backup: Backup) -> str:
    """What it holds. Refuses one that is damaged."""
    with explained(backup.path):
        counts = backups.contents(backup.path)
    return listed(counted(counts[kind], kind) for kind in _KINDS if kind in counts) or "nothing"


def back_up_now(library: Path) -> None:
    """Such a backup is never thinned out."""
    with explained(library):
        backups.back_up(library, "asked-for")


def replace_unusable(library: Path, backup: Backup | None) -> Path:
    """Start again from a backup, or from nothing. Gives where the old file is kept."""
    if backup:
        described(backup)
    with explained(library):
        return backups.replace_unusable(library, backup.path if backup else None)
