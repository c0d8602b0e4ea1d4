"""What the resolver and the command line can ask of Dice Crusade."""

from crusade_manager.games.dice_crusade.combat.situations import ground, melee, psychic, shooting

SITUATIONS = (*shooting.SITUATIONS, melee.MELEE, *psychic.SITUATIONS, *ground.SITUATIONS)
