"""What an organiser is shown before a round and between seasons, and after a hand-over."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from crusade_manager.app.battles.report import briefing
from crusade_manager.app.campaigns.club import intake
from crusade_manager.app.campaigns.league import battles
from crusade_manager.league import conquest, results
from crusade_manager.league.facts import Adjusted, Loss
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.map_symbols import wash_of
from crusade_manager.ui.campaigns.league.map import painting
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.rows import RowList
from tests.league.club import HAND, NINE, SORE
from tests.ui.campaigns.test_season import opened, play, titles
from tests.ui.test_fit import faults

RESULT = f'winner = "{HAND}"\n[[side]]\nname = "{HAND}"\n[[side]]\nname = "{SORE}"\n'


@pytest.fixture
def page(user):
    return opened(user, growth_terms=RULE_SETS["conquest"].terms, rounds=1)


def wound_vell(controller):
    draft = results.blank_draft(controller.context, controller.plan((1, 2)))
    hurt = replace(draft.sides[0], losses=(Loss(figure=1, dice=(2,), scar_dice=(4, 4)),))
    game = results.settle(controller.context, replace(draft, sides=(hurt, draft.sides[1])))
    controller.add("A game", game)
    assert controller.league.side(1).figure(1).status == "misses-next-game"


def test_the_pairing_on_a_map_shows_what_is_fielded_and_the_underdog(user, page):
    wound_vell(page.controller)
    user.click("Pair round")
    dialog, hand = user.dialog, page.controller.league.side(1)
    fit = str(hand.value - hand.figure(1).points)
    assert dialog.here.rows[0].trailing == fit
    game = next(row for row in dialog.games.rows if HAND in row.title)
    assert fit in game.detail
    assert f"{HAND} is the underdog." in game.detail
    assert sum(" attacks " in title for title in titles(dialog.games)) == 2


def test_a_seasons_end_warns_of_the_inbox_and_enter_confirms(user, page, tmp_path):
    assert not page.tab.charts[0].isVisible()
    user.click("Pair round")
    user.keys("Return", user.dialog.here)
    assert len(page.controller.league.fixtures) == 2
    play(page)
    assert not [
        b for b in page.findChildren(QPushButton) if "Forecast" in b.text() and b.isVisible()
    ]
    (tmp_path / "late.toml").write_text(RESULT)
    page.take_in(intake.read_files([tmp_path / "late.toml"]))
    QApplication.processEvents()
    rows = page.tab.list
    assert user.shell.toast.x() > rows.mapTo(user.shell, rows.rect().topRight()).x()
    warning = "This does not count the 1 change waiting in your inbox."
    user.click("End season")
    assert user.dialog.warning.text.text() == warning
    user.click("End the season")
    user.click("Start the next season")
    dialog = user.dialog
    QApplication.processEvents()
    assert dialog.warning.text.text() == warning
    assert (dialog.sides.verticalScrollBar().maximum(), [*faults(dialog)]) == (0, [])
    user.keys("Space", dialog.sides)
    assert dialog.fit.text().startswith(f"{HAND} will retire.")
    user.keys("Return", dialog.sides)
    assert (page.controller.league.season, len(page.controller.league.active)) == (2, 3)


def test_a_hand_over_says_what_the_bot_did_and_when_one_person_is_left(user):
    page = opened(user, (HAND, SORE, NINE), growth_terms=RULE_SETS["veterans"].terms)
    controller = page.controller
    wound_vell(controller)
    controller.add("A gift", Adjusted(side=1, reason="A gift", treasury=40))
    had = controller.league.side(1).treasury
    controller.toggle_bot(controller.league.side(1))
    assert user.message.startswith(f"A bot now runs {HAND}.")
    assert f"{HAND} recruits" in user.message
    assert f"from {had} to {controller.league.side(1).treasury}." in user.message
    assert "solo" not in user.message
    controller.toggle_retired(controller.league.side(2))
    assert f"Only {NINE} has a player now, so this is a solo campaign" in user.message


def test_a_late_click_on_the_bots_cancel_meets_no_button(user):
    page = opened(user, (HAND, SORE))
    page.controller.toggle_bot(page.controller.league.side(2))
    page.controller.plan((1, 2))
    bar = page.season_bar
    bar.bots.busy_changed.emit(True)
    QApplication.processEvents()
    cancel = user.button("Cancel", bar)
    spot = cancel.mapTo(bar, cancel.rect().center())
    bar.bots.busy_changed.emit(False)
    QApplication.processEvents()
    assert not isinstance(bar.childAt(spot), QPushButton)


def test_a_battles_briefing_names_the_territory(user, page):
    controller = page.controller
    fixture = controller.plan((1, 2))
    page.go("Games")
    user.click("Fight it")
    battle = user.dialog.create_battle()
    (told,) = dict(briefing(battle.setup, battle.summary.origin))["At stake"]
    league = controller.league
    assert told.startswith(conquest.in_words(league, conquest.stake_of(league, fixture)))
    assert battles.fixture_of(controller.campaign, battle) == fixture


def test_a_list_that_has_joined_is_marked_and_passed_over(user):
    opened(user, (HAND, SORE))
    user.click("Add a side")
    lists = user.dialog.lists
    joined = {row.title: row.key for row in lists.rows if "Joined" in row.badges}
    assert joined.keys() == {HAND, SORE}
    assert lists.current_key() not in (None, *joined.values())


def test_ctrl_enter_goes_to_a_test_that_is_still_to_take(user):
    page = opened(user, (HAND, SORE))
    page.controller.enter_result_between((1, 2))
    casualty = page.post_game.panes[1].rows[1]
    casualty.lost.click()
    user.keys("Ctrl+Return", page.post_game.winner)
    assert casualty.lost.hasFocus()


def test_the_sides_tab_opens_at_its_top_and_a_maps_borders_scroll_with_their_pane(user, page):
    rows = page.go("Sides").builder.roster.list
    QApplication.processEvents()
    assert rows.verticalScrollBar().value() == 0
    tab = page.go("Map")
    tab.view.select(1)
    user.click("Edit", tab)
    borders = tab.form.borders
    QTest.qWait(50)
    user.keys("End", borders)
    assert borders.verticalScrollBar().maximum() == 0
    last = borders.visualRect(borders.currentIndex()).center()
    assert borders.viewport().visibleRegion().contains(last)


def test_unowned_land_is_grey_in_the_dark():
    assert painting._colour(wash_of(0), True).hslSaturation() == 0


def test_an_empty_list_shows_that_it_has_the_focus(user):
    rows = RowList("Nothing")
    rows.setParent(user.shell)
    rows.show()
    user.keys("Down", rows)
    assert rows.grab().toImage().pixelColor(1, rows.height() // 2) == colour("accent")
