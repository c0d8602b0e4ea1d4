"""The record through which the rest of the app knows a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue, Entry, Kind
from crusade_manager.core.fields import Field
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.options import ListForm, Offer, UnitForm
from crusade_manager.core.prices import PricedList
from crusade_manager.core.recruiting import ListStart
from crusade_manager.core.sheet_parts import Omissions
from crusade_manager.core.sheets import Sheet
from crusade_manager.core.troop_grid import TroopGrid

if TYPE_CHECKING:
    from crusade_manager.core.situations import CombatRules


class Layout(Struct, frozen=True):
    """One way to print a list."""

    label: str
    sheet: Callable[[Catalogue, ArmyList], Sheet]
    same_for_all: bool = False
    """It shows the game and not the list, so one copy serves several lists."""
    omitting: Callable[[Catalogue, ArmyList, Omissions], Sheet] | None = None
    """Gives `sheet` without some of the list's units or problems."""


class ListRules(Struct, frozen=True, kw_only=True):
    """How a game's lists are built, priced and printed.

    Each function takes any list whose ids are in the catalogue and in the right slots, however
    illegal, and never raises: it reports problems.
    """

    kinds: tuple[Kind, ...]
    noun: str
    """What the game calls a list, in lower case."""
    new_list: Callable[[Catalogue, str, str], ArmyList]
    """A list to start from, given its name and its faction's id."""
    price: Callable[[Catalogue, ArmyList], PricedList]
    offers: Callable[[Catalogue, ArmyList], tuple[Offer, ...]]
    list_form: Callable[[Catalogue, ArmyList], ListForm]
    unit_form: Callable[[Catalogue, ArmyList, Unit], UnitForm]
    profile_fields: Callable[[Entry], tuple[Field, ...]]
    """The values that a unit of this type may set for itself."""
    factions_of: Callable[[Entry], tuple[str, ...]]
    """The ids of the factions that a type belongs to. Empty if it is open to all."""
    list_starts: Callable[[Catalogue, ArmyList, Random], Sequence[ListStart]]
    """The ways to fill an empty list at random. It may refuse a faction that can have no list."""
    layouts: Mapping[str, Layout]
    """At least "roster", "cards", "reference", "blank-roster" and "blank-cards"."""
    troop_grid: TroopGrid | None = None
    """How its troop types are entered as a table, if one row can describe a type."""
    needed_powers: Callable[[Catalogue, Unit], Sequence[str]] = lambda catalogue, unit: ()
    """If a unit must have a power and has none, the ids of those that suit it, the best first."""
    fitted: Callable[[Catalogue, Unit], Unit] = lambda catalogue, unit: unit
    """A unit with the values that its gear calls for, such as a custom vehicle's hard points."""
    implied: Callable[[Catalogue], Iterable[str]] = lambda catalogue: ()
    """The ids of entries that a unit can be priced by without naming them."""
    corrected: Callable[[Catalogue, ArmyList], str] = lambda catalogue, army: ""
    """For a list that was stored without its price: a sentence on how the game has come to price
    it differently, or "" if it costs what it did."""


class Game(Struct, frozen=True, kw_only=True):
    """A game's name and its rules.

    Each part is behind a function, so that it is imported only when it is first needed.
    """

    id: str
    name: str
    lists: Callable[[], ListRules]
    combat: "Callable[[], CombatRules]"
