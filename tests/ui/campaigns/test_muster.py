"""The muster: uneven games, the underdog's hires, and those who cannot fight."""

import io

import pytest
from pypdf import PdfReader

from crusade_manager.app.campaigns import store
from crusade_manager.league import outcomes
from crusade_manager.league.facts import Loss
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.tables import Effects
from tests.app.campaigns.league.printouts import game_pdf
from tests.league.club import GALL, HAND, SORE, VELL, sample_lists

TROOPER = "Stormtrooper 1"


def league_page(user, rules="veterans", **terms):
    workspace, growth = user.shell.workspace, RULE_SETS[rules].terms
    campaign = store.create(workspace, "Winter", "iten", 200, growth_terms=growth, **terms)
    for side in (HAND, SORE):
        campaign = store.join(workspace, campaign, sample_lists()[side])
    return user.shell.go("campaigns", campaign.id).page


def figure(page, name):
    sides = page.controller.league.sides.values()
    return next(figure for side in sides for figure in side.figures if figure.name == name)


def planned(page):
    page.controller.plan((1, 2))
    return page.go("Games")


@pytest.fixture
def games(user):
    """A game of Veterans, in which The Quiet Hand has benched its Leader."""
    games = planned(league_page(user))
    user.click_row(games.panes[0].list, VELL)
    return games


def test_by_the_book_an_uneven_game_is_pointed_out_and_nobody_is_hired(user):
    page = league_page(user, "book")
    hand, sore = planned(page).panes
    assert not hand.shortfall.isVisible()
    user.click_row(hand.list, VELL)
    gap = page.controller.league.side(2).value - int(hand.points.text().split()[0])
    assert hand.shortfall.text() == f"It fields {gap} points less than {SORE}."
    assert (hand.hire.isVisible(), sore.shortfall.isVisible()) == (False, False)


def test_the_underdog_hires_up_to_the_difference(user, games):
    hand, sore = games.panes
    assert "As the underdog, it may hire up to" in hand.shortfall.text()
    assert not sore.hire.isVisible()
    user.keys("Down", hand.hire)
    assert games.fixture.musters[-1].hired == ()
    hand.hire.hidePopup()
    while hand.hire.count() > 1:
        hand.hire.setCurrentIndex(1)
    fielded = [int(pane.points.text().split()[0]) for pane in games.panes]
    assert fielded[1] - 12 < fielded[0] <= fielded[1]
    assert "before hiring" in hand.shortfall.text()
    assert not hand.problems.isVisible()


def test_hires_that_a_later_muster_leaves_unpaid_are_reported_and_kept(user, games):
    hand, sore = games.panes
    user.pick(hand.hire, "Stormtrooper, 21")
    user.click_row(sore.list, GALL)
    assert hand.problems.text() == "It has hired 21 points, and these musters let it hire nobody."
    user.click_row(hand.list, "Hired Stormtrooper")
    assert not hand.problems.isVisible()


def test_the_hired_are_equipped_printed_and_fight(user, games):
    controller = games.controller
    user.pick(games.panes[0].hire, "equipped like Kade")
    (hired,) = games.fixture.musters[-1].hired
    assert hired.gear == next(u for u in sample_lists()[HAND].units if u.name == "Kade").gear
    pdf = game_pdf(controller.workspace, controller.campaign, games.fixture)
    assert any(hired.name in page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    user.click("Fight it")
    user.click("Companion")
    user.click("Start")
    assert hired.name in [u.name for u in user.shell.current.page.battle.setup.sides[0].army.units]


def test_the_limit_is_the_rounds_and_absences_are_told_apart(user):
    page = league_page(user)
    league = page.controller
    league.enter_result_between((1, 2))
    for name, scar in ((TROOPER, (3, 3)), ("Stormtrooper 2", (2, 3))):
        key = figure(page, name).key
        league.post_game.set_loss(1, key, Loss(figure=key, dice=(4,), scar_dice=scar))
    league.record_result()
    ban, side = Effects(name="Banned", misses=3), league.league.side(1)
    league.add("A ban", outcomes.ruling(league.context, side, figure(page, "Kade"), ban, "A test"))
    hand, sore = planned(page).panes
    assert (sore.points.text().endswith("of 210 points"), sore.hire.isVisible()) == (True, False)
    rows = {row.title: row for row in hand.list.rows}
    badges = [rows[name].badges for name in (TROOPER, "Stormtrooper 2", "Kade")]
    assert badges == [("Captive",), ("Wounded",), ("Out for 3 games",)]
    assert f"is held captive by {SORE}" in rows[TROOPER].tip
    assert "Lame: Speed" in rows["Stormtrooper 2"].tip
