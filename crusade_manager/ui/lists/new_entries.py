"""The dialogs by which the builder makes a weapon, a type or a loadout.

Each takes a unit's key and a name.
"""

from functools import partial

from crusade_manager.app.lists import loadouts
from crusade_manager.app.lists.store import SavedList
from crusade_manager.app.rules import from_builder, home_made
from crusade_manager.ui.rules.new_entry import NewEntryDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.dialogs import NameDialog


def make_weapon(shell: Shell, saved: SavedList, key: int, name: str) -> None:
    """Ask for a new weapon's values, and give it to the unit."""
    weapon = from_builder.new_weapon(saved, key, name)
    keep = partial(from_builder.add_weapon, shell.workspace, saved, key)
    NewEntryDialog(shell, saved.edition.extended(saved.catalogue), weapon, keep).open()


def make_type(shell: Shell, saved: SavedList, _key: int, name: str) -> None:
    """Ask for a new troop type's values, and add one to the list."""
    troop = home_made.new_type(saved.catalogue, name, saved.army.faction)
    keep = partial(from_builder.add_type, shell.workspace, saved)
    NewEntryDialog(shell, saved.edition.extended(saved.catalogue), troop, keep).open()


def save_as_type(shell: Shell, saved: SavedList, key: int, name: str) -> None:
    """Ask for a name under which to keep the unit's design."""

    def save(name: str) -> None:
        troop = from_builder.save_as_type(shell.workspace, saved, key, name)
        shell.tell(f"Saved {troop.name}. Add it from the left, or edit it on the Rules screen.")

    advice = "The type keeps this design, and any list of the faction can add it."
    NameDialog(shell, "Save as a type", "Save", name, save, advice).open()


def save_loadout(shell: Shell, saved: SavedList, key: int, name: str) -> None:
    """Ask for a name under which to keep the unit's type and gear."""

    def save(name: str) -> None:
        replaces = loadouts.namesake(shell.workspace, saved.army.game, name)
        name = loadouts.save_loadout(shell.workspace, saved.army, key, name).name
        if replaces:
            shell.tell(f"This replaces your earlier loadout {name}. Undo brings that back.")
        else:
            shell.tell(f"Saved {name}. It is on the left, under {loadouts.SECTION}.")

    name = name or loadouts.suggested_name(saved.catalogue, saved.army.unit(key))
    advice = (
        f"Any list for {saved.edition.game.name} can then add this type with this gear."
        " It puts no miniature on your shelf."
    )
    NameDialog(shell, "Save a loadout", "Save", name, save, advice).open()
