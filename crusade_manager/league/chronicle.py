"""A league told in words: its history, and what a change to it would alter."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import counted, day_in_words, listed, points, signed
from crusade_manager.league import (
    conquest,
    experience,
    facts,
    growth_facts,
    map_facts,
    season,
    story,
)
from crusade_manager.league.facts import FATES, FIRST_HIRED, Fact, GameResult, Loss, SideResult
from crusade_manager.league.fold import game_title
from crusade_manager.league.standings import past_champions, standings, title_in_words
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
    chapters, games, season_number = [], iter(league.played), 1
    for entry in history:
        fact, title = entry.fact, entry.label
        lines = tuple(_lines(league, fact))
        if isinstance(fact, GameResult):
            title = game_title(fact)
            if not entry.voided:
                game = next(games)
                title = f"Game {game.number}, {'the final, ' if game.final else ''}{title}"
        elif isinstance(fact, facts.SeasonEnded) and not entry.voided:
            title, lines = f"Season {season_number} ends", _honours(league, season_number)
        elif isinstance(fact, facts.SeasonBegun) and not entry.voided:
            season_number += 1
            title = f"Season {season_number} begins"
        elif isinstance(fact, map_facts.MapDrawn):
            title = "A new map"
        elif isinstance(fact, facts.ScenarioSaved):
            title = f"The scenario {fact.scenario.name}"
        elif isinstance(fact, growth_facts.Advance):
            title = f"{fact.name} {'rolls for' if fact.kept is None else 'takes'} an advance"
        if not isinstance(fact, facts.Fixture | facts.Cancelled):
            chapters.append(Chapter(entry, title, lines))
    return chapters


def _honours(league: League, number: int) -> tuple[str, ...]:
    """Who won a season that has ended and, for the latest, its awards."""
    if number < league.season:
        return (f"The title went to {listed(league.past_champions[number - 1]) or 'nobody'}.",)
    return (title_in_words(league), *(award.line for award in season.awards(league)))


def _lines(league: League, fact: Fact) -> Iterator[str]:
    """What the chronicle says of a fact, below its title."""

    def name(side: int) -> str:
        return league.sides[side].name if side in league.sides else "A side that never joined"

    match fact:
        case facts.GameResult():
            yield from game_lines(league, fact)
        case facts.Joined():
            value = facts.Prices(shared=fact.shared, figures=fact.figures).total
            yield f"{listed(figure.name for figure in fact.figures)}: {value} points."
            if home := league.territories.get(fact.home):
                yield f"Its home is {home.name}."
            if fact.bot and fact.strength != 100:
                yield f"As a bot, it may field {fact.strength}% of the points limit."
        case facts.RosterChanged():
            for new in fact.recruited:
                yield f"Recruited {new.name} ({new.type_name}, {new.points} points)."
            yield from (f"{line}." for line in fact.told)
            yield from _bill_lines(fact.bill) if fact.bill else ()
            if fact.reason:
                yield f"Allowed by the organiser: {fact.reason}"
        case facts.Adjusted():
            amounts = (
                (fact.vp, "VP"),
                (fact.points, "league points"),
                (fact.budget, "budget"),
                (fact.treasury, "in the treasury"),
            )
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
            if fact.absent:
                yield f"Not here: {listed(map(name, fact.absent))}."
        case facts.SeasonBegun():
            length = f", and there will be {counted(fact.rounds, 'round')}" if fact.rounds else ""
            yield f"The limit starts at {fact.limit} points{length}."
            if fact.leaving:
                yield f"Not going on: {listed(map(name, fact.leaving))}."
        case growth_facts.Advance(kept=int(kept)):
            yield f"{fact.offered[kept].line}."
        case growth_facts.Advance():
            yield f"The choice is {listed((offer.name for offer in fact.offered), 'or')}."
        case growth_facts.OutcomeApplied():
            yield from _outcome_lines(fact)
        case growth_facts.Freed():
            price = f" for a ransom of {fact.ransom}" if fact.ransom else ""
            yield f"{fact.name} goes back to {name(fact.side)}{price}."
        case map_facts.MapDrawn():
            yield f"It has {counted(len(fact.map.territories), 'territory', 'territories')}."
        case facts.Noted() | growth_facts.StoryWritten():
            yield fact.text


def _bill_lines(bill: growth_facts.Bill) -> Iterator[str]:
    yield from (f"{line.reason}: {signed(line.points)} in the treasury." for line in bill.lines)
    for words, items in (("Put in", bill.stashed), ("Taken from", bill.unstashed)):
        if items:
            yield f"{words} the stash: {listed(item.name for item in items)}."


def _outcome_lines(fact: growth_facts.OutcomeApplied) -> Iterator[str]:
    outcome = fact.outcome
    rolled = f" (rolled {listed(map(str, outcome.dice))})" if outcome.dice else ""
    yield f"{outcome.line}{rolled}."
    if fact.removes:
        yield f"{fact.name} loses {fact.removes}."
    elif outcome.text:
        yield outcome.text
    if fact.reason:
        yield f"Reason: {fact.reason}"


def game_lines(league: League, game: GameResult) -> Iterator[str]:
    """A game in words: its outcome, and each side's score, losses and notes."""
    day = f", on {day_in_words(game.day)}" if game.day else ""
    yield f"{story.score(game)}{day}."
    if stake := conquest.outcome_in_words(league, game):
        yield stake
    for result in game.sides:
        yield from side_lines(result)
    if game.notes.strip():
        yield game.notes.strip()


