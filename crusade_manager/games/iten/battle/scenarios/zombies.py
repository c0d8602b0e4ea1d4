"""Life is Cheap: a spy to be fetched from among fifty Plague Zombies."""

from collections.abc import Iterable
from math import dist
from types import MappingProxyType

from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.geometry.shapes import nearest_in
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.table import Table
from crusade_manager.core.words import counted
from crusade_manager.games.iten.battle.cards import card_of
from crusade_manager.games.iten.battle.move_range import MoveRange
from crusade_manager.games.iten.battle.orders.charges import charge_into
from crusade_manager.games.iten.battle.orders.deployment import DEPLOY_DEPTH, enter_near
from crusade_manager.games.iten.battle.places import central_building, room_near
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.scenario_rules import Goal, turns_field
from crusade_manager.games.iten.battle.scenarios.carrying import Carrying
from crusade_manager.games.iten.battle.state import Figure, Verdict
from crusade_manager.games.iten.profiles import UNARMED, Profile

PODS, POD_SIZE, SCENT_RANGE, RING = 10, 5, 9, 8
LURE_TURNS, DASH_TURNS, LURE_RING, HASTE = 5, 5, 21, 3
"""A bot's plan: its turns of luring, those kept for the dash, its circle's radius and its pull."""
ZOMBIE = Profile(
    name="Zombie",
    type_name="Plague Zombie",
    grit=2,
    fv=1,
    speed=-1,
    attacks=(replace(UNARMED, to_hit=1),),
    effects=frozenset(("immune-to-terror", "immune-to-powers")),
)


def _is_door_of(bunker: Feature, feature: Feature) -> bool:
    return feature.kind == "door" and bunker.holds(feature.middle, 0.1)


