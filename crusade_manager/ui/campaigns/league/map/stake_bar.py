"""What a planned game is fought for, on the Games tab."""

from PySide6.QtWidgets import QFrame

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league import conquest
from crusade_manager.league.facts import Fixture
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, switch_off
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import label

_FIXED = "This game has a battle in the app. Discard that to change what is at stake."


def choose_stake(shell: Shell, controller: LeagueController, fixture: Fixture) -> None:
    """Open the map to choose what a game is fought for, unless its battle has begun."""
    from crusade_manager.ui.campaigns.league.map.stake_dialog import StakeDialog

    rights.check_own(controller.campaign, *fixture.sides)
    if controller.battle_for(fixture):
        shell.tell(_FIXED)
    else:
        StakeDialog(shell, controller, fixture).open()


class StakeBar(QFrame):
    """Says who attacks and for what, with a button that opens the map. Hidden without a stake."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__()
        self._controller = controller
        self._fixture: Fixture
        self.text = label("", "strong", wrap=True)
        choose = shell.guarded(lambda: choose_stake(shell, controller, self._fixture))
        self._choose = button("Choose on the map…", choose, "map-marker-radius-outline")
        self.setLayout(row(IconLabel("flag-variant-outline"), (self.text, 1), self._choose))

    def show_fixture(self, fixture: Fixture) -> None:
        self._fixture, league = fixture, self._controller.league
        stake = conquest.stake_of(league, fixture)
        self.setVisible(bool(stake.attacker))
        if stake.attacker:
            self.text.setText(conquest.in_words(league, stake))
            fixed = _FIXED if self._controller.battle_for(fixture) else ""
            campaign = self._controller.campaign
            switch_off(self._choose, rights.cannot_change(campaign, *fixture.sides) or fixed)
