"""A player's changes that the organiser has not ruled on."""

import hashlib
from collections.abc import Container, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.campaigns.club.applying import effect_in
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.store import OUTBOX
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import JournalEntry
from crusade_manager.league.facts import Fact, GameResult
from crusade_manager.league.proposals import reading
from crusade_manager.league.proposals.choices import GivePhoto, Proposal
from crusade_manager.league.proposals.names import Origins, rulings


class Waiting(Struct, frozen=True):
    """One of a player's changes."""

    proposal: Proposal
    entry: int = 0
    """The number of the entry that it made in the copy, if it made one."""
    problem: str = ""
    """Why the copy does not show it since the last update. It is sent all the same."""
    sent: bool = False
    missed: bool = False
    """Whether it was sent, and the organiser lacked it all the same. It is then not `sent`."""

    @property
    def title(self) -> str:
        return self.proposal.title


class Outbox(Struct, frozen=True, kw_only=True):
    """What a copy stores beside its journal."""

    format: int = 1
    salt: str = ""
    """New with each update, so that no two copies or versions give their proposals one id."""
    carried: tuple[Waiting, ...] = ()
    """The changes that were waiting at the last update. Later ones are read from the journal."""
    settled: tuple[Proposal, ...] = ()
    """Those that have been ruled on. One waits again if the organiser undoes its ruling."""
    sent: tuple[str, ...] = ()
    """The ids of those that have been sent and not ruled on."""
    serial: int = 0
    photos: dict[str, str] = {}
    """The digest of each miniature's photo as the organiser has it, by the miniature's id."""
    withdrawn: tuple[str, ...] = ()
    """The ids of those that the last sending took back."""
    missed: tuple[str, ...] = ()
    """The ids of those that were sent, and were not in the inbox when the last copy was made."""

    def checked_against(self, in_inbox: Container[str]) -> "Outbox":
        """This `packed` outbox, with whatever failed to reach an inbox to be sent again."""
        sent = dict.fromkeys((*self.sent, *(each.id for each in self.settled)))
        live = {each.proposal.id for each in self.carried}
        return replace(
            self,
            missed=tuple(key for key in sent if key not in in_inbox),
            withdrawn=tuple(key for key in self.withdrawn if key in live or key not in in_inbox),
        )

    def newly_withdrawn(self, waiting: list[Waiting]) -> set[str]:
        """The ids of the sent changes that have been taken back since the last sending."""
        return {*self.sent} - {*self.withdrawn} - {each.proposal.id for each in waiting}


def outbox_of(workspace: Workspace, campaign_id: str) -> Outbox:
    document = workspace.document(OUTBOX, f"{OUTBOX}:{campaign_id}")
    return document_json.decode(document.body, Outbox) if document else Outbox(salt=campaign_id)


def document_of(campaign_id: str, outbox: Outbox) -> Document:
    return Document(f"{OUTBOX}:{campaign_id}", OUTBOX, document_json.encode(outbox))


def waiting(workspace: Workspace, campaign: LeagueCampaign) -> list[Waiting]:
    """A copy's changes that are not yet accepted, in order. The organiser's league has none."""
    if campaign.copy is None:
        return []
    outbox, journal = outbox_of(workspace, campaign.id), campaign.journal
    own = {entry.number: entry for entry in journal.entries if entry.number >= journal.fixed}
    kept = {w.entry: w for w in outbox.carried if w.entry in own and not own[w.entry].corrected}
    ids = {n: kept[n].proposal.id if n in kept else _id(outbox, entry) for n, entry in own.items()}
    unplaced = [each.proposal for each in outbox.carried if not each.entry]
    read = reading.proposals_in(journal, campaign.copy.side, ids, unplaced)
    found = []
    for each in outbox.carried:
        corrected = read.pop(each.entry, None)
        if not each.entry or each.entry in kept:
            found.append(each)
        elif corrected:
            found.append(Waiting(corrected, each.entry))
    found += (Waiting(proposal, number) for number, proposal in read.items())
    found += map(Waiting, _new_photos(workspace, campaign, outbox, ids))
    missed = {*outbox.missed}
    sent = {*outbox.sent} - {*outbox.withdrawn} - missed
    return [replace(w, sent=w.proposal.id in sent, missed=w.proposal.id in missed) for w in found]


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def _id(outbox: Outbox, entry: JournalEntry[Fact]) -> str:
    """An entry's id as a proposal. Undo and Redo keep it, and a correction gives it another."""
    fact = entry.fact
    if isinstance(fact, GameResult):
        fact = replace(reading.as_draft(fact), number=0)
    return _digest(outbox.salt, entry.number, fact)


