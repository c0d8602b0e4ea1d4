"""What a game makes of a list: prices with their working, stats in play, and problems."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.lists import MAX_FIGURES
from crusade_manager.core.words import counted, listed, points, times


class PriceLine(Struct, frozen=True):
    """One item of a price."""

    label: str
    points: int
    estimate: bool = False
    entry: str = ""
    """The id of the gear, power or ability that it pays for, if it pays for one."""
    why: str = ""
    """A sentence on how the price comes about, where that is not plain."""


class Stat(Struct, frozen=True):
    """A value as it is used in play."""

    label: str
    value: str
    working: str = ""
    """How it comes about, when it is not simply the profile's."""


class TextGrid(Struct, frozen=True):
    """A small table of text, such as a figure's attacks or a squad's models."""

    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Problem(Struct, frozen=True):
    """A broken rule or, as a note, something legal that the player should know."""

    code: str
    """Stable: scripts read it."""
    message: str
    unit: int = 0
    """The key of the unit at fault, or 0 for the list as a whole."""
    note: bool = False


class PricedUnit(Struct, frozen=True, kw_only=True):
    """A unit with its itemised price, and its figures as they are in play."""

    key: int
    name: str
    """The player's name for it, or else its type's."""
    type_name: str
    count: int
    lines: tuple[PriceLine, ...]
    """The price of one."""
    figures: int = 1
    """How many figures one is: 5 for a squad, 0 for a vehicle."""
    noun: str = "figure"
    """What its `figures` are counted as."""
    leads: bool = False
    """It is the list's Leader, whether it is marked so or leads by default."""
    models: tuple[str, ...] = ("",)
    """What each model in one is, for naming them, with "" where it is simply of the unit's type.
    Empty if that is not known until a battle."""
    summary: str = ""
    """What it carries, on one line."""
    badges: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    legend: str = ""
    """What the abbreviations in its stats and badges mean."""
    grids: tuple[TextGrid, ...] = ()

    @property
    def each(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def total(self) -> int:
        return self.each * self.count

    @property
    def estimate(self) -> bool:
        return any(line.estimate for line in self.lines)


class PricedList(Struct, frozen=True, kw_only=True):
    """A list with its prices and its problems."""

    limit: int
    units: tuple[PricedUnit, ...]
    """One for each of the list's units, in order."""
    lines: tuple[PriceLine, ...] = ()
    """Prices that belong to no unit."""
    findings: tuple[Problem, ...] = ()
    """The game's own problems and notes. Going over a limit is found here, for every game."""
    limit_binds: bool = True
    """False for a league's roster, which may hold more than it can field."""

    @property
    def total(self) -> int:
        return sum(unit.total for unit in self.units) + sum(line.points for line in self.lines)

    @property
    def figures(self) -> int:
        return sum(unit.figures * unit.count for unit in self.units)

    @property
    def strength(self) -> str:
        """Its figures, counted in words: "5 figures and 10 blips"."""
        counts: Counter[str] = Counter()
        for unit in self.units:
            counts[unit.noun] += unit.figures * unit.count
        return listed(counted(n, noun) for noun, n in counts.items() if n) or "0 figures"

    @property
    def too_many_figures(self) -> Problem | None:
        """The problem of a list that is too large to print or play. A vehicle counts as one."""
        figures = sum(max(unit.figures, 1) * unit.count for unit in self.units)
        if figures <= MAX_FIGURES:
            return None
        limit = f"A list of more than {MAX_FIGURES:,} cannot be printed or played."
        return Problem("too-many-figures", f"This list has {figures:,} figures. {limit}")

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Every rule that the list breaks, with its points limit first. Notes are left out."""
        broken = tuple(finding for finding in self.findings if not finding.note)
        if too_many := self.too_many_figures:
            broken = (too_many, *broken)
        over = self.total - self.limit
        if over <= 0 or not self.limit_binds:
            return broken
        message = f"{counted(over, 'point')} over the limit of {self.limit}."
        return (Problem("over-limit", message), *broken)

    @property
    def notes(self) -> tuple[Problem, ...]:
        return tuple(finding for finding in self.findings if finding.note)

    @property
    def legal(self) -> bool:
        return not self.problems


def working(lines: Iterable[PriceLine]) -> str:
    """A price's items on one line, with estimates marked: "Grit: 9 pts · Speed: 1 pt"."""
    lines = tuple(lines)
    items = [
        f"{n.label}: {points(n.points)} {'pt' if abs(n.points) == 1 else 'pts'}" for n in lines
    ]
    if len(lines) > 1 and all(line.estimate for line in lines):
        return f"{' · '.join(items)} (estimates)"
    marks = (" (estimate)" if line.estimate else "" for line in lines)
    return " · ".join(item + mark for item, mark in zip(items, marks, strict=True))


def summary_of(entries: Iterable[Entry]) -> str:
    """Entries named on one line, with repeats counted: "Power Armour, 2 × Bolt Pistol"."""
    return ", ".join(times(n, name) for name, n in Counter(e.name for e in entries).items())
