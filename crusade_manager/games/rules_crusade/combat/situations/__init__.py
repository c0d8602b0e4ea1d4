"""What the resolver and the command line can ask of Rules Crusade."""

from crusade_manager.games.rules_crusade.combat.situations import ground, melee, psychic, shooting

SITUATIONS = (*shooting.SITUATIONS, melee.MELEE, *psychic.SITUATIONS, *ground.SITUATIONS)
