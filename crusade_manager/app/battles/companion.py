"""The controller of a companion game: its marks, and the attack that the players have picked."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from crusade_manager.app.battles.controller import BattleController
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.callbacks import Callbacks, Progress, TaskRunner
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.companion import attacks, orders
from crusade_manager.battle.companion.cards import OUT, Figure
from crusade_manager.battle.companion.picked_attack import PickedAttack
from crusade_manager.battle.companion.rules import Attack, Companion, Ending, Reminder, Shortcut
from crusade_manager.battle.companion.state import Position
from crusade_manager.battle.orders import Order
from crusade_manager.core.dice import Answer, Roll, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Value
from crusade_manager.core.situations import Odds
from crusade_manager.games import battle_rules

T = TypeVar("T")
_NOBODY = Order(orders.ROLL)


class _AtOnce:
    """A `TaskRunner` that never waits, so that no click of a quick run is dropped."""

    busy = False

    def start(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        done(work(lambda done, total: None))

    def drop(self) -> None:
        pass


class CompanionController(BattleController):
    """An open companion game. `calculator` works out the odds. Picking is no step to undo."""

    def __init__(self, workspace: Workspace, battle: Battle, calculator: TaskRunner) -> None:
        super().__init__(workspace, battle, _AtOnce(), _AtOnce)
        self._calculator = calculator
        self._picks = _NOBODY
        """The attacker, the target, the way and the circumstances, as far as they are picked."""
        self._ways: dict[int, str] = {}
        """The way in which each figure last attacked."""
        self._spares: list[str] = []
        """The weapons to try if one that the players did not choose cannot succeed."""
        self.attack: PickedAttack | None = None
        self.changed = Callbacks[[]]()
        self.moved.connect(self._follow)
        self.refused.connect(self._follow)

    @cached_property
    def companion(self) -> Companion:
        return battle_rules(self.battle.setup.game).companion(self.battle.setup)

    @property
    def position(self) -> Position | None:
        """The cards as they stand. None once the game is over, or if it cannot go on."""
        state = self.timeline.moment.state
        return Position(self.companion, state) if self.can_go_on and state else None

    @property
    def attacker(self) -> Figure | None:
        return self._figure(self._picks.actor)

    @property
    def target(self) -> Figure | None:
        """The attacker itself, in a test."""
        return self._figure(self._picks.target)

    @property
    def ways(self) -> list[Attack]:
        """The attacks on the target or, while there is none, the attacker's tests."""
        attacker = self.attacker
        return (
            attacks.attacks_on(self.companion, attacker, self.target or attacker)
            if attacker
            else []
        )

    # Marks

    def mark(self, figure_id: int, key: str, on: bool) -> None:
        """Put a mark on a card or take one off. A picked enemy gets the credit for a kill."""
        position, figure, attacker = self.position, self._figure(figure_id), self.attacker
        if not (position and figure and (mark := figure.card.mark(key))):
            return
        by = attacker.id if attacker and position.are_enemies(attacker, figure) else 0
        if on and mark.harms and by and (mark == OUT or figure_id == self._picks.target):
            self._picks = _NOBODY
        order = Order(orders.MARK if on else orders.UNMARK, by, figure_id, option=key)
        self._give(order, f"{'Mark' if on else 'Unmark'} {figure.name}: {mark.label}")

    def all_moved(self, side: int | None = None) -> None:
        """Mark everyone as moved, on one side or on all."""
        if self.position and (figures := self.position.yet_to_move(side)):
            self._give(
                Order(orders.ALL_MOVED, others=tuple(f.id for f in figures)), "Everyone moved"
            )

    def set_cover(self, cover: str) -> None:
        """Say what cover the target is in. It keeps that until it is given another."""
        if (target := self.target) and cover != target.marked.cover:
            self._give(Order(orders.COVER, 0, target.id, option=cover), f"Cover of {target.name}")

    def bring_in(self, group: str) -> None:
        self._give(Order(orders.BRING_IN, option=group), self.companion.group_label(group))

    def next_turn(self) -> None:
        self._picks = _NOBODY
        self._give(Order(orders.NEXT_TURN), "Next turn")

    def finish(self, ending: Ending, objective: bool) -> None:
        values = {orders.OBJECTIVE: True} if objective else None
        self._give(Order(orders.FINISH, option=ending.key, values=values), "End the game")

    # Picking an attack

    def pick(self, figure_id: int) -> None:
        """An enemy of the attacker becomes the target. Anyone else attacks, or stops attacking."""
        position, figure, attacker = self.position, self._figure(figure_id), self.attacker
        if position and figure and attacker and position.are_enemies(attacker, figure):
            if figure.out:
                self.told.emit(f"{figure.name} is out, so it cannot be the target.")
            else:
                self._set_up(replace(self._picks, target=figure_id))
        elif figure_id == self._picks.actor:
            self.drop_picks()
        else:
            self._set_up(Order(orders.ROLL, figure_id))

    def drop_picks(self) -> None:
        self._set_up(_NOBODY)

    def swap(self) -> None:
        self._set_up(Order(orders.ROLL, self._picks.target, self._picks.actor))

    def choose_way(self, key: str) -> None:
        """Choose one of `ways`, by its key."""
        self._set_up(
            replace(self._picks, target=self._picks.target or self._picks.actor, option=key)
        )

    def take_test(self, reminder: Reminder) -> None:
        self._set_up(
            Order(orders.ROLL, reminder.figure, reminder.figure, option=f"{reminder.test}:0")
        )

    def set_value(self, key: str, value: Value) -> None:
        """Fill in one of the attack's open fields."""
        self._set_up(replace(self._picks, values={**(self._picks.values or {}), key: value}))

    # Resolving it

    def enter(self, answer: Answer) -> None:
        """Give the attack's next die or choice."""
        self._roll_on([answer], f"Enter a {answer}" if isinstance(answer, int) else "Make a choice")

    def roll(self) -> None:
        """Answer what is left of the pending roll with the app's dice. Undo rerolls nothing."""
        if self.attack and isinstance(question := self.attack.question, Roll):
            stages = self.battle.record.stages
            seed = f"{self.battle.setup.seed}/{len(stages)}/{len(stages[-1].answers)}"
            self._roll_on(list(Seeded(seed).throw(question.waiting)), "Roll the dice")

    def settle(self, shortcut: Shortcut) -> None:
        """Give the attack's outcome in place of its dice."""
        self._resolve(orders.OUTCOME, shortcut.key, shortcut.label)

    def undo(self) -> None:
        """Take back a step. After a die or an outcome, its attack is picked again."""
        given = [answer for stage in self.battle.record.stages[-2:] for answer in stage.answers]
        last = given[-1] if given and self.undo_labels()[0] else None
        if isinstance(last, Order) and last.verb in (orders.ROLL, orders.OUTCOME):
            self._picks = _picks_in(last)
        super().undo()

    def redo(self) -> None:
        self._picks = _NOBODY
        super().redo()

    def _roll_on(self, more: list[Answer], label: str) -> None:
        if self.attack and self.attack.question:
            self._resolve(orders.ROLL, tuple(map(str, (*self.attack.answers, *more))), label)

    def _resolve(self, verb: str, given: Value, label: str) -> None:
        picks, self._picks = self._picks, _NOBODY
        if picks.actor != picks.target:
            self._ways[picks.actor] = picks.option
        values = {**(picks.values or {}), orders.GIVEN: given}
        self._give(replace(picks, verb=verb, values=values), label)

    def _give(self, order: Order, label: str) -> None:
        record, players = self.battle.record, self.battle.players
        rolling = self.position and self.position.state.rolling
        self._step(lambda: self._engine.play(record, players, [order]), label)
        if (
            rolling
            and order.verb not in (orders.ROLL, orders.OUTCOME)
            and self.battle.record != record
        ):
            self.warned.emit(
                "The dice of a half-rolled attack were dropped. Undo brings them back."
            )

    def _figure(self, figure_id: int) -> Figure | None:
        with suppress(Refusal):
            return self.position.figure(figure_id) if self.position else None
        return None

    def _follow(self, _: object) -> None:
        """Set the picks up afresh on new marks. An attack that is half rolled is the one picked."""
        rolling = self.position.state.rolling if self.position else None
        self._set_up(_picks_in(rolling) if rolling else self._picks)

    def _set_up(self, picks: Order, spares: Sequence[str] = ()) -> None:
        self._picks, before, self.attack = picks, self.attack, None
        self._spares = list(spares)
        self._calculator.drop()
        position, ways = self.position, self.ways
        if position and self.target and ways:
            wanted = picks.option or self._ways.get(picks.actor)
            attack = next((way for way in ways if way.way.key == wanted), ways[0])
            if not wanted:
                self._spares = [way.way.key for way in ways[1:] if way.action == attack.action]
                self._spares += [attack.way.key] if self._spares else []
            self._picks = picks = replace(picks, option=attack.way.key)
            attack = attacks.with_circumstances(self.companion, attack, picks.values or {})
            rolling = position.state.rolling
            answers = orders.answers_in(rolling) if rolling and _picks_in(rolling) == picks else ()
            known = before.odds if before and before.attack == attack else None
            self.attack = PickedAttack(self.companion, attack, answers, known)
            if (rule := self.attack.rule) and not known:
                self._calculator.start(lambda _: rule.odds(), self._take_odds)
                if not self._calculator.busy:
                    return
        self.changed.emit()

    def _take_odds(self, odds: Odds) -> None:
        if self.attack:
            self.attack.odds = odds
        spares, self._spares = self._spares, []
        if spares and self.attack and self.attack.obstacle:
            self._set_up(replace(self._picks, option=spares[0]), spares[1:])
        else:
            self.changed.emit()


def _picks_in(order: Order) -> Order:
    """A roll or an outcome, without what was given."""
    values = {key: value for key, value in (order.values or {}).items() if key != orders.GIVEN}
    return replace(order, verb=orders.ROLL, values=values or None)
