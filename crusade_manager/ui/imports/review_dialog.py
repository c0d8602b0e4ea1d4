"""The review of an import: how each name was matched, and the means to put it right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from crusade_manager.app.imports import Review
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.exchange.drafts import Match
from crusade_manager.ui.imports.chooser import Chooser
from crusade_manager.ui.imports.match_rows import draft_rows, general_remarks, matches_by_key
from crusade_manager.ui.widgets.controls import Picker, TextBox, button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.rows import RowList
from crusade_manager.ui.widgets.text import label, set_role, tooltip

_REMARKS_SHOWN = 5


class ReviewDialog(Dialog):
    """Import is off while a name is neither matched nor skipped."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        review: Review | None,
        on_accept: Callable[[Review], None],
        beside: QWidget | None = None,
    ) -> None:
        """`on_accept` may refuse, which keeps the dialog open. `beside` is a pane for the left."""
        super().__init__(parent, title, "Import")
        self.review = review
        self._on_accept = on_accept
        self._matches: dict[object, Match] = {}
        self.name = TextBox("Name of the list")
        self.game = Picker("Game")
        self.game.picked.connect(self._set_game)
        self.target = Picker("Bring in as", [(False, "As a list"), (True, "As miniatures")])
        self.target.picked.connect(lambda: self._show())
        self.lines = RowList("How each line was read")
        self.lines.selected.connect(lambda: self._show_choices())
        self.chooser = Chooser()
        self.chooser.chosen.connect(self._fix)
        self.lines.triggered.connect(lambda: self.chooser.search.setFocus())
        self.summary = label(role="strong")
        self.status = label()
        self.remarks = label(role="quiet", wrap=True)
        self.skip_rest = button("Skip all unknown", self._skip_unknown)
        options = row((self.name, 3), (self.game, 3), (self.target, 2))
        panes = row((card(self.lines, margin=6), 5), (self.chooser, 4), gap=10)
        totals = row(self.summary, self.status, None, self.skip_rest, gap=12)
        body = column(options, (panes, 1), totals, self.remarks, gap=10)
        self.set_body((row((beside, 3), (body, 7), gap=10) if beside else body, 1))
        self.resize(min(1200 if beside else 980, parent.width() - 40), parent.height() - 70)
        self._show()
        self.lines.setFocus()

    def accept(self) -> None:
        if self.review is None or not self.confirm.isEnabled():
            return
        self.review.name = self.name.text().strip()
        self.review.as_miniatures = bool(self.target.value())
        try:
            self._on_accept(self.review)
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
        else:
            super().accept()

    def change(self, make: Callable[[], None]) -> bool:
        """Make a change to the review and show the result, or else why it was refused."""
        try:
            make()
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
            return False
        else:
            self.notice.show_text("")
            return True
        finally:
            self._show()

    def _set_game(self, game: object) -> None:
        if self.review:
            self.change(partial(self.review.set_game, str(game)))

    def _fix(self, entry: str | None) -> None:
        match = self._matches.get(self.lines.current_key())
        if self.review and match and self.change(partial(self.review.fix, [match], entry)):
            self._go_to_unknown()

    def _skip_unknown(self) -> None:
        if self.review:
            self.change(self.review.skip_unknown)

    def _go_to_unknown(self) -> None:
        key = next((key for key, match in self._matches.items() if match.how == "unknown"), None)
        if key is not None:
            self.lines.select(key)
            self._show_choices()

    def _show_choices(self) -> None:
        self.chooser.show_match(self.review, self._matches.get(self.lines.current_key()))

    def _show(self) -> None:
        review = self.review
        self._matches = matches_by_key(review.draft) if review else {}
        self.lines.empty = (
            "A list file names everything exactly: there is nothing to check."
            if review
            else "Each line will show here, with how it was read."
        )
        self.lines.show_rows(draft_rows(review.draft, review.catalogue) if review else ())
        self.game.setEnabled(bool(self._matches))
        self.name.setEnabled(not self.target.value())
        if self.lines.current_key() is None:
            self._go_to_unknown()
        self._show_choices()
        if review:
            games = review.editions.games.values()
            self.game.show_choices([(g.id, g.name) for g in games], review.draft.army.game)
            self.name.setPlaceholderText(review.draft.army.name)
            self._show_totals(review)
        else:
            for text in (self.summary, self.status, self.remarks):
                text.clear()
            self.skip_rest.hide()
            self.confirm.setEnabled(False)

    def _show_totals(self, review: Review) -> None:
        draft, priced = review.draft, review.price()
        models = counted(sum(unit.count for unit in draft.army.units), "miniature")
        faction = review.catalogue[draft.army.faction].name
        as_list = f"{faction[:40]} · {priced.total} of {priced.limit} points"
        self.summary.setText(models if self.target.value() else as_list)
        unknown = len({match.key for _, match in draft.unresolved})
        if unknown:
            status, role = f"{counted(unknown, 'name')} to match or skip", "bad"
        elif priced.legal or self.target.value():
            status, role = "Ready", "good"
        else:
            status, role = f"{counted(len(priced.problems), 'problem')} to fix later", "warn"
        self.status.setText(status)
        self.status.setToolTip(tooltip("\n".join(p.message for p in priced.problems[:20])))
        set_role(self.status, role)
        remarks = general_remarks(draft)
        more = [f"And {len(remarks) - _REMARKS_SHOWN} more."] * (len(remarks) > _REMARKS_SHOWN)
        self.remarks.setText("  ".join(r[:200] for r in (*remarks[:_REMARKS_SHOWN], *more)))
        self.remarks.setToolTip(tooltip("\n".join(remarks)))
        self.skip_rest.setVisible(bool(unknown))
        nothing_left = not draft.army.units and bool(draft.lines or self.target.value())
        self.confirm.setEnabled(not unknown and not nothing_left)
