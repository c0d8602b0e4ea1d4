"""A unit's choices looked up in the catalogue, with its own values laid over its type's."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, Field, Value, checked_values, fields_of
from crusade_manager.core.lists import Unit
from crusade_manager.games.crusade.designer.entries import (
    MAX_PRICE,
    NATURE,
    SIZES,
    BaseAbility,
    BaseEffect,
    BaseTroop,
    BaseWeapon,
    Equipment,
    Gear,
    PsyCard,
)

T = TypeVar("T", bound=BaseTroop)
W = TypeVar("W", bound=BaseWeapon)
G = TypeVar("G", bound="_Handheld")

HANDLESS_HELD = 2
"""How many weapons that take no hand a model fights with in melee. It may carry twice as many."""

_PRICE_HELP = "The price of one model with all its gear, in place of the formula's."
_ABOUT_PRICE = About(
    "Your own price", _PRICE_HELP, 0, MAX_PRICE, group="Profile", blank="By formula"
)
_PRICE = Field("price", "number", _ABOUT_PRICE, optional=True)


class _Handheld(Protocol):
    @property
    def hands(self) -> int: ...


class Loadout(Struct, Generic[T, W], frozen=True, kw_only=True):
    """The entries that one model has: its type, its gear, its abilities and its cards."""

    troop: T
    """Its type, with the unit's own values, and the size that its abilities give it."""
    weapons: tuple[W, ...]
    equipment: tuple[Equipment, ...]
    own: tuple[BaseAbility, ...]
    """The abilities of its type, its size and its choosing, each once."""
    abilities: tuple[BaseAbility, ...]
    """Its own and those that its equipment gives."""
    cards: tuple[PsyCard, ...]
    price: int | None
    """The player's price for it."""
    faults: tuple[str, ...]
    """Why some of the unit's own values could not be used."""

    @property
    def gear(self) -> tuple[Gear, ...]:
        return (*self.weapons, *self.equipment)

    @property
    def rules(self) -> frozenset[str]:
        """The names of the rules that its abilities call on."""
        return frozenset(ability.rule for ability in self.abilities) - {"none"}

    @property
    def free_hands(self) -> int:
        """The hands that can hold a weapon. An Animal has none."""
        return 0 if "animal" in self.rules else self.troop.hands

    @property
    def mob(self) -> int:
        """The number of its best Mob ability, or 0."""
        return max((a.number for a in self.abilities if a.rule == "mob"), default=0)


@cache
def profile_fields(record: type[BaseTroop]) -> tuple[Field, ...]:
    """The values that a unit may set for itself."""
    profile, nature = (
        [field for field in fields_of(record) if field.about.group == group]
        for group in ("Profile", NATURE)
    )
    return (*profile, _PRICE, *nature)


def loadout_of(catalogue: Catalogue, unit: Unit, troop: type[T], weapon: type[W]) -> Loadout[T, W]:
    """A unit's loadout, in the game whose records are `troop` and `weapon`."""
    values, faults = _own_values(catalogue, unit, troop)
    price = values.pop("price", None)
    model = replace(catalogue.get(unit.type, troop), **values)
    for stat, better in unit.career.steps:
        model = model.stepped(stat, better)
    equipment = catalogue.among(unit.gear, Equipment)
    chosen = [*model.abilities, *unit.abilities, *unit.career.abilities]
    granted = [ability for item in equipment for ability in item.grants]
    sizes = [a.rule for a in catalogue.among(chosen + granted, BaseAbility) if a.rule in SIZES]
    if model.size != "normal":
        sizes.append(model.size)
    size = max(sizes, key=SIZES.index, default="normal")
    own = [*([] if size == "normal" else [size]), *(i for i in chosen if i not in SIZES)]
    granted = [i for i in granted if i not in SIZES]
    return Loadout(
        troop=replace(model, size=size),
        weapons=tuple(as_carried(catalogue, w) for w in catalogue.among(unit.gear, weapon)),
        equipment=tuple(equipment),
        own=tuple(catalogue.among(dict.fromkeys(own), BaseAbility)),
        abilities=tuple(catalogue.among(dict.fromkeys(own + granted), BaseAbility)),
        cards=tuple(catalogue.among(unit.powers, PsyCard)),
        price=price if isinstance(price, int) else None,
        faults=faults,
    )


def as_carried(catalogue: Catalogue, weapon: W) -> W:
    """The weapon, needing no hands if one of its effects says so."""
    if weapon.use != "melee" or not weapon.hands:
        return weapon
    rules = [effect.rule for effect in catalogue.among(weapon.effects, BaseEffect)]
    return replace(weapon, hands=0) if weapon.HANDLESS in rules else weapon


def with_draft(catalogue: Catalogue, troop: BaseTroop) -> Catalogue:
    """The catalogue with a type that may still be on its form."""
    if troop.id in catalogue and catalogue[troop.id] is troop:
        return catalogue
    return Catalogue(catalogue.kinds, [*catalogue, troop])


def _own_values(
    catalogue: Catalogue, unit: Unit, troop: type[BaseTroop]
) -> tuple[dict[str, Value], tuple[str, ...]]:
    """Those of a unit's own values that are valid, and what is wrong with each other one."""
    fields = profile_fields(troop)
    values: dict[str, Value] = {}
    faults = []
    for key, value in unit.profile.items():
        try:
            value_by_key = checked_values(fields, {key: value})
            for field in fields:
                if field.about.refers and isinstance(ids := value_by_key.get(field.key), tuple):
                    for target in ids:
                        catalogue.check_reference(field, target)
            values |= value_by_key
        except Refusal as refusal:
            faults.append(str(refusal))
    return values, tuple(faults)


def best_held(gear: Iterable[G], hands: int, worth: Callable[[G], float]) -> Sequence[G]:
    """The items worth the most together that fit in `hands`, with the best that need no hand."""
    items = list(gear)
    handless = [n for n, item in enumerate(items) if not item.hands]
    spare = sorted(handless, key=lambda n: -worth(items[n]))[HANDLESS_HELD:]
    best: list[tuple[float, tuple[G, ...]]] = [(0, ())] * (hands + 1)
    for item in (item for n, item in enumerate(items) if n not in spare):
        value = worth(item)
        for free in range(hands, item.hands - 1, -1):
            total, held = best[free - item.hands]
            if item.hands == 0 or total + value > best[free][0]:
                best[free] = (total + value, (*held, item))
    return best[hands][1]
