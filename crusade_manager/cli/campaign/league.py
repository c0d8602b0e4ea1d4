"""Showing a league, and recording its games."""

import argparse
import sys
from collections.abc import Iterator

from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.words import counted
from crusade_manager.league.chronicle import game_lines
from crusade_manager.league.facts import FATES, GameResult
from crusade_manager.league.fold import game_title
from crusade_manager.league.report import SHORT_HEADERS
from crusade_manager.league.standings import TIE_BREAKS, Standing, standings, summary
from crusade_manager.league.state import League


def record(
    workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace
) -> tuple[LeagueCampaign, list[str]]:
    """The `record` action: add the game in a result file, and tell how it went."""

    def warn(warning: str) -> None:
        print(f"{args.result}: warning: {warning}.", file=sys.stderr)

    campaign = recording.record_file(workspace, campaign, args.result, args.seed, warn)
    game = campaign.journal.entries[-1].fact
    assert isinstance(game, GameResult)
    title = f"Recorded game {campaign.state.games}, {game_title(game)}"
    return campaign, [title, *game_lines(game)]


def as_json(campaign: LeagueCampaign) -> dict[str, object]:
    """The standings and every side's figures, for `--json`."""
    state = campaign.state
    sides = [_side_json(state, place) for place in standings(state)]
    return {"limit": state.terms.limit, "games": state.games, "sides": sides}


def _side_json(state: League, place: Standing) -> dict[str, object]:
    side = place.side
    leader = side.acting_leader
    figures = [
        {
            "name": figure.name,
            "type": figure.enlisted.type_name,
            "status": figure.status,
            "points": figure.enlisted.points,
            "leads": figure.key == leader,
            "games": figure.games,
            "kills": figure.kills,
            "wounds": figure.wounds,
        }
        for figure in sorted(side.figures, key=lambda figure: figure.key)
    ]
    return {
        "name": side.name,
        "player": side.player,
        "place": place.number,
        "points": place.points,
        "vp": side.vp,
        "won": side.won,
        "drawn": side.drawn,
        "lost": side.lost,
        "byes": side.byes,
        "value": side.value,
        "budget": state.budget(side),
        "retired": side.retired,
        "figures": figures,
    }


def as_text(campaign: LeagueCampaign) -> Iterator[str]:
    """The lines that `show` prints: the table, and then each side's figures."""
    state = campaign.state
    yield f"{campaign.name}: {campaign.game.name}. {summary(state)}"
    places = standings(state)
    if not places:
        return
    rows = [SHORT_HEADERS, *(place.cells for place in places)]
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    aligns = ["<" if isinstance(cell, str) else ">" for cell in rows[1]]
    yield ""
    for row in rows:
        yield "  ".join(f"{c:{a}{w}}" for c, a, w in zip(row, aligns, widths, strict=True))
    yield TIE_BREAKS
    for side in (place.side for place in places):
        yield f"\n{side.name}, {side.value} of {state.budget(side)} points"
        leader = side.acting_leader
        for f in side.figures:
            tally = (counted(f.games, "game"), counted(f.kills, "kill"), counted(f.wounds, "wound"))
            status = FATES[f.status].lower() + (", leads" if f.key == leader else "")
            yield f"  {f.name}: {status} ({', '.join(tally)})"
