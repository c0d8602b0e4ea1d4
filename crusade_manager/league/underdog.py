"""Uneven games: how far one side falls short of another, and what it may hire to make that up."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.lists import ArmyList
from crusade_manager.core.options import Offer
from crusade_manager.core.words import counted, listed
from crusade_manager.league import boons, lineups
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, Muster
from crusade_manager.league.state import Side


class Shortfall(Struct, frozen=True):
    """How much less a side fields than its strongest opponent, without anyone hired."""

    points: int
    opponent: int
    theirs: int
    """What that opponent fields."""
    counting: int
    """As much of that as is within the round's limit."""
    forgone: int
    """What the weaker side's own difficulty takes from its limit."""
    left_out: tuple[str, ...]
    """In words, whatever has changed the opponent's limit."""
    they_hired: bool


def shortfalls(
    context: LeagueContext, fixture: Fixture, musters: Sequence[Muster]
) -> dict[int, Shortfall]:
    """The shortfall of each side that is weaker by the league's margin or more, by its id.

    Points that a scenario, a boon or a difficulty adds to one side's limit do not count. Nor does
    a side fall short by what its difficulty takes from it.
    """
    if context.scenario(fixture.scenario).allied:
        return {}
    usual, own, fielded, forgone = context.league.limit_for(fixture), {}, {}, {}
    for muster in musters:
        points = own[muster.side] = _own_points(context, muster)
        extra = lineups.limit_in(context, fixture, muster.side) - usual
        fielded[muster.side] = points - min(max(extra, 0), max(points - usual, 0))
        forgone[muster.side] = max(-extra, 0)
    strongest = max(fielded, key=fielded.__getitem__)
    most, percent = fielded[strongest], context.league.terms.growth_terms.underdog_percent
    gaps = {side: most - points - forgone[side] for side, points in fielded.items()}
    return {
        side: Shortfall(
            gap,
            strongest,
            own[strongest],
            most,
            forgone[side],
            _changes(context, fixture, strongest),
            any(muster.hired for muster in musters if muster.side == strongest),
        )
        for side, gap in gaps.items()
        if gap > 0 and gap * 100 >= most * percent
    }


def _changes(context: LeagueContext, fixture: Fixture, side: int) -> tuple[str, ...]:
    """What gives a side a limit other than the round's, in words."""
    league, scenario = context.league, context.scenario(fixture.scenario)
    causes = {
        "the bot's difficulty": league.side(side).share_of(100) != 100,
        "the scenario's extra points": fixture.defender == side
        and scenario.defender_limit(100, len(fixture.sides) - 1) != 100,
        "the Larger muster boon": boons.extra_muster(league, side),
    }
    return tuple(words for words, applies in causes.items() if applies)


def allowance(context: LeagueContext, shortfall: Shortfall | None) -> int:
    """The points that an underdog may hire for the game, on top of any that its scenario gives."""
    return shortfall.points if shortfall and context.league.terms.growth_terms.underdog else 0


class Balance(Struct, frozen=True):
    """How one side stands against the others in a game, and what it may hire for it."""

    side: int
    shortfall: Shortfall | None
    own: int
    """The points that it fields without the hired."""
    hired: int
    may_hire: int
    """The points that it may hire in all. It follows the musters, so it can fall below `hired`."""
    limit: int
    round_limit: int
    changes: tuple[str, ...]
    """In words, whatever makes its limit differ from the round's."""


def balances(
    context: LeagueContext, fixture: Fixture, musters: Sequence[Muster]
) -> dict[int, Balance]:
    """Each side's balance, by its id. One that its scenario gives extra points may spend them."""
    weaker, found = shortfalls(context, fixture, musters), {}
    usual = context.league.limit_for(fixture)
    for muster in musters:
        side, limit = muster.side, lineups.limit_in(context, fixture, muster.side)
        own = _own_points(context, muster)
        hired = 0
        if muster.hired:
            hired = _points(context, muster) - _points(context, replace(muster, hired=()))
        room = max(limit - own, 0)
        boon = boons.extra_muster(context.league, side)
        if limit - boon <= usual:
            room = min(room, allowance(context, weaker.get(side)) + boon)
        found[side] = Balance(
            side, weaker.get(side), own, hired, room, limit, usual, _changes(context, fixture, side)
        )
    return found


def _own_points(context: LeagueContext, muster: Muster) -> int:
    return muster.points or _points(context, replace(muster, hired=()))


def _points(context: LeagueContext, muster: Muster) -> int:
    return context.edition.price(lineups.mustered_army(context, muster)).total


