"""The way from a planned game to its battle."""

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.facts import Fixture
from crusade_manager.ui.shell import Shell


def fight(shell: Shell, controller: LeagueController, fixture: Fixture) -> None:
    """Go to a fixture's battle, or ask how to set one up."""
    from crusade_manager.ui.campaigns.league.fight import FightDialog

    rights.check_own(controller.campaign, *fixture.sides)
    if battle := controller.battle_for(fixture):
        shell.go("battles", battle.id)
    else:
        FightDialog(shell, controller, fixture).open()
