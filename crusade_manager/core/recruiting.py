"""What a game offers to the maker of random lists (`core/random_lists.py`)."""

from msgspec import Struct

from crusade_manager.core.lists import ArmyList, Unit


class Recruit(Struct, frozen=True, kw_only=True, eq=False):
    """One armed unit that a random list may take, any number of times."""

    unit: Unit
    price: int
    weight: float = 1
    """How often it is drawn for its price. With 0 it is taken only to make the points come out."""
    usual: int | None = None
    """The most of its type that a sensible list has. A list has more only to spend its points."""
    group: str = ""
    most: int | None = None
    """The most units of its `group` that the rules allow, besides those that a list starts with."""


class ListStart(Struct, frozen=True, kw_only=True, eq=False):
    """One way to begin a list: its options and its first units, and who may join them."""

    army: ArmyList
    recruits: tuple[Recruit, ...]
    fewest: int = 0
    """How many recruits it needs to be legal."""
    weight: float = 1
    """How often it is chosen. With 0 it is chosen only to make the points come out."""
