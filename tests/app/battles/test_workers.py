import multiprocessing
import subprocess
import sys
from contextvars import copy_context
from pathlib import Path
from threading import Event
from time import monotonic

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import workers
from crusade_manager.app.battles.forecasts import plan_forecast
from crusade_manager.app.battles.suggestions import ListMatch
from crusade_manager.app.battles.workers import WorkerPool, fight_run
from crusade_manager.app.lists.files import samples
from crusade_manager.core.errors import Refusal
from crusade_manager.core.interrupts import CHECKPOINT
from crusade_manager.games import battle_rules, built_in_editions


def small_runs():
    editions = built_in_editions()
    armies = (replace(a, units=a.units[:4]) for a in samples(editions, "iten")[2:])
    setup, _ = ListMatch(editions["iten"], *armies, battle_rules("iten").scenarios[0].id, 5).setup()
    plans = [plan_forecast(setup), plan_forecast(replace(setup, seed=6))]
    return [(plan, number) for plan in plans for number in range(5)]


@pytest.fixture(scope="module")
def runs():
    return small_runs()


@pytest.fixture(scope="module")
def alone(runs):
    results = [fight_run(*run) for run in runs]
    assert len({str(result) for result in results}) > 5
    return results


@pytest.fixture
def fought_here(monkeypatch):
    """The runs that this process fights. A spawned worker does not see the patch."""
    fought = []
    monkeypatch.setattr(workers, "fight_run", lambda *run: fought.append(run) or fight_run(*run))
    return fought


def test_workers_give_what_one_process_gives_and_an_error_is_raised_here(runs, alone, fought_here):
    plan = runs[0][0]
    with WorkerPool(2) as pool:
        assert ([*pool.results(runs)], fought_here) == (alone, [])
        with pytest.raises(Refusal):
            [*pool.results([(replace(plan, setup=replace(plan.setup, scenario="none")), 0)])]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("deaths", [1, 2])
def test_the_results_are_the_same_if_workers_die_and_others_take_over(
    runs, alone, fought_here, deaths
):
    with WorkerPool(2) as pool:
        results = pool.results(runs * 3)
        first = next(results)
        for worker in multiprocessing.active_children()[:deaths]:
            worker.kill()
        assert [first, *results] == alone * 3
        fought_here.clear()
        assert ([*pool.results(runs)], fought_here) == (alone, [])


def test_battles_are_fought_here_if_the_system_gives_no_process(runs, alone, monkeypatch):
    def refuse(_):
        raise OSError

    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    with WorkerPool(2) as pool:
        assert [*pool.results(runs)] == alone


class Endless:
    """A plan whose battle takes ten minutes."""

    def result(self, number):
        Event().wait(600)


def test_cancel_ends_a_battle_that_a_worker_has_begun(runs):
    def cancel_soon():
        if monotonic() > start + 0.3:
            raise KeyboardInterrupt

    cancelled = copy_context()
    cancelled.run(CHECKPOINT.set, cancel_soon)
    with WorkerPool(1, workers_only=True) as pool:
        results = pool.results([runs[0], (Endless(), 0)])
        next(results)
        start = monotonic()
        with pytest.raises(KeyboardInterrupt):
            cancelled.run(next, results)
    assert monotonic() - start < 30
    assert not multiprocessing.active_children()


def test_workers_do_not_outlive_a_parent_that_is_killed():
    """The workers share the parent's output, which ends only when the last of them does."""
    script = (
        f"import os; from {__name__} import *; pool = WorkerPool(2)\n"
        "print(len([*pool.results(small_runs())]), flush=True); os._exit(0)"
    )
    root = Path(__file__).parents[3]
    ran = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, timeout=120)
    assert ran.stdout.strip() == b"10"
