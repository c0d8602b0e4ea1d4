"""What both games' rules of melee and mind war are told, besides who fights."""

from typing import Any

from msgspec import Struct

from crusade_manager.core.dice import Option, Source


class Throw(Struct, frozen=True, gc=False):
    """One way in which a model with Throw may send its opponent."""

    name: str
    facing: float
    obstacle: bool


class FightConditions(Struct, frozen=True, kw_only=True, gc=False):
    """The circumstances of one melee attack or mind war."""

    parry: bool = False
    ladder: bool = False
    """The attacker is on a ladder, or has as poor a footing."""
    dive: bool = False
    guard: bool = False
    """It is a free attack on a model that passes."""
    aimed: bool = False
    earlier: int = 0
    """How many opponents this attack has already fought."""
    mob: tuple[Any, ...] = ()
    """The other attackers, each in the same form as the one that leads them."""
    most: int | None = None
    """The attacker pulls its blow to so many hits."""
    pulls: bool = False
    """The winner is asked, after the roll, how many of its hits it does."""
    obstacles: tuple[bool, bool] = (False, False)
    """Whether a knockback would drive the attacker, and the defender, into something."""
    throws: tuple[tuple[Throw, ...], tuple[Throw, ...]] = ((), ())
    """The ways that the attacker, and the defender, could be thrown on a board, the worst first."""
    mind: float | None = None
    """The range of a mind war."""
    never_fails: bool = False
    """No weapon fails: that changes no wound, and makes the odds far quicker."""


PLAIN = FightConditions()


def pulled(dice: Source, hits: int) -> int:
    """Ask the winner of a melee how many of its hits it does."""
    options = [Option(str(number), str(number)) for number in range(hits, -1, -1)]
    return int(dice.choose("How many hits does the winner do?", options, str(hits)))
