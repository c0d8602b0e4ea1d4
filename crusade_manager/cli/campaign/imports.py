"""`campaign import`: a new campaign, one in another's place, or a newer version of a copy."""

import argparse

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.club import copies
from crusade_manager.app.campaigns.club.losses import first_lines, lost_by_replacing
from crusade_manager.app.workspace import Workspace
from crusade_manager.cli.campaign.club import side_named, whose
from crusade_manager.cli.campaign.kinds import Outcome
from crusade_manager.core.errors import Refusal, at


def import_file(workspace: Workspace, args: argparse.Namespace, told: dict[str, object]) -> Outcome:
    """Import a campaign file. What the JSON should add to the campaign's is put in `told`."""
    checked, side = transfer.read_campaign(workspace, args.file), 0
    if args.side is not None:
        with at("--as"):
            copies.check_has_copies(checked.campaign)
            side = side_named(checked.campaign.state, args.side)
            copies.check_pick(checked.campaign, side)
    if old := copies.copy_to_update(workspace, checked, args.name):
        with at(args.file):
            update = copies.update_copy(workspace, old, checked)
        campaign, lines = update.campaign, update.lines
        for key in ("accepted", "declined", "reopened"):
            told[key] = [{"title": r.title, "reason": r.reason} for r in getattr(update, key)]
    else:
        campaign, lines = _new(workspace, checked, args, told)
    if side:
        with at("--as"):
            campaign = copies.pick_side(workspace, campaign, side)
    return campaign, [*lines, *([whose(campaign)] if campaign.copy else [])]


def _new(
    workspace: Workspace,
    checked: transfer.CheckedCampaign,
    args: argparse.Namespace,
    told: dict[str, object],
) -> tuple[store.AnyCampaign, list[str]]:
    name = args.name or checked.campaign.name
    told["replaced_had"] = lost = lost_by_replacing(workspace, name, checked.campaign)
    had = "".join(f"\n  {line}" for line in first_lines(lost))
    if store.namesake(workspace, name) and not args.replace:
        advice = "give --name to keep both, or --replace to put the old one in the bin"
        advice += f". It has what this file lacks:{had}" if lost else ""
        raise Refusal(f'there is already a campaign called "{name}": {advice}', str(args.file))
    campaign = transfer.import_campaign(workspace, checked, name, args.replace)
    lines = [f"The one that goes to the bin has what this file lacks:{had}"] if lost else []
    packs = (f"Added the pack {pack}." for pack in checked.packs)
    return campaign, [*lines, f"Imported {campaign.name}.", *packs]
