"""Matching names as players type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from crusade_manager.core.words import listed

_APOSTROPHES = str.maketrans("", "", "'’‘`´ʼ")
_WORD = re.compile(r"[^\W_]+")
_ENDINGS = (("men", "man"), ("ves", "f"), ("ies", "i"), ("ie", "i"), ("y", "i"), ("ff", "f"))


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


def matches_search(search: str, texts: Iterable[str]) -> bool:
    """Whether every word of `search` occurs somewhere in `texts`."""
    wanted = words_of(search)
    if not wanted:
        return True
    haystack = " ".join("".join(words_of(text)) for text in texts)
    return all(word in haystack for word in wanted)


def nearest(
    name: str, spellings: Mapping[str, str], most: int = 3, likeness: int = 45
) -> list[str]:
    """The proper names closest to `name`, with at least `likeness` out of 100.

    `spellings` maps each spelling to its proper name.
    """
    from rapidfuzz import fuzz, process, utils

    found = process.extract(
        name[:100],
        list(spellings),
        scorer=fuzz.WRatio,
        processor=utils.default_process,
        limit=most * 4,
        score_cutoff=likeness,
    )
    return list(dict.fromkeys(spellings[spelling] for spelling, _, _ in found))[:most]


def unknown(what: str, name: str, spellings: Mapping[str, str]) -> str:
    """The message that refuses an unknown name, with the nearest matches."""
    close = nearest(name, spellings)
    if not close and len(set(spellings.values())) <= 6:
        close = list(dict.fromkeys(spellings.values()))
    hint = f" Did you mean {listed(close, 'or')}?" if close else ""
    return f'unknown {what} "{name[:80]}".{hint}'
