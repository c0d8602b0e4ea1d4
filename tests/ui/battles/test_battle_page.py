"""An open battle, on a toy game."""

import io
from fractions import Fraction
from threading import Event, current_thread, main_thread

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QLineEdit

from crusade_manager.app.battles import report, store, transfer
from crusade_manager.app.battles.store import Origin
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.board import Board
from crusade_manager.battle.setup import HUMAN, STANDARD
from crusade_manager.battle.table import Players
from tests.ui.battles.brawl import Brawl

pytestmark = pytest.mark.usefixtures("toy_rules")
PEOPLE, BOTS = (HUMAN, HUMAN), (STANDARD, STANDARD)


def names(page):
    return {piece.name for piece in page.picture.pieces}


def test_a_picked_figure_shows_its_places_and_targets_and_moves_by_a_click(player):
    page = player.start()
    player.click_board(2)
    choices = page.battlefield.choices
    assert (choices.selected, choices.sees, len(choices.spots)) == (2, (3, 4), 9)
    assert [aim.chance for aim in choices.aims] == [21 / 36] * 2
    assert page.orders.reminders.text.text() == "Mind the cat."
    player.click_board((5, 13))
    assert player.piece(2).at == pytest.approx((5, 13), abs=0.1)
    assert "Figure 2 moves." in player.log
    assert page.draft.picked == 1


def test_a_target_shows_its_odds_and_a_helper_joins_in(player):
    page = player.start(PEOPLE)
    player.click_board(4)
    assert page.orders.odds.chances == {"Out": Fraction(21, 36)}
    player.shift_click(2)
    assert page.orders.odds.chances == {"Out": Fraction(26, 36)}
    player.click_board(4)
    order = page.battle.record.stages[0].answers[0]
    assert (order.verb, order.actor, order.target, order.others) == ("hit", 1, 4, (2,))


def test_a_whole_battle_by_keys_alone(player):
    page = player.start()
    player.keys("F", "Right", "Return")
    assert player.piece(2).at == (5, 12)
    while not page.battle.result:
        player.keys(*(("2", "T", "Return") if page.panel is page.orders else ("1",)))
    assert page.panel is page.result


def test_undo_redo_and_resuming_reroll_nothing(player, shell, open_shell):
    page = player.start(PEOPLE)
    player.keys("2", "Ctrl+Return")
    after, told = page.battle.record, player.log
    assert shell.current.history.undo_labels() == ("Hit", "")
    player.keys("Ctrl+Z")
    assert "Hit" not in player.log
    player.keys("Ctrl+Y")
    assert (page.battle.record, player.log) == (after, told)
    other = open_shell(Workspace(shell.workspace.path))
    player.user = other
    assert (player.open(page.battle.id).battle.record, player.log) == (after, told)
    player.keys("Ctrl+Z", "2", "Ctrl+Return")
    assert player.page.battle.record == after


def test_a_move_made_in_another_window_is_taken_in(player, shell, open_shell):
    page, first = player.start(PEOPLE), player.user
    player.user = open_shell(Workspace(shell.workspace.path))
    player.open(page.battle.id)
    player.end()
    player.user = first
    player.click_board((5, 9))
    assert (page.controller.timeline.moment.side, player.piece(1).at) == (1, (4, 8))


def test_the_view_follows_the_fighting_until_the_player_moves_it(player, qtbot):
    field = player.start(board=Board(80, 80)).battlefield
    qtbot.waitUntil(lambda: field.camera.scale > field.width() / 30)
    player.keys("0")
    whole = field.camera
    player.end()
    assert (field.camera, field.follow.isChecked()) == (whole, False)
    assert whole.scale < field.width() / 80


def test_five_sides_take_their_turns(player):
    page = player.start((HUMAN,) * 5)
    asked = []
    for _ in range(6):
        asked.append(page.asked_side.name.text())
        player.end()
    assert len(set(asked)) == 5
    assert asked[5] == asked[0]


def test_the_umpire_removes_a_figure_of_any_side(player):
    page = player.start()
    player.click("Umpire's override")
    player.click_board(3)
    player.click_row(page.orders.commands, "Remove")
    assert player.piece(3).state == "out"


