"""A league's report on paper, and the tables and charts that the window shares with it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.sheets import (
    Block,
    Chart,
    Column,
    Heading,
    Paragraph,
    Series,
    Sheet,
    Table,
    Text,
)
from crusade_manager.core.words import listed, points
from crusade_manager.league import map_story, season, story
from crusade_manager.league.briefing import house_rules, survival_rule
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fact
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.map_symbols import emblem
from crusade_manager.league.rosters import state_in_words
from crusade_manager.league.standings import (
    past_champions,
    ranking_rules,
    standings,
    standings_table,
    summary,
    title_in_words,
)
from crusade_manager.league.state import Figure, League, Side

SHORT_HEADERS = ("#", "Side", "Player", "P", "W", "D", "L", "Byes", "VP", "VP ±", "Value", "Points")
RECORD_HEADERS = ("Figure", "Type", "Points", "Games", "Kills", "Wounds", "XP", "Status")
FALLEN_HEADERS = ("Figure", "Type", "Side", "Games", "Kills", "Fell in game", "How")
MOST_LINES = 8
"""A chart shows only so many of the leading sides."""

Cells = tuple[str | int, ...]


def record(league: League, side: Side, figure: Figure) -> Cells:
    """A figure's row under `RECORD_HEADERS`."""
    xp = "–" if figure.enlisted.vehicle else figure.xp
    tally = (figure.points, figure.games, figure.kills, figure.wounds, xp)
    return (figure.name, figure.enlisted.type_name, *tally, state_in_words(league, side, figure))


def unused_headers(league: League) -> set[str]:
    """The headers of the columns that would be empty in this league."""
    unused = set() if league.terms.growth_terms.experience else {"XP"}
    return unused if any(s.player or s.bot for s in league.sides.values()) else {*unused, "Player"}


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
        lines = (
            Series(s.name, tuple(enumerate(p[part] for p in s.progress)), emblem(s.id))
            for s in sides
        )
        return Chart(tuple(lines), "Games played", label)

    return chart(0, "Victory Points"), chart(1, "Value after the game")


def report(
    context: LeagueContext, name: str, entries: Sequence[JournalEntry[Fact]], picture: bytes = b""
) -> Sheet:
    """The story of the present season, given the entries that count and any picture of its map."""
    league = context.league
    blocks = (
        *honours(league),
        *_standings(league),
        *map_story.report_blocks(league, picture),
        *story.rounds(league, entries),
        *story.heroes(league),
        *story.fallen(league),
        *plots(league),
        *_rosters(league),
        *own_rules(context),
    )
    subtitle = f"{context.edition.game.name}. {summary(league)}"
    return Sheet(title=name, subtitle=subtitle, blocks=blocks)


def _table(
    league: League, headers: Sequence[str], widths: Sequence[float], rows: Iterable[Cells]
) -> Table:
    """A table without `unused_headers`. Its narrow columns hold numbers, and are centred."""
    used = [n for n, title in enumerate(headers) if title not in unused_headers(league)]
    columns = tuple(
        Column(headers[n], widths[n], "centre" if widths[n] < 1.5 else "left") for n in used
    )
    cells = ([row[n] for n in used] for row in rows)
    groups = ((tuple(c if isinstance(c, str) else points(c) for c in row),) for row in cells)
    return Table(columns, tuple(groups))


def honours(league: League) -> Iterator[Block]:
    """The champion and the awards, under a heading, once the season has ended."""
    if not league.ended:
        return
    yield Heading(title_in_words(league).removesuffix("."))
    if how := season.how_it_was_won(league):
        yield Paragraph(how)
    for award in season.awards(league):
        winners = f"{listed(award.winners)}, {award.detail}."
        yield Paragraph((Text(f"{award.title}:", "bold"), Text(winners)))


def _standings(league: League) -> Iterator[Block]:
    headers, rows = standings_table(league, SHORT_HEADERS)
    usual = (0.6, 4, 2.4, 0.7, 0.7, 0.7, 0.7, 1, 1, 1.1, 1.1, 1.2)
    widths = [dict(zip(SHORT_HEADERS, usual, strict=True)).get(each, 1.49) for each in headers]
    yield Heading("Final standings" if league.ended else "Standings")
    yield _table(league, headers, widths, rows)
    yield Paragraph((Text(ranking_rules(league), "quiet"),))
    yield from earlier_titles(league)


def earlier_titles(league: League) -> Iterator[Block]:
    if past := past_champions(league):
        yield Paragraph((Text("Past champions.", "bold"), Text(f"{'. '.join(past)}.")))


def plots(league: League) -> Iterator[Block]:
    """The charts of the leading sides, each under a heading, once a game has been played."""
    places = standings(league)
    whose = f" of the first {MOST_LINES} sides" if len(places) > MOST_LINES else ""
    if league.season_games:
        for chart in charts([place.side for place in places[:MOST_LINES]]):
            yield from (Heading(chart.y_label + whose), replace(chart, y_label=""))


def _rosters(league: League) -> Iterator[Block]:
    for side in (place.side for place in standings(league)):
        yield Heading(f"{side.marked_name}, {side.value} points")
        figures = side.on_record
        rows = (record(league, side, figure) for figure in figures)
        table = _table(league, RECORD_HEADERS, (3, 3, 1, 1, 1, 1.2, 0.8, 3.4), rows)
        careers = (" ".join(story.marks_in_words(figure)) for figure in figures)
        groups = (
            (*group, ("", (Text(career, "quiet"),))) if career else group
            for group, career in zip(table.groups, careers, strict=True)
        )
        yield replace(table, groups=tuple(groups))


def own_rules(context: LeagueContext) -> Iterator[Block]:
    """The house rules and our estimates, under a heading, if there are any."""
    lines, terms = house_rules(context), context.league.terms
    if terms.survival:
        lines.append(f"Survival: {survival_rule(context)}")
    if (rules := terms.growth_terms.rules) != "book":
        lines.append(
            f"No rulebook gives the {RULE_SETS[rules].name} rules. They are our estimates."
        )
    if lines:
        yield Heading("House rules")
        yield from map(Paragraph, lines)
