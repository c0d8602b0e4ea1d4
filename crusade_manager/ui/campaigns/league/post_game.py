"""After a game: losses, survival tests and VP for all sides, with the consequences beside them."""

from PySide6.QtWidgets import QGridLayout, QWidget

from crusade_manager.app.campaigns.league import rewards
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.league import conquest, rounds
from crusade_manager.league.facts import Fixture
from crusade_manager.league.participants import fixture_of
from crusade_manager.ui.campaigns.league.consequences import ConsequencesCard
from crusade_manager.ui.campaigns.league.scenario_bar import ScenarioBar
from crusade_manager.ui.campaigns.league.side_result import SideResultPane
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker, window_shortcut
from crusade_manager.ui.widgets.date_box import DateBox
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling
from crusade_manager.ui.widgets.text import label, show_or_hide


class PostGamePage(QWidget):
    """The form for one game's result. Nothing counts until Record stores it, as one entry."""

    def __init__(
        self, shell: Shell, league: LeagueController, controller: PostGameController
    ) -> None:
        super().__init__()
        self.controller = controller
        self.day = DateBox("Date of the game")
        self.day.picked.connect(controller.set_day)
        self.scenario_bar = ScenarioBar(controller.choose_scenario)
        self.winner = Chips("Winner")
        self.winner.picked.connect(lambda side: controller.name_winner(int(side)))
        self.panes = [SideResultPane(controller, side) for side in controller.armies]
        grid = QGridLayout()
        for number, pane in enumerate(self.panes):
            grid.addWidget(pane, *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
        grid.setContentsMargins(0, 0, 0, 0)
        self._victory = label("", "quiet", wrap=True)
        self.stake = Picker("What was at stake")
        self.stake.picked.connect(controller.choose_stake)
        self._stake_row = frame(row(label("At stake"), (self.stake, 1)))
        before = controller.context.league
        fixture = fixture_of(before, controller.game)
        self.round = label(
            rounds.round_name(before, before.round_of(fixture), fixture.final), "heading"
        )
        self.round.setContentsMargins(0, 0, 12, 0)
        self.title_at_stake = label("", "strong", wrap=True)
        when = row(self.round, label("Date"), self.day, (self.scenario_bar, 1))
        top = card(when, self._stake_row, self.title_at_stake, self._victory, self.winner)
        show_or_hide(self.title_at_stake, rounds.title_at_stake(before, fixture))
        self.consequences = ConsequencesCard(shell, league, controller)
        window_shortcut(self, CONFIRM_KEYS, self._confirm)
        self._area = scrolling(grid)
        self.setLayout(row((column(top, (self._area, 1)), 1), self.consequences))
        self.setFocusProxy(self.scenario_bar.scenario)
        self.refresh()

    @property
    def changes(self) -> dict[str, list[str]]:
        """The lines that say what the game changes, by the name of their side."""
        return self.consequences.changes

    def _confirm(self) -> None:
        """Record the game or, while dice are missing, go to the first figure that lacks them."""
        untested = {(side, loss.figure) for side, loss in self.controller.untested()}
        for side, pane in zip(self.controller.armies, self.panes, strict=True):
            for casualty in (each for each in pane.rows if (side, each.key) in untested):
                casualty.lost.setFocus()
                self._area.ensureWidgetVisible(casualty)
                return
        self.consequences.record.click()

    def refresh(self) -> None:
        game, context = self.controller.game, self.controller.context
        scenario, sides = context.scenario(game.scenario), list(self.controller.armies)
        one_off = "" if game.scenario else game.scenario_name
        played = Fixture(id=0, sides=tuple(sides), scenario=game.scenario, defender=game.defender)
        self.scenario_bar.show_scenario(context, played, one_off)
        stakes = [(s, conquest.in_words(context.league, s)) for s in self.controller.stakes()]
        self.stake.show_choices(stakes, self.controller.stake)
        self._stake_row.setVisible(bool(stakes))
        self._victory.setText(f"Victory: {scenario.victory}" if scenario.victory else "")
        if scenario.allied:
            outcomes = [("0", "They lost together"), (str(sides[0]), "They won together")]
        else:
            wins = ((str(side), f"{context.league.side(side).name[:30]} won") for side in sides)
            outcomes = [("0", "A draw"), *wins]
        self.winner.show_choices(outcomes, str(game.winner))
        self.day.show_day(game.day)
        earned = rewards.so_far(context, game, self.controller.armies)
        balances = self.controller.balances()
        for pane, result in zip(self.panes, earned.sides, strict=True):
            pane.refresh(result, balances[result.side])
        self.consequences.refresh()
