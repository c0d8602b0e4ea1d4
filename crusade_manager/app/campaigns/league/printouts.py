"""A league on paper and as a spreadsheet: its report, the sheets for its games, and its table."""

from collections.abc import Sequence
from pathlib import Path

from crusade_manager.app import printing
from crusade_manager.app.campaigns.league.recording import LeagueCampaign, context_of
from crusade_manager.app.printing import ListToPrint
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.sheet_parts import Omissions
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.exchange.files import write_bytes
from crusade_manager.league import report, rosters
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.briefing import briefing
from crusade_manager.league.facts import Fixture, SeasonBegun
from crusade_manager.league.standings import standings_table
from crusade_manager.league.state import League


def write_standings(league: League, path: Path) -> None:
    """Write the league table as CSV."""
    from crusade_manager.exchange.tables.spreadsheets import csv_bytes

    headers, rows = standings_table(league)
    write_bytes(path, csv_bytes([headers, *rows]))


def map_picture(workspace: Workspace, league: League) -> bytes:
    """The players' own picture of the league's map. Empty if there is none."""
    return workspace.blob(league.map.picture) if league.map and league.map.picture else b""


def print_report(
    workspace: Workspace, campaign: LeagueCampaign, paper: Paper, season: int = 0
) -> Printed:
    """The report of the present season or, as it stood when the next began, of an earlier one."""
    entries = campaign.journal.entries
    starts = [entry.number for entry in entries if isinstance(entry.fact, SeasonBegun)]
    before = starts[season - 1] if 0 < season <= len(starts) else None
    if before is not None:
        entries = [entry for entry in entries if entry.number < before]
    context = context_of(workspace, campaign, before)
    sheet = report.report(context, campaign.name, entries, map_picture(workspace, context.league))
    return printing.print_sheets([sheet], paper)


def games_to_print(
    workspace: Workspace, campaign: LeagueCampaign, games: Sequence[Fixture]
) -> list[ListToPrint]:
    """The mustered sides of each game, with their players. A game's first side has its slip."""
    context = context_of(workspace, campaign)
    lists = []
    for fixture in games:
        lineup = lineup_with_bots(context, fixture)
        slip = briefing(context, campaign.name, fixture, lineup)
        for place, army in enumerate(lineup.armies):
            side = context.league.side(fixture.sides[place])
            omitted = Omissions(problems=rosters.excused_codes(context, side, army))
            lists.append(ListToPrint(army, omitted, side.player, None if place else slip))
    return lists
