"""The special rules that a retinue can have, one each. No rulebook gives them.

`combat/strikes.py` and `combat/grit.py` apply them, for the Resolver and for battles alike.
"""

from typing import Literal, get_args

RetinueRule = Literal[
    "none",
    "massed-fire",
    "steady-aim",
    "fine-pistols",
    "mob",
    "poison",
    "resilient",
    "evasive",
    "dug-in",
    "self-repair",
]
SELF_REPAIR_STANDS_ON = 3
RULE_WORDING: dict[RetinueRule, tuple[str, str]] = {
    "massed-fire": ("Massed Fire", "A Torrent of Fire that it leads has a further +1 to hit."),
    "steady-aim": ("Steady Aim", "+1 to hit with a ranged weapon if it has not moved this turn."),
    "fine-pistols": ("Fine Pistols", "+1 to hit with a pistol."),
    "mob": ("Mob", "A further +1 to hit in melee when it outnumbers its foe."),
    "poison": ("Poison", "Its weapons that have no Grit penalty count as having −1."),
    "resilient": ("Resilient", "A weapon's Grit penalty against it is 1 smaller."),
    "evasive": ("Evasive", "A further +1 armour against shots whenever its Speed adds to it."),
    "dug-in": ("Dug In", "A further +1 armour against shots whenever cover adds to it."),
    "self-repair": (
        "Self-repair",
        f"When knocked down it stands on {SELF_REPAIR_STANDS_ON}+, whatever its armour.",
    ),
}
"""Each rule's name, and what it does for a figure."""


def rule_name(rule: RetinueRule) -> str:
    return "None" if rule == "none" else RULE_WORDING[rule][0]


RULE_LABELS = tuple(map(rule_name, get_args(RetinueRule)))