def hire_offers(context: LeagueContext, balance: Balance, army: ArmyList) -> list[Offer]:
    """What a side can still hire for the list that it has mustered.

    Where underdogs hire, that starts with figures that are equipped like its own.
    """
    if balance.hired >= balance.may_hire:
        return []
    side = context.league.side(balance.side)
    army = replace(army, limit=balance.own + balance.may_hire)
    offers = lineups.hire_offers(context, side, army)
    if not context.league.terms.growth_terms.underdog:
        return offers
    return [*_copies(context, side, army, offers), *offers]


def _copies(
    context: LeagueContext, side: Side, army: ArmyList, offers: list[Offer]
) -> Iterator[Offer]:
    """An offer for each kit that the side's own figures have, if one more would be legal."""
    by_type, before = {offer.unit.type: offer for offer in offers}, context.edition.price(army)
    problems, key = {p.code for p in before.problems}, max((u.key for u in army.units), default=0)
    seen = [offer.unit.kit for offer in offers]
    for figure in side.living.values():
        kit = figure.enlisted.unit.kit
        if kit.type in by_type and kit not in seen:
            seen.append(kit)
            after = context.edition.price(
                replace(army, units=(*army.units, replace(kit, key=key + 1)))
            )
            if problems >= {p.code for p in after.problems} and after.total <= army.limit:
                name = f"{figure.enlisted.type_name} equipped like {figure.name}"
                yield replace(
                    by_type[kit.type], name=name, unit=kit, price=after.total - before.total
                )


def in_words(context: LeagueContext, balance: Balance, played: bool = False) -> str:
    """A side's shortfall and what it may hire, with the working, before a game or once `played`.

    Empty for a side that is not clearly weaker, and has no extra points to spend.
    """
    terms, shortfall = context.league.terms.growth_terms, balance.shortfall
    may_hire = 0 if played else balance.may_hire
    earned = allowance(context, shortfall)
    is_difference = may_hire == earned
    sentences, gains = [], []
    if shortfall:
        sentences.append(_shortfall_in_words(context, balance, shortfall, played))
        if may_hire and is_difference:
            gains.append(f"it may hire up to {may_hire} for this game")
        if terms.underdog and terms.experience and terms.xp_underdog:
            gains.append(f"its survivors earn {terms.xp_underdog} more experience")
    if gains:
        sentences.append(f"As the underdog, {' and '.join(gains)}.")
    if may_hire and not is_difference:
        sentences.append(_hires_in_words(balance, earned))
    return " ".join(sentences)


def _shortfall_in_words(
    context: LeagueContext, balance: Balance, shortfall: Shortfall, played: bool
) -> str:
    opponent = context.league.side(shortfall.opponent).name
    hiring = ", before hiring" if balance.hired or shortfall.they_hired else ""
    verb = "fielded" if played else "fields"
    if shortfall.theirs - balance.own == shortfall.points:
        return f"It {verb} {counted(shortfall.points, 'point')} less than {opponent}{hiring}."
    words = f"It {verb} {counted(balance.own, 'point')}{hiring}, and {opponent} {shortfall.theirs}"
    if shortfall.counting != shortfall.theirs:
        words += f", or {shortfall.counting} without {listed(shortfall.left_out)}"
    working = f"{shortfall.counting} − {balance.own}"
    if shortfall.forgone:
        words += f". Its difficulty accounts for {shortfall.forgone}"
        working += f" − {shortfall.forgone}"
    return f"{words}. It is {shortfall.points} short ({working})."


def _hires_in_words(balance: Balance, earned: int) -> str:
    """Why a side may hire more or less than the points that it has `earned` as the underdog."""
    if balance.may_hire < balance.limit - balance.own:
        boon = f"The Larger muster boon adds {balance.may_hire - earned} to its hires"
        return f"{boon}, so it may hire up to {balance.may_hire} for this game."
    limit = f"Its limit is {balance.limit}"
    if balance.changes:
        limit = f"With {listed(balance.changes)}, its limit is {balance.limit}"
        limit += f" in place of {balance.round_limit}"
    working = f"{balance.limit} − {balance.own}"
    return f"{limit}, so it may hire up to {balance.may_hire} for this game ({working})."


def overspend_in_words(balance: Balance) -> str:
    """A sentence if a side has hired more than it may, as after a muster has changed."""
    if balance.hired <= balance.may_hire:
        return ""
    may = f"only {balance.may_hire}" if balance.may_hire else "nobody"
    return f"It has hired {counted(balance.hired, 'point')}, and these musters let it hire {may}."
