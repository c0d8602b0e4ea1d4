"""Telling a campaign file or a battle file by what it holds, whatever it is called."""

import zipfile
from contextlib import suppress
from pathlib import Path

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.files import decode_text, parse_toml, read_bytes
from crusade_manager.exchange.own_files import chat_text

_SUFFIXES = {"campaign.json": ".crusade", "battle.json": ".battle"}
"""The extension of each kind of archive, by the member that marks it."""


def true_suffix(path: Path) -> str:
    """The extension of the campaign or battle that a file holds, or else the file's own.

    In lower case. Users have such files under names with no extension, like "League v1.2".
    """
    with suppress(zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        if path.is_file():  # Reading a pipe would use it up.
            with zipfile.ZipFile(path) as archive:
                for name in archive.namelist():
                    if suffix := _SUFFIXES.get(name.rpartition("/")[2]):
                        return suffix
    return path.suffix.lower()


def is_delivery(path: Path) -> bool:
    """Whether a file is meant for an inbox, even if it is damaged, and is not a list or a pack."""
    if path.suffix.lower() == ".changes":
        return True
    with suppress(Refusal):
        return path.is_file() and is_delivery_text(decode_text(read_bytes(path)).text)
    return False


def is_delivery_text(text: str) -> bool:
    """Whether a paste is meant for an inbox, even if it is cut off."""
    if any(chat_text.blocks_in(text)):
        return True
    try:
        table = parse_toml(text)
    except Refusal:
        return False
    # Imported late, so that pasting a list loads nothing of the leagues.
    from crusade_manager.exchange.own_files.result_file import is_result

    return is_result(table)
