"""The kinds of entry that a retinue is made of."""

from typing import Annotated, Literal

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.fields import About
from crusade_manager.games.iten.retinue_rules import RULE_LABELS, RetinueRule

Weight = Literal["none", "light", "medium", "heavy", "very-heavy"]
WeaponTrait = Literal[
    "pistol",
    "crewed",
    "flame",
    "grenade",
    "launcher",
    "thrown",
    "improvised",
    "breaching",
    "melting",
]
Nature = Literal["immune-to-terror", "immune-to-powers", "daemon", "chaplain"]
CreedEffect = Literal["immune-to-terror", "rerolls-resistance"]
EquipmentEffect = Literal["none", "suppression-shield", "jump-pack", "ram"]
AbilityEffect = Literal[
    "none",
    "analyze",
    "bionics",
    "bounty-hunter",
    "combat-master",
    "daemon-lore",
    "defensive-master",
    "desperate-shot",
    "ground-fighter",
    "gun-kata",
    "hard-to-kill",
    "inhuman-climber",
    "invoke-faith",
    "iron-discipline",
    "medic",
    "nose-for-trouble",
    "terror",
    "sniper",
    "stalwart",
    "strange-ally",
    "untouchable",
    "untouchable-aura",
]
PowerEffect = Literal[
    "none",
    "bless-armour",
    "bless-weapon",
    "dominatus",
    "feet-of-lead",
    "levitate",
    "mask-of-death",
    "path-of-light",
    "path-of-shadows",
    "true-grit",
    "venom",
    "warpfire",
    "warpstare",
    "zone-of-shadows",
    "to-be-chosen",
]
Switch = Literal["open-armoury", "equal-stands", "flat-run"]
Chassis = Literal["ground", "skimmer", "bike"]

CLOTHING = "just-clothing"
_GEAR = ("armour", "weapon", "equipment")
_EFFECT = About("Works as", "The rule that the app applies. With None it is only a reminder.")
_Cost = Annotated[int, About("Cost", "In points.", low=-99, high=999)]
_Price = Annotated[int, About("Cost", low=0, high=999)]
_FV = Annotated[int, About("FV", "Added to the die in melee.", low=-9, high=20)]
_SV = Annotated[int, About("SV", "Added to the die when shooting.", low=-9, high=20)]
_Speed = Annotated[int, About("Speed", 'Added to the 6" move.', low=-5, high=20)]


def _ids(label: str, explanation: str, *kinds: str, group: str = "") -> About:
    """The description of a field that holds ids of entries of these kinds."""
    return About(label, explanation, refers=kinds, group=group, blank="None")


class Faction(Entry, frozen=True, kw_only=True):
    """A retinue's page: its armoury, and what holds for all of its figures."""

    gear: Annotated[
        tuple[str, ...], _ids("Armoury", "What any of its figures may carry.", *_GEAR)
    ] = ()
    least_figures: Annotated[int, About("Fewest figures", "Counting the Leader.", low=0)] = 4
    default_creed: Annotated[
        str, _ids("Usual creed", "Followed when a list names no creed.", "creed")
    ] = ""
    chaos: Annotated[
        bool, About("Serves Chaos", "Its possessed psykers stay loyal, and survive the game.")
    ] = False
    rule: Annotated[
        RetinueRule, About("Special rule", "Free to each of its troop types.", labels=RULE_LABELS)
    ] = "none"


class Creed(Entry, frozen=True, kw_only=True):
    """A Chaos god or an Inquisitor's doctrine. A retinue follows one at most."""

    faction: Annotated[
        str, _ids("Retinue", "Who may follow it. With None, any retinue may.", "faction")
    ] = ""
    cost: _Cost = 0
    patron: Annotated[
        str,
        _ids("Chosen by", "The troop type that pays for it. The retinue must have one.", "type"),
    ] = ""
    power_cost: Annotated[
        int | None, About("Price of each power for that type", low=0, blank="As usual")
    ] = None
    bars_powers: Annotated[
        bool, About("Forbids psyker powers", "No figure in the retinue may have one.")
    ] = False
    fv: _FV = 0
    sv: _SV = 0
    speed: _Speed = 0
    grit_bonus: Annotated[
        int, About("Bonus to Grit rolls", "Added to the die.", low=-5, high=5)
    ] = 0
    effects: Annotated[tuple[CreedEffect, ...], About("Also gives")] = ()
    patron_effects: Annotated[
        tuple[CreedEffect, ...], About("Gives only the type that chooses it")
    ] = ()
    exempt: Annotated[
        tuple[str, ...],
        _ids("Does not apply to", "Troop types that get none of its bonuses.", "type"),
    ] = ()


class HouseRule(Entry, frozen=True, kw_only=True):
    """A rule that a list may turn on, in place of the rulebook's."""

    switch: Annotated[Switch, About("Rule that it turns on")]


