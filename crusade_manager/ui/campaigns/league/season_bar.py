"""The strip under a league's tabs, which says where the season stands and what to do next."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QPushButton

from crusade_manager.app.campaigns.league import seasons
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league import rounds
from crusade_manager.league.facts import Fixture
from crusade_manager.league.rounds import SeasonCommand
from crusade_manager.ui.campaigns.league.dialogs import confirm_change
from crusade_manager.ui.campaigns.league.pairing import PairingDialog
from crusade_manager.ui.campaigns.league.season_dialogs import (
    EndSeasonDialog,
    FinalDialog,
    NextSeasonDialog,
)
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, make_primary
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import ElidedLabel, label

_BUTTONS: dict[SeasonCommand, tuple[str, str]] = {
    "reopen": ("Reopen the season…", "lock-open-variant-outline"),
    "end": ("End season…", "trophy-outline"),
    "final": ("Plan the final…", "podium-gold"),
    "pair": ("Pair the next round…", "shuffle-variant"),
    "play": ("Go to the game", "arrow-right"),
    "begin": ("Start the next season…", "flag-variant-outline"),
}
_CLOSING = ("final", "end", "begin")
"""When one of these is advised, it is the page's main button."""


class SeasonBar(QFrame):
    """Shows `rounds.next_step`, with a button for each of its commands."""

    def __init__(
        self,
        shell: Shell,
        controller: LeagueController,
        show_game: Callable[[Fixture], object],
        show_champion: Callable[[], object],
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller, self._show_game = controller, show_game
        plan_final = shell.guarded(lambda: FinalDialog(self, controller, show_game).open())
        commands: dict[SeasonCommand, Callable[[], object]] = {
            "reopen": self._reopen,
            "end": lambda: EndSeasonDialog(self, controller, show_champion, plan_final).open(),
            "final": plan_final,
            "pair": lambda: PairingDialog(self, controller, show_game).open(),
            "play": self._play,
            "begin": lambda: NextSeasonDialog(self, controller).open(),
        }
        self._buttons: dict[SeasonCommand, QPushButton] = {
            key: button(text, shell.guarded(commands[key])) for key, (text, _) in _BUTTONS.items()
        }
        self.title, self.advice = label("", "strong"), ElidedLabel("", "quiet")
        icon = IconLabel("calendar-blank-outline", "accent")
        layout = row(icon, self.title, (self.advice, 1), *self._buttons.values())
        layout.setContentsMargins(10, 3, 3, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        league = self._controller.league
        step = rounds.next_step(league)
        self.title.setText(step.title)
        self.advice.setText(step.advice)
        self._buttons["pair"].setText(f"Pair round {league.next_round}…")
        many = len(league.fixtures) > 1
        self._buttons["play"].setText("Go to the games" if many else "Go to the game")
        for key, widget in self._buttons.items():
            widget.setVisible(key in step.commands)
            make_primary(widget, _BUTTONS[key][1], key in _CLOSING and key in step.commands[:1])

    def _play(self) -> None:
        if fixture := rounds.next_fixture(self._controller.league):
            self._show_game(fixture)

    def _reopen(self) -> None:
        longer = seasons.reopened(self._controller)
        confirm_change(self, self._controller, "Reopen the season", "Reopen", longer)
