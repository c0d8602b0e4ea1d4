"""`library`: show what is stored, check it, back it up and restore it."""

import argparse
import sys
from pathlib import Path

import msgspec

from crusade_manager.app.library import backups
from crusade_manager.app.library.inventory import EMPTY, checked_inventory, inventory
from crusade_manager.app.library.locations import library_path
from crusade_manager.cli.output import action_adder, print_report
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed

Answer = tuple[object, list[str]]
"""What to print with --json, and the lines to print without it."""


def configure(parser: argparse.ArgumentParser) -> None:
    action = action_adder(parser)
    action("show", "list what is stored")
    action("check", "read all of the library, and exit with 2 if any of it is damaged")
    backup = action("backup", "make a checked backup")
    backup.add_argument("--to", metavar="FOLDER", type=Path, help="instead of the usual folders")
    restore = action("restore", "go back to a backup")
    restore.add_argument("file", nargs="?", type=Path, help="default: the newest good backup")


def run(args: argparse.Namespace) -> int:
    actions = {"show": _show, "check": _check, "backup": _backup, "restore": _restore}
    report, lines = actions[args.action](library_path(args.library), args)
    print_report(args, report, lines)
    return 0


def _show(library: Path, _: argparse.Namespace) -> Answer:
    with backups.offering_a_backup(library):
        held = EMPTY if backups.is_unused(library) else inventory(library)
    lines = []
    for kind, items in msgspec.structs.asdict(held).items():
        if items:
            lines += [kind.capitalize(), *(f"  {item}" for item in items)]
    return msgspec.to_builtins(held), lines or ["The library is empty."]


def _check(library: Path, _: argparse.Namespace) -> Answer:
    if backups.is_unused(library):
        return {"library": None}, [f"There is no library at {library} yet."]
    with backups.offering_a_backup(library):
        held, shelved = checked_inventory(library)
    kinds = msgspec.structs.asdict(held)
    sets, loadouts = len(kinds.pop("terms")), len(kinds.pop("loadouts"))
    numbers = {kind[:-1]: len(items) for kind, items in kinds.items()}
    numbers["miniature"] = shelved
    counts = [counted(number, kind) for kind, number in numbers.items()]
    if sets:
        counts.append(f"{counted(sets, 'set')} of terms")
    if loadouts:
        counts.append(counted(loadouts, "loadout"))
    line = f"{library} is sound. It holds {listed(counts)}."
    return {"library": str(library)}, [line]


def _backup(library: Path, args: argparse.Namespace) -> Answer:
    with backups.offering_a_backup(library):
        backup = backups.back_up(library, args.to)
    if not args.to:
        try:
            backups.copy_to_second_folder(library)
        except Refusal as refusal:
            print(f"crusade-manager: no copy is in the second folder: {refusal}", file=sys.stderr)
    return {"backup": str(backup)}, [f"Wrote a checked backup to {backup}."]


def _restore(library: Path, args: argparse.Namespace) -> Answer:
    backup = args.file
    if backup is None:
        good = backups.newest_good(library)
        if good is None:
            raise Refusal("no good backup of it was found. Name a backup's file", str(library))
        backup = good.path
    kept = backups.restore(library, backup)
    lines = [f"Restored {backup}, which holds {backups.described(library)}."]
    if kept:
        lines.append(f"The file that was there is kept as {kept}.")
    return {"backup": str(backup), "kept": str(kept) if kept else None}, lines
