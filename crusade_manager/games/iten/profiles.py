"""A unit as it is in play. Profiles hold no catalogue, so a battle can store them."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.item_names import as_named
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import Stat, summary_of
from crusade_manager.core.words import listed, signed
from crusade_manager.games.iten.catalogue import (
    Ability,
    AbilityEffect,
    Chassis,
    Creed,
    CreedEffect,
    Equipment,
    EquipmentEffect,
    Nature,
    Power,
    Switch,
    TroopType,
    Vehicle,
    Weapon,
    WeaponTrait,
)
from crusade_manager.games.iten.retinue import KITS_CACHED, Kit, leader_of, retinue_of
from crusade_manager.games.iten.retinue_rules import RULE_WORDING, RetinueRule

Effect = Literal[
    AbilityEffect, EquipmentEffect, CreedEffect, Nature, Switch, "powered", "chaos", "guardsman"
]
BASE_MOVE = 6
_CAREER = "Advances and scars"
STANDING_PENALTIES = {"none": 0, "light": 0, "medium": 1, "heavy": 2, "very-heavy": 3}


class Reminder(Struct, frozen=True):
    """A rule that applies to a unit, in one line."""

    name: str
    text: str
    estimate: bool = False

    @property
    def definition(self) -> tuple[str, str]:
        """The rule as a sheet prints it: a term and its text."""
        return self.name, f"{self.text} (Estimate.)" if self.estimate else self.text


class Attack(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A weapon in someone's hands."""

    name: str
    weapon: str = ""
    """The id of its entry; empty for bare hands."""
    bonus: int = 0
    """The weapon's own."""
    to_hit: int = 0
    """With the bearer's FV or SV. On a vehicle it is the weapon's own: add the gunner's SV."""
    range: int = 0
    """In inches; 0 for close combat."""
    grit_penalty: int = 0
    """Its size: 2 for −2."""
    traits: tuple[WeaponTrait, ...] = ()
    uses: int | None = None
    """How often it can be used in a game, counting all that are carried."""
    count: int = 1
    estimate: bool = False


UNARMED = Attack(name="Unarmed")


class UnitProfile(Struct, frozen=True, kw_only=True, tag=True, cache_hash=True):
    """What the profiles of figures and vehicles share."""

    key: int = 0
    name: str = ""
    """The player's name for it, or else its type's."""
    type_name: str = ""
    count: int = 1
    armour: int = 5
    """The score that hits it, before cover, Speed and a suppression shield."""
    attacks: tuple[Attack, ...] = ()
    """Ranged ones first."""
    effects: frozenset[Effect] = frozenset()
    rule: RetinueRule = "none"
    """The special rule of its own retinue. A vehicle has none."""
    stats: tuple[Stat, ...] = ()
    """Its values as they are shown, each with its working."""
    summary: str = ""
    """All that it has been given, on one line."""
    reminders: tuple[Reminder, ...] = ()


class Profile(UnitProfile, frozen=True, kw_only=True):
    """A figure's profile. Its values include its abilities, creed and a flamethrower's tank."""

    leads: bool = False
    grit: int = 4
    grit_bonus: int = 0
    """Added to its Grit dice."""
    fv: int = 0
    sv: int = 0
    speed: int = 0
    armour_name: str = ""
    standing_penalty: int = 0
    """Taken from its die to stand up, for the weight of its armour."""
    powers: tuple[Power, ...] = ()
    aboard: int = 0
    crew: bool = False

    @property
    def move(self) -> int:
        return BASE_MOVE + self.speed

    @property
    def melee_attack(self) -> Attack:
        """Its best close combat weapon that is never used up."""
        blows = filter(is_melee_weapon, self.attacks)
        return max(blows, key=strength, default=replace(UNARMED, to_hit=self.fv))


class VehicleProfile(UnitProfile, frozen=True, kw_only=True):
    """A vehicle's profile."""

    chassis: Chassis = "ground"
    move: int = 6
    """In inches; twice as far flat out."""
    crew: int = 1
    passengers: int = 0


