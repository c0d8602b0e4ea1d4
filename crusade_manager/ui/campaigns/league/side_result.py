"""One side on the post-game page."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame

from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.league import lineups, results, underdog
from crusade_manager.league.facts import MAX_VP, SideResult
from crusade_manager.league.honours import honourable
from crusade_manager.league.scenarios import Goal
from crusade_manager.ui.campaigns.league.casualty import CasualtyRow, tick_box
from crusade_manager.ui.widgets.controls import NumberBox, Picker, TextBox
from crusade_manager.ui.widgets.layouts import clear, column, frame, row
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide, tooltip

_HINT = "Tick, then click or type the die"
_HONOUR = "Until you choose, it is the survivor with the most kills, and then the least experience."


class SideResultPane(QFrame):
    """One side's VP, goals, income, losses, experience and notes."""

    def __init__(self, controller: PostGameController, side_id: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self._side = side = controller.context.league.side(side_id)
        self.rows = [CasualtyRow(controller, side_id, each) for each in controller.figures(side_id)]
        self._goals: list[Goal] = []
        self._goal_rows = column(gap=4)
        self._goal_boxes: dict[str, QCheckBox | NumberBox] = {}
        edit = partial(controller.edit_side, side_id)
        self.vp = NumberBox(f"VP of {side.name}", -MAX_VP, MAX_VP)
        self.vp.setSuffix(" VP")
        self.vp.valueChanged.connect(lambda vp: edit(override=vp))
        self.override = tick_box("Override", f"Override the VP of {side.name}", self._override)
        self._working = label("", "quiet", wrap=True)
        self.income, self.balance = label("", "quiet"), label("", "warn", wrap=True)
        self.honoured = Picker(f"Whom {side.name} honours")
        self.honoured.setToolTip(tooltip(_HONOUR))
        self.honoured.picked.connect(partial(controller.honour, side_id))
        self.notes = TextBox(f"Notes of {side.name}", "The player's notes, for the chronicle")
        self.notes.textEdited.connect(lambda notes: controller.write_notes(notes, side_id))
        top = row((ElidedLabel(side.marked_name, "heading"), 1), self.override, self.vp)
        absent = ", ".join(f"{f.name} (captive)" if f.captor else f.name for f in side.wounded)
        sat_out = [label(f"Sat this one out: {absent}", "quiet", True)] if absent else []
        hint = ElidedLabel("Tick, and the bot rolls" if side.bot else _HINT, "quiet")
        takings = row((self._working, 1), self.income)
        score = column(
            top, takings, self.balance, self._goal_rows, self.honoured, frame(role="rule"), gap=4
        )
        caption = row(label("WHO WAS LOST", "caption"), None, hint)
        losses = column(caption, *self.rows, *sat_out, gap=4)
        self.setLayout(column(score, losses, None, self.notes, gap=4, margin=12))

    def refresh(self, earned: SideResult, balance: underdog.Balance) -> None:
        """Show the side's result. `earned` is its part of `rewards.so_far`."""
        controller, side = self._controller, self._side
        context, result = controller.context, controller.result(side.id)
        vp, working = results.score(context, controller.game, result)
        self.override.setChecked(result.override is not None)
        self.vp.show_value(vp if result.override is None else result.override)
        self._working.setText(working if result.override is None else f"In place of {working}")
        self._show_goals(controller.goals(side.id), result.goals)
        army = lineups.mustered_army(context, result.muster)
        medics = len(results.medics(context, army, result))
        tended = sum(1 for loss in result.losses if loss.medic)
        experience = {each.figure: each for each in earned.experience}
        for casualty in self.rows:
            casualty.show_figure(experience.get(casualty.key), medics > 0, medics > tended)
        income = " + ".join(
            str(n) for n in (earned.income, *(x.points for x in earned.extra_income))
        )
        show_or_hide(self.income, "" if income == "0" else f"Income: {income}")
        extras = "\n".join(f"{line.reason}: {line.points}" for line in earned.extra_income)
        self.income.setToolTip(tooltip(extras))
        uneven = underdog.in_words(context, balance, True), underdog.overspend_in_words(balance)
        show_or_hide(self.balance, " ".join(filter(None, uneven)))
        able = honourable(context.league, result)
        xp = context.league.terms.growth_terms.xp_honour
        choices = ((figure.key, f"Honour {figure.name} (+{xp} XP)") for figure in able)
        self.honoured.show_choices([*choices, (0, "Honour nobody")], result.honoured)
        self.honoured.setVisible(bool(able))
        self.notes.show_text(result.notes)

    def _show_goals(self, goals: list[Goal], scored: dict[str, int]) -> None:
        if goals != self._goals:
            clear(self._goal_rows)
            self._goals, self._goal_boxes = goals, {goal.id: self._add_goal(goal) for goal in goals}
        for goal, box in self._goal_boxes.items():
            if isinstance(box, NumberBox):
                box.show_value(scored.get(goal, 0))
            else:
                box.setChecked(goal in scored)

    def _add_goal(self, goal: Goal) -> QCheckBox | NumberBox:
        """Add a tick box for a goal, or a number box if it can be scored more than once."""
        name = f"{self._side.name}: {goal.name}"
        score = partial(self._controller.score, self._side.id, goal.id)
        if goal.most == 1:
            tick = tick_box(f"{goal.name} ({goal.vp} VP)", name, score)
            self._goal_rows.addWidget(tick)
            return tick
        number = NumberBox(name, 0, goal.most)
        number.valueChanged.connect(score)
        self._goal_rows.addLayout(row(number, label(f"{goal.name} ({goal.vp} VP each)"), None))
        return number

    def _override(self, on: bool) -> None:
        self._controller.edit_side(self._side.id, override=self.vp.value() if on else None)
