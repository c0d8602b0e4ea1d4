"""What an assault gives to a battle, and what the battle gives back.

A battle on the real table and one on screen fill in the same `Result`. The literals here are stored
in journals, so they are permanent.
"""

from typing import Literal

from msgspec import Struct, field

from crusade_manager.games.asc.profiles import Profile

BattleKind = Literal["ambush", "secondary", "primary"]
Objective = Literal[
    "energy-cortex", "sensory-cluster", "respiratory-vent",
    "hive-mind-synapse", "dermal-sphincter", "teleporter-nexus",
]  # fmt: skip
"""Also the id of its `Object` entry."""
Stranger = Literal["squat", "eldar", "guardsman", "ogryn", "marine", "inquisitor"]
Artifact = Literal[
    "unknown", "doomsday-device", "teleporter", "nerve-toxin", "holo-projector", "phase-shifter",
    "refractor-field", "warp-tunnel", "assassinator", "combi-weapon", "daemon-gate",
]  # fmt: skip
"""One is "unknown" until it is first activated."""
Mark = Literal[
    "armour-damaged", "weapon-damaged", "no-reloads", "no-grenades",
    "blinded", "infected", "spiked", "encrusted",
    "untried", "shock-slow", "shock-timid", "shock-rooted", "latent-psyker", "knows-ship",
    "larvae", "larvae-healed", "mind-slave", "rage-reckless", "rage-charge", "rage-bloodlust",
]  # fmt: skip
"""A lasting effect. A stranger is "untried" until his second roll, and has "larvae-healed" once
for each −1 on his dice. marks.py says what each does."""
Arrival = Literal["start", "teleported", "reinforcement"]
Ending = Literal["cleared", "withdrew", "driven-back", "wiped-out"]
"""The Marines are "driven-back" if the last on the board is lost while others are at the Entry
Points. It counts as a withdrawal."""


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the assault has done to one model so far."""

    lost: bool = False
    """Killed, or taken over by the hive mind."""
    fate_spent: int = 0
    psi_spent: int = 0
    marks: tuple[Mark, ...] = ()
    artifacts: tuple[Artifact, ...] = ()


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One model as it enters a battle."""

    id: str
    """Unique in the assault."""
    name: str
    profile: Profile
    """As on its force card. `marks.affected` gives it as it is now."""
    condition: Condition = Condition()
    stranger: Stranger | None = None
    tag: str = ""
    """What marks it on the board, if the assault has settled that."""


def model_tag(counter: str, number: int, models: int) -> str:
    """The tag of one of a counter's models, counted from 1: "C3", or "mB" for a lone mind slave."""
    kind, _, letter = counter.partition("-")
    return f"{'m' if kind == 'slave' else ''}{letter}{number if models > 1 else ''}"


class Party(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The living models of one squad counter or blip, with any who have joined it."""

    counter: str
    """`Squad.id`."""
    label: str
    """What is on the counter: Squad A, Blip C."""
    name: str
    models: tuple[Combatant, ...]
    arrival: Arrival = "start"
    """Terminators who "teleported" have made their roll, and start on the entry section. A
    "reinforcement" is a squad that may join an ambush on a 12, or a blip that may teleport in."""
    teleports: bool = False
    """It can use the hive ship's teleporter, which still works."""


class Tile(Struct, frozen=True):
    """One tile of the hidden set-up, on a grid of tiles. Tiles that touch are joined."""

    section: int
    """1 to 6, or 0 for the entry section."""
    x: int
    y: int


class Engagement(Struct, frozen=True, kw_only=True):
    """All that a battle needs to know from the assault."""

    kind: BattleKind
    objective: Objective | None = None
    title: str
    seed: str = ""
    """For the battle's dice: the same whenever this battle is begun again."""
    marines: tuple[Party, ...]
    tyranids: tuple[Party, ...]
    """Only their own player may see these, or the layout of any battle but an ambush."""
    layout: tuple[Tile, ...] = ()
    synapse_fallen: bool = False
    nexus_fallen: bool = False


class Result(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a battle ended, and what it did to each model.

    With "cleared", every Tyranid that fought and did not teleport out is lost, and an objective
    that still stands is captured. With "wiped-out", every model of the Marines that fought is lost:
    if one got away, they "withdrew" or were "driven-back".
    """

    ending: Ending = "cleared"
    destroyed: bool = False
    """The objective."""
    conditions: dict[str, Condition] = field(default_factory=dict)
    """By id, each model whose condition has changed, as it is at the end. An artifact that was
    identified has its name, and one that was used up is gone."""
    arrived: tuple[str, ...] = ()
    """The counters, of either side, that came as reinforcements."""
    teleported_out: dict[str, str] = field(default_factory=dict)
    """The blips that left by a cyst, each with the box that it went to, such as "hive"."""
    held_back: tuple[str, ...] = ()
    """The ids of the Marines' models that were not fielded against an objective."""
