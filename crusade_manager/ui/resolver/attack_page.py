"""One attack or test: who attacks whom and how, beside its odds and its dice."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from crusade_manager.app.resolver.attacks import FilledRole, PreparedAttack
from crusade_manager.app.resolver.controller import ResolverController
from crusade_manager.app.resolver.figures import FigureKey
from crusade_manager.core.series import MOST_TIMES
from crusade_manager.ui.resolver.dice_pane import DicePane, LogPane
from crusade_manager.ui.resolver.figure_picker import FigurePicker, open_one_of
from crusade_manager.ui.resolver.form import AttackForm
from crusade_manager.ui.resolver.odds_pane import OddsPane
from crusade_manager.ui.widgets.controls import Chips, NumberBox, Picker, button, tool_button
from crusade_manager.ui.widgets.layouts import clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.text import label, tooltip


class AttackPage(QWidget):
    """The game's actions, above the panes for the chosen one."""

    def __init__(self, controller: ResolverController) -> None:
        super().__init__()
        self._controller = controller
        self.action = Chips("Action")
        self.action.picked.connect(controller.choose_action)
        self.set_up, self.odds = SetUpPane(controller), OddsPane(controller)
        self.dice, self.log = DicePane(controller), LogPane(controller)
        table = frame(column((self.dice, 5), (self.log, 2)))
        for pane in (self.set_up, self.odds, table):
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        panes = row((self.set_up, 47), (self.odds, 36), (table, 33))
        self.setLayout(column(self.action, (panes, 1)))

    def refresh(self) -> None:
        controller = self._controller
        situations = controller.figures.rules.situations
        self.action.show_choices([(s.id, s.name) for s in situations], controller.attack.action)
        for situation in situations:
            self.action.buttons[situation.id].setToolTip(tooltip(situation.help))
        self.set_up.show_attack(controller.prepared)
        self.odds.show_attack(controller.prepared, controller.pin)
        self.dice.show_resolution(controller.resolution)
        self.log.show_log(controller.log)

    def search(self) -> None:
        """Open the attacker's list or, from there, the target's."""
        if pickers := [box.figure for box in self.set_up.roles if box.isVisible()]:
            open_one_of(pickers)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass a key that the form has no use for to the dice."""
        self.dice.box.keyPressEvent(event)


class _RoleBox(QWidget):
    def __init__(self, side: int, controller: ResolverController) -> None:
        super().__init__()
        self._caption = label("", "caption")
        self.figure, self.preset = FigurePicker(), Picker("Weapon or stance")
        self.preset.picked.connect(partial(controller.choose_preset, side))
        self.setLayout(column(self._caption, self.figure, self.preset, None, gap=4))

    def show_role(self, prepared: PreparedAttack, filled: FilledRole) -> None:
        name, option = filled.role.label, None if filled.typed else filled.option
        self._caption.setText(name.upper())
        self.figure.role = filled.role
        self.figure.show_figure(name, prepared.figures, option, prepared.is_edited(filled))
        labels = dict.fromkeys(preset.label for preset in filled.presets if option)
        chosen = filled.preset.label if filled.preset else ""
        self.preset.show_choices([(text, text or "As it is") for text in labels], chosen)
        self.preset.setAccessibleName(f"{name}: weapon or stance")
        self.preset.setVisible(any(labels))


class SetUpPane(QFrame):
    """A picker for each role's figure, above the action's form."""

    def __init__(self, controller: ResolverController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self.roles = _RoleBox(0, controller), _RoleBox(1, controller)
        for side, box in enumerate(self.roles):
            box.figure.picked.connect(partial(self._pick, side))
        self._swap = tool_button("swap-horizontal", "Swap the figures", controller.swap)
        between = column(label(" ", "caption"), self._swap, None, gap=14)
        self._figures = frame(row((self.roles[0], 1), between, (self.roles[1], 1), gap=2))
        self._holder = column()
        self._holder.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(self._holder)
        self._help = label("", "quiet", wrap=True)
        self._reset = button("Reset", controller.reset, "restore")
        self._reset.setToolTip(tooltip("Clear the circumstances and any edits to the figures"))
        self.times = NumberBox("Number of attacks", 1, MOST_TIMES)
        self.times.setFixedWidth(68)
        self.times.valueChanged.connect(controller.set_times)
        about = label("in a row, on this one target", "quiet")
        self._repeats = frame(row(label("Number of attacks"), self.times, about, None))
        foot = row((self._help, 1), self._reset)
        self.setLayout(
            column(self._figures, self._repeats, (self._scroll, 1), foot, gap=10, margin=12)
        )
        self.form: AttackForm | None = None
        self._built: object = None

    def show_attack(self, prepared: PreparedAttack) -> None:
        for side, box in enumerate(self.roles):
            box.setVisible(side in prepared.roles)
            if side in prepared.roles:
                box.show_role(prepared, prepared.roles[side])
        self._figures.setVisible(bool(prepared.roles))
        self._swap.setVisible(len(prepared.roles) == 2)
        self._repeats.setVisible(prepared.repeats)
        self.times.show_value(prepared.attack.times)
        self._help.setText(prepared.situation.help)
        keys = [filled.keys for filled in prepared.roles.values()]
        plan = prepared.figures, prepared.situation.id, keys
        if self.form is None or plan != self._built:
            self._built = plan
            self.form = self._new_form(prepared)
        self.form.show_values(prepared.attack.values)

    def _new_form(self, prepared: PreparedAttack) -> AttackForm:
        clear(self._holder)
        form = AttackForm(prepared)
        form.changed.connect(self._controller.set_value)
        self._holder.addWidget(form)
        # Or the form could be drawn once at the height of the last, before the page has grown.
        form.show()
        QCoreApplication.sendEvent(self._scroll, QEvent(QEvent.Type.LayoutRequest))
        self._scroll.verticalScrollBar().setValue(0)
        return form

    def _pick(self, side: int, key: FigureKey | None) -> None:
        self._controller.pick(side, key)
        if key is None and self.form and (profile := self.form.profiles.get(side)):
            self._scroll.verticalScrollBar().setValue(profile.y())
            editors = (editor.widget for editor in self.form.editors.values())
            next(widget for widget in editors if profile.isAncestorOf(widget)).setFocus()
