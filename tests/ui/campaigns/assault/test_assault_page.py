from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit

from crusade_manager.app.campaigns import transfer
from crusade_manager.app.campaigns.assault import printouts
from crusade_manager.app.campaigns.assault.players import Seating
from crusade_manager.app.workspace import Workspace
from crusade_manager.games.asc.assault import sheets
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.ui.campaigns.assault.battle_tab import BattleTab
from crusade_manager.ui.widgets.rows import RowList

_KEEN = ("explore", "clear", "resolve", "take", "attack", "free")


def on_screen(shell):
    """Every word that the window shows or would say."""
    QApplication.processEvents()
    words = [w.text() + w.toolTip() for w in shell.findChildren(QLabel) if w.isVisible()]
    words += (w.text() + w.toolTip() for w in shell.findChildren(QAbstractButton) if w.isVisible())
    words += (w.toPlainText() for w in shell.findChildren(QPlainTextEdit) if w.isVisible())
    words += (r.spoken for w in shell.findChildren(RowList) if w.isVisible() for r in w.rows)
    return " ".join(words)


def on_paper(page, layout):
    printed = printouts.render(page.workspace, page.controller.view, "Kraken", layout, "a4")
    assert not printed.missing
    return " ".join(
        " ".join(p.extract_text() for p in PdfReader(BytesIO(printed.pdf)).pages).split()
    )


def test_a_300_point_assault_is_played_to_victory(user, player, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 3)
    user.shell.go("campaigns")
    user.click("New campaign")
    user.pick(user.dialog.game, "Advanced Space Crusade")
    user.pick(user.dialog.sizes, "300 points")
    user.click("Start")
    for side, force in (("Space Marines", "First Boarding Party"), ("Tyranids", "Sleeping Hive")):
        user.click(f"Choose the {side}")
        assert len(user.dialog.lists.rows) == 4
        user.click_row(user.dialog.lists, force)
        user.click("Join")
    player.drag("squad-B", "recon:left")
    player.drag("squad-A", "assault:left")
    user.click("Finish setting up")
    user.click("Show the Tyranids' side")
    user.click("Draw the bought blips")
    for blip, box in zip(player.state.in_box("hive"), ("ambush", "first-wave"), strict=False):
        player.drag(blip, f"{box}:left")
    page = player.page
    for _ in range(200):
        if page.controller.view.verdict:
            break
        if page.curtain.isVisible():
            user.click("Show the Tyranids' side")
        elif isinstance(page.tab, BattleTab):
            user.click("Board cleared")
            user.click("Record the result")
        elif wanted := [m for m in page.tab.moves.rows if m.key.kind in _KEEN]:
            player.choose(wanted[0].title)
        elif steps := [
            m for m in page.controller.view.moves if m.box == "recon:left" and not m.swap
        ]:
            player.drag(steps[0].counter, "recon:left")
        else:
            user.click(page.tab.onward.text())
    assert page.tab.title.text() == "Victory for First Boarding Party"
    ledger = page.go("Victory Points").ledger.rows
    assert ledger[-1][3] == page.campaign.state.vp >= 30
    assert "Victory for First Boarding Party" in on_paper(page, "report")


def test_legal_moves_light_up_and_an_illegal_one_is_explained(user, player):
    player.start().arrange("marine-deployment", {"squad-A": "assault:left"})
    boards, left = player.boards, Qt.MouseButton.LeftButton
    QTest.mouseClick(boards, left, pos=boards.rects.counters["squad-A"].center().toPoint())
    assert {move.box for move in boards.spots()} == {"reserves", "recon:left"}
    boards.grab()
    QTest.mouseClick(boards, left, pos=boards.rects.boxes["assault:right"].center().toPoint())
    assert "through Reserves" in user.message
    player.drag("squad-A", "recon:left")
    player.drag("squad-A", "assault:left")
    assert "already moved" in user.message
    assert player.state.boxes["squad-A"] == "recon:left"


def test_counters_move_by_keyboard(user, player):
    player.start().arrange(
        "marine-deployment", {"squad-B": "assault:right", "squad-A": "recon:right"}
    )
    for key in ("B", "Return", "Up", "Return"):
        user.keys(key, player.boards)
    assert (player.state.boxes["squad-B"], player.state.boxes["squad-A"]) == (
        "recon:right",
        "assault:right",
    )
    for key in ("Down", "Down", "Return", "Left", "Escape", "Return", "Left", "Return"):
        user.keys(key, player.boards)
    assert player.state.boxes["squad-C"] == "assault:left"
    user.keys("Ctrl+Return", player.boards)
    assert player.state.clock.stage == "exploration"


