"""A list as it takes the field: every counter with its letter and the profile of each model."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.item_names import as_named
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.games.asc.entries import AssaultSize, Brood, Faction, ForceCard, Role, Side
from crusade_manager.games.asc.loadout import loadout_of
from crusade_manager.games.asc.profiles import Profile, profile_of

CounterSet = Literal["squad", "blip", "slave"]
COUNTERS: dict[CounterSet, int] = {"squad": 24, "blip": 16, "slave": 8}
"""How many counters each set has: squads A–X, Tyranid blips A–P and mind slave blips A–H."""
COUNTER_NOUNS: dict[CounterSet, str] = {
    "squad": "Squad",
    "blip": "Blip",
    "slave": "Mind slave blip",
}
SET_OF_ROLE: dict[Role, CounterSet] = {
    "squad": "squad",
    "hero": "squad",
    "random-blip": "blip",
    "mind-slaves": "slave",
    "hybrid": "slave",
}


class Squad(Struct, frozen=True, kw_only=True):
    """What one counter stands for: a squad, a hero, a Tyranid blip or a mind slave blip."""

    counter: CounterSet
    letter: str
    """A number, past the last counter of its set."""
    role: Role
    card: str
    """The id of its force card or, for a Tyranid blip, its brood."""
    type_name: str
    name: str
    """The player's name for it, or else its type's."""
    models: tuple[Profile, ...]
    unit: int = 0
    """The key of the list's unit that bought it. A Tyranid blip has none."""
    item_names: tuple[str, ...] = ()
    """The weapons that the player has named, each as "Rail rifle (Bolter)"."""
    names: tuple[str, ...] = ()
    """The player's names for its models, in their order. Read it with `member`."""

    def member(self, place: int) -> str:
        """The player's name for one of its models, counting from 0, or ""."""
        return self.names[place] if place < len(self.names) else ""

    @property
    def id(self) -> str:
        """Unique among both sides' counters: squad-A, blip-A, slave-A."""
        return f"{self.counter}-{self.letter}"

    @property
    def label(self) -> str:
        return f"{COUNTER_NOUNS[self.counter]} {self.letter}"

    @property
    def named_weapons(self) -> str:
        """A line on the weapons that the player has named, or "" if there are none."""
        return f"Modelled with: {', '.join(self.item_names)}" if self.item_names else ""

    @property
    def teleports(self) -> bool:
        """Whether it may use the hive ship's teleporter."""
        return self.role in ("random-blip", "hybrid")


class Force(Struct, frozen=True, kw_only=True):
    """One side's counters, as its list gives them."""

    name: str
    side: Side
    squads: tuple[Squad, ...] = ()
    """Space Marine squads and heroes."""
    blips: tuple[Squad, ...] = ()
    """All the Tyranid blips. Those that are not drawn make up the reinforcement pool."""
    bought_blips: int = 0
    """How many of `blips` are drawn at random before the assault."""
    slaves: tuple[Squad, ...] = ()
    """Mind slave squads and Hybrids."""

    @property
    def counters(self) -> tuple[Squad, ...]:
        return (*self.squads, *self.blips, *self.slaves)


def side_of(catalogue: Catalogue, army: ArmyList) -> Side:
    return catalogue.get(army.faction, Faction).side


def assault_size(catalogue: Catalogue, side: Side, limit: int) -> AssaultSize:
    """The size of assault that gives `side` the points nearest to `limit`; of two, the smaller."""
    sizes = catalogue.all(AssaultSize)
    return min(sizes, key=lambda size: (abs(size.limit(side) - limit), size.limit(side)))


def letter(counter: CounterSet, position: int) -> str:
    """What is written on the counter at `position` in its set, counting from 0."""
    return ascii_uppercase[position] if position < COUNTERS[counter] else str(position + 1)


def numbered_units(catalogue: Catalogue, army: ArmyList) -> Iterator[tuple[Unit, ForceCard, int]]:
    """Each unit with its card and the position, in its set, of the first counter that it takes."""
    taken: Counter[CounterSet] = Counter()
    for unit in army.units:
        card = catalogue.get(unit.type, ForceCard)
        yield unit, card, taken[SET_OF_ROLE[card.role]]
        taken[SET_OF_ROLE[card.role]] += unit.count


def broods_of(catalogue: Catalogue, army: ArmyList) -> list[Brood]:
    """What the Tyranid blips stand for: what the list names, made up to 16 by the usual mix."""
    broods = catalogue.among(army.options, Brood)
    known = catalogue.all(Brood)
    wanted = {brood.id: brood.usual - broods.count(brood) for brood in known}
    added: Counter[str] = Counter()
    for _ in range(COUNTERS["blip"] - len(broods)):
        added[max(wanted, key=lambda i: wanted[i] - added[i])] += 1
    return broods + [brood for brood in known for _ in range(added[brood.id])]


def force_of(catalogue: Catalogue, army: ArmyList) -> Force:
    """A list's counters, given out in its order. An illegal list still gives a whole force."""
    bought: dict[CounterSet, list[Squad]] = {"squad": [], "slave": []}
    bought_blips = 0
    for unit, card, first in numbered_units(catalogue, army):
        counter = SET_OF_ROLE[card.role]
        if counter == "blip":
            bought_blips += unit.count
            continue
        loadout = loadout_of(catalogue, card, unit.gear)
        named = (catalogue[i] for i in dict.fromkeys(loadout.arms) if i in unit.item_names)
        item_names = tuple(as_named(entry, unit.item_names).name for entry in named)
        models = loadout.profiles
        for number in range(unit.count):
            squad = _squad(card.role, first + number, card, models)
            names = unit.members[number * len(models) : (number + 1) * len(models)]
            squad = replace(
                squad, names=tuple(name.strip() for name in names), item_names=item_names
            )
            bought[counter].append(replace(squad, name=unit.name or card.name, unit=unit.key))
    side = side_of(catalogue, army)
    broods = broods_of(catalogue, army) if side == "tyranids" or bought_blips else []
    return Force(
        name=army.name,
        side=side,
        squads=tuple(bought["squad"]),
        blips=tuple(_blip(catalogue, brood, position) for position, brood in enumerate(broods)),
        bought_blips=bought_blips,
        slaves=tuple(bought["slave"]),
    )


def _blip(catalogue: Catalogue, brood: Brood, position: int) -> Squad:
    models = tuple(profile_of(catalogue, model) for model in brood.models)
    return _squad("random-blip", position, brood, models)


def _squad(role: Role, position: int, card: Entry, models: tuple[Profile, ...]) -> Squad:
    """The counter at `position` in its set, named after its force card or brood."""
    return Squad(
        counter=SET_OF_ROLE[role],
        letter=letter(SET_OF_ROLE[role], position),
        role=role,
        card=card.id,
        type_name=card.name,
        name=card.name,
        models=models,
    )