class TroopType(Entry, frozen=True, kw_only=True):
    """A kind of figure: its profile, and what it may and must have."""

    faction: Annotated[
        str, _ids("Retinue", "With None, every retinue may recruit it.", "faction")
    ] = ""
    grit: Annotated[
        int, About("Grit", "The roll that it needs when it is hit. Lower is better.", low=2, high=6)
    ] = 4
    fv: _FV = 0
    sv: _SV = 0
    speed: _Speed = 0
    may_lead: Annotated[bool, About("May lead", "Marked Leader on the retinue's page.")] = False
    abilities: Annotated[
        tuple[str, ...], _ids("Comes with", "Abilities that it has for free.", "ability")
    ] = ()
    nature: Annotated[tuple[Nature, ...], About("Nature")] = ()
    guardsman: Annotated[
        bool, About("Guardsman", "Iron Discipline can execute it, or steady it against Terror.")
    ] = False
    psyker: Annotated[
        Literal["no", "may", "must"],
        About("Psyker powers", labels=("None", "May have them", "Needs at least one")),
    ] = "no"
    power_cost: Annotated[
        int, About("Price of each power", low=0, matters=lambda troop: troop.psyker != "no")
    ] = 10
    usual_gear: Annotated[
        tuple[str, ...],
        _ids("Arrives with", "The gear that it has when it is added to a list.", *_GEAR),
    ] = ()
    usual_abilities: Annotated[
        tuple[str, ...],
        _ids(
            "Usually buys",
            "The abilities that it has, and pays for, when it is added to a list.",
            "ability",
        ),
    ] = ()
    usual_powers: Annotated[
        tuple[str, ...],
        _ids("Usual powers", "When the app picks its powers, it picks from these.", "power"),
    ] = ()
    rank_and_file: Annotated[
        bool, About("Rank and file", "A random list is mostly of such types.")
    ] = False
    extras: Annotated[
        tuple[str, ...],
        _ids(
            "May also carry",
            "Gear that it may have besides its retinue's armoury.",
            *_GEAR,
            group="Restrictions",
        ),
    ] = ()
    must_carry: Annotated[
        tuple[str, ...], _ids("Must carry one of", "", *_GEAR, group="Restrictions")
    ] = ()
    weapons: Annotated[
        Literal["any", "no-ranged", "improvised"],
        About(
            "Weapons",
            labels=("Any", "Nothing with a range", "Improvised only"),
            group="Restrictions",
        ),
    ] = "any"
    most: Annotated[
        int | None, About("Most in a retinue", low=1, group="Restrictions", blank="Any number")
    ] = None
    needs: Annotated[
        str, _ids("Needs the creed", "The retinue must follow it.", "creed", group="Restrictions")
    ] = ""
    barred_by: Annotated[
        tuple[str, ...],
        _ids(
            "Forbidden by",
            "A retinue with one of these creeds may not have it.",
            "creed",
            group="Restrictions",
        ),
    ] = ()


class Vehicle(Entry, frozen=True, kw_only=True):
    """A kind of vehicle, from the rulebook or to be designed in the list."""

    chassis: Annotated[Chassis, About("Chassis", "Skimmers fly over terrain.")] = "ground"
    fast: Annotated[bool, About("Fast", 'Moves 9" or 18" in place of 6" or 12".')] = False
    armour: Annotated[int, About("Armour", "The score that hits it.", low=1, high=20)] = 7
    hard_points: Annotated[int, About("Hard points", "Each mounts one heavy weapon.", low=0)] = 0
    crew: Annotated[int, About("Crew", "Counting the driver.", low=1)] = 1
    passengers: Annotated[int, About("Passengers", low=0)] = 0
    roomy: Annotated[
        bool, About("Built for Power Armour", "A figure wearing it takes one place, not two.")
    ] = False
    firing_ports: Annotated[
        int | None,
        About(
            "Riders who can fire",
            "How many may fire their own weapons from it.",
            low=0,
            blank="All of them",
        ),
    ] = None
    cost: _Price = 0
    custom: Annotated[
        bool,
        About(
            "Designed in the list",
            "The player sets its values in the list, and they give its price.",
        ),
    ] = False


class Gear(Entry, frozen=True, kw_only=True):
    """What armour, weapons and equipment share."""

    cost: _Cost = 0
    factions: Annotated[
        tuple[str, ...],
        _ids("Retinues", "Adds it to their armouries.", "faction", group="Who may carry it"),
    ] = ()
    open_to_all: Annotated[bool, About("Open to every retinue", group="Who may carry it")] = False


