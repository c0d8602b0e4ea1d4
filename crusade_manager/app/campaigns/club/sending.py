"""Send my changes: all that waits in a copy, as a file or as text for a chat."""

import time
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns.club import outbox
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.store import OUTBOX
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.files import write_bytes
from crusade_manager.exchange.own_files import changes_file
from crusade_manager.exchange.own_files.changes_file import MAX_PHOTOS, SUFFIX, Changes
from crusade_manager.league.proposals.choices import GivePhoto, Proposal

__all__ = ["SUFFIX", "Sent", "send_file", "send_text"]


class Sent(Struct, frozen=True):
    """What was written for the organiser."""

    text: str
    titles: list[str]
    withdrawn: int
    """How many changes that were sent before it takes back."""
    photos_left_out: int


def send_text(workspace: Workspace, campaign: LeagueCampaign) -> Sent:
    """The changes as text to paste. Photos are left out, and go on waiting."""
    return _send(workspace, campaign, None)


def send_file(workspace: Workspace, campaign: LeagueCampaign, path: Path) -> Sent:
    """Write the changes to a file, with new photos. Any beyond the limit go on waiting."""
    return _send(workspace, campaign, path)


def _send(workspace: Workspace, campaign: LeagueCampaign, path: Path | None) -> Sent:
    if campaign.copy is None:
        raise Refusal("only a player's copy has changes to send, and this is the organiser's")
    box = outbox.outbox_of(workspace, campaign.id)
    every = [each.proposal for each in outbox.waiting(workspace, campaign)]
    later = [each.id for each in every if _photo_of(each)][MAX_PHOTOS if path else 0 :]
    proposals = [each for each in every if each.id not in later]
    live = {each.id for each in every}
    changes = Changes(
        format=changes_file.FORMAT,
        campaign=campaign.identity,
        name=campaign.name,
        serial=max(box.serial + 1, int(time.time())),
        proposals=tuple(proposals),
        withdrawn=tuple(key for key in box.sent if key not in live),
        photos=tuple(map(workspace.blob, filter(None, dict.fromkeys(map(_photo_of, proposals))))),
    )
    text = changes_file.changes_to_text(changes)
    if path:
        write_bytes(path, text.encode())
    sent = tuple(dict.fromkeys((*box.sent, *(each.id for each in proposals))))
    missed = tuple(key for key in box.missed if key in later)
    box = replace(box, sent=sent, serial=changes.serial, withdrawn=changes.withdrawn, missed=missed)
    workspace.record(OUTBOX, written=[outbox.document_of(campaign.id, box)])
    titles = [each.title for each in proposals]
    return Sent(text, titles, len(changes.withdrawn), len(later))


def _photo_of(proposal: Proposal) -> str:
    return proposal.choice.photo if isinstance(proposal.choice, GivePhoto) else ""
