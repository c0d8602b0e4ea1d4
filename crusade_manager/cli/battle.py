"""`battle`: bots fight it out between lists, once or many times."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from crusade_manager.app.battles import new_battle, store
from crusade_manager.app.battles.forecasts import MAX_RUNS, forecasts, interval_text, plan_forecast
from crusade_manager.app.battles.workers import MAX_JOBS
from crusade_manager.app.library.reading import editions_at, sections_at
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.forecast import CONFIDENCE, Forecast, share
from crusade_manager.battle.setup import RANDOM, STANDARD, Setup
from crusade_manager.cli.list_input import problem_lines, read_reporting
from crusade_manager.cli.output import add_json_flag
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.loading import collect_seldom
from crusade_manager.core.names import names_match, unknown
from crusade_manager.core.words import counted
from crusade_manager.games import battle_rules

_INTERRUPTED = 130


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lists", metavar="LIST", type=Path, nargs="+", help="lists of one game, usually two")
    add("--scenario", metavar="NAME", help="by name or id (default: the game's first)")
    add("--seed", metavar="N", type=int, help="fight repeatably (default: afresh)")
    add("--runs", metavar="N", type=int, default=1, help="how many battles (default: 1)")
    add("--jobs", metavar="N", type=int, help="how many processes (default: one for each core)")
    add("--bots", metavar="A,B", help="standard or random, for each list (default: standard)")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    collect_seldom()
    if not 1 <= args.runs <= MAX_RUNS:
        raise Refusal(f"it must be from 1 to {MAX_RUNS:,}", "--runs")
    if args.jobs is not None and args.jobs < 1:
        raise Refusal("it must be at least 1", "--jobs")
    bots = _bots(args.bots, len(args.lists))
    editions = editions_at(args.library)
    armies = _read(args.lists, editions)
    edition = editions[armies[0].game]
    scenario = _scenario(edition.game.id, args.scenario, len(armies))
    sides, order = new_battle.seated(edition, armies)
    seed = store.fresh_seed() if args.seed is None else args.seed
    game, sections = edition.game.id, sections_at(args.library, edition.game.id)
    setup = Setup(
        game=game, scenario=scenario.id, sides=sides, seed=seed, shaped=True, sections=sections
    )
    plan = plan_forecast(setup, seats=[bots[number] for number in order])
    problems = problem_lines(args.lists, armies, editions)
    for problem in problems:
        print(problem, file=sys.stderr)
    shows_progress = sys.stderr.isatty() and args.runs > 1
    try:
        for forecast in forecasts(plan, args.runs, min(args.jobs or 0, MAX_JOBS)):
            if shows_progress:
                print(f"{forecast.runs:,} of {args.runs:,}", end="\r", file=sys.stderr)
    except KeyboardInterrupt:
        print("\ncrusade-manager: stopped", file=sys.stderr)
        return _INTERRUPTED
    seats = [order.index(number) for number in range(len(order))]
    if args.json:
        print(json.dumps(_as_json(setup, forecast, seats) | {"bots": bots, "legal": not problems}))
    else:
        print("\n".join(_as_text(setup, scenario, forecast, seats)))
    return 1 if problems else 0


def _bots(text: str | None, sides: int) -> list[str]:
    """The bot for each list, from the value of --bots."""
    bots = [STANDARD] * sides if text is None else [b.strip().lower() for b in text.split(",")]
    for bot in bots:
        if bot not in (STANDARD, RANDOM):
            raise Refusal(f'there is no bot "{bot}": each is {STANDARD} or {RANDOM}', "--bots")
    if len(bots) != sides:
        raise Refusal(f"name one bot for each of the {sides} lists", "--bots")
    return bots


def _read(paths: list[Path], editions: Editions) -> list[ArmyList]:
    """The lists in these files. Refuses an empty one, and lists for different games."""
    armies = [read_reporting(path, editions).army for path in paths]
    for path, army in zip(paths, armies, strict=True):
        if army.game != armies[0].game:
            own, first = (editions.games[each.game].name for each in (army, armies[0]))
            raise Refusal(f"it is for {own}, but {paths[0]} is for {first}", str(path))
        if not army.units:
            raise Refusal("it has nobody in it", str(path))
    return armies


def _scenario(game: str, name: str | None, sides: int) -> Scenario:
    """The scenario with this name or id, or else the first. It must take this many sides."""
    scenarios = battle_rules(game).scenarios
    spellings = {spelling: each for each in scenarios for spelling in (each.id, each.name)}
    name = scenarios[0].id if name is None else name
    found = next((each for text, each in spellings.items() if names_match(text, name)), None)
    if found is None:
        ids = {spelling: each.id for spelling, each in spellings.items()}
        known = ", ".join(each.id for each in scenarios)
        raise Refusal(f"{unknown('scenario', name, ids)} There are: {known}.", "--scenario")
    fewest, most = found.sides
    if not fewest <= sides <= most:
        takes = f"{fewest} to {most} lists" if fewest < most else counted(most, "list")
        raise Refusal(f"{found.name} takes {takes}, not {sides}")
    return found


def _as_json(setup: Setup, forecast: Forecast, seats: list[int]) -> dict[str, object]:
    """The report for --json.

    `seats` has each list's side, so that all is in the order in which the lists were given.
    """
    shares = [share(forecast.wins[side], forecast.runs) for side in seats]
    return {
        "runs": forecast.runs,
        "wins": [forecast.wins[side] for side in seats],
        "draws": forecast.draws,
        "neutral_wins": forecast.routs,
        "intervals": [[round(each.low, 4), round(each.high, 4)] for each in shares],
        "game": setup.game,
        "scenario": setup.scenario,
        "seed": setup.seed,
        "mean_turns": round(forecast.mean_turns, 3),
        "sides": [_side_json(setup, forecast, side) for side in seats],
    }


def _side_json(setup: Setup, forecast: Forecast, side: int) -> dict[str, object]:
    figures = [
        {"name": c.name, "battles": c.battles, "survived": c.survived, "kills": c.kills}
        for c in forecast.figures
        if c.side == side
    ]
    return {"name": setup.sides[side].name, "figures": figures}


def _as_text(
    setup: Setup, scenario: Scenario, forecast: Forecast, seats: list[int]
) -> Iterator[str]:
    runs = forecast.runs
    outcomes = forecast.outcomes([side.name for side in setup.sides], scenario.allied)
    yield f"{scenario.name}: {counted(runs, 'battle')} from seed {setup.seed}."
    if runs == 1:
        ending = next(words for words, count in outcomes if count)
        yield f"{ending} after {counted(forecast.turns, 'turn')}."
    else:
        yield f"They last {forecast.mean_turns:.1f} turns on average."
        yield f"\n{'Count':>7} {'Share':>6} {f'{CONFIDENCE:.0%} interval':>13}"
        for words, count in (*(outcomes[side] for side in seats), *outcomes[len(seats) :]):
            interval = interval_text(share(count, runs))
            yield f"{count:>7} {count / runs:>6.1%} {interval:>13}  {words}"
    for side in seats:
        yield f"\n{'Kills':>7} {'Survives':>9}  {setup.sides[side].name}"
        for figure in forecast.figures:
            if figure.side == side and runs == 1:
                yield f"{figure.kills:>7} {'yes' if figure.survived else 'no':>9}  {figure.name}"
            elif figure.side == side:
                yield f"{figure.mean_kills:>7.2f} {figure.survival.value:>9.0%}  {figure.name}"
