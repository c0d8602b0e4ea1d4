"""Looking ahead, going toward a place and moving a group, in each real game."""

from functools import cache
from math import dist

import msgspec
import pytest
from msgspec.structs import replace

from crusade_manager.app.battles.command_choice import first_move
from crusade_manager.app.battles.locked_engine import LockedEngine
from crusade_manager.app.battles.moving import check_nearest, group_places, move_group
from crusade_manager.battle import runner
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.picture import as_seen
from crusade_manager.battle.record import Record
from crusade_manager.battle.setup import HUMAN, STANDARD
from crusade_manager.battle.table import Players
from crusade_manager.games import battle_rules
from tests.battle.test_conformance import FIGHTING, setup_for

PLAYERS = Players((HUMAN, STANDARD))
pytestmark = pytest.mark.parametrize("game", FIGHTING)


@cache
def about_to_move(game):
    """An engine, and the first moment after the bots' opening at which two figures may move."""
    setup = setup_for(game, battle_rules(game).scenarios[0].id, 1)
    rules, engine, stages = battle_rules(game).engine(setup), LockedEngine(setup), iter(range(3))
    bots = Players((STANDARD, STANDARD))
    record = runner.advance(rules, Record(setup), bots, stop=lambda: next(stages) == 2).record
    moment = engine.advance(record, PLAYERS, ())
    for _ in range(40):
        if isinstance(moment.question, OrderRequest):
            menu = engine.menu(moment, 0)
            placed = (p.id for p in moment.picture.pieces if p.id in menu.waiting and p.at)
            moves = (first_move(engine.menu(moment, piece).commands) for piece in placed)
            if len(found := [move for _, move in zip(range(3), moves, strict=False) if move]) > 1:
                return engine, moment, found
            answer = next(command.order for command in menu.commands if command.ends)
        else:
            answer = moment.question.policy
        moment = engine.advance(moment.record, PLAYERS, [answer])
    pytest.fail("nobody could move")


def place_of(moment, piece):
    return next(each.at for each in moment.picture.pieces if each.id == piece)


def enemies(moment):
    pieces = as_seen(moment.picture, 0).pieces
    return [p for p in pieces if p.side == 1 and p.at and p.state != "out" and p.shape != "counter"]


def far_goal(moment, move):
    start = place_of(moment, move.order.actor)
    edge = max(move.spots, key=lambda spot: dist(spot, start))
    board = moment.picture.board
    x, y = (e + (e - s) * 2 for e, s in zip(edge, start, strict=True))
    return min(max(x, 0), board.width - 1) // 1 + 0.5, min(max(y, 0), board.depth - 1) // 1 + 0.5


def test_a_point_out_of_reach_becomes_a_legal_move_toward_it(game):
    engine, moment, (move, *_) = about_to_move(game)
    order = replace(move.order, at=far_goal(moment, move))
    assert engine.check(moment, order).refusal
    checked = check_nearest(engine, moment, move, order)
    start = place_of(moment, order.actor)
    assert checked.refusal == ""
    assert dist(checked.order.at, order.at) < dist(start, order.at) - 2


def test_looking_ahead_changes_nothing_and_names_only_what_is_on_show(game):
    engine, moment, (move, *_) = about_to_move(game)
    before, shown = msgspec.json.encode(moment.state), {piece.id for piece in enemies(moment)}
    for at in move.spots[:: len(move.spots) // 4]:
        if outlook := engine.outlook(moment, replace(move.order, at=at)):
            assert {*outlook.sees, *outlook.seen_by} <= shown
            assert outlook.cover
    for enemy in enemies(moment)[:1]:
        reach = engine.reach(moment, enemy.id)
        furthest = max(abs(a - b) for at in reach.spots for a, b in zip(at, enemy.at, strict=True))
        assert 0 < furthest <= reach.move + 0.5
    assert msgspec.json.encode(moment.state) == before


def test_a_group_moves_by_ordinary_orders_that_are_undone_together(game):
    engine, moment, (move, *others) = about_to_move(game)
    group = [other.order.actor for other in others]
    start = place_of(moment, move.order.actor)
    lead = replace(move.order, at=min(move.spots, key=lambda at: abs(dist(at, start) - 2)))
    timeline = move_group(engine, moment, PLAYERS, lead, group)
    after, stage = timeline.moment, len(moment.record.stages) - 1
    given = after.record.stages[stage].answers[len(moment.record.stages[stage].answers) :]
    movers = [a.actor for a in given if isinstance(a, Order) and a.verb == "move"]
    assert (sorted(movers), timeline.unmoved) == (sorted([lead.actor, *group]), ())
    assert all(place_of(after, piece) != place_of(moment, piece) for piece in movers)
    assert not engine.open(after.record, PLAYERS).went_back
    assert engine.advance(runner.undone(after.record), PLAYERS, ()).picture == moment.picture


def test_the_ending_names_those_that_would_lose_their_go(game):
    engine, moment, moves = about_to_move(game)
    menu = engine.menu(moment, 0)
    [ending] = [command for command in menu.commands if command.ends]
    assert {move.order.actor for move in moves} <= {*ending.forfeits} <= {*menu.waiting}


def test_a_group_s_ghosts_stand_where_its_figures_can_go(game):
    engine, moment, (move, *others) = about_to_move(game)
    lead = replace(move.order, at=move.spots[0])
    places = group_places(engine, moment, lead, [other.order.actor for other in others])
    for other in others:
        assert not engine.check(moment, replace(other.order, at=places[other.order.actor])).refusal
