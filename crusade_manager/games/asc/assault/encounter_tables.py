"""The rolls that say what an artifact is, who a stranger is, and what the pod has made of him."""

from typing import Literal, TypeVar

from crusade_manager.core.dice import D6, D12, Source
from crusade_manager.core.words import signed
from crusade_manager.games.asc.assault.engagement import Artifact, Mark, Stranger

T = TypeVar("T")
Larvae = Literal["swarm", "puppet", "fireball", "healed"]

ARTIFACTS: dict[Artifact, tuple[str, str]] = {
    "unknown": ("Unknown artifact", "Rolled for when it is first activated."),
    "doomsday-device": (
        "Doomsday Device",
        "Kills all within 8 squares, and attacks everything else on the board with 1D+2.",
    ),
    "teleporter": (
        "Teleporter",
        "The first jump scatters as far as it can. After that, ready weapon to jump 10 squares."
        " Each jump: on a 1 he is lost, on 2–3 it fails for good.",
    ),
    "nerve-toxin": (
        "Nerve Toxin",
        "Once only: kills all within 8 squares but Space Marines and those in sealed armour.",
    ),
    "holo-projector": (
        "Holo Projector",
        "Places an image within 3 squares. Enemies who see it fire at it, lose overwatch and have"
        " Reaction −4 this turn. Each use: on 1–2 it fails for good.",
    ),
    "phase-shifter": (
        "Phase Shifter",
        "Ready weapon to pass through anything, unable to attack or be attacked. After each action:"
        " on 1–3 it fails for good, killing him if his square is not empty, and whoever shares it.",
    ),
    "refractor-field": (
        "Refractor Field",
        "Ready weapon for armour +1. Each time he is attacked: on a 1 it fails for good.",
    ),
    "warp-tunnel": (
        "Warp Tunnel",
        "Kills the bearer. All within 6 squares must react or die, and lose this turn's actions.",
    ),
    "assassinator": (
        "Assassinator",
        "Ready weapon to send it at a target: one charge a turn, Speed 10, Reaction 12, armour 14,"
        " close combat 2D+4. If its master is dead, it then bursts for 1D+2 on adjacent squares.",
    ),
    "combi-weapon": (
        "Combi-Weapon",
        "May add a missile to each shot: 1–6 frag, 7–10 melta, 11–12 blind. It cannot be reloaded.",
    ),
    "daemon-gate": ("Daemon Gate", "Kills the bearer, and crumbles."),
}
LARVAE: dict[Larvae, str] = {
    "swarm": "He bursts. Adjacent models cannot act or react for this turn and the next.",
    "puppet": "The Tyranids take over the corpse: Speed −1, unmanoeuvrable, no hit modifiers.",
    "fireball": "He bursts into flame: an area attack of 1D+2 on everything adjacent.",
    "healed": "The larvae close the wound. He lives, with −1 on all his dice.",
}
SECOND_ROLL: dict[Stranger, int] = {"guardsman": -1, "ogryn": 6, "marine": 2, "inquisitor": 3}
HEALS_AGAIN = 7

# Each table gives its results by their lowest score.
_ARTIFACTS: dict[int, Artifact] = {
    1: "doomsday-device", 2: "teleporter", 4: "nerve-toxin", 5: "holo-projector",
    6: "phase-shifter", 7: "refractor-field", 9: "warp-tunnel", 10: "assassinator",
    11: "combi-weapon", 12: "daemon-gate",
}  # fmt: skip
_STRANGERS: dict[int, Stranger] = {
    1: "squat", 4: "eldar", 6: "guardsman", 9: "ogryn", 10: "marine", 12: "inquisitor",
}  # fmt: skip
_TEMPERS: dict[int, dict[int, Mark]] = {
    1: {1: "shock-slow", 6: "shock-timid", 10: "shock-rooted"},
    3: {1: "latent-psyker"},
    5: {1: "knows-ship"},
    7: {1: "larvae"},
    9: {1: "mind-slave"},
    11: {1: "rage-reckless", 5: "rage-charge", 11: "rage-bloodlust"},
}
_LARVAE: dict[int, Larvae] = {1: "swarm", 3: "puppet", 6: "fireball", 8: "healed"}


def row_of(table: dict[int, T], score: int) -> T:
    """A score beyond either end uses the nearest row."""
    return table[max((lowest for lowest in table if lowest <= score), default=min(table))]


def identify_artifact(dice: Source) -> Artifact:
    return row_of(_ARTIFACTS, dice.die(D12, "Artifact"))


def identify_stranger(dice: Source) -> Stranger:
    return row_of(_STRANGERS, dice.die(D12, "Stranger"))


def second_roll(dice: Source, stranger: Stranger) -> Mark:
    """What takes the place of "untried" when he first attacks."""
    bonus = SECOND_ROLL.get(stranger, 0)
    purpose = f"Second roll, {signed(bonus)}" if bonus else "Second roll"
    table = row_of(_TEMPERS, dice.die(D6 if stranger == "inquisitor" else D12, purpose) + bonus)
    return row_of(table, dice.die(D12, "How it takes him") if len(table) > 1 else 1)


def larvae_roll(dice: Source) -> Larvae:
    """The first hit on an infested stranger. Only with "healed" is he not lost."""
    return row_of(_LARVAE, dice.die(D12, "Larvae"))


def heals_again(dice: Source) -> bool:
    """Each later hit on a stranger whom the larvae have healed."""
    return dice.die(D12, f"The larvae heal him, on {HEALS_AGAIN}+") >= HEALS_AGAIN
