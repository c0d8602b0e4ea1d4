"""The stat cards: what never changes about each figure, worked out once for each list."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.setup import Side
from crusade_manager.battle.sides import catalogue_of
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import signed
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.catalogue import TroopType, Vehicle
from crusade_manager.games.iten.combat.psykers import possessed
from crusade_manager.games.iten.kinds import KINDS
from crusade_manager.games.iten.priced_list import price, priced_members
from crusade_manager.games.iten.profiles import (
    UNARMED,
    Attack,
    Profile,
    UnitProfile,
    VehicleProfile,
    strength,
)

MOST_FIGURES = 100
POSSESSED = "possessed"
_PLACES = {"one-place": 1, "two-places": 2, "cannot-ride": 0}
_NOBODY = Profile()
_GUARDSMEN = ("stormtrooper", "fallen-guardsman")


class StatCard(Struct, frozen=True, eq=False):
    """A unit's profile and price. It compares by identity, so that odds are cached cheaply."""

    unit: UnitProfile
    profile: Profile
    """Blank for a vehicle."""
    vehicle: VehicleProfile | None
    points: int
    radius: float
    guns: tuple[Attack, ...]
    melee_weapons: tuple[Attack, ...]
    """The best first."""
    about: str
    places: int = 1
    """How many it takes in a vehicle, or 0 if it cannot ride."""
    roomy: bool = False
    """A vehicle that gives every rider one place, however bulky."""
    ports: int | None = None
    """How many of a vehicle's riders can fire their own guns. None means all."""
    members: tuple[str, ...] = ()
    """The player's names for the unit's first few figures, with "" for one that has none."""

    @property
    def crew(self) -> int:
        """The crew that a vehicle is listed with, or 0 for a figure."""
        return self.vehicle.crew if self.vehicle else 0


def card_of(unit: UnitProfile, points: int, radius: float = 0.5) -> StatCard:
    """The stat card of a unit that costs so many points a figure."""
    profile = unit if isinstance(unit, Profile) else _NOBODY
    vehicle = unit if isinstance(unit, VehicleProfile) else None
    if vehicle:
        radius = 0.75 if vehicle.chassis == "bike" else 1.1
    guns = tuple(attack for attack in unit.attacks if attack.range)
    return StatCard(unit, profile, vehicle, points, radius, guns, _blades(unit), _about(unit))


def _blades(unit: UnitProfile) -> tuple[Attack, ...]:
    """The weapons that last, or else bare hands, and then those that get used up."""
    blades = sorted((a for a in unit.attacks if not a.range), key=strength, reverse=True)
    lasting = [blade for blade in blades if not blade.uses] or [UNARMED]
    return (*lasting, *(blade for blade in blades if blade.uses))


def _about(unit: UnitProfile) -> str:
    """The text that the board shows for a piece: its type, stats, weapons and rules."""
    lines = [unit.type_name, " · ".join(f"{stat.label} {stat.value}" for stat in unit.stats)]
    if isinstance(unit, Profile) and not unit.stats:
        values = f"FV {signed(unit.fv)} · SV {signed(unit.sv)} · Speed {signed(unit.speed)}"
        lines[1] = f"Grit {unit.grit}+ · {values} · Armour {unit.armour}+"
    for attack in unit.attacks:
        reach = f', {attack.range}"' if attack.range else ""
        penalty = f", Grit {signed(-attack.grit_penalty)}" if attack.grit_penalty else ""
        estimate = " (estimate)" if attack.estimate else ""
        lines.append(f"{attack.name} {signed(attack.to_hit)}{reach}{penalty}{estimate}")
    lines.append(", ".join(reminder.name for reminder in unit.reminders))
    return "\n".join(filter(None, lines))


StatCards = dict[str, StatCard]
"""A battle's stat cards, by key. A key may end in "|possessed", or in "|1" for each point of armour
lost. It is a plain dictionary, since a subclass is several times as slow to look in."""


def add_card(cards: StatCards, key: str) -> StatCard:
    """The card with this key, which is made from the one that it changes if it is not there yet."""
    if key not in cards:
        base, _, change = key.rpartition("|")
        if not base:
            raise Refusal("the battle holds a figure that is in none of its lists")
        cards[key] = _changed(add_card(cards, base), change)
    return cards[key]


@lru_cache(maxsize=256)
def _changed(card: StatCard, change: str) -> StatCard:
    unit: UnitProfile
    if change == POSSESSED:
        unit = replace(possessed(card.profile), type_name="Possessed by a daemon (estimate)")
    else:
        unit = replace(card.unit, armour=card.unit.armour - int(change))
    changed = card_of(unit, card.points)
    return replace(changed, places=card.places, roomy=card.roomy, ports=card.ports)


def side_cards(side: Side) -> tuple[StatCard, ...]:
    """A stat card for each unit of a side's list. Refuses a list that cannot fight."""
    return _cards_of(_Same(side))


class _Same(Struct, frozen=True, eq=False):
    """A side that equals only its very self. A forecast fights many battles with the same ones."""

    side: Side

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.side is self.side

    def __hash__(self) -> int:
        return id(self.side)


@lru_cache(maxsize=16)
def _cards_of(same: _Same) -> tuple[StatCard, ...]:
    return _side_cards(msgspec.json.encode(same.side))


def _catalogue(side: Side) -> Catalogue:
    """A side's entries. Those of format 0 have no Guardsman mark, so they take the rulebook's."""
    catalogue = catalogue_of(side, KINDS)
    if side.format:
        return catalogue
    guardsmen = catalogue.among(_GUARDSMEN, TroopType)
    return catalogue.extended(replace(troop, guardsman=True) for troop in guardsmen)


@lru_cache(maxsize=64)
def _side_cards(encoded: bytes) -> tuple[StatCard, ...]:
    side = msgspec.json.decode(encoded, type=Side)
    catalogue, cards = _catalogue(side), []
    for member in priced_members(catalogue, side.army, price(catalogue, side.army)):
        kit = member.kit
        card = replace(card_of(member.profile, member.priced.each), places=_PLACES[kit.worn.bulk])
        if isinstance(kit.type, Vehicle):
            card = replace(card, roomy=kit.type.roomy, ports=kit.type.firing_ports)
        cards.append(replace(card, members=tuple(name.strip() for name in member.unit.members)))
    if all(card.vehicle for card in cards):
        raise Refusal("it has no figures", side.name)
    if sum(card.unit.count for card in cards) > MOST_FIGURES:
        raise Refusal(f"a battle takes at most {MOST_FIGURES} figures a side", side.name)
    return tuple(cards)


def figures_of(sides: Sequence[Sequence[StatCard]]) -> list[Figure]:
    """Every figure of every list, with a name that no other has."""
    figures: list[Figure] = []
    for side, cards in enumerate(sides):
        for card in cards:
            unit = card.unit
            for number in range(unit.count):
                origin, key = (side, unit.key, number), f"{side}.{unit.key}"
                name = (card.members[number] if number < len(card.members) else "") or unit.name
                figures.append(Figure(len(figures) + 1, side, key, name, "", origin))
    alike: dict[str, list[Figure]] = {}
    for figure in figures:
        alike.setdefault(figure.name, []).append(figure)
    for name, group in alike.items():
        for number, figure in enumerate(group, 1):
            figure.name = f"{name} {number}" if len(group) > 1 else name
    return figures
