"""All that a rule may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

from crusade_manager.core.dice.die import Die, Pool
from crusade_manager.core.dice.questions import Option
from crusade_manager.core.dice.readings import SUM, Reading

T = TypeVar("T")
Args = TypeVarTuple("Args")
_YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))


class Source(ABC):
    """A rule is a function of a source and of plain values. It may be run many times over, so
    it changes nothing outside itself, and it returns something hashable.
    """

    narrating = False
    """Whether anyone reads what the rule says. Test it before building costly text."""
    shown: tuple[int, ...] = ()
    """The faces of the latest roll, for telling it or listing options. Empty for the odds."""

    @abstractmethod
    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        """Roll some dice and read them. An empty pool asks nothing."""

    @abstractmethod
    def choose(self, prompt: str, options: Sequence[Option], policy: str) -> str:
        """The key of the option that the player takes. Odds and seeded dice take `policy`."""

    def say(self, text: str, *values: object) -> None:  # noqa: B027
        """Tell a step. `values` fill the {} in `text`, only if someone is reading."""

    def step(self, rule: "Callable[[Source, *Args], T]", *args: *Args) -> T:
        """`rule(self, *args)`. The odds work it out once for equal `args`, and go on once
        from each distinct result.
        """
        return rule(self, *args)

    def stages(self, state: T, *rules: "Callable[[Source, T], T]") -> T:
        """Pass `state` through each rule in turn. The odds merge equal states between them."""
        for rule in rules:
            state = rule(self, state)
        return state

    def die(self, die: Die, purpose: str) -> int:
        """The face of one die."""
        return self.roll((die,), purpose, SUM)

    def confirm(self, prompt: str, policy: bool) -> bool:
        """A choice between yes and no."""
        return self.choose(prompt, _YES_OR_NO, "yes" if policy else "no") == "yes"

    def draw(self, cards: Sequence[str], purpose: str, noun: str = "card") -> str:
        """One of `cards` at random. It is answered by a card's place among the distinct names."""
        names = tuple(dict.fromkeys(cards))
        faces = tuple(names.index(card) + 1 for card in cards)
        return names[self.die(Die(noun, faces, labels=names), purpose) - 1]
