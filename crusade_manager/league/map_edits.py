"""The organiser's changes to a map. Each function returns the changed map, or refuses."""

from math import dist
from random import Random
from typing import Any

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.grounds import GROUNDS
from crusade_manager.league import map_mesh
from crusade_manager.league.map_facts import MOST_TERRITORIES, USUAL_ASPECT, Map, Territory
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import size_of
from crusade_manager.league.place_names import place_name
from crusade_manager.league.state import League

_NEAREST = 0.45
"""The least distance between two territories, in the units of the map's outlines."""
_MARGIN = 0.3
_MOST_ASPECT = 5


def changed(drawn: Map, territory: int, **changes: Any) -> Map:
    """The map with some fields of one territory changed."""
    places = (replace(t, **changes) if t.id == territory else t for t in drawn.territories)
    return replace(drawn, territories=tuple(places))


def with_border(drawn: Map, one: int, other: int, shared: bool) -> Map:
    """The map with a border between two territories, or without it."""
    borders = {territory.id: {*territory.borders} for territory in drawn.territories}
    for own, far in (one, other), (other, one):
        kept = borders[own] | {far} if shared else borders[own] - {far}
        drawn = changed(drawn, own, borders=tuple(sorted(kept)))
    return drawn


def moved(drawn: Map, territory: int, by: Point) -> Map:
    """The map with a territory moved, in the units of its outlines, but not past the map's edge."""
    start = next((each.x, each.y) for each in drawn.territories if each.id == territory)
    x, y = (
        round(min(max(share * size + step, _MARGIN), size - _MARGIN) / size, 4)
        for share, step, size in zip(start, by, size_of(drawn), strict=True)
    )
    for other in drawn.territories:
        if other.id != territory and _apart(drawn, (x, y), (other.x, other.y)) < _NEAREST:
            raise Refusal(f"that is too near {other.name}")
    return _following_the_land(drawn, changed(drawn, territory, x=x, y=y))


def added(league: League, beside: int = 0) -> Map:
    """The map with one more territory, last, at the free place nearest to `beside` or the middle.

    It borders the land that it touches or, on a picture, the two nearest territories.
    """
    drawn = league.map
    assert drawn
    near = league.territories.get(beside)
    aim = (near.x, near.y) if near else (0.5, 0.5)
    across, down = (_MARGIN / size for size in size_of(drawn))

    def is_free(at: Point) -> bool:
        inside = across < at[0] < 1 - across and down < at[1] < 1 - down
        return inside and all(_apart(drawn, at, (t.x, t.y)) > 0.5 for t in drawn.territories)

    free = [*filter(is_free, map_mesh.lattice(drawn))]
    if not free:
        corners = ((x / 30, y / 20) for x in range(30) for y in range(20))
        free = [(round(x, 4), y) for x, y in filter(is_free, corners)]
    if not free or len(drawn.territories) >= MOST_TERRITORIES:
        raise Refusal("the map has no room for another territory")
    x, y = min(free, key=lambda at: _apart(drawn, at, aim))
    number, random = league.last_territory + 1, Random(f"{drawn.seed} {league.last_territory}")
    ground = random.choice([*GROUNDS])
    name = place_name(random, ground, [territory.name for territory in drawn.territories])
    new = Territory(id=number, name=name, x=x, y=y, ground=ground)
    larger = _following_the_land(drawn, replace(drawn, territories=(*drawn.territories, new)))
    if drawn.picture:
        for other in sorted(drawn.territories, key=lambda t: _apart(drawn, (x, y), (t.x, t.y)))[:2]:
            larger = with_border(larger, number, other.id, True)
    return larger


def removed(drawn: Map, territory: int) -> Map:
    """The map with sea in place of a territory."""
    kept = (
        replace(each, borders=tuple(other for other in each.borders if other != territory))
        for each in drawn.territories
        if each.id != territory
    )
    return _following_the_land(drawn, replace(drawn, territories=tuple(kept)))


def on_picture(drawn: Map, picture: str, width: int, height: int) -> Map:
    """The map over the stored picture that has this id and size."""
    if max(width, height) > _MOST_ASPECT * min(width, height):
        raise Refusal(f"a map may be at most {_MOST_ASPECT} times as long as it is wide")
    return replace(drawn, picture=picture, aspect=round(width / height, 4))


def without_picture(drawn: Map) -> Map:
    return replace(drawn, picture="", aspect=USUAL_ASPECT)


def _apart(drawn: Map, one: Point, other: Point) -> float:
    width, height = size_of(drawn)
    return dist(*((x * width, y * height) for x, y in (one, other)))


def _following_the_land(old: Map, new: Map) -> Map:
    """The new map, with a border where land has come to touch and none where it has parted.

    Other borders stay as the organiser set them, and so do all those on a picture.
    """
    if new.picture:
        return new
    before, after, places = map_mesh.shared_edges(old), map_mesh.shared_edges(new), []
    for each in new.territories:
        was, now = before.get(each.id, set()), after[each.id]
        places.append(
            replace(each, borders=tuple(sorted({*each.borders} - (was - now) | now - was)))
        )
    return replace(new, territories=tuple(places))
