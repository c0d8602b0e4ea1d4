"""The marks of coming games on a map: an arrow for an attack, and a dashed line for a raid."""

from collections.abc import Collection, Iterator, Sequence
from math import dist, inf

from msgspec import Struct

from crusade_manager.core.sheets import Caption, Shape
from crusade_manager.league import map_symbols as symbols
from crusade_manager.league.conquest import Stake
from crusade_manager.league.map_labels import labels, text_width
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import Line, Outlines, outlines_of
from crusade_manager.league.map_symbols import WHITE, painted, placed, stroked
from crusade_manager.league.state import League


class GameMark(Struct, frozen=True):
    """Where a coming game is drawn: an attack on a territory or, without one, a raid."""

    fixture: int
    stake: Stake
    path: Line
    """From the attacker's land towards its target. For an attack: its tail, middle and tip."""


def game_mark(
    league: League, fixture: int, sides: Collection[int], stake: Stake
) -> GameMark | None:
    """A game's mark. It has none if nothing is at stake, or if a side has no land."""
    assert league.map
    outlines, target = outlines_of(league.map), league.territories.get(stake.territory)
    middles, opponents = outlines.middles, {*sides} - {stake.attacker}
    own = [t for t, side in league.owners.items() if side == stake.attacker]
    theirs = [target.id] if target else [t for t, s in league.owners.items() if s in opponents]

    pairs = [(one, other) for one in own for other in theirs]
    if not pairs:
        return None
    nearest = min(pairs, key=lambda pair: dist(middles[pair[0]], middles[pair[1]]))
    if target is None:
        return GameMark(fixture, stake, arc(middles[nearest[0]], middles[nearest[1]], 0.2))
    sources = [one for one in own if one in target.borders] or [nearest[0]]
    return GameMark(fixture, stake, _clearest_arrow(league, sources, target.id))


def _clearest_arrow(league: League, sources: Sequence[int], target: int) -> Line:
    """The tail, middle and tip of the arrow that covers least of any name, emblem or token."""
    assert league.map
    outlines = outlines_of(league.map)
    middles = outlines.middles
    near = [
        territory
        for territory in league.territories.values()
        if any(dist(middles[territory.id], middles[end]) < 1.5 for end in (*sources, target))
    ]
    boxes = [box_of(part) for part in labels(league, league.owners, near)]
    if league.map.picture:
        boxes += (box_of(painted(outlines.shapes[territory.id])) for territory in near)

    def covered(path: Line) -> float:
        left, top, right, bottom = box_of(_arrow_along(path, ""))
        return sum(
            max(min(right, x1) - max(left, x0), 0) * max(min(bottom, y1) - max(top, y0), 0)
            for x0, y0, x1, y1 in boxes
        )

    arrows = (
        ((x - dx * half, y - dy * half), (x, y), (x + dx * half, y + dy * half))
        for half in (0.15, 0.12)
        for source in sources
        for dx, dy in [_heading((middles[source], middles[target]))]
        for x, y in _crossings(outlines, source, target)
    )
    best: Line = ()
    least = inf
    for path in arrows:
        if (area := covered(path)) < least:
            best, least = path, area
        if not least:
            break
    return best


def _crossings(outlines: Outlines, source: int, target: int) -> list[Point]:
    """Where an arrow could stand, the most central first: on the border, or beside the route."""
    (x0, y0), (x1, y1) = ends = outlines.middles[source], outlines.middles[target]
    dx, dy = _heading(ends)
    if edge := outlines.edges.get((min(source, target), max(source, target))):
        centre = edge[len(edge) // 2]
        inner = edge[1:-1] or edge
        points = [(x + dx * on, y + dy * on) for x, y in inner for on in (0, -0.06, 0.06)]
    else:
        centre = (x0 + x1) / 2, (y0 + y1) / 2
        route = ((x0 + (x1 - x0) * n / 10, y0 + (y1 - y0) * n / 10) for n in range(3, 8))
        asides = (0, -0.1, 0.1, -0.2, 0.2, -0.35, 0.35, -0.5, 0.5)
        points = [(x + dy * aside, y - dx * aside) for x, y in route for aside in asides]
    return sorted(points, key=lambda point: dist(point, centre))


def box_of(part: Shape | Caption) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a part of a drawing."""
    if isinstance(part, Caption):
        (x, y), across = part.at, text_width(part.text) * part.size / 2
        return x - across, y - part.size / 2, x + across, y + part.size / 2
    xs, ys = zip(*part.points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def arc(start: Point, end: Point, bend: float) -> Line:
    """A bowed line between two territories' middles, which stops short of both."""
    (x0, y0), (x1, y1) = start, end
    short, found = min(0.3 / (dist(start, end) or 1), 0.4), []
    steps = 2 * round(dist(start, end) * 5 + 1)
    for step in range(steps + 1):
        along = short + (1 - 2 * short) * step / steps
        aside = 4 * along * (1 - along) * bend
        found.append(
            (x0 + (x1 - x0) * along + (y1 - y0) * aside, y0 + (y1 - y0) * along - (x1 - x0) * aside)
        )
    return tuple(found)


def _heading(path: Line) -> Point:
    """The direction in which a path ends."""
    (x0, y0), (x1, y1) = path[-2:]
    length = dist(*path[-2:])
    return ((x1 - x0) / length, (y1 - y0) / length) if length else (1, 0)


def _arrow_along(path: Line, colour: str) -> Shape:
    return placed(symbols.arrow(colour), path[1], dist(path[0], path[-1]), _heading(path))


def attack_arrow(game: GameMark) -> Shape:
    return _arrow_along(game.path, symbols.colour_of(game.stake.attacker))


def raid_line(game: GameMark, unit: float) -> Iterator[Shape]:
    colour = symbols.colour_of(game.stake.attacker)
    yield stroked(game.path, WHITE, 5)
    yield stroked(game.path, colour, 3, dashed=True)
    head = painted(((0, 0), (1, 0.5), (0, 1), (0.25, 0.5)), colour, symbols.INK, 0.9)
    yield placed(head, game.path[-1], 13 / unit, _heading(game.path))
