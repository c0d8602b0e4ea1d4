"""An open battle: its forces and log, its board, and whatever it is asking."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSplitter, QWidget

from crusade_manager.app.battles.controller import BattleController
from crusade_manager.app.battles.replay import log_of, silent_caption, turn_starts, with_the_fallen
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.battles.viewpoint import Viewpoint
from crusade_manager.battle.orders import OrderRequest
from crusade_manager.battle.picture import Picture, as_seen
from crusade_manager.battle.record import BLANK, Step
from crusade_manager.ui.background import Background
from crusade_manager.ui.battles.battlefield import Battlefield
from crusade_manager.ui.battles.forces import ForcesList, SideLabel, Standings, side_title
from crusade_manager.ui.battles.log import LogView, working_box
from crusade_manager.ui.battles.orders_pane import OrdersPane
from crusade_manager.ui.battles.panels import AskingPanel, MessagePanel, ResultPane, WatchPanel
from crusade_manager.ui.battles.replay_bar import USUAL_PACE, ReplayBar
from crusade_manager.ui.battles.standing_answers import StandingAnswers
from crusade_manager.ui.battles.title_bar import TitleBar
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.repeats import DoublePress
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Command, button, window_shortcut
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS
from crusade_manager.ui.widgets.layouts import card, column, frame, split, stack
from crusade_manager.ui.widgets.text import label

_PACE = "battle-pace"


class BattlePage(QWidget):
    """Shows a battle at the step where the replay bar stands. Only the last takes answers."""

    def __init__(self, shell: Shell, battle: Battle, close: Command, export: Command) -> None:
        super().__init__()
        self._shell = shell
        self._names = [side.name for side in battle.setup.sides]
        self._steps: tuple[Step, ...] = ()
        self._catching_up = False
        """The steps since the last answer are being played through."""
        self._left_picked = 0
        """The piece that was picked as the replay left the present, until another is."""
        self._presses = DoublePress()
        self.picture: Picture = BLANK
        self.work = Background(self)
        controller = BattleController(shell.workspace, battle, self.work, lambda: Background(self))
        self.controller, self.draft = controller, controller.draft
        self.viewpoint = Viewpoint(controller)
        self.title_bar = TitleBar(shell, self.viewpoint, self.work, close, export)
        self._photos = Thumbnails(shell.workspace)
        self.forces, self.log = ForcesList(self._names, self._photos), LogView()
        self.log.setPlaceholderText("What happens is told here.")
        self.working = working_box(shell)
        self.standing = StandingAnswers(shell, controller)
        self.battlefield = (
            None
            if battle.setup.companion
            else Battlefield(self.draft, controller.lookout, self._names)
        )
        self._from_start = False
        self.replay = ReplayBar(shell.workspace.setting(_PACE, USUAL_PACE))
        self.when, self.asked_side = label(role="caption"), SideLabel("heading")
        self.standings = Standings(self._names)
        self._make_panels()
        self.setLayout(column(self.title_bar, (self._arranged(), 1), gap=6, margin=10))
        controller.moved.connect(self._moved)
        controller.refused.connect(shell.show_refusal)
        controller.told.connect(shell.tell)
        controller.warned.connect(shell.warn)
        self.work.busy_changed.connect(shell.show_undo)
        self.work.cancelled.connect(self.draw)
        self.title_bar.viewpoint_changed.connect(self.draw)
        self.draft.changed.connect(self._show_picked)
        self.forces.selected.connect(self.draft.aim_or_pick)
        self.forces.triggered.connect(lambda: self._focus(self.orders))
        self.replay.moved.connect(self.draw)
        self.replay.pace.picked.connect(shell.guarded(partial(shell.workspace.set_setting, _PACE)))
        self.working.toggled.connect(lambda: self.draw())
        self._bind_keys()

    @property
    def battle(self) -> Battle:
        return self.controller.battle

    @property
    def step(self) -> Step:
        """The step that is on show."""
        return self._steps[self.replay.position] if self._steps else Step(0, 0, (), BLANK)

    @property
    def panel(self) -> QWidget | None:
        """Whichever panel stands beside the board."""
        return self._panels.currentWidget()

    @property
    def busy(self) -> bool:
        looking = self.draft.busy or self.controller.lookout.busy
        return self.work.busy or looking or self.replay.playing

    def begin(self) -> None:
        """Take the keys, and play on until a person is needed."""
        self.setFocus()
        self.controller.resume()
        if self.work.busy:
            self._moved(False)

    def watch_from_start(self) -> None:
        """Play the replay from its first step, as soon as its steps are there."""
        self._from_start = not self._steps
        if self._steps:
            self.replay.play_from_start()

    def stop(self) -> None:
        """Stop storing and drawing, since the page is about to go."""
        self.work.drop()
        self.replay.blockSignals(True)

    def refresh(self) -> None:
        """Take in a new name, or moves that were made in another window."""
        self.controller.catch_up()
        self.title_bar.refresh()
        self.draw()

    def draw(self) -> None:
        """Show the replay's step to whoever has the screen."""
        self._catching_up = self._catching_up and self.replay.playing
        viewer = self.viewpoint.show(self._catching_up)
        whole = self.step.picture if self.replay.at_end else with_the_fallen(self.step)
        self.picture = as_seen(whole, viewer)
        self.when.setText(self.picture.when.upper())
        self.standings.show_lines(self.picture.standings)
        self.log.working = self.working.isChecked()
        self.log.show_entries(log_of(self._steps[: self.replay.position + 1], viewer))
        if self.battlefield:
            self.battlefield.show_picture(self.picture)
        panel, moment = self._prepare_panel(), self.controller.timeline.moment
        asking = panel in (self.orders, self._asking) and moment.side >= 0
        self.asked_side.show_side(moment.side, side_title(self._names, moment.side))
        self.asked_side.setVisible(asking)
        self.standing.show_side(moment.side if asking else None)
        self.draft.offer(moment if panel is self.orders else None, self.picture)
        question = moment.question if panel is self._asking else None
        self.question.show_question(None if isinstance(question, OrderRequest) else question)
        self._show_picked()
        if panel is not self.panel:
            focus = self.window().focusWidget()
            kept = focus and focus.parent() in (self.replay, self.title_bar)
            self._panels.setCurrentWidget(panel)
            if not kept:
                self._focus(panel)

    def hideEvent(self, event: QHideEvent) -> None:
        """Hide the secrets from the next `draw` on: whoever comes back may be someone else."""
        if not event.spontaneous():
            self.viewpoint.put_away()

    def _make_panels(self) -> None:
        controller, bar = self.controller, self.title_bar
        self.orders = OrdersPane(self.draft, wide=self.battlefield is None, photos=self._photos)
        self._asking = AskingPanel()
        self.question = self._asking.box
        self.question.answered.connect(controller.answer)
        self.question.roll_wanted.connect(controller.roll)
        self.question.undo_wanted.connect(self._shell.undo)
        self.watch = WatchPanel(self.replay.to_end, lambda: bar.branch(self.step), self._photos)
        self.result = ResultPane(
            controller,
            bar.to_campaign,
            self.replay.toggle,
            lambda: bar.branch(None),
            bar.show_casualties,
        )
        self.hand_over = MessagePanel(
            "eye-off-outline", self._take_over, button("Stop handing over", self._play_openly)
        )
        self.halted = MessagePanel("sword-cross", self._carry_on)
        panels = (self.halted, self.orders, self._asking, self.watch, self.result, self.hand_over)
        self._panels = stack(QWidget(), *panels)

    def _arranged(self) -> QSplitter:
        asked = card(self.when, self.asked_side, (self._panels, 1), self.standing, gap=4)
        forces, log = (
            card((self.forces, 1), margin=4),
            card((self.log, 1), self.working, gap=4, margin=8),
        )
        self._shell.toast.keep_within(forces)
        middle = frame(column(self.standings, (self.battlefield or asked, 1), self.replay, gap=4))
        side = split((forces, 300 if self.battlefield else 420), (log, 300), vertical=True)
        rest = ((middle, 610), (asked, 300)) if self.battlefield else ((middle, 880),)
        whole = split((side, 250), *rest)
        whole.setStretchFactor(1, 1)
        return whole

    def _bind_keys(self) -> None:
        draft, replay = self.draft, self.replay
        keys: dict[str, Command] = {
            CONFIRM_KEYS: partial(self._once, draft.give),
            "F": draft.pick_next,
            "Shift+F": partial(draft.pick_next, -1),
            "E": partial(self._once, draft.end_unless_forfeiting),
            "G": draft.toggle_all_helpers,
            "U": draft.toggle_override,
            ",": partial(replay.step, -1),
            ".": partial(replay.step, 1),
            "<": partial(replay.jump_turn, -1),
            ">": partial(replay.jump_turn, 1),
            "K": replay.toggle,
            "W": self.working.toggle,
        }
        for key, command in keys.items():
            window_shortcut(self, key, command, repeats=key in ("F", "Shift+F", ",", ".", "<", ">"))

    def _once(self, command: Command) -> None:
        """Run a key's command, but not again for a second press in haste."""
        if not self._presses.is_second(command):
            command()

    def _moved(self, watch: bool) -> None:
        before, self._steps = self._steps, self.controller.timeline.steps
        pairs = enumerate(zip(before, self._steps, strict=False))
        first = next((n for n, (old, new) in pairs if old != new), len(before))
        self._catching_up = watch and self.battlefield is not None
        self.title_bar.refresh()
        turns = turn_starts(self._steps)
        self.replay.show_steps(len(self._steps), turns, first if self._catching_up else None)
        if self._from_start:
            self.watch_from_start()
        self._shell.show_undo()

    def _prepare_panel(self) -> QWidget:
        """The panel that should stand beside the board now, filled in."""
        controller, battle, moment = self.controller, self.battle, self.controller.timeline.moment
        if not self.replay.at_end:
            self.watch.branch.setVisible(controller.can_branch and not self._catching_up)
            return self.watch
        if battle.result:
            self.result.show_result(battle.result)
            return self.result
        if self.viewpoint.handing_over:
            advice = "Nobody's secrets are on show. The others should look away."
            self.hand_over.show_message(f"Hand over to {self._names[moment.side]}", advice, "Ready")
            return self.hand_over
        if moment.question:
            return self.orders if isinstance(moment.question, OrderRequest) else self._asking
        if fault := self.controller.fault:
            self.halted.show_message("It cannot go on", f"It can only be watched: {fault}.")
        elif self.work.busy:
            self.halted.show_message("Battle is joined", "")
        else:
            self.halted.show_message("Stopped", "The bots have not finished.", "Carry on")
        return self.halted

    def _show_picked(self) -> None:
        picked = self.draft.picked
        self.forces.show_picture(self.picture, self.draft)
        lines, orders = self.viewpoint.story(self.step, self._catching_up)
        self._asking.story.show_entries(lines if self.question.question else ())
        if self.battlefield:
            self.battlefield.show_orders(() if self.replay.at_end else orders)
        if self.replay.at_end:
            self._left_picked = picked
        else:
            if picked != self._left_picked:
                self._left_picked = 0
            chosen = 0 if self._left_picked else picked
            acted = [order.actor for order in orders if order.actor]
            shown = acted[-1] if acted and (self.replay.playing or not chosen) else chosen
            piece = next((piece for piece in self.picture.pieces if piece.id == shown), None)
            end = "To the result" if self.battle.result else "Back to the present"
            self.watch.story.working = self.log.working or not any(line.plain for line in lines)
            before = self._steps[max(self.replay.position - 1, 0)].picture
            self.watch.story.setPlaceholderText(silent_caption(before, self.picture))
            self.watch.show_step(lines, piece, "Skip ahead" if self._catching_up else end)

    def _focus(self, panel: QWidget) -> None:
        if panel is not self.orders:
            panel.setFocus()
        elif self.battlefield:
            self.battlefield.setFocus()
        else:
            self.orders.take_focus()

    def _take_over(self) -> None:
        self.viewpoint.take_over()
        self.draw()

    def _play_openly(self) -> None:
        self.viewpoint.keeps_secrets = False
        self.title_bar.refresh()
        self.draw()
        self._shell.tell("Each side's secrets now show in its go. The More menu hides them again.")

    def _carry_on(self) -> None:
        self.controller.resume()
        self.draw()
