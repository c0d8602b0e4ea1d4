"""The present season as a page for a phone. It tells what `report` tells, in narrower pieces."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.lists import Unit
from crusade_manager.core.long_page import Foldout, Part
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.sheets import Block, Card, Cards, Column, Heading, Paragraph, Table, Text
from crusade_manager.core.words import counted, listed, points
from crusade_manager.league import (
    boons,
    briefing,
    bulletins,
    experience,
    lineups,
    map_story,
    report,
    rosters,
    story,
    underdog,
)
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fact, Fixture
from crusade_manager.league.rounds import Round, season_rounds
from crusade_manager.league.standings import ranking_rules, standings
from crusade_manager.league.state import Figure, League, Side

Item = Block | Foldout
PhotoOf = Callable[[Unit], bytes | None]


def parts(
    context: LeagueContext,
    entries: Sequence[JournalEntry[Fact]],
    picture: bytes = b"",
    photos: PhotoOf | None = None,
) -> tuple[Part, ...]:
    """The page's parts, given the entries that count and any picture of the map. None is empty."""
    league = context.league
    rounds = season_rounds(league, entries)
    named: dict[str, Iterable[Item]] = {
        "Table": _table(context),
        "Fixtures": _fixtures(context, rounds),
        "Results": _results(rounds),
        "Map": _map(league, picture),
        "Rosters": (_roster(context, place.side, photos) for place in standings(league)),
        "Heroes": _heroes(league),
        "Chronicle": _first_open(_folded(story.rounds(league, entries, only_played=True))[::-1]),
    }
    every = (Part(name, tuple(items)) for name, items in named.items())
    return tuple(part for part in every if part.items)


def _folded(blocks: Iterable[Block]) -> list[Foldout]:
    """A foldout for each heading, with the blocks below it. The first block must be a heading."""
    groups: list[tuple[str, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Heading):
            groups.append((block.text, []))
        else:
            groups[-1][1].append(block)
    return [Foldout(title=title, blocks=tuple(below)) for title, below in groups]


def _first_open(foldouts: Sequence[Foldout]) -> Iterator[Foldout]:
    return (replace(each, is_open=not number) for number, each in enumerate(foldouts))


def _table(context: LeagueContext) -> Iterator[Item]:
    league = context.league
    if not league.sides:
        yield Paragraph("Nobody has joined yet.")
        return
    yield from _first_open(_folded(report.honours(league)))
    yield bulletins.narrow_table(league)
    yield from report.earlier_titles(league)
    yield Foldout(title="How sides are ranked", blocks=(Paragraph(ranking_rules(league)),))
    if plots := tuple(report.plots(league)):
        yield Foldout(title="Game by game", blocks=plots)
    yield from _folded(report.own_rules(context))


def _fixtures(context: LeagueContext, rounds: Sequence[Round]) -> Iterator[Item]:
    league = context.league
    if not league.fixtures and not league.ended:
        yield Paragraph("No games are planned. The organiser pairs the next round.")
    for each in (each for each in rounds if each.planned):
        yield Heading(each.dated_name)
        yield from (_fixture(context, fixture) for fixture in each.planned)
        yield from map(Paragraph, story.without_a_game(league, each))


def _fixture(context: LeagueContext, fixture: Fixture) -> Foldout:
    league, scenario = context.league, context.scenario(fixture.scenario)
    blocks = briefing.about_game(context, fixture, scenario)
    limits = {side: lineups.limit_in(context, fixture, side) for side in fixture.sides}
    if {*limits.values()} != {league.limit_for(fixture)}:
        each = listed(f"{limit} for {league.side(side).name}" for side, limit in limits.items())
        blocks.append(Paragraph((Text("Points.", "bold"), Text(f"{each}."))))
    musters = lineup_with_bots(context, fixture).musters
    for side, balance in underdog.balances(context, fixture, musters).items():
        if words := underdog.in_words(context, balance):
            blocks.append(Paragraph((Text(f"{league.side(side).name}.", "bold"), Text(words))))
    return Foldout(
        title=bulletins.fixture_title(context, fixture),
        subtitle=bulletins.fixture_detail(context, fixture),
        blocks=tuple(blocks),
        anchor=f"fixture-{fixture.id}",
    )


def _results(rounds: Sequence[Round]) -> Iterator[Item]:
    foldouts = [
        Foldout(
            title=each.dated_name,
            corner=counted(len(each.played), "game"),
            blocks=(bulletins.score_table(each),),
        )
        for each in reversed(rounds)
        if each.played
    ]
    return _first_open(foldouts)


def _map(league: League, picture: bytes) -> Iterator[Item]:
    if not league.on_map:
        return
    yield map_story.with_games_in_words(league, None, picture)
    rows = []
    for each in map_story.in_name_order(league):
        owner = league.side(league.owners[each.id]).name if league.owners.get(each.id) else "–"
        home = " (home)" if league.is_home(each.id) else ""
        boon = boons.BOON_NAMES[each.boon] if each.boon else "–"
        rows.append((((Text(each.name, "bold"),), owner + home, boon),))
    table = Table((Column("Territory"), Column("Owner"), Column("Boon")), tuple(rows))
    yield Foldout(title="The territories", blocks=(table,))


def _roster(context: LeagueContext, side: Side, photos: PhotoOf | None) -> Foldout:
    league, army = context.league, rosters.roster(context, side)
    cards = []
    for unit, price in zip(army.units, context.edition.price(army).units, strict=True):
        card = _card(league, side, side.figure(unit.key), price)
        cards.append(replace(card, photo=photos(unit) or b"") if photos else card)
    about = ["" if side.bot else side.player]
    if league.terms.growth_terms.treasury:
        about.append(f"Treasury {points(side.treasury)}")
    if side.retired:
        about.append("Retired")
    return Foldout(
        title=side.marked_name,
        subtitle=" · ".join(filter(None, about)),
        corner=counted(side.value, "point"),
        blocks=(Cards(tuple(cards)),),
    )


def _card(league: League, side: Side, figure: Figure, price: PricedUnit) -> Card:
    """A living figure with its stats, its gear and its record."""
    record = [counted(figure.games, "game"), counted(figure.kills, "kill")]
    if figure.wounds:
        record.append(counted(figure.wounds, "wound"))
    if experience.earns(league, figure):
        record.append(f"{figure.xp} XP")
    state = "" if figure.status == "ready" else rosters.state_in_words(league, side, figure)
    kind = [figure.enlisted.type_name, *(["Leader"] if figure.key == side.leader else [])]
    lines = (
        Text(state, "bold"),
        Text(price.summary),
        Text(" ".join(story.marks_in_words(figure))),
        Text(" · ".join(record), "quiet"),
    )
    return Card(
        title=figure.name,
        subtitle=" · ".join(kind),
        corner=counted(figure.points, "point"),
        stats=tuple((stat.label, stat.value) for stat in price.stats),
        blocks=tuple(Paragraph((line,)) for line in lines if line.text),
    )


def _heroes(league: League) -> Iterator[Item]:
    return _first_open(_folded([*story.heroes(league), *story.fallen(league)]))
