"""Finding a troop type among all of a game's factions, where several may share a name."""

from collections.abc import Iterator

from crusade_manager.core.catalogue import Catalogue, Entry, Slot
from crusade_manager.core.editions import Edition
from crusade_manager.core.names import names_match, words_of

_MOST_WORDS = 16


def types_named(
    edition: Edition, catalogue: Catalogue, name: str, faction: str = ""
) -> list[Entry]:
    """The types that a name or an id may mean. There are several if nothing tells them apart.

    A player's own type comes first, then one of `faction`, and then a proper name before an alias.
    Given a faction, another's type is found only by its proper name.
    """
    if exact := catalogue.with_id(name, "type"):
        return [exact]
    ranked: dict[tuple[bool, ...], dict[str, Entry]] = {}
    for troop in catalogue.find_all(name, "type"):
        homes, proper = edition.rules.factions_of(troop), names_match(troop.name, name)
        if proper or not faction or not homes or faction in homes:
            rank = troop.id not in edition.built_in, faction in homes, proper
            ranked.setdefault(rank, {})[troop.id] = troop
    return [*ranked[max(ranked)].values()] if ranked else []


def types_within(edition: Edition, text: str, loosely: bool = False) -> list[Entry]:
    """The types that are best named somewhere in a text, such as "old ork boy 03 front".

    The one that accounts for the most words wins, counting those that name its faction. So "eldar
    captain" is no Space Marine. One word of several, such as "heavy" in "heavy stubber team",
    counts as an alias only `loosely`.
    """
    words = words_of(text)[:_MOST_WORDS]
    is_one_word = sum(not word.isdecimal() for word in words) == 1
    armies: dict[str, set[int]] = {}
    for faction, places, _ in _mentions(edition.catalogue, "faction", words):
        armies.setdefault(faction.id, set()).update(places)
    army_words = {place for places in armies.values() for place in places}
    ranked: dict[tuple[int, ...], dict[str, Entry]] = {}
    for troop, places, name in _mentions(edition.catalogue, "type", words):
        homes, proper = edition.rules.factions_of(troop), names_match(troop.name, name)
        covered = set(places).union(*(armies.get(home, ()) for home in homes))
        is_firm = proper or len(covered) > 1 or is_one_word
        if (is_firm or loosely) and (not homes or army_words <= covered):
            is_own, beyond_faction = troop.id not in edition.built_in, set(places) - army_words
            rank = len(covered), bool(beyond_faction), is_own, proper
            ranked.setdefault(rank, {})[troop.id] = troop
    return [*ranked[max(ranked)].values()] if ranked else []


def with_faction(edition: Edition, catalogue: Catalogue, troop: Entry) -> str:
    """A type's name and, if it belongs to just one, its faction's: "Ogryn (Imperial Guard)"."""
    factions = edition.rules.factions_of(troop)
    return troop.name + (f" ({catalogue[factions[0]].name})" if len(factions) == 1 else "")


def _mentions(
    catalogue: Catalogue, slot: Slot, words: list[str]
) -> Iterator[tuple[Entry, range, str]]:
    """Each entry that some run of the words names, with that run's places and its text."""
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            name = " ".join(words[start:end])
            yield from (
                (entry, range(start, end), name) for entry in catalogue.find_all(name, slot)
            )
