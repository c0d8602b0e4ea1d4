"""Forecasts: one battle fought many times by bots. One seed gives one result on any machine."""

from collections.abc import Generator, Sequence
from functools import reduce

from msgspec.structs import replace

from crusade_manager.app.battles.workers import ForecastPlan, pool_for
from crusade_manager.battle.forecast import Forecast, Measurement
from crusade_manager.battle.picture import Picture
from crusade_manager.battle.record import BLANK, Record, Stage, after_frame
from crusade_manager.battle.resuming import fitted
from crusade_manager.battle.setup import STANDARD, Setup
from crusade_manager.core.errors import Refusal
from crusade_manager.games import battle_rules

MAX_RUNS = 1_000_000


def under_way(record: Record) -> bool:
    """Whether the battle has begun and is not over."""
    return bool(record.stages) and not record.result


def present_picture(record: Record | None) -> Picture:
    """The position of a battle that is under way, secrets and all. For any other it is blank."""
    stages = record.stages if record and under_way(record) else ()
    return reduce(after_frame, (frame for stage in stages for frame in stage.frames), BLANK)


def plan_forecast(
    setup: Setup, record: Record | None = None, seats: Sequence[str] = ()
) -> ForecastPlan:
    """The plan for forecasting a battle. Refuses a setup that cannot be fought.

    It goes on from the record's position, unless the battle has not begun, is over, or is on a real
    table, where the app does not know where the figures stand.
    """
    if record is None or setup.companion or not under_way(record):
        setup, record = replace(setup, companion=False), None
    engine = battle_rules(setup.game).engine(setup)
    if record:
        *earlier, last = fitted(engine, record).stages
        record = Record(setup, (*(Stage("") for _ in earlier), Stage(last.position, last.answers)))
    # A run with the battle's own seed would foretell its dice.
    seed = setup.seed + 1 if record else setup.seed
    return ForecastPlan(setup, tuple(seats or [STANDARD] * len(setup.sides)), seed, record)


def forecasts(
    plan: ForecastPlan,
    runs: int,
    jobs: int = 0,
    workers_only: bool = False,
    so_far: Forecast | None = None,
) -> Generator[Forecast, None, None]:
    """The tally after each battle, up to `runs` in all.

    `jobs` and `workers_only` are as for a `WorkerPool`. Close the iterator to stop the workers
    early.
    """
    if not 1 <= runs <= MAX_RUNS:
        raise Refusal(f"a forecast takes from 1 to {MAX_RUNS:,} battles")
    tally = so_far or Forecast((0,) * len(plan.seats))
    numbers = range(tally.runs, runs)
    with pool_for(len(numbers), jobs, workers_only) as pool:
        for result in pool.results((plan, run) for run in numbers):
            tally = tally.added(result)
            yield tally


def interval_text(estimate: Measurement) -> str:
    """An estimate's interval in words, such as "47–57%"."""
    return f"{estimate.low * 100:.0f}–{estimate.high:.0%}"
