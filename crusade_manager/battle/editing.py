"""Laying out a board. Each edit gives a new one, whose features are on it."""

from math import atan2, ceil, degrees, dist, floor

from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.footprints import bounds_of, part_of, solid_parts, swung
from crusade_manager.battle.geometry.shapes import Box, box_of, nearest_in
from crusade_manager.battle.outlines import KINDS
from crusade_manager.battle.reshaping import check_shape
from crusade_manager.core.errors import Refusal, at

MAX_SIDE = 240
MIN_SIDE = 5
MAX_FEATURES = 2_000
MAX_HEIGHT = 36
_SLANT = 1
"""A barricade that is dragged more than so many inches both ways lies along the drag."""


def name_of(feature: Feature) -> str:
    """A feature's label, or else the word for its kind."""
    return feature.label or KINDS[feature.kind]


def check_board(board: Board) -> None:
    """Refuse a board that could not be drawn or fought on."""
    if not (1 <= board.width <= MAX_SIDE and 1 <= board.depth <= MAX_SIDE):
        raise Refusal(f"a board is from 1 to {MAX_SIDE} each way")
    if len(board.features) > MAX_FEATURES:
        raise Refusal(f"a board holds at most {MAX_FEATURES:,} features")
    for feature in board.features:
        sizes = (feature.width, feature.depth, feature.height, abs(feature.x), abs(feature.y))
        if not all(0 <= size <= MAX_SIDE for size in sizes):
            raise Refusal("it has an impossible size or place", name_of(feature))
        with at(name_of(feature)):
            check_shape(feature, board.grid)


def step_of(board: Board) -> float:
    """The spacing to which features snap."""
    return 1 if board.grid else 0.5


def is_line(feature: Feature) -> bool:
    """Whether it has no thickness, like a door."""
    return not (feature.width and feature.depth)


def stamped(board: Board, stencil: Feature, start: Point, end: Point | None = None) -> Feature:
    """The stencil put down at a point, or dragged out from one point to another."""
    step = step_of(board)
    if end is None and is_line(stencil):
        return _in_nearest_wall(board, stencil, start)
    if end is None:
        x, y = start[0] - stencil.width / 2, start[1] - stencil.depth / 2
        return _kept_on(board, replace(stencil, x=_to(x, step), y=_to(y, step)))
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    if is_line(stencil):
        across = right - left >= bottom - top
        box = (left, start[1], right, start[1]) if across else (start[0], top, start[0], bottom)
        return reshaped(board, replace(stencil, width=int(across), depth=int(not across)), box)
    barricade = stencil.kind == "wall" and stencil.low and stencil.is_rectangle
    if barricade and not board.grid and min(right - left, bottom - top) > _SLANT:
        return _along(board, stencil, start, end)
    if board.grid:
        left, top, right, bottom = floor(left), floor(top), floor(right) + 1, floor(bottom) + 1
    return reshaped(board, stencil, (left, top, right, bottom))


def _along(board: Board, stencil: Feature, start: Point, end: Point) -> Feature:
    """The stencil at its own thickness, from one point to another, to the nearest 5 degrees."""
    start, end = (nearest_in((0, 0, board.width, board.depth), at) for at in (start, end))
    length = max(_to(dist(start, end), step_of(board)), step_of(board))
    angle = _to(degrees(atan2(end[1] - start[1], end[0] - start[0])), 5) % 180
    x, y = (_to((a + b) / 2, step_of(board)) for a, b in zip(start, end, strict=True))
    line = replace(stencil, x=x - length / 2, y=y - stencil.depth / 2, width=length, angle=angle)
    return _kept_on(board, line)


def reshaped(board: Board, feature: Feature, box: Box) -> Feature:
    """The feature fitted to a box. A door or partition stays a line, and all else stays thick."""
    step = step_of(board)
    whole = (0, 0, board.width, board.depth)
    corners = (*nearest_in(whole, box[:2]), *nearest_in(whole, box[2:]))
    # An edge that has not been moved stays where it is, even between two steps.
    left, top, right, bottom = (
        old if old == new else _to(new, step)
        for old, new in zip(box_of(feature), corners, strict=True)
    )
    width = max(abs(right - left), step) if feature.width else 0
    depth = max(abs(bottom - top), step) if feature.depth else 0
    x, y = min(left, right) if width else left, min(top, bottom) if depth else top
    return _kept_on(board, replace(feature, x=x, y=y, width=width, depth=depth))


