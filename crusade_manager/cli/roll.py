"""`roll`: resolve one attack or test, with given or seeded dice."""

import argparse
import json
import secrets

from crusade_manager.cli.output import add_json_flag
from crusade_manager.cli.situation_flags import add_action, read_series
from crusade_manager.core.dice import Roll, described, read_answers
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.situations import PreparedRule, Resolution


def configure(parser: argparse.ArgumentParser) -> None:
    add_action(parser)
    _add_options(parser)


def _add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dice",
        metavar="5,2",
        help="the faces, in the order that the rule asks for them. A choice is taken as the odds"
        " take it, unless you put an option's key in its place",
    )
    parser.add_argument("--seed", metavar="N", type=int, help="roll repeatably (default: afresh)")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    setup = read_series(args, _add_options).prepared
    if args.dice is None:
        args.seed = secrets.randbelow(10**9) if args.seed is None else args.seed
        resolution = setup.roll(args.seed)
    elif args.seed is None:
        with at("--dice"):
            resolution = _typed(setup, args.dice)
    else:
        raise Refusal("give --dice or --seed, not both")
    assert resolution.outcome
    steps = [*map(str, resolution.steps), resolution.sentence]
    report = {
        "outcome": resolution.outcome.key,
        "also": [event.key for event in resolution.also],
        "steps": steps,
        "dice": [answer for answer in resolution.answers if isinstance(answer, int)],
        "answers": resolution.answers,
        "seed": args.seed,
    }
    print(json.dumps(report) if args.json else "\n".join((setup.needed, *steps)))
    return 0


def _typed(setup: PreparedRule, text: str) -> Resolution:
    """The resolution that the faces given to --dice lead to. Refuses too few of them."""
    resolution = setup.resolve(read_answers(text), by_policy=True)
    if isinstance(roll := resolution.question, Roll):
        raise Refusal(f'too few dice: "{roll.purpose}" still needs {described(roll.waiting)}')
    return resolution
