"""What a player may fill in: a scenario's options, and what an order needs from a real table."""

from collections.abc import Iterable

from crusade_manager.battle.order_fields import choice, flag, number, optional_number
from crusade_manager.games.crusade.battle.state import Out
from crusade_manager.games.crusade.designer.sight import COVERS


def named(keys: Iterable[str]) -> dict[str, str]:
    """Each key with the label that it spells: "Hab block" for "hab-block"."""
    return {key: key.replace("-", " ").capitalize() for key in keys}


RANGE = number("range", "Range", 6, 240, "In inches.")
COVER = choice("cover", "Target's cover", dict([("none", "None"), *COVERS.items()]))
OBSTACLE = flag(
    "obstacle", "Something behind the target", "A knockback or a throw would drive it into that."
)
AIM = flag("aim", "Aim after the roll", "It spends an action only if you then reroll a die.")
MOVES_ON = flag(
    "moves_on", "Keep its move", "It does without its scope or Sniper, so may still move."
)
MOVES_IN = flag("moves_in", "Moves into contact first")
MOST = optional_number(
    "most", "Most hits to do", "All", 20, "With 0, a win counts as a tie, or a throw."
)
GAP = number("gap", "Distance across", 2, 24, "In inches.")
RISE = number("rise", "Height gained", 0, 24, "In inches. Negative for a jump down.", low=-48)
HEIGHT = number("height", "Height", 3, 48, "In inches.")
WHICH = number("which", "Which one", 1, 99, "Number your structures, so that hits add up.", low=1)
ADJACENT = flag("adjacent", "Adjacent to it", "So the attack may force an entry.")
INSIDE = flag("inside", "Inside it", "From outside, melee can only force an entry into a building.")

OUTS: dict[str, Out] = {"fighting": "", "knocked-out": "knocked-out", "killed": "killed"}
HURT = number("hurt", "Hits lost", 0, 20)
DOWN = flag("down", "Stunned or knocked down")
WOUNDED = flag("wounded", "Wounded")
HIDDEN = flag("hidden", "Hidden")
STATE = choice("state", "It is", named(OUTS))
CONDITION = (HURT, DOWN, WOUNDED, HIDDEN, STATE)
"""The umpire's form for a model's state."""
WINNER = number("winner", "Winning side", 0, 5, "Its place in the line-up, or 0 for a draw.")
LEVEL = number("height", "Height", 0, 48, "In inches. It stands on the nearest floor.")
ORDER_FIELDS = (
    RANGE, COVER, OBSTACLE, AIM, MOVES_IN, MOST, GAP, RISE, HEIGHT, WHICH, ADJACENT,
    INSIDE, MOVES_ON, *CONDITION, WINNER,
)  # fmt: skip

TURNS = optional_number(
    "turns", "Turns", "As the scenario", 30, "A hulk gets 4 more than the scenario.", low=1
)
_BOARDS = {
    "table": "Open table",
    "town": "Town, with a bunker and smoke",
    "hulk": "Hulk or sewer, in squares",
}
BOARD = choice("board", "Board", _BOARDS)
DARKNESS = flag("darkness", "Darkness", "Every model has cover, and can hide anywhere.")
INTERRUPTS = flag(
    "interrupts",
    "Allow interruptions",
    "Without it, no side may spend CMD points or play psy cards in an enemy's turn. With it, "
    "a person chooses during the battle whether to be asked.",
    default=True,
)
EAGER_PSYKERS = flag(
    "eager_psykers",
    "Offer to interrupt after every order",
    "For a person who has asked for psy cards or reactions: not only where there is an attack.",
)
PULLED_BLOWS = flag(
    "pulled_blows",
    "Ask whether to pull each blow",
    "The winner of a melee says after the roll how many of its hits it does.",
)
INJURIES_NEVER_HELP = flag(
    "injuries_never_help",
    "Injuries never help",
    "A house rule: hits and knockdown take no dice from a jump, a climb or an unjamming.",
)
_HORDES = {"pale-brood": "Pale Brood", "hollow-choir": "Hollow Choir"}
HORDE = choice("horde", "The blips are", _HORDES)
BLIPS = optional_number("blips", "Blips", "By the hunters' points", 60, low=1)
OPTIONS = (TURNS, BOARD, DARKNESS, INTERRUPTS, EAGER_PSYKERS, PULLED_BLOWS)
