"""Letting the bot play one side of an assault, or both."""

from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault import battles, bot_strategy
from crusade_manager.games.asc.assault.engagement import Result
from crusade_manager.games.asc.assault.facts import Step, apply
from crusade_manager.games.asc.assault.moves import in_battle, to_act
from crusade_manager.games.asc.assault.state import Assault
from crusade_manager.games.asc.assault.turn import make_move
from crusade_manager.games.asc.assault.view import view_of
from crusade_manager.games.asc.entries import TYRANIDS, Side

Fight = Callable[[Assault], Result]
"""A function that fights a state's current battle."""
MOST_STEPS = 20_000
"""Where the bots give up. Only a pack whose decks leave no way to end can reach this."""


def bot_steps(state: Assault, bots: Collection[Side], fight: Fight | None = None) -> Iterator[Step]:
    """Yield each step until a person is needed or the assault is over.

    Without `fight`, a battle needs a person. `state` is left as it is.
    """
    state = state.copy()
    for _ in range(MOST_STEPS):
        if (side := to_act(state)) and side in bots:
            step = make_move(state, bot_strategy.choose(view_of(state, side), state.seed))
            if side == TYRANIDS:  # No person sees what this bot draws.
                step = replace(step, reveals=None)
        elif fight and in_battle(state):
            step = battles.conclude(state, fight(state))
        else:
            return
        apply(state, step)
        yield step
    raise Refusal("the bots cannot bring this assault to an end")
