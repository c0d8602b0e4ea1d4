"""Sharing a league from its window."""

import pytest
from PySide6.QtGui import QGuiApplication

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league.sample import add_sample
from crusade_manager.league.standings import standings
from crusade_manager.ui.preview import share_preview


@pytest.fixture
def page(user, workspace):
    return user.shell.go("campaigns", add_sample(workspace).id).page


def test_the_page_is_saved_and_the_standings_are_copied(user, page, tmp_path, monkeypatch):
    monkeypatch.setattr(share_preview, "choose_target", lambda *_: tmp_path / "season.html")
    user.click("Share…")
    assert not user.dialog.with_photos.isVisible()
    assert user.dialog.save_button.isDefault()
    user.click("Save…")
    assert 'id="chronicle"' in (tmp_path / "season.html").read_text("utf-8")
    user.click("Share…")
    user.click("Standings", user.dialog)
    user.click("Copy")
    assert QGuiApplication.clipboard().image().width() == 700
    user.click("Share…")
    user.click("Standings", user.dialog)
    user.pick(user.dialog.forms, "Plain text")
    user.click("Copy")
    top = standings(page.controller.league)[0]
    side = top.side
    games = f"won {side.won}, drew {side.drawn}, lost {side.lost}"
    line = f"\n1. {side.name}: {top.points} points, {side.vp} VP ({games})\n"
    assert line in QGuiApplication.clipboard().text()
    assert user.message == "Copied the standings, ready to paste."


def test_the_games_tab_shares_the_pairings_of_any_round(user, page):
    league = page.controller.league
    page.go("Games")
    user.click("Share…")
    dialog = user.dialog
    assert dialog.picture.isVisible()
    user.pick(dialog.forms, "Plain text")
    text = dialog.text.toPlainText()
    assert text.startswith("Sample league: round 6\n")
    for fixture in league.fixtures.values():
        assert " v ".join(league.side(side).name for side in fixture.sides) in text
    user.pick(dialog.rounds, "Round 1")
    assert league.played[0].result.scenario_name in dialog.text.toPlainText()


def test_a_league_without_rounds_says_so_and_an_assault_is_not_shared(user, workspace):
    screen = user.shell.go("campaigns", store.create(workspace, "New", "iten", 200).id)
    user.click("Share…")
    user.click("Pairings")
    assert not user.dialog.confirm.isEnabled()
    user.click("Close")
    share = user.button("Share…")
    screen.show_item(store.create(workspace, "Hive", "asc", 600).id)
    assert not share.isVisible()
