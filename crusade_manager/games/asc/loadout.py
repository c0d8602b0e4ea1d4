"""Which models a force card gives for the weapons that a list has chosen."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.games.asc.entries import ForceCard, Model
from crusade_manager.games.asc.profiles import Profile, profile_from


class Choice(Struct, frozen=True):
    """A weapon choice on a card, as a list has made it."""

    default: Model
    options: dict[str, Model]
    """The models that a list can select, by the id of the weapon that selects each."""
    chosen: tuple[Model, ...]
    """A model for each place that the choice has."""


class Loadout(Struct, frozen=True):
    """The models that a card gives for a list's weapons, and the weapons that found no place."""

    card: ForceCard
    models: tuple[Model, ...]
    profiles: tuple[Profile, ...]
    choices: tuple[Choice, ...]
    surplus: tuple[str, ...]
    """Weapons that the card offers, but not so many of."""
    foreign: tuple[str, ...]
    """Weapons that the card does not offer."""

    @property
    def arms(self) -> list[str]:
        """The ids of all that its models carry, with repeats."""
        return [armament for model in self.models for armament in model.arms]


def loadout_of(catalogue: Catalogue, card: ForceCard, gear: Sequence[str] = ()) -> Loadout:
    """Give a card's models the weapons in `gear`. Places that it leaves open take the default.

    `gear` may also name what is carried anyway.
    """
    unplaced, offered, choices = list(gear), set[str](), []
    for places, ids in ((card.trooper_count, card.troopers), (1, card.specialists)):
        if places and (candidates := catalogue.among(ids, Model)):
            choices.append(_choose(candidates, places, unplaced))
            offered.update(armament for model in candidates for armament in model.arms)
    models = (*catalogue.among(card.models, Model), *(m for c in choices for m in c.chosen))
    carried = Counter(armament for model in models for armament in model.arms)
    offered.update(carried)
    extra = Counter(gear) - carried
    surplus = tuple(i for i in extra if i in offered)
    foreign = tuple(i for i in extra if i not in offered)
    profiles = tuple(profile_from(catalogue, model) for model in models)
    return Loadout(card, models, profiles, tuple(choices), surplus, foreign)


def _choose(candidates: Sequence[Model], places: int, unplaced: list[str]) -> Choice:
    """Fill the places of one choice, and take the weapons that it uses out of `unplaced`."""
    default, options = candidates[0], dict[str, Model]()
    for model in candidates:
        if model.arms:
            options.setdefault(model.arms[0], model)
    swaps = [i for i in unplaced if options.get(i, default) is not default][:places]
    for armament in swaps:
        unplaced.remove(armament)
    kept = (default,) * (places - len(swaps))
    return Choice(default, options, (*kept, *(options[i] for i in swaps)))
