"""Each of my figures against each of theirs, as numbers and as a sheet to print."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from string import digits

from msgspec import Struct
from msgspec.structs import asdict, replace

from crusade_manager.app.callbacks import Progress
from crusade_manager.app.resolver.figures import FigureOption, FigureSource
from crusade_manager.core import sheets
from crusade_manager.core.errors import Refusal
from crusade_manager.core.situations import Measure, percent

Chance = Fraction | Refusal | None
"""None where there is no such attack, and a refusal where the odds are out of reach."""
_COLUMNS_A_PAGE, _COLUMNS_WITH_ROLLS = 10, 7


class GridFigure(Struct, frozen=True):
    """The figure of one row or column."""

    heading: str
    """Its name, numbered if another that differs has it too, and how many it stands for."""
    option: FigureOption


class MatchUpGrid(Struct, frozen=True):
    """One measure's chance for each pair of figures from two sources."""

    title: str
    measure: Measure
    mine: tuple[GridFigure, ...]
    theirs: tuple[GridFigure, ...]
    chances: tuple[tuple[Chance, ...], ...]
    """A row for each of mine."""
    needed: tuple[tuple[str, ...], ...] = ()
    """The roll behind each chance, where the grid shows those."""

    def text(self, y: int, x: int) -> str:
        """What a cell shows: its roll above its chance, or just its chance."""
        chance = chance_text(self.chances[y][x])
        return f"{self.needed[y][x]}\n{chance}".strip() if self.needed else chance

    @property
    def legend(self) -> str:
        """What the grid measures, then the meaning of each sign that appears in it."""
        cells = [chance for row in self.chances for chance in row]
        notes = {
            self.measure.needed_help: bool(self.needed),
            "– marks a figure with no such attack.": any(cell is None for cell in cells),
            "? marks odds with too many cases.": any(isinstance(c, Refusal) for c in cells),
            "≈ marks a figure whose values are our estimates.": any(
                figure.option.estimates for figure in (*self.mine, *self.theirs)
            ),
        }
        return " ".join((self.measure.help, *(note for note, shown in notes.items() if shown)))


def chance_text(chance: Chance) -> str:
    return "–" if chance is None else "?" if isinstance(chance, Refusal) else percent(chance)


def match_up(
    mine: FigureSource,
    theirs: FigureSource,
    measure: Measure,
    progress: Progress,
    rolls: bool = False,
) -> MatchUpGrid:
    """The grid of two sources, with figures that are alike shown once. It can take seconds.

    With `rolls` it has the rolls needed too, if the measure is of one roll.
    """
    rows, columns = _distinct(mine.options), _distinct(theirs.options)
    chances = []
    for y, attacker in enumerate(rows):
        line: list[Chance] = []
        for x, target in enumerate(columns):
            progress(y * len(columns) + x, len(rows) * len(columns))
            profiles = attacker.option.figure.profile, target.option.figure.profile
            try:
                line.append(measure.chance(*profiles))
            except Refusal as refusal:
                line.append(refusal)
        chances.append(tuple(line))
    grid = MatchUpGrid(f"{mine.name} against {theirs.name}", measure, rows, columns, tuple(chances))
    return _with_rolls(grid) if rolls else grid


def _with_rolls(grid: MatchUpGrid) -> MatchUpGrid:
    if (needed := grid.measure.needed) is None:
        return grid
    rolls = (
        tuple(
            needed(mine.option.figure.profile, theirs.option.figure.profile)
            if isinstance(chance, Fraction)
            else ""
            for theirs, chance in zip(grid.theirs, chances, strict=True)
        )
        for mine, chances in zip(grid.mine, grid.chances, strict=True)
    )
    return replace(grid, needed=tuple(rolls))


def _distinct(options: Iterable[FigureOption]) -> tuple[GridFigure, ...]:
    groups: list[list[FigureOption]] = []
    for option in options:
        if group := next((group for group in groups if _alike(option, group[0])), None):
            group.append(option)
        else:
            groups.append([option])
    names = Counter(group[0].name for group in groups)
    seen: Counter[str] = Counter()
    found = []
    for option, *alike in groups:
        seen[option.name] += 1
        number = f" ({seen[option.name]})" if names[option.name] > 1 else ""
        named = {option.name, *(other.name for other in alike)}
        more = f" ({len(named)} alike)" if len(named) > 1 else ""
        found.append(GridFigure(option.name + number + more, option))
    return tuple(found)


def _alike(first: FigureOption, second: FigureOption) -> bool:
    """Whether two figures differ at most by a number after the name, as a league's do."""
    one, other = first.figure, second.figure
    if one.name == other.name:
        return first.name == second.name and bool(one.profile == other.profile)
    same_stem = one.name.rstrip(digits) == other.name.rstrip(digits)
    return same_stem and _nameless(one.profile) == _nameless(other.profile)


def _nameless(profile: Struct) -> dict[str, object]:
    return {key: value for key, value in asdict(profile).items() if key not in ("name", "key")}


def grid_sheet(grid: MatchUpGrid, game: str) -> sheets.Sheet:
    """The grid as a sheet to print. A wide grid is cut into tables of about equal width."""
    count = len(grid.theirs)
    tables = max(1, ceil(count / (_COLUMNS_WITH_ROLLS if grid.needed else _COLUMNS_A_PAGE)))
    cuts = [count * n // tables for n in range(tables + 1)]
    key = [(c.heading, c.option.figure.detail) for c in grid.theirs if c.option.figure.detail]
    return sheets.Sheet(
        title=f"Match-ups: {grid.measure.name}",
        subtitle=f"{grid.title} · {game}",
        landscape=True,
        blocks=(
            sheets.Paragraph((sheets.Text(grid.legend, "quiet"),)),
            *(_table(grid, slice(cuts[n], cuts[n + 1])) for n in range(tables)),
            *((sheets.Heading("Their figures"), sheets.Definitions(tuple(key))) if key else ()),
        ),
    )


def _table(grid: MatchUpGrid, part: slice) -> sheets.Table:
    width = 1.5 if grid.needed else 1
    theirs = (sheets.Column(figure.heading, width, "centre") for figure in grid.theirs[part])
    rows: list[tuple[tuple[sheets.Cell | sheets.Shaded, ...]]] = []
    for y, (mine, chances) in enumerate(zip(grid.mine, grid.chances, strict=True)):
        name = sheets.Text(mine.heading, "bold"), sheets.Text(mine.option.figure.detail, "quiet")
        cells = (
            sheets.Shaded(
                _lines(grid.text(y, x)), float(chance) if isinstance(chance, Fraction) else 0
            )
            for x, chance in [*enumerate(chances)][part]
        )
        rows.append(((name, *cells),))
    return sheets.Table((sheets.Column("My figure", 3.5), *theirs), tuple(rows))


def _lines(text: str) -> sheets.Cell:
    roll, _, chance = text.rpartition("\n")
    return (sheets.Text(roll, "bold"), sheets.Break(), sheets.Text(chance)) if roll else chance
