"""The review of an import: how each name was matched, and the means to put it right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QSplitter, QWidget

from crusade_manager.app.imports.review import ReviewController
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital, counted, listed
from crusade_manager.exchange.readings import StatTable
from crusade_manager.exchange.review.draft_lines import DraftLine, Match
from crusade_manager.exchange.tables.list_or_stats import StatTableFound
from crusade_manager.ui.imports.chooser import EntryChooser
from crusade_manager.ui.imports.kit_pane import KitPane
from crusade_manager.ui.imports.match_rows import draft_rows, kits_by_key, matches_by_key
from crusade_manager.ui.imports.shelf_offer import ShelfOffer
from crusade_manager.ui.rules.new_entry import NewEntryDialog
from crusade_manager.ui.widgets.controls import Picker, TextBox, button, make_primary
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card, column, frame, row, stack
from crusade_manager.ui.widgets.rows import RowList
from crusade_manager.ui.widgets.text import label, set_role


class ReviewDialog(Dialog):
    """The dialog that shows how a list was read. Import is off while a name is unknown."""

    manual = "files.md"
    grid_wanted = Signal(object)
    """The stat table that the player would rather make an army of."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        review: ReviewController | None,
        on_accept: Callable[[ReviewController], None],
        beside: QWidget | None = None,
    ) -> None:
        """`on_accept` may refuse, which keeps the dialog open. `beside` is a pane for the left."""
        super().__init__(parent, title, "Import")
        self.review = review
        self._on_accept = on_accept
        self._matches: dict[object, tuple[DraftLine, Match]] = {}
        self._kits: dict[object, DraftLine] = {}
        self.name = TextBox("Name of the list")
        self.game = Picker("Game")
        self.game.picked.connect(partial(self._apply, ReviewController.set_game))
        self.faction = Picker("Faction")
        self.faction.picked.connect(partial(self._apply, ReviewController.set_faction))
        self.target = Picker("Bring in as", [(False, "As a list"), (True, "As miniatures")])
        self.target.picked.connect(partial(self._apply, ReviewController.set_as_miniatures))
        self.lines = RowList("How each line was read")
        self.lines.selected.connect(lambda: self._show_choices())
        self.chooser = EntryChooser()
        self.chooser.chosen.connect(self._fix)
        self.chooser.new_wanted.connect(self._make_entry)
        self.offer = ShelfOffer(self._shelve, partial(self._apply, ReviewController.set_adds_again))
        self.kit = KitPane(self._set_kit)
        self._choices = stack(self.chooser, self.kit)
        self.lines.triggered.connect(self._go_to_choices)
        self.summary = label(role="strong")
        self.status = label()
        self.stand_ins = button("", self._go_to_stand_in, "alert")
        self.stand_ins.setToolTip("Go to the next stand-in")
        self.remarks_title = label(role="caption")
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName("Remarks on how it was read")
        self.kit_for_all = button("Add usual kit to all", self._kit_all, "plus")
        self.skip_rest = button(
            "Skip all unknown", lambda: self._apply(ReviewController.skip_unknown)
        )
        self._stats: StatTable | None = None
        self.to_grid = button("Make an army of it…", self._open_grid, "table-edit")
        options = row((self.name, 3), (self.game, 3), (self.faction, 3), (self.target, 2))
        split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        split.addWidget(card(self.lines, margin=6))
        split.addWidget(frame(column(self.remarks_title, self.remarks, gap=4)))
        split.setSizes([760, 240])
        totals = row(self.summary, self.status, self.stand_ins, None, gap=12)
        self.buttons.insertWidget(0, self.to_grid)
        self.buttons.insertWidget(0, self.kit_for_all)
        self.buttons.insertWidget(0, self.skip_rest)
        panes = row((split, 3), (self._choices, 2), gap=10)
        body = column(options, self.offer, (panes, 1), totals, gap=10)
        self.set_body((row((beside, 3), (body, 7), gap=10) if beside else body, 1))
        self.resize(min(1200 if beside else 980, parent.width() - 40), parent.height() - 70)
        self._show()
        self.lines.setFocus()

    def accept(self) -> None:
        if self.review is None or not self.confirm.isEnabled():
            return
        self.review.name = self.name.text().strip()
        try:
            self._on_accept(self.review)
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
        else:
            super().accept()

    def change(self, make: Callable[[], None]) -> bool:
        """Make a change to the review and show the result, or else why it was refused."""
        self._stats = None
        try:
            make()
        except StatTableFound as found:
            self._stats = found.table
            self.notice.show_text("This is a table of troop types and their stats, and not a list.")
            return False
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
            return False
        else:
            self.notice.show_text("")
            return True
        finally:
            self._show()

    def _open_grid(self) -> None:
        self.reject()
        self.grid_wanted.emit(self._stats)

    def _apply(self, method: Callable[..., None], *arguments: object) -> bool:
        """Call one of the review's methods as a `change`, if there is a review."""
        return self.review is not None and self.change(partial(method, self.review, *arguments))

    def _fix(self, entry: str | None) -> None:
        current = self._matches.get(self.lines.current_key())
        if current and self._apply(ReviewController.choose, *current, entry):
            self._go_to_unknown()

    def _make_entry(self) -> None:
        """Open the form of a new type or weapon that has the selected name."""
        review, current = self.review, self._matches.get(self.lines.current_key())
        if review is None or current is None:
            return

        def keep(entry: Entry) -> None:
            review.make(*current, entry)
            self._show()
            self._go_to_unknown()

        edition = review.editions[review.draft.army.game].extended(review.catalogue)
        self.change(
            lambda: NewEntryDialog(self, edition, review.new_entry(current[1]), keep).open()
        )

    def _shelve(self) -> None:
        if self._apply(ReviewController.shelve_and_build):
            self.accept()

    def _set_kit(self, taken: bool) -> None:
        if line := self._kits.get(self.lines.current_key()):
            self.lines.setFocus()
            self._apply(ReviewController.set_kit, [line], taken)

    def _kit_all(self) -> None:
        if self.review:
            self.lines.setFocus()
            self._apply(ReviewController.set_kit, self.review.without_kit, True)

    def _go_to_choices(self, key: object) -> None:
        if key not in self._kits:
            self.chooser.search.setFocus()
        else:
            (self.kit.remove if self._kits[key].has_kit else self.kit.add).setFocus()

    def _go_to_unknown(self) -> None:
        key = next((key for key, (_, m) in self._matches.items() if m.how == "unknown"), None)
        if key is not None:
            self.lines.select(key)
            self._show_choices()

    def _go_to_stand_in(self) -> None:
        """Select the first stand-in below the selected row, or else the first of all."""
        keys = [*self._matches]
        here = self.lines.current_key()
        start = keys.index(here) + 1 if here in self._matches else 0
        for key in (*keys[start:], *keys[:start]):
            line, match = self._matches[key]
            if line.stands_in and match.is_type:
                self.lines.select(key)
                self._show_choices()
                return

    def _show_choices(self) -> None:
        key = self.lines.current_key()
        self._choices.setCurrentWidget(self.kit if key in self._kits else self.chooser)
        self.chooser.show_match(
            self.review, self._matches[key][1] if key in self._matches else None
        )
        if self.review and key in self._kits:
            self.kit.show_line(self._kits[key], self.review.catalogue)

    def _show_remarks(self, review: ReviewController | None) -> None:
        problems = [f"Not legal: {problem}" for problem in review.problems] if review else []
        remarks = dict.fromkeys(capital(str(r)) for r in (review.draft.remarks if review else ()))
        amounts = (len(problems), "problem"), (len(remarks), "remark")
        self.remarks_title.setText(listed(counted(*a) for a in amounts if a[0]) or "No remarks")
        scrolled = self.remarks.verticalScrollBar().value()
        self.remarks.setPlainText("\n".join([*problems, *remarks]))
        self.remarks.verticalScrollBar().setValue(scrolled)

    def _show(self) -> None:
        review = self.review
        self._matches = matches_by_key(review.draft) if review else {}
        self._kits = kits_by_key(review.draft) if review else {}
        self._show_remarks(review)
        self.offer.show_review(review)
        self._stats = review.stat_table if review else self._stats
        self.to_grid.setVisible(self._stats is not None)
        make_primary(self.to_grid, "table-edit", review is None)
        self.kit_for_all.setVisible(bool(review and review.without_kit))
        self.lines.empty = (
            "A list file names everything exactly: there is nothing to check."
            if review
            else "Each line will show here, with how it was read."
        )
        self.lines.show_rows(draft_rows(review.draft, review.catalogue) if review else ())
        self.game.setEnabled(bool(self._matches))
        self.faction.setEnabled(bool(self._matches))
        self.target.setEnabled(review is not None)
        self.name.setEnabled(not self.target.value())
        if self.lines.current_key() is None:
            self._go_to_unknown()
        self._show_choices()
        if review:
            games = review.editions.games.values()
            self.game.show_choices([(g.id, g.name) for g in games], review.draft.army.game)
            factions = review.catalogue.in_slot("faction")
            self.faction.show_choices([(f.id, f.name) for f in factions], review.draft.army.faction)
            self.target.show_value(review.choices.as_miniatures)
            self.name.setPlaceholderText(review.draft.army.name)
            self._show_totals(review)
        else:
            self.summary.clear()
            self.status.clear()
            self.stand_ins.hide()
            self.skip_rest.hide()
            self.confirm.setEnabled(False)

    def _show_totals(self, review: ReviewController) -> None:
        draft, unknown = review.draft, review.unknown_names
        self.summary.setText(review.summary)
        if unknown:
            status, role = f"{counted(unknown, 'name')} to match or skip", "bad"
        elif review.problems:
            status, role = "Not legal yet: you can import it and fix it in the builder", "warn"
        else:
            status, role = "Ready", "good"
        self.status.setText(status)
        set_role(self.status, role)
        stand_ins = sum(line.type.count for line in draft.lines if line.stands_in)
        self.stand_ins.setText(counted(stand_ins, "stand-in") if stand_ins else "")
        self.stand_ins.setVisible(bool(stand_ins))
        self.skip_rest.setVisible(bool(unknown))
        self.confirm.setEnabled(review.is_ready)
