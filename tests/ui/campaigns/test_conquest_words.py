"""What the window says about the map, away from the Map tab."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles.report import briefing
from crusade_manager.app.campaigns.league.map_editor import MapEditor
from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.league import conquest, rosters
from crusade_manager.league.facts import Adjusted, Muster
from crusade_manager.league.map_symbols import emblem
from tests.league.club import HAND, SORE, TITHE, sample_lists
from tests.ui.campaigns.test_map import opened, win, words


@pytest.fixture
def page(user):
    return opened(user)


def test_a_played_game_says_what_became_of_its_territory(user, page):
    name = page.controller.league.territories[win(page.controller)].name
    games = page.go("Games")
    user.click_row(games.list, HAND)
    assert games.played.stake.text() == f"{HAND} took {name} from {SORE}."
    kept = MapEditor(page.controller).lost_with_a_new_map()
    assert "The table is ranked by territories, so its order may change." in kept


def test_retiring_coming_back_and_joining_late_say_what_land_is_held(user, page):
    controller = page.controller
    controller.plan((1, 2))
    home = controller.league.territories[controller.league.homes[1]].name
    controller.join(sample_lists()[TITHE])
    late = controller.league.territories[controller.league.homes[4]].name
    assert user.message.startswith(f"{TITHE} joins late, so its one territory is its home, {late}.")
    page.go("Sides")
    user.click("Retire")
    assert f"gives up 3 territories. {HAND} v {SORE} is cancelled." in user.message
    user.click("Bring back")
    assert user.message == f"{HAND} is back, and holds only {home}."


def test_the_table_leads_with_territories_and_its_charts_have_the_maps_emblems(page):
    win(page.controller)
    tab = page.go("Standings")
    header = tab.table.horizontalHeader()
    assert (
        tab.table.model().headerData(header.logicalIndex(3), header.orientation()) == "Territories"
    )
    drawn = {series.name: series.emblem for series in tab.charts[0].chart.series}
    assert drawn == {side.name: emblem(side.id) for side in page.controller.league.active}


def test_a_battle_names_its_stake_and_its_defender(user, page):
    controller = page.controller
    fixture = controller.plan((1, 2))
    controller.choose_scenario(fixture, "aboard-the-hulk", 1)
    page.go("Games")
    user.click("Fight it")
    stake = conquest.stake_of(controller.league, fixture)
    assert conquest.in_words(controller.league, stake) in words(user.dialog)
    assert (stake.attacker, user.dialog.defender.currentText()) == (1, SORE)
    assert f"Defender: {SORE}" in str(briefing(user.dialog.planned()[0]))


def test_a_cheaper_recruit_shows_its_working(page):
    controller = page.controller
    win(controller)
    for territory in controller.league.territories_of(1):
        MapEditor(controller).change(territory.id, "boon", "recruit")
    controller.add("A gift", Adjusted(side=1, reason="A gift", treasury=99))
    army = rosters.roster(controller.context, controller.league.side(1))
    recruit = replace(army.units[-1].kit, key=99)
    RosterEditor(controller, 1).edit(replace(army, units=(*army.units, recruit)), "Recruit")
    editor = RosterEditor(controller, 1)
    price, boon = editor.lines
    assert (price.cost, boon.cost) == (controller.league.side(1).figures[-1].points, -5)
    assert boon.text.startswith("A cheaper recruit from")
    assert editor.cost_in_words.startswith(f"Costs {price.cost - 5}, after 5 off for a boon.")


def test_a_lone_player_is_told_of_free_hires_and_is_marked_in_the_table(user):
    page = opened(user, sides=(HAND,))
    controller = page.controller
    controller.join(sample_lists()[SORE], bot=True)
    fixture = controller.plan((1, 2))
    controller.muster(fixture, Muster(side=2))
    controller.muster(controller.league.fixtures[1], Muster(side=1, benched=(2, 3, 4)))
    advice = page.season_bar.advice
    assert "points of free hires" in advice.text()
    assert advice.text().startswith(f"You face {SORE}.")
    assert advice.wordWrap()
    assert page.go("Standings").table.rows[0][2] == "You"
    user.click("Hire", page.season_bar)
    assert page.tab.fixture.id == fixture.id
