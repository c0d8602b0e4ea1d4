"""Two people at one laptop, beside a real table."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crusade_manager.app.campaigns import store
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault.facts import Step
from tests.ui.campaigns.assault.test_assault_page import on_paper, on_screen
from tests.ui.test_repeats import activated, click_at, double_click

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def ambush(user, player):
    player.start().meet("ambush", blip_N="ambush:left", blip_A="ambush:left", blip_I="hive")
    user.click("Face the Ambush")
    user.click("Begin the battle")
    return player.page


@pytest.fixture
def attack(user, player):
    player.start().meet("energy-cortex", blip_N="first-wave:left", blip_I="hive")
    player.choose("Attack")
    user.click("Begin the battle")
    return player.page


def as_tyranids(user):
    user.click("Hand over to the Tyranids")
    user.click("Show the Tyranids' side")


def reveal(user, letter):
    user.click("Reveal a blip…")
    user.type(user.field("Letter"), letter)
    user.click("Reveal")


def undo_notes(page):
    return [note.text for note in page.controller.view.assault.log if note.text.startswith("Undo")]


def test_no_click_too_many_on_face_the_ambush_settles_the_battle(user, player):
    player.start().meet("ambush", blip_N="ambush:left", squad_C="assault:right")
    double_click(user.button("Face the Ambush"))
    tab, before = player.page.tab, player.state
    assert (tab.ending.value(), tab.record.isEnabled()) == ("", False)
    user.keys("Return")
    with pytest.raises(Refusal, match="say how it ended"):
        player.page.controller.record_result()
    assert player.state == before
    user.click("Board cleared")
    user.click("Undo")
    assert (tab.ending.value(), tab.record.isEnabled()) == ("", False)


def test_a_button_that_appears_under_the_pointer_waits_for_it_to_move(
    user, player, ambush, monkeypatch
):
    monkeypatch.setattr(QApplication, "doubleClickInterval", lambda: 60_000)
    user.click("Board cleared")
    user.click("Record the result")
    onward = user.button("Finish the encounters")
    point = onward.mapTo(user.shell, onward.rect().center())
    user.click("Undo")
    window = activated(onward)
    QCursor.setPos(user.shell.mapToGlobal(point))
    user.click("Record the result")
    QApplication.processEvents()
    QTest.mouseClick(window, LEFT, pos=point)
    assert player.state.clock.stage == "encounters"
    QApplication.sendEvent(user.shell.childAt(point), QEvent(QEvent.Type.Leave))
    QTest.mouseClick(window, LEFT, pos=point)
    assert player.state.clock.stage == "tyranid-deployment"


def test_destroying_the_objective_chooses_no_ending(user, player, attack):
    user.click("The objective was destroyed")
    assert player.state.battle.result.destroyed
    assert not attack.tab.record.isEnabled()


@pytest.mark.parametrize("way", ["Record the result", "Undo", "Redo"])
def test_a_battle_that_leaves_the_screen_leaves_the_hive_network_covered(user, ambush, way):
    if way != "Undo":
        user.click("Withdrew")
    if way == "Redo":
        user.click("Record the result")
        user.click("Undo")
    as_tyranids(user)
    user.click(way)
    assert (ambush.controller.viewer, ambush.controller.view.network) == ("space-marines", None)
    assert "Blip" not in on_screen(user.shell)


def test_both_players_cross_off_what_was_revealed_and_see_no_more(user, player, attack):
    tab = attack.tab
    reveal(user, "b")
    assert "has the letter B" in user.dialog.notice.text.text()
    user.click("Cancel")
    reveal(user, "n")
    assert [row.title for row in tab.tyranids.rows if row.heading] == [
        player.state.name_of("blip-N")
    ]
    user.click_row(tab.tyranids, tab.tyranids.rows[1].title)
    assert "Blip I" not in on_screen(user.shell)
    assert not tab.tiles.isVisible()
    reveal(user, "I")
    assert not any("eleport" in row.title for row in tab.tyranids.rows)
    user.click("Withdrew")
    user.click("Record the result")
    assert player.state.fought[0].tyranids_lost == 1
    assert player.state.boxes["blip-I"] == "first-wave:left"
    assert not attack.controller.view.table.counters("tyranids")


def test_an_ambushs_board_is_shown_to_both_with_its_blips_face_down(user, ambush, qtbot):
    tab = ambush.tab
    assert (tab.tiles.isVisible(), len(tab.tiles.tiles)) == (True, 6)
    as_tyranids(user)
    user.click("Place the blips…")
    qtbot.waitUntil(user.dialog.pieces.hasFocus)
    for key in "345":
        user.keys(key)
    user.click("Done")
    user.click_row(tab.tyranids, "Revealed to the Marines")
    user.click("Back to the shared page")
    assert tab.face_down.text().endswith("1 blip")
    assert (tab.tiles.text().count("with a blip"), tab.tiles.text().count("with Blip A")) == (1, 1)
    assert "Blip N" not in on_screen(user.shell)
    paper = on_paper(ambush, "battle")
    assert ("Tiles that touch" in paper, "Blip" in paper) == (True, False)


def test_blips_and_cysts_are_placed_on_the_hidden_tiles(user, player, attack):
    as_tyranids(user)
    user.click("Place the blips…")
    tiles = user.dialog.map
    QApplication.processEvents()
    barred = set(tiles.rects()) - set(tiles.lit)
    assert len(barred) == 2
    for section in barred:
        QTest.mouseClick(tiles, LEFT, pos=tiles.rects()[section].center().toPoint())
        assert "start on section" in user.dialog.notice.text.text()
    for section in tiles.lit[:3]:
        QTest.mouseClick(tiles, LEFT, pos=tiles.rects()[section].center().toPoint())
    placed = dict(zip(("blip-N", "cyst-1", "cyst-2"), tiles.lit, strict=False))
    tiles.grab()
    user.click("Done")
    assert player.state.battle.placed == placed
    assert f"Section {placed['blip-N']} Blip N" in on_paper(attack, "battle")
    user.click("Back to the shared page")
    reveal(user, "N")
    assert not attack.controller.view.table.battle.placed


def test_undoing_past_a_secret_is_noted_until_it_is_redone(user, player):
    page = player.start().page
    player.meet("trap")
    user.click("Undo")
    assert undo_notes(page) == []
    user.click("Undo")
    noted = "Undo took back “Explore on the left line”, which had revealed a card."
    assert noted in on_screen(user.shell)
    user.click("Redo")
    assert undo_notes(page) == []
    user.click("Undo")
    user.click("Undo")
    player.drag("squad-A", "recon:right")
    assert [note.text for note in page.controller.view.assault.log][-2] == noted
    page.controller.look_as("tyranids")
    assert undo_notes(page) == [noted]
    assert noted in on_paper(page, "report")


def test_export_warns_of_the_secrets_until_the_assault_is_over(user, player, monkeypatch, tmp_path):
    path = tmp_path / "kraken.crusade"
    monkeypatch.setattr("crusade_manager.ui.widgets.dialogs.choose_target", lambda *_: path)
    page = player.start().page
    user.click("Export…")
    assert "both sides' secrets" in on_screen(user.dialog)
    assert not path.exists()
    user.click("Export…")
    path.unlink()
    page.controller.concede()
    user.click("Export…")
    assert path.exists()


def test_a_trap_a_lost_squad_and_the_end_each_get_a_panel(user, player):
    player.start().seat(ticks=("We roll real dice",))
    player.meet("trap")
    user.click("Face the Trap")
    user.click("Rolled 9")
    page = player.page
    assert "Trap on the left line: Flood" in on_screen(page.tab.panel)
    user.click("Back to the boards")
    assert player.boards.isVisible()
    page.controller.add("Arrange", Step(lines={"left": replace(player.state.lines["left"],
        face_up="", flooded=False, explored=0, turned=0)}))  # fmt: skip
    player.meet("ambush", blip_N="ambush:left")
    for name in ("Face the Ambush", "Begin the battle", "Wiped out", "Record the result"):
        user.click(name)
    shown = on_screen(page.tab.panel)
    assert f"Wiped out: {player.state.name_of('squad-A')}" in shown
    assert "Watch the replay" not in shown
    page.go("Victory Points")
    user.click("The Space Marines concede")
    assert "won 0 of 1 battle, killed 0 Tyranids and lost 5" in on_screen(page.go("Assault").panel)


def test_an_auto_resolved_battle_links_to_its_replay(user, player, ambush, qtbot):
    as_tyranids(user)
    user.click("Auto-resolve")
    qtbot.waitUntil(lambda: bool(player.state.fought), timeout=60_000)
    assert ambush.controller.viewer == "space-marines"
    for tab in ("Assault", "Victory Points"):
        user.shell.go("campaigns")
        ambush.go(tab)
        user.click("Watch the replay")
        qtbot.waitUntil(lambda: user.shell.current.page.replay.playing)
        assert user.shell.current.page.battle.summary.origin.campaign == ambush.campaign.id
    user.shell.current.export_document(user.shell.current.open_id)
    assert "both sides' secrets" in on_screen(user.dialog)
    user.click("Cancel")
    user.shell.go("campaigns")
    user.click("Undo")
    assert "how the battle went" in undo_notes(ambush)[0]


def test_another_line_is_suggested_when_one_has_no_cards_left(user, player):
    player.start().arrange("marine-deployment", {"squad-A": "recon:left"})
    page, lines = player.page, player.state.lines
    assert not page.tab.other_line.isVisible()
    spent = {name: replace(lines[name], perimeter=(), core=()) for name in ("left", "right")}
    page.controller.add(
        "Arrange", Step(lines=spent | {"centre": replace(lines["centre"], duct=True)})
    )
    cards = len(lines["centre"].perimeter + lines["centre"].core)
    assert on_screen(page.tab.other_line) == (
        "The left line has no cards left."
        f" Go back through Reserves, and try the centre line ({cards} cards)."
    )


def test_an_ending_that_an_earlier_release_stored_is_still_chosen(user, player, ambush):
    battle = player.state.battle
    step = Step(battle=replace(battle, result=replace(battle.result, ending="withdrew")))
    store.store(ambush.workspace, ambush.campaign, ambush.campaign.journal.add("Say", step))
    assert (ambush.tab.ending.value(), ambush.tab.record.isEnabled()) == ("withdrew", True)


def test_a_second_click_on_a_deck_chooses_no_real_card(user, player):
    player.start().seat(ticks=("We turn real cards",))
    player.arrange("exploration", {"squad-A": "recon:centre"})
    boards, before = player.boards, player.state
    spot = boards.mapToGlobal(boards.rects.cards("centre")[0].center().toPoint())
    activated(boards)
    click_at(boards, spot)
    dialog, cards = user.dialog, user.field("Cards")
    row = cards.viewport().mapToGlobal(user.point_at(cards, "Trap"))
    dialog.move(dialog.pos() + spot - row)
    click_at(dialog, spot)
    assert player.state == before
    click_at(dialog, spot)
    assert player.state.face_up("centre").sort == "trap"


def test_an_ending_names_those_whom_it_kills_but_no_hidden_blip(user, player, ambush):
    tab, name = ambush.tab, player.state.name_of
    reveal(user, "N")
    user.click_row(tab.tyranids, tab.tyranids.rows[1].title)
    user.click("Board cleared")
    left = f"1 model of {name('blip-N')} and any blip that is still hidden."
    assert tab.tally.text().endswith(f"not crossed off: {left}")
    user.click("Wiped out")
    assert f"not crossed off: 5 models of {name('squad-A')}." in tab.tally.text()
    user.click("Withdrew")
    assert "also kills" not in tab.tally.text()
    user.click("Board cleared")
    as_tyranids(user)
    assert (name("blip-A") in tab.tally.text(), "hidden" in tab.tally.text()) == (True, False)


def test_the_pages_keys_work_from_the_title_bar(user, player):
    player.start().arrange("encounters", {})
    user.keys("Ctrl+Return", user.button("Export…"))
    assert player.state.clock.stage == "tyranid-deployment"


def test_a_battle_on_the_real_table_offers_no_replay(user, ambush):
    user.click("Withdrew")
    user.click("Record the result")
    assert "Ambush: " not in on_screen(ambush.tab.panel)
    replay = ambush.go("Victory Points").replay
    assert (replay.isEnabled(), "auto-resolved" in replay.toolTip()) == (False, True)


def test_a_trap_names_its_victim_and_says_that_a_draw_was_not_enough(user, player):
    player.start().seat(ticks=("We roll real dice",))
    player.meet("trap")
    user.click("Face the Trap")
    victim = player.state.members_of("squad-A")[1]
    defence = player.state.profile(victim).close_combat.modifier
    for answer in ("Rolled 4", f"Rolled 2. {victim.name}", "Rolled 12", "Rolled 2"):
        user.click(answer)
    user.click(f"Rolled {8 - defence}")
    shown = on_screen(player.page.tab.panel)
    assert f"{victim.name} of {player.state.name_of('squad-A')}, armed with Bolt" in shown
    assert "A draw is not enough" in shown
    assert player.state.members[victim.id].condition.lost


def test_a_mind_slave_blip_is_the_same_counter_on_the_tiles(user, player):
    player.start(600).meet("energy-cortex", slave_A="first-wave:left")
    player.choose("Attack")
    user.click("Begin the battle")
    as_tyranids(user)
    player.page.controller.place_on_tiles({"slave-A": 2, "cyst-1": 2})
    drawn = {(piece.counter, piece.letter) for piece in player.page.tab.tiles.pieces[2]}
    assert drawn == {("slave", "A"), (None, "")}
