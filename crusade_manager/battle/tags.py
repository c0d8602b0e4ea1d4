"""The few letters that stand for a figure on the board, and beside its name."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, product
from string import ascii_uppercase

_LONGEST = 3

Letters = Callable[[list[str], bool], str]
"""Gives a game's usual letters for the words of a name, and whether a number follows them."""


@lru_cache(maxsize=64)
def distinct_tags(figures: tuple[tuple[int, str], ...], usual: Letters) -> tuple[str, ...]:
    """A tag for each figure, given as its side and name, that no other of its side has.

    Figures that differ only in their number share their letters. A figure's tag depends only on
    those before it, so it stays when more come into play.
    """
    owners: dict[tuple[int, str], list[str]] = {}
    taken: set[tuple[int, str]] = set()
    tags = []
    for side, name in figures:
        words = name.split() or ["?"]
        number = words.pop() if words[1:] and words[-1].isdecimal() else ""
        number = number[1 - _LONGEST :]
        choices = (
            (letters[: _LONGEST - len(number)], number)
            for letters in chain([usual(words, bool(number))], _other_letters(words, bool(number)))
        )
        spare = (("".join(letters), "") for letters in product(ascii_uppercase, repeat=_LONGEST))
        for letters, digits in chain(choices, spare):
            tag, kind = (side, (letters + digits).upper()), (side, letters.upper())
            if tag not in taken and (not digits or owners.setdefault(kind, words) == words):
                taken.add(tag)
                tags.append(letters + digits)
                break
    return tuple(tags)


def _other_letters(words: list[str], is_numbered: bool) -> Iterator[str]:
    """Other letters for a name, those that are most like it first."""
    initials = "".join(word[0] for word in words).upper()
    if words[1:]:
        yield initials[0] + initials[-1] if is_numbered else initials
    rest = [letter for letter in "".join(words)[1:] if letter.isalpha()]
    for start in (initials[0],) if is_numbered else (words[0][:2], initials[0]):
        yield from (start + letter for letter in rest[len(start) - 1 :])
    yield from (letter.upper() for letter in rest)
