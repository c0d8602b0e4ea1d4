"""A season's end: the final, the champion and the awards."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed
from crusade_manager.league.facts import FIRST_HIRED, Fixture, SeasonEnded
from crusade_manager.league.standings import standings
from crusade_manager.league.state import League

_FigureKey = tuple[int, int]


class Award(Struct, frozen=True):
    """An honour at a season's end. Those who are level share it."""

    title: str
    winners: tuple[str, ...]
    detail: str

    @property
    def line(self) -> str:
        return f"{self.title}: {listed(self.winners)}, {self.detail}."


def final_fixture(league: League) -> Fixture:
    """The final, between the two sides at the top of the table. It adds nothing to the table."""
    top = [place.side.id for place in standings(league) if not place.side.retired][:2]
    if league.final or any(fixture.final for fixture in league.fixtures.values()):
        raise Refusal("this season has a final already")
    if len(top) < 2 or not league.season_games:
        raise Refusal("a final needs two sides, and a table with some games in it")
    last = max(league.rounds, *(game.round for game in league.season_games))
    return Fixture(id=league.next_fixture, sides=tuple(top), round=last + 1, final=True)


def end_fact(league: League) -> SeasonEnded:
    """The fact that ends the season, and calls off any game that is still planned."""
    if not league.season_games:
        raise Refusal("no game has been played this season, so there is no champion to declare")
    return SeasonEnded()


def awards(league: League) -> list[Award]:
    """The season's honours, as its games stand. One that nobody has earned is left out."""
    return [award for award in _awards(league) if award.winners]


def _awards(league: League) -> Iterator[Award]:
    kills: Counter[_FigureKey] = Counter()
    survived: Counter[_FigureKey] = Counter()
    experience: Counter[_FigureKey] = Counter()
    dead: Counter[int] = Counter()
    for game in league.season_games:
        for result in game.result.sides:
            experience.update({(result.side, e.figure): e.xp for e in result.experience})
            for loss in result.losses:
                if loss.by_side and 0 < loss.by_figure < FIRST_HIRED:
                    kills[loss.by_side, loss.by_figure] += 1
                if loss.fate == "dead":
                    dead[result.side] += 1
                elif loss.figure in league.side(result.side).living:
                    survived[result.side, loss.figure] += 1

    def by_name(scores: Counter[_FigureKey]) -> dict[str, int]:
        sides = league.sides
        return {f"{sides[s].figure(k).name} of {sides[s].name}": n for (s, k), n in scores.items()}

    names, most = _best(by_name(kills))
    yield Award("Most kills", names, f"with {most}")
    names, most = _best(by_name(survived))
    yield Award("Hardest to kill", names, f"back from {counted(most, 'wound')}")
    names, most = _best(by_name(experience))
    yield Award("Most experience", names, f"with {most} this season")
    names, most = _best({side.name: side.vp for side in league.sides.values()})
    yield Award("Most Victory Points", names, f"with {most}")
    names, most = _best({league.side(side).name: number for side, number in dead.items()})
    yield Award("Heaviest losses", names, f"with {most} dead")


def _best(scores: Mapping[str, int]) -> tuple[tuple[str, ...], int]:
    """Those who have the highest score, if it is above 0, and that score."""
    most = max(scores.values(), default=0)
    return tuple(name for name, score in scores.items() if score == most > 0), most
