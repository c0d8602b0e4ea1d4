"""What can be done with the selected rows. The tools, the keys and the menus all offer these."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QObject, Signal

from crusade_manager.app.lists import clipboard, loadouts
from crusade_manager.core.bench import bench_units, recall_units
from crusade_manager.core.lists import (
    ArmyList,
    add_unit,
    change_unit,
    remove_units,
    set_leader,
    split_unit,
)
from crusade_manager.core.options import Offer
from crusade_manager.core.row_edits import add_to_group, duplicate_units, move_units, shift_units
from crusade_manager.core.type_change import change_type, what_no_longer_fits
from crusade_manager.core.words import counted, first_problems, listed, times
from crusade_manager.ui.builder import copied_units
from crusade_manager.ui.builder.members_dialog import MembersDialog
from crusade_manager.ui.builder.shown_list import LIST_ITSELF, Edit, ShownList
from crusade_manager.ui.builder.type_dialog import TypeDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.context_menu import MenuItem
from crusade_manager.ui.widgets.dialogs import NameDialog
from crusade_manager.ui.widgets.keys import Keys, StandardKey

CHANGE_TYPE, NAME_MEMBERS = "Change type…", "Name the members…"


class RowCommand(NamedTuple):
    """One thing to do with the selection."""

    name: str
    icon: str
    keys: Keys
    run: Callable[[], object]
    applies: Callable[[], bool]
    repeats: bool = False
    for_side: bool = True
    """Whether a league's side has it too."""


