"""What a battle's setup settles: the ship, each figure's card, and the position at the start."""

from functools import cache, lru_cache, partial

from msgspec import Struct

from crusade_manager.battle.setup import Setup
from crusade_manager.core.dice import Seeded
from crusade_manager.games.asc.assault.engagement import (
    Combatant,
    Condition,
    Party,
    Tile,
    model_tag,
)
from crusade_manager.games.asc.assault.layout import hidden_layout
from crusade_manager.games.asc.battle.kits import ASSASSINATOR, BLIP, Gun, kit_of
from crusade_manager.games.asc.battle.scenarios import (
    catalogue_for,
    engagement_of,
    held_back_in,
    options_of,
)
from crusade_manager.games.asc.battle.squares import squares_of
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure, Organ, State, Where
from crusade_manager.games.asc.combat.shooting import Target, object_target
from crusade_manager.games.asc.entries import Object, Weapon
from crusade_manager.games.asc.profiles import Profile
from crusade_manager.games.asc.sections import CYSTS, OBJECTIVE_SECTION
from crusade_manager.games.asc.ship import NO_SECTION, mask_of, ship_of

_Ints = tuple[int, ...]


class Card(Struct, frozen=True):
    """What never changes about a figure: who it is, and its profile."""

    side: int
    party: Party
    name: str
    tag: str
    profile: Profile
    model: Combatant | None = None
    """None for a blip or an Assassinator."""
    members: tuple[int, ...] = ()
    """A blip's models."""
    master: int = 0
    """An Assassinator's."""


class Terrain:
    """The ship's squares as masks. A section that has not been laid is solid, so none is secret."""

    def __init__(
        self, context: "BattleContext", laid: _Ints, opened: _Ints, wrecked: _Ints
    ) -> None:
        ship, known = context.ship, 0
        for number in laid:
            known |= ship.areas[number] | ship.edges[number]
        self.known = known & ~mask_of(door for door in wrecked if door in context.dead_ends)
        self.shut = self.known & ship.doors & ~mask_of((*opened, *wrecked))
        self.clear = self.known & ~self.shut & ~context.marker
        self.solid = solid = (1 << ship.stride * ship.rows) - 1 ^ self.clear
        self.pinches = solid & solid << ship.stride - 1, solid & solid << ship.stride + 1
        """The later of two solid squares that meet at a corner, for each of the two diagonals."""


class BattleContext:
    """All that is fixed for the whole of a battle, with the caches that depend on it."""

    def __init__(self, setup: Setup, joined: tuple[Tile, ...] = ()) -> None:
        self.setup, self.companion = setup, setup.companion
        self.engagement = engagement = engagement_of(setup)
        self.ambush = engagement.kind == "ambush"
        self.turns = options_of(setup).turns
        self.drawn = engagement.layout or hidden_layout(Seeded(setup.seed), engagement.kind)
        self.ship = ship = ship_of(joined or self.drawn, setup.sections)
        self.squares = squares = squares_of(ship.stride)
        self.marker = 0 if self.ambush else ship.marker
        doors = mask_of(ship.entry_doors)
        self.entry_points = squares.around(doors, 0) & ship.entry
        """The entry section's squares that are behind its doors."""
        self.dead_ends = tuple(door for door, sides in ship.joins.items() if NO_SECTION in sides)
        self.cards: dict[int, Card] = {}
        for side, parties in enumerate((engagement.marines, engagement.tyranids)):
            for party in parties:
                self._add_cards(side, party)
        self.blips = frozenset(number for number, card in self.cards.items() if card.members)
        self.devices = {card.master: n for n, card in self.cards.items() if card.master}
        """For each model that may turn out to have an Assassinator, its id."""
        self.catalogue = catalogue_for(setup.sides[MARINES])
        self.door, self.cyst = self._object("closed-door"), self._object("teleporter-cyst")
        self.objective = self._object(engagement.objective or "closed-door")
        self.terrain = lru_cache(maxsize=64)(partial(Terrain, self))
        self.kits = {n: cache(partial(kit_of, card.profile)) for n, card in self.cards.items()}
        """For each figure, what gives its kit in a condition and with some effects."""

    def _object(self, key: str) -> Target:
        return object_target(self.catalogue.get(key, Object))

    def missile(self, kind: str) -> Gun:
        """The missile that a Combi-Weapon's die has picked."""
        return Gun(self.catalogue.get(f"{kind}-missile", Weapon), aimed=True)

    def _add_cards(self, side: int, party: Party) -> None:
        def add(card: Card) -> int:
            self.cards[len(self.cards) + 1] = card
            return len(self.cards)

        members, count = [], len(party.models)
        for number, model in enumerate(party.models, 1):
            tag = model.tag or model_tag(party.counter, number, count)
            # The tag tells like models apart, so "Scout 3" needs no number of its own.
            is_numbered = model.name.removeprefix(f"{model.profile.name} ").isdecimal()
            name = model.profile.name if is_numbered else model.name
            name = name if name.endswith(tag) else f"{name} {tag}"
            members.append(bearer := add(Card(side, party, name, tag[-3:], model.profile, model)))
            if {"unknown", "assassinator"} & {*model.condition.artifacts}:
                add(Card(side, party, f"{tag}'s Assassinator", "✱", ASSASSINATOR, master=bearer))
        if side == TYRANIDS and members:
            letter = model_tag(party.counter, 1, 1)
            add(Card(side, party, party.label, letter[-3:], BLIP, members=tuple(members)))

    def start(self) -> State:
        """The state before the set-up."""
        figures, held = {}, held_back_in(self.setup)
        for number, card in self.cards.items():
            late = card.party.arrival == "reinforcement"
            where: Where = "reserve" if late else "hidden" if card.members else "entry"
            if card.master or (card.model and card.side == TYRANIDS):
                where = "unused" if card.master else "blip"
            elif card.model and card.model.id in held:
                where = "held"
            condition = card.model.condition if card.model else Condition()
            figures[number] = Figure(number, card.side, where, condition)
        organs = []
        if not self.ambush:
            organs.append(Organ(len(figures) + 1, cyst=False, section=OBJECTIVE_SECTION))
            if self.engagement.objective != "teleporter-nexus":
                organs += (Organ(len(figures) + 2 + n, cyst=True) for n in range(CYSTS))
        return State(figures, organs)
