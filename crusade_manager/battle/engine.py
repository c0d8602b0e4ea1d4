"""What a game provides so that its battles can be run, drawn and forecast."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from crusade_manager.battle.board import Board, Grade, Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.companion.rules import Companion
from crusade_manager.battle.orders import Menu, Order, OrderRequest, Preview
from crusade_manager.battle.outlook import Outlook, Reach
from crusade_manager.battle.picture import Picture
from crusade_manager.battle.setup import Result, Setup, Side
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Topic
from crusade_manager.core.fields import Field

State = TypeVar("State", bound=Struct)


class Engine(ABC, Generic[State]):
    """One battle's rules, made from its setup. It holds only what never changes, and caches.

    All that changes is in the `State`: a mutable struct that JSON can hold, since it is stored
    between stages. A field that is added to it needs a default, for the battles already stored.
    """

    state_type: type[State]

    @abstractmethod
    def start(self) -> State:
        """The position before anyone has rolled or deployed."""

    @abstractmethod
    def stage(self, table: Table, state: State) -> Result | None:
        """Play a turn, or a part of one, by changing `state`. Gives the result once there is one.

        A stage is run again from its start after each answer from a person, and stops at the
        question that has no answer yet. So it must do the same for the same answers, keep `state`
        fit to be drawn whenever it asks, and be short enough to run between two clicks.
        """

    @abstractmethod
    def refusal(self, state: State, request: OrderRequest, order: Order) -> str:
        """Why the order may not be given, or "". People, bots and replays all pass through it."""

    @abstractmethod
    def menu(self, state: State, request: OrderRequest, picked: int) -> Menu:
        """What the side may do, with the piece `picked` if that is not 0. Gives away no secret."""

    @abstractmethod
    def preview(self, state: State, request: OrderRequest, order: Order) -> Preview:
        """What an order would do, with its odds."""

    @abstractmethod
    def picture(self, state: State) -> Picture:
        """The state as the window draws it: everything, with the secrets marked as such."""

    @abstractmethod
    def decide(self, seen: State, request: OrderRequest, random: BotRandom) -> Order:
        """The standard bot's order. It changes nothing, and remembers nothing between calls."""

    def unasked_order(
        self, seen: State, request: OrderRequest, standing: Collection[Topic]
    ) -> Order | None:
        """The order that is given for a person, or None if the person must be asked.

        There is one if the request's topic is in `standing`, or if no answer could matter. It is
        recorded like any other, so what is asked never decides whether a stored battle fits.
        """
        return None

    def seen_by(self, state: State, side: int) -> State:
        """The state without what is secret from `side`: all that its bot is given."""
        return state

    def toward(self, state: State, request: OrderRequest, order: Order) -> Point | None:
        """The place that takes a move as far as it can go on the way to its point, if any."""
        return None

    def outlook(self, seen: State, request: OrderRequest, order: Order) -> Outlook | None:
        """How things would stand at the end of a legal move. `seen` is from `seen_by`."""
        return None

    def reach(self, seen: State, piece: int) -> Reach | None:
        """How far a piece could move and shoot in a fresh go. `seen` is from `seen_by`."""
        return None


class Scenario(Struct, frozen=True, kw_only=True):
    """One way to fight a game's battles, as it is offered to players."""

    id: str
    name: str
    help: str
    """How it is won, in a sentence or two."""
    sides: tuple[int, int] = (2, 2)
    """The fewest and the most."""
    grid: bool | None = False
    """Whether it is played on squares. None if either kind of board will do."""
    fields: tuple[Field, ...] = ()
    """What may be set in `Setup.options`."""
    allied: bool = False
    """The sides win or lose together. A result's winner is the one that did most."""


class BattleRules(Struct, frozen=True, kw_only=True):
    """How one game's battles are set up and run. `games.BATTLES` names each game's."""

    scenarios: tuple[Scenario, ...]
    """The first is the default."""
    engine: Callable[[Setup], Engine]  # type: ignore[type-arg]
    """Refuses a setup that cannot be fought, saying why."""
    lay_out: Callable[[Setup], Board]
    """The board that the setup's seed gives, which the players may then edit."""
    companion: Callable[[Setup], Companion]
    """How a game on a real table is kept, for a setup that `engine` accepts."""
    grades: Sequence[Grade] = ()
    seating: Callable[[Sequence[Side]], Sequence[int]] | None = None
    """The order in which the sides must sit, in a game that has one, for lists given in any."""
    sections: Callable[[], Mapping[str, Board]] | None = None
    """In a game whose board is joined from sections: each by its name. The players redraw these,
    and not the whole board."""
    check_section: Callable[[Board], object] | None = None
    """Refuses a redrawn section that cannot be joined to the others, saying why."""
    manual: tuple[str, ...] = ()
    """The rules that battles leave to the players and the umpire's override."""
    standing_answers: tuple[tuple[Topic, str], ...] = ()
    """The questions that a person may leave to the app, each with what the app then does."""
