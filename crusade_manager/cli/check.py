"""`check`: price a list and say whether it is legal."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from msgspec import to_builtins

from crusade_manager.app.library.reading import editions_at
from crusade_manager.app.lists.files import Draft
from crusade_manager.cli.list_input import read_reporting
from crusade_manager.cli.output import add_json_flag, print_report
from crusade_manager.core.bench import priced_bench
from crusade_manager.core.editions import Edition
from crusade_manager.core.prices import PricedList, PricedUnit, PriceLine, Problem, working
from crusade_manager.core.words import counted, points, times


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("list", metavar="LIST", type=Path, help="a list, in any format")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    editions = editions_at(args.library)
    draft = read_reporting(args.list, editions)
    edition = editions[draft.army.game]
    priced = edition.price(draft.army)
    print_report(args, _as_json(draft, priced, edition), _as_text(draft, priced, edition))
    return 0 if priced.legal else 1


def _as_json(draft: Draft, priced: PricedList, edition: Edition) -> dict[str, object]:
    army, stand_ins = draft.army, draft.stand_ins
    # A list's keys rise in the order of its file, whichever of its units are benched.
    units = sorted((*priced.units, *priced_bench(edition, army)), key=lambda unit: unit.key)
    numbers = {unit.key: number for number, unit in enumerate(units, 1)}
    return {
        "game": army.game,
        "name": army.name,
        "faction": edition.catalogue_for(army)[army.faction].name,
        "total": priced.total,
        "limit": priced.limit,
        "legal": priced.legal,
        "figures": priced.figures,
        "units": [
            _unit_json(unit, unit.key in stand_ins, army.is_benched(unit.key)) for unit in units
        ],
        "items": [_line_json(line) for line in priced.lines],
        "problems": [_problem_json(problem, numbers) for problem in priced.problems],
        "notes": [_problem_json(note, numbers) for note in priced.notes],
        "remarks": to_builtins(draft.remarks),
    }


def _unit_json(unit: PricedUnit, stand_in: bool, benched: bool) -> dict[str, object]:
    return {
        "name": unit.name,
        "type": unit.type_name,
        "count": unit.count,
        "each": unit.each,
        "total": 0 if benched else unit.total,
        "stand_in": stand_in,
        "benched": benched,
        "items": [_line_json(line) for line in unit.lines],
    }


def _line_json(line: PriceLine) -> dict[str, object]:
    return {"name": line.label, "points": line.points, "estimate": line.estimate}


def _problem_json(problem: Problem, numbers: dict[int, int]) -> dict[str, object]:
    return {"code": problem.code, "message": problem.message, "unit": numbers.get(problem.unit)}


def _as_text(draft: Draft, priced: PricedList, edition: Edition) -> Iterator[str]:
    army, stand_ins = draft.army, draft.stand_ins
    catalogue = edition.catalogue_for(army)
    yield army.name
    choices = (catalogue[entry_id].name for entry_id in (army.faction, *army.options))
    yield ", ".join([edition.game.name, *choices])
    yield ""
    for unit in priced.units:
        label = unit.name if unit.name == unit.type_name else f"{unit.name} ({unit.type_name})"
        if unit.key in stand_ins:
            label = f"{unit.name} (stand-in: {unit.type_name})"
        each = f", {unit.each} each" if unit.count > 1 else ""
        yield f"{points(unit.total):>5}  {times(unit.count, label)}{each}"
        yield f"       {working(unit.lines)}"
    for line in priced.lines:
        yield f"{points(line.points):>5}  {line.label}{' (estimate)' if line.estimate else ''}"
    for unit in priced_bench(edition, army):
        yield f"{'-':>5}  {times(unit.count, unit.name)}: benched, would cost {points(unit.total)}"
    yield ""
    problems = counted(len(priced.problems), "problem")
    verdict = "Legal." if priced.legal else f"Not legal: {problems}."
    yield f"{priced.total} of {priced.limit} points, {counted(priced.figures, 'figure')}. {verdict}"
    yield from (f"  Problem: {problem.message}" for problem in priced.problems)
    yield from (f"  Note: {note.message}" for note in priced.notes)
