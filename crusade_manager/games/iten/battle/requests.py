"""The kinds of request for an order, and what each carries."""

from msgspec import Struct

from crusade_manager.battle.board import Feature, Point
from crusade_manager.battle.geometry.shapes import Box
from crusade_manager.battle.orders import OrderRequest

DEPLOY = "deploy"
HIDE = "hide"
"""A hulk's defender places its objectives and blips."""
MOVE, SHOOT, MELEE = "move", "shoot", "melee"
RUN = "dash"
SECOND_SHOT = "kata"
ADVANCE = "advance"
"""A Combat Master who has felled a foe may go on to another."""
KINDS = (DEPLOY, HIDE, MOVE, SHOOT, MELEE, RUN, SECOND_SHOT, ADVANCE)


class Area(Struct, frozen=True):
    """Where some figures may be put."""

    figures: tuple[int, ...]
    box: Box = (0, 0, 0, 0)
    anchor: Point = (0, 0)
    """Where they gather if the player leaves it to the app."""
    near_leader: bool = True
    """They keep within 8" of the first."""
    room: int | None = None
    outdoors: bool = False
    footprint: Feature | None = None
    """The part of the box that may be used, if not all of it."""


class DeployRequest(OrderRequest, frozen=True, kw_only=True):
    """A side is to place the figures of an area."""

    area: Area


class PhaseRequest(OrderRequest, frozen=True, kw_only=True):
    """A side is to give its figures their orders for Movement, Shooting or Melee."""

    acting: int
    """Whose figures they are. On a real table a player answers for the neutral forces."""


class RunRequest(OrderRequest, frozen=True, kw_only=True):
    """A figure has rolled to run, and is to be told where to."""

    inches: int


class SecondShotRequest(OrderRequest, frozen=True, kw_only=True):
    """A figure with Gun Kata has felled its target, and may shoot again."""

    gun: str
    """The key of the gun that it has just fired."""


def acting_side(request: OrderRequest) -> int:
    """The side whose figures a request is about, which may not be the side that answers it."""
    return request.acting if isinstance(request, PhaseRequest) else request.side
