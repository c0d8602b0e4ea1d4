"""A league's games, round by round, and what its organiser has to do next."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import counted, day_in_words
from crusade_manager.league import fixtures
from crusade_manager.league.facts import Fact, Fixture, GameResult, Paired
from crusade_manager.league.standings import standings, title_in_words
from crusade_manager.league.state import League, PlayedGame

SeasonCommand = Literal[
    "muster",
    "pair",
    "play",
    "final",
    "end",
    "reopen",
    "begin",
    "resolve",
    "fight",
    "advance",
    "prepare",
    "go-on",
]


class RecordedGame(Struct, frozen=True):
    """A game that has been played, with its entry in the journal."""

    game: PlayedGame
    entry: JournalEntry[Fact]


class Round(Struct, kw_only=True):
    """The games of one round, or a season's final."""

    season: int
    number: int
    final: bool
    played: list[RecordedGame] = []
    planned: list[Fixture] = []
    day: str = ""
    """Its date in words."""
    pairing: Paired | None = None

    @property
    def name(self) -> str:
        return "The final" if self.final else f"Round {self.number}"

    @property
    def dated_name(self) -> str:
        return f"{self.name}, {self.day}" if self.day else self.name

    @property
    def absent(self) -> list[int]:
        """The sides that missed the pairing, and have no game in the round."""
        came = {result.side for each in self.played for result in each.game.result.sides}
        came.update(side for fixture in self.planned for side in fixture.sides)
        return [side for side in self.pairing.absent if side not in came] if self.pairing else []


class NextStep(Struct, frozen=True):
    """Where a season stands, and what can be done about it."""

    title: str
    advice: str
    commands: tuple[SeasonCommand, ...] = ()
    """What can be done, with the one that is advised first."""


def rounds_of(league: League, entries: Sequence[JournalEntry[Fact]]) -> list[Round]:
    """Each round of every season that has a game, in order, given the entries that count."""
    found: dict[tuple[int, bool, int], Round] = {}

    def round_at(season: int, final: bool, number: int) -> Round:
        if (season, final, number) not in found:
            new = found[season, final, number] = Round(season=season, number=number, final=final)
            calendar = league.calendar(season)
            new.day = day_in_words(calendar.terms.date_of(number))
            new.pairing = None if final else calendar.pairings.get(number)
        return found[season, final, number]

    recorded = (entry for entry in entries if isinstance(entry.fact, GameResult))
    for game, entry in zip(league.played, recorded, strict=True):
        round_at(game.season, game.final, game.round).played.append(RecordedGame(game, entry))
    for fixture in sorted(league.fixtures.values(), key=lambda fixture: fixture.id):
        round_at(league.season, fixture.final, league.round_of(fixture)).planned.append(fixture)
    return [found[key] for key in sorted(found)]


def season_rounds(league: League, entries: Sequence[JournalEntry[Fact]]) -> list[Round]:
    """This season's rounds that have a game, in order."""
    return [each for each in rounds_of(league, entries) if each.season == league.season]


def round_name(league: League, number: int, final: bool = False) -> str:
    """One of this season's rounds, as in "Round 3 of 6" or "Season 2, the final"."""
    length = f" of {league.terms.rounds}" if number <= league.terms.rounds else ""
    name = "The final" if final else f"Round {number}{length}"
    return f"Season {league.season}, {name.lower()}" if league.season > 1 else name


def round_title(league: League, number: int, final: bool = False) -> str:
    """A round's name and date, as in "Round 3 of 6, 5 January 2027"."""
    name, day = round_name(league, number, final), day_in_words(league.terms.date_of(number))
    return f"{name}, {day}" if day else name


def title_at_stake(league: League, fixture: Fixture) -> str:
    """What a final decides, in sentences. Empty for any other game."""
    if not fixture.final:
        return ""
    first, second, *_ = (place for place in standings(league) if place.side.id in fixture.sides)
    if first.number == second.number:
        return "The winner takes the title. After a draw they share it, being level in the table."
    return f"The winner takes the title. A draw gives it to {first.side.name}, placed higher."


def overdue(league: League) -> list[Fixture]:
    """The planned games of rounds that the season has left behind."""
    reached = max((game.round for game in league.season_games), default=0)
    return [fixture for fixture in league.fixtures.values() if 0 < fixture.round < reached]


