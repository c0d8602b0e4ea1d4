"""The command line. Only the window, which is imported when it is asked for, needs Qt."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from crusade_manager import __version__
from crusade_manager.cli.output import checked_output
from crusade_manager.core.errors import Refusal

REFUSED = 2
CLOSED_PIPE = 141
"""What a shell reports for a program whose reader has gone, as `head` does."""
_ENCODING = "utf-8" if sys.platform == "win32" else None
"""Windows would give redirected output a code page, which lacks a minus sign and many names."""

# Each command is a module with `configure(parser)` and `run(args) -> exit status`.
COMMANDS = {
    "check": ("check", "price a list and check that it is legal"),
    "print": ("print_lists", "print lists as a PDF"),
    "convert": ("convert", "convert a list to another format"),
    "generate": ("generate", "write a legal random list for any faction"),
    "odds": ("odds", "the exact odds of an attack or a test"),
    "roll": ("roll", "resolve one attack or test"),
    "battle": ("battle", "let bots fight it out between lists, once or many times"),
    "campaign": ("campaign", "run a campaign: new, join, record, show, undo, export, import"),
    "library": ("library", "look after what is stored: show, check, backup, restore"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Returns 0 if done, 1 if done but a list is illegal, 2 if refused."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_ENCODING, errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="crusade-manager", allow_abbrev=False)
    library = _take_library(arguments)
    if arguments and arguments[0] in COMMANDS:
        command = arguments.pop(0)
        module, parser.description = COMMANDS[command]
        parser.prog += f" {command}"
    else:
        module = "window"
        _describe_program(parser)
    handler = import_module(f"{__name__}.{module}")
    parser.add_argument(
        "--library",
        metavar="FILE",
        type=Path,
        default=library or os.environ.get("CRUSADE_MANAGER_LIBRARY") or None,
        help="the database (default: CRUSADE_MANAGER_LIBRARY, or one in your data folder)",
    )
    try:
        with checked_output(needed=module != "window"):
            handler.configure(parser)
            status: int = handler.run(parser.parse_args(arguments))
    except BrokenPipeError:
        return CLOSED_PIPE
    except Refusal as refusal:
        with suppress(Refusal, BrokenPipeError), checked_output(needed=False):
            print(f"crusade-manager: {refusal}", file=sys.stderr)
        return REFUSED
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else REFUSED
    return status


def _take_library(arguments: list[str]) -> str:
    """Remove a leading --library from `arguments` and return its value."""
    if arguments and arguments[0].startswith("--library="):
        return arguments.pop(0).partition("=")[2]
    if len(arguments) > 1 and arguments[0] == "--library":
        del arguments[0]
        return arguments.pop(0)
    return ""


def _describe_program(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--library FILE] [FILE | COMMAND ...]"
    parser.description = "With no command, opens the window."
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    rows = (f"  {name:<10}{about}" for name, (_, about) in COMMANDS.items())
    parser.epilog = "commands (each has its own --help):\n" + "\n".join(rows)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
