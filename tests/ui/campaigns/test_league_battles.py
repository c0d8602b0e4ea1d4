import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import campaign_link
from crusade_manager.app.battles import store as battles
from crusade_manager.app.campaigns import store
from crusade_manager.core.errors import Refusal
from tests.league.club import HAND, SORE, TITHE, sample_lists
from tests.ui.battles.conftest import Player
from tests.ui.battles.inputs import counting_inputs
from tests.ui.battles.test_battle_games import play


@pytest.fixture
def page(user, workspace):
    workspace.set_setting("battle-pace", 0)
    campaign = store.create(workspace, "Winter", "iten", 200)
    for side in (HAND, SORE, TITHE):
        campaign = store.join(workspace, campaign, sample_lists()[side])
    return user.shell.go("campaigns", campaign.id).page


def planned(page, *sides):
    page.controller.plan(sides)
    return page.go("Games")


def start(user, way):
    user.click(way)
    user.dialog.board.seed_box.setValue(1)
    user.click("Start")
    return user.shell.current.page


def auto_resolve(user, qtbot):
    fight = start(user, "Auto-resolve")
    qtbot.waitUntil(lambda: fight.battle.result is not None and not fight.busy, timeout=120_000)
    return fight.battle


def test_an_auto_resolved_game_fills_in_the_post_game_page_once(user, page, qtbot):
    games = planned(page, 1, 2)
    user.click_row(games.panes[0].list, "Kade")
    user.click("Fight it")
    battle = auto_resolve(user, qtbot)
    assert "Kade" not in [unit.name for unit in battle.setup.sides[0].army.units]
    user.click("Record it in the campaign")
    user.click("Roll the rest")
    user.click("Record the game")
    game, fates = page.campaign.journal.entries[-1].fact, battle.result.fates
    losses = [loss for side in game.sides for loss in side.losses]
    assert sorted(loss.name for loss in losses) == sorted(f.name for f in fates if f.lost)
    assert tuple(side.vp for side in game.sides) == battle.result.vp
    assert game.winner == battle.result.winner + 1
    figures = {
        f.name: f for side in page.controller.league.sides.values() for f in side.figures[::-1]
    }
    assert (figures["Orm"].kills, figures["Kade"].games) == (
        next(fate.kills for fate in fates if fate.name == "Orm"),
        0,
    )
    assert campaign_link.taken(page.workspace, page.campaign, battle.id)
    page.battle_finished(battle)
    assert page.post_game is None
    with pytest.raises(Refusal, match="recorded already"):
        page.controller.add("Again", game)
    user.shell.undo()
    user.click("Enter the result")
    assert page.post_game.controller.game.source == battle.id


def test_an_unplanned_game_is_fought_as_a_companion_resumed_and_discarded(user, page):
    user.click("Record a game")
    for side in (HAND, TITHE):
        user.click_row(user.dialog.sides.list, side)
    user.click("Fight it in the app")
    battle = start(user, "Companion").battle
    assert (battle.setup.companion, battle.summary.sides) == (True, (HAND, TITHE))
    user.shell.go("campaigns")
    games = page.go("Games")
    assert not games.scenario_bar.isEnabled()
    user.click("Resume the battle")
    assert user.shell.current.page.battle.id == battle.id
    user.shell.go("campaigns")
    user.click("Discard the battle")
    assert games.scenario_bar.isEnabled()
    assert battles.latest_first(page.workspace) == []


def test_the_scenario_and_its_defender_go_with_the_game(user, page):
    games = planned(page, 3, 1, 2)
    user.pick(games.scenario_bar.scenario, "Fort Apache")
    user.pick(games.scenario_bar.defender, HAND)
    user.click("Fight it")
    assert not user.dialog.scenario.isEnabled()
    setup = start(user, "Companion").battle.setup
    assert (setup.scenario, setup.options["defender"]) == ("fort-apache", 2)
    assert [side.army.limit for side in setup.sides] == [200, 210, 200]


