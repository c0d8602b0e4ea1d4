"""Matching names as players type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from crusade_manager.core.words import listed

_APOSTROPHES = str.maketrans("", "", "'’‘`´ʼ")
_WORD = re.compile(r"[^\W_]+")
_ENDINGS = (
    ("men", "man"), ("ves", "f"), ("ies", "i"), ("ie", "i"), ("ys", "i"), ("yz", "i"), ("y", "i"),
    ("ff", "f"),
)  # fmt: skip
_CLOSE = 75
"""How like a name, out of 100, another must be for it to be suggested."""


def words_of(text: str) -> list[str]:
    """The words of `text` without case, accents, apostrophes or American spelling."""
    plain = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold())
    if not plain.isascii():
        plain = "".join(c for c in plain if not unicodedata.combining(c))
    return _WORD.findall(plain.replace("armor", "armour").replace("&", " and "))


def _stem(word: str) -> str:
    """The same string for a singular and its plural. Not always a word."""
    for ending, stem in _ENDINGS:
        if word.endswith(ending):
            return word.removesuffix(ending) + stem
    return (word.rstrip("es") or word).replace("ff", "f")


@lru_cache(maxsize=4096)
def keys_of(name: str) -> tuple[str, ...]:
    """The keys under which a name is found, strictest first. Names match if they share one."""
    words = words_of(name)
    if len(words) > 1 and words[0] == "the":
        del words[0]
    if not words:
        return ("=" + name.strip(),)
    whole = "".join(words)
    return tuple(dict.fromkeys(("=" + whole, _stem(whole), "".join(map(_stem, words)))))


def names_match(first: str, second: str) -> bool:
    """Whether two names are one, apart from case, spacing, punctuation and a plural."""
    return not set(keys_of(first)).isdisjoint(keys_of(second))


def spelled_alike(first: str, second: str) -> bool:
    """Whether two names match, and neither is the other's plural."""
    return keys_of(first)[0] == keys_of(second)[0]


def matches_search(search: str, texts: Iterable[str]) -> bool:
    """Whether every word of `search` occurs somewhere in `texts`."""
    wanted = words_of(search)
    if not wanted:
        return True
    haystack = " ".join("".join(words_of(text)) for text in texts)
    return all(word in haystack for word in wanted)


def starts_words(search: str, text: str) -> bool:
    """Whether every word of `search` is the start of a word in `text`."""
    words = words_of(text)
    return all(any(word.startswith(part) for word in words) for part in words_of(search))


def nearest(name: str, spellings: Iterable[tuple[str, str]]) -> list[str]:
    """What `name` may be meant for, best first. Each spelling comes with what it stands for."""
    typed = words_of(name[:100])
    scored = [(_likeness(typed, words_of(spelling)), meant) for spelling, meant in spellings]
    scored.sort(key=lambda pair: -pair[0])
    return list(dict.fromkeys(meant for score, meant in scored if score >= _CLOSE))


def is_misspelling(typed: str, name: str) -> bool:
    """Whether `typed` is `name` with a letter or two wrong, and with no word added to it."""
    from rapidfuzz import distance

    first, second = words_of(typed[:100]), words_of(name)
    slips = distance.OSA.distance("".join(first), "".join(second))
    return len(first) <= len(second) and slips <= (2 if len("".join(second)) > 6 else 1)


def _likeness(typed: list[str], known: list[str]) -> float:
    """How alike two names are, out of 100: as a whole, one within the other, or by last word.

    One wrong letter is always close, even in a short name.
    """
    from rapidfuzz import distance, fuzz

    first, second = " ".join(typed), " ".join(known)
    whole = fuzz.ratio(first, second)
    within = 0.85 * fuzz.partial_ratio(first, second) if min(len(first), len(second)) > 4 else 0
    same_noun = _CLOSE + whole / 10 if typed and typed[-1:] == known[-1:] else 0
    one_slip = _CLOSE if len(first) > 2 and distance.Levenshtein.distance(first, second) == 1 else 0
    return max(whole, within, same_noun, one_slip)


def unknown(what: str, name: str, known: Iterable[str] | Mapping[str, str]) -> str:
    """The message that refuses an unknown name, with the nearest matches or the few choices.

    `known` holds the proper names, or maps each spelling to its proper name.
    """
    spellings = known if isinstance(known, Mapping) else {proper: proper for proper in known}
    message, choices = f'unknown {what} "{name[:80]}".', dict.fromkeys(spellings.values())
    if close := nearest(name, spellings.items()):
        return f"{message} Did you mean {listed(close[:3], 'or')}?"
    return f"{message} Expected {listed(choices, 'or')}." if 0 < len(choices) <= 6 else message
