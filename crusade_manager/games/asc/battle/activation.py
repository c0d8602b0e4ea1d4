"""A figure in the midst of an action or a reaction: what it may still do, and at what cost."""

from collections.abc import Callable, Sequence, Set
from functools import cached_property

from crusade_manager.battle.offers import plan_if_legal
from crusade_manager.battle.orders import Order, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.games.asc.battle.aiming import BoardAttack, LineOfFire
from crusade_manager.games.asc.battle.kits import Kit
from crusade_manager.games.asc.battle.limits import feels_cortex
from crusade_manager.games.asc.battle.paths import MoveRange, move_range
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import ACT, REACT, ActionRequest
from crusade_manager.games.asc.battle.squares import ANY_FACING, first_facing
from crusade_manager.games.asc.battle.state import Action, Figure, Mode
from crusade_manager.games.asc.ship import mask_of

CHARGE_BONUS = 2
ATTACKS = frozenset(("snap", "aim", "throw", "bomb", "fight", "leap", "detonate"))
_READY = frozenset(("aim", "throw", "bomb", "overwatch", "activate"))
_MOVES = frozenset(("move", "face", "cover", "dive"))
_REACTIONS = frozenset(("snap", "fight", "detonate", "lunge", "face", "duck", "dive"))
_VERBS_BY_MODE: dict[Mode, frozenset[str]] = {
    "act": ATTACKS | _READY | _MOVES | {"door", "reload", "deactivate", "teleport-out"},
    "react": _REACTIONS,
    "overwatch": _REACTIONS | {"aim", "throw"},
    "dive": frozenset(("dive",)),
    "re-aim": frozenset(("snap",)),
}
_BLIP_VERBS = frozenset(("move", "face", "door", "overwatch", "teleport-out"))
_FORBIDDEN: dict[str, Set[str]] = {
    "blinded": ATTACKS | {"overwatch"},
    "no-reloads": {"reload"},
    "shock-timid": {"fight", "detonate"},
    "shock-rooted": {"move", "cover", "lunge", "duck", "dive", "fight", "aim", "throw"},
    "rage-reckless": _READY,
    "rage-charge": _READY | {"snap"},
    "phased": ATTACKS | {"overwatch", "cover", "door", "dive", "lunge", "activate"},
    "threw": {"snap", "aim"},
    "never-prone": {"dive"},
    "leap": {"fight"},
}
"""The verbs that each mark, effect and trait rules out."""


class ActionPlan(PlannedOrder, kw_only=True):
    """The plan of one order within an action or a reaction."""

    cost: int = 0
    """In squares of movement, with any turn."""
    facing: int | None = None
    """The way in which the model must turn first."""
    attack: BoardAttack | None = None
    door: int = 0
    """The square of a door that it works. Enemies who see that are alerted."""
    steps: bool = False
    """It enters a square, which alerts the enemies next to it."""
    walks: bool = False
    """It is a move, which pays and alerts square by square."""
    ends: bool = False
    """It is the last of its action."""