class Armour(Gear, frozen=True, kw_only=True):
    """A suit of armour, which sets the score that hits its wearer."""

    to_hit: Annotated[int, About("To hit", "The score that hits its wearer.", low=1, high=20)] = 6
    weight: Annotated[Weight, About("Weight", "Heavier armour is harder to stand in.")] = "light"
    powered: Annotated[bool, About("Powered", "Its wearer needs no crew for a weapon.")] = False
    hides_bionics: Annotated[bool, About("Bionics do not improve it")] = False
    bulk: Annotated[
        Literal["one-place", "two-places", "cannot-ride"], About("Aboard a vehicle")
    ] = "one-place"


class Weapon(Gear, frozen=True, kw_only=True):
    """A gun or, if it has no range, a close combat weapon."""

    bonus: Annotated[int, About("Bonus", "Added to the die to hit.", low=-9, high=20)] = 0
    range: Annotated[int, About("Range", "In inches; 0 for close combat.", low=0, high=999)] = 0
    grit_penalty: Annotated[
        int, About("Grit penalty", "Taken from the victim's Grit die: 2 for −2.", low=0, high=9)
    ] = 0
    weight: Annotated[
        Literal["light", "medium", "heavy", "very-heavy"],
        About("Class", "Heavy guns fit a vehicle's hard points."),
    ] = "medium"
    traits: Annotated[
        tuple[WeaponTrait, ...],
        About(
            "Special rules",
            labels=(
                "Pistol",
                "Needs a crew",
                "Flamethrower",
                "Grenade with a blast",
                "Grenade launcher",
                "Grenade without a blast",
                "Improvised",
                "Breaches bulkheads",
                "Light bulkheads get no save",
            ),
        ),
    ] = ()
    uses: Annotated[int | None, About("Uses in a game", low=1, high=12, blank="No limit")] = None


class Equipment(Gear, frozen=True, kw_only=True):
    """Gear that is neither armour nor a weapon."""

    effect: Annotated[EquipmentEffect, _EFFECT] = "none"
    for_vehicles: Annotated[bool, About("For vehicles", "Only a vehicle can have it.")] = False


class Power(Entry, frozen=True, kw_only=True):
    """A psyker power. Its price depends on who has it."""

    effect: Annotated[PowerEffect, _EFFECT] = "none"
    reach: Annotated[Literal["self", "touch", "range", "radius", "sight"], About("Reach")] = "self"
    inches: Annotated[int, About("Inches", "The range or radius, if it has one.", low=0)] = 0
    turns: Annotated[int, About("Turns it lasts", "0 for an instant.", low=0)] = 1
    resisted: Annotated[bool, About("Can be resisted", "By passing a Grit roll.")] = False


class Ability(Entry, frozen=True, kw_only=True):
    """A special ability. Its FV, SV, Speed and armour are bonuses, paid for on top of its cost."""

    effect: Annotated[AbilityEffect, _EFFECT] = "none"
    cost: _Cost = 5
    tough_cost: Annotated[int | None, About("Cost on a tough figure", low=0, blank="The same")] = (
        None
    )
    tough_grit: Annotated[
        int, About("Grit that counts as tough", "This or better: 3 for 3+.", low=2, high=6)
    ] = 3
    fv: _FV = 0
    sv: _SV = 0
    speed: _Speed = 0
    armour: Annotated[int, About("Armour", "Added to the score that hits it.", low=-9, high=9)] = 0
    includes: Annotated[
        str, _ids("Includes", "An ability that comes with it and is paid for too.", "ability")
    ] = ""
    not_leader: Annotated[bool, About("Not for the Leader")] = False


class Tariff(Entry, frozen=True, kw_only=True):
    """The prices that belong to no other entry. The last tariff in the catalogue applies."""

    grit_2: Annotated[int, About("Price of Grit 2+", low=0)] = 16
    grit_3: Annotated[int, About("Price of Grit 3+", low=0)] = 9
    grit_4: Annotated[int, About("Price of Grit 4+", low=0)] = 4
    grit_5: Annotated[int, About("Price of Grit 5+", low=0)] = 2
    grit_6: Annotated[int, About("Price of Grit 6+", low=0)] = 1
    least_cost: Annotated[int, About("Least that a figure costs", low=0)] = 3
    unarmoured: Annotated[str, About("An unarmoured figure wears", refers=("armour",))] = CLOTHING
    ground: Annotated[int, About("Ground vehicle", low=0, group="Custom vehicles")] = 10
    fast_ground: Annotated[int, About("Fast ground vehicle", low=0, group="Custom vehicles")] = 15
    skimmer: Annotated[int, About("Skimmer", low=0, group="Custom vehicles")] = 20
    bike: Annotated[int, About("Bike", low=0, group="Custom vehicles")] = 5

    def grit_cost(self, grit: int) -> int:
        return (self.grit_2, self.grit_3, self.grit_4, self.grit_5, self.grit_6)[grit - 2]
