"""The records that a pack holds: force cards, the models on them and their weapons."""

from typing import Annotated, Literal

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.fields import About
from crusade_manager.games.asc.hit_roll import HitRoll, parse_hit_roll

Side = Literal["space-marines", "tyranids"]
Role = Literal["squad", "hero", "random-blip", "mind-slaves", "hybrid"]
Supply = Literal["limited", "single-shot", "unlimited"]
Suit = Literal["none", "power", "terminator"]
ReinforcementTable = Literal["skirmish", "raid", "all-out-assault"]
Effect = Literal[
    "none", "frag", "blind", "melta", "flamer", "plasma", "beamer", "hellfire", "deathspitter"
]
Trait = Literal[
    "space-marine",
    "hero",
    "scout",
    "teleports-in",
    "shield",
    "self-destruct",
    "tyranid",
    "ignores-cortex",
    "dying-charge",
    "leap",
    "needs-tyranid",
    "never-prone",
    "no-extra-actions",
]
_TRAIT_LABELS = (
    "Is a Space Marine", "Hero", "Scout", "Teleports in", "Has a shield or boneswords",
    "Can detonate a thunder hammer", "Is a Tyranid", "Ignores the Energy Cortex", "Dying charge",
    "Leap", "Needs a Tyranid nearby", "Never prone", "No extra actions",
)  # fmt: skip

MARINES: Side = "space-marines"
TYRANIDS: Side = "tyranids"
UNLIMITED_RANGE = 99
SIDE_NAMES: dict[Side, str] = {"space-marines": "Space Marines", "tyranids": "Tyranids"}
TABLE_NAMES: dict[ReinforcementTable, str] = {
    "skirmish": "Skirmish",
    "raid": "Raid",
    "all-out-assault": "All-Out Assault",
}

_RANGE_HELP = f"In squares. {UNLIMITED_RANGE} is unlimited."


def _hit(label: str, help_text: str, group: str) -> About:
    return About(label, help_text, group=group, parse=parse_hit_roll)


def _models(label: str, help_text: str, group: str = "Models") -> About:
    return About(label, help_text, refers=("model",), repeats=True, group=group)


def _one_model_of(label: str) -> About:
    return About(label, "The first is the default.", refers=("model",), group="Models")


class Faction(Entry, frozen=True, kw_only=True):
    """What a list is of. It plays by the rules of one of the two sides."""

    side: Annotated[
        Side, About("Plays as", "The side whose rules it uses.", labels=tuple(SIDE_NAMES.values()))
    ] = "space-marines"


class AssaultSize(Entry, frozen=True, kw_only=True):
    """A size of assault: each side's points, the reinforcement table and the Victory Level."""

    marines: Annotated[int, About("Space Marine points", low=1, high=100_000)] = 300
    tyranids: Annotated[int, About("Tyranid points", low=1, high=100_000)] = 200
    reinforcements: Annotated[
        ReinforcementTable, About("Reinforcement table", labels=tuple(TABLE_NAMES.values()))
    ] = "skirmish"
    victory_level: Annotated[
        int, About("Victory Level", "The Victory Points that the Marines need.", low=1, high=999)
    ] = 30

    def limit(self, side: Side) -> int:
        return self.marines if side == "space-marines" else self.tyranids


class Armament(Entry, frozen=True, kw_only=True):
    """A weapon by name alone, as a list chooses it. Its figures depend on who carries it."""


class Weapon(Entry, frozen=True, kw_only=True):
    """A line of ranged attack. Brackets at the end of its name tell namesakes apart."""

    snap_hit: Annotated[
        str, _hit("Hit roll", "Such as 1D+1. Empty if it cannot snap fire.", "Snap fire")
    ] = ""
    snap_range: Annotated[int, About("Range", _RANGE_HELP, low=0, group="Snap fire")] = 0
    aimed_hit: Annotated[
        str, _hit("Hit roll", "Such as 2D+3. Empty if it cannot be aimed.", "Aimed fire")
    ] = ""
    aimed_range: Annotated[int, About("Range", _RANGE_HELP, low=0, group="Aimed fire")] = 0
    supply: Annotated[Supply, About("Ammunition", group="Ammunition")] = "limited"
    ammo: Annotated[
        int,
        About(
            "Ammo value",
            "Limited ammunition runs out when a die shows this or less.",
            low=0,
            high=12,
            group="Ammunition",
        ),
    ] = 1
    launcher: Annotated[
        str,
        About(
            "Fired from",
            "Attacks that name the same launcher share its ammunition.",
            group="Ammunition",
        ),
    ] = ""
    area: Annotated[
        bool, About("Area effect", "Attacks more than one square.", group="Special rules")
    ] = False
    effect: Annotated[
        Effect, About("Works as", "The special rule that it follows.", group="Special rules")
    ] = "none"

    @property
    def title(self) -> str:
        """Its name on a card."""
        return self.name.partition(" (")[0] or self.name

    @property
    def magazine(self) -> str:
        """The name of what runs out of ammo and is reloaded."""
        return self.launcher or self.title

    @property
    def snap(self) -> HitRoll | None:
        return parse_hit_roll(self.snap_hit) if self.snap_hit else None

    @property
    def aimed(self) -> HitRoll | None:
        return parse_hit_roll(self.aimed_hit) if self.aimed_hit else None


