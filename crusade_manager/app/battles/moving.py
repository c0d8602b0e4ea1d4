"""Turns a point into a legal move, for one figure or for a group. It runs on a worker's thread."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from crusade_manager.app.battles.command_choice import first_move
from crusade_manager.app.battles.locked_engine import CheckedOrder, LockedEngine
from crusade_manager.app.battles.replay import Timeline, timeline_until
from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.battle.runner import PausedBattle, as_one_step
from crusade_manager.battle.table import Players

_THERE = 0.05
"""A piece that is this near to a point stands on it."""


def check_nearest(
    engine: LockedEngine, moment: PausedBattle, command: Command, order: Order
) -> CheckedOrder:
    """The order at its point or, if that is refused, at the legal place that is meant.

    For a move, that is as far toward the point as the figure can go.
    """
    checked = engine.check(moment, order)
    if checked.refusal and command.spots:
        for at in _places_to_try(engine, moment, command, order):
            if not (other := engine.check(moment, replace(order, at=at))).refusal:
                return other
    return checked


def _places_to_try(
    engine: LockedEngine, moment: PausedBattle, command: Command, order: Order
) -> Iterator[Point]:
    """The places to try for a refused point, the best first."""
    goal, start = order.at, _place_of(moment, order.actor)
    if goal is None:
        return
    nearest = min(command.spots, key=lambda spot: dist(spot, goal))
    if dist(nearest, goal) < command.spacing * (0.5 if command.moves else 1):
        yield nearest
    if command.moves and start:
        if at := engine.toward(moment, order):
            yield at
        if dist(nearest, goal) < dist(start, goal):
            yield nearest


def formation(places: dict[int, Point], leader: int, goal: Point) -> dict[int, Point]:
    """Where each piece heads for if the leader goes to `goal`, the foremost first."""
    across, down = goal[0] - places[leader][0], goal[1] - places[leader][1]
    ahead = sorted(places.items(), key=lambda item: -(item[1][0] * across + item[1][1] * down))
    return {piece: (round(x + across, 2), round(y + down, 2)) for piece, (x, y) in ahead}


def group_places(
    engine: LockedEngine, moment: PausedBattle, lead: Order, others: Sequence[int]
) -> dict[int, Point]:
    """Where each of `others` could get to from where all stand now. One that cannot move has none.

    It plays nothing, so it tells no secret and knows nothing of who will stand in whose way.
    """
    assert lead.at
    places = {p: at for p in (lead.actor, *others) if (at := _place_of(moment, p))}
    goals = formation(places, lead.actor, lead.at) if others else {}
    orders = (_order_for(engine, moment, lead, p, goals[p]) for p in others if p in goals)
    return {order.actor: order.at for order in orders if order and order.at}


def move_group(
    engine: LockedEngine, moment: PausedBattle, players: Players, lead: Order, others: Sequence[int]
) -> Timeline:
    """Give each of a group its own order to move, as one step to undo.

    It stops where a move is cut short or a person is asked anything else. The timeline's `unmoved`
    are those that were left behind.
    """
    assert lead.at
    places = {p: at for p in (lead.actor, *others) if (at := _place_of(moment, p))}
    goals, now, moved = formation(places, lead.actor, lead.at), moment, list[int]()
    stuck = []
    for piece, goal in goals.items():
        if moved and _is_asked(now, moment, moved[-1]):
            ending = next(c for c in engine.menu(now, moved[-1]).commands if c.ends)
            now = engine.advance(now.record, players, [ending.order])
        if not _is_asked(now, moment, 0):
            break
        if order := _order_for(engine, now, lead, piece, goal):
            now = engine.advance(now.record, players, [order])
            moved.append(piece)
            arrived = _place_of(now, piece)
            if not (arrived and order.at and dist(arrived, order.at) < _THERE):
                break
        else:
            stuck.append(piece)
    now = replace(now, record=as_one_step(moment.record, now.record))
    unmoved = tuple(p for p in goals if p not in moved)
    return replace(timeline_until(now), unmoved=unmoved, cut_short=len(unmoved) > len(stuck))


def _order_for(
    engine: LockedEngine, moment: PausedBattle, lead: Order, piece: int, goal: Point
) -> Order | None:
    """The piece's legal move toward a goal: of the same kind as the leader's, if it has one."""
    moves = [command for command in engine.menu(moment, piece).commands if command.moves]
    alike = (c for c in moves if (c.order.verb, c.order.option) == (lead.verb, lead.option))
    board, command = moment.picture.board, first_move((*alike, *moves))
    if not (board and command):
        return None
    x, y = min(max(goal[0], 0.5), board.width - 0.5), min(max(goal[1], 0.5), board.depth - 0.5)
    at = (x // 1 + 0.5, y // 1 + 0.5) if board.grid else (x, y)
    order = replace(lead if piece == lead.actor else command.order, at=at)
    checked = check_nearest(engine, moment, command, order)
    return None if checked.refusal else checked.order


def _is_asked(now: PausedBattle, first: PausedBattle, actor: int) -> bool:
    """Whether the go of `first` still waits for an order: for `actor`, or with 0 for any piece."""
    asked, began = now.question, first.question
    if not (isinstance(asked, OrderRequest) and isinstance(began, OrderRequest)):
        return False
    same_go = len(now.record.stages) == len(first.record.stages) and asked.side == began.side
    return same_go and (asked.actor == actor if actor else asked == began)


def _place_of(moment: PausedBattle, piece: int) -> Point | None:
    return next((each.at for each in moment.picture.pieces if each.id == piece), None)
