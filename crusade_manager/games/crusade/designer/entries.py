"""The records that both games' catalogues extend with their own dice and rule names."""

from functools import partial
from typing import Annotated, ClassVar, Literal, Self

from crusade_manager.core.careers import raised
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.fields import About

Use = Literal["melee", "pistol", "basic", "special", "heavy", "grenade"]
Template = Literal["none", "circle", "small-flamer", "flamer", "heavy-flamer"]
SIZES = ("small", "normal", "heavy", "big")
"""The sizes, smallest first. Each but "normal" is also the id of the ability that it brings."""
MAX_PRICE = 9_999

_COST = "Leave it blank to follow the price formula."
NATURE = "Body and mind"
of_attack, of_profile = partial(About, group="Attack"), partial(About, group="Profile")
"""Each describes a value under one heading of an entry's form."""
_of_nature, _of_recruiting = partial(About, group=NATURE), partial(About, group="Recruiting")
_TEMPLATES = ("None", "Circle", 'Small flamer (4")', 'Flamer (8")', 'Heavy flamer (10")')
_OPEN = "If none is ticked, every faction may have it."
SIZE = About("Size", "Any size but Normal gives it the ability of that name.", group=NATURE)
RULE = About("Works as", "The rule that the app applies. With None it is only a reminder.")


class Faction(Entry, frozen=True, kw_only=True):
    """A people whose troops and weapons a force may be drawn from."""

    open: Annotated[
        bool, About("Hires anyone", "It may take every faction's troops and weapons.")
    ] = False
    gear: Annotated[
        tuple[str, ...],
        About(
            "Armoury",
            "What it may carry besides the gear that is open to all.",
            refers=("weapon", "equipment"),
        ),
    ] = ()


class Term(Entry, frozen=True, kw_only=True):
    """A rule that is not bought: a step of the turn, a fail result, a template."""

    section: Annotated[
        str,
        About(
            "Section",
            "Its heading on the quick reference. Leave it blank to keep it off that sheet.",
        ),
    ] = ""


class PsyCard(Entry, frozen=True, kw_only=True):
    """A psy card's name and a note, since the rulebooks do not give the cards' texts."""


class BaseAbility(Entry, frozen=True, kw_only=True):
    """Something special about a model, bought for a price and applied by a named rule."""

    rule: Annotated[str, RULE] = "none"
    number: Annotated[
        int,
        About(
            "Size of a mob",
            "Only Mob uses this: how many models may attack together.",
            low=0,
            high=12,
        ),
    ] = 0
    cost: Annotated[int, About("Price", "Negative for a drawback.")] = 0


class BaseEffect(Entry, frozen=True, kw_only=True):
    """Something special about an attack, which changes its price and calls on a named rule."""

    rule: Annotated[str, RULE] = "none"
    percent: Annotated[
        int,
        About("Price (%)", "What it adds to a weapon's price. Negative for a drawback.", high=500),
    ] = 0


class Gear(Entry, frozen=True, kw_only=True):
    """Anything that a model carries: a weapon or a piece of equipment."""

    hands: Annotated[
        int,
        About(
            "Hands",
            "How many it takes: 0 for what is worn, grown or hung on a belt.",
            low=0,
            high=4,
        ),
    ] = 1
    factions: Annotated[tuple[str, ...], About("Only for", _OPEN, refers=("faction",))] = ()
    cost: Annotated[int | None, About("Price", _COST, high=MAX_PRICE, blank="By formula")] = None


class Equipment(Gear, frozen=True, kw_only=True):
    """Gear that gives its bearer abilities."""

    grants: Annotated[
        tuple[str, ...], About("Gives", "The abilities that its bearer has.", refers=("ability",))
    ] = ()


class BaseWeapon(Gear, frozen=True, kw_only=True):
    """A weapon, apart from the dice and the results that are each game's own."""

    HANDLESS: ClassVar[str | None] = None
    """The rule of an effect with which a melee weapon takes no hand."""
    dice: object = None
    """Each game has its own kind of dice. Naming them here puts them first on the form."""
    use: Annotated[Use, of_attack("Class", "How it is carried and used.")] = "basic"
    range: Annotated[
        int | None, of_attack("Longest range", "In inches.", low=1, high=120, blank="In sight")
    ] = None
    template: Annotated[
        Template, of_attack("Template", "The area that one shot covers.", labels=_TEMPLATES)
    ] = "none"
    radius: Annotated[
        int,
        of_attack(
            "Radius",
            "Of a circular template, in inches.",
            low=1,
            high=6,
            matters=lambda weapon: weapon.template == "circle",
        ),
    ] = 1
    effects: Annotated[tuple[str, ...], About("Effects", refers=("effect",), group="Special")] = ()


