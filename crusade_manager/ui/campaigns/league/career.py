"""The builder's page for a veteran's experience, advances and scars, which it cannot edit."""

from PySide6.QtWidgets import QWidget

from crusade_manager.core.words import signed
from crusade_manager.league import experience
from crusade_manager.league.state import Figure, League
from crusade_manager.ui.widgets.controls import Command, button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, show_or_hide

_ICONS = {"advance": "chevron-double-up", "scar": "bandage", "other": "bookmark-outline"}


class CareerPage(QWidget):
    """A figure's experience, and a row for each mark with what it added to the price."""

    def __init__(self, adjust: Command) -> None:
        super().__init__()
        self.progress = label(wrap=True)
        self.marks = RowList("Advances and scars", empty="No advances or scars yet.")
        self.adjust = button("Adjust this figure…", adjust, "gavel")
        top = row((self.progress, 1), self.adjust)
        self.setLayout(column(top, (self.marks, 1), gap=2))

    def show_figure(self, league: League, figure: Figure) -> None:
        earns = experience.earns(league, figure)
        show_or_hide(self.progress, experience.progress_in_words(league, figure) if earns else "")
        self.marks.show_rows(
            Row(
                number,
                mark.name,
                mark.mark.text,
                signed(mark.points) if mark.points else "",
                badges=() if mark.kind == "other" else (mark.kind.capitalize(),),
                icon=_ICONS[mark.kind],
            )
            for number, mark in enumerate(figure.marks)
        )
