"""`campaign forecast`: the rest of a league's season, played many times."""

import argparse
import json
import sys
from collections.abc import Iterator
from fractions import Fraction

from crusade_manager.app.battles.forecasts import interval_text
from crusade_manager.app.battles.store import fresh_seed
from crusade_manager.app.campaigns.league import recording, season_forecast
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.league.season_forecast import SeasonForecast, SeasonPlan
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import whole_number
from crusade_manager.core.words import counted


def forecast(workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace) -> str:
    """What the action prints, as JSON or as text. It changes nothing."""
    with at("--runs"):
        usual = season_forecast.USUAL_SEASONS if args.runs is None else args.runs
        runs = whole_number(usual, 1, season_forecast.MAX_SEASONS)
    if args.jobs is not None and args.jobs < 1:
        raise Refusal("it must be at least 1", "--jobs")
    seed = fresh_seed() if args.seed is None else args.seed
    with at(campaign.name):
        plan = season_forecast.plan_season(recording.context_of(workspace, campaign), seed)
        for tally in season_forecast.season_forecasts(plan, runs, args.jobs or 0):
            if sys.stderr.isatty():
                print(f"{tally.runs:,} of {runs:,}", end="\r", file=sys.stderr)
    if args.json:
        return json.dumps(_as_json(plan, tally), indent=2)
    return "\n".join(_as_text(plan, tally))


def _number(titles: Fraction) -> float:
    return titles.numerator if titles.denominator == 1 else float(titles)


def _as_json(plan: SeasonPlan, tally: SeasonForecast) -> dict[str, object]:
    sides = plan.sides.items()
    return {
        "runs": tally.runs,
        "seed": plan.seed,
        "champions": {name: _number(tally.titles[side]) for side, name in sides},
        "intervals": {name: [tally.chance(s).low, tally.chance(s).high] for s, name in sides},
        "values": {
            name: [{"round": n, **value._asdict()} for n, value in tally.values(side).items()]
            for side, name in sides
        },
    }


def _as_text(plan: SeasonPlan, tally: SeasonForecast) -> Iterator[str]:
    left = counted(plan.games, "game")
    yield f"{counted(tally.runs, 'season')} from seed {plan.seed}, each with {left} to play."
    width = max(map(len, plan.sides.values()), default=0)
    yield f"{'Side':<{width}}  Title  Interval  Likely value in each round"
    for side in sorted(plan.sides, key=lambda side: -tally.titles[side]):
        chance, values = tally.chance(side), tally.values(side).values()
        likely = " ".join(str(value.likely) for value in values)
        title = f"{chance.value:>5.0%}  {interval_text(chance):>8}"
        yield f"{plan.sides[side]:<{width}}  {title}  {likely}"
