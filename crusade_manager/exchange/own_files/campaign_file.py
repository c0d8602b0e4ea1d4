"""The campaign file: a ZIP archive of `campaign.json` and the photos, each named by its digest."""

import hashlib
import io
import zipfile
import zlib

import msgspec
from msgspec import Raw, Struct

from crusade_manager.core.errors import Refusal, at
from crusade_manager.exchange.files import MEGABYTE
from crusade_manager.exchange.own_files.versioned_json import decode_versioned

FORMAT = 1
SUFFIX = ".crusade"
MAX_FILE = 500 * MEGABYTE
"""Packed or unpacked."""
MAX_CONTENTS = 100 * MEGABYTE
MAX_PHOTOS = 10_000
NO_OUTBOX = Raw(b"null")
_CONTENTS = "campaign.json"
_PHOTOS = "photos/"
_BROKEN = (
    zipfile.BadZipFile, zlib.error,
    EOFError, OSError, ValueError, RuntimeError, OverflowError,
)  # fmt: skip


class Contents(Struct, frozen=True, kw_only=True):
    """What `campaign.json` holds.

    Each `Raw` is JSON just as the library stores it, with its own format number.
    """

    format: int = FORMAT
    campaign: Raw
    journal: list[Raw]
    packs: dict[str, Raw] = {}
    miniatures: dict[str, Raw] = {}
    outbox: Raw = NO_OUTBOX
    """In a copy that its player exported, the changes that follow the organiser's journal."""


def campaign_to_bytes(contents: Contents, photos: list[bytes]) -> bytes:
    """A campaign and its photos as a file. Refuses to write what could not be read back."""
    text = msgspec.json.encode(contents)
    _check_size(len(text), [len(photo) for photo in photos])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_CONTENTS), text, zipfile.ZIP_DEFLATED)
        for photo in photos:
            archive.writestr(zipfile.ZipInfo(_PHOTOS + hashlib.sha256(photo).hexdigest()), photo)
    return file.getvalue()


def campaign_from_bytes(data: bytes) -> tuple[Contents, list[bytes]]:
    """The campaign and the photos in a file.

    It also reads an archive that was unpacked and packed again inside a folder.
    """
    if not data.startswith(b"PK"):
        raise Refusal("this is not a campaign file" if data else "the file is empty")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            main = next((m for m in members if m.filename.split("/")[-1] == _CONTENTS), None)
            if main is None:
                raise Refusal(f"this is not a campaign file: it has no {_CONTENTS}")
            folder = main.filename.removesuffix(_CONTENTS) + _PHOTOS
            pictures = [m for m in members if m.filename.startswith(folder)]
            _check_size(main.file_size, [member.file_size for member in pictures])
            text, *photos = (_unpacked(archive, member) for member in (main, *pictures))
    except _BROKEN:
        raise Refusal("the file is damaged or cut short") from None
    with at(_CONTENTS):
        return decode_versioned(text.removeprefix(b"\xef\xbb\xbf"), Contents, FORMAT), photos


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two methods unpack no more than is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("it is packed by a method other than Deflate", member.filename[:80])
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_size(contents: int, photos: list[int]) -> None:
    if contents > MAX_CONTENTS:
        raise Refusal(f"the journal is too large: the limit is {MAX_CONTENTS // MEGABYTE} MB")
    if len(photos) > MAX_PHOTOS or contents + sum(photos) > MAX_FILE:
        limit = f"{MAX_FILE // MEGABYTE} MB and {MAX_PHOTOS:,} photos"
        raise Refusal(f"the campaign is too large: the limit is {limit}")
