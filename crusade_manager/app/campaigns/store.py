"""A campaign's document and its journal.

Every command is the same three steps: open the campaign, lengthen its journal, store it::

    campaign = open_campaign(workspace, campaign_id)
    campaign = store(workspace, campaign, campaign.journal.add("Game 3", fact))

A longer journal that is not stored is a preview. A name and the bin are the document's, and are on
the workspace's undo stack; all else is the journal's, which has its own.
"""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.naming import MAX_NAME, tidy_name
from crusade_manager.app.workspace import Append, Document, Workspace, new_id
from crusade_manager.core.campaigns import CampaignRules
from crusade_manager.core.editions import Edition, find_game
from crusade_manager.core.errors import DAMAGED, Refusal, at
from crusade_manager.core.fields import whole_number
from crusade_manager.core.game import Game
from crusade_manager.core.journal import F, Journal, S
from crusade_manager.core.lists import MAX_LIMIT, ArmyList
from crusade_manager.core.names import unknown
from crusade_manager.games import CAMPAIGNS, GAMES
from crusade_manager.library import kinds
from crusade_manager.library.store import NameTaken

CAMPAIGN = kinds.CAMPAIGN
INBOX, OUTBOX = "league-inbox", "league-outbox"
COPY_FORMAT = 2


class Copy(Struct, frozen=True, kw_only=True):
    """What makes a campaign a player's copy."""

    side: int
    """The id of the player's side. 0 until one is picked in a copy for everybody."""
    for_everybody: bool = False
    lines: int
    """How many of the journal's lines are the organiser's. The player's own follow them."""
    made: float
    """When the organiser wrote it, in seconds since 1970."""
    in_inbox: tuple[str, ...] = ()
    """The ids of the changes that then waited in the organiser's inbox."""


class CampaignSummary(Struct, frozen=True, kw_only=True):
    """The body of a campaign's document."""

    format: int = 1
    """`COPY_FORMAT` in a player's copy, which no earlier version may take for the campaign."""
    name: str
    game: str
    kind: str
    identity: str = ""
    """The same in every copy and every library. Left out, it is the document's id."""
    copy: Copy | None = None


class Campaign(Struct, Generic[F, S], frozen=True):
    """An open campaign: its name, its game, the rules of its kind and its journal."""

    id: str
    name: str
    game: Game
    rules: CampaignRules[F, S]
    journal: Journal[F, S]
    identity: str
    copy: Copy | None = None

    @property
    def summary(self) -> CampaignSummary:
        return CampaignSummary(
            format=COPY_FORMAT if self.copy else 1,
            name=self.name,
            game=self.game.id,
            kind=self.rules.kind,
            identity=self.identity,
            copy=self.copy,
        )

    @property
    def document(self) -> Document:
        return Document(self.id, CAMPAIGN, document_json.encode(self.summary))

    @property
    def own_side(self) -> int:
        """The id of a copy's side. 0 at the organiser's, and until one is picked."""
        return self.copy.side if self.copy else 0

    def acts_for(self, side: int) -> bool:
        """Whether choices for this side are made here: any side's, except in a player's copy."""
        return self.copy is None or self.copy.side == side

    def continues(self, old: "Campaign[F, S]") -> bool:
        """Whether this is `old` with more lines at most. A copy that was updated is not."""
        known = old.journal.lines
        return self.copy == old.copy and self.journal.lines[: len(known)] == known

    @property
    def state(self) -> S:
        return self.journal.state


AnyCampaign = Campaign[Any, Any]


def games_with_campaigns() -> list[Game]:
    return [game for game in GAMES.values() if game.id in CAMPAIGNS]


def rules_of(game: Game) -> CampaignRules[Any, Any]:
    if game.id not in CAMPAIGNS:
        raise Refusal(f"{game.name} has no campaigns")
    return CAMPAIGNS[game.id]()


def summary_of(document: Document) -> CampaignSummary:
    return document_json.decode(document.body, CampaignSummary, COPY_FORMAT)


def campaign_from(campaign_id: str, summary: CampaignSummary, lines: list[str]) -> AnyCampaign:
    """The campaign that a summary and a journal make.

    Refuses a journal that is damaged or does not fold.
    """
    game = find_game(GAMES, summary.game)
    rules = rules_of(game)
    if summary.kind != rules.kind:
        raise Refusal(f'this version of Crusade Manager has no "{summary.kind}" for {game.name}')
    if summary.copy and not (rules.check_players_fact and 0 < summary.copy.lines <= len(lines)):
        raise Refusal(DAMAGED)
    journal = Journal(rules.fold, lines, summary.copy.lines if summary.copy else 0)
    if not journal.entries:
        raise Refusal("its journal is empty")
    _ = journal.state
    identity = summary.identity or campaign_id
    return Campaign(campaign_id, summary.name, game, rules, journal, identity, summary.copy)


def open_campaign(workspace: Workspace, campaign_id: str) -> AnyCampaign:
    summary = summary_of(workspace.existing(CAMPAIGN, campaign_id))
    with at(summary.name):
        return campaign_from(campaign_id, summary, workspace.journal(campaign_id))


