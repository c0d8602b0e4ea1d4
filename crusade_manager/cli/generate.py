"""`generate`: write a legal, sensible random list."""

import argparse
from pathlib import Path
from random import randrange

from msgspec.structs import replace

from crusade_manager.app.library.reading import editions_at
from crusade_manager.app.lists.files import write_list
from crusade_manager.app.naming import tidy_name
from crusade_manager.cli.output import add_json_flag, print_report
from crusade_manager.core.random_lists import random_list
from crusade_manager.core.words import counted
from crusade_manager.exchange.naming import resolved


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="iten, asc, rules-crusade or dice-crusade")
    add("--faction", metavar="F", required=True, help="its name, which may be one of your own")
    add("--limit", metavar="N", type=int, help="in points (default: the game's usual limit)")
    add("--seed", metavar="N", type=int, help="the same seed gives the same list")
    add("--name", help="what to call the list")
    add("-o", "--output", metavar="LIST", type=Path, required=True, help="as for convert")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    editions = editions_at(args.library)
    edition = editions.named(args.game)
    faction = resolved(edition.catalogue, args.faction, "faction").id
    usual = edition.rules.new_list(edition.catalogue, "", faction).limit
    seed = randrange(1_000_000) if args.seed is None else args.seed
    army = random_list(edition, faction, usual if args.limit is None else args.limit, seed)
    if args.name is not None:
        army = replace(army, name=tidy_name(args.name, "list"))
    write_list(args.output, army, editions)
    priced = edition.price(army)
    report = {
        "output": str(args.output),
        "name": army.name,
        "seed": seed,
        "total": priced.total,
        "limit": priced.limit,
        "legal": priced.legal,
        "figures": priced.figures,
    }
    size = f"{counted(priced.figures, 'figure')}, {priced.total} of {priced.limit} points"
    print_report(args, report, [f"Wrote {args.output}: {size}, from seed {seed}."])
    return 0
