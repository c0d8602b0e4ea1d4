"""Has an installed app open the library and the files of each release in tests/released.

The installed app does all the migrating and importing, and what it shows is compared with the
release's contents.json. It has no command that shows a board, a photo or a battle's log, so the
checkout then reads what the installed app stored, and compares all of that too.
"""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

from build import ROOT
from trial import InstalledApp, expect, hands_over, soon

from crusade_manager.app.lists.files import read_list
from crusade_manager.app.workspace import Workspace
from crusade_manager.games import built_in_editions
from crusade_manager.library.tables import REVISION

RELEASED = ROOT / "tests" / "released"
# The tests have no type annotations, so mypy must not follow this import.
contents = import_module("tests.released.contents")


def open_what_each_release_stored(app: InstalledApp) -> None:
    releases = sorted(RELEASED.glob("*/contents.json"))
    expect(releases, f"there are {len(releases)} releases")
    for listing in releases:
        print(f" {listing.parent.name}", flush=True)
        folder = Path(shutil.copytree(listing.parent, listing.parent.name))
        held = json.loads(listing.read_text("utf-8"))
        for check in (_library, _list_files, _campaign_files, _pack_and_battle_files):
            check(app, folder, held)
        if (folder / "club").exists():
            _club(app, folder / "club")


def _library(app: InstalledApp, folder: Path, held: Any) -> None:
    library = _unpacked(folder / "library.sqlite.gz")
    for name, campaign in held["campaigns"].items():
        shown = app.report("--library", library, "campaign", "show", name)
        expect(_standings(shown) == _standings(campaign), f"{name} has its games and figures")
    app.run("--library", library, "library", "check")
    shown = app.report("--library", library, "library", "show")
    for kind, items in shown.items():
        names = {item["name"] for item in items}
        expect(names == set(held[kind]), f"it shows the library's {kind}")
    app.run("--library", library, "--screenshot", folder / "library.png")
    expect(_stored_in(library) == held, "the migrated library is whole")


def _list_files(app: InstalledApp, folder: Path, held: Any) -> None:
    """Each is read without the pack that its home-made weapon came from."""
    for file in sorted(folder.glob("list.*")):
        converted = folder / f"from-{file.suffix[1:]}.toml"
        app.run("convert", file, converted)
        army = read_list(converted, built_in_editions())
        expect(contents.of_list(army) == held["lists"][army.name], f"{file.name} is whole")


def _campaign_files(app: InstalledApp, folder: Path, held: Any) -> None:
    library = folder / "campaigns.sqlite"
    for file in sorted(folder.glob("*.crusade")):
        app.run("--library", library, "campaign", "import", file)
    stored = _stored_in(library)
    for kind in ("campaigns", "packs", "miniatures"):
        expect(stored[kind] == held[kind], f"the campaign files bring their {kind} whole")


def _pack_and_battle_files(app: InstalledApp, folder: Path, held: Any) -> None:
    """Only the window imports these."""
    library, battles = folder / "battles.sqlite", sorted(folder.glob("*.battle"))
    chosen = ("--library", library)
    with app.window_open(library):
        for file in (folder / "pack.toml", *battles):
            expect(hands_over(app.start(app.window, *chosen, file)), f"{file.name} is taken")
        show = (*chosen, "library", "show")
        expect(soon(lambda: len(app.report(*show)["battles"]) == len(battles)), "all are stored")
        app.photograph(folder / "battle.png")
    stored = _stored_in(library)
    expect(stored["packs"] == held["packs"], "the pack is whole")
    for name, battle in sorted(stored["battles"].items()):
        expect(battle == held["battles"][name], f"{name} replays as it did")


def _club(app: InstalledApp, folder: Path) -> None:
    """A player's copy, and changes that wait in an outbox and an inbox."""
    copy = ("--library", folder / "copy.sqlite", "campaign", "import", folder / "copy.crusade")
    expect(app.report(*copy)["copy_for"], "a player's copy is imported")
    player = ("--library", _unpacked(folder / "player.sqlite.gz"), "campaign")
    expect(len(app.report(*player, "show", "Winter")["waiting"]) == 2, "a player's changes wait")
    organiser = ("--library", _unpacked(folder / "organiser.sqlite.gz"), "campaign")
    accepted = app.report(*organiser, "accept", "Winter", folder / "ann.changes")["accepted"]
    expect(accepted == 2, "the organiser accepts them")


def _standings(campaign: Any) -> object:
    """What `campaign show` and contents.json both give. The latter has a figure as a pair."""
    sides = []
    for side in campaign["sides"]:
        figures = [f if isinstance(f, list) else [f["name"], f["status"]] for f in side["figures"]]
        sides.append((side["name"], side["vp"], side["won"], figures))
    return campaign["games"], sides


def _unpacked(packed: Path) -> Path:
    library = packed.with_suffix("")
    library.write_bytes(gzip.decompress(packed.read_bytes()))
    return library


def _stored_in(library: Path) -> Any:
    """What a library holds, as in contents.json. The checkout must have nothing left to migrate."""
    with closing(sqlite3.connect(library)) as connection:
        (revision,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    expect(revision == REVISION, f"the installed app left {library.name} at schema {REVISION}")
    with closing(Workspace(library)) as workspace:
        return contents.of_library(workspace)
