"""The real games, played through the window by mouse."""

from math import dist

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import new_battle, store
from crusade_manager.app.campaigns import store as campaigns
from crusade_manager.app.lists import files as list_files
from crusade_manager.battle.orders import Order
from crusade_manager.battle.record import Record
from crusade_manager.battle.setup import HUMAN
from crusade_manager.core.lists import change_unit
from crusade_manager.games import battle_rules


def click_once(player):
    """Attack if there is a target, advance if there is room, and otherwise take what is offered."""
    page, draft = player.page, player.page.draft
    armed = draft.armed
    if page.panel is page.hand_over:
        player.click("Ready")
    elif question := page.question.question:
        player.click(question.options[0].label if hasattr(question, "options") else "Roll for me")
    elif armed and armed.spots:
        side = page.controller.timeline.moment.side
        placed = [piece for piece in page.picture.pieces if piece.at and piece.state != "out"]
        foes = [piece.at for piece in placed if piece.side != side] or [(0, 0)]
        free = [spot for spot in armed.spots if not page.battlefield.piece_at(spot)] or armed.spots
        player.click_board(min(free, key=lambda spot: dist(spot, foes[0])))
    elif armed and page.battlefield and player.piece(draft.target).at:
        player.click_board(draft.target)
    elif armed and not draft.checked.refusal:
        player.click("Confirm")
    elif draft.ending:
        player.end()
    else:
        player.click_row(page.orders.commands, draft.offered[0].label)


def own_orders(battle):
    given = (stage.answers[place] for stage in battle.record.stages for place in stage.by_people)
    return [answer for answer in given if isinstance(answer, Order)]


def play(player, clicks):
    for _ in range(clicks):
        before = player.page.battle
        if before.result:
            return
        click_once(player)
        if player.page.battle == before and player.page.draft.ending:
            player.end()


def test_a_battle_against_the_bot_is_carried_into_its_league_once(player, user, workspace):
    campaign = campaigns.create(workspace, "Winter", "iten", 200)
    for army in list_files.samples(workspace.editions, "iten")[2:]:
        campaign = campaigns.join(workspace, campaign, army)
    league = user.shell.go("campaigns", campaign.id).page
    league.controller.plan((1, 2))
    league.go("Games")
    user.click("Fight it")
    user.dialog.board.seed_box.setValue(1)
    user.dialog.options.editors["turns"].widget.setValue(4)
    player.click("Start")
    play(player, 300)
    battle = player.page.battle
    lost = sorted(fate.name for fate in battle.result.fates if fate.lost)
    assert lost
    assert any(order.at for order in own_orders(battle))
    assert any(order.target for order in own_orders(battle))

    user.click("Record it in the campaign")
    user.click("Roll the rest")
    user.click("Record the game")
    game = league.campaign.journal.entries[-1].fact
    assert sorted(loss.name for side in game.sides for loss in side.losses) == lost
    assert tuple(side.vp for side in game.sides) == battle.result.vp

    player.open(battle.id)
    assert user.shell.current.history.undo_labels() == ("", "")
    user.click("Back to the campaign")
    assert (user.shell.current.page, league.post_game, league.controller.league.games) == (
        league,
        None,
        1,
    )


def test_a_battle_with_a_list_that_the_rules_cannot_read_says_so(player, workspace):
    battle = player.start(scenario="straight-fight").battle
    first, second = battle.setup.sides
    strange = replace(first, army=change_unit(first.army, first.army.units[0].key, type="nobody"))
    record = Record(replace(battle.setup, sides=(strange, second)))
    page = player.open(store.add(workspace, battle.summary, battle.players, record).id)
    assert "can only be watched" in page.halted.advice.text()


@pytest.mark.parametrize("game", new_battle.games_with_battles(), ids=lambda game: game.id)
def test_each_game_is_set_up_played_and_resumed(player, user, workspace, game):
    workspace.set_setting("game", game.id)
    user.shell.go("battles")
    user.click("New battle")
    user.dialog.board.seed_box.setValue(1)
    player.click("Start")
    play(player, 6)
    battle, pieces = player.page.battle, {*player.page.picture.pieces}
    assert own_orders(battle)
    user.click("All battles")
    assert {*player.open(battle.id).picture.pieces} == pieces
    assert player.page.battle.record == battle.record


@pytest.mark.parametrize("game", new_battle.games_with_battles(), ids=lambda game: game.id)
def test_a_form_as_offered_gives_the_chances_as_offered(player, game):
    scenario = battle_rules(game.id).scenarios[0].id
    page = player.start((HUMAN, HUMAN), game=game.id, scenario=scenario, companion=True)
    draft = page.draft
    for _ in range(60):
        if attacks := [c for c in draft.offered if c.fields and c.aims and c.aims[0].chance]:
            break
        if draft.ending and not any(c.label == "Advance" for c in draft.offered):
            player.end()
        else:
            click_once(player)
    draft.arm(attacks[0])
    offered = dict(draft.chances)
    draft.fill_in(page.orders.form.values)
    player.wait()
    assert draft.chances == pytest.approx(offered)
    assert all(row.trailing for row in page.orders.targets.rows[1:])


def pass_until(player, reached):
    draft = player.page.draft
    for _ in range(30):
        if reached(draft):
            return draft
        player.keys("E" if draft.ending else "1")
        if draft.armed and draft.armed.ends:
            player.keys("Return")
    pytest.fail("the battle never got there")


def until_moving(player):
    player.start((HUMAN, HUMAN), scenario="straight-fight")
    return pass_until(player, lambda c: c.armed and c.armed.order.verb == "move")


def test_a_click_just_past_the_end_of_a_move_takes_the_nearest_legal_place(player):
    draft = until_moving(player)
    mover = player.piece(draft.picked)
    edge = max(draft.armed.spots, key=lambda spot: dist(spot, mover.at))
    way = dist(edge, mover.at)
    player.click_board(tuple(e + 0.6 * (e - s) / way for e, s in zip(edge, mover.at, strict=True)))
    assert player.piece(mover.id).at == pytest.approx(edge, abs=0.2)


def test_the_keyboard_s_cursor_goes_to_each_figure_and_a_new_turn_to_the_first(player):
    draft = until_moving(player)
    first, side = draft.picked, player.piece(draft.picked).side
    player.keys("Up", "F")
    assert player.page.battlefield.pointer == player.piece(draft.picked).at
    player.keys("E", "Return")
    prompt = player.page.orders.prompt
    pass_until(player, lambda c: "Move" in prompt.text() and player.piece(c.picked).side == side)
    assert draft.picked == first


def test_a_number_answers_a_question_after_a_click_on_the_board(player):
    page = player.start((HUMAN, HUMAN), scenario="straight-fight")
    asked = page.question.question
    player.click_board((24, 24))
    player.keys("2")
    assert asked.options[1].key in page.battle.record.stages[0].answers


def test_a_misplaced_leader_is_refused_beside_the_board_and_not_over_it(player):
    page = player.start(game="iten", scenario="straight-fight")
    if page.draft.armed is None:
        player.keys("1")
    player.click_board((24, 24))
    assert page.draft.checked.refusal.endswith("needs a free place in the marked area")
    assert not player.user.shell.toast.isVisible()
