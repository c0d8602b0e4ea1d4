"""Rules Crusade's battles."""

from crusade_manager.games.crusade.battle.engine import battle_rules
from crusade_manager.games.crusade.rules.battle.companion import RulesCompanion
from crusade_manager.games.crusade.rules.battle.ruleset import RulesCrusade

RULES = battle_rules(RulesCrusade(), RulesCompanion)
