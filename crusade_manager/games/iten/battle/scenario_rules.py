"""What a scenario may change about a battle: the hooks that the rules call, and its fields."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Generic

from msgspec import Struct

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Route
from crusade_manager.battle.order_fields import number, optional_number
from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.battle.picture import Zone
from crusade_manager.battle.planning import Position, Verb
from crusade_manager.battle.setup import DEFENDER
from crusade_manager.battle.table import Table
from crusade_manager.core.fields import Field
from crusade_manager.games.iten.battle.cards import StatCard
from crusade_manager.games.iten.battle.state import Figure, Verdict

_NO_LIMIT = "The rulebook sets no limit: 12 is our estimate."


class Goal(Struct, frozen=True):
    """Where a scenario wants a bot's figure to be."""

    at: Point
    pull: float
    """The points that it is worth to be an inch nearer."""
    within: float = 0
    height: float = 0


def turns_field(default: int = 12, about: str = _NO_LIMIT) -> Field:
    """The field that sets a scenario's last turn."""
    return number("turns", "Last turn", default, 60, about, low=1)


def role_field(label: str, blank: str) -> Field:
    """The field that names the side with a scenario's special role."""
    return optional_number(DEFENDER, label, blank, 5, "Its place among the sides, from 1.", low=1)


class ScenarioRules(ABC, Generic[Position]):
    """One scenario's rules. The position's type is a parameter, since a position holds these."""

    defender_first = False
    """The defender acts first in turn 1, without a roll."""
    bearer_runs = True
    """A figure may run while it carries the prize."""
    neutrals: Mapping[str, StatCard] = MappingProxyType({})
    """The cards of the figures that belong to no side, by key."""
    last_turn: int

    @abstractmethod
    def set_up(self, table: Table, position: Position) -> None:
        """Place the scenario's own pieces, and deploy every side."""

    @abstractmethod
    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        """Apply what happens as a turn ends, and give the verdict if the battle is over."""

    @abstractmethod
    def final_verdict(self, position: Position) -> Verdict:
        """The verdict when the last turn has been played, or the umpire stops the battle."""

    @abstractmethod
    def goals(self, position: Position, side: int, verdict: Verdict) -> dict[str, int]:
        """How often the side met each of the goals that a league scores."""

    @abstractmethod
    def vp(self, position: Position, side: int, verdict: Verdict) -> int:
        """The side's Victory Points."""

    @abstractmethod
    def standing(self, position: Position, side: int) -> str:
        """How the side is doing, in a few words."""

    @abstractmethod
    def value(self, position: Position, figure: Figure) -> float:
        """What it is worth to a bot to take this figure out, or to keep it."""

    def verbs(self) -> Mapping[str, Verb[Position, Figure]]:
        """The scenario's own verbs, by name."""
        return {}

    def move_neutrals(self, table: Table, position: Position) -> None:
        """Move the neutral forces on a drawn board, after every side has moved."""

    def cut_short(self, position: Position, figure: Figure, route: Route) -> Route | None:
        """The part of a route that is walked, if something stops the figure on the way."""
        return None

    def on_route(self, table: Table, position: Position, figure: Figure, route: Route) -> None:
        """React to the whole route that a figure set out on, just before `on_arrival`."""

    def on_arrival(self, table: Table, position: Position, figure: Figure) -> None:
        """React to the end of any move on a drawn board."""

    def on_charge(self, table: Table, position: Position, figure: Figure) -> None:
        """React to a charge that has made contact."""

    def on_fall(self, table: Table, position: Position, figure: Figure) -> None:
        """React to a figure's being knocked down or taken out, while it still has its place."""

    def on_opening(self, table: Table, position: Position, beyond: Point) -> None:
        """React to a hatch or a hole that opens on a square."""

    def zones(self, position: Position) -> Iterable[Zone]:
        """The areas that the scenario marks on the board."""
        return ()

    def commands(self, position: Position, request: OrderRequest, picked: int) -> Iterable[Command]:
        """The scenario's own commands, for the side as a whole or for a counter."""
        return ()

    def reminders(self, position: Position, side: int) -> Iterable[str]:
        """The scenario's rules that a side must remember now."""
        return ()

    def goal(self, position: Position, figure: Figure) -> Goal | None:
        """Where a bot's figure should go. With no goal, it seeks out the enemy."""
        return None

    def bot_orders(self, position: Position, figure: Figure) -> Iterable[Order]:
        """The scenario's own orders that a bot should give a figure, if they are legal."""
        return ()

    def contact_worth(self, position: Position, figure: Figure) -> float:
        """What it is worth to a bot just to get into melee with this figure."""
        return 0
