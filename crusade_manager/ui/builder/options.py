"""Groups of options to tick, one group at a time, with a search across all of them."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from crusade_manager.app.rules.home_made import weapon_kind
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.names import matches_search
from crusade_manager.core.options import EntryOption, OptionGroup
from crusade_manager.core.words import points
from crusade_manager.ui.builder.shown_list import MAKE, make_row, price_text
from crusade_manager.ui.widgets.controls import Chips, SearchBox
from crusade_manager.ui.widgets.layouts import column, frame, stack
from crusade_manager.ui.widgets.rows import Row, RowList, heading


class OptionTabs(QWidget):
    """A tab for each group, beside any other pages that its owner gives it."""

    counted = Signal(object, object, int)
    """The group, the option, and how many of it the user wants."""
    weapon_wanted = Signal(str)
    """The name of a weapon that the search did not find, and that the user wants to make."""

    def __init__(self) -> None:
        super().__init__()
        self.makes_weapons = False
        self._groups: Sequence[OptionGroup] = ()
        self._catalogue: Catalogue | None = None
        self._pages: dict[str, QWidget] = {}
        self.chips = Chips("Sections")
        self.chips.picked.connect(self.show_tab)
        self.search = SearchBox("Find an option in any section", self._fill)
        self.list = RowList("Options", one_click=True, empty="Nothing matches.")
        self.list.triggered.connect(self._trigger)
        self.list.stepped.connect(self._count)
        self.list.follow(self.search)
        self._options = frame(column(self.search, self.list, gap=2))
        self._stack = stack(self._options)
        self.setLayout(column(self.chips, (self._stack, 1)))

    def show_groups(
        self,
        catalogue: Catalogue,
        groups: Sequence[OptionGroup],
        before: Sequence[tuple[str, QWidget]] = (),
        after: Sequence[tuple[str, QWidget]] = (),
    ) -> None:
        """Show a tab for each group. `before` and `after` are other pages, with their titles."""
        self._catalogue, self._groups = catalogue, groups
        self._pages = {f"page {title}": page for title, page in (*before, *after)}
        for page in self._pages.values():
            if self._stack.indexOf(page) < 0:
                self._stack.addWidget(page)
        tabs = [(f"page {title}", title) for title, _ in before]
        for group in groups:
            taken = sum(option.count for option in group.options) if group.pick != "one" else 0
            tabs.append((group.title, f"{group.title} · {taken}" if taken else group.title))
        self.chips.show_choices([*tabs, *((f"page {title}", title) for title, _ in after)])
        self._fill()

    def show_tab(self, tab: str) -> None:
        self.chips.show_value(tab)
        self.search.clear()
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        tab = self.chips.value()
        self._stack.setCurrentWidget(self._pages.get(tab, self._options))
        if self.search.text().strip():
            self.list.show_rows(self._found(self.search.text()))
        else:
            self.list.show_rows(row for g in self._groups if g.title == tab for row in _rows(g))

    def _found(self, search: str) -> Iterator[Row]:
        """The rows that match a search, the closest first, so that Enter takes what was typed."""
        assert self._catalogue is not None
        meant = self._catalogue.find(search, "gear", "powers", "abilities", "options")
        found = []
        for group in self._groups:
            for option in group.options:
                aliases = self._catalogue[option.id].aliases if option.id in self._catalogue else ()
                exact = meant is not None and meant.id == option.id
                if exact or matches_search(search, (option.name, *aliases)):
                    by_name = matches_search(search, [option.name])
                    found.append(((not exact, bool(option.barred), not by_name), group, option))
        for _, group, option in sorted(found, key=lambda match: match[0]):
            yield _row(group, option)
        weapons = weapon_kind(self._catalogue) if self.makes_weapons else None
        listed = (self._catalogue[o.id] for *_, o in found if o.id in self._catalogue)
        if weapons and not any(isinstance(e, weapons.record) or e is meant for e in listed):
            yield make_row(search, "weapon")

    def _trigger(self, key: tuple[str, str] | str) -> None:
        if key == MAKE:
            self.weapon_wanted.emit(self.search.text())
        elif isinstance(key, tuple):
            self._count(key, None)

    def _count(self, key: tuple[str, str], step: int | None) -> None:
        """Ask for `step` more of an option or, with None, for it to be ticked or unticked."""
        group = next(group for group in self._groups if group.title == key[0])
        option = next((option for option in group.options if option.id == key[1]), None)
        if option is None:  # The group's blank row.
            if taken := next((option for option in group.options if option.count), None):
                self.counted.emit(group, taken, 0)
            return
        count = int(not option.count) if step is None else max(option.count + step, 0)
        count = count if group.pick == "many" else min(count, 1)
        if count != option.count and not option.earned:
            self.counted.emit(group, option, count)


def step_label(option: EntryOption, count: int) -> str:
    """What to call the change, for Undo."""
    return f"{'Add' if count > option.count else 'Remove'} {option.name}"


def _rows(group: OptionGroup) -> Iterator[Row]:
    if group.blank:
        none = not any(option.count for option in group.options)
        yield Row((group.title, ""), group.blank, mark="radio", count=int(none))
    yield from (_row(group, option) for option in group.options if not option.barred)
    if barred := [option for option in group.options if option.barred]:
        yield heading("Against the rules", "can still be picked")
        yield from (_row(group, option) for option in barred)


def _row(group: OptionGroup, option: EntryOption) -> Row:
    priced = option.price is not None
    estimate = "Our estimate: the rulebook does not give it." if option.estimate else ""
    badges = ["estimate"] if option.estimate and not priced else []
    price, note = price_text(points(option.price or 0), option.estimate) if priced else "", ""
    if option.earned:
        badges, price, note = ["Earned"], "", "It came with an advance or a scar, and stays."
    elif option.spare:
        badges, note = [f"{option.spare} free in the stash"], "One from the stash costs nothing."
        price = price if option.count else "0"
    return Row(
        (group.title, option.id),
        option.name,
        option.barred or option.detail,
        price,
        badges=tuple(badges),
        detail_tone="warn" if option.barred else "quiet",
        mark="radio" if group.pick == "one" else "box" if group.pick == "any" else "stepper",
        count=option.count,
        muted=bool(option.barred) and not option.count,
        tip="\n".join(filter(None, (option.name, option.detail, option.barred, note, estimate))),
    )
