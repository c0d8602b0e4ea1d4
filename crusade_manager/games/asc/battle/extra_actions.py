"""A side's extra actions for a turn, from its die and from who is in play."""

from crusade_manager.core.words import counted, signed
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import MARINES
from crusade_manager.games.asc.combat.rolls import (
    SYNAPSE_MODIFIERS,
    extra_actions_die,
    extra_actions_for,
)


def roll_extra_actions(position: Position) -> None:
    """Roll for the side whose turn it is."""
    position.table.side = position.state.side
    position.state.extras_die = extra_actions_die(position.table)
    count_extra_actions(position)


def count_extra_actions(position: Position) -> None:
    """Give the side what this turn's die is worth with its bonus as it is now."""
    state, modifier = position.state, extra_action_bonus(position)
    state.extras = extra_actions_for(state.extras_die + modifier)
    if position.table.narrating:
        if modifier:
            position.table.explain("The roll has a bonus of {}.", signed(modifier))
        extras = counted(state.extras, "extra action") if state.extras else "no extra actions"
        position.say(state.side, "The {} have {}.", ("Marines", "Tyranids")[state.side], extras)


def extra_action_bonus(position: Position) -> int:
    """What the side whose turn it is adds to its die."""
    engagement, objective = position.context.engagement, position.state.objective
    if position.state.side == MARINES:
        return sum(position.kit(marine).profile.command for marine in position.marines())
    if objective and engagement.objective == "hive-mind-synapse":
        return SYNAPSE_MODIFIERS["fallen" if objective.destroyed else "defended"]
    return SYNAPSE_MODIFIERS["fallen" if engagement.synapse_fallen else "intact"]
