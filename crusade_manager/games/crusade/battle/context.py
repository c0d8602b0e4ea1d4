"""What never changes in one battle: its types of figure, its board and its options."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from typing import Any, Generic

import msgspec
from msgspec import Struct

from crusade_manager.battle.board import Board
from crusade_manager.battle.geometry import Changes, ground_of
from crusade_manager.battle.order_fields import choice, value_of
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.planning import Position, Verb
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.sides import catalogue_of
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field, Value
from crusade_manager.core.lists import Unit
from crusade_manager.games.crusade.battle import fields
from crusade_manager.games.crusade.battle.boards import random_board
from crusade_manager.games.crusade.battle.profiles import BattleProfile, battle_profile
from crusade_manager.games.crusade.battle.ruleset import Ruleset
from crusade_manager.games.crusade.battle.state import BLIP, Figure
from crusade_manager.games.crusade.battle.terrain import Terrain
from crusade_manager.games.crusade.designer.design import is_reminder_only, reminder_of
from crusade_manager.games.crusade.designer.entries import BaseEffect, BaseTroop, PsyCard
from crusade_manager.games.crusade.designer.models import model_of

STRAIGHT, CENTRE, SALVAGE, HUNT = "straight-fight", "hold-the-centre", "salvage", "blip-hunt"
LOOT, SPAWN = "loot", "warp-spawn"
MOST_MODELS = 100
"""The most that one side may have."""
_NO_BOARD = Board(12, 12)


class FigureType(Struct, frozen=True):
    """What the figures of one unit, or of one kind of neutral model, have in common."""

    profile: BattleProfile
    price: int
    about: str
    reminders: tuple[str, ...]
    """Its abilities and effects that have no rule."""


@lru_cache(maxsize=1024)
def _figure_type(
    rules: Ruleset[Any], catalogue: Catalogue, faction: str, encoded: bytes
) -> FigureType:
    unit = msgspec.json.decode(encoded, type=Unit)
    model = model_of(rules.design, catalogue, faction, unit)
    lines = [
        ", ".join((model.shown.stat_line, *model.shown.badges)),
        *(" ".join(filter(None, row)) for row in model.attacks.rows),
        ", ".join(ability.name for ability in model.loadout.abilities),
    ]
    effects = catalogue.among((e for s in model.attack_lines for e in s.effects), BaseEffect)
    unruled = filter(is_reminder_only, (*model.loadout.abilities, *effects))
    return FigureType(
        battle_profile(rules.profile(catalogue, unit)),
        model.price,
        "\n".join(filter(None, lines)),
        tuple(dict.fromkeys(f"{entry.name}: {reminder_of(entry)}" for entry in unruled)),
    )


def _terrain(board: Board, dark: bool, changes: Changes) -> Terrain:
    return Terrain(ground_of(board, changes), dark)


def lay_out(setup: Setup) -> Board:
    """The random board that a setup's seed and options give."""
    kind = str(value_of(setup.options, fields.BOARD))
    clear_centre = setup.scenario == SALVAGE
    return random_board(
        kind, setup.seed, len(setup.sides), clear_centre, setup.ground, setup.shaped
    )


class BattleContext(Generic[Position]):
    """All that is worked out once from a battle's setup. Refuses a force of the wrong size."""

    def __init__(
        self, rules: Ruleset[Position], setup: Setup, verbs: Mapping[str, Verb[Position, Figure]]
    ) -> None:
        self.rules, self.setup, self.verbs = rules, setup, verbs
        self.structure_field = choice("structure", "Structure", rules.structures)
        self.order_fields = (*fields.ORDER_FIELDS, self.structure_field)
        self.has_board = not setup.companion
        self.board = (setup.board or lay_out(setup)) if self.has_board else _NO_BOARD
        self.dark = bool(self.option(fields.DARKNESS))
        self.interrupts = bool(self.option(fields.INTERRUPTS))
        self.pulls = bool(self.option(fields.PULLED_BLOWS))
        self.injuries_help = not self.option(fields.INJURIES_NEVER_HELP)
        turns = self.option(fields.TURNS)
        usual = (6 if setup.scenario in (STRAIGHT, CENTRE) else 10) + (4 if self.board.grid else 0)
        self.turns = turns if isinstance(turns, int) else usual
        self.catalogues = [catalogue_of(side, rules.kinds) for side in setup.sides]
        self.types: dict[str, FigureType] = {}
        for number, side in enumerate(setup.sides):
            if not 0 < sum(unit.count for unit in side.army.units) <= MOST_MODELS:
                raise Refusal(f"a force needs from 1 to {MOST_MODELS} models", side.name)
            for unit in side.army.units:
                self._add_type(f"{number}:{unit.key}", unit, number)
        for key in (BLIP, LOOT):
            self._add_type(key, Unit(type="custom-model"))
        self._add_type(SPAWN, Unit(type=SPAWN))
        self.horde = self._horde() if setup.scenario == HUNT else []
        self.profiles = {key: each.profile for key, each in self.types.items()}
        self.artillery = {
            key
            for key, profile in self.profiles.items()
            if any("artillery" in weapon.effects for weapon in profile.weapons)
        }
        self.terrain = lru_cache(32)(partial(_terrain, self.board, self.dark))
        """The board as some changes leave it. Recent ones are kept, with their caches."""

    def _add_type(self, key: str, unit: Unit, side: int = 0) -> None:
        faction = self.setup.sides[side].army.faction
        encoded = msgspec.json.encode(unit)
        self.types[key] = _figure_type(self.rules, self.catalogues[side], faction, encoded)

    def _horde(self) -> list[str]:
        """The types that a blip may turn out to be. The cheap ones are in it more often."""
        faction, horde = self.option(fields.HORDE), []
        for troop in self.catalogues[0].all(BaseTroop):
            if faction in troop.factions:
                self._add_type(troop.id, Unit(type=troop.id, gear=troop.gear))
                horde += [troop.id] * max(1, min(6, 60 // max(self.types[troop.id].price, 1)))
        return horde

    def option(self, field: Field) -> Value:
        return value_of(self.setup.options, field)

    def side_name(self, side: int) -> str:
        if side != NEUTRAL:
            return self.setup.sides[side].name
        return "The horde" if self.horde else "The warp"

    @cached_property
    def cards(self) -> dict[str, str]:
        """Each psy card's note, by its name."""
        return {c.name: c.reminder for cat in self.catalogues for c in cat.all(PsyCard)}

    def starting_figures(self) -> list[Figure]:
        """A figure for each model of each force, numbered where several have one name."""
        figures: list[Figure] = []
        for side, force in enumerate(self.setup.sides):
            units = [(f"{side}:{unit.key}", unit) for unit in force.army.units]
            names = [u.member(n) or self.profiles[k].name for k, u in units for n in range(u.count)]
            seen: Counter[str] = Counter()
            for key, unit in units:
                for number in range(unit.count):
                    name = unit.member(number) or self.profiles[key].name
                    seen[name] += 1
                    figure = Figure(
                        id=len(figures) + 1,
                        side=side,
                        team=0 if self.horde else side,
                        profile_key=key,
                        name=f"{name} {seen[name]}" if names.count(name) > 1 else name,
                        worth=max(self.types[key].price, 1),
                        unit=unit.key,
                        number=number,
                    )
                    figures.append(figure)
        return figures
