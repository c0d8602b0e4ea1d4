"""What both games know of a model and its weapons once they are in play. An arm is a weapon."""

from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.games.crusade.designer.entries import BaseEffect, BaseWeapon, Template, Use
from crusade_manager.games.crusade.designer.loadout import Loadout, best_held

FLAMER_LENGTHS = {"small-flamer": 4, "flamer": 8, "heavy-flamer": 10}
"""The length of each flame, in inches."""


class BaseWeaponProfile(Struct, frozen=True, kw_only=True):
    """A weapon in play. It needs no catalogue, so a battle can store it."""

    name: str
    id: str = ""
    """The id of the entry that it was made from, if any."""
    use: Use = "basic"
    hands: int = 0
    range: int | None = None
    """The longest, in inches. None reaches as far as the bearer can see."""
    template: Template = "none"
    radius: int = 0
    """The radius of a circle template."""
    effects: frozenset[str] = frozenset()


A = TypeVar("A", bound=BaseWeaponProfile)


class BaseProfile(Struct, Generic[A], frozen=True, kw_only=True):
    """A model in play, with its weapons. Each game adds its own protection."""

    name: str = ""
    move: int = 6
    hits: int
    psy: int = 0
    size: str
    hands: int = 2
    busy_hands: int = 0
    """Those of its hands that a shield or other equipment keeps in melee."""
    unarmed: A
    """Its base melee dice, with the effects of its own body."""
    weapons: tuple[A, ...] = ()
    """All that it carries and can use."""
    held: tuple[A, ...] = ()
    """The weapons that it fights with in melee: the strongest that fit in its hands."""
    abilities: frozenset[str] = frozenset()
    """The rules that they call on, with those that its size and its equipment bring."""
    mob: int = 0
    """The number of its Mob ability, or 0."""
    cards: tuple[str, ...] = ()

    @property
    def ranged(self) -> tuple[A, ...]:
        return tuple(arm for arm in self.weapons if arm.use != "melee")

    def worth_in_melee(self, arm: A) -> float:
        """How much it wants a weapon in its hands, or 0 if it cannot fight with that."""
        raise NotImplementedError

    def wielding(self, weapons: Iterable[A]) -> Self:
        """The profile holding the best of some weapons."""
        useful = filter(self.worth_in_melee, weapons)
        held = best_held(useful, self.hands - self.busy_hands, self.worth_in_melee)
        return replace(self, held=tuple(held))


def profile_values(loadout: Loadout[Any, Any], name: str, shamble: int) -> dict[str, Any]:
    """The values of a `BaseProfile` that both games take from a loadout in the same way.

    A model with Shamble has the move `shamble` wherever its move is not rolled.
    """
    return {
        "name": name or loadout.troop.name,
        "move": shamble if "shamble" in loadout.rules else loadout.troop.move,
        "psy": loadout.troop.psy,
        "size": loadout.troop.size,
        "hands": loadout.free_hands,
        "mob": loadout.mob,
        "cards": tuple(card.name for card in loadout.cards),
    }


def arm_values(weapon: BaseWeapon) -> dict[str, Any]:
    """The values of a `BaseWeaponProfile` for this weapon, apart from its effects."""
    return {
        "name": weapon.name,
        "id": weapon.id,
        "use": weapon.use,
        "hands": weapon.hands,
        "range": FLAMER_LENGTHS.get(weapon.template, weapon.range),
        "template": weapon.template,
        "radius": weapon.radius if weapon.template == "circle" else 0,
    }


def effect_rules(catalogue: Catalogue, ids: Iterable[str], use: Use = "melee") -> frozenset[Any]:
    """The rules that these effects call on. Grenades and barrages arc over front cover."""
    rules = {effect.rule for effect in catalogue.among(ids, BaseEffect)} - {"none"}
    if use == "grenade" or "barrage" in rules:
        rules.add("ignore-front-cover")
    if use == "melee":
        rules.discard("artillery")
    if "artillery" in rules:
        rules.add("reload")
    return frozenset(rules)
