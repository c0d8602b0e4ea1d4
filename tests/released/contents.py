"""What a library holds, as plain values that can be kept beside it."""

import json
import zlib
from importlib import import_module

import msgspec

from crusade_manager.app.battles import boards
from crusade_manager.app.battles import store as battles
from crusade_manager.app.campaigns import store as campaigns
from crusade_manager.app.campaigns.league import saved_terms
from crusade_manager.app.lists import loadouts, tags
from crusade_manager.app.lists.store import LIST, open_list
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.rules import packs
from crusade_manager.battle.record import replay
from crusade_manager.core.lists import renumbered


def plain(value):
    return json.loads(msgspec.json.encode(value))


def if_any(**held):
    """Those that are not empty, for what an earlier release could not store."""
    return {key: value for key, value in held.items() if value}


def of_list(army):
    army = renumbered(army)
    held = {"game": army.game, "faction": army.faction, "limit": army.limit}
    return held | {"units": plain(army.units)} | if_any(bench=plain(army.bench))


def of_pack(pack):
    return {entry.id: entry.name for entry in packs.entries_of(pack)}


def of_miniature(workspace, miniature):
    photo = zlib.crc32(workspace.blob(miniature.photo)) if miniature.photo else None
    return plain({"count": miniature.count, "model": miniature.model, "photo": photo})


def of_campaign(campaign):
    shown = import_module(f"crusade_manager.cli.campaign.{campaign.rules.kind}").as_json(campaign)
    sides = [
        {"name": side["name"], "vp": side["vp"], "won": side["won"]}
        | {"figures": [[figure["name"], figure["status"]] for figure in side["figures"]]}
        for side in shown["sides"]
    ]
    held = {"games": shown["games"], "sides": sides, "undo": campaign.journal.undo_label}
    if shown.get("rules", "book") != "book":
        held["champions"] = plain(campaign.state.past_champions)
        for side, whole in zip(sides, shown["sides"], strict=True):
            side |= {key: whole[key] for key in ("treasury", "stash", "territories", "value")}
            side["careers"] = [[f["xp"], f["advances"], f["scars"]] for f in whole["figures"]]
    return held


def of_battle(record):
    steps = list(replay(record))
    return {
        "steps": len(steps),
        "log": zlib.crc32("\n".join(line.text for lines, _ in steps for line in lines).encode()),
        "pieces": plain([[p.name, p.state, p.at] for p in steps[-1][1].pieces]),
        "result": record.result and record.result.reason,
    }


def of_library(workspace):
    lists = (open_list(workspace, document.id).army for document in workspace.documents(LIST))
    shelf = miniatures.shelf(workspace).values()
    kept = (campaigns.open_campaign(workspace, d.id) for d in campaigns.names(workspace).values())
    fought = (battles.open_battle(workspace, d.id) for d in battles.latest_first(workspace))
    return {
        "lists": {army.name: of_list(army) for army in lists},
        "packs": {pack.name: of_pack(pack) for pack in packs.packs(workspace).values()},
        "miniatures": {miniature.name: of_miniature(workspace, miniature) for miniature in shelf},
        "boards": {s.name: len(s.board.features) for s in boards.saved_boards(workspace)},
        "campaigns": {campaign.name: of_campaign(campaign) for campaign in kept},
        "battles": {battle.name: of_battle(battle.record) for battle in fought},
    } | if_any(
        terms=[terms.name for terms in saved_terms.saved(workspace, "iten").values()],
        loadouts=[loadouts.read(each).name for each in workspace.documents(loadouts.LOADOUT)],
        tags=[[*each.tags, each.favourite] for each in tags.filings(workspace).values()],
    )
