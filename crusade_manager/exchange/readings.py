"""What a text, a spreadsheet or a roster says, before its names are matched to entries."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.packs import Tables

THE_REST = -1
"""In `UnitRow.groups`: the figures that are in no other group."""


class RefusalInAnyGame(Refusal):
    """A refusal that reading the same source for another game would not lift."""


class Mention(Struct, frozen=True):
    """Something that a figure is said to have."""

    text: str
    count: int = 1
    closest: str = ""
    """The id of the entry that a roster's name resembles. A Chaos army's "Marine" is its own."""
    gear: bool = True
    """False for a roster's choices that are not on the miniature, such as a chapter."""
    counted: bool = False
    """Its number was written, and may be for the whole unit: see `split_gear`."""
    count_follows: bool = False
    """That number comes after the name, where it may have been meant for the figures."""
    rules_out: tuple[str, ...] = ()
    """What a figure with this lacks. "No Hellgun" is a Hellgun that rules out Hellguns."""
    group: int = 0
    """Which of `UnitRow.groups` has it, counting from 1. With 0 it is not a group's."""
    is_label: bool = False
    """It heads powers that are named after it, and stands only for those that are not."""


class UnitRow(Struct, frozen=True, kw_only=True):
    """One unit as it was written."""

    place: str = ""
    source: str = ""
    type: Mention
    """Its count is the unit's."""
    name: str = ""
    members: tuple[str, ...] = ()
    leader: bool = False
    leads_by_default: bool = False
    """It was the Leader without being marked as one."""
    benched: bool = False
    items: tuple[Mention, ...] = ()
    groups: tuple[int, ...] = ()
    """How many figures each "two with..." speaks of."""
    ruled_out: tuple[str, ...] = ()
    """The items that it is said not to have."""
    split_off: bool = False
    """It was written as one unit with the row above, whose stated price may be for both."""
    options: tuple[str, ...] = ()
    """Options of the list that were written beside this unit."""
    profile: dict[str, Any] = field(default_factory=dict)
    item_names: dict[str, Any] = field(default_factory=dict)
    aboard: str | int = ""
    crew: bool = False
    notes: str = ""
    miniature: str = ""
    stated: int | None = None
    """The price written beside it, for one or for all."""
    priced_each: bool = False
    """That price is said to be one figure's, so the figures are all alike."""
    painted: bool = False
    """Its miniatures are painted."""
    doubts: tuple[str, ...] = ()
    """How wording that could be read in two ways was read."""
    stands_in: bool = False
    """No type resembles this model of a roster, so the closest one only holds its place."""

    def with_doubt(self, doubt: str) -> "UnitRow":
        """The row with one more sentence on how it was read."""
        return replace(self, doubts=(*self.doubts, doubt))

    def with_count(self, figures: int) -> "UnitRow":
        """The row with its number of figures settled."""
        return replace(self, type=replace(self.type, count=figures, counted=True))


class Remark(Struct, frozen=True):
    """Something about an import that the player should know."""

    code: str
    """Stable: scripts read it."""
    message: str
    place: str = ""

    @property
    def line_number(self) -> int:
        """The number of the line or the row that is its place, or 0 if it has another or none."""
        found = re.match(r"(?:line|row) (\d+)", self.place)
        return int(found[1]) if found else 0

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def heading_remark(text: str, place: str) -> Remark:
    return Remark("heading", f'Took "{text[:80]}" as a heading.', place)


class ListReading(Struct, kw_only=True):
    """A whole list as it was written. A reader fills it in as it goes."""

    name: str | None = None
    faction: str = ""
    limit: int | None = None
    stated: int | None = None
    options: list[str] = field(default_factory=list)
    notes: str = ""
    carried: Tables = field(default_factory=dict)
    rows: list[UnitRow] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


class StatTable(Struct, frozen=True, kw_only=True):
    """The rows of a table of troop types, as they were written."""

    game: str
    rows: tuple[dict[str, str], ...]
    """Each row's cells, by their columns' keys."""
    headings: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """The headings that name no column of the game's."""
    left_out: tuple[str, ...] = ()
    """The other lines, which give no stats."""
    title: str = ""
    """A lone line above the header, which is most often the army's name."""


class ImportSource(Struct, frozen=True, kw_only=True):
    """Something to import. Where one name ends and the next begins depends on the game."""

    read: Callable[[Edition], ListReading]
    untitled: str
    game: str = ""
    """The id of the game that it names, if it names one."""
    read_within: Callable[[Edition, str], ListReading] | None = None
    """Reads a roster with its names matched within the faction that has this id."""
    remarks: tuple[Remark, ...] = ()
    """What is to be said of the file, whatever the game: its encoding, or a hidden row."""
    stats: StatTable | None = None
    """The same source as a table of troop types, if it could be one."""

    @property
    def roster(self) -> bool:
        """Whether it was made for another game: its names match loosely, its prices not at all."""
        return self.read_within is not None
