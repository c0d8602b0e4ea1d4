"""Joins this game's rules to the shared battle runner."""

from copy import deepcopy

from msgspec.structs import replace

from crusade_manager.battle.board import Board, Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.orders import Menu, Order, OrderRequest
from crusade_manager.battle.outlook import Outlook, Reach
from crusade_manager.battle.picture import NEUTRAL, Picture
from crusade_manager.battle.planning import PlanningEngine
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.battle.table import Table
from crusade_manager.games.iten.battle import bot, drawing, menus, outlook, turns
from crusade_manager.games.iten.battle.cards import figures_of, side_cards
from crusade_manager.games.iten.battle.context import BattleContext
from crusade_manager.games.iten.battle.orders import verbs_with
from crusade_manager.games.iten.battle.orders.passing import END
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.results import result_of
from crusade_manager.games.iten.battle.scenarios import scenario_for
from crusade_manager.games.iten.battle.state import Figure, State
from crusade_manager.games.iten.battle.umpire import UMPIRE


class ItenEngine(PlanningEngine[State, Position]):
    """Plays one battle of In the Emperor's Name, a phase to each stage."""

    state_type = State

    def __init__(self, setup: Setup) -> None:
        scenario = scenario_for(setup)
        scenario.check()
        self._lists = [side_cards(side) for side in setup.sides]
        cards = dict(scenario.neutrals)
        for side, own in enumerate(self._lists):
            cards |= {f"{side}.{card.unit.key}": card for card in own}
        board = Board(48, 48, scenario.grid)
        if not setup.companion:
            board = setup.board or scenario.lay_out()
            scenario.check_board(board)
        self._context = BattleContext(
            tuple(side.name for side in setup.sides),
            cards,
            frozenset().union(*(card.unit.effects for card in cards.values())),
            scenario,
            board,
            not setup.companion,
            verbs_with({**UMPIRE.verbs, **scenario.verbs()}),
            setup.sides,
        )

    def new_position(self, state: State) -> Position:
        return Position(self._context, state)

    def start(self) -> State:
        figures, cards = figures_of(self._lists), self._context.cards

        def rank(figure: Figure) -> tuple[bool, bool, int]:
            card = cards[figure.card]
            return card.profile.leads, not card.vehicle, card.points

        sides = range(len(self._lists))
        leaders = [max((f for f in figures if f.side == side), key=rank).id for side in sides]
        return State(figures, leaders=leaders)

    def stage(self, table: Table, state: State) -> Result | None:
        position = self.play_in(self.position(state))
        turns.play_phase(table, position)
        if not state.verdict:
            return None
        table.side = NEUTRAL if state.verdict.winner is None else state.verdict.winner
        table.say("{}", state.verdict.reason)
        return result_of(position, state.verdict)

    def menu(self, state: State, request: OrderRequest, picked: int) -> Menu:
        return menus.menu(self.position(state), request, picked)

    def toward(self, state: State, request: OrderRequest, order: Order) -> Point | None:
        return outlook.toward(self.position(state), request, order)

    def outlook(self, seen: State, request: OrderRequest, order: Order) -> Outlook | None:
        return outlook.after_move(self.new_position(deepcopy(seen)), request, order)

    def reach(self, seen: State, piece: int) -> Reach | None:
        return outlook.reach_of(self.new_position(deepcopy(seen)), piece)

    def picture(self, state: State) -> Picture:
        return drawing.picture(self.position(state))

    def decide(self, seen: State, request: OrderRequest, random: BotRandom) -> Order:
        """The standard bot's order. It cannot see a real table, so there it passes."""
        return bot.decide(self.position(seen), request, random) if self._context.has_board else END

    def seen_by(self, state: State, side: int) -> State:
        """The state without what other sides' blips hold, and without their secrets."""
        if not state.secrets:
            return state
        tokens = [t if t.side == side or t.gone else replace(t, holds=None) for t in state.tokens]
        own = {side: state.secrets[side]} if side in state.secrets else {}
        return replace(state, tokens=tokens, secrets=own)
