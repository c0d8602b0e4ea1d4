"""Scenarios that are won by bringing something home."""

from collections.abc import Iterable, Mapping
from math import dist

from crusade_manager.battle.board import Point
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.geometry.shapes import Box, nearest_in
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.picture import Zone
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle.drawing import box_zone
from crusade_manager.games.iten.battle.move_range import MoveRange
from crusade_manager.games.iten.battle.orders import moves
from crusade_manager.games.iten.battle.orders.commands import offer
from crusade_manager.games.iten.battle.orders.deployment import (
    FRONTAGE,
    deploy,
    edge_area,
    edge_point,
    strip,
)
from crusade_manager.games.iten.battle.places import middle_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MOVE, SHOOT, acting_side
from crusade_manager.games.iten.battle.scenario_rules import Goal, role_field, turns_field
from crusade_manager.games.iten.battle.scenarios.straight_fight import StraightFight
from crusade_manager.games.iten.battle.state import FIRST_TOKEN_ID, Figure, Token, Verdict

PICK_UP_RANGE = 1.3
"""From the middle of a base to a counter: enough to take it from a figure that lies on it."""


class Carrying(StraightFight):
    """The rules shared by scenarios in which a figure carries a prize to an edge."""

    objective_vp = 10
    prize = "prize"
    whither = "home"
    """Where the prize is to be brought, as a sentence says it."""
    home_depth = 1.5
    """A bearer is home once the middle of its base is this near its edge."""

    def verbs(self) -> Mapping[str, Verb[Position, Figure]]:
        take = offer("take", f"Take the {self.prize}", "Its bearer can neither charge nor shoot.")
        leave = offer("leave", f"It has brought the {self.prize} {self.whither}")
        return {
            "take": Verb((MOVE,), self._take, take),
            "drop": Verb((MOVE,), self._drop, offer("drop", f"Leave the {self.prize}")),
            "leave": Verb((MOVE, SHOOT), self._leave, leave),
        }

    def lay_prize(self, position: Position, at: Point | None) -> Token:
        """Add the prize's token. On a real table it has no place."""
        token = Token(FIRST_TOKEN_ID, "prize", self.prize.capitalize(), self.prize[0].upper())
        token.at = at if position.has_board else None
        position.state.tokens.append(token)
        return token

    def home(self, position: Position, side: int, at: Point) -> Box:
        """The area that a side must carry the prize into. Of several, the nearest to `at`."""
        entry, frontage = position.state.entries[side], FRONTAGE if self.count > 2 else 999
        return strip(position.context.board, entry, self.home_depth, frontage)

    def bearer(self, position: Position) -> Figure | None:
        """The figure that carries the prize, if any does."""
        tokens = position.state.tokens
        return position.figure(tokens[0].bearer) if tokens and tokens[0].bearer else None

    def _take(self, position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
        figure, token, way = position.actor(request, order), position.state.tokens[0], None
        if token.bearer:
            raise Refusal(f"{position.figure(token.bearer).name} has the {self.prize}")
        if figure not in position.own_figures(acting_side(request)) or figure.aboard:
            raise Refusal(f"{figure.name} cannot carry the {self.prize}")
        if any(foe.status == "ready" for foe in position.touching(figure)):
            raise Refusal(f"{figure.name} is in melee")
        if token.at and not self._within_reach(position, figure):
            reach = MoveRange(position, moves.figure_on_foot(position, request, order))
            way = reach.contact((*token.at, 0.7), token.height, False)
            if way is None:
                raise Refusal(f"{figure.name} cannot reach the {self.prize}")

        def do(table: Table) -> None:
            if way:
                moves.travel(table, position, figure, way)
                moves.finish_move(position, figure)
            if figure.status == "ready":
                token.bearer = figure.id
                table.say("{} takes the {}.", figure.name, self.prize)
                self.on_arrival(table, position, figure)

        text = f"It takes the {self.prize}."
        return PlannedOrder(do, lambda: moves.way_preview(position, figure, way, text))

    def _within_reach(self, position: Position, figure: Figure) -> bool:
        token = position.state.tokens[0]
        if not (token.at and figure.at) or token.height != figure.height:
            return False
        return dist(figure.at, token.at) <= PICK_UP_RANGE and (
            bool(figure.height) or position.ground.touching(figure.at, token.at, PICK_UP_RANGE)
        )

    def _carrier(self, position: Position, request: OrderRequest, order: Order) -> Figure:
        figure = position.actor(request, order)
        if not position.is_carrying(figure):
            raise Refusal(f"{figure.name} does not have the {self.prize}")
        return figure

    def _drop(self, position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
        figure = self._carrier(position, request, order)

        def do(table: Table) -> None:
            self.on_fall(table, position, figure)
            figure.done = True

        return PlannedOrder(do)

    def _leave(self, position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
        figure = self._carrier(position, request, order)
        if position.has_board:
            raise Refusal("move it into the marked area")
        return PlannedOrder(lambda _: self._brought_home(position, figure))

    def _brought_home(self, position: Position, figure: Figure) -> None:
        name = position.side_name(figure.side)
        reason = f"{figure.name} brings the {self.prize} {self.whither} for {name}."
        position.state.verdict = Verdict(figure.side, reason, True)

    def on_arrival(self, table: Table, position: Position, figure: Figure) -> None:
        if figure.at and position.is_carrying(figure):
            position.state.tokens[0].at = figure.at
            if nearest_in(self.home(position, figure.side, figure.at), figure.at) == figure.at:
                self._brought_home(position, figure)

    def on_fall(self, table: Table, position: Position, figure: Figure) -> None:
        if position.is_carrying(figure):
            token = position.state.tokens[0]
            token.bearer, token.at, token.height = 0, figure.at, figure.height
            table.say("{} lets go of the {}.", figure.name, self.prize)

    def final_verdict(self, position: Position) -> Verdict:
        if bearer := self.bearer(position):
            name = position.side_name(bearer.side)
            return Verdict(bearer.side, f"Time is up, and {name} has the {self.prize}.")
        return Verdict(None, f"Time is up, and nobody has the {self.prize}.")

    def standing(self, position: Position, side: int) -> str:
        bearer = self.bearer(position)
        return f"has the {self.prize}" if bearer and bearer.side == side else ""

    def zones(self, position: Position) -> Iterable[Zone]:
        for side, entry in position.state.entries.items():
            yield box_zone("Home", self.home(position, side, entry), side)

    def goal(self, position: Position, figure: Figure) -> Goal | None:
        token, bearer = position.state.tokens[0], self.bearer(position)
        if bearer is figure:
            here = position.spot(figure)
            return Goal(nearest_in(self.home(position, figure.side, here), here, 0.7), 6)
        if bearer:
            pull, within = (0.5, 4.0) if bearer.side == figure.side else (1.0, 1.5)
            return Goal(position.spot(bearer), pull, within, bearer.height)
        return Goal(token.at, 1.3, 1.25, token.height) if token.at else None

    def bot_orders(self, position: Position, figure: Figure) -> Iterable[Order]:
        return () if position.state.tokens[0].bearer else (Order("take", figure.id),)

    def value(self, position: Position, figure: Figure) -> float:
        return super().value(position, figure) + (100 if position.is_carrying(figure) else 0)

    def contact_worth(self, position: Position, figure: Figure) -> float:
        return 15 if position.is_carrying(figure) else 0


class KellysHeroes(Carrying):
    """Kelly's Heroes, in which the sides race for a prize in the middle of the table."""

    listing = Scenario(
        id="kellys-heroes",
        name="Kelly's Heroes",
        help="A prize lies in the centre. The side that carries it off any table edge wins.",
        sides=(2, 3),
        fields=(turns_field(),),
    )
    centre = "building"
    whither = "off the table"

    def _edges(self, position: Position) -> list[Box]:
        board = position.context.board
        middles = (edge_point(board, heading) for heading in (0, 90, 180, 270))
        return [strip(board, middle, self.home_depth, 999) for middle in middles]

    def home(self, position: Position, side: int, at: Point) -> Box:
        return min(self._edges(position), key=lambda edge: dist(at, nearest_in(edge, at)))

    def zones(self, position: Position) -> Iterable[Zone]:
        return (box_zone("Way out", edge) for edge in self._edges(position))

    def set_up(self, table: Table, position: Position) -> None:
        middle = middle_of(position.context.board)
        at = next(position.ground.places_near(middle, within=99), middle)
        self.lay_prize(position, at)
        super().set_up(table, position)


class Gauntlet(Carrying):
    """The Gauntlet, in which one side escorts a wagon past the others."""

    listing = Scenario(
        id="the-gauntlet",
        name="The Gauntlet",
        help="One side escorts a wagon across the table. The others try to take it to their edges.",
        sides=(3, 5),
        fields=(turns_field(), role_field("Escort", "At random")),
    )
    defender_first = True
    bearer_runs = False
    prize = "wagon"

    def size(self) -> tuple[int, int]:
        return 60, 48

    def _along(self, position: Position, length: float, across: float) -> Point:
        """A point given as parts of the table's longer and shorter sides."""
        board = position.context.board
        x, y = (length, across) if board.width >= board.depth else (across, length)
        return round(board.width * x, 2), round(board.depth * y, 2)

    def set_up(self, table: Table, position: Position) -> None:
        state, wagon = position.state, self.lay_prize(position, None)
        escort = self.name_defender(table, position, (), "escorts the wagon")
        raiders = self.attackers(position)
        if position.has_board:
            state.entries[escort] = self._along(position, 0, 0.5)
            places = (0.6, 0.6) if len(raiders) == 2 else (0.42, 0.42, 0.76, 0.76)
            for number, side in enumerate(raiders):
                state.entries[side] = self._along(position, places[number], number % 2)
        for side in (escort, *raiders):
            deploy(table, position, side, edge_area(position, side))
        on_foot = [figure for figure in position.own_figures(escort) if not figure.aboard]
        if on_foot:
            quick = [figure for figure in on_foot if position.profile(figure).move >= 6]
            cheapest = min(quick or on_foot, key=position.points)
            wagon.bearer, wagon.at = cheapest.id, cheapest.at
            table.say("{} leads the wagon.", cheapest.name)
        elif position.has_board:
            anchor = edge_area(position, escort).anchor
            wagon.at = next(position.ground.places_near(anchor, within=99), anchor)

    def home(self, position: Position, side: int, at: Point) -> Box:
        if side != position.state.defender:
            return super().home(position, side, at)
        return strip(position.context.board, self._along(position, 1, 0.5), self.home_depth, 999)
