"""The marks of coming games on a map: an arrow for an attack, and a dashed line for a raid."""

from collections.abc import Collection, Iterator
from math import dist

from msgspec import Struct

from crusade_manager.core.sheets import Shape
from crusade_manager.league import map_symbols as symbols
from crusade_manager.league.conquest import Stake
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import Line, outlines_of
from crusade_manager.league.map_symbols import WHITE, painted, placed, stroked
from crusade_manager.league.state import League


class GameMark(Struct, frozen=True):
    """Where a coming game is drawn: an attack on a territory or, without one, a raid."""

    fixture: int
    stake: Stake
    path: Line
    """From the attacker's land towards its target."""


def game_mark(
    league: League, fixture: int, sides: Collection[int], stake: Stake
) -> GameMark | None:
    """A game's mark. It has none if nothing is at stake, or if a side has no land."""
    assert league.map
    outlines, target = outlines_of(league.map), league.territories.get(stake.territory)
    middles, opponents = outlines.middles, {*sides} - {stake.attacker}
    own = [t for t, side in league.owners.items() if side == stake.attacker]
    theirs = [target.id] if target else [t for t, s in league.owners.items() if s in opponents]

    steepness = 2 if league.map.picture else 0.5

    def awkwardness(pair: tuple[int, int]) -> tuple[bool, float]:
        """How much of the names an arrow would cover. They lie across land, and below tokens."""
        (x0, y0), (x1, y1) = middles[pair[0]], middles[pair[1]]
        return not (target and pair[0] in target.borders), abs(x1 - x0) + abs(y1 - y0) * steepness

    pair = min(((one, other) for one in own for other in theirs), key=awkwardness, default=None)
    if pair is None:
        return None
    path = arc(middles[pair[0]], middles[pair[1]], 0 if target else 0.2)
    if target and (edge := outlines.edges.get((min(pair), max(pair)))):
        (x0, y0), (x1, y1) = path[len(path) // 2], edge[len(edge) // 2]
        path = tuple((x + x1 - x0, y + y1 - y0) for x, y in path)
    return GameMark(fixture, stake, path)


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


def attack_arrow(game: GameMark) -> Shape:
    arrow, middle = symbols.arrow(symbols.colour_of(game.stake.attacker)), len(game.path) // 2
    return placed(arrow, game.path[middle], 0.3, _heading(game.path))


def raid_line(game: GameMark, unit: float) -> Iterator[Shape]:
    colour = symbols.colour_of(game.stake.attacker)
    yield stroked(game.path, WHITE, 5)
    yield stroked(game.path, colour, 3, dashed=True)
    head = painted(((0, 0), (1, 0.5), (0, 1), (0.25, 0.5)), colour, symbols.INK, 0.9)
    yield placed(head, game.path[-1], 13 / unit, _heading(game.path))
