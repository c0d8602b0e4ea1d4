"""The one figure that a side honours after a game."""

from collections import Counter

from msgspec.structs import replace

from crusade_manager.league import results
from crusade_manager.league.facts import GameResult, SideResult
from crusade_manager.league.participants import who_fought
from crusade_manager.league.state import Figure, League


def honourable(league: League, result: SideResult) -> list[Figure]:
    """The figures whom a side may honour. Nobody, where an honour brings no experience."""
    terms, side = league.terms.growth_terms, league.side(result.side)
    if not terms.has_honours:
        return []
    fought = map(side.figure, who_fought(side, replace(result, fought=None)))
    return [figure for figure in fought if not figure.enlisted.vehicle]


def suggested_honour(league: League, game: GameResult, result: SideResult) -> int:
    """The key of the side's survivor with the most kills in a game, or 0 if it has no survivor.

    Among equals it is the least experienced, so that the honour goes round.
    """
    lost = {loss.figure for loss in result.losses}
    kills = Counter(
        loss.by_figure
        for other in game.sides
        for loss in other.losses
        if results.scoring_side(game, other, loss) == result.side
    )
    survivors = (figure for figure in honourable(league, result) if figure.key not in lost)
    best = max(survivors, key=lambda figure: (kills[figure.key], -figure.xp), default=None)
    return best.key if best else 0
