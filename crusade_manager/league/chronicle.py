"""A league told in words: its history, with every die and every sum."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import counted, day_in_words, listed, signed
from crusade_manager.league import (
    conquest,
    facts,
    growth_facts,
    map_facts,
    season,
    story,
)
from crusade_manager.league.facts import FATES, FIRST_HIRED, Fact, GameResult, Loss, SideResult
from crusade_manager.league.standings import title_in_words
from crusade_manager.league.state import League

_OUTCOMES = {"ready": "will be back", "misses-next-game": "misses the next game", "dead": "died"}


class Chapter(Struct, frozen=True):
    """One entry of the journal, in words."""

    entry: JournalEntry[Fact]
    title: str
    lines: tuple[str, ...]
    lapsed: bool = False
    """It has not been voided, but a correction has left it with nothing to do."""


def chronicle(league: League, history: Sequence[JournalEntry[Fact]]) -> list[Chapter]:
    """A chapter for each entry, apart from the planning of fixtures and rulings on proposals.

    Voided games take no number.
    """
    chapters, games, season_number = [], iter(league.played), 1
    for entry in history:
        fact, title = entry.fact, entry.label
        lines = tuple(_lines(league, fact))
        if isinstance(fact, GameResult):
            title = fact.title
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
        if not isinstance(fact, facts.Fixture | facts.Cancelled | facts.Ruled):
            chapters.append(Chapter(entry, title, lines, league.has_lapsed(fact)))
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
                yield f"Recruited {new.name_and_type}, worth {new.points} points."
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
            yield "; ".join(" v ".join(map(name, each.sides)) for each in fact.fixtures) + "."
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
        case growth_facts.Freed() if league.has_lapsed(fact):
            unpaid = f", so the ransom of {fact.ransom} is not paid" if fact.ransom else ""
            yield f"After a correction {fact.name} was not a captive{unpaid}."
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
        yield from side_lines(league, game, result)
    if game.notes.strip():
        yield game.notes.strip()


def side_lines(league: League, game: GameResult, result: SideResult) -> Iterator[str]:
    """One side's part in a game: its score, losses and rescues, what it earned, and its notes."""
    yield f"{result.name} scored {result.vp} VP: {result.working}."
    yield from map(_loss_line, result.losses)
    for rescue in league.rescues:
        if rescue.side == result.side and rescue.game == game:
            yield f"{result.name} rescued {rescue.name} from {league.side(rescue.captor).name}."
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
    fate = "was captured" if loss.scar and loss.scar.capture else _OUTCOMES[loss.fate]
    return f"{loss.name} {how}, and {fate} ({rolled}{medic}).{scar}"
