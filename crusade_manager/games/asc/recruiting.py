"""The force cards of a random force, each with its weapons chosen."""

from random import Random

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.recruiting import ListStart, Recruit
from crusade_manager.games.asc.entries import ForceCard, Model, Role
from crusade_manager.games.asc.forces import COUNTERS, SET_OF_ROLE, side_of
from crusade_manager.games.asc.loadout import loadout_of

_WEIGHTS: dict[Role, float] = {
    "squad": 3,
    "hero": 0.5,
    "random-blip": 5,
    "mind-slaves": 1,
    "hybrid": 0.5,
}
_KITS = 2
"""How many sets of weapons are drawn for each card."""


def list_starts(catalogue: Catalogue, army: ArmyList, random: Random) -> list[ListStart]:
    """A start with each squad, so that heroes have someone to lead, and one with no unit.

    A faction with no cards of its own takes its side's. Tyranids of any faction may buy blips.
    """
    side = side_of(catalogue, army)
    cards = [
        card
        for card in catalogue.all(ForceCard)
        if card.side == side and (card.role == "random-blip" or loadout_of(catalogue, card).models)
    ]
    own = [card for card in cards if card.faction == army.faction]
    if own and all(card.role != "random-blip" for card in own):
        own += [card for card in cards if card.role == "random-blip"][:1]
    recruits = [_recruit(catalogue, card, random) for card in own or cards for _ in range(_KITS)]
    squads = [r for r in recruits if catalogue.get(r.unit.type, ForceCard).role == "squad"]
    after_one = tuple(replace(recruit, most=COUNTERS["squad"] - 1) for recruit in recruits)
    return [
        *(ListStart(army=add_unit(army, squad.unit), recruits=after_one) for squad in squads),
        ListStart(army=army, recruits=tuple(recruits), fewest=1, weight=0 if squads else 1),
    ]


def _recruit(catalogue: Catalogue, card: ForceCard, random: Random) -> Recruit:
    """A card with its weapons rolled for, or else chosen with a leaning to the usual ones."""
    if card.rolled:
        models = [random.choice(catalogue.among(card.rolled, Model))]
    else:
        models = [
            random.choice([choice.default, *choice.options.values()])
            for choice in loadout_of(catalogue, card).choices
            for _ in choice.chosen
        ]
    counter = SET_OF_ROLE[card.role]
    return Recruit(
        unit=Unit(type=card.id, gear=tuple(sorted(m.arms[0] for m in models if m.arms))),
        price=card.cost,
        weight=_WEIGHTS[card.role],
        usual=1 if card.role == "hero" else None,
        group=counter,
        most=COUNTERS[counter],
    )
