"""What the roster sheet and the figure cards both show of a unit."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.prices import PricedList
from crusade_manager.core.sheet_parts import Omissions, in_lines, numbered_boxes, unbroken
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Cell,
    Column,
    Sheet,
    Span,
    Text,
)
from crusade_manager.core.words import counted, listed, signed, times
from crusade_manager.games.iten.catalogue import TroopType
from crusade_manager.games.iten.combat.strikes import WARPFIRE
from crusade_manager.games.iten.priced_list import PricedMember, shown_stats
from crusade_manager.games.iten.profiles import (
    Attack,
    Profile,
    VehicleProfile,
)
from crusade_manager.games.iten.retinue import retinue_of

Rows = tuple[tuple[Cell, ...], ...]

ESTIMATE = "*"
WEAPON_COLUMNS = (
    Column("Weapon", 4.6),
    Column("To hit", 1.1, "centre"),
    Column("Range", 1.3, "centre"),
    Column("Grit roll", 1.0, "centre"),
)
_ARMOUR_BOXES = 4
_MOST_VEHICLES = 6
"""A larger group gets damage boxes for this many of its vehicles."""
_NO_PENALTY = (Text("–", "quiet"),)


def starred(text: str, estimate: bool) -> str:
    return text + ESTIMATE if estimate else text


def retinue_sheet(
    catalogue: Catalogue,
    army: ArmyList,
    priced: PricedList,
    omitted: Omissions,
    blocks: list[Block],
) -> Sheet:
    retinue = retinue_of(catalogue, army)
    about = [
        "In the Emperor's Name",
        retinue.faction.name,
        *(creed.name for creed in retinue.creeds),
    ]
    return Sheet(
        title=army.name,
        subtitle=" · ".join([*about, counted(priced.figures, "figure"), *omitted.remark(army)]),
        corner=f"{priced.total} / {army.limit} points",
        blocks=tuple(blocks),
    )


def role_of(profile: Profile | VehicleProfile) -> str:
    kind = [profile.type_name] if profile.name != profile.type_name else []
    leads = isinstance(profile, Profile) and profile.leads and profile.count == 1
    return " · ".join([*kind, "Leader"] if leads else kind)


def armour_words(profile: Profile | VehicleProfile) -> list[str]:
    if isinstance(profile, VehicleProfile):
        return ["Skimmer"] if profile.chassis == "skimmer" else []
    weight = f" ({signed(-profile.standing_penalty)} on rolls to get up)"
    return [profile.armour_name + (weight if profile.standing_penalty else "")]


def extras_of(member: PricedMember) -> list[Entry]:
    """All that it has besides armour and weapons, whether or not that has a reminder."""
    kit = member.kit
    own = kit.type.abilities if isinstance(kit.type, TroopType) else ()
    named = [*kit.retinue.with_included(own), *kit.abilities]
    return kit.named(*dict.fromkeys((*named, *kit.powers, *kit.equipment)))


def riding_words(member: PricedMember, every: list[PricedMember]) -> Iterator[str]:
    """What a unit rides in, or who rides in it."""
    unit = member.unit
    for other in every:
        if other.unit.key == unit.aboard:
            yield f"{'Crews' if unit.crew else 'Rides in'} {other.profile.name}"
    riders = [other for other in every if other.unit.aboard == unit.key]
    for label, crew in (("Crew", True), ("Carries", False)):
        if names := [times(r.unit.count, r.profile.name) for r in riders if r.unit.crew == crew]:
            yield f"{label}: {listed(names)}"


def has_estimated_stats(member: PricedMember) -> bool:
    troop = member.kit.type
    stats = ("grit", "fv", "sv", "speed")
    return isinstance(troop, TroopType) and any(map(troop.is_estimate, stats))


def named_figures(member: PricedMember) -> Iterator[tuple[Text, int, tuple[Span, ...]]]:
    """Each named figure of a group and then the others: a title, how many, and grenade boxes."""
    profile, names = member.profile, member.unit.named_members()
    limited = [(a.name, a.uses) for a in profile.attacks if a.uses and profile.count > 1]
    own = tuple(Boxes(uses, name) for name, uses in limited)
    yield from ((Text(name, "bold"), 1, own) for name in names)
    if names and (others := profile.count - len(names)):
        boxes = own if others == 1 else in_lines(_grenade_lines(profile, others))
        yield Text(counted(others, "other"), "bold"), others, boxes


def _grenade_lines(profile: Profile | VehicleProfile, figures: int) -> Iterator[tuple[Span, ...]]:
    for attack in profile.attacks:
        if attack.uses:
            yield Text(f"{attack.name}:", "quiet"), *numbered_boxes(attack.uses, figures)


def stats_of(profile: Profile | VehicleProfile) -> tuple[tuple[str, str], ...]:
    """Each stat's label and value."""
    return tuple((stat.label, stat.value) for stat in shown_stats(profile))


