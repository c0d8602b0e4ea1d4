"""Several files, or a paste, on their way to an inbox. A bad one does not hold up the others."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from crusade_manager.app.campaigns.club import deliveries
from crusade_manager.app.campaigns.club.deliveries import Delivery
from crusade_manager.app.campaigns.club.inbox import InboxController, Receipt
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.words import counted
from crusade_manager.exchange.files import parse_toml
from crusade_manager.exchange.own_files.result_file import draft_from_table
from crusade_manager.league.proposals.choices import ResultFile


class Incoming(NamedTuple):
    """One file or one paste, as it was read or else refused."""

    name: str
    content: Delivery | Refusal


class Intake(NamedTuple):
    """What became of some files in one inbox."""

    ids: list[str]
    """Those of their changes that wait."""
    remarks: list[str]
    """A sentence for each thing that was damaged, stray or taken back."""
    in_words: str


def read_files(paths: Sequence[Path]) -> list[Incoming]:
    found = []
    for path in paths:
        try:
            found.append(Incoming(path.name, deliveries.read_file(path)))
        except Refusal as refusal:
            found.append(
                Incoming(path.name, Refusal(refusal.cause, path.name, *refusal.places[1:]))
            )
    return found


def read_text(text: str) -> Incoming:
    name = "The pasted text"
    try:
        with at(name):
            return Incoming(name, deliveries.read_text(text))
    except Refusal as refusal:
        return Incoming(name, refusal)


def leagues_for(
    workspace: Workspace, incoming: Sequence[Incoming], open_id: str
) -> list[LeagueCampaign]:
    """The leagues that some files may be meant for: only the open one, if it is among them.

    Changes name their league. A result file names none, and may be for any. What cannot be read
    goes to the organiser's open league, whose inbox says why.
    """
    read = [each.content for each in incoming if isinstance(each.content, Delivery)]
    found = [*recording.leagues(workspace)]
    if not read:
        if opened := [league for league in found if league.id == open_id and not league.copy]:
            return opened
        raise _refusal_of([c for _, c in incoming if isinstance(c, Refusal)])
    if names := [c.name[:100] for delivery in read for c in delivery.changes if c.campaign]:
        named = [league for league in found if any(each.is_for(league) for each in read)]
        if not named:
            raise Refusal(f'these changes are for "{names[0]}", which is not in this library')
        if not (found := [league for league in named if not league.copy]):
            raise Refusal(f"these changes are for the organiser of {named[0].name}, not for a copy")
    elif not found:
        raise Refusal("a result is recorded in a league, and this library has none")
    return [league for league in found if league.id == open_id] or found


def take_in(inbox: InboxController, incoming: Sequence[Incoming]) -> Intake:
    """Put all that is for this league in its inbox. Refuses if none of it is."""
    receipts, refusals = [], []
    for name, content in incoming:
        try:
            if isinstance(content, Refusal):
                raise content
            with at(name):
                receipts.append(inbox.receive(content))
        except Refusal as refusal:
            refusals.append(refusal)
    if not receipts:
        raise _refusal_of(refusals)
    ids = [*dict.fromkeys(key for receipt in receipts for key in receipt.ids)]
    new, already = sum(each.new for each in receipts), sum(each.already for each in receipts)
    remarks = [refusal.sentence for refusal in refusals]
    remarks += (line for receipt in receipts for line in (*receipt.problems, *receipt.notes))
    told = Receipt(ids, new, already, [], []).in_words
    return Intake(ids, remarks, f"Inbox: {told}")


def open_as_result(controller: LeagueController, incoming: Sequence[Incoming]) -> None:
    """Open a result file as the result of a game, in a player's copy, which has no inbox."""
    (name, content), *others = incoming
    if others:
        raise Refusal("a player's copy opens one result file at a time")
    if controller.post_game:
        raise Refusal("record or cancel the result that is open first")
    assert isinstance(content, Delivery)
    choice = next((proposal.choice for proposal in content.changes[0].proposals), None)
    if not isinstance(choice, ResultFile):
        raise Refusal("it is for the organiser's inbox, and this is a player's copy", name)
    with at(name):
        game = draft_from_table(parse_toml(choice.text), controller.context)
    controller.open_result(game)


def _refusal_of(refusals: Sequence[Refusal]) -> Refusal:
    if len(refusals) == 1:
        return refusals[0]
    return Refusal(f"none of the {counted(len(refusals), 'file')} was taken. {refusals[0]}")
