"""Rules Crusade's battles."""

from crusade_manager.battle.skirmish.engine import battle_rules
from crusade_manager.games.rules_crusade.battle.ruleset import RulesCrusade

RULES = battle_rules(RulesCrusade())
