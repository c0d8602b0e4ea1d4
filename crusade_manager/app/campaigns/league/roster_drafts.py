"""Changes of roster that are not confirmed yet. They are no part of a league's journal.

Their edits are steps for Undo, which takes them and the journal's in the order they were made.
"""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.facts import Joined, RosterChanged
from crusade_manager.league.state import LeagueJournal

ROSTER_DRAFTS = "roster-drafts"
_UNDO_STEPS = 500


class RosterDraft(Struct, frozen=True, kw_only=True):
    """One side's edits, as its roster before them and after."""

    base: ArmyList
    edited: ArmyList
    reason: str = ""
    """The organiser's reason for waiving the league's limits."""
    joined: int
    """The number of the side's first entry. If that is undone, another side can take its id."""
    journal_steps: int
    """How many steps the journal had taken at the last edit."""
    confirmed_as: int | None = None
    """The number of the entry that it became. Undoing that entry makes it a draft again."""


class _Body(Struct, frozen=True, kw_only=True):
    format: int = 1
    drafts: dict[int, RosterDraft]


class _Step(Struct, frozen=True):
    label: str
    side: int
    other: RosterDraft | None
    """What the side's draft becomes when the step is reversed."""
    journal_steps: int
    merge: str = ""


def joining_entries(journal: LeagueJournal) -> dict[int, int]:
    """The number of the entry by which each side joined, by the side's id."""
    return {e.fact.side: e.number for e in journal.entries if isinstance(e.fact, Joined)}


def for_new_journal(workspace: Workspace, campaign_id: str, old: LeagueJournal) -> list[Document]:
    """The drafts' document for when a journal is numbered afresh: only the unconfirmed stay."""
    key = f"{ROSTER_DRAFTS}:{campaign_id}"
    if workspace.document(ROSTER_DRAFTS, key) is None:
        return []
    left = RosterDrafts(workspace, campaign_id, old).unconfirmed(old)
    drafts = {side: replace(draft, confirmed_as=None) for side, draft in left.items()}
    return [Document(key, ROSTER_DRAFTS, document_json.encode(_Body(drafts=drafts)))]


class RosterDrafts:
    """A league's stored drafts, one for each side at most, and the steps that made them."""

    def __init__(self, workspace: Workspace, campaign_id: str, journal: LeagueJournal) -> None:
        self._workspace, self._id = workspace, f"{ROSTER_DRAFTS}:{campaign_id}"
        self.changed = Callbacks[int]()
        """The draft of the side with this id has been edited, discarded or brought back."""
        # A draft that was left from an earlier sitting is one step.
        left = sorted(self.unconfirmed(journal).items(), key=lambda pair: pair[1].journal_steps)
        self._done = [
            _Step(f"{draft.base.name}: its draft", side, None, draft.journal_steps)
            for side, draft in left
        ]
        self._undone: list[_Step] = []

    def unconfirmed(self, journal: LeagueJournal) -> dict[int, RosterDraft]:
        """The drafts that are not in this journal, by their sides' ids."""
        if not (stored := self._stored()):
            return {}
        joined = joining_entries(journal)
        made = {
            (e.fact.side, e.number) for e in journal.history if isinstance(e.fact, RosterChanged)
        }
        return {
            side: draft
            for side, draft in stored.items()
            if joined.get(side) == draft.joined and (side, draft.confirmed_as) not in made
        }

    def keep(
        self, journal: LeagueJournal, side: int, draft: RosterDraft | None, label: str, merge: str
    ) -> None:
        """Store a side's draft, or None, as a step. Steps in a row with one `merge` key are one."""
        step = _Step(label, side, self._swap(side, draft), journal.steps, merge)
        last = self._done[-1] if self._done and not self._undone else None
        if last and merge and (last.side, last.merge) == (side, merge) and self.undo_label(journal):
            step = replace(step, other=self._done.pop().other)
        self._done = [*self._done[-_UNDO_STEPS:], step] if step.other != draft else self._done
        self._undone.clear()
        self.changed.emit(side)

    def mark_confirmed(self, side: int, entry: int) -> None:
        """Note the number of the entry that a side's draft is about to become."""
        self._swap(side, replace(self._stored()[side], confirmed_as=entry))
        self._undone.clear()

    @property
    def steps(self) -> int:
        """How many edits have been made and not undone."""
        return len(self._done)

    def undo_label(self, journal: LeagueJournal) -> str:
        """The edit that Undo would take back, or "" if the journal's last step is later."""
        is_latest = self._done and self._done[-1].journal_steps >= journal.steps
        return self._done[-1].label if is_latest else ""

    def redo_label(self, journal: LeagueJournal) -> str:
        """The edit that Redo would make again, or "" if a step of the journal's comes first."""
        if not self._undone:
            return ""
        step = self._undone[-1]
        return "" if journal.redo_label and step.journal_steps > journal.steps else step.label

    def undo(self) -> None:
        self._reverse(self._done, self._undone)

    def redo(self) -> None:
        self._reverse(self._undone, self._done)

    def _reverse(self, source: list[_Step], target: list[_Step]) -> None:
        step = source[-1]
        target.append(replace(step, other=self._swap(step.side, step.other), merge=""))
        source.pop()
        self.changed.emit(step.side)

    def _stored(self) -> dict[int, RosterDraft]:
        document = self._workspace.document(ROSTER_DRAFTS, self._id)
        return document_json.decode(document.body, _Body).drafts if document else {}

    def _swap(self, side: int, draft: RosterDraft | None) -> RosterDraft | None:
        """Store a side's draft, or that it has none, and return the one that it had."""
        drafts = dict(self._stored())
        old = drafts.pop(side, None)
        if draft:
            drafts[side] = draft
        if draft != old:
            body = document_json.encode(_Body(drafts=drafts))
            documents = [Document(self._id, ROSTER_DRAFTS, body)]
            written, removed = (documents, []) if drafts else ([], documents)
            self._workspace.record(ROSTER_DRAFTS, (), written, removed)
        return old
