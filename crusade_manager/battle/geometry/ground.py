"""What an open table and a square grid both answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from crusade_manager.battle.board import Board, Point
from crusade_manager.battle.geometry.structs import (
    WALKER,
    Disc,
    Discs,
    MoveQuery,
    Mover,
    Route,
    Sight,
)


class Ground(ABC):
    """The distances, sight and paths of one board.

    Lengths are inches or squares. A height is that of a figure's feet above the ground, which a
    hill raises. A grid ignores it.

    It knows no pieces. Pass the other pieces' bases, those on the level concerned, as `taken`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        """The board as it now stands, for the `Picture`."""
        self.features = board.features

    def inside(self, at: Point, margin: float = 0) -> bool:
        """Whether a point is on the board, and at least `margin` from its edges."""
        board = self.board
        return margin <= at[0] <= board.width - margin and margin <= at[1] <= board.depth - margin

    @abstractmethod
    def snap(self, at: Point) -> Point:
        """The middle of the square, or the point to a hundredth of an inch."""

    @abstractmethod
    def gap(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> float:
        """The range from base edge to base edge or, on a grid, the squares counted: 1 for a
        neighbour.

        `radii` is the sum of the two radii, and `rise` the difference in height.
        """

    @abstractmethod
    def touching(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> bool:
        """Whether two bases are in contact, with nothing solid between them."""

    @abstractmethod
    def cover_at(self, at: Point, height: float = 0) -> tuple[int, ...]:
        """The areas of cover and the buildings (on a grid, low walls too) that a figure is in."""

    @abstractmethod
    def surfaces(self, at: Point) -> tuple[float, ...]:
        """The heights at which a figure could stand here, lowest first."""

    @abstractmethod
    def sight(
        self, a: Point, b: Point, a_height: float = 0, b_height: float = 0, blockers: Discs = ()
    ) -> Sight | None:
        """What a figure at `a` sees of one at `b`, or None. If one sees the other, both do.

        A blocker that holds either end is ignored, so one list of vehicles serves every test.
        """

    @abstractmethod
    def free(self, at: Point, mover: Mover = WALKER, taken: Discs = (), height: float = 0) -> bool:
        """Whether the mover could stand here."""

    @abstractmethod
    def places_near(
        self, at: Point, within: float, mover: Mover = WALKER, taken: Discs = (), height: float = 0
    ) -> Iterator[Point]:
        """Free places, nearest first, found as they are asked for. They do not overlap each other.

        On a table they may lie beyond a wall; on a grid they are within so many steps.
        """

    @abstractmethod
    def places_touching(
        self, base: Disc, coming_from: Point, mover: Mover, taken: Discs, height: float
    ) -> Iterator[Point]:
        """Free places in contact with a base, the nearest to `coming_from` first."""

    @abstractmethod
    def route(self, move: MoveQuery) -> Route | None:
        """The way to a free place that is within the limit: the test of a legal move.

        On a grid it is the cheapest. On a table it is the shortest, unless that costs too much and
        a way round its cover does not. A tight limit makes it much quicker.
        """

    @abstractmethod
    def toward(self, move: MoveQuery, short: float = 0) -> Route | None:
        """A move that `route` allows, as far as may be toward a goal, which need not be free.

        It stops `short` of the goal's middle. None if it can get no nearer.
        """

    @abstractmethod
    def shelters(self, at: Point, within: float) -> list[Point]:
        """Places on the ground, in cover, on a hill or by a wall, within a straight distance.

        They are a bot's candidates for a move, and may be taken or out of reach.
        """
