"""What a new game, a correction or a void would change, in words."""

from collections import Counter
from collections.abc import Iterator

from crusade_manager.core.words import counted, listed, points, signed
from crusade_manager.league import experience, fixtures, rosters, season
from crusade_manager.league.facts import SeasonBegun
from crusade_manager.league.standings import standings
from crusade_manager.league.state import Figure, League, LeagueJournal, Side

Changes = dict[str, list[str]]
"""Lines, by the name of the side or the season that they are about."""


def journal_differences(before: LeagueJournal, after: LeagueJournal) -> Changes:
    """`differences`, and those in the table and the awards of an earlier season that is revised."""
    changes = differences(before.state, after.state)
    first = next(
        (a.number for a, b in zip(before.entries, after.entries, strict=False) if a != b), None
    )
    starts = (e.number for e in before.entries if isinstance(e.fact, SeasonBegun))
    if first is not None and (end := next((start for start in starts if start > first), None)):
        old, new = before.state_before(end), after.state_before(end)
        tables = (f"{name}: {', '.join(lines)}" for name, lines in _table_changes(old, new).items())
        if lines := [*tables, *_award_changes(old, new)]:
            changes = {f"Season {old.season}": lines} | changes
    return changes


def _table_changes(before: League, after: League) -> Changes:
    """What changes in the row of each side that is in both tables, by its name."""
    old_places, changes = {place.side.id: place for place in standings(before)}, {}
    for place in standings(after):
        if old := old_places.get(place.side.id):
            was, now = old.side, place.side
            numbers = (
                ("Place", old.number, place.number),
                ("League points", old.points, place.points),
                ("VP", was.vp, now.vp),
                ("Won–drawn–lost", *(f"{s.won}–{s.drawn}–{s.lost}" for s in (was, now))),
            )
            if lines := [f"{what}: {a} → {b}" for what, a, b in numbers if a != b]:
                changes[now.name] = lines
    return changes


def differences(before: League, after: League) -> Changes:
    """What changes for each side that is touched, and for the season. See also `new_debts`."""
    old_sides, new_sides = ({p.side.id: p.side for p in standings(s)} for s in (before, after))
    changes = {s.name: ["Leaves the league."] for n, s in old_sides.items() if n not in new_sides}
    table = _table_changes(before, after)
    # A new game's experience is on its figures' own lines, and would bury the rest.
    is_new_game = after.games > before.games and after.played[:-1] == before.played
    for side_id, now in new_sides.items():
        if (was := old_sides.get(side_id)) is None:
            changes[now.name] = ["Joins the league."]
            continue
        lines = table.get(now.name, [])
        if was.value != now.value:
            lines.append(f"Value: {was.value} → {now.value}")
        lines += _treasury_changes(was, now)
        lines += _territory_changes(before, after, side_id)
        lines += _figure_changes(after, was, now)
        lines += _career_changes(after, was, now)
        if not is_new_game:
            lines += _experience_changes(was, now)
        held, holds = (state.ended and side_id in state.declared for state in (before, after))
        if held != holds:
            lines.append("It takes the title" if holds else "It gives up the title")
        over = now.value - after.budget(now)
        if over > 0 and over != was.value - before.budget(was):
            lines.append(f"{counted(over, 'point')} over its budget")
        if lines:
            changes[now.name] = lines
    if lines := [*_season_changes(before, after)]:
        return {"The season": lines + changes.pop("The season", [])} | changes
    return changes


def new_debts(before: League, after: League) -> Iterator[str]:
    """A sentence for each debt of points or experience that a change makes or deepens."""
    for now in (side for side in after.sides.values() if side.id in before.sides):
        was = before.side(now.id)
        if now.treasury < min(was.treasury, 0):
            yield f"{now.name} owes {counted(-now.treasury, 'point')}, and keeps what it bought."
        owed = {figure.key: experience.experience_debt(figure) for figure in was.figures}
        for figure in now.figures:
            if (debt := experience.experience_debt(figure)) > owed.get(figure.key, debt):
                yield f"{now.name}: {figure.name} keeps its advances, and owes {debt} experience."


