"""The Games tab: the rounds, getting one game ready, and the games that have been played."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from crusade_manager.app.battles.store import Battle
from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league import printouts
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.print_job import PrintJob
from crusade_manager.app.printing import SLIPS
from crusade_manager.games import has_battles
from crusade_manager.league import fixtures, rounds, solo, underdog
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.facts import Fixture
from crusade_manager.league.rounds import RecordedGame, Round
from crusade_manager.league.scenarios import Scenario
from crusade_manager.ui.campaigns.league.dialogs import SidesDialog
from crusade_manager.ui.campaigns.league.go_to_battle import fight
from crusade_manager.ui.campaigns.league.map.stake_bar import StakeBar
from crusade_manager.ui.campaigns.league.muster import MusterPane
from crusade_manager.ui.campaigns.league.pairing import PairingDialog
from crusade_manager.ui.campaigns.league.round_list import PlayedPane, played_key, round_rows
from crusade_manager.ui.campaigns.league.scenario_bar import ScenarioBar
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, make_primary, switch_off, tool_button
from crusade_manager.ui.widgets.layouts import card, clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import EmptyState, Notice
from crusade_manager.ui.widgets.rows import RowList
from crusade_manager.ui.widgets.text import label

_PANE_HEIGHT = 300
"""The least height of a side's muster, where there are two rows of them."""


