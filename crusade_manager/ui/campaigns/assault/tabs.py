"""The small tabs: joining, the forces, the Victory Points and the log."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from crusade_manager.app.battles.store import Battle
from crusade_manager.core.words import counted, points
from crusade_manager.games.asc import GAME
from crusade_manager.games.asc.assault import sheets, wording
from crusade_manager.games.asc.assault.components import PRIMARY_VP, SECONDARY_VP
from crusade_manager.games.asc.assault.state import Assault, Member
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.entries import MARINES, SIDE_NAMES, TABLE_NAMES, Side
from crusade_manager.games.asc.wording import model_title, profile_line
from crusade_manager.ui.campaigns.assault import dialogs
from crusade_manager.ui.campaigns.assault.tab import Tab, member_row
from crusade_manager.ui.campaigns.dialogs import JoinDialog
from crusade_manager.ui.campaigns.page import watch_replay
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.controls import Chips, button, switch_off
from crusade_manager.ui.widgets.layouts import card, clear, column, refill, row, scrolling
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label

_NO_REPLAY = "Only a battle that was played on screen or auto-resolved, and is still kept, has one."


class JoiningTab(Tab):
    """Takes the place of the boards until both sides have joined."""

    def build(self) -> None:
        self._sides = row()
        samples = self.command_button("Use the sample forces", self.controller.join_samples)
        self._head = EmptyState("rocket-launch-outline", "", "", samples)
        self.setLayout(column((self._head, 1), (self._sides, 1)))

    def show_view(self, view: View) -> None:
        size = view.assault.setup.size
        self._head.title.setText(size.name)
        self._head.advice.setText(
            f"The Space Marines need {size.victory_level} Victory Points. The Tyranids reinforce on"
            f" the {TABLE_NAMES[size.reinforcements]} table. The six decks have been dealt;"
            " the mix of their cards is an estimate."
        )
        refill(self._sides, *((card(self._side_panel(view, side)), 1) for side in SIDE_NAMES))

    def choose(self, side: Side) -> None:
        """Ask which list plays a side."""
        join, fits = partial(self.controller.join, side), partial(self.controller.can_join, side)
        with self.shell.guard():
            JoinDialog(self.shell, GAME.id, join, only=fits).open()

    def _side_panel(self, view: View, side: Side) -> QWidget:
        icon, name = "shield-sword-outline" if side == MARINES else "spider", SIDE_NAMES[side]
        if force := view.assault.forces.get(side):
            return EmptyState(icon, force.name, f"The {name} are ready.")
        choose = button(f"Choose the {name}…", partial(self.choose, side), primary=True)
        limit = view.assault.setup.size.limit(side)
        return EmptyState(icon, name, f"Up to {limit} points.", choose)


class ForcesTab(Tab):
    """Each force's models as they stand, and the details of the one that is selected."""

    def build(self) -> None:
        self.side = Chips("Force")
        self.side.picked.connect(lambda: self.show_view(self.controller.view))
        self.models = RowList("Models", empty="The Tyranid player keeps this roster hidden.")
        self.models.selected.connect(self._show_model)
        self._details = column(gap=6)
        self._tools = (
            button("Place the counter…", self._place, "gavel"),
            button("Adjust the model…", self._amend, "gavel"),
        )
        reprint = button("Print the rosters", lambda: self.print_out("rosters"), "printer-outline")
        left = card(row((self.side, 1), reprint), (self.models, 1), margin=8)
        details = scrolling(column(self._details, None))
        right = card((details, 1), row(None, *self._tools), margin=16)
        self.setLayout(row((left, 3), (right, 2)))

    def show_view(self, view: View) -> None:
        state = view.assault
        sides = [side for side in SIDE_NAMES if side in state.forces]
        self.side.show_choices([(side, state.forces[side].name) for side in sides])
        shown = (side for side in sides if side == self.side.value())
        self.models.show_rows(row for side in shown for row in _force_rows(state, side))
        self.models.select_first_if_none()
        self._show_model()

    @property
    def _member(self) -> Member | None:
        return self.controller.view.assault.members.get(str(self.models.current_key()))

    def _show_model(self) -> None:
        state, member = self.controller.view.assault, self._member
        for tool in self._tools:
            tool.setVisible(member is not None)
        if member is None:
            clear(self._details)
            return
        profile = state.profile(member)
        squad = state.name_of(member.counter)
        lines = [(member.name, "title"), (f"{model_title(profile)} · {squad}", "quiet")]
        lines += [(profile_line(profile), ""), (wording.status_text(state, member), "strong")]
        lines += ((f"{name}: {rule}", "") for name, rule in wording.effects_of(member.condition))
        refill(self._details, *(label(text, role, wrap=True) for text, role in lines))

    def _amend(self) -> None:
        if self._member:
            dialogs.ask_condition(self, self.controller, self._member)

    def _place(self) -> None:
        if self._member:
            dialogs.ask_place(self, self.controller, self._member.counter)


