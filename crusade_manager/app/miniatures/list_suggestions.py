"""Legal lists from the miniatures that the player owns, as near to a limit as they can come.

A game is asked only to price whole lists, so this knows none of its restrictions. Sums of single
prices propose selections, dearest first, and the game judges each. Handfuls drawn at random give
variety on a large shelf; a pass through the whole shelf finds the very best on a small one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.miniatures.game_shelf import with_lost_entries
from crusade_manager.app.miniatures.miniature_links import add_miniature
from crusade_manager.app.miniatures.needed_powers import with_needed_powers
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import MAX_COUNT, ArmyList, Unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.core.options import with_count
from crusade_manager.core.prices import PricedList

WORK = 12_000
"""How many units a search may have priced, after pricing each distinct miniature."""
_MOST_LOTS = 300
_TRIES_A_HANDFUL = 6
_HANDFUL_WORK = 10
_ESCORT = 6


class Suggestion(Struct, frozen=True):
    """One legal list that can be made from the shelf."""

    army: ArmyList
    priced: PricedList
    given_powers: tuple[int, ...] = ()
    """The keys of the psykers that were given a power, as their miniatures have none."""


class Suggestions(Struct, frozen=True):
    """The outcome of a search: its lists, and why miniatures or lists were passed over."""

    suggestions: tuple[Suggestion, ...]
    """The nearest to the limit first."""
    left_out: dict[str, str]
    """Why each miniature that this faction cannot field was passed over, by its id."""
    obstacles: tuple[str, ...] = ()
    """With no suggestion, what was wrong with the nearest miss."""
    models: dict[str, Unit] = {}
    """Each psyker that needs a power and has none, with one, by its miniature's id."""


class _Lot(Struct, frozen=True):
    """All the miniatures that are modelled alike, which the search treats as one."""

    model: Unit
    owned: tuple[str, ...]
    count: int
    price: int = 0
    helps: bool = False
    """It mends a fault of the empty list, as a leader does."""


_Selection = list[tuple[_Lot, int]]


