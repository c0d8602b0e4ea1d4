"""One battle aboard the hive ship, as the shared runner drives it."""

from collections.abc import Collection
from copy import deepcopy
from functools import lru_cache, partial

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.orders import Menu, Order, OrderRequest, Preview
from crusade_manager.battle.outlook import Outlook, Reach
from crusade_manager.battle.picture import Picture
from crusade_manager.battle.planning import PlanningEngine
from crusade_manager.battle.random_bot import random_order
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Topic
from crusade_manager.games.asc.battle import outlook, turns
from crusade_manager.games.asc.battle.bot.turn import decide
from crusade_manager.games.asc.battle.context import BattleContext
from crusade_manager.games.asc.battle.drawing import Painter
from crusade_manager.games.asc.battle.menus import menu_of
from crusade_manager.games.asc.battle.orders import BOARD_VERBS, COMPANION_VERBS
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.reactions import unasked_reaction
from crusade_manager.games.asc.battle.requests import REACT, ActionRequest, PlaceRequest
from crusade_manager.games.asc.battle.results import result_of
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure, State
from crusade_manager.games.asc.sections import SECTION_NAMES


class HiveShipEngine(PlanningEngine[State, Position]):
    """The engine of a battle of Advanced Space Crusade, on the board or on a real table."""

    state_type = State

    def __init__(self, setup: Setup) -> None:
        self.context = BattleContext(setup)
        """The context with the tiles as they were drawn."""
        self._joined = lru_cache(maxsize=2)(partial(BattleContext, setup))
        self._painter = lru_cache(maxsize=2)(Painter)

    def context_of(self, state: State) -> BattleContext:
        """The context with the tiles as the Tyranid player has joined them."""
        return self._joined(state.layout) if state.layout else self.context

    def new_position(self, state: State) -> Position:
        verbs = COMPANION_VERBS if self.context.companion else BOARD_VERBS
        return Position(self.context_of(state), state, verbs)

    def start(self) -> State:
        return self.context.start()

    def stage(self, table: Table, state: State) -> Result | None:
        """Play the set-up, or one side's turn."""
        if not (state.set_up or self.context.companion):
            turns.join_tiles(table, state, self.context.drawn)
        position = self.play_in(self.new_position(state))
        position.table = table
        if not state.set_up:
            turns.set_up(position)
            state.set_up = True
            return None
        turns.begin_turn(position)
        turns.play_turn(position)
        if not (ending := turns.ending(position)):
            return None
        result = result_of(position, ending)
        position.say(result.winner or MARINES, result.reason)
        return result

    def menu(self, state: State, request: OrderRequest, picked: int) -> Menu:
        return menu_of(self.position(state), request, picked)

    def preview(self, state: State, request: OrderRequest, order: Order) -> Preview:
        if isinstance(request, PlaceRequest) and request.purpose == "hide" and order.at:
            ship = self.context_of(state).ship
            return Preview(text=SECTION_NAMES[ship.section_of[ship.cell(order.at)]])
        return super().preview(state, request, order)

    def toward(self, state: State, request: OrderRequest, order: Order) -> Point | None:
        return outlook.toward(self.position(state), request, order)

    def outlook(self, seen: State, request: OrderRequest, order: Order) -> Outlook | None:
        # The request carries the action under way, which looking ahead would spend.
        return outlook.after_move(self.new_position(deepcopy(seen)), deepcopy(request), order)

    def reach(self, seen: State, piece: int) -> Reach | None:
        return outlook.reach_of(self.new_position(deepcopy(seen)), piece)

    def picture(self, state: State) -> Picture:
        return self._painter(self.context_of(state)).picture(self.position(state))

    def decide(self, seen: State, request: OrderRequest, random: BotRandom) -> Order:
        """The standard bot's order. It cannot see a real table, so there it passes if it may."""
        if self.context.companion:
            ends = (c.order for c in self.menu(seen, request, 0).commands if c.ends)
            return next(ends, None) or random_order(self, seen, request, random)
        return decide(self.position(seen), request, random)

    def unasked_order(
        self, seen: State, request: OrderRequest, standing: Collection[Topic]
    ) -> Order | None:
        if isinstance(request, PlaceRequest) and request.purpose == "nudge" and "blips" in standing:
            return self.decide(seen, request, BotRandom(self.context.setup.seed, request.actor))
        if self.context.companion or not isinstance(request, ActionRequest):
            return None
        if request.kind != REACT:
            return None
        return unasked_reaction(self.position(seen), request, "reactions" in standing)

    def seen_by(self, state: State, side: int) -> State:
        """The Marines know where a blip is on the table, and nothing else about it."""
        if side == TYRANIDS:
            return state
        figures, blips = {}, self.context.blips
        for number, figure in state.figures.items():
            if number not in blips:
                if figure.where != "blip":
                    figures[number] = figure
            elif figure.where == "board":
                figures[number] = Figure(number, TYRANIDS, "board", cell=figure.cell)
        organs = [o if o.cell else replace(o, section=0) for o in state.organs]
        return replace(state, figures=figures, organs=organs)
