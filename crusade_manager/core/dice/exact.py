"""Exact odds, from running a rule once for each case that it can tell apart."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, TypeVar, TypeVarTuple

from crusade_manager.core.dice.contests import Contest, Sweep, contest_ways
from crusade_manager.core.dice.die import Pool
from crusade_manager.core.dice.questions import Option, Topic
from crusade_manager.core.dice.readings import Reading, grouped
from crusade_manager.core.dice.source import Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.interrupts import CHECKPOINT

T = TypeVar("T")
Args = TypeVarTuple("Args")
Ways = tuple[dict[Any, int], int]
"""In how many ways each value comes about, and how many ways there are in all."""
MAX_CASES = 3_000_000
MAX_DEPTH = 500


def odds_of(rule: Callable[[Source, *Args], T], *args: *Args) -> dict[T, Fraction]:
    """The chance of each result of `rule(dice, *args)`, with choices taken by their policy."""
    return Exact().odds(rule, *args)


class Exact:
    """A calculator of odds, which remembers the steps that it has worked out."""

    def __init__(self, max_cases: int | None = None) -> None:
        self._max_cases = max_cases or MAX_CASES
        self._known: dict[object, Ways] = {}
        self._cases = 0
        self.contest = cache(contest_ways)

    def odds(self, rule: Callable[[Source, *Args], T], *args: *Args) -> dict[T, Fraction]:
        ways, total = self.counted(rule, *args)
        return {result: Fraction(weight, total) for result, weight in ways.items()}

    def counted(self, rule: Callable[[Source, *Args], T], *args: *Args) -> tuple[dict[T, int], int]:
        """The odds as `Ways`, which add up far faster than fractions."""
        self._cases = 0
        return self.ways(rule, args)

    def ways(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Ways:
        by_total: dict[int, dict[Any, int]] = {}
        self._walk(_Walk(self), rule, args, 1, by_total)
        return _merged(by_total)

    def step(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Ways:
        known = self._known.get((rule, args))
        if known is None:
            known = self._known[rule, args] = self.ways(rule, args)
        return known

    def stages(self, state: Any, rules: Sequence[Callable[..., Any]]) -> Ways:
        """The ways to each state after all the rules in turn. Equal states merge between rules."""
        states, total, walk = {state: 1}, 1, _Walk(self)
        for rule in rules:
            by_total: dict[int, dict[Any, int]] = {}
            for before, weight in states.items():
                self._walk(walk, rule, (before,), weight, by_total)
            states, scale = _merged(by_total)
            total *= scale
        return states, total

    def _walk(
        self,
        walk: "_Walk",
        rule: Callable[..., Any],
        args: tuple[Any, ...],
        weight: int,
        by_total: dict[int, dict[Any, int]],
    ) -> None:
        """Run `rule` down every branch, depth first, adding up its results in `by_total`."""
        values, forks = walk.values, walk.forks
        walk.weight, walk.total = weight, 1
        while True:
            walk.depth = 0
            result = rule(walk, *args)
            ways = by_total.get(walk.total)
            if ways is None:
                ways = by_total[walk.total] = {}
            ways[result] = ways.get(result, 0) + walk.weight
            self._cases += 1
            if not self._cases & 1023:
                CHECKPOINT.get()()
            if self._cases > self._max_cases:
                raise Refusal("this has too many cases for exact odds: try fewer dice or targets")
            while forks:
                branches, weight, total = forks[-1]
                branch = next(branches, None)
                if branch is not None:
                    values[-1] = branch[0]
                    walk.weight, walk.total = weight * branch[1], total
                    break
                forks.pop()
                values.pop()
            else:
                return


def _merged(by_total: dict[int, dict[Any, int]]) -> Ways:
    total = lcm(*by_total)
    if len(by_total) == 1:
        return by_total[total], total
    merged: dict[Any, int] = {}
    for part, ways in by_total.items():
        scale = total // part
        for result, weight in ways.items():
            merged[result] = merged.get(result, 0) + weight * scale
    return merged, total


class _Walk(Source):
    """One branch: repeats the `values` taken so far, and forks at each question beyond them."""

    def __init__(self, exact: Exact) -> None:
        self._exact = exact
        self.values: list[Any] = []
        self.forks: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        self.depth = 0
        self.weight = self.total = 1

    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        if self.depth == len(self.values):
            self._fork(grouped(pool, reading))
        value: T = self.values[self.depth]
        self.depth += 1
        return value

    def step(self, rule: Callable[[Source, *Args], T], *args: *Args) -> T:
        if self.depth == len(self.values):
            self._fork(self._exact.step(rule, args))
        value: T = self.values[self.depth]
        self.depth += 1
        return value

    def until(self, rule: Callable[[Source, *Args], T | None], *args: *Args) -> T:
        if self.depth == len(self.values):
            ways = {r: n for r, n in self._exact.step(rule, args)[0].items() if r is not None}
            self._fork((ways, sum(ways.values())))
        value: T = self.values[self.depth]
        self.depth += 1
        return value

    def stages(self, state: T, *rules: Callable[[Source, T], T]) -> T:
        if self.depth == len(self.values):
            self._fork(self._exact.stages(state, rules))
        value: T = self.values[self.depth]
        self.depth += 1
        return value

    def contest(self, contest: Contest, sweep: Sweep[T]) -> T:
        if self.depth == len(self.values):
            self._fork(self._exact.contest(contest, sweep))
        value: T = self.values[self.depth]
        self.depth += 1
        return value

    def choose(
        self, prompt: str, options: Sequence[Option], policy: str, *, topic: Topic | None = None
    ) -> str:
        return policy

    def _fork(self, ways: Ways) -> None:
        if self.depth > MAX_DEPTH:
            raise Refusal("this can go on rolling for ever, so it has no exact odds")
        branches = iter(ways[0].items())
        value, weight = next(branches)
        self.total *= ways[1]
        self.forks.append((branches, self.weight, self.total))
        self.values.append(value)
        self.weight *= weight
