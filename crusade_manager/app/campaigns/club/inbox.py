"""The controller behind the organiser's inbox."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.club import deliveries, received, review
from crusade_manager.app.campaigns.club.deliveries import Delivery
from crusade_manager.app.campaigns.club.inbox_items import InboxItem, as_sent, items_from, sender_of
from crusade_manager.app.campaigns.club.review import Trial
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.miniatures import WHOLE
from crusade_manager.core.words import counted, listed
from crusade_manager.league import rosters, story
from crusade_manager.league.facts import GameResult, Ruled
from crusade_manager.league.proposals.choices import GivePhoto, Proposal
from crusade_manager.league.proposals.names import rulings
from crusade_manager.league.state import LeagueJournal

MAX_WAITING = 500


class Receipt(Struct, frozen=True):
    """What became of one file or one paste."""

    ids: list[str]
    """Those of its proposals that wait, whether or not they are new."""
    new: int
    already: int
    """How many had been ruled on before."""
    notes: list[str]
    """A sentence for each change that its sender has taken back."""
    problems: list[str]
    """A sentence for each part of it that was damaged, or is for another campaign."""

    @property
    def in_words(self) -> str:
        parts = [f"{counted(self.new, 'new change')}."]
        if again := len(self.ids) - self.new:
            parts.append(f"{again} had arrived before.")
        if self.already:
            parts.append(f"{self.already} had been ruled on already.")
        return " ".join((*parts, *self.notes, *self.problems))


class Accepted(Struct, frozen=True):
    """The titles of what was accepted."""

    new: list[str]
    already: list[str]
    """Those that the league had, such as a second report of one game."""

    @property
    def in_words(self) -> str:
        told = f"Accepted {counted(len(self.new) + len(self.already), 'change')}."
        if self.already:
            told += f" {len(self.already)} of them added nothing new."
        return told


class InboxController:
    """An organiser's inbox. It always works on the league as that is stored.

    Each ruling is one step of the league's journal, so the league's Undo has it wait again. A
    photo goes on the shelf, which has an Undo of its own.
    """

    def __init__(self, workspace: Workspace, campaign: LeagueCampaign) -> None:
        store.check_organiser(campaign, "accept changes")
        self.workspace, self._campaign = workspace, campaign
        self._items: tuple[object, list[InboxItem]] = (None, [])

    @property
    def campaign(self) -> LeagueCampaign:
        known = self._campaign
        if self.workspace.journal(known.id, len(known.journal.lines)):
            self._campaign = store.open_campaign(self.workspace, known.id)
        return self._campaign

    def items(self) -> list[InboxItem]:
        """All that waits: first those that fit, in the order in which they would be accepted."""
        campaign = self.campaign
        proposals = received.waiting(self.workspace, campaign)
        made_from = (len(campaign.journal.lines), proposals, self.workspace.editions)
        if self._items[0] != made_from:
            trials, _ = review.reviewed(self.workspace, campaign, proposals, "Accept")
            self._items = (made_from, items_from(campaign.state, trials, proposals))
        return self._items[1]

    def item(self, key: str) -> InboxItem:
        found = next((item for item in self.items() if item.id == key), None)
        if found is None:
            raise Refusal("that change is no longer waiting")
        return found

    def photo(self, key: str) -> bytes:
        """The JPEG that a change brings. Empty if it brings none."""
        return self._photo_of(self.item(key).proposal)

    def history(self) -> list[Ruled]:
        """The rulings that stand, the latest first."""
        return [*rulings(self.campaign.journal).values()][::-1]

    def ruled_on(self, ruled: Ruled) -> list[str]:
        """What a settled change held, in sentences. Empty if this inbox never had it."""
        arrival = received.received(self.workspace, self._campaign.id).arrivals.get(ruled.proposal)
        return [*as_sent(arrival.proposal)] if arrival else []

    def senders(self) -> dict[str, str]:
        """Who or what sent each change that this inbox has had, by its id."""
        arrivals = received.received(self.workspace, self._campaign.id).arrivals
        league = self.campaign.state
        return {key: sender_of(league, each.proposal) for key, each in arrivals.items()}

    def game_replaced_by(self, item: InboxItem) -> int:
        """The number of the recorded game that accepting a change would replace, or 0."""
        journal = self.campaign.journal
        if not item.disagreement or item.rival or item.twin >= len(journal.lines):
            return 0
        games = (e.number for e in journal.entries if isinstance(e.fact, GameResult))
        return journal.state.played[[*games].index(item.twin)].number

    # Receiving

    def receive_file(self, path: Path) -> Receipt:
        delivery = deliveries.read_file(path)
        with at(path):
            return self.receive(delivery)

    def receive(self, delivery: Delivery) -> Receipt:
        """Store what is for this league, and accept nothing. Refuses if none of it is."""
        campaign, ruled = self.campaign, rulings(self.campaign.journal)
        ours = [c for c in delivery.changes if c.campaign in ("", campaign.identity)]
        others = dict.fromkeys(c.name[:100] for c in delivery.changes if c not in ours)
        strays = [f'is for another campaign, "{name}"' for name in others]
        if not ours:
            raise Refusal(f"it {strays[0]}")
        old = new = received.received(self.workspace, campaign.id)
        for changes in ours:
            new = new.with_changes(changes)
        if len(new.unruled(ruled)) > MAX_WAITING:
            raise Refusal(f"the inbox holds {MAX_WAITING} changes at most: settle some first")
        self.workspace.record(store.INBOX, written=[self._document(new)])
        ids = dict.fromkeys(proposal.id for changes in ours for proposal in changes.proposals)
        waiting = [key for key in ids if new.stands(key) and key not in ruled]
        gone = (k for k in new.arrivals if not new.stands(k) and (old.stands(k) or k in ids))
        return Receipt(
            ids=waiting,
            new=sum(not old.stands(key) for key in waiting),
            already=sum(key in ruled for key in ids),
            notes=[_taken_back(new.arrivals[key].proposal, ruled.get(key)) for key in gone],
            problems=[*delivery.problems, *(f"Part of it {stray}." for stray in strays)],
        )

    def _document(self, body: received.Received) -> Document:
        photos = {key: photo for key, photo in body.photos.items() if not self.workspace.blob(key)}
        return received.document_of(self._campaign.id, replace(body, photos=photos))

    # Ruling

    def accept_all(self, among: Collection[str] | None = None) -> Accepted:
        """Accept all that fit, or those `among` these ids that do, as one step."""
        ids = {i.id for i in self.items() if i.fits and (among is None or i.id in among)}
        chosen = [p for p in received.waiting(self.workspace, self.campaign) if p.id in ids]
        step = f"Accept {counted(len(chosen), 'change')}"
        trials, longer = review.reviewed(self.workspace, self.campaign, chosen, step)
        return self._store(longer, [trial for trial in trials if trial.fits])

    def accept(self, key: str, reason: str = "", another: bool = False) -> Accepted:
        """Accept one change, even against an objection or a doubt, as one step.

        The changes that it `needs` are accepted with it. A version of a recorded game corrects that
        game, and any rival version is declined. With `another`, it is a game of its own instead.
        """
        item, campaign = self.item(key), self.campaign
        if item.comes_after:
            raise Refusal(
                f"it comes after “{self.item(item.comes_after).title}”: settle that first"
            )
        proposal, reason = item.proposal, reason.strip()
        step = f"Accept {counted(len(item.needs) + 1, 'change')}" if item.needs else ""
        needed = [p for p in received.waiting(self.workspace, campaign) if p.id in item.needs]
        trials, journal = review.reviewed(self.workspace, campaign, needed, step)
        trials, campaign = [t for t in trials if t.fits], replace(campaign, journal=journal)
        trial = review.tried(
            self.workspace, campaign, proposal, step, bool(trials), reason, another
        )
        if trial.after is None:
            raise Refusal(trial.problem)
        longer = trial.after
        if item.rival and not another:
            entry = rulings(longer)[key].entry
            why = reason or "The organiser took the other version of this game."
            why = f"{why} {_as_recorded(cast(GameResult, longer.entry(entry).fact))}"
            longer = longer.also([("", _declined(self.item(item.rival), why, entry))])
        return self._store(longer, [*trials, trial])

    def decline(self, key: str, reason: str) -> None:
        """Decline one change, as one step. Its player reads the reason in the next copy."""
        item = self.item(key)
        if not reason.strip():
            raise Refusal("give the player a reason")
        ruled = _declined(item, reason.strip(), item.twin)
        self._store(self.campaign.journal.add(f"Decline: {item.title}", ruled), [])

    def _store(self, longer: LeagueJournal, trials: Sequence[Trial]) -> Accepted:
        campaign = self.campaign
        if longer is not campaign.journal:
            proposals = [trial.proposal for trial in trials]
            after = replace(campaign, journal=longer)
            shelved = {each.id: each for each in self._miniatures(after, proposals)}
            photos = [*filter(None, map(self._photo_of, proposals))]
            self.workspace.commit("Accept players' photos", shelved.values(), blobs=photos)
            self._campaign = store.store(self.workspace, campaign, longer)
        titles = [(trial.is_news, trial.effect.label) for trial in trials if trial.effect]
        return Accepted([t for news, t in titles if news], [t for news, t in titles if not news])

    def _photo_of(self, proposal: Proposal) -> bytes:
        if not isinstance(proposal.choice, GivePhoto):
            return b""
        digest, body = proposal.choice.photo, received.received(self.workspace, self._campaign.id)
        return body.photos.get(digest) or self.workspace.blob(digest)

    def _miniatures(
        self, campaign: LeagueCampaign, given: Iterable[Proposal]
    ) -> Iterator[Document]:
        """The miniature for each photo among some proposals: the shelf's, or else a new one."""
        context = recording.context_of(self.workspace, campaign)
        for proposal in given:
            if isinstance(choice := proposal.choice, GivePhoto) and self._photo_of(proposal):
                side = context.league.side(proposal.side)
                everyone = rosters.army_of(context, side, [*side.figures], 0)
                for unit in [u for u in everyone.units if u.miniature == choice.miniature][:1]:
                    known = miniatures.miniature_with_id(self.workspace, choice.miniature)
                    miniature = known or miniatures.from_unit(context.edition, everyone, unit)
                    miniature = replace(miniature, photo=choice.photo, uncropped="", crop=WHOLE)
                    yield miniatures.miniature_document(miniature, choice.miniature)


def _as_recorded(game: GameResult) -> str:
    """Who won a game and who died in it, for the player whose version was not taken."""
    dead = [loss.name for result in game.sides for loss in result.losses if loss.fate == "dead"]
    return f"{story.outcome(game)} {listed(dead)} died." if dead else story.outcome(game)


def _declined(item: InboxItem, reason: str, entry: int) -> Ruled:
    return Ruled(
        proposal=item.id,
        side=item.proposal.side,
        title=item.title,
        accepted=False,
        reason=reason,
        entry=entry,
    )


def _taken_back(proposal: Proposal, ruled: Ruled | None) -> str:
    said = f"“{proposal.title}” has been taken back or corrected by its player"
    if ruled and ruled.accepted:
        return f"{said}, but was accepted before that. It stands unless you change it."
    return f"{said}."
