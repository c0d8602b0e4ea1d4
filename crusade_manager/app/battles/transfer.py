"""A battle, finished or not, to and from one file. It leaves its campaign behind."""

from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app.battles import store
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal, at
from crusade_manager.exchange.files import read_bytes, write_bytes
from crusade_manager.exchange.own_files import battle_file
from crusade_manager.exchange.own_files.battle_file import SUFFIX, Contents
from crusade_manager.games import GAMES

__all__ = ["SUFFIX", "Contents", "export_battle", "export_warning", "import_battle", "read_battle"]


def export_warning(battle: Battle) -> str:
    """What a battle's file would give away that outlasts the battle. Empty if nothing."""
    if not battle.summary.hidden:
        return ""
    return (
        "The file holds both sides' secrets, with every blip that could have joined this battle."
        " Keep it from the Space Marine player until the assault is over."
    )


def export_battle(workspace: Workspace, battle: Battle, path: Path) -> None:
    """Write a battle, with its players and its whole record, to a file."""
    contents = Contents(
        name=battle.name,
        scenario=battle.summary.scenario,
        players=battle.players,
        record=battle.record,
        hidden=battle.summary.hidden,
    )
    with at(path):
        data = battle_file.battle_to_bytes(contents)
    write_bytes(path, data)


def read_battle(path: Path) -> Contents:
    """What a battle's file holds.

    Refuses a file of which any part is damaged. Nothing is stored yet.
    """
    data = read_bytes(path, battle_file.MAX_FILE)
    with at(path):
        contents = battle_file.battle_from_bytes(data)
        setup = contents.record.setup
        if setup.game not in GAMES:
            raise Refusal(f'this version of Crusade Manager has no game "{setup.game[:60]}"')
        store.checked_name(contents.name)
        store.check_players(setup, contents.players)
    return contents


def import_battle(workspace: Workspace, contents: Contents) -> Battle:
    summary = store.summary_for(contents.record.setup, contents.name, contents.scenario)
    summary = replace(summary, sealed=contents.hidden)
    return store.add(workspace, summary, contents.players, contents.record)
