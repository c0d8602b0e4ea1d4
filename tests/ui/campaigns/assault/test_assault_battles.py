"""An assault's battles on the battle engine."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QPushButton

from crusade_manager.app.battles import campaign_link, store
from crusade_manager.app.campaigns.assault import battles
from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Table
from crusade_manager.games.asc.assault.engagement import Condition
from crusade_manager.games.asc.assault.facts import Joined, apply
from crusade_manager.games.asc.assault.sheets import battle_sheets
from crusade_manager.games.asc.assault.tabletop import TableEvent
from crusade_manager.games.asc.entries import TYRANIDS
from tests.ui.battles.conftest import Player as BattlePlayer
from tests.ui.battles.test_battle_games import own_orders, play


@pytest.fixture
def ambushed(user, player):
    """Squad Harrow meets two blips of Genestealers, which the bot plays."""
    player.start().meet("ambush", blip_N="ambush:left", blip_O="ambush:left")
    player.seat("tyranids")
    user.click("Face the Ambush")
    user.click("Begin the battle")
    return player.page


def lost_on_the_roster(page):
    """As the battle tags them: A1 is the first model of squad A."""
    lost = (row.key for row in page.go("Forces").models.rows if "Lost" in row.badges)
    return sorted(key.removeprefix("squad-").replace("/", "") for key in lost)


def lost_in(battle):
    return sorted(fate.name[-2:] for fate in battle.result.fates if fate.lost and fate.side == 0)


def test_an_ambush_is_fought_by_mouse_and_its_casualties_reach_the_roster(user, ambushed, qtbot):
    battle_player = BattlePlayer(user, qtbot)
    battle_player.click("Play on screen")
    play(battle_player, 2)
    user.shell.go("campaigns")
    battle_player.click("Resume the battle")
    play(battle_player, 400)
    battle = battle_player.page.battle
    assert any(order.at or order.target for order in own_orders(battle))
    user.click("Record it in the campaign")
    assert lost_on_the_roster(ambushed) == lost_in(battle) != []
    [fought] = ambushed.campaign.state.fought
    assert ambushed.campaign.state.vp == (0 if fought.won else -len(lost_in(battle)))
    with pytest.raises(Refusal):
        ambushed.battle_finished(battle)


def test_an_auto_resolved_battle_is_kept_and_undo_does_not_refight_it(user, ambushed, qtbot):
    user.click("Auto-resolve")
    qtbot.waitUntil(lambda: bool(ambushed.campaign.state.fought), timeout=60_000)
    after, workspace = ambushed.campaign.state, ambushed.workspace
    [summary] = store.latest_first(workspace)
    assert lost_on_the_roster(ambushed) == lost_in(store.open_battle(workspace, summary.id))
    user.click("Undo")
    assert lost_on_the_roster(ambushed) == []
    ambushed.go("Assault")
    user.click("Take its result")
    assert ambushed.campaign.state == after


def test_a_battle_begun_with_other_forces_is_not_resumed(user, ambushed, qtbot):
    BattlePlayer(user, qtbot).click("Companion")
    user.shell.go("campaigns")
    assert ambushed.controller.stored_battle().setup.companion
    user.click("Auto-resolve")
    assert "real table" in user.message
    user.click("Undo")
    user.click_row(ambushed.tab.moves, "Teleport Captain Orlan")
    user.click("Begin the battle")
    assert ambushed.controller.stored_battle() is None


def test_a_companions_marks_fill_in_the_battles_page(user, ambushed, qtbot):
    BattlePlayer(user, qtbot).click("Companion")
    page = user.shell.current.page
    assert not page.sides[1].cards
    assert not any(b.isVisible() for b in page.findChildren(QPushButton) if "Blip" in b.text())
    user.click("Reveal…")
    user.click("Reveal ")
    marine, tyranid = (page.controller.position.figures[n].name for n in (1, -1))
    for name in (f"{marine}: Out", f"{tyranid}: Out", "End the game", "The Marines withdrew"):
        user.click(name)
    user.click("Record it in the campaign")
    result = ambushed.campaign.state.current_battle().result
    assert (result.ending, [c.lost for c in result.conditions.values()]) == ("withdrew", [True] * 2)
    assert user.button("See the companion")
    ambushed.controller.record_result()
    fought = ambushed.campaign.state.fought[-1]
    assert (fought.ending, fought.marines_lost, fought.tyranids_lost) == ("withdrew", 1, 1)


def test_two_bots_play_to_the_end_in_the_window_and_can_be_paused(user, player, qtbot, monkeypatch):
    player.start().seat("space-marines", "tyranids")
    user.click("Pause")
    assert not player.page.controller.auto_player.running
    monkeypatch.setattr("crusade_manager.app.campaigns.assault.auto_player.WATCHING_PACE", 0)
    user.click("Let the bot play")
    qtbot.waitUntil(lambda: player.page.controller.view.verdict is not None, timeout=120_000)
    assert len(store.latest_first(player.page.workspace)) == len(player.state.fought) > 0


def test_against_the_bot_there_is_nobody_to_hand_over_to(user, ambushed):
    assert "Auto-resolve" in ambushed.tab.tyranids.empty
    user.click("Look at the bot's side")
    assert ambushed.curtain.isVisible()


@pytest.mark.parametrize("way", ["Play on screen", "Companion"])
def test_a_squad_that_is_held_back_stays_out_of_the_battle_on_screen(user, player, qtbot, way):
    player.start().meet("energy-cortex", squad_B="assault:left")
    player.choose("Attack")
    user.click("Begin the battle")
    page = player.page

    def hold(squad, who):
        user.click_row(page.tab.events, f"Hold back {player.state.name_of(squad)}")
        assert not user.dialog.confirm.isVisible()
        user.click(who)

    hold("squad-A", "The whole squad")
    hold("squad-B", "The whole squad")
    user.click(way)
    assert "at least one model must fight" in user.message.lower()
    hold("squad-A", "Nobody")
    BattlePlayer(user, qtbot).click(way)
    engine = store.engine_for(page.controller.stored_battle().setup)
    marines = [piece for piece in engine.picture(engine.start()).pieces if piece.side == 0]
    held = [p.tag[0] for p in marines if "held back" in p.marks]
    assert (held, len(marines)) == (([], 5) if way == "Companion" else (["B"] * 5, 10))
    assert marines[1].name == "Space Marine A2"
    user.shell.go("campaigns")
    user.click_row(page.tab.events, "Hold back")
    assert "has begun on screen" in user.message


def test_the_companion_takes_in_the_pages_marks_under_the_same_names(user, ambushed, qtbot):
    ambushed.controller.reveal(False, "N")
    members = ambushed.campaign.state.members
    marine, tyranid = members["squad-A/2"], members["blip-N/1"]
    user.click_row(ambushed.tab.marines, marine.name)
    BattlePlayer(user, qtbot).click("Companion")
    figures = user.shell.current.page.controller.position.figures
    assert [each.name for each in figures if each.out] == [marine.name]
    assert marine.name.endswith(" A2")
    assert {each.card.group for each in figures} == {"", "blip-N"}
    user.shell.go("campaigns")
    user.click_row(ambushed.tab.tyranids, tyranid.name)
    BattlePlayer(user, qtbot).click("Resume the battle")
    figures = user.shell.current.page.controller.position.figures
    assert [each.name for each in figures if each.out] == [marine.name, tyranid.name]


def out_on_cards(user):
    return [f.name[-2:] for f in user.shell.current.page.controller.position.figures if f.out]


def lost_on_the_page(page):
    return [row.title[-2:] for row in page.tab.marines.rows if "Lost" in row.badges]


def test_the_page_and_the_companion_keep_one_set_of_marks(user, ambushed, qtbot):
    cards = BattlePlayer(user, qtbot)
    user.click_row(ambushed.tab.marines, "Space Marine A3")
    cards.click("Companion")
    cards.click("Space Marine A4: Out")
    user.shell.go("campaigns")
    assert lost_on_the_page(ambushed) == ["A3", "A4"]
    assert len(ambushed.controller.view.table.battle.result.conditions) == 2
    ambushed.controller.mark_event(TableEvent("cross", "squad-A/3"))
    ambushed.controller.mark_event(TableEvent("cross", "squad-A/2"))
    ambushed.controller.mark_event(TableEvent("cross", "squad-A/5"))
    user.click("Undo")
    assert lost_on_the_page(ambushed) == ["A2", "A4"]
    user.shell.go("battles")
    qtbot.waitUntil(lambda: out_on_cards(user) == ["A2", "A4"])
    cards.click("Space Marine A2: Out")
    user.shell.go("campaigns")
    ambushed.controller.mark_event(TableEvent("cross", "squad-A/2"))
    cards.click("Resume the battle")
    assert out_on_cards(user) == ["A2", "A4"]
    for name in ("Space Marine A2: Out", "End the game", "The Marines withdrew"):
        cards.click(name)
    user.click("Record it in the campaign")
    assert lost_on_the_page(ambushed) == ["A4"]
    ambushed.controller.record_result()
    assert (lost_on_the_roster(ambushed), ambushed.campaign.state.vp) == (["A4"], -1)
    user.shell.go("battles")
    notes = [label.text() for label in user.shell.current.findChildren(QLabel)]
    assert any("has copied these marks" in note for note in notes)


def test_a_blip_keeps_its_losses_face_down_and_a_reveal_can_be_undone(user, ambushed, qtbot):
    controller = ambushed.controller
    BattlePlayer(user, qtbot).click("Companion")
    user.shell.go("campaigns")
    controller.mark_event(TableEvent("cross", "blip-N/1"))
    controller.reveal(False, "N")
    user.click("Undo")
    assert controller.view.face_down == 2
    BattlePlayer(user, qtbot).click("Resume the battle")
    assert out_on_cards(user) == []
    user.shell.current.page.controller.bring_in("blip-N")
    qtbot.waitUntil(lambda: len(out_on_cards(user)) == 1)
    user.shell.go("campaigns")
    controller.set_ending("withdrew", False)
    controller.record_result()
    assert ambushed.campaign.state.fought[-1].tyranids_lost == 1


def test_a_companion_that_was_stored_without_the_pages_marks_drops_none(user, ambushed):
    controller = ambushed.controller
    controller.mark_event(TableEvent("cross", "squad-A/3"))
    battle = battles.start(ambushed.workspace, ambushed.campaign, controller.seating, True)
    origin = replace(battle.summary.origin, holds_marks=False)
    campaign_link.start(ambushed.workspace, origin, battle.setup, battle.players)
    controller.update()
    assert lost_on_the_page(ambushed) == ["A3"]


def test_a_model_keeps_its_tag_after_a_loss_and_a_blind_one_is_printed_so(user, player, qtbot):
    controller = player.start().page.controller
    player.meet("ambush", blip_N="ambush:left")
    controller.amend("squad-A/2", Condition(lost=True), False)
    controller.amend("squad-A/3", Condition(marks=("blinded",)), False)
    user.click("Face the Ambush")
    user.click("Begin the battle")
    name = player.state.members["squad-A/3"].name
    sheet = next(battle_sheets(controller.view))
    rows = [row for b in sheet.blocks if isinstance(b, Table) for rows in b.groups for row in rows]
    [row] = (row for row in rows if name in str(row[1]))
    assert ("only" in str(row[1]), row[2]) == (True, "1")
    BattlePlayer(user, qtbot).click("Companion")
    card = user.shell.current.page.controller.position.figures[1].card
    assert (card.name, card.stats[-7:]) == (name, "Speed 1")
    assert "Speed 1" in card.about
    assert card.detail.startswith("Blinded")


def test_the_blips_are_placed_again_one_after_another(user, player, qtbot):
    player.start().meet("ambush", blip_N="ambush:left", blip_O="ambush:left")
    user.click("Face the Ambush")
    user.click("Begin the battle")
    player.page.controller.look_as(TYRANIDS)
    for sections in ((3, 4), (5, 3)):
        user.click("Place the blips…")
        qtbot.waitUntil(user.dialog.pieces.hasFocus)
        for keys in (*map(str, sections), "Return"):
            user.keys(keys)
        assert tuple(player.state.current_battle().placed.values()) == sections


def test_an_assault_that_was_stored_without_tags_keeps_its_numbers(player):
    entries = player.start().page.campaign.journal.entries
    state = player.state.copy()
    state.forces.clear()
    joined = next(entry.fact for entry in entries if isinstance(entry.fact, Joined))
    apply(state, replace(joined, tagged=False))
    assert player.state.members["squad-A/2"].name == "Space Marine A2"
    assert (
        state.members["squad-A/2"].name
        == state.members["squad-A/2"].tagged_name
        == "Space Marine 1"
    )
    assert all(m.tagged_name.endswith(m.tag) for m in player.state.members.values())
