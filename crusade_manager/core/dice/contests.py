"""Two pools of like dice, compared from the highest face down, and the exact odds of that.

Twelve dice against six can fall in three million ways, even ignoring their order. The odds list
none of them: they ask how many dice of each side show a 6, then a 5, and so on, and merge equal
states after each face. A reroll or a raised die is a filter on that stream of counts.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import comb
from typing import Any, Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Sweep(Generic[T]):
    """A fold over the faces, highest first: `add(so_far, first's count, second's count)`.

    A face that neither side shows must change nothing. `reads(so_far)` tells for each side
    whether its lower dice can still matter: the sooner they cannot, the faster the odds.
    """

    def __init__(
        self,
        label: str,
        start: T,
        add: Callable[[T, int, int], T],
        reads: Callable[[T], tuple[bool, bool]],
    ) -> None:
        self.label = label
        self.start = start
        self.add = add
        self.reads = reads

    def of(self, first: Sequence[int], second: Sequence[int]) -> T:
        value = self.start
        for face in sorted({*first, *second}, reverse=True):
            value = self.add(value, first.count(face), second.count(face))
        return value


class Side(Struct, frozen=True):
    """The dice that one side of a contest rolls."""

    name: str
    """Heads its questions: "Attacker"."""
    dice: int
    raises: int = 0
    """Added to its highest die, after any rerolls."""
    picks: bool = False
    """It may put 1 of `raises` on any die instead. Its policy is still the highest."""


class Reroll(Struct, frozen=True):
    """A side may reroll one die. Its policy is its own lowest, if that shows `up_to` or less."""

    side: int
    up_to: int
    enemy_from: int | None = None
    """It may take an enemy die instead, and prefers their highest if that shows this or more."""


class Contest(Struct, frozen=True):
    """Two sides' rolls against each other, with the rerolls that each may take."""

    sides: tuple[Side, Side]
    """The attacker, then the defender. Each makes its own roll and its own rerolls."""
    rerolls: tuple[Reroll, ...] = ()
    """The first is offered first."""
    top: int = 6
    """The dice show 1 to this."""


class _Check(Struct, frozen=True):
    """The policy looks at a side's highest or lowest die, and `rerolls` it or finds no cause to."""

    side: int
    highest: bool
    limit: int
    rerolls: bool


_Filter = Callable[[Any, int, int], list[tuple[int, Any]]]
"""(state, face, count) to each (count, state) that may follow. A wrong guess leads to none."""
_SPENT = ((0, 1, None, 1),)


def contest_ways(contest: Contest, sweep: Sweep[Any]) -> tuple[dict[Any, int], int]:
    """The number of ways in which the sweep reads each value, and the number of ways in all."""
    ways: dict[Any, int] = {}
    highest = contest.top + max(side.raises for side in contest.sides)
    for plan in product(*map(_courses, contest.rerolls)):
        checks = [check for course in plan for check in course]
        first, second = (
            _Stream(side, contest.top, [check for check in checks if check.side == index])
            for index, side in enumerate(contest.sides)
        )
        unrolled = len(contest.rerolls) - sum(check.rerolls for check in checks)
        states = {(first.start, second.start, sweep.start): contest.top**unrolled}
        for face in range(highest, 0, -1):
            states = _after(face, states, first, second, sweep)
        for (_, _, value), weight in states.items():
            ways[value] = ways.get(value, 0) + weight
    return ways, sum(ways.values())


def _courses(reroll: Reroll) -> Iterator[tuple[_Check, ...]]:
    """Each way that a reroll's policy can go. Exactly one of them fits any roll."""
    before: tuple[_Check, ...] = ()
    if reroll.enemy_from is not None:
        yield (_Check(1 - reroll.side, True, reroll.enemy_from, True),)
        before = (_Check(1 - reroll.side, True, reroll.enemy_from, False),)
    for rerolls in (True, False):
        yield (*before, _Check(reroll.side, False, reroll.up_to, rerolls))


def _after(
    face: int, states: dict[Any, int], first: "_Stream", second: "_Stream", sweep: Sweep[Any]
) -> dict[Any, int]:
    after: dict[Any, int] = {}
    add, reads = sweep.add, sweep.reads
    for (node_a, node_b, value), weight in states.items():
        branches_b = second.branches(face, node_b)
        for count_a, ways_a, next_a, all_a in first.branches(face, node_a):
            for count_b, ways_b, next_b, all_b in branches_b:
                read = add(value, count_a, count_b)
                more_a, more_b = reads(read)
                key = (next_a if more_a else None, next_b if more_b else None, read)
                ways = (ways_a if more_a else all_a) * (ways_b if more_b else all_b)
                after[key] = after.get(key, 0) + weight * ways
    return after


class _Stream:
    """One side's counts, face by face. A node is the dice left and the state of each filter."""

    def __init__(self, side: Side, top: int, checks: list[_Check]) -> None:
        self._top = top
        self._filters: list[_Filter] = [partial(_checked, c, side.dice, top) for c in checks]
        self.start: tuple[Any, ...] = (side.dice, *((0, check.rerolls) for check in checks))
        if side.raises:
            self._filters.append(partial(_raised, side.raises))
            self.start += (None,)
        self.branches = cache(self._branches)

    def _branches(self, face: int, node: Any) -> Sequence[tuple[int, int, Any, int]]:
        """Each (count, its ways, the next node, its ways with every way to go on from there)."""
        if node is None:
            return _SPENT
        left = node[0]
        counts = (0,) if face > self._top else range(left if face == 1 else 0, left + 1)
        found: list[tuple[int, int, tuple[Any, ...]]]
        found = [(count, comb(left, count), (left - count,)) for count in counts]
        for apply, state in zip(self._filters, node[1:], strict=True):
            found = [
                (passed, ways, (*later, after))
                for count, ways, later in found
                for passed, after in apply(state, face, count)
            ]
        weighed = ((n, ways, later, ways * self._ways(face - 1, later)) for n, ways, later in found)
        return [branch for branch in weighed if branch[3]]

    def _ways(self, face: int, node: Any) -> int:
        return sum([branch[3] for branch in self.branches(face, node)]) if face else 1


def _checked(
    check: _Check, dice: int, top: int, state: tuple[int, bool], face: int, count: int
) -> list[tuple[int, Any]]:
    """Takes out the rerolled die when it comes, and puts in the new one at any face."""
    seen, unplaced = state
    if count and (seen == 0 if check.highest else seen + count == dice):
        if (face >= check.limit if check.highest else face <= check.limit) != check.rerolls:
            return []
        seen, count = seen + count, count - 1 if check.rerolls else count
    else:
        seen += count
    here = [(count + 1, (seen, False))] if unplaced and face <= top else []
    return here if unplaced and face == 1 else [*here, (count, (seen, unplaced))]


def _raised(by: int, owed: int | None, face: int, count: int) -> list[tuple[int, Any]]:
    """Puts in the highest die `by` faces early, and takes it out when it comes."""
    if owed == 0:
        return [(count, 0)]
    if owed == 1:
        return [(count - 1, 0)] if count else []
    if count:
        return []
    return [(0, None), (1, by)] if owed is None else [(0, owed - 1)]
