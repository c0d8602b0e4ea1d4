"""What a side pays and is paid between games: for recruits, gear and captives."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.words import counted, listed, points
from crusade_manager.league import boons
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult
from crusade_manager.league.growth_facts import Bill, Freed, LedgerLine, StashItem
from crusade_manager.league.state import Figure, League, Side


def income(league: League, game: GameResult, side: int) -> int:
    """What a game adds to a side's treasury."""
    terms = league.terms.growth_terms
    if not terms.treasury:
        return 0
    by_result = {"win": terms.income_win, "draw": terms.income_draw, "loss": terms.income_loss}
    return by_result[game.result_for(side)]


def check_funds(side: Side, cost: int, advice: str = "") -> None:
    """Refuse to spend more than a side has."""
    if cost > max(side.treasury, 0):
        has = f"{side.name} has {points(side.treasury)} in its treasury"
        raise Refusal(f"that costs {counted(cost, 'point')}, and {has}{advice}")


def in_words(side: Side) -> str:
    """A side's treasury as a sentence."""
    if side.treasury < 0:
        owed = counted(-side.treasury, "point")
        return f"{side.name} owes {owed}, and can buy nothing until its income has paid that."
    return f"{side.name} has {counted(side.treasury, 'point')} to spend."


def running_ledger(side: Side) -> list[tuple[LedgerLine, int]]:
    """Each line of a side's ledger with the balance after it, the latest first."""
    balances = accumulate(line.points for line in side.ledger)
    return [*zip(side.ledger, balances, strict=True)][::-1]


def bill(context: LeagueContext, side: Side, old: ArmyList, new: ArmyList) -> Bill:
    """What it costs a side to turn its roster from `old` into `new`.

    Gear that is taken off goes to the stash, and gear from the stash is free. Until its first game
    a side rebuilds freely, and pays or is refunded the difference.
    """
    if not side.has_played:
        change = context.edition.price(old).total - context.edition.price(new).total
        line = LedgerLine(points=change, reason="Changes before its first game")
        return Bill(lines=(line,) if change else ())
    was, now = ({unit.key: unit for unit in army.units} for army in (old, new))
    stash = Counter(item.id for item in side.stash)
    spare = stash.copy()
    for key in (key for key in was if key in now):
        spare += Counter(was[key].gear) - Counter(now[key].gear)
    lines = [refund(context, side, old, key) for key in was if key not in now]
    for unit in (unit for unit in new.units if unit != was.get(unit.key)):
        before = was.get(unit.key)
        added = Counter(unit.gear) - Counter(before.gear if before else ())
        free = added & spare
        spare -= free
        lines.append(_purchase(context, new, before, unit, free))
    recruits = [line for line in lines if line.figure not in was]
    lines += boons.recruit_discounts(context.league, side, recruits)
    names = {item.id: item.name for item in side.stash}

    def items(ids: Counter[str]) -> tuple[StashItem, ...]:
        catalogue = context.catalogue(old)
        return tuple(
            StashItem(id=i, name=names.get(i) or catalogue[i].name) for i in ids.elements()
        )

    paid = tuple(line for line in lines if line.points)
    return Bill(lines=paid, stashed=items(spare - stash), unstashed=items(stash - spare))


def _price(context: LeagueContext, army: ArmyList, unit: Unit) -> int:
    """A unit's own price, without anything that it pays for its whole side."""
    alone = replace(army, units=(unit,))
    return context.edition.price(alone).units[0].each - context.traits(alone)[unit.key].shared


def _without(ids: Iterable[str], taken: Counter[str]) -> tuple[str, ...]:
    return tuple((Counter(ids) - taken).elements())


def refund(context: LeagueContext, side: Side, army: ArmyList, key: int) -> LedgerLine:
    """The refund for a dismissed figure: a share of its price without its career."""
    figure, unit = side.figure(key), army.unit(key)
    percent = 0 if figure.captor else context.league.terms.growth_terms.refund_percent
    paid = _price(context, army, replace(unit, career=NO_CAREER))
    return LedgerLine(points=paid * percent // 100, reason=f"Dismissed {figure.name}", figure=key)


def _purchase(
    context: LeagueContext, army: ArmyList, before: Unit | None, unit: Unit, free: Counter[str]
) -> LedgerLine:
    """What a recruit or a figure's new gear and training cost. Nothing given up is refunded."""
    price = _price(context, army, replace(unit, gear=_without(unit.gear, free)))
    if before is None:
        price = min(price, _price(context, army, unit))
        return LedgerLine(points=-price, reason=f"Recruited {unit.name}", figure=unit.key)
    stripped = replace(before, gear=tuple((Counter(before.gear) & Counter(unit.gear)).elements()))
    kept = replace(
        stripped,
        powers=tuple(power for power in before.powers if power in unit.powers),
        abilities=tuple(ability for ability in before.abilities if ability in unit.abilities),
    )
    cost = price - min(_price(context, army, stripped), _price(context, army, kept))
    bought = listed(_bought(context, army, before, unit, free))
    reason = f"{bought or 'Training'} for {unit.name}"
    return LedgerLine(points=-max(cost, 0), reason=reason, figure=unit.key)


def _bought(
    context: LeagueContext, army: ArmyList, before: Unit, unit: Unit, free: Counter[str]
) -> Iterator[str]:
    had = Counter(before.item_ids) + free
    new = _without(unit.item_ids, had)
    return (context.catalogue(army)[entry].name for entry in new)


def held_by(league: League, captor: Side) -> list[tuple[Side, Figure]]:
    """The captives that a side holds, each with its own side."""
    sides = league.sides.values()
    return [(s, figure) for s in sides for figure in s.captives if figure.captor == captor.id]


def usual_ransom(league: League, figure: Figure) -> int:
    """The ransom to suggest for a captive. Without a treasury there is nothing to pay it from."""
    terms = league.terms.growth_terms
    return figure.points * terms.ransom_percent // 100 if terms.treasury else 0


def freed(side: Side, figure: Figure, ransom: int = 0) -> Freed:
    """The fact by which a captive goes home. A swap is two of them, with no ransom."""
    if not figure.captor:
        raise Refusal(f"{figure.name} is not a captive")
    check_funds(side, ransom)
    return Freed(side=side.id, figure=figure.key, name=figure.name, ransom=ransom)
