"""What a game on the map is fought for: its attacker, and a territory or a raid."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.grounds import Ground
from crusade_manager.league.facts import Fixture, GameResult
from crusade_manager.league.map_facts import Territory
from crusade_manager.league.state import League, Takeover


class Stake(Struct, frozen=True):
    """Who attacks, and for what. Without a territory it is a raid; without an attacker, nothing."""

    attacker: int = 0
    territory: int = 0


def targets(league: League, attacker: int, sides: Collection[int]) -> list[Territory]:
    """The territories that a side may attack in a game between these sides.

    Each borders the attacker's own, and is an opponent's, or is nobody's and borders an opponent's
    too. A home is never one of them.
    """
    opponents, found = {*sides} - {attacker}, []
    for territory in league.territories.values():
        beside = {league.owners.get(other) for other in territory.borders}
        owner = league.owners.get(territory.id)
        theirs = owner in opponents if owner else bool(beside & opponents)
        if theirs and attacker in beside and not league.is_home(territory.id):
            found.append(territory)
    return found


def choices(league: League, sides: Collection[int]) -> list[Stake]:
    """Every stake that a game between these sides can have."""
    return [
        Stake(side, territory)
        for side in sides
        for territory in (*(each.id for each in targets(league, side, sides)), 0)
    ]


def suggested_target(
    league: League, attacker: int, sides: Collection[int], taken: Collection[int] = ()
) -> int:
    """The best of `targets` that is not `taken`, or 0 for a raid.

    An opponent's comes before an unowned one, then one with a boon, then the most surrounded.
    """

    def worth(territory: Territory) -> tuple[bool, bool, int]:
        own = sum(league.owners.get(other) == attacker for other in territory.borders)
        return territory.id in league.owners, bool(territory.boon), own

    free = (each for each in targets(league, attacker, sides) if each.id not in taken)
    best = max(free, key=worth, default=None)
    return best.id if best else 0


def are_neighbours(league: League, one: int, other: int) -> bool:
    """Whether either of two sides has a territory that the other may attack."""
    return any(targets(league, side, (one, other)) for side in (one, other))


def stake_of(league: League, fixture: Fixture, taken: Collection[int] = ()) -> Stake:
    """What a fixture is fought for: what was chosen while that still stands, or else the usual.

    The usual attacker is, of those who have a target, the side that has attacked least this season,
    and then the one with the fewest territories. It avoids the territories that are `taken`.
    """
    if not league.on_map or fixture.final:
        return Stake()
    sides, attacker, territory = fixture.sides, fixture.attacker, fixture.territory
    if attacker in sides:
        stands = league.is_contested(territory, sides) and league.owners.get(territory) != attacker
        if territory and not stands:
            territory = suggested_target(league, attacker, sides, taken)
        return Stake(attacker, territory)
    planned = [other.attacker for other in league.fixtures.values() if other.id != fixture.id]

    def claim(stake: Stake) -> tuple[bool, int, int]:
        attacks = league.side(stake.attacker).attacks + planned.count(stake.attacker)
        return not stake.territory, attacks, len(league.territories_of(stake.attacker))

    return min((Stake(s, suggested_target(league, s, sides, taken)) for s in sides), key=claim)


def like_last_season(league: League, fixture: Fixture) -> list[Fixture]:
    """Last season's games that a new one should not repeat.

    Those are what its sides had in the same round, and the first that they had against each other.
    """
    sides = {*fixture.sides}
    paired = league.past_calendars[-1].pairings if league.past_calendars else {}
    met = [old for each in paired.values() for old in each.fixtures if {*old.sides} == sides]
    same_round = league.paired_last_season(fixture.round)
    return [*met[:1], *(old for old in same_round if sides & {*old.sides})]


def with_usual_stakes(league: League, fixtures: Sequence[Fixture]) -> tuple[Fixture, ...]:
    """New fixtures with their usual stakes, and no territory at stake in two planned games.

    A game is not for the same territory as last season's, if it can be for another.
    """
    taken, found = {fixture.territory for fixture in league.fixtures.values()}, {}
    # The game with the fewest stakes chooses first, so that no other takes its only one.
    for fixture in sorted(fixtures, key=lambda fixture: len(choices(league, fixture.sides))):
        stale = {old.territory for old in like_last_season(league, fixture)}
        stake = stake_of(league, fixture, taken | stale)
        if not stake.territory:
            stake = stake_of(league, fixture, taken)
        taken.add(stake.territory)
        found[fixture.id] = replace(fixture, attacker=stake.attacker, territory=stake.territory)
    return tuple(found[fixture.id] for fixture in fixtures)


def reachable_stakes(league: League) -> set[int]:
    """The ids of the planned games whose territory is one of their attacker's `targets`."""
    return {
        fixture.id
        for fixture in league.fixtures.values()
        if any(t.id == fixture.territory for t in targets(league, fixture.attacker, fixture.sides))
    }


