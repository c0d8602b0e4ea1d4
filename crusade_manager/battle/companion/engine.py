"""The companion on the battle runner, which stores it, undoes it and tells its story."""

from msgspec.structs import replace

from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.companion.cards import DOWN, OUT, Figure
from crusade_manager.battle.companion.orders import NEXT_TURN, obey
from crusade_manager.battle.companion.rules import Companion
from crusade_manager.battle.companion.state import Position, State
from crusade_manager.battle.engine import Engine
from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest, Preview
from crusade_manager.battle.picture import Picture, Piece
from crusade_manager.battle.setup import Result
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal

_ANYONE = OrderRequest(0, "marks")
"""The players share one screen, so the first side answers for all."""


class CompanionEngine(Engine[State]):
    """A companion game, with a stage for each turn. It rolls nothing: dice come in orders."""

    state_type = State

    def __init__(self, companion: Companion) -> None:
        self._companion = companion

    def start(self) -> State:
        return State()

    def stage(self, table: Table, state: State) -> Result | None:
        state.rolling = None  # No turn starts with dice, whatever a damaged file says.
        while True:
            order, position = table.order(_ANYONE), Position(self._companion, state)
            result = obey(position, order)
            if table.narrating:
                table.lines += position.lines
            if result or order.verb == NEXT_TURN:
                return result

    def refusal(self, state: State, request: OrderRequest, order: Order) -> str:
        """Why the order may not be given, found by trying it on a copy of the state."""
        copy = replace(state, marked=dict(state.marked), groups=list(state.groups))
        try:
            obey(Position(self._companion, copy), order)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def menu(self, state: State, request: OrderRequest, picked: int) -> Menu:
        """The one order that needs no card. The companion's page gives the others."""
        ending = Command(label="Next turn", order=Order(NEXT_TURN), ends=True)
        return Menu("Mark what happens.", (ending,))

    def preview(self, state: State, request: OrderRequest, order: Order) -> Preview:
        return Preview()

    def picture(self, state: State) -> Picture:
        figures = Position(self._companion, state).figures
        return Picture(turn=state.turn, phase="", pieces=tuple(map(_piece, figures)))

    def decide(self, seen: State, request: OrderRequest, random: BotRandom) -> Order:
        raise Refusal("a bot cannot play on a real table")


def _piece(figure: Figure) -> Piece:
    marks = (m for m in figure.card.marks if figure.has(m.key) and m.key not in (OUT.key, DOWN))
    return Piece(
        id=figure.id,
        side=figure.card.side,
        name=figure.name,
        state="out" if figure.out else "down" if figure.has(DOWN) else "ready",
        marks=tuple(f"{m.label} {figure.count(m.key)}" if m.noun else m.label for m in marks),
    )
