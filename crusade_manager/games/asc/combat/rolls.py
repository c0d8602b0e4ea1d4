"""The single rolls of a battle or an assault: reactions, extra actions and the like."""

from typing import Literal

from crusade_manager.core.dice import D12, Source
from crusade_manager.games.asc import tables
from crusade_manager.games.asc.entries import ReinforcementTable

Synapse = Literal["intact", "defended", "fallen"]

SYNAPSE_MODIFIERS: dict[Synapse, int] = {"intact": 0, "defended": 2, "fallen": -2}
CORTEX_COLLAPSES = 3


def reacts(dice: Source, reaction: int) -> bool:
    """Whether a model passes a reaction roll."""
    return dice.die(D12, f"Reaction, on {reaction} or less") <= reaction


def reacts_with_fate(dice: Source, reaction: int, fate: int, to_pass: bool) -> tuple[bool, bool]:
    """Whether a model passes a reaction roll, and whether it spends one of its `fate` on that.

    `to_pass` is the policy: it spends a point if it fails.
    """
    if reacts(dice, reaction):
        return True, False
    spent = (
        fate > 0
        and reaction >= 1
        and dice.confirm("Spend a Fate point to pass?", to_pass, "reactions")
    )
    return spent, spent


def extra_actions(dice: Source, modifier: int) -> int:
    """How many extra actions a side rolls, with its `command` or its `SYNAPSE_MODIFIERS`."""
    return extra_actions_for(extra_actions_die(dice) + modifier)


def extra_actions_die(dice: Source) -> int:
    return dice.die(D12, "Extra actions")


def extra_actions_for(score: int) -> int:
    """How many extra actions a die and its modifier give."""
    return tables.look_up(tables.EXTRA_ACTIONS, score)


def reinforcements(dice: Source, table: ReinforcementTable, synapse_fallen: bool) -> int:
    """How many blips are drawn from the pool."""
    modifier = SYNAPSE_MODIFIERS["fallen" if synapse_fallen else "intact"]
    score = dice.die(D12, "Reinforcements") + modifier
    return tables.look_up(tables.REINFORCEMENTS[table], score)


def marines_place_blips(dice: Source) -> bool:
    """Whether the Marines win the roll for surprise. The Tyranids win a tie."""
    return dice.die(D12, "Surprise: Space Marines") > dice.die(D12, "Surprise: Tyranids")


def succumbs_to_cortex(dice: Source) -> bool:
    """Whether a model fails its roll for the Energy Cortex, and so collapses or dies."""
    return dice.die(D12, "Energy Cortex") <= CORTEX_COLLAPSES
