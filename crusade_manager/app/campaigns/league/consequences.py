"""What recording the game on the post-game page would do, or why it cannot be recorded yet."""

from collections.abc import Sequence

from msgspec import Struct

from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.app.campaigns.league.rewards import EarnedAdvance
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.league import chronicle


class Consequences(Struct, frozen=True, kw_only=True):
    """All that the post-game page shows beside the result."""

    problem: str = ""
    """Why the game cannot be recorded yet."""
    needs_dice: bool = False
    advances: Sequence[EarnedAdvance] = ()
    changes: dict[str, list[str]] = {}
    """As `chronicle.differences` gives them."""
    debts: Sequence[str] = ()
    """A sentence for each debt that a correction would leave."""


def consequences(post_game: PostGameController) -> Consequences:
    waiting = [post_game.rolls(side, loss) for side, loss in post_game.untested()]
    if waiting:
        scars = sum(rolls.scar is not None for rolls in waiting)
        tests = len(waiting) - scars
        parts = [f"{counted(tests, 'survival test')} still to take."] if tests else []
        if scars:
            parts.append(f"{counted(scars, 'scar')} still to roll.")
        return Consequences(problem=" ".join(parts), needs_dice=True)
    advances: list[EarnedAdvance] = []
    try:
        game = post_game.settled()
        advances = [*post_game.advances(game)]
        before, after = post_game.campaign.state, post_game.journal_with(game, advances).state
    except Refusal as refusal:
        unfinished = any(advance.unfinished for advance in advances)
        return Consequences(problem=refusal.sentence, needs_dice=unfinished, advances=advances)
    debts = [
        f"{side.name}: {debt}."
        for side in after.sides.values()
        for debt in chronicle.new_debts(before.side(side.id), side)
    ]
    changes = chronicle.differences(before, after)
    return Consequences(advances=advances, changes=changes, debts=debts)
