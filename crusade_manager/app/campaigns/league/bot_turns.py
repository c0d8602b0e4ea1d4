"""What a league's bots do by themselves, as part of the step that brought it about."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.league.bots.upkeep import Seed, upkeep
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import (
    Fact,
    Fixture,
    GameResult,
    HandedOver,
    Paired,
    RosterChanged,
    Step,
)
from crusade_manager.league.growth_facts import AboutFigure
from crusade_manager.league.state import League, LeagueJournal


def seed_of(campaign_id: str) -> Seed:
    """The seed of a league's bots. It never changes, so that Undo rerolls nothing."""
    return campaign_id


def prompted_by(league: League, fact: Fact) -> list[int]:
    """The bots that act after a fact, given the league before it.

    They are those that have just played, been given a game or been handed over. No other bot's
    roster changes, since its sheet may have been printed for a game that is under way.
    """
    sides: Iterable[int] = ()
    match fact:
        case HandedOver(bot=True):
            return [fact.side]
        case GameResult():
            sides = (result.side for result in fact.sides)
        case Paired():
            sides = (side for fixture in fact.fixtures for side in fixture.sides)
        case Fixture() if fact.id >= league.next_fixture:
            sides = fact.sides
    return [side for side in sides if side in league.sides and league.sides[side].bot]


def turns(context: LeagueContext, bots: Iterable[int], seed: Seed) -> Iterator[Step]:
    """All that these bots do now. Each fact is applied to the context's league.

    Until the league has had a game, a bot keeps the list with which it joined.
    """
    for side in bots if context.league.played else ():
        yield from upkeep(context, context.league.side(side), seed)


def with_turns(
    longer: LeagueJournal, before: LeagueContext, fact: Fact, campaign_id: str
) -> LeagueJournal:
    """A journal that has just taken a fact, with what its bots then do in the same step.

    In a player's copy they do nothing.
    """
    if longer.fixed or not (bots := prompted_by(before.league, fact)):
        return longer
    after = replace(before, league=longer.state_before(len(longer.lines)))
    return longer.also(turns(after, bots, seed_of(campaign_id)))


def without_turns(longer: LeagueJournal, label: str, number: int) -> LeagueJournal:
    """A journal that has just voided a game, without what bots did because of that game.

    What a bot has played on with stays, as a person's advances and recruits do.
    """
    if not isinstance(longer.entry(number).fact, GameResult):
        return longer
    later = (entry.fact for entry in longer.entries if entry.number > number)
    played_on = {r.side for fact in later if isinstance(fact, GameResult) for r in fact.sides}
    caused = []
    for entry in longer.added_with(number):
        if not isinstance(entry.fact, AboutFigure | RosterChanged):
            break
        if longer.state.side(entry.fact.side).bot and entry.fact.side not in played_on:
            caused.append(entry.number)
    for each in reversed(caused):
        with suppress(Refusal):  # The organiser has built on it since.
            longer = longer.void(label, each, joined=True)
    return longer
