"""A battle's state, with the queries and the small changes that every order needs."""

from math import dist, hypot

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Changes, Disc, Mover
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.planning import BasePosition, PlannedOrder
from crusade_manager.battle.table import Attack, Fall, Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import checked_values
from crusade_manager.games.crusade.battle.attack_dice import AttackDice
from crusade_manager.games.crusade.battle.context import BattleContext
from crusade_manager.games.crusade.battle.profiles import BattleProfile, Combatant, altered
from crusade_manager.games.crusade.battle.requests import REACT
from crusade_manager.games.crusade.battle.state import FRESH_WOUND, Activation, Figure, State
from crusade_manager.games.crusade.battle.terrain import Cover

ENTRY_REACH = 3
"""How near to a forced entry a model must be to use it."""
MOVE_VERBS = ("move", "step", "ladder", "scrabble", "jump", "hang", "reveal")
"""The orders that are part of moving, which are all that a blip can be given."""


class Position(BasePosition):
    """A battle's state with its queries. `position[piece]` is the figure with that id."""

    state: State
    table: Table
    """It is set only while a stage is being played."""

    def __init__(self, context: BattleContext["Position"], state: State) -> None:
        self.context, self.state, self.figures = context, state, state.figures
        self.rules, self.has_board = context.rules, context.has_board
        self.terrain = context.terrain(state.changes)
        self.ambushers: list[Figure] = []
        """Those that have revealed themselves by attacking, during the order under way."""

    def plan(self, request: OrderRequest, order: Order) -> PlannedOrder:
        if order.values:
            checked_values(self.context.order_fields, order.values)
        verb = self.context.verbs.get(order.verb)
        if verb is None:
            raise Refusal("there is no such order")
        if request.kind not in verb.kinds:
            raise Refusal("that order cannot be given now")
        return verb.plan(self, request, order)

    def why_not_now(self, request: OrderRequest, figure: Figure, verb: str) -> str:
        """Why a figure may not be given an order with this verb, whatever its details, or ""."""
        if figure.is_blip and verb not in MOVE_VERBS and verb != "done":
            return "a blip can only move"
        if request.actor == figure.id:
            return ""
        if request.actor:
            return f"it is for {self[request.actor].name} to act"
        if figure.side != self.acting_side(request):
            return "that is not your model"
        if self.interrupts(verb):
            return ""
        if figure.activation.over:
            return "it has no turn now"
        if self.is_automatic(figure) != (verb == "loose"):
            return "only a Mindless model is let loose, and it takes no other order"
        return ""

    def acting_side(self, request: OrderRequest) -> int:
        """The side whose models a request is about, which may be the neutral one."""
        return request.side if request.kind == REACT else self.state.side

    def interrupts(self, verb: str) -> bool:
        """Whether a verb may be used in an enemy's turn, and by a model that has had its own."""
        return REACT in self.context.verbs[verb].kinds

    def is_automatic(self, figure: Figure) -> bool:
        """Whether the app gives a player's model its orders, as on a board for a Mindless one."""
        return self.has_board and figure.side != NEUTRAL and self.has(figure, "mindless")

    def change_board(self, changes: Changes) -> None:
        self.state.changes = changes
        self.terrain = self.context.terrain(changes)

    def figure(self, piece: int) -> Figure | None:
        return self.figures[piece - 1] if 0 < piece <= len(self.figures) else None

    def __getitem__(self, piece: int) -> Figure:
        return self.figures[piece - 1]

    def add_neutral(self, key: str, name: str, worth: int) -> Figure:
        """Add a figure of the type `key` that belongs to no player, and return it."""
        piece = len(self.figures) + 1
        self.figures.append(
            Figure(id=piece, side=NEUTRAL, team=NEUTRAL, profile_key=key, name=name, worth=worth)
        )
        return self[piece]

    def live(self) -> list[Figure]:
        """The figures that are in the fight."""
        return [f for f in self.figures if not f.health.out]

    def live_of(self, side: int) -> list[Figure]:
        """One side's figures that are in the fight."""
        return [f for f in self.figures if f.side == side and not f.health.out]

    def foes(self, figure: Figure) -> list[Figure]:
        team = figure.team
        return [f for f in self.figures if f.team != team and not f.health.out]

    def foe_ids(self, figure: Figure) -> list[int]:
        return [foe.id for foe in self.foes(figure)]

    def friends(self, figure: Figure) -> list[Figure]:
        team = figure.team
        return [f for f in self.figures if f.team == team and not f.health.out and f is not figure]

    def foe(self, figure: Figure, piece: int) -> Figure:
        """The enemy with this id. Refuses a friend, or one that is out of the fight."""
        other = self.figure(piece)
        if other is None or other.team == figure.team or other.health.out:
            raise Refusal("the target must be an enemy")
        return other

    def profile(self, figure: Figure) -> BattleProfile:
        """A figure's profile as it is now, without the weapons or the mount that it has lost."""
        profile = self.context.profiles[figure.profile_key]
        if figure.faults or figure.mount or figure.hits:
            without = "mount" if figure.mount else ""
            return altered(profile, tuple(figure.faults), without, figure.hits)
        return profile

    def has(self, figure: Figure, ability: str) -> bool:
        return ability in self.context.profiles[figure.profile_key].abilities

    def combatant(self, figure: Figure) -> Combatant:
        fresh = figure.health.wounded and FRESH_WOUND in figure.used
        latched, helps = figure.latcher > 0, self.context.injuries_help
        return Combatant(self.profile(figure), figure.health, latched, fresh, helps)

    def carrier_of(self, load: Figure) -> Figure | None:
        return next((f for f in self.figures if f.load == load.id), None)

    def is_laden(self, figure: Figure) -> bool:
        """Whether its load slows it. One that is smaller than it does not."""
        load = self.figure(figure.load)
        return load is not None and self.profile(load).size >= self.profile(figure).size

    def new_activation(self, figure: Figure, shamble: int | None = None) -> Activation:
        """A whole turn for a figure. `shamble` is the move rolled for its side's shamblers."""
        if figure.is_blip:
            return self.rules.blip_activation()
        profile = self.profile(figure)
        pace = shamble if shamble is not None and "shamble" in profile.abilities else profile.move
        return self.rules.new_activation(profile, figure, pace, self.is_laden(figure))

    def gap(self, a: Figure, b: Figure) -> float:
        """The inches from base to base. In a companion game it is always 0."""
        if self.terrain.grid:
            return self.terrain.grid.gap(a.at, b.at)
        across = dist(a.at, b.at) - 1
        if across < 0:
            across = 0
        return across if a.height == b.height else hypot(across, a.height - b.height)

    def flame_reaches(self, a: Figure, b: Figure, length: float) -> bool:
        """Whether a template is long enough. It is measured in inches even on a grid."""
        return dist(a.at, b.at) - 1 < length if self.terrain.grid else self.gap(a, b) <= length

    def touching(self, a: Figure, b: Figure) -> bool:
        if dist(a.at, b.at) > 1.5:
            return False
        if a.height and a.height == b.height:
            return self.gap(a, b) <= 0.1
        rise = a.height - b.height
        return not self.has_board or self.terrain.ground.touching(a.at, b.at, 1, rise)

    def cover(self, viewer: Figure, target: Figure) -> Cover | None:
        """The cover that a target has from a viewer, or None if it is out of sight."""
        return self.terrain.cover(viewer.at, viewer.height, target.at, target.height)

    def sees(self, viewer: Figure, target: Figure) -> bool:
        return self.cover(viewer, target) is not None

    def building_of(self, figure: Figure) -> int | None:
        """The index of the building that a figure is in."""
        return self.terrain.building_at(figure.at, figure.height)

    def bases(self, near: Point, within: float, height: float, but: Figure) -> list[Disc]:
        """The bases near a point on one level, apart from one figure's."""
        close = (f for f in self.figures if dist(f.at, near) < within and f is not but)
        return [(*f.at, 0.5) for f in close if not f.health.out and f.height == height]

    def room_for(self, figure: Figure, at: Point, height: float) -> bool:
        """Whether no other base is there."""
        for f in self.figures:
            if dist(f.at, at) < 0.98 and f.height == height and not (f.health.out or f is figure):
                return False
        return True

    def place_near(self, figure: Figure, at: Point, height: float = 0) -> None:
        """Put a figure down as near to a point as there is room."""
        if self.has_board:
            ground, taken = self.terrain.ground, self.bases(at, 14, height, figure)
            places = ground.places_near(ground.snap(at), taken=taken, within=12, height=height)
            self.put(figure, next(places, figure.at), height)

    def put(self, figure: Figure, at: Point, height: float) -> None:
        """Put a figure at a point, with whatever it carries."""
        figure.at, figure.height = at, height
        if figure.load:
            self[figure.load].at, self[figure.load].height = at, height

    def mover(self, figure: Figure, buildings: tuple[int, ...], grounded: bool = False) -> Mover:
        """How a figure gets about if it may enter `buildings`. If `grounded`, it does not fly."""
        terrain, profile = self.terrain, self.context.profiles[figure.profile_key]
        if terrain.grid:
            stuck = "trot" in profile.abilities and not profile.flies
            hatch = None if stuck else min(profile.move, 6)
            return terrain.mover(profile.flies, (), self.rules.bulky(profile), hatch)
        return terrain.mover(profile.flies and not grounded, buildings, False, 0)

    def buildings_open_to(self, figure: Figure) -> tuple[int, ...]:
        """The buildings that a figure may walk into, on a move that starts where it stands."""
        near = self.terrain.buildings_beside(figure.at)
        if not near:
            return ()
        within = self.building_of(figure)
        near += self.terrain.sectors[within] if within is not None else ()
        return tuple(n for n in near if n == within or self.may_enter(figure, n))

    def is_sealed(self, figure: Figure, building: int | None) -> bool:
        """Whether a building has no way in from above for a figure: a bunker has none for any."""
        barred = self.rules.big_models_barred and self.context.profiles[figure.profile_key].big
        return building is not None and (barred or self.terrain.is_bunker(building))

    def entries_near(self, figure: Figure, building: int) -> list[tuple[int, Point]]:
        """The forced entries into a building that a figure is near enough to use."""
        entries = (entry for entry in self.state.entries if entry[0] == building)
        return [entry for entry in entries if dist(entry[1], figure.at) <= ENTRY_REACH + 0.5]

    def may_enter(self, figure: Figure, building: int) -> bool:
        """Whether a figure that is beside a building may go in."""
        if self.state.entries and self.entries_near(figure, building):
            return True
        if self.rules.big_models_barred and self.context.profiles[figure.profile_key].big:
            return False
        teams = self.teams_in(building)
        return not teams or figure.team in teams

    def teams_in(self, building: int) -> set[int]:
        holds = self.terrain.features[building].holds
        return {f.team for f in self.live() if holds(f.at) and self.building_of(f) == building}

    def seat(self, side: int) -> int:
        """Who answers for a side. On a real table, the first player moves the neutral models."""
        return 0 if side == NEUTRAL and not self.has_board else side

    def dice(self, figure: Figure) -> Table:
        """The table, with the figure's side to roll and to choose."""
        self.table.side = self.seat(figure.side)
        return self.table

    def attack_dice(self, attacker: Figure, defender: Figure) -> AttackDice:
        ours, theirs = self.seat(attacker.side), self.seat(defender.side)
        return AttackDice(self.table, {"attacker": ours, "defender": theirs})

    def say(self, figure: Figure, text: str, *values: object) -> None:
        """Add a line to the log, beginning with the figure's name."""
        if self.table.narrating:
            self.dice(figure).say("{} " + text, figure.name, *values)

    def say_attack(self, figure: Figure, target: Figure, text: str, *values: object) -> None:
        """Log the line that begins an attack, as `say` does."""
        if self.table.narrating:
            attack = Attack(figure.id, target.id, target.at if self.has_board else None)
            self.dice(figure).tell(attack, "{} " + text, figure.name, *values)

    def say_fall(self, figure: Figure, by: Figure | None, words: str) -> None:
        """Log the line in which a figure is taken out, as `say` does."""
        if self.table.narrating:
            fall = Fall(figure.id, figure.at if self.has_board else None, by.id if by else 0)
            self.dice(figure).tell(fall, "{} {}.", figure.name, words)

    def act_out_of_turn(
        self, figure: Figure, activation: Activation, seat: int | None = None
    ) -> None:
        """Let a figure act until it has spent `activation`. Its own side is asked, or `seat`."""
        own, figure.activation = figure.activation, activation
        side = self.seat(figure.side) if seat is None else seat
        while not self.is_spent(figure):
            if self.obey(self.table, OrderRequest(side, activation.kind, figure.id)).verb == "done":
                break
        figure.activation = own
        if figure.health.out:
            own.over = True

    def is_spent(self, figure: Figure) -> bool:
        """Whether nothing is left of a figure's activation."""
        activation = figure.activation
        if activation.over or figure.health.out or self.state.verdict:
            return True
        if activation.can_act or activation.left >= 1 or activation.cards:
            return False
        if not (activation.free_melee or activation.fought):
            return True
        unfought = (foe for foe in self.foes(figure) if foe.id not in activation.fought)
        return all(self.gap(figure, foe) > 3 for foe in unfought)
