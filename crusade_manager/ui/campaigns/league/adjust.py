"""The dialog in which the organiser adjusts a side, or one of its figures."""

from collections.abc import Mapping
from typing import cast

from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league import adjustments
from crusade_manager.app.campaigns.league.adjustments import MARK_NAME, Adjustment
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.facts import FATES, MAX_VP, Fate
from crusade_manager.league.outcomes import FigureProfile
from crusade_manager.league.rosters import state_in_words
from crusade_manager.league.state import Figure, Side
from crusade_manager.league.tables import EXPERIENCE, MOST_STEPS, TREASURY
from crusade_manager.ui.campaigns.league.dialogs import named_form
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.controls import NumberBox, Picker, TextBox
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, set_role

_WHOLE_SIDE = 0


def adjust(
    parent: QWidget, league: LeagueController, side: Side, figure: Figure | None = None
) -> None:
    """Open the organiser's dialog on a figure, living or not, or else on its side."""
    AdjustDialog(parent, league, side, figure.key if figure else _WHOLE_SIDE).open()


class AdjustDialog(CommandDialog):
    """Whom to adjust, a form for them, what that would change, and the reason."""

    def __init__(self, parent: QWidget, league: LeagueController, side: Side, key: int) -> None:
        super().__init__(parent, f"Adjust {side.name}", "Adjust")
        self._league, self._context, self._side = league, league.context, side
        photos = Thumbnails(league.workspace)
        rows = [Row(_WHOLE_SIDE, "The whole side", icon="flag-variant-outline")]
        for figure in side.everyone:
            state = state_in_words(league.league, side, figure)
            photo = photos.of_unit(figure.enlisted.unit)
            rows.append(Row(figure.key, figure.name, state, icon="account", photo=photo))
        self.whom = RowList("Whom to adjust")
        self.whom.setFixedWidth(230)
        self.whom.show_rows(rows)
        self.whom.select(key)
        self.whom.selected.connect(self._show_form)
        self._fields = scrolling(QWidget())
        self.preview = label(wrap=True)
        changes = card(label("What changes", "heading"), self.preview, None)
        changes.setFixedWidth(230)
        self.reason = TextBox("Reason", "It goes in the chronicle")
        panes = row(self.whom, (self._fields, 1), changes, gap=14)
        self.set_body((panes, 1), named_form(self.reason))
        self.resize(920, 600)
        self._show_form()

    def run(self) -> None:
        adjustments.adjust(self._league, self._wanted(), self.reason.text())

    def _show_form(self) -> None:
        key = cast(int, self.whom.current_key())
        figure = self._side.figure(key) if key else None
        self._totals: dict[str, NumberBox] = {}
        self._stats: dict[str, NumberBox] = {}
        self._counters: dict[str, NumberBox] = {}
        counters = adjustments.counters_of(self._context, self._side, figure)
        for counter, (name, has) in counters.items():
            least = -max(has, 0) if counter == EXPERIENCE else -MAX_VP
            noun = name.lower() if counter in (EXPERIENCE, TREASURY) else name
            self._counters[counter] = self._number(f"Add to its {noun}", least, MAX_VP)
        fields = self._figure_fields(figure) if figure else self._side_fields()
        self._fields.setWidget(frame(column(named_form(*fields), None, margin=2), "page"))
        self._show_preview()

    def _side_fields(self) -> list[QWidget]:
        names = {"vp": "VP", "points": "league points"}
        if not self._context.league.terms.growth_terms.treasury:
            names["budget"] = "budget"
        for total, name in names.items():
            self._totals[total] = self._number(f"Add to its {name}", -MAX_VP, MAX_VP)
        return [*self._totals.values(), *self._counters.values()]

    def _figure_fields(self, figure: Figure) -> list[QWidget]:
        context, now = self._context, FigureProfile(self._context, self._side, figure)
        for stat, name in context.options.stats.items():
            if stat in now.stats:
                self._stats[stat] = self._number(f"{name} better by", -MOST_STEPS, MOST_STEPS)
        new = sorted((n, a) for a, n in context.abilities.items() if a not in now.abilities)
        self._fate = Picker("Its state", [(None, "As it is"), *FATES.items()])
        self._ability = Picker("Give an ability", [("", "None"), *((a, n) for n, a in new)])
        marks = (f"{m.name}: {m.mark.text}" if m.mark.text else m.name for m in figure.marks)
        self._mark = Picker("Take away", [(None, "Nothing"), *enumerate(marks)])
        self._name = TextBox("Name on its roster", MARK_NAME)
        for picker in (self._fate, self._ability, self._mark):
            picker.picked.connect(self._show_preview)
        lasting = [*self._stats.values(), self._ability, self._name]
        removal = [self._mark] if figure.marks else []
        return [self._fate, *self._counters.values(), *lasting, *removal]

    def _number(self, name: str, low: int, high: int) -> NumberBox:
        box = NumberBox(name, low, high)
        box.valueChanged.connect(self._show_preview)
        return box

    def _wanted(self) -> Adjustment:
        side, key = self._side.id, cast(int, self.whom.current_key())
        counters = _values(self._counters)
        if key == _WHOLE_SIDE:
            totals = _values(self._totals)
            vp, points, budget = totals["vp"], totals["points"], totals.get("budget", 0)
            return Adjustment(side=side, vp=vp, points=points, budget=budget, counters=counters)
        return Adjustment(
            side=side,
            figure=key,
            counters=counters,
            stats=_values(self._stats),
            ability=cast(str, self._ability.value()),
            name=self._name.text(),
            removing=cast(int | None, self._mark.value()),
            fate=cast(Fate | None, self._fate.value()),
        )

    def _show_preview(self) -> None:
        lines = []
        with self.guard():
            lines = adjustments.preview(self._league, self._wanted())
        self.preview.setText("\n".join(lines) or "Nothing yet. A number below 0 takes away.")
        set_role(self.preview, "strong" if lines else "quiet")


def _values(boxes: Mapping[str, NumberBox]) -> dict[str, int]:
    return {key: box.value() for key, box in boxes.items()}