class Activation:
    """A figure with its action or reaction. Without one, it is about to begin an action."""

    def __init__(self, position: Position, figure: Figure, action: Action | None = None) -> None:
        if action is None:
            free = ANY_FACING if figure.where == "entry" else 1 << figure.facing
            action = Action(figure.id, used=figure.spent, free=free)
        self.position, self.figure, self.action = position, figure, action
        self.reacting = action.mode != "act"

    @property
    def kit(self) -> Kit:
        return self.position.kit(self.figure)

    @cached_property
    def request(self) -> ActionRequest:
        """The request for its next order."""
        kind = REACT if self.reacting else ACT
        return ActionRequest(self.figure.side, kind, self.figure.id, action=self.action)

    def verbs(self) -> frozenset[str]:
        """The verbs that it may use, if their other conditions are met."""
        figure, verbs = self.figure, _VERBS_BY_MODE[self.action.mode]
        if figure.prone:
            return frozenset(("stand",))
        if figure.where == "entry":
            return verbs & {"move", "door", "reload"}
        if self.action.dying:
            return frozenset(("move", "fight"))
        if self.position.is_blip(figure):
            return _BLIP_VERBS
        for limit in (*figure.condition.marks, *figure.effects, *self.kit.traits):
            if limit in _FORBIDDEN:
                verbs -= _FORBIDDEN[limit]
        return verbs

    def squares_left(self, firing: bool = False) -> int:
        """The movement that it has left. A charge has two squares more, but fires no shot."""
        action, speed, marks = self.action, self.kit.speed, self.figure.condition.marks
        if "blinded" in marks:
            speed = 0 if "stumbled" in self.figure.effects else min(speed, 1)
        elif not (
            firing or action.fired or "spiked" in marks or self.position.is_blip(self.figure)
        ):
            speed += CHARGE_BONUS
        return (min(speed, action.cap) if action.cap else speed) - action.used

    def move_range(self, sparing: int = 0) -> MoveRange:
        """Where it can move to, and have `sparing` squares left."""
        return move_range(self.position, self.figure, self.action, self.squares_left() - sparing)

    def step_squares(self, verb: str) -> int:
        """The squares of a single step: to take "cover", "lunge" forward, "duck" back or "dive"."""
        position, figure, own = self.position, self.figure, mask_of(self.figure.squares)
        room = position.standing_room(figure) & ~position.feared_by(figure)
        if verb == "lunge":
            return position.squares.ahead(own, figure.facing, position.terrain.clear) & room
        if verb == "cover":
            shared = position.held[figure.side] & ~position.full
            return 0 if figure.half else position.squares.around(own, 0) & (room | shared)
        # In its own action, a model dives only after a step.
        may_dive = not self.kit.unmanoeuvrable and (self.reacting or self.action.stepped)
        if verb == "dive" and not may_dive:
            return 0
        if figure.half:
            # It ducks or dives onto one of its two squares that it could have to itself.
            deadly = 0 if position.standing_room(figure) & position.cysts else position.cysts
            return own & ~position.full & ~deadly
        return own | position.beside(own) & room if verb == "dive" else 0

    def line_to(self, squares: Sequence[int], most: int) -> LineOfFire:
        """The best line to any of the squares, at most so long. Refuses if it can use none."""
        position, figure, lines = self.position, self.figure, []
        for a in figure.squares:
            for b in squares:
                if 0 < (gap := position.squares.gap(a, b)) <= most and position.has_line(a, b):
                    arcs = position.squares.arcs(a, b)
                    free = arcs & self.action.free
                    facing = first_facing(free or arcs, figure.facing)
                    lines.append(LineOfFire(0 if free else 1, gap, facing, a, b))
        if not lines:
            raise Refusal("it is out of sight or out of range")
        best = min(lines)
        if best.turn and (self.reacting or self.action.dying):
            raise Refusal("it is outside the fire arc")
        return best

    def spending(self, cost: int, do: Callable[[], object], firing: bool = False) -> ActionPlan:
        """The plan of something that costs movement. Refuses if too little is left."""
        if not self.reacting and cost > self.squares_left(firing):
            raise Refusal("it has too little movement left")
        return ActionPlan(lambda _: do(), lambda: self.cost_preview(cost), cost=cost)

    def readying(self, do: Callable[[], object], turn: int = 0) -> ActionPlan:
        """The plan of something that takes the whole action. Refuses if too much is used."""
        if not (self.reacting or self.action.can_ready(turn)):
            raise Refusal("that needs an action of its own, with at most one square of movement")
        return ActionPlan(lambda _: do(), lambda: self.cost_preview(turn), cost=turn, ends=True)

    def cost_preview(self, cost: int = 0) -> Preview:
        """The preview of an order that is no attack: its cost, and any roll that comes first."""
        text = f"Costs {counted(cost, 'square')}." if cost else ""
        rolls = not self.position.state.action and feels_cortex(self.position, self.figure)
        warning = "The Energy Cortex is near: it must first roll 4 or more."
        return Preview(text=text, working=(warning,) if rolls else ())

    def order(self, verb: str, target: int = 0, option: str = "", cell: int = 0) -> Order:
        """An order for this figure, legal or not."""
        at = self.position.ship.point(cell) if cell else None
        return Order(verb, self.figure.id, target, at, option)

    def reloads(self) -> list[Order]:
        """An order to reload each empty magazine."""
        return [self.order("reload", option=magazine) for magazine in self.figure.empty]

    def plan(self, order: Order) -> ActionPlan | None:
        """The order's plan, or None if the figure cannot carry it out."""
        plan = plan_if_legal(self.position, self.request, order)
        return plan if isinstance(plan, ActionPlan) else None

    def first_legal(self, *orders: Order) -> Order | None:
        """The first of the orders that the figure can carry out, if any."""
        return next(filter(self.plan, orders), None)

    def carry_out(self, order: Order | None = None) -> None:
        """Carry out a legal order. Without one, its side is asked for one."""
        position, table = self.position, self.position.table
        position.planned(self.request, order or table.order(self.request)).do(table)