def names(workspace: Workspace) -> dict[str, Document]:
    """The readable campaigns outside the bin, by name."""
    found = {}
    for document in reversed(workspace.documents(CAMPAIGN)):
        try:
            found[summary_of(document).name] = document
        except Refusal:
            continue  # The Campaigns screen shows it, with the reason.
    return found


def namesake(workspace: Workspace, name: str) -> Document | None:
    """The campaign of this name, whatever its case and spacing."""
    return next((d for known, d in names(workspace).items() if kinds.same_name(known, name)), None)


def campaign_named(workspace: Workspace, name: str) -> AnyCampaign:
    document = namesake(workspace, name)
    if document is None:
        raise Refusal(unknown("campaign", name, {known: known for known in names(workspace)}))
    return open_campaign(workspace, document.id)


def unused_name(workspace: Workspace, name: str) -> str:
    """A name that no campaign has: `name`, with a number after it if need be."""
    free, number = name, 1
    while namesake(workspace, free):
        number += 1
        free = f"{name[: MAX_NAME - 8]} ({number})"
    return free


def checked_name(name: str) -> str:
    return tidy_name(name, "campaign")


def create(
    workspace: Workspace,
    name: str,
    game: str,
    limit: int,
    seed: int | None = None,
    more: Sequence[Any] = (),
    steps: Sequence[tuple[str, Any]] = (),
    **terms: Any,
) -> AnyCampaign:
    """Store a new campaign with its first fact. With no seed, one is picked at random.

    Any `terms` set fields of that fact, such as a league's `rounds`, and `more` facts follow it.
    Then come `steps`, which are facts with labels of their own. None of it can be undone.
    """
    name = _free_name(workspace, name)
    edition = workspace.editions.named(game)
    rules = rules_of(edition.game)
    with at("limit"):
        whole_number(limit, 1, MAX_LIMIT)
    first = rules.first_fact(edition, limit, secrets.randbits(48) if seed is None else seed)
    journal = Journal(rules.fold).add(f"Start the {rules.kind}", replace(first, **terms), *more)
    journal = journal.also(steps)
    summary = CampaignSummary(name=name, game=edition.game.id, kind=rules.kind)
    document = Document(new_id(), CAMPAIGN, document_json.encode(summary))
    workspace.record(CAMPAIGN, [Append(document.id, 0, journal.lines)], [document])
    return Campaign(document.id, name, edition.game, rules, journal, document.id)


def store(
    workspace: Workspace,
    campaign: Campaign[F, S],
    longer: Journal[F, S],
    documents: Iterable[Document] = (),
) -> Campaign[F, S]:
    """Append what `longer` has beyond the campaign's journal. Refused if that has grown since.

    Any `documents` are stored in the same write.
    """
    length = len(campaign.journal.lines)
    _check_players_facts(campaign, longer)
    appended = Append(campaign.id, length, longer.lines[length:])
    workspace.record(CAMPAIGN, [appended], documents)
    return replace(campaign, journal=longer)


def _check_players_facts(campaign: Campaign[F, S], longer: Journal[F, S]) -> None:
    """In a player's copy, refuse any new fact that is not the player's to add."""
    if campaign.copy and (check := campaign.rules.check_players_fact):
        old = {entry.number: entry.fact for entry in campaign.journal.history}
        for entry in longer.entries:
            if entry.number >= len(campaign.journal.lines):
                check(campaign.state, entry.fact, campaign.copy.side)
            elif old.get(entry.number, entry.fact) != entry.fact:
                check(campaign.journal.state_before(entry.number), entry.fact, campaign.copy.side)


def check_organiser(campaign: AnyCampaign, action: str) -> None:
    """In a player's copy, refuse to do what `action` says, such as "end the season"."""
    if campaign.copy:
        raise Refusal(f"this is a player's copy, and only the organiser can {action}")


def edition_of(workspace: Workspace, campaign: AnyCampaign) -> Edition:
    return workspace.editions[campaign.game.id]


def check_game(campaign: AnyCampaign, army: ArmyList) -> None:
    """Refuse a list that is for another game than the campaign's."""
    if army.game != campaign.game.id:
        theirs = GAMES[army.game].name
        raise Refusal(f"{army.name} is a list for {theirs}, not for {campaign.game.name}")


def join(workspace: Workspace, campaign: Campaign[F, S], army: ArmyList) -> Campaign[F, S]:
    """A copy of the list becomes a side, with the list's name."""
    check_game(campaign, army)
    fact = campaign.rules.join(campaign.state, edition_of(workspace, campaign), army)
    return store(workspace, campaign, campaign.journal.add(f"{army.name} joins", fact))


def rename(workspace: Workspace, campaign_id: str, name: str) -> None:
    document = workspace.existing(CAMPAIGN, campaign_id)
    summary = summary_of(document)
    renamed = replace(summary, name=_free_name(workspace, name, campaign_id))
    workspace.commit(
        f"Rename {summary.name}", [replace(document, body=document_json.encode(renamed))]
    )


def _free_name(workspace: Workspace, name: str, own_id: str = "") -> str:
    name = checked_name(name)
    if (other := namesake(workspace, name)) and other.id != own_id:
        raise NameTaken(name)
    return name
