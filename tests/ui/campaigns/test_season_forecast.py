"""Forecasting a season from its page."""

import multiprocessing

from msgspec.structs import replace

from crusade_manager.app.campaigns.league import season_forecast
from tests.league.club import HAND, SORE, sample_lists
from tests.ui.campaigns.test_league_page import opened

PATIENCE = 60_000


def test_a_forecast_is_cancelled_and_carried_on_and_changes_nothing(user, qtbot, monkeypatch):
    monkeypatch.setattr(season_forecast, "USUAL_SEASONS", 4)
    monkeypatch.setattr("crusade_manager.app.battles.workers.cores", lambda: 1)
    armies = (sample_lists()[name] for name in (HAND, SORE))
    page = opened(user, *(replace(army, units=army.units[:2]) for army in armies))
    lines = page.controller.campaign.journal.lines
    user.click("Forecast the season")
    shown = user.dialog.pane
    user.click("Cancel", shown)
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
    user.click("Play ")
    qtbot.waitUntil(lambda: not shown.work.busy, timeout=PATIENCE)
    assert [name for name, _ in shown.chart.outcomes] == [HAND, SORE]
    assert sum(titles for _, titles in shown.chart.outcomes) == 4
    worth = page.controller.league.side(1).value
    assert shown.table.rows[0] == (HAND, worth, worth, f"{worth} to {worth}")
    assert shown.table.isColumnHidden(2), "one round is both the next and the last"
    assert not user.dialog.grab().isNull()
    user.click("Close")
    assert page.controller.campaign.journal.lines == lines
