"""Dice Crusade."""

from typing import TYPE_CHECKING

from crusade_manager.core.game import Game, ListRules

if TYPE_CHECKING:
    from crusade_manager.core.league.rules import LeagueRules
    from crusade_manager.core.situations import CombatRules


def _lists() -> ListRules:
    from crusade_manager.games.dice_crusade.builder import RULES

    return RULES


def _combat() -> "CombatRules":
    from crusade_manager.games.dice_crusade.combat import RULES

    return RULES


def _campaign() -> "LeagueRules":
    from crusade_manager.games.dice_crusade.campaign import RULES

    return RULES


GAME = Game(
    id="dice-crusade", name="Dice Crusade", lists=_lists, combat=_combat, campaign=_campaign
)
