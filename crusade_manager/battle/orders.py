"""What a battle asks of a side, what the side answers, and what it is offered."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, Protocol

from msgspec import Struct

from crusade_manager.battle.board import Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.picture import Zone
from crusade_manager.core.dice import Topic
from crusade_manager.core.fields import Field, Value


class Order(Struct, frozen=True, omit_defaults=True):
    """What a side tells its figures to do. It is stored, so verbs and options are permanent."""

    verb: str
    actor: int = 0
    """A piece's id, as is `target`."""
    target: int = 0
    at: Point | None = None
    option: str = ""
    """A weapon, a power, a facing..."""
    others: tuple[int, ...] = ()
    """The pieces that join in."""
    values: Mapping[str, Value] | None = None
    """For the fields of its command."""


Answer = int | str | Order
"""A die's face, an option's key or an order."""


class OrderRequest(Struct, frozen=True):
    """A request that a side give an order. Its menu is worked out only for those who look.

    A game extends it with whatever else it needs to plan the order, which is never a secret from
    `side`.
    """

    side: int
    kind: str
    actor: int = 0
    """The piece that must act, or 0 if the side may pick."""


class Aim(Struct, frozen=True):
    """A piece that a command may be aimed at."""

    piece: int
    chance: float | None = None
    """Of taking it out, or of whatever the command is for."""


class Command(Struct, frozen=True, kw_only=True):
    """An order as it is offered. It is complete, or needs one of `aims` or a point."""

    label: str
    order: Order
    help: str = ""
    aims: tuple[Aim, ...] = ()
    """The order needs one of these as its `target`."""
    spots: tuple[Point, ...] = ()
    """The order needs a point. These are legal ones: every square on a grid, and on an open
    table a sample `spacing` apart, between which other points may be legal too."""
    spacing: float = 1
    helpers: tuple[int, ...] = ()
    """Pieces that may be put in `others`."""
    fields: tuple[Field, ...] = ()
    """What the player may fill in as `values`, such as the cover on a real table."""
    ends: bool = False
    """It ends the side's go, or declines. Every menu that can be passed has one."""
    umpire: bool = False
    """An override, outside the rules. No bot uses it."""
    moves: bool = False
    """It is an ordinary move to one of `spots`, which a group may make together."""
    places: bool = False
    """It puts a piece on one of `spots`, faces it there or opens its only way on, and that is
    what is being asked."""
    risky: bool = False
    """It may harm the side that gives it, so it is never chosen for the player."""
    charges: tuple[Point, ...] = ()
    """Those of `spots` that are so far that the move is a charge."""
    forfeits: tuple[int, ...] = ()
    """The pieces that have yet to act, and would lose their go by this ending."""


class Menu(Struct, frozen=True):
    """The commands that a side may choose from now."""

    prompt: str
    """What to ask. The screen puts the name of the side that is asked above it."""
    commands: tuple[Command, ...]
    waiting: tuple[int, ...] = ()
    """The pieces that the player may pick to see their commands."""
    sees: tuple[int, ...] = ()
    """The pieces that the picked one can see."""
    reminders: tuple[str, ...] = ()
    """Warnings, and rules that apply now and are not automated."""
    again: tuple[int, ...] = ()
    """Those of `waiting` that need no order, as they have had their go or ride in a vehicle."""
    one_by_one: bool = False
    """A figure's go is over once another's begins."""


class Preview(Struct, frozen=True, kw_only=True):
    """What a legal order would do, for the player who is about to give it."""

    text: str = ""
    path: tuple[Point, ...] = ()
    zones: tuple[Zone, ...] = ()
    odds: tuple[tuple[str, Fraction], ...] = ()
    working: tuple[str, ...] = ()
    """The roll needed, and each modifier."""
    chance: float | None = None
    """What its target's `Aim.chance` would be, if that is not the first of `odds`."""


class OrderRules(Protocol):
    """The part of an `Engine` that offers, checks and decides orders."""

    def refusal(self, state: Any, request: OrderRequest, order: Order) -> str: ...

    def menu(self, state: Any, request: OrderRequest, picked: int) -> Menu: ...

    def decide(self, seen: Any, request: OrderRequest, random: BotRandom) -> Order: ...

    def unasked_order(
        self, seen: Any, request: OrderRequest, standing: Collection[Topic]
    ) -> Order | None: ...

    def seen_by(self, state: Any, side: int) -> Any: ...
