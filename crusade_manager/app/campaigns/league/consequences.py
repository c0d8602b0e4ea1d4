"""What recording the game on the post-game page would do, or why it cannot be recorded yet."""

from collections.abc import Sequence

from msgspec import Struct

from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.app.campaigns.league.rewards import EarnedAdvance
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.league import differences
from crusade_manager.league.facts import GameResult


class Consequences(Struct, frozen=True, kw_only=True):
    """All that the post-game page shows beside the result."""

    problem: str = ""
    """Why the game cannot be recorded yet."""
    needs_dice: bool = False
    advances: Sequence[EarnedAdvance] = ()
    changes: dict[str, list[str]] = {}
    """As `differences` gives them."""
    debts: Sequence[str] = ()
    """A sentence for each debt that a correction would leave."""
    doubt: str = ""
    """What is possible, but looks like a slip."""


def consequences(post_game: PostGameController) -> Consequences:
    waiting = [post_game.rolls(side, loss) for side, loss in post_game.untested()]
    if waiting:
        scars = sum(rolls.scar is not None for rolls in waiting)
        tests = len(waiting) - scars
        parts = [f"{counted(tests, 'survival test')} still to take."] if tests else []
        if scars:
            parts.append(f"{counted(scars, 'scar')} still to roll.")
        return Consequences(problem=" ".join(parts), needs_dice=True)
    try:
        game = post_game.settled()
        advances = [*post_game.advances(game)]
        before, after = post_game.campaign.journal, post_game.journal_with(game, advances)
    except Refusal as refusal:
        return Consequences(problem=refusal.sentence)
    return Consequences(
        advances=advances,
        changes=differences.journal_differences(before, after),
        debts=[*differences.new_debts(before.state, after.state)],
        doubt=_doubt(game),
    )


def _doubt(game: GameResult) -> str:
    best = max(game.sides, key=lambda result: result.vp)
    for result in game.sides:
        if result.side == game.winner and result.vp < best.vp and not game.allied:
            return f"{result.name} wins with fewer VP than {best.name}. Is every loss ticked?"
    return ""
