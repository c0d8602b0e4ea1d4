"""The two Crusade games on the battle engine."""

from collections.abc import Collection
from copy import deepcopy
from functools import partial

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.engine import BattleRules, Scenario
from crusade_manager.battle.geometry import UNCHANGED
from crusade_manager.battle.orders import Menu, Order, OrderRequest
from crusade_manager.battle.outlook import Outlook, Reach
from crusade_manager.battle.picture import Picture
from crusade_manager.battle.planning import PlanningEngine
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Topic
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import checked_values
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle import (
    bot,
    deployment,
    drawing,
    menus,
    outlook,
    results,
    turns,
)
from crusade_manager.games.crusade.battle.companion import CrusadeCompanion
from crusade_manager.games.crusade.battle.context import BattleContext, lay_out
from crusade_manager.games.crusade.battle.orders import verbs_with
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ReactRequest
from crusade_manager.games.crusade.battle.ruleset import Ruleset
from crusade_manager.games.crusade.battle.scenarios import SCENARIOS
from crusade_manager.games.crusade.battle.state import State
from crusade_manager.games.crusade.battle.terrain import GRADES
from crusade_manager.games.crusade.battle.umpire import UMPIRE


class CrusadeEngine(PlanningEngine[State, Position]):
    """One battle of either game. Its first stage is deployment, and each later one a turn."""

    state_type = State

    def __init__(self, rules: Ruleset[Position], setup: Setup) -> None:
        scenario = next((s for s in scenarios_of(rules) if s.id == setup.scenario), None)
        if scenario is None:
            raise Refusal(f'there is no scenario "{setup.scenario}"')
        if not scenario.sides[0] <= len(setup.sides) <= scenario.sides[1]:
            raise Refusal("it is for {} to {} sides".format(*scenario.sides), scenario.name)
        for side in setup.sides:
            if side.army.game != rules.design.game:
                raise Refusal(f"it is not a {rules.design.name} force", side.name)
        checked_values(scenario.fields, setup.options)
        self.context = BattleContext(rules, setup, verbs_with({**rules.verbs, **UMPIRE.verbs}))
        if setup.board and not setup.companion:
            models = sum(unit.count for side in setup.sides for unit in side.army.units)
            if len(self.context.terrain(UNCHANGED).standing_places) < models + 2:
                raise Refusal(f"it has no room for {counted(models, 'model')}", "The board")

    def new_position(self, state: State) -> Position:
        return Position(self.context, state)

    def start(self) -> State:
        return State(figures=self.context.starting_figures())

    def stage(self, table: Table, state: State) -> Result | None:
        position = self.play_in(self.new_position(state))
        position.table = table
        if not state.order:
            deployment.set_up(position)
        elif verdict := turns.take_turn(position):
            table.say("{}", verdict.reason)
            return results.result_of(position, verdict)
        return None

    def menu(self, state: State, request: OrderRequest, picked: int) -> Menu:
        return menus.menu(self.position(state), request, picked)

    def toward(self, state: State, request: OrderRequest, order: Order) -> Point | None:
        return outlook.toward(self.position(state), request, order)

    def outlook(self, seen: State, request: OrderRequest, order: Order) -> Outlook | None:
        return outlook.after_move(self.new_position(deepcopy(seen)), request, order)

    def reach(self, seen: State, piece: int) -> Reach | None:
        return outlook.reach_of(self.new_position(deepcopy(seen)), piece)

    def picture(self, state: State) -> Picture:
        return drawing.picture(self.position(state))

    def decide(self, seen: State, request: OrderRequest, random: BotRandom) -> Order:
        return bot.decide(self.position(seen), request, random)

    def unasked_order(
        self, seen: State, request: OrderRequest, standing: Collection[Topic]
    ) -> Order | None:
        if isinstance(request, ReactRequest) and not self.context.setup.companion:
            return turns.unasked_pass(self.position(seen), request, standing)
        return None

    def seen_by(self, state: State, side: int) -> State:
        return replace(state, hands={side: state.hands.get(side, ())}) if state.hands else state


def scenarios_of(rules: Ruleset[Position]) -> tuple[Scenario, ...]:
    """The scenarios, each with the game's own house rules among its options."""
    return tuple(replace(each, fields=(*each.fields, *rules.options)) for each in SCENARIOS)


def battle_rules(rules: Ruleset[Position], companion: type[CrusadeCompanion]) -> BattleRules:
    """How the battles of the game with this ruleset are set up and run."""
    return BattleRules(
        scenarios=scenarios_of(rules),
        engine=partial(CrusadeEngine, rules),
        lay_out=lay_out,
        companion=partial(companion, rules),
        grades=(*rules.grades, *GRADES),
        manual=tuple(f"{name}: {text}" for name, text in rules.reminders.items()),
        standing_answers=rules.standing_answers,
    )
