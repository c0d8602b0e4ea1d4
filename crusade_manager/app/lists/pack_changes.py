"""What has changed under a saved list: the entries of the packs, and the way that it is priced."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry, Kind
from crusade_manager.core.editions import Edition
from crusade_manager.core.fields import Field, Value, fields_of
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.packs import Tables, read_entries, write_entries
from crusade_manager.core.words import counted

_WORDING = ("aliases", "reminder", "estimate")


class PackChanges(Struct, frozen=True):
    """How the packs and prices differ from those that a list was saved with, until settled."""

    headline: str
    """What has changed, and what that does to the list's total."""
    changes: tuple[str, ...]
    """One line for each entry that has changed or gone, and for a correction to the prices."""
    before: ArmyList
    """The list carrying those entries as they were."""
    repriced: bool = False
    """Even those entries may not bring back its old total."""


def compare_with_saved(
    edition: Edition, army: ArmyList, seen: Tables, total: int | None
) -> tuple[ArmyList, PackChanges | None]:
    """The list made whole, and how it differs from when it cost `total` with the entries `seen`.

    If its total was not stored, the game says whether a correction may have touched it.
    """
    whole, before, changes = compare_with_packs(edition, army, seen)
    correction = ""
    if total is None:
        correction = edition.rules.corrected(edition.catalogue_for(whole), whole)
    repriced = bool(correction) if total is None else total != edition.price(before).total
    if not repriced and not changes:
        return whole, None
    kept, now = edition.price(before).total, edition.price(whole).total
    if correction:
        changes.insert(0, correction)
        headline = (
            "Prices have been corrected since this list was saved, so its total may have changed."
            f" It now costs {counted(now, 'point')}."
        )
    else:
        was = kept if total is None else total
        headline = f"{'The prices have' if repriced else 'A pack has'} changed under this list."
        if was != now:
            headline += f" It cost {counted(was, 'point')} and now costs {now}."
    if repriced and kept != now:
        headline += f" With the old values it would cost {kept}."
    return whole, PackChanges(headline, tuple(changes), before, repriced)


def compare_with_packs(
    edition: Edition, army: ArmyList, seen: Tables
) -> tuple[ArmyList, ArmyList, list[str]]:
    """The list made whole, the list carrying the entries `seen`, and a line for each difference.

    An entry that no pack has any more is carried by the list from now on.
    """
    kinds = edition.rules.kinds
    carried = read_entries(kinds, army.carried)
    current = {entry.id: entry for entry in (*edition.catalogue, *carried)}
    unlike = {
        key: [t for t in tables if t != _table(kinds, current.get(t.get("id", "")))]
        for key, tables in seen.items()
    }
    old = read_entries(kinds, unlike)
    gone = [entry for entry in old if entry.id not in current]
    changed = [e for e in old if e.id in current and type(e) is type(current[e.id])]
    changed = [entry for entry in changed if entry != current[entry.id]]
    if not gone and not changed:
        return army, army, []
    whole = replace(army, carried=write_entries(kinds, [*carried, *gone]))
    named = {entry.id for entry in edition.needed(whole)}
    changes = [
        f"{e.name} is in no pack now. The list keeps its own copy." for e in gone if e.id in named
    ]
    kept = {entry.id: entry for entry in (*carried, *gone, *changed)}
    before = replace(army, carried=write_entries(kinds, kept.values()))
    if edition.price(before) != edition.price(whole):
        catalogue = edition.catalogue_for(before)
        for entry in changed:
            if differences := "; ".join(_differences(catalogue, entry, current[entry.id])):
                changes.append(f"{entry.name}: {differences}.")
    return whole, before if changes else whole, changes


@lru_cache(maxsize=2048)
def _table(kinds: tuple[Kind, ...], entry: Entry | None) -> dict[str, Any] | None:
    """An entry as a pack's table. Comparing tables is far quicker than reading unchanged ones."""
    return next(iter(write_entries(kinds, [entry]).values()))[0] if entry else None


def _differences(catalogue: Catalogue, old: Entry, new: Entry) -> Iterator[str]:
    """A phrase for each field of an entry that has changed, apart from its wording."""
    for field in fields_of(type(old)):
        was, now = getattr(old, field.key), getattr(new, field.key)
        if was == now or field.key in _WORDING:
            continue
        if isinstance(was, tuple):
            added = [f"+ {_shown(catalogue, field, item)}" for item in now if item not in was]
            dropped = [f"− {_shown(catalogue, field, item)}" for item in was if item not in now]
            yield f"{field.about.label} {', '.join(added + dropped) or 'changed'}"
        else:
            shown = (_shown(catalogue, field, value) for value in (was, now))
            yield "{} was {}, now {}".format(field.about.label, *shown)


def _shown(catalogue: Catalogue, field: Field, value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none"
    return dict(catalogue.choices(field)).get(str(value), str(value))
