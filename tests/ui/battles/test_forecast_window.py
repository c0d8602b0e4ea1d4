import multiprocessing

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import forecast_controller, suggestions
from crusade_manager.app.battles.forecasts import forecasts, plan_forecast
from crusade_manager.app.battles.store import engine_for
from crusade_manager.app.battles.suggestions import ListMatch, SearchResult, Suggestion
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, open_list
from crusade_manager.battle.forecast import Measurement
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import STANDARD
from crusade_manager.battle.table import Players
from crusade_manager.games import battle_rules
from crusade_manager.ui.battles.forecast.dialog import ForecastDialog

PATIENCE = 60_000


@pytest.fixture
def armies(workspace, monkeypatch):
    monkeypatch.setattr("crusade_manager.app.battles.workers.cores", lambda: 1)
    return [replace(army, units=army.units[:2]) for army in samples(workspace.editions, "iten")[2:]]


@pytest.fixture
def setup(workspace, armies):
    scenario = battle_rules("iten").scenarios[0].id
    return ListMatch(workspace.editions["iten"], *armies, scenario, 2).setup()[0]


def test_a_forecast_is_cancelled_carried_on_and_ends_as_the_seed_says(
    user, qtbot, setup, monkeypatch
):
    monkeypatch.setattr(forecast_controller, "RUNS", 12)
    ForecastDialog(user.shell, setup, hidden=[1]).open()
    shown = user.dialog.pane
    user.click("Cancel", shown)
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
    assert shown.controller.tally.runs < 12
    user.click("Fight")
    qtbot.waitUntil(lambda: not shown.work.busy, timeout=PATIENCE)
    assert shown.controller.tally == [*forecasts(plan_forecast(setup), 12, jobs=1)][-1]
    assert shown.chart.outcomes[0] == (
        f"{setup.sides[0].name} wins",
        shown.controller.tally.wins[0],
    )
    titles = {row.title for row in shown.figures.rows}
    assert {f.side for f in shown.controller.tally.figures if f.name in titles} == {0}
    assert user.button("Fight 12 more")
    assert not user.dialog.grab().isNull()


def test_an_open_battle_is_forecast_from_here_and_closing_stops_it(user, qtbot, setup):
    bots = Players((STANDARD, STANDARD))
    record = advance(engine_for(setup), Record(setup), bots, stop=lambda: True).record
    ForecastDialog(user.shell, setup, record).open()
    assert "from this position" in user.dialog.about.text()
    user.click("From the start")
    assert "new boards" in user.dialog.about.text()
    user.click("Close")
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)


def test_a_setup_that_cannot_be_fought_says_why(user, setup):
    ForecastDialog(user.shell, replace(setup, scenario="picnic")).open()
    assert user.dialog.pane.notice.isVisible()
    assert not user.dialog.grab().isNull()


def test_a_list_is_tested_from_the_builder_and_a_suggestion_is_one_undo_step(
    user, qtbot, workspace, armies, monkeypatch
):
    ours, _ = add_lists(workspace, "Add", armies)
    better = replace(armies[0], units=armies[0].units[:1])
    found = SearchResult(
        (Suggestion(("Drop Kade",), better, 60, Measurement(0.2, 0.1, 0.3)),), 0.4, 9, 99
    )
    asked = []
    monkeypatch.setattr(
        suggestions, "suggest", lambda match, *_, **__: asked.append(match) or found
    )
    user.shell.go("lists", ours)
    user.click("Test this list")
    dialog = user.dialog
    user.pick(dialog.opponent, "Precinct")
    qtbot.waitUntil(lambda: dialog.forecast.controller.tally.runs > 0, timeout=PATIENCE)
    assert dialog.forecast.chart.outcomes[1][0].startswith("Precinct")
    dialog.tabs.setCurrentIndex(1)
    user.click("Search")
    qtbot.waitUntil(lambda: dialog.advice.advice is not None)
    assert (asked[0].army, asked[0].opponent.name[:8]) == (armies[0], "Precinct")
    user.click("Apply suggestion 1")
    assert open_list(workspace, ours).army == better
    user.shell.undo()
    assert open_list(workspace, ours).army == armies[0]
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
