"""The pane in which the player says what a name means."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from crusade_manager.app.imports.review import ReviewController
from crusade_manager.app.rules.home_made import weapon_kind
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.names import matches_search
from crusade_manager.exchange.review.draft_lines import SKIP, Match
from crusade_manager.ui.widgets.controls import SearchBox, button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import ElidedLabel, label


class EntryChooser(QFrame):
    """A searchable list of the entries that a name may mean, with the closest first."""

    chosen = Signal(object)
    """An entry's id, SKIP, or None to take back a fix."""
    new_wanted = Signal()
    """The player would make a type or a weapon of the name."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._shown: tuple[ReviewController, Match] | None = None
        self.title = ElidedLabel(role="heading")
        self.search = SearchBox("Search for what it is", self._show_entries)
        self.entries = RowList("What it is", one_click=True)
        self.entries.triggered.connect(self._pick)
        self.skip = button("Skip it", lambda: self.chosen.emit(SKIP), "minus-circle-outline")
        self.forget = button("Forget my choice", lambda: self.chosen.emit(None))
        self.make = button("Make a weapon of it…", self.new_wanted.emit, "plus")
        self.advice = label(role="quiet", wrap=True)
        buttons = row(self.skip, self.make, self.forget, None)
        self.setLayout(
            column(self.title, self.search, (self.entries, 1), self.advice, buttons, margin=12)
        )

    def show_match(self, review: ReviewController | None, match: Match | None) -> None:
        self._shown = (review, match) if review and match else None
        self.setEnabled(bool(self._shown))
        self.title.setText(f"What is “{match.text}”?" if match else "Pick a name to change it")
        self.advice.setText(review.reach_of(match) if review and match else "")
        self.skip.setText("Skip this line" if match and match.is_type else "Skip it")
        self.make.setText(f"Make a {'type' if match and match.is_type else 'weapon'} of it…")
        self.make.setVisible(bool(review and match and review.can_make(match)))
        self.forget.setVisible(match is not None and match.how in ("chosen", "skipped"))
        self.search.clear()
        self._show_entries()
        self.entries.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From the search box, Enter takes the first entry and Down goes to the entries."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.search.hasFocus():
            self._pick(self.entries.first_key())
        elif event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.entries.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def _pick(self, key: object) -> None:
        if isinstance(key, tuple):
            self.chosen.emit(key[1])

    def _show_entries(self) -> None:
        self.entries.empty = "Nothing has that name." if self._shown else ""
        self.entries.show_rows(self._rows(*self._shown) if self._shown else ())

    def _rows(self, review: ReviewController, match: Match) -> Iterator[Row]:
        search, catalogue = self.search.text(), review.catalogue
        sections: dict[str, list[Entry]] = {"Closest": [] if search else review.closest(match)}
        faction, suited = (
            catalogue[review.draft.army.faction].name,
            {e.id for e in review.suited(match)},
        )
        own = {
            kind: f"{kind.plural} for {faction if match.is_type else 'it'}"
            for kind in catalogue.kinds
        }
        other = {kind: f"Other {kind.plural.lower()}" if suited else kind.plural for kind in own}
        weapons_first = sorted(own, key=lambda kind: kind != weapon_kind(catalogue))
        sections |= {titles[kind]: [] for titles in (own, other) for kind in weapons_first}
        for entry in sorted(catalogue.in_slot(*match.slots), key=lambda entry: entry.name):
            if matches_search(search, (entry.name, *entry.aliases)):
                sections[(own if entry.id in suited else other)[catalogue.kind_of(entry)]].append(
                    entry
                )
        for title, entries in sections.items():
            if entries:
                yield heading(title)
            for entry in entries:
                describe = catalogue.kind_of(entry).describe
                detail = describe(catalogue, entry) if describe else entry.reminder
                taken = 1 if entry.id == match.entry else 0
                yield Row((title, entry.id), entry.name, detail, mark="radio", count=taken)
