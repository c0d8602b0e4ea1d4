"""What a campaign has made of a figure. Prices, sheets and battles read it from the unit."""

from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.fields import fields_of
from crusade_manager.core.words import counted

MarkKind = Literal["advance", "scar", "other"]
Steps = tuple[tuple[str, int], ...]
"""Stats by key, each with how many steps better it is. A negative number is worse."""
_R = TypeVar("_R", bound=Struct)


class Mark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An advance, a scar or another lasting change to a figure."""

    kind: MarkKind
    name: str
    text: str = ""
    """What it does, in words."""
    steps: Steps = ()
    abilities: tuple[str, ...] = ()
    points: int = 0
    """What it added to the figure's price when it was gained."""


class Career(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A figure's marks, experience and counters. Outside a campaign it is empty."""

    marks: tuple[Mark, ...] = ()
    experience: int | None = None
    """None where the campaign keeps none."""
    advance_at: tuple[int, ...] = ()
    """The experience at which each advance comes."""
    advances_due: int = 0
    """How many it has earned, and not yet taken."""
    counters: tuple[tuple[str, int], ...] = ()
    """The organiser's own counters, by name."""

    @property
    def steps(self) -> Steps:
        """What its marks come to for each stat."""
        total: dict[str, int] = {}
        for mark in self.marks:
            for stat, better in mark.steps:
                total[stat] = total.get(stat, 0) + better
        return tuple(total.items())

    @property
    def abilities(self) -> tuple[str, ...]:
        """The ids of the abilities that its marks give, each once."""
        return tuple({ability: None for mark in self.marks for ability in mark.abilities})

    @property
    def summary(self) -> str:
        """All of it on one line, as in "4 experience · Dead eye · Lame (scar)"."""
        parts = [] if self.experience is None else [f"{self.experience} experience"]
        if self.advances_due:
            parts.append(f"{counted(self.advances_due, 'advance')} to take")
        parts += (f"{m.name} (scar)" if m.kind == "scar" else m.name for m in self.marks)
        return " · ".join((*parts, *(f"{name} {amount}" for name, amount in self.counters)))


NO_CAREER = Career()


def raised(record: _R, key: str, amount: int) -> _R:
    """The record with `amount` added to one of its numbers, within that number's bounds."""
    for field in fields_of(type(record)):
        value: Any = getattr(record, field.key)
        if field.key == key and field.shape == "number" and value is not None:
            return replace(
                record, **{key: min(max(value + amount, field.about.low), field.about.high)}
            )
    return record
