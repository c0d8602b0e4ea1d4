"""A game's entries (troop types, weapons, abilities...), found by permanent id or by name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, Field, fields_of
from crusade_manager.core.names import keys_of, unknown

Slot = Literal["faction", "options", "type", "gear", "powers", "abilities"]
"""The places where a list names an entry."""
_SLOT_NOUNS = {"options": "option", "powers": "power", "abilities": "ability"}
EXTRA = "extra."
"""How the ids begin of the armies that the app adds to a rulebook's, and of all that is theirs."""
COPIED = "copy."
"""How the ids begin of the entries that were copied with a faction, under the same names."""


def copied_id(new_id: str, original: str) -> str:
    """The id of an entry that is copied with its faction. `new_id` has no full stop."""
    return f"{COPIED}{new_id}.{original_id(original)}"


def original_id(entry_id: str) -> str:
    """The id of the entry that this one was first copied from with its faction, or else its own."""
    original = entry_id.removeprefix(COPIED).partition(".")[2]
    return original if original and entry_id.startswith(COPIED) else entry_id


class Entry(Struct, frozen=True, kw_only=True):
    """An item of a catalogue. A game subclasses it, as a flat record, for each kind of entry."""

    id: str
    name: Annotated[str, About("Name")]
    aliases: Annotated[tuple[str, ...], About("Also called", "Other names that players use.")] = ()
    reminder: Annotated[str, About("Reminder", "One line, for the screen and the sheets.")] = ""
    estimate: tuple[str, ...] = ()
    """The keys of the values that no rulebook gives, or "all"."""

    @property
    def is_extra(self) -> bool:
        """Whether it belongs to the armies that the app adds to its rulebook's."""
        return self.id.startswith(EXTRA)

    def is_estimate(self, key: str) -> bool:
        return key in self.estimate or "all" in self.estimate


class Kind(Struct, frozen=True, cache_hash=True):
    """One kind of entry: a `[[key]]` table in a pack."""

    key: str
    label: str
    plural: str
    record: type[Entry]
    slot: Slot | None = None
    always: bool = False
    """Every list depends on these entries without naming them, as on a table of prices."""
    suggest_cost: "Callable[[Catalogue, Any], int] | None" = None
    """A fair value for the `cost` of a home-made entry."""
    describe: "Callable[[Catalogue, Any], str] | None" = None
    """An entry's figures on one line."""
    repeats: bool = False
    """A list's options may name one of these entries several times."""
    part_of_type: bool = False
    """It holds some of a type's values, so a copy of a faction has its own."""


E = TypeVar("E", bound=Entry)
_NameIndex = dict[str, list[Entry]]