def added(board: Board, feature: Feature) -> Board:
    """The board with a feature added last.

    On a grid, a room clears the walls that it covers, and a ladder pairs with one that lacks its
    other end.
    """
    if board.grid and feature.kind == "room":
        board = replace(board, features=tuple(f for f in board.features if not _buried(f, feature)))
    if board.grid and feature.kind == "ladder":
        labels = [other.label for other in board.features if other.kind == "ladder"]
        fresh = (f"Ladder {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        label = next((n for n in (*labels, *fresh) if labels.count(n) < 2), feature.label)
        feature = replace(feature, label=label)
    board = replace(board, features=(*board.features, feature))
    check_board(board)
    return board


def changed(board: Board, index: int, feature: Feature) -> Board:
    """The board with `feature` in place of the one at `index`."""
    features = list(board.features)
    features[index] = _kept_on(board, feature)
    return replace(board, features=tuple(features))


def moved(board: Board, index: int, across: float, down: float) -> Board:
    """The board with a feature moved. A building takes its doors and ladders along."""
    old, step = board.features[index], step_of(board)
    new = _kept_on(board, replace(old, x=old.x + _to(across, step), y=old.y + _to(down, step)))
    for number in _with_fittings(board, index):
        part = board.features[number]
        shifted = replace(part, x=part.x + new.x - old.x, y=part.y + new.y - old.y)
        board = changed(board, number, shifted)
    return board


def resized(board: Board, index: int, box: Box) -> Board:
    """The board with a feature fitted to a box. A building's doors stay in their walls.

    The box is given as if the feature were upright.
    """
    old = board.features[index]
    if old.angle:
        return _resized_at_angle(board, index, box)
    new = reshaped(board, old, box)
    for number in _with_fittings(board, index)[1:]:
        part = board.features[number]
        x = {old.x: new.x, old.right: new.right}.get(part.x, part.x) if not part.width else part.x
        y = {old.y: new.y, old.bottom: new.bottom}.get(part.y, part.y) if not part.depth else part.y
        x, y = nearest_in((new.x, new.y, new.right - part.width, new.bottom - part.depth), (x, y))
        board = changed(board, number, replace(part, x=x, y=y))
    return changed(board, index, new)


def turned(board: Board, index: int) -> Board:
    """The board with a feature given a quarter turn clockwise, keeping its top left corner.

    One that is at an angle, or freehand, turns about its middle.
    """
    whole = board.features[index]
    if any(board.features[n].angle for n in _with_fittings(board, index)) or whole.outline:
        return angled(board, index, whole.angle + 90)
    room = _kept_on(board, replace(whole, width=whole.depth, depth=whole.width))
    for number in _with_fittings(board, index):
        part = board.features[number]
        x, y = room.x + whole.bottom - part.bottom, room.y + part.x - whole.x
        board = changed(board, number, replace(part, x=x, y=y, width=part.depth, depth=part.width))
    return board


def angled(board: Board, index: int, angle: float) -> Board:
    """The board with a feature turned about its middle to an angle, with its doors and ladders."""
    whole, features = board.features[index], list(board.features)
    for number in _with_fittings(board, index):
        features[number] = swung(features[number], whole.middle, angle - whole.angle)
    return moved(replace(board, features=tuple(features)), index, 0, 0)


def copied(board: Board, index: int) -> Board:
    """The board with a copy of a feature added last, a little to one side."""
    whole = board.features[index]
    shift = (whole.width or 1) if board.grid else whole.width + 1
    shift *= 1 if whole.right + shift <= board.width else -1
    for part in [board.features[number] for number in reversed(_with_fittings(board, index))]:
        board = added(board, _kept_on(board, replace(part, x=part.x + shift)))
    return board


def removed(board: Board, index: int) -> Board:
    """The board without a feature. A building takes its doors and ladders along."""
    gone = _with_fittings(board, index)
    return replace(board, features=tuple(f for n, f in enumerate(board.features) if n not in gone))


def with_size(board: Board, width: float, depth: float) -> Board:
    """The board at another size. What no longer fits is pushed in from the edge."""
    board = replace(board, width=width, depth=depth)
    for index in range(len(board.features)):
        board = moved(board, index, 0, 0)
    return board


def _resized_at_angle(board: Board, index: int, box: Box) -> Board:
    old, step, features = board.features[index], step_of(board), list(board.features)
    was = box_of(old)
    left, top, right, bottom = (a + _to(b - a, step) for a, b in zip(was, box, strict=True))
    x, y = min(left, right) if old.width else old.x, min(top, bottom) if old.depth else old.y
    width = max(round(abs(right - left), 4), step) if old.width else 0
    depth = max(round(abs(bottom - top), 4), step) if old.depth else 0
    box = x, y, x + width, y + depth
    features[index] = replace(part_of(old, box), width=width, depth=depth)
    for number in _with_fittings(board, index)[1:]:
        part = features[number]
        middle = old.unturned(part.middle)
        place = list(nearest_in(box, middle, max(part.width, part.depth) / 2))
        for edge in range(4):
            if abs(middle[edge % 2] - was[edge]) < 0.02:
                place[edge % 2] = box[edge]
        x, y = old.placed((place[0], place[1]))
        features[number] = replace(part, x=x - part.width / 2, y=y - part.depth / 2)
    return moved(replace(board, features=tuple(features)), index, 0, 0)


def _buried(wall: Feature, room: Feature) -> bool:
    within = room.holds((wall.x, wall.y)) and room.holds((wall.right, wall.bottom))
    return wall.kind == "wall" and within and not (is_line(wall) or wall.low)


def _with_fittings(board: Board, index: int) -> list[int]:
    whole = board.features[index]
    if board.grid or whole.kind not in ("building", "wall"):
        return [index]
    fittings = (
        number
        for number, part in enumerate(board.features)
        if part.kind in ("door", "ladder") and whole.holds(part.middle, 0.01)
    )
    return [index, *fittings]


def _in_nearest_wall(board: Board, stencil: Feature, point: Point) -> Feature:
    """The stencil, set into the wall nearest to a point.

    On a grid, that is any edge of a square. On a table, it is a building's side or a wall, within
    reach.
    """
    length, (x, y) = stencil.width or stencil.depth, point
    upright = Feature("wall", 0, 0, 0, 0)
    lines: list[tuple[Box, Feature]] = []
    if board.grid:
        lines += [((floor(x), edge, floor(x) + 1, edge), upright) for edge in (floor(y), ceil(y))]
        lines += [((edge, floor(y), edge, floor(y) + 1), upright) for edge in (floor(x), ceil(x))]
    for wall in () if board.grid else board.features:
        left, top, right, bottom = box_of(wall)
        if wall.kind == "building":
            lines += [(side, wall) for side in solid_parts(wall, ())]
        elif wall.kind == "wall" and wall.is_rectangle:
            mid_x, mid_y = wall.middle
            wide = wall.width >= wall.depth
            lines.append(
                ((left, mid_y, right, mid_y) if wide else (mid_x, top, mid_x, bottom), wall)
            )

    def away(line: tuple[Box, Feature]) -> float:
        beside = line[1].unturned(point)
        return dist(beside, nearest_in(line[0], beside))

    loose = (0, _to(y, 0.5), board.width, _to(y, 0.5)), upright
    line, wall = min((line for line in lines if away(line) <= 2), key=away, default=loose)
    x, y = nearest_in(line, wall.unturned(point), length / 2)
    step, (left, top) = step_of(board), line[:2] if wall.angle else (0, 0)
    if line[1] == line[3]:
        new = replace(
            stencil, x=left + _to(x - left - length / 2, step), y=y, width=length, depth=0
        )
    else:
        new = replace(stencil, x=x, y=top + _to(y - top - length / 2, step), width=0, depth=length)
    return _kept_on(board, swung(new, wall.middle, wall.angle) if wall.angle else new)


def _kept_on(board: Board, feature: Feature) -> Feature:
    if feature.angle:
        left, top, right, bottom = bounds_of(feature)
        across = max(-left, 0) - max(right - board.width, 0)
        down = max(-top, 0) - max(bottom - board.depth, 0)
        if right - left > board.width:
            across = (board.width - left - right) / 2
        if bottom - top > board.depth:
            down = (board.depth - top - bottom) / 2
        return replace(feature, x=round(feature.x + across, 4), y=round(feature.y + down, 4))
    width, depth = min(feature.width, board.width), min(feature.depth, board.depth)
    x, y = nearest_in((0, 0, board.width - width, board.depth - depth), (feature.x, feature.y))
    return replace(feature, x=x, y=y, width=width, depth=depth)


def _to(value: float, step: float) -> float:
    return floor(value / step + 0.5) * step
