"""Generating a bot side."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles.store import fresh_seed
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.bots.rivals import DIFFICULTIES, rival
from crusade_manager.ui.widgets.controls import Chips, TextBox
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, form
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_ADVICE = "The app makes a legal list, and runs it: it musters, recruits and takes its advances."


class BotDialog(CommandDialog):
    """Asks for a faction, a name and a difficulty, and joins a random list as a bot."""

    manual = "solo.md"

    def __init__(self, parent: QWidget, controller: LeagueController) -> None:
        super().__init__(parent, "Generate a bot", "Add the bot")
        self._controller = controller
        factions = controller.context.edition.catalogue.in_slot("faction")
        self.factions = RowList("Faction")
        rows = (Row(f.id, f.name, f.reminder, icon="flag-outline") for f in factions)
        about = "One that the league does not have yet."
        self.factions.show_rows([Row("", "Any faction", about, icon="dice-5-outline"), *rows])
        self.factions.select("")
        self.factions.triggered.connect(lambda _: self.accept())
        self.name = TextBox("Name", "Leave it blank, and the app names it")
        self.difficulty = Chips("Difficulty", [(key, d.name) for key, d in DIFFICULTIES.items()])
        self.difficulty.show_value("even")
        self.difficulty.picked.connect(self._show_difficulty)
        self._about = label("", "quiet")
        fields = form(("Name", self.name), ("Difficulty", self.difficulty), ("", self._about))
        self.set_body(
            label(_ADVICE, "quiet", wrap=True), (card(self.factions, margin=6), 1), fields
        )
        self.resize(620, 600)
        self._show_difficulty()

    def run(self) -> None:
        strength = DIFFICULTIES[self.difficulty.value()].strength
        faction = str(self.factions.current_key() or "")
        army = rival(self._controller.context, fresh_seed(), strength, faction)
        army = replace(army, name=self.name.text().strip() or army.name)
        self._controller.join(army, bot=True, strength=strength)
        self._controller.told.emit(f"{army.name} has joined.")

    def _show_difficulty(self) -> None:
        self._about.setText(DIFFICULTIES[self.difficulty.value()].about)
