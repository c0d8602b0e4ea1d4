"""The dice of an attack, which two sides roll."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from crusade_manager.battle.table import Table
from crusade_manager.core.dice import KEEP, ROLES, Option, Pool, Reading, Role, Source, Topic

T = TypeVar("T")


class AttackDice(Source):
    """The table's dice for an attack, with each roll and choice put to the side that makes it."""

    def __init__(self, table: Table, seats: Mapping[Role, int]) -> None:
        self._table, self._seats, self.narrating = table, seats, table.narrating
        self._role: Role = "attacker"
        self.rerolls = dict.fromkeys(ROLES, 0)
        """How many each has taken. Every source that `by` gives adds to the same count."""

    def by(self, role: Role) -> Source:
        if role == self._role:
            return self
        other = AttackDice(self._table, self._seats)
        other._role, other.rerolls, other.shown = role, self.rerolls, self.shown
        return other

    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        self._table.side = self._seats[self._role]
        value = self._table.roll(pool, purpose, reading)
        self.shown = self._table.shown
        return value

    def choose(
        self, prompt: str, options: Sequence[Option], policy: str, *, topic: Topic | None = None
    ) -> str:
        self._table.side = self._seats[self._role]
        key = self._table.choose(prompt, options, policy, topic=topic)
        if options[0] == KEEP and key != KEEP.key:
            self.rerolls[self._role] += 1
        return key

    def say(self, text: str, *values: object) -> None:
        self._table.say(text, *values)

    def explain(self, text: str, *values: object) -> None:
        self._table.explain(text, *values)
