"""A league's map as a `Drawing`, for the screen and for paper."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import dist

from crusade_manager.core.grounds import GROUNDS
from crusade_manager.core.sheets import Caption, Drawing, Shape
from crusade_manager.league import map_symbols as symbols
from crusade_manager.league.boons import BOON_NAMES
from crusade_manager.league.map_labels import PRINTED_HEIGHT, labels
from crusade_manager.league.map_marks import GameMark, arc, attack_arrow, raid_line
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import Line, Outlines, outlines_of, ring
from crusade_manager.league.map_symbols import INK, PAPER, WHITE, painted, stroked
from crusade_manager.league.state import League

_SEA, _SHALLOWS, _RIPPLE = "#dbe9f3", "#eaf3f8", "#a9c3cd"
_FAINT = "#7d7466"
_ACROSS = ((0, 0.5), (1, 0.5))


def map_drawing(
    league: League,
    owners: Mapping[int, int],
    games: Sequence[GameMark] = (),
    taken: Collection[int] = (),
    picture: bytes = b"",
) -> Drawing:
    """The map with these owners and coming games, and with the territories just `taken` ringed."""
    assert league.map
    outlines, on_picture = outlines_of(league.map), bool(league.map.picture)
    unit = PRINTED_HEIGHT / outlines.height
    frame = tuple((x * outlines.width, y * outlines.height) for x, y in symbols.SQUARE)
    parts: list[Shape | Caption] = []
    if not picture:
        parts.append(painted(frame, PAPER if on_picture else _SEA))
    routes = [*_routes(league, outlines)]
    barriers = [line for (a, b), line in outlines.edges.items() if not _borders(league, a, b)]
    if on_picture:
        parts += (stroked(route, WHITE, 3) for route in routes)
        parts += (stroked(route, INK, 1) for route in routes)
        parts += (painted(s, WHITE, INK, 1.2) for s in outlines.shapes.values())
    else:
        parts += (*_sea(outlines, unit), *_land(outlines, owners))
        parts += (part for line in barriers for part in _barrier(line, unit))
        parts += (stroked(route, INK, 1.2, dashed=True) for route in routes)
    for ringed in (*taken, *(game.stake.territory for game in games if game.stake.territory)):
        parts += _ringed(outlines.shapes[ringed])
    parts += (part for game in games if not game.stake.territory for part in raid_line(game, unit))
    parts += labels(league, owners, league.territories.values())
    parts += (attack_arrow(game) for game in games if game.stake.territory)
    parts.append(painted(frame, "", INK, 2))
    key = [*_sides_key(league, owners), *_symbols_key(league)]
    any_attack, halo = any(game.stake.territory for game in games), _ringed(ring((0.5, 0.5), 0.45))
    extras = (
        (symbols.arrow(_FAINT), "Attack", any_attack),
        (halo[1], "At stake", any_attack),
        (stroked(_ACROSS, _FAINT, 2, True), "Raid", any(not g.stake.territory for g in games)),
        (halo[1], "Changed hands", bool(taken)),
        (
            stroked(_ACROSS, INK, 1.2, not on_picture),
            "Border" if on_picture else "Route, as a border",
            bool(routes),
        ),
        (stroked(_ACROSS, INK, 4), "Wall, not a border", bool(barriers)),
    )
    key += ((sample, name) for sample, name, is_used in extras if is_used)
    return Drawing(
        width=outlines.width,
        depth=outlines.height,
        parts=tuple(parts),
        key=tuple(key),
        picture=picture,
        point=1 / unit,
    )


def _borders(league: League, one: int, other: int) -> bool:
    return other in league.territories[one].borders


def _routes(league: League, outlines: Outlines) -> Iterator[Line]:
    """A line for each border between territories that do not touch."""
    for territory in league.territories.values():
        for other in territory.borders:
            if territory.id < other and (territory.id, other) not in outlines.edges:
                ends = outlines.middles[territory.id], outlines.middles[other]
                yield arc(*ends, -0.08) if outlines.coasts else ends


def _sea(outlines: Outlines, unit: float) -> Iterator[Shape]:
    """Ripples that follow the coast, and a compass in the emptiest corner."""
    for reach, colour in (0.36, _RIPPLE), (0.345, _SEA), (0.19, _RIPPLE), (0.17, _SHALLOWS):
        yield from (painted(coast[::2], "", colour, reach * unit) for coast in outlines.coasts)
    size = outlines.height / 17
    inset = size * 1.7
    across, down = (inset, outlines.width - inset), (inset, outlines.height - inset)

    def room(at: Point) -> float:
        return min((dist(at, point) for coast in outlines.coasts for point in coast), default=9)

    x, y = middle = max(((x, y) for x in across for y in down), key=room)
    if room(middle) > size and not outlines.territory_at(middle):
        yield painted(ring(middle, size * 0.62, 32), "", _FAINT, 0.6)
        tips, dips = ring(middle, size, 4), ring(middle, size * 0.24, 8)
        for number, tip in enumerate(tips):
            yield painted(((x, y), tip, dips[2 * number + 1]), _FAINT, _FAINT)
            yield painted(((x, y), tip, dips[2 * number - 1]), WHITE, _FAINT)


def _land(outlines: Outlines, owners: Mapping[int, int]) -> Iterator[Shape]:
    for key, shape in outlines.shapes.items():
        yield painted(shape, symbols.wash_of(owners.get(key, 0)))
    for (one, other), line in outlines.edges.items():
        owner = owners.get(one, 0)
        if owner == owners.get(other, 0):
            yield stroked(line, symbols.mixed(symbols.wash_of(owner), INK, 0.45), 0.6)
        else:
            yield stroked(line, INK, 1.4)
    yield from (painted(coast, "", INK, 1.1) for coast in outlines.coasts)


def _barrier(line: Line, unit: float) -> Iterator[Shape]:
    yield stroked(line, INK, 4)
    yield from (painted(ring(point, 4 / unit, 4), INK) for point in line[1::2])


def _ringed(shape: Line) -> tuple[Shape, Shape]:
    return painted(shape, "", INK, 3.2), painted(shape, "", "#f0b429", 1.8)


def _sides_key(league: League, owners: Mapping[int, int]) -> Iterator[tuple[Shape, str]]:
    held = [*owners.values()]
    for side in league.sides.values():
        if side.id in held:
            retired = ", retired" if side.retired else ""
            yield symbols.emblem(side.id), f"{side.name} ({held.count(side.id)}{retired})"
    if unowned := len(league.territories) - len(held):
        yield painted(symbols.SQUARE, PAPER, INK), f"Unowned ({unowned})"
    if held:
        yield symbols.home_symbol(_FAINT), "Home"


def _symbols_key(league: League) -> Iterator[tuple[Shape, str]]:
    assert league.map
    places = league.territories.values()
    for boon, name in BOON_NAMES.items():
        if boon and any(territory.boon == boon for territory in places):
            yield symbols.boon_symbol(boon), name
    for ground, kind in GROUNDS.items():
        if not league.map.picture and any(territory.ground == ground for territory in places):
            yield symbols.ground_symbol(ground), kind.name
