"""A rule that has been played part of the way, for the odds of how it ends."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from typing import TypeVar, TypeVarTuple

from crusade_manager.core.dice.contests import Contest, Sweep
from crusade_manager.core.dice.die import Pool
from crusade_manager.core.dice.questions import Answer, Option, Topic
from crusade_manager.core.dice.readings import Reading
from crusade_manager.core.dice.source import Role, Source

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Continued(Source):
    """A source that repeats the answers so far, and leaves all that follows to `rest`.

    The parties in `unasked` have chosen by policy, so the answers hold none of their choices.
    """

    def __init__(
        self, answers: Iterable[Answer], rest: Source, unasked: Collection[Role] = ()
    ) -> None:
        self._left, self._rest, self._unasked = deque(answers), rest, unasked
        self._role: Role = "attacker"

    def by(self, role: Role) -> Source:
        other = copy(self)
        other._role = role
        return other

    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        if not self._left:
            self.shown = ()
            return self._rest.roll(pool, purpose, reading)
        self.shown = tuple([int(self._left.popleft()) for _ in pool])
        return reading.of(pool, self.shown)

    def choose(
        self, prompt: str, options: Sequence[Option], policy: str, *, topic: Topic | None = None
    ) -> str:
        if not self._left or self._role in self._unasked:
            return policy
        return options[0].key if len(options) == 1 else str(self._left.popleft())

    def step(self, rule: Callable[[Source, *Args], T], *args: *Args) -> T:
        return rule(self, *args) if self._left else self._rest.step(rule, *args)

    def until(self, rule: Callable[[Source, *Args], T | None], *args: *Args) -> T:
        while self._left:
            if (result := rule(self, *args)) is not None:
                return result
        return self._rest.until(rule, *args)

    def contest(self, contest: Contest, sweep: Sweep[T]) -> T:
        return super().contest(contest, sweep) if self._left else self._rest.contest(contest, sweep)
