"""Two lists set side by side, with what differs. Benched units count for nothing here too."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.prices import PricedList, PricedUnit
from crusade_manager.core.words import counted, times

Verdict = Literal["same", "changed", "left only", "right only"]


class ComparedRow(Struct, frozen=True):
    """The same thing in both lists, or something that only one of them has."""

    verdict: Verdict
    left: str
    """A title, with any detail on the lines after it. Empty if the left list lacks it."""
    right: str
    differences: tuple[str, ...] = ()
    """Each says how to get from the left to the right."""
    points: int = 0
    """What the right costs, less what the left does."""


class Comparison(Struct, frozen=True):
    """A row for the lists as wholes, and one for each unit. The units' follow the left's order."""

    whole: ComparedRow
    units: tuple[ComparedRow, ...]

    @property
    def headline(self) -> str:
        """The differences in a sentence or two."""
        counts = Counter(row.verdict for row in self.units)
        phrases: dict[Verdict, str] = {
            "changed": "changed",
            "left only": "only on the left",
            "right only": "only on the right",
            "same": "the same",
        }
        if self.whole.verdict == "same" and set(counts) <= {"same"}:
            return "These lists have the same figures, gear and total."
        gap = self.whole.points
        cost = "They cost the same."
        if gap:
            more = "more" if gap > 0 else "less"
            cost = f"The list on the right costs {counted(abs(gap), 'point')} {more}."
        rows = ", ".join(f"{counts[key]} {words}" for key, words in phrases.items() if counts[key])
        return f"{cost} Rows: {rows}." if rows else cost


class _Group(Struct, frozen=True):
    """A unit, or several that nothing tells apart."""

    priced: PricedUnit
    items: Counter[str]
    """The names of its gear, powers and abilities, and of a squad's models."""
    carrier: str
    """Where it rides: "aboard Rhino", "crew of Rhino" or "on foot"."""

    @property
    def name(self) -> str:
        return "" if self.priced.name == self.priced.type_name else self.priced.name

    @property
    def kit(self) -> object:
        unit = self.priced
        return unit.type_name, frozenset(self.items.items()), unit.stats, unit.each

    @property
    def text(self) -> str:
        unit = self.priced
        title = f"{times(unit.count, unit.name)} · {_price(unit.total, unit.estimate)}"
        detail = " · ".join(filter(None, (self.name and unit.type_name, unit.summary)))
        return f"{title}\n{detail}".strip()


_MATCHES: tuple[Callable[[_Group], object], ...] = (
    lambda group: (group.name, group.kit),
    lambda group: group.name and (group.name, group.priced.type_name),
    lambda group: group.name,
    lambda group: group.kit,
    lambda group: group.priced.type_name,
)
"""What makes two groups one row, the surest first. An empty value matches nothing."""


def compare_lists(
    left_edition: Edition, left: ArmyList, right_edition: Edition, right: ArmyList
) -> Comparison:
    """Compare two lists, which may be of different games. Entries are told apart by name."""
    sides = [
        _Side(e, army, e.price(army)) for e, army in ((left_edition, left), (right_edition, right))
    ]
    lefts, rights = (side.groups() for side in sides)
    partners = _pair(lefts, rights)
    rows = [
        _unit_row(group, rights[partners[number]])
        if number in partners
        else ComparedRow("left only", group.text, "", (), -group.priced.total)
        for number, group in enumerate(lefts)
    ]
    paired = set(partners.values())
    rows += (
        ComparedRow("right only", "", group.text, (), group.priced.total)
        for number, group in enumerate(rights)
        if number not in paired
    )
    return Comparison(_whole_row(*sides), tuple(rows))


