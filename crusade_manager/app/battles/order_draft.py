"""An order in the making: the picked piece, its armed command, and what that would do."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from crusade_manager.app.battles.command_choice import (
    can_aim_at,
    needs_input,
    next_to_act,
    usual_command,
)
from crusade_manager.app.battles.locked_engine import CheckedOrder, LockedEngine
from crusade_manager.app.battles.moving import check_nearest
from crusade_manager.app.callbacks import Callbacks, NewRunner, Progress, TaskRunner
from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest
from crusade_manager.battle.picture import Picture, Piece
from crusade_manager.battle.runner import PausedBattle
from crusade_manager.core.fields import Value


class OrderDraft:
    """The order that a person is putting together. `submit` is given it when it is done.

    `submit_group` is given a move that others make too, with those others.

    The player picks a piece, arms one of its commands, and then gives that a target, a point,
    helpers or values. Menus and odds are worked out by runners, so each may arrive later.
    """

    def __init__(
        self,
        engine: LockedEngine,
        new_runner: NewRunner,
        submit: Callable[[Order], None],
        submit_group: Callable[[Order, Sequence[int]], None],
    ) -> None:
        self.changed = Callbacks[[]]()
        """The menu, the picked piece or the armed command is another."""
        self.order_checked = Callbacks[[]]()
        """The target or `checked` is another."""
        self.chances_changed = Callbacks[[]]()
        self.pieces: dict[int, Piece] = {}
        """Those that the viewer can see, by id."""
        self.menu: Menu | None = None
        self.picked = 0
        self.armed: Command | None = None
        self.target = 0
        self.at: Point | None = None
        self.values: dict[str, Value] = {}
        self.helpers: tuple[int, ...] = ()
        self.checked: CheckedOrder | None = None
        self.chances: dict[int, float] = {}
        """On each of the armed command's targets, with its form as it is filled in."""
        self.overriding = False
        """The umpire's commands are on offer, in place of the side's."""
        self._engine, self._submit, self._submit_group = engine, submit, submit_group
        self.moment: PausedBattle | None = None
        self._on_menu: list[Callable[[], object]] = []
        """What the player did with a piece before its menu arrived."""
        self._actor = self._last_actor = self._preferred = 0
        self.phase_and_side: tuple[str, int] | None = None
        """The phase and the side last asked. Another starts again from its first piece."""
        self._menus, self._checks = new_runner(), new_runner()
        self._odds, self._giving = new_runner(), new_runner()

    @property
    def busy(self) -> bool:
        return any(runner.busy for runner in (self._menus, self._checks, self._odds, self._giving))

    @property
    def waiting(self) -> tuple[int, ...]:
        """The pieces that have yet to act."""
        return self.menu.waiting if self.menu else ()

    @property
    def unused(self) -> tuple[int, ...]:
        """Those of `waiting` that have not had a go."""
        return tuple(p for p in self.waiting if self.menu and p not in self.menu.again)

    @property
    def joinable(self) -> tuple[int, ...]:
        """The pieces that may join in the armed command. Any unused one may join a move."""
        if self.armed and self.armed.moves and self.armed.spots:
            placed = {piece.id for piece in self.pieces.values() if piece.at}
            return tuple(p for p in self.unused if p != self.picked and p in placed)
        return self.armed.helpers if self.armed else ()

    @property
    def group(self) -> tuple[int, ...]:
        """The pieces that are to move with the picked one."""
        return self.helpers if self.armed and self.armed.moves else ()

    @property
    def ending(self) -> Command | None:
        """The command that ends the side's go, if there is one."""
        commands = reversed(self.menu.commands if self.menu else ())
        return next((command for command in commands if command.ends and not command.umpire), None)

    @property
    def offered(self) -> list[Command]:
        """The commands to list: all but `ending`."""
        commands, ending = self.menu.commands if self.menu else (), self.ending
        return [c for c in commands if c.umpire == self.overriding and c is not ending]

    @property
    def order(self) -> Order | None:
        """The armed command's order, once it has all that it needs."""
        command = self.armed
        if not command or (command.aims and not self.target) or (command.spots and not self.at):
            return None
        given = {**(command.order.values or {}), **self.values}
        return replace(
            command.order,
            target=self.target if command.aims else command.order.target,
            at=self.at if command.spots else command.order.at,
            others=self.helpers if command.helpers else command.order.others,
            values=given or command.order.values,
        )

    def offer(self, moment: PausedBattle | None, seen: Picture) -> None:
        """Offer the moment's menu, with the next piece that has yet to act. None offers nothing.

        `seen` is the picture without what is secret from the viewer.
        """
        self.pieces = {piece.id: piece for piece in seen.pieces}
        moment = moment if moment and isinstance(moment.question, OrderRequest) else None
        if moment is not self.moment:
            self.moment, self.overriding = moment, False
            self._giving.drop()
            if moment and isinstance(moment.question, OrderRequest):
                # A piece whose own questions are over has had its go, though it may have another.
                self._last_actor, self._actor = self._actor, moment.question.actor
                asked = moment.picture.when, moment.side
                if self.phase_and_side not in (None, asked):
                    self.picked = 0
                self.phase_and_side = asked
            self._fetch_menu(self.picked, True)
            self._preferred = 0 if moment else self._preferred

    def prefer(self, piece: int) -> None:
        """Start the next menu with this piece, if it may act."""
        self._preferred = piece
        self.picked, self._actor, self.phase_and_side = piece, 0, None

    def pick(self, piece: int) -> None:
        """Make this the piece whose commands are on offer. 0 picks none."""
        self._fetch_menu(piece, False)

    def when_offered(self, then: Callable[[], object]) -> None:
        """Call `then` once the picked piece's menu has arrived, unless another is picked first."""
        if self.menu:
            then()
        else:
            self._on_menu.append(then)

    def aim_or_pick(self, piece: int) -> None:
        """Aim at it if it is a target and has no go of its own to take, and otherwise pick it."""
        if can_aim_at(self.armed, piece) and piece not in self.waiting:
            self.aim(piece)
        else:
            self.pick(piece)

    def pick_next(self, step: int = 1) -> None:
        """Pick the next piece that has yet to act or, with -1, the one before.

        Where only the piece that is acting may be picked, that ends its action.
        """
        if waiting := self.waiting:
            place = waiting.index(self.picked) if self.picked in waiting else -max(step, 0)
            self.pick(waiting[(place + step) % len(waiting)])
        elif self.menu and self.menu.one_by_one and self.ending and self._actor:
            self.choose(self.ending)

    def choose(self, command: Command) -> None:
        """Give a command that is complete, and arm any other."""
        if needs_input(command):
            self.arm(command)
        else:
            self._submit(command.order)

    def arm(self, command: Command | None) -> None:
        """Make this the command to complete, aimed at its best target unless it has one."""
        self.armed, self.at, self.values, self.checked = command, None, {}, None
        self.helpers = command.order.others if command else ()
        aims = command.aims if command else ()
        self._odds.drop()
        self.chances = {aim.piece: aim.chance for aim in aims if aim.chance is not None}
        if not can_aim_at(command, self.target):
            self.target = max(aims, key=lambda aim: aim.chance or 0).piece if aims else 0
        self.changed.emit()
        self._check_order()

    def aim(self, piece: int) -> None:
        """Make this piece the armed command's target, if it can be."""
        if piece != self.target and can_aim_at(self.armed, piece):
            self.target = piece
            self._check_order()

    def point_at(self, at: Point | None) -> None:
        """Try the armed command at this point, if it takes one."""
        if self.armed and self.armed.spots and at != self.at:
            self.at = at
            self._check_order()

    def fill_in(self, values: Mapping[str, Value]) -> None:
        """Take the values of the armed command's form."""
        self.values = dict(values)
        self._check_order()
        self._find_chances()

    def toggle_helper(self, piece: int) -> None:
        self.set_helpers({*self.helpers} ^ {piece})

    def toggle_all_helpers(self) -> None:
        """Have all join in who can or, if they have, none."""
        self.set_helpers(() if {*self.joinable} == {*self.helpers} else self.joinable)

    def set_helpers(self, pieces: Collection[int]) -> None:
        """Have those of the pieces join in who can, and no others."""
        self.helpers = tuple(sorted({*pieces} & {*self.joinable}))
        self._check_order()

    def back_out(self) -> None:
        """Break up the group, or else disarm the command, or else let go of the piece."""
        if self.group:
            self.set_helpers(())
        elif self.armed and self.armed is self.ending:
            self.arm(usual_command(self.offered, self.pieces))
        elif self.armed:
            self.arm(None)
        else:
            self.pick(0)

    def give(self) -> None:
        """Submit the armed command's order, if it has all that it needs."""
        order, group = self.order, self.group

        def submit(checked: CheckedOrder) -> None:
            if checked.refusal:
                self._show_checked(checked)
            elif group:
                self._submit_group(checked.order, group)
            else:
                self._submit(checked.order)

        if order and self.armed and self.armed.spots:
            self._check(order, submit, self._giving)
        elif order:
            self._submit(order)

    def end_unless_forfeiting(self) -> None:
        """End the go. If any piece would lose its own by that, only arm the ending."""
        if self.ending and self.ending.forfeits:
            self.arm(self.ending)
        elif self.ending:
            self.choose(self.ending)

    def toggle_override(self) -> None:
        """Switch between the side's commands and the umpire's."""
        self.overriding = not self.overriding and self.menu is not None
        self._fetch_menu(self.picked, False)

    def _fetch_menu(self, wanted: int, move_on: bool) -> None:
        """Ask for a piece's menu.

        With `move_on`, it is the first from `wanted` that has yet to act.
        """
        moment, engine, overriding = self.moment, self._engine, self.overriding
        first = wanted + 1 if wanted == self._last_actor else wanted
        insist = first == self._preferred
        self._checks.drop()
        self._on_menu.clear()
        if moment is None:
            self._menus.drop()
            self._show_menu(wanted, None)
            return

        def work(_: Progress) -> tuple[int, Menu]:
            assert isinstance(moment.question, OrderRequest)
            picked = wanted if overriding and wanted else moment.question.actor or wanted
            if move_on and not moment.question.actor:
                picked = next_to_act(engine.menu(moment, 0), moment.picture, first, insist)
            return picked, engine.menu(moment, picked)

        self._menus.start(work, lambda found: self._show_menu(*found))
        if self._menus.busy:
            self._show_menu(wanted, None)

    def _show_menu(self, picked: int, menu: Menu | None) -> None:
        self.picked, self.menu, self.target = picked, menu, 0
        self.arm(usual_command(self.offered, self.pieces))
        while menu and self._on_menu:
            self._on_menu.pop(0)()

    def _check_order(self) -> None:
        if order := self.order:
            self._check(order, self._show_checked, self._checks)
        else:
            self._checks.drop()
        if not (self.moment and order) or self._checks.busy:
            self._show_checked(None)

    def _check(
        self, order: Order, then: Callable[[CheckedOrder], None], runner: TaskRunner
    ) -> None:
        """Check the order at its point or, if that is refused, at the legal place that is meant."""
        moment, engine, armed = self.moment, self._engine, self.armed
        if moment and armed:
            runner.start(lambda _: check_nearest(engine, moment, armed, order), then)

    def _find_chances(self) -> None:
        moment, order, engine = self.moment, self.order, self._engine
        if moment and order and self.armed:
            targets = [aim.piece for aim in self.armed.aims if aim.chance is not None]
            order = replace(order, others=self.armed.order.others)
            self._odds.start(lambda _: engine.chances(moment, order, targets), self._show_chances)
            if self._odds.busy:
                self._show_chances({})

    def _show_chances(self, chances: dict[int, float]) -> None:
        self.chances = chances
        self.chances_changed.emit()

    def _show_checked(self, checked: CheckedOrder | None) -> None:
        self.checked = checked
        self.order_checked.emit()
