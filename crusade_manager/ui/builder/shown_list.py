"""What the builder's panes show, and how they ask for a change."""

from collections.abc import Mapping
from functools import cached_property
from typing import Protocol

from msgspec import Struct

from crusade_manager.core.bench import priced_bench
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.game import ListRules
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.prices import PricedList, PricedUnit
from crusade_manager.ui.widgets.rows import Row

LIST_ITSELF = 0
"""The key of the row that stands for the whole list."""
MAKE = "\0make"
"""The key of the row that offers to make what a search did not find."""


class Edit(Protocol):
    """The function by which a pane asks for a change to the list."""

    def __call__(self, army: ArmyList, label: str, merge: str = "") -> None:
        """Take `army` as the list from now on. Steps with one `merge` key undo as one."""


class ShownList(Struct, frozen=True, dict=True):
    """A list with its prices and its game, as the panes show it."""

    edition: Edition
    army: ArmyList
    priced: PricedList
    stash: Mapping[str, int] = {}
    """How many of each piece of gear a league's side has spare, by id."""

    @cached_property
    def bench(self) -> tuple[PricedUnit, ...]:
        """The prices of the benched units, which are no part of `priced`."""
        return priced_bench(self.edition, self.army)

    def priced_unit(self, key: int) -> PricedUnit:
        """The price of the unit with this key, benched or not."""
        return (*self.priced.units, *self.bench)[self.army.position(key)]

    @property
    def rules(self) -> ListRules:
        return self.edition.rules

    @property
    def catalogue(self) -> Catalogue:
        return self.edition.catalogue_for(self.army)


def make_row(search: str, noun: str) -> Row:
    """The row that offers to make an entry under the name that was searched for."""
    detail = f"A {noun} of your own, under that name"
    return Row(MAKE, f"Make “{search.strip()[:40]}”…", detail, icon="hammer-wrench", tone="accent")


def price_text(points: str, estimate: bool) -> str:
    """A price as it is shown, with ≈ before an estimate."""
    return f"≈ {points}" if estimate else points
