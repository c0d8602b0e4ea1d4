"""Choosing on the map who attacks in a game, and for what."""

from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker

from crusade_manager.app.campaigns.league import printouts
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.grounds import GROUNDS
from crusade_manager.league import boons, conquest, fixtures, map_story
from crusade_manager.league.conquest import Stake
from crusade_manager.league.facts import Fixture
from crusade_manager.league.map_drawing import map_drawing
from crusade_manager.league.map_marks import game_mark
from crusade_manager.league.map_outlines import outlines_of
from crusade_manager.ui.campaigns.league.map.key import MapKey
from crusade_manager.ui.campaigns.league.map.view import MapView
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import column, frame, row, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label


class StakeDialog(CommandDialog):
    """The map with an attacker's targets lit, beside a list of them that ends in a raid."""

    manual = "conquest.md"

    def __init__(self, shell: Shell, controller: LeagueController, fixture: Fixture) -> None:
        league = controller.league
        super().__init__(shell, fixtures.title(league, fixture), "Fight for this")
        self._controller, self._fixture, self._league = controller, fixture, league
        self._picture = printouts.map_picture(controller.workspace, league)
        self._taken = {f.territory for f in league.fixtures.values() if f.id != fixture.id}
        self.stake = conquest.stake_of(league, fixture, self._taken)
        self.view, self._key = MapView(partial(map_story.summary, league)), MapKey()
        self.view.picked.connect(self._point_at)
        self.view.entered.connect(self._enter)
        self.attacker = Chips("Attacker", [(str(s), league.side(s).name) for s in fixture.sides])
        self.attacker.show_value(str(self.stake.attacker))
        self.attacker.picked.connect(self._choose_attacker)
        self.targets = RowList("Targets")
        self.targets.setMinimumHeight(150)
        self.targets.selected.connect(self._choose_target)
        self.targets.triggered.connect(lambda _: self.accept())
        self.words, self._about = label("", "strong", True), label("", "quiet", True)
        side = column(
            label("Attacker", "caption"),
            self.attacker,
            label("Target", "caption"),
            (self.targets, 1),
            self.words,
            self._about,
        )
        pane, key = frame(side), scrolling(column(self._key, None))
        pane.setFixedWidth(300)
        key.setFixedHeight(82)
        self.set_body((row(column((self.view, 1), key), pane, gap=14), 1))
        self.resize(shell.width() - 160, shell.height() - 40)
        self._show()
        self.targets.setFocus()

    def run(self) -> None:
        self._controller.choose_stake(self._fixture, self.stake)

    def _choose_attacker(self, key: str) -> None:
        if (attacker := int(key)) != self.stake.attacker:
            sides = self._fixture.sides
            target = conquest.suggested_target(self._league, attacker, sides, self._taken)
            self.stake = Stake(attacker, target)
            self._show()

    def _choose_target(self, territory: object) -> None:
        if territory is not None and territory != self.stake.territory:
            self.stake = Stake(self.stake.attacker, cast(int, territory))
            self._show()

    def _point_at(self, territory: int) -> None:
        """Take a territory as the target, or say why it cannot be."""
        with self.guard():
            if territory:
                stake = Stake(self.stake.attacker, territory)
                fixtures.with_stake(self._controller.context, self._fixture, stake)
                self._choose_target(territory)

    def _enter(self, territory: int) -> None:
        if territory == self.stake.territory:
            self.accept()

    def _show(self) -> None:
        league, stake, fixture = self._league, self.stake, self._fixture
        assert league.map
        targets = conquest.targets(league, stake.attacker, fixture.sides)
        self.view.lit = [each.id for each in targets if each.id not in self._taken]
        self.view.unveiled = [each.id for each in league.territories_of(stake.attacker)]
        mark = game_mark(league, fixture.id, fixture.sides, stake)
        marks = [mark] if mark else []
        drawing = map_drawing(league, league.owners, marks, picture=self._picture)
        self.view.show_map(drawing, outlines_of(league.map), marks)
        self.view.select(stake.territory)
        self._key.show_key(drawing)
        raid = Row(0, "Raid", "No territory changes hands", icon="fire")
        with QSignalBlocker(self.targets):
            self.targets.show_rows([*(self._row(each.id) for each in targets), raid])
            self.targets.select(stake.territory)
        self.notice.show_text("")
        self.words.setText(conquest.in_words(league, stake))
        self._about.setText(self._prize())

    def _row(self, target: int) -> Row:
        territory, league = self._league.territories[target], self._league
        if target in self._taken:
            why = "At stake in another game"
            return Row(target, territory.name, why, icon="lock-outline", muted=True, note=True)
        badges = (boons.BOON_NAMES[territory.boon],) if territory.boon else ()
        owner = map_story.owner_in_words(league, target).removesuffix(".")
        return Row(target, territory.name, owner, badges=badges, icon="target", tone="good")

    def _prize(self) -> str:
        """What the target gives its owner, and how a game for it is set up."""
        context = self._controller.context
        territory = self._league.territories.get(self.stake.territory)
        if territory is None:
            return "" if self.view.lit else "It has no territory to attack in this game."
        setting = f"Ground: {GROUNDS[territory.ground].name}."
        if scenario := fixtures.scenario_for(context, self._fixture.sides, self.stake):
            setting += f" Suggested scenario: {scenario.name}."
        return f"{boons.in_words(context, territory.boon, territory.scenario)} {setting}".strip()
