"""Setting up a battle: the game, the way to play it, the sides, the scenario and the board."""

from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from crusade_manager.app.battles import boards, new_battle, store
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.setup import DEFENDER, HUMAN, STANDARD, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital
from crusade_manager.games import battle_rules
from crusade_manager.ui.battles.board_picker import BoardPicker
from crusade_manager.ui.battles.dialogs import REAL_DICE
from crusade_manager.ui.battles.side_pickers import SidePickers
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker, button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import card, clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.text import label

_WAYS = {
    "play": ("Play", "On a drawn board, against the bot or taking turns at this screen."),
    "auto": ("Auto-resolve", "The bots fight it out. You get the replay and the report."),
    "companion": (
        "Companion",
        "You play on a real table. Mark what happens, and ask for any roll.",
    ),
}


class NewBattleDialog(Dialog):
    """Asks for a battle's setup and players, then stores the battle and opens it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "New battle", "Start")
        self._shell, self._workspace = shell, shell.workspace
        self.game = Chips(
            "Game", [(game.id, game.name) for game in new_battle.games_with_battles()]
        )
        self.game.show_value(self._workspace.setting("game", ""))
        self.way = Chips("Way to play", [(key, name) for key, (name, _) in _WAYS.items()])
        self._way_help, self._victory = (label(role="quiet", wrap=True) for _ in range(2))
        self.sides = SidePickers()
        self.scenario = Picker("Scenario")
        self._options_holder = column()
        self.options = FieldForm(())
        self.defender, self._role = Picker("Defender"), label()
        self._role_row = frame(row(self._role, (self.defender, 1)))
        self.real_dice = QCheckBox(REAL_DICE)
        self.board = BoardPicker(shell)
        self.forecast = button("Forecast…", self._open_forecast, "chart-bell-curve")
        way = column(label("WAY TO PLAY", "caption"), self.way, self._way_help, self.real_dice)
        sides = column(label("SIDES", "caption"), self.sides)
        scenario = column(
            label("SCENARIO", "caption"), self.scenario, self._victory, self._role_row
        )
        form = card(scrolling(column(way, sides, scenario, self._options_holder, None)))
        self._board_card = card((self.board, 1))
        self.set_body(self.game, (row((form, 1), (self._board_card, 1), gap=12), 1))
        self.buttons.insertWidget(0, self.forecast)
        self.resize(1080, 660)
        self.game.picked.connect(self._show_game)
        self.way.picked.connect(self._show_way)
        self.sides.changed.connect(self._check)
        self.scenario.picked.connect(self._show_scenario)
        self.defender.picked.connect(self._check)
        self.board.changed.connect(self._check)
        self.board.refused.connect(self.show_problem)
        self._show_game()
        self._show_way()
        self.confirm.setFocus()

    def planned(self) -> tuple[Setup, Players]:
        """The setup and the players as they are chosen now. Refuses lists that cannot be seated."""
        game, way = self.game.value(), self.way.value()
        armies = [entrant.army for entrant in self.sides.entrants]
        sides, order = new_battle.seated(self._workspace.editions[game], armies)
        alike = {"auto": STANDARD, "companion": HUMAN}.get(way)
        options = {**self.options.values, DEFENDER: cast(int, self.defender.value()) or None}
        setup = Setup(
            game=game,
            scenario=self._scenario().id,
            sides=sides,
            seed=self.board.seed,
            board=None if way == "companion" else self.board.chosen,
            ground=self.board.ground,
            shaped=True,
            companion=way == "companion",
            by_marks=way == "companion",
            options={key: value for key, value in options.items() if value is not None},
            sections=boards.redrawn_sections(self._workspace, game),
        )
        seats = tuple(alike or self.sides.players[number] for number in order)
        return setup, Players(seats, self.real_dice.isChecked() and HUMAN in seats)

    def accept(self) -> None:
        try:
            battle = self.create_battle()
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            super().accept()
            self._shell.go("battles", battle.id)

    def create_battle(self) -> store.Battle:
        """Store the battle as it is planned, and remember its game for the next."""
        battle = store.create(self._workspace, *self.planned())
        with self._shell.guard():
            self._workspace.set_setting("game", battle.setup.game)
        return battle

    def _scenario(self) -> Scenario:
        return battle_rules(self.game.value()).scenarios[self.scenario.currentIndex()]

    def _show_game(self) -> None:
        game = self.game.value()
        offered = new_battle.entrants(self._workspace, game)
        self.sides.offer(offered, new_battle.usual_pair(self._workspace.editions[game], offered))
        scenarios = battle_rules(game).scenarios
        self.scenario.show_choices(((s.id, s.name) for s in scenarios), scenarios[0].id)
        self._show_scenario()

    def _show_way(self) -> None:
        way = self.way.value()
        self._way_help.setText(_WAYS[way][1])
        self.sides.show_seats(way == "play")
        self.real_dice.setVisible(way == "play")
        self._board_card.setVisible(way != "companion")
        self._check()

    def _show_scenario(self) -> None:
        scenario = self._scenario()
        self._victory.setText(scenario.help)
        self.sides.allow(*scenario.sides)
        clear(self._options_holder)
        self.options = FieldForm([field for field in scenario.fields if field.key != DEFENDER])
        self.options.changed.connect(self._check)
        self._options_holder.addWidget(self.options)
        self.board.offer(battle_rules(self.game.value()), scenario.grid)
        self._check()

    def _offer_defenders(self) -> None:
        """Offer the sides by name for the scenario's special role, if it has one."""
        field = next((each for each in self._scenario().fields if each.key == DEFENDER), None)
        self._role_row.setVisible(field is not None)
        if field is None:
            self.defender.show_choices(())
            return
        self._role.setText(field.about.label)
        self.defender.setAccessibleName(field.about.label)
        names = [entrant.army.name for entrant in self.sides.entrants]
        told_apart = (
            (n, f"{name} (side {n})" if names.count(name) > 1 else name)
            for n, name in enumerate(names, 1)
        )
        self.defender.show_choices([(0, field.about.blank), *told_apart])

    def _check(self) -> None:
        self._offer_defenders()
        try:
            setup, _ = self.planned()
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            self.show_problem("")
            self.board.show_setup(setup)

    def show_problem(self, problem: str) -> None:
        self.notice.show_text(capital(problem))
        self.confirm.setEnabled(not problem)
        self.forecast.setEnabled(not problem)

    def _open_forecast(self) -> None:
        from crusade_manager.ui.battles.forecast.dialog import ForecastDialog

        with self._shell.guard():
            ForecastDialog(self._shell, replace(self.planned()[0], companion=False)).open()
