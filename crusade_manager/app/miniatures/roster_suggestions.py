"""Legal lists from the miniatures of one roster, which were equipped for another game."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.miniatures.game_shelf import solo_list
from crusade_manager.app.miniatures.list_suggestions import Suggestions, suggest_lists
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit, change_unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.exchange.review.usual_kit import missing_kit

_SOUGHT = 20
_SHOWN = 5
_TYPICAL = 2
_COMMONEST = 2
_STAND_IN = "It is a stand-in: no type resembles it. You can add it in the builder."


class ShelvedRoster(Struct, frozen=True, kw_only=True):
    """Where a roster's models are on the shelf."""

    name: str
    game: str
    faction: str
    miniatures: frozenset[str]
    """Their ids."""
    stand_ins: frozenset[str]
    """The ids of those that no type resembles."""


def suggest_from_roster(
    edition: Edition,
    blank: ArmyList,
    shelf: Mapping[str, Miniature],
    roster: ShelvedRoster,
    seed: int = 0,
) -> Suggestions:
    """What `suggest_lists` gives once each miniature is refitted with gear that it may carry.

    Stand-ins are fielded only if no legal list can be made without them. Of lists that are as
    near the limit, its Leader and rank and file come first, and then those with most figures.
    """
    models = {key: _refitted(edition, miniature) for key, miniature in shelf.items()}
    refitted = {key: replace(shelf[key], model=model) for key, model in models.items()}
    resembling = {key: m for key, m in refitted.items() if key not in roster.stand_ins}
    found = suggest_lists(edition, blank, resembling, _SOUGHT, seed)
    if found.suggestions:
        found = replace(found, left_out=found.left_out | dict.fromkeys(roster.stand_ins, _STAND_IN))
    elif len(resembling) < len(refitted):
        found = suggest_lists(edition, blank, refitted, _SOUGHT, seed)
    typical = suggest_lists(
        edition, blank, _leader_and_commonest(edition, resembling), _TYPICAL, seed
    )
    others = sorted(found.suggestions, key=lambda each: -each.priced.figures)
    ranked = [*typical.suggestions, *(each for each in others if each not in typical.suggestions)]
    ranked.sort(key=lambda each: -each.priced.total)
    return replace(found, suggestions=tuple(ranked[:_SHOWN]), models=models | found.models)


def _leader_and_commonest(edition: Edition, shelf: Mapping[str, Miniature]) -> dict[str, Miniature]:
    """The dearest miniature that may lead, and those of the commonest types that may not."""
    alone = {key: edition.price(solo_list(edition, m)) for key, m in shelf.items()}
    leaders = {key: priced.total for key, priced in alone.items() if priced.units[-1].leads}
    types = {key: m.model.type for key, m in shelf.items() if m.model and key not in leaders}
    numbers = Counter(troop for key, troop in types.items() for _ in range(shelf[key].count))
    common = dict(numbers.most_common(_COMMONEST))
    leader = max(leaders, key=lambda key: leaders[key], default="")
    return {key: m for key, m in shelf.items() if key == leader or types.get(key) in common}


def _refitted(edition: Edition, miniature: Miniature) -> Unit:
    """A miniature's model without the gear that its type may not carry.

    If that leaves it with no armour or no weapon, or without one that it must have, it takes its
    type's usual ones.
    """
    army = solo_list(edition, miniature)
    unit, catalogue = army.units[-1], edition.catalogue_for(army)
    groups = edition.rules.unit_form(catalogue, army, unit).groups
    barred = {option.id for group in groups for option in group.options if option.barred}
    kept = [item for item in unit.gear if item not in barred]
    lacking = missing_kit(edition, unit.type, [catalogue.kind_of(catalogue[i]).key for i in kept])
    fitted = (*kept, *(entry.id for entry in lacking))
    usual = tuple(entry.id for entry in missing_kit(edition, unit.type, []))

    def faults(gear: tuple[str, ...]) -> int:
        return len(edition.price(change_unit(army, unit.key, gear=gear)).problems)

    gear = usual if usual and faults(usual) < faults(fitted) else fitted
    return replace(miniature.counts_as[edition.game.id].model, gear=gear)
