"""What one campaign has that another lacks, for before an import replaces it."""

from collections import Counter
from collections.abc import Container
from typing import Any

import msgspec

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.club import outbox, received
from crusade_manager.app.campaigns.store import AnyCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Journal
from crusade_manager.core.words import counted
from crusade_manager.league.facts import GameResult, Ruled


def entries_lacking(
    old: Journal[Any, Any], new: Journal[Any, Any], but: Container[int] = ()
) -> list[str]:
    """The title of each entry that counts in `old`, and that `new` lacks or has otherwise.

    Games come first. The entries with the numbers in `but` are left out.
    """
    theirs, lacking = Counter(msgspec.json.encode(entry.fact) for entry in new.entries), []
    for entry in old.entries:
        theirs[key := msgspec.json.encode(entry.fact)] -= 1
        if theirs[key] < 0 and not isinstance(entry.fact, Ruled) and entry.number not in but:
            lacking.append(entry)
    lacking.sort(key=lambda entry: not isinstance(entry.fact, GameResult))
    title = old.fold.title
    return [title(old.entries, entry) if title else entry.label for entry in lacking]


def first_lines(lines: list[str], most: int = 10) -> list[str]:
    """The first of some lines, and then one that says how many more there are."""
    return lines if len(lines) <= most + 1 else [*lines[:most], f"And {len(lines) - most} more."]


def lost_by_replacing(workspace: Workspace, name: str, new: AnyCampaign) -> list[str]:
    """What the campaign of this name has that `new` lacks, a line each."""
    if (document := store.namesake(workspace, name)) is None:
        return []
    try:
        old = store.open_campaign(workspace, document.id)
    except Refusal as refusal:
        return [f"Whatever it holds, since it cannot be read: {refusal.cause}"]
    lines = entries_lacking(old.journal, new.journal)
    if new.copy and not old.copy:
        lines.insert(0, "The organiser's commands, since the other is only a player's copy")
    if old.rules.check_players_fact:
        unplaced = (each for each in outbox.waiting(workspace, old) if each.problem)
        lines += (each.title for each in unplaced)
        if unruled := received.waiting(workspace, old):
            lines.append(f"{counted(len(unruled), 'change')} waiting in its inbox")
    return lines
