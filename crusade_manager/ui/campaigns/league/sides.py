"""The Sides tab: recruiting, dismissing and re-equipping between games, in the builder's panes."""

from functools import partial
from typing import cast

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import rosters
from crusade_manager.league.state import Side
from crusade_manager.ui.builder.builder import Builder
from crusade_manager.ui.campaigns.league.dialogs import adjust_side, rename_side
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, TextBox, button
from crusade_manager.ui.widgets.layouts import clear, column, frame, row
from crusade_manager.ui.widgets.text import label, tooltip

_MOST_SUCCESSORS = 3


class SidesTab(Tab):
    """Shows one side's roster in the list builder, with the organiser's commands for it."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.picker = Picker("Side")
        self.picker.picked.connect(self._choose)
        self.reason = TextBox("Organiser's reason", "Organiser's reason, to waive the limits")
        self.reason.setToolTip(
            tooltip("While there is a reason here, edits may break the budget and the other terms.")
        )
        self.builder = Builder(self._edit)
        self._retire = button("Retire", shell.guarded(lambda: controller.toggle_retired(self.side)))
        top = row(
            (self.picker, 1),
            button("Rename…", lambda: rename_side(self, controller, self.side)),
            self._retire,
            button("Adjust…", lambda: adjust_side(self, controller, self.side), "gavel"),
            (self.reason, 1),
        )
        self._stand_in, self._successors = label(wrap=True), row()
        self.succession = frame(row((self._stand_in, 1), self._successors))
        self._body = frame(column(top, self.succession, (self.builder, 1)))
        self._empty = self.no_sides()
        self.setLayout(column(self._body, self._empty))

    @property
    def side(self) -> Side:
        return self.controller.league.side(cast(int, self.picker.value()))

    def refresh(self) -> None:
        context, shown = self.controller.context, self.picker.value()
        sides = context.league.sides.values()
        self.picker.show_choices((side.id, _title(side)) for side in sides)
        self._body.setVisible(bool(sides))
        self._empty.setVisible(not sides)
        if self.picker.value() != shown:
            self.builder.reset()
        if sides:
            side = self.side
            army = rosters.roster(context, side)
            self.builder.show_list(context.edition, army, rosters.priced(context, side, army))
            self._retire.setText("Bring back" if side.retired else "Retire")
            self._offer_lead(side)

    def _offer_lead(self, side: Side) -> None:
        """Offer the place of a Leader who is gone to the figures that may lead."""
        successors = rosters.successors(self.controller.context, side)[:_MOST_SUCCESSORS]
        self.succession.setVisible(bool(successors))
        clear(self._successors)
        for figure in successors:
            appoint = self.shell.guarded(partial(self.controller.appoint_leader, side, figure.key))
            self._successors.addWidget(button(f"Let {figure.name} lead", appoint))
        if successors:
            stand_in = side.figure(side.leader_among([*side.living.values()])).name
            self._stand_in.setText(f"{stand_in} stands in for {side.figure(side.leader).name}.")

    def _choose(self) -> None:
        self.builder.reset()
        self.reason.clear()
        self.refresh()

    def _edit(self, army: ArmyList, label: str, merge: str = "") -> None:
        with self.guard():
            try:
                self.controller.edit_roster(self.side, army, label, merge, self.reason.text())
            except Refusal:
                self.refresh()
                raise


def _title(side: Side) -> str:
    title = f"{side.name} ({side.player})" if side.player else side.name
    return f"{title}, retired" if side.retired else title
