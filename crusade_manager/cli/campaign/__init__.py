"""`campaign`: the actions that every kind of campaign shares. `kinds.py` has the rest."""

import argparse
import json
from pathlib import Path

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.store import AnyCampaign
from crusade_manager.app.library.backups import opened
from crusade_manager.app.library.locations import library_path
from crusade_manager.app.lists.files import read_list
from crusade_manager.app.workspace import Workspace
from crusade_manager.cli.campaign.kinds import Outcome, commands_for, commands_of
from crusade_manager.cli.output import action_adder
from crusade_manager.core.errors import Refusal, at
from crusade_manager.league.growth_terms import RULE_SETS


def configure(parser: argparse.ArgumentParser) -> None:
    add_action = action_adder(parser)

    def action(name: str, about: str) -> argparse.ArgumentParser:
        named = add_action(name, about)
        named.add_argument("name", metavar="NAME", help="the campaign")
        return named

    new = action("new", "start a campaign")
    new.add_argument("--game", metavar="G", required=True)
    new.add_argument("--limit", metavar="N", type=int, help="the points limit")
    new.add_argument("--seed", metavar="N", type=int, help="for whatever is shuffled")
    new.add_argument("--rules", choices=list(RULE_SETS), help="a league's; the usual is book")
    new.add_argument("--rounds", metavar="N", type=int, help="the length of a league's season")
    join = action("join", "add a side, with a copy of a list")
    join.add_argument("list", type=Path)
    join.add_argument("--bot", action="store_true", help="in a league, the app runs the side")
    record = action("record", "record one game from a result file")
    record.add_argument("result", type=Path)
    record.add_argument("--seed", metavar="N", type=int, help="for the dice that the app rolls")
    play = action("play", "let bots play a league's season, or an assault, to its end")
    play.add_argument("--seed", metavar="N", type=int, help="for the cards, the dice and the bots")
    forecast = action("forecast", "play the rest of a league's season many times")
    forecast.add_argument("--runs", metavar="N", type=int, help="how many seasons (default: 100)")
    forecast.add_argument("--seed", metavar="N", type=int, help="for the dice and the bots")
    forecast.add_argument("--jobs", metavar="N", type=int, help="processes (default: one a core)")
    action("end", "end a league's season, and declare its champion")
    action("show", "how the campaign stands")
    action("undo", "undo the last step")
    action("redo", "redo the last step that was undone")
    export = action("export", "write the whole campaign, or a player's copy, to one file")
    export.add_argument("file", type=Path)
    export.add_argument("--for", dest="side", metavar="SIDE", help="a side's name, or everybody")
    send = action("send", "in a player's copy, write the changes that wait for the organiser")
    send.add_argument("file", type=Path, help="or - to print them as text for a chat")
    accept = action("accept", "accept all that fit of a player's changes, or a result")
    accept.add_argument("file", type=Path)
    inbox = action("inbox", "list the changes that wait for the organiser, or rule on one")
    ruling = inbox.add_mutually_exclusive_group()
    ruling.add_argument("--accept", metavar="ID", help="accept it, even against an objection")
    ruling.add_argument("--decline", metavar="ID", help="decline it")
    inbox.add_argument("--reason", default="", help="for its player to read")
    inbox.add_argument("--another", action="store_true", help="accept a game as one of its own")
    page = action("page", "write a league's season as one page for a phone")
    page.add_argument("-o", "--output", metavar="OUT.html", type=Path, required=True)
    page.add_argument("--photos", action="store_true", help="with the figures' photos")
    imports = add_action("import", "read a campaign file, or update a player's copy")
    imports.add_argument("file", type=Path)
    imports.add_argument("--name", default="", help="import it under another name")
    imports.add_argument("--replace", action="store_true", help="bin a campaign of the same name")
    imports.add_argument("--as", dest="side", metavar="SIDE", help="yours, in a copy for everybody")


