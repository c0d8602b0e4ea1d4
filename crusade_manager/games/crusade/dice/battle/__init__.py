"""Dice Crusade's battles."""

from crusade_manager.games.crusade.battle.engine import battle_rules
from crusade_manager.games.crusade.dice.battle.companion import DiceCompanion
from crusade_manager.games.crusade.dice.battle.ruleset import DiceCrusade

RULES = battle_rules(DiceCrusade(), DiceCompanion)
