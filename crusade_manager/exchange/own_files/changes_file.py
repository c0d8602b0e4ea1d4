"""A player's changes: compressed JSON in a block of `chat_text`, whether pasted or in a file."""

import zlib

import msgspec
from msgspec import Struct

from crusade_manager.core.errors import DAMAGED, Refusal
from crusade_manager.exchange.files import MEGABYTE
from crusade_manager.exchange.own_files import chat_text
from crusade_manager.exchange.own_files.versioned_json import decode_versioned
from crusade_manager.league.proposals.choices import Id, Proposal

FORMAT = 1
SUFFIX = ".changes"
MAX_SIZE = 20 * MEGABYTE
"""Of a file or a paste, and of all that it unpacks to."""
MAX_PROPOSALS = 200
MAX_PHOTOS = 40
MAX_WITHDRAWN = 10_000


class Changes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All of a player's proposals that the organiser has not ruled on, in order."""

    format: int
    campaign: str
    """The campaign's identity."""
    name: str
    """The campaign's name, for telling where they belong."""
    serial: int = 0
    """It rises with each sending, so that the latest word on a proposal can be told."""
    proposals: tuple[Proposal, ...] = ()
    withdrawn: tuple[Id, ...] = ()
    """The ids of those that were sent before, and have been taken back."""
    photos: tuple[bytes, ...] = ()


def changes_to_text(changes: Changes) -> str:
    """The changes as a block of text. Refuses to write what could not be read back."""
    data = msgspec.json.encode(changes)
    changes_from_json(data)
    text = chat_text.as_text("CHANGES", zlib.compress(data, 9))
    check_size(max(len(data), len(text)))
    return text


def unpacked(data: bytes, room: int = MAX_SIZE) -> bytes:
    """The JSON in a block's data, if it is no longer than `room`."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(data, max(room, 0) + 1)
    except zlib.error:
        raise Refusal(DAMAGED) from None
    check_size(len(text) + MAX_SIZE - room)
    if not unpacker.eof:
        raise Refusal(DAMAGED)
    return text


def changes_from_json(text: bytes) -> Changes:
    changes = decode_versioned(text, Changes, FORMAT)
    if len(changes.proposals) > MAX_PROPOSALS or len(changes.withdrawn) > MAX_WITHDRAWN:
        raise Refusal(f"there are too many changes: the limit is {MAX_PROPOSALS} at a time")
    if len(changes.photos) > MAX_PHOTOS:
        raise Refusal(f"there are too many photos: the limit is {MAX_PHOTOS} at a time")
    return changes


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise Refusal(f"the changes are too large: the limit is {MAX_SIZE // MEGABYTE} MB")
