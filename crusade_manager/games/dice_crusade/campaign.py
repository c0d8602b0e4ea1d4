"""Dice Crusade leagues. The rulebook has no campaign rules, so survival is by our table."""

from crusade_manager.core.designer.builder import USUAL_LIMIT
from crusade_manager.core.league.customs import Customs
from crusade_manager.core.league.rules import league_rules

RULES = league_rules(Customs(game="dice-crusade"), USUAL_LIMIT)
