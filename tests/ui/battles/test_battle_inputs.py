"""Each key, click and drag in a battle has one meaning."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from crusade_manager.app.battles.replay import TurnHeading
from crusade_manager.battle.setup import HUMAN
from crusade_manager.battle.table import LogLine
from tests.ui.battles.test_battle_games import own_orders, until_moving
from tests.ui.board.pixels import pixel_of
from tests.ui.test_repeats import double_click

PEOPLE = (HUMAN, HUMAN)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(player, toy_rules):
    return player.start(PEOPLE, real_dice=True)


@pytest.fixture
def hasty(player, qapp):
    """Any two presses of a key count as a pair."""
    qapp.setDoubleClickInterval(600_000)


def drag(player, start, end, modifier=Qt.KeyboardModifier.NoModifier, escape=False):
    field = player.page.battlefield
    start, end = (pixel_of(field, where).toPoint() for where in (start, end))
    QTest.mousePress(field, LEFT, modifier, start)
    QTest.mouseMove(field, end)
    if escape:
        player.keys("Esc")
    QTest.mouseRelease(field, LEFT, modifier, end)
    player.wait()


def test_a_click_on_a_friend_picks_him_though_he_could_join_in(player, page):
    player.keys("2")
    assert page.draft.armed.helpers == (2,)
    player.click_board(2)
    assert (page.draft.picked, page.draft.helpers) == (2, ())


@pytest.mark.parametrize(("where", "verbs"), [(4, []), ((5, 9), ["move"])])
def test_a_double_click_on_the_board_is_one_click(player, page, qapp, where, verbs):
    qapp.setDoubleClickInterval(400)
    double_click(page.battlefield, pixel_of(page.battlefield, where).toPoint())
    player.wait()
    assert [order.verb for order in own_orders(page.battle)] == verbs
    assert page.draft.target == (0 if verbs else 4)


def test_enter_twice_on_an_enemy_only_arms_the_attack(player, page, hasty):
    player.keys("N", "Return", "Return")
    assert (page.draft.target, own_orders(page.battle)) == (3, [])
    player.keys("Return")
    assert own_orders(page.battle)[0].target == 3


@pytest.mark.parametrize("keys", [("T", "Return", "Return"), ("T", "Ctrl+Return", "Ctrl+Return")])
def test_a_key_pressed_twice_gives_one_order(player, toy_rules, hasty, keys):
    page = player.start(PEOPLE, companion=True)
    player.keys(*keys)
    assert [order.actor for order in own_orders(page.battle)] == [1]


def test_a_number_only_arms_a_command_and_enter_gives_it(player, page):
    player.keys("U", "1", "1")
    assert (own_orders(page.battle), page.draft.armed.label) == ([], "Remove")
    assert "Enter" in page.orders.hint.text()
    player.keys("Return")
    assert player.piece(1).state == "out"


def test_a_key_pressed_twice_enters_two_dice_but_never_a_choice_too(player, page, hasty):
    player.keys("2", "Ctrl+Return", "1", "2", "2")
    assert page.question.question.prompt == "Reroll?"
    player.keys("1", "1")
    assert page.question.question.given == ()
    player.keys("4", "4")
    assert page.battle.record.stages[0].answers[-2:] == (4, 4)


def test_e_warns_of_the_figures_that_have_yet_to_act(player, page):
    player.keys("E", "E")
    assert own_orders(page.battle) == []
    assert page.orders.warning.text().startswith("2 figures have yet to act. Press Enter")
    player.keys("Esc")
    assert page.draft.armed.moves
    player.keys("E", "Return")
    assert page.controller.timeline.moment.side == 1


def test_dice_keys_work_after_a_click_on_the_background(player, page):
    player.keys("2", "Ctrl+Return")
    player.click_board((15, 15))
    player.keys("3")
    QTest.mouseClick(page.standings, LEFT)
    player.keys("Backspace", "5")
    assert page.question.question.given == (5,)


def test_a_figure_is_dragged_to_its_place_whatever_was_armed(player, page):
    drag(player, 2, (5, 13), escape=True)
    assert own_orders(page.battle) == []
    player.keys("2")
    drag(player, 2, 4)
    drag(player, 1, (3, 7))
    first, second = own_orders(page.battle)
    assert (first.verb, first.actor, first.at) == ("move", 2, (5, 12))
    assert (second.actor, second.at) == (1, pytest.approx((3, 7), abs=0.1))
    assert page.battlefield.follow.isChecked()


@pytest.mark.parametrize("way", ["click", "box", "key"])
def test_a_group_moves_in_formation_as_one_step_that_outlasts_a_restart(player, page, way):
    before = page.battle.record
    if way == "click":
        player.shift_click(2)
    elif way == "box":
        drag(player, (2, 6), (5, 14), Qt.KeyboardModifier.ShiftModifier)
    else:
        player.keys("G")
    drag(player, 2, (3, 13))
    assert [player.piece(n).at for n in (1, 2)] == [
        pytest.approx(at, abs=0.1) for at in ((3, 9), (3, 13))
    ]
    assert [order.actor for order in page.battle.record.stages[0].answers] == [2, 1]
    assert page.controller.undo_labels()[0] == "Move a group"
    player.user.click("All battles")
    player.open(page.battle.id)
    player.keys("Ctrl+Z")
    assert player.page.battle.record.stages[0].answers == before.stages[0].answers


def test_pointing_shows_the_view_from_a_place_and_an_enemy_s_reach(player, qtbot):
    draft = until_moving(player)
    field, lookout = player.page.battlefield, player.page.controller.lookout
    field.move_cursor(draft.armed.spots[-1])
    qtbot.waitUntil(lambda: lookout.outlook is not None)
    assert field.sightings() == (lookout.outlook.aims, lookout.outlook.sees)
    assert "Cover: " in lookout.summary
    enemy = next(p for p in draft.pieces.values() if p.side != draft.moment.side)
    player.click_board(enemy.id)
    qtbot.waitUntil(lambda: lookout.reach is not None)
    assert (lookout.outlook, lookout.reach.piece) == (None, enemy.id)
    assert lookout.summary.startswith(f'{enemy.name} can go 7".')


def test_the_end_button_warns_as_e_does_and_confirm_lies_elsewhere(player, page):
    place = page.orders.end.mapTo(page, page.orders.end.rect().center())
    player.click("End the go")
    player.click("End the go")
    assert own_orders(page.battle) == []
    page.orders.layout().activate()
    assert page.childAt(place) is page.orders.end
    player.click("Confirm")
    assert page.controller.timeline.moment.side == 1


def test_no_tooltip_covers_the_cost_of_a_move(player):
    draft, field = until_moving(player), player.page.battlefield
    assert not field.has_text_at_pointer()
    field.move_cursor(draft.armed.spots[-1])
    player.wait()
    assert field.has_text_at_pointer()


def test_a_log_has_no_heading_over_nothing(page):
    roll = LogLine("Roll-off", dice=((3, 6, ""),))
    page.log.show_entries([TurnHeading(0), roll, TurnHeading(1), LogLine("Go.")])
    assert page.log.toPlainText() == "TURN 1\nGo."


def test_f_ends_a_model_s_action_and_picks_the_next(player):
    draft = player.start(game="asc", scenario="sensory-cluster").draft
    first, door = draft.picked, next(c for c in draft.offered if c.label == "Open a door")
    draft.arm(door)
    player.click_board(door.spots[0])
    assert draft.moment.question.actor == first
    player.keys("F")
    assert draft.picked in {*draft.unused} - {first}
