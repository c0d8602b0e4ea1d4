"""Board sections joined into a ship, and the ship as a `Board` to draw.

A cell is a square's number, and a mask is a set of cells as the bits of an integer. There is solid
wall all round, so that no shift of a mask wraps from one row to the next.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault.engagement import Tile
from crusade_manager.games.asc.routes import DIRECTIONS, routes
from crusade_manager.games.asc.sections import (
    ENTRY,
    FLOOR_LABEL,
    OBJECTIVE_SECTION,
    Section,
    Square,
    rectangles,
    sections_with,
)

NO_SECTION = -1
"""What lies beyond a door that leads to no section."""
_BORDER = 2
_BREACHES = (-2, 0, 2)
"""Where the entry section's three doors stand, from the middle of the side."""


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_in(mask: int) -> list[int]:
    """The cells of a mask, highest first."""
    cells = []
    while mask:
        cells.append(cell := mask.bit_length() - 1)
        mask ^= 1 << cell
    return cells


class Ship:
    """The floor, doors and portals that no battle changes.

    Between two tiles runs a row of wall with a door in its middle.
    """

    def __init__(self, layout: Sequence[Tile], sections: Sequence[Section]) -> None:
        self.tiles = tiles = {(tile.x, tile.y): tile.section for tile in layout}
        self._half = half = max(max(s.width, s.depth) for s in sections) // 2
        pitch = 2 * half + 2
        self.stride = (max(x for x, _ in tiles) + 1) * pitch + 2 * _BORDER - 1
        self.rows = (max(y for _, y in tiles) + 1) * pitch + 2 * _BORDER - 1
        self.middles: dict[int, int] = {}
        self.areas: dict[int, int] = {}
        """Each section's floor, without the doors at its edges."""
        self.joins: dict[int, tuple[int, int]] = {}
        """Each door at a section's edge, with the sections on its two sides."""
        self.doors = self.portals = self.marker = 0
        for (x, y), number in tiles.items():
            corner = (y * self.stride + x) * pitch
            self.middles[number] = corner + (half + _BORDER) * (self.stride + 1)
            self._lay(number, sections[number])
        for ((x, y), number), (dx, dy) in product(tiles.items(), DIRECTIONS):
            self._join(number, tiles.get((x + dx, y + dy), NO_SECTION), dx, dy)
        self.doors |= mask_of(self.joins)
        self.floor = sum(self.areas.values()) | self.doors
        self.entry = self.areas.get(ENTRY, 0)
        self.entry_doors = [door for door, sides in self.joins.items() if ENTRY in sides]
        if not self.entry_doors:
            raise Refusal("the entry section is joined to no other")
        self.first = max(self.joins[self.entry_doors[0]])
        """The section that the entry leads to."""
        self.section_of = {c: n for n, area in self.areas.items() for c in cells_in(area)}
        self.edges = {
            n: mask_of(door for door, sides in self.joins.items() if n in sides) for n in self.areas
        }

    def _lay(self, number: int, section: Section) -> None:
        """Add a section's squares to the ship."""
        middle, stride = self.middles[number], self.stride
        corner = middle - section.width // 2 - section.depth // 2 * stride

        def placed(squares: Iterable[Square]) -> int:
            return mask_of(corner + x + y * stride for x, y in squares)

        area = placed(section.floor)
        for dx, dy in DIRECTIONS:
            # A smaller section has a passage out to the edge of its tile.
            step = dx + dy * stride
            cell = middle + self._half * step
            while not area >> cell & 1:
                area |= 1 << cell
                cell -= step
        self.areas[number] = area
        if number != ENTRY:
            self.doors |= placed(section.doors)
            self.portals |= placed(section.portals)
        if number == OBJECTIVE_SECTION:
            self.marker = placed(section.marker)

    def _join(self, number: int, other: int, dx: int, dy: int) -> None:
        """Add the door, or the entry's three breaches, between a section and its neighbour."""
        step, along = dx + dy * self.stride, dy + dx * self.stride
        door = self.middles[number] + (self._half + 1) * step
        if number != ENTRY and other != ENTRY:
            self.joins.setdefault(door, (number, other))
        elif number == ENTRY and other != NO_SECTION:
            for breach in (door + offset * along for offset in _BREACHES):
                inside = self._bore(number, breach, -step)
                outside = self._bore(other, breach, step)
                if inside is not None and outside is not None:
                    self.areas[number] |= inside
                    self.areas[other] |= outside
                    self.joins[breach] = (ENTRY, other)

    def _bore(self, number: int, door: int, step: int) -> int | None:
        """The squares of wall to cut from a door to the section's floor, if that is near."""
        for length in range(1, self._half + 1):
            if self.areas[number] >> door + length * step & 1:
                return mask_of(door + n * step for n in range(1, length))
        return None

    def beside(self, number: int) -> list[int]:
        """The sections that are joined to one."""
        sides = (pair for pair in self.joins.values() if number in pair and NO_SECTION not in pair)
        return sorted({sum(pair) - number for pair in sides})

    def routes_from(self, starts: Iterable[int]) -> dict[int, tuple[int, ...]]:
        """The sections that lead to each section from one of `starts`, nearest first."""
        return routes(starts, self.beside)

    def plots(self, numbers: Iterable[int]) -> int:
        """Every square of some sections, walls and edges too, but none of the entry section's."""
        reach, plots = self._half + 1, 0
        for number in set(numbers) - {ENTRY}:
            row = (1 << 2 * reach + 1) - 1 << self.middles[number] - reach * (self.stride + 1)
            for down in range(2 * reach + 1):
                plots |= row << down * self.stride
        return plots

    def outline(self, number: int) -> tuple[int, int, int]:
        """A tile's top left square on the drawn board, and its size."""
        x, y = self.square(self.middles[number])
        return x - self._half, y - self._half, 2 * self._half + 1

    @cached_property
    def _margins(self) -> tuple[int, int, int, int]:
        """The drawn board's origin and size. It is as long on each side of the first section as
        on the other, so that its outline does not show which way the ship runs."""
        y, x = divmod(self.middles[self.first], self.stride)
        across, down = max(x, self.stride - 1 - x), max(y, self.rows - 1 - y)
        return across - x, down - y, 2 * across + 1, 2 * down + 1

    def square(self, cell: int) -> Square:
        """Where a cell is on the drawn board."""
        y, x = divmod(cell, self.stride)
        return x + self._margins[0], y + self._margins[1]

    def point(self, cell: int) -> Point:
        """The middle of a cell on the drawn board."""
        x, y = self.square(cell)
        return x + 0.5, y + 0.5

    def cell(self, at: Point | None) -> int:
        """The cell under a point of the drawn board. Off the ship it is cell 0, a solid one."""
        if at is None:
            return 0
        x, y = at[0] - self._margins[0], at[1] - self._margins[1]
        inside = 0 <= x < self.stride and 0 <= y < self.rows
        return int(y) * self.stride + int(x) if inside else 0

    def board(
        self,
        shown: Collection[int] | None = None,
        shut: int | None = None,
        gone: int = 0,
        keeper: int | None = None,
    ) -> Board:
        """The ship to draw. The sections that are not `shown` are the secret of `keeper`.

        `shut` has the closed doors, and `gone` those that were destroyed or led nowhere.
        """
        shown = self.areas if shown is None else shown
        known = 0
        for number in shown:
            known |= self.areas[number] | self.edges[number]
        dead = mask_of(door for door, sides in self.joins.items() if NO_SECTION in sides)
        floor, shut = self.floor & ~(gone & dead), self.doors if shut is None else shut
        features = (
            *self._features(floor & known, shut, gone, None),
            *self._features(floor & ~known, shut, gone, keeper),
        )
        return Board(*self._margins[2:], True, features, FLOOR_LABEL)

    def _features(self, floor: int, shut: int, gone: int, secret: int | None) -> Iterator[Feature]:
        for box in rectangles([self.square(cell) for cell in cells_in(floor)]):
            yield Feature("room", *box, label=FLOOR_LABEL, secret=secret)
        for cell in cells_in(floor & self.portals):
            yield Feature("soft", *self.square(cell), 1, 1, label="Portal", secret=secret)
        for cell in cells_in(floor & self.doors):
            x, y = self.square(cell)
            upright = self.floor >> cell - 1 & 0b101 and not self.doors >> cell - 1 & 0b101
            # A drawing opens the nearer edge of the square, which must be one with floor beyond.
            across = 0.49 if floor >> cell - (1 if upright else self.stride) & 1 else 0.51
            left, top, width = (x + across, y + 0.0, 0) if upright else (x + 0.0, y + across, 1)
            is_open, ruined = not shut >> cell & 1, bool(gone >> cell & 1)
            yield Feature(
                "door", left, top, width, 1 - width, open=is_open, ruined=ruined, secret=secret
            )


def ship_of(layout: Sequence[Tile], redrawn: Mapping[str, Board] | None = None) -> Ship:
    return Ship(layout, sections_with(redrawn or {}))
