"""The rolls in a table's first column: numbers, ranges, and ranges that became dates."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.league.tables import USUAL_DICE, results_of

_MONTHS = (
    "jan|ene|gen|sty", "feb|f[eé]v|lut", "mar|m[aä]r|mrz|mrt", "apr|avr|abr|kwi", "ma[yijg]|mei",
    "jun|juin|giu|cze", "jul|juil|lug|lip", "aug|ao[uû]|ago|sie", "sep|set|wrz",
    "o[ck]t|ott|out|paź", "nov|lis", "de[cz]|déc|dic|gru",
)  # fmt: skip
"""How each month's name starts, in the languages of western Europe and in Polish."""
_SERIALS, _DAY_ZERO = range(36_526, 73_051), date(1899, 12, 30)
"""A spreadsheet's numbers for the days from 2000 to 2099, and the day that it counts from."""
_N = "([0-9]{1,2})"


class Rolls(Struct, frozen=True):
    """The rolls from `low` to `high`. An end that is None is as far as the dice go."""

    low: int | None
    high: int | None
    was_date: bool = False


def readings(cell: str) -> list[Rolls]:
    """What a cell's rolls may be, likeliest first. Only a date has more than one reading."""
    text = " ".join(re.sub("[‐‑‒–—−]", "-", cell).lower().lstrip("'").split())
    if found := re.fullmatch(rf"{_N}(?:[.,]0*|[:)])?", text):
        return [Rolls(int(found[1]), int(found[1]))]
    if found := re.fullmatch(rf"{_N} ?(?:-+|to|\.\.+|…) ?{_N}", text):
        return [_between(int(found[1]), int(found[2]))]
    if found := re.fullmatch(rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|over|up))", text):
        return [Rolls(int(found[1]), None)]
    if found := re.fullmatch(rf"{_N} (?:or|and) (?:less|lower|under)", text):
        return [Rolls(None, int(found[1]))]
    if re.fullmatch(rf"{_N}(?: ?(?:,|/|or|, or|&) ?{_N})+", text):
        numbers = [*map(int, re.findall(_N, text))]
        if numbers == [*range(numbers[0], numbers[0] + len(numbers))]:
            return [Rolls(numbers[0], numbers[-1])]
    return [_between(one, other, was_date=True) for one, other in _date_parts(text)]


def _between(one: int, other: int, was_date: bool = False) -> Rolls:
    return Rolls(min(one, other), max(one, other), was_date)


def _date_parts(text: str) -> Iterator[tuple[int, int]]:
    """Each two numbers from which a spreadsheet could have made this date.

    It makes a day and a month of "2-3", and the first of a month in 2036 of "11-36".
    """
    text = re.sub(r"[ t][0-9]{1,2}:[0-9:]+( [ap]m)?$", "", text)
    if re.fullmatch("[0-9]{5}", text) and int(text) in _SERIALS:
        text = (_DAY_ZERO + timedelta(int(text))).isoformat()
    words = re.findall(r"[0-9]{1,4}|[^\W\d_]+", text)
    if not re.fullmatch(r"[\w ./,-]{3,24}", text) or len(words) not in (2, 3):
        return
    parts = [int(word) if word.isascii() and word.isdigit() else _month(word) for word in words]
    named = any(word.isalpha() for word in words)
    if not all(parts) or (len(parts) == 2 and not named):
        return
    if parts[0] > 99:
        parts = [*parts[1:], parts[0]]
    one, other, *year = (part % 100 for part in parts)
    yield one, other
    if year and 1 in (one, other):
        yield max(one, other), year[0]


def _month(word: str) -> int:
    return next((n for n, starts in enumerate(_MONTHS, 1) if re.match(starts, word)), 0)


def dice_in(cell: str) -> str:
    """The dice that a heading names, as in "Roll (2d6)", or ""."""
    if found := re.search(r"(?i)\b([1-4]?) ?d([0-9]{1,2})\b", cell):
        dice = f"{found[1].removeprefix('1')}D{found[2]}"
        with suppress(Refusal):
            results_of(dice)
            return dice
    return ""


def dice_for(rolls: Sequence[Rolls], present: str) -> str:
    """The dice whose results start and end where these rolls do, or "". `present` comes first."""
    lowest = min(r.low if r.low is not None else r.high or 0 for r in rolls)
    highest = max(r.high if r.high is not None else r.low or 0 for r in rolls)
    open_below, open_above = (
        None in ends for ends in zip(*((r.low, r.high) for r in rolls), strict=True)
    )
    rare = (f"{count}D{sides}" for count in ("", 2, 3, 4) for sides in range(2, 21))
    for dice in (present, *USUAL_DICE, *rare):
        first, *_, last = results_of(dice)
        starts = first <= lowest if open_below else first == lowest
        if starts and (last >= highest if open_above else last == highest):
            return dice
    return ""