def is_melee_weapon(attack: Attack) -> bool:
    """Whether it can be swung turn after turn, as a gun or a Breaching Charge cannot."""
    return not attack.range and attack.uses is None


def has_blast(attack: Attack) -> bool:
    return "grenade" in attack.traits or "launcher" in attack.traits


def strength(attack: Attack) -> tuple[int, int]:
    """Sorts weapons from the worst to the best, when the target is not known."""
    return attack.bonus + attack.grit_penalty, attack.grit_penalty


NATURE_RULES: dict[Nature, Reminder] = {
    "immune-to-terror": Reminder("Immune to Terror", "Never takes a Terror test."),
    "immune-to-powers": Reminder("Immune to powers", "No psyker power affects it."),
    "daemon": Reminder("Daemon", "Cannot be possessed. Daemon Lore works against it."),
    "chaplain": Reminder("Chaplain", 'Its Invoke Faith reaches 9", in sight or not.'),
}
TRAIT_REMINDERS: dict[WeaponTrait, Reminder] = {
    "pistol": Reminder("Pistol", "May fire once at a foe that its bearer reached this turn."),
    "crewed": Reminder(
        "Crewed weapon", "Moving and firing in one turn takes two figures, who fire nothing else."
    ),
    "flame": Reminder(
        "Flamethrower",
        'Ignores cover. Each hit lets it try a new target within 3". A figure that carries it has'
        " −1 armour, which its stats include.",
    ),
    "grenade": Reminder("Grenade", 'Scatters 1D6" unless a Hit is rolled; attacks all within 3".'),
    "launcher": Reminder(
        "Grenade launcher", 'Fires grenades that scatter 1D6" unless a Hit is rolled; 3" blast.'
    ),
}
WHOLE_CREW = Reminder("Crew", "Moving and firing a mounted weapon in one turn takes all its crew.")


def profiles_of(catalogue: Catalogue, army: ArmyList) -> tuple[Profile | VehicleProfile, ...]:
    """The profile of each of the list's units, in order."""
    members = retinue_of(catalogue, army).members_of(army)
    leader = leader_of(members)
    return tuple(_named(unit, kit_profile(kit), unit is leader) for unit, kit in members)


def profile_of(catalogue: Catalogue, army: ArmyList, unit: Unit) -> Profile | VehicleProfile:
    """The profile of one unit under the list's options. It need not be in the list."""
    retinue = retinue_of(catalogue, army)
    leader = leader_of(retinue.members_of(army))
    return _named(unit, kit_profile(retinue.kit_of(unit)), unit == leader)


def _named(unit: Unit, base: Profile | VehicleProfile, leads: bool) -> Profile | VehicleProfile:
    named = replace(base, key=unit.key, name=unit.name or base.name, count=unit.count)
    if isinstance(named, VehicleProfile):
        return named
    return replace(named, leads=leads, aboard=unit.aboard, crew=unit.crew)


@lru_cache(maxsize=KITS_CACHED)
def kit_profile(kit: Kit) -> Profile | VehicleProfile:
    """The profile of a nameless unit with this kit."""
    return _vehicle(kit, kit.type) if isinstance(kit.type, Vehicle) else _figure(kit, kit.type)


def attack_with(weapon: Weapon, value: int = 0, count: int = 1) -> Attack:
    """A weapon in the hands of a figure with this FV or SV."""
    return Attack(
        name=weapon.name,
        weapon=weapon.id,
        bonus=weapon.bonus,
        to_hit=value + weapon.bonus,
        range=weapon.range,
        grit_penalty=weapon.grit_penalty,
        traits=weapon.traits,
        uses=weapon.uses and weapon.uses * count,
        count=count,
        estimate=any(map(weapon.is_estimate, ("bonus", "range", "grit_penalty"))),
    )


