"""Whom a bot takes into a game, who leads them, and whom it hires."""

from collections.abc import Collection

from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.league import lineups, underdog, values
from crusade_manager.league.bots import recruits
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, Muster
from crusade_manager.league.state import Side

_MOST_HIRED = 30


def with_bot_musters(
    context: LeagueContext, fixture: Fixture, bots: Collection[int] | None = None
) -> Fixture:
    """The fixture with a muster for each of `bots` that has none, or else for each bot side.

    These are never stored, so they follow the opponent's muster and any correction.
    """
    league, chosen = context.league, {muster.side for muster in fixture.musters}
    if bots is None:
        bots = [side for side in fixture.sides if league.side(side).bot]
    choosing = [side for side in fixture.sides if side in bots and side not in chosen]
    if not choosing:
        return fixture
    for side in choosing:
        fixture = lineups.with_muster(fixture, _muster(context, fixture, league.side(side)))
    musters = {side: lineups.muster_in(context, fixture, side) for side in fixture.sides}
    balances = underdog.balances(context, fixture, [*musters.values()])
    for side in choosing:
        fixture = lineups.with_muster(fixture, _with_hires(context, musters[side], balances[side]))
    return fixture


def lineup_with_bots(context: LeagueContext, fixture: Fixture) -> lineups.Lineup:
    """A fixture's lineup, once each bot side has chosen its muster."""
    return lineups.lineup(context, with_bot_musters(context, fixture))


def _muster(context: LeagueContext, fixture: Fixture, side: Side) -> Muster:
    """The fit figures who come closest to the limit, the dearer first among equal choices."""
    army = lineups.mustered_army(context, Muster(side=side.id))
    chosen, limit = _stand_in(context, side, army), lineups.limit_in(context, fixture, side.id)
    if context.edition.price(army).total <= limit:
        return Muster(side=side.id, leader=chosen)
    prices, leader = values.prices_of(context, army), side.leader_among(side.fit, chosen)
    costs, needed = {}, {leader}
    for figure, unit in zip(prices.figures, army.units, strict=True):
        costs[unit.key] = figure.own_points + sum(mark.points for mark in unit.career.marks)
        if figure.shared:
            needed.add(unit.key)
    room = limit - prices.shared - sum(costs.pop(key, 0) for key in needed)
    groups: dict[int, tuple[int, ...]] = {0: ()}
    for key in sorted(costs, key=lambda key: -costs[key]):
        larger = {n + costs[key]: (*keys, key) for n, keys in groups.items()}
        groups = {n: keys for n, keys in larger.items() if n <= room} | groups
    fielded = groups[max(groups)]
    benched = tuple(key for key, cost in costs.items() if key not in fielded and cost > 0)
    return Muster(side=side.id, benched=benched, leader=chosen)


def _stand_in(context: LeagueContext, side: Side, army: ArmyList) -> int:
    """The dearest fit figure of a Leader's type, if the Leader is away and there is one. Or 0."""
    if side.acting_leader == side.leader:
        return 0
    traits = context.traits(army)
    able = [figure for figure in side.fit if traits[figure.key].may_lead]
    return max(able, key=lambda figure: figure.points).key if able else 0


def _with_hires(context: LeagueContext, muster: Muster, balance: underdog.Balance) -> Muster:
    """The muster with armed followers, like its own where it can, up to what it may hire."""
    if not balance.may_hire:
        return muster
    army, side = lineups.mustered_army(context, muster), context.league.side(muster.side)
    hired: list[Unit] = []
    left = balance.may_hire
    kits = recruits.followers(context, side)
    while len(hired) < _MOST_HIRED:
        found = recruits.next_recruit(context, army, kits, left)
        if found is None:
            break
        army, price = found
        hired.append(army.units[-1])
        left -= price
    return lineups.with_hired(context, muster, hired) if hired else muster
