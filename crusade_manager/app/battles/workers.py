"""Processes that play numbered battles or seasons. Who plays which changes no result.

`ProcessPoolExecutor` cannot stop a call that has begun, and its workers outlive a parent that is
killed. So each worker watches a pipe, and ends itself when the parent's end of that closes.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, suppress
from multiprocessing import connection
from threading import Lock, Thread
from typing import Any, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.forecast import run_seed
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import fight, fight_on
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.core.interrupts import CHECKPOINT
from crusade_manager.core.loading import collect_seldom
from crusade_manager.games import battle_rules

MAX_JOBS = 60
"""Windows waits on no more processes than this."""
_QUEUED = 4
"""Runs submitted ahead of time for each worker, so that it never waits for the next."""
_CHECK_EVERY = 0.05
"""Seconds between one look for Cancel and the next."""
_between_runs = Lock()
"""A worker holds it except while it plays. The executor would wait for ever on half a result."""


R = TypeVar("R", covariant=True)


class Plan(Protocol[R]):
    """Something to play many times, which can be pickled."""

    def result(self, number: int) -> R:
        """The result of its run with this number, which is never None."""


class ForecastPlan(Struct, frozen=True):
    """A battle to fight many times, with the bot in each seat."""

    setup: Setup
    seats: tuple[str, ...]
    seed: int
    record: Record | None = None
    """The position to go on from. Without one, a setup with no board gets a new one each run."""

    def result(self, number: int) -> Result:
        return fight_run(self, number)


Run = tuple[Plan[R], int]
"""One run of a plan, by its number."""


def cores() -> int:
    """How many cores this process may use, up to `MAX_JOBS`."""
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_JOBS)


def fight_run(plan: ForecastPlan, number: int) -> Result:
    """The result of the plan's battle with this number, fought in this process."""
    seed, engine = run_seed(plan.seed, number), battle_rules(plan.setup.game).engine
    if plan.record:
        return fight_on(engine(plan.setup), plan.record, seed, plan.seats)
    return fight(engine(replace(plan.setup, seed=seed)), seed, plan.seats)


class WorkerPool:
    """Makes runs on `jobs` processes, or with 0 on one for each core. Use it in a `with`.

    A single job is done in this process, unless `workers_only` keeps that free for a window.
    A run that fails in a worker, or whose worker dies, is made again in this process, so that
    any error is raised here. After a death the pool starts again, with one worker fewer.
    """

    def __init__(self, jobs: int = 0, workers_only: bool = False) -> None:
        jobs = min(jobs or cores(), MAX_JOBS)
        self._size = jobs if jobs > 1 or workers_only else 0
        self._executor: ProcessPoolExecutor | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def results(self, runs: Iterable[Run[R]]) -> Iterator[R]:
        """Each run's result, in order."""
        queued: deque[tuple[Run[R], Future[R | None] | None]] = deque()
        for run in runs:
            queued.append((run, self._submit(run)))
            while len(queued) > _QUEUED * self._size:
                yield _result(*queued.popleft())
        while queued:
            yield _result(*queued.popleft())

    def _submit(self, run: Run[R]) -> Future[R | None] | None:
        """The run's future, or None if there is no worker to give it to."""
        while self._size:
            try:
                self._executor = self._executor or self._start()
                return self._executor.submit(_run_in_worker, run)
            except (OSError, RuntimeError):  # The system gives no more, or a worker has died.
                self._cleanup.close()
                self._executor, self._size = None, self._size - 1
        return None

    def _start(self) -> ProcessPoolExecutor:
        # A fork would copy the window's threads, and Windows and macOS have none.
        context = multiprocessing.get_context("spawn")
        watched, held = context.Pipe(duplex=False)
        self._cleanup.callback(watched.close)
        executor = ProcessPoolExecutor(self._size, context, _set_up_worker, (watched,))
        self._cleanup.callback(executor.shutdown)
        self._cleanup.callback(held.close)
        return executor


def pool_for(runs: int, jobs: int = 0, workers_only: bool = False) -> WorkerPool:
    """A pool with no more processes than it has runs to make."""
    return WorkerPool(max(min(jobs or cores(), runs), 1), workers_only)


def _result(run: Run[R], future: Future[R | None] | None) -> R:
    """The worker's result or, if it gives none, that of making the run here."""
    CHECKPOINT.get()()
    while future and not wait([future], _CHECK_EVERY).done:
        CHECKPOINT.get()()
    result = future.result() if future and not future.exception() else None
    return result or run[0].result(run[1])


def _set_up_worker(watched: Any) -> None:
    """Leave Ctrl+C to the parent, and end this process once the `watched` pipe closes."""

    def watch() -> None:
        connection.wait([watched])
        _between_runs.acquire(timeout=1)
        os._exit(0)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _between_runs.acquire()
    Thread(target=watch, daemon=True).start()


def _run_in_worker(run: Run[R]) -> R | None:
    """The run's result, or None if it raises, since not every error survives pickling."""
    result = None
    _between_runs.release()
    with suppress(Exception):
        result = run[0].result(run[1])
    _between_runs.acquire()
    return result