def next_fixture(league: League) -> Fixture | None:
    """The first of the earliest round's games that are still to be played. The overdue are last."""
    planned, late = league.fixtures.values(), overdue(league)
    return min(planned, key=lambda f: (f in late, f.final, league.round_of(f), f.id), default=None)


def bot_games(league: League) -> list[Fixture]:
    """The planned games in which every side is a bot, the earliest first."""
    planned = (f for f in league.fixtures.values() if all(league.side(s).bot for s in f.sides))
    return sorted(planned, key=lambda f: (f.final, league.round_of(f), f.id))


def last_round(league: League) -> int:
    """The round with which bots end a season. Without a set length, that is one round robin."""
    sides = len(league.active)
    return league.terms.rounds or max(sides if sides % 2 else sides - 1, league.rounds)


def games_left(league: League) -> int:
    """How many games remain to the end of the `last_round` and any final."""
    if league.ended:
        return 0
    if league.final or league.planned_final:
        return len(league.fixtures)
    unpaired = max(last_round(league) - league.next_round + 1, 0) * (len(league.active) // 2)
    return len(league.fixtures) + unpaired + (1 if league.terms.final else 0)


def cannot_play(league: League) -> str:
    """Why no game can be planned or recorded, as a sentence. Empty if one can."""
    if league.ended:
        return "The season has ended. Reopen it, or start the next."
    return "A game needs two sides." if len(league.active) < 2 else ""


def cannot_pair(league: League) -> str:
    """Why no round can be paired, as a sentence. Empty if one can."""
    if reason := cannot_play(league):
        return reason
    if league.final or league.planned_final:
        return "No round comes after the final."
    if 0 < league.terms.rounds < league.next_round:
        return f"The season has {counted(league.terms.rounds, 'round')}. Add more under Terms."
    return ""


def next_step(league: League) -> NextStep:
    """What the organiser should do now. A game that is overdue holds nothing up."""
    step, late = _step_of_the_round(league), overdue(league)
    if not late:
        return step
    what = f"{len(late)} games of earlier rounds are"
    if len(late) == 1:
        what = f"{fixtures.title(league, late[0])}, of round {late[0].round}, is"
    commands: tuple[SeasonCommand, ...] = (*step.commands, "play")
    advice = f"{step.advice} {what} still to play."
    return NextStep(step.title, advice, tuple(dict.fromkeys(commands)))


def _step_of_the_round(league: League) -> NextStep:
    terms = league.terms
    if league.ended:
        advice = f"No more games can be played. {title_in_words(league)}"
        return NextStep(f"Season {league.season} has ended", advice, ("begin", "reopen"))
    end: tuple[SeasonCommand, ...] = ("end",) if league.season_games else ()
    if (fixture := next_fixture(league)) and fixture not in overdue(league):
        number = league.round_of(fixture)
        left = sum(league.round_of(other) == number for other in league.fixtures.values())
        what = fixtures.title(league, fixture) if left == 1 else f"the {left} games that are left"
        advice = f"Play {what}, at {terms.limit_in(number)} points."
        bots: tuple[SeasonCommand, ...] = ("resolve",) if bot_games(league) else ()
        return NextStep(round_title(league, number, fixture.final), advice, (*bots, "play", *end))
    if league.final:
        winner = league.final.result.winner
        outcome = f"{league.side(winner).name} won it." if winner else "It was a draw."
        advice = f"{outcome} End the season to declare its champion."
        return NextStep("The final is over", advice, end)
    if len(league.active) < 2:
        return NextStep(f"Season {league.season}", "Add sides: a game needs two.", end)
    final: tuple[SeasonCommand, ...] = ("final",) if terms.final and end else ()
    if 0 < terms.rounds < league.next_round:
        advice = "End the season to declare its champion."
        if final:
            advice = "The top two now play a final for the title."
        return NextStep("The last round is over", advice, (*final, *end))
    number = league.next_round
    advice = f"Pair the sides that are here, to play at {terms.limit_in(number)} points."
    early = () if terms.rounds else final
    return NextStep(round_title(league, number), advice, ("pair", *early, *end))
