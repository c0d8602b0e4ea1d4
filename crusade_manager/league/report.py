"""A league on paper: its report, and the briefing for one game."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Cell,
    Chart,
    Column,
    Heading,
    Paragraph,
    Series,
    Sheet,
    Table,
    Text,
)
from crusade_manager.core.words import points
from crusade_manager.league import facts, results
from crusade_manager.league.chronicle import Chapter
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FATES
from crusade_manager.league.fixtures import Lineup
from crusade_manager.league.rosters import priced
from crusade_manager.league.scenarios import Goal
from crusade_manager.league.standings import ranking_rules, standings, summary
from crusade_manager.league.state import Figure, League, Side

SHORT_HEADERS = ("#", "Side", "Player", "P", "W", "D", "L", "Byes", "VP", "VP ±", "Value", "Points")
RECORD_HEADERS = ("Figure", "Type", "Points", "Games", "Kills", "Wounds", "Status")
FALLEN_HEADERS = ("Figure", "Type", "Side", "Games", "Kills", "Fell in game", "How")
_SLIP = (Column("Figure", 3), Column("Lost"), Column("To whom", 3), Column("Survival dice", 2))
MOST_LINES = 8
"""A chart shows only so many of the leading sides."""

Cells = tuple[str | int, ...]


def statuses(side: Side) -> list[tuple[Figure, str]]:
    """Each figure with its status in words, and last those who fought and were then dismissed."""
    dismissed = ((figure, "Dismissed") for figure in side.dismissed.values() if figure.games)
    return [*((figure, FATES[figure.status]) for figure in side.figures), *dismissed]


def records(side: Side) -> list[Cells]:
    """A row under `RECORD_HEADERS` for each figure."""
    return [
        (f.name, f.enlisted.type_name, f.points, f.games, f.kills, f.wounds, status)
        for f, status in statuses(side)
    ]


def roll_of_the_fallen(league: League) -> list[Cells]:
    """A row under `FALLEN_HEADERS` for each dead figure, in the order of their deaths."""
    dead = ((side, figure) for side in league.sides.values() for figure in side.fallen.values())
    return [
        (f.name, f.enlisted.type_name, side.name, f.games, f.kills, f.fell_in, f.epitaph)
        for side, f in sorted(dead, key=lambda pair: pair[1].fell_in)
    ]


def charts(sides: Sequence[Side]) -> tuple[Chart, Chart]:
    """A chart of these sides' VP, and one of their value, game by game."""

    def chart(part: int, label: str) -> Chart:
        lines = (Series(s.name, tuple(enumerate(p[part] for p in s.progress))) for s in sides)
        return Chart(tuple(lines), "Games played", label)

    return chart(0, "Victory Points"), chart(1, "Value after the game")


def report(context: LeagueContext, name: str, chapters: Sequence[Chapter]) -> Sheet:
    """The league's report: standings, charts, house rules, rosters and chronicle."""
    blocks = (*_overview(context), *_rosters(context.league), *_chronicle(chapters))
    subtitle = f"{context.edition.game.name}. {summary(context.league)}"
    return Sheet(title=name, subtitle=subtitle, blocks=blocks)


def _table(headers: Sequence[str], widths: Sequence[float], rows: Iterable[Cells]) -> Table:
    """A table in which the narrow columns hold numbers, and are centred."""
    pairs = zip(headers, widths, strict=True)
    columns = tuple(Column(title, w, "centre" if w < 1.5 else "left") for title, w in pairs)
    groups = ((tuple(c if isinstance(c, str) else points(c) for c in row),) for row in rows)
    return Table(columns, tuple(groups))


