"""A league told in words: its history, and what a change to it would alter."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import counted, listed, points, signed
from crusade_manager.league import facts
from crusade_manager.league.facts import FATES, FIRST_HIRED, Fact, GameResult, Loss
from crusade_manager.league.fold import game_title
from crusade_manager.league.standings import standings
from crusade_manager.league.state import League, Side

_OUTCOMES = {"ready": "will be back", "misses-next-game": "misses the next game", "dead": "died"}


class Chapter(Struct, frozen=True):
    """One entry of the journal, in words."""

    entry: JournalEntry[Fact]
    title: str
    lines: tuple[str, ...]


def chronicle(league: League, history: Sequence[JournalEntry[Fact]]) -> list[Chapter]:
    """A chapter for each entry, apart from the planning of fixtures.

    Voided games take no number.
    """
    chapters, game_numbers = [], count(1)
    for entry in history:
        fact, title = entry.fact, entry.label
        if isinstance(fact, GameResult):
            title = game_title(fact)
            if not entry.voided:
                title = f"Game {next(game_numbers)}, {title}"
        if not isinstance(fact, facts.Fixture | facts.Cancelled):
            chapters.append(Chapter(entry, title, tuple(_lines(league, fact))))
    return chapters


def _lines(league: League, fact: Fact) -> Iterator[str]:
    """What the chronicle says of a fact, below its title."""

    def name(side: int) -> str:
        return league.sides[side].name if side in league.sides else "A side that never joined"

    match fact:
        case facts.GameResult():
            yield from game_lines(fact)
        case facts.Joined():
            value = facts.Prices(shared=fact.shared, figures=fact.figures).total
            yield f"{listed(figure.name for figure in fact.figures)}: {value} points."
        case facts.RosterChanged():
            for new in fact.recruited:
                yield f"Recruited {new.name} ({new.type_name}, {new.points} points)."
            if fact.reason:
                yield f"Allowed by the organiser: {fact.reason}"
        case facts.Adjusted():
            amounts = ((fact.vp, "VP"), (fact.points, "league points"), (fact.budget, "budget"))
            yield from (f"{signed(amount)} {what}." for amount, what in amounts if amount)
            if fact.figure and (side := league.sides.get(fact.side)):
                figures = side.living | side.fallen | side.dismissed
                whom = figures[fact.figure].name if fact.figure in figures else "A figure"
                yield f"{whom}: {FATES[fact.fate].lower()}."
            yield f"Reason: {fact.reason}"
        case facts.Paired():
            yield from (" v ".join(map(name, fixture.sides)) for fixture in fact.fixtures)
            if fact.bye:
                yield f"{name(fact.bye)} has a bye."
        case facts.Noted():
            yield fact.text


def game_lines(game: GameResult) -> Iterator[str]:
    """A game in words: its outcome, and each side's score, losses and notes."""
    winner = next((result.name for result in game.sides if result.side == game.winner), "")
    winner_first = sorted(game.sides, key=lambda result: result.side != game.winner)
    scores = "–".join(points(result.vp) for result in winner_first)
    day = f", on {game.day}" if game.day else ""
    outcome = f"{winner} won" if winner else "A draw"
    if game.allied:
        outcome = f"They {'won' if winner else 'lost'} together"
    yield f"{outcome}, {scores}{day}."
    for result in game.sides:
        yield f"{result.name} scored {result.vp} VP: {result.working}."
        yield from map(_loss_line, result.losses)
        if result.notes.strip():
            yield f"{result.name} writes: {result.notes.strip()}"
    if game.notes.strip():
        yield game.notes.strip()


def _loss_line(loss: Loss) -> str:
    how = f"fell to {loss.by_name}" if loss.by_name else "was taken out"
    how = "was possessed" if loss.possessed else how
    if loss.figure >= FIRST_HIRED:
        return f"{loss.name} {how}."
    rolled = f"rolled {' then '.join(map(str, loss.dice))}" if loss.dice else "no roll"
    medic = ", +1 Medic" if loss.medic else ""
    return f"{loss.name} {how}, and {_OUTCOMES[loss.fate]} ({rolled}{medic})."


def differences(before: League, after: League) -> dict[str, list[str]]:
    """What changes for each side that is touched, by its name."""
    old_places, new_places = ({p.side.id: p for p in standings(s)} for s in (before, after))
    changes = {
        p.side.name: ["Leaves the league."] for n, p in old_places.items() if n not in new_places
    }
    for side_id, place in new_places.items():
        if (old := old_places.get(side_id)) is None:
            changes[place.side.name] = ["Joins the league."]
            continue
        was, now = old.side, place.side
        numbers = (
            ("Place", old.number, place.number),
            ("League points", old.points, place.points),
            ("VP", was.vp, now.vp),
            ("Won–drawn–lost", *(f"{s.won}–{s.drawn}–{s.lost}" for s in (was, now))),
            ("Value", was.value, now.value),
        )
        lines = [f"{what}: {a} to {b}" for what, a, b in numbers if a != b]
        lines += _figure_changes(was, now)
        over = now.value - after.budget(now)
        if over > 0 and over != was.value - before.budget(was):
            lines.append(f"{counted(over, 'point')} over its budget")
        if lines:
            changes[now.name] = lines
    return changes


def _figure_changes(was: Side, now: Side) -> Iterator[str]:
    old, new = ({figure.key: figure for figure in side.figures} for side in (was, now))
    yield from (f"{figure.name} leaves the roster" for key, figure in old.items() if key not in new)
    for key, figure in new.items():
        if key not in old:
            yield f"{figure.name} joins the roster"
        elif figure.status != old[key].status:
            state = {"ready": "is fit again", "dead": "is dead"}.get(figure.status)
            yield f"{figure.name} {state or 'misses the next game'}"
    leader = now.acting_leader
    if leader and leader != was.acting_leader:
        yield f"{new[leader].name} leads"
