"""What can be taken: one list of options in sections, with a search that takes a line of names."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMoveEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.app.lists.option_search import OptionSearch
from crusade_manager.app.rules.home_made import weapon_kind
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.options import OptionGroup, Pick
from crusade_manager.ui.builder.option_rows import option_row, section_rows
from crusade_manager.ui.builder.shown_list import MAKE, make_row
from crusade_manager.ui.widgets.controls import Picker, SearchBox, shortcut
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import announce, label, set_role, show_or_hide, tooltip

_FEW = 12
"""With no more options than this, each has two lines and there is no choice of section."""
_SEARCH_HELP = (
    "Enter adds the best match. Type several names with commas to add them all,"
    " and a number before a name for more than one."
)


class _OptionRows(RowList):
    """Rows that a click or Space ticks and unticks, and that Enter only ever ticks."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enters = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (
            enters and self.currentIndex().isValid() and self.rows[self.currentIndex().row()].count
        ):
            super().keyPressEvent(event)


class OptionList(QWidget):
    """A search above the options of a figure or a list.

    Its owner stores what `picked` gives, and calls `show_groups` before that signal returns.
    """

    picked = Signal(list)
    """The `Pick`s of one step."""
    weapon_wanted = Signal(str)
    """The name of a weapon that the search did not find, and that the user wants to make."""

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.makes_weapons = False
        self._options = OptionSearch(Catalogue(()), ())
        self._compact = False
        self.search = SearchBox("Find an option", self._typed)
        self.search.setPlaceholderText(placeholder)
        self.search.setToolTip(tooltip(_SEARCH_HELP))
        self.search.returnPressed.connect(self._enter)
        self.section = Picker("Section")
        self.section.setMinimumContentsLength(11)
        self.section.picked.connect(self.search.clear)
        self.section.picked.connect(self._typed)
        self.message = label("", "quiet", wrap=True)
        self.message.setContentsMargins(4, 2, 0, 0)
        self.message.hide()
        self.list = _OptionRows("What it can take", one_click=True, empty="Nothing matches.")
        self.list.triggered.connect(self._trigger)
        self.list.stepped.connect(self._count)
        shortcut(self.search, "Down", self.list.setFocus)
        top = row((self.search, 1), self.section, gap=6)
        self.setLayout(column(top, self.message, (self.list, 1), gap=2))

    def reset(self) -> None:
        """Forget the search and the section, before another figure or list is shown."""
        self.section.show_value("")
        self.search.clear()
        self.message.hide()
        self.list.select(None)
        self.list.scrollToTop()

    def show_groups(self, catalogue: Catalogue, groups: Sequence[OptionGroup]) -> None:
        self._options = OptionSearch(catalogue, groups)
        self._compact = sum(len(group.options) for group in groups) > _FEW
        sections = [(group.title, group.title) for group in groups] if self._compact else []
        self.section.show_choices([("", "All sections"), *sections])
        self.section.setVisible(len(sections) > 1)
        self._fill()

    def moveEvent(self, event: QMoveEvent) -> None:
        """Keep the rows still under the pointer when what is above them grows or shrinks."""
        if self.list.underMouse():
            bar = self.list.verticalScrollBar()
            bar.setValue(bar.value() + event.pos().y() - event.oldPos().y())

    def _typed(self) -> None:
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        options, line = self._options, self.search.text()
        if phrases := options.phrases(line):
            self.list.show_rows(self._found(phrases[-1]))
            typed = options.read(line)
            # While one name is being typed, the rows say all that there is to say.
            is_plain = len(phrases) == 1 and len(typed.wanted) == len(typed.picks) <= 1
            self._say("" if is_plain else options.preview(typed), "quiet")
        else:
            groups = [g for g in options.groups if self.section.value() in ("", g.title)]
            self.list.show_rows(section_rows(groups, self._compact))
            self._say("", "quiet")

    def _found(self, phrase: str) -> Iterator[Row]:
        """The rows that match a phrase, the closest first, so that Enter takes the first."""
        options = self._options
        name = options.names_in(phrase)[-1][0]
        found = options.matches(name)
        yield from (option_row(group, option, self._compact) for group, option in found)
        if near := [] if found else options.near(name):
            yield heading("Did you mean")
            yield from (option_row(group, option, self._compact) for group, option in near)
        catalogue, meant = options.catalogue, options.meant(name)
        weapons = weapon_kind(catalogue) if self.makes_weapons else None
        entries = (catalogue[option.id] for _, option in found if option.id in catalogue)
        if weapons and not any(isinstance(e, weapons.record) or e is meant for e in entries):
            yield make_row(name, "weapon")

    def _say(self, text: str, role: str) -> None:
        set_role(self.message, role)
        show_or_hide(self.message, text)

    def _enter(self) -> None:
        """Add all that the line names, as one step. What was not found stays in the box."""
        line = self._options.read(self.search.text())
        if line.wanted or line.unknown:
            if line.picks:
                self.picked.emit(line.picks)
            self.search.setText(", ".join(line.unknown))
            self.search.selectAll()
            outcome, went_well = self._options.outcome(line)
            self._say(outcome, "quiet" if went_well else "warn")
            announce(self.search, outcome)

    def _trigger(self, key: tuple[str, str] | str) -> None:
        if key == MAKE:
            phrase = self._options.phrases(self.search.text())[-1]
            self.search.clear()
            self.search.setFocus()
            self.weapon_wanted.emit(self._options.names_in(phrase)[-1][0])
        elif isinstance(key, tuple):
            self._count(key, None)

    def _count(self, key: tuple[str, str] | str, step: int | None) -> None:
        """Ask for `step` more of an option or, with None, for it to be ticked or unticked."""
        if key == MAKE:
            return
        group = next(group for group in self._options.groups if group.title == key[0])
        option = next((option for option in group.options if option.id == key[1]), None)
        if option is None:  # The group's blank row.
            if taken := [Pick(group, option, 0) for option in group.options if option.count]:
                self.picked.emit(taken)
            return
        count = int(not option.count) if step is None else max(option.count + step, 0)
        count = count if group.pick == "many" else min(count, 1)
        if count != option.count and not option.earned:
            self.picked.emit([Pick(group, option, count)])
