"""The controller of the Rules screen: the entry in view, and what can be made from it."""

from msgspec.structs import replace

from crusade_manager.app.lists.store import add_lists, unused_name
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.rules import entries, packs
from crusade_manager.app.rules.faction_copies import store_copy
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Entry, Kind
from crusade_manager.core.editions import Edition
from crusade_manager.core.fields import Value


class RulesController:
    """Edits the entry that was last given to `show`. Each change is stored at once, or refused."""

    edition: Edition
    entry: Entry

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.faction = ""
        """The player's faction that was last in view, which new entries join."""
        self._correcting = ""
        """The id of the game's own entry that the player has chosen to edit."""
        self._follows_price = ""
        """The id of the new entry whose price follows the suggestion until the player gives one."""

    @property
    def own(self) -> bool:
        """Whether the entry is the player's, not one that the game ships."""
        return self.entry.id not in self.edition.built_in

    @property
    def editing(self) -> bool:
        return self.own or bool(self._correcting)

    def show(self, game: str, entry_id: str) -> None:
        """Put an entry in view, as it now stands."""
        edition = self.edition = self._workspace.editions[game]
        self.entry = edition.catalogue[entry_id]
        if self._correcting != entry_id:
            self._correcting = ""
        faction = entries.faction_of(edition, self.entry)
        if faction and (self.own or faction not in edition.built_in):
            self.faction = faction

    def toggle_editing(self) -> None:
        self._correcting = "" if self._correcting else self.entry.id

    def add(self, game: str, kind: Kind, home: str, name: str = "") -> Entry:
        """Store a new entry, in the pack `home` if that is one of the game's."""
        entry = entries.new_entry(self._workspace.editions[game].catalogue, kind, self.faction)
        if name:
            entry = replace(entry, name=tidy_name(name, kind.label.lower()))
        packs.save_entry(self._workspace, game, entry, f"New {kind.label.lower()}", home)
        self._follows_price = entry.id
        return entry

    def copy(self, home: str) -> Entry:
        """Store a copy of the entry, in the pack `home` if that is one of the game's.

        A faction is copied with its troop types, into a pack of its own.
        """
        self._follows_price = ""
        if self.edition.catalogue.kind_of(self.entry).slot == "faction":
            return store_copy(self._workspace, self.edition.game.id, self.entry)
        entry = entries.copy_entry(self.edition.catalogue, self.entry)
        label = f"Copy {self.entry.name}"
        packs.save_entry(self._workspace, self.edition.game.id, entry, label, home)
        return entry

    def start_list(self) -> str:
        """Store an empty list of `faction`, or else of the game's first, and return its id."""
        catalogue = self.edition.catalogue
        factions = catalogue.in_slot("faction")
        faction = next((each for each in factions if each.id == self.faction), factions[0])
        name = unused_name(self._workspace, faction.name)
        army = self.edition.rules.new_list(catalogue, name, faction.id)
        return add_lists(self._workspace, f"Create {name}", [army])[0]

    def change(self, key: str, value: Value) -> None:
        """Set one of the entry's values. A blank name is ignored."""
        if key == "name" and not (value := str(value).strip()):
            return
        if key == entries.COST:
            self._follows_price = ""
        follows = self._follows_price == self.entry.id
        self._save(entries.edited(self.edition, self.entry, key, value, follows), key)

    def move(self, pack_id: str) -> None:
        packs.move_entry(self._workspace, self.entry.id, pack_id)

    def use_suggested_cost(self) -> None:
        self._save(entries.at_suggested_cost(self.edition.catalogue, self.entry))

    def confirm_estimates(self) -> None:
        """Mark the entry's estimated values as right."""
        self._save(replace(self.entry, estimate=()))

    def _save(self, entry: Entry, merge: str = "") -> None:
        game = self.edition.game.id
        packs.save_entry(self._workspace, game, entry, f"Edit {entry.name}", merge=merge)
