"""A position as the window draws it. It knows no rules, so an old battle can always be shown."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Board, Point

NEUTRAL = -1
UMPIRE = None
"""The viewer who sees everything."""
ONLOOKER = -2
"""The viewer who sees no secret, not even of the neutral forces."""


class Piece(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A figure, a vehicle, a blip or a counter."""

    id: int
    """From 1."""
    side: int
    name: str
    tag: str = ""
    """One to three characters, written on its base."""
    at: Point | None = None
    """None when it is not on the board, and always in a companion game."""
    height: float = 0
    radius: float = 0.5
    facing: float | None = None
    """Degrees clockwise from the top of the board, in a game where it matters."""
    shape: Literal["figure", "leader", "vehicle", "blip", "counter"] = "figure"
    state: Literal["ready", "down", "out"] = "ready"
    marks: tuple[str, ...] = ()
    """A word or two each: "jammed", "True Grit, 2 turns", "1 grenade"."""
    about: str = ""
    """Its profile and weapons, in a few lines."""
    group: str = ""
    """Its squad."""
    miniature: str = ""
    """The id of the miniature that stands for it."""
    escaped: bool = False
    """It is "out" because it has left the battle, and is no casualty."""
    wrecked: bool = False
    """It has been destroyed, but still stands in the way."""
    secret: int | None = None
    """The only side that can see it as it is."""
    mask: "Piece | None" = None
    """What the other sides see in place of a secret piece, if anything."""

    @property
    def untagged_name(self) -> str:
        """Its name without the tag that may end it, to be shown beside that tag."""
        return self.name.removesuffix(f" {self.tag}")


class Zone(Struct, frozen=True, omit_defaults=True):
    """An area with a meaning: a deployment zone, a cloud of smoke, a blast."""

    label: str
    at: Point
    """The middle of a circle, or the top left corner of a rectangle."""
    radius: float = 0
    size: Point = (0, 0)
    side: int = NEUTRAL
    secret: int | None = None
    tail: tuple[float, float, float] | None = None
    """A second circle (x, y, radius). With all between the two, it makes a line or a cone."""
    angle: float = 0
    """Degrees by which a rectangle is turned clockwise, about its middle."""

    @property
    def is_declared_shot(self) -> bool:
        """Whether it is the line of a shot that has yet to be rolled. No other has no label."""
        return self.tail is not None and not self.label


class Picture(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that there is to draw of one position."""

    turn: int
    phase: str
    board: Board | None = None
    pieces: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = ()
    standings: tuple[str, ...] = ()
    """A short line to follow each side's name: its initiative, points or losses. Never a secret."""

    @property
    def when(self) -> str:
        """The turn and the phase in words: "Turn 2, Shooting"."""
        return ", ".join(filter(None, (f"Turn {self.turn}" if self.turn else "", self.phase)))


def as_seen(picture: Picture, viewer: int | None) -> Picture:
    """The picture without the other sides' secrets. NEUTRAL sees no side's."""
    if viewer is UMPIRE:
        return picture
    open_to = (None, viewer)
    pieces = (piece if piece.secret in open_to else piece.mask for piece in picture.pieces)
    board = picture.board
    if board and any(feature.secret not in open_to for feature in board.features):
        board = replace(board, features=tuple(f for f in board.features if f.secret in open_to))
    return replace(
        picture,
        board=board,
        pieces=tuple(piece for piece in pieces if piece),
        zones=tuple(zone for zone in picture.zones if zone.secret in open_to),
    )
