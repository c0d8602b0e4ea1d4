"""Uneven games: how far one side falls short of another, and what it may hire to make that up."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.league import fixtures
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, Muster


class Shortfall(Struct, frozen=True):
    """How much less a side fields than its strongest opponent, without anyone hired."""

    points: int
    opponent: int


def shortfalls(
    context: LeagueContext, fixture: Fixture, musters: Sequence[Muster]
) -> dict[int, Shortfall]:
    """The shortfall of each side that is weaker by the league's margin or more, by its id.

    What a scenario adds to one side's limit, or takes from it, does not count.
    """
    if context.scenario(fixture.scenario).allied:
        return {}
    usual, fielded = context.league.limit_for(fixture), {}
    for muster in musters:
        army = fixtures.mustered_army(context, replace(muster, hired=()))
        points = context.edition.price(army).total
        extra = fixtures.limit_in(context, fixture, muster.side) - usual
        fielded[muster.side] = points - min(extra, max(points - usual, 0))
    strongest = max(fielded, key=fielded.__getitem__)
    most, percent = fielded[strongest], context.league.terms.growth_terms.underdog_percent
    return {
        side: Shortfall(most - points, strongest)
        for side, points in fielded.items()
        if points < most and (most - points) * 100 >= most * percent
    }


def allowance(context: LeagueContext, shortfall: Shortfall | None) -> int:
    """The points that an underdog may hire for the game, on top of any that its scenario gives."""
    return shortfall.points if shortfall and context.league.terms.growth_terms.underdog else 0


def in_words(context: LeagueContext, side: int, shortfall: Shortfall) -> str:
    """A shortfall and what the league does about it, as whole sentences."""
    league, terms = context.league, context.league.terms.growth_terms
    names = league.side(side).name, league.side(shortfall.opponent).name
    words = f"{names[0]} fields {shortfall.points} points less than {names[1]}."
    if terms.underdog:
        words += f" As the underdog it may hire up to {shortfall.points} for this game"
        if terms.experience and terms.xp_underdog:
            words += f", and its survivors earn {terms.xp_underdog} more experience"
        words += "."
    return words
