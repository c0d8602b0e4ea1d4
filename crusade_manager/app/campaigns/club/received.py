"""What an organiser has received. Whether a proposal still waits is read from the journal.

So a proposal stays here once it is ruled on, and Undo has it wait again.
"""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.store import INBOX
from crusade_manager.app.workspace import Document, Workspace, digest_of
from crusade_manager.core.words import counted
from crusade_manager.exchange.own_files.changes_file import Changes
from crusade_manager.league.proposals.choices import GivePhoto, Proposal
from crusade_manager.league.proposals.names import rulings


class Arrival(Struct, frozen=True):
    """A proposal, as the latest sending that held it had it."""

    proposal: Proposal
    serial: int


class Received(Struct, frozen=True, kw_only=True):
    """The body of an inbox's document."""

    format: int = 1
    arrivals: dict[str, Arrival] = {}
    """Every proposal by its id, with each side's in the order in which its player made them."""
    withdrawn: dict[str, int] = {}
    """The latest sending that took each proposal back."""
    photos: dict[str, bytes] = {}
    """The photos that the library does not have yet, by digest."""

    def stands(self, key: str) -> bool:
        """Whether a proposal has arrived, and its sender's last word was not to take it back."""
        return key in self.arrivals and self.withdrawn.get(key, -1) <= self.arrivals[key].serial

    def brought(self, photo: str) -> bool:
        """Whether the photo with this digest came from a player."""
        choices = (arrival.proposal.choice for arrival in self.arrivals.values())
        return any(isinstance(choice, GivePhoto) and choice.photo == photo for choice in choices)

    def unruled(self, ruled: Container[str]) -> list[Proposal]:
        return [a.proposal for k, a in self.arrivals.items() if self.stands(k) and k not in ruled]

    def with_changes(self, changes: Changes) -> "Received":
        """The inbox with one more sending, which may be older than those before it."""
        serial, known = changes.serial, self.arrivals
        new = {p.id: Arrival(p, serial) for p in changes.proposals}
        sides = {proposal.side for proposal in changes.proposals}
        if any(a.serial > serial for a in known.values() if a.proposal.side in sides):
            later = {
                k: replace(a, serial=max(a.serial, serial)) for k, a in known.items() if k in new
            }
            arrivals = {key: each for key, each in new.items() if key not in known} | known | later
        elif (again := [key for key in known if key in new]) == [*new][: len(again)]:
            arrivals = known | new
        else:
            arrivals = {key: each for key, each in known.items() if key not in new} | new
        withdrawn = {key: max(serial, self.withdrawn.get(key, serial)) for key in changes.withdrawn}
        photos = {digest_of(photo): photo for photo in changes.photos}
        return Received(
            arrivals=arrivals, withdrawn=self.withdrawn | withdrawn, photos=self.photos | photos
        )


def received(workspace: Workspace, campaign_id: str) -> Received:
    document = workspace.document(INBOX, f"{INBOX}:{campaign_id}")
    return document_json.decode(document.body, Received) if document else Received()


def document_of(campaign_id: str, body: Received) -> Document:
    return Document(f"{INBOX}:{campaign_id}", INBOX, document_json.encode(body))


def waiting(workspace: Workspace, campaign: LeagueCampaign) -> list[Proposal]:
    """The proposals in an organiser's inbox. It is quick enough for a badge."""
    body = received(workspace, campaign.id)
    return body.unruled(rulings(campaign.journal)) if body.arrivals else []


def waiting_warning(workspace: Workspace, campaign: LeagueCampaign) -> str:
    """A sentence for a step that would leave out what waits in the inbox. Empty if nothing does."""
    if count := len(waiting(workspace, campaign)):
        return f"This does not count the {counted(count, 'change')} waiting in your inbox."
    return ""