def test_the_hive_network_is_hidden_on_screen_in_the_log_and_on_paper(user, player):
    player.start().arrange("tyranid-deployment", {"blip-A": "hive", "blip-I": "first-wave:left"})
    page = player.page
    user.keys("Ctrl+Shift+H", page.eyes)
    assert "Blip" not in on_screen(user.shell)
    user.click("Show the Tyranids' side")
    player.drag("blip-A", "first-wave:right")
    assert "Blip A" in on_screen(user.shell)
    assert "teleports to right First Wave" in on_paper(page, "report")
    user.shell.go("lists")
    user.shell.go("campaigns")
    assert set(player.boards.rects.counters) == {"squad-A", "squad-B", "squad-C"}
    player.meet("energy-cortex")
    player.choose("Attack")
    user.click("Begin the battle")
    for tab in ("Log", "Victory Points", "Forces", "Assault"):
        page.go(tab)
        assert "Blip" not in on_screen(user.shell)
    assert not page.tab.tiles.isVisible()
    assert not any(
        "Blip" in on_paper(page, layout) for layout in printouts.layouts(page.controller.view)
    )
    user.click("Hand over to the Tyranids")
    user.click("Show the Tyranids' side")
    assert len(page.tab.tiles.tiles) == 7
    page.tab.grab()
    assert "Blip I (Zoat)" in on_paper(page, "battle")


def test_casualties_are_clicked_off_and_survive_closing(user, player, open_shell, library_path):
    player.start().meet("ambush", blip_A="ambush:left")
    user.click("Face the Ambush")
    user.click("Begin the battle")
    for model in ("Space Marine A2", "Space Marine A3", "Space Marine A4", "Space Marine A3"):
        user.click_row(player.page.tab.marines, model)
    user.click("Withdrew")
    assert "−2 VP" in player.page.tab.tally.text()
    workspace = Workspace(library_path)
    later = open_shell(workspace)
    page = later.shell.go("campaigns", player.page.campaign.id).page
    later.click("Record the result")
    lost = [row.title for row in page.go("Forces").models.rows if "Lost" in row.badges]
    assert (lost, page.campaign.state.vp) == (["Space Marine A2", "Space Marine A4"], -2)
    [roster] = sheets.rosters(page.controller.view)
    assert repr(roster).count("crossed=1") == 2
    workspace.close()


def test_a_squad_that_is_held_back_outlives_a_wipe_out(user, player):
    player.start().meet("energy-cortex", squad_B="assault:left")
    player.choose("Attack")
    user.click("Begin the battle")
    tab, squad = player.page.tab, player.state.name_of("squad-B")
    user.click_row(tab.events, f"Hold back {squad}")
    user.click("The whole squad")
    assert [row.badges for row in tab.marines.rows[-5:]] == [("Held back",)] * 5
    user.click("Wiped out")
    user.click("Record the result")
    assert [len(player.state.members_of(c)) for c in ("squad-A", "squad-B")] == [0, 5]


def test_undo_neither_reshuffles_nor_rerolls(user, player):
    player.start().meet("trap")
    user.click("Face the Trap")
    log, lines = player.state.log, player.state.lines
    for _ in range(3):
        user.click("Undo")
    boards = player.boards
    deck = boards.rects.cards("left")[0].center().toPoint()
    QTest.mouseClick(boards, Qt.MouseButton.LeftButton, pos=deck)
    user.click("Finish exploring")
    user.click("Face the Trap")
    assert (player.state.log, player.state.lines) == (log, lines)


def test_real_cards_and_real_dice(user, player):
    player.start().seat(ticks=("We roll real dice", "We turn real cards"))
    player.arrange("exploration", {"squad-A": "recon:left"})
    player.choose("Explore")
    user.click_row(player.field("Cards"), "Trap")
    user.click("Finish exploring")
    user.click("Face the Trap")
    user.click("Rolled 9")
    user.click("Undo")
    user.click("Face the Trap")
    user.click("Rolled 5")
    user.keys("Backspace", user.dialog.box)
    user.click("Rolled 2")
    user.click("Rolled 3. Space Marine A3")
    assert not any(member.condition.lost for member in player.state.members.values())
    user.click("Rolled 12")
    assert player.state.members["squad-A/3"].condition.lost


def test_a_choice_is_asked_even_with_the_apps_dice(user, player):
    player.start(600).meet("energy-cortex", squad_D="assault:left")
    player.choose("Attack")
    user.click("Begin the battle")
    user.click_row(player.page.tab.events, "spends psi points")
    user.click("6")
    assert "Psi 14 of 20" in player.page.tab.marines.rows[-1].badges


