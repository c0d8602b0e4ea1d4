"""An open companion game: the cards, and beside them the attack, the latest news or the result."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.battles.companion import CompanionController
from crusade_manager.app.battles.replay import log_of
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.battles.viewpoint import Viewpoint
from crusade_manager.battle.companion.cards import Card
from crusade_manager.battle.companion.rules import Ending
from crusade_manager.battle.companion.state import Position
from crusade_manager.battle.picture import UMPIRE
from crusade_manager.core.words import capital
from crusade_manager.ui.background import Background
from crusade_manager.ui.battles.companion.attack_pane import AttackPane, show_reminders
from crusade_manager.ui.battles.companion.cards import SideCards
from crusade_manager.ui.battles.log import LogView, working_box
from crusade_manager.ui.battles.panels import ResultPane
from crusade_manager.ui.battles.title_bar import TitleBar
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Command, button, shortcut, window_shortcut
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.keys import Keys, StandardKey
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling, stack
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import announce, label, show_or_hide, tooltip

_PANE_WIDTH = 380
_LEAST_LOG = 70
_ADVICE = (
    "Mark what happens on the cards. For the number that an attack needs, click the attacker's"
    " name and then the target's."
)


class EndingDialog(Dialog):
    """Asks how the game ended, with a button for each answer and none chosen."""

    def __init__(self, parent: QWidget, controller: CompanionController) -> None:
        super().__init__(parent, controller.companion.ending_question, "")
        self._controller, companion = controller, controller.companion
        self.confirm.hide()
        self.confirm.setEnabled(False)
        self.objective = QCheckBox(companion.objective)
        endings = (button(e.label, partial(self._end, e)) for e in companion.endings())
        self.tally = label(role="quiet", wrap=True)
        self.set_body(self.tally, self.objective, column(*endings, gap=6))
        show_or_hide(
            self.tally, "\n".join(controller.position.losses() if controller.position else ())
        )
        self.objective.setVisible(bool(companion.objective))
        self.setMinimumWidth(380)
        self.cancel.setFocus()

    def _end(self, ending: Ending) -> None:
        objective = self.objective.isChecked()
        self.accept()
        self._controller.finish(ending, objective)


class CompanionPage(QWidget):
    """Shows a game that is kept as marks on cards."""

    def __init__(self, shell: Shell, battle: Battle, close: Command, export: Command) -> None:
        super().__init__()
        self._shell, self.work = shell, Background(self)
        controller = self.controller = CompanionController(shell.workspace, battle, self.work)
        bar = TitleBar(shell, Viewpoint(controller), Background(self), close, export)
        self.title_bar = bar
        self.sides: dict[int, SideCards] = {}
        self._attacker: Card | None = None
        self._sides = column(gap=6)
        self.turn, self.fault = label(role="title"), Notice()
        self.moved = button("Everyone moved", controller.all_moved, "run")
        self.moved.setToolTip(tooltip("Marks every figure as moved (M)"))
        next_turn = button("Next turn", controller.next_turn, "skip-next", primary=True)
        next_turn.setToolTip(tooltip("Takes off the Moved marks, and starts the next turn (N)"))
        end = button("End the game…", self._ask_who_won, "flag-checkered")
        turn_bar = row(self.turn, None, end, self.moved, next_turn)
        self.cards = scrolling(column(self._sides, None, gap=0))
        self._table = frame(column(turn_bar, (self.cards, 1), gap=4))
        self.story, self.log = LogView("The whole game", 14), LogView()
        self.latest = LogView("What has just happened", 15, 28)
        self.advice, self.working = label(_ADVICE, "quiet", wrap=True), working_box(shell)
        self.working.toggled.connect(lambda: self._show_logs())
        self._reminders = column(gap=4)
        self.notes = scrolling(column(self._reminders, None, gap=0))
        self.log.setMinimumHeight(_LEAST_LOG)
        self.latest.setMinimumHeight(1)
        self.latest.document().documentLayout().documentSizeChanged.connect(
            lambda size: self.latest.setMaximumHeight(round(size.height()) + 2)
        )
        news = (label("JUST NOW", "caption"), self.advice, (self.latest, 100), (self.notes, 100))
        self._news = frame(column(*news, label("LOG", "caption"), (self.log, 1)))
        self.attack = AttackPane(controller, self.work, shell.undo)
        self.result = ResultPane(
            controller, bar.to_campaign, None, lambda: bar.branch(None), bar.show_casualties
        )
        self._over = card((self.story, 1))
        self._main = stack(self._table, self._over)
        self._panes = stack(self._news, self.attack, self.result)
        pane = card((self._panes, 1), self.working, margin=10)
        pane.setFixedWidth(_PANE_WIDTH)
        self.setLayout(column(bar, self.fault, (row((self._main, 1), pane), 1), gap=6, margin=10))
        controller.changed.connect(self.draw)
        controller.moved.connect(self._moved)
        controller.refused.connect(shell.show_refusal)
        controller.told.connect(shell.tell)
        controller.warned.connect(shell.warn)
        self.work.cancelled.connect(controller.drop_picks)
        self.work.refused.connect(lambda cause: shell.tell(f"{capital(cause)}."))
        keys: dict[Keys, Command] = {
            "N": controller.next_turn,
            "M": self.moved.click,
            "A": partial(self._choose_next, self.attack.ways),
            "C": partial(self._choose_next, self.attack.covers),
            StandardKey.Cancel: controller.drop_picks,
        }
        for key, command in keys.items():
            window_shortcut(self._table, key, command)
        for arrow, step in (("Up", -1), ("Down", 1)):
            shortcut(self.cards, arrow, partial(self._go_to_row, step), repeats=True)
        window_shortcut(self, "W", self.working.toggle)

    @property
    def battle(self) -> Battle:
        return self.controller.battle

    @property
    def busy(self) -> bool:
        return self.work.busy

    def begin(self) -> None:
        self.setFocus()
        self.controller.resume()
        cards = (card for side in self.sides.values() for card in side.cards.values())
        if not self.controller.attack and (first := next(cards, None)):
            first.name.setFocus()

    def stop(self) -> None:
        """Stop working out odds, since the page is about to go."""
        self.work.drop()

    def refresh(self) -> None:
        """Take in a new name, a campaign's record of it, or marks made in another window."""
        self.controller.catch_up()
        self.title_bar.refresh()
        if self.battle.result:
            self.result.show_result(self.battle.result)

    def draw(self) -> None:
        controller, position = self.controller, self.controller.position
        fault = controller.fault and f"This game cannot go on: {controller.fault}."
        self.fault.show_text(fault)
        self.attack.draw()
        pane: QWidget = self.attack if controller.attacker else self._news
        if self.battle.result:
            self.result.show_result(self.battle.result)
            pane = self.result
        self._panes.setCurrentWidget(pane)
        self.working.setVisible(pane is not self.attack)
        self._main.setCurrentWidget(self._table if position else self._over)
        if position:
            self._show_position(position)
        self._follow_with_focus()

    def hideEvent(self, event: QHideEvent) -> None:
        for side in self.sides.values():
            side.put_away()

    def _follow_with_focus(self) -> None:
        """Take the focus to an attack as it is picked, and back to its attacker once it is over."""
        picked, before = self.controller.attack, self._attacker
        self._attacker = picked.attack.attacker.card if picked else None
        if picked and not before:
            self.attack.ways.buttons[picked.attack.way.key].setFocus()
        elif before and not self.controller.attacker and self.controller.position:
            cards = self.sides[before.side].cards
            (cards[before.id].name if before.id in cards else self).setFocus()

    def _show_position(self, position: Position) -> None:
        self.turn.setText(f"Turn {position.state.turn}")
        self.moved.setEnabled(bool(position.yet_to_move()))
        for side in position.companion.sides:
            if side not in self.sides:
                self.sides[side] = SideCards(side, self.controller)
                self.sides[side].brought_in.connect(self._scroll_to)
                self._sides.addWidget(self.sides[side])
            self.sides[side].show_position(position)
        show_reminders(self._reminders, position.reminders(), self.controller)
        self._fit_notes()

    def _fit_notes(self) -> None:
        """Give the notes the height that they need, and leave the rest to the log."""
        notes = [self._reminders.itemAt(n) for n in range(self._reminders.count())]
        widgets = [widget for note in notes if note and (widget := note.widget())]
        for widget in widgets:
            widget.show()
        self.notes.setMaximumHeight(max(self._reminders.heightForWidth(_PANE_WIDTH - 36), 0))
        self.notes.setVisible(bool(widgets))

    def _scroll_to(self, card: QWidget) -> None:
        QTimer.singleShot(0, card, lambda: self.cards.ensureWidgetVisible(card, 0, 8))

    def _go_to_row(self, step: int) -> None:
        """Move the focus to the card above or below."""
        rows, focus = [r for side in self.sides.values() for r in side.rows()], self.focusWidget()
        for number, cards in enumerate(rows):
            for place, each in enumerate(cards):
                if focus and each.isAncestorOf(focus):
                    reached = rows[(number + step) % len(rows)]
                    found = reached[min(place, len(reached) - 1)]
                    found.name.setFocus()
                    self._scroll_to(found)
                    return

    def _choose_next(self, chips: Chips) -> None:
        if chips.isVisible():
            keys = list(chips.buttons)
            chips.buttons[keys[(keys.index(chips.value()) + 1) % len(keys)]].click()

    def _show_logs(self) -> None:
        steps = self.controller.timeline.steps
        for view in (self.log, self.story, self.latest):
            view.working = self.working.isChecked()
        (self.log if self.controller.position else self.story).show_entries(log_of(steps, UMPIRE))
        latest = next((step.lines for step in reversed(steps) if step.lines), ())
        before = self.latest.entries
        self.latest.show_entries(latest)
        if latest and before != self.latest.entries:
            announce(self, latest[-1].text)
        self.advice.setVisible(not latest)

    def _moved(self, _: bool) -> None:
        self._show_logs()
        self.title_bar.refresh()
        self._shell.show_undo()

    def _ask_who_won(self) -> None:
        EndingDialog(self._shell, self.controller).open()
