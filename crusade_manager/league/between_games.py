"""What sides and their figures did between games, in sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import listed
from crusade_manager.league import facts, growth_facts
from crusade_manager.league.facts import Fact
from crusade_manager.league.state import League, Side


def after_each_game(league: League, entries: Sequence[JournalEntry[Fact]]) -> dict[int, list[str]]:
    """A text for each side that did anything before its next game, by a game's entry number.

    What it did before its first game of a season is under the entry that began that season, or 0.
    """
    deeds: dict[tuple[int, int], list[Fact]] = defaultdict(list)
    latest: dict[int, int] = {}
    begun = 0
    for entry in entries:
        match fact := entry.fact:
            case facts.SeasonBegun():
                begun, latest = entry.number, {}
            case facts.GameResult():
                latest |= {result.side: entry.number for result in fact.sides}
            case growth_facts.AboutFigure() | facts.RosterChanged():
                deeds[latest.get(fact.side, begun), fact.side].append(fact)
    found: dict[int, list[str]] = defaultdict(list)
    for (number, side), own in deeds.items():
        if text := " ".join(_sentences(league, league.side(side), own)):
            found[number].append(text)
    return found


def _sentences(league: League, side: Side, deeds: Sequence[Fact]) -> Iterator[str]:
    advances = [
        f"{fact.name} ({fact.offered[fact.kept].name})"
        for fact in deeds
        if isinstance(fact, growth_facts.Advance) and fact.kept is not None
    ]
    if advances:
        yield f"In {side.name}, {listed(advances)} advanced."
    for fact in deeds:
        match fact:
            case growth_facts.OutcomeApplied(reason=""):
                instead = f", in place of {fact.removes}" if fact.removes else ""
                yield f"{fact.name} got {fact.outcome.name}{instead}."
            case growth_facts.Freed() if not league.has_lapsed(fact):
                how = f"ransomed for {fact.ransom}" if fact.ransom else "set free"
                yield f"{fact.name} was {how}."
            case facts.RosterChanged():
                if fact.recruited:
                    yield f"{side.name} recruited {listed(new.name for new in fact.recruited)}."
                if gone := [f.name for f in map(side.figure, fact.dismissed) if f.games]:
                    yield f"{side.name} dismissed {listed(gone)}."
