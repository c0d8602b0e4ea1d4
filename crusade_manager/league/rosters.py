"""A side as a list: joining with one, showing it to the builder, and taking the edits back."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_UNITS, ArmyList, Unit
from crusade_manager.core.names import keys_of
from crusade_manager.core.packs import Tables
from crusade_manager.core.prices import PricedList, Problem
from crusade_manager.core.words import capital, counted
from crusade_manager.league import maps, treasury
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FATES, FIRST_HIRED, Joined, RosterChanged
from crusade_manager.league.state import Figure, League, Side
from crusade_manager.league.values import price_changes, prices_of


def split_into_figures(
    catalogue: Catalogue, units: Iterable[Unit], first_key: int, taken: Iterable[str] = ()
) -> list[Unit]:
    """One unit for each figure, with new keys and names that differ from all `taken`."""
    groups = list(units)
    if sum(unit.count for unit in groups) > MAX_UNITS:
        raise Refusal(f"a side holds at most {MAX_UNITS:,} figures")
    figures = [(u, u.member(n) or name_of(catalogue, u)) for u in groups for n in range(u.count)]
    used = {_key(name) for name in taken}
    alike = Counter(_key(name) for _, name in figures)
    new_keys: dict[int, int] = {}
    numbers: dict[object, Iterator[int]] = {}
    result = []
    for key, (unit, name) in enumerate(figures, first_key):
        plain, first = _key(name), _key(f"{name} 1")
        if alike[plain] > 1 or plain in used or first in used:
            start = 2 if plain in used else 1
            # A number that was passed over stays taken, so each name counts on from its last.
            untried = numbers.setdefault((first, start), count(start))
            numbered = (f"{name} {number}" for number in untried)
            name = next(n for n in numbered if (k := _key(n)) not in used and k not in alike)
        used.add(_key(name))
        leads = unit.leader and unit.key not in new_keys
        new_keys.setdefault(unit.key, key)
        alone = replace(unit, name=name, count=1, members=())
        result.append(replace(alone, key=key, leader=leads, career=NO_CAREER))
    return [replace(u, aboard=new_keys.get(u.aboard, u.aboard)) if u.aboard else u for u in result]


def name_of(catalogue: Catalogue, unit: Unit) -> str:
    """A unit's own name, or else its type's."""
    return unit.name.strip() or catalogue[unit.type].name


def _key(name: str) -> str:
    """The form in which two names are compared."""
    return keys_of(name)[0]


def merged_tables(first: Tables, second: Tables) -> Tables:
    """The entries of both. Where they share an id, the second's."""
    return {
        kind: [*{t["id"]: t for t in (*first.get(kind, ()), *second.get(kind, ()))}.values()]
        for kind in first | second
    }


def _own_options(context: LeagueContext, army: ArmyList) -> tuple[str, ...]:
    """A list's options, without the house rules that the league sets."""
    house = {entry.id for entry in context.options.house_rules(context.catalogue(army))}
    return tuple(option for option in army.options if option not in house)


def join_fact(
    context: LeagueContext, army: ArmyList, player: str = "", bot: bool = False
) -> Joined:
    """The fact by which a list joins, with its units split into named figures."""
    context.edition.check_size(army)
    army = replace(army.without_bench(), options=_own_options(context, army))
    army = context.edition.packed(army)
    leads = {key: traits.leads for key, traits in context.traits(army).items()}
    marked = (replace(unit, leader=leads[unit.key]) for unit in army.units)
    army = replace(army, units=tuple(split_into_figures(context.catalogue(army), marked, 1)))
    if not army.units:
        raise Refusal(f"{army.name} has no figures")
    prices = prices_of(context, army)
    side = max(context.league.sides, default=0) + 1
    new_map = maps.map_for_joiner(context, side, army.name)
    return Joined(
        side=side,
        map=new_map,
        home=0 if new_map else maps.home_for_joiner(context.league),
        army=replace(army, units=()),
        figures=prices.figures,
        shared=prices.shared,
        leader=next((key for key, traits in context.traits(army).items() if traits.leads), 0),
        player=player.strip(),
        bot=bot,
    )


