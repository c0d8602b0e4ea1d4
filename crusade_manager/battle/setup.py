"""All that is settled before a battle starts, and how it came out."""

from typing import Any

from msgspec import Struct, field

from crusade_manager.battle.board import Board
from crusade_manager.core.fields import Value
from crusade_manager.core.grounds import Ground
from crusade_manager.core.lists import ArmyList

HUMAN = "human"
STANDARD = "standard"
RANDOM = "random"
SIDE_FORMAT = 1
DEFENDER = "defender"
"""The key of the option that gives the place, from 1, of the side with a special role."""


class Side(Struct, frozen=True, omit_defaults=True):
    """One of the forces in a battle."""

    name: str
    army: ArmyList
    """It carries every entry that it needs, so that no change in a pack reaches the battle."""
    format: int = 0
    """`SIDE_FORMAT` when the list was frozen, by which a game knows what its entries lack."""

    def miniature_of(self, unit: int) -> str:
        """The id of the miniature that stands for the unit with this key, or ""."""
        return next((each.miniature for each in self.army.units if each.key == unit), "")


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A battle's frozen input: its sides, scenario, board, options and seed."""

    game: str
    scenario: str
    sides: tuple[Side, ...]
    seed: int = 0
    board: Board | None = None
    """Without one, the game lays one out from the seed."""
    ground: Ground = "mixed"
    """The kind of open table that is then laid out."""
    shaped: bool = False
    """That table has terrain at any angle and of any shape, as every new battle's does. Without
    this it has upright rectangles, as stored battles need."""
    companion: bool = False
    """The game is on a real table, and the app keeps track of it without a map."""
    by_marks: bool = False
    """A companion game is kept as marks on cards. One without this is ordered phase by phase."""
    options: dict[str, Value] = field(default_factory=dict)
    """Values for the scenario's fields: house rules, a turn limit, who defends."""
    brought: dict[str, Any] = field(default_factory=dict)
    """What a campaign brings to the battle, in the game's own terms."""
    sections: dict[str, Board] = field(default_factory=dict)
    """The players' own drawings of some of `BattleRules.sections`, by the same names."""

    @property
    def on_cards(self) -> bool:
        """Whether `battle.companion` keeps it, and not the game's own engine."""
        return self.companion and self.by_marks


class FigureResult(Struct, frozen=True, omit_defaults=True):
    """What became of one figure of one of the lists."""

    side: int
    unit: int
    """The key of its unit in the list."""
    number: int
    """Its place among that unit's figures, from 0."""
    name: str
    lost: bool = False
    kills: int = 0
    by: tuple[int, int, int] | None = None
    """The side, unit and number of the figure that took it out."""
    tags: tuple[str, ...] = ()
    """What a campaign needs to know, such as "possessed"."""


class Result(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a battle came out. `winner` is the index of a side, or None for a draw."""

    winner: int | None
    reason: str
    """One sentence."""
    turns: int
    fates: tuple[FigureResult, ...]
    """One for every figure of every list."""
    vp: tuple[int, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    """What goes back to a campaign, in the game's own terms."""
