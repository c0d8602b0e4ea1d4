"""Showing an assault, and letting the bots play it.

Until it is over, the Tyranids' secrets stay out of what is shown.
"""

import argparse
from collections.abc import Iterator

from crusade_manager.app.campaigns.assault import AssaultCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.words import counted, signed
from crusade_manager.games.asc.assault import wording
from crusade_manager.games.asc.assault.state import Assault, Member
from crusade_manager.games.asc.assault.victory import verdict_of
from crusade_manager.games.asc.assault.view import View, view_of
from crusade_manager.games.asc.entries import MARINES, SIDE_NAMES, TYRANIDS, Side


def terms(args: argparse.Namespace) -> dict[str, object]:
    """An assault has no terms to set, so this refuses a league's."""
    if args.rules not in (None, "book") or args.rounds is not None:
        raise Refusal("--rules and --rounds are for a league, and this game has an assault")
    return {}


def play(
    workspace: Workspace, campaign: AssaultCampaign, args: argparse.Namespace
) -> tuple[AssaultCampaign, list[str]]:
    """The `play` action: let the bots play the assault to its end."""
    from crusade_manager.app.campaigns.assault.battles import play_out

    with at(campaign.name):
        campaign = play_out(workspace, campaign, args.seed)
    return campaign, list(as_text(campaign))


def _public(state: Assault) -> View:
    """What anyone may see: the Marines' view until the assault is over, and then everything."""
    return view_of(state, TYRANIDS if verdict_of(state) else MARINES)


def as_json(campaign: AssaultCampaign) -> dict[str, object]:
    """The assault's progress, sides and battles, for `--json`."""
    view = _public(campaign.state)
    state, verdict = view.assault, view.verdict
    battles = [
        {
            "turn": fought.turn,
            "line": fought.line,
            "title": fought.title,
            "ending": fought.ending,
            "destroyed": fought.destroyed,
            "marines_lost": fought.marines_lost,
            "tyranids_lost": fought.tyranids_lost,
        }
        for fought in state.fought
    ]
    return {
        "limit": state.setup.size.marines,
        "games": len(state.fought),
        "turn": state.clock.turn,
        "step": state.clock.stage,
        "victory_level": state.setup.size.victory_level,
        "winner": state.forces[verdict.winner].name if verdict else None,
        "reason": verdict.reason if verdict else None,
        "sides": [_side_json(state, side) for side in state.forces],
        "vp_entries": [{"turn": s.turn, "reason": s.reason, "vp": s.vp} for s in state.ledger],
        "battles": battles,
    }


def _side_json(state: Assault, side: Side) -> dict[str, object]:
    won = sum(fought.won == (side == MARINES) for fought in state.fought)
    figures = [
        {
            "name": member.name,
            "status": _status(member),
            "counter": state.squads[counter].label,
            "box": state.boxes[counter],
            "effects": wording.status_labels(member),
        }
        for counter in state.counters(side)
        for member in state.roster_of(counter)
    ]
    return {
        "name": state.forces[side].name,
        "plays": side,
        "vp": state.vp if side == MARINES else 0,
        "won": won,
        "drawn": 0,
        "lost": len(state.fought) - won,
        "figures": figures,
    }


def _status(member: Member) -> str:
    return "dead" if member.condition.lost else "misses-next-game" if member.away else "ready"


def as_text(campaign: AssaultCampaign) -> Iterator[str]:
    """The lines that `show` prints: the battles, the Victory Points and each side's counters."""
    view = _public(campaign.state)
    state = view.assault
    yield f"{campaign.name}: {campaign.game.name}. {wording.summary(campaign.state)}"
    if view.verdict:
        yield view.verdict.reason
    if state.fought:
        yield "\nBattles"
    for f in state.fought:
        losses = f"{counted(f.marines_lost, 'Marine')} and {counted(f.tyranids_lost, 'Tyranid')}"
        yield f"  Turn {f.turn}, {f.title}: {wording.outcome_text(f).lower()}. {losses} lost."
    if state.ledger:
        yield "\nVictory Points"
    for score in state.ledger:
        yield f"  {signed(score.vp):>4}  {score.reason} (turn {score.turn})"
    for side, force in state.forces.items():
        yield f"\n{force.name} ({SIDE_NAMES[side]})"
        if not state.counters(side):
            yield "  Secret until the assault is over."
        for counter in state.counters(side):
            roll = state.roster_of(counter)
            place, left = wording.place_of(state, counter), len(state.members_of(counter))
            yield f"  {state.name_of(counter)}: {place}, {left} of {len(roll)}"
            standings = ((member.name, wording.status_text(state, member)) for member in roll)
            yield from (f"    {name}: {standing}" for name, standing in standings if standing)