def army_of(
    context: LeagueContext, side: Side, figures: list[Figure], limit: int, leader: int = 0
) -> ArmyList:
    """Some of a side's figures as a list, under the league's house rules."""
    leader, keys = side.leader_among(figures, leader), {figure.key for figure in figures}
    units = (
        replace(f.enlisted.unit, leader=f.key == leader, career=context.career(f)) for f in figures
    )
    house = (rule for rule in context.league.terms.options if rule in context.edition.catalogue)
    return replace(
        side.army,
        limit=max(limit, 0),
        options=(*side.army.options, *house),
        units=tuple(u if u.aboard in keys else replace(u, aboard=0, crew=False) for u in units),
    )


def roster(context: LeagueContext, side: Side) -> ArmyList:
    """All of a side's living figures, fit or not, as a list whose limit is its budget."""
    return army_of(context, side, [*side.living.values()], context.league.budget(side))


def with_its_leader(context: LeagueContext, side: Side, figure: Figure) -> ArmyList:
    """The least list in which a figure, living or not, has the price and problems that it would."""
    leader = side.living.get(side.acting_leader)
    others = [leader] if leader and leader.key != figure.key else []
    return army_of(context, side, [*others, figure], 0)


def successors(context: LeagueContext, side: Side, army: ArmyList) -> list[Unit]:
    """Those of a side's list who may lead, if its Leader is dead or dismissed."""
    if not side.leader or side.leader in side.living:
        return []
    traits = context.traits(army)
    return [unit for unit in army.units if traits[unit.key].may_lead and not traits[unit.key].leads]


def excused_codes(context: LeagueContext, side: Side, army: ArmyList) -> frozenset[str]:
    """The codes of the problems that a list has only because some of its side are absent."""
    options = context.options
    codes = options.excused_absences
    if codes:
        everyone = context.edition.price(army_of(context, side, side.on_record, 0))
        codes -= {problem.code for problem in everyone.problems}
    stand_in = side.leader and all(unit.key != side.leader for unit in army.units)
    return codes | options.excused if stand_in else codes


def ally_ban(side: Side) -> str:
    """Why a side may hire no Strange Ally, or nothing if it may."""
    for figure in side.figures:
        if figure.enlisted.ally and figure.status == "dead":
            return f"{figure.name} is dead, and a dead Strange Ally cannot be replaced by another"
        if figure.enlisted.ally:
            return f"a side has one Strange Ally at most, and {side.name} has {figure.name}"
    return ""


def absence(league: League, figure: Figure) -> str:
    """Why a living figure that is not fit cannot fight, to follow its name."""
    if figure.captor:
        return f"is held captive by {league.side(figure.captor).name}"
    if figure.more_to_miss:
        return f"misses the next {figure.more_to_miss + 1} games"
    return "is being repaired" if figure.enlisted.vehicle else "misses the next game"


def state_in_words(league: League, side: Side, figure: Figure) -> str:
    """Whether a figure is fit, absent, dead or dismissed, in a few words."""
    if figure.key in side.dismissed:
        return "Dismissed"
    if figure.status == "dead":
        return "Dead"
    if figure.captor:
        return f"Captive of {league.side(figure.captor).name}"
    return (
        "Fit" if figure.status == "ready" else capital(absence(league, figure).removeprefix("is "))
    )


def priced(context: LeagueContext, side: Side, army: ArmyList) -> PricedList:
    """A list's price, which is the builder's, and its problems in a league."""
    league, found = context.league, context.edition.price(army)
    excused = excused_codes(context, side, army)
    listed = {unit.key for unit in army.units}
    hurt = [figure for figure in side.wounded if figure.key in listed]
    findings = [problem for problem in found.findings if problem.code not in excused]
    findings += (Problem(f.status, f"{f.name} {absence(league, f)}.", f.key, True) for f in hurt)
    if ban := ally_ban(side):
        hired = (
            k for k, traits in context.traits(army).items() if traits.ally and k >= FIRST_HIRED
        )
        findings += (Problem("ally-replaced", f"{army.unit(k).name}: {ban}.", k) for k in hired)
    if listed == side.living.keys() and found.total != side.value:
        until = "until its next game or change of roster"
        message = f"Prices have changed. The standings value this side at {side.value} {until}."
        findings.append(Problem("repriced", message, note=True))
    badges = {f.key: ("Captive" if f.captor else FATES[f.status],) for f in hurt}
    units = (replace(u, badges=(*u.badges, *badges.get(u.key, ()))) for u in found.units)
    return replace(found, units=tuple(units), findings=tuple(findings))


