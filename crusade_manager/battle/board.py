"""A battlefield as it is stored, drawn and edited: rectangles on a table or on a grid."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
"""Inches, or squares, from the top left corner. A square's middle is (x + 0.5, y + 0.5)."""

FeatureKind = Literal[
    "soft", "hard", "wall", "building", "catwalk", "ladder", "door", "room", "pit"
]  # fmt: skip


class Feature(Struct, frozen=True, omit_defaults=True):
    """One piece of terrain.

    "soft" and "hard" are areas of cover. A "wall" is solid to its height: a low one is a
    barricade. A "building" is hollow, with walls round it and a floor for each level. A "room" is
    the floor of a grid: a square in no room is solid, and a bulkhead runs between two rooms. A
    "door" has no width or no depth, and lies in the wall or the bulkhead that it opens.
    """

    kind: FeatureKind
    x: float
    y: float
    width: float
    depth: float
    height: float = 0
    label: str = ""
    grade: str = ""
    """What it is made of, in its game's terms, such as "light", "hull" or "bunker"."""
    open: bool = False
    """Of a door."""
    ruined: bool = False
    secret: int | None = None
    """The only side that can see it."""


class Board(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    width: float
    depth: float
    grid: bool = False
    features: tuple[Feature, ...] = ()
    name: str = ""
