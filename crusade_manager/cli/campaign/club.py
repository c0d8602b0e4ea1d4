"""The actions by which a club shares a league: copies, sending, and the organiser's inbox."""

import argparse
from collections.abc import Iterator, Sequence

from crusade_manager.app.campaigns.club import copies, outbox, sending
from crusade_manager.app.campaigns.club.inbox import Accepted, InboxController
from crusade_manager.app.campaigns.club.inbox_items import InboxItem
from crusade_manager.app.campaigns.store import AnyCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.cli.campaign.kinds import Outcome
from crusade_manager.cli.output import print_report
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.names import names_match, unknown
from crusade_manager.core.words import counted
from crusade_manager.league.state import League

_EVERYBODY = ("everybody", "everyone", "all")
_SHORT_ID = 8


def side_named(league: League, name: str) -> int:
    """The id of the side with this name."""
    sides = {side.name: side.id for side in league.sides.values()}
    found = sides.get(name) or next((n for s, n in sides.items() if names_match(s, name)), 0)
    if not found:
        raise Refusal(unknown("side", name, list(sides)))
    return found


def export_copy(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> Outcome:
    """`export --for`."""
    with at(campaign.name):
        copies.check_has_copies(campaign)
        try:
            side = side_named(campaign.state, args.side)
        except Refusal:
            if args.side.strip().lower() not in _EVERYBODY:
                raise
            side = 0
        copies.export_copy(workspace, campaign, args.file, side)
    whom = campaign.state.side(side).name if side else "everybody"
    return campaign, [f"Wrote a copy of {campaign.name} for {whom} to {args.file}."]


def whose(campaign: AnyCampaign) -> str:
    """Whose copy it is, as a sentence."""
    if campaign.own_side:
        return f"This is the copy for {campaign.state.side(campaign.own_side).name}."
    return "This is a copy for everybody. To pick your side, import it with --as SIDE."


def copy_json(workspace: Workspace, campaign: AnyCampaign) -> dict[str, object]:
    """What `--json` adds for a player's copy."""
    side = campaign.state.sides.get(campaign.own_side)
    waiting = [
        {"title": each.title, "sent": each.sent, "problem": each.problem or None}
        for each in outbox.waiting(workspace, campaign)
    ]
    return {"copy_for": side.name if side else None, "waiting": waiting}


def copy_lines(workspace: Workspace, campaign: AnyCampaign) -> Iterator[str]:
    """What `show` adds for a player's copy."""
    yield f"\n{whose(campaign)}"
    for each in outbox.waiting(workspace, campaign):
        yield f"Not yet {'accepted' if each.sent else 'sent'}: {each.title}. {each.problem}".strip()


def run(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> int:
    """`send`, `accept` or `inbox`, which print JSON of their own. Returns the exit status."""
    with at(campaign.name):
        copies.check_has_copies(campaign)
        if args.action == "send":
            return _send(workspace, campaign, args)
        inbox = InboxController(workspace, campaign)
    return _accept(inbox, args) if args.action == "accept" else _inbox(inbox, args)


def _send(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> int:
    if str(args.file) == "-":
        sent = sending.send_text(workspace, campaign)
        lines, more = [sent.text.strip()], {"text": sent.text}
    else:
        sent, more = sending.send_file(workspace, campaign, args.file), {}
        lines = [f"Wrote {counted(len(sent.titles), 'change')} to {args.file}.", *sent.titles]
    if sent.withdrawn:
        lines.append(f"It takes back {counted(sent.withdrawn, 'change')} that you sent before.")
    if sent.photos_left_out:
        lines.append(f"Left out: {counted(sent.photos_left_out, 'photo')}. Those need a file.")
    print_report(args, {"changes": sent.titles, "withdrawn": sent.withdrawn, **more}, lines)
    return 0


def _accept(inbox: InboxController, args: argparse.Namespace) -> int:
    receipt = inbox.receive_file(args.file)
    done = inbox.accept_all(receipt.ids)
    left = [item for item in inbox.items() if item.id in receipt.ids]
    lines = [*_accepted_lines(done), *receipt.notes, *receipt.problems, *_item_lines(left)]
    if receipt.already:
        lines.append(f"{counted(receipt.already, 'change')} had been ruled on already.")
    if left:
        lines.append("Settle these in the window's inbox, or with `campaign inbox`.")
    conflicts = [*map(_item_json, left), *({"message": each} for each in receipt.problems)]
    counts = {"accepted": len(done.new), "already": receipt.already + len(done.already)}
    told = {**counts, "conflicts": conflicts, "notes": receipt.notes}
    print_report(args, told, lines or ["It holds no change."])
    return 1 if conflicts else 0


def _inbox(inbox: InboxController, args: argparse.Namespace) -> int:
    lines: list[str] = []
    if wanted := args.accept or args.decline:
        found = [item for item in inbox.items() if item.id.startswith(wanted)]
        if len(found) != 1:
            raise Refusal(f'no one change in the inbox has the id "{wanted}"')
        if args.accept:
            lines += _accepted_lines(inbox.accept(found[0].id, args.reason, args.another))
        else:
            with at("--reason"):
                inbox.decline(found[0].id, args.reason)
            lines.append(f"Declined: {found[0].title}.")
    items = inbox.items()
    lines += _item_lines(items) if items else ["The inbox is empty."]
    print_report(args, {"waiting": [*map(_item_json, items)]}, lines)
    return 0


def _accepted_lines(done: Accepted) -> Iterator[str]:
    yield from (f"Accepted: {title}." for title in done.new)
    yield from (f"The league had it already: {title}." for title in done.already)


def _item_lines(items: Sequence[InboxItem]) -> Iterator[str]:
    for item in items:
        key = item.id[:_SHORT_ID]
        yield f"Waiting ({key}), from {item.sender}: {item.title}. {item.problem}".strip()
        yield from (f"  {line}" for line in item.lines)
        if item.disagreement:
            yield "  The other version:"
            yield from (f"    {line}" for line in item.disagreement.other)


def _item_json(item: InboxItem) -> dict[str, object]:
    message = f"{item.title}: {item.problem or 'It needs a change that is still in the inbox.'}"
    about = {"id": item.id, "from": item.sender, "title": item.title, "fits": item.fits}
    return {**about, "message": item.title if item.fits and not item.needs else message}
