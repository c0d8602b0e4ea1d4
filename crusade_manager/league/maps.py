"""Making a league's map, finding a late side a home on it, and reading its past."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from crusade_manager.core.errors import Refusal
from crusade_manager.league import map_generator
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.map_facts import MOST_MAP_SIDES, MapDrawn
from crusade_manager.league.state import League

SEEDS = 1_000_000


def is_missing(league: League) -> bool:
    """Whether a league's terms call for a map that it lacks, and that its sides can be dealt."""
    wanted = league.terms.growth_terms.conquest and league.map is None
    return wanted and 0 < len(league.active) <= MOST_MAP_SIDES


def new_map(context: LeagueContext, seed: int, sides: Sequence[int] = ()) -> MapDrawn:
    """A generated map, dealt to these sides or else to all that have not retired."""
    sides = sides or [side.id for side in context.league.active]
    if len(sides) > MOST_MAP_SIDES:
        raise Refusal(f"a map is made for at most {MOST_MAP_SIDES} sides, not {len(sides)}")
    scenarios = [s.id for s in context.scenarios.values() if s.suits(2) and not s.allied]
    drawn, shares = map_generator.generate(seed, max(len(sides), 2), scenarios)
    return MapDrawn(map=drawn, dealt=dict(zip(sides, shares, strict=False)))


def map_for_joiner(context: LeagueContext, side: int, name: str) -> MapDrawn | None:
    """A map with room for one more side, until a game is planned or the map is edited."""
    league = context.league
    begun = league.map and (league.played or league.fixtures or league.map_is_edited)
    if begun or not league.terms.growth_terms.conquest or len(league.active) >= MOST_MAP_SIDES:
        return None
    seed = league.map.seed if league.map else crc32(name.encode(errors="replace")) % SEEDS
    return new_map(context, seed, [*(other.id for other in league.active), side])


def home_for_joiner(league: League) -> int:
    """The territory that becomes a late side's home, or 0 if every one is a home already.

    It is one that nobody owns or else one of the largest holder's, as far as can be from any home.
    """
    away = distances(league, league.homes.values())
    held = [*league.owners.values()]

    def fitness(territory: int) -> tuple[bool, int, int]:
        owner = league.owners.get(territory, 0)
        return not owner, held.count(owner), away.get(territory, 0)

    return max((t for t in league.territories if not league.is_home(t)), key=fitness, default=0)


def distances(league: League, start: Iterable[int]) -> dict[int, int]:
    """The borders to cross from the nearest of these territories to each that can be reached."""
    found = dict.fromkeys(start, 0)
    waiting = [*found]
    for territory in waiting:
        for other in league.territories[territory].borders:
            if other not in found:
                found[other] = found[territory] + 1
                waiting.append(other)
    return found


def owners_after(league: League, season: int, round_number: int) -> dict[int, int]:
    """The side that owned each territory after a round. Round 0 is the season's start."""
    until = season, round_number
    owners = {t.territory: t.side for t in league.takeovers if (t.season, t.round) <= until}
    return {territory: side for territory, side in owners.items() if side}
