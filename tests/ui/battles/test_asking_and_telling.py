"""Standing answers, the log's working and the casualties, in the real window."""

from crusade_manager.app.battles import store
from crusade_manager.battle.setup import STANDARD
from crusade_manager.ui.battles.casualties import CasualtiesDialog


def start(player, **more):
    return player.start(game="dice-crusade", scenario="straight-fight", **more)


def test_a_new_battle_has_standing_answers_that_a_tick_takes_back(player):
    page = start(player)
    boxes = page.standing.boxes
    assert page.standing.isVisible()
    assert [box.text() for box in boxes.values() if not box.isChecked()] == [
        "Reactions", "Parries", "Rerolls", "Psy cards",
    ]  # fmt: skip
    player.click("Ask me about parries")
    stored = store.open_battle(player.user.shell.workspace, page.battle.id).players
    assert stored.standing_of(0) == ("reactions", "rerolls", "cards")
    assert "parries" in stored.standing_of(1)
    player.click("Ask me about parries")
    assert "parries" in page.battle.players.standing_of(0)


def test_the_log_shows_its_working_on_demand_and_the_result_its_casualties(player):
    page = start(player, seats=(STANDARD, STANDARD), options={"turns": 2})
    assert not page.standing.isVisible()
    assert "fires the" in player.log
    assert "Defence" not in player.log
    player.keys("W")
    assert "Defence" in player.log

    player.click("Casualties by turn…")
    dialog = player.user.shell.findChild(CasualtiesDialog)
    lost = sum(fate.lost for fate in page.battle.result.fates)
    assert len(dialog.map.picture.pieces) == lost > 0
    dialog.map.piece_clicked.emit(lost)
    assert dialog.rows.current_key() == dialog.map.choices.selected == lost