def side_lines(result: SideResult) -> Iterator[str]:
    """One side's part in a game: its score, its losses, what it earned, and its notes."""
    yield f"{result.name} scored {result.vp} VP: {result.working}."
    yield from map(_loss_line, result.losses)
    if result.experience:
        honoured = (each.name for each in result.experience if each.figure == result.honoured)
        yield from (f"{result.name} honoured {name}." for name in honoured)
        earned = (f"{each.name} {signed(each.xp)}" for each in result.experience)
        yield f"Experience{', as the underdog' if result.underdog else ''}: {listed(earned)}."
    if result.income:
        yield f"{result.name} earned {result.income} for its treasury."
    yield from (f"{line.reason}: {line.points} more." for line in result.extra_income)
    if result.notes.strip():
        yield f"{result.name} writes: {result.notes.strip()}"


def _loss_line(loss: Loss) -> str:
    how = f"fell to {loss.by_name}" if loss.by_name else "was taken out"
    how = "was possessed" if loss.possessed else how
    if loss.figure >= FIRST_HIRED:
        return f"{loss.name} {how}."
    rolled = f"rolled {' then '.join(map(str, loss.dice))}" if loss.dice else "no roll"
    medic = ", +1 Medic" if loss.medic else ""
    medic += f", +1 at {loss.infirmary}" if loss.infirmary else ""
    scar = f" {loss.scar.line}." if loss.scar else ""
    return f"{loss.name} {how}, and {_OUTCOMES[loss.fate]} ({rolled}{medic}).{scar}"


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
            ("Treasury", points(was.treasury), points(now.treasury)),
        )
        lines = [f"{what}: {a} → {b}" for what, a, b in numbers if a != b]
        lines += _territory_changes(before, after, side_id)
        lines += _figure_changes(was, now)
        lines += _career_changes(after, was, now)
        lines += new_debts(was, now)
        held, holds = (state.ended and side_id in state.declared for state in (before, after))
        if held != holds:
            lines.append("It takes the title" if holds else "It gives up the title")
        over = now.value - after.budget(now)
        if over > 0 and over != was.value - before.budget(was):
            lines.append(f"{counted(over, 'point')} over its budget")
        if lines:
            changes[now.name] = lines
    if lines := [*_season_changes(before, after)]:
        changes.setdefault("The season", []).extend(lines)
    return changes


def new_debts(was: Side, now: Side) -> Iterator[str]:
    """Each debt of experience or points that a change to its past makes or deepens for a side."""
    owed = {figure.key: experience.experience_debt(figure) for figure in was.figures}
    for figure in now.figures:
        if (debt := experience.experience_debt(figure)) > owed.get(figure.key, debt):
            yield f"{figure.name} keeps its advances, and owes {debt} experience"
    if now.treasury < min(was.treasury, 0):
        yield f"It owes {counted(-now.treasury, 'point')}, and keeps what it bought"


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
    for old, new in zip(past_champions(before), past_champions(after), strict=False):
        if old != new:
            yield f"{old} → {new}"


def _career_changes(league: League, was: Side, now: Side) -> Iterator[str]:
    old = {figure.key: figure for figure in was.figures}
    pairs = [(old[figure.key], figure) for figure in now.figures if figure.key in old]
    earners: dict[tuple[int, int], list[str]] = {}
    for a, b in pairs:
        if a.xp != b.xp:
            earners.setdefault((a.xp, b.xp), []).append(b.name)
    yield from (f"Experience {a} → {b}: {listed(names)}" for (a, b), names in earners.items())
    for a, b in pairs:
        yield from (f"{b.name} gains {mark.line}" for mark in b.marks if mark not in a.marks)
        yield from (f"{b.name} loses {mark.name}" for mark in a.marks if mark not in b.marks)
        if a.captor != b.captor:
            yield f"{b.name} is {'captured' if b.captor else 'free'}"
        if b.xp > a.xp and experience.advances_due(league, b):
            yield f"{b.name} has an advance to take"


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
