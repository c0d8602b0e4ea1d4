"""Dice Crusade's battles."""

from crusade_manager.battle.skirmish.engine import battle_rules
from crusade_manager.games.dice_crusade.battle.ruleset import DiceCrusade

RULES = battle_rules(DiceCrusade())