class LifeIsCheap(Carrying):
    """Life is Cheap, in which the prize is a spy, and neutral zombies guard him."""

    listing = Scenario(
        id="life-is-cheap",
        name="Life is Cheap",
        help="Fifty zombies surround a spy's bunker. The side that brings him home wins.",
        sides=(2, 3),
        fields=(turns_field(),),
    )
    prize = "spy"
    home_depth = DEPLOY_DEPTH
    neutrals = MappingProxyType({"zombie": card_of(ZOMBIE, 0)})
    middle: Point = (0, 0)
    entrance: Point = (0, 0)

    def lay_out(self) -> Board:
        """A random table whose bunker has no door that anyone outside could open."""
        board = self.random_table(centre="bunker")
        bunker = board.features[0]
        kept = (f for f in board.features if not _is_door_of(bunker, f))
        return replace(board, features=tuple(kept))

    def check_board(self, board: Board) -> None:
        super().check_board(board)
        bunker = central_building(board, self.listing.name)
        doors = (f.middle for f in board.features if _is_door_of(bunker, f))
        door = next(doors, bunker.placed((bunker.x, bunker.middle[1])))
        self.middle = bunker.middle
        self.entrance = ahead(door, bearing(self.middle, door), 0.6)

    def _add_zombie(self, position: Position, name: str, pod: int) -> Figure:
        zombie = Figure(len(position.figures) + 1, NEUTRAL, "zombie", name, "Z", pod=pod)
        position.add(zombie)
        return zombie

    def set_up(self, table: Table, position: Position) -> None:
        self.lay_prize(position, position.ground.snap(self.entrance))
        door = bearing(self.middle, self.entrance)
        for pod in range(PODS):
            middle = ahead(self.middle, door + 360 * (pod - 0.5) / (PODS - 1), RING)
            for number in range(POD_SIZE):
                name = f"Zombie {pod * POD_SIZE + number + 1}"
                zombie = self._add_zombie(position, name, pod + 1)
                enter_near(position, zombie, middle if pod else self.entrance)
        super().set_up(table, position)

    def on_arrival(self, table: Table, position: Position, figure: Figure) -> None:
        super().on_arrival(table, position, figure)
        if figure.origin and figure.at and not position.state.verdict:
            self._wake_pods(table, position, figure)

    def _wake_pods(self, table: Table, position: Position, figure: Figure) -> None:
        """Send each idle pod that has a figure within 9" after its retinue at once."""
        idle = [z for z in position.figures if z.pod and z.prey is None and z.at]
        for pod in sorted({z.pod for z in idle if position.gap(z, figure) <= SCENT_RANGE}):
            roused = [zombie for zombie in idle if zombie.pod == pod]
            table.side = NEUTRAL
            table.say("A pod of zombies scents {}.", figure.name)
            for zombie in roused:
                zombie.prey, zombie.spent = figure.side, 0
            self._move_zombies(table, position, roused)

    def move_neutrals(self, table: Table, position: Position) -> None:
        hunters = [z for z in position.figures if z.prey is not None and not z.drained]
        self._move_zombies(table, position, hunters)
        for figure in position.foes(NEUTRAL):
            self._wake_pods(table, position, figure)

    def _move_zombies(self, table: Table, position: Position, zombies: list[Figure]) -> None:
        """Move zombies toward the nearest of their prey or, once that is gone, of anyone."""
        living, moved = position.foes(NEUTRAL), 0
        for zombie in zombies:
            zombie.drained, here = True, zombie.at
            if zombie.status != "ready" or zombie.contacts or here is None:
                continue
            quarry = [f for f in living if f.side == zombie.prey and f.at] or living
            quarry = sorted((f for f in quarry if f.at), key=lambda f: dist(here, position.spot(f)))
            moves = MoveRange(position, zombie)
            for target in quarry[:2]:
                has_room = len(target.contacts) < 5
                if has_room and (way := moves.contact(position.disc(target), target.height)):
                    charge_into(table, position, zombie, target, way)
                    break
            else:
                if quarry and (way := moves.approach(quarry[0])):
                    position.place(zombie, way.route.end, way.route.height)
                    zombie.moved, moved = True, moved + 1
        if moved:
            table.side = NEUTRAL
            table.say("{} on.", counted(moved, "zombie shambles", "zombies shamble"))
        table.beat()

    def on_fall(self, table: Table, position: Position, figure: Figure) -> None:
        super().on_fall(table, position, figure)
        killer = position.figure(figure.by) if figure.status == "out" and figure.by else None
        if killer and killer.pod and figure.origin and not position.is_vehicle(figure):
            risen = self._add_zombie(position, f"{figure.name}, risen", killer.pod)
            risen.status, risen.winded, risen.fell = "down", True, position.state.turn
            risen.prey = figure.side if killer.prey is None else killer.prey
            at = figure.at
            if figure.aboard and position.has_board:
                at = room_near(position, risen, position.spot(figure))
            position.place(risen, at, figure.height)
            table.say("{} will rise as a zombie.", figure.name)

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        survivors = position.sides_in_play()
        return None if survivors else Verdict(None, "The zombies have eaten everyone.")

    def reminders(self, position: Position, side: int) -> Iterable[str]:
        if not position.has_board:
            yield 'A pod moves at once toward the first retinue within 9", and then moves last.'

    def value(self, position: Position, figure: Figure) -> float:
        """A figure's worth to a bot. There are too many zombies for one to matter much."""
        return 4 if figure.pod else super().value(position, figure)

    def goal(self, position: Position, figure: Figure) -> Goal | None:
        """Where a bot goes: first round the bunker to draw the horde out, and then in behind it."""
        here, turn = position.spot(figure), position.state.turn
        if turn <= min(self.last_turn - DASH_TURNS, LURE_TURNS):
            hunters = (z.at for z in position.figures if z.prey is not None and z.at)
            if not self.bearer(position) and any(dist(here, at) < SCENT_RANGE for at in hunters):
                onward = ahead(self.middle, bearing(self.middle, here) + 35, LURE_RING)
                board = position.context.board
                onward = nearest_in((0, 0, board.width, board.depth), onward, 1)
                return Goal(position.ground.snap(onward), HASTE)
        goal = super().goal(position, figure)
        return replace(goal, pull=max(goal.pull, HASTE)) if goal else None
