"""`convert`: write a list in another format."""

import argparse
import sys
from pathlib import Path

from msgspec import to_builtins

from crusade_manager.app.library.reading import editions_at
from crusade_manager.app.lists.sharing import convert_list
from crusade_manager.cli.list_input import read_reporting
from crusade_manager.cli.output import add_json_flag, print_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", type=Path, help="a list, in any format")
    forms = ".toml, .txt, .csv or .xlsx; or for people, .md (a post), .html (a page) or .png"
    parser.add_argument("output", metavar="OUT", type=Path, help=forms)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    editions = editions_at(args.library)
    draft = read_reporting(args.input, editions)
    if notice := convert_list(args.output, draft.army, editions):
        print(f"{args.output}: {notice}", file=sys.stderr)
    priced = editions[draft.army.game].price(draft.army)
    report = {"output": str(args.output), "total": priced.total, "legal": priced.legal}
    lines = [f"Wrote {args.output}: {priced.total} of {priced.limit} points."]
    lines += (f"  Not legal: {problem.message}" for problem in priced.problems)
    print_report(args, report | {"remarks": to_builtins(draft.remarks)}, lines)
    return 0 if priced.legal else 1
