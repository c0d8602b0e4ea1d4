"""What the wording of a name in another game's roster tells: a squad, a rank, a weapon, a count."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache

from crusade_manager.core.names import keys_of, words_of
from crusade_manager.core.resources import RESOURCES

LONGEST_NAME = 5
"""In words."""
_LOADOUT = re.compile(r" (?:w/|with |\(|\[).*", re.IGNORECASE)
_QUALIFIER = re.compile(r" (?:w/|with |of |on |in |- |\(|\[).*", re.IGNORECASE)
_COUNT = re.compile(r"([1-9]\d{0,8})(?: ?[x×])? (?=[^\W\d]|['‘’])", re.IGNORECASE)
_SPELT_COUNT = re.compile(r"(two|(?:a )?pair of|three|four) (?!handed)", re.IGNORECASE)


@cache
def likeness_tables() -> dict[str, dict[str, list[str]]]:
    """The tables of likenesses.toml."""
    return tomllib.loads((RESOURCES / "imports" / "likenesses.toml").read_text("utf-8"))


def names_like(phrase: str, table: str) -> Sequence[str]:
    """The names in one table of likenesses.toml that the whole of `phrase` is like, best first."""
    return _likenesses(table).get(_key(phrase), ())


@cache
def _likenesses(table: str) -> dict[str, list[str]]:
    likenesses: dict[str, list[str]] = {}
    for name, phrases in likeness_tables()[table].items():
        for phrase in phrases:
            likenesses.setdefault(_key(phrase), []).append(name)
    return likenesses


@lru_cache(maxsize=4096)
def _key(phrase: str) -> str:
    return re.sub("[sz]$", "", "".join(words_of(phrase)))


@lru_cache(maxsize=4096)
def phrases_in(text: str) -> tuple[str, ...]:
    """The runs of words in `text`: the longest first, then the last."""
    words = words_of(text)
    return tuple(
        " ".join(words[start : start + length])
        for length in range(min(len(words), LONGEST_NAME), 0, -1)
        for start in range(len(words) - length, -1, -1)
    )


def without_loadout(name: str) -> str:
    """The "Marine" of "Marine w/ boltgun"."""
    return _LOADOUT.sub("", name)


def without_qualifier(name: str) -> str:
    """A name up to its main noun: the "Blade" of "Blade of Kings"."""
    return _QUALIFIER.sub("", name)


def split_count(name: str) -> tuple[int, str]:
    """The count that a name starts with, or 1, and the rest of the name."""
    if found := _COUNT.match(name):
        return int(found[1]), name[found.end() :]
    if found := _SPELT_COUNT.match(name):
        return {"three": 3, "four": 4}.get(found[1].lower(), 2), name[found.end() :]
    return 1, name


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """The words of `text`, each the same for its singular and its plural, even in "Boyz"."""
    return tuple(keys_of(re.sub("z$", "s", word))[-1] for word in words_of(text))


@lru_cache(maxsize=4096)
def main_stems(name: str) -> tuple[str, ...]:
    """The stems of a name without its count and its qualifier. The last is its main noun."""
    return stems(without_qualifier(split_count(name)[1])) or ("",)


@cache
def _keywords(kind: str) -> tuple[str, ...]:
    """The stems of the phrases that likenesses.toml lists under `kind`."""
    return tuple(" ".join(stems(phrase)) for phrase in likeness_tables()["words"][kind])


def has_keyword(text: str, kind: str) -> bool:
    """Whether `text` has one of the phrases that likenesses.toml lists under `kind`."""
    spaced = f" {' '.join(stems(text))} "
    return any(f" {phrase} " in spaced for phrase in _keywords(kind))


def is_keyword(text: str, kind: str) -> bool:
    """Whether the whole of `text` is one of the phrases listed under `kind`."""
    return " ".join(stems(text)) in _keywords(kind)


def has_main_noun(name: str, kind: str) -> bool:
    """Whether a name's main noun is one of the words listed under `kind`."""
    return main_stems(name)[-1] in _keywords(kind)


@lru_cache(maxsize=4096)
def gear_ending(name: str) -> str:
    """The word for some gear that its main noun ends in, as "lascannon" does in "cannon", or ""."""
    noun = (words_of(without_qualifier(name)) or [""])[-1]
    forms = (noun, noun[:-1] if noun[-1:] in "sz" else "")
    endings = likeness_tables()["words"]["gear"]
    return next((ending for ending in endings for form in forms if form.endswith(ending)), "")


def names_gear(name: str) -> bool:
    """Whether its main noun is a weapon's or other gear's."""
    return bool(gear_ending(name))


def is_plural(name: str) -> bool:
    """Whether its main noun reads as a plural. "Typhus" and "Boss" do not."""
    return bool(re.search(r"(?:[^suiao]s|z)$", without_qualifier(name), re.IGNORECASE))
