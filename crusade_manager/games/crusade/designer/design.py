"""What a game tells the shared builder and sheets about its models."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.fields import Field
from crusade_manager.core.prices import Problem, Stat
from crusade_manager.core.sheets import Span
from crusade_manager.core.words import times
from crusade_manager.games.crusade.designer import entries
from crusade_manager.games.crusade.designer.loadout import Loadout, T, W, profile_fields
from crusade_manager.games.crusade.designer.pricing import Tariff
from crusade_manager.games.crusade.designer.profiles import FLAMER_LENGTHS

MARKERS = {"Hidden": 14, "Jammed": 7, "Reload": 7, "Stunned": 14}
"""How many to print of each marker that both games have."""
MOST_DICE_DRAWN = 12
"""A larger pool is written as a number."""


class ShownDice(Struct, frozen=True):
    """Some dice, as words and as a drawing."""

    text: str
    drawn: tuple[Span, ...]
    empty: bool = False
    """It has neither a die nor a bonus."""


class AttackLine(Struct, frozen=True):
    """One line of a model's attacks."""

    name: str
    roll: ShownDice
    results: tuple[str, ...] = ()
    """What it does on a graze or a fail, in a few words each."""
    terms: tuple[str, ...] = ()
    """The ids of the entries that explain those results."""
    shape: tuple[str, ...] = ()
    """Its class, range and template, in words."""
    effects: tuple[str, ...] = ()
    """The ids of its weapon effects."""

    def remarks(self, catalogue: Catalogue) -> str:
        names = (catalogue[effect].name for effect in self.effects)
        return ", ".join((*self.shape, *self.results, *names))


class ShownProfile(Struct, frozen=True, kw_only=True):
    """A model's values as they are used in play."""

    stats: tuple[Stat, ...]
    """Move first and protection second, with the same labels for every model of a game."""
    legend: str = ""
    """What the abbreviations in its stats and badges mean."""
    protection: tuple[Span, ...] = ()
    """Its protection drawn, if that is dice."""
    badges: tuple[str, ...]
    hits: int
    melee: tuple[AttackLine, ...]

    @property
    def stat_line(self) -> str:
        return ", ".join(f"{stat.label} {stat.value}" for stat in self.stats)


class Design(Struct, Generic[T, W], frozen=True, kw_only=True, eq=False):
    """All that the shared builder and sheets need from one game."""

    game: str
    name: str
    tariff: Tariff[T, W, Any]
    ability: type[entries.BaseAbility]
    effect: type[entries.BaseEffect]
    weapon_line: Callable[[W], AttackLine]
    """A weapon's dice and results."""
    show: Callable[[Catalogue, Loadout[T, W]], ShownProfile]
    check: Callable[[Loadout[T, W]], Iterable[Problem]]
    """The game's own findings. Each message reads on from the model's name."""
    protection: str
    """The label of the stat that protects a model."""
    cards: str
    """How a psyker comes by its cards."""
    key: tuple[Span, ...]
    """What the dice are, for the head of the quick reference."""
    markers: Mapping[str, int]
    """How many to print of each marker, besides `MARKERS`."""

    @property
    def profile_fields(self) -> tuple[Field, ...]:
        troop: type = self.tariff.troop
        return profile_fields(troop)

    def whole_line(self, weapon: W) -> AttackLine:
        """A weapon's line, with its class, range, template and effects."""
        own = self.weapon_line(weapon)
        terms = (*own.terms, *(() if weapon.template == "none" else ("templates",)))
        return AttackLine(own.name, own.roll, own.results, terms, _shape(weapon), weapon.effects)


def _shape(weapon: entries.BaseWeapon) -> tuple[str, ...]:
    flame = FLAMER_LENGTHS.get(weapon.template)
    template = f'{flame}" flame' if flame else ""
    if weapon.template == "circle":
        template = f'{weapon.radius}" circle'
    use = weapon.use.capitalize() if weapon.use in ("pistol", "heavy", "grenade") else ""
    reach = f'up to {weapon.range}"' if weapon.range and not flame else ""
    arcs = weapon.use == "grenade" and "ignore-front-cover" not in weapon.effects
    cover = "ignores front cover" if arcs else ""
    return tuple(filter(None, (f"{use} {reach}".strip(), template, cover)))


def melee_name(weapons: Iterable[entries.BaseWeapon]) -> str:
    """The name of a model's melee attack, such as "Melee: Sabre, 2 × Knife"."""
    held = Counter(weapon.name for weapon in weapons)
    return f"Melee: {', '.join(times(n, name) for name, n in held.items()) or 'unarmed'}"


def dice_working(parts: Sequence[tuple[str, object]]) -> str:
    """Where some dice come from: "2W (Unarmed) + 1R (Arc Blade)". Empty for a single part."""
    return " + ".join(f"{dice} ({name})" for name, dice in parts) if len(parts) > 1 else ""


def melee_effects(
    troop: entries.BaseTroop, weapons: Iterable[entries.BaseWeapon]
) -> tuple[str, ...]:
    """The ids of the effects of a model's body and of its weapons, each once."""
    return tuple(dict.fromkeys((*troop.effects, *(e for w in weapons for e in w.effects))))


def is_reminder_only(entry: Entry) -> bool:
    """Whether it is an ability or an effect that the app has no rule for."""
    return isinstance(entry, entries.BaseAbility | entries.BaseEffect) and entry.rule == "none"


def reminder_of(entry: Entry) -> str:
    """An entry's reminder, which says so if the app has no rule for it."""
    if is_reminder_only(entry):
        return f"{entry.reminder} (Reminder only: the app does not apply it.)".strip()
    return entry.reminder
