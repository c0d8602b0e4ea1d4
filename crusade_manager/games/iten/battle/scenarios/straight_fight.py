"""The straight fight, which every other scenario extends."""

from collections.abc import Sequence
from typing import ClassVar

from crusade_manager.battle.board import Board
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.geometry.random_table import Centre, random_table
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import checked_values
from crusade_manager.core.words import counted
from crusade_manager.games.iten.battle.harm import at_random
from crusade_manager.games.iten.battle.orders.deployment import choose_edges, deploy, edge_area
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.scenario_rules import ScenarioRules, turns_field
from crusade_manager.games.iten.battle.state import Figure, Verdict

SMALLEST_TABLE = 18
"""In inches, each way."""


class StraightFight(ScenarioRules[Position]):
    """A fight to the last side standing. Other scenarios override what they change."""

    listing: ClassVar[Scenario] = Scenario(
        id="straight-fight",
        name="Straight Fight",
        help="The last side standing wins or, when time is up, the one that took out most points.",
        sides=(2, 5),
        fields=(turns_field(),),
    )
    objective_vp = 0
    """The Victory Points for winning by the scenario's objective."""
    centre: Centre = "any"
    """What a random table has in its middle."""

    def __init__(self, setup: Setup) -> None:
        fields = self.listing.fields
        self.options = {f.key: f.default for f in fields} | checked_values(fields, setup.options)
        self.last_turn = self.option("turns")
        self.grid = bool(self.listing.grid)
        self.count, self.seed, self.ground = len(setup.sides), setup.seed, setup.ground
        self.shaped = setup.shaped

    def option(self, key: str) -> int:
        """The value of one of the scenario's number fields, or 0 if it is blank."""
        value = self.options.get(key)
        return value if isinstance(value, int) else 0

    def check(self) -> None:
        """Refuse a number of sides, or a defender, that the scenario cannot take."""
        least, most = self.listing.sides
        if not least <= self.count <= most:
            raise Refusal(f"it takes {least} to {most} sides, not {self.count}", self.listing.name)
        if self.option("defender") > self.count:
            raise Refusal(f"there are only {self.count} sides to choose from", self.listing.name)

    def size(self) -> tuple[int, int]:
        """The width and depth of a random table, in inches."""
        return (48, 48) if self.count <= 2 else (72, 48)

    def lay_out(self) -> Board:
        """A random board for the scenario."""
        return self.random_table(centre=self.centre, levels=True)

    def random_table(
        self, centre: Centre = "any", buildings: int | None = None, levels: bool = False
    ) -> Board:
        """The table that the setup's seed and ground give."""
        return random_table(
            self.seed, *self.size(), centre=centre, buildings=buildings, levels=levels,
            ground=self.ground, shaped=self.shaped,
        )  # fmt: skip

    def check_board(self, board: Board) -> None:
        """Refuse a board that the scenario cannot be played on, and note what it needs of one."""
        if board.grid != self.grid:
            kind = "a hulk's squares" if self.grid else "an open table"
            raise Refusal(f"it is played on {kind}", self.listing.name)
        if not board.grid and min(board.width, board.depth) < SMALLEST_TABLE:
            raise Refusal(f'the table must be at least {SMALLEST_TABLE}" each way')

    def set_up(self, table: Table, position: Position) -> None:
        self.deploy_at_edges(table, position, position.state.initiative)

    def deploy_at_edges(self, table: Table, position: Position, sides: Sequence[int]) -> None:
        if position.has_board:
            choose_edges(table, position, sides)
        for side in sides:
            deploy(table, position, side, edge_area(position, side))

    def name_defender(
        self, table: Table, position: Position, likely: Sequence[int], role: str
    ) -> int:
        """Set the defender: the side that the setup names, or a `likely` one at random."""
        named = self.option("defender")
        table.side = NEUTRAL
        side = named - 1 if named else at_random(table, likely or position.sides, f"Who {role}")
        table.side = position.state.defender = side
        table.say("{} {}.", position.side_name(side), role)
        return side

    def attackers(self, position: Position) -> list[int]:
        return [side for side in position.state.initiative if side != position.state.defender]

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        left = position.sides_in_play()
        if len(left) > 1:
            return None
        if not left:
            return Verdict(None, "Nobody is left standing.")
        return Verdict(left[0], f"{position.side_name(left[0])} is the last side standing.", True)

    def final_verdict(self, position: Position) -> Verdict:
        scores = [self.points_taken(position, side) for side in position.sides]
        return self.highest(position, scores, position.sides_in_play(), "took out the most points")

    def highest(
        self, position: Position, scores: list[int], among: Sequence[int], feat: str
    ) -> Verdict:
        """The verdict for the one of `among` with the highest score, or a draw."""
        best = max((scores[side] for side in among), default=0)
        top = [side for side in among if scores[side] == best]
        tally = " to ".join(map(str, sorted((scores[side] for side in among), reverse=True)))
        when = f"After {counted(position.state.turn, 'turn')}"
        if len(top) != 1:
            score = f", {tally}" if tally else ""
            return Verdict(None, f"{when} it is a draw{score}.")
        return Verdict(top[0], f"{when}, {position.side_name(top[0])} {feat}: {tally}.")

    def taken_out(self, position: Position, side: int) -> list[Figure]:
        """The lists' figures that a side has taken out."""
        return [f for f in position.figures if f.status == "out" and f.origin and f.credit == side]

    def points_taken(self, position: Position, side: int) -> int:
        """The points that a side has taken out. With two sides alone, every loss counts."""
        lost = self.taken_out(position, side)
        if self.count == 2 and not self.neutrals:
            theirs = (f for f in position.figures if f.origin and f.origin[0] != side)
            lost = [f for f in theirs if f.status == "out" or f.daemon]
        return sum(position.points(figure) for figure in lost)

    def goals(self, position: Position, side: int, verdict: Verdict) -> dict[str, int]:
        won = verdict.winner == side and verdict.objective
        return {"objective": 1} if won and self.objective_vp else {}

    def vp(self, position: Position, side: int, verdict: Verdict) -> int:
        objective = self.objective_vp if self.goals(position, side, verdict) else 0
        return len(self.taken_out(position, side)) + objective + position.state.awarded.get(side, 0)

    def standing(self, position: Position, side: int) -> str:
        return f"took out {self.points_taken(position, side)} points"

    def value(self, position: Position, figure: Figure) -> float:
        card = position.cards[figure.card]
        if not card.vehicle:
            return card.points + 10.0
        for rider in position.figures:
            if rider.aboard == figure.id and rider.status == "ready":
                return card.points + 10.0
        return 0.2 * card.points