def suggest_lists(
    edition: Edition,
    blank: ArmyList,
    shelf: Mapping[str, Miniature],
    most: int = 5,
    seed: int = 0,
    work: int = WORK,
) -> Suggestions:
    """The best `most` ways to fill `blank`, an empty list with the wanted faction and limit.

    `shelf` is as `game_shelf` gives it for the list's game.
    """
    shelf = {key: m for key, m in shelf.items() if m.model and m.count and m.game == blank.game}
    whole = with_lost_entries(edition, blank, shelf.values())
    models = with_needed_powers(edition, edition.catalogue_for(whole), shelf, seed)
    alike = _lots_of(shelf | {key: replace(shelf[key], model=models[key]) for key in models})
    usable, left_out = _split_usable(edition, whole, alike)
    searches = [_Search(edition, whole, usable)]
    for variant in _variants(edition, whole) if left_out else ():
        barred = [lot for lot in alike if lot.owned[0] in left_out]
        if admitted := _split_usable(edition, variant, barred)[0]:
            lots = _split_usable(edition, variant, alike)[0]
            searches.append(_Search(edition, variant, lots))
            for key in (key for lot in admitted for key in lot.owned):
                del left_out[key]
    found = []
    for search in searches:
        search.run(Random(seed), most, work // len(searches))
        found += [(total, search.blank.options, chosen) for total, chosen in search.found]
    found.sort(key=lambda each: -each[0])
    armies = [_list_from(edition, replace(blank, options=o), s, shelf) for _, o, s in found[:most]]
    suggestions = tuple(
        Suggestion(a, edition.price(a), tuple(u.key for u in a.units if u.miniature in models))
        for a in armies
    )
    return Suggestions(suggestions, left_out, () if suggestions else searches[0].obstacles, models)


def _lots_of(shelf: Mapping[str, Miniature]) -> list[_Lot]:
    """The shelf's miniatures in lots, with the painted ones first in each."""
    groups: dict[bytes, tuple[Unit, list[str]]] = {}
    for key, miniature in sorted(shelf.items(), key=lambda pair: not pair[1].painted):
        if miniature.model:
            same = replace(miniature.model, gear=tuple(sorted(miniature.model.gear)))
            groups.setdefault(msgspec.json.encode(same), (miniature.model, []))[1].append(key)
    return [
        _Lot(model, tuple(keys), min(MAX_COUNT, sum(shelf[key].count for key in keys)))
        for model, keys in groups.values()
    ]


def _variants(edition: Edition, blank: ArmyList) -> Iterator[ArmyList]:
    """The list under each other creed or the like, which may admit more troops."""
    for group in edition.rules.list_form(edition.catalogue_for(blank), blank).groups:
        for option in group.options if group.pick == "one" else ():
            if not option.count and not option.barred:
                yield replace(blank, options=with_count(blank.options, group, option.id, 1))


def _price(edition: Edition, blank: ArmyList, chosen: _Selection) -> PricedList:
    units = (replace(p.model, key=key, count=n) for key, (p, n) in enumerate(chosen, 1))
    return edition.price(replace(blank, units=tuple(units)))


def _split_usable(
    edition: Edition, blank: ArmyList, lots: Sequence[_Lot]
) -> tuple[list[_Lot], dict[str, str]]:
    """The lots that the list could have, priced, and why not for each other miniature."""
    lacks = {problem.code for problem in edition.price(blank).problems}
    usable, doubtful = [], []
    left_out: dict[str, str] = {}
    for lot in lots:
        alone = _price(edition, blank, [(lot, 1)])
        helps = bool(lacks - {problem.code for problem in alone.problems})
        priced = replace(lot, price=max(alone.units[0].each, 0), helps=helps)
        if faults := {problem.code for problem in alone.problems if problem.unit}:
            doubtful.append((priced, faults))
        else:
            usable.append(priced)
    # A vehicle is at fault alone, for want of a crew, and not in company.
    ranked = sorted(usable, key=lambda lot: not lot.helps)
    escort = [(lot, _ESCORT) for lot in (*ranked[:1], *ranked[1:][-1:])]
    for lot, faults in doubtful:
        problems = _price(edition, blank, [*escort, (lot, 1)]).problems
        still = [p.message for p in problems if p.unit > len(escort) and p.code in faults]
        if still:
            left_out |= dict.fromkeys(lot.owned, still[0])
        else:
            usable.append(lot)
    return usable, left_out


class _Search:
    """A search for legal selections, under one set of the list's options."""

    def __init__(self, edition: Edition, blank: ArmyList, lots: list[_Lot]) -> None:
        self.blank = blank
        self.found: list[tuple[int, _Selection]] = []
        self.obstacles: tuple[str, ...] = ()
        self._edition = edition
        self._lots = [lot for lot in lots if lot.price <= blank.limit]
        self._judged: dict[frozenset[tuple[str, int]], bool] = {}
        self._spent = 0

    def run(self, random: Random, most: int, work: int) -> None:
        """Fill `found`, until `most` lists meet the limit exactly or `work` is spent."""
        limit = self.blank.limit
        helpers = [lot for lot in self._lots if lot.helps]
        while self._lots and self._spent < work // 2 and self._exact() < most:
            first = [(random.choice(helpers), 1)] if helpers else []
            # Where a game caps numbers, every list near the limit may be illegal.
            aim = 1 if self._spent < work // 4 else random.uniform(self._best() / max(limit, 1), 1)
            room = max(round(limit * aim) - sum(lot.price for lot, _ in first), 0)
            self._spent += _HANDFUL_WORK
            selections = _selections(_handful(self._lots, first, room, random), room)
            any(self._judge(first + rest) for rest in islice(selections, _TRIES_A_HANDFUL))
        legal = 0
        for chosen in _selections(self._lots, limit) if len(self._lots) <= _MOST_LOTS else ():
            if self._spent >= work or max(legal, self._exact()) >= most:
                break
            legal += self._judge(chosen)

    def _best(self) -> int:
        return max((total for total, _ in self.found), default=0)

    def _exact(self) -> int:
        """How many of the lists found are exactly on the limit."""
        return sum(total == self.blank.limit for total, _ in self.found)

    def _judge(self, chosen: _Selection) -> bool:
        """Whether a selection is legal. A legal one is added to `found`."""
        self._spent += len(chosen) + 1
        merged: dict[str, tuple[_Lot, int]] = {}
        for lot, count in sorted(chosen, key=lambda each: (not each[0].helps, -each[0].price)):
            merged[lot.owned[0]] = (lot, count + merged.get(lot.owned[0], (lot, 0))[1])
        key = frozenset((name, count) for name, (_, count) in merged.items())
        if key not in self._judged:
            selection = list(merged.values())
            priced = _price(self._edition, self.blank, selection)
            if not priced.legal and selection and selection[0][0].helps and selection[0][1] > 1:
                # A group cannot lead, where one figure of it can.
                (lot, count), *rest = selection
                selection = [(lot, 1), (lot, count - 1), *rest]
                priced = _price(self._edition, self.blank, selection)
            self._judged[key] = priced.legal and bool(chosen)
            if self._judged[key]:
                self.found.append((priced.total, selection))
            elif not self.obstacles or len(priced.problems) < len(self.obstacles):
                self.obstacles = tuple(problem.message for problem in priced.problems)
        return self._judged[key]


def _handful(lots: list[_Lot], taken: _Selection, room: int, random: Random) -> list[_Lot]:
    """Some of what is left, worth somewhat more than `room`, with a leaning to a random price."""
    drawn = random.sample(lots, min(len(lots), _MOST_LOTS))
    left = [replace(p, count=p.count - sum(p is t for t, _ in taken)) for p in drawn]
    lean = random.choice((-1, 0, 0, 1))
    left.sort(key=lambda lot: random.random() * (lot.price + 1) ** lean)
    handful, worth = [], room * random.uniform(1.2, 3)
    for lot in left:
        if lot.count and lot.price <= room:
            count = random.randint(1, lot.count) if len(left) > _ESCORT else lot.count
            handful.append(replace(lot, count=count))
            worth -= lot.price * min(count, room // max(lot.price, 1) // 3 + 1)
            if worth < 0:
                break
    return handful


def _selections(lots: Sequence[_Lot], room: int) -> Iterator[_Selection]:
    """Every selection that fits in `room`, the dearest first."""
    # Bit n of sums[i] is set if the lots from i on can make exactly n points.
    sums = [1] * (len(lots) + 1)
    mask = (2 << room) - 1
    for i, lot in reversed(list(enumerate(lots))):
        sums[i] = sums[i + 1]
        for count in range(1, min(lot.count, room // max(lot.price, 1)) + 1):
            sums[i] |= sums[i + 1] << count * lot.price & mask

    def making(i: int, total: int) -> Iterator[_Selection]:
        if i == len(lots):
            yield []
            return
        lot = lots[i]
        for count in range(min(lot.count, total // lot.price if lot.price else MAX_COUNT), -1, -1):
            if sums[i + 1] >> total - count * lot.price & 1:
                for rest in making(i + 1, total - count * lot.price):
                    yield [(lot, count), *rest] if count else rest

    totals = sums[0]
    while totals:
        total = totals.bit_length() - 1
        totals ^= 1 << total
        yield from making(0, total)


def _list_from(
    edition: Edition, army: ArmyList, chosen: _Selection, shelf: Mapping[str, Miniature]
) -> ArmyList:
    """The list with a linked figure for each miniature that the selection takes."""
    taken: Counter[str] = Counter()
    for lot, wanted in chosen:
        for key in lot.owned:
            if count := min(wanted, shelf[key].count - taken[key]):
                army = add_miniature(edition, army, key, shelf[key], count, lot.model)
                wanted -= count
                taken[key] += count
    return army
