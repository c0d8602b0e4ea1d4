"""A whole Veterans season from the window, by clicks and keys alone."""

from tests.league.club import HAND, NINE, SORE, TITHE, VELL
from tests.ui.campaigns.test_league_page import lose, table

TROOPER = "Stormtrooper 1"


def play_round(user, page, hand=lambda: None):
    """Enter each planned game. The side that joined first wins, and `hand` adds to the Hand's."""
    while fixtures := [*page.controller.league.fixtures.values()]:
        page.go("Games").select(fixtures[0])
        user.click("Enter the result")
        winner = page.controller.league.side(min(fixtures[0].sides)).name
        user.click(f"{winner} won")
        if winner == HAND:
            hand()
        user.click("Record the game")


def test_four_sides_play_a_season_to_its_champion_and_go_on_into_the_next(user):
    screen = user.shell.go("campaigns")
    user.click("Start a campaign")
    user.type(user.dialog.name, "Winter")
    user.click_row(user.dialog.terms, "Veterans")
    user.dialog.rounds.setValue(2)
    user.click("Start")
    page = screen.page
    for side in (HAND, SORE, NINE, TITHE):
        user.click("Add a side")
        user.click_row(user.dialog.lists, side)
        user.click("Join")

    def a_scar_a_death_and_an_advance():
        lose(user, TROOPER, 4)
        for key in "23":
            user.keys(key)
        lose(user, "Stormtrooper 2", 1)
        user.click(f"Advance for {VELL}")
        user.keys("R")
        user.click("Keep ")

    user.click("Pair round")
    user.click("Pair the round")
    play_round(user, page, a_scar_a_death_and_an_advance)
    sides = page.go("Sides")
    user.click_row(sides.builder.offers.list, "Stormtrooper")
    user.keys("Ctrl+Return")
    user.click("Pair round")
    user.click("Pair the round")
    play_round(user, page)
    user.click("End season")
    user.click("End the season")
    assert page.season_bar.advice.text().endswith(f"{SORE} is the champion.")
    assert table(page, "Side", "Won", "VP difference")[:2] == [(SORE, 2, 0), (HAND, 2, -2)]

    user.click("Start the next season")
    user.click("Start the season")
    assert set(table(page, "Played", "Points")) == {(0, 0)}
    league = page.controller.league
    hand = league.side(1)
    living = {figure.name: figure for figure in hand.living.values()}
    assert (living[VELL].advances, living[TROOPER].marks_named("scar")) == (1, ["Lame"])
    assert [figure.name for figure in hand.fallen.values()] == ["Stormtrooper 2"]
    assert hand.treasury == 4 + 30 - 21 + 30
    user.click("Pair round")
    user.click("Pair the round")
    play_round(user, page)
    assert (page.controller.league.season, table(page, "Played")) == (2, [(1,)] * 4)
