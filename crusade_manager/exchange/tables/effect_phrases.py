"""A row's effects in plain words, such as "FV +1, Stalwart, miss 2 games": written, and read."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import whole_number
from crusade_manager.core.names import names_match, spelled_alike, unknown
from crusade_manager.core.words import counted
from crusade_manager.league.growth_terms import GrowthTerms
from crusade_manager.league.options import LeagueOptions
from crusade_manager.league.tables import (
    EXPERIENCE,
    MOST_ADDED,
    MOST_MISSES,
    MOST_STEPS,
    SCARS,
    RollTable,
    Row,
)
from crusade_manager.league.term_checks import misfit

_SIGNS = str.maketrans("−–＋", "--+")
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"(?P<count>[0-9]{{1,6}}|{'|'.join(_NUMBERS)})"
_UP = ("better", "up", "improves", "improved", "improve", "gain", "gains")
_WAY = rf"(?P<way>{'|'.join(_UP)}|worse|down|worsens|reduced|reduce|lose|loses)"
_AMOUNTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf'(?P<name>.+?):? ?(?P<sign>[+-]) ?{_COUNT}"?',
        rf'(?:gains? )?(?P<sign>[+-]) ?{_COUNT}"? (?:to )?(?P<name>.+)',
        rf"(?P<name>.+?) (?:is |gets )?{_WAY}(?: by)?(?: {_COUNT}(?: steps?)?)?",
        rf"{_WAY} (?:{_COUNT} )?(?P<name>.+)",
    )
)
_MISSES = re.compile(
    rf"miss(?:es)? (?:the |its )?(?:next )?(?:{_COUNT} )?(?P<more>more |extra )?(?:game|battle)s?",
    re.IGNORECASE,
)
_FLAGS = {
    "capture": ("captured", r"(?:is )?captured?|captive"),
    "grudge": ("a grudge", r"(?:holds |gains )?(?:a )?grudge"),
    "shows": ("shows on the miniature", r"shows(?: on the (?:miniature|model))?"),
}
"""For each of a row's flags, how it is written and the ways in which it is read."""
_NOTHING = re.compile(r"none|nothing|no effects?|n/?a|[-—]*", re.IGNORECASE)
_SEPARATOR = re.compile(r"(\s*[,;\n]\s*(?:and )?|\. +| and | & )")
_LONGEST_NAME = 7
"""The most parts and separators that are tried together, for a name that has a comma or "and"."""


class UnknownAmount(Refusal):
    """A phrase adds to something that is neither a stat nor a counter, and could be a new one."""

    name = ""


class Read(Struct, frozen=True):
    """A row with one more effect, and what was assumed if its words could be read two ways."""

    row: Row
    doubt: str = ""


