"""The Ritual: a Leader hidden in one of several buildings, to be found in time."""

from collections.abc import Iterable
from math import dist

from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.geometry.shapes import box_of
from crusade_manager.battle.picture import NEUTRAL, Zone
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Option
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle.drawing import box_zone
from crusade_manager.games.iten.battle.harm import secret_draw
from crusade_manager.games.iten.battle.orders.deployment import (
    DEPLOY_DEPTH,
    area_round,
    deploy,
    undeployed,
)
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import Area
from crusade_manager.games.iten.battle.scenario_rules import Goal, role_field, turns_field
from crusade_manager.games.iten.battle.scenarios.straight_fight import StraightFight
from crusade_manager.games.iten.battle.state import Figure, Verdict

SEARCH_RANGE = 2.5
"""From a building's wall to the middle of a base: 2" to its edge."""


class Ritual(StraightFight):
    """The Ritual, in which the attackers search the buildings for the defender's Leader."""

    listing = Scenario(
        id="the-ritual",
        name="The Ritual",
        help="A Leader hides in one of the buildings, and must be charged or killed in time.",
        sides=(2, 3),
        fields=(
            turns_field(8, "The rulebook gives no number: 8 is our estimate."),
            role_field("Ritualist", "A side of Chaos"),
        ),
    )
    objective_vp = 10
    buildings: tuple[Feature, ...] = ()

    def lay_out(self) -> Board:
        return self.random_table(buildings=5, levels=True)

    def check_board(self, board: Board) -> None:
        super().check_board(board)
        self.buildings = tuple(f for f in board.features if f.kind == "building")
        if len(self.buildings) < 2:
            raise Refusal("the table needs several buildings to hide in", self.listing.name)

    def set_up(self, table: Table, position: Position) -> None:
        leaders = list(map(position.figure, position.state.leaders))
        likely = [f.side for f in leaders if position.has(f, "chaos")]
        likely = likely or [f.side for f in leaders if position.profile(f).powers]
        likely = likely or [f.side for f in leaders if not position.has(f, "rerolls-resistance")]
        side = self.name_defender(table, position, likely, "performs the ritual")
        ritualist = position.leader(side)
        ritualist.aboard, ritualist.fixed = 0, True
        if position.has_board:
            self._hide(table, position, side)
        else:
            deploy(table, position, side, Area(undeployed(position, side)))
        self.deploy_at_edges(table, position, self.attackers(position))

    def _hide(self, table: Table, position: Position, side: int) -> None:
        """Have the defender choose the ritual's building in secret, and post its guards."""
        names = [building.label or "Building" for building in self.buildings]
        options = [Option(str(n), f"{n + 1}: {name}") for n, name in enumerate(names)]
        table.secret = True
        drawn = secret_draw(table, len(names))
        key = table.choose("The ritual is in building", options, str(drawn))
        position.state.secrets[side] = int(key)
        table.say("The ritual is in building {}.", int(key) + 1)
        decoy = self.buildings[secret_draw(table, len(names))]
        table.secret = False
        figures = position.own_figures(side)
        outside = [vehicle for vehicle in position.vehicles if vehicle.side == side]
        spare = [f for f in figures if not (f.aboard or f.fixed)]
        spare.sort(key=position.points)
        for _ in range(len(figures) // 2 - sum(bool(figure.aboard) for figure in figures)):
            guard = position.pick(table, "Post outside:", spare, spare[0] if spare else None)
            if guard is None:
                break
            spare.remove(guard)
            outside.append(guard)
        board, edge = position.context.board, DEPLOY_DEPTH + 2
        box = edge, edge, board.width - edge, board.depth - edge
        ids = tuple(figure.id for figure in outside)
        area = Area(ids, box, decoy.middle, near_leader=False, outdoors=True)
        deploy(table, position, side, area)

    def on_arrival(self, table: Table, position: Position, figure: Figure) -> None:
        state = position.state
        if figure.side == state.defender or not state.secrets or figure.at is None:
            return
        for number, building in enumerate(self.buildings):
            unsearched = state.secrets and number not in state.searched
            if unsearched and building.holds(figure.at, SEARCH_RANGE):
                state.searched.append(number)
                if state.secrets[state.defender] != number:
                    table.say("{} finds building {} empty.", figure.name, number + 1)
                    continue
                table.say("{} finds the ritual, in building {}!", figure.name, number + 1)
                state.secrets = {}
                hidden = undeployed(position, state.defender)
                area = area_round(building, hidden)
                deploy(table, position, state.defender, area)

    def _disrupted(self, position: Position) -> Verdict | None:
        """The verdict if the ritualist has been reached or lost, or else None."""
        ritualist, attackers = position.leader(position.state.defender), self.attackers(position)
        standing = (foe for foe in position.touching(ritualist) if foe.status == "ready")
        if foes := [foe for foe in standing if foe.side in attackers]:
            reason = f"{foes[0].name} reaches {ritualist.name}, and breaks the ritual."
            return Verdict(foes[0].side, reason, True)
        if ritualist.status != "out" and ritualist.side == position.state.defender:
            return None
        credit = attackers[0] if len(attackers) == 1 else ritualist.credit
        winner = None if credit == NEUTRAL else credit
        return Verdict(winner, f"{ritualist.name} is lost, and the ritual with them.", True)

    def on_charge(self, table: Table, position: Position, figure: Figure) -> None:
        position.state.verdict = position.state.verdict or self._disrupted(position)

    def on_fall(self, table: Table, position: Position, figure: Figure) -> None:
        self.on_charge(table, position, figure)

    def end_turn(self, table: Table, position: Position) -> Verdict | None:
        return self._disrupted(position) or super().end_turn(table, position)

    def final_verdict(self, position: Position) -> Verdict:
        side = position.state.defender
        return Verdict(side, f"{position.side_name(side)} completes the ritual.", True)

    def standing(self, position: Position, side: int) -> str:
        performs = side == position.state.defender
        return f"its ritual ends with turn {self.last_turn}" if performs else ""

    def zones(self, position: Position) -> Iterable[Zone]:
        state = position.state
        hidden = state.defender == NEUTRAL or position.leader(state.defender).status == "reserve"
        for number, building in enumerate(self.buildings if hidden else ()):
            label = f"{number + 1}: {'empty' if number in state.searched else '?'}"
            yield replace(box_zone(label, box_of(building)), angle=building.angle)
        for side, number in state.secrets.items():
            yield Zone("The ritual", self.buildings[number].middle, 1.5, side=side, secret=side)

    def reminders(self, position: Position, side: int) -> Iterable[str]:
        if not position.has_board:
            yield "The ritualist notes the building on paper. Half the retinue may be outside."
        elif position.state.secrets and side != position.state.defender:
            yield 'End a move within 2" of a building to search it.'

    def goal(self, position: Position, figure: Figure) -> Goal | None:
        """The building that a searcher should try, knowing only which have been found empty."""
        ritualist, state = position.leader(position.state.defender), position.state
        if figure.side == state.defender:
            return Goal(ritualist.at, 0.5, 5) if ritualist.at else None
        if ritualist.at:
            return Goal(ritualist.at, 1.5, 1, ritualist.height)
        left = [b.middle for n, b in enumerate(self.buildings) if n not in state.searched]
        entry = state.entries[figure.side]
        left.sort(key=lambda at: dist(at, entry))
        mine = [left[figure.id % min(len(left), 3)]] if left else []
        here = position.spot(figure)
        nearby = [at for at in left if dist(at, here) < 10]
        at = min([*mine, *nearby], key=lambda at: dist(at, here), default=None)
        return Goal(at, 1.5, 2) if at else None

    def value(self, position: Position, figure: Figure) -> float:
        return super().value(position, figure) + (150 if figure.fixed else 0)

    def contact_worth(self, position: Position, figure: Figure) -> float:
        return 500 if figure.fixed else 0
