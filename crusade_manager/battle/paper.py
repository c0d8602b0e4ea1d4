"""A board, or a position on it, as a map for a sheet. Everything differs in more than its grey."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from crusade_manager.battle import outlines
from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.facing import ahead
from crusade_manager.battle.geometry.footprints import bounds_of, solid_parts, wall_parts
from crusade_manager.battle.geometry.shapes import Box, box_of, grown
from crusade_manager.battle.picture import Picture, Piece
from crusade_manager.core.sheets import Caption, Drawing, Shape

_Part = Shape | Caption
_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
_LOOKS = {
    "Hill": Shape(points=_SQUARE, fill=0.92, line=0.3, weight=1.1),
    "Water": Shape(points=_SQUARE, fill=1, hatch="waves"),
    "No cover": Shape(points=_SQUARE, fill=1, line=0.5, dashed=True),
    "Pit": Shape(points=_SQUARE, fill=0.6, hatch="cross"),
    "Soft cover": Shape(points=_SQUARE, fill=1, hatch="dots", dashed=True),
    "Hard cover": Shape(points=_SQUARE, fill=1, hatch="slant"),
    "Building": Shape(points=_SQUARE, fill=0.96, weight=1.6),
    "Wall": Shape(points=_SQUARE, fill=0.45),
    "Low wall": Shape(points=_SQUARE, fill=0.72),
    "Catwalk": Shape(points=_SQUARE, fill=1, hatch="cross"),
    "Ladder": Shape(points=_SQUARE, fill=1, hatch="cross", weight=1.1),
    "Shut door": Shape(points=((0, 0.3), (1, 0.3), (1, 0.7), (0, 0.7)), fill=1, weight=0.9),
    "Doorway": Shape(points=((0, 0.5), (1, 0.5)), closed=False, dashed=True),
}
_RULED = Shape(points=(), closed=False, line=0.75, weight=0.25)
_HEAVY = Shape(points=(), closed=False, weight=1.6)


def board_drawing(board: Board, share: float = 0.55) -> Drawing:
    """A board as a map. `share` is the most that it takes of the page's height."""
    drawing = picture_drawing(Picture(turn=0, phase="", board=board), share=share)
    return drawing if board.grid else _for_laying_out(drawing, board)


def _for_laying_out(drawing: Drawing, board: Board) -> Drawing:
    """A table's map with inches along two edges, and the name of each area and wall."""
    size = max(board.width, board.depth) / 52
    parts = list(drawing.parts)
    for number, feature in enumerate(board.features):
        # The parts of one thing, such as the two arms of a ruined wall, are named once.
        near = {f.label for f in board.features[:number] if dist(f.middle, feature.middle) < 4}
        if feature.label and feature.kind in ("soft", "hard", "wall") and feature.label not in near:
            _, top, _, bottom = bounds_of(feature)
            y = bottom + size * 0.8 if bottom + size * 1.5 < board.depth else top - size * 0.8
            parts.append(Caption(feature.label, (feature.middle[0], y), size * 0.9, size * 8))
    for x in range(6, round(board.width), 6):
        parts.append(Caption(str(x), (x, -size), size, size * 3))
    for y in range(6, round(board.depth), 6):
        parts.append(Caption(str(y), (-size, y), size, size * 3))
    margin = 2 * size
    moved = tuple(_moved(part, margin, margin) for part in parts)
    return replace(drawing, parts=moved, width=drawing.width + margin, depth=drawing.depth + margin)


def picture_drawing(picture: Picture, sides: Sequence[str] = (), share: float = 0.55) -> Drawing:
    """A position as a map. `sides` are the sides' names.

    The picture must have a board, and only what the reader may see.
    """
    board = picture.board
    assert board is not None
    parts = list(_terrain(board))
    for zone in picture.zones:
        points = outlines.zone_outline(zone)
        xs, ys = zip(*points, strict=True)
        parts.append(Shape(points=tuple(points), line=0.3, dashed=True))
        at = (min(xs) + max(xs)) / 2, min(ys) + 0.7
        parts.append(Caption(zone.label, at, 0.8, max(max(xs) - min(xs), 3)))
    placed = [piece for piece in picture.pieces if piece.at]
    for piece in sorted(placed, key=lambda piece: (piece.state != "out", piece.height)):
        parts += _piece(piece, piece.at or (0, 0), board)
    key = list(_terrain_key(board))
    for side in sorted({piece.side for piece in placed}):
        name = "Neutral" if side < 0 else sides[side] if side < len(sides) else f"Side {side + 1}"
        key.append((_base(side, (0.5, 0.5), 0.42), name))
    if any(piece.state == "down" for piece in placed):
        key.append((_down(_base(0, (0.5, 0.5), 0.42)), "Down"))
    if any(piece.state == "out" for piece in placed):
        key.append((_cross((0.5, 0.5), 0.35), "Out"))
    left, top, right, bottom = outlines.extent(board, [piece.at for piece in placed if piece.at])
    return Drawing(
        width=right - left,
        depth=bottom - top,
        parts=tuple(_moved(part, -left, -top) for part in parts),
        key=tuple(key),
        note="" if board.grid else f'{board.width:g}" by {board.depth:g}", ruled every 6".',
        share=share,
    )


