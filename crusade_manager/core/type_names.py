"""Finding a troop type among all of a game's factions, where several may share a name."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from crusade_manager.core.catalogue import COPIED, Catalogue, Entry, Slot, original_id
from crusade_manager.core.editions import Edition
from crusade_manager.core.names import names_match, words_of

_MOST_WORDS = 16


def types_named(
    edition: Edition, catalogue: Catalogue, name: str, faction: str = ""
) -> list[Entry]:
    """The types that a name or an id may mean. There are several if nothing tells them apart.

    A player's own type comes first, then one of `faction`, and then a proper name before an alias.
    A type that was copied with its faction comes last, unless that is `faction`.
    Given a faction, another's type is found only by its proper name.
    """
    if exact := catalogue.with_id(name, "type"):
        return [exact]
    ranked: dict[tuple[bool, ...], dict[str, Entry]] = {}
    for troop in catalogue.find_all(name, "type"):
        homes, proper = edition.rules.factions_of(troop), names_match(troop.name, name)
        if proper or not faction or not homes or faction in homes:
            is_stray = troop.id.startswith(COPIED) and faction not in homes
            is_own = troop.id not in edition.built_in and not is_stray
            rank = is_own, faction in homes, proper, not is_stray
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
            is_copy, beyond_faction = troop.id.startswith(COPIED), set(places) - army_words
            is_own = troop.id not in edition.built_in and not is_copy
            rank = len(covered), bool(beyond_faction), is_own, proper, not is_copy
            ranked.setdefault(rank, {})[troop.id] = troop
    return [*ranked[max(ranked)].values()] if ranked else []


@lru_cache(maxsize=2048)
def counterpart(edition: Edition, troop_id: str, faction: str) -> str:
    """The id of the type that `troop_id` is in another faction, or else `troop_id` itself.

    That is its copy or its original or, where either type is the player's, its namesake.
    """
    catalogue, homes = edition.catalogue, edition.rules.factions_of
    if troop_id in catalogue and faction in (homes(catalogue[troop_id]) or (faction,)):
        return troop_id
    name = catalogue[troop_id].name if troop_id in catalogue else ""
    own = [troop for troop in catalogue.in_slot("type") if faction in homes(troop)]
    copies = (troop for troop in own if original_id(troop.id) == original_id(troop_id))
    namesakes = (
        troop
        for troop in own
        if names_match(troop.name, name)
        and not (troop.id in edition.built_in and troop_id in edition.built_in)
    )
    return next((troop.id for troop in chain(copies, namesakes)), troop_id)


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
