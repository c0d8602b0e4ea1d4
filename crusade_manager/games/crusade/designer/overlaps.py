"""Which abilities and effects do the work of others, so that no rule is priced twice.

An entry's listed price is split into parts: one for each rule that it includes, and the rest for
its own rule. A model or an attack pays for each part once.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.games.crusade.designer.entries import BaseAbility, BaseEffect

Priced = BaseAbility | BaseEffect
P = TypeVar("P", bound=Priced)
Parts = dict[str, int]
"""Points, or percentages, by rule. A mere reminder goes by its id, after "reminder "."""


class Overlaps(Struct, frozen=True, kw_only=True, eq=False):
    """How one game's rules bear on each other."""

    includes: Mapping[str, tuple[str, ...]]
    """For an ability's or an effect's rule, the rules whose whole work it does too."""
    worse: frozenset[str]
    """Those of them that add a drawback to what they include. The others add an advantage."""
    whole_melee: frozenset[str]
    """The advantages that serve all of a model's melee dice, whichever weapon brings them."""
    in_melee: Mapping[str, str] = {}
    """The effect that an ability gives to all of a model's melee dice."""
    in_shots: Mapping[str, str] = {}
    """The effect that an ability gives to all of a model's guns."""

    def parts(self, catalogue: Catalogue, entries: Iterable[Priced]) -> Parts:
        """The parts of some entries' prices. Of two for one rule, the larger counts."""
        parts: Parts = {}
        for entry in entries:
            for rule, part in _parts_of(self, catalogue, entry).items():
                parts[rule] = max(part, parts.get(rule, 0), key=abs)
        return parts

    def effect_parts(self, catalogue: Catalogue, ids: Iterable[str], *rules: str) -> Parts:
        """The parts of the effects with these ids, and of the usual effects for these rules."""
        implied = usual_entries(catalogue, BaseEffect, rules)
        return self.parts(catalogue, (*catalogue.among(ids, BaseEffect), *implied))


def usual_entries(catalogue: Catalogue, record: type[P], rules: Iterable[str]) -> list[P]:
    """The catalogue's first ability, or first effect, for each of these rules."""
    kind: type = record
    first = _first_by_rule(catalogue, kind)
    return catalogue.among((first[rule] for rule in rules if rule in first), record)


@lru_cache(maxsize=64)
def _first_by_rule(catalogue: Catalogue, record: type[Priced]) -> dict[str, str]:
    return {entry.rule: entry.id for entry in reversed(catalogue.all(record))}


@lru_cache(maxsize=2048)
def _parts_of(overlaps: Overlaps, catalogue: Catalogue, entry: Priced) -> Parts:
    """One entry's parts. Whatever is listed, the better of two rules never comes out cheaper."""
    listed = entry.cost if isinstance(entry, BaseAbility) else entry.percent
    if entry.rule == "none":
        return {f"reminder {entry.id}": listed}
    included = usual_entries(catalogue, type(entry), overlaps.includes.get(entry.rule, ()))
    parts = overlaps.parts(catalogue, included)
    rest = listed - sum(parts.values())
    if parts:
        rest = min(rest, 0) if entry.rule in overlaps.worse else max(rest, 0)
    return parts | {entry.rule: rest}
