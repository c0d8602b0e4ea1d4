"""A hulk's counters: placing its objectives and blips, and turning the blips over."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from crusade_manager.battle.board import Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry import Route
from crusade_manager.battle.orders import Aim, Command, Order, OrderRequest
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle.harm import secret_draw
from crusade_manager.games.iten.battle.move_range import HATCH_COST
from crusade_manager.games.iten.battle.orders.bulkheads import airless
from crusade_manager.games.iten.battle.orders.deployment import deploy
from crusade_manager.games.iten.battle.places import point_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import HIDE, MOVE, Area
from crusade_manager.games.iten.battle.state import FIRST_TOKEN_ID, Figure, Token, TokenKind

SUITS = ("Heart", "Diamond", "Club", "Spade")


def tokens(position: Position, kind: TokenKind) -> list[Token]:
    """The tokens of one kind that are still in play."""
    return [token for token in position.state.tokens if token.kind == kind and not token.gone]


def add_token(position: Position, kind: TokenKind, name: str, tag: str, side: int) -> Token:
    token = Token(FIRST_TOKEN_ID + len(position.state.tokens), kind, name, tag, side=side)
    position.state.tokens.append(token)
    return token


def room_of(position: Position, thing: Token | Figure) -> int | None:
    return position.grid.room_at(thing.at) if thing.at else None


def room_area(position: Position, figures: tuple[int, ...], at: Point | None) -> Area:
    """The area for deploying some figures in the room around a point."""
    if at is None:
        return Area(figures)
    room = position.grid.room_at(at)
    xs, ys = zip(*position.grid.rooms.get(room or 0, (at,)), strict=True)
    box = min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5
    return Area(figures, box, at, near_leader=False, room=room)


def _free_rooms(position: Position, kind: TokenKind) -> list[int]:
    """The rooms that hold neither a token of this kind nor a boarding craft."""
    held = {room_of(position, t) for t in position.state.tokens if t.kind in (kind, "craft")}
    return [room for room in position.grid.rooms if room not in held]


def _squares(position: Position, room: int) -> list[Point]:
    grid = position.grid
    return [square for square in grid.rooms[room] if grid.free(square)]


def hide(table: Table, position: Position) -> None:
    """Have the defender place its objectives, and half as many blips again as it has units.

    Units share blips when the rooms are too few.
    """
    state, side = position.state, position.state.defender
    random = BotRandom(*(secret_draw(table, 100) for _ in range(3)))
    units: dict[str, list[int]] = {}
    for figure in position.own_figures(side):
        units.setdefault(figure.card, []).append(figure.id)
    count = ceil(1.5 * len(units))
    if position.has_board:
        count = min(count, len(_free_rooms(position, "blip")))
    real, groups = min(len(units), ceil(count * 2 / 3)), list(units.values())
    holdings = [tuple(n for group in groups[first::real] for n in group) for first in range(real)]
    for suit in SUITS:
        add_token(position, "objective", f"{suit} objective", suit[0], side)
    for label, holds in enumerate(random.shuffled([*holdings, *[()] * (count - real)]), 1):
        add_token(position, "blip", f"Blip {label}", str(label), side).holds = holds
    while position.has_board and any(not token.at for token in state.tokens):
        if position.obey(table, OrderRequest(side, HIDE)).verb == "end":
            _scatter(position, random)


def _scatter(position: Position, random: BotRandom) -> None:
    """Place the remaining tokens. Any blip may guard an objective, so its place tells nothing."""
    grid = position.grid
    vacuum = airless(position)
    objectives, blips = tokens(position, "objective"), tokens(position, "blip")
    for token in random.shuffled(objectives) + random.shuffled(blips):
        if not token.at:
            guarded = [room_of(position, each) for each in objectives]
            rooms = random.shuffled(_free_rooms(position, token.kind))
            rooms = [room for room in rooms if room not in vacuum] or rooms
            room = max(rooms, key=lambda n: (n in guarded, not grid.narrow(grid.rooms[n][0])))
            squares = _squares(position, room) or grid.rooms[room]
            bare = [at for at in squares if all(t.at != at for t in position.state.tokens)]
            token.at = random.pick(bare or squares)


def _token(position: Position, number: int) -> Token | None:
    return next((token for token in position.state.tokens if token.id == number), None)


def _place(position: Position, _: OrderRequest, order: Order) -> PlannedOrder:
    token, at = _token(position, order.actor), point_of(position, order)
    if token is None or token.at:
        raise Refusal("choose an objective or a blip that has yet to be placed")
    grid = position.grid
    if grid.room_at(at) not in _free_rooms(position, token.kind) or not grid.free(at):
        raise Refusal(f"it needs a room with no other {token.kind} and no boarding craft")

    def do(_: Table) -> None:
        token.at = at

    return PlannedOrder(do)


def commands(position: Position, request: OrderRequest, picked: int) -> Iterator[Command]:
    """The commands to place a token, or on a real table to turn over a blip."""
    token = _token(position, picked)
    if request.kind == HIDE and token and not token.at:
        rooms = _free_rooms(position, token.kind)
        if spots := tuple(at for room in rooms for at in _squares(position, room)):
            yield Command(label="Place", order=Order("hide", token.id), spots=spots, places=True)
    if request.kind == MOVE and not position.has_board and (blips := tokens(position, "blip")):
        about = "When a boarder opens the compartment or the passage that it is in."
        aims = tuple(Aim(blip.id) for blip in blips)
        yield Command(label="Turn over a blip", order=Order("reveal"), help=about, aims=aims)


def _reveal(position: Position, _: OrderRequest, order: Order) -> PlannedOrder:
    blip = _token(position, order.target)
    if position.has_board or blip is None or blip not in tokens(position, "blip"):
        raise Refusal("choose a blip that is still face down")
    return PlannedOrder(lambda table: turn_over(table, position, blip))


def turn_over(table: Table, position: Position, blip: Token) -> None:
    """Reveal a blip, and deploy whatever it holds in its room."""
    blip.gone, table.side, holds = True, blip.side, blip.holds or ()
    table.say("{} is {}.", blip.name, position.names(holds) if holds else "only a sensor ghost")
    if holds:
        deploy(table, position, blip.side, room_area(position, holds, blip.at))


def blip_in(position: Position, at: Point) -> Token | None:
    """The blip in the room around a point, if there is one."""
    room = position.grid.room_at(at)
    return next((b for b in tokens(position, "blip") if room_of(position, b) == room), None)


def route_before_blip(position: Position, figure: Figure, route: Route) -> Route | None:
    """The part of a route before the first room that has a blip. Its hatch is opened."""
    grid, points = position.grid, route.points
    hidden = {room_of(position, blip) for blip in tokens(position, "blip")}
    entry = next((n for n, at in enumerate(points) if n and grid.room_at(at) in hidden), None)
    if entry is None:
        return None
    between = (grid.door_between(a, b) for a, b in pairwise(points[: entry + 1]))
    doors = tuple(door for door in between if door is not None)
    held = {other.at for other in position.figures if other is not figure}
    last = next(n for n in reversed(range(entry)) if not n or points[n] not in held)
    cost = last + HATCH_COST * sum(not grid.features[door].open for door in doors)
    return Route(points[: last + 1], route.heights[: last + 1], last, cost, doors)


VERBS: dict[str, Verb[Position, Figure]] = {
    "hide": Verb((HIDE,), _place),
    "reveal": Verb((MOVE,), _reveal),
}
