"""Starting a battle for one of a league's games."""

from typing import cast

from PySide6.QtWidgets import QBoxLayout

from crusade_manager.app.battles import campaign_link
from crusade_manager.app.battles.new_battle import Entrant
from crusade_manager.app.campaigns.league import battles
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.roster_editor import draft_warning
from crusade_manager.battle.setup import HUMAN, STANDARD
from crusade_manager.games import battle_rules
from crusade_manager.league import conquest, rosters
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.facts import Fixture
from crusade_manager.ui.battles.new_battle import NewBattleDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label, show_or_hide


class FightDialog(NewBattleDialog):
    """The set-up of any battle, with what the league has settled filled in and fixed."""

    def __init__(self, shell: Shell, controller: LeagueController, fixture: Fixture) -> None:
        super().__init__(shell)
        self._campaign, self._fixture = controller.campaign, fixture
        self._origin = battles.origin_with_stake(self._campaign, controller.context, fixture)
        context, game = controller.context, controller.campaign.game.id
        lineup = lineup_with_bots(context, fixture)
        self.game.show_value(game)
        self.game.picked.emit(game)
        self.game.hide()
        self.unconfirmed = Notice()
        cast(QBoxLayout, self.layout()).insertWidget(1, self.unconfirmed)
        self.unconfirmed.show_text(draft_warning(controller, fixture.sides))
        stake, self.stake = conquest.stake_of(context.league, fixture), label("", "strong", True)
        cast(QBoxLayout, self.layout()).insertWidget(1, self.stake)
        show_or_hide(self.stake, conquest.in_words(context.league, stake) if stake.attacker else "")
        entrants = []
        for side, army in zip(fixture.sides, lineup.armies, strict=True):
            priced = rosters.priced(context, context.league.side(side), army)
            entrants.append(Entrant(army, priced.total, priced.legal, self._campaign.id))
        self.sides.offer(entrants, range(len(entrants)))
        for picker in self.sides.lists:
            picker.settle()
        self._seat_bots([context.league.side(side).bot for side in fixture.sides])
        known = [scenario.id for scenario in battle_rules(game).scenarios]
        if lineup.scenario.id in known:
            self.scenario.setCurrentIndex(known.index(lineup.scenario.id))
            if fixture.scenario:
                self.scenario.settle()
        self.board.show_ground(conquest.ground_of(context.league, fixture))
        self.scenario.picked.connect(self._fix_sides)
        self._fix_sides()

    def create_battle(self) -> campaign_link.Battle:
        return campaign_link.start(self._workspace, self._origin, *self.planned())

    def _seat_bots(self, bots: list[bool]) -> None:
        """Give each bot side to the bot, and the others to people. Bots alone are auto-resolved."""
        for seat, bot in zip(self.sides.seats, bots if any(bots) else (), strict=False):
            seat.show_value(STANDARD if bot else HUMAN)
        if all(bots):
            self.way.buttons["auto"].click()

    def _fix_sides(self) -> None:
        """Hold the number of sides, and the defender, to the fixture's."""
        sides, defender = self._fixture.sides, self._fixture.defender
        self.sides.allow(len(sides), len(sides))
        self.sides.changed.emit()
        if defender and self.defender.count():
            self.defender.setCurrentIndex(sides.index(defender) + 1)
            self.defender.settle()