class Catalogue:
    """An immutable set of entries. Ids are unique across all of a game's kinds.

    A name is looked for in each `favoured` group, then among the rulebook's and the player's
    entries, and only then among the extra ones. Without `extra_names`, those are found by id alone.
    """

    def __init__(
        self,
        kinds: tuple[Kind, ...],
        entries: Iterable[Entry] = (),
        *,
        favoured: Sequence[Sequence[Entry]] = (),
        extra_names: bool = True,
    ) -> None:
        self.kinds = kinds
        self.extra_names = extra_names
        self._favoured = favoured
        self._kind_of = {kind.record: kind for kind in kinds}
        self._entries = {entry.id: entry for entry in entries}
        self._by_record: dict[type, tuple[Any, ...]] = {}

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self._entries

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __getitem__(self, entry_id: str) -> Entry:
        return self._entries[entry_id]

    def get(self, entry_id: str, record: type[E]) -> E:
        """The entry with this id, which must be of the kind `record`."""
        entry = self._entries[entry_id]
        if not isinstance(entry, record):
            raise TypeError(f"{entry_id} is not a {record.__name__}")
        return entry

    def among(self, ids: Iterable[str], record: type[E]) -> list[E]:
        """The entries of one kind among `ids`, in order and with repeats."""
        return [entry for i in ids if isinstance(entry := self._entries[i], record)]

    def all(self, record: type[E]) -> tuple[E, ...]:
        """Every entry of one kind."""
        if record not in self._by_record:
            self._by_record[record] = tuple(e for e in self if isinstance(e, record))
        return self._by_record[record]

    def kind_of(self, entry: Entry) -> Kind:
        return self._kind_of[type(entry)]

    def kind_for(self, slot: Slot) -> Kind:
        """The first kind whose entries go in this slot, which is the one that a new entry has."""
        return next(kind for kind in self.kinds if kind.slot == slot)

    def as_options(self, ids: list[str]) -> tuple[str, ...]:
        """The ids, without the repeats that mean nothing among a list's options."""
        return tuple(
            i for n, i in enumerate(ids) if self.kind_of(self[i]).repeats or i not in ids[:n]
        )

    def in_slot(self, *slots: Slot) -> list[Entry]:
        """The entries that a list may name in any of these slots."""
        return [entry for entry in self if self.kind_of(entry).slot in slots]

    def of_kinds(self, keys: Iterable[str]) -> list[Entry]:
        """The entries of the kinds with these keys."""
        return [e for kind in self.kinds if kind.key in keys for e in self.all(kind.record)]

    def choices(self, field: Field) -> tuple[tuple[str, str], ...]:
        """The (value, label) pairs that a field may hold."""
        return field.choices or tuple((e.id, e.name) for e in self.of_kinds(field.about.refers))

    def find(self, name: str, *slots: Slot) -> Entry | None:
        """The entry that a player means by `name`, if it fits one of `slots`."""
        return next(self.find_all(name, *slots), None) or self.with_id(name, *slots)

    def find_all(self, name: str, *slots: Slot) -> Iterator[Entry]:
        """Each entry in `slots` that goes by `name`, the likeliest first. One may come twice."""
        for index in self._indexes():
            for key in keys_of(name):
                for entry in index.get(key, ()):
                    if self.kind_of(entry).slot in slots:
                        yield entry

    def with_id(self, entry_id: str, *slots: Slot) -> Entry | None:
        """The entry with this id, if there is one and it fits one of `slots`."""
        entry = self._entries.get(entry_id)
        return entry if entry and self.kind_of(entry).slot in slots else None

    def resolve(self, name: str, *slots: Slot) -> Entry:
        """The entry that a player means by `name`. Refuses an unknown one, with the nearest."""
        entry = self.find(name, *slots)
        if entry is None:
            noun = _SLOT_NOUNS.get(slots[0], slots[0])
            raise Refusal(unknown(noun, name, self.spellings(*slots)))
        return entry

    def spellings(self, *slots: Slot) -> dict[str, str]:
        """Every name and alias in `slots`, with the proper name that it stands for."""
        named = [e for e in self.in_slot(*slots) if self.extra_names or not e.is_extra]
        spellings = {s: e.name for e in named for s in (e.name, *e.aliases)}
        return spellings | {
            s: e.name for e in named if not e.is_extra for s in (e.name, *e.aliases)
        }

    def extended(self, entries: Iterable[Entry]) -> "Catalogue":
        """This catalogue with `entries` added, or in place of those with the same ids.

        Refuses an entry that changes an id's kind or refers to something unknown.
        """
        added = list(entries)
        if not added:
            return self
        result = Catalogue(self.kinds, [*self, *added])
        for entry in added:
            place = f'{self.kind_of(entry).key} "{entry.name}"'
            if entry.id in self and type(self[entry.id]) is not type(entry):
                raise Refusal(f'the id "{entry.id}" belongs to {self[entry.id].name}', place)
            for field, target in references(entry):
                result.check_reference(field, target, place)
        return result

    def check_reference(self, field: Field, target: str, *places: str) -> None:
        """Refuse `target` unless it is the id of an entry that `field` may refer to."""
        if target not in self or self.kind_of(self[target]).key not in field.about.refers:
            known = [entry.id for entry in self.of_kinds(field.about.refers)]
            raise Refusal(unknown("id", target, known), *places, field.key)

    def closure(self, ids: Iterable[str]) -> list[Entry]:
        """The entries with these ids and all that they refer to, in catalogue order."""
        found: set[str] = set()
        waiting = list(ids)
        while waiting:
            entry_id = waiting.pop()
            if entry_id not in found:
                found.add(entry_id)
                waiting.extend(target for _, target in references(self[entry_id]))
        return [entry for entry in self if entry.id in found]

    def _indexes(self) -> Iterator[_NameIndex]:
        """The indexes of names, in the order that they are tried. Each is made when it is."""
        yield from self._first_indexes
        if self.extra_names:
            yield self._extra_index

    @cached_property
    def _first_indexes(self) -> list[_NameIndex]:
        return [*map(_name_index, self._favoured), _name_index([e for e in self if not e.is_extra])]

    @cached_property
    def _extra_index(self) -> _NameIndex:
        return _name_index([entry for entry in self if entry.is_extra])


def _name_index(entries: Sequence[Entry]) -> _NameIndex:
    # Proper names come before aliases, so that a new entry can take over an alias.
    index: _NameIndex = {}
    named = [(e.name, e) for e in entries] + [(alias, e) for e in entries for alias in e.aliases]
    for name, entry in named:
        for key in keys_of(name):
            index.setdefault(key, []).append(entry)
    return index


def references(entry: Entry) -> Iterator[tuple[Field, str]]:
    """Each id that an entry refers to, with the field that holds it."""
    for field in fields_of(type(entry)):
        if field.about.refers and (value := getattr(entry, field.key)):
            for target in value if isinstance(value, tuple) else (value,):
                if target:
                    yield field, target
