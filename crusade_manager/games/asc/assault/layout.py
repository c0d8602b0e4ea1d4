"""The hidden set-up: which board sections a battle uses, and how they are joined."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from crusade_manager.core.dice import Source, numbered
from crusade_manager.games.asc.assault.engagement import BattleKind, Tile
from crusade_manager.games.asc.routes import DIRECTIONS, around, routes
from crusade_manager.games.asc.sections import ENTRY, OBJECTIVE_SECTION

T = TypeVar("T")
Place = tuple[int, int]
SECTIONS_USED: dict[BattleKind, int] = {"ambush": 5, "secondary": 6, "primary": 6}
_SIDE_NAMES = dict(zip(DIRECTIONS, ("Above", "Right of", "Below", "Left of"), strict=True))


class Join(NamedTuple):
    """One way to add a tile."""

    place: Place
    host: int
    """The section that it goes against."""
    side: str


def hidden_layout(source: Source, kind: BattleKind) -> tuple[Tile, ...]:
    """A random layout: each tile in turn goes beside one that has a free side.

    The entry section comes last. It touches one tile only, and never section 2.
    """
    face_down = list(range(1, SECTIONS_USED[kind] + 1))
    placed: dict[Place, int] = {}
    while face_down:
        section = _one_of(source, face_down, "Next tile")
        face_down.remove(section)
        place = (0, 0)
        if placed:
            counters = [at for at in placed if _free_sides(placed, at)]
            host = _one_of(source, counters, "Set-up counter")
            place = _one_of(source, _free_sides(placed, host), "Side")
        placed[place] = section
    away = [side for side, at in _entry_places(placed).items() if placed[at] != OBJECTIVE_SECTION]
    placed[_one_of(source, away, "Entry Points")] = ENTRY
    return _tiles(placed)


def rejoined(drawn: Sequence[Tile], choose: Callable[[int, list[Join]], Join]) -> tuple[Tile, ...]:
    """The tiles in the order drawn, each against the same tile, on the side that is chosen.

    `choose` is given the section and the ways to join it, those that suit a defender first: they
    keep the ship free of short cuts, and put the entry far from section 2.
    """
    placed = {(0, 0): drawn[0].section}
    for number, tile in enumerate(drawn[1:], 1):
        if tile.section == ENTRY:
            hosts = _entry_places(placed)
            objective = (at for at, section in placed.items() if section == OBJECTIVE_SECTION)
            from_objective = routes(objective, lambda at: placed.keys() & around(at))
            ranked = sorted(hosts, key=lambda side: -len(from_objective[hosts[side]]))
        else:
            touched = [
                t.section for t in drawn[:number] if abs(t.x - tile.x) + abs(t.y - tile.y) == 1
            ]
            free = [at for at in placed if _free_sides(placed, at)]
            host = min(free, key=lambda at: placed[at] not in touched)
            hosts = dict.fromkeys(_free_sides(placed, host), host)
            turn = drawn[number - 1].section % len(hosts)
            sides = [*hosts][turn:] + [*hosts][:turn]
            ranked = sorted(sides, key=lambda side: -len(_free_sides(placed, side)))
        joins = [Join(side, placed[hosts[side]], _side_name(hosts[side], side)) for side in ranked]
        placed[choose(tile.section, joins).place] = tile.section
    return _tiles(placed)


def _side_name(host: Place, side: Place) -> str:
    return _SIDE_NAMES[side[0] - host[0], side[1] - host[1]]


def _entry_places(placed: dict[Place, int]) -> dict[Place, Place]:
    """Each place for the entry section, with the one tile that it would touch."""
    return {
        side: at
        for at in placed
        for side in _free_sides(placed, at)
        if len(_free_sides(placed, side)) == 3
    }


def _tiles(placed: dict[Place, int]) -> tuple[Tile, ...]:
    left, top = min(x for x, _ in placed), min(y for _, y in placed)
    return tuple(Tile(section, x - left, y - top) for (x, y), section in placed.items())


def _one_of(source: Source, items: Sequence[T], purpose: str) -> T:
    return items[source.die(numbered(len(items)), purpose) - 1 if len(items) > 1 else 0]


def _free_sides(placed: dict[Place, int], at: Place) -> list[Place]:
    return [side for side in around(at) if side not in placed]
