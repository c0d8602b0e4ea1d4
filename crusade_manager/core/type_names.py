"""Finding a troop type among all of a game's factions, where several may share a name."""

from collections.abc import Iterator
from functools import lru_cache

from crusade_manager.core.catalogue import Catalogue, Entry, Slot
from crusade_manager.core.editions import Edition
from crusade_manager.core.names import keys_of, names_match, words_of

_MOST_WORDS = 16
_Index = dict[str, list[Entry]]


def types_named(
    edition: Edition, catalogue: Catalogue, name: str, faction: str = ""
) -> list[Entry]:
    """The types that a name may mean. There are several only if nothing tells them apart.

    A faction's types come before others, a proper name before an alias, and then a player's own
    type before one of the app's.
    """
    index = _index(catalogue, "type")
    found = {entry.id: entry for key in keys_of(name) for entry in index.get(key, ())}
    if exact := catalogue.with_id(name, "type"):
        found = {exact.id: exact}

    def rank(troop: Entry) -> tuple[bool, ...]:
        return faction in edition.rules.factions_of(troop), *_claim(edition, troop, name)

    best = max(map(rank, found.values()), default=None)
    return [troop for troop in found.values() if rank(troop) == best]


def types_within(edition: Edition, text: str) -> list[Entry]:
    """The types that are best named somewhere in a text, such as "old ork boy 03 front".

    The one that accounts for the most words wins, counting those that name its faction. So
    "eldar ranger" is the Eldar's Ranger, and never another faction's.
    """
    words = words_of(text)[:_MOST_WORDS]
    armies: dict[str, set[int]] = {}
    for faction, places, _ in _mentions(_index(edition.catalogue, "faction"), words):
        armies.setdefault(faction.id, set()).update(places)
    army_words = {place for places in armies.values() for place in places}
    ranked: dict[tuple[int, ...], dict[str, Entry]] = {}
    for troop, places, name in _mentions(_index(edition.catalogue, "type"), words):
        homes = edition.rules.factions_of(troop)
        covered = set(places).union(*(armies.get(home, ()) for home in homes))
        if not homes or army_words <= covered:
            rank = len(covered), not army_words.issuperset(places), *_claim(edition, troop, name)
            ranked.setdefault(rank, {})[troop.id] = troop
    return [*ranked[max(ranked)].values()] if ranked else []


def with_faction(edition: Edition, catalogue: Catalogue, troop: Entry) -> str:
    """A type's name and, if it belongs to just one, its faction's: "Ogryn (Imperial Guard)"."""
    factions = edition.rules.factions_of(troop)
    return troop.name + (f" ({catalogue[factions[0]].name})" if len(factions) == 1 else "")


def _claim(edition: Edition, troop: Entry, name: str) -> tuple[bool, bool]:
    """How strong a type's claim to one of its names is. Greater is stronger."""
    return names_match(troop.name, name), troop.id not in edition.built_in


def _mentions(index: _Index, words: list[str]) -> Iterator[tuple[Entry, range, str]]:
    """Each entry that some run of the words names, with that run's places and its text."""
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            name = " ".join(words[start:end])
            for key in keys_of(name):
                yield from ((entry, range(start, end), name) for entry in index.get(key, ()))


@lru_cache(maxsize=32)
def _index(catalogue: Catalogue, slot: Slot) -> _Index:
    """A slot's entries under each key of their names and aliases."""
    index: _Index = {}
    for entry in catalogue.in_slot(slot):
        for key in {key for name in (entry.name, *entry.aliases) for key in keys_of(name)}:
            index.setdefault(key, []).append(entry)
    return index