def test_the_umpire_adjusts_and_the_assault_travels_in_a_file(
    user, player, workspace, tmp_path, qtbot
):
    page = player.start().page
    page.go("Victory Points")
    user.click("Adjust…")
    qtbot.waitUntil(player.field("Victory Points").hasFocus)
    user.keys("5")
    assert player.field("Victory Points").value() == 5
    player.field("Victory Points").setValue(-3)
    user.click("Adjust")
    assert "reason" in user.dialog.notice.text.text()
    user.type(player.field("Reason"), "<b>Late</b>")
    user.click("Adjust")
    assert page.tab.ledger.rows == [(0, "Umpire: <b>Late</b>", "−3", -3)]
    user.click_row(page.go("Forces").models, "Captain Orlan")
    user.click("Adjust the model…")
    user.click_row(player.field("Lasting effects"), "Blinded")
    player.field("Fate points spent").setValue(2)
    user.click("Adjust")
    assert page.tab.models.rows[-1].badges == ("Blinded", "Fate 1 of 3")
    user.click("Place the counter…")
    user.pick(player.field("Box"), "Right Recon")
    user.click("Place")
    page.go("Log")
    user.click("Add a note…")
    player.field("Note").setPlainText("Stopped for tea")
    user.click("Add")
    assert page.tab.text.toPlainText().endswith("is placed in right Recon.\nStopped for tea")
    transfer.export_campaign(workspace, page.campaign, tmp_path / "a.file")
    assert (
        transfer.read_campaign(workspace, tmp_path / "a.file").campaign.state == page.campaign.state
    )


def test_the_bot_plays_the_tyranids_and_its_turn_can_be_undone(user, player, qtbot):
    player.start().seat("tyranids")
    player.drag("squad-A", "recon:centre")
    user.click("Finish setting up")
    qtbot.waitUntil(lambda: player.state.clock.turn == 1)
    assert player.state.in_box("first-wave:centre")
    assert "Blip" not in on_screen(user.shell)
    user.click("Undo")
    assert not player.page.controller.auto_player.running
    user.click("Let the bot play")
    qtbot.waitUntil(lambda: player.state.clock.turn == 1)


def test_a_blast_is_settled_by_clicking_its_victims(user, player):
    player.start().meet("artifact")
    player.choose("Give it to Space Marine A2")
    player.page.controller.add(
        "Arrange", Step(lines={"left": replace(player.state.lines["left"], explored=0, turned=0)})
    )
    player.meet("energy-cortex")
    player.page.controller.set_seating(Seating(real_dice=True))
    player.choose("Attack")
    user.click("Begin the battle")
    tab = player.page.tab
    user.click_row(tab.events, "activates an artifact")
    user.click("Rolled 9")
    assert "within 6 squares" in tab.hazard.text.text()
    for model, face in (("Space Marine A3", 9), ("Space Marine A4", 10)):
        user.click_row(tab.marines, model)
        user.click(f"Rolled {face}")
    assert [row.badges for row in tab.marines.rows[2:5]] == [("Lost",), ("Survived",), ("Lost",)]
    [sheet] = sheets.battle_sheets(player.page.controller.view)
    assert repr(sheet).count("crossed=1") == 2
    user.click("That is all of them")
    user.click("Board cleared")
    user.click("Record the result")
    assert player.state.fought[0].marines_lost == 2


def test_the_keys_that_press_on_neither_kill_a_model_nor_end_a_battle(user, player):
    player.start().meet("energy-cortex")
    player.choose("Attack")
    user.click("Begin the battle")
    tab, before = player.page.tab, player.state
    user.keys("Ctrl+Return", tab.marines)
    assert (player.state, tab.ending.buttons["cleared"].hasFocus()) == (before, True)
    user.keys("Space")
    user.keys("Ctrl+Return")
    assert (player.state.fought, tab.record.hasFocus()) == ([], True)


@pytest.mark.parametrize(("marines", "tyranids"), [(1200, 800), (1800, 1200)])
def test_the_sample_forces_are_made_up_to_a_large_assault(player, marines, tyranids):
    told = [note.text for note in player.start(marines).state.log]
    paid = [int(text.split(": ")[1].split()[0]) for text in told]
    assert marines - 50 < paid[0] <= marines
    assert tyranids - 100 < paid[1] <= tyranids


def test_a_key_too_many_does_not_lift_the_screen(user, player):
    page = player.start().page
    assert player.boards.hasFocus()
    user.keys("Ctrl+Return", page.bar)
    assert page.curtain.isVisible()
    for keys in ("Ctrl+Return", "Return"):
        user.keys(keys, QApplication.focusWidget())
        assert page.controller.viewer == "space-marines"


def test_the_keys_stay_on_the_page_when_a_list_runs_out(user, player):
    player.start().arrange("exploration", {"squad-A": "recon:left"}, "energy-cortex")
    tab = player.page.tab
    tab.moves.setFocus()
    player.choose("Explore")
    assert QApplication.focusWidget() is tab.onward


def test_a_result_that_cannot_be_is_refused_at_each_click(user, player):
    player.start().meet("ambush", blip_A="ambush:left")
    user.click("Face the Ambush")
    user.click("Begin the battle")
    for member in player.state.members_of("squad-A"):
        user.click_row(player.page.tab.marines, member.name)
    user.click("Board cleared")
    for _ in range(2):
        user.shell.toast.say("")
        user.click("Record the result")
        assert "wiped out" in user.message
    assert not player.state.fought
