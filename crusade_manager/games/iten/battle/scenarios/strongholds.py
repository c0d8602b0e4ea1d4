"""Scenarios that are won by holding a building."""

from collections.abc import Iterable

from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.geometry.shapes import box_of
from crusade_manager.battle.picture import NEUTRAL, Zone
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import D6, Option
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.drawing import box_zone
from crusade_manager.games.iten.battle.orders.deployment import area_round, deploy, undeployed
from crusade_manager.games.iten.battle.places import central_building
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.scenario_rules import Goal, role_field, turns_field
from crusade_manager.games.iten.battle.scenarios.straight_fight import StraightFight
from crusade_manager.games.iten.battle.state import LIVE, Figure, Verdict

DEPLOY_MARGIN = 4
FIRST_SALVO = 6


class Stronghold(StraightFight):
    """The rules shared by scenarios that are fought over the central building."""

    objective_vp = 10
    label = "The building"
    building = Feature("building", 0, 0, 0, 0)

    def check_board(self, board: Board) -> None:
        super().check_board(board)
        self.building = central_building(board, self.listing.name)

    def inside(self, figure: Figure) -> bool:
        building = self.building
        return bool(figure.at and building.holds(figure.at) and figure.height < building.top)

    def zones(self, position: Position) -> Iterable[Zone]:
        holder = position.state.holder
        zone = box_zone(self.label, box_of(self.building), NEUTRAL if holder is None else holder)
        return (replace(zone, angle=self.building.angle),)

    def urgency(self, position: Position) -> float:
        """The points that it is worth to a bot to be an inch nearer to the building."""
        return 0.8 + 0.15 * position.state.turn

    def goal(self, position: Position, figure: Figure) -> Goal | None:
        building = self.building
        within = min(building.width, building.depth) / 2 - 0.6
        if self.inside(figure):
            within = max(within, position.ground.gap(position.spot(figure), building.middle, 0))
        return Goal(building.middle, self.urgency(position), within)

    def value(self, position: Position, figure: Figure) -> float:
        return super().value(position, figure) + (15 if self.inside(figure) else 0)


class FortApache(Stronghold):
    """Fort Apache, which the last side to have had the building to itself wins."""

    listing = Scenario(
        id="fort-apache",
        name="Fort Apache",
        help="One side defends a building. The last side to have had it to itself wins.",
        sides=(3, 5),
        fields=(
            turns_field(15, "The rulebook suggests 15 or 20."),
            role_field("Defender", "At random"),
        ),
    )
    defender_first = True
    centre = "building"

    def set_up(self, table: Table, position: Position) -> None:
        side = position.state.holder = self.name_defender(table, position, (), "defends")
        area = area_round(self.building, undeployed(position, side), DEPLOY_MARGIN)
        deploy(table, position, side, area)
        self.deploy_at_edges(table, position, self.attackers(position))

    def _sole_holder(self, table: Table, position: Position) -> int | None:
        sides = position.sides_in_play()
        if position.has_board:
            present = [side for side in sides if any(map(self.inside, position.own_figures(side)))]
            return present[0] if len(present) == 1 else None
        options = [Option("none", "Nobody")]
        options += (Option(str(side), position.side_name(side)) for side in sides)
        key = table.choose("Who has the building to itself?", options, "none")
        return None if key == "none" else int(key)

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        side = self._sole_holder(table, position)
        if side is not None and side != position.state.holder:
            table.side = position.state.holder = side
            table.say("{} takes the building.", position.side_name(side))
        return super().end_turn(table, position)

    def final_verdict(self, position: Position) -> Verdict:
        side = position.state.holder or 0
        reason = f"{position.side_name(side)} was the last to have the building to itself."
        return Verdict(side, reason, True)

    def standing(self, position: Position, side: int) -> str:
        return "holds the building" if side == position.state.holder else ""


class FireMission(Stronghold):
    """Fire Mission One-Five, in which a bombardment kills all who are outside the bunker."""

    listing = Scenario(
        id="fire-mission-one-five",
        name="Fire Mission One-Five",
        help="A bombardment falls after turn 6 or later. The side with most in the bunker wins.",
        sides=(2, 5),
        fields=(turns_field(12, "The bombardment is certain by the end of turn 11."),),
    )
    label = "The bunker"
    centre = "bunker"

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        turn = position.state.turn
        verdict = super().end_turn(table, position)
        if verdict or turn < FIRST_SALVO:
            return verdict
        needed = max(6 - (turn - FIRST_SALVO), 1)
        if table.die(D6, f"The bombardment, on {needed} or more") < needed:
            table.say("The sky stays quiet.")
            return None
        table.say("The bombardment falls.")
        if position.has_board:
            safe = [figure for figure in position.figures if self.inside(figure)]
        else:
            safe = position.pick_all(table, "Who is in the bunker?")
        for figure in position.figures:
            if figure.status in LIVE and figure not in safe:
                harm.take_out(table, position, figure)
        return self._sheltered(position, safe)

    def _sheltered(self, position: Position, safe: list[Figure]) -> Verdict:
        """The verdict for the side with most figures among those that are `safe`."""
        counts = [sum(f in safe for f in position.own_figures(side)) for side in position.sides]
        if not any(counts):
            return Verdict(None, "Nobody is in the bunker.")
        present = [side for side in position.sides if counts[side]]
        if len(present) == 1:
            return Verdict(present[0], f"{position.side_name(present[0])} holds the bunker.", True)
        verdict = self.highest(position, counts, present, "has the most figures in the bunker")
        return Verdict(verdict.winner, verdict.reason, True)

    def final_verdict(self, position: Position) -> Verdict:
        if not position.has_board:
            return Verdict(None, "The bombardment never came.")
        return self._sheltered(position, list(filter(self.inside, position.figures)))

    def urgency(self, position: Position) -> float:
        return 1 + 0.5 * position.state.turn
