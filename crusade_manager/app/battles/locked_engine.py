"""A battle's engine, as the window's worker threads share it.

Every method may be slow, and stops at `CHECKPOINT` once its work is no longer wanted.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.battles import store
from crusade_manager.app.battles.replay import Timeline, recorded_timeline, timeline_until
from crusade_manager.battle import runner
from crusade_manager.battle.board import Point
from crusade_manager.battle.engine import Engine
from crusade_manager.battle.orders import Answer, Menu, Order, OrderRequest, Preview
from crusade_manager.battle.outlook import Outlook, Reach
from crusade_manager.battle.record import Record
from crusade_manager.battle.resuming import fitted
from crusade_manager.battle.runner import PausedBattle
from crusade_manager.battle.setup import HUMAN, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import Roll
from crusade_manager.core.errors import Refusal
from crusade_manager.core.interrupts import CHECKPOINT


class CheckedOrder(Struct, frozen=True):
    """An order with what it would do, or why it may not be given."""

    order: Order
    refusal: str = ""
    preview: Preview = Preview()


class LockedEngine:
    """Lets one thread at a time use a battle's engine, since an engine keeps caches."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._lock = Lock()
        self._engine: Engine[Any] | None = None

    def open(self, record: Record, players: Players) -> Timeline:
        """A stored battle, played on until a person is needed."""
        if record.result:
            return recorded_timeline(record)
        try:
            with self._locked() as engine:
                kept = fitted(engine, record)
        except (LookupError, TypeError, ValueError) as error:
            if self._engine and not record.stages:
                raise
            raise Refusal("its lists or its position do not fit this version's rules") from error
        return replace(self.play(kept, players), went_back=kept is not record)

    def play(self, record: Record, players: Players, answers: Sequence[Answer] = ()) -> Timeline:
        """Take a person's answers, if any, and play on until a person is needed."""
        return timeline_until(self.advance(record, players, answers))

    def advance(self, record: Record, players: Players, answers: Sequence[Answer]) -> PausedBattle:
        """Where `play` stops, without the steps that led there."""
        check = CHECKPOINT.get()
        with self._locked() as engine:
            return runner.advance(engine, record, players, answers, lambda: bool(check()))

    def roll(self, moment: PausedBattle, players: Players) -> Timeline:
        """Answer what is left of the pending roll with the app's dice."""
        assert isinstance(moment.question, Roll)
        record, people = moment.record, Players((HUMAN,) * len(players.seats))
        with self._locked() as engine:
            ahead = runner.advance(engine, record, people, stop=lambda: True).record
        done = len(record.stages[-1].answers)
        thrown = ahead.stages[len(record.stages) - 1].answers[done:]
        return self.play(record, players, thrown[: len(moment.question.waiting)])

    def menu(self, moment: PausedBattle, picked: int) -> Menu:
        assert isinstance(moment.question, OrderRequest)
        with self._locked() as engine:
            return engine.menu(moment.state, moment.question, picked)

    def check(self, moment: PausedBattle, order: Order) -> CheckedOrder:
        """What the order would do, or why it may not be given."""
        assert isinstance(moment.question, OrderRequest)
        with self._locked() as engine:
            if refusal := engine.refusal(moment.state, moment.question, order):
                return CheckedOrder(order, refusal)
            return CheckedOrder(order, "", engine.preview(moment.state, moment.question, order))

    def toward(self, moment: PausedBattle, order: Order) -> Point | None:
        """As far toward its point as a refused move can go, if the game knows a way."""
        assert isinstance(moment.question, OrderRequest)
        with self._locked() as engine:
            return engine.toward(moment.state, moment.question, order)

    def outlook(self, moment: PausedBattle, order: Order) -> Outlook | None:
        assert isinstance(moment.question, OrderRequest)
        with self._locked() as engine:
            seen = engine.seen_by(moment.state, moment.side)
            return engine.outlook(seen, moment.question, order)

    def reach(self, moment: PausedBattle, piece: int) -> Reach | None:
        with self._locked() as engine:
            return engine.reach(engine.seen_by(moment.state, moment.side), piece)

    def chances(
        self, moment: PausedBattle, order: Order, targets: Sequence[int]
    ) -> dict[int, float]:
        """The chance on each target for which the order, as it is filled in, has one."""
        found = {}
        for target in targets:
            preview = self.check(moment, replace(order, target=target)).preview
            if preview.odds:
                first = float(preview.odds[0][1])
                found[target] = first if preview.chance is None else preview.chance
        return found

    @contextmanager
    def _locked(self) -> Iterator[Engine[Any]]:
        with self._lock:
            CHECKPOINT.get()()
            if self._engine is None:
                self._engine = store.engine_for(self._setup)
            yield self._engine
