"""The attack that is picked: the number needed, its dice or its outcome, and its working."""

import re
from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from crusade_manager.app.battles.companion import CompanionController
from crusade_manager.battle.companion.orders import title_of
from crusade_manager.battle.companion.picked_attack import PickedAttack
from crusade_manager.battle.companion.rules import Reminder
from crusade_manager.core.fields import Field
from crusade_manager.core.situations import percent
from crusade_manager.core.words import capital
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.widgets.bars import BarChart, outcome_bars
from crusade_manager.ui.widgets.controls import Chips, Command, button, tool_button
from crusade_manager.ui.widgets.dice import QuestionBox, step_views
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import (
    FlowLayout,
    clear,
    column,
    frame,
    refill,
    row,
    scrolling,
)
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label, show_or_hide

_ADVICE = "Click an enemy to attack it. If you mark an enemy out now, {} gets the kill."
_NO_WAY = "It has no way to attack that figure."


def show_reminders(
    holder: QBoxLayout, reminders: Iterable[Reminder], controller: CompanionController
) -> None:
    """Fill a layout with a note for each reminder, and a button for each that has a test."""
    clear(holder)
    for reminder in reminders:
        parts: list[QWidget] = []
        if reminder.test:
            name = controller.companion.combat.situation(reminder.test).name
            parts.append(button(name, partial(controller.take_test, reminder)))
        text = (label(reminder.text, wrap=True), 1)
        holder.addWidget(frame(row(text, *parts, margin=5), "notice"))


class _Form(QWidget):
    """Some of an attack's open fields. It is made anew only when they are other fields."""

    def __init__(self, controller: CompanionController) -> None:
        super().__init__()
        self._controller, self._holder = controller, column()
        self.form = FieldForm(())
        self.setLayout(self._holder)

    def show_fields(self, fields: tuple[Field, ...], picked: PickedAttack | None) -> None:
        if fields != self.form.fields:
            self.form = FieldForm(fields, self._controller.companion.catalogue)
            self.form.changed.connect(self._controller.set_value)
            refill(self._holder, self.form)
        self.form.show_values(picked.attack.values if picked else {})
        self.setVisible(bool(fields))


class AttackPane(QWidget):
    """Shows the picked figure and its tests or, once it has a target, its attack."""

    def __init__(self, controller: CompanionController, work: Background, undo: Command) -> None:
        super().__init__()
        self._controller = controller
        self.title, self.about = label(role="heading", wrap=True), label(role="quiet", wrap=True)
        self._swap = tool_button("swap-horizontal", "Swap the two figures", controller.swap)
        self.ways, self.covers = Chips("Way to attack"), Chips("The target's cover")
        self.ways.picked.connect(controller.choose_way)
        self.covers.picked.connect(controller.set_cover)
        self._tests, self._shortcuts = FlowLayout(5), FlowLayout(5)
        self._reminders, self._steps, self._working = (column(gap=4) for _ in range(3))
        self.first, self.more = _Form(controller), _Form(controller)
        self.needed, self.rest = label(role="champion", wrap=True), label(wrap=True)
        self.chance, self.obstacle = label(role="strong", wrap=True), Notice()
        self.question = QuestionBox()
        self.question.answered.connect(controller.enter)
        self.question.roll_wanted.connect(controller.roll)
        self.question.undo_wanted.connect(undo)
        self._or = label(role="caption")
        self.chart, self.also = BarChart("Outcomes"), BarChart("Side events")
        body = column(
            self.about, self._tests, self.ways, self.covers, self.first, self._reminders,
            self.needed, self.rest, self.chance, ProgressStrip(work, "Working out the odds"),
            self.obstacle, self.question, self._steps, self._or, self._shortcuts, self.chart,
            self.also, self._working, self.more, None, gap=5,
        )  # fmt: skip
        body.setContentsMargins(0, 0, 4, 0)
        close = tool_button("close", "Drop the attack (Esc)", controller.drop_picks)
        head = row((self.title, 1), self._swap, close, gap=2)
        self.setLayout(column(head, (scrolling(body), 1), gap=4))

    def draw(self) -> None:
        controller, picked = self._controller, self._controller.attack
        attacker, target, ways = controller.attacker, controller.target, controller.ways
        self.question.show_question(picked.question if picked else None)
        self.question.setVisible(self.question.question is not None)
        if attacker is None:
            return
        self.title.setText(title_of(attacker, target or attacker))
        helps = (mark.help for mark in attacker.card.marks if mark.help)
        advice = "\n\n".join((_ADVICE.format(attacker.name), attacker.card.about, *helps))
        show_or_hide(self.about, "" if target else advice)
        self._swap.setVisible(target is not None and target.id != attacker.id)
        offered = [(attack.way.key, attack.way.label) for attack in ways]
        clear(self._tests)
        for key, text in () if target else offered:
            self._tests.addWidget(button(text, partial(controller.choose_way, key)))
        self.ways.setVisible(picked is not None)
        self.covers.setVisible(bool(picked and picked.takes_cover))
        if picked:
            self.ways.show_choices(offered, picked.attack.way.key)
            covers = [(key, name) for key, (name, _) in controller.companion.covers.items()]
            self.covers.show_choices(covers)
            self.covers.show_value(picked.attack.target.marked.cover)
        self.obstacle.show_text(picked.obstacle if picked else _NO_WAY if target else "")
        self.first.show_fields(picked.first_fields if picked else (), picked)
        self.more.show_fields(picked.other_fields if picked else (), picked)
        show_reminders(self._reminders, picked.reminders if picked else (), controller)
        refill(self._steps, *([step_views(picked.steps)] if picked and picked.steps else []))
        self._show_numbers(picked)
        self._show_shortcuts(picked)

    def _show_numbers(self, picked: PickedAttack | None) -> None:
        rule, odds = (picked.rule, picked.odds) if picked else (None, None)
        needed, *rest = re.split(r"[;:,.] | (?=\()", rule.needed if rule else "", maxsplit=1)
        show_or_hide(self.needed, needed)
        more = re.sub(r"^\((.*?)\)", r"\1", rest[0]) if rest else ""
        show_or_hide(self.rest, more and f"{capital(more)}.")
        harms = picked and odds and not picked.attack.is_test
        show_or_hide(self.chance, f"{percent(odds.harm())} to harm it" if harms and odds else "")
        self.chart.show_bars(outcome_bars(odds.outcomes if odds else ()))
        self.also.show_bars(outcome_bars(odds.also if odds else ()))
        clear(self._working)
        if rule:
            self._working.addSpacing(4)
            self._working.addWidget(label("WORKING", "caption"))
            lines = ("\n".join(map(str, rule.modifiers)), *rule.policy, *rule.manual)
            for line in filter(None, lines):
                self._working.addWidget(label(line, "quiet", wrap=True))

    def _show_shortcuts(self, picked: PickedAttack | None) -> None:
        shortcuts = picked.shortcuts if picked else []
        caption = "OR JUST THE OUTCOME" if self.question.question else "THE OUTCOME"
        show_or_hide(self._or, caption if shortcuts else "")
        clear(self._shortcuts)
        for each in shortcuts:
            self._shortcuts.addWidget(button(each.label, partial(self._controller.settle, each)))