class GamesTab(Tab):
    """Lists the games, latest round first, and shows the chosen one's musters or its result."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._rounds: list[Round] = []
        self._recorded: dict[object, RecordedGame] = {}
        self.list = RowList("Games", empty="No games are planned.")
        self.list.selected.connect(self._show_chosen)
        enter_result = self._on_fixture(controller.enter_result)
        self.list.triggered.connect(self._open)
        self._pair_button = button("Pair a round…", self._pair, "shuffle-variant")
        self._plan_button = button("Plan one game…", self._plan, "plus")
        self._print_button = button("", self._print_round, "printer-outline")
        commands = row(self._pair_button, self._plan_button)
        left = card(commands, (self.list, 1), self._print_button, margin=8)
        left.setFixedWidth(330)
        shell.toast.keep_within(self.list)
        self.scenario_bar = ScenarioBar(self._on_fixture(controller.choose_scenario))
        self.panes: list[MusterPane] = []
        self._panes = QGridLayout()
        self._panes.setContentsMargins(0, 0, 0, 0)
        self._brief = label("", "quiet", wrap=True)
        self._misfit = Notice()
        self._battle_notice = Notice(button("Discard the battle", self._on_fixture(self._discard)))
        start = self._on_fixture(partial(fight, shell, controller))
        self._fight_button = button("", start, "map-outline")
        roll = button("Roll", self._on_fixture(controller.roll_scenario), "dice-multiple-outline")
        self._choices = frame(row((self.scenario_bar, 1), roll))
        self._enter = button("Enter the result", enter_result)
        cancel = tool_button(
            "delete-outline", "Cancel this game", self._on_fixture(controller.cancel)
        )
        if controller.campaign.copy:
            cancel.hide()
            self._pair_button.hide()
        foot = row(
            cancel,
            None,
            button("Print the sheets", self._print, "printer-outline"),
            self._fight_button,
            self._enter,
        )
        self.stake_bar = StakeBar(shell, controller)
        top = card(self.stake_bar, self._choices, self._brief)
        panes = (scrolling(self._panes), 1)
        self._detail = frame(column(top, self._misfit, self._battle_notice, panes, foot))
        self._fight_button.setVisible(has_battles(controller.campaign.game.id))
        self._empty = EmptyState(
            "tournament",
            "Who plays next?",
            "Pair a round, or plan one game of two to five sides. "
            "A game that was never planned can be recorded all the same.",
        )
        self.played = PlayedPane(shell, controller)
        self.played.hide()
        self._views = (self._detail, self.played, self._empty)
        self.setLayout(row(left, *((view, 1) for view in self._views)))

    @property
    def fixture(self) -> Fixture:
        return self.controller.league.fixtures[cast(int, self.list.current_key())]

    def refresh(self) -> None:
        context, league = self.controller.context, self.controller.league
        self._rounds = rounds.rounds_of(league, self.controller.campaign.journal.entries)
        known = self._recorded
        self._recorded = {played_key(g): g for each in self._rounds for g in each.played}
        campaign, latest_first = self.controller.campaign, self._rounds[::-1]
        self.list.show_rows(r for each in latest_first for r in round_rows(campaign, context, each))
        fixture = solo.own_game(league) if solo.lone_person(league) else rounds.next_fixture(league)
        if own := campaign.own_side:
            fixture = solo.next_game_of(league, league.side(own))
        latest = max(self._recorded.values(), key=lambda game: game.entry.number, default=None)
        key, last = self.list.current_key(), played_key(latest) if latest else None
        if key is None or (key in known and last not in known):
            self.list.select(fixture.id if fixture else last)
        make_primary(self._enter, "sword-cross", not solo.lone_person(league))
        switch_off(self._pair_button, rounds.cannot_pair(league))
        switch_off(self._plan_button, rounds.cannot_play(league) or rights.cannot_play(campaign))
        self._show_chosen()

    def select(self, fixture: Fixture) -> None:
        """Show a planned game."""
        self.list.select(fixture.id)
        self._show_chosen()

    @property
    def chosen_round(self) -> Round | None:
        """The round of the game that is chosen in the list."""
        key = self.list.current_key()
        for each in self._rounds:
            if key in (*(fixture.id for fixture in each.planned), *map(played_key, each.played)):
                return each
        return None

    @property
    def _round_to_print(self) -> Round | None:
        """The round of the chosen game if that is still to be played, or else the next round."""
        waiting, key = [each for each in self._rounds if each.planned], self.list.current_key()
        chosen = (each for each in waiting if any(f.id == key for f in each.planned))
        return next(chosen, waiting[0] if waiting else None)

    def _show_chosen(self) -> None:
        key = self.list.current_key()
        shown: QWidget = self._views[-1]
        if key in self.controller.league.fixtures:
            shown = self._detail
            self._show_fixture()
        elif key in self._recorded:
            shown = self.played
            self.played.show_game(self._recorded[key])
        # The others are hidden first, or two at once would stretch the window.
        for view in sorted(self._views, key=lambda view: view is shown):
            view.setVisible(view is shown)
        waiting = self._round_to_print
        self._print_button.setVisible(waiting is not None)
        self._print_button.setText(f"Print {waiting.name.lower()}" if waiting else "")

    def _open(self, key: object) -> None:
        if key in self.controller.league.fixtures:
            self._on_fixture(self.controller.enter_result)()

    def _show_fixture(self) -> None:
        context, fixture = self.controller.context, self.fixture
        lineup = lineup_with_bots(context, fixture)
        scenario, count = lineup.scenario, len(fixture.sides)
        self.scenario_bar.show_scenario(context, replace(fixture, scenario=scenario.id))
        self._brief.setText(_brief(scenario))
        misfit = f"{scenario.name} is meant for {scenario.sides}, and this game has {count}."
        self._misfit.show_text("" if scenario.suits(count) else misfit)
        if len(self.panes) != count:
            clear(self._panes)
            changed = self._on_fixture(self.controller.muster)
            self.panes = [MusterPane(changed, self.shell.workspace) for _ in fixture.sides]
            across = 3 if count % 2 else 2
            for number, pane in enumerate(self.panes):
                self._panes.addWidget(pane, *divmod(number, across))
            for number in range(2):
                self._panes.setRowMinimumHeight(number, _PANE_HEIGHT if count > across else 0)
            for number in range(3):
                self._panes.setColumnStretch(number, 1 if number < across else 0)
        balances = underdog.balances(context, fixture, lineup.musters)
        for pane, muster, army in zip(self.panes, lineup.musters, lineup.armies, strict=True):
            pane.show_muster(context, muster, army, balances[muster.side])
        self._show_battle(self.controller.battle_for(fixture))

    def _show_battle(self, battle: Battle | None) -> None:
        """Say whether the fixture has a battle.

        While it does, its scenario and musters stay fixed.
        """
        verb, state = "Fight it…", ""
        if battle and battle.result:
            verb, state = "See the battle", f"Fought in the app. {battle.result.reason}"
        elif battle:
            verb, state = "Resume the battle", "This game is being fought in the app."
        self._fight_button.setText(verb)
        self._battle_notice.show_text(state)
        self.stake_bar.show_fixture(self.fixture)
        campaign, sides = self.controller.campaign, self.fixture.sides
        for widget in (self._choices, self._fight_button, self._enter):
            switch_off(widget, rights.cannot_change(campaign, *sides))
        for pane, side in zip(self.panes, sides, strict=True):
            pane.setEnabled(battle is None)
            pane.lock(rights.cannot_change(campaign, side))
        if battle:
            self._choices.setEnabled(False)

    def _pair(self) -> None:
        PairingDialog(self, self.controller, self.select).open()

    def _plan(self) -> None:
        def plan(sides: tuple[int, ...]) -> None:
            self.select(self.controller.plan(sides))

        SidesDialog(self, self.controller.league, "Plan a game", "Plan it", plan).open()

    def _on_fixture(self, command: Callable[..., object]) -> Callable[..., object]:
        """A slot that runs a command on the chosen fixture, and shows any refusal."""
        return self.shell.guarded(lambda *arguments: command(self.fixture, *arguments))

    def _print(self) -> None:
        title = fixtures.title(self.controller.league, self.fixture)
        self._print_games(title, [self.fixture], "game")

    def _print_round(self) -> None:
        if waiting := self._round_to_print:
            title = f"{self.controller.campaign.name}, {waiting.name.lower()}"
            self._print_games(title, waiting.planned, "round")

    def _print_games(self, title: str, games: Sequence[Fixture], occasion: str) -> None:
        from crusade_manager.ui.preview.print_dialog import PrintDialog

        workspace, usual = self.controller.workspace, (SLIPS, "roster")
        with self.shell.guard():
            lists = printouts.games_to_print(workspace, self.controller.campaign, games)
            PrintDialog(self.shell, PrintJob(workspace, title, lists, occasion, usual)).open()

    def _discard(self, fixture: Fixture) -> None:
        self.controller.discard_battle(fixture)
        self._show_fixture()


def _brief(scenario: Scenario) -> str:
    victory = f"Victory: {scenario.victory}" if scenario.victory else ""
    return "\n".join(filter(None, (scenario.setup, victory)))
