"""The kinds of document that the library treats specially."""

import re
from collections.abc import Iterable

import msgspec

MINIATURE = "miniature"
BOARD = "board"
WITH_PHOTOS = (MINIATURE, BOARD)
"""A photo is kept for as long as one of these, or a journal, names it."""
CAMPAIGN = "campaign"
"""No two of these outside the bin may be given the same name."""
BATTLE_PART = "battle:"
"""The start of the kinds that are compressed. They are large, and are read only on opening."""

_DIGEST = re.compile("[0-9a-f]{64}")
_PICTURE = re.compile('"picture": ?"([0-9a-f]{64})"')


class _Named(msgspec.Struct):
    name: str


def photos_named_by(body: str) -> set[str]:
    return set(_DIGEST.findall(body))


def pictures_named_by(journal: Iterable[str]) -> list[str]:
    """The digests of the pictures that a campaign's maps are, or have been, drawn on."""
    return sorted({digest for line in journal for digest in _PICTURE.findall(line)})


def campaign_name(body: str) -> str:
    """A campaign's name, or "" if it cannot be read."""
    try:
        return msgspec.json.decode(body, type=_Named).name
    except msgspec.DecodeError:
        return ""


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case and spacing."""
    return one.casefold().split() == other.casefold().split()
