"""Small changes to a list, found from what its game offers in the builder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.battles.swap_limits import NO_LIMITS, SwapLimits
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit, add_unit, remove_unit
from crusade_manager.core.options import OptionGroup, with_count
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.row_edits import add_to_group
from crusade_manager.core.words import times


class Swap(Struct, frozen=True):
    """One small change to a list: a unit altered, a unit added, or both."""

    words: str
    changed: Unit | None = None
    """In place of the unit with its key. A count of 0 removes it."""
    added: Unit | None = None


class _Recruit(Struct, frozen=True):
    unit: Unit
    name: str
    price: int
    most: int | None = None
    """How many the player owns, if only those may be fielded."""


def swapped(army: ArmyList, swaps: Iterable[Swap]) -> ArmyList:
    """The list with the swaps made. No two of the swaps may change the same unit."""
    swaps = list(swaps)
    new = {swap.changed.key: swap.changed for swap in swaps if swap.changed}
    army = replace(army, units=tuple(new.get(unit.key, unit) for unit in army.units))
    for swap in swaps:
        army = add_unit(army, swap.added) if swap.added else army
    for unit in new.values():
        army = army if unit.count else remove_unit(army, unit.key)
    return army


def finished(
    edition: Edition, army: ArmyList, swaps: Iterable[Swap], limits: SwapLimits
) -> ArmyList:
    """The swapped list as the player gets it: linked to the shelf, and with like rows joined."""
    changed = limits.linked(army, swapped(army, swaps))
    for unit in reversed([unit for unit in changed.units if unit.key >= army.next_key()]):
        rest = remove_unit(changed, unit.key)
        joined, _ = add_to_group(edition, rest, changed.unit(unit.key))
        if len(joined.units) == len(rest.units):
            changed = joined
    return changed


def single_swaps(
    edition: Edition, army: ArmyList, random: BotRandom, limits: SwapLimits = NO_LIMITS
) -> list[Swap]:
    """Every swap that neither the builder nor `limits` bar, whether or not the list stays legal.

    They are shuffled, taking from each kind of change in turn, so that the first few hundred are a
    fair sample.
    """
    catalogue, rules = edition.catalogue_for(army), edition.rules
    priced = edition.price(army).units
    offered = list(
        _offered(edition, army) if limits.owned is None else _owned(edition, army, limits)
    )
    own = list(_like_its_own(army, priced))
    kinds = {"add": [Swap(f"Add {recruit.name}", added=recruit.unit) for recruit in offered]}
    names, seen = Counter(price.name for price in priced), Counter[str]()
    for unit, price in zip(army.units, priced, strict=True):
        seen[price.name] += 1
        name = price.name + (f" (no. {seen[price.name]})" if names[price.name] > 1 else "")
        if not (unit.leader or price.leads):
            kinds.setdefault("count", []).extend(_recounts(unit, name))
            kinds.setdefault("offered", []).extend(_exchanges(unit, name, price.total, offered))
            kinds.setdefault("own", []).extend(_exchanges(unit, name, price.total, own))
        for group in rules.unit_form(catalogue, army, unit).groups:
            refits = _refits(unit, times(unit.count, name), group)
            kinds.setdefault(f"{group.slot}: {group.title}", []).extend(refits)
    if limits != NO_LIMITS:
        for kind in kinds.values():
            kind[:] = (s for s in kind if not limits.objection(army, swapped(army, [s])))
    ranked = [pair for kind in kinds.values() for pair in enumerate(random.shuffled(kind))]
    return [swap for _, swap in sorted(random.shuffled(ranked), key=lambda pair: pair[0])]


def _offered(edition: Edition, army: ArmyList) -> Iterator[_Recruit]:
    """The units that the builder offers, but no vehicle, which would arrive without a crew.

    An extra army neither lends nor borrows: its many allies would crowd out the list's own troops.
    """
    catalogue = edition.catalogue_for(army)
    for offer in edition.rules.offers(catalogue, army):
        troop = catalogue[offer.unit.type]
        is_ally = army.faction not in (edition.rules.factions_of(troop) or (army.faction,))
        if is_ally and (troop.is_extra or catalogue[army.faction].is_extra):
            continue
        alone = replace(army, units=(replace(offer.unit, key=1),))
        if not offer.barred and edition.price(alone).figures:
            yield _Recruit(offer.unit, offer.name, offer.price)


def _owned(edition: Edition, army: ArmyList, limits: SwapLimits) -> Iterator[_Recruit]:
    """The spare miniatures on the shelf, but no vehicle."""
    for unit, name, count in limits.spares(edition, army):
        priced = edition.price(replace(army, units=(replace(unit, key=1),)))
        if priced.figures:
            yield _Recruit(unit, f"{name} from your shelf", priced.units[0].each, count)


def _like_its_own(army: ArmyList, priced: Sequence[PricedUnit]) -> Iterator[_Recruit]:
    """A nameless copy of each of the list's ordinary units."""
    for unit, price in zip(army.units, priced, strict=True):
        if price.figures and not (unit.leader or price.leads or unit.aboard):
            name = f"{price.type_name} like {price.name if unit.name else 'those you have'}"
            copy = replace(unit, name="", count=1, notes="", miniature="")
            yield _Recruit(copy, name, price.each)


def _recounts(unit: Unit, name: str) -> Iterator[Swap]:
    """The swaps that add one to a unit's count, or take one from it."""
    like = f"like {name}" if unit.name else name
    yield Swap(f"Add another {like}", replace(unit, count=unit.count + 1))
    one = f"one {name}" if unit.count > 1 else name
    yield Swap(f"Drop {one}", replace(unit, count=unit.count - 1))


def _exchanges(unit: Unit, name: str, worth: int, recruits: Sequence[_Recruit]) -> Iterator[Swap]:
    """The swaps that replace a unit with about its worth of another type."""
    for recruit in recruits:
        if recruit.unit.type != unit.type or (recruit.most and recruit.unit.gear != unit.gear):
            count = min(max(round(worth / max(recruit.price, 1)), 1), 3 * unit.count)
            count = min(count, recruit.most or count)
            words = f"Replace {times(unit.count, name)} with {times(count, recruit.name)}"
            added = replace(recruit.unit, count=count * recruit.unit.count)
            yield Swap(words, replace(unit, count=0), added)


def _refits(unit: Unit, name: str, group: OptionGroup) -> Iterator[Swap]:
    """The swaps that add, drop or exchange one option of a group."""
    if group.slot == "options":
        return
    ids = unit.slot(group.slot)
    full = group.pick == "one" and any(option.count for option in group.options)
    refits = {}
    for option in group.options:
        if option.count:
            refits[f"drop {option.name}"] = with_count(ids, group, option.id, option.count - 1)
        elif not (option.barred or full):
            refits[f"add {option.name}"] = with_count(ids, group, option.id, 1)
    for old, new in permutations(group.options, 2):
        if old.count and not (new.count or new.barred):
            without = with_count(ids, group, old.id, old.count - 1)
            refits[f"{new.name} in place of {old.name}"] = with_count(without, group, new.id, 1)
    for words, changed in refits.items():
        if changed != ids:
            yield Swap(f"{name}: {words}", replace(unit, **{group.slot: changed}))
