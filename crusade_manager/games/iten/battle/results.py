"""The result of a finished battle: who won, and what became of each figure."""

from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.setup import FigureResult, Result
from crusade_manager.games.iten.battle.cards import POSSESSED
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure, Verdict


def _is_lost_to_daemon(figure: Figure) -> bool:
    """Whether a daemon has left it for dead, or will: nothing else has taken it out first."""
    slain = figure.status == "out" and (figure.by > 0 or figure.host_slain)
    return figure.daemon > 0 and not slain


def result_of(position: Position, verdict: Verdict) -> Result:
    """The result that a verdict gives, with each figure's fate and each side's score."""
    kills = [f.by for f in position.figures if f.status == "out" and f.credit != NEUTRAL]
    fates = []
    for figure in position.figures:
        if figure.origin:
            lost = figure.status == "out" or figure.daemon > 0
            by = position.figure(figure.by).origin if lost and figure.by else None
            tags = (POSSESSED,) if _is_lost_to_daemon(figure) else ()
            fates.append(
                FigureResult(*figure.origin, figure.name, lost, kills.count(figure.id), by, tags)
            )
    scenario = position.scenario
    return Result(
        winner=verdict.winner,
        reason=verdict.reason,
        turns=position.state.turn,
        fates=tuple(fates),
        vp=tuple(scenario.vp(position, side, verdict) for side in position.sides),
        details={
            "goals": [scenario.goals(position, side, verdict) for side in position.sides],
            "defender": None if position.state.defender == NEUTRAL else position.state.defender,
        },
    )
