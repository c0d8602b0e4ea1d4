"""Lines, arcs and steps between the ship's squares, on masks (see `ship`) for speed.

A facing is 0 to 3, clockwise from the top. A set of facings has a bit for each.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, cycle

from crusade_manager.battle.geometry.facing import STEPS
from crusade_manager.battle.geometry.grid import line_steps
from crusade_manager.games.asc.combat.close_combat import Aspect

FACINGS = ("up", "right", "down", "left")
ANY_FACING = 0b1111
QUARTER_TURNS = (0b1011, 0b0111, 0b1110, 0b1101)
"""For each facing, those within 90 degrees of it."""

SightLine = tuple[int, int, bool]
"""From one row above its lower end: the squares that it crosses; the later of the two squares at
each corner that it passes through; and whether it runs down to the left."""


class Squares:
    """The geometry of a grid whose cells are numbered row by row, `stride` to a row."""

    def __init__(self, stride: int) -> None:
        self.stride = stride
        self.offsets = [across + down * stride for across, down in STEPS]
        self.line = cache(self._line)

    def apart(self, a: int, b: int) -> tuple[int, int]:
        """How far `b` is to the right of `a`, and how far below it."""
        stride = self.stride
        return b % stride - a % stride, b // stride - a // stride

    def gap(self, a: int, b: int) -> int:
        """The range in squares."""
        stride = self.stride
        across, down = abs(b % stride - a % stride), abs(b // stride - a // stride)
        return across if across > down else down

    def trace(self, a: int, b: int) -> list[int]:
        """The squares of the line from `a`, up to and with `b`."""
        steps = (self.offsets[way] for way in line_steps(*self.apart(a, b)))
        return list(accumulate(steps, initial=a))[1:]

    def ray(self, a: int, b: int, length: int) -> Iterator[int]:
        """The squares of the line from `a` through `b`, without `a`, out to a range of `length`."""
        across = down = 0
        for way in cycle(line_steps(*self.apart(a, b))):
            across, down = across + STEPS[way][0], down + STEPS[way][1]
            if max(abs(across), abs(down)) > length:
                return
            yield a + across + down * self.stride

    def half_under(self, a: int, b: int, cell: int) -> bool:
        """Whether half of a square is under a strip, one square wide, from `a` through `b`."""
        (across, down), (x, y) = self.apart(a, b), self.apart(a, cell)
        return 4 * (x * down - y * across) ** 2 <= across**2 + down**2

    def _line(self, across: int, down: int) -> SightLine:
        """The line to a square so far away."""
        cell, between, corners = self.stride, 0, 0
        for way in line_steps(across, down):
            if way & 1:
                corners |= 1 << cell + self.stride
            cell += self.offsets[way]
            between |= 1 << cell
        return between & ~(1 << cell), corners, across < 0

    def arcs(self, a: int, b: int) -> int:
        """The facings in which a model on `a` has `b` in its fire arc."""
        across, down = self.apart(a, b)
        wide, deep = abs(across), abs(down)
        upright = (4 if down > 0 else 1) if deep >= wide and deep else 0
        return upright | ((2 if across > 0 else 8) if wide >= deep and wide else 0)

    def in_view(self, a: int, facing: int, b: int) -> bool:
        """Whether `b` is to the front or the side."""
        across, down = self.apart(a, b)
        return (-down, across, down, -across)[facing] >= 0

    def aspect(self, a: int, facing: int, attacker: int) -> Aspect:
        """The side of a model on `a` that the square `attacker` is on."""
        arcs = self.arcs(a, attacker)
        return "front" if arcs >> facing & 1 else "rear" if arcs >> (facing ^ 2) & 1 else "side"

    def around(self, mask: int, clear: int) -> int:
        """The squares one step away, solid ones too. A diagonal needs one way round to be clear."""
        stride = self.stride
        across, down = mask << 1 | mask >> 1, mask << stride | mask >> stride
        row, column = across & clear, down & clear
        return across | down | row << stride | row >> stride | column << 1 | column >> 1

    def ahead(self, mask: int, facing: int, clear: int) -> int:
        """The clear squares among the front three."""
        step, side = (1, self.stride) if facing & 1 else (self.stride, 1)
        beside = (mask << side | mask >> side) & clear
        if facing in (1, 2):
            front, corners = mask << step & clear, beside << step
        else:
            front, corners = mask >> step & clear, beside >> step
        return (front | front << side | front >> side | corners) & clear


squares_of = cache(Squares)


def first_facing(facings: int, preferred: int = 0) -> int:
    """One of a set of facings: `preferred` if that is among them."""
    return preferred if facings >> preferred & 1 else (facings & -facings).bit_length() - 1
