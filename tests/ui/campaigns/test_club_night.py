"""A club's evening at 1280×720: floods of advances, the final, and what stays in view."""

from PySide6.QtWidgets import QApplication, QMenu

from crusade_manager.app.campaigns.league import seasons
from crusade_manager.core.lists import change_unit
from crusade_manager.league import experience
from tests.league.club import HAND, SORE, VELL
from tests.ui.campaigns.test_after_a_game import in_view
from tests.ui.campaigns.test_league_page import casualty, lose, record_between
from tests.ui.campaigns.test_muster import TROOPER, figure, league_page, planned
from tests.ui.campaigns.test_season import VETERANS, opened, pair, play


def quiet_games(page, number):
    for _ in range(number):
        page.controller.enter_result_between((1, 2))
        page.controller.record_result()


def row_in_view(rows, key):
    QApplication.processEvents()
    QApplication.processEvents()
    return rows.viewport().rect().contains(rows.visualRect(rows.index_of(key)).center())


def test_a_flood_of_advances_is_rolled_at_once_and_chosen_by_one_key_each(user):
    page = league_page(user)
    quiet_games(page, 2)
    record_between(user)
    user.click("Take them…")
    user.click("Roll them all")
    first, second = (row.title for row in user.dialog.list.rows[1:3])
    for key in "AB":
        user.keys(key)
    user.keys("Escape")
    user.keys("Ctrl+Return")
    assert (figure(page, first).advances, figure(page, second).advances) == (1, 1)
    league = page.controller.league
    waiting = [f for side in league.active for f in experience.waiting(league, side)]
    rolled = sum(each.offer is not None for each in waiting)
    assert 0 < rolled < len(waiting)
    user.click(f"{len(waiting)} to advance…")
    user.click("Roll them all")
    assert page.controller.undo_labels()[0] == f"Roll {len(waiting) - rolled} advances"
    user.keys("B")
    assert user.dialog.list.rows[1].title == waiting[1].name
    assert figure(page, waiting[0].name).advances == 1


def test_a_die_too_many_changes_nothing_and_an_odd_winner_is_queried(user):
    page = league_page(user)
    record_between(user)
    lose(user, TROOPER)
    for key in "612":
        user.keys(key)
    assert casualty(page, TROOPER).loss.dice == (6,)
    user.click(f"{HAND} won")
    assert page.post_game.consequences.problem.text().startswith(f"{HAND} wins with fewer VP")
    assert user.button("Record the game").isEnabled()


def test_the_game_just_recorded_is_shown_and_the_final_says_what_it_decides(user):
    page = opened(user, growth_terms=VETERANS, rounds=1, final=True)
    pair(user)
    for _ in range(2):
        user.click("Enter the result")
        assert page.post_game.round.text() == "Round 1 of 1"
        user.click(f"{page.controller.league.side(min(page.post_game.controller.armies)).name} won")
        user.click("Record the game")
    assert page.tab.played.about.text().startswith("Game 2, round 1")
    page.controller.enter_result(seasons.plan_final(page.controller))
    assert page.post_game.round.text() == "The final"
    assert page.post_game.title_at_stake.text().startswith("The winner takes the title. ")


def test_swiss_pairs_the_winners_by_what_they_can_field(user):
    page = opened(user, growth_terms=VETERANS)
    pair(user)
    play(page)
    record_between(user, HAND, SORE)
    lose(user, VELL, 2)
    user.keys("R")
    user.click("Record the game")
    games, _ = seasons.proposed_round(page.controller.context, "swiss", {3, 4})
    own = {each.side: each.own for each in games[0].balances}
    assert own[1] == sum(each.points for each in page.controller.league.side(1).fit) < 180
    assert games[0].strengths.endswith(f"{HAND} is the underdog.")


def test_the_hired_and_the_hire_box_stay_in_view_above_a_drafts_warning(user):
    user.shell.resize(1280, 720)
    page = league_page(user)
    sides = page.go("Sides")
    for _ in range(2):
        user.click_row(sides.builder.offers.list, "Stormtrooper")
    assert row_in_view(sides.builder.roster.list, sides.builder.key)
    problems = [row.title for row in sides.builder.roster.problems.list.rows]
    assert problems[0] == "The draft costs 38 more than the treasury holds."
    assert not any("over the limit" in problem for problem in problems)
    pane = planned(page).panes[0]
    user.click_row(pane.list, VELL)
    user.pick(pane.hire, "Stormtrooper")
    assert pane.list.rows[0].title.startswith("Hired")
    assert row_in_view(pane.list, pane.list.rows[0].key)
    assert in_view(pane.hire)


def test_gear_is_given_from_the_stash(user):
    page = league_page(user)
    quiet_games(page, 1)
    sides, trooper = page.go("Sides"), figure(page, TROOPER).enlisted.unit
    gear = tuple(item for item in trooper.gear if item != "hellgun")
    sides.editor.edit(change_unit(sides.editor.army, trooper.key, gear=gear), "Disarm")
    user.click("Confirm")
    user.click("Treasury")
    user.click("Give it to…")
    menu = sides.treasury.findChild(QMenu)
    next(action for action in menu.actions() if action.text() == "Kade").trigger()
    menu.close()
    user.keys("Return")
    assert "hellgun" in sides.editor.army.unit(figure(page, "Kade").key).gear
    assert sides.editor.cost == 0


def test_a_new_league_can_have_a_final(user):
    screen = user.shell.go("campaigns")
    user.click("Start a campaign")
    user.click("The top two play a final")
    user.click("Start")
    assert screen.page.controller.league.terms.final


def test_tab_goes_round_the_whole_window_and_reaches_the_date(user):
    page = league_page(user)
    record_between(user)
    user.keys("Tab", page.post_game.consequences.record)
    assert not page.isAncestorOf(user.shell.focusWidget())
    while not page.isAncestorOf(user.shell.focusWidget()):
        user.keys("Tab")
    assert user.shell.focusWidget() is page.post_game.day
