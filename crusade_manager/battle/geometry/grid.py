"""A square grid of rooms, with bulkheads between them. Every point is a square's middle."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from math import dist, floor, inf

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.deck import SOLID, Deck, Edge
from crusade_manager.battle.geometry.facing import STEPS
from crusade_manager.battle.geometry.grid_paths import (
    Distances,
    Found,
    Step,
    Steps,
    cells_of,
    spread,
)
from crusade_manager.battle.geometry.ground import Ground
from crusade_manager.battle.geometry.terms import WALKER, Disc, Front, Mover, Route, Sight, Within

_COVER = ("soft", "hard", "wall")
_DRIFTER = Mover(flies=True, door=None, ladder=None)


class Grid(Ground):
    def __init__(self, board: Board, before: "Grid | None" = None) -> None:
        """`before` is the same board with its doors set otherwise, whose rooms are reused."""
        super().__init__(board)
        self._deck: Deck = before._deck if before else Deck(board)
        self._doors: dict[Edge, int] = {
            edge: index
            for index, feature in enumerate(board.features)
            if feature.kind == "door"
            for edge in self._deck.edges(feature)
        }
        self._before = before
        self._changed: set[int] = set()
        if before:
            for edge, index in self._doors.items():
                if before.features[index : index + 1] != (self.features[index],):
                    self._changed |= {end + step for end in edge for step in self._deck.offsets}
        self._ways: list[int | None] = [*before._ways] if before else [None] * len(self._deck.rooms)
        for cell in self._changed:
            if 0 <= cell < len(self._ways):
                self._ways[cell] = None
        self._steps: dict[Mover, Steps] = {}
        self._distances = lru_cache(maxsize=256)(self._new_distances)

    def room_at(self, at: Point) -> int | None:
        """The index of the room's first feature, or None for a solid square."""
        room = self._deck.rooms[self._deck.cell(at)]
        return None if room == SOLID else room

    @cached_property
    def rooms(self) -> dict[int, tuple[Point, ...]]:
        """Each room's squares."""
        if self._before:
            return self._before.rooms
        squares: dict[int, list[Point]] = {}
        for point, room in zip(self._deck.points, self._deck.rooms, strict=True):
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
        return self._deck.things.get(self._deck.cell(at), ())

    def door_between(self, a: Point, b: Point) -> int | None:
        return self._door(self._deck.cell(a), self._deck.cell(b))

    def doors_beside(self, at: Point) -> dict[int, Point]:
        """The doors and holes on a square's four edges, each with the square beyond it."""
        beyond = [(at[0] + across, at[1] + down) for across, down in STEPS[::2]]
        doors = [(self.door_between(at, square), square) for square in beyond]
        return {door: square for door, square in doors if door is not None}

    def bulkheads_beside(self, at: Point) -> list[Point]:
        """The squares beyond the doorless bulkheads round a square. A solid one is the hull."""
        ways = self._open(self._deck.cell(at))
        shut = [(at[0] + x, at[1] + y) for n, (x, y) in enumerate(STEPS) if not (ways >> n | n) & 1]
        return [square for square in shut if self.door_between(at, square) is None]

    def hole(self, a: Point, b: Point) -> Feature:
        """A hole in the edge between two squares, for `Changes.breach`."""
        x, y = floor(max(a[0], b[0])), floor(max(a[1], b[1]))
        width = int(a[0] == b[0])
        return Feature("door", x, y, width, 1 - width, label="Breach", open=True, ruined=True)

    def around(self, at: Point, squares: int) -> dict[Point, float]:
        """The squares that a blast reaches round corners and through open doors, and how far."""
        found = spread(self._steps_of(_DRIFTER), self._deck.cell(at), 0, squares, ())
        return {self._deck.points[cell]: cost for cell, (cost, _) in found.items()}

    def distances(self, goals: Iterable[Point], mover: Mover = WALKER) -> Distances:
        """A cached field of walking distances to the nearest goal."""
        return self._distances(tuple(map(self._deck.cell, goals)), mover)

    def snap(self, at: Point) -> Point:
        return floor(at[0]) + 0.5, floor(at[1]) + 0.5

    def gap(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> float:
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))

    def touching(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> bool:
        return -1 <= a[0] - b[0] <= 1 >= abs(a[1] - b[1]) and self.sight(a, b) is not None

    def cover_at(self, at: Point, height: float = 0) -> tuple[int, ...]:
        return tuple(n for n in self.features_at(at) if self.features[n].kind in _COVER)

    def surfaces(self, at: Point) -> tuple[float, ...]:
        return (0,) if self.free(at) else ()

    def sight(
        self,
        a: Point,
        b: Point,
        a_height: float = 0,
        b_height: float = 0,
        blockers: Sequence[Disc] = (),
    ) -> Sight | None:
        """From middle to middle. A line through a corner needs one way round it to be open."""
        deck, known = self._deck, self._ways
        first = cell = deck.cell(a)
        cells = []
        for way in line_steps(floor(b[0]) - floor(a[0]), floor(b[1]) - floor(a[1])):
            if not (known[cell] or self._open(cell)) >> way & 1:
                return None
            cells.append(cell)
            cell += deck.offsets[way]
        squares = tuple(deck.points[crossed] for crossed in cells[1:])
        if squares and any((floor(x) + 0.5, floor(y) + 0.5) in squares for x, y, _ in blockers):
            return None
        things, features = deck.things, self.features
        start, end = (
            tuple(Within(n, features[n], 0.5, 0.5) for n in self.cover_at(at))
            if there in things
            else ()
            for at, there in ((a, first), (b, cell))
        )
        ends = (*things.get(first, ()), *things.get(cell, ()))
        passed = (n for crossed in cells[1:] if crossed in things for n in things[crossed])
        between = {n: None for n in passed if n not in ends and features[n].kind in _COVER}
        door = self._door(cells[-1], cell) if squares else None
        front = () if door is None else (Front(door, features[door], 0.5),)
        return Sight(False, start, end, tuple(between), front, squares)

    def free(
        self, at: Point, mover: Mover = WALKER, taken: Sequence[Disc] = (), height: float = 0
    ) -> bool:
        cell = self._deck.cell(at)
        pit = any(self.features[n].kind == "pit" for n in self._deck.things.get(cell, ()))
        return not pit and self._admits(cell, mover) and cell not in self._cells(taken)

    def places_near(
        self,
        at: Point,
        mover: Mover = WALKER,
        taken: Sequence[Disc] = (),
        within: float = 6,
        height: float = 0,
    ) -> Iterator[Point]:
        held = self._cells(taken)
        for cell in spread(self._steps_of(mover), self._deck.cell(at), 0, within, ()):
            if cell not in held and self.free(self._deck.points[cell], mover):
                yield self._deck.points[cell]

    def places_touching(
        self,
        base: Disc,
        coming_from: Point,
        mover: Mover = WALKER,
        taken: Sequence[Disc] = (),
        height: float = 0,
    ) -> Iterator[Point]:
        deck, held = self._deck, self._cells(taken)
        cell = deck.cell(base[:2])
        ways = self._open(cell)
        beside = [cell + step for way, step in enumerate(deck.offsets) if ways >> way & 1]
        places = [deck.points[there] for there in beside if there not in held]
        places.sort(key=partial(dist, coming_from))
        return (place for place in places if self.free(place, mover))

    def route(
        self,
        start: Point,
        goal: Point,
        mover: Mover = WALKER,
        *,
        limit: float = inf,
        taken: Sequence[Disc] = (),
        avoid: Sequence[Disc] = (),
        height: float = 0,
        to_height: float = 0,
    ) -> Route | None:
        if not self.free(goal, mover, taken):
            return None
        last = self._deck.cell(goal)
        found = self._spread(start, mover, limit, avoid, last)
        return self._route(cells_of(found[last][1]), found[last][0]) if last in found else None

    def reach(
        self,
        start: Point,
        allowance: float,
        mover: Mover = WALKER,
        *,
        taken: Sequence[Disc] = (),
        avoid: Sequence[Disc] = (),
        height: float = 0,
        to_height: float = 0,
        spacing: float = 1,
    ) -> dict[Point, float]:
        deck = self._deck
        held = {deck.cell(start), *self._cells(taken)}
        found = self._spread(start, mover, allowance, avoid)
        return {
            deck.points[cell]: cost
            for cell, (cost, _) in found.items()
            if cell not in held and (cell not in deck.things or self.free(deck.points[cell], mover))
        }

    def toward(
        self,
        start: Point,
        goal: Point,
        allowance: float,
        mover: Mover = WALKER,
        *,
        taken: Sequence[Disc] = (),
        avoid: Sequence[Disc] = (),
        height: float = 0,
        to_height: float = 0,
        short: float = 0,
    ) -> Route | None:
        field = self.distances((goal,), mover)
        now, points, held = field.at(start), self._deck.points, self._cells(taken)
        found = self._spread(start, mover, allowance, avoid)
        nearer = sorted(
            (left, dist(points[cell], goal), cell)
            for cell in found
            if cell not in held and short <= (left := field.of(cell)) < now
        )
        best = next((cell for *_, cell in nearer if self.free(points[cell], mover)), None)
        return None if best is None else self._route(cells_of(found[best][1]), found[best][0])

    def shelters(self, at: Point, within: float) -> list[Point]:
        points = (self._deck.points[cell] for cell in self._deck.things)
        return [p for p in points if self.gap(at, p) <= within and self.cover_at(p)]

    def _spread(
        self, start: Point, mover: Mover, limit: float, avoid: Sequence[Disc], goal: int = -1
    ) -> Found:
        first = self._deck.cell(start)
        toll = 0 if mover.each or first == goal else self._toll(first, mover)
        return spread(self._steps_of(mover), first, toll, limit, self._cells(avoid), goal)

    def _cells(self, discs: Sequence[Disc]) -> set[int]:
        return {self._deck.cell((x, y)) for x, y, _ in discs}

    def _door(self, a: int, b: int) -> int | None:
        return self._doors.get((a, b) if a < b else (b, a))

    def _joined(self, a: int, b: int) -> bool:
        """Whether nothing solid lies between two cells that are side by side."""
        rooms = self._deck.rooms
        if rooms[a] == SOLID or rooms[b] == SOLID:
            return False
        edge = (a, b) if a < b else (b, a)
        if edge in self._doors:
            return self.features[self._doors[edge]].open
        return rooms[a] == rooms[b] and edge not in self._deck.partitions

    def _open(self, cell: int) -> int:
        """A bit for each of the eight ways out of a cell that is open."""
        ways = self._ways[cell]
        if ways is None:
            ways, offsets, joined = 0, self._deck.offsets, self._joined
            if self._before and cell not in self._changed:
                ways = self._before._open(cell)
            elif self._deck.rooms[cell] != SOLID:
                for way in (0, 2, 4, 6):
                    beside = cell + offsets[way]
                    if joined(cell, beside):
                        ways |= 1 << way
                        for diagonal in (way + 1, (way - 1) % 8):
                            if ways >> diagonal & 1 or joined(beside, cell + offsets[diagonal]):
                                ways |= 1 << diagonal
            self._ways[cell] = ways
        return ways

    def _admits(self, cell: int, mover: Mover) -> bool:
        room = self._deck.rooms[cell]
        if room == SOLID or room in mover.barred:
            return False
        for index in self._deck.things.get(cell, ()):
            feature = self.features[index]
            hinders = feature.kind == "pit" or (feature.kind == "wall" and feature.top > mover.step)
            if (hinders and not mover.flies) or feature.kind in mover.shuns:
                return False
            if index in mover.barred:
                return False
        return True

    def _toll(self, cell: int, mover: Mover) -> float:
        things = () if mover.flies else self._deck.things.get(cell, ())
        return max((mover.toll(self.features[index]) for index in things), default=0)

    def _steps_of(self, mover: Mover) -> Steps:
        if mover not in self._steps:
            self._steps[mover] = cache(partial(self._steps_from, mover))
        return self._steps[mover]

    def _steps_from(self, mover: Mover, cell: int) -> list[Step]:
        deck = self._deck
        if self._before and cell not in self._changed:
            return self._before._steps_of(mover)(cell)
        if deck.rooms[cell] == SOLID:
            return []
        ways = self._open(cell)
        costs: list[tuple[int, float]] = []
        for way in (0, 2, 4, 6, 1, 3, 5, 7) if mover.diagonals else (0, 2, 4, 6):
            there = cell + deck.offsets[way]
            if ways >> way & 1:
                costs.append((there, 1))
            elif not way & 1 and mover.door is not None:
                door = self._door(cell, there)
                if door is not None and door not in mover.barred and deck.rooms[there] != SOLID:
                    costs.append((there, 1 + mover.door))
        if mover.ladder is not None and cell in deck.hatches:
            costs += [(end, mover.ladder or 1) for end in deck.hatches[cell]]
        steps: list[Step] = []
        for there, cost in costs:
            if there not in deck.things and not mover.barred:
                steps.append((there, cost, 0))
            elif self._admits(there, mover):
                toll = self._toll(there, mover)
                steps.append((there, cost + toll, 0) if mover.each else (there, cost, toll))
        return steps

    def _new_distances(self, goals: tuple[int, ...], mover: Mover) -> Distances:
        return Distances(self._steps_of(mover), self._deck.cell, goals)

    def _route(self, cells: list[int], cost: float) -> Route:
        things = self._deck.things
        met = list(things.get(cells[0], ()))
        for a, b in pairwise(cells):
            door = self._door(a, b)
            met += things.get(b, ()) if door is None else (door, *things.get(b, ()))
        points = tuple(self._deck.points[cell] for cell in cells)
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
        ways.append(STEPS.index((east * (lead <= 0), south * (lead >= 0))))
        x, y = x + (lead <= 0), y + (lead >= 0)
    return tuple(ways)