class Model(Entry, frozen=True, kw_only=True):
    """One line of a force card."""

    speed: Annotated[int, About("Speed", "In squares.", low=0, high=24, group="Profile")] = 4
    unmanoeuvrable: Annotated[
        bool, About("Unmanoeuvrable", "A force card shows this as U after Speed.", group="Profile")
    ] = False
    reaction: Annotated[
        int,
        About(
            "Reaction",
            "It passes a reaction test on a roll of this or less.",
            low=0,
            high=12,
            group="Profile",
        ),
    ] = 9
    exposed: Annotated[int, About("Armour, exposed", low=1, high=30, group="Profile")] = 9
    in_cover: Annotated[int, About("Armour, in cover", low=1, high=30, group="Profile")] = 10
    suit: Annotated[
        Suit,
        About(
            "Wears",
            "Power and Terminator armour keep out hellfire.",
            labels=("Light armour or none", "Power armour", "Terminator armour"),
            group="Profile",
        ),
    ] = "none"
    close_combat: Annotated[str, _hit("Close combat", "Such as 1D+3.", "Weapons")] = "1D"
    parry: Annotated[
        bool, About("Parries", "A force card shows this as P after close combat.", group="Weapons")
    ] = False
    weapons: Annotated[
        tuple[str, ...], About("Ranged attacks", refers=("weapon",), group="Weapons")
    ] = ()
    grenades: Annotated[
        tuple[str, ...], About("Grenades", refers=("weapon",), group="Weapons")
    ] = ()
    arms: Annotated[
        tuple[str, ...],
        About(
            "Carries",
            "A squad that chooses the first of these weapons gets this model.",
            refers=("armament",),
            repeats=True,
            group="Weapons",
        ),
    ] = ()
    traits: Annotated[
        tuple[Trait, ...], About("Special rules", labels=_TRAIT_LABELS, group="Special rules")
    ] = ()
    command: Annotated[
        int, About("Extra actions bonus", "Added to its side's roll.", 0, 12, group="Special rules")
    ] = 0
    fate: Annotated[int, About("Fate points", low=0, high=9, group="Special rules")] = 0
    psi: Annotated[int, About("Psi points", low=0, high=40, group="Special rules")] = 0


class ForceCard(Entry, frozen=True, kw_only=True):
    """Something that a list buys. Each one bought takes a counter."""

    faction: Annotated[str, About("Faction", refers=("faction",))] = "space-marines"
    role: Annotated[
        Role,
        About(
            "Bought as",
            "Squads and heroes are Space Marines; the rest serve the Tyranids.",
            labels=("Squad", "Hero", "Blip drawn at random", "Mind slaves", "Hybrid"),
        ),
    ] = "squad"
    cost: Annotated[int, About("Points", low=0, high=9_999)] = 0
    models: Annotated[
        tuple[str, ...], _models("Always has", "Add a model several times if there are several.")
    ] = ()
    trooper_count: Annotated[
        int,
        About(
            "Troopers",
            "How many of its models have a choice of weapon.",
            0,
            20,
            group="Models",
            matters=lambda card: card.troopers,
        ),
    ] = 0
    troopers: Annotated[tuple[str, ...], _one_model_of("Choices for a trooper")] = ()
    specialists: Annotated[tuple[str, ...], _one_model_of("Choices for its specialist")] = ()
    rolled: Annotated[
        tuple[str, ...],
        _models("Or roll for the specialist", "One of the models above for each face of the die."),
    ] = ()

    @property
    def side(self) -> Side:
        return "space-marines" if self.role in ("squad", "hero") else "tyranids"


class Brood(Entry, frozen=True, kw_only=True):
    """A force card that one of the 16 Tyranid blips may stand for."""

    models: Annotated[
        tuple[str, ...], _models("Models", "Add a model several times if there are several.", "")
    ] = ()
    usual: Annotated[
        int,
        About(
            "Blips in the usual mix",
            "How many of the 16 blips hide it, unless a list chooses otherwise.",
            0,
            16,
        ),
    ] = 0


class Object(Entry, frozen=True, kw_only=True):
    """A door, a cyst or an objective."""

    armour: Annotated[int, About("Armour", low=1, high=30)] = 14
    sort: Annotated[Literal["door", "cyst", "objective"], About("Is a")] = "objective"
