"""The table's dice for one figure's rolls, or for an attack by one figure on another."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import TypeVar

from crusade_manager.battle.choice_odds import with_odds
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Option, Pool, Reading, Role, Source, Topic
from crusade_manager.games.asc.battle.state import Figure, State

T = TypeVar("T")
_Parties = dict[Role, Figure]


class FigureDice(Source):
    """A source that puts each roll and choice to the side of the figure that makes it.

    That is the attacker, unless the rule asks `by("defender")`. A choice is left to the rule's
    policy if the figure's standing order says so.
    """

    def __init__(
        self, table: Table, state: State, name: Callable[[Figure], str], parties: _Parties
    ) -> None:
        self._table, self._state, self._name, self._parties = table, state, name, parties
        self._figure, self.narrating = parties["attacker"], table.narrating

    def by(self, role: Role) -> Source:
        other = copy(self)
        other._figure = self._parties[role]
        return other

    def name_of(self, role: Role, otherwise: str) -> str:
        return self._name(self._parties[role])

    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        self._table.side = self._figure.side
        read = self._table.roll(pool, purpose, reading)
        self.shown = self._table.shown
        return read

    def choose(
        self, prompt: str, options: Sequence[Option], policy: str, *, topic: Topic | None = None
    ) -> str:
        """The key of the option taken. It is `policy`, unless the standing order is to ask."""
        if self._is_asked(self._figure):
            self._table.side = self._figure.side
            # A model that has its own order to ask goes by that, and not by its side's answers.
            own = self._figure.standing is not None
            return self._table.choose(prompt, options, policy, topic=None if own else topic)
        if policy != "no":
            self._table.side = self._figure.side
            self.explain("{} {}", prompt, next(o.label for o in options if o.key == policy))
        return policy

    def say(self, text: str, *values: object) -> None:
        self._table.say(text, *values)

    def explain(self, text: str, *values: object) -> None:
        self._table.explain(text, *values)

    def with_odds(self, rule: Callable[[Source], T], outcomes: Callable[[T], Iterable[str]]) -> T:
        """The result of a rule, in which each choice comes with the odds of the `outcomes`."""
        if not self.narrating:
            return rule(self)
        unasked = [role for role, figure in self._parties.items() if not self._is_asked(figure)]
        return with_odds(self._table, self, rule, outcomes, unasked)

    def _is_asked(self, figure: Figure) -> bool:
        return self._state.standing_order(figure) in ("ask", "fight")
