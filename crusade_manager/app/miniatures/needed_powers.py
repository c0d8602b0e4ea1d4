"""The power that a psyker must have. It does not show on a miniature, so the shelf may lack it."""

from msgspec.structs import replace

from crusade_manager.app.miniatures.game_shelf import solo_list
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature

NEEDS_POWER = "needs-power"
"""The code of the problem by which a game says that a psyker has too few."""


def with_needed_power(edition: Edition, miniature: Miniature, choice: int = 0) -> Unit:
    """A miniature's model in this game, with a power if it may not go without one.

    The power is one of the cheapest that it may take, and `choice` says which.
    """
    model = miniature.counts_as[edition.game.id].model
    if model.powers:
        return model
    army = solo_list(edition, miniature)
    if all(problem.code != NEEDS_POWER for problem in edition.price(army).problems):
        return model
    form = edition.rules.unit_form(edition.catalogue_for(army), army, army.units[-1])
    powers = [o for g in form.groups if g.slot == "powers" for o in g.options if not o.barred]
    least = min((power.price or 0 for power in powers), default=0)
    cheapest = [power.id for power in powers if (power.price or 0) == least]
    return replace(model, powers=(cheapest[choice % len(cheapest)],)) if cheapest else model
