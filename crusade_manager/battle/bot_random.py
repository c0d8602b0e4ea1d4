"""Random numbers for bots and for laying out boards, apart from the dice."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_MASK = (1 << 64) - 1


class BotRandom:
    """Random numbers by SplitMix64, which is nearly free to start and the same in any Python."""

    __slots__ = ("_seeds", "_state")

    def __init__(self, *seeds: int) -> None:
        # The seeds are mixed in at the first number, since most of a bot's orders need none.
        self._seeds, self._state = seeds, 0

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        state = self._state
        if self._seeds:
            for seed in self._seeds:
                state = (state + seed + 1) * 0xD1342543DE82EF95 & _MASK
                state ^= state >> 32
            self._seeds = ()
        self._state = z = (state + 0x9E3779B97F4A7C15) & _MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
        return ((z ^ z >> 31) >> 11) / (1 << 53)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def below(self, count: int) -> int:
        return int(self.random() * count)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
