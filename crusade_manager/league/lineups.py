"""Who takes the field in a game: each side's limit, its muster and its hires."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.options import Offer
from crusade_manager.league import boons, rosters, values
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, Fixture, Muster
from crusade_manager.league.scenarios import Scenario
from crusade_manager.league.state import Side


class Lineup(Struct, frozen=True):
    """All that a battle needs from a fixture. Its units keep their keys in the league."""

    scenario: Scenario
    defender: int
    musters: tuple[Muster, ...]
    armies: tuple[ArmyList, ...]
    """One for each muster, with that side's limit in this game."""


def limit_in(context: LeagueContext, fixture: Fixture, side: int) -> int:
    """A side's points limit in this fixture."""
    limit, scenario = context.league.limit_for(fixture), context.scenario(fixture.scenario)
    if side == fixture.defender and scenario.defender:
        limit = scenario.defender_limit(limit, len(fixture.sides) - 1)
    return context.league.side(side).share_of(limit) + boons.extra_muster(context.league, side)


def next_limit(context: LeagueContext, side: int) -> int:
    """A side's points limit in its next game, whether or not that is planned yet."""
    league = context.league
    planned = (fixture for fixture in league.fixtures.values() if side in fixture.sides)
    # In a league that pairs no rounds, `round_of` counts the side's own games.
    unplanned = Fixture(id=0, sides=(side,), round=league.next_round if league.rounds else 0)
    return limit_in(context, min(planned, key=league.round_of, default=unplanned), side)


def muster_in(context: LeagueContext, fixture: Fixture, side_id: int) -> Muster:
    """A side's muster for this fixture.

    Until it chooses, that is the Leader and as many as the limit allows, in list order.
    """
    if chosen := next((muster for muster in fixture.musters if muster.side == side_id), None):
        return chosen
    fit = mustered_army(context, Muster(side=side_id))
    prices = values.prices_of(context, fit)
    left = limit_in(context, fixture, side_id) - prices.shared
    leader, benched = context.league.side(side_id).acting_leader, []
    for figure in sorted(prices.figures, key=lambda figure: figure.unit.key != leader):
        key = figure.unit.key
        points = figure.own_points + sum(mark.points for mark in fit.unit(key).career.marks)
        if points > left and key != leader:
            benched.append(key)
        else:
            left -= points
    return Muster(side=side_id, benched=tuple(benched))


def with_muster(fixture: Fixture, muster: Muster) -> Fixture:
    others = (other for other in fixture.musters if other.side != muster.side)
    return replace(fixture, musters=(*others, muster))


def mustered_army(context: LeagueContext, muster: Muster, limit: int = 0) -> ArmyList:
    """The figures of a muster, as a list. Without a `limit`, it has the league's."""
    side = context.league.side(muster.side)
    figures = [figure for figure in side.fit if figure.key not in muster.benched]
    limit = limit or context.league.terms.limit
    army = rosters.army_of(context, side, figures, limit, muster.leader)
    carried = rosters.merged_tables(muster.carried, army.carried)
    return replace(army, units=(*army.units, *muster.hired), carried=carried)


def _hire_ban(context: LeagueContext, side: Side, army: ArmyList, unit: Unit) -> str:
    """Why a side may not hire this unit for the list that it has mustered, or nothing."""
    ban = rosters.ally_ban(side)
    return ban if ban and context.traits(replace(army, units=(unit,)))[unit.key].ally else ""


def hire_offers(context: LeagueContext, side: Side, army: ArmyList) -> list[Offer]:
    """What a side can still hire, and afford, for the list that it has mustered."""
    left = army.limit - context.edition.price(army).total
    offers = context.edition.rules.offers(context.catalogue(army), army)
    affordable = (offer for offer in offers if not offer.barred and offer.price <= left)
    return [offer for offer in affordable if not _hire_ban(context, side, army, offer.unit)]


def with_hired(context: LeagueContext, muster: Muster, units: Sequence[Unit]) -> Muster:
    """The muster with more figures for this game only, on an underdog's or a scenario's points."""
    army = mustered_army(context, muster)
    for unit in units:
        if ban := _hire_ban(context, context.league.side(muster.side), army, unit):
            raise Refusal(ban)
    catalogue = context.catalogue(army)
    first = max((unit.key for unit in muster.hired), default=FIRST_HIRED) + 1
    named = [replace(unit, name=f"Hired {catalogue[unit.type].name}") for unit in units]
    new = rosters.split_into_figures(catalogue, named, first, (unit.name for unit in army.units))
    hired = (*muster.hired, *new)
    carried = context.edition.packed(replace(army, units=hired)).carried
    return replace(muster, hired=hired, carried=carried)


def lineup(context: LeagueContext, fixture: Fixture) -> Lineup:
    """A fixture's scenario, musters and lists."""
    musters = tuple(muster_in(context, fixture, side) for side in fixture.sides)
    armies = tuple(mustered_army(context, m, limit_in(context, fixture, m.side)) for m in musters)
    return Lineup(context.scenario(fixture.scenario), fixture.defender, musters, armies)