def test_the_companion_takes_cover_and_real_dice(player):
    page = player.start(PEOPLE, real_dice=True, companion=True)
    assert page.battlefield is None
    player.click_row(page.orders.targets, "Figure 4")
    assert page.orders.targets.rows[1].trailing == "58.3%"
    player.click("In cover")
    assert page.orders.targets.rows[1].trailing == "27.8%"
    assert page.orders.verdict.text() == "Needs 9"
    player.click("Confirm")
    player.keys("1", "2")
    player.click("Yes")
    player.click("Rolled 4")
    player.click("Rolled 4")
    assert player.log.endswith("Figure 1 misses.")
    player.click("Confirm")
    player.keys("6", "R")
    assert page.battle.record.stages[0].answers[-2] == 6
    assert page.panel is page.orders


def test_the_hand_over_can_be_stopped_where_it_is_asked(player):
    page = player.start(PEOPLE, options={"secrets": True})
    player.click("Stop handing over")
    player.keys("E", "Return")
    assert page.panel is page.orders


def test_secrets_are_kept_across_the_hand_over(player):
    page = player.start(PEOPLE, options={"secrets": True})
    for side, own in enumerate(("Assassin 2", "Assassin 4")):
        assert page.panel is page.hand_over
        assert names(page) == {"Figure 1", "Figure 3", "Blip"}
        assert "password" not in player.log
        player.keys("Return")
        assert names(page) == {"Figure 1", "Figure 3", "Blip", own}
        assert (f"side {side}" in player.log, f"side {1 - side}" in player.log) == (True, False)
        player.end()


def test_neither_undo_nor_coming_back_to_the_screen_shows_a_secret(player):
    page = player.start(PEOPLE, options={"secrets": True})
    player.keys("Return", "E", "Return", "Ctrl+Z")
    assert (page.panel, "Assassin 2" in names(page)) == (page.hand_over, False)
    player.click("Ready")
    assert "Assassin 2" in names(page)
    player.user.shell.go("lists")
    player.user.shell.go("battles")
    assert (page.panel, "Assassin 2" in names(page)) == (page.hand_over, False)


@pytest.mark.parametrize("place", ["log", "sidebar"])
def test_the_panels_keys_work_wherever_the_focus_is(player, place):
    page = player.start(PEOPLE, real_dice=True)

    def press(key):
        player.user.keys(key, page.log if place == "log" else player.user.shell.tabs["battles"])
        player.wait()

    press("2")
    assert page.draft.armed is page.draft.offered[1]
    page.draft.arm(next(command for command in page.draft.offered if command.spots))
    press("T")
    assert page.draft.armed.aims
    assert page.orders.targets.hasFocus()
    player.keys("Return")
    press("6")
    assert page.question.question.given == (6,)
    roll = page.question.question
    press("R")
    assert page.question.question != roll


def test_a_field_keeps_the_keys_that_are_typed_in_it(player):
    page = player.start(PEOPLE, real_dice=True)
    armed, field = page.draft.armed, QLineEdit(page)
    field.show()
    for key in "2te":
        player.user.keys(key, field)
    assert (field.text().lower(), page.draft.armed) == ("2te", armed)


def test_the_bots_secrets_stay_off_the_screen_and_the_report_until_the_end(player):
    page = player.start(options={"secrets": True})

    def printed():
        steps, viewer = page.controller.timeline.steps, page.viewpoint.viewer()
        pdf = report.print_report(page.battle, steps, viewer, "dice", "a4").pdf
        return " ".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(pdf)).pages)

    player.end()
    for text in (printed(), player.log + str(page.forces.rows)):
        assert ("Assassin 2" in text, "side 0" in text) == (True, True)
        assert ("Assassin 4" in text, "side 1" in text) == (False, False)
    player.click("Auto-resolve")
    assert "Assassin 4" in names(page)
    assert "side 1" in printed()
    assert store.outcome(page.battle.setup, page.battle.result) in printed()