def _treasury_changes(was: Side, now: Side) -> Iterator[str]:
    """The balance and, if more than one line of the ledger accounts for it, those lines."""
    if was.ledger == now.ledger:
        return
    if was.treasury != now.treasury:
        yield f"Treasury: {points(was.treasury)} → {points(now.treasury)}"
    old, new = Counter(was.ledger), Counter(now.ledger)
    gone, come = old - new, new - old
    if gone.total() + come.total() > 1:
        for words, lines in (("Struck from the ledger", gone), ("Added to the ledger", come)):
            yield from (f"{words}: {x.reason} ({signed(x.points)})" for x in lines.elements())


def _territory_changes(before: League, after: League, side: int) -> Iterator[str]:
    old, new = ({t.id: t.name for t in state.territories_of(side)} for state in (before, after))
    for verb, these, others in (("Gains", new, old), ("Loses", old, new)):
        if names := [name for territory, name in these.items() if territory not in others]:
            yield f"{verb} {listed(names)}"


def _season_changes(before: League, after: League) -> Iterator[str]:
    if before.season != after.season:
        yield f"Season: {before.season} → {after.season}"
    elif before.ended != after.ended:
        yield "It ends" if after.ended else "It is open again"
        if len(before.fixtures) != len(after.fixtures):
            yield f"Planned games: {len(before.fixtures)} → {len(after.fixtures)}"
    elif again := [f for key, f in after.fixtures.items() if key not in before.fixtures]:
        for fixture in again:
            when = "the final" if fixture.final else f"round {after.round_of(fixture)}"
            yield f"{fixtures.title(after, fixture)} is to be played, in {when}"
    champions = zip(before.past_champions, after.past_champions, strict=False)
    for number, (old, new) in enumerate(champions, 1):
        if old != new:
            names = " → ".join(listed(each) or "nobody" for each in (old, new))
            yield f"Champion of season {number}: {names}"
    if before.ended and after.ended and before.season == after.season:
        yield from _award_changes(before, after)


def _award_changes(before: League, after: League) -> Iterator[str]:
    old, new = ({a.title: listed(a.winners) for a in season.awards(s)} for s in (before, after))
    for title in old | new:
        if old.get(title) != new.get(title):
            yield f"{title}: {old.get(title, 'nobody')} → {new.get(title, 'nobody')}"


def _same_figures(was: Side, now: Side) -> list[tuple[Figure, Figure]]:
    old = {figure.key: figure for figure in was.figures}
    return [(old[figure.key], figure) for figure in now.figures if figure.key in old]


def _experience_changes(was: Side, now: Side) -> Iterator[str]:
    earners: dict[tuple[int, int], list[str]] = {}
    for a, b in _same_figures(was, now):
        if a.xp != b.xp:
            earners.setdefault((a.xp, b.xp), []).append(b.name)
    yield from (f"Experience {a} → {b}: {listed(names)}" for (a, b), names in earners.items())


def _career_changes(league: League, was: Side, now: Side) -> Iterator[str]:
    pairs = _same_figures(was, now)
    for a, b in pairs:
        yield from (f"{b.name} gains {mark.line}" for mark in b.marks if mark not in a.marks)
        yield from (f"{b.name} loses {mark.name}" for mark in a.marks if mark not in b.marks)
    waiting: dict[int, list[str]] = {}
    for a, b in pairs:
        if b.xp > a.xp and (due := experience.advances_due(league, b)):
            waiting.setdefault(due, []).append(b.name)
    for due, names in waiting.items():
        has = "has" if len(names) == 1 else "each have"
        yield f"{listed(names)} {has} {'an advance' if due == 1 else f'{due} advances'} to take"


def _figure_changes(league: League, was: Side, now: Side) -> Iterator[str]:
    old, new = ({figure.key: figure for figure in side.figures} for side in (was, now))
    yield from (f"{figure.name} leaves the roster" for key, figure in old.items() if key not in new)
    for key, figure in new.items():
        if key not in old:
            yield f"{figure.name} joins the roster"
        elif (figure.status, figure.captor) != (old[key].status, old[key].captor):
            yield f"{figure.name} {_new_state(league, old[key], figure)}"
    leader = now.acting_leader
    if leader and leader != was.acting_leader:
        yield f"{new[leader].name} leads"


def _new_state(league: League, was: Figure, now: Figure) -> str:
    """What has become of a figure, to follow its name."""
    if now.status == "dead":
        return "is dead"
    back = "is alive again" if was.status == "dead" else "is free" if was.captor else ""
    if now.status == "ready":
        return back or ("is repaired" if now.enlisted.vehicle else "is fit again")
    absence = rosters.absence(league, now)
    return f"{back}, and {absence}" if back and not now.captor else absence
