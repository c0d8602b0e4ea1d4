"""What a fact has done besides the obvious, in words for whoever has just added it."""

from collections.abc import Iterator

from crusade_manager.core.words import counted, listed
from crusade_manager.league import conquest, fixtures
from crusade_manager.league.facts import Fact, Joined, Retired
from crusade_manager.league.map_facts import Granted, MapEdited
from crusade_manager.league.state import League


def in_words(before: League, after: League, fact: Fact) -> str:
    """Sentences about the territories and the planned games that a fact has changed, if any."""
    told: list[str] = []
    match fact:
        case MapEdited() | Granted():
            told += _new_targets(before, after)
        case Joined(map=None) if after.on_map:
            told += (_late_home(before, after, fact), *_new_targets(before, after))
        case Retired(back=False):
            told += _retirement(before, after, fact.side)
        case Retired() if home := after.territories_of(fact.side):
            names = listed(territory.name for territory in home)
            told.append(f"{after.side(fact.side).name} is back, and holds only {names}.")
    return " ".join(filter(None, told))


def _new_targets(before: League, after: League) -> Iterator[str]:
    for fixture in before.fixtures.values():
        old, new = (conquest.stake_of(each, each.fixtures[fixture.id]) for each in (before, after))
        if old.territory and old != new:
            name = before.territories[old.territory].name
            yield f"{name} is no longer at stake. Instead, {conquest.in_words(after, new)}"


def _late_home(before: League, after: League, fact: Joined) -> str:
    name, home = after.side(fact.side).name, after.homes.get(fact.side)
    if home is None:
        return f"{name} has no home yet: give it one on the Map tab."
    loser = before.owners.get(home)
    source = f", which {before.side(loser).name} gives up" if loser else ""
    place = after.territories[home].name
    return f"{name} joins late, so its one territory is its home, {place}{source}."


def _retirement(before: League, after: League, side: int) -> Iterator[str]:
    yield f"{after.side(side).name} has retired."
    lost = len(before.territories_of(side)) - len(after.territories_of(side))
    cancelled = [f for f in before.fixtures.values() if f.id not in after.fixtures]
    if lost:
        yield f"It keeps its home, and gives up {counted(lost, 'territory', 'territories')}."
    if cancelled:
        verb = "is" if len(cancelled) == 1 else "are"
        titles = listed(fixtures.title(before, fixture) for fixture in cancelled)
        yield f"{titles} {verb} cancelled."
    if lost or cancelled:
        yield "Undo takes that back, but Bring back does not."
