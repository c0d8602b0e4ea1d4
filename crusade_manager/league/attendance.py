"""Keeping who fought in a game as it was, when the game itself does not say."""

from collections.abc import Sequence

from msgspec.structs import replace

from crusade_manager.core.journal import JournalEntry
from crusade_manager.league.facts import Fact, GameResult
from crusade_manager.league.fold import apply
from crusade_manager.league.participants import who_fought
from crusade_manager.league.state import League

_Entries = Sequence[JournalEntry[Fact]]


def games_to_complete(before: _Entries, after: _Entries, changed: int) -> dict[int, Fact]:
    """The games to which changing the entry numbered `changed` would add a figure, by number.

    Each comes with `fought` filled in, as it was `before`.
    """
    if not any(entry.number > changed and _lacks_fought(entry.fact) for entry in before):
        return {}
    now = _completed(after)
    return {
        number: game
        for number, game in _completed(before).items()
        if number > changed and not _fighters(now[number]) <= _fighters(game)
    }


def _lacks_fought(fact: Fact) -> bool:
    return isinstance(fact, GameResult) and any(side.fought is None for side in fact.sides)


def _fighters(game: GameResult) -> set[tuple[int, int]]:
    return {(result.side, key) for result in game.sides for key in result.fought or ()}


def _completed(entries: _Entries) -> dict[int, GameResult]:
    """Each game that does not say who fought, with that filled in, by its entry's number."""
    league, games = League(), {}
    for entry in entries:
        fact = entry.fact
        if isinstance(fact, GameResult) and _lacks_fought(fact):
            sides = (replace(r, fought=who_fought(league.side(r.side), r)) for r in fact.sides)
            games[entry.number] = replace(fact, sides=tuple(sides))
        apply(league, fact)
    return games
