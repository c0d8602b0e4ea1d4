"""The kinds of ground that a place on a campaign's map can have, and a board be laid out as."""

from typing import Literal

from msgspec import Struct

Ground = Literal["mixed", "town", "works", "woods", "ruins", "wastes"]


class GroundKind(Struct, frozen=True):
    """What a kind of ground is called, and how to set up a real table for it."""

    name: str
    table: str


GROUNDS: dict[Ground, GroundKind] = {
    "mixed": GroundKind("Mixed ground", "Use a little of every kind of terrain."),
    "town": GroundKind("Town", "Use many buildings, with barricades in the streets."),
    "works": GroundKind("Works", "Use a few buildings, among many containers and crates."),
    "woods": GroundKind("Woods", "Use many woods, and few buildings."),
    "ruins": GroundKind("Ruins", "Use broken walls and rubble."),
    "wastes": GroundKind("Wastes", "Use little terrain, and leave long lines of fire."),
}
