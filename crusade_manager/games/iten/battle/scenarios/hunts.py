"""Scenarios that are won by bringing someone down."""

from collections.abc import Iterable
from types import MappingProxyType

from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.table import Table
from crusade_manager.games.iten.battle.cards import card_of
from crusade_manager.games.iten.battle.orders.deployment import enter_near
from crusade_manager.games.iten.battle.places import middle_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.scenario_rules import turns_field
from crusade_manager.games.iten.battle.scenarios.straight_fight import StraightFight
from crusade_manager.games.iten.battle.state import LIVE, Figure, Verdict
from crusade_manager.games.iten.profiles import Attack, Profile

DREADNOUGHT = Profile(
    name="Dreadnought",
    type_name="Rogue Dreadnought",
    grit=3,
    fv=4,
    sv=4,
    armour=12,
    standing_penalty=3,
    attacks=(
        Attack(
            name="Heavy Bolter", weapon="heavy-bolter", bonus=3, to_hit=7, range=36, grit_penalty=1
        ),
        Attack(name="Power Claw", weapon="power-klaw", bonus=4, to_hit=8, grit_penalty=2),
    ),
    effects=frozenset(("powered",)),
)


class Assassination(StraightFight):
    """Assassination, which the side of the last Leader alive wins."""

    listing = Scenario(
        id="assassination",
        name="Assassination",
        help="When a turn ends with one Leader left, that Leader's side wins.",
        sides=(2, 4),
        fields=(turns_field(),),
    )
    objective_vp = 10

    def _sides_with_leaders(self, position: Position) -> list[int]:
        leaders = map(position.figure, position.state.leaders)
        return [side for side, f in enumerate(leaders) if f.status in LIVE and f.side == side]

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        led = self._sides_with_leaders(position)
        if len(led) > 1:
            return None
        if not led:
            return Verdict(None, "No Leader is left alive.")
        leader = position.leader(led[0])
        reason = f"{leader.name} of {position.side_name(led[0])} is the last Leader alive."
        return Verdict(led[0], reason, True)

    def final_verdict(self, position: Position) -> Verdict:
        scores = [self.points_taken(position, side) for side in position.sides]
        feat = "kept its Leader and took out the most points"
        return self.highest(position, scores, self._sides_with_leaders(position), feat)

    def standing(self, position: Position, side: int) -> str:
        alive = side in self._sides_with_leaders(position) or not position.state.turn
        return "Leader alive" if alive else "Leader lost"

    def value(self, position: Position, figure: Figure) -> float:
        return super().value(position, figure) + (150 if figure.id in position.state.leaders else 0)


class RogueRobot(StraightFight):
    """One of our Robots is missing, which the side that fells the Dreadnought wins."""

    listing = Scenario(
        id="one-of-our-robots-is-missing",
        name="One of our Robots is missing",
        help="A rogue Dreadnought fights all comers. The side that brings it down wins.",
        sides=(2, 5),
        fields=(turns_field(),),
    )
    objective_vp = 10
    centre = "clear"
    neutrals = MappingProxyType({"dreadnought": card_of(DREADNOUGHT, 0, 1.1)})

    def set_up(self, table: Table, position: Position) -> None:
        robot = Figure(len(position.figures) + 1, NEUTRAL, "dreadnought", "The Dreadnought", "D")
        robot.fixed = True
        position.add(robot)
        enter_near(position, robot, middle_of(position.context.board))
        super().set_up(table, position)

    def _verdict_if_out(self, position: Position) -> Verdict | None:
        robot = next(figure for figure in position.figures if not figure.origin)
        if robot.status != "out":
            return None
        if robot.credit == NEUTRAL:
            return Verdict(None, "The Dreadnought falls, but to no side.")
        reason = f"{position.side_name(robot.credit)} brings the Dreadnought down."
        return Verdict(robot.credit, reason, True)

    def on_fall(self, table: Table, position: Position, figure: Figure) -> None:
        if not figure.origin and figure.credit != NEUTRAL:
            position.state.verdict = position.state.verdict or self._verdict_if_out(position)

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        verdict = self._verdict_if_out(position)
        if verdict or position.sides_in_play():
            return verdict
        return Verdict(None, "The Dreadnought outlasts them all.")

    def final_verdict(self, position: Position) -> Verdict:
        draw = Verdict(None, "Time is up, and the Dreadnought still stands.")
        return self._verdict_if_out(position) or draw

    def reminders(self, position: Position, side: int) -> Iterable[str]:
        return () if position.has_board else ("The Dreadnought cannot move, and acts last.",)

    def value(self, position: Position, figure: Figure) -> float:
        return super().value(position, figure) if figure.origin else 400
