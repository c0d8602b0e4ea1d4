"""The experience that a game brings, and the advances that experience brings."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from crusade_manager.core.dice import Played
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed
from crusade_manager.league import outcomes
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult, Loss, SideResult
from crusade_manager.league.growth_facts import Advance, Earned, Outcome
from crusade_manager.league.state import Figure, League, Side
from crusade_manager.league.tables import ADVANCES, Row

Prices = Mapping[tuple[int, int], int]
"""The price of each figure in a game, by its side and its key."""


def earned(
    league: League, game: GameResult, result: SideResult, fought: list[Figure], prices: Prices
) -> tuple[Earned, ...]:
    """What each of a side's figures earns in a game whose losses say who took them out."""
    if not league.terms.growth_terms.experience:
        return ()
    found = []
    for figure in fought:
        parts = [
            (xp, why) for xp, why in _experience_parts(league, game, result, figure, prices) if xp
        ]
        if parts and not figure.enlisted.vehicle:
            working = ", ".join(f"{why} ({xp})" for xp, why in parts)
            total = sum(xp for xp, _ in parts)
            earning = Earned(figure=figure.key, name=figure.name, xp=total, working=working)
            victims = _victims(game, result.side, figure)
            found.append(replace(earning, avenged=bool(_settled_grudges(figure, victims))))
    return tuple(found)


def _victims(game: GameResult, side: int, figure: Figure) -> list[tuple[int, Loss]]:
    """The losses that a figure of this side inflicted, each with its own side."""
    losses = ((other.side, loss) for other in game.sides for loss in other.losses)
    return [(own, x) for own, x in losses if (x.by_side, x.by_figure) == (side, figure.key)]


def _settled_grudges(figure: Figure, victims: list[tuple[int, Loss]]) -> list[Outcome]:
    return [m for m in figure.marks if any(m.avenged_by(side, x.figure) for side, x in victims)]


def _experience_parts(
    league: League, game: GameResult, result: SideResult, figure: Figure, prices: Prices
) -> Iterator[tuple[int, str]]:
    """Each thing for which a figure earns experience, with the amount."""
    terms, own = league.terms.growth_terms, (result.side, figure.key)
    if all(loss.figure != figure.key for loss in result.losses):
        yield terms.xp_fought, "came through"
        if result.underdog:
            yield terms.xp_underdog, "underdog"
    victims = _victims(game, result.side, figure)
    for side, loss in victims:
        if prices.get((side, loss.figure), 0) > prices[own]:
            yield terms.xp_dearer_kill, f"took out {loss.name}, who was dearer"
        else:
            yield terms.xp_kill, f"took out {loss.name}"
    for _ in _settled_grudges(figure, victims):
        yield terms.xp_grudge, "settled a grudge"
    if result.honoured == figure.key:
        yield terms.xp_honour, "honoured"
        for territory in league.boons(result.side, "experience"):
            yield terms.boon_xp, f"trained at {territory.name}"


def earns(league: League, figure: Figure) -> bool:
    """Whether a figure earns experience in this league. A vehicle never does."""
    return league.terms.growth_terms.experience and not figure.enlisted.vehicle


def advances_due(league: League, figure: Figure) -> int:
    """How many advances a living figure has earned and not yet taken."""
    return figure.advances_due(league.terms.growth_terms.thresholds)


def waiting(league: League, side: Side) -> list[Figure]:
    """A side's figures that have an advance to take."""
    return [figure for figure in side.living.values() if advances_due(league, figure)]


def waiting_in_words(league: League, side: Side) -> str:
    """Who on a side has an advance to take, as a sentence. Empty if nobody has."""
    names = listed(figure.name for figure in waiting(league, side))
    return f"Advances still to take: {names}." if names else ""


def next_advance_at(league: League, figure: Figure) -> int | None:
    """The experience that brings the next advance that a figure has not taken, if one is left."""
    later = league.terms.growth_terms.thresholds[figure.advances :]
    return later[0] if later else None


def experience_debt(figure: Figure) -> int:
    """The experience that a figure has spent on advances and that a correction then took away."""
    return max(figure.xp_spent - figure.xp, 0)


def progress_in_words(league: League, figure: Figure) -> str:
    """A figure's experience and what it is working toward, as a sentence."""
    has, target = f"{figure.xp} experience", next_advance_at(league, figure)
    if debt := experience_debt(figure):
        return f"{has}. After a correction it owes {debt} for the advances that it keeps."
    if due := advances_due(league, figure):
        return f"{has}, and {counted(due, 'advance')} to take."
    if target is None or figure.status == "dead":
        return f"{has}."
    return f"{has}. The next advance comes at {target}."


def roll_advance(dice: Played, context: LeagueContext, side: Side, figure: Figure) -> Advance:
    """Two rolls on the table of advances, for a player to choose between.

    A row that is of no use to the figure, or is rolled twice, gives way to the next one down.
    """
    if not advances_due(context.league, figure):
        raise Refusal(f"no advance is due: {figure.name} has {figure.xp} experience")
    table, used = context.tables[ADVANCES], set()
    before = outcomes.FigureProfile(context, side, figure)
    offered: list[Outcome] = []
    for purpose in ("First roll for an advance", "Second roll for an advance"):
        rolled, faces = outcomes.roll_row(dice, table, purpose)
        for index in [*range(rolled, len(table.rows)), *range(rolled)]:
            row = table.rows[index]
            if index not in used and (gain := _gain(context, side, figure, before, row)):
                used.add(index)
                offered.append(replace(gain, dice=faces))
                break
    nothing = Outcome(kind="advance", name="Nothing left to learn")
    return Advance(
        side=side.id, figure=figure.key, name=figure.name, offered=tuple(offered or [nothing])
    )


def _gain(
    context: LeagueContext, side: Side, figure: Figure, before: outcomes.FigureProfile, row: Row
) -> Outcome | None:
    """What a row gives a figure, unless that is nothing, beyond the cap or against the rules."""
    for stat, steps in row.stats.items():
        taken = sum(mark.stats.get(stat, 0) > 0 for mark in figure.marks if mark.kind == "advance")
        if steps > 0 and taken >= context.league.terms.growth_terms.stat_cap:
            return None
    gain, after = outcomes.outcome_and_profile(context, side, figure, before, row, "advance")
    useless = row.has_effects and not gain.has_effects
    return None if useless or after.problems - before.problems else gain
