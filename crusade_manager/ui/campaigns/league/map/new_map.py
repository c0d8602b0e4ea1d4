"""Drawing a new map from a seed."""

from secrets import randbelow

from PySide6.QtCore import Qt

from crusade_manager.app.campaigns.league.map_editor import MapEditor
from crusade_manager.league import map_story, maps
from crusade_manager.league.map_drawing import map_drawing
from crusade_manager.league.map_outlines import outlines_of
from crusade_manager.league.state import League
from crusade_manager.ui.campaigns.league.map.view import MapView
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import NumberBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label


class NewMapDialog(CommandDialog):
    """Shows the map that a seed gives, and says what drawing it would replace."""

    manual = "conquest.md"

    def __init__(self, shell: Shell, editor: MapEditor) -> None:
        super().__init__(shell, "New map", "Use this map")
        self._editor, self._shown = editor, League()
        self.view = MapView(lambda territory: map_story.summary(self._shown, territory))
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.seed = NumberBox("Seed", 0, maps.SEEDS - 1)
        self.seed.valueChanged.connect(self._preview)
        another = button("Another", self._roll, "dice-multiple-outline", repeats=True)
        old = editor.controller.league.map
        present = f" The present map's seed is {old.seed}." if old else ""
        advice = label(f"A seed always gives the same map.{present}", "quiet", wrap=True)
        self.loss = Notice()
        self.set_body(
            row(label("Seed"), self.seed, another, (advice, 1)), (self.view, 1), self.loss
        )
        self.loss.show_text(editor.lost_with_a_new_map())
        self.resize(800, shell.height() - 40)
        self._roll()

    def run(self) -> None:
        self._editor.draw(self.seed.value())

    def _roll(self) -> None:
        self.seed.show_value(randbelow(maps.SEEDS))
        self._preview()

    def _preview(self) -> None:
        with self.guard():
            self._shown = league = self._editor.preview(self.seed.value())
            assert league.map
            self.view.show_map(map_drawing(league, league.owners), outlines_of(league.map))
