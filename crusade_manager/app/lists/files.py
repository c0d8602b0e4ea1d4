"""Lists read from and written to files, in any format."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import chain, count
from pathlib import Path

from crusade_manager.app.callbacks import Progress
from crusade_manager.app.naming import file_stem
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import at
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.resources import is_extra, toml_files
from crusade_manager.exchange.files import read_bytes, write_bytes
from crusade_manager.exchange.formats import WRITABLE, file_source, format_of
from crusade_manager.exchange.own_files.list_file import list_from_toml
from crusade_manager.exchange.readings import ImportSource
from crusade_manager.exchange.review.draft_lines import SKIP, ReviewChoices
from crusade_manager.exchange.review.drafts import Draft, draft_of, refuse_unresolved
from crusade_manager.games import built_in_editions

__all__ = ["WRITABLE", "Draft", "open_source", "read_draft", "read_list", "samples", "write_list"]

_LONGEST_STEM = 200
"""In bytes, which is how a file system measures a name."""


def open_source(path: Path, editions: Editions) -> ImportSource | ArmyList:
    """What a file holds: a list file's list, or else names that have yet to be matched."""
    data = read_bytes(path)
    with at(path):
        return file_source(path, data, editions)


def read_draft(path: Path, editions: Editions) -> Draft:
    """The list in a file, with remarks on how it was read, for when nobody can review it.

    An unknown name is refused. A roster always has some, so they are left out, with a remark.
    """
    source = open_source(path, editions)
    with at(path):
        draft = draft_of(source, editions)
        if isinstance(source, ImportSource) and source.roster:
            skips = {match.key: SKIP for _, match in draft.unresolved}
            draft = draft_of(source, editions, ReviewChoices(fixes={draft.army.game: skips}))
        refuse_unresolved(draft, editions)
    return draft


def read_list(path: Path, editions: Editions) -> ArmyList:
    return read_draft(path, editions).army


def write_list(path: Path, army: ArmyList, editions: Editions) -> None:
    """Write a list in the format that the file's extension names."""
    with at(path):
        data = format_of(path).write(army, editions)
    write_bytes(path, data)


def write_lists(
    folder: Path, suffix: str, armies: Sequence[ArmyList], editions: Editions, progress: Progress
) -> list[Path]:
    """Write each list to a new file that is named after it, and return the files.

    A name that is taken in the folder gets a number, so nothing is replaced.
    """
    paths = []
    for done, army in enumerate(armies):
        progress(done, len(armies))
        stem = file_stem(army.name)
        while len(stem.encode(errors="replace")) > _LONGEST_STEM:
            stem = stem[:-1]
        stems = chain([stem], (f"{stem} ({number})" for number in count(2)))
        paths.append(next(p for s in stems if not os.path.lexists(p := folder / (s + suffix))))
        write_list(paths[-1], army, editions)
    return paths


def samples(editions: Editions, game: str, extra: bool = False) -> list[ArmyList]:
    """The legal lists that ship with a game. With `extra`, those of its extra armies follow.

    Their names are never taken for those of the player's own entries.
    """
    paths = [path for path in toml_files("samples", game) if extra or not is_extra(path)]
    return [_sample(path) for path in paths]


@cache
def _sample(path: Path) -> ArmyList:
    return list_from_toml(path.read_text("utf-8"), built_in_editions())
