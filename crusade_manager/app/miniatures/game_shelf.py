"""The shelf as one game sees it: each miniature with its type there, and how many it makes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.miniatures import CountsAs, Miniature, with_model
from crusade_manager.core.type_names import counterpart
from crusade_manager.core.words import times


def in_game(editions: Editions, miniature: Miniature, game: str) -> Miniature:
    """The miniature as if `game` were its only one. It is for reading, and is never stored.

    Its count is in that game's units: twelve figures make two squads of five, and four make none.
    """
    if game == miniature.game:
        return miniature
    counts_as, count = miniature.other_games.get(game), miniature.count
    if counts_as is None:
        return replace(miniature, game=game, model=None, own={}, other_games={})
    if miniature.model and miniature.game in editions.games:
        count *= figures_in(editions[miniature.game], miniature.counts_as[miniature.game])
    count //= figures_in(editions[game], counts_as)
    return replace(
        miniature, game=game, model=counts_as.model, own=counts_as.own, other_games={}, count=count
    )


def in_faction(edition: Edition, miniature: Miniature, faction: str) -> Miniature:
    """What `in_game` gives, with the type that it is in a faction, such as a copy of its own."""
    model = miniature.model
    if model is None or (troop := counterpart(edition, model.type, faction)) == model.type:
        return miniature
    if model.type in edition.catalogue and miniature.name == edition.catalogue[model.type].name:
        miniature = replace(miniature, name=edition.catalogue[troop].name)
    return replace(miniature, model=replace(model, type=troop))


def game_shelf(
    editions: Editions, shelf: Mapping[str, Miniature], game: str, faction: str = ""
) -> dict[str, Miniature]:
    """The miniatures that have a type in a game, each as `in_game` and `in_faction` give it."""
    typed = ((key, m) for key, m in shelf.items() if game in m.counts_as)
    found = {key: in_game(editions, miniature, game) for key, miniature in typed}
    return (
        {k: in_faction(editions[game], m, faction) for k, m in found.items()} if faction else found
    )


def figures_in(edition: Edition, counts_as: CountsAs) -> int:
    """How many models one of these is: 5 for a squad of five, and 1 for a figure or a vehicle."""
    return _figures_in(edition, msgspec.json.encode(counts_as))


@lru_cache(maxsize=8192)
def _figures_in(edition: Edition, counts_as: bytes) -> int:
    found = msgspec.json.decode(counts_as, type=CountsAs)
    alone = Miniature(name="", game=edition.game.id, model=found.model, own=found.own)
    return max(edition.price(solo_list(edition, alone)).units[-1].figures, 1)


def with_lost_entries(
    edition: Edition, army: ArmyList, miniatures: Iterable[Miniature]
) -> ArmyList:
    """The list with its own copy of each entry that the miniatures need and no pack has now."""
    in_this_game = filter(None, (miniature.counts_as.get(army.game) for miniature in miniatures))
    return edition.with_entries(army, *(counts_as.own for counts_as in in_this_game))


def solo_list(edition: Edition, miniature: Miniature) -> ArmyList:
    """A list of the miniature alone, in its type's own faction, by which to price and edit it."""
    model = miniature.counts_as[edition.game.id].model
    bare = ArmyList(game=edition.game.id, name="", faction="", limit=0)
    army = with_lost_entries(edition, bare, [miniature])
    catalogue = edition.catalogue_for(army)
    factions = edition.rules.factions_of(catalogue[model.type])
    faction = factions[0] if factions else catalogue.in_slot("faction")[0].id
    army = replace(edition.rules.new_list(catalogue, miniature.name, faction), carried=army.carried)
    return add_unit(army, model)


def usual_unit(edition: Edition, catalogue: Catalogue, troop: str) -> Unit:
    """A unit of this type as the builder would add it."""
    bare = Unit(type=troop)
    army = solo_list(edition, with_model(Miniature(name=""), edition, catalogue, bare))
    offers = edition.rules.offers(edition.catalogue_for(army), army)
    return next((offer.unit for offer in offers if offer.unit.type == troop), bare)


def with_type(edition: Edition, miniature: Miniature, troop: str) -> Miniature:
    """The miniature with another type in one game.

    It keeps what is ticked on it there or, with nothing ticked, gets the type's usual gear. If it
    had no name but its type's, it takes the new type's.
    """
    old = miniature.counts_as.get(edition.game.id)
    catalogue = old.catalogue(edition) if old else edition.catalogue
    unit = usual_unit(edition, catalogue, troop)
    if old and old.model != usual_unit(edition, catalogue, old.model.type):
        unit = replace(old.model, type=troop, profile={})
    is_first = edition.game.id == miniature.game
    if not miniature.name or (
        old and is_first and miniature.name == catalogue[old.model.type].name
    ):
        miniature = replace(miniature, name=catalogue[troop].name)
    return with_model(miniature, edition, catalogue, unit)


def caption(editions: Editions, miniature: Miniature, game: str = "") -> str:
    """One line on what a miniature is in a game, or else in its first.

    The type is left out where the name says it.
    """
    game = game or next(iter(miniature.counts_as), "")
    counts_as = miniature.counts_as.get(game)
    if counts_as is None or game not in editions.games:
        return "No type in this game" if miniature.counts_as else "No type yet"
    kept = tuple((t["id"], t["name"]) for tables in counts_as.own.values() for t in tables)
    ids = (counts_as.model.type, *counts_as.model.gear)
    return _caption(editions[game].catalogue, miniature.name, ids, kept)


@lru_cache(maxsize=8192)
def _caption(
    catalogue: Catalogue, name: str, ids: tuple[str, ...], kept: tuple[tuple[str, str], ...]
) -> str:
    troop, *gear = (catalogue[i].name if i in catalogue else dict(kept).get(i, i) for i in ids)
    carried = ", ".join(times(count, item) for item, count in Counter(gear).items())
    return " · ".join(filter(None, ("" if troop == name else troop, carried))) or troop
