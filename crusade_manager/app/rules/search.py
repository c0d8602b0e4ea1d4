"""Finding a game's entries and rulings by the words in them."""

from collections.abc import Sequence
from functools import cache, lru_cache

from crusade_manager.app.rules.entries import described
from crusade_manager.app.rules.home_made import weapon_kind
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.names import names_match, words_of
from crusade_manager.core.rulings import Ruling, rulings_of


@cache
def rulings(game: str) -> dict[str, Ruling]:
    """A game's rulings, each under a key that lasts while the app is open."""
    return {str(number): ruling for number, ruling in enumerate(rulings_of(game))}


def matching_entries(catalogue: Catalogue, search: str) -> list[Entry]:
    """The entries that have every word of the search, those that have them in a name first."""
    wanted = words_of(search)
    hits = [entry for entry in catalogue if _has(wanted, *_texts(catalogue, entry))]
    hits.sort(key=lambda e: (words_of(e.name) != wanted, not _has(wanted, e.name, *e.aliases)))
    return hits


def lacks_weapon(catalogue: Catalogue, search: str) -> bool:
    """Whether a search finds no weapon and is no entry's name, in a game where one can be made."""
    kind = weapon_kind(catalogue)
    return kind is not None and not any(
        isinstance(entry, kind.record) or names_match(entry.name, search)
        for entry in matching_entries(catalogue, search)
    )


def matching_rulings(game: str, search: str) -> dict[str, Ruling]:
    """Those of `rulings` that have every word of the search."""
    wanted = words_of(search)
    return {key: r for key, r in rulings(game).items() if _has(wanted, r.topic, r.title, r.text)}


def _has(wanted: Sequence[str], *texts: str) -> bool:
    haystack = _plain(texts)
    return all(word in haystack for word in wanted)


@lru_cache(maxsize=8192)
def _plain(texts: tuple[str, ...]) -> str:
    return " ".join("".join(words_of(text)) for text in texts)


@lru_cache(maxsize=4096)
def _texts(catalogue: Catalogue, entry: Entry) -> tuple[str, ...]:
    kind, mark = catalogue.kind_of(entry), "estimate" if entry.estimate else ""
    return described(catalogue, entry), entry.name, *entry.aliases, entry.reminder, kind.label, mark
