"""The Games tab: pairings, and getting one game ready."""

from collections.abc import Callable
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout

from crusade_manager.app.battles.store import Battle
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.games import has_battles
from crusade_manager.league import fixtures, underdog
from crusade_manager.league.facts import Fixture
from crusade_manager.league.fixtures import PairingSystem
from crusade_manager.league.scenarios import Scenario
from crusade_manager.ui.campaigns.league.dialogs import SidesDialog
from crusade_manager.ui.campaigns.league.muster import MusterPane
from crusade_manager.ui.campaigns.league.scenario_bar import ScenarioBar
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, button, tool_button
from crusade_manager.ui.widgets.layouts import card, clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import EmptyState, Notice
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label

_PANE_HEIGHT = 300
"""The least height of a side's muster."""


def fight(shell: Shell, controller: LeagueController, fixture: Fixture) -> None:
    """Go to a fixture's battle, or ask how to set one up."""
    from crusade_manager.ui.campaigns.league.fight import FightDialog

    if battle := controller.battle_for(fixture):
        shell.go("battles", battle.id)
    else:
        FightDialog(shell, controller, fixture).open()


class GamesTab(Tab):
    """Lists the fixtures, and shows the chosen one's scenario and musters."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.system = Picker("Pairing", (("round-robin", "Round robin"), ("swiss", "Swiss")))
        self.system.show_value(shell.workspace.setting("pairing", "round-robin"))
        self.list = RowList("Fixtures", empty="No games are planned.")
        self.list.selected.connect(self._show_fixture)
        enter_result = self._on_fixture(controller.enter_result)
        self.list.triggered.connect(lambda _: enter_result())
        left = card(
            row((self.system, 1), button("Pair a round", self._pair, "shuffle-variant")),
            (self.list, 1),
            button("Plan one game…", self._plan, "plus"),
            margin=8,
        )
        left.setFixedWidth(310)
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
        foot = row(
            tool_button("delete-outline", "Cancel this game", self._on_fixture(controller.cancel)),
            None,
            button("Print the sheets", self._print, "printer-outline"),
            self._fight_button,
            button("Enter the result", enter_result, "sword-cross", primary=True),
        )
        top = card(self._choices, self._brief)
        panes = (scrolling(self._panes), 1)
        self._detail = frame(column(top, self._misfit, self._battle_notice, panes, foot))
        self._fight_button.setVisible(has_battles(controller.campaign.game.id))
        self._empty = EmptyState(
            "tournament",
            "Who plays next?",
            "Pair a round, or plan one game of two to five sides. "
            "A game that was never planned can be recorded all the same.",
        )
        self.setLayout(row(left, (self._detail, 1), (self._empty, 1)))

    @property
    def fixture(self) -> Fixture:
        return self.controller.league.fixtures[cast(int, self.list.current_key())]

    def refresh(self) -> None:
        context, rows, last = self.controller.context, [], None
        for fixture in sorted(context.league.fixtures.values(), key=lambda f: (f.round, f.id)):
            if fixture.round != last:
                rows.append(heading(f"Round {fixture.round}" if fixture.round else "Extra games"))
            scenario, last = context.scenario(fixture.scenario), fixture.round
            rows.append(Row(fixture.id, self._title(fixture), scenario.name))
        self.list.show_rows(rows)
        self.list.select_first_if_none()
        self._detail.setVisible(bool(rows))
        self._empty.setVisible(not rows)
        if rows:
            self._show_fixture()

    def _title(self, fixture: Fixture) -> str:
        return fixtures.title(self.controller.league, fixture)

    def _show_fixture(self) -> None:
        context, fixture = self.controller.context, self.fixture
        lineup = fixtures.lineup(context, fixture)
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
            self._panes.setRowMinimumHeight(0, _PANE_HEIGHT)
            self._panes.setRowMinimumHeight(1, _PANE_HEIGHT if count > across else 0)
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
        for widget in (self._choices, *self.panes):
            widget.setEnabled(battle is None)

    def _pair(self) -> None:
        with self.guard():
            paired = self.controller.pair_round(cast(PairingSystem, self.system.value()))
            self._select(paired.fixtures[0])

    def _plan(self) -> None:
        def plan(sides: tuple[int, ...]) -> None:
            self._select(self.controller.plan(sides))

        SidesDialog(self, self.controller.league, "Plan a game", "Plan it", plan).open()

    def _select(self, fixture: Fixture) -> None:
        self.list.select(fixture.id)
        self._show_fixture()

    def _on_fixture(self, command: Callable[..., object]) -> Callable[..., object]:
        """A slot that runs a command on the chosen fixture, and shows any refusal."""
        return self.shell.guarded(lambda *arguments: command(self.fixture, *arguments))

    def _print(self) -> None:
        controller, fixture = self.controller, self.fixture
        rules, campaign = controller.context.edition.rules, controller.campaign
        layouts = {key: layout.label for key, layout in rules.layouts.items()}
        render = partial(recording.print_fixture, controller.workspace, campaign, fixture)
        self.shell.preview(self._title(fixture), layouts, render)

    def _discard(self, fixture: Fixture) -> None:
        self.controller.discard_battle(fixture)
        self._show_fixture()


def _brief(scenario: Scenario) -> str:
    victory = f"Victory: {scenario.victory}" if scenario.victory else ""
    return "\n".join(filter(None, (scenario.setup, victory)))