def run(args: argparse.Namespace) -> int:
    with opened(library_path(args.library)) as workspace:
        if args.action == "forecast":
            print(_forecast(workspace, args))
            return 0
        if args.action in ("send", "accept", "inbox"):
            from crusade_manager.cli.campaign.club import run

            return run(workspace, store.campaign_named(workspace, args.name), args)
        told: dict[str, object] = {}
        campaign, lines = _carry_out(workspace, args, told)
        if args.json:
            about = {"name": campaign.name, "game": campaign.game.id, "kind": campaign.rules.kind}
            if campaign.copy:
                from crusade_manager.cli.campaign.club import copy_json

                told |= copy_json(workspace, campaign)
            print(json.dumps(about | commands_for(campaign).as_json(campaign) | told, indent=2))
        else:
            print("\n".join(lines))
    return 0


def _carry_out(workspace: Workspace, args: argparse.Namespace, told: dict[str, object]) -> Outcome:
    """Run an action whose JSON is the campaign's. It puts any more keys in `told`."""
    if args.action == "new":
        return _new(workspace, args)
    if args.action == "import":
        return _import(workspace, args, told)
    campaign = store.campaign_named(workspace, args.name)
    actions = _SHARED if args.action in _SHARED else commands_for(campaign).actions
    if args.action not in actions:
        raise Refusal(f'this {campaign.rules.kind} has no "{args.action}" command', campaign.name)
    return actions[args.action](workspace, campaign, args)


def _forecast(workspace: Workspace, args: argparse.Namespace) -> str:
    """What `forecast` prints. Unlike the other actions, its JSON is not the campaign's."""
    from crusade_manager.cli.campaign.league_forecast import forecast

    campaign = store.campaign_named(workspace, args.name)
    if campaign.rules.kind != "league":
        raise Refusal(f'this {campaign.rules.kind} has no "forecast" command', campaign.name)
    return forecast(workspace, campaign, args)


def _new(workspace: Workspace, args: argparse.Namespace) -> Outcome:
    game = workspace.editions.named(args.game).game
    rules = store.rules_of(game)
    limit = rules.usual_limit if args.limit is None else args.limit
    terms = commands_of(rules.kind).terms(args)
    campaign = store.create(workspace, args.name, game.id, limit, args.seed, (), (), **terms)
    return campaign, [f"Started {campaign.name}: {game.name}, {limit} points."]


def _join(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> Outcome:
    if args.bot:
        if (join_bot := commands_for(campaign).actions.get("join-bot")) is None:
            advice = "`campaign play` lets bots run both of its sides"
            raise Refusal(f"--bot is for leagues: {advice}", campaign.name)
        return join_bot(workspace, campaign, args)
    army = read_list(args.list, workspace.editions)
    with at(args.list):
        campaign = store.join(workspace, campaign, army)
    return campaign, [f"{army.name} joined. {campaign.rules.summary(campaign.state)}"]


def _show(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> Outcome:
    lines = [*commands_for(campaign).as_text(campaign)]
    if campaign.copy:
        from crusade_manager.cli.campaign.club import copy_lines

        lines += copy_lines(workspace, campaign)
    return campaign, lines


def _undo(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> Outcome:
    with at(campaign.name):
        undone = store.store(workspace, campaign, campaign.journal.undo())
    return undone, [f"Undone: {campaign.journal.undo_label}"]


def _redo(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> Outcome:
    with at(campaign.name):
        redone = store.store(workspace, campaign, campaign.journal.redo())
    return redone, [f"Redone: {campaign.journal.redo_label}"]


def _export(workspace: Workspace, campaign: AnyCampaign, args: argparse.Namespace) -> Outcome:
    if args.side is not None:
        from crusade_manager.cli.campaign.club import export_copy

        return export_copy(workspace, campaign, args)
    transfer.export_campaign(workspace, campaign, args.file)
    warning = campaign.rules.export_warning(campaign.state)
    return campaign, [f"Wrote {campaign.name} to {args.file}.", *filter(None, [warning])]


def _import(workspace: Workspace, args: argparse.Namespace, told: dict[str, object]) -> Outcome:
    from crusade_manager.cli.campaign.imports import import_file

    return import_file(workspace, args, told)


_SHARED = {"join": _join, "show": _show, "undo": _undo, "redo": _redo, "export": _export}
"""The actions on an existing campaign of any kind."""
