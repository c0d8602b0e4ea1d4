"""The power that a psyker must have. It does not show on a miniature, so the shelf may lack it."""

from collections.abc import Mapping

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature


def with_needed_powers(
    edition: Edition, catalogue: Catalogue, shelf: Mapping[str, Miniature], choice: int = 0
) -> dict[str, Unit]:
    """The model of each psyker that may not go without a power and has none, given one, by its id.

    The power is one that suits its type, and `choice` says which.
    """
    models = {}
    for key, miniature in shelf.items():
        model = miniature.counts_as[edition.game.id].model
        if offered := edition.rules.needed_powers(catalogue, model):
            models[key] = replace(model, powers=(offered[choice % len(offered)],))
    return models
