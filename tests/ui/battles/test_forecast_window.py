import multiprocessing

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import forecast_controller, suggestions
from crusade_manager.app.battles.forecasts import forecasts, plan_forecast
from crusade_manager.app.battles.store import engine_for
from crusade_manager.app.battles.suggestions import Effort, ListMatch, SearchResult, Suggestion
from crusade_manager.app.battles.workers import WorkerPool
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, open_list
from crusade_manager.app.miniatures.store import add_miniatures, from_unit
from crusade_manager.battle.forecast import Measurement
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import STANDARD, FigureResult, Result
from crusade_manager.battle.table import Players
from crusade_manager.games import battle_rules
from crusade_manager.ui.battles.forecast import advice_pane
from crusade_manager.ui.battles.forecast.dialog import ForecastDialog, ListTestDialog
from tests.ui.campaigns.assault.test_assault_page import on_screen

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
    user.click("Apply: suggestion 1")
    user.click("Close")
    assert open_list(workspace, ours).army == better
    user.shell.undo()
    assert open_list(workspace, ours).army == armies[0]
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)


def test_a_search_keeps_to_its_limits_says_why_and_keeps_its_other_suggestions(
    user, qtbot, workspace, armies, monkeypatch
):
    edition, whole = workspace.editions["iten"], samples(workspace.editions, "iten")[2]
    army = replace(whole, units=whole.units[:4], limit=300)
    ours, _ = add_lists(workspace, "Add", [army, armies[1]])
    spares = whole.units[1:4]
    owned = [from_unit(edition, army, unit) for unit in spares]
    owned = [replace(miniature, count=2) for miniature in owned]
    ids = add_miniatures(workspace, "Add", owned)
    met = set()

    def fight(plan, run):
        """A list with more figures than at first always wins, and each figure kills one."""
        own, enemy = (side.army for side in plan.setup.sides)
        met.add(enemy.name)
        fates = tuple(FigureResult(0, unit.key, 0, "", kills=1) for unit in own.units)
        return Result(winner=0 if len(own.units) > 4 else 1, reason="", turns=1, fates=fates)

    monkeypatch.setattr("crusade_manager.app.battles.workers.fight_run", fight)
    monkeypatch.setattr(advice_pane, "WorkerPool", lambda **_: WorkerPool(1))
    monkeypatch.setattr(suggestions, "QUICK", Effort(((6, 2),), 6, 20))
    monkeypatch.setattr("crusade_manager.app.battles.store.fresh_seed", lambda: 2)
    ListTestDialog(user.shell, open_list(workspace, ours), suggest=True).open()
    pane = user.dialog.advice
    user.click("Only miniatures that I own")
    for row in list(pane.limits.keep.list.rows):
        user.click_row(pane.limits.keep.list, row.title)
    user.pick(user.dialog.opponent, "Precinct")
    user.click_row(pane.limits.others.list, "The Ninth Sore")
    user.click("Search")
    qtbot.waitUntil(lambda: not pane.work.busy, timeout=PATIENCE)
    assert pane.advice, pane.notice.text.text()
    found = pane.advice.suggestions
    assert met == {"Precinct Nine", "The Ninth Sore"}
    for each in (each for each in found if len(each.steps) == 1):
        assert each.army.units[:4] == army.units
        assert {unit.miniature for unit in each.army.units[4:]} <= set(ids)
        assert [scores for _, *scores in each.against] == [[0, 1], [0, 1]]
        assert "with 1.0 kills a battle and 100% survival" in each.reasons[0]
    first, second = [n for n, each in enumerate(found) if len(each.steps) == 1][:2]
    user.click(f"Apply: suggestion {first + 1}")
    user.click(f"Apply instead: suggestion {second + 1}")
    assert open_list(workspace, ours).army == found[second].army
    user.click(f"Apply as well: suggestion {first + 1}")
    assert len(open_list(workspace, ours).army.units) == 6


def test_the_advice_fits_warns_of_uneven_points_and_never_rounds_a_gain_to_nothing(
    user, qtbot, workspace, armies, monkeypatch
):
    ours, _ = add_lists(workspace, "Add", armies)
    slight = Suggestion(("Drop Kade",), armies[0], 60, Measurement(0.05, 0.003, 0.1))
    monkeypatch.setattr(suggestions, "suggest", lambda *_, **__: SearchResult((slight,), 0.4, 9, 9))
    ListTestDialog(user.shell, open_list(workspace, ours), suggest=True).open()
    dialog, others = user.dialog, user.dialog.advice.limits.others
    user.pick(dialog.opponent, "Precinct Nine")
    assert "points against 198" in dialog.uneven.text.text()
    user.pick(dialog.opponent, armies[0].name)
    assert not dialog.uneven.isVisible()
    user.click("Search")
    qtbot.waitUntil(lambda: dialog.advice.advice is not None)
    assert "+0.3 to +10 wins in 100" in on_screen(dialog)
    before = others.geometry()
    user.click_row(others.list, "The Ninth Sore")
    assert "ALSO AGAINST (1)" in on_screen(dialog)
    assert (
        others.geometry()
        == before
        == others.visibleRegion().boundingRect().translated(others.pos())
    )