def roster_change(context: LeagueContext, side: Side, edited: ArmyList) -> RosterChanged | None:
    """What turns `roster(context, side)` into `edited`, if they differ.

    Refuses what the league's terms forbid.
    """
    fact = proposed_change(context, side, edited)
    if fact:
        check_terms(context, side, edited, fact)
    return fact


def proposed_change(context: LeagueContext, side: Side, edited: ArmyList) -> RosterChanged | None:
    """As `roster_change`, with its bill, but not checked against the league's terms."""
    old = roster(context, side)
    army = with_recruits_named(context, side, edited)
    before, after = prices_of(context, old), prices_of(context, army)
    was, now = ({e.unit.key: e for e in prices.figures} for prices in (before, after))
    kept = [key for key in now if key in was]
    leader = next((unit.key for unit in army.units if unit.leader), 0)
    carried = merged_tables(side.army.carried, context.edition.packed(army).carried)
    options = _own_options(context, army)
    header = replace(
        side.army, faction=army.faction, options=options, notes=army.notes, carried=carried
    )
    fact = RosterChanged(
        side=side.id,
        recruited=tuple(now[key] for key in now if key not in was),
        changed=tuple(now[key] for key in kept if now[key] != was[key]),
        dismissed=tuple(key for key in was if key not in now),
        order=tuple(now) if [*now] != [key for key in was | now if key in now] else (),
        leader=0 if any(u.leader and u.key == leader for u in old.units) else leader,
        army=header if header != side.army else None,
    )
    house_rules = {*old.options} - {*side.army.options}
    if army.limit != old.limit or {*army.options} - {*options} != house_rules:
        raise Refusal("the budget and the house rules are the league's: see its Terms")
    if fact == RosterChanged(side=side.id):
        return None
    has_treasury = context.league.terms.growth_terms.treasury
    bill = treasury.bill(context, side, old, army) if has_treasury else None
    return replace(fact, prices=price_changes(side, after), bill=bill)


def with_recruits_named(
    context: LeagueContext, side: Side, army: ArmyList, known: Collection[int] | None = None
) -> ArmyList:
    """The list with each new figure, and each raised count, made into named recruits in place.

    New are the units whose keys are not `known`, which are the side's living unless given.
    """
    known = side.living.keys() if known is None else known
    new = [
        replace(u, key=0, name="", leader=False, count=u.count - 1) if u.key in known else u
        for u in army.units
    ]
    taken = [*(f.name for f in side.figures), *(u.name for u in army.units if u.key in known)]
    first_key = max([side.next_key, *(key + 1 for key in known)])
    on_foot = (replace(unit, aboard=0) for unit in new if unit.count)
    recruits = iter(split_into_figures(context.catalogue(army), on_foot, first_key, taken))
    units: list[Unit] = []
    keys: dict[int, int] = {}
    for unit, more in zip(army.units, new, strict=True):
        figures = [replace(unit, count=1)] if unit.key in known else []
        figures += (replace(next(recruits), aboard=unit.aboard) for _ in range(more.count))
        keys[unit.key] = figures[0].key
        units += figures
    return replace(army, units=tuple(replace(u, aboard=keys.get(u.aboard, 0)) for u in units))


def check_terms(context: LeagueContext, side: Side, edited: ArmyList, fact: RosterChanged) -> None:
    """Refuse a change of roster that the league's terms forbid."""
    waive = "The organiser can allow it, with a reason"
    header, joined_as = fact.army or side.army, (side.army.faction, side.army.options)
    if side.has_played and (header.faction, header.options) != joined_as:
        raise Refusal(f"a side keeps its faction and options once it has played. {waive}")
    pairs = ((side.figure(e.unit.key), e.unit) for e in fact.changed)
    equipped = [figure for figure, unit in pairs if unit.kit != figure.enlisted.unit.kit]
    if (fact.recruited or equipped) and side.has_played and not context.league.terms.recruiting:
        raise Refusal(f"this league allows no recruiting or re-equipping. {waive}")
    for figure in equipped:
        if figure.captor:
            raise Refusal(f"{figure.name} is a captive, and cannot be re-equipped. {waive}")
    if fact.bill:
        treasury.check_funds(side, -fact.bill.total, f". {waive}")
        return
    before, after = (context.edition.price(army).total for army in (roster(context, side), edited))
    budget = context.league.budget(side)
    if after > max(before, budget):
        over = counted(after - budget, "point")
        raise Refusal(f"that would put {side.name} {over} over its budget of {budget}. {waive}")
