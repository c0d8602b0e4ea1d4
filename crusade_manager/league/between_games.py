"""What sides and their figures did between games, in sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import listed
from crusade_manager.league import facts, growth_facts
from crusade_manager.league.facts import Fact
from crusade_manager.league.state import League


def after_each_game(
    league: League, entries: Sequence[JournalEntry[Fact]]
) -> dict[int, dict[int, list[str]]]:
    """What each side did up to its next game, by the number of a game's entry and the side's id.

    What it did before its first game of a season is under the entry that began that season, or 0.
    """
    found: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    latest: dict[int, int] = {}
    begun = 0
    for entry in entries:
        match fact := entry.fact:
            case facts.SeasonBegun():
                begun, latest = entry.number, {}
            case facts.GameResult():
                latest |= {result.side: entry.number for result in fact.sides}
            case growth_facts.AboutFigure() | facts.RosterChanged():
                found[latest.get(fact.side, begun)][fact.side] += _sentences(league, fact)
    return found


def _sentences(league: League, fact: Fact) -> Iterator[str]:
    match fact:
        case growth_facts.Advance(kept=int(kept)):
            yield f"{fact.name} advanced: {fact.offered[kept].name}."
        case growth_facts.OutcomeApplied(reason=""):
            instead = f", in place of {fact.removes}" if fact.removes else ""
            yield f"{fact.name} got {fact.outcome.name}{instead}."
        case growth_facts.Freed() if not league.has_lapsed(fact):
            how = f"ransomed for {fact.ransom}" if fact.ransom else "set free"
            yield f"{fact.name} was {how}."
        case facts.RosterChanged():
            side = league.side(fact.side)
            if fact.recruited:
                yield f"{side.name} recruited {listed(new.name for new in fact.recruited)}."
            if gone := [f.name for f in map(side.figure, fact.dismissed) if f.games]:
                yield f"{side.name} dismissed {listed(gone)}."
