"""Results that have been begun and not recorded. They are no part of a league's journal."""

from collections.abc import Callable

from msgspec import Struct

from crusade_manager.app import document_json
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.league.facts import GameResult

DRAFTS = "league-drafts"


class AdvanceDraft(Struct, frozen=True):
    """The dice and the choice for an advance that an unrecorded game earns."""

    side: int
    figure: int
    earlier: int
    """How many advances the figure has before this one."""
    dice: tuple[int, ...] = ()
    by_app: bool = False
    kept: str = ""
    """The name of the result that its player keeps."""

    @property
    def subject(self) -> tuple[int, int, int]:
        """Which advance it is a draft of."""
        return self.side, self.figure, self.earlier


class Draft(Struct, frozen=True):
    """A result that is being entered."""

    game: GameResult
    correcting: int | None = None
    """The number of the entry that it is to replace."""
    honours_chosen: tuple[int, ...] = ()
    """The sides whose players have said whom they honour. The app suggests it for the others."""
    advances: tuple[AdvanceDraft, ...] = ()
    """One that an edit has taken away stays here, so that it comes back with the same dice."""

    @property
    def subject(self) -> object:
        """Which game it is a draft of. Two drafts of one game have equal subjects."""
        return self.correcting, self.game.fixture, {result.side for result in self.game.sides}


class _Body(Struct, frozen=True, kw_only=True):
    format: int = 1
    drafts: tuple[Draft, ...]


def drafts_of(workspace: Workspace, campaign_id: str) -> tuple[Draft, ...]:
    """A league's unrecorded results, the latest last."""
    document = workspace.document(DRAFTS, f"{DRAFTS}:{campaign_id}")
    return document_json.decode(document.body, _Body).drafts if document else ()


def keep(workspace: Workspace, campaign_id: str, draft: Draft) -> None:
    """Store a draft, in place of any other of the same game."""
    _replace(workspace, campaign_id, draft.subject, draft)


def drop(workspace: Workspace, campaign_id: str, draft: Draft) -> None:
    _replace(workspace, campaign_id, draft.subject)


def without_corrections(
    workspace: Workspace, campaign_id: str, tell: Callable[[str], object]
) -> list[Document]:
    """The drafts' document for a journal that is numbered afresh, if that changes it.

    A correction names its entry by number, so it is dropped, and `tell` is told.
    """
    old = drafts_of(workspace, campaign_id)
    drafts = tuple(draft for draft in old if draft.correcting is None)
    if drafts == old:
        return []
    tell("A correction that you had begun and not recorded is closed. Make it again.")
    return [Document(f"{DRAFTS}:{campaign_id}", DRAFTS, document_json.encode(_Body(drafts=drafts)))]


def _replace(workspace: Workspace, campaign_id: str, subject: object, *new: Draft) -> None:
    old = drafts_of(workspace, campaign_id)
    drafts = (*(draft for draft in old if draft.subject != subject), *new)
    if drafts != old:
        body = document_json.encode(_Body(drafts=drafts))
        documents = [Document(f"{DRAFTS}:{campaign_id}", DRAFTS, body)]
        workspace.record(DRAFTS, (), documents if drafts else (), () if drafts else documents)
