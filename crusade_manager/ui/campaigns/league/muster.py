"""Who takes the field for one side."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from crusade_manager.app.workspace import Workspace
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.options import Offer
from crusade_manager.league import experience, lineups, rosters, underdog
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, Muster
from crusade_manager.league.state import Figure
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.controls import Picker, switch_off
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, label, set_role, show_or_hide

_MOST_PROBLEMS = 3
_LEAST_LIST_HEIGHT = 90
_STEPPING = (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_PageDown, Qt.Key.Key_End)
_HIRED = "Hired for this game only. Click to let it go."


def _without_box(shown: Row, tip: str) -> Row:
    if shown.mark and not shown.count:
        shown = replace(shown, badges=("Benched",), muted=True)
    return replace(shown, mark="", tip=tip)


class _HirePicker(Picker):
    """A drop-down that an arrow or a letter opens. Stepping through it would hire at each step."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPPING or event.text().isalnum():
            self.showPopup()
        else:
            super().keyPressEvent(event)


class MusterPane(QFrame):
    """One side's figures, to tick for a game. It hands each new muster to `changed`."""

    def __init__(self, changed: Callable[[Muster], object], workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._changed, self._thumbnails = changed, Thumbnails(workspace)
        self._context: LeagueContext
        self._muster: Muster
        self._is_locked = False
        self._name = ElidedLabel("", "heading")
        self.points = label("", "quiet")
        self.shortfall = label("", "warn", wrap=True)
        self.problems = label("", "warn", wrap=True)
        self.list = RowList("Figures", one_click=True, empty="Nobody is left.")
        # The list gives up its room first, so that the boxes below it stay in view.
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.setMinimumHeight(_LEAST_LIST_HEIGHT)
        self.list.triggered.connect(self._toggle)
        self.leader = Picker("Who leads")
        self.leader.picked.connect(lambda key: changed(replace(self._muster, leader=key)))
        self.hire = _HirePicker("Hire for this game")
        self.hire.picked.connect(self._hire)
        foot = (self.shortfall, self.problems, self.leader, self.hire)
        self.setLayout(
            column(row((self._name, 1), self.points), (self.list, 1), *foot, gap=5, margin=10)
        )

    def show_muster(
        self, context: LeagueContext, muster: Muster, army: ArmyList, balance: underdog.Balance
    ) -> None:
        self._context, self._muster = context, muster
        side = context.league.side(muster.side)
        priced = rosters.priced(context, side, army)
        self._name.setText(side.marked_name)
        self.list.setAccessibleName(f"Figures of {side.name}")
        self.points.setText(f"{priced.total} of {army.limit} points")
        set_role(self.points, "bad" if priced.total > army.limit else "quiet")
        show_or_hide(self.shortfall, underdog.in_words(context, balance))
        set_role(self.shortfall, "warn" if balance.shortfall else "quiet")
        problems = [underdog.overspend_in_words(balance), *(p.message for p in priced.problems)]
        show_or_hide(self.problems, "\n".join([*filter(None, problems)][:_MOST_PROBLEMS]))
        prices = {unit.key: unit.each for unit in priced.units}
        hired = (
            Row(u.key, u.name, "", str(prices[u.key]), mark="box", count=1, tip=_HIRED)
            for u in reversed(muster.hired)
        )
        self.list.show_rows((*hired, *(self._figure_row(f, prices) for f in side.living.values())))
        leader = next((unit.key for unit in army.units if unit.leader), 0)
        able = (u for u in priced.units if u.figures and u.key < FIRST_HIRED)
        self.leader.show_choices(((u.key, f"Led by {u.name}") for u in able), leader)
        self.leader.setVisible(bool(leader) and side.leader not in prices)
        self._show_offers(army, balance)

    def lock(self, reason: str) -> None:
        """Switch off the choices, for this reason. The list can still be scrolled and read."""
        self._is_locked = bool(reason)
        for picker in (self.leader, self.hire):
            switch_off(picker, reason)
        if reason:
            self.list.show_rows(_without_box(each, reason) for each in self.list.rows)

    def _figure_row(self, figure: Figure, prices: dict[int, int]) -> Row:
        """A figure's row, given the prices of those who are mustered. Its marks are in its tip."""
        key, name, league = figure.key, figure.name, self._context.league
        tip = [mark.line for mark in figure.marks]
        if experience.earns(league, figure):
            tip.insert(0, f"{name} has {experience.progress_in_words(league, figure)}")
        due = ("Advance",) if experience.advances_due(league, figure) else ()
        shown = Row(key, name, badges=due, photo=self._thumbnails.of_unit(figure.enlisted.unit))
        if figure.status == "ready":
            price = str(prices.get(key, figure.points))
            return replace(
                shown, trailing=price, mark="box", count=key in prices, tip="\n".join(tip)
            )
        tip.insert(0, f"{name} {rosters.absence(league, figure)}.")
        badge = f"Out for {figure.more_to_miss + 1} games" if figure.more_to_miss else "Wounded"
        badge, icon = ("Captive", "lock-outline") if figure.captor else (badge, "bandage")
        if figure.enlisted.vehicle:
            badge, icon = "Being repaired", "wrench-outline"
        return replace(shown, badges=(badge, *due), icon=icon, muted=True, tip="\n".join(tip))

    def _show_offers(self, army: ArmyList, balance: underdog.Balance) -> None:
        """Offer the figures that an underdog's allowance or a scenario's extra points can hire."""
        self.hire.setVisible(balance.may_hire > 0)
        offers = underdog.hire_offers(self._context, balance, army)
        prompt = (0, f"Hire for this game ({max(balance.may_hire - balance.hired, 0)} left)…")
        self.hire.show_choices([prompt, *((o, f"{o.name}, {o.price}") for o in offers)], 0)

    def _hire(self, offer: object) -> None:
        if offer:
            unit = cast(Offer, offer).unit
            self._changed(lineups.with_hired(self._context, self._muster, [unit]))
            self.list.scrollToTop()

    def _toggle(self, key: int) -> None:
        muster = self._muster
        if self._is_locked:
            return
        if key >= FIRST_HIRED:
            self._changed(replace(muster, hired=tuple(u for u in muster.hired if u.key != key)))
        elif self._context.league.side(muster.side).living[key].status == "ready":
            self._changed(replace(muster, benched=tuple(sorted({*muster.benched} ^ {key}))))
