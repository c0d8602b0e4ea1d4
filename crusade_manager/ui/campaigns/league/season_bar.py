"""The strip under a league's tabs, which says where the season stands and what to do next."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QPushButton

from crusade_manager.app.battles.store import Battle
from crusade_manager.app.campaigns.league import seasons
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.league import rounds, solo
from crusade_manager.league.facts import Fixture
from crusade_manager.league.rounds import SeasonCommand
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.campaigns.league.advance import take_advances
from crusade_manager.ui.campaigns.league.dialogs import ChangeDialog
from crusade_manager.ui.campaigns.league.go_to_battle import fight
from crusade_manager.ui.campaigns.league.pairing import PairingDialog
from crusade_manager.ui.campaigns.league.season_dialogs import (
    EndSeasonDialog,
    FinalDialog,
    NextSeasonDialog,
)
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, make_primary
from crusade_manager.ui.widgets.layouts import frame, row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import label

_BUTTONS: dict[SeasonCommand, tuple[str, str]] = {
    "reopen": ("Reopen the season…", "lock-open-variant-outline"),
    "end": ("End season…", "trophy-outline"),
    "final": ("Plan the final…", "podium-gold"),
    "pair": ("Pair the next round…", "shuffle-variant"),
    "play": ("Go to the game", "arrow-right"),
    "begin": ("Start the next season…", "flag-variant-outline"),
    "resolve": ("Auto-resolve", "robot-outline"),
    "advance": ("Take advances", "chevron-triple-up"),
    "prepare": ("Go to your side", "account-group-outline"),
    "muster": ("Hire", "account-plus-outline"),
    "fight": ("Fight your battle…", "sword-cross"),
    "go-on": ("Continue", "arrow-right"),
}
_MAIN = ("final", "end", "begin", "fight", "go-on")
"""When one of these is advised, it is the page's main button."""


def _open_forecast(shell: Shell, controller: LeagueController) -> None:
    from crusade_manager.ui.campaigns.league.forecast import SeasonForecastDialog

    SeasonForecastDialog(shell, controller).open()


class SeasonBar(QFrame):
    """Shows `solo.next_step`, with a button for each of its commands."""

    def __init__(
        self,
        shell: Shell,
        controller: LeagueController,
        show_game: Callable[[Fixture], object],
        show_champion: Callable[[], object],
        show_side: Callable[[int], object],
        show_stake: Callable[[Fixture], object],
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller, self._show_game = controller, show_game
        self._shell, self._show_champion, self._show_side = shell, show_champion, show_side
        self._show_stake = show_stake
        self.bots = Background(self)
        self.bots.refused.connect(lambda cause: shell.show_refusal(Refusal(cause)))
        self.bots.cancelled.connect(lambda: shell.tell("Stopped. No game was recorded."))
        plan_final = shell.guarded(lambda: FinalDialog(self, controller, show_game).open())
        commands: dict[SeasonCommand, Callable[[], object]] = {
            "reopen": self._reopen,
            "end": lambda: EndSeasonDialog(self, controller, show_champion, plan_final).open(),
            "final": plan_final,
            "pair": lambda: PairingDialog(self, controller, show_game).open(),
            "play": self._play,
            "begin": lambda: NextSeasonDialog(self, controller).open(),
            "resolve": lambda: self._auto_resolve(go_on=False),
            "advance": lambda: take_advances(self, controller),
            "prepare": self._prepare,
            "muster": self._muster,
            "fight": self._fight,
            "go-on": lambda: self._auto_resolve(go_on=True),
        }
        self._buttons: dict[SeasonCommand, QPushButton] = {
            key: button(text, shell.guarded(commands[key])) for key, (text, _) in _BUTTONS.items()
        }
        for widget in self._buttons.values():
            widget.hide()  # All at once would stretch the window.
        self.title, self.advice = label("", "strong"), label("", "quiet", wrap=True)
        icon = IconLabel("calendar-blank-outline", "accent")
        forecast = shell.guarded(lambda: _open_forecast(shell, controller))
        self._forecast = button("Forecast the season…", forecast, "chart-bell-curve")
        self._step = frame(row((self.advice, 1), self._forecast, *self._buttons.values()))
        self.bots.busy_changed.connect(self._step.setHidden)
        progress = ProgressStrip(self.bots, "The bots are fighting", cancel_first=True)
        layout = row(icon, self.title, (self._step, 1), (progress, 1))
        layout.setContentsMargins(10, 3, 3, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        league = self._controller.league
        fixture = solo.own_game(league)
        battle = self._controller.battle_for(fixture) if fixture else None
        step = solo.next_step(league, 0 if battle else solo.unspent_hires(self._controller.context))
        self.title.setText(step.title)
        self.advice.setText(step.advice)
        self._buttons["pair"].setText(f"Pair round {league.next_round}…")
        self._forecast.setText("Forecast…" if len(step.commands) > 2 else "Forecast the season…")
        self._forecast.setVisible(not rounds.cannot_play(league) and rounds.games_left(league) > 0)
        many = len(league.fixtures) > 1
        self._buttons["play"].setText("Go to the games" if many else "Go to the game")
        waiting = counted(len(rounds.bot_games(league)), "bot game")
        self._buttons["resolve"].setText(f"Auto-resolve {waiting}")
        self._buttons["fight"].setText(_fight_verb(battle))
        for key, widget in self._buttons.items():
            widget.setVisible(key in step.commands)
            make_primary(widget, _BUTTONS[key][1], key in _MAIN and key in step.commands[:1])

    def offer_next_step(self) -> None:
        """Put the focus on a lone person's next step."""
        league = self._controller.league
        if solo.lone_person(league) and self.isVisible():
            self._buttons[solo.next_step(league).commands[0]].setFocus()

    def _auto_resolve(self, go_on: bool) -> None:
        from crusade_manager.app.campaigns.league.auto_resolve import auto_resolve

        auto_resolve(self._controller, self.bots, go_on, self._show_outcome if go_on else None)

    def _show_outcome(self) -> None:
        if fixture := solo.own_game(self._controller.league):
            self._show_stake(fixture)
            self.offer_next_step()
        else:
            self._show_champion()

    def _prepare(self) -> None:
        if side := solo.lone_person(self._controller.league):
            self._show_side(side.id)

    def _muster(self) -> None:
        if fixture := solo.own_game(self._controller.league):
            self._show_game(fixture)

    def _fight(self) -> None:
        if fixture := solo.own_game(self._controller.league):
            battle = self._controller.battle_for(fixture)
            if battle and battle.result:
                self._controller.enter_result(fixture)
            else:
                fight(self._shell, self._controller, fixture)

    def _play(self) -> None:
        if fixture := rounds.next_fixture(self._controller.league):
            self._show_game(fixture)

    def _reopen(self) -> None:
        longer = seasons.reopened(self._controller)
        ways = {"Reopen": longer}
        ChangeDialog(self, self._controller, "Reopen the season", "Reopen", ways).open()


def _fight_verb(battle: Battle | None) -> str:
    if battle is None:
        return _BUTTONS["fight"][0]
    return "Record your battle" if battle.result else "Resume your battle"
