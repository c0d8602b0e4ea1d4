"""The part of the fold that keeps experience, marks, captives, the treasury and the stash.

What was earned and what was spent are separate facts, so a correction leaves a debt and never
takes back an advance or a recruit.
"""

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import FIRST_HIRED, AgreedTerms, GameResult, SideResult
from crusade_manager.league.growth_facts import (
    Advance,
    Bill,
    Freed,
    LedgerLine,
    Outcome,
    OutcomeApplied,
)
from crusade_manager.league.state import Figure, League, Rescue, Side
from crusade_manager.league.tables import EXPERIENCE, TREASURY

_RESULTS = {"win": "a win", "draw": "a draw", "loss": "a loss"}


def credit(side: Side, points: int, reason: str) -> None:
    """Add points to a side's treasury, or take them away."""
    if points:
        side.ledger.append(LedgerLine(points=points, reason=reason))


def _earn(side: Side, points: int, reason: str) -> None:
    side.income += points
    credit(side, points, reason)


def agree(league: League, terms: AgreedTerms) -> None:
    """Take new terms. A side with no treasury yet opens one, as do all before the first game."""
    old, league.terms = league.terms, terms
    if not terms.growth_terms.treasury:
        return
    for side in league.sides.values():
        if old.growth_terms.treasury and not league.played:
            left = max(side.treasury + terms.limit - old.limit, min(side.treasury, 0))
            credit(side, left - side.treasury, f"The limit became {terms.limit}")
        elif not old.growth_terms.treasury and not side.ledger:
            _credit_unspent(league, side)


def _credit_unspent(league: League, side: Side) -> None:
    limit = league.terms.limit
    credit(side, max(limit - side.value, 0), f"Not spent of its {limit} points")


def open_treasury(league: League, side: Side) -> None:
    """Give a side that is about to join what it did not spend, and the poorest side's income."""
    if league.terms.growth_terms.treasury:
        _credit_unspent(league, side)
        poorest = min((other.income for other in league.active), default=0)
        _earn(side, poorest, "For joining late, the poorest side's income")
        over = min(max(side.value - league.terms.limit, 0), poorest)
        credit(side, -over, f"Spent beyond its {league.terms.limit} points")


def pay_bye(league: League, side: Side) -> None:
    terms = league.terms.growth_terms
    if terms.treasury:
        _earn(side, terms.income_bye, "Income for a bye")
    for line in league.rents(side.id):
        _earn(side, line.points, line.reason)


def pay(side: Side, bill: Bill) -> None:
    """Charge a change of roster to the treasury and the stash."""
    side.ledger += bill.lines
    side.stash += bill.stashed
    for item in bill.unstashed:
        if item not in side.stash:
            raise Refusal(f"the stash has no {item.name}", side.name)
        side.stash.remove(item)


def after_game(league: League, side: Side, result: SideResult, game: GameResult) -> None:
    """A side's income, experience, settled grudges, rescued captives and scars."""
    if result.income:
        outcome = _RESULTS[game.result_for(side.id)]
        _earn(side, result.income, f"Income for {outcome} in game {league.last_game}")
    for line in result.extra_income:
        _earn(side, line.points, f"{line.reason} in game {league.last_game}")
    for earned in result.experience:
        side.figure(earned.figure).xp += earned.xp
    for other in game.sides:
        for loss in other.losses:
            if loss.by_side == side.id and 0 < loss.by_figure < FIRST_HIRED:
                _settle_grudges(side.figure(loss.by_figure), other.side, loss.figure)
    if game.winner == side.id and not game.allied:
        for captive in side.captives:
            if any(captive.captor == other.side for other in game.sides):
                league.rescues.append(Rescue(game, side.id, captive.name, captive.captor))
                make_fit(captive)
    for loss in result.losses:
        if loss.scar:
            _take(league, side, side.figure(loss.figure), loss.scar)


def _settle_grudges(figure: Figure, side: int, victim: int) -> None:
    for grudge in [mark for mark in figure.marks if mark.avenged_by(side, victim)]:
        figure.marks.remove(grudge)
        if grudge.stats or grudge.abilities:
            figure.marks.append(replace(grudge, grudge=False))


def _take(league: League, side: Side, figure: Figure | None, outcome: Outcome) -> None:
    """Apply an outcome to a figure or, without one, to a side."""
    for counter, amount in outcome.counters.items():
        if counter == TREASURY:
            credit(side, amount, f"{outcome.name} for {figure.name}" if figure else outcome.name)
        elif figure and counter == EXPERIENCE:
            figure.xp += amount
        else:
            for_side = league.terms.growth_terms.is_for_side(counter)
            held = figure.counters if figure and not for_side else side.counters
            held[counter] = held.get(counter, 0) + amount
    if figure is None:
        return
    if outcome.lasts or outcome.kind == "advance":
        figure.marks.append(outcome)
    if figure.status == "dead":
        return
    if outcome.misses:
        figure.more_to_miss += outcome.misses - 1 if figure.status == "ready" else outcome.misses
        figure.status = "misses-next-game"
    if outcome.capture and outcome.foe:
        figure.captor, figure.status = outcome.foe.side, "misses-next-game"


def advance(league: League, fact: Advance) -> None:
    side = league.side(fact.side)
    figure = side.figure(fact.figure)
    if fact.kept is None:
        figure.offer = fact
        return
    needed = league.terms.growth_terms.thresholds[figure.advances :]
    figure.offer, figure.advances = None, figure.advances + 1
    figure.xp_spent = needed[0] if needed else figure.xp_spent
    _take(league, side, figure, fact.offered[fact.kept])


def apply_outcome(league: League, fact: OutcomeApplied) -> None:
    side = league.side(fact.side)
    figure = side.figure(fact.figure) if fact.figure else None
    if figure and (named := [mark for mark in figure.marks if mark.name == fact.removes]):
        figure.marks.remove(named[min(fact.removes_nth, len(named) - 1)])
        if not fact.outcome.lasts:
            # A formula can price the marks that stay differently, and no new mark holds that.
            points = figure.enlisted.points + fact.outcome.points
            figure.enlisted = replace(figure.enlisted, points=points)
    _take(league, side, figure, fact.outcome)


def make_fit(figure: Figure) -> None:
    figure.status, figure.captor, figure.more_to_miss = "ready", 0, 0


def free(league: League, fact: Freed) -> None:
    side = league.side(fact.side)
    figure = side.figure(fact.figure)
    if figure.captor:
        credit(side, -fact.ransom, f"Ransom paid for {figure.name}")
        credit(league.side(figure.captor), fact.ransom, f"Ransom taken for {figure.name}")
        make_fit(figure)
    else:
        league.lapsed.append(fact)


def release_captives_of(league: League, captor: int) -> None:
    for side in league.sides.values():
        for captive in side.captives:
            if captive.captor == captor:
                make_fit(captive)