class Vocabulary:
    """The names that effects can use: a game's stats and abilities, and a league's counters."""

    def __init__(self, options: LeagueOptions, catalogue: Catalogue, terms: GrowthTerms) -> None:
        self._options, self._terms = options, terms
        entries = options.abilities(catalogue)
        self._ability_names = {entry.id: entry.name for entry in entries}
        self._abilities = {name: entry.id for entry in entries for name in entry.aliases}
        self._abilities |= {entry.name: entry.id for entry in entries}
        self._stats = {name: key for key, label in options.stats.items() for name in (key, label)}
        self._counters = {"XP": EXPERIENCE} | {n: key for key, n in terms.counter_names.items()}

    def phrases(self, row: Row) -> Iterator[str]:
        """Each of a row's effects, in words that `read` takes in only one way."""
        for stat, steps in row.stats.items():
            label = self._options.stats.get(stat, stat)
            if stat in self._options.better_when_lower:
                by = f" by {abs(steps)}" if abs(steps) != 1 else ""
                yield f"{label} {'better' if steps > 0 else 'worse'}{by}"
            else:
                yield f"{label} {steps:+d}"
        yield from (f"gains {self._ability_names.get(a, a)}" for a in row.abilities)
        if row.misses:
            yield f"misses {counted(row.misses, 'more game')}"
        names = self._terms.counter_names
        yield from (f"{names.get(c, c)} {n:+d}" for c, n in row.counters.items())
        yield from (words for flag, (words, _) in _FLAGS.items() if getattr(row, flag))

    def split(self, text: str) -> Iterator[str]:
        """The phrases in a cell. A known name that has a comma or "and" in it stays whole."""
        pieces = _SEPARATOR.split(text.strip())
        while pieces:
            sizes = range(min(len(pieces), _LONGEST_NAME), 1, -2)
            size = next((n for n in sizes if self.is_known("".join(pieces[:n]))), 1)
            if not _NOTHING.fullmatch(phrase := "".join(pieces[:size]).strip(" .")):
                yield phrase
            del pieces[: size + 1]

    def read(self, phrase: str, row: Row, table: RollTable) -> Read:
        """The row with a phrase's effect. Refuses one that is unknown, or not for this table."""
        read = self._read(phrase, row, table.id == SCARS)
        if reason := misfit(read.row, table, self._terms):
            raise Refusal(reason)
        return read

    def is_known(self, phrase: str) -> bool:
        """Whether a phrase is an effect in some table."""
        try:
            self._read(phrase, Row(name="", low=0, high=0), False, suggest=False)
        except Refusal:
            return False
        return True

    def _read(self, phrase: str, row: Row, is_scar: bool, suggest: bool = True) -> Read:
        words = " ".join(phrase.translate(_SIGNS).split())[:300]
        for flag, (_, pattern) in _FLAGS.items():
            if re.fullmatch(pattern, words, re.IGNORECASE):
                return Read(replace(row, **{flag: True}))
        if found := _MISSES.fullmatch(words):
            games = whole_number(row.misses + _count(found), 0, MOST_MISSES)
            doubt = "as coming after the game that a figure with a scar misses already"
            return Read(replace(row, misses=games), doubt if is_scar and not found["more"] else "")
        amounts = [found for pattern in _AMOUNTS if (found := pattern.fullmatch(words))]
        for found in amounts:
            if read := self._with_amount(row, found):
                return read
        name = re.sub(r"(?i)^(?:gains?|gets?|learns?|ability:?|skill:?) ", "", words)
        if ability := _find(name, self._abilities) or _find(words, self._abilities):
            return Read(replace(row, abilities=tuple(dict.fromkeys((*row.abilities, ability)))))
        if not suggest:
            raise Refusal("unknown")
        if numbered := next((found for found in amounts if found["count"]), None):
            known = [*self._options.stats.values(), *self._terms.counter_names.values()]
            refusal = UnknownAmount(unknown("stat or counter", numbered["name"], known))
            refusal.name = numbered["name"]
            raise refusal
        known = [*self._ability_names.values(), *self._options.stats.values()]
        raise Refusal(unknown("ability or effect", name, known))

    def _with_amount(self, row: Row, found: re.Match[str]) -> Read | None:
        """The row with a change to a stat or a counter, or None if the name is neither's."""
        sign, way = found.groupdict().get("sign"), found.groupdict().get("way", "").lower()
        amount = _count(found) if sign == "+" or way in _UP else -_count(found)
        stat, counter = _find(found["name"], self._stats), _find(found["name"], self._counters)
        if counter and (not stat or found["name"] in self._counters):
            return Read(replace(row, counters=_added(row.counters, counter, amount, MOST_ADDED)))
        if not stat:
            return None
        doubt = ""
        if stat in self._options.better_when_lower and (sign or way in ("up", "down")):
            label, meant = self._options.stats[stat], "better" if amount > 0 else "worse"
            doubt = (
                f"as {label} {meant} by {abs(amount)}, though a better {label} is a lower number"
            )
        return Read(replace(row, stats=_added(row.stats, stat, amount, MOST_STEPS)), doubt)


def _find(name: str, known: Mapping[str, str]) -> str:
    """The id that a name stands for, or "". A closer spelling comes first."""
    for alike in (str.__eq__, spelled_alike, names_match):
        for spelling, key in known.items():
            if alike(spelling, name):
                return key
    return ""


def _count(found: re.Match[str]) -> int:
    word = (found["count"] or "1").lower()
    return _NUMBERS.get(word) or int(word)


def _added(amounts: dict[str, int], key: str, amount: int, most: int) -> dict[str, int]:
    total = whole_number(amounts.get(key, 0) + amount, -most, most)
    return {each: number for each, number in (amounts | {key: total}).items() if number}
