"""`print`: write lists as a PDF."""

import argparse
import sys
from pathlib import Path

from crusade_manager.app.library.reading import editions_at
from crusade_manager.app.printing import (
    ListToPrint,
    PrintChoices,
    chosen_sheets,
    missing_notice,
    print_sheets,
    save_pdf,
)
from crusade_manager.cli.list_input import problem_lines, read_reporting
from crusade_manager.cli.output import add_json_flag, print_report
from crusade_manager.core.sheets import PAPERS
from crusade_manager.core.words import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lists", metavar="LIST", type=Path, nargs="+", help="in any format")
    parser.add_argument("-o", "--output", metavar="OUT.pdf", type=Path, required=True)
    parser.add_argument(
        "--layout",
        type=str.lower,
        default="roster",
        help="roster (the default), cards, reference, blank-roster, blank-cards, or another that "
        "the game has. Join several with commas",
    )
    parser.add_argument("--player", metavar="NAME", default="", help="printed under each title")
    parser.add_argument("--no-notes", action="store_true", help="leave out the lists' notes")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    editions = editions_at(args.library)
    armies = [read_reporting(path, editions).army for path in args.lists]
    layouts = tuple(key.strip() for key in args.layout.split(","))
    choices = PrintChoices(layouts, notes=not args.no_notes, player=args.player)
    sheets = chosen_sheets(editions, [*map(ListToPrint, armies)], choices, None)
    printed = print_sheets(sheets, args.paper)
    save_pdf(args.output, printed)
    problems = problem_lines(args.lists, armies, editions)
    if printed.missing:
        print(f"crusade-manager: {missing_notice(printed)}", file=sys.stderr)
    report = {"output": str(args.output), "pages": printed.pages, "legal": not problems}
    wrote = f"Wrote {counted(printed.pages, 'page')} to {args.output}."
    print_report(args, report | {"unprintable": printed.missing}, [wrote, *problems])
    return 1 if problems else 0
