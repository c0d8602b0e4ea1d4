"""The standings and a round's pairings, short and narrow enough for a chat or a phone."""

from crusade_manager.core.sheets import (
    Break,
    Card,
    Cards,
    Cell,
    Column,
    Paragraph,
    Sheet,
    Table,
    Text,
)
from crusade_manager.core.words import counted, points, signed
from crusade_manager.league import conquest, story
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture
from crusade_manager.league.rounds import Round
from crusade_manager.league.scenarios import versus
from crusade_manager.league.standings import Standing, standings, summary
from crusade_manager.league.state import League


def narrow_table(league: League) -> Table:
    """The league table in six columns. On a map, territories stand in for the VP difference."""
    rows = []
    for place in standings(league):
        side = place.side
        about = (
            "Bot" if side.bot else side.player,
            counted(side.byes, "bye") if side.byes else "",
            "retired" if side.retired else "",
        )
        name: Cell = (Text(side.name, "bold"),)
        if below := " · ".join(filter(None, about)):
            name = (Text(side.name, "bold"), Break(), Text(below, "quiet"))
        land, difference = len(league.territories_of(side.id)), side.vp - side.conceded
        row: tuple[Cell, ...] = (
            str(place.number),
            name,
            f"{side.won}–{side.drawn}–{side.lost}",
            points(side.vp),
            str(land) if league.on_map else signed(difference) if difference else "0",
            (Text(points(place.points), "bold"),),
        )
        rows.append((row,))
    columns = (
        Column("#", 0.7),
        Column("Side", 4.2),
        Column("W–D–L", 1.9, "centre"),
        Column("VP", 1.2, "centre"),
        Column("Land" if league.on_map else "±", 1.35, "centre"),
        Column("Pts", 1.1, "centre"),
    )
    return Table(columns, tuple(rows))


def standings_sheet(league: League, name: str, as_lines: bool) -> Sheet:
    """The standings as a table or, for a post, with a line for each side."""
    lines = (Paragraph(_place_line(league, place)) for place in standings(league))
    blocks = tuple(lines) if as_lines else (narrow_table(league),)
    title = f"{name}: {'final standings' if league.ended else 'standings'}"
    return Sheet(title=title, subtitle=summary(league), blocks=blocks)


def _place_line(league: League, place: Standing) -> str:
    side = place.side
    scores = [counted(place.points, "point"), f"{points(side.vp)} VP"]
    if league.on_map:
        land = len(league.territories_of(side.id))
        scores.insert(0, counted(land, "territory", "territories"))
    games = f"won {side.won}, drew {side.drawn}, lost {side.lost}"
    games += f", {counted(side.byes, 'bye')}" if side.byes else ""
    name = f"{side.with_player}, retired" if side.retired else side.with_player
    return f"{place.number}. {name}: {', '.join(scores)} ({games})"


def fixture_title(context: LeagueContext, fixture: Fixture) -> str:
    """A fixture's sides, as in "A v B" or, for allies, "A with B"."""
    names = (context.league.side(side).name for side in fixture.sides)
    return versus(names, context.scenario(fixture.scenario).allied)


def fixture_detail(context: LeagueContext, fixture: Fixture) -> str:
    """A fixture's scenario, its special side and its stake, as sentences."""
    league, scenario = context.league, context.scenario(fixture.scenario)
    told = [f"{scenario.name}, {league.limit_for(fixture)} points."]
    if scenario.defender and fixture.defender:
        told.append(f"{scenario.defender}: {league.side(fixture.defender).name}.")
    stake = conquest.stake_of(league, fixture)
    if stake.attacker and not scenario.allied:
        told.append(conquest.in_words(league, stake))
    return " ".join(told)


def pairings_sheet(context: LeagueContext, name: str, told: Round) -> Sheet:
    """A round's games, with the result of any that has been played, and who has none."""
    league, games = context.league, []
    for fixture in told.planned:
        games.append(
            (fixture.id, fixture.sides, fixture.scenario, fixture_detail(context, fixture))
        )
    for game in (each.game.result for each in told.played):
        sides = tuple(result.side for result in game.sides)
        detail = f"{game.scenario_name}. {story.score(game)}."
        games.append((game.fixture or league.next_fixture, sides, game.scenario, detail))
    cards = []
    for _, sides, scenario, detail in sorted(games, key=lambda game: game[0]):
        names = (league.side(side).with_player for side in sides)
        title = versus(names, context.scenario(scenario).allied)
        cards.append(Card(title=title, blocks=(Paragraph(detail),)))
    rest = map(Paragraph, story.without_a_game(league, told))
    title = f"{name}: {told.name.lower()}"
    return Sheet(title=title, subtitle=told.day, blocks=(Cards(tuple(cards)), *rest))


def score_table(told: Round) -> Table:
    """A round's results: a row for each side of each game, with the winners marked in words."""
    groups = []
    for game in (each.game.result for each in told.played):
        rows: list[tuple[Cell, ...]] = []
        for result in game.sides:
            name = Text(result.name, "bold" if game.won_by(result.side) else "plain")
            fate = "Won" if game.won_by(result.side) else "Lost"
            fate = fate if game.winner or game.allied else "Drew"
            rows.append(((name,), (Text(fate, "quiet"),), f"{points(result.vp)} VP"))
        place = f" at {game.territory_name}" if game.territory_name else ""
        groups.append((*rows, ((Text(game.scenario_name + place, "quiet"),),)))
    return Table((Column("", 4), Column("", 1, "right"), Column("", 1, "right")), tuple(groups))
