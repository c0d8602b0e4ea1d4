"""A league's small dialogs."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFormLayout, QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.workspace import new_id
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.differences import journal_differences, new_debts
from crusade_manager.league.scenarios import MOST_SIDES, SCENARIO_FIELDS, Scenario
from crusade_manager.league.state import League, LeagueJournal, Side
from crusade_manager.ui.campaigns.dialogs import JoinDialog
from crusade_manager.ui.campaigns.league.bot_dialog import BotDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import (
    Chips,
    NotesBox,
    TextBox,
    button,
    shortcut,
)
from crusade_manager.ui.widgets.dialogs import CommandDialog, FormDialog
from crusade_manager.ui.widgets.field_editors import TickList
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import clear, column, form, scrolling
from crusade_manager.ui.widgets.text import label, show_or_hide

_Then = Callable[[tuple[int, ...]], None]


def add_side(shell: Shell, controller: LeagueController) -> None:
    """Ask for a list, and its player's name, to join the league."""
    player, game = TextBox("Player", "The player's name, if you wish"), controller.campaign.game.id
    bot = QCheckBox("A bot runs this side")
    bot.toggled.connect(player.setDisabled)

    def join(army: ArmyList) -> None:
        controller.join(army, "" if bot.isChecked() else player.text(), bot.isChecked())

    def generate() -> None:
        dialog.reject()
        BotDialog(shell, controller).open()

    with shell.guard():
        joined = [side.name for side in controller.league.sides.values()]
        dialog = JoinDialog(shell, game, join, player, bot, joined=joined)
        dialog.buttons.insertWidget(0, button("Generate a bot…", generate, "robot-outline"))
        dialog.open()


def show_changes(layout: QBoxLayout, changes: Mapping[str, list[str]]) -> None:
    """Fill a layout with the lines of `differences`, under each side's name."""
    clear(layout)
    for side, lines in changes.items():
        layout.addWidget(label(side, "strong", wrap=True))
        layout.addWidget(label("\n".join(lines), wrap=True))
    if not changes:
        layout.addWidget(label("No score, place or figure changes.", "quiet", wrap=True))


class ChangeDialog(CommandDialog):
    """Shows what a void or a restoring would change, debts first, and stores it if agreed."""

    def __init__(
        self,
        parent: QWidget,
        controller: LeagueController,
        title: str,
        verb: str,
        ways: Mapping[str, LeagueJournal],
    ) -> None:
        """`ways` has the journal for each way to do it, by its name. The usual one comes first."""
        super().__init__(parent, title, verb)
        self._controller, self._ways = controller, ways
        self.way = Chips("What becomes of it", [(name, name) for name in ways])
        self.way.picked.connect(lambda: self._preview())
        self.debts, self._lines = label("", "bad", wrap=True), column(gap=4)
        self.set_body(self.way, self.debts, (scrolling(column(self._lines, None)), 1))
        self.way.setVisible(len(ways) > 1)
        self.resize(680, 600)
        self._preview()

    def _preview(self) -> None:
        now, longer = self._controller.campaign.journal, self._ways[self.way.value()]
        self.changes = journal_differences(now, longer)
        show_or_hide(self.debts, "\n".join(new_debts(now.state, longer.state)))
        show_changes(self._lines, self.changes)

    def run(self) -> None:
        self._controller.store(self._ways[self.way.value()])


class SidesDialog(CommandDialog):
    """Asks which sides play a game, and hands their ids to `then`."""

    def __init__(self, parent: QWidget, league: League, title: str, verb: str, then: _Then) -> None:
        super().__init__(parent, title, verb)
        self._then = then
        sides = [(str(side.id), side.marked_name) for side in league.active]
        self.sides = TickList("Sides", sides)
        self.sides.show_value(tuple(key for key, _ in sides) if len(sides) == 2 else ())
        shortcut(self.sides.list, "Return", self.accept)
        self.set_body(label(f"Tick 2 to {MOST_SIDES} sides.", "quiet"), self.sides)

    def offer(self, verb: str, then: _Then) -> None:
        """Add a button that hands the chosen sides to another function."""

        def instead() -> None:
            usual, self._then = self._then, then
            self.accept()
            self._then = usual

        self.buttons.insertWidget(0, button(verb, instead))

    def run(self) -> None:
        if not 2 <= len(self.sides.value) <= MOST_SIDES:
            raise Refusal(f"a game has 2 to {MOST_SIDES} sides")
        self._then(tuple(map(int, self.sides.value)))


def rename_side(parent: QWidget, controller: LeagueController, side: Side) -> None:
    """Ask for a side's name and its player's."""
    name, player = TextBox("Side"), TextBox("Player")
    name.setText(side.name)
    player.setText(side.player)

    def rename() -> None:
        controller.rename_side(side, name.text(), player.text())

    FormDialog(parent, "Name and player", "Rename", rename, named_form(name, player)).open()


def write_note(
    parent: QWidget, controller: LeagueController, text: str = "", correcting: int | None = None
) -> None:
    """Ask for a note for the chronicle, new or in place of the entry that it is `correcting`."""
    note = NotesBox("Note")
    note.show_text(text)

    def keep() -> None:
        controller.write_note(note.toPlainText(), correcting)

    FormDialog(parent, "A note for the chronicle", "Keep", keep, (note, 1)).open()


def edit_scenario(parent: QWidget, controller: LeagueController, old: Scenario | None) -> None:
    """Ask for changes to a scenario or, given none, for one of the players' own."""
    scenario, fields = old or Scenario(id=f"own-{new_id()}", name=""), FieldForm(SCENARIO_FIELDS)
    fields.show_values(asdict(scenario))

    def keep() -> None:
        values: dict[str, Any] = fields.values | {"name": str(fields.values["name"]).strip()}
        controller.save_scenario(replace(scenario, **values))

    title = "Edit the scenario" if old else "A scenario of your own"
    dialog = FormDialog(parent, title, "Keep", keep, fields)
    dialog.setMinimumWidth(640)
    dialog.open()


def named_form(*widgets: QWidget) -> QFormLayout:
    """A form in which each control is labelled with its accessible name."""
    return form(*((widget.accessibleName(), widget) for widget in widgets))
