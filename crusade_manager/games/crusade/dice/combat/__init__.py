"""Dice Crusade's attacks and tests: rules over `Model`s, and the situations that call them."""

from crusade_manager.games.crusade.designer.resolver import combat_rules
from crusade_manager.games.crusade.dice.combat import duel
from crusade_manager.games.crusade.dice.combat.situations import SITUATIONS
from crusade_manager.games.crusade.dice.combat.situations.melee import edited
from crusade_manager.games.crusade.dice.combat.situations.series import CARRY_OVER
from crusade_manager.games.crusade.dice.profiles import profile_of

RULES = combat_rules(
    situations=SITUATIONS,
    profile_of=profile_of,
    shot_chances=duel.shot_chances,
    melee_chance=duel.melee_chance,
    duel=duel.duel,
    duel_policy=duel.POLICY,
    shot_needs=duel.shot_needs,
    melee_needs=duel.melee_needs,
    needs_help=duel.NEEDS_HELP,
    carry_over=CARRY_OVER,
    edited=edited,
)