def _overview(context: LeagueContext) -> Iterator[Block]:
    league = context.league
    places = standings(league)
    yield Heading("Standings")
    widths = (0.6, 4, 2.4, 0.7, 0.7, 0.7, 0.7, 1, 1, 1.1, 1.1, 1.2)
    yield _table(SHORT_HEADERS, widths, (place.cells for place in places))
    yield Paragraph((Text(ranking_rules(league), "quiet"),))
    if league.games:
        whose = f" of the first {MOST_LINES} sides" if len(places) > MOST_LINES else ""
        for chart in charts([place.side for place in places[:MOST_LINES]]):
            yield from (Heading(chart.y_label + whose), replace(chart, y_label=""))
    yield from _house_rules(context)
    if dead := roll_of_the_fallen(league):
        yield Heading("The fallen")
        yield _table(FALLEN_HEADERS, (2.6, 2.4, 2.4, 1.1, 0.9, 1.1, 4), dead)


def _house_rules(context: LeagueContext) -> Iterator[Block]:
    terms, catalogue = context.league.terms, context.edition.catalogue
    rules = (catalogue[rule] for rule in terms.options if rule in catalogue)
    lines = [*(f"{rule.name}. {rule.reminder}" for rule in rules), *terms.notes.splitlines()]
    if terms.survival:
        faces = (f"{face} {FATES[fate].lower()}" for face, fate in enumerate(terms.survival, 1))
        lines.append(f"Survival, on a D6 (our estimate): {', '.join(faces)}.")
    if lines:
        yield Heading("House rules")
        yield from (Paragraph(line) for line in lines if line.strip())


def _rosters(league: League) -> Iterator[Block]:
    for side in (place.side for place in standings(league)):
        yield Heading(f"{side.name}, {side.value} points")
        yield _table(RECORD_HEADERS, (3, 3, 1, 1, 1, 1.2, 2.8), records(side))


def _chronicle(chapters: Sequence[Chapter]) -> Iterator[Block]:
    yield Heading("Chronicle")
    for chapter in chapters:
        fact, lines = chapter.entry.fact, chapter.lines
        routine = (
            isinstance(fact, facts.AgreedTerms | facts.Renamed | facts.RosterChanged) and not lines
        )
        if chapter.entry.voided or routine:
            continue
        if isinstance(fact, facts.GameResult):
            yield Heading(chapter.title)
            yield from (Paragraph(part) for line in lines for part in line.splitlines())
        else:
            told = "; ".join(lines) if isinstance(fact, facts.Paired) else " ".join(lines)
            yield Paragraph((Text(f"{chapter.title}.", "bold"), Text(told)))


def _goal_boxes(goal: Goal) -> Boxes:
    return Boxes(min(goal.most, 20), f"{goal.name} ({goal.vp} VP)")


def briefing(context: LeagueContext, name: str, lineup: Lineup) -> Sheet:
    """The scenario, and a slip on which to note the result."""
    scenario = lineup.scenario
    blocks: list[Block] = [
        Paragraph((Text(title, "bold"), Text(text)))
        for title, text in (("Set-up.", scenario.setup), ("Victory.", scenario.victory))
        if text
    ]
    blocks += _house_rules(context)
    for muster, army in zip(lineup.musters, lineup.armies, strict=True):
        price = priced(context, context.league.side(muster.side), army)
        defends = muster.side == lineup.defender
        part = f" ({scenario.defender})" if defends else ""
        rows: list[tuple[Cell, ...]] = [
            (f"{unit.name} (Leader)" if figure.leader else unit.name, (Boxes(1),), " ", " ")
            for unit, figure in zip(price.units, army.units, strict=True)
        ]
        goals = results.goals_of(context, scenario, defends)
        blocks += (
            Heading(f"{army.name}{part}, {price.total} of {army.limit} points"),
            Table(_SLIP, tuple((row,) for row in rows)),
            Paragraph((Boxes(1, "Won"), *map(_goal_boxes, goals), Text("VP in all: ______"))),
        )
    title = f"{scenario.name} (our estimate)" if scenario.estimate else scenario.name
    return Sheet(title=title, subtitle=name, blocks=tuple(blocks))
