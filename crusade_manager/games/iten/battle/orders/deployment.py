"""Choosing edges, crewing vehicles and putting figures on the board (6.2)."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import dist

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry import Disc
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.geometry.footprints import bounds_of, part_of
from crusade_manager.battle.geometry.shapes import Box, box_of, grown, nearest_in, rounded
from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Option
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle.move_range import mover_for
from crusade_manager.games.iten.battle.places import bases, middle_of, point_of, room_near
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import DEPLOY, Area, DeployRequest
from crusade_manager.games.iten.battle.state import Figure

DEPLOY_DEPTH, LEADER_RANGE, FRONTAGE = 6, 8, 9
_EDGES = {"top": 0, "bottom": 180, "left": 270, "right": 90}
_LINE_SPACING = 1.75


def edge_point(board: Board, heading: float) -> Point:
    """Where a line from the middle of the table meets its edge."""
    dx, dy = ahead((0, 0), heading, 1)
    far = min(board.width / 2 / (abs(dx) or 1e-9), board.depth / 2 / (abs(dy) or 1e-9))
    return rounded(board.width / 2 + dx * far, board.depth / 2 + dy * far)


def strip(board: Board, entry: Point, depth: float, half_length: float) -> Box:
    """A part of the table along the edge that `entry` is on."""
    x, y = entry
    across, down = (half_length, depth) if y in (0, board.depth) else (depth, half_length)
    return (
        max(x - across, 0), max(y - down, 0),
        min(x + across, board.width), min(y + down, board.depth),
    )  # fmt: skip


def choose_edges(table: Table, position: Position, sides: Sequence[int]) -> None:
    """Have the first side pick an edge, and space the others evenly round the table."""
    board = position.context.board
    table.side = sides[0]
    options = [Option(edge, f"The {edge}") for edge in _EDGES]
    policy = "top" if board.width <= board.depth or len(sides) != 2 else "left"
    first = _EDGES[table.choose(f"{position.side_name(sides[0])} comes on at:", options, policy)]
    for number, side in enumerate(sides):
        position.state.entries[side] = edge_point(board, first + 360 * number / len(sides))


def undeployed(position: Position, side: int) -> tuple[int, ...]:
    """The side's pieces that need a place, its Leader's first."""
    first = position.piece_of(position.leader(side))
    waiting = [f for f in position.figures if f.side == side and f.status == "reserve"]
    return tuple(f.id for f in sorted(waiting, key=lambda f: f is not first) if not f.aboard)


def edge_area(position: Position, side: int) -> Area:
    """The area along its own edge in which a side deploys."""
    board, entry = position.context.board, position.state.entries.get(side, (0, 0))
    box = strip(board, entry, DEPLOY_DEPTH, FRONTAGE if len(position.sides) > 2 else 999)
    anchor = nearest_in(box, ahead(entry, bearing(entry, middle_of(board)), 2 * DEPLOY_DEPTH), 0.5)
    return Area(undeployed(position, side), box, anchor)


def area_round(building: Feature, figures: tuple[int, ...], margin: float = 0) -> Area:
    """The area in a building and within a margin of it."""
    wider = part_of(building, grown(box_of(building), margin))
    box = bounds_of(wider) if building.angle else grown(box_of(building), margin)
    footprint = wider if building.angle else None
    return Area(figures, box, building.middle, near_leader=False, footprint=footprint)


def room_left(position: Position, vehicle: Figure, rider: Figure) -> bool:
    """Whether a vehicle has room for one more rider."""
    card, riders = position.card(vehicle), [*position.riders(vehicle), rider]
    if not card.vehicle or not position.card(rider).places or position.is_vehicle(rider):
        return False
    taken = sum(1 if card.roomy else position.card(each).places for each in riders)
    return taken <= card.vehicle.crew + card.vehicle.passengers


def board_vehicles(position: Position) -> None:
    """Seat the riders as the lists have them. An empty vehicle gets the cheapest figure."""
    for figure in position.figures if position.vehicles else ():
        profile = position.profile(figure)
        carriers = (v for v in position.vehicles if v.card == f"{figure.side}.{profile.aboard}")
        with_room = [vehicle for vehicle in carriers if room_left(position, vehicle, figure)]
        if with_room:
            figure.aboard = min(with_room, key=lambda vehicle: len(position.riders(vehicle))).id
            figure.crew = profile.crew
    for vehicle in position.vehicles:
        spare = [f for f in position.figures if f.side == vehicle.side and not f.aboard]
        spare = [f for f in spare if room_left(position, vehicle, f)]
        if spare and not position.riders(vehicle):
            driver = min(spare, key=position.points)
            driver.aboard, driver.crew = vehicle.id, True


def to_place(position: Position, area: Area) -> list[Figure]:
    """The figures that may be placed next. Any that must keep near the Leader wait for it."""
    waiting = [f for f in map(position.figure, area.figures) if f.status == "reserve"]
    first_waits = area.near_leader and waiting and waiting[0].id == area.figures[0]
    return waiting[:1] if first_waits else waiting


def fits(position: Position, area: Area, figure: Figure, at: Point, taken: Sequence[Disc]) -> bool:
    """Whether a figure may be deployed at a point, given the bases that are `taken`."""
    card, ground = position.card(figure), position.ground
    left, top, right, bottom = area.box
    if not (left <= at[0] <= right and top <= at[1] <= bottom):
        return False
    if area.footprint and not area.footprint.holds(at):
        return False
    first = position.figure(area.figures[0]).at
    if area.near_leader and first and dist(at, first) > LEADER_RANGE + 1:
        return False
    if area.room is not None and area.room != position.grid.room_at(at):
        return False
    mover = mover_for("drive" if card.vehicle else "walk", card.radius, position.on_grid)
    if not ground.free(at, mover, taken):
        return False
    if area.outdoors and any(ground.features[n].kind == "building" for n in ground.cover_at(at)):
        return False
    return not position.foes_at(figure, at, 0)


def _points(position: Position, box: Box) -> list[Point]:
    step = 2 if (box[2] - box[0]) * (box[3] - box[1]) > 600 and not position.on_grid else 1
    across = range(int(box[0]), int(box[2] + 0.5), step)
    return [(x + 0.5, y + 0.5) for y in range(int(box[1]), int(box[3] + 0.5), step) for x in across]


def enter(position: Position, figure: Figure, at: Point | None) -> None:
    """Bring a piece and its riders into play, facing the middle of the board."""
    for each in (figure, *position.riders(figure)):
        each.status = "ready"
    position.place(figure, at)
    if at:
        figure.facing = round(bearing(at, middle_of(position.context.board)))


def enter_near(position: Position, figure: Figure, at: Point) -> None:
    """Bring a piece into play as near to a point as it fits."""
    enter(position, figure, room_near(position, figure, at) if position.has_board else None)


def _gather(position: Position, area: Area) -> None:
    """Place the rest, a little apart. Any that the area cannot hold go as near as they can."""
    places: Iterator[Point] | None = None
    taken = bases(position)
    for figure in map(position.figure, area.figures):
        if figure.status == "reserve":
            anchor = (area.near_leader and position.figure(area.figures[0]).at) or area.anchor
            places = places or _formation(position, area, anchor)
            tried = _formation(position, area, anchor) if position.is_vehicle(figure) else places
            at = next((p for p in tried if fits(position, area, figure, p, taken)), None)
            enter(position, figure, at or room_near(position, figure, anchor))
            taken.append(position.disc(figure))


def _formation(position: Position, area: Area, anchor: Point) -> Iterator[Point]:
    """The places to try, in order: a line along an edge, a loose crowd, then anywhere."""
    left, top, right, bottom = area.box
    if area.near_leader:
        across, down = (_LINE_SPACING, 0.0) if right - left > bottom - top else (0.0, _LINE_SPACING)
        for step in sorted(range(-5, 6), key=abs):
            yield rounded(anchor[0] + step * across, anchor[1] + step * down)
    mover = mover_for("walk", 0.5, position.on_grid)
    near = position.ground.places_near(anchor, LEADER_RANGE + 1, mover)
    yield from islice(near, 0, None, 1 if position.on_grid else 2)
    yield from sorted(_points(position, area.box), key=lambda at: dist(at, anchor))


def deploy(table: Table, position: Position, side: int, area: Area) -> None:
    """Have a side place the figures of an area. Any that it leaves are placed for it."""
    if not position.has_board:
        for figure in map(position.figure, area.figures):
            enter(position, figure, None)
        return
    position.state.deploying = area.box
    request = DeployRequest(side, DEPLOY, area=area)
    while to_place(position, area) and position.obey(table, request).verb != "end":
        pass
    _gather(position, area)
    position.state.deploying = None
    if area.figures:
        table.say("{} deploys.", position.side_name(side))


def _deploy(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    assert isinstance(request, DeployRequest)
    area, figure, at = request.area, position.figure(order.actor), point_of(position, order)
    if figure not in to_place(position, area):
        raise Refusal(f"{figure.name} cannot be placed now")
    if not fits(position, area, figure, at, bases(position)):
        follows = area.near_leader and figure.id != area.figures[0]
        near = f', within {LEADER_RANGE}" of the Leader' if follows else ""
        raise Refusal(f"{figure.name} needs a free place in the marked area{near}")
    return PlannedOrder(lambda _: enter(position, figure, at))


def _deploy_offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    assert isinstance(request, DeployRequest)
    taken, points = bases(position), _points(position, request.area.box)
    if spots := tuple(at for at in points if fits(position, request.area, figure, at, taken)):
        spacing = points[1][0] - points[0][0] if len(points) > 1 else 1
        order = Order("deploy", figure.id)
        yield Command(label="Place", order=order, spots=spots, spacing=max(spacing, 1), places=True)


VERBS = {"deploy": Verb((DEPLOY,), _deploy, _deploy_offers)}
