"""An advance taken between games."""

import pytest

from crusade_manager.app.campaigns import store
from crusade_manager.core.errors import Refusal
from crusade_manager.league import outcomes
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.tables import Effects
from crusade_manager.ui.campaigns.league.advance import take_advance
from tests.league.club import HAND, sample_lists


def trooper(page):
    return next(f for f in page.controller.league.side(1).figures if f.name == "Stormtrooper 1")


def open_advance(page):
    take_advance(page, page.controller, page.controller.league.side(1), trooper(page))


@pytest.fixture
def page(user, workspace):
    terms = RULE_SETS["veterans"].terms
    campaign = store.create(workspace, "Winter", "iten", 200, growth_terms=terms)
    store.join(workspace, campaign, sample_lists()[HAND])
    page = user.shell.go("campaigns", campaign.id).page
    league, lesson = page.controller, Effects(name="A lesson", counters={"experience": 3})
    side = league.league.side(1)
    league.add("A lesson", outcomes.ruling(league.context, side, trooper(page), lesson, "A test"))
    open_advance(page)
    return page


def test_real_dice_are_typed_or_clicked_and_one_result_is_kept(user, page):
    for key in "344":
        user.keys(key)
    user.click("Rolled 5")
    user.keys("1")
    user.keys("Return")
    user.button("Keep Dead eye: SV +2 → +3, price 21 → 22")
    user.click("Keep Hardened: Grit 4+ → 3+, price 21 → 26")
    assert (user.dialog, trooper(page).points, trooper(page).advances) == (None, 26, 1)
    with pytest.raises(Refusal, match="has no advance to take"):
        open_advance(page)
    user.shell.undo()
    assert (trooper(page).points, len(trooper(page).offer.offered)) == (21, 2)


def test_a_mistyped_die_is_taken_back(user, page):
    for key in ("3", "4", "4", "1", "Backspace"):
        user.keys(key)
    assert trooper(page).offer is None
    user.keys("5")
    assert [outcome.dice for outcome in trooper(page).offer.offered] == [(3, 4), (4, 5)]


def test_the_apps_roll_stands_when_the_choice_is_left_for_later(user, page):
    user.keys("R")
    offer = trooper(page).offer
    user.keys("Backspace")
    user.keys("R")
    user.click("Leave it for later")
    open_advance(page)
    assert trooper(page).offer == offer
    user.click(f"Keep {offer.offered[1].line}")
    assert trooper(page).marks == [offer.offered[1]]
