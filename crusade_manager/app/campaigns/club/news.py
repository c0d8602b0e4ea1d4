"""What a newer copy has to tell a player besides rulings: the seasons, and changed prices."""

from collections.abc import Iterator, Mapping

from crusade_manager.core.words import counted, listed
from crusade_manager.league.facts import RosterChanged
from crusade_manager.league.standings import champions
from crusade_manager.league.state import League, LeagueJournal


def season_news(old: League, new: League) -> Iterator[str]:
    """A sentence for each season that has ended, changed its champion, reopened or begun."""
    known, titles = _titles(old), _titles(new)
    for number, names in titles.items():
        winner = f"{listed(names)} won it." if names else "It has no champion."
        if number not in known:
            yield f"Season {number} has ended. {winner}"
        elif known[number] != names:
            yield f"The title of season {number} has changed. {winner}"
    if new.season in known and not new.ended:
        yield f"Season {new.season} has been reopened."
    if new.season > old.season and not new.ended:
        yield f"Season {new.season} has begun, at {counted(new.terms.limit, 'point')}."


def _titles(league: League) -> dict[int, tuple[str, ...]]:
    """The names of the champions of each season that has ended, by its number."""
    titles = dict(enumerate(league.past_champions, 1))
    if league.ended:
        titles[league.season] = tuple(side.name for side in champions(league))
    return titles


def costs(journal: LeagueJournal, entries: Mapping[str, int]) -> dict[str, int]:
    """What each proposal that changed a roster cost, given the number of its entry by its id."""
    facts = {entry.number: entry.fact for entry in journal.entries}
    return {
        key: -fact.bill.total
        for key, number in entries.items()
        if isinstance(fact := facts.get(number), RosterChanged) and fact.bill
    }


def repriced(shown: Mapping[str, int], now: Mapping[str, int]) -> dict[str, str]:
    """A sentence for each proposal whose cost is not what the copy had shown, by its id."""

    def bill(cost: int) -> str:
        return f"a refund of {-cost}" if cost < 0 else f"a cost of {cost}"

    return {
        key: f"Its price has changed: your copy showed {bill(shown[key])}, and it has {bill(cost)}."
        for key, cost in now.items()
        if shown.get(key, cost) != cost
    }
