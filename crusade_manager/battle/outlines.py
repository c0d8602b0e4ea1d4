"""What a board's drawing needs, on screen and on paper alike: its lines, its order, its words."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import acos, atan2, cos, dist, sin, tau

from crusade_manager.battle.board import Board, Cover, Feature, FeatureKind, Point
from crusade_manager.battle.geometry.cell_map import SOLID, CellMap
from crusade_manager.battle.geometry.footprints import nearest_point
from crusade_manager.battle.geometry.shapes import Box, box_of
from crusade_manager.battle.picture import Zone
from crusade_manager.core.words import capital

KINDS: dict[FeatureKind, str] = {
    "room": "Room", "hill": "Hill", "water": "Water", "pit": "Pit", "soft": "Soft cover",
    "hard": "Hard cover", "building": "Building", "wall": "Wall", "catwalk": "Catwalk",
    "ladder": "Ladder", "door": "Door",
}  # fmt: skip
"""From the bottom of a drawing to its top."""
COVERS: dict[Cover, str] = {"": "No cover", "soft": "Soft cover", "hard": "Hard cover"}
_LAYERS = {kind: number for number, kind in enumerate(KINDS)}
_CORNERS = (0, 4, 6, 4, 5)


def layered(board: Board) -> list[tuple[int, Feature]]:
    """The features with their indexes, the lowest first."""

    def layer(pair: tuple[int, Feature]) -> tuple[int, float]:
        feature = pair[1]
        return _LAYERS[feature.kind], feature.top if feature.kind == "hill" else 0

    return sorted(enumerate(board.features), key=layer)


def kind_name(feature: Feature) -> str:
    """What sort of terrain it is. An area that is neither hill nor water goes by its cover."""
    if feature.kind in ("soft", "hard"):
        return COVERS[feature.cover]
    return "Low wall" if feature.kind == "wall" and feature.low else KINDS[feature.kind]


def feature_at(board: Board, at: Point, margin: float = 0) -> int | None:
    """The topmost feature here. A thin one is found within `margin`."""
    for index, feature in reversed(layered(board)):
        if feature.holds(at, margin if min(feature.width, feature.depth) < 2 * margin else 0):
            return index
    return None


def extent(board: Board, places: Iterable[Point] = ()) -> Box:
    """The part of a board worth showing: all of a table, or a grid's rooms and these places."""
    rooms = [box_of(feature) for feature in board.features if feature.kind == "room"]
    if not (board.grid and rooms):
        return 0, 0, board.width, board.depth
    xs, ys = zip(*places, *(box[:2] for box in rooms), *(box[2:] for box in rooms), strict=True)
    right, bottom = min(max(xs) + 1, board.width), min(max(ys) + 1, board.depth)
    return max(min(xs) - 1, 0), max(min(ys) - 1, 0), right, bottom


def length_text(board: Board, length: float) -> str:
    """A length in the board's own unit: inches or squares."""
    number = f"{round(length, 1):g}"
    return f"{number} square{'' if number == '1' else 's'}" if board.grid else f'{number}"'


def described(board: Board, feature: Feature) -> str:
    """A feature in words, such as "Wood: soft cover, ruined"."""
    kind = feature.kind
    facts = [kind_name(feature).lower(), feature.grade]
    if kind in ("hill", "water"):
        facts = ["" if feature.label == KINDS[kind] else facts[0], COVERS[feature.cover].lower()]
    if kind == "door":
        facts.append("a hole" if feature.ruined else "open" if feature.open else "shut")
    elif feature.ruined:
        facts.append("ruined")
    if not board.grid and kind not in ("door", "room", "pit", "water"):
        facts.append(f'{feature.top:g}" high')
    if feature.secret is not None:
        facts.append("secret")
    text = ", ".join(filter(None, facts))
    return f"{feature.label}: {text}" if feature.label else capital(text)


def label_place(board: Board, feature: Feature) -> Point:
    """Where to write on a feature: its middle or, on a hill, a place that nothing covers."""
    if feature.kind == "hill":
        near_edge = (nearest_point(feature, corner, 0.8) for corner in feature.corners(12))
        for at in (feature.middle, *near_edge):
            index = feature_at(board, at)
            if index is not None and board.features[index] == feature:
                return at
    return feature.middle


def doors_of(board: Board) -> list[Feature]:
    return [feature for feature in board.features if feature.kind == "door"]


@lru_cache(maxsize=8)
def bulkheads(board: Board) -> tuple[Box, ...]:
    """A grid's lines between one room and another or solid hull, without the doorways."""
    cell_map = CellMap(board)
    doors = {edge for f in board.features if f.kind == "door" for edge in cell_map.edges(f)}
    rooms, lines = cell_map.rooms, []
    for cell in range(cell_map.stride, len(rooms)):
        x, y = cell_map.points[cell][0] - 0.5, cell_map.points[cell][1] - 0.5
        for other, line in (
            (cell - 1, (x, y, x, y + 1)),
            (cell - cell_map.stride, (x, y, x + 1, y)),
        ):
            edge = other, cell
            parted = rooms[other] != rooms[cell] or (
                rooms[cell] != SOLID and edge in cell_map.partitions
            )
            if parted and edge not in doors:
                lines.append(line)
    return tuple(lines)


def named_rooms(board: Board) -> list[Feature]:
    """The largest part of each room that has a name and the space to show it."""
    rooms = [f for f in board.features if f.kind == "room" and f.label and f.width >= 2 <= f.depth]
    rooms = [room for room in rooms if room.label != board.name]
    return list({f.label: f for f in sorted(rooms, key=lambda f: f.width * f.depth)}.values())


def zone_outline(zone: Zone) -> list[Point]:
    """The corners of a zone: a rectangle, a circle, or a flame's teardrop."""
    x, y = zone.at
    if zone.size != (0, 0):
        width, depth = zone.size
        return list(Feature("room", x, y, width, depth, angle=zone.angle).corners())
    head = (x, y, zone.radius)
    tail = zone.tail or head
    apart = dist(head[:2], tail[:2])
    if apart <= abs(head[2] - tail[2]):
        return list(_arc(max(head, tail, key=lambda circle: circle[2]), 0, tau))
    along, half = atan2(y - tail[1], x - tail[0]), acos((tail[2] - head[2]) / apart)
    return [*_arc(head, along - half, along + half), *_arc(tail, along + half, along + tau - half)]


def side_outline(side: int, at: Point, radius: float) -> list[Point]:
    """The corners of a base in its side's shape: disc, square, hexagon, diamond or pentagon.

    Neutral bases are triangles with their corners cut off.
    """
    if side < 0:
        angles = [tau * (corner / 3 - 0.25 + cut) for corner in range(3) for cut in (-0.04, 0.04)]
        reach = 1.22
    elif corners := _CORNERS[side % len(_CORNERS)]:
        square = side % len(_CORNERS) == 1
        angles = [tau * (corner / corners - 0.25 + square / 8) for corner in range(corners)]
        reach = 1.27 if corners == 4 else 1.13
    else:
        return list(_arc((*at, radius), 0, tau))[:-1]
    return [(at[0] + radius * reach * cos(a), at[1] + radius * reach * sin(a)) for a in angles]


def _arc(circle: tuple[float, float, float], start: float, end: float) -> Iterator[Point]:
    x, y, radius = circle
    for step in range(41):
        angle = start + (end - start) * step / 40
        yield x + radius * cos(angle), y + radius * sin(angle)
