import multiprocessing
from contextlib import suppress

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import forecast_controller
from crusade_manager.app.battles.forecasts import forecasts, plan_forecast
from crusade_manager.app.battles.list_tester import ListTester
from crusade_manager.app.battles.store import engine_for
from crusade_manager.app.battles.suggestions import Effort, ListMatch, Suggestion, suggest
from crusade_manager.app.battles.workers import WorkerPool, fight_run
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, open_list, save_list
from crusade_manager.battle.forecast import Measurement
from crusade_manager.battle.record import Record, replay
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import STANDARD, FigureResult, Result
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.games import battle_rules, built_in_editions
from tests.app.battles.runners import Held

BOTS = Players((STANDARD, STANDARD))
SMALL = Effort(((8, 2), (4, 4)), 2, 60)


def forecast(plan, runs):
    return [*forecasts(plan, runs, jobs=1)][-1]


@pytest.fixture(scope="module")
def match():
    editions = built_in_editions()
    ours, theirs = (replace(a, units=a.units[:4]) for a in samples(editions, "iten")[2:])
    return ListMatch(editions["iten"], ours, theirs, battle_rules("iten").scenarios[0].id, 5)


@pytest.fixture(scope="module")
def setup(match):
    return match.setup()[0]


def test_stopping_early_ends_the_workers_and_it_can_be_carried_on(setup):
    plan = plan_forecast(setup)
    tallies = forecasts(plan, 1000, jobs=2)
    begun = next(tallies)
    assert multiprocessing.active_children()
    tallies.close()
    assert not multiprocessing.active_children()
    assert [*forecasts(plan, 4, jobs=1, so_far=begun)][-1] == forecast(plan, 4)


def test_a_cancelled_forecast_is_carried_on_to_its_plan_and_then_doubled(setup, monkeypatch):
    def cancel_at_two(done, total):
        if done == 2:
            raise InterruptedError

    monkeypatch.setattr(forecast_controller, "RUNS", 4)
    work, plan = Held(), plan_forecast(setup)
    controller = forecast_controller.ForecastController(work)
    controller.start(plan)
    with suppress(InterruptedError):
        work.finish(cancel_at_two)
    assert (controller.catch_up(), controller.tally.runs, controller.next_total) == (True, 2, 4)
    controller.go_on()
    work.finish()
    controller.catch_up()
    assert (controller.tally, controller.next_total) == (forecast(plan, 4), 8)
    assert [*map(sum, controller.history)] == [1, 2, 3, 4]


def test_a_list_keeps_its_opponent_and_takes_a_suggestion_only_while_unchanged(workspace, match):
    [list_id] = add_lists(workspace, "Add", [match.army])
    tester = ListTester(workspace, open_list(workspace, list_id))
    names = [entrant.army.name for entrant in tester.opponents]
    assert names[tester.usual_opponent()] != match.army.name
    for opponent in (1, 2):
        tester.remember_opponent(tester.match(opponent, match.scenario))
        assert tester.usual_opponent() == opponent
    better = replace(match.army, units=match.army.units[:1])
    suggestion = Suggestion(("Drop three",), better, 60, Measurement(0.2, 0.1, 0.3))
    tester.apply(suggestion)
    assert open_list(workspace, list_id).army == better
    save_list(workspace, open_list(workspace, list_id), match.army, "Edit")
    with pytest.raises(Refusal, match="has changed"):
        tester.apply(suggestion)


def test_the_first_run_is_the_battle_that_the_window_would_play(setup):
    played = advance(engine_for(setup), Record(setup), BOTS).record
    assert fight_run(plan_forecast(setup), 0) == played.result


def test_from_a_position_the_fallen_stay_fallen(setup):
    for seed in range(20):
        played = advance(
            engine_for(replace(setup, seed=seed)), Record(replace(setup, seed=seed)), BOTS
        ).record
        record = Record(played.setup, played.stages[:-1])
        if record.stages and (
            out := [p for p in [*replay(record)][-1][1].pieces if p.state == "out"]
        ):
            break
    tally = forecast(plan_forecast(record.setup, record), 8)
    assert sum(not figure.survived for figure in tally.figures) >= len(out) > 0
    assert plan_forecast(played.setup, played).record is None


def loaded(monkeypatch, wins):
    """Battles whose winner is decided by `wins(army, run)`, so that the right advice is known."""

    def fight(plan, run):
        winner = 0 if wins(plan.setup.sides[0].army, run) else 1
        return Result(winner=winner, reason="", turns=1, fates=(FigureResult(0, 1, 0, "Leader"),))

    monkeypatch.setattr("crusade_manager.app.battles.workers.fight_run", fight)


def figures(army):
    return sum(unit.count for unit in army.units)


def test_a_change_that_truly_helps_is_offered_with_its_gain_on_fresh_seeds(match, monkeypatch):
    loaded(monkeypatch, lambda army, run: run % 4 < 1 + 2 * (figures(army) > figures(match.army)))
    advice = suggest(match, replace(SMALL, rounds=((8, 4), (4, 4))), WorkerPool(1), lambda *_: None)
    assert advice.score == 0.25
    assert {suggestion.gain.value for suggestion in advice.suggestions} == {0.5}
    for suggestion in advice.suggestions:
        assert figures(suggestion.army) > figures(match.army)
        assert match.edition.price(suggestion.army).legal


def test_a_change_that_was_only_lucky_in_the_search_is_not_offered(match, monkeypatch):
    loaded(monkeypatch, lambda army, run: army.units != match.army.units if run < 6 else run % 2)
    seen = []
    advice = suggest(match, SMALL, WorkerPool(1), lambda *progress: seen.append(progress))
    assert (len(advice.suggestions), len(advice.unproven)) == (0, 2)
    assert seen[-1] == (advice.battles, SMALL.battles)


def test_a_list_that_no_swap_makes_legal_is_refused_with_its_problem(match):
    with pytest.raises(Refusal, match="over the limit"):
        suggest(
            replace(match, army=replace(match.army, limit=1)), SMALL, WorkerPool(1), lambda *_: None
        )
