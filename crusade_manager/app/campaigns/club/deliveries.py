"""Reading what reaches the organiser: players' changes, results from phones, and result files."""

import hashlib
import re
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct

from crusade_manager.app.campaigns.store import AnyCampaign
from crusade_manager.app.miniatures.photos import stored_jpeg
from crusade_manager.app.workspace import digest_of
from crusade_manager.core.errors import Refusal, at
from crusade_manager.exchange.files import decode_text, parse_toml, read_bytes
from crusade_manager.exchange.own_files import changes_file, chat_text, page_result, result_file
from crusade_manager.exchange.own_files.changes_file import MAX_PROPOSALS, MAX_SIZE, Changes
from crusade_manager.league.proposals.choices import MAX_TEXT, GivePhoto, Proposal, ResultFile

_FENCE = re.compile(r"^```\w*\s*?$", re.MULTILINE)
_CUT_OFF = "it is cut off or has been altered. Ask its sender for all of it again"
_NOTHING = "it holds neither a player's changes, which begin with [CRUSADE, nor a result"


class Delivery(Struct, frozen=True):
    """All that one file or one paste holds."""

    changes: list[Changes]
    """Each sending that could be read. One made from a result file has no `campaign`."""
    problems: list[str]
    """A sentence for each block that could not be read."""

    def is_for(self, campaign: AnyCampaign) -> bool:
        """Whether any of it names this campaign. A result file names none."""
        return any(changes.campaign == campaign.identity for changes in self.changes)


def read_file(path: Path) -> Delivery:
    """What a file holds, whatever it is called. Refuses one of which nothing can be read."""
    data = read_bytes(path, MAX_SIZE)
    with at(path):
        if data.startswith(b"PK\3\4"):
            raise Refusal("this is a whole campaign or another archive. Ask for “Send my changes”")
        return read_text(decode_text(data).text)


def read_text(text: str) -> Delivery:
    """What a paste holds. Refuses one of which nothing can be read."""
    changes_file.check_size(len(text))
    blocks = chat_text.blocks_in(text)
    if not blocks:
        return Delivery([_result_file(text)], [])
    if len(blocks) > MAX_PROPOSALS:
        raise Refusal(f"there are too many blocks: the limit is {MAX_PROPOSALS} at a time")
    found, problems, room = [], [], MAX_SIZE
    for number, (kind, data) in enumerate(blocks, 1):
        try:
            if data is None:
                raise Refusal(_CUT_OFF)
            if kind == "RESULT":
                found.append(page_result.changes_from_page(data))
            else:
                room -= len(unpacked := changes_file.unpacked(data, room))
                found.append(_with_sound_photos(changes_file.changes_from_json(unpacked)))
        except Refusal as refusal:
            if len(blocks) == 1:
                raise
            problems.append(f"Block {number} of {len(blocks)}: {refusal}.")
    if not found:
        raise Refusal(" ".join(problems[:3]).removesuffix("."))
    return Delivery(found, problems)


def _with_sound_photos(changes: Changes) -> Changes:
    named = {p.choice.photo for p in changes.proposals if isinstance(p.choice, GivePhoto)}
    with at("a photo"):
        if named != {*map(digest_of, changes.photos)}:
            raise Refusal("it is missing or damaged")
        for photo in changes.photos:
            if not photo.startswith(b"\xff\xd8"):
                raise Refusal("it is not a JPEG")
            stored_jpeg(photo)
    return changes


def _result_file(text: str) -> Changes:
    """A result file as a proposal. The same result always has the same id."""
    if not text.strip():
        raise Refusal("it is empty")
    if "side" not in text.lower() or "=" not in text:
        raise Refusal(_NOTHING)
    if len(text) > MAX_TEXT:
        raise Refusal(f"too long: the limit for a result is {MAX_TEXT:,} characters")
    text = _FENCE.sub("", normalize("NFC", text).encode(errors="replace").decode())
    table = parse_toml(text)
    if not result_file.is_result(table):
        raise Refusal(_NOTHING)
    result_file.check_form(table)
    key = hashlib.sha256(repr(table).encode()).hexdigest()[:16]
    title = " v ".join(result_file.names_from_table(table))[:200] or "A result"
    proposal = Proposal(id=key, title=title, based_on=0, choice=ResultFile(text=text))
    return Changes(format=changes_file.FORMAT, campaign="", name="", proposals=(proposal,))
