"""A player's copy of a league: writing one, picking its side, and updating it from a newer one."""

import time
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.club import news, outbox, received
from crusade_manager.app.campaigns.club.losses import entries_lacking, first_lines
from crusade_manager.app.campaigns.club.outbox import Waiting
from crusade_manager.app.campaigns.league import drafts, recording, roster_drafts
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.store import CAMPAIGN, AnyCampaign, Copy
from crusade_manager.app.campaigns.transfer import CheckedCampaign
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Append, Document, Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Journal
from crusade_manager.core.miniatures import WHOLE
from crusade_manager.core.words import counted
from crusade_manager.league.facts import Ruled
from crusade_manager.league.proposals.names import Origins, rulings
from crusade_manager.league.state import League, LeagueJournal, Side


def check_has_copies(campaign: AnyCampaign) -> None:
    """Refuse a kind of campaign that is not shared."""
    if campaign.rules.check_players_fact is None:
        kind = campaign.rules.kind
        raise Refusal(f"this {kind} stays on one machine: only a league has copies for players")


def players_sides(league: League) -> list[Side]:
    """The sides that a copy can be for."""
    return [side for side in league.active if not side.bot]


def _check_side(league: League, side: int) -> None:
    if side not in [each.id for each in players_sides(league)]:
        raise Refusal(f"{league.side(side).name} has no player: it has retired, or a bot runs it")


def export_copy(workspace: Workspace, campaign: AnyCampaign, path: Path, side: int = 0) -> None:
    """Write a copy for the player of one side or, with no side, for everybody."""
    check_has_copies(campaign)
    store.check_organiser(campaign, "send copies")
    if side:
        _check_side(campaign.state, side)
    lines = len(campaign.journal.lines)
    in_inbox = tuple(proposal.id for proposal in received.waiting(workspace, campaign))
    copy = Copy(side=side, for_everybody=not side, lines=lines, made=time.time(), in_inbox=in_inbox)
    transfer.export_campaign(workspace, campaign, path, copy)


def check_pick(campaign: LeagueCampaign, side: int) -> None:
    """Refuse a side that cannot be the player's in this campaign."""
    copy = campaign.copy
    if copy is None or not (copy.for_everybody or copy.side == side):
        raise Refusal("a side can be picked only in a copy for everybody")
    _check_side(campaign.state, side)


def cannot_pick_again(campaign: LeagueCampaign, waiting: list[Waiting]) -> str:
    """Why a copy for everybody must stay with its side, or nothing."""
    if campaign.journal.undo_label or any(each.problem for each in waiting):
        return "This copy has changes for your present side: undo them first, or give them up."
    return ""


def pick_side(workspace: Workspace, campaign: LeagueCampaign, side: int) -> LeagueCampaign:
    """Say whose a copy for everybody is. That can change while no change waits in it."""
    check_pick(campaign, side)
    if (copy := campaign.copy) is None or copy.side == side:
        return campaign
    if reason := cannot_pick_again(campaign, outbox.waiting(workspace, campaign)):
        raise Refusal(reason.removesuffix("."))
    picked = replace(campaign, copy=replace(copy, side=side))
    if len(campaign.journal.lines) == copy.lines:
        workspace.record(CAMPAIGN, written=[picked.document])
        return picked
    # Redo must not bring back the other side's changes.
    picked = replace(picked, journal=_organisers_journal(campaign))
    return _rewritten(workspace, campaign, picked, outbox.packed(workspace, campaign), [], [])


class Update(Struct, frozen=True, kw_only=True):
    """What a newer copy brought."""

    campaign: LeagueCampaign
    new_games: int
    seasons: list[str]
    """A sentence for each season that has ended, reopened or begun."""
    repriced: dict[str, str]
    """A sentence for each change whose price is not what the copy showed, by its id."""
    accepted: list[Ruled]
    declined: list[Ruled]
    reopened: list[Ruled]
    """The rulings on the player's changes that the organiser has undone."""
    waiting: list[Waiting]
    removed: list[str]
    """The titles of the organiser's entries that have been undone, voided or corrected."""
    notes: list[str]

    @property
    def to_send_again(self) -> list[Waiting]:
        """The changes that were sent, and that the organiser has no trace of."""
        return [each for each in self.waiting if each.missed]

    @property
    def misfits(self) -> list[Waiting]:
        """The other changes that no longer fit."""
        return [each for each in self.waiting if each.problem and not each.missed]

    @property
    def still_waiting(self) -> list[Waiting]:
        return [each for each in self.waiting if not each.problem and not each.missed]

    @property
    def undone(self) -> list[str]:
        """The titles of what the organiser has undone or corrected, unless it waits again."""
        waiting = {each.proposal.id for each in self.waiting}
        return [*(r.title for r in self.reopened if r.proposal not in waiting), *self.removed]

    def remark_on(self, change: Waiting) -> str:
        """What there is to say of a waiting change, in sentences."""
        was_ruled = any(ruled.proposal == change.proposal.id for ruled in self.reopened)
        undone = "The organiser's ruling on it has been undone." if was_ruled else ""
        return " ".join(
            filter(None, (undone, change.problem, self.repriced.get(change.proposal.id)))
        )

    def reason_for(self, ruled: Ruled) -> str:
        """The organiser's reason for a ruling, and any change of price, in sentences."""
        return f"{ruled.reason} {self.repriced.get(ruled.proposal, '')}".strip()

    @property
    def lines(self) -> list[str]:
        """All of it, in sentences."""

        def told(verdict: str, ruled: Ruled) -> str:
            return f"{verdict}: {ruled.title}. {self.reason_for(ruled)}".strip()

        games = f", with {counted(self.new_games, 'new game')}" if self.new_games else ""
        lines = [f"Updated {self.campaign.name}{games}.", *self.seasons]
        lines += (told("Accepted", ruled) for ruled in self.accepted)
        lines += (told("Declined", ruled) for ruled in self.declined)
        for state, changes in (
            ("Send it again", self.to_send_again),
            ("Still waiting", self.still_waiting),
            ("No longer fits, and is kept", self.misfits),
        ):
            lines += (f"{state}: {each.title}. {self.remark_on(each)}".strip() for each in changes)
        changed = [f"The organiser has undone or corrected: {title}." for title in self.undone]
        return [*lines, *first_lines(changed), *self.notes]