def test_auto_resolve_goes_on_from_the_position_and_can_be_undone(player):
    page = player.start()
    player.click_board((5, 9))
    before = page.battle.record
    player.click("Auto-resolve")
    assert page.battle.result
    assert page.battle.record.stages[0].answers[0] == before.stages[0].answers[0]
    player.keys("Ctrl+Z")
    assert (page.battle.record, page.panel) == (before, page.orders)


@pytest.mark.parametrize("exported", [False, True])
def test_a_side_whose_secrets_outlast_the_battle_is_never_shown(
    player, workspace, tmp_path, exported
):
    setup = player.start(BOTS, options={"secrets": True}).battle.setup
    origin = Origin("an assault", "1", hidden=(1,))
    page = player.open(store.create(workspace, setup, Players(BOTS), origin=origin).id)
    if exported:
        transfer.export_battle(workspace, page.battle, path := tmp_path / "a.battle")
        page = player.open(transfer.import_battle(workspace, transfer.read_battle(path)).id)
    assert not page.result.again.isVisible()
    for number in range(page.title_bar.seen_by.count()):
        page.title_bar.seen_by.setCurrentIndex(number)
        picker = page.title_bar.seen_by
        room = min(picker.sizeHint().width(), picker.maximumWidth()) - 20
        assert picker.fontMetrics().horizontalAdvance(picker.currentText()) < room
        assert ("Assassin 2" in names(page)) == (number == 0)
        assert "Assassin 4" not in names(page)
        assert "side 1" not in player.log


def test_the_replay_is_stepped_scrubbed_and_played_on_from(player):
    page = player.start(BOTS)
    whole, fought = player.log, page.battle
    page.replay.slider.setValue(0)
    assert not any(piece.state == "out" for piece in page.picture.pieces)
    player.click("Forward a step")
    assert whole.startswith(player.log)
    assert 0 < len(player.log) < len(whole)
    player.click("Play the replay")
    assert (player.log, page.panel) == (whole, page.result)
    page.replay.slider.setValue(1)
    seen = page.picture
    player.user.click("Play on from here")
    player.user.pick(player.user.dialog.seats[0], "A person")
    player.click("Play")
    assert (player.page.picture, player.page.panel) == (seen, player.page.orders)
    assert store.open_battle(player.user.shell.workspace, fought.id) == fought


def test_the_bots_moves_are_shown_one_by_one_and_can_be_skipped(player, user, qtbot):
    page = player.start()
    user.pick(page.replay.pace, "Slow")
    user.click("End the go")
    user.click("Confirm")
    qtbot.waitUntil(lambda: page.panel is page.watch)
    assert page.draft.menu is None
    player.click("Skip ahead")
    assert page.replay.at_end


def test_bots_think_off_the_ui_thread_and_can_be_cancelled(player, user, monkeypatch):
    page, go_on, threads = player.start(), Event(), set()
    decide = Brawl.decide

    def slowly(*arguments):
        threads.add(current_thread())
        go_on.wait(30)
        return decide(*arguments)

    monkeypatch.setattr(Brawl, "decide", slowly)
    before = page.battle.record
    user.click("Auto-resolve")
    user.click("Cancel")
    go_on.set()
    player.click("Umpire's override")
    assert page.battle.record == before
    player.click("Auto-resolve")
    assert page.battle.result
    assert main_thread() not in threads


def test_a_battle_that_the_rules_refuse_can_still_be_watched(player, monkeypatch):
    page = player.start(PEOPLE)
    player.click_board((5, 9))
    player.user.click("All battles")
    monkeypatch.setattr(Brawl, "state_type", int)
    page = player.open(page.battle.id)
    assert "can only be watched" in page.halted.advice.text()
    assert "Figure 1 moves." in player.log


def test_the_briefing_gives_the_rules_that_are_not_automated(player, user):
    player.start()
    user.click("Briefing")
    texts = [label.text() for label in user.dialog.findChildren(type(player.page.when))]
    assert {"Win.", "Cats are moved by hand."} <= {*texts}


def test_a_battle_opened_by_keys_has_the_focus_on_its_board(player, user):
    player.start()
    user.click("All battles")
    player.keys("Return")
    assert user.shell.focusWidget() is player.page.battlefield
