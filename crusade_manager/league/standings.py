"""The league table."""

from collections.abc import Callable

from msgspec import Struct

from crusade_manager.core.words import counted, listed, signed
from crusade_manager.league.state import League, Side

HEADERS = (
    "Place", "Side", "Player", "Played", "Won", "Drawn", "Lost", "Byes",
    "VP", "VP difference", "Value", "Points",
)  # fmt: skip
TREASURY_HEADER = "Treasury"
TERRITORIES_HEADER = "Territories"


class Standing(Struct, frozen=True):
    """One row of the league table."""

    number: int
    side: Side
    points: int

    @property
    def cells(self) -> tuple[str | int, ...]:
        """Its value under each of `HEADERS`."""
        side = self.side
        name = f"{side.name} (retired)" if side.retired else side.name
        games = (side.played, side.won, side.drawn, side.lost, side.byes)
        scores = (side.vp, side.vp - side.conceded, side.value, self.points)
        return (self.number, name, "Bot" if side.bot else side.player, *games, *scores)


def territory_decides(league: League) -> bool:
    return league.on_map and league.terms.growth_terms.territory_decides


def tie_breaks(league: League) -> str:
    """How sides are ranked, in words."""
    first, count = ("territories, then ", "five") if territory_decides(league) else ("", "four")
    return (
        f"Ranked by {first}league points, then Victory Points, then VP difference (against the "
        f"best opponent in each game), then wins. Sides level on all {count} share a place."
    )


def standings(league: League) -> list[Standing]:
    """Every side's place, best first, by `tie_breaks`."""

    def merit(side: Side) -> tuple[int, ...]:
        land = len(league.territories_of(side.id)) if territory_decides(league) else 0
        return land, league.points(side), side.vp, side.vp - side.conceded, side.won

    sides = [s for s in league.sides.values() if league.season == 1 or s.played or not s.retired]
    places: list[Standing] = []
    for number, side in enumerate(sorted(sides, key=merit, reverse=True), 1):
        level = places and merit(places[-1].side) == merit(side)
        places.append(Standing(places[-1].number if level else number, side, league.points(side)))
    return places


def standings_table(
    league: League, headers: tuple[str, ...] = HEADERS
) -> tuple[tuple[str, ...], list[tuple[str | int, ...]]]:
    """The table's headers and rows, with territories and treasury where there are any.

    Territories that decide the season come straight after the side and its player.
    """
    more: dict[str, Callable[[Side], int]] = {}
    if league.on_map:
        more[TERRITORIES_HEADER] = lambda side: len(league.territories_of(side.id))
    if league.terms.growth_terms.treasury:
        more[TREASURY_HEADER] = lambda side: side.treasury
    rows = [(*p.cells, *(cell(p.side) for cell in more.values())) for p in standings(league)]
    headers, order = (*headers, *more), [*range(len(headers) + len(more))]
    if territory_decides(league):
        order.insert(HEADERS.index("Played"), order.pop(len(HEADERS)))
    return tuple(headers[n] for n in order), [tuple(row[n] for n in order) for row in rows]


def champions(league: League) -> list[Side]:
    """Who has the title as things stand: the winner of the final, or else the top of the table.

    A drawn final goes to the finalist that is placed higher, and sides that are level share. Once
    it is declared, the title stays through a retirement or a change of scoring.
    """
    if league.ended:
        return [league.side(side) for side in league.declared]
    places = [place for place in standings(league) if not place.side.retired]
    if final := league.final:
        finalists = [final.result.winner or result.side for result in final.result.sides]
        places = [place for place in standings(league) if place.side.id in finalists]
    return [p.side for p in places if p.number == places[0].number and league.season_games]


def points_working(league: League, side: Side) -> str:
    """The sum that gives a side's league points, in words."""
    terms = league.terms
    parts = [
        f"{counted(number, *nouns)} × {each}"
        for number, nouns, each in (
            (side.won, ("win",), terms.win),
            (side.drawn, ("draw",), terms.draw),
            (side.lost, ("loss", "losses"), terms.loss),
            (side.byes, ("bye",), terms.bye),
        )
    ]
    ruling = f", {signed(side.extra_points)} from the organiser" if side.extra_points else ""
    return " + ".join(parts) + ruling


def value_working(side: Side) -> str:
    """The sum that gives a side's value, in words."""
    parts = [f"{figure.name} {figure.own_points}" for figure in side.living.values()]
    if side.shared:
        parts.append(f"{side.shared} for the whole side")
    return " + ".join(parts)


def treasury_working(side: Side) -> str:
    """The sum that gives a side's treasury, in words."""
    came_in = sum(line.points for line in side.ledger if line.points > 0)
    return f"{came_in} came in − {came_in - side.treasury} went out"


def ranking_rules(league: League) -> str:
    """How sides are ranked and what each result is worth, in words."""
    terms = league.terms
    points = f"A win is worth {terms.win}, a draw {terms.draw}, a loss {terms.loss}"
    points += f" and a bye {terms.bye}"
    rules = f"{tie_breaks(league)} {points}. The rulebook gives no league scoring."
    if league.final:
        return f"The final decides the title. It is in the charts, but not in this table. {rules}"
    return rules


def summary(league: League) -> str:
    """How the league stands, on one line."""
    places, games = standings(league), len(league.season_games)
    season = f"Season {league.season}: " if league.season > 1 or league.ended else ""
    counts = f"{season}{counted(len(places), 'side')}, {counted(games, 'game')}"
    top = [place.side.name for place in places if place.number == 1]
    leader = f" {top[0]} leads." if games and len(top) == 1 else ""
    if league.ended:
        leader = f" {title_in_words(league)}"
    limit = league.terms.limit_in(max(league.rounds, 1))
    return f"{counts}, {limit} points.{leader}"


def title_in_words(league: League) -> str:
    """Who has won the season, as a sentence."""
    names = [side.name for side in champions(league)]
    if len(names) == 1:
        return f"{names[0]} is the champion."
    return f"{listed(names)} share the title." if names else "There is no champion."


def past_champions(league: League) -> list[str]:
    """Who won each earlier season, as in "Season 1: The Quiet Hand"."""
    winners = enumerate(league.past_champions, 1)
    return [f"Season {number}: {listed(names) or 'no champion'}" for number, names in winners]
