"""Planning games: who plays whom, and in which scenario."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, permutations
from typing import Literal

from msgspec.structs import replace

from crusade_manager.core.dice import Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.league import conquest
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, Paired
from crusade_manager.league.lineups import limit_in
from crusade_manager.league.scenarios import Scenario
from crusade_manager.league.standings import standings
from crusade_manager.league.state import League, Side

PairingSystem = Literal["round-robin", "swiss", "neighbours"]
_Pairs = list[tuple[int, int]]
_BYE = 0
_MOST_TRIES = 20_000
_RAID_COST = 1.5
"""When neighbours are paired, a game with no territory at stake counts as this many rematches."""
_REPEAT_COST = 0.001
"""What it costs to open a season with a game that opened the last. It only settles ties."""


def pair_round(league: League, system: PairingSystem, absent: Collection[int] = ()) -> Paired:
    """The next round. Fixtures that are still to be played count, and so do their rounds' byes."""
    here, number = [side.id for side in league.active if side.id not in absent], league.next_round
    if league.final or league.planned_final:
        raise Refusal("no round comes after the final")
    if len(here) < 2:
        raise Refusal("a round needs at least two sides")
    if 0 < league.terms.rounds < number:
        raise Refusal(
            f"the season has {counted(league.terms.rounds, 'round')}: add one under Terms"
        )
    waiting = {
        p.fixtures[0].id: p.bye for n, p in league.waiting_byes.items() if n in league.fixtures
    }
    byes = Counter({side.id: side.byes for side in league.active}) + Counter(waiting.values())
    met = {side.id: Counter({**side.met, _BYE: byes[side.id]}) for side in league.active}
    met[_BYE] = byes
    for fixture in league.fixtures.values():
        for side in fixture.sides:
            met[side].update(other for other in fixture.sides if other != side)
    bye = [_BYE] if len(here) % 2 else []
    ranked = [place.side.id for place in standings(league) if place.side.id in here]
    apart = _apart(league, here)
    costs = {a: {b: float(met[a][b]) for b in (*bye, *here)} for a in (*bye, *here)}
    for a, b in apart if system == "neighbours" else ():
        costs[a][b] += _raid_cost(league, a, b)
    _put_lone_person_first(league, costs)
    for old in league.paired_last_season(number) if number == 1 else ():
        for a, b in permutations({*old.sides} & {*here}, 2):
            costs[a][b] += _REPEAT_COST
    newcomers = _newcomers(league, here) if bye else []
    for side in newcomers:
        costs[_BYE][side] += number
    rounds = [_swiss_round(ranked, bye, costs)]
    if system == "round-robin":
        fixed = sorted(_round_robin_rounds([*bye, *here]), key=lambda p: len(apart.intersection(p)))
        start = (league.season - 1) % len(fixed)
        rounds = [*fixed[start:], *fixed[:start], *rounds]

    def fault(pairs: _Pairs) -> tuple[bool, int]:
        left_out = any(_BYE in pair and max(pair) in newcomers for pair in pairs)
        return left_out, sum(met[a][b] for a, b in pairs)

    pairs = min(rounds, key=fault)
    games = enumerate((pair for pair in pairs if _BYE not in pair), league.next_fixture)
    planned = [Fixture(id=n, sides=pair, round=number) for n, pair in games]
    return Paired(
        fixtures=conquest.with_usual_stakes(league, planned),
        bye=next((max(pair) for pair in pairs if _BYE in pair), 0),
        round=number,
        absent=tuple(side.id for side in league.active if side.id in absent),
    )


def usual_system(league: League) -> PairingSystem:
    return "neighbours" if league.on_map else "round-robin"


def _raid_cost(league: League, one: int, other: int) -> float:
    """How many rematches it is worth to spare two sides a game with no territory at stake.

    In the last round a raid's income is of no use, so it is worth any, and a person's comes first.
    """
    if league.next_round != league.terms.rounds:
        return _RAID_COST
    people = sum(not league.side(side).bot for side in (one, other))
    return league.next_round * len(league.active) * (1 + people)


