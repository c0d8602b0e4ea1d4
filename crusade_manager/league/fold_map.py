"""The part of the fold that keeps the map and its owners.

A correction can leave a later fact naming a territory that its sides could no longer reach. Such a
fact still stands, and takes nothing from a side that was not in the game.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import keys_of
from crusade_manager.league import conquest
from crusade_manager.league.facts import Joined
from crusade_manager.league.map_facts import MOST_TERRITORIES, Granted, Map, MapDrawn
from crusade_manager.league.state import League, PlayedGame, Takeover


def _check(new: Map) -> None:
    """Refuse a map that could not be drawn or fought over."""
    borders = {territory.id: territory.borders for territory in new.territories}
    if len(new.territories) > MOST_TERRITORIES:
        raise Refusal(f"a map holds at most {MOST_TERRITORIES} territories")
    if len(borders) < len(new.territories) or min(borders, default=1) < 1:
        raise Refusal("each territory needs a number of its own")
    names = set()
    for territory in new.territories:
        if not territory.name.strip():
            raise Refusal("a territory needs a name")
        if (key := keys_of(territory.name)[0]) in names:
            raise Refusal(f'there is already a territory called "{territory.name}"')
        names.add(key)
        if not (0 <= territory.x <= 1 and 0 <= territory.y <= 1):
            raise Refusal("it is off the map", territory.name)
        for other in territory.borders:
            if other == territory.id or territory.id not in borders.get(other, ()):
                raise Refusal("it has a border that no neighbour shares", territory.name)


def _set_map(league: League, new: Map) -> None:
    _check(new)
    league.map = new
    league.territories = {territory.id: territory for territory in new.territories}
    league.last_territory = max([league.last_territory, *league.territories])


def _hand_over(
    league: League, territory: int, side: int, in_round: int | None = None, game: int = 0
) -> None:
    """Give a territory to a side, or to 0. Without a round, it is the latest that was played."""
    loser = league.owners.get(territory, 0)
    if loser == side:
        return
    if side:
        league.owners[territory] = side
    else:
        del league.owners[territory]
    if in_round is None:
        in_round = max((played.round for played in league.season_games), default=0)
    league.takeovers.append(Takeover(league.season, in_round, territory, side, loser, game))


def draw(league: League, fact: MapDrawn) -> None:
    """Begin afresh on a new map. A share that was dealt to a voided side stays unowned."""
    league.games_before_map, league.last_territory = league.games, 0
    _set_map(league, fact.map)
    dealt = [territory for share in fact.dealt.values() for territory in share]
    if len({*dealt}) < len(dealt) or not league.territories.keys() >= {*dealt}:
        raise Refusal("it deals a territory twice, or one that is not on the map")
    league.owners, league.homes, league.takeovers, league.map_is_edited = {}, {}, [], False
    for side, share in fact.dealt.items():
        if side in league.sides and share:
            league.homes[side] = share[0]
            for territory in share:
                _hand_over(league, territory, side)
    league.dealt = dict(league.owners)
    league.fixtures = {n: replace(f, attacker=0, territory=0) for n, f in league.fixtures.items()}


@contextmanager
def _retargeting(league: League) -> Iterator[None]:
    """Give a new target, or a raid, to each planned attack that a change puts out of reach.

    A stake that only another game had put out of reach stands, for as long as it can be won.
    """
    reachable = conquest.reachable_stakes(league)
    yield
    cut_off = reachable - conquest.reachable_stakes(league)
    for fixture in [each for each in league.fixtures.values() if each.territory and league.on_map]:
        if (
            fixture.id in cut_off
            or conquest.stake_of(league, fixture).territory != fixture.territory
        ):
            taken = {other.territory for other in league.fixtures.values()}
            target = conquest.suggested_target(league, fixture.attacker, fixture.sides, taken)
            league.fixtures[fixture.id] = replace(fixture, territory=target)


def edit(league: League, new: Map) -> None:
    kept = {territory.id for territory in new.territories}
    for side, home in league.homes.items():
        if home not in kept:
            name = league.territories[home].name
            raise Refusal(f"{name} is the home of {league.side(side).name}: give it another first")
    with _retargeting(league):
        _set_map(league, new)
        league.owners = {t: side for t, side in league.owners.items() if t in kept}
    league.dealt = {t: side for t, side in league.dealt.items() if t in kept}
    league.takeovers = [takeover for takeover in league.takeovers if takeover.territory in kept]
    league.map_is_edited = True


def grant(league: League, fact: Granted) -> None:
    if fact.territory not in league.territories:
        raise Refusal("that territory is no longer on the map")
    if fact.side or fact.home:
        league.side(fact.side)
    owner = league.owners.get(fact.territory, 0)
    if league.is_home(fact.territory) and owner != fact.side:
        name = league.territories[fact.territory].name
        raise Refusal(f"{name} is the home of {league.side(owner).name}: give it another first")
    with _retargeting(league):
        _hand_over(league, fact.territory, fact.side)
        if fact.home:
            league.homes[fact.side] = fact.territory
    if not league.season_games:
        league.dealt = dict(league.owners)
    league.map_is_edited = True


def join(league: League, fact: Joined) -> None:
    """Give a side that has just joined its new map, or its home on the old one."""
    if fact.map:
        draw(league, fact.map)
    elif fact.home in league.territories and not league.is_home(fact.home):
        with _retargeting(league):
            _hand_over(league, fact.home, fact.side)
            league.homes[fact.side] = fact.home


def retire(league: League, side: int) -> None:
    """Leave a side only its home, which waits for it."""
    for territory in [t for t, owner in league.owners.items() if owner == side]:
        if not league.is_home(territory):
            _hand_over(league, territory, 0)


def after_game(league: League, game: PlayedGame) -> None:
    """Give the territory at stake to the winner."""
    result = game.result
    sides = [each.side for each in result.sides]
    if result.attacker in sides:
        league.side(result.attacker).attacks += 1
    if result.winner and not result.allied and league.is_contested(result.territory, sides):
        _hand_over(league, result.territory, result.winner, game.round, game.number)


def begin_season(league: League, keep: bool) -> None:
    """Unless the owners are kept, give each territory but the homes back as it was dealt."""
    for territory in league.territories:
        side = (league.owners if keep else league.dealt).get(territory, 0)
        if not league.is_home(territory):
            _hand_over(league, territory, 0 if side and league.side(side).retired else side)
