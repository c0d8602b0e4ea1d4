"""What the player is shown before an order: the view from a destination, and an enemy's reach."""

from crusade_manager.app.battles.locked_engine import LockedEngine
from crusade_manager.app.battles.moving import group_places
from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.app.callbacks import Callbacks, NewRunner
from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Order
from crusade_manager.battle.outlines import length_text
from crusade_manager.battle.outlook import Outlook, Reach
from crusade_manager.core.words import counted


class Lookout:
    """Works out an `Outlook` and a `Reach` for a draft, in the background.

    Neither is begun until `look` is called, so that the pointer can pass over places for nothing.
    """

    def __init__(self, engine: LockedEngine, draft: OrderDraft, new_runner: NewRunner) -> None:
        self.changed = Callbacks[[]]()
        self.outlook: Outlook | None = None
        self.reach: Reach | None = None
        self.places: dict[int, Point] = {}
        """Where each of the draft's group could get to, with its leader's move."""
        self._engine, self._draft = engine, draft
        self._outlooks, self._reaches, self._groups = new_runner(), new_runner(), new_runner()
        self._group: tuple[int, ...] = ()
        self._move: Order | None = None
        self._enemy = 0
        draft.changed.connect(self._forget)
        draft.order_checked.connect(self._forget_outlook)

    @property
    def busy(self) -> bool:
        return self._outlooks.busy or self._reaches.busy or self._groups.busy

    @property
    def summary(self) -> str:
        """The outlook, or else the reach, in a line."""
        if outlook := self.outlook:
            sees, seen_by = len(outlook.sees), len(outlook.seen_by)
            told = f"From here it sees {counted(sees, 'enemy', 'enemies') if sees else 'nobody'}"
            return f"{told}, and is seen by {seen_by or 'nobody'}. Cover: {outlook.cover}."
        reach, moment = self.reach, self._draft.moment
        if not (reach and moment and (board := moment.picture.board)):
            return ""
        told = f"{self._draft.pieces[reach.piece].name} can go {length_text(board, reach.move)}."
        if reach.weapon:
            far = "any range" if reach.range is None else length_text(board, reach.range)
            told += f" {reach.weapon}: {far}."
        return told

    def look(self, pointed: int = 0) -> None:
        """Find the outlook of the draft's move, and the reach of an enemy: `pointed`, or picked."""
        draft, engine = self._draft, self._engine
        moment, checked = draft.moment, draft.checked
        if moment is None:
            return
        if checked and self._is_moving and (move := checked.order) != self._move:
            self._move = move
            self._forget_places()
            self._outlooks.start(lambda _: engine.outlook(moment, move), self._show_outlook)
        if checked and self._is_moving and draft.group != self._group:
            self._group, lead, group = draft.group, checked.order, draft.group
            self._groups.start(
                lambda _: group_places(engine, moment, lead, group), self._show_places
            )
        pieces = (draft.pieces.get(number) for number in (pointed, draft.picked))
        others = (p for p in pieces if p and p.at and p.side != moment.side and p.state != "out")
        enemy = (
            0
            if self._places_enemy
            else next((p.id for p in others if p.id not in draft.waiting), 0)
        )
        if enemy != self._enemy:
            self._enemy = enemy
            self._reaches.drop()
            self._show_reach(None)
            if enemy:
                self._reaches.start(lambda _: engine.reach(moment, enemy), self._show_reach)

    @property
    def _places_enemy(self) -> bool:
        """Whether the piece to be placed is the enemy's. A reach would hide where it may go."""
        draft = self._draft
        piece = (
            draft.pieces.get(draft.armed.order.actor)
            if draft.armed and draft.armed.places
            else None
        )
        return bool(piece and draft.moment and piece.side != draft.moment.side)

    @property
    def _is_moving(self) -> bool:
        """Whether a move is aimed at a point, and has not been refused there."""
        draft = self._draft
        refused = draft.checked and draft.checked.refusal
        return bool(draft.armed and draft.armed.moves and draft.at and not refused)

    def _forget(self) -> None:
        self._enemy = 0
        self._reaches.drop()
        self._show_reach(None)

    def _forget_outlook(self) -> None:
        if self._move and not self._is_moving:
            self._move = None
            self._forget_places()
            self._outlooks.drop()
            self._show_outlook(None)

    def _forget_places(self) -> None:
        self._group, self.places = (), {}
        self._groups.drop()

    def _show_places(self, places: dict[int, Point]) -> None:
        self.places = places
        self.changed.emit()

    def _show_outlook(self, outlook: Outlook | None) -> None:
        self.outlook = outlook
        self.changed.emit()

    def _show_reach(self, reach: Reach | None) -> None:
        if reach != self.reach:
            self.reach = reach
            self.changed.emit()
