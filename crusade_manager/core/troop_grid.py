"""How a game's troop types are laid out as a table, with a row for each."""

from typing import Literal

from msgspec import Struct

Role = Literal["name", "stat", "value", "leader", "gear", "abilities", "notes"]
"""What a column holds. A table is known for one of troop types by its stats' headings."""

GEAR_TITLES = (
    *("Gear", "Wargear", "Equipment", "Kit", "Weapons", "Arrives with", "Loadout"),
    *("Ranged weapon", "Melee weapon", "Close combat weapon"),
)
ABILITY_TITLES = ("Abilities", "Special abilities", "Skills")


class Column(Struct, frozen=True):
    """One field of a troop type, as a column."""

    key: str
    title: str
    role: Role
    also: tuple[str, ...] = ()
    """Other headings that players give it."""
    shown: str = "{}"
    """The format of a number in it."""
    total: tuple[str, int] | None = None
    """The heading of a column that may be given in its place, and how much more that one holds."""


class TroopGrid(Struct, frozen=True):
    """A game's columns, with the name first."""

    columns: tuple[Column, ...]
    usual_armoury: str = ""
    """The id of the faction whose armoury a new one starts with, if little is open to all."""

    def keys(self, *roles: Role) -> list[str]:
        """The keys of the columns that have any of these roles."""
        return [column.key for column in self.columns if column.role in roles]


NAME = Column(
    "name",
    "Troop type",
    "name",
    ("Name", "Type", "Unit", "Unit type", "Troop", "Model", "Figure", "Fighter", "Profile"),
)
NOTES = Column("reminder", "Notes", "notes", ("Special", "Special rules", "Rules", "Comments"))