def copy_to_update(
    workspace: Workspace, checked: CheckedCampaign, name: str = ""
) -> LeagueCampaign | None:
    """The library's copy of which a file is another version, if it has one, or has one so named.

    A copy for another side is not that, nor is one that a player exported.
    """
    new = checked.campaign
    if new.copy is None or checked.is_players_own:
        return None
    found = [
        old
        for old in recording.leagues(workspace, new.game.id)
        if old.copy and old.identity == new.identity
        if new.copy.side in (0, old.copy.side) or not old.copy.side
    ]
    namesake = store.namesake(workspace, name or new.name)
    named = [old for old in found if namesake and old.id == namesake.id]
    return next(iter(named if name else named or found), None)


def update_copy(workspace: Workspace, old: LeagueCampaign, checked: CheckedCampaign) -> Update:
    """Put the organiser's newer journal in place of a copy's, and replay what still waits."""
    new, theirs = checked.campaign, _organisers_journal(old)
    assert old.copy is not None
    assert new.copy is not None
    if _is_older(new.journal.lines, theirs.lines, new.copy.made < old.copy.made):
        raise Refusal(f"this copy is older than your copy of {old.name}, which stays as it is")
    side, notes = new.copy.side or old.copy.side, []
    if not new.copy.side and Origins(new.journal).of.get((side, 0)) != Origins(theirs).of.get(
        (side, 0)
    ):
        side = 0
        notes.append("Your side is no longer in the league. Pick another.")
    can_pick = not side or (old.copy.for_everybody and new.copy.for_everybody)
    copy = replace(new.copy, side=side, for_everybody=can_pick)
    new = replace(new, id=old.id, name=old.name, copy=copy)
    box = outbox.packed(workspace, old)
    shown = news.costs(old.journal, _entries(outbox.waiting(workspace, old)))
    if copy.made != old.copy.made:
        box = box.checked_against(copy.in_inbox)
    documents = [*checked.documents, *_new_photos(workspace, checked, box)]
    documents += drafts.without_corrections(workspace, old.id, notes.append)
    box = replace(box, photos=checked.photo_digests)
    updated = _rewritten(workspace, old, new, box, documents, checked.photos)
    before, after = rulings(theirs), rulings(new.journal)
    ruled = [
        r for key, r in after.items() if side and r.side == side and _is_new(r, before.get(key))
    ]
    reopened = [r for key, r in before.items() if side and r.side == side and key not in after]
    waiting = outbox.waiting(workspace, updated)
    entries = _entries(waiting) | {each.proposal: each.entry for each in ruled if each.accepted}
    return Update(
        campaign=updated,
        new_games=max(new.state.games - theirs.state.games, 0),
        seasons=[*news.season_news(theirs.state, new.state)],
        repriced=news.repriced(shown, news.costs(updated.journal, entries)),
        accepted=[each for each in ruled if each.accepted],
        declined=[each for each in ruled if not each.accepted],
        reopened=reopened,
        waiting=waiting,
        removed=entries_lacking(theirs, new.journal, {r.entry for r in reopened if r.accepted}),
        notes=[*notes, *(f"Added the pack {pack}." for pack in checked.packs)],
    )


def _entries(waiting: list[Waiting]) -> dict[str, int]:
    return {each.proposal.id: each.entry for each in waiting}


def _is_new(ruled: Ruled, old: Ruled | None) -> bool:
    return old is None or (old.accepted, old.reason) != (ruled.accepted, ruled.reason)


def _organisers_journal(campaign: LeagueCampaign) -> LeagueJournal:
    """A copy's journal without its player's lines."""
    journal = campaign.journal
    return Journal(journal.fold, journal.lines[: journal.fixed], journal.fixed)


def _is_older(new: list[str], old: list[str], made_earlier: bool) -> bool:
    """Whether one of the organiser's journals is older than another.

    A journal only grows, unless its library went back to a backup. So the shorter of two is the
    newer only if it was written later.
    """
    return made_earlier and (len(new) < len(old) or new[: len(old)] != old)


def _rewritten(
    workspace: Workspace,
    old: LeagueCampaign,
    new: LeagueCampaign,
    packed: outbox.Outbox,
    documents: list[Document],
    photos: list[bytes],
) -> LeagueCampaign:
    """Store a copy afresh under its own id, so that its drafts and its battles stay with it."""
    new, box = outbox.replayed(workspace, new, packed)
    written = [new.document, outbox.document_of(new.id, box), *documents]
    written += roster_drafts.for_new_journal(workspace, old.id, old.journal)
    appended = Append(new.id, 0, new.journal.lines)
    workspace.record(CAMPAIGN, [appended], written, [old.document], photos)
    return new


def _new_photos(
    workspace: Workspace, checked: CheckedCampaign, box: outbox.Outbox
) -> Iterator[Document]:
    """The miniatures whose photo the organiser has changed and the player has not."""
    for key, digest in checked.photo_digests.items():
        own = miniatures.miniature_with_id(workspace, key)
        if own and digest and digest != own.photo and own.photo in ("", box.photos.get(key)):
            changed = replace(own, photo=digest, uncropped="", crop=WHOLE)
            yield miniatures.miniature_document(changed, key)
