"""The hive ship's board sections: our own seven, and reading one that a player has drawn.

Walls, doors and portals fill whole squares in this game. On a `Board`, rooms are the floor, a door
stands on an edge of its square, soft cover is a portal, and hard cover is the objective's place.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from math import ceil

from msgspec import Struct

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.geometry import grid_of
from crusade_manager.core.errors import Refusal, at
from crusade_manager.games.asc.routes import around, routes

Square = tuple[int, int]
ENTRY = 0
OBJECTIVE_SECTION = 2
"""The section that holds the objective, or the squad that is ambushed."""
AMBUSH_SECTIONS = (3, 4, 5)
"""Where the blips of an ambush start."""
CYSTS = 2
SECTION_NAMES = ("Entry Points", *(f"Section {number}" for number in range(1, 7)))
"""By number. These are the keys of `Setup.sections`."""
SIZES = range(5, 26)
FEWEST_SQUARES = 20
FLOOR_LABEL = "Hive ship"

# '#' is wall, '+' a door, 'o' a portal and 'X' the objective's place.
_PLANS = (
    "#.......# ......... ......... ......... ......... ......... ......... ......... #.......#",
    "###...### #...#...# #.##.##.# ..#...#.. ..o...o.. ..#...#.. #.##o##.# #.......# ###...###",
    "###...### ##.....## #..#....# ......#.. ...XX.... ...XX.... #.....#.# ##.....## ###...###",
    "#.....### #.##....# #.###o#.# ...#..... ...o..#.. .#.#..#.. ...#...## #..+...## ###...###",
    "##.....## #...#...# ......... ..#...#.. ....#.... ..#...#.. ......... #...#...# ##.....##",
    "###..#### #....o..# #.#..#..# ..#..##.. ......... ..##..#.. #..#..#.# #..+....# ####..###",
    "##....### #..##...# #..###..# ...o..... .#.#...#. .....#... ##o#.#..# ##......# ###...###",
)


class Section(Struct, frozen=True):
    """The squares of one board section, counted from its top left corner."""

    width: int
    depth: int
    floor: frozenset[Square]
    """With the squares of the doors, the portals and the marker."""
    doors: frozenset[Square]
    portals: frozenset[Square]
    marker: frozenset[Square]
    """Where an objective stands."""


@cache
def our_sections() -> Mapping[str, Board]:
    """The built-in sections, by name."""
    return {
        name: section_board(name, plan.split())
        for name, plan in zip(SECTION_NAMES, _PLANS, strict=True)
    }


def section_board(name: str, rows: list[str]) -> Board:
    """A section from rows of the signs that `_PLANS` uses."""
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    floor = {square for square, sign in signs.items() if sign != "#"}
    features = [Feature("room", *box, label=FLOOR_LABEL) for box in rectangles(floor)]
    for (x, y), sign in signs.items():
        if sign == "+":
            across = (x - 1, y) not in floor
            features.append(Feature("door", x, y, int(across), int(not across)))
        elif sign == "o":
            features.append(Feature("soft", x, y, 1, 1, label="Portal"))
    marker = {square for square, sign in signs.items() if sign == "X"}
    features += (Feature("hard", *box, label="Objective") for box in rectangles(marker))
    return Board(len(rows[0]), len(rows), True, tuple(features), name)


def rectangles(squares: Collection[Square]) -> Iterator[tuple[int, int, int, int]]:
    """A few rectangles (x, y, width, depth) that cover the squares exactly."""
    left = set(squares)
    for x, y in sorted(squares, key=lambda square: square[::-1]):
        if (x, y) in left:
            width = depth = 1
            while (x + width, y) in left:
                width += 1
            while all((x + n, y + depth) in left for n in range(width)):
                depth += 1
            left -= {(x + n, y + m) for n in range(width) for m in range(depth)}
            yield x, y, width, depth


def sections_with(redrawn: Mapping[str, Board]) -> tuple[Section, ...]:
    """All seven by number, with a player's own in place of ours."""
    for name in redrawn:
        if name not in SECTION_NAMES:
            raise Refusal("the ship has no such section: it has 1 to 6 and Entry Points", name)
    read = []
    for name, ours in our_sections().items():
        with at(name):
            read.append(read_section(redrawn.get(name, ours)))
    return tuple(read)


