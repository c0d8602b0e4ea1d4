"""Dice Crusade leagues. The rulebook has no campaign rules, so survival is by our table."""

from crusade_manager.games.crusade.designer.leagues import designer_league
from crusade_manager.games.crusade.dice.builder import DESIGN

RULES = designer_league(DESIGN, ("move", "defence", "hits", "melee", "cmd"))
