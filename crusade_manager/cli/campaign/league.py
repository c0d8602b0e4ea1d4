"""Showing a league, and recording its games."""

import argparse
import sys
from collections.abc import Iterator

from msgspec.structs import asdict

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import at
from crusade_manager.core.fields import whole_number
from crusade_manager.core.words import counted, listed, points
from crusade_manager.league import season
from crusade_manager.league.chronicle import game_lines
from crusade_manager.league.experience import advances_due
from crusade_manager.league.facts import FATES, MAX_ROUNDS
from crusade_manager.league.growth_facts import Advance
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.report import SHORT_HEADERS
from crusade_manager.league.standings import (
    Standing,
    champions,
    standings,
    standings_table,
    summary,
    tie_breaks,
    title_in_words,
)
from crusade_manager.league.state import League, PlayedGame


def terms(args: argparse.Namespace) -> dict[str, object]:
    """The terms that `--rules` and `--rounds` give a new league."""
    with at("--rounds"):
        rounds = 0 if args.rounds is None else whole_number(args.rounds, 1, MAX_ROUNDS)
    return {"growth_terms": RULE_SETS[args.rules or "book"].terms, "rounds": rounds}


def page(
    workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace
) -> tuple[LeagueCampaign, list[str]]:
    """The `page` action: write the season as one page for a phone."""
    from crusade_manager.app.campaigns.league.sharing import LeagueSharing

    shared = LeagueSharing(workspace, campaign).page(args.photos)
    shared.save(args.output)
    wrote = f"Wrote the page of {campaign.name} to {args.output} ({shared.size})."
    return campaign, [f"{wrote} {shared.notice}".strip()]


def record(
    workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace
) -> tuple[LeagueCampaign, list[str]]:
    """The `record` action: add the game in a result file, and tell how it went."""

    def warn(warning: str) -> None:
        print(f"{args.result}: warning: {warning}.", file=sys.stderr)

    length = len(campaign.journal.lines)
    campaign = recording.record_file(workspace, campaign, args.result, args.seed, warn)
    game = campaign.state.played[-1].result
    title = f"Recorded game {campaign.state.last_game}, {game.title}"
    new = (entry.fact for entry in campaign.journal.entries if entry.number >= length)
    advances = (
        f"{fact.name} takes an advance. {fact.offered[fact.kept].line}."
        for fact in new
        if isinstance(fact, Advance) and fact.kept is not None
    )
    return campaign, [title, *game_lines(campaign.state, game), *advances]


def end(
    workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace
) -> tuple[LeagueCampaign, list[str]]:
    """The `end` action: end the season, and tell who has won what."""
    with at(campaign.name):
        longer = campaign.journal.add("End the season", season.end_fact(campaign.state))
    league = longer.state
    lines = [title_in_words(league), *(award.line for award in season.awards(league))]
    if unplayed := len(campaign.state.fixtures):
        lines.append(f"This called off {counted(unplayed, 'planned game')}.")
    return store.store(workspace, campaign, longer), lines


def as_json(campaign: LeagueCampaign) -> dict[str, object]:
    """The standings and every side's figures, for `--json`."""
    state = campaign.state
    sides = [_side_json(state, place) for place in standings(state)]
    winners = [side.name for side in champions(state) if state.ended]
    return {
        "limit": state.terms.limit,
        "games": state.games,
        "rules": state.terms.growth_terms.rules,
        "season": state.season,
        "rounds": state.terms.rounds,
        "ended": state.ended,
        "champion": winners[0] if len(winners) == 1 else None,
        "champions": winners,
        "awards": [asdict(award) for award in season.awards(state) if state.ended],
        "results": [_result_json(state, game) for game in state.played],
        "sides": sides,
    }


def _result_json(state: League, game: PlayedGame) -> dict[str, object]:
    winner = game.result.winner
    return {
        "season": game.season,
        "round": game.round,
        "final": game.final,
        "sides": [state.side(result.side).name for result in game.result.sides],
        "winner": state.side(winner).name if winner else None,
        "attacker": state.side(game.result.attacker).name if game.result.attacker else None,
        "territory": game.result.territory_name or None,
    }


def _side_json(state: League, place: Standing) -> dict[str, object]:
    side = place.side
    leader = side.acting_leader
    figures = [
        {
            "name": figure.name,
            "type": figure.enlisted.type_name,
            "status": figure.status,
            "points": figure.points,
            "leads": figure.key == leader,
            "games": figure.games,
            "kills": figure.kills,
            "wounds": figure.wounds,
            "xp": figure.xp,
            "advances": figure.marks_named("advance"),
            "advances_due": advances_due(state, figure),
            "scars": figure.marks_named("scar"),
            "captor": state.side(figure.captor).name if figure.captor else None,
        }
        for figure in sorted(side.figures, key=lambda figure: figure.key)
    ]
    return {
        "name": side.name,
        "player": side.player,
        "bot": side.bot,
        "place": place.number,
        "points": place.points,
        "vp": side.vp,
        "won": side.won,
        "drawn": side.drawn,
        "lost": side.lost,
        "byes": side.byes,
        "value": side.value,
        "budget": state.budget(side),
        "treasury": side.treasury,
        "territories": [territory.name for territory in state.territories_of(side.id)],
        "stash": [item.name for item in side.stash],
        "retired": side.retired,
        "figures": figures,
    }


def as_text(campaign: LeagueCampaign) -> Iterator[str]:
    """The lines that `show` prints: the table, and then each side's figures."""
    state, growth = campaign.state, campaign.state.terms.growth_terms
    yield f"{campaign.name}: {campaign.game.name}. {summary(state)}"
    places = standings(state)
    if not places:
        return
    rows = [SHORT_HEADERS, *(place.cells for place in places)]
    if state.on_map:
        headers, cells = standings_table(state, SHORT_HEADERS)
        rows = [headers, *cells]
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    aligns = ["<" if isinstance(cell, str) else ">" for cell in rows[1]]
    yield ""
    for row in rows:
        yield "  ".join(f"{c:{a}{w}}" for c, a, w in zip(row, aligns, widths, strict=True))
    yield tie_breaks(state)
    for side in (place.side for place in places):
        means = f"{side.value} of {state.budget(side)} points"
        if growth.treasury:
            means = f"{side.value} points, and {points(side.treasury)} in its treasury"
        yield f"\n{side.marked_name}, {means}"
        if held := state.territories_of(side.id):
            yield f"  It holds {listed(territory.name for territory in held)}."
        leader = side.acting_leader
        for f in side.figures:
            tally = [counted(f.games, "game"), counted(f.kills, "kill"), counted(f.wounds, "wound")]
            if growth.experience:
                tally.append(f"{f.xp} experience")
            tally += (mark.name for mark in f.marks)
            status = "captive" if f.captor else FATES[f.status].lower()
            status += ", leads" if f.key == leader else ""
            yield f"  {f.name}: {status} ({', '.join(tally)})"