def weapon_rows(profile: Profile | VehicleProfile) -> Rows:
    """A row for each attack. Warpfire, which counts as a shot, follows the guns."""
    rows = [_weapon_row(attack, profile) for attack in profile.attacks]
    if isinstance(profile, Profile):
        guns = sum(bool(attack.range) for attack in profile.attacks)
        to_hit = (Text(signed(profile.sv + WARPFIRE.bonus), "bold"),)
        rows[guns:guns] = (
            ((Text(power.name), Text("power", "quiet")), to_hit, "sight", _NO_PENALTY)
            for power in profile.powers
            if power.effect == "warpfire"
        )
    return tuple(rows)


def _weapon_row(attack: Attack, profile: Profile | VehicleProfile) -> tuple[Cell, ...]:
    name: tuple[Span, ...] = (Text(starred(times(attack.count, attack.name), attack.estimate)),)
    if attack.uses and profile.count == 1:
        name += (Boxes(attack.uses),)
    elif attack.uses:
        name += (Text(f"{attack.uses}\xa0each", "quiet"),)
    gunner = "SV" if attack.range and isinstance(profile, VehicleProfile) else ""
    return (
        name,
        (Text(gunner + signed(attack.to_hit), "bold"),),
        f'{attack.range}"' if attack.range else (Text("melee", "quiet"),),
        signed(-attack.grit_penalty) if attack.grit_penalty else _NO_PENALTY,
    )


def tracking_lines(member: PricedMember) -> Iterator[tuple[Span, ...]]:
    """Lines of boxes for the grenades of a group without names, and for each vehicle's damage."""
    profile = member.profile
    if profile.count > 1 and not member.unit.named_members():
        yield from _grenade_lines(profile, profile.count)
    if isinstance(profile, VehicleProfile):
        boxes = damage_boxes([Boxes(a.count, a.name) for a in profile.attacks])
        for number in range(min(profile.count, _MOST_VEHICLES)):
            whose = member.unit.member(number) or f"#{number + 1}"
            yield Text("Damage" if profile.count == 1 else f"Damage to {whose}", "bold"), *boxes
        if profile.count > _MOST_VEHICLES:
            yield (Text(f"and {profile.count - _MOST_VEHICLES} more", "quiet"),)


def damage_boxes(weapons: Iterable[Boxes]) -> tuple[Span, ...]:
    """Boxes for each lasting result of the vehicle damage table, after its score."""
    lost = [replace(boxes, label=f"{boxes.label} lost") for boxes in weapons]
    results = {
        "1–2": [Boxes(_ARMOUR_BOXES, "Armour −1")],
        "5–6": lost,
        "7": [Boxes(1, "No left turn"), Boxes(1, "No right turn")],
        "8": [Boxes(1, "No forward gear"), Boxes(1, "No reverse gear")],
        "9": [Boxes(1, "No brakes")],
        "10": [Boxes(1, "Cannot move")],
        "11": [Boxes(1, "On fire")],
        "12+": [Boxes(1, "Exploded")],
    }
    return tuple(
        replace(boxes, label=unbroken(boxes.label if place else f"{score}: {boxes.label}"))
        for score, run in results.items()
        for place, boxes in enumerate(run)
    )
