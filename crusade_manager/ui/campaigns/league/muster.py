"""Who takes the field for one side."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from crusade_manager.core.lists import ArmyList
from crusade_manager.core.options import Offer
from crusade_manager.league import fixtures, rosters
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FATES, FIRST_HIRED, Muster
from crusade_manager.ui.widgets.controls import Picker
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, label, set_role

_MOST_PROBLEMS = 3


class MusterPane(QFrame):
    """One side's figures, to tick for a game. It hands each new muster to `changed`."""

    def __init__(self, changed: Callable[[Muster], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._changed = changed
        self._context: LeagueContext
        self._muster: Muster
        self._name = ElidedLabel("", "heading")
        self.points = label("", "quiet", wrap=True)
        self.problems = label("", "warn", wrap=True)
        self.list = RowList("Figures", one_click=True, empty="Nobody is left.")
        self.list.triggered.connect(self._toggle)
        self.leader = Picker("Who leads")
        self.leader.picked.connect(lambda key: changed(replace(self._muster, leader=key)))
        self.hire = Picker("Hire for this game")
        self.hire.picked.connect(self._hire)
        parts = (self._name, self.points, (self.list, 1), self.problems, self.leader, self.hire)
        self.setLayout(column(*parts, gap=5, margin=10))

    def show_muster(self, context: LeagueContext, muster: Muster, army: ArmyList) -> None:
        self._context, self._muster = context, muster
        side = context.league.side(muster.side)
        priced = rosters.priced(context, side, army)
        self._name.setText(side.name)
        self.list.setAccessibleName(f"Figures of {side.name}")
        self.points.setText(f"{priced.total} of {army.limit} points")
        set_role(self.points, "bad" if priced.total > army.limit else "quiet")
        self.problems.setText("\n".join(p.message for p in priced.problems[:_MOST_PROBLEMS]))
        self.problems.setVisible(not priced.legal)
        prices = {unit.key: unit.each for unit in priced.units}
        rows = []
        for key, f in side.living.items():
            if f.status == "ready":
                price = str(prices.get(key, f.points))
                rows.append(Row(key, f.name, "", price, mark="box", count=key in prices))
            else:
                tip, badges = FATES[f.status], ("Wounded",)
                rows.append(Row(key, f.name, badges=badges, icon="bandage", muted=True, tip=tip))
        for unit in muster.hired:
            rows.append(Row(unit.key, unit.name, "", str(prices[unit.key]), mark="box", count=1))
        self.list.show_rows(rows)
        leader = next((unit.key for unit in army.units if unit.leader), 0)
        able = (u for u in priced.units if u.figures and u.key < FIRST_HIRED)
        self.leader.show_choices(((u.key, f"Led by {u.name}") for u in able), leader)
        self.leader.setVisible(bool(leader) and side.leader not in prices)
        self._show_offers(army, army.limit - priced.total)

    def _show_offers(self, army: ArmyList, left: int) -> None:
        """Offer the figures that can be hired, which only a scenario's extra points can buy."""
        context = self._context
        extra = army.limit - context.league.terms.limit
        self.hire.setVisible(extra > 0)
        if extra > 0:
            affordable = fixtures.hire_offers(context, context.league.side(self._muster.side), army)
            prompt = (0, f"Hire for this game ({max(left, 0)} left)…")
            self.hire.show_choices([prompt, *((o, f"{o.name}, {o.price}") for o in affordable)], 0)

    def _hire(self, offer: object) -> None:
        if offer:
            unit = cast(Offer, offer).unit
            self._changed(fixtures.with_hired(self._context, self._muster, [unit]))

    def _toggle(self, key: int) -> None:
        muster = self._muster
        if key >= FIRST_HIRED:
            self._changed(replace(muster, hired=tuple(u for u in muster.hired if u.key != key)))
        elif self._context.league.side(muster.side).living[key].status == "ready":
            self._changed(replace(muster, benched=tuple(sorted({*muster.benched} ^ {key}))))
