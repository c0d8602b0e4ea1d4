"""`odds`: the exact odds of one attack or test."""

import argparse
import json
from fractions import Fraction

from crusade_manager.cli.output import add_json_flag
from crusade_manager.cli.situation_flags import add_action, read_series
from crusade_manager.core.situations import Odds, Outcome, PreparedRule, percent

_BAR = 24


def configure(parser: argparse.ArgumentParser) -> None:
    add_action(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    series = read_series(args, add_json_flag)
    setup = series.prepared
    odds = setup.odds()
    print(json.dumps(_as_json(setup, odds)) if args.json else _as_text(setup, odds))
    if not args.json and (comparison := series.comparison()):
        print(f"\n{comparison.verdict}", *comparison.lines, sep="\n  ")
    return 0


def _as_json(setup: PreparedRule, odds: Odds) -> dict[str, object]:
    return {
        "outcomes": {outcome.key: str(chance) for outcome, chance in odds.outcomes},
        "also": {event.key: str(chance) for event, chance in odds.also},
        "needed": setup.needed,
        "modifiers": [{"source": m.source, "effect": m.effect} for m in setup.modifiers],
        "policy": setup.policy,
        "not_automated": setup.manual,
    }


def _as_text(setup: PreparedRule, odds: Odds) -> str:
    width = max(len(outcome.label) for outcome, _ in odds.outcomes + odds.also)

    def row(outcome: Outcome, chance: Fraction) -> str:
        bar = "#" * round(chance * _BAR)
        return f"  {outcome.label:<{width}} {percent(chance):>7}  {bar:<{_BAR}}  {chance}"

    sections = (
        ("Outcomes", [row(*pair) for pair in odds.outcomes]),
        ("Also", [row(*pair) for pair in odds.also]),
        ("The odds assume", [f"  {line}" for line in setup.policy]),
        ("Not automated", [f"  {line}" for line in setup.manual]),
    )
    paragraphs = [(setup.needed, [f"  {modifier}" for modifier in setup.modifiers])]
    paragraphs += ((title, lines) for title, lines in sections if lines)
    return "\n\n".join("\n".join((title, *lines)) for title, lines in paragraphs)
