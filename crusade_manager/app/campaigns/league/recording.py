"""A league's commands that need the library, the date or fresh dice, and its papers."""

import secrets
from collections.abc import Callable
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app import printing
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.store import Campaign
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import at
from crusade_manager.core.journal import Journal
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.exchange.files import read_toml, write_bytes
from crusade_manager.exchange.own_files.result_file import draft_from_table
from crusade_manager.exchange.own_files.result_warnings import warnings_about
from crusade_manager.league import fixtures, report, results, rosters
from crusade_manager.league.attendance import games_to_complete
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fact, Fixture, GameResult
from crusade_manager.league.fold import game_title
from crusade_manager.league.rules import LeagueRules
from crusade_manager.league.standings import HEADERS, standings
from crusade_manager.league.state import League

LeagueCampaign = Campaign[Fact, League]
LeagueJournal = Journal[Fact, League]


def context_of(
    workspace: Workspace, campaign: LeagueCampaign, before: int | None = None
) -> LeagueContext:
    """The league as it stands, or just before the entry with this number, with its rules."""
    assert isinstance(campaign.rules, LeagueRules)
    league = campaign.state if before is None else campaign.journal.state_before(before)
    return LeagueContext(league, campaign.rules.options, store.edition_of(workspace, campaign))


def roller(seed: int | None = None) -> Seeded:
    """Dice for the app to roll, fresh unless a seed is given."""
    return Seeded(secrets.randbits(64) if seed is None else seed, narrating=False)


def revised(campaign: LeagueCampaign, label: str, number: int, fact: Fact | None) -> LeagueJournal:
    """The journal with an entry corrected or, without a fact, voided.

    A figure that this brings back joins none of the games that were played without it.
    """
    old = campaign.journal
    new = old.void(label, number) if fact is None else old.correct(label, number, fact)
    return new.complete(label, games_to_complete(old.entries, new.entries, number))


def with_game(
    campaign: LeagueCampaign, game: GameResult, correcting: int | None = None
) -> LeagueJournal:
    """The journal with a settled game added, or in place of the entry with this number."""
    if correcting is not None:
        return revised(campaign, f"Correct {game_title(game)}", correcting, game)
    dated = replace(game, day=game.day or date.today().isoformat())
    return campaign.journal.add(game_title(game), dated)


def record_file(
    workspace: Workspace,
    campaign: LeagueCampaign,
    path: Path,
    seed: int | None = None,
    warn: Callable[[str], object] = lambda _: None,
) -> LeagueCampaign:
    """Record the game in a result file, rolling the survival tests that it leaves out.

    Once the game is stored, `warn` is told of anything in the file that looks like a slip.
    """
    table, context = read_toml(path), context_of(workspace, campaign)
    with at(path):
        draft = draft_from_table(table, context)
        longer = with_game(campaign, results.settle(context, draft, roller(seed)))
    earlier = [e.fact for e in campaign.journal.entries if isinstance(e.fact, GameResult)]
    stored = store.store(workspace, campaign, longer)
    for warning in warnings_about(table, draft, context, earlier):
        warn(warning)
    return stored


def write_standings(league: League, path: Path) -> None:
    """Write the league table as CSV."""
    from crusade_manager.exchange.tables.spreadsheets import csv_bytes

    write_bytes(path, csv_bytes([HEADERS, *(place.cells for place in standings(league))]))


def print_report(workspace: Workspace, campaign: LeagueCampaign, paper: Paper) -> Printed:
    chapters = chronicle(campaign.state, campaign.journal.history)
    sheet = report.report(context_of(workspace, campaign), campaign.name, chapters)
    return printing.print_sheets([sheet], paper)


def print_fixture(
    workspace: Workspace, campaign: LeagueCampaign, fixture: Fixture, layout: str, paper: Paper
) -> Printed:
    """The briefing, and then each mustered side in one of its game's layouts."""
    context = context_of(workspace, campaign)
    lineup = fixtures.lineup(context, fixture)
    excused = [
        rosters.excused_codes(context, context.league.side(side), army)
        for side, army in zip(fixture.sides, lineup.armies, strict=True)
    ]
    photos = miniatures.photos(workspace)
    sheets = printing.list_sheets(workspace.editions, lineup.armies, layout, photos, excused)
    return printing.print_sheets([report.briefing(context, campaign.name, lineup), *sheets], paper)
