"""The controller of a forecast on screen, which can be cancelled and carried on."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import closing
from typing import Generic, Protocol, TypeVar

from crusade_manager.app.battles.forecasts import MAX_RUNS, forecasts
from crusade_manager.app.battles.store import scenario_of
from crusade_manager.app.battles.workers import ForecastPlan
from crusade_manager.app.callbacks import Progress, TaskRunner
from crusade_manager.battle.forecast import Forecast

RUNS = 400
"""Enough to bring an even chance within 5% either way."""
Counts = tuple[float, ...]
"""How often each outcome has come about."""


class Tally(Protocol):
    @property
    def runs(self) -> int: ...

    @property
    def counts(self) -> Counts: ...


P = TypeVar("P")
T = TypeVar("T", bound=Tally)


class _Feed(Generic[T]):
    """What the worker thread has seen, for the window's thread to read."""

    def __init__(self, tally: T, history: list[Counts]) -> None:
        self.tally, self.history = tally, history

    def fill(self, tallies: Generator[T, None, None], runs: int, progress: Progress) -> None:
        with closing(tallies):
            for tally in tallies:
                self.history.append(tally.counts)
                self.tally = tally
                progress(tally.runs, runs)


class TallyController(ABC, Generic[P, T]):
    """Runs of a plan that `work` makes. What it shows changes only in `start` and `catch_up`."""

    most_runs: int

    def __init__(self, work: TaskRunner) -> None:
        self._work = work
        self.start(None)

    @property
    @abstractmethod
    def usual_runs(self) -> int:
        """How many runs it makes at first."""

    @abstractmethod
    def empty(self, plan: P | None) -> T:
        """The tally before any run."""

    @abstractmethod
    def tallies(self, plan: P, runs: int, so_far: T) -> Generator[T, None, None]:
        """The tally after each further run, up to `runs` in all."""

    def start(self, plan: P | None) -> None:
        """Forget the forecast so far, and begin that of `plan`, if there is one."""
        self._work.drop()
        self.plan, self.planned = plan, 0
        self.tally = self.empty(plan)
        self._feed = _Feed(self.tally, [])
        self.go_on()

    def go_on(self) -> None:
        """Make up to `next_total` runs."""
        if self.plan:
            self.planned = runs = self.next_total
            # A feed of its own, since a cancelled thread may still add to the old one.
            self._feed = feed = _Feed(self.tally, self.history)
            tallies = self.tallies(self.plan, runs, self.tally)
            self._work.start(lambda progress: feed.fill(tallies, runs, progress), lambda _: None)

    def catch_up(self) -> bool:
        """Take in the runs that have been made meanwhile. True if there were any."""
        before, self.tally = self.tally, self._feed.tally
        return self.tally is not before

    @property
    def next_total(self) -> int:
        """The runs that were planned or, once those are made, twice as many."""
        if self.tally.runs < self.planned:
            return self.planned
        return min(max(2 * self.planned, self.usual_runs), self.most_runs)

    @property
    def history(self) -> list[Counts]:
        """The counts after each run so far."""
        return self._feed.history[: self.tally.runs]


class ForecastController(TallyController[ForecastPlan, Forecast]):
    """The forecast of one battle."""

    most_runs = MAX_RUNS

    @property
    def usual_runs(self) -> int:
        return RUNS

    def empty(self, plan: ForecastPlan | None) -> Forecast:
        return Forecast((0,) * len(plan.seats) if plan else ())

    def tallies(
        self, plan: ForecastPlan, runs: int, so_far: Forecast
    ) -> Generator[Forecast, None, None]:
        return forecasts(plan, runs, workers_only=True, so_far=so_far)

    @property
    def names(self) -> list[str]:
        return [side.name for side in self.plan.setup.sides] if self.plan else []

    @property
    def outcomes(self) -> list[tuple[str, int]]:
        """Each outcome in words, with how often it has come about."""
        if self.plan is None:
            return []
        scenario = scenario_of(self.plan.setup)
        return self.tally.outcomes(self.names, bool(scenario and scenario.allied))
