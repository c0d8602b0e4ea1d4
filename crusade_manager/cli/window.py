"""With no command: the window."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

from crusade_manager.app.library.locations import library_path
from crusade_manager.core.errors import Refusal
from crusade_manager.core.loading import long_lived


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        type=Path,
        help="a list, a campaign, a battle or a player's changes to open",
    )
    parser.add_argument(
        "--screenshot",
        metavar="OUT.png",
        type=Path,
        help="save a picture of the window once it is ready for use, and exit",
    )


def run(args: argparse.Namespace) -> int:
    if args.file and not args.file.exists():
        raise Refusal("there is no such file or command. See --help", str(args.file))
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        if not args.screenshot:
            raise Refusal("there is no display to open the window on. See --help for the commands")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with long_lived():
        # Before Qt, which reads the source of every module that is imported after it.
        import_module("crusade_manager.app.lists.browser")
        from crusade_manager.ui.start import open_window

    return open_window(library_path(args.library), args.file, args.screenshot)
