"""The type that a miniature's name, or the name of its photo's file, suggests."""

import re
from pathlib import PurePath

from crusade_manager.app.miniatures.game_shelf import with_type
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.miniatures import Miniature
from crusade_manager.core.type_names import types_within

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])")


def name_from_file(path: PurePath) -> str:
    """What to call a miniature after its photo's file."""
    return " ".join(path.stem.replace("_", " ").replace("%20", " ").split())


def types_in_name(edition: Edition, name: str, loosely: bool = False) -> list[Entry]:
    """The types that a name suggests, even if its words are run together, as in "OrkBoy3"."""
    return types_within(edition, _WORD_BREAK.sub(" ", name), loosely)


def suggested_types(editions: Editions, miniature: Miniature, game: str) -> list[Entry]:
    """The types in one game that a miniature's name suggests, or else its types in other games."""
    names = [miniature.name]
    for other, counts_as in miniature.counts_as.items():
        if other in editions.games:
            names.append(counts_as.catalogue(editions[other])[counts_as.model.type].name)
    found = (types_in_name(editions[game], name, loosely=True) for name in names)
    return next(filter(None, found), [])


def with_suggested_type(
    editions: Editions, miniature: Miniature, name: str, game: str = ""
) -> Miniature:
    """A miniature that has no type, with the one that `name` leaves in no doubt, if there is one.

    `game` is tried first. If the name could be several types there, the choice is the player's.
    """
    if miniature.counts_as:
        return miniature
    for each in sorted(editions.games, key=lambda each: each != game):
        match types_in_name(editions[each], name):
            case [troop]:
                return with_type(editions[each], miniature, troop.id)
            case [_, *_]:
                break
    return miniature