def _put_lone_person_first(league: League, costs: dict[int, dict[int, float]]) -> None:
    """Make a rematch or a raid for a lone person cost more than all of the bots' together."""
    people = [side.id for side in league.active if not side.bot]
    if len(people) == 1 and (person := people[0]) in costs:
        weight = 2 * sum(sum(row.values()) for row in costs.values()) + 1
        for rival in costs.keys() - {person, _BYE}:
            costs[person][rival] = costs[rival][person] = costs[person][rival] * weight


def _newcomers(league: League, sides: list[int]) -> list[int]:
    """Those of these sides that have had no game this season, played or planned."""
    planned = {side for fixture in league.fixtures.values() for side in fixture.sides}
    return [side for side in sides if not league.side(side).played and side not in planned]


def _apart(league: League, sides: list[int]) -> set[tuple[int, int]]:
    """The pairs of these sides, both ways round, that have no territory to fight for on a map."""
    pairs = combinations(sides, 2) if league.on_map else ()
    found = {pair for pair in pairs if not conquest.are_neighbours(league, *pair)}
    return found | {(b, a) for a, b in found}


def _round_robin_rounds(sides: list[int]) -> Iterator[_Pairs]:
    """Rounds in which everyone meets everyone once."""
    first, *ring = sides
    for _ in ring:
        seats = [first, *ring]
        yield [(seats[n], seats[-1 - n]) for n in range(len(seats) // 2)]
        ring = [ring[-1], *ring[:-1]]


def _swiss_round(ranked: list[int], bye: list[int], costs: dict[int, dict[int, float]]) -> _Pairs:
    """Pairs that are close in the table, at as low a cost as a bounded search finds."""
    best: _Pairs = []
    fewest, tries = 0.0, 0
    bye_weight = 2 * len(ranked) * max(1, *(cost for a in ranked for cost in costs[a].values()))
    waiting: list[tuple[float, _Pairs, list[int]]] = [(0, [], [*bye, *ranked])]
    while waiting and tries < _MOST_TRIES:
        repeats, pairs, free = waiting.pop()
        if best:
            tries += 1
            if repeats >= fewest:
                continue
        if not free:
            best, fewest = pairs, repeats
            continue
        side, *rest = free
        rivals = sorted(rest[::-1] if side == _BYE else rest, key=costs[side].__getitem__)
        for rival in reversed(rivals):
            # A second bye is worse than any number of rematches or raids.
            cost = costs[side][rival] * (bye_weight if side == _BYE else 1)
            unpaired = [other for other in rest if other != rival]
            waiting.append((repeats + cost, [*pairs, (side, rival)], unpaired))
    return best


def meetings(league: League, one: int, other: int) -> int:
    """How many games two sides have against each other this season, played or planned."""
    planned = sum({one, other} <= {*fixture.sides} for fixture in league.fixtures.values())
    return league.side(one).met[other] + planned


def title(league: League, fixture: Fixture) -> str:
    """A fixture's sides, as in "A v B"."""
    return " v ".join(league.side(side).name for side in fixture.sides)


def possible_defenders(league: League, scenario: Scenario, sides: Sequence[int]) -> list[int]:
    """Those of these sides that can take a scenario's special part, as they are led today."""

    def suits(side: Side) -> bool:
        leader = side.living.get(side.acting_leader)
        if scenario.defender_types and not (
            leader and leader.enlisted.unit.type in scenario.defender_types
        ):
            return False
        return not any(option in scenario.defender_barred_by for option in side.army.options)

    return [side for side in sides if suits(league.side(side))]


def likely_defenders(
    league: League, scenario: Scenario, sides: Sequence[int], stake: conquest.Stake
) -> list[int]:
    """The `possible_defenders` that a stake leaves: its holder, or else all but its attacker."""
    able = [side for side in possible_defenders(league, scenario, sides) if side != stake.attacker]
    holder = league.owners.get(stake.territory)
    return [holder] if holder in able else able


def usual_defender(
    league: League, scenario: Scenario, sides: Sequence[int], stake: conquest.Stake, shown: int = 0
) -> int:
    """The defender for a scenario or a stake just picked: `shown`, unless others are likelier."""
    likely = (
        likely_defenders(league, scenario, sides, stake)
        or possible_defenders(league, scenario, sides)
        or [side for side in sides if side != stake.attacker]
    )
    return shown if shown in likely else likely[0]


def with_random_scenario(dice: Source, context: LeagueContext, fixture: Fixture) -> Fixture:
    """The fixture with a random defender, and a random scenario in which its sides can be foes.

    On a map, the scenario is the one that its stake suggests, if that suits its sides, and the
    attacker never defends. One that is rolled is not last season's again, if another will do.
    """
    league, (usual, *others) = context.league, context.scenarios.values()
    stake = conquest.stake_of(league, fixture)
    defenders = {s.id: likely_defenders(league, s, fixture.sides, stake) for s in (usual, *others)}
    suitable = [
        s.id for s in others if s.suits(len(fixture.sides)) and not s.allied and defenders[s.id]
    ]
    scenario = conquest.suggested_scenario(league, stake)
    if scenario not in (usual.id, *suitable):
        stale = {old.scenario for old in conquest.like_last_season(league, fixture)}
        fresh = [each for each in suitable if each not in stale]
        scenario = dice.draw(fresh or suitable or [usual.id], "Scenario")
    defender = int(dice.draw([str(side) for side in defenders[scenario]], "Defender"))
    return with_scenario(context, fixture, scenario, defender)


def with_scenario(
    context: LeagueContext, fixture: Fixture, scenario: str, defender: int
) -> Fixture:
    """The fixture with this scenario and defender. A side whose limit changes loses its muster."""
    has_defender = bool(context.scenario(scenario).defender)
    defender = defender if defender in fixture.sides else fixture.sides[0]
    new = replace(fixture, scenario=scenario, defender=defender if has_defender else 0)
    limits = {s: {limit_in(context, f, s) for f in (fixture, new)} for s in fixture.sides}
    return replace(new, musters=tuple(m for m in fixture.musters if len(limits[m.side]) == 1))


def with_stake(context: LeagueContext, fixture: Fixture, stake: conquest.Stake) -> Fixture:
    """The fixture with this stake, and with a defender to match.

    A scenario that the old stake suggested follows the new one.
    """
    league = context.league
    if fixture.final:
        raise Refusal("the final is fought for the title, and not for a territory")
    conquest.check_stake(league, fixture.sides, stake)
    for other in league.fixtures.values():
        if stake.territory and other.territory == stake.territory and other.id != fixture.id:
            name = league.territories[stake.territory].name
            raise Refusal(f"{name} is at stake already, in {title(league, other)}")
    old = conquest.suggested_scenario(league, conquest.stake_of(league, fixture))
    new, scenario = scenario_for(context, fixture.sides, stake), fixture.scenario
    if scenario in ("", old) and new:
        scenario = new.id
    fixture = replace(fixture, attacker=stake.attacker, territory=stake.territory)
    if not scenario:
        return fixture
    played = context.scenario(scenario)
    defender = usual_defender(league, played, fixture.sides, stake, fixture.defender)
    return with_scenario(context, fixture, scenario, defender)


def scenario_for(
    context: LeagueContext, sides: Sequence[int], stake: conquest.Stake
) -> Scenario | None:
    """The scenario that a stake suggests, if these sides can play it."""
    found = context.scenarios.get(conquest.suggested_scenario(context.league, stake))
    if found and found.suits(len(sides)) and likely_defenders(context.league, found, sides, stake):
        return found
    return None
