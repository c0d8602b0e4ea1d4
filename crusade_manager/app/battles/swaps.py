"""Small changes to a list that leave it legal, found from what its game offers in the builder."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.luck import Luck
from crusade_manager.core.editions import Edition
from crusade_manager.core.interrupts import CHECKPOINT
from crusade_manager.core.lists import ArmyList, Unit, add_unit, remove_unit
from crusade_manager.core.options import Offer, OptionGroup, with_count
from crusade_manager.core.words import times

_TRIES = 25
"""How many changes are looked at for each one that is wanted."""
_PARTNERS = 6


class Swap(Struct, frozen=True):
    steps: tuple[str, ...]
    """In words."""
    changed: tuple[Unit, ...] = ()
    """Each in place of the unit with its key. A count of 0 removes it."""
    added: tuple[Unit, ...] = ()
    only_loses: bool = False
    """It is worth trying only for the points that it frees."""

    def joined(self, other: "Swap") -> "Swap | None":
        """None if both change the same unit, or one adds the type that the other changes."""
        if {unit.key for unit in self.changed} & {unit.key for unit in other.changed}:
            return None
        pairs = (*product(self.added, other.changed), *product(other.added, self.changed))
        if any(new.type == old.type for new, old in pairs):
            return None
        steps = tuple(dict.fromkeys(self.steps + other.steps))
        if len(steps) < len(self.steps) + len(other.steps):
            return None
        return Swap(steps, self.changed + other.changed, self.added + other.added)

    def applied(self, army: ArmyList) -> ArmyList:
        new = {unit.key: unit for unit in self.changed}
        army = replace(army, units=tuple(new.get(unit.key, unit) for unit in army.units))
        for unit in self.added:
            army = add_unit(army, unit)
        for unit in self.changed:
            army = army if unit.count else remove_unit(army, unit.key)
        return army


def legal_swaps(edition: Edition, army: ArmyList, wanted: int, luck: Luck) -> list[Swap]:
    """Up to `wanted` different ones, spread over the kinds of change. One that costs too much is
    paired with a saving, and one that saves points with a way to spend them."""
    total = edition.price(army).total
    spare = army.limit - total
    costs: list[tuple[Swap, int]] = []
    for swap in _mixed(_single_swaps(edition, army), luck)[: wanted * _TRIES]:
        CHECKPOINT.get()()
        priced = edition.price(swap.applied(army))
        if all(problem.code == "over-limit" for problem in priced.problems):
            costs.append((swap, priced.total - total))
    found: dict[frozenset[str], Swap] = {}
    for swap, cost in costs:
        fitting = [(other, more) for other, more in costs if cost + more <= spare]
        fitting.sort(key=lambda pair: ((spare - cost - pair[1]) // 3, luck.random()))
        partners = [other for other, more in fitting if cost > spare or (cost < 0 < more)]
        options = [swap.joined(other) for other in partners[:_PARTNERS]]
        options += [swap] * (spare < 0 or not swap.only_loses)
        for option in filter(None, options):
            if frozenset(option.steps) not in found and _is_legal(edition, army, option):
                found[frozenset(option.steps)] = option
                break
        if len(found) == wanted:
            break
    return list(found.values())


def _is_legal(edition: Edition, army: ArmyList, swap: Swap) -> bool:
    changed = swap.applied(army)
    return bool(changed.units) and edition.price(changed).legal


def _mixed(kinds: Sequence[list[Swap]], luck: Luck) -> list[Swap]:
    """At random, taking from each kind in turn."""
    ranked = [pair for kind in kinds for pair in enumerate(luck.shuffled(kind))]
    return [swap for _, swap in sorted(luck.shuffled(ranked), key=lambda pair: pair[0])]


def _single_swaps(edition: Edition, army: ArmyList) -> list[list[Swap]]:
    """By kind: recruits, dismissals, exchanges, and each group of options."""
    catalogue, rules = edition.catalogue_for(army), edition.rules
    offers = [offer for offer in rules.offers(catalogue, army) if _fights(edition, army, offer)]
    priced = edition.price(army).units
    own = [
        Offer(
            unit=replace(unit, name="", count=1, notes="", miniature=""),
            name=name,
            section="",
            price=price.each,
        )
        for unit, price in zip(army.units, priced, strict=True)
        if price.figures and not (unit.leader or unit.aboard)
        for name in [f"{price.type_name} like {price.name if unit.name else 'those you have'}"]
    ]
    kinds: dict[str, list[Swap]] = {
        "add": [Swap((f"Add {offer.name}",), added=(offer.unit,)) for offer in offers]
    }
    names, seen = Counter(price.name for price in priced), Counter[str]()
    for unit, price in zip(army.units, priced, strict=True):
        seen[price.name] += 1
        name = price.name + (f" (no. {seen[price.name]})" if names[price.name] > 1 else "")
        if not unit.leader:
            like = f"like {name}" if unit.name else name
            more = Swap((f"Add another {like}",), (replace(unit, count=unit.count + 1),))
            one = f"one {name}" if unit.count > 1 else name
            fewer = Swap((f"Drop {one}",), (replace(unit, count=unit.count - 1),), only_loses=True)
            kinds.setdefault("count", []).extend((more, fewer))
            exchanges = _exchanges(unit, name, price.total, offers)
            kinds.setdefault("exchange", []).extend(exchanges)
            kinds.setdefault("more of the same", []).extend(
                _exchanges(unit, name, price.total, own)
            )
        for group in rules.unit_form(catalogue, army, unit).groups:
            refits = _refits(unit, times(unit.count, name), group)
            kinds.setdefault(f"{group.slot}: {group.title}", []).extend(refits)
    # A change of figures tends to matter more than one of gear, so each such kind has two turns.
    halves = [kinds.pop(kind, []) for kind in ("add", "count", "exchange", "more of the same")]
    return [*kinds.values(), *(kind[start::2] for kind in halves for start in (0, 1))]


def _fights(edition: Edition, army: ArmyList, offer: Offer) -> bool:
    """A vehicle would arrive with no crew."""
    alone = replace(army, units=(replace(offer.unit, key=1),))
    return not offer.barred and edition.price(alone).figures > 0


def _exchanges(unit: Unit, name: str, worth: int, offers: Sequence[Offer]) -> Iterator[Swap]:
    for offer in offers:
        if offer.unit.type != unit.type:
            count = min(max(worth // max(offer.price, 1), 1), 3 * unit.count)
            step = f"Replace {times(unit.count, name)} with {times(count, offer.name)}"
            recruits = replace(offer.unit, count=count * offer.unit.count)
            yield Swap((step,), (replace(unit, count=0),), (recruits,))


def _refits(unit: Unit, name: str, group: OptionGroup) -> Iterator[Swap]:
    if group.slot == "options":
        return
    slot, ids = group.slot, unit.slot(group.slot)

    def refit(words: str, new: tuple[str, ...]) -> Iterator[Swap]:
        if new != ids:
            yield Swap(
                (f"{name}: {words}",), (replace(unit, **{slot: new}),), only_loses={*new} <= {*ids}
            )

    held = [option for option in group.options if option.count]
    for option in group.options:
        if option.count:
            yield from refit(
                f"drop {option.name}", with_count(ids, group, option.id, option.count - 1)
            )
        elif not option.barred and not (group.pick == "one" and held):
            yield from refit(f"add {option.name}", with_count(ids, group, option.id, 1))
    for old, new in permutations(group.options, 2):
        if old.count and not new.count and not new.barred:
            without = with_count(ids, group, old.id, old.count - 1)
            yield from refit(
                f"{new.name} in place of {old.name}", with_count(without, group, new.id, 1)
            )
