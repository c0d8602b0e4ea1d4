"""How many of real rosters' models are stand-ins, and how many of their weapons are unknown.

Run it as a script: python tests/benchmarks/rosters.py FOLDER [--names]

Vehicles count as models. Every weapon of every model counts, and so does any other name that the
review would ask about, such as a banner. "Names" counts each name once in a roster. A "barred"
weapon is known, but is left out as the type that was found for its bearer cannot carry it.
"""

import argparse
import os
from collections import Counter
from pathlib import Path

from crusade_manager.app.lists.files import open_source
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.games import built_in_editions

FOLDER = "CRUSADE_MANAGER_ROSTERS"
MOST_STAND_INS = 0.10
MOST_UNKNOWN = 0.08
SUFFIXES = (".ros", ".rosz", ".json", ".txt")


def counts_of(draft, catalogue):
    """A roster's totals, and how many of each name are stand-ins or unknown."""
    counts, missed, names = Counter(), Counter(), {}
    for line in draft.lines:
        counts["models"] += line.type.count
        if line.stands_in:
            counts["stand-ins"] += line.type.count
            missed[f"stand-in {line.type.text}"] += line.type.count
        for item in line.items:
            is_unknown = item.how == "unknown"
            is_weapon = item.entry and catalogue.kind_of(catalogue[item.entry]).key == "weapon"
            if item.how == "barred":
                counts["barred"] += item.count * line.type.count
                missed[f"barred {item.text} ({line.type.text})"] += item.count * line.type.count
            if is_unknown or is_weapon or item.how == "barred":
                counts["weapons"] += item.count * line.type.count
                names[item.key] = is_unknown
            if is_unknown:
                counts["unknown"] += item.count * line.type.count
                missed[f"unknown {item.text}"] += item.count * line.type.count
    counts.update({"names": len(names), "unknown names": sum(names.values())})
    return counts, missed


def shares(counts):
    pairs = (
        ("stand-ins", "models"),
        ("unknown", "weapons"),
        ("barred", "weapons"),
        ("unknown names", "names"),
    )
    return "; ".join(
        f"{counts[part]} {part} of {counts[whole]} ({counts[part] / max(counts[whole], 1):.1%})"
        for part, whole in pairs
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=os.environ.get(FOLDER))
    parser.add_argument("--names", action="store_true", help="list the stand-ins and the unknown")
    args = parser.parse_args()
    if args.folder is None:
        print(f"Real rosters are not in the project. Name a folder of them, or set {FOLDER}.")
        return False
    paths = sorted(path for path in args.folder.iterdir() if path.suffix in SUFFIXES)
    if not paths:
        parser.error(f"{args.folder} holds no rosters")
    editions, total = built_in_editions(), Counter()
    for path in paths:
        draft = draft_of(open_source(path, editions), editions)
        catalogue = editions[draft.army.game].catalogue
        counts, missed = counts_of(draft, catalogue)
        total += counts
        print(f"{path.name}, {catalogue[draft.army.faction].name}: {shares(counts)}")
        for name, count in sorted(missed.items()) if args.names else ():
            print(f"    {count} {name}")
    print(f"In all: {shares(total)}")
    return (
        total["stand-ins"] > MOST_STAND_INS * total["models"]
        or total["unknown"] > MOST_UNKNOWN * total["weapons"]
    )


if __name__ == "__main__":
    raise SystemExit(main())