class BaseTroop(Entry, frozen=True, kw_only=True):
    """A type of model, apart from the protection and the melee dice that are each game's own."""

    factions: Annotated[tuple[str, ...], About("Factions", _OPEN, refers=("faction",))] = ()
    move: Annotated[int, of_profile("Move", "In inches.", low=0, high=24)] = 6
    psy: Annotated[int, _of_nature("Psy level", "0 if it is no psyker.", low=0, high=5)] = 0
    size: Annotated[str, SIZE] = "normal"
    hands: Annotated[
        int,
        _of_nature("Hands", "It holds gear in these, and can stow as much again.", low=0, high=8),
    ] = 2
    effects: Annotated[
        tuple[str, ...],
        _of_nature(
            "Own melee effects",
            "What its claws, horns or bulk do without a weapon.",
            refers=("effect",),
        ),
    ] = ()
    abilities: Annotated[
        tuple[str, ...],
        _of_recruiting("Abilities", "Every model of this type has them.", refers=("ability",)),
    ] = ()
    gear: Annotated[
        tuple[str, ...],
        _of_recruiting(
            "Usual gear", "What it arrives with.", refers=("weapon", "equipment"), repeats=True
        ),
    ] = ()
    cost: Annotated[
        int | None,
        _of_recruiting("Price without gear", _COST, low=0, high=MAX_PRICE, blank="By formula"),
    ] = None
    summoned: Annotated[
        bool, _of_recruiting("Summoned", "It appears during a battle, and no force may recruit it.")
    ] = False

    def stepped(self, stat: str, better: int) -> Self:
        """This type with one stat some steps better, as after an advance or, if fewer, a scar."""
        return raised(self, stat, better)


def rate(label: str, meaning: str, group: str) -> About:
    """Describes a coefficient of the price formula."""
    return About(label, meaning, low=-999, high=9_999, group=group)


TENTHS = "In tenths of a point."
SHARE = "The percentage that this adds to a weapon's price."
_STRENGTH = "In tenths of a point, for each unit of the strength that an attack's dice give it."
RISK = f"{SHARE} It counts only as often as the weapon fails."


class BaseFormula(Entry, frozen=True, kw_only=True):
    """The coefficients of the price formula. The catalogue's last formula is the one in force."""

    least: Annotated[int, rate("Least price of a model", "In points.", "Model")] = 0
    body: Annotated[int, rate("Starting price of every model", TENTHS, "Model")] = 0
    move: Annotated[int, rate('Each inch of move over 6"', TENTHS, "Model")] = 0
    psy: Annotated[int, rate("Each psy level", TENTHS, "Model")] = 0
    hand: Annotated[int, rate("Each hand over two", TENTHS, "Model")] = 0
    staying: Annotated[
        int,
        rate(
            "Staying power",
            "The percentage added to the price of a model's attacks for each step by which it is"
            " better protected than usual, since it lives to attack more often.",
            "Model",
        ),
    ] = 0
    melee: Annotated[int, rate("Price of melee strength", _STRENGTH, "Weapons")] = 0
    pace: Annotated[
        int,
        rate("Pace", 'The percentage added to melee for each inch of move over 6".', "Weapons"),
    ] = 0
    ranged: Annotated[int, rate("Price of shooting strength", _STRENGTH, "Weapons")] = 0
    least_artillery: Annotated[
        int,
        rate(
            "Least price of artillery",
            "In points. It pays for the cover that it gives its crew.",
            "Weapons",
        ),
    ] = 0
    least_bearer: Annotated[
        int,
        rate(
            "Least price of a gun's bearer",
            "In points, on top of its dearest gun, and scaled by staying power. Cheap models with"
            " guns gain from their numbers.",
            "Weapons",
        ),
    ] = 0
    pistol: Annotated[int, rate("Pistol", SHARE, "Weapons")] = 0
    heavy: Annotated[int, rate("Heavy weapon", SHARE, "Weapons")] = 0
    short: Annotated[int, rate('Range within 12", 8", 4" and 1", each', SHARE, "Weapons")] = 0
    circle: Annotated[int, rate("Each inch of a circle's radius", SHARE, "Weapons")] = 0
    flamer: Annotated[int, rate("Each inch of a flamer's length", SHARE, "Weapons")] = 0