def _force_rows(state: Assault, side: Side) -> Iterator[Row]:
    for counter in state.counters(side):
        roll = state.roster_of(counter)
        strength = f"{len(state.members_of(counter))} of {len(roll)}"
        title = f"{state.name_of(counter)} · {wording.place_of(state, counter)}"
        yield heading(title, strength)
        yield from (member_row(state, member, member.id) for member in roll)


class LedgerTab(Tab):
    """The Victory Points scored and the battles fought."""

    def build(self) -> None:
        self.total, self.outlook = label(role="title"), label(role="quiet", wrap=True)
        self.ledger = CellTable("Victory Points", sheets.LEDGER_HEADERS, (1,))
        self.battles = CellTable("Battles", sheets.BATTLE_HEADERS, (1, 2))
        self.concede = self.command_button("", self.controller.concede, "flag-outline")
        adjust = button("Adjust…", partial(dialogs.ask_award, self, self.controller), "gavel")
        self._count = label(role="title")
        top = row((self.total, 1), self.concede, adjust)
        left = card(top, self.outlook, (self.ledger, 1))
        self.replay = self.command_button("Watch the replay", self._watch, "play")
        self.battles.selectionModel().currentRowChanged.connect(lambda: self._offer_replay())
        right = card(row((self._count, 1), self.replay), (self.battles, 1))
        self.setLayout(row((left, 1), (right, 1)))

    def show_view(self, view: View) -> None:
        state, level = view.assault, view.assault.setup.size.victory_level
        self.total.setText(f"{points(state.vp)} of {level} VP")
        self.outlook.setText(
            view.verdict.reason
            if view.verdict
            else f"The Space Marines need {level - state.vp} more."
            f" At most {view.still_to_win} are still to be won: {PRIMARY_VP} for a Primary"
            f" Objective, {SECONDARY_VP} for a Secondary, and a few for strangers."
        )
        self.ledger.show_rows(sheets.ledger_rows(state))
        self.battles.show_rows(sheets.battle_rows(state))
        self._count.setText(counted(len(state.fought), "battle"))
        self.battles.selectRow(len(state.fought) - 1)
        self.replay.setVisible(bool(state.fought))
        self._offer_replay()
        self.concede.setText(f"The {SIDE_NAMES[view.side]} concede")
        self.concede.setVisible(not view.verdict)

    def _chosen_replay(self) -> Battle | None:
        fought, chosen = self.controller.view.assault.fought, self.battles.currentIndex().row()
        return self.controller.replay_of(fought[chosen]) if 0 <= chosen < len(fought) else None

    def _offer_replay(self) -> None:
        switch_off(self.replay, "" if self._chosen_replay() else _NO_REPLAY)

    def _watch(self) -> None:
        if replay := self._chosen_replay():
            watch_replay(self.shell, replay.id)


class LogTab(Tab):
    """The whole log that the viewer may read, turn by turn."""

    def build(self) -> None:
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Log")
        self.dice = QCheckBox("Show the dice")
        self.dice.toggled.connect(lambda: self.show_view(self.controller.view))
        add_note = partial(dialogs.ask_note, self, self.controller)
        note = button("Add a note…", add_note, "note-plus-outline")
        self.setLayout(column(card(row(self.dice, None, note), (self.text, 1))))

    def show_view(self, view: View) -> None:
        lines = []
        for turn, notes in groupby(view.assault.log, key=lambda note: note.turn):
            lines.append(f"\n{wording.turn_name(turn).upper()}")
            for note in notes:
                lines.append(f"(Secret) {note.text}" if note.secret else note.text)
                lines += (f"        {roll}" for roll in note.working if self.dice.isChecked())
        self.text.setPlainText("\n".join(lines).strip())
        self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().maximum())
