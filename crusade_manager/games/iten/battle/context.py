"""The battle's context: what the setup settles from start to finish."""

from collections.abc import Mapping
from typing import Generic

from msgspec import Struct, field

from crusade_manager.battle.board import Board
from crusade_manager.battle.planning import Position, Verb
from crusade_manager.battle.setup import Side
from crusade_manager.games.iten.battle.cards import StatCards
from crusade_manager.games.iten.battle.cover import View
from crusade_manager.games.iten.battle.scenario_rules import ScenarioRules
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.profiles import Effect


class BattleContext(Struct, Generic[Position], frozen=True):
    """All that never changes during a battle. Every position of the battle shares it."""

    names: tuple[str, ...]
    """Each side's name."""
    cards: StatCards
    effects: frozenset[Effect]
    """Every effect that some figure has, so that a rule that nobody has costs nothing."""
    scenario: ScenarioRules[Position]
    board: Board
    """The terrain as the battle began."""
    has_board: bool
    """False in a companion game, where the players measure and judge on a real table."""
    verbs: Mapping[str, Verb[Position, Figure]]
    """The game's verbs, with the scenario's own and the umpire's."""
    sides: tuple[Side, ...]
    views: dict[object, dict[object, View | None]] = field(default_factory=dict)
    """The lines of sight worked out so far, under the ground and vehicles that they hold for."""
