"""One territory beside the map: as it is told, and as it is edited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from crusade_manager.app.campaigns.league.map_editor import LONGEST_NAME, MapEditor
from crusade_manager.core.grounds import GROUNDS
from crusade_manager.league import boons, map_story
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.map_story import Moment
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, TextBox, button, switch_off
from crusade_manager.ui.widgets.layouts import column, form, refill, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label


class TerritoryPane(QFrame):
    """A territory's owner, boon, ground, scenario and history."""

    def __init__(self) -> None:
        super().__init__()
        self._parts = column(gap=3)
        self.setLayout(self._parts)

    def show_territory(self, context: LeagueContext, key: int, moment: Moment | None) -> None:
        league = context.league
        territory = league.territories[key]
        ground, boon = GROUNDS[territory.ground], boons.BOON_NAMES[territory.boon]
        scenario = context.scenario(territory.scenario).name if territory.scenario else "None"
        facts = {
            boon: boons.in_words(context, territory.boon, territory.scenario),
            ground.name: ground.table,
            f"Suggested scenario: {scenario}": "",
            "History": "\n".join(map_story.history(league, key)) or "Nobody has fought for it.",
        }
        owner = map_story.owner_in_words(league, key, moment)
        refill(self._parts, label(territory.name, "heading", True), label(owner, wrap=True))
        for title, words in facts.items():
            self._parts.addSpacing(3)
            self._parts.addWidget(label(title, "strong", True))
            if words:
                self._parts.addWidget(label(words, "quiet", True))


class TerritoryForm(QFrame):
    """The fields of a territory. Each change is stored at once, as a step of its own."""

    def __init__(self, shell: Shell, editor: MapEditor) -> None:
        super().__init__()
        self._shell, self._editor, self._key = shell, editor, 0
        self.name = TextBox("Name of the territory")
        self.name.setMaxLength(LONGEST_NAME)
        self.name.editingFinished.connect(self._rename)
        self.owner, self.scenario = Picker("Owner"), Picker("Suggested scenario")
        self.boon = Picker("Boon", boons.BOON_NAMES.items())
        self.ground = Picker("Ground", ((key, kind.name) for key, kind in GROUNDS.items()))
        self.owner.picked.connect(partial(self._run, editor.give))
        for field in ("boon", "ground", "scenario"):
            getattr(self, field).picked.connect(partial(self._run, editor.change, field))
        self.home = button("Make it the home", partial(self._run, editor.make_home), "castle")
        remove = button("Remove", partial(self._run, editor.remove), "delete-outline")
        self.borders = RowList("Borders", one_click=True)
        self.borders.triggered.connect(partial(self._run, editor.switch_border))
        fields = form(
            ("Name", self.name),
            ("Owner", self.owner),
            ("Boon", self.boon),
            ("Ground", self.ground),
            ("Scenario", self.scenario),
        )
        borders = label("It borders", "caption")
        self.setLayout(column(fields, row(self.home, remove), borders, self.borders))

    def show_territory(self, key: int) -> None:
        context = self._editor.controller.context
        league, self._key = context.league, key
        territory, owner = league.territories[key], league.owners.get(key, 0)
        self.name.show_text(territory.name)
        self.name.setModified(False)
        sides = (side for side in league.sides.values() if not side.retired or side.id == owner)
        self.owner.show_choices(
            [(0, "Nobody"), *((side.id, side.marked_name) for side in sides)], owner
        )
        self.boon.show_value(territory.boon)
        self.ground.show_value(territory.ground)
        scenarios = ((each.id, each.name) for each in context.scenarios.values())
        self.scenario.show_choices([("", "None"), *scenarios], territory.scenario)
        why_not = "It is its owner's home already." if league.is_home(key) else ""
        switch_off(self.home, why_not if owner else "Give it an owner first.")
        self.borders.show_rows(
            Row(other.id, other.name, mark="box", count=int(other.id in territory.borders))
            for other in self._editor.nearest_first(key)
        )
        self.borders.setFixedHeight(self.borders.content_height())

    def _rename(self) -> None:
        if self.name.isModified() and self._key in self._editor.controller.league.territories:
            self.name.setModified(False)
            self._run(self._editor.rename, self.name.text())

    def _run(self, command: Callable[..., object], *arguments: object) -> None:
        """Run a command on the territory. If it is refused, the fields show what is stored."""
        with self._shell.guard():
            command(self._key, *arguments)
        if self._key in self._editor.controller.league.territories:
            self.show_territory(self._key)
