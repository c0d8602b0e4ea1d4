"""How a bot changes its roster between games: a new Leader, recruits, and then better gear."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from crusade_manager.core.lists import MAX_UNITS, ArmyList, Unit, change_unit, set_leader
from crusade_manager.league import boons, roster_summary, rosters
from crusade_manager.league.bots import recruits
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import RosterChanged
from crusade_manager.league.state import Side

_MOST_UPGRADES = 3
_MOST_TRIES = 4
"""The pieces of gear that are priced for one figure."""


def funds(context: LeagueContext, side: Side, army: ArmyList) -> int:
    """What a side may spend on the roster `army`, from its treasury or its budget."""
    league = context.league
    if side.has_played and not league.terms.recruiting:
        return 0
    if league.terms.growth_terms.treasury:
        return max(side.treasury, 0)
    return max(league.budget(side) - context.edition.price(army).total, 0)


def roster_change(context: LeagueContext, side: Side, random: Random) -> RosterChanged | None:
    """What brings a side's fit figures as near to the next game's limit as it can pay for."""
    roster = rosters.roster(context, side)
    money, value = funds(context, side, roster), context.edition.price(roster).total
    away = sum(figure.own_points for figure in side.wounded)
    # Reserves beyond a quarter of the limit would only sit on the bench once the wounded are back.
    limit = _next_limit(context, side)
    points = min(money, limit - value + min(away, limit // 4))
    army, cost = _with_leader(context, side, roster, money)
    money, points = money - cost, points - cost
    kits = recruits.followers(context, side) if points > 0 else []
    while len(army.units) < MAX_UNITS and (
        found := recruits.next_recruit(context, army, kits, points, side.next_key)
    ):
        army, cost = found
        money, points = money - cost, points - cost
    if context.league.terms.growth_terms.treasury:
        money -= min((kit.price for kit in kits), default=0)  # It keeps the price of one recruit.
    army = _re_equipped(context, side, army, money, limit, random)
    change = rosters.roster_change(context, side, army) if army is not roster else None
    if change is None:
        return None
    return replace(roster_summary.with_told(context.catalogue(army), side, change), by_bot=True)


def _next_limit(context: LeagueContext, side: Side) -> int:
    league = context.league
    planned = (league.round_of(f) for f in league.fixtures.values() if side.id in f.sides)
    limit = league.terms.limit_in(min(planned, default=league.next_round))
    return side.share_of(limit) + boons.extra_muster(league, side.id)


def _with_leader(
    context: LeagueContext, side: Side, army: ArmyList, money: int
) -> tuple[ArmyList, int]:
    """The list with an heir to a dead Leader, and what that costs.

    It is one of its own who may lead or else, if it has the money and enough followers, a recruit
    like its founder. Until then a deputy leads.
    """
    if not side.leader or side.leader in side.living:
        return army, 0
    heirs = [side.living[unit.key] for unit in rosters.successors(context, side, army)]
    if heirs := [figure for figure in heirs if not figure.captor]:
        return set_leader(army, max(heirs, key=lambda figure: figure.points).key, True), 0
    founder = side.figure(side.founder or side.leader).enlisted
    if founder.own_points > money:
        return army, 0
    larger = recruits.with_unit(army, founder.unit.kit, side.next_key)
    larger = set_leader(larger, larger.units[-1].key, True)
    before, after = context.edition.price(army), context.edition.price(larger)
    cost = max(after.total - before.total, founder.own_points)
    cheapest = min((kit.price for kit in recruits.followers(context, side)), default=0)
    missing = max(recruits.FEW_FIGURES - len(larger.units), 0)
    if cost + missing * cheapest > money or recruits.adds_problems(before, after):
        return army, 0
    return larger, cost


def _re_equipped(
    context: LeagueContext, side: Side, army: ArmyList, money: int, limit: int, random: Random
) -> ArmyList:
    """The list with better gear for its most experienced, within its money and the limit."""
    if money <= 0:
        return army
    before = context.edition.price(army)
    able = [f for f in side.living.values() if not (f.captor or f.enlisted.vehicle)]
    able.sort(key=lambda figure: (figure.xp, figure.points), reverse=True)
    for figure in able[:_MOST_UPGRADES]:
        if min(money, limit - before.total) <= 0:
            break
        trades = [*_trades(context, side, army.unit(figure.key))]
        random.shuffle(trades)
        for kept, new in trades[:_MOST_TRIES]:
            armed = change_unit(army, figure.key, gear=(*kept, new))
            after = context.edition.price(armed)
            if not before.total < after.total <= limit or recruits.adds_problems(before, after):
                continue
            paid = before
            if context.league.terms.growth_terms.treasury:  # The old piece refunds nothing.
                paid = context.edition.price(change_unit(army, figure.key, gear=kept))
            if (cost := after.total - min(paid.total, before.total)) <= money:
                army, before, money = armed, after, money - cost
                break
    return army


def _trades(
    context: LeagueContext, side: Side, unit: Unit
) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each way to trade one of a figure's pieces for another in its role: the rest, and the new."""
    catalogue, role = context.catalogue(side.army), context.options.gear_role
    alike = (r.unit for r in recruits.faction_recruits(context, side) if r.unit.type == unit.type)
    known = dict.fromkeys(
        [*(item.id for item in side.stash), *(item for each in alike for item in each.gear)]
    )
    carried = {role(catalogue[item]): place for place, item in enumerate(unit.gear)}
    for item in known:
        wanted = role(catalogue[item]) if item in catalogue and item not in unit.gear else ""
        if wanted and wanted in carried:
            place = carried[wanted]
            yield (*unit.gear[:place], *unit.gear[place + 1 :]), item
