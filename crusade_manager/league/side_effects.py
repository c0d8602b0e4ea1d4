"""What a fact has done besides the obvious, in words for whoever has just added it."""

from collections.abc import Iterator, Sequence

from crusade_manager.core.words import counted, listed, points
from crusade_manager.league import conquest, fixtures, roster_summary, solo
from crusade_manager.league.facts import Fact, HandedOver, Joined, Retired, RosterChanged, Step
from crusade_manager.league.growth_facts import Advance
from crusade_manager.league.map_facts import Granted, MapEdited
from crusade_manager.league.state import League


def in_words(before: League, after: League, fact: Fact, turns: Sequence[Step] = ()) -> str:
    """Sentences about what else a fact has changed, if anything. `turns` is what bots then did."""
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
        case HandedOver(bot=True):
            told += _bot_takes_over(before, after, fact.side, turns)
    if (alone := solo.lone_person(after)) and sum(not side.bot for side in before.active) > 1:
        told.append(
            f"Only {alone.name} has a player now, so this is a solo campaign until another does: "
            "Continue pairs each round and has the bots fight."
        )
    return " ".join(filter(None, told))


def _bot_takes_over(
    before: League, after: League, side: int, turns: Sequence[Step]
) -> Iterator[str]:
    was, now = before.side(side), after.side(side)
    yield f"A bot now runs {now.name}."
    if advances := sum(isinstance(fact, Advance) for _, fact in turns):
        yield f"It takes {counted(advances, 'advance')}."
    for label, fact in turns:
        if isinstance(fact, RosterChanged):
            yield f"{roster_summary.title(was, fact)}."
        elif not isinstance(fact, Advance):
            yield f"{label}."
    if was.treasury != now.treasury:
        yield f"Its treasury goes from {points(was.treasury)} to {points(now.treasury)}."
    if turns:
        yield "Undo takes it all back."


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
