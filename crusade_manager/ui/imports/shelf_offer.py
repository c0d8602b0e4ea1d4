"""The part of a review that offers to shelve a large army, and says what the shelf has of it."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QFrame

from crusade_manager.app.imports.review import ReviewController
from crusade_manager.core.words import counted
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.text import label


class ShelfOffer(QFrame):
    """A card that shows only when it has something to say of a roster."""

    def __init__(self, on_shelve: Callable[[], None], on_again: Callable[[bool], object]) -> None:
        """`on_again` is told whether to add the miniatures that the shelf has already."""
        super().__init__()
        self.setProperty("role", "card")
        self.text = label(wrap=True)
        self.again = QCheckBox("These are further miniatures: add them all")
        self.again.clicked.connect(lambda: on_again(self.again.isChecked()))
        self.shelve = button("Shelve it and build a list…", on_shelve, "chess-pawn")
        self.setLayout(row((column(self.text, self.again, gap=4), 1), self.shelve, margin=10))

    def show_review(self, review: ReviewController | None) -> None:
        limit = review.smaller_limit if review else 0
        owned = review.owned_already if review else 0
        sentences = []
        if review and limit:
            sentences.append(
                f"At {review.priced.total:,} points this is more a collection than a list. You can "
                f"put it on the shelf, and build a {limit}-point list from it."
            )
            if review.unknown_names:
                sentences.append("Names that are still unknown go in the miniatures' notes.")
        if review and owned:
            models = counted(review.draft.figures, "miniature")
            sentences.append(f"The shelf has {owned} of its {models} already.")
            if not review.adds_again:
                sentences.append("They will not be added again.")
        self.text.setText(" ".join(sentences))
        self.again.setVisible(bool(owned))
        self.again.setChecked(bool(review and review.adds_again))
        self.shelve.setVisible(bool(limit))
        self.setVisible(bool(sentences))
