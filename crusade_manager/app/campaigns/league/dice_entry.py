"""The dice for a roll on a league's table, as a player enters them or the app rolls them."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.campaigns.league import recording
from crusade_manager.core.dice import Pending, Played, Recorded, Roll, Rolled, Seeded

T = TypeVar("T")


class DiceEntry(Generic[T]):
    """Runs a rule as far as its dice go, again after each one. It stores nothing.

    For one of the organiser's tables, the rule is
    `lambda dice: outcomes.roll_on_table(dice, context, table, side, figure)`.
    """

    def __init__(
        self, rule: Callable[[Played], T], dice: tuple[int, ...] = (), by_app: bool = False
    ) -> None:
        self._rule, self.by_app = rule, by_app
        """Whether the app rolled any of the dice. Those cannot be taken back."""
        self.changed = Callbacks[[]]()
        self._run(dice)

    @property
    def can_take_back(self) -> bool:
        return bool(self.dice) and not self.by_app

    def enter(self, face: int) -> None:
        """Give the next die the face that a player rolled."""
        if self.asks:
            self._run((*self.dice, face))
            self.changed.emit()

    def take_back(self) -> None:
        """Forget the last die that a player entered."""
        if self.can_take_back:
            self._run(self.dice[:-1])
            self.changed.emit()

    def roll(self) -> None:
        """Let the app roll every die that is still needed."""
        if self.asks:
            self._run(self.dice, recording.roller())
            self.by_app = True
            self.changed.emit()

    def _run(self, dice: tuple[int, ...], roller: Seeded | None = None) -> None:
        source, result, asks = Recorded(dice, then=roller), None, None
        try:
            result = self._rule(source)
        except Pending as pending:
            asks = cast(Roll, pending.question)
        self.result: T | None = result
        """What the rule returned. None while it `asks` for a die."""
        self.asks: Roll | None = asks
        self.rolls: list[Rolled] = [step for step in source.steps if isinstance(step, Rolled)]
        """The rolls that are complete."""
        self.dice: tuple[int, ...] = dice if asks else tuple(cast(list[int], source.answers))
