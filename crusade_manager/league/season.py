"""A season's end: the final, the champion, the awards and the next season's limit."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_LIMIT
from crusade_manager.core.words import counted, listed
from crusade_manager.league import fixtures
from crusade_manager.league.facts import FIRST_HIRED, Fixture, SeasonEnded
from crusade_manager.league.standings import champions, standings, territory_decides
from crusade_manager.league.state import League

_FigureKey = tuple[int, int]
_K = TypeVar("_K")
_MOST_NAMED = 4


class Award(Struct, frozen=True):
    """An honour at a season's end. Those whom no tie-break parts share it."""

    title: str
    winners: tuple[str, ...]
    detail: str

    @property
    def line(self) -> str:
        return f"{self.title}: {listed(self.winners)}, {self.detail}."


def final_fixture(league: League) -> Fixture:
    """The final, between the two sides at the top of the table. It adds nothing to the table."""
    top = [place.side.id for place in standings(league) if not place.side.retired][:2]
    if league.final or league.planned_final:
        raise Refusal("this season has a final already")
    if len(top) < 2 or not league.season_games:
        raise Refusal("a final needs two sides, and a table with some games in it")
    last = max(league.rounds, *(game.round for game in league.season_games))
    return Fixture(id=league.next_fixture, sides=tuple(top), round=last + 1, final=True)


def final_ties(league: League) -> list[str]:
    """A warning, if the best side that misses the final is level with a finalist."""
    places = [place for place in standings(league) if not place.side.retired]
    return [
        f"{place.side.name} is level with {places[1].side.name}, which joined first. "
        "A deciding game or an adjustment would part them."
        for place in places[2:3]
        if place.number == places[1].number
    ]


def end_fact(league: League) -> SeasonEnded:
    """The fact that ends the season, and calls off any game that is still planned."""
    if not league.season_games:
        raise Refusal("no game has been played this season, so there is no champion to declare")
    return SeasonEnded()


def unplayed(league: League) -> list[str]:
    """A sentence for each part of the season that is still to be played."""
    games = [fixtures.title(league, f) for f in league.fixtures.values() if not f.final]
    if len(games) > _MOST_NAMED + 1:
        named = [*games[:_MOST_NAMED], f"{len(games) - _MOST_NAMED} more"]
    else:
        named = games
    lines = []
    if games:
        verb = "has" if len(games) == 1 else "have"
        lines.append(
            f"{counted(len(games), 'planned game')} {verb} not been played: {listed(named)}."
        )
    first, last = league.next_round, league.terms.rounds
    if first <= last and not league.final:
        rounds = f"Round {last} has" if first == last else f"Rounds {first} to {last} have"
        lines.append(f"{rounds} not been paired.")
    return lines


def how_it_was_won(league: League) -> str:
    """How the title was decided, as a sentence. Empty if nobody has it."""
    holders = champions(league)
    if not holders:
        return ""
    side = holders[0]
    if final := league.final:
        others = [result for result in final.result.sides if result.side != side.id]
        rivals = listed(league.side(result.side).name for result in others)
        if len(holders) > 1:
            return "They could not be parted by the final, or by the table."
        if final.result.winner and not final.result.allied:
            return f"It beat {rivals} in the final."
        return f"It finished level with {rivals} in the final, and was placed higher in the table."
    score = counted(league.points(side), "league point")
    if territory_decides(league):
        held = counted(len(league.territories_of(side.id)), "territory", "territories")
        score = f"{held} and {score}"
    if len(holders) > 1:
        return f"They finished level, on {score}."
    return f"It won {side.won} of its {counted(side.played, 'game')}, for {score}."


def suggested_limit(league: League, going_on: Collection[int]) -> int:
    """A limit for the next season within which each of these sides can field all its living."""
    dearest = max((league.side(side).value for side in going_on), default=0)
    rounded_up = -(-dearest // 10) * 10
    return min(max(league.terms.limit, rounded_up), MAX_LIMIT)


def awards(league: League) -> list[Award]:
    """The season's honours, as its games stand. One that nobody has earned is left out."""
    return [award for award in _awards(league) if award.winners]


def _awards(league: League) -> Iterator[Award]:
    kills: Counter[_FigureKey] = Counter()
    survived: Counter[_FigureKey] = Counter()
    experience: Counter[_FigureKey] = Counter()
    dead: Counter[int] = Counter()
    dead_points: Counter[int] = Counter()
    for game in league.season_games:
        for result in game.result.sides:
            side = league.side(result.side)
            experience.update({(side.id, e.figure): e.xp for e in result.experience})
            for loss in result.losses:
                if loss.by_side and 0 < loss.by_figure < FIRST_HIRED:
                    kills[loss.by_side, loss.by_figure] += 1
                if loss.fate == "dead":
                    dead[side.id] += 1
                    dead_points[side.id] += side.figure(loss.figure).points
                elif loss.figure in side.living and not side.living[loss.figure].enlisted.vehicle:
                    survived[side.id, loss.figure] += 1
    survived -= Counter((s.id, figure.key) for s in league.sides.values() for figure in s.captives)
    figures = {(s, k): league.side(s).figure(k) for s, k in (*kills, *survived, *experience)}
    cheapness = Counter({key: -figure.points for key, figure in figures.items()})
    named = {key: f"{f.name} of {league.side(key[0]).name}" for key, f in figures.items()}
    sides = {side.id: side.name for side in league.sides.values()}
    by_kills, by_experience = ("more kills", kills), ("more experience", experience)
    by_price = ("a lower price", cheapness)

    names, most, why = _best(named, kills, by_experience, by_price)
    yield Award("Most kills", names, f"with {most}{why}")
    names, most, why = _best(named, survived, by_kills, by_experience, by_price)
    yield Award("Hardest to kill", names, f"back from {counted(most, 'wound')}{why}")
    names, most, why = _best(named, experience, by_kills, by_price)
    yield Award("Most experience", names, f"with {most} this season{why}")
    vp = Counter({side.id: side.vp for side in league.sides.values()})
    conceded = Counter({side.id: -side.conceded for side in league.sides.values()})
    names, most, why = _best(sides, vp, ("fewer conceded", conceded))
    yield Award("Most Victory Points", names, f"with {most}{why}")
    names, most, why = _best(sides, dead, ("dearer losses", dead_points))
    yield Award("Heaviest losses", names, f"with {most} dead{why}")


def _best(
    names: Mapping[_K, str], scores: Counter[_K], *tie_breaks: tuple[str, Counter[_K]]
) -> tuple[tuple[str, ...], int, str]:
    """Those who have the highest score above 0, that score, and words for any tie-break."""
    most, why = max(scores.values(), default=0), ""
    best = [key for key, score in scores.items() if score == most > 0]
    for words, merit in tie_breaks:
        top = max((merit[key] for key in best), default=0)
        if (ahead := [key for key in best if merit[key] == top]) != best:
            best, why = ahead, f" (a tie, settled by {words})"
    return tuple(names[key] for key in best), most, why
