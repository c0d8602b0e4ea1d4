"""Data as a block of text that survives a chat, and finding such blocks in whatever is pasted.

A block is its kind, its data in Base64, and the data's Adler-32 checksum in hexadecimal::

    [CRUSADE RESULT]
    eyJmb3JtYXQiOjEsImNhbXBhaWduIjoi...
    [END 5f3a19c2]

Spaces, line ends, quoting marks and invisible characters count for nothing, so it can be wrapped
and quoted in any way. A chat may also put a time and a name before each line.
"""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["CHANGES", "RESULT"]
_IGNORED = re.compile(r"&gt;|[\s>|`\\\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_BLOCK = re.compile(
    r"\[CRUSADE(CHANGES|RESULT)\](?:([A-Za-z0-9+/=]*+)\[END([0-9a-f]{8})\])?|\[END[0-9a-f]{8}\]"
)
# Base64 has no colon, so a line's last one ends a sender's name or is in a time.
_STAMP = re.compile(
    r"^(?:(?!\[CRUSADE|\[END).){0,120}:(?:\d\d(?:\s?[AaPp][Mm])?[\])]?(?: <[^>\n]*>)?(?!\S))?",
    re.MULTILINE,
)


class Block(NamedTuple):
    """A block that was found. One that is cut off or altered has no `data`."""

    kind: str
    data: bytes | None


def as_text(kind: Kind, data: bytes) -> str:
    letters = base64.encodebytes(data).decode()
    return f"[CRUSADE {kind}]\n{letters}[END {zlib.adler32(data):08x}]\n"


def blocks_in(text: str) -> list[Block]:
    """Each block in a text, in order. The two ends of one that was interrupted count as one."""
    blocks = [*_blocks(text)]
    if all(block.data is not None for block in blocks):
        return blocks
    unstamped = [*_blocks(_STAMP.sub("", text))]
    return max(blocks, unstamped, key=lambda found: sum(b.data is not None for b in found))


def _blocks(text: str) -> Iterator[Block]:
    is_open = False
    for found in _BLOCK.finditer(_IGNORED.sub("", text)):
        kind, letters, checksum = found.groups()
        if kind or not is_open:
            yield Block(kind or "", _checked(letters, checksum) if checksum else None)
        is_open = bool(kind and not checksum)


def _checked(letters: str, checksum: str) -> bytes | None:
    try:
        data = base64.b64decode(letters, validate=True)
    except binascii.Error:
        return None
    return data if zlib.adler32(data) == int(checksum, 16) else None
