"""Tables to roll on: the advances, the scars and the organiser's own. They are data, and ours."""

import re
import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache

import msgspec
from msgspec import Struct

from crusade_manager.core.dice import D6, FACES, SUM, Pool, Source, numbered, odds_of
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.resources import toml_files
from crusade_manager.core.words import listed

ADVANCES, SCARS = "advances", "scars"
"""The ids of the two tables that every game has."""
EXPERIENCE, TREASURY = "experience", "treasury"
"""The ids of the two counters that every league has."""
_D66 = "D66"
USUAL_DICE = ("D6", "2D6", _D66, "3D6", "D3", "D4", "D8", "D10", "D12", "D20", "2D10", "4D6")
MOST_STEPS, MOST_MISSES, MOST_ADDED = 9, 9, 999
"""The most that one row can change a stat, make a figure miss, and add to a counter."""


class Effects(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something that happens to a figure or a side. With text alone, it is a reminder."""

    name: str
    text: str = ""
    stats: dict[str, int] = {}
    """How many steps better each stat becomes, by its key. A negative number is worse."""
    abilities: tuple[str, ...] = ()
    misses: int = 0
    """The games that the figure misses, on top of any that it misses already."""
    counters: dict[str, int] = {}
    """What is added to each counter, by its id."""
    capture: bool = False
    """The side that took the figure out holds it captive."""
    grudge: bool = False
    """It earns more experience by taking out whoever did this."""
    shows: bool = False
    """It would show on the miniature."""

    @property
    def has_effects(self) -> bool:
        passing = self.misses or self.counters or self.capture
        return bool(self.stats or self.abilities or self.grudge or passing)

    @property
    def changes_a_figure(self) -> bool:
        """Whether it has an effect, other than on a counter, that a side could not take."""
        return bool(self.stats or self.abilities or self.misses or self.shows)

    @property
    def lasts(self) -> bool:
        """Whether it stays with a figure as a mark."""
        reminder = self.text and not self.has_effects
        return bool(self.stats or self.abilities or self.grudge or self.shows or reminder)


class Row(Effects, frozen=True, kw_only=True):
    """What a roll from `low` to `high` brings."""

    low: int
    high: int

    @property
    def rolls(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class RollTable(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Dice, and a row for each of their results."""

    id: str
    name: str
    dice: str
    """Such as "D6", "2D6" or "D66"."""
    rows: tuple[Row, ...]
    for_side: bool = False
    """It is rolled for a whole side, and not for one figure."""

    def roll(self, source: Source, purpose: str) -> int:
        """The index of the row that the dice pick."""
        if self.dice == _D66:
            source.roll(pool_of(self.dice), f"{purpose}, tens and then units", FACES)
            total = source.shown[0] * 10 + source.shown[1]
        else:
            total = source.roll(pool_of(self.dice), purpose, SUM)
        for index, row in enumerate(self.rows):
            if row.low <= total <= row.high:
                return index
        raise Refusal(f"there is no row for a roll of {total}", self.name)

    @property
    def is_own(self) -> bool:
        """Whether it is the organiser's, and not the table of advances or of scars."""
        return self.id not in (ADVANCES, SCARS)

    def chance(self, row: Row) -> Fraction:
        """How likely the dice are to pick a row."""
        odds = _odds(self.dice).items()
        return sum((chance for roll, chance in odds if row.low <= roll <= row.high), Fraction())


def pool_of(dice: str) -> Pool:
    """The dice that a table's text names."""
    if dice == _D66:
        return D6 * 2
    match = re.fullmatch(r"([1-4]?)D([2-9]|1[0-9]|20)", dice)
    if match is None:
        advice = "write up to four dice of up to 20 sides, as in D6 or 2D6, or else D66"
        raise Refusal(f'cannot read "{dice[:30]}" as dice: {advice}')
    return numbered(int(match[2])) * int(match[1] or 1)


def results_of(dice: str) -> list[int]:
    """Every result that these dice can give, lowest first."""
    if dice == _D66:
        return [tens * 10 + units for tens in D6.faces for units in D6.faces]
    pool = pool_of(dice)
    return [*range(len(pool), len(pool) * pool[0].faces[-1] + 1)]


@cache
def _odds(dice: str) -> dict[int, Fraction]:
    """The chance of each result of these dice."""
    if dice == _D66:
        return dict.fromkeys(results_of(dice), Fraction(1, 36))
    return odds_of(lambda source: source.roll(pool_of(dice), "", SUM))


def _in_runs(rolls: list[int]) -> str:
    """Rising numbers in words, as in "2, 3 or 7–12"."""
    runs: list[list[int]] = []
    for roll in rolls:
        if runs and runs[-1][-1] == roll - 1:
            runs[-1].append(roll)
        else:
            runs.append([roll])
    words = ([f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run) for run in runs)
    return listed((word for run in words for word in run), "or")


def check_table(table: RollTable) -> None:
    """Refuse a table that has no name, or in which some roll has no row or more than one."""
    if not table.name.strip():
        raise Refusal("a table needs a name")
    with at(table.name):
        possible = results_of(table.dice)
        covered: Counter[int] = Counter()
        for row in table.rows:
            if not row.name.strip():
                raise Refusal(f"the row for {row.rolls} needs a name")
            if not (rolls := [n for n in possible if row.low <= n <= row.high]):
                raise Refusal(f"{table.dice} cannot roll {row.rolls}", row.name)
            covered.update(rolls)
        if missing := [n for n in possible if not covered[n]]:
            raise Refusal(f"there is no row for a roll of {_in_runs(missing)}")
        if repeated := [n for n in possible if covered[n] > 1]:
            raise Refusal(f"there is more than one row for a roll of {_in_runs(repeated)}")


@cache
def built_in_tables(game: str) -> tuple[RollTable, ...]:
    """A game's tables of advances and scars, as they ship."""
    files = (tomllib.loads(path.read_text("utf-8")) for path in toml_files("tables", game))
    return tuple(t for file in files for t in msgspec.convert(file["table"], list[RollTable]))