class RowCommands(QObject):
    """The commands of a builder's rows and offers. Each makes one undo step.

    A league's side has fewer. Its figures are single, named and keep their types and careers, and
    its muster says who sits a game out.
    """

    selection_wanted = Signal(object)
    """The keys of the units to select."""
    name_wanted = Signal(int)
    """The key of the unit that the user wants to rename."""
    loadout_wanted = Signal()
    """The user wants to save the selected unit's type and gear."""

    def __init__(self, shell: Shell, edit: Edit, for_side: bool) -> None:
        super().__init__()
        self._shell, self._edit, self._for_side = shell, edit, for_side
        self._shown: ShownList
        self.keys: Sequence[int] = ()
        """Of the selected units, in the list's order."""
        self._groups = [
            [
                command._replace(run=shell.guarded(command.run))
                for command in group
                if command.for_side or not for_side
            ]
            for group in self._every_command()
        ]
        self.all = {command.name: command for group in self._groups for command in group}

    def _every_command(self) -> list[list[RowCommand]]:
        def some() -> bool:
            return bool(self.keys)

        def one() -> bool:
            return len(self.keys) == 1

        def shift(name: str, icon: str, keys: str, step: int) -> RowCommand:
            run, applies = partial(self._shift, step), partial(self._can_shift, step)
            return RowCommand(name, icon, keys, run, applies, repeats=True)

        list_only = partial(RowCommand, for_side=False)
        return [
            [
                RowCommand("Rename", "form-textbox", "", self._rename, one),
                RowCommand("Make Leader", "crown-outline", "", self._lead, self._could_lead),
                list_only(CHANGE_TYPE, "swap-horizontal", "Ctrl+R", self._ask_type, some),
                list_only(
                    NAME_MEMBERS, "format-list-numbered", "F2", self._ask_names, self._has_members
                ),
                list_only(
                    "Save loadout…", "bookmark-plus-outline", "", self.loadout_wanted.emit, one
                ),
            ],
            [
                list_only("Cut", "content-cut", StandardKey.Cut, self._cut, some),
                RowCommand("Copy", "content-copy", StandardKey.Copy, self._copy, some),
                RowCommand(
                    "Paste", "content-paste", StandardKey.Paste, self.paste, copied_units.are_held
                ),
            ],
            [
                shift("Move up", "arrow-up", "Alt+Up", -1),
                shift("Move down", "arrow-down", "Alt+Down", 1),
                list_only("Split one off", "call-split", "Ctrl+T", self._split, self._is_group),
                RowCommand("Duplicate", "content-duplicate", "Ctrl+D", self._duplicate, some),
            ],
            [
                list_only(
                    "Bench", "account-arrow-down-outline", "Ctrl+B", self._bench, self._any_counts
                ),
                list_only(
                    "Bring back",
                    "account-arrow-up-outline",
                    "Ctrl+B",
                    self._recall,
                    self._all_benched,
                ),
                RowCommand("Remove", "trash-can-outline", StandardKey.Delete, self._remove, some),
            ],
        ]

    def show_list(self, shown_list: ShownList, keys: Sequence[int]) -> None:
        self._shown, self.keys = shown_list, keys

    def press(self, keys: Keys) -> None:
        """Run the command that has this shortcut, if it suits the selection."""
        if command := next((c for c in self.all.values() if c.keys == keys and c.applies()), None):
            command.run()

    def add(self, offer: Offer) -> None:
        """Add an offer, as one more of a row that is just like it if there is one."""
        with self._shell.guard():
            edition = self._shown.edition
            army, key = add_to_group(
                edition, edition.with_entries(self._army, offer.own), offer.unit
            )
            grows = len(army.units) == len(self._army.units)
            self._edit(army, f"Add {offer.name}")
            if grows:
                self.selection_wanted.emit([key])

    def delete_loadout(self, offer: Offer) -> None:
        """Delete the saved loadout that an offer is. A league's Undo could not bring one back."""
        if offer.loadout and not self._for_side:
            with self._shell.guard():
                loadouts.delete_loadout(self._shell.workspace, offer.loadout)
                self._shell.tell(f"The loadout {offer.name} is deleted. Undo brings it back.")

    def for_rows(self) -> Iterator[list[MenuItem]]:
        """The groups of the rows' menu: the commands that suit the selection, and Paste."""
        for group in self._groups:
            items = (MenuItem(c.name, c.run, c.icon, c.keys, c.applies()) for c in group)
            yield [item for item in items if item.enabled or item.keys == StandardKey.Paste]

    def for_offer(self, offer: Offer) -> Iterator[MenuItem]:
        """The items of an offer's menu."""

        def item(text: str, icon: str, command: Callable[[Offer], None]) -> MenuItem:
            return MenuItem(text, self._shell.guarded(partial(command, offer)), icon)

        yield item("Add", "plus", self.add)
        if self._for_side:
            return
        yield item("Add as a row of its own", "playlist-plus", self._add_apart)
        yield item(
            "Add to the bench", "account-arrow-down-outline", partial(self._add_apart, benched=True)
        )
        if offer.loadout:
            yield item("Rename this loadout…", "form-textbox", self._ask_loadout_name)
            yield item("Delete this loadout", "trash-can-outline", self.delete_loadout)
        elif self.keys:
            text = f"Change {self._whom(self.keys)[:40]} to this type"
            yield item(text, "swap-horizontal", self._change_type)

    def drag(self, key: int, before: int | None, benched: bool) -> None:
        """Drop a row, and those selected with it, before another or last, in the list or bench."""
        if key == LIST_ITSELF:
            return
        keys = self.keys if key in self.keys else [key]
        crossed = (bench_units if benched else recall_units)(self._army, keys)
        verb = "Move" if crossed == self._army else "Bench" if benched else "Bring back"
        self._edit(move_units(crossed, keys, before), f"{verb} {self._whom(keys)}")

    def paste(self, data: QMimeData | None = None) -> bool:
        """Paste the units in `data`, or on the clipboard. False if there are none."""
        editions = self._shell.workspace.editions
        copy = copied_units.read(editions, data)
        if copy is None:
            return False
        pasted = clipboard.paste(editions, self._army, copy, self.keys)
        self._add_rows(pasted.army, f"Paste {counted(len(copy.units), 'row')}")
        if pasted.differing:
            names = listed(pasted.differing)
            self._shell.warn(f"This list has other values for {names}, and keeps its own.")
        return True

    @property
    def _army(self) -> ArmyList:
        return self._shown.army

    def _whom(self, keys: Sequence[int]) -> str:
        if len(keys) > 1:
            return counted(len(keys), "row")
        unit = self._shown.priced_unit(keys[0])
        return times(unit.count, unit.name)

    def _step(self, army: ArmyList, verb: str) -> None:
        self._edit(army, f"{verb} {self._whom(self.keys)}")

    def _add_rows(self, army: ArmyList, label: str) -> None:
        """Make an edit, and select the rows that it adds. A league gives them keys of its own."""
        had = {unit.key for unit in self._army.every_unit}
        self._edit(army, label)
        if new := [unit.key for unit in self._army.every_unit if unit.key not in had]:
            self.selection_wanted.emit(new)

    def _add_apart(self, offer: Offer, benched: bool = False) -> None:
        army = add_unit(self._shown.edition.with_entries(self._army, offer.own), offer.unit)
        if benched:
            army = bench_units(army, {self._army.next_key()})
        self._edit(army, f"Add {offer.name}")

    def _ask_loadout_name(self, offer: Offer) -> None:
        rename = partial(loadouts.rename_loadout, self._shell.workspace, offer.loadout)
        NameDialog(self._shell, "Rename the loadout", "Rename", offer.name, rename).open()

    def _rename(self) -> None:
        self.name_wanted.emit(self.keys[0])

    def _could_lead(self) -> bool:
        if len(self.keys) != 1 or self._army.is_benched(self.keys[0]):
            return False
        unit = self._army.unit(self.keys[0])
        return self._shown.rules.unit_form(self._shown.catalogue, self._army, unit).leads is False

    def _lead(self) -> None:
        self._edit(set_leader(self._army, self.keys[0], True), "Change the leader")

    def _can_shift(self, step: int) -> bool:
        return shift_units(self._army, {*self.keys}, step) != self._army

    def _shift(self, step: int) -> None:
        self._step(shift_units(self._army, self.keys, step), "Move")

    def _is_group(self) -> bool:
        return len(self.keys) == 1 and self._army.unit(self.keys[0]).count > 1

    def _split(self) -> None:
        models = len(self._shown.priced_unit(self.keys[0]).models)
        self._step(split_unit(self._army, self.keys[0], models), "Split")

    def _duplicate(self) -> None:
        label = f"Duplicate {self._whom(self.keys)}"
        self._add_rows(duplicate_units(self._army, self.keys), label)

    def _remove(self) -> None:
        self._step(remove_units(self._army, self.keys), "Remove")

    def _any_counts(self) -> bool:
        return not all(map(self._army.is_benched, self.keys))

    def _all_benched(self) -> bool:
        return bool(self.keys) and not self._any_counts()

    def _bench(self) -> None:
        self._cross(bench_units(self._army, self.keys), "Bench")

    def _recall(self) -> None:
        self._cross(recall_units(self._army, self.keys), "Bring back")

    def _cross(self, army: ArmyList, verb: str) -> None:
        """Take the selection to or from the bench, and say who is parted from a vehicle."""
        parted = [u.key for u in self._army.every_unit if u.aboard and not army.unit(u.key).aboard]
        names = listed(self._shown.priced_unit(key).name for key in parted)
        self._step(army, verb)
        if parted:
            self._shell.warn(f"Now on foot: {names}.")

    def _copy(self, verb: str = "Copied") -> list[int]:
        keys = clipboard.with_riders(self._army, self.keys)
        copied_units.write(self._shell.workspace.editions, clipboard.copied(self._army, keys))
        riders = ", with those aboard" if len(keys) > len(self.keys) else ""
        self._shell.tell(f"{verb} {self._whom(self.keys)}{riders}.")
        return keys

    def _cut(self) -> None:
        self._step(remove_units(self._army, self._copy("Cut")), "Cut")

    def _has_members(self) -> bool:
        if len(self.keys) != 1:
            return False
        priced = self._shown.priced_unit(self.keys[0])
        models = priced.count * len(priced.models)
        return models > 1 or (models == 1 and bool(self._army.unit(priced.key).member(0)))

    def _ask_names(self) -> None:
        key, label = self.keys[0], f"Name the members of {self._whom(self.keys)}"

        def name(members: tuple[str, ...]) -> None:
            self._edit(change_unit(self._army, key, members=members), label)

        MembersDialog(self._shell, self._army.unit(key), self._shown.priced_unit(key), name).open()

    def _ask_type(self) -> None:
        offers = self._shown.rules.offers(self._shown.catalogue, self._army)
        whom = self._whom(self.keys)
        TypeDialog(self._shell, whom, offers, self._foresee, self._change_type).open()

    def _retyped(self, offer: Offer) -> tuple[ArmyList, list[str]]:
        """The list with the selection made into an offer's type, and what then no longer fits."""
        edition, army, misfits = self._shown.edition, self._army, []
        for key in self.keys:
            before, army = army, change_type(edition, army, key, offer.unit)
            misfits += what_no_longer_fits(edition, before, army, key)
        return army, [*dict.fromkeys(misfits)]

    def _foresee(self, offer: Offer) -> tuple[int, int, list[str]]:
        army, misfits = self._retyped(offer)
        now = sum(self._shown.priced_unit(key).total for key in self.keys)
        then = ShownList(self._shown.edition, army, self._shown.edition.price(army))
        return now, sum(then.priced_unit(key).total for key in self.keys), misfits

    def _change_type(self, offer: Offer) -> None:
        army, misfits = self._retyped(offer)
        self._step(army, "Change the type of")
        if misfits:
            self._shell.warn("\n".join(["What no longer fits:", *first_problems(misfits, 3)]))
