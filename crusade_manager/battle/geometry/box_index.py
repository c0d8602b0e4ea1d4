"""Finding the terrain near a point or a segment, without looking at most of the rest."""

from collections.abc import Sequence
from itertools import accumulate
from math import floor
from operator import or_
from typing import Generic, TypeVar

from crusade_manager.battle.geometry.shapes import Box

T = TypeVar("T")
Near = list[tuple[float, float, float, float, T]]
"""Things, each after its box's middle and half its width and depth."""
_MARGIN = 1e-9
_OFF_BOARD = 100
"""How many inches beyond the board's left or top a point may be."""


class BoxIndex(Generic[T]):
    """Things that have boxes. They always come back in the order in which they were given.

    For each whole inch it keeps, as the bits of a number, the boxes that begin before it and those
    that end after it. Four look-ups then give the boxes within a segment's bounds.
    """

    __slots__ = ("_bottoms", "_every", "_lefts", "_rights", "_shapes", "_subsets", "_tops")

    def __init__(self, things: Sequence[tuple[Box, T]], width: float, depth: float) -> None:
        last = int(max(width, depth)) + 1
        lefts, tops, rights, bottoms = [[0] * (last + 1) for _ in range(4)]
        shapes, bit = [], 1
        for (a, b, c, d), thing in things:
            lefts[0 if a < 0.0 else last if a > last else floor(a)] |= bit
            tops[0 if b < 0.0 else last if b > last else floor(b)] |= bit
            rights[0 if c < 0.0 else last if c > last else floor(c)] |= bit
            bottoms[0 if d < 0.0 else last if d > last else floor(d)] |= bit
            wide, deep = (c - a) * 0.5 + _MARGIN, (d - b) * 0.5 + _MARGIN
            shapes.append(((a + c) * 0.5, (b + d) * 0.5, wide, deep, thing))
            bit <<= 1
        # A negative inch counts from a list's end, so both sides of the board get every bit.
        self._every = bit - 1
        beyond = [self._every] * _OFF_BOARD
        self._lefts = [*accumulate(lefts, or_), *beyond]
        self._tops = [*accumulate(tops, or_), *beyond]
        self._rights = [*accumulate(rights[::-1], or_)][::-1] + beyond
        self._bottoms = [*accumulate(bottoms[::-1], or_)][::-1] + beyond
        self._shapes = shapes
        self._subsets: dict[int, Near[T]] = {0: []}

    def at(self, x: float, y: float) -> Near[T]:
        """The things whose boxes hold a point, and perhaps a few within an inch of it."""
        x, y = floor(x), floor(y)
        try:
            bits = self._lefts[x] & self._rights[x] & self._tops[y] & self._bottoms[y]
        except IndexError:
            bits = self._every
        return self._subsets[bits] if bits in self._subsets else self._subset(bits)

    def within(self, ax: float, ay: float, bx: float, by: float) -> Near[T]:
        """The things within a segment's bounds, and perhaps a few within an inch of them."""
        if ax > bx:
            ax, bx = bx, ax
        if ay > by:
            ay, by = by, ay
        try:
            across = self._lefts[floor(bx)] & self._rights[floor(ax)]
            bits = across & self._tops[floor(by)] & self._bottoms[floor(ay)]
        except IndexError:
            bits = self._every
        return self._subsets[bits] if bits in self._subsets else self._subset(bits)

    def _subset(self, bits: int) -> Near[T]:
        picked = []
        left = bits
        while left:
            highest = left.bit_length() - 1
            picked.append(self._shapes[highest])
            left ^= 1 << highest
        picked.reverse()
        self._subsets[bits] = picked
        return picked
