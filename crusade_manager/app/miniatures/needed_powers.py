"""The power that a psyker must have. It does not show on a miniature, so the shelf may lack it."""

from collections.abc import Mapping

from msgspec.structs import replace

from crusade_manager.app.miniatures.game_shelf import solo_list
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature

NEEDS_POWER = "needs-power"
"""The code of the problem by which a game says that a psyker has too few."""


def with_needed_powers(
    edition: Edition, shelf: Mapping[str, Miniature], choice: int = 0
) -> dict[str, Unit]:
    """The model of each psyker that may not go without a power and has none, given one, by its id.

    The power is one of the cheapest that its type may take, and `choice` says which.
    """
    powers: dict[str, list[str]] = {}
    models = {}
    for key, miniature in shelf.items():
        model = miniature.counts_as[edition.game.id].model
        if model.powers:
            continue
        if model.type not in powers:
            powers[model.type] = _cheapest_needed(edition, miniature)
        if offered := powers[model.type]:
            models[key] = replace(model, powers=(offered[choice % len(offered)],))
    return models


def _cheapest_needed(edition: Edition, miniature: Miniature) -> list[str]:
    """The ids of the cheapest powers that a miniature may take, or none if it needs none."""
    army = solo_list(edition, miniature)
    if all(problem.code != NEEDS_POWER for problem in edition.price(army).problems):
        return []
    form = edition.rules.unit_form(edition.catalogue_for(army), army, army.units[-1])
    powers = [o for g in form.groups if g.slot == "powers" for o in g.options if not o.barred]
    least = min((power.price or 0 for power in powers), default=0)
    return [power.id for power in powers if (power.price or 0) == least]