def _attacks(kit: Kit, fv: int, sv: int) -> list[Attack]:
    carried = sorted(Counter(kit.weapons).items(), key=lambda pair: not pair[0].range)
    return [
        attack_with(as_named(weapon, kit.item_names), sv if weapon.range else fv, count)
        for weapon, count in carried
    ]


def rule_text(entry: Entry) -> str:
    """An entry's reminder, and where the stats show its bonuses, so that none is added twice."""
    parts = [entry.reminder]
    if isinstance(entry, Ability | Creed):
        armour = entry.armour if isinstance(entry, Ability) else 0
        bonuses = {"FV": entry.fv, "SV": entry.sv, "Speed": entry.speed, "Armour": armour}
        if shown := [label for label, bonus in bonuses.items() if bonus]:
            verb = "includes" if len(shown) == 1 else "include"
            parts.append(f"The {listed(shown)} shown already {verb} this.")
    if isinstance(entry, Creed) and entry.grit_bonus:
        parts.append("This is the bracket under Grit.")
    if isinstance(entry, Equipment) and entry.effect == "suppression-shield":
        parts.append("This is the bracket under Armour.")
    return " ".join(parts)


def reminder_of(entry: Entry) -> Reminder:
    """An entry's rule. An estimated price does not make the rule an estimate."""
    return Reminder(entry.name, rule_text(entry), any(key != "cost" for key in entry.estimate))


def _reminders(entries: Iterable[Entry]) -> list[Reminder]:
    return [reminder_of(entry) for entry in entries if entry.reminder]


def _trait_reminders(kit: Kit, *left_out: WeaponTrait) -> list[Reminder]:
    traits = {trait for weapon in kit.weapons for trait in weapon.traits}.difference(left_out)
    return [reminder for trait, reminder in TRAIT_REMINDERS.items() if trait in traits]


def _worked(base: str, changes: Iterable[tuple[str, int]]) -> str:
    """The working of a value, such as "+4, Khorne +1". It is empty if nothing changes the base."""
    parts = [f"{name} {signed(amount)}" for name, amount in changes if amount]
    return ", ".join([base, *parts]) if parts else ""


def _value(label: str, base: int, changes: list[tuple[str, int]]) -> tuple[int, Stat]:
    total = base + sum(amount for _, amount in changes)
    return total, Stat(label, signed(total), _worked(f"Profile {signed(base)}", changes))


def _armour(kit: Kit, abilities: list[Ability]) -> tuple[int, Stat]:
    changes = [(ability.name, kit.armour_bonus(ability)) for ability in abilities]
    changes += [(weapon.name, -1) for weapon in kit.weapons if "flame" in weapon.traits][:1]
    total = kit.worn.to_hit + sum(amount for _, amount in changes)
    base = f"{kit.worn.name} {kit.worn.to_hit}+"
    working = _worked(base, changes)
    shield = next((item for item in kit.equipment if item.effect == "suppression-shield"), None)
    if shield is None:
        return total, Stat("Armour", f"{total}+", working)
    working = f"{working or base}, {shield.name} +1 against shots"
    return total, Stat("Armour", f"{total}+ ({total + 1}+)", working)


def _effects(
    kit: Kit, troop: TroopType, abilities: list[Ability], creeds: list[Creed]
) -> frozenset[Effect]:
    effects: set[Effect] = {*troop.nature, *kit.retinue.switches}
    effects.update(ability.effect for ability in abilities)
    effects.update(item.effect for item in kit.equipment)
    for creed in creeds:
        effects.update(creed.effects, creed.patron_effects if creed.patron == troop.id else ())
    if troop.guardsman:
        effects.add("guardsman")
    if kit.worn.powered:
        effects.add("powered")
    if kit.retinue.faction.chaos:
        effects.add("chaos")
    effects.discard("none")
    return frozenset(effects)


