"""A figure's card, and the marks that are put on it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.core.words import counted

_MOST_NEUTRALS = 40


class Mark(Struct, frozen=True):
    """Something that one click puts on a card: a tick or, if it has a `noun`, a count."""

    key: str
    """Stored with the orders, so permanent."""
    label: str
    told: str
    """What follows the figure's name in the log: "is knocked down", or for a count "has taken"."""
    cleared: str = ""
    """Likewise, when a tick is taken off."""
    noun: str = ""
    most: int = 1
    harms: bool = False
    """An attack may end in it."""
    fatal: bool = False
    """A count that takes the figure out when it reaches `most`."""
    help: str = ""
    """A sentence or two on what it counts, if its label would mislead."""

    def sentence(self, name: str, count: int) -> str:
        """Tells that the figure now has the mark so many times."""
        if self.noun:
            return f"{name} {self.told} {count} of {counted(self.most, self.noun)}."
        return f"{name} {self.told if count else self.cleared}."


MOVED = Mark("moved", "Moved", "has moved", "has not moved")
OUT = Mark("out", "Out", "is out", "is back in the game", harms=True)
DOWN, HIT, AMMO = "down", "hit", "ammo"
"""The keys of marks that several games have, each in its own words."""


class Card(Struct, frozen=True, kw_only=True):
    """What never changes about a figure."""

    id: int = 0
    """From 1."""
    side: int
    unit: int = 0
    number: int = 0
    """Its place among its unit's figures, from 0."""
    name: str
    detail: str
    """Its gear, in a line."""
    stats: str
    """The values that attacks most often need, in a line."""
    about: str
    """Its profile, in a few lines."""
    profile: Any
    """As the game's `CombatRules` take it."""
    marks: tuple[Mark, ...]
    points: int = 0
    """What it is worth to the enemy, in a game that counts that."""
    group: str = ""
    """A blip or a late squad, whose cards are not shown until the players bring it in."""

    def mark(self, key: str) -> Mark | None:
        return next((mark for mark in self.marks if mark.key == key), None)


def neutral_cards(first_id: int, like: Card) -> list[Card]:
    """Numbered copies of a card of the neutral forces, which the players add one at a time."""
    names = (f"{like.name} {number}" for number in range(1, _MOST_NEUTRALS + 1))
    return [replace(like, id=n, name=name, group=name) for n, name in enumerate(names, first_id)]


class Marked(Struct, frozen=True, omit_defaults=True):
    """What has been put on one card."""

    marks: Mapping[str, int] = field(default_factory=dict)
    cover: str = ""
    """A key of the game's `covers`."""
    by: int = 0
    """The figure that took it out, if that is known."""


class Figure(Struct, frozen=True):
    """A card with what is on it now."""

    card: Card
    marked: Marked

    @property
    def id(self) -> int:
        return self.card.id

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def out(self) -> bool:
        return self.has(OUT.key)

    def count(self, key: str) -> int:
        """How many times it has a mark."""
        mark = self.card.mark(key)
        return max(0, min(self.marked.marks.get(key, 0), mark.most)) if mark else 0

    def has(self, key: str) -> bool:
        return self.count(key) > 0