def _terrain_key(board: Board) -> Iterator[tuple[Shape, str]]:
    """The look and the name of each sort of terrain on a board, for its key.

    On a grid, cover that is all of one sort goes by its own name, such as "Portal".
    """
    for name, look in _LOOKS.items():
        if features := [f for f in board.features if _look_of(f) == name]:
            labels = {feature.label for feature in features}
            named = board.grid and features[0].kind in ("soft", "hard") and len(labels) == 1
            yield look, (labels.pop() if named else "") or name


def _look_of(feature: Feature) -> str:
    if feature.kind == "door":
        return "Doorway" if feature.open or feature.ruined else "Shut door"
    return outlines.kind_name(feature)


def _terrain(board: Board) -> Iterator[_Part]:
    whole = (0, 0, board.width, board.depth)
    if not board.grid:
        yield from _ruled(whole, 6)
        yield _boxed(Shape(points=(), weight=1), whole)
    doors = outlines.doors_of(board)
    for _, feature in outlines.layered(board):
        box = box_of(feature)
        if feature.kind == "room":
            yield _boxed(Shape(points=(), fill=0.97, line=0.75, weight=0.25), box)
            yield from _ruled(box, 1)
        elif feature.kind == "building" and not board.grid:
            yield replace(_LOOKS["Building"], line=None, points=feature.corners())
            wall = replace(_HEAVY, dashed=feature.ruined)
            yield from (_placed(wall, line, feature) for line in solid_parts(feature, doors))
        elif feature.kind == "wall":
            look = _LOOKS[_look_of(feature)]
            yield from (replace(look, points=p.corners()) for p in wall_parts(feature, doors))
        elif feature.kind != "door":
            yield replace(_LOOKS[_look_of(feature)], points=feature.corners())
    if board.grid:
        yield from (_boxed(_HEAVY, line) for line in outlines.bulkheads(board))
    for door in doors:
        look = _LOOKS[_look_of(door)]
        yield _placed(look, grown(box_of(door), 0.14 if look.closed else 0), door)
    for room in outlines.named_rooms(board):
        yield Caption(room.label, (room.middle[0], room.y + 0.5), 0.6, room.width - 0.3)
    for feature in board.features:
        if board.grid and feature.kind == "ladder":
            at = feature.right + 0.3, feature.middle[1]
            yield Caption(feature.label.rpartition(" ")[2], at, 0.6, 1)
        elif not board.grid and feature.kind == "building":
            text = f'{feature.label} {feature.top:g}"'
            yield Caption(text, feature.middle, 0.9, feature.width - 0.4)
        elif feature.kind == "hill" or (feature.kind == "water" and feature.cover != "soft"):
            high = f'{feature.top:g}"' if feature.kind == "hill" else ""
            cover = "" if high and not feature.cover else outlines.COVERS[feature.cover].lower()
            text = ", ".join(filter(None, (high, cover)))
            yield Caption(text, outlines.label_place(board, feature), 0.9, feature.width - 0.4)


def _piece(piece: Piece, at: Point, board: Board) -> Iterator[_Part]:
    radius = piece.radius * 0.8 if board.grid else max(piece.radius, board.width / 70)
    if piece.state == "out":
        yield _cross(at, radius * 0.6)
        return
    if piece.facing is not None:
        rays = ((-35, 1), (0, 1.8), (35, 1))
        nose = tuple(ahead(at, piece.facing + turn, radius * far) for turn, far in rays)
        yield Shape(points=nose, fill=0)
    base = _base(piece.side, at, radius)
    base = _down(base) if piece.state == "down" or piece.shape == "blip" else base
    yield replace(base, weight=1.5) if piece.shape == "leader" else base
    tag = piece.tag[:3] or ("?" if piece.shape == "blip" else "")
    yield Caption(tag, at, radius * 1.2, radius * 1.7, white=base.fill != 1)


def _base(side: int, at: Point, radius: float) -> Shape:
    points = tuple(outlines.side_outline(side, at, radius))
    return Shape(points=points, fill=1 if side % 2 else 0.2, weight=0.7)


def _down(base: Shape) -> Shape:
    return replace(base, fill=1, dashed=True)


def _cross(at: Point, arm: float) -> Shape:
    x, y = at
    points = ((x - arm, y - arm), (x + arm, y + arm), at, (x - arm, y + arm), (x + arm, y - arm))
    return Shape(points=points, closed=False, line=0.3, weight=0.9)


def _boxed(look: Shape, box: Box) -> Shape:
    """A rectangle, or a line from corner to corner."""
    left, top, right, bottom = box
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return replace(look, points=corners if look.closed else corners[::2])


def _placed(look: Shape, box: Box, feature: Feature) -> Shape:
    """What `_boxed` gives, turned as a feature is."""
    return replace(look, points=tuple(map(feature.placed, _boxed(look, box).points)))


def _ruled(box: Box, pitch: int) -> Iterator[Shape]:
    left, top, right, bottom = box
    for x in range(int(left) + pitch, round(right), pitch):
        yield _boxed(_RULED, (x, top, x, bottom))
    for y in range(int(top) + pitch, round(bottom), pitch):
        yield _boxed(_RULED, (left, y, right, y))


def _moved(part: _Part, across: float, down: float) -> _Part:
    if isinstance(part, Caption):
        return replace(part, at=(part.at[0] + across, part.at[1] + down))
    return replace(part, points=tuple((x + across, y + down) for x, y in part.points))