@lru_cache(maxsize=32)
def read_section(board: Board) -> Section:
    """The squares of a drawn section. Refuses one that cannot be joined to the others."""
    width, depth = ceil(board.width), ceil(board.depth)
    if not board.grid:
        raise Refusal("a section is drawn on squares, not on an open table")
    if width not in SIZES or depth not in SIZES:
        raise Refusal(f"a section is from {SIZES[0]} to {SIZES[-1]} squares each way")
    grid = grid_of(board)
    kinds = {
        (int(x), int(y)): {board.features[n].kind for n in grid.features_at((x, y))}
        for squares in grid.rooms.values()
        for x, y in squares
    }
    floor = frozenset(square for square, on in kinds.items() if not on & {"wall", "pit"})
    doors = frozenset(_doors(board, floor))
    for side, square in _ways_out(width, depth).items():
        if square not in floor - doors:
            raise Refusal(
                f"the middle of its {side} side ({_where(square)}) must be bare floor,"
                " because the next section joins it there"
            )
    if len(floor) < FEWEST_SQUARES:
        raise Refusal(f"it needs at least {FEWEST_SQUARES} squares of floor")
    if cut_off := _cut_off(floor):
        raise Refusal(f"no way leads to the floor at {_where(min(cut_off))}")
    portals = frozenset(square for square in floor - doors if "soft" in kinds[square])
    bare = floor - doors - portals - set(_ways_out(width, depth).values())
    marker = frozenset(square for square in bare if "hard" in kinds[square])
    if _cut_off(floor - marker):
        raise Refusal(f"an objective at {_where(min(marker))} would block the only way through")
    middle = sorted(bare, key=lambda s: (abs(s[0] - width // 2) + abs(s[1] - depth // 2), s))
    marker = marker or next((frozenset({s}) for s in middle if not _cut_off(floor - {s})), marker)
    if not marker:
        raise Refusal("it has no square on which an objective would leave the way clear")
    return Section(width, depth, floor, doors, portals, marker)


def _ways_out(width: int, depth: int) -> dict[str, Square]:
    x, y = width // 2, depth // 2
    return {"top": (x, 0), "right": (width - 1, y), "bottom": (x, depth - 1), "left": (0, y)}


def _doors(board: Board, floor: frozenset[Square]) -> Iterator[Square]:
    """The square of each door: of the two that it lies between, the one that is a doorway."""
    grid = grid_of(board)
    for x, y in sorted(floor):
        for dx, dy in ((1, 0), (0, 1)):
            if (x + dx, y + dy) not in floor:
                continue
            here, there = (x + 0.5, y + 0.5), (x + dx + 0.5, y + dy + 0.5)
            if grid.door_between(here, there) is not None:
                narrow = (
                    (a, b)
                    for a, b in ((x + dx, y + dy), (x, y))
                    if not {(a + dy, b + dx), (a - dy, b - dx)} & floor
                )
                yield next(narrow, (x + dx, y + dy))
            elif grid.sight(here, there) is None:
                raise Refusal(
                    f"there is a thin bulkhead at {_where((x, y))}, but walls fill whole squares"
                    " in this game: leave a square between the rooms, or give them the same name"
                )


def _cut_off(floor: frozenset[Square]) -> frozenset[Square]:
    """The squares that cannot be reached from the first."""
    return floor.difference(routes([min(floor)], lambda square: floor.intersection(around(square))))


def _where(square: Square) -> str:
    return f"column {square[0] + 1}, row {square[1] + 1}"
