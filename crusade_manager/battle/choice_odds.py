"""The odds that a person is shown with a choice in the middle of an attack."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import TypeVar, cast

from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Answer, Chances, Exact, Role, Source
from crusade_manager.core.dice.continued import Continued
from crusade_manager.core.errors import Refusal

T = TypeVar("T")
_MAX_CASES = 20_000
"""For each option. Beyond it the choice comes without odds, so that nobody waits for them."""


def with_odds(
    table: Table,
    dice: Source,
    rule: Callable[[Source], T],
    outcomes: Callable[[T], Iterable[str]],
    unasked: Collection[Role] = (),
) -> T:
    """The result of `rule(dice)`, where `dice` come from `table`.

    A person who has a choice in it is shown, for each option, the exact chance of each of the
    `outcomes` that a result can have, given the dice so far. `unasked` is as for `Continued`.
    """
    if not table.narrating:
        return rule(dice)
    start = len(table.answers)

    def odds_if(key: str) -> Chances | None:
        answers = cast("list[Answer]", [*table.answers[start:], key])
        try:
            results = Exact(_MAX_CASES).odds(
                lambda rest: tuple(outcomes(rule(Continued(answers, rest, unasked))))
            )
        except Refusal:
            return None
        chances: dict[str, Fraction] = {}
        for labels, chance in results.items():
            for label in dict.fromkeys(labels):
                chances[label] = chances.get(label, 0) + chance
        return tuple(sorted(chances.items()))

    with table.weighing(odds_if):
        return rule(dice)