def _new_photos(
    workspace: Workspace, campaign: LeagueCampaign, outbox: Outbox, ids: dict[int, str]
) -> Iterator[Proposal]:
    """A proposal for each of the side's photos that is not the organiser's."""
    side = campaign.state.sides.get(campaign.own_side)
    if side is None:
        return
    linked = {f.enlisted.unit.miniature: f for f in side.living.values()}
    origins, ruled = Origins(campaign.journal, ids), rulings(campaign.journal)
    for key, figure in linked.items():
        miniature, theirs = miniatures.miniature_with_id(workspace, key), outbox.photos.get(key, "")
        if miniature and miniature.photo not in ("", theirs):
            proposal = Proposal(
                id=_digest(side.id, key, theirs, miniature.photo),
                side=side.id,
                title=f"A photo of {figure.name}"[:200],
                based_on=campaign.journal.fixed,
                choice=GivePhoto(figure=figure.key, miniature=key, photo=miniature.photo),
                names=origins.named([(side.id, figure.key)]),
            )
            if proposal.id not in ruled and workspace.blob(miniature.photo):
                yield proposal


def give_up(controller: LeagueController, proposal_id: str) -> None:
    """Give up a change that has a `problem`, as a step. One in the copy is undone or voided."""
    workspace, campaign_id = controller.workspace, controller.campaign.id
    every = outbox_of(workspace, campaign_id).carried
    change = next((w for w in every if not w.entry and w.proposal.id == proposal_id), None)
    if change is None:
        raise Refusal("that change is part of your copy: undo it, or void it in the chronicle")

    def carry(changes: tuple[Waiting, ...]) -> None:
        outbox = replace(outbox_of(workspace, campaign_id), carried=changes)
        workspace.record(OUTBOX, written=[document_of(campaign_id, outbox)])

    rest = tuple(each for each in every if each is not change)
    controller.other_steps.do(f"Give up: {change.title}", lambda: carry(rest), lambda: carry(every))


def packed(workspace: Workspace, campaign: LeagueCampaign) -> Outbox:
    """A copy's outbox with all that waits in it, for a journal without the player's lines."""
    changes = (each.proposal for each in waiting(workspace, campaign))
    carried = (Waiting(each) for each in changes if not isinstance(each.choice, GivePhoto))
    return replace(outbox_of(workspace, campaign.id), carried=tuple(carried))


def replayed(
    workspace: Workspace, campaign: LeagueCampaign, outbox: Outbox
) -> tuple[LeagueCampaign, Outbox]:
    """A copy that has only the organiser's lines, with a `packed` outbox's changes made again.

    Those that have been ruled on are left out, and each of the others is a step of its own.
    """
    ruled, carried = rulings(campaign.journal), []
    entries: dict[str, int] = {}
    every = {p.id: p for p in (*outbox.settled, *(each.proposal for each in outbox.carried))}
    for proposal in (each for each in every.values() if each.id not in ruled):
        try:
            campaign, change = _made_again(workspace, campaign, proposal, entries)
        except Refusal as refusal:
            change = Waiting(proposal, problem=f"{refusal.sentence}.")
        carried.append(change)
    sent = dict.fromkeys((*outbox.sent, *(each.id for each in outbox.settled)))
    return campaign, replace(
        outbox,
        salt=new_id(),
        carried=tuple(carried),
        settled=tuple(each for each in every.values() if each.id in ruled),
        sent=tuple(key for key in sent if key not in ruled),
    )


def _made_again(
    workspace: Workspace, campaign: LeagueCampaign, proposal: Proposal, entries: dict[str, int]
) -> tuple[LeagueCampaign, Waiting]:
    effect, number = effect_in(workspace, campaign, proposal, entries), len(campaign.journal.lines)
    if effect.twin:
        entries[proposal.id] = effect.twin
    if effect.objection:
        raise Refusal(effect.objection)
    if not effect.facts:
        return campaign, Waiting(proposal)
    longer = campaign.journal.add(effect.label, *effect.facts)
    entries[proposal.id] = number
    return replace(campaign, journal=longer), Waiting(proposal, number)
