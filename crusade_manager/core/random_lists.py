"""A legal, sensible random list for any faction of any game.

The game says how a list may start and who may join it (`core/recruiting.py`). The first attempts
draw only what the game calls sensible. If those leave too many points unspent, as at a tight limit,
later ones may take anything that is legal.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt
from random import Random

from msgspec.structs import replace

from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import whole_number
from crusade_manager.core.lists import MAX_COUNT, MAX_FIGURES, MAX_LIMIT, ArmyList, add_unit
from crusade_manager.core.recruiting import ListStart, Recruit
from crusade_manager.core.words import counted

WELL_SPENT, ENOUGH_SPENT = 0.97, 0.9
"""The share of the limit that ends the search at once, and the share that a list must reach."""
_GROUP = 3
"""How many times a recruit grows likelier."""
_ATTEMPTS = 60
_WORK = 40_000
"""The attempts times the limit. A large list needs few, since its last gap is a small share."""


def random_list(edition: Edition, faction: str, limit: int, seed: int) -> ArmyList:
    """A legal list of the faction with this id, in which every figure is armed.

    It spends at least 90% of the limit where the faction's prices allow. The same catalogue and
    seed give the same list. Refuses a limit that no legal list fits.
    """
    with at("limit"):
        whole_number(limit, 1, MAX_LIMIT)
    catalogue, rules, random = edition.catalogue, edition.rules, Random(seed)
    name = catalogue[faction].name
    blank = replace(rules.new_list(catalogue, f"Random {name}", faction), limit=limit)
    with at(name):
        starts = _affordable(edition, rules.list_starts(catalogue, blank, random), limit)
        best, spent = None, 0
        for sensible in (True, False):
            for army in _attempts(starts, random, limit, sensible):
                priced = edition.price(army)
                if priced.legal and (best is None or priced.total > spent):
                    best, spent = army, priced.total
                if best and spent >= WELL_SPENT * limit:
                    return best
            if best and spent >= ENOUGH_SPENT * limit:
                return best
        if best is None:
            raise Refusal(f"no legal {rules.noun} could be made. {priced.problems[0].message}")
    return best


def _affordable(edition: Edition, starts: Iterable[ListStart], limit: int) -> dict[ListStart, int]:
    """The starts that can become a legal list, each with the points that it leaves."""
    noun, found, least = edition.rules.noun, {}, []
    for start in starts:
        left = limit - edition.price(start.army).total
        rest = _Picks(start, left).cost_of_fewest()
        if rest is not None:
            least.append(limit - left + rest)
            if rest <= left:
                found[start] = left
    if not least:
        raise Refusal(f"it has too few troops that can be armed to make a legal {noun}")
    if not found:
        cheapest = f"The cheapest in which every figure is armed costs {min(least)}"
        raise Refusal(f"no legal {noun} fits in {counted(limit, 'point')}. {cheapest}")
    return found


def _attempts(
    starts: dict[ListStart, int], random: Random, limit: int, sensible: bool
) -> Iterator[ArmyList]:
    weights = [start.weight for start in starts]
    count = max(2, min(_ATTEMPTS, _WORK // limit))
    chosen = random.choices(list(starts), weights if sensible and any(weights) else None, k=count)
    if not sensible:
        chosen.append(max(starts, key=lambda start: starts[start]))
    for start in chosen:
        picks = _Picks(start, starts[start])
        picks.draw(random, sensible)
        if not sensible:
            picks.upgrade(random)
        yield picks.army()


class _Picks:
    """The recruits that one attempt has taken, and the points that it has left."""

    def __init__(self, start: ListStart, left: int) -> None:
        self._start, self._left = start, left
        self._taken: Counter[Recruit] = Counter()
        self._groups: Counter[str] = Counter()
        self._types = Counter(unit.type for unit in start.army.units)

    def cost_of_fewest(self) -> int | None:
        """The least that the recruits still needed can cost, or None if there are too few."""
        needed, cost = self._start.fewest - self._taken.total(), 0
        if needed <= 0:
            return 0
        groups = self._groups.copy()
        for recruit in sorted(self._start.recruits, key=lambda recruit: recruit.price):
            room = needed if recruit.most is None else recruit.most - groups[recruit.group]
            count = max(0, min(needed, room))
            groups[recruit.group] += count
            needed, cost = needed - count, cost + count * recruit.price
            if not needed:
                return cost
        return None

    def draw(self, random: Random, sensible: bool) -> None:
        """Take recruits at random until no more fit.

        One that is taken grows likelier, so that a list has groups and not one of everything.
        """
        pool = [recruit for recruit in self._start.recruits if recruit.weight or not sensible]
        weights = [(r.weight / sqrt(max(r.price, 1)) if sensible else 1) for r in pool]
        while pool and self._types.total() < MAX_FIGURES:
            (number,) = random.choices(range(len(pool)), weights)
            if self._try(pool[number], sensible):
                count = self._taken[pool[number]]
                if count <= _GROUP:
                    weights[number] *= (count + 1) / count
            else:
                del pool[number], weights[number]

    def upgrade(self, random: Random) -> None:
        """Swap each recruit in turn for the dearest that the points left will pay for."""
        dearest = sorted(self._start.recruits, key=lambda recruit: -recruit.price)
        taken = list(self._taken.elements())
        random.shuffle(taken)
        for old in taken:
            self._take(old, -1)
            self._take(next(r for r in dearest if r.price <= self._left and self._has_room(r)), 1)

    def army(self) -> ArmyList:
        """The list, with like recruits in groups, in the order that the game gave them."""
        army = self._start.army
        counts: dict[int, int] = {}
        units = [recruit.unit for recruit in self._start.recruits]
        for recruit, count in self._taken.items():
            first = units.index(recruit.unit)
            counts[first] = counts.get(first, 0) + count
        for first, count in sorted(counts.items()):
            for done in range(0, count, MAX_COUNT):
                army = add_unit(army, replace(units[first], count=min(count - done, MAX_COUNT)))
        return army

    def _try(self, recruit: Recruit, sensible: bool) -> bool:
        """Take a recruit, unless it is one too many or leaves too little for those still needed."""
        if sensible and recruit.usual and self._types[recruit.unit.type] >= recruit.usual:
            return False
        pointless = recruit.price <= 0 and self._taken.total() >= self._start.fewest
        if pointless or not self._has_room(recruit):
            return False
        self._take(recruit, 1)
        rest = self.cost_of_fewest()
        if rest is None or rest > self._left:
            self._take(recruit, -1)
            return False
        return True

    def _has_room(self, recruit: Recruit) -> bool:
        return recruit.most is None or self._groups[recruit.group] < recruit.most

    def _take(self, recruit: Recruit, count: int) -> None:
        self._taken[recruit] += count
        self._groups[recruit.group] += count
        self._types[recruit.unit.type] += count
        self._left -= count * recruit.price
