"""The position: a battle's state, with the questions that every rule asks of it."""

from collections.abc import Callable, Iterable
from math import dist, hypot
from typing import Any, Self, TypeVar, TypeVarTuple

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Disc, Grid, Ground, ground_of
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.planning import BasePosition, PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Option
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed
from crusade_manager.games.iten.battle.cards import StatCard, add_card
from crusade_manager.games.iten.battle.context import BattleContext
from crusade_manager.games.iten.battle.scenario_rules import Goal
from crusade_manager.games.iten.battle.state import GONE, LIVE, Figure, State
from crusade_manager.games.iten.combat.strikes import TRUE_GRIT, is_immune_to_powers
from crusade_manager.games.iten.profiles import Attack, Effect, Profile

T = TypeVar("T")
Args = TypeVarTuple("Args")
NOWHERE = (0.0, 0.0)
TOUCH = 0.25
"""Friends with no more than this between their bases are in contact."""
NOBODY = Option("0", "Nobody")


class Position(BasePosition):
    """A battle's state with its queries, and the means to place its pieces."""

    state: State

    def __init__(self, context: BattleContext["Position"], state: State) -> None:
        self.context, self.state = context, state
        self.figures, self.cards = state.figures, context.cards
        self.scenario, self.has_board = context.scenario, context.has_board
        self.sides = range(len(context.names))
        self.on_grid = context.board.grid
        self.vehicles: list[Figure] = []
        for figure in state.figures:
            if (self.cards.get(figure.card) or add_card(self.cards, figure.card)).vehicle:
                self.vehicles.append(figure)
        self._cache: dict[object, Any] | None = None
        self._sort_by_side()
        self.refresh_terrain()

    def _sort_by_side(self) -> None:
        """Note each side's figures and the others', so that a query looks at only those."""
        sides = (*self.sides, NEUTRAL)
        self._own = {side: [f for f in self.figures if f.side == side] for side in sides}
        self._rivals = {side: [f for f in self.figures if f.side != side] for side in sides}

    def add(self, figure: Figure) -> None:
        """Bring a figure that is in no list into the battle."""
        self.figures.append(figure)
        self._sort_by_side()

    def change_side(self, figure: Figure, side: int) -> None:
        """Put a figure under another side's command. Nothing else may set `Figure.side`."""
        figure.side = side
        self._sort_by_side()

    def refresh_terrain(self) -> None:
        """Work out the ground and sight afresh, after terrain changes or a vehicle moves."""
        self.ground: Ground = ground_of(self.context.board, self.state.changes)
        self.blockers = [self.disc(vehicle) for vehicle in self.vehicles if vehicle.at]
        known, now = self.context.views, (self.ground, *self.blockers)
        self.views = known.get(now) or {}
        known.clear()
        known[now] = self.views

    @property
    def grid(self) -> Grid:
        """The ground, for a rule that applies only on a hulk."""
        assert isinstance(self.ground, Grid)
        return self.ground

    def card(self, figure: Figure) -> StatCard:
        return self.cards[figure.card]

    def change_card(self, figure: Figure, change: str) -> None:
        """Give a figure the card that a change, such as `POSSESSED`, makes of its own."""
        figure.card += f"|{change}"
        add_card(self.cards, figure.card)

    def profile(self, figure: Figure) -> Profile:
        return self.cards[figure.card].profile

    def points(self, figure: Figure) -> int:
        return self.cards[figure.card].points

    def grit_profile(self, figure: Figure) -> Profile:
        """The figure's profile for a Grit roll, which True Grit improves."""
        if self.affected_by(figure, "true-grit"):
            return replace(self.profile(figure), grit=TRUE_GRIT)
        return self.profile(figure)

    def power_inches(self, psyker: Figure, effect: str) -> int:
        """The range or radius of one of a psyker's powers, or 0 if it lacks that power."""
        return next((p.inches for p in self.profile(psyker).powers if p.effect == effect), 0)

    def mounted_guns(self, vehicle: Figure) -> list[Attack]:
        """A vehicle's guns that still work, with an item for each copy."""
        guns = self.card(vehicle).guns
        return [gun for gun in guns for _ in range(gun.count - vehicle.broken.count(gun.weapon))]

    def is_vehicle(self, figure: Figure) -> bool:
        return self.cards[figure.card].vehicle is not None

    def on_foot(self, figure: Figure) -> bool:
        return not (figure.aboard or self.cards[figure.card].vehicle)

    def can_strike(self, figure: Figure) -> bool:
        """Whether it can strike a blow, as neither a vehicle nor a fallen figure can."""
        return figure.status == "ready" and not self.cards[figure.card].vehicle

    def has(self, figure: Figure, effect: Effect) -> bool:
        return effect in self.cards[figure.card].unit.effects

    def side_name(self, side: int) -> str:
        return self.context.names[side] if side >= 0 else "The neutral forces"

    def distance_text(self, inches: float) -> str:
        """A distance as the players read it: 6.5", or on a hulk 6 squares."""
        return counted(int(inches), "square") if self.on_grid else f'{round(inches, 1):g}"'

    def figure(self, number: int) -> Figure:
        """The figure with this id. Refuses an id that no figure has."""
        if not 0 < number <= len(self.figures):
            raise Refusal("choose a figure")
        return self.figures[number - 1]

    def leader(self, side: int) -> Figure:
        return self.figure(self.state.leaders[side])

    def names(self, numbers: Iterable[int]) -> str:
        """The figures with these ids, as a sentence lists them."""
        return listed(self.figure(number).name for number in numbers)

    def first_waiting(self) -> Figure | None:
        """The first figure that has yet to act."""
        for figure in self.figures:
            if not figure.done:
                return figure
        return None

    def others_waiting(self, figure: Figure) -> list[Figure]:
        """The other figures that have yet to act, all of the side whose go it is."""
        return [f for f in self.figures if not f.done and f is not figure]

    def friends(self, side: int) -> list[Figure]:
        """The side's figures in play, with its vehicles and those aboard them."""
        return [f for f in self._own[side] if f.status in LIVE]

    def foes(self, side: int) -> list[Figure]:
        """The other sides' pieces that can be attacked. The list must not be changed."""
        known = self._cache
        if known and side in known:
            return known[side]  # type: ignore[no-any-return]
        foes = [f for f in self._rivals[side] if f.status in LIVE and not f.aboard]
        if known is not None:
            known[side] = foes
        return foes

    def foe(self, figure: Figure, number: int) -> Figure:
        """The enemy of `figure` with this id. Refuses one that cannot be attacked."""
        target = self.figure(number)
        if target.side == figure.side or target.status not in LIVE or target.aboard:
            raise Refusal(f"{target.name} is not an enemy that can be attacked")
        return target

    def riders(self, vehicle: Figure) -> list[Figure]:
        return [f for f in self.figures if f.aboard == vehicle.id]

    def able_riders(self, vehicle: Figure) -> list[Figure]:
        """Those aboard a vehicle who can drive it or fire from it this turn."""
        return [f for f in self.riders(vehicle) if f.status == "ready" and not f.drained]

    def has_moved(self, figure: Figure) -> bool:
        """Whether a figure, or the vehicle that it is aboard, has moved this turn."""
        return figure.moved or (figure.aboard > 0 and self.piece_of(figure).moved)

    def has_whole_crew(self, vehicle: Figure) -> bool:
        """Whether it has the hands to move and fire a mounted weapon in one turn."""
        return len(self.able_riders(vehicle)) >= self.card(vehicle).crew

    def touching(self, figure: Figure) -> list[Figure]:
        """The enemies in base contact with a figure."""
        return [self.figures[number - 1] for number in figure.contacts] if figure.contacts else []

    def in_melee(self, figure: Figure) -> bool:
        """Whether it is in melee. A vehicle neither is, nor holds anyone in one."""
        if not (figure.contacts and self.vehicles):
            return bool(figure.contacts)
        if not self.cards[figure.card].vehicle:
            for number in figure.contacts:
                if not self.cards[self.figures[number - 1].card].vehicle:
                    return True
        return False

    def piece_of(self, figure: Figure) -> Figure:
        """The piece on the board: itself, or the vehicle that it is aboard."""
        return self.figures[figure.aboard - 1] if figure.aboard else figure

    def spot(self, figure: Figure) -> Point:
        """Where a figure is, or where the vehicle is that it is aboard."""
        return (self.figures[figure.aboard - 1].at if figure.aboard else figure.at) or NOWHERE

    def disc(self, figure: Figure) -> Disc:
        """A figure's base, as its middle and its radius."""
        return (*self.spot(figure), self.cards[figure.card].radius)

    def gap(self, a: Figure, b: Figure) -> float:
        """The distance from base edge to base edge. It is 0 on a real table."""
        if a.aboard or b.aboard:
            a, b = self.piece_of(a), self.piece_of(b)
        if a.at is None or b.at is None:
            return 0
        if self.on_grid:
            return self.ground.gap(a.at, b.at)
        across = dist(a.at, b.at) - self.cards[a.card].radius - self.cards[b.card].radius
        return hypot(across if across > 0.0 else 0.0, a.height - b.height)

    def within(self, a: Figure, b: Figure, inches: float = TOUCH) -> bool:
        """Whether two figures are so near. On a real table they always are."""
        return self.gap(a, b) <= (max(inches, 1) if self.on_grid else inches)

    def disengage(self, figure: Figure) -> None:
        """End all of a figure's base contacts."""
        for foe in self.touching(figure):
            foe.contacts = tuple(number for number in foe.contacts if number != figure.id)
        figure.contacts = ()

    def place(self, figure: Figure, at: Point | None, height: float = 0) -> None:
        """Put a piece down, or lift it, and work out afresh whom it touches."""
        if figure.contacts:
            self.disengage(figure)
        figure.at, figure.height = at, height
        if self.cards[figure.card].vehicle:
            self.refresh_terrain()
        if at and figure.status in LIVE:
            for foe in self.foes_at(figure, at, height):
                self.engage(figure, foe)

    def foes_at(
        self, figure: Figure, at: Point, height: float, among: list[Figure] | None = None
    ) -> list[Figure]:
        """The enemies that it would touch there, of all of them or of those `among`."""
        touched, cards = [], self.cards
        for foe in self._rivals[figure.side] if among is None else among:
            if foe.at and dist(at, foe.at) < 2.6 and foe.status in LIVE:
                radii = cards[figure.card].radius + cards[foe.card].radius
                if self.ground.touching(at, foe.at, radii, height - foe.height):
                    touched.append(foe)
        return touched

    def engage(self, a: Figure, b: Figure) -> None:
        """Put two enemies in base contact."""
        if b.id not in a.contacts:
            a.contacts, b.contacts = (*a.contacts, b.id), (*b.contacts, a.id)

    def with_ability(self, side: int, effect: Effect) -> list[Figure]:
        """The side's standing figures that have an ability."""
        if effect not in self.context.effects:
            return []
        ready = [f for f in self._own[side] if f.status == "ready"]
        return [f for f in ready if effect in self.cards[f.card].unit.effects]

    def is_near(self, table: Table, figure: Figure, helper: Figure, near: bool, how: str) -> bool:
        """Whether a figure is close enough to a helper, as `near` says it is on a drawn board.

        On a real table the players are asked whether it is `how` to the helper.
        """
        if self.has_board or helper is figure:
            return near or helper is figure
        return table.confirm(f"Is {figure.name} {how} {helper.name}?", False)

    def immune_to_powers(self, figure: Figure) -> bool:
        """Whether an Untouchable, or its own nature, keeps every power off it."""
        if is_immune_to_powers(self.card(figure).unit):
            return True
        if "untouchable" not in self.context.effects or not self.has_board:
            return False
        return any(
            self.within(figure, other, 3 if self.has(other, "untouchable-aura") else TOUCH)
            for other in self.figures
            if other.status in LIVE and self.has(other, "untouchable")
        )

    def open_to_powers(self, figure: Figure) -> bool:
        """Whether a power can be put on it, as none can on a vehicle."""
        return not (self.immune_to_powers(figure) or self.is_vehicle(figure))

    def affected_by(self, figure: Figure, power: str) -> bool:
        """Whether a power is on a figure, and works on it."""
        return power in figure.spells and not self.immune_to_powers(figure)

    def is_carrying(self, figure: Figure) -> bool:
        """Whether it carries the scenario's prize, and so can neither charge nor shoot."""
        return bool(self.state.tokens) and self.state.tokens[0].bearer == figure.id

    def value(self, figure: Figure) -> float:
        """The points that it is worth to a bot to take this figure out, or to keep it."""
        return self.scenario.value(self, figure)

    def goal(self, figure: Figure) -> Goal | None:
        """Where the scenario wants a bot's figure to be, if anywhere."""
        return self.scenario.goal(self, figure)

    def own_figures(self, side: int) -> list[Figure]:
        """The figures of a side's list that it still commands, without its vehicles."""
        mine = (f for f in self.figures if f.side == side and f.origin and f.origin[0] == side)
        return [figure for figure in mine if not self.is_vehicle(figure)]

    def sides_in_play(self) -> list[int]:
        """The sides with a figure of their own still fighting, or yet to appear."""
        fighting = {
            f.side
            for f in self.figures
            if f.status not in GONE and f.origin and f.origin[0] == f.side
            if not self.cards[f.card].vehicle
        }
        return [side for side in self.sides if side in fighting]

    def actor(self, request: OrderRequest, order: Order) -> Figure:
        """The figure that an order is for, if it is waiting for one."""
        figure = self.figure(order.actor)
        if request.actor and figure.id != request.actor:
            raise Refusal(f"it is {self.figure(request.actor).name} who must act")
        if figure.done and not request.actor:
            raise Refusal(f"{figure.name} cannot act now")
        return figure

    def plan(self, request: OrderRequest, order: Order) -> PlannedOrder:
        verb = self.context.verbs.get(order.verb)
        if verb is None or request.kind not in verb.kinds:
            raise Refusal("that cannot be done now")
        if order.at and not (self.has_board and self.ground.inside(order.at)):
            raise Refusal("that is not on the board")
        return verb.plan(self, request, order)

    def next_order(self, table: Table, request: OrderRequest) -> tuple[Order, PlannedOrder]:
        self._cache = {}
        answer = super().next_order(table, request)
        self._cache = None
        return answer

    def cached(self, build: Callable[[Self, *Args], T], *args: *Args) -> T:
        """`build(self, *args)`. It is kept while an order is awaited, as nothing changes then."""
        if self._cache is None:
            return build(self, *args)
        key = build, args
        known: T | None = self._cache.get(key)
        if known is None:
            known = self._cache[key] = build(self, *args)
        return known

    def player_for(self, side: int) -> int:
        """The side that answers for a side. On a real table a player moves the neutrals."""
        return side if side >= 0 or self.has_board else self.state.initiative[0]

    def pick(
        self, table: Table, prompt: str, among: list[Figure], policy: Figure | None = None
    ) -> Figure | None:
        """The player's choice of one figure, or of nobody."""
        if not among:
            return None
        options = [*(Option(str(figure.id), figure.name) for figure in among), NOBODY]
        number = int(table.choose(prompt, options, str(policy.id) if policy else NOBODY.key))
        return self.figure(number) if number else None

    def pick_all(self, table: Table, prompt: str) -> list[Figure]:
        """The pieces that the players name, one at a time."""
        left = [f for f in self.figures if f.status in LIVE and not f.aboard]
        picked: list[Figure] = []
        while figure := self.pick(table, prompt + (" Anyone else?" if picked else ""), left):
            left.remove(figure)
            picked.append(figure)
        return picked