def check_stake(league: League, sides: Collection[int], stake: Stake) -> None:
    """Refuse a stake that these sides may not choose. Any of them may raid."""
    if not league.on_map:
        raise Refusal("this league has no map to fight over")
    if stake.attacker not in sides:
        raise Refusal("the attacker must be one of the game's sides")
    attacker, allowed = league.side(stake.attacker).name, targets(league, stake.attacker, sides)
    if not stake.territory or any(each.id == stake.territory for each in allowed):
        return
    name, owner = league.territories[stake.territory].name, league.owners.get(stake.territory)
    if owner == stake.attacker:
        raise Refusal(f"{name} belongs to {attacker} already")
    if league.is_home(stake.territory):
        raise Refusal(f"{name} is a home, which cannot be taken")
    if owner and owner not in sides:
        raise Refusal(f"{name} belongs to {league.side(owner).name}, which is not in this game")
    if owner:
        raise Refusal(f"{name} does not border a territory of {attacker}")
    raise Refusal(f"{name} is nobody's, so it must border both {attacker} and an opponent")


def suggested_scenario(league: League, stake: Stake) -> str:
    """The id of the attacker's favoured scenario or else of the territory's, or ""."""
    places = [*league.boons(stake.attacker, "scenario"), league.territories.get(stake.territory)]
    return next((place.scenario for place in places if place and place.scenario), "")


def ground_of(league: League, fixture: Fixture) -> Ground:
    """The kind of board that the territory at stake suggests."""
    territory = league.territories.get(stake_of(league, fixture).territory)
    return territory.ground if territory else "mixed"


def stake_title(league: League, stake: Stake) -> str:
    """The choice of a stake in a few words, as in "The Quiet Hand targets Dirge Spire"."""
    attacker, territory = league.side(stake.attacker).name, league.territories.get(stake.territory)
    return f"{attacker} targets {territory.name}" if territory else f"{attacker} chooses a raid"


def in_words(league: League, stake: Stake) -> str:
    """What is at stake, as a sentence."""
    if not stake.attacker:
        return "Nothing is at stake on the map."
    attacker, terms = league.side(stake.attacker).name, league.terms.growth_terms
    if territory := league.territories.get(stake.territory):
        owner = league.owners.get(territory.id)
        holder = league.side(owner).name if owner else "nobody"
        return f"{attacker} attacks {territory.name}, which {holder} holds."
    prize = f", and earns {terms.raid_income} more if it wins" if terms.treasury else ""
    return f"{attacker} raids{prize}."


def takeover_in(league: League, game: GameResult) -> Takeover | None:
    """The change of owner that one of the league's `played` games brought, if any."""
    number = next((played.number for played in league.played if played.result is game), None)
    return next((each for each in league.takeovers if each.game == number), None)


def outcome_in_words(league: League, game: GameResult) -> str:
    """What a recorded game did to the map, as a sentence. Empty if nothing was at stake."""
    names = {result.side: result.name for result in game.sides}
    if game.attacker not in names:
        return ""
    attacker, place = names[game.attacker], game.territory_name
    if not game.territory:
        return f"The raid by {attacker} {'succeeded' if game.won_by(game.attacker) else 'failed'}."
    if takeover := takeover_in(league, game):
        loser = f" from {league.side(takeover.loser).name}" if takeover.loser else ""
        return f"{names[takeover.side]} took {place}{loser}."
    if game.winner and game.winner != game.attacker:
        return f"{names[game.winner]} held {place} against {attacker}."
    return f"{attacker} attacked {place}, which did not change hands."