def _figure(kit: Kit, troop: TroopType) -> Profile:
    named = [*troop.abilities, *(ability.id for ability in kit.abilities)]
    abilities = kit.retinue.with_included(named)
    creeds = [creed for creed in kit.retinue.creeds if troop.id not in creed.exempt]
    sources: list[Ability | Creed] = [*abilities, *creeds]
    recruit = kit.retinue.catalogue.get(troop.id, TroopType)

    def value(label: str, key: str) -> tuple[int, Stat]:
        base = getattr(recruit, key)
        career = (_CAREER, getattr(troop, key) - base)
        return _value(label, base, [career, *((s.name, getattr(s, key)) for s in sources)])

    (fv, fv_stat), (sv, sv_stat) = value("FV", "fv"), value("SV", "sv")
    speed, speed_stat = value("Speed", "speed")
    armour, armour_stat = _armour(kit, abilities)
    grit_bonus = sum(creed.grit_bonus for creed in creeds)
    grit_stat = Stat(
        "Grit",
        f"{troop.grit}+ ({signed(grit_bonus)})" if grit_bonus else f"{troop.grit}+",
        _worked(
            f"Profile {recruit.grit}+",
            [(_CAREER, troop.grit - recruit.grit)]
            + [(f"{c.name}'s bonus to Grit rolls", c.grit_bonus) for c in creeds],
        ),
    )
    attacks = _attacks(kit, fv, sv)
    if not any(map(is_melee_weapon, attacks)):
        attacks.append(replace(UNARMED, to_hit=fv))
    powers = tuple(dict.fromkeys(kit.powers))
    home = kit.home
    reminders = [NATURE_RULES[nature] for nature in troop.nature]
    if home.rule != "none":
        reminders.append(Reminder(*RULE_WORDING[home.rule], home.is_estimate("rule")))
    reminders += _reminders([*abilities, *powers, *kit.equipment])
    reminders += _trait_reminders(kit, "crewed") if kit.worn.powered else _trait_reminders(kit)
    return Profile(
        name=troop.name,
        type_name=troop.name,
        grit=troop.grit,
        grit_bonus=grit_bonus,
        fv=fv,
        sv=sv,
        speed=speed,
        armour=armour,
        armour_name=as_named(kit.worn, kit.item_names).name,
        standing_penalty=0 if home.rule == "self-repair" else STANDING_PENALTIES[kit.worn.weight],
        attacks=tuple(attacks),
        powers=powers,
        effects=_effects(kit, troop, abilities, creeds),
        rule=home.rule,
        stats=(grit_stat, fv_stat, sv_stat, speed_stat, armour_stat),
        summary=summary_of(
            kit.named(*kit.suits, *kit.weapons, *kit.equipment, *kit.powers, *kit.abilities)
        ),
        reminders=tuple(dict.fromkeys(reminders)),
    )


def vehicle_move(vehicle: Vehicle) -> int:
    return 9 if vehicle.fast else BASE_MOVE


def _vehicle(kit: Kit, vehicle: Vehicle) -> VehicleProfile:
    move = vehicle_move(vehicle)
    reminders = _reminders([*([] if vehicle.custom else [vehicle]), *kit.equipment])
    if vehicle.crew > 1 and kit.weapons:
        reminders.append(WHOLE_CREW)
    return VehicleProfile(
        name=vehicle.name,
        type_name=vehicle.name,
        armour=vehicle.armour,
        chassis=vehicle.chassis,
        move=move,
        crew=vehicle.crew,
        passengers=vehicle.passengers,
        attacks=tuple(_attacks(kit, 0, 0)),
        effects=frozenset(item.effect for item in kit.equipment if item.effect != "none"),
        stats=(
            Stat("Move", f'{move}"/{move * 2}"', f'{move}" normally, {move * 2}" flat out'),
            Stat("Armour", f"{vehicle.armour}+"),
            Stat("Hard points", str(vehicle.hard_points)),
            Stat("Crew", str(vehicle.crew)),
            Stat("Passengers", str(vehicle.passengers)),
        ),
        summary=summary_of(kit.named(*kit.gear, *kit.powers, *kit.abilities)),
        reminders=tuple(dict.fromkeys(reminders + _trait_reminders(kit, "crewed", "pistol"))),
    )
