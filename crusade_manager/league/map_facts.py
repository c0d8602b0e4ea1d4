"""A league's map, and the facts that change it. Like those in `facts.py`, they are permanent."""

from typing import Annotated, Literal

from msgspec import Meta

from crusade_manager.core.grounds import Ground
from crusade_manager.league.growth_facts import Stored

Boon = Literal["", "income", "survival", "recruit", "experience", "muster", "scenario"]
MOST_MAP_SIDES = 16
"""The most sides that a map is generated for."""
MOST_TERRITORIES = 200
USUAL_ASPECT = 1.5


class Territory(Stored, frozen=True, kw_only=True):
    """A named place. Its `id` is above 0, and is not reused on one map."""

    id: int
    name: str
    x: float
    """From 0 at the map's left edge to 1 at its right."""
    y: float
    """From 0 at the map's top edge to 1 at its bottom."""
    borders: tuple[int, ...] = ()
    """The ids of its neighbours, each of which names it too."""
    boon: Boon = ""
    ground: Ground = "mixed"
    scenario: str = ""
    """The id of the scenario that it suggests."""


class Map(Stored, frozen=True, kw_only=True):
    """The territories, without their owners."""

    territories: tuple[Territory, ...]
    seed: int = 0
    spacing: Annotated[float, Meta(ge=0.04, le=0.5)] = 0.2
    """The usual distance between neighbours, as a share of the map's height."""
    aspect: Annotated[float, Meta(ge=0.2, le=5)] = USUAL_ASPECT
    """Its width, divided by its height."""
    picture: str = ""
    """The id of the players' own picture, which is shown in place of the drawn land."""


class MapDrawn(Stored, frozen=True, kw_only=True, tag="map-drawn"):
    """A new map, in place of any earlier one and its owners."""

    map: Map
    dealt: dict[int, tuple[int, ...]]
    """The territories that each side starts with, by its id. The first is its home."""


class MapEdited(Stored, frozen=True, kw_only=True, tag="map-edited"):
    """The organiser's changes to the map. The territories that stay keep their owners."""

    map: Map


class Granted(Stored, frozen=True, kw_only=True, tag="granted"):
    """The organiser gives a territory to a side or, with side 0, to nobody."""

    territory: int
    side: int
    home: bool = False
    """It becomes the side's home, and any earlier home an ordinary territory."""
