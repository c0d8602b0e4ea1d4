"""One figure's advance, from its two rolls to the result that its player keeps."""

from collections.abc import Callable
from typing import NamedTuple

from crusade_manager.app.campaigns.league.dice_entry import DiceEntry
from crusade_manager.core.errors import Refusal
from crusade_manager.league import experience
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.growth_facts import Advance
from crusade_manager.league.state import Figure, Side


class AdvanceController(NamedTuple):
    """An advance that is being taken. Whoever makes one stores its dice and its choice."""

    figure: Figure
    entry: DiceEntry[Advance]
    keep: Callable[[int], None]
    """Keeps the offered result that has this index."""
    kept: str = ""
    """The name of the result that was kept before, if the choice is being changed."""


def advance_entry(
    context: LeagueContext,
    side: Side,
    figure: Figure,
    dice: tuple[int, ...] = (),
    by_app: bool = False,
) -> DiceEntry[Advance]:
    """The dice for a figure's next advance. One that has been rolled already asks for none."""
    if not experience.advances_due(context.league, figure):
        raise Refusal(f"{figure.name} has no advance to take")
    return DiceEntry(
        lambda source: figure.offer or experience.roll_advance(source, context, side, figure),
        dice,
        by_app,
    )
