"""What a rule asks, and the record of what it was told."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from crusade_manager.core.dice.die import Pool, described

Answer = int | str
"""One die's face, or the key of an option."""
Topic = Literal["reactions", "parries", "rerolls", "cards", "blips"]
"""A kind of question to which a player in a battle may give a standing answer. It is stored."""
Chances = tuple[tuple[str, Fraction], ...]
"""Some things that may happen, in words, each with its chance."""


class Option(Struct, frozen=True):
    """One answer to a choice. Its key is stored, and its label is shown."""

    key: str
    """Stored with the answers, so permanent. Lower case, without spaces, and not a number."""
    label: str


class Roll(Struct, frozen=True):
    """Dice to roll. Each is answered by its own face, in order."""

    pool: Pool
    purpose: str
    reads: str
    """What counts, such as "the highest die"."""
    given: tuple[int, ...] = ()
    """The faces of the first dice, where those have been answered already."""

    @property
    def waiting(self) -> Pool:
        return self.pool[len(self.given) :]

    def __str__(self) -> str:
        return f"{self.purpose} ({described(self.pool)})"


class Choice(Struct, frozen=True):
    """A choice to make. `policy` is the key of the option that odds and seeded dice take."""

    prompt: str
    options: tuple[Option, ...]
    policy: str
    """The key of the option that the odds assume."""
    odds: tuple[Chances, ...] = ()
    """What each option would lead to, where that has been worked out."""

    def __str__(self) -> str:
        return self.prompt


Question = Roll | Choice


class Pending(Exception):
    """Raised to stop a rule at the first question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


class Rolled(Struct, frozen=True):
    """A roll that has been made."""

    pool: Pool
    purpose: str
    faces: tuple[int, ...]

    def __str__(self) -> str:
        shown = ", ".join(die.label(face) for die, face in zip(self.pool, self.faces, strict=True))
        dice = "" if self.pool[0].labels else f" ({described(self.pool)})"
        return f"{self.purpose}{dice}: {shown}"


class Chosen(Struct, frozen=True):
    """A choice that has been made."""

    prompt: str
    option: Option

    def __str__(self) -> str:
        return f"{self.prompt} {self.option.label}"


Step = Rolled | Chosen | str
"""One line of what happened. `str(step)` tells it."""