def test_a_blip_hunt_is_recorded_for_all_of_its_hunters(user, workspace, qtbot):
    workspace.set_setting("battle-pace", 0)
    campaign = store.create(workspace, "Hunt", "dice-crusade", 1000)
    for army in list(sample_lists("dice-crusade").values())[:2]:
        campaign = store.join(workspace, campaign, army)
    page = user.shell.go("campaigns", campaign.id).page
    user.pick(planned(page, 1, 2).scenario_bar.scenario, "Blip Hunt")
    user.click("Fight it")
    user.dialog.options.editors["blips"].widget.setValue(2)
    result = auto_resolve(user, qtbot).result
    user.click("Record it in the campaign")
    for pane in page.post_game.panes:
        assert not pane.override.isChecked()
        for casualty in pane.rows:
            casualty.roll()
    user.click("Record the game")
    assert result.winner is not None
    assert [(side.won, side.vp) for side in page.controller.league.active] == [
        (1, vp) for vp in result.vp
    ]


def test_a_companion_game_from_before_the_cards_is_played_to_its_end_and_recorded(
    user, page, qtbot
):
    player = Player(user, qtbot)
    planned(page, 1, 3)
    user.click("Fight it")
    user.dialog.options.editors["turns"].widget.setValue(1)
    new = start(user, "Companion").battle
    setup = replace(new.setup, by_marks=False)
    player.open(campaign_link.start(page.workspace, new.summary.origin, setup, new.players).id)
    play(player, 300)
    result = player.page.battle.result
    user.click("Record it in the campaign")
    if page.post_game.controller.untested():
        user.click("Roll the rest")
    user.click("Record the game")
    game = page.campaign.journal.entries[-1].fact
    assert tuple(side.vp for side in game.sides) == result.vp
    assert sum(len(side.losses) for side in game.sides) == sum(f.lost for f in result.fates)


def test_a_whole_companion_game_reaches_the_league_by_marks_alone(user, page):
    planned(page, 1, 3)
    user.click("Fight it")
    companion = start(user, "Companion")
    turns = (
        ("Chaos Cultist 1: Out", "Stormtrooper 2: Out", "Next turn"),
        ("Kade: Down", "Sister Ash", "Tally: Out", "Next turn"),
        ("Kade: Down", "Hask", "Kade: Out", "Red Yeva: Out", "Next turn"),
        ("Inquisitor Vell", "Skarn the Collector: Out", "End the game", f"{HAND} won"),
    )
    inputs = []
    for clicks in turns:
        with counting_inputs(user.shell) as made:
            for name in clicks:
                user.click(name)
        inputs.append(len(made))
    assert inputs == [3, 4, 5, 4]
    assert companion.battle.result.turns == 4
    user.click("Record it in the campaign")
    user.click("Roll the rest")
    user.click("Record the game")
    assert user.shell.go("battles").page.result.campaign.text() == "Back to the campaign"
    game, league = page.campaign.journal.entries[-1].fact, page.controller.league
    assert [sorted(loss.name for loss in side.losses) for side in game.sides] == [
        ["Kade", "Stormtrooper 2"],
        ["Chaos Cultist 1", "Red Yeva", "Skarn the Collector", "Tally"],
    ]
    assert (game.winner, [side.vp for side in game.sides]) == (1, [4, 2])
    kills = {f.name: f.kills for side in league.sides.values() for f in side.figures if f.kills}
    assert kills == {"Sister Ash": 1, "Inquisitor Vell": 1, "Hask": 1}


def test_restoring_an_earlier_battle_leaves_the_game_with_its_newer_one(user, page, workspace):
    planned(page, 1, 2)
    user.click("Fight it")
    old = start(user, "Play").battle
    origin = old.summary.origin
    new = campaign_link.start(workspace, origin, old.setup, old.players)
    user.click("Bin (1)")
    user.click("Restore")
    assert len(workspace.documents(battles.BATTLE)) == 2
    assert campaign_link.find(workspace, origin.campaign, origin.fixture).id == new.id
