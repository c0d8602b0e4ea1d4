"""A square grid of rooms, with bulkheads between them. Every point is a square's middle."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from math import dist, floor

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry import structs
from crusade_manager.battle.geometry.cell_map import SOLID, CellMap, Edge
from crusade_manager.battle.geometry.facing import STEPS, square_ahead
from crusade_manager.battle.geometry.grid_paths import (
    Distances,
    Found,
    Step,
    Steps,
    cells_of,
    cheapest_paths,
)
from crusade_manager.battle.geometry.ground import Ground
from crusade_manager.battle.geometry.structs import (
    WALKER,
    Disc,
    Discs,
    MoveQuery,
    Mover,
    Route,
    Sight,
)

_COVER = ("soft", "hard", "wall")
_STRAIGHT, _DIAGONAL = (0, 2, 4, 6), (1, 3, 5, 7)
"""Ways out of a square, as indices into `STEPS`."""
_BLAST = Mover(flies=True, door=None, ladder=None)


class Grid(Ground):
    """The geometry of a grid board, with its doors as they stand."""

    def __init__(self, board: Board, before: "Grid | None" = None) -> None:
        """`before` is the same board with its doors set otherwise, whose rooms are reused."""
        super().__init__(board)
        self._map: CellMap = before._map if before else CellMap(board)
        self._doors: dict[Edge, int] = {
            edge: index
            for index, feature in enumerate(board.features)
            if feature.kind == "door"
            for edge in self._map.edges(feature)
        }
        self._before = before
        self._changed: set[int] = set()
        """The cells near a door that is not as it was `before`."""
        if before:
            for edge, index in self._doors.items():
                if before.features[index : index + 1] != (self.features[index],):
                    self._changed |= {end + step for end in edge for step in self._map.offsets}
        self._ways: list[int | None] = [*before._ways] if before else [None] * len(self._map.rooms)
        for cell in self._changed:
            if 0 <= cell < len(self._ways):
                self._ways[cell] = None
        self._steps: dict[Mover, Steps] = {}
        self._distances = lru_cache(maxsize=256)(Distances)

    def room_at(self, at: Point) -> int | None:
        """The index of the room's first feature, or None for a solid square."""
        room = self._map.rooms[self._map.cell(at)]
        return None if room == SOLID else room

    @cached_property
    def rooms(self) -> dict[int, tuple[Point, ...]]:
        """Each room's squares."""
        if self._before:
            return self._before.rooms
        squares: dict[int, list[Point]] = {}
        for point, room in zip(self._map.points, self._map.rooms, strict=True):
            if room != SOLID:
                squares.setdefault(room, []).append(point)
        return {room: tuple(squares[room]) for room in sorted(squares)}

    def narrow(self, at: Point) -> bool:
        """Whether a square is in a passage, or in a chamber no more than two squares across."""
        room = self.room_at(at)
        return not any(
            feature.kind == "room" and feature.holds(at) and min(feature.width, feature.depth) > 2
            for feature in self.features
            if room is not None and feature.label == self.features[room].label
        )

    def features_at(self, at: Point) -> tuple[int, ...]:
        """Whatever stands on a square, other than its room."""
        return self._map.contents.get(self._map.cell(at), ())

    def door_between(self, a: Point, b: Point) -> int | None:
        """The index of the door between two neighbouring squares, if there is one."""
        return self._door(self._map.cell(a), self._map.cell(b))

    def doors_beside(self, at: Point) -> dict[int, Point]:
        """The doors and holes on a square's four edges, each with the square beyond it."""
        beyond = [square_ahead(at, 45 * way) for way in _STRAIGHT]
        doors = [(self.door_between(at, square), square) for square in beyond]
        return {door: square for door, square in doors if door is not None}

    def bulkheads_beside(self, at: Point) -> list[Point]:
        """The squares beyond the doorless bulkheads round a square. A solid one is the hull."""
        ways = self._open_ways(self._map.cell(at))
        shut = [square_ahead(at, 45 * way) for way in _STRAIGHT if not ways >> way & 1]
        return [square for square in shut if self.door_between(at, square) is None]

    def hole(self, a: Point, b: Point) -> Feature:
        """A hole in the edge between two squares, for `Changes.breach`."""
        x, y = floor(max(a[0], b[0])), floor(max(a[1], b[1]))
        width, depth = (1, 0) if a[0] == b[0] else (0, 1)
        return Feature("door", x, y, width, depth, label="Breach", open=True, ruined=True)

    def around(self, at: Point, squares: int) -> dict[Point, float]:
        """The squares that a blast reaches round corners and through open doors, and how far."""
        found = cheapest_paths(self._steps_of(_BLAST), self._map.cell(at), 0, squares, ())
        return {self._map.points[cell]: cost for cell, (cost, _) in found.items()}

    def distances(self, goals: Iterable[Point], mover: Mover = WALKER) -> Distances:
        """A cached field of walking distances to the nearest goal."""
        return self._distances(self._steps_of(mover), self._map, tuple(map(self._map.cell, goals)))

    def snap(self, at: Point) -> Point:
        return floor(at[0]) + 0.5, floor(at[1]) + 0.5

    def gap(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> float:
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))

    def touching(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> bool:
        return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 and self.sight(a, b) is not None

    def cover_at(self, at: Point, height: float = 0) -> tuple[int, ...]:
        return tuple(n for n in self.features_at(at) if self.features[n].kind in _COVER)

    def surfaces(self, at: Point) -> tuple[float, ...]:
        return (0,) if self.free(at) else ()

    def sight(
        self, a: Point, b: Point, a_height: float = 0, b_height: float = 0, blockers: Discs = ()
    ) -> Sight | None:
        """What one square sees of another, from middle to middle.

        A line through a corner needs one way round it to be open.
        """
        cell_map, known = self._map, self._ways
        first = cell = cell_map.cell(a)
        cells = []
        for way in line_steps(floor(b[0]) - floor(a[0]), floor(b[1]) - floor(a[1])):
            if not (known[cell] or self._open_ways(cell)) >> way & 1:
                return None
            cells.append(cell)
            cell += cell_map.offsets[way]
        squares = tuple(cell_map.points[crossed] for crossed in cells[1:])
        if squares and any((floor(x) + 0.5, floor(y) + 0.5) in squares for x, y, _ in blockers):
            return None
        contents, features = cell_map.contents, self.features
        start, end = (
            tuple(structs.AreaStoodIn(n, features[n], 0.5) for n in self.cover_at(at))
            if there in contents
            else ()
            for at, there in ((a, first), (b, cell))
        )
        ends = (*contents.get(first, ()), *contents.get(cell, ()))
        passed = (n for crossed in cells[1:] if crossed in contents for n in contents[crossed])
        between = {n: None for n in passed if n not in ends and features[n].kind in _COVER}
        door = self._door(cells[-1], cell) if squares else None
        front = () if door is None else (structs.PartialCover(door, features[door], 0.5),)
        return Sight(False, start, end, tuple(between), front, squares)

    def free(self, at: Point, mover: Mover = WALKER, taken: Discs = (), height: float = 0) -> bool:
        cell = self._map.cell(at)
        pit = any(self.features[n].kind == "pit" for n in self._map.contents.get(cell, ()))
        return not pit and self._admits(cell, mover) and cell not in self._cells(taken)

    def places_near(
        self, at: Point, within: float, mover: Mover = WALKER, taken: Discs = (), height: float = 0
    ) -> Iterator[Point]:
        held = self._cells(taken)
        for cell in cheapest_paths(self._steps_of(mover), self._map.cell(at), 0, within, ()):
            if cell not in held and self.free(self._map.points[cell], mover):
                yield self._map.points[cell]

    def places_touching(
        self, base: Disc, coming_from: Point, mover: Mover, taken: Discs, height: float
    ) -> Iterator[Point]:
        cell_map, held = self._map, self._cells(taken)
        cell = cell_map.cell(base[:2])
        ways = self._open_ways(cell)
        beside = [cell + step for way, step in enumerate(cell_map.offsets) if ways >> way & 1]
        places = [cell_map.points[there] for there in beside if there not in held]
        places.sort(key=partial(dist, coming_from))
        return (place for place in places if self.free(place, mover))

    def route(self, move: MoveQuery) -> Route | None:
        if not self.free(move.goal, move.mover, move.taken):
            return None
        last = self._map.cell(move.goal)
        found = self._search(move.start, move.mover, move.limit, move.avoid, last)
        return self._route(found, last) if last in found else None

    def reach(
        self, start: Point, allowance: float, mover: Mover, taken: Discs = (), avoid: Discs = ()
    ) -> dict[Point, float]:
        """The other squares that `route` allows, with their costs, for `Command.spots`."""
        cell_map = self._map
        held = {cell_map.cell(start), *self._cells(taken)}
        found = self._search(start, mover, allowance, avoid)
        return {
            cell_map.points[cell]: cost
            for cell, (cost, _) in found.items()
            if cell not in held
            and (cell not in cell_map.contents or self.free(cell_map.points[cell], mover))
        }

    def toward(self, move: MoveQuery, short: float = 0) -> Route | None:
        goal, mover = move.goal, move.mover
        field = self.distances((goal,), mover)
        now, points, held = field.at(move.start), self._map.points, self._cells(move.taken)
        found = self._search(move.start, mover, move.limit, move.avoid)
        nearer = sorted(
            (left, dist(points[cell], goal), cell)
            for cell in found
            if cell not in held and short <= (left := field.of(cell)) < now
        )
        best = next((cell for *_, cell in nearer if self.free(points[cell], mover)), None)
        return None if best is None else self._route(found, best)

    def shelters(self, at: Point, within: float) -> list[Point]:
        points = (self._map.points[cell] for cell in self._map.contents)
        return [p for p in points if self.gap(at, p) <= within and self.cover_at(p)]

    def _search(
        self, start: Point, mover: Mover, limit: float, avoid: Discs, goal: int = -1
    ) -> Found:
        first = self._map.cell(start)
        toll = 0 if mover.each or first == goal else self._toll(first, mover)
        return cheapest_paths(self._steps_of(mover), first, toll, limit, self._cells(avoid), goal)

    def _cells(self, discs: Discs) -> set[int]:
        """The cells that these bases stand on."""
        return {self._map.cell((x, y)) for x, y, _ in discs}

    def _door(self, a: int, b: int) -> int | None:
        return self._doors.get((a, b) if a < b else (b, a))

    def _joined(self, a: int, b: int) -> bool:
        """Whether nothing solid lies between two cells that are side by side."""
        rooms = self._map.rooms
        if rooms[a] == SOLID or rooms[b] == SOLID:
            return False
        edge = (a, b) if a < b else (b, a)
        if edge in self._doors:
            return self.features[self._doors[edge]].open
        return rooms[a] == rooms[b] and edge not in self._map.partitions

    def _open_ways(self, cell: int) -> int:
        """A bit for each of the eight ways out of a cell that is open."""
        ways = self._ways[cell]
        if ways is None:
            ways, offsets, joined = 0, self._map.offsets, self._joined
            if self._before and cell not in self._changed:
                ways = self._before._open_ways(cell)
            elif self._map.rooms[cell] != SOLID:
                for way in _STRAIGHT:
                    beside = cell + offsets[way]
                    if joined(cell, beside):
                        ways |= 1 << way
                        for diagonal in (way + 1, (way - 1) % 8):
                            if ways >> diagonal & 1 or joined(beside, cell + offsets[diagonal]):
                                ways |= 1 << diagonal
            self._ways[cell] = ways
        return ways

    def _admits(self, cell: int, mover: Mover) -> bool:
        """Whether a mover can enter a cell."""
        room = self._map.rooms[cell]
        if room == SOLID or room in mover.barred:
            return False
        for index in self._map.contents.get(cell, ()):
            feature = self.features[index]
            hinders = feature.kind == "pit" or (feature.kind == "wall" and feature.top > mover.step)
            if (hinders and not mover.flies) or feature.kind in mover.shuns:
                return False
            if index in mover.barred:
                return False
        return True

    def _toll(self, cell: int, mover: Mover) -> float:
        contents = () if mover.flies else self._map.contents.get(cell, ())
        return max((mover.toll(self.features[index]) for index in contents), default=0)

    def _steps_of(self, mover: Mover) -> Steps:
        if mover not in self._steps:
            self._steps[mover] = cache(partial(self._steps_from, mover))
        return self._steps[mover]

    def _steps_from(self, mover: Mover, cell: int) -> list[Step]:
        """The steps that a mover can take from a cell, through doors and up ladders too."""
        cell_map = self._map
        if self._before and cell not in self._changed:
            return self._before._steps_of(mover)(cell)
        if cell_map.rooms[cell] == SOLID:
            return []
        ways = self._open_ways(cell)
        costs: list[tuple[int, float]] = []
        for way in _STRAIGHT + _DIAGONAL if mover.diagonals else _STRAIGHT:
            there = cell + cell_map.offsets[way]
            if ways >> way & 1:
                costs.append((there, 1))
            elif way in _STRAIGHT and mover.door is not None:
                door = self._door(cell, there)
                if door is not None and door not in mover.barred and cell_map.rooms[there] != SOLID:
                    costs.append((there, 1 + mover.door))
        if mover.ladder is not None and cell in cell_map.ladders:
            costs += [(end, mover.ladder or 1) for end in cell_map.ladders[cell]]
        steps: list[Step] = []
        for there, cost in costs:
            if there not in cell_map.contents and not mover.barred:
                steps.append((there, cost, 0))
            elif self._admits(there, mover):
                toll = self._toll(there, mover)
                steps.append((there, cost + toll, 0) if mover.each else (there, cost, toll))
        return steps

    def _route(self, found: Found, last: int) -> Route:
        cost, cells = found[last][0], cells_of(found[last][1])
        contents = self._map.contents
        met = list(contents.get(cells[0], ()))
        for a, b in pairwise(cells):
            door = self._door(a, b)
            met += contents.get(b, ()) if door is None else (door, *contents.get(b, ()))
        points = tuple(self._map.points[cell] for cell in cells)
        return Route(points, (0,) * len(cells), len(cells) - 1, cost, tuple(dict.fromkeys(met)))


@lru_cache(maxsize=8192)
def line_steps(across: int, down: int) -> tuple[int, ...]:
    """The steps along a line from one square's middle to another's: diagonal through a corner."""
    east, south = (1 if across > 0 else -1), (1 if down > 0 else -1)
    across, down = abs(across), abs(down)
    ways = []
    x = y = 0
    while x < across or y < down:
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        dx, dy = 1 if lead <= 0 else 0, 1 if lead >= 0 else 0
        ways.append(STEPS.index((east * dx, south * dy)))
        x, y = x + dx, y + dy
    return tuple(ways)
