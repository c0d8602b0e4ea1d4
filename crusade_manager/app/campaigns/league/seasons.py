"""A league's commands for its seasons: previewing a round, the final, ending and beginning."""

from collections.abc import Collection

from msgspec import Struct

from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import counted, listed
from crusade_manager.league import conquest, fixtures, rounds, season, underdog
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import (
    Cancelled,
    Fact,
    Fixture,
    GameResult,
    SeasonBegun,
    SeasonEnded,
)
from crusade_manager.league.state import League, LeagueJournal, Side


class ProposedGame(Struct, frozen=True):
    """One game of a round that has not been paired yet."""

    sides: tuple[Side, ...]
    meetings: int
    """The games that its sides have against each other already. With any, it is a rematch."""
    stake: conquest.Stake
    balances: tuple[underdog.Balance, ...]
    """One for each side, with its usual muster."""

    @property
    def strengths(self) -> str:
        """What each side can field, and which is the underdog, in sentences."""
        fielded = f"They field {' and '.join(str(each.own) for each in self.balances)} points."
        pairs = zip(self.sides, self.balances, strict=True)
        weaker = (f"{side.name} is the underdog." for side, each in pairs if each.shortfall)
        return " ".join((fielded, *weaker))


def proposed_round(
    context: LeagueContext, system: fixtures.PairingSystem, absent: Collection[int]
) -> tuple[list[ProposedGame], Side | None]:
    """The games that pairing would plan, and the side that would have the bye."""
    league = context.league
    paired = fixtures.pair_round(league, system, absent)
    games = [
        ProposedGame(
            tuple(map(league.side, f.sides)),
            fixtures.meetings(league, *f.sides),
            conquest.stake_of(league, f),
            _balances(context, f),
        )
        for f in paired.fixtures
    ]
    return games, league.sides.get(paired.bye)


def _balances(context: LeagueContext, fixture: Fixture) -> tuple[underdog.Balance, ...]:
    musters = lineup_with_bots(context, fixture).musters
    return tuple(underdog.balances(context, fixture, musters).values())


def plan_final(controller: LeagueController) -> Fixture:
    final = season.final_fixture(controller.league)
    controller.add("Plan the final", final)
    return final


def end_season(controller: LeagueController) -> None:
    controller.add("End the season", season.end_fact(controller.league))


def ending_warning(league: League) -> str:
    """What ending the season now would leave unplayed, in sentences. Empty if nothing."""
    lines = season.unplayed(league)
    if (league.terms.final or league.planned_final) and not league.final:
        lines.append("The final has not been played, so the table decides the title.")
    if league.fixtures:
        lines.append("Ending the season calls off whatever is planned.")
    return " ".join(lines)


def reopened(controller: LeagueController) -> LeagueJournal:
    """The journal with the end of the present season voided, and all that was done since kept."""
    entries = reversed(controller.campaign.journal.entries)
    end = next(entry for entry in entries if isinstance(entry.fact, SeasonEnded))
    return recording.revised(controller.campaign, "Reopen the season", end.number, None)


def ways_to_toggle_void(
    controller: LeagueController, label: str, entry: JournalEntry[Fact]
) -> dict[str, LeagueJournal]:
    """The journal with an entry voided or restored, by the name of each way to do that.

    A game that was planned is played again, or struck off. The usual way comes first: to strike it
    off once a later round has been played.
    """
    fact = entry.fact
    longer = recording.revised(
        controller.campaign, label, entry.number, fact if entry.voided else None
    )
    fixture = longer.state.fixtures.get(fact.fixture) if isinstance(fact, GameResult) else None
    if fixture is None:
        return {label: longer}
    cancel = f"Cancel {fixtures.title(longer.state, fixture)}", Cancelled(fixture=fixture.id)
    ways = [("Play it again", longer), ("Strike it off", longer.also([cancel]))]
    return dict(reversed(ways) if fixture in rounds.overdue(longer.state) else ways)


def fit_in_words(league: League, going_on: Collection[int], limit: int) -> str:
    """Who retires, and whether these sides can field all their living within a limit."""
    fit = "Every side that goes on can field all of its figures."
    if over := [side for side in map(league.side, going_on) if side.value > limit]:
        fit = f"At {limit} points, {_named(over)} will have to leave figures on the bench."
    leaving = [side for side in league.active if side.id not in going_on]
    return f"{_named(leaving)} will retire. {fit}" if leaving else fit


def _named(sides: Collection[Side]) -> str:
    return listed(side.name for side in sides) if len(sides) < 4 else counted(len(sides), "side")


def begin_season(
    controller: LeagueController,
    limit: int,
    rounds: int,
    going_on: Collection[int],
    keep_owners: bool = False,
) -> None:
    """Begin the next season. The sides that do not go on retire."""
    league = controller.league
    leaving = tuple(side.id for side in league.active if side.id not in going_on)
    fact = SeasonBegun(limit=limit, rounds=rounds, leaving=leaving, keep_owners=keep_owners)
    controller.add(f"Start season {league.season + 1}", fact)
