"""The controller of the print dialog: some lists, and the choice of what goes into their PDF."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from crusade_manager.app.lists.store import LIST, open_list, stored_list
from crusade_manager.app.miniatures.store import photos
from crusade_manager.app.printing import (
    SLIPS,
    ListToPrint,
    PrintChoices,
    chosen_sheets,
    layouts_for,
    print_sheets,
)
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.core.words import times

_BLANKS = ("blank-roster", "blank-cards")


class PrintJob:
    """Lists that are about to be printed. It starts from the last choices of its `occasion`.

    `usual` are the layouts to start with if none is remembered.
    """

    def __init__(
        self,
        workspace: Workspace,
        title: str,
        lists: Sequence[ListToPrint],
        occasion: str = "lists",
        usual: tuple[str, ...] = ("roster",),
    ) -> None:
        self.workspace, self.title, self.lists = workspace, title, [*lists]
        self._setting, self._photos = f"print {occasion}", photos(workspace)
        self.choices = PrintChoices(usual)
        stored: dict[str, Any] = workspace.setting(self._setting, {})
        with suppress(msgspec.ValidationError):
            self.choices = msgspec.convert({"layouts": usual, **stored}, PrintChoices)
        if not self.ticked:
            self.choices = replace(self.choices, layouts=usual)

    @property
    def is_league(self) -> bool:
        """Whether a league supplies the lists and the names of their players."""
        return any(each.slip for each in self.lists)

    @property
    def layouts(self) -> dict[str, str]:
        """The label of each thing that can go into the PDF, by its key."""
        slips = {SLIPS: "Scenario and result slip"} if self.is_league else {}
        return slips | layouts_for(self.workspace.editions, [each.army for each in self.lists])

    @property
    def ticked(self) -> tuple[str, ...]:
        """The chosen layouts that these lists have. The others stay chosen for another game."""
        return tuple(key for key in self.layouts if key in self.choices.layouts)

    @property
    def shows_units(self) -> bool:
        """Whether a roster or cards are ticked, which the other choices are about."""
        return any(key in self.ticked for key in ("roster", "cards"))

    @property
    def why_no_photos(self) -> str:
        """Why there are no photos to choose, or ""."""
        if not any(self._photos(unit) for each in self.lists for unit in each.army.units):
            return "None of these figures has a miniature with a photo."
        return "" if "cards" in self.ticked else "Photos are printed on cards."

    @property
    def name(self) -> str:
        """What to call the PDF: its title and, if it holds only one layout, that too."""
        return f"{self.title} - {self.ticked[0]}" if len(self.ticked) == 1 else self.title

    def unit_names(self, number: int) -> dict[int, str]:
        """The name of each unit of one of the lists, by its key.

        Units of one name have their badges, or else their gear, after it.
        """
        army = self.lists[number].army
        priced = self.workspace.editions[army.game].price(army)
        names, uses = {}, Counter(unit.name for unit in priced.units)
        for unit in priced.units:
            mark = (", ".join(unit.badges) or unit.summary) if uses[unit.name] > 1 else ""
            names[unit.key] = " · ".join(filter(None, (times(unit.count, unit.name), mark)))
        return names

    def choose(self, **changes: Any) -> None:
        """Set some of the `PrintChoices`."""
        self.choices = replace(self.choices, **changes)

    def tick_layout(self, key: str, ticked: bool) -> None:
        others = tuple(other for other in self.choices.layouts if other != key)
        self.choose(layouts=(*others, key) if ticked else others)

    def toggle_unit(self, number: int, key: int) -> None:
        """Leave out one unit of a list, or put it back. The key 0 stands for all of them."""
        each = self.lists[number]
        out = {*each.omitted.units}
        if key:
            out ^= {key}
        else:
            out = set() if out else {unit.key for unit in each.army.units}
        self.lists[number] = replace(each, omitted=replace(each.omitted, units=frozenset(out)))

    def other_lists(self) -> dict[str, str]:
        """The name of each list of the library that could join these, by its id."""
        if self.is_league:
            return {}
        here = {each.list_id for each in self.lists}
        names = {}
        for document in self.workspace.documents(LIST):
            with suppress(Refusal):  # The Lists screen shows it, with the reason.
                if document.id not in here:
                    names[document.id] = stored_list(document).name or "Untitled"
        return names

    def add_saved_list(self, list_id: str) -> None:
        self.lists.append(ListToPrint(open_list(self.workspace, list_id).army, list_id=list_id))

    def render(self, paper: Paper) -> Printed:
        """The PDF. Refuses if the choices leave nothing in it."""
        if not self.ticked:
            raise Refusal("nothing is ticked to print")
        choices = replace(self.choices, layouts=self.ticked)
        sheets = [*chosen_sheets(self.workspace.editions, self.lists, choices, self._photos)]
        if not sheets:
            raise Refusal("no figure is ticked")
        return print_sheets(sheets, paper)

    def remember(self) -> None:
        """Store the choices for next time. Blank sheets and omitted units are not kept."""
        layouts = tuple(key for key in self.choices.layouts if key not in _BLANKS)
        # A library that cannot be written is no reason not to print.
        with suppress(Refusal):
            self.workspace.set_setting(self._setting, replace(self.choices, layouts=layouts))


def blank_pages(workspace: Workspace, game: str, paper: Paper) -> Printed:
    """A game's blank roster and blank cards, which need no list."""
    army = ArmyList(game=game, name="", faction="", limit=0)
    edition = workspace.editions[game]
    layouts = edition.rules.layouts
    return print_sheets((layouts[key].sheet(edition.catalogue, army) for key in _BLANKS), paper)