class _Side(Struct, frozen=True):
    edition: Edition
    army: ArmyList
    priced: PricedList

    def names(self, *ids: str) -> Counter[str]:
        catalogue = self.edition.catalogue_for(self.army)
        return Counter(catalogue[entry].name for entry in ids)

    @property
    def faction(self) -> str:
        return self.edition.catalogue_for(self.army)[self.army.faction].name

    @property
    def verdict(self) -> str:
        return "legal" if self.priced.legal else counted(len(self.priced.problems), "problem")

    @property
    def text(self) -> str:
        priced = self.priced
        about = f"{self.faction} · {counted(priced.figures, 'figure')} · {self.verdict}"
        return f"{priced.total} of {counted(priced.limit, 'pt')}\n{about}"

    def groups(self) -> list[_Group]:
        names = {unit.key: unit.name for unit in self.priced.units}
        groups: dict[object, _Group] = {}
        for unit, priced in zip(self.army.units, self.priced.units, strict=True):
            items = self.names(*unit.item_ids)
            if models := Counter(filter(None, priced.models)):
                # A squad's models include the choices that were left at their defaults.
                named = " ".join(models)
                items = models + Counter(item for item in items.elements() if item not in named)
            carrier = "on foot"
            if unit.aboard in names:
                carrier = f"{'crew of' if unit.crew else 'aboard'} {names[unit.aboard]}"
            group = _Group(priced, items, carrier)
            key = (group.name, group.kit, priced.leads, carrier)
            if alike := groups.get(key):
                priced = replace(alike.priced, count=alike.priced.count + priced.count)
            groups[key] = replace(group, priced=priced)
        return list(groups.values())


def _pair(lefts: list[_Group], rights: list[_Group]) -> dict[int, int]:
    """The index of each left group's partner on the right, for those that have one."""
    partners: dict[int, int] = {}
    for match in _MATCHES:
        taken, waiting = set(partners.values()), dict[object, list[int]]()
        for number, group in enumerate(rights):
            if number not in taken and (key := match(group)):
                waiting.setdefault(key, []).append(number)
        for number, group in enumerate(lefts):
            if number not in partners and (candidates := waiting.get(match(group))):
                shared = {n: (group.items & rights[n].items).total() for n in candidates}
                partners[number] = max(shared, key=shared.__getitem__)
                candidates.remove(partners[number])
    return partners


def _unit_row(left: _Group, right: _Group) -> ComparedRow:
    old, new = left.priced, right.priced
    stats = {stat.label: stat.value for stat in old.stats}
    differences = [
        *_changed("Name", left.name or "none", right.name or "none"),
        *_changed("Type", old.type_name, new.type_name),
        *_changed("Count", old.count, new.count),
        *_swapped(left.items, right.items),
        *(d for s in new.stats for d in _changed(s.label, stats.get(s.label, s.value), s.value)),
        *_changed("Leader", *("yes" if unit.leads else "no" for unit in (old, new))),
        *_changed("Place", left.carrier, right.carrier),
        *_changed("Price each" if old.count + new.count > 2 else "Price", old.each, new.each),
    ]
    verdict: Verdict = "changed" if differences else "same"
    return ComparedRow(verdict, left.text, right.text, tuple(differences), new.total - old.total)


def _whole_row(left: _Side, right: _Side) -> ComparedRow:
    old, new = left.priced, right.priced
    unattached = (sum(line.points for line in priced.lines) for priced in (old, new))
    differences = (
        *_changed("Game", left.edition.game.name, right.edition.game.name),
        *_changed("Faction", left.faction, right.faction),
        *_changed("Total", old.total, new.total),
        *_changed("Limit", old.limit, new.limit),
        *_changed("Figures", old.figures, new.figures),
        *_changed("Legal", *("yes" if priced.legal else "no" for priced in (old, new))),
        *_swapped(left.names(*left.army.options), right.names(*right.army.options)),
        *_changed("Price of the list's options", *unattached),
    )
    verdict: Verdict = "changed" if differences else "same"
    return ComparedRow(verdict, left.text, right.text, differences, new.total - old.total)


def _changed(label: str, old: object, new: object) -> Iterator[str]:
    if old != new:
        yield f"{label}: {old} → {new}"


def _swapped(old: Counter[str], new: Counter[str]) -> Iterator[str]:
    for label, items in (("Loses", old - new), ("Gains", new - old)):
        if items:
            yield f"{label} {', '.join(times(count, name) for name, count in items.items())}"


def _price(points: int, estimate: bool) -> str:
    return f"{'≈ ' if estimate else ''}{counted(points, 'pt')}"
