"""The Map tab: the map now or after any round, its territories, its coming games and its key."""

from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QSlider

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league import printouts
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.map_editor import PRINTOUTS, MapEditor
from crusade_manager.app.miniatures.photos import SUFFIXES
from crusade_manager.league import conquest, fixtures, map_story
from crusade_manager.league.map_outlines import outlines_of
from crusade_manager.league.map_story import Moment
from crusade_manager.ui.campaigns.league.map.key import MapKey
from crusade_manager.ui.campaigns.league.map.new_map import NewMapDialog
from crusade_manager.ui.campaigns.league.map.stake_bar import choose_stake
from crusade_manager.ui.campaigns.league.map.territory import TerritoryForm, TerritoryPane
from crusade_manager.ui.campaigns.league.map.view import ZOOM_STEP, MapView
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import button, shortcut, switch_off, tool_button
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, show_or_hide

_READING = "Click a territory, or use the arrow keys on the map, to read about it."
_EDITING = "Click a territory to change it. Drag it, or use Shift and the arrow keys, to move it."


class MapTab(Tab):
    """Shows the map beside the chosen territory, which Edit turns into a form."""

    manual = "conquest.md"

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.editor = editor = MapEditor(controller)
        self._moments: list[Moment | None] = [None]
        self.view = MapView(lambda key: map_story.summary(controller.league, key, self.moment))
        self.view.picked.connect(lambda _: self._show_territory())
        self.view.entered.connect(self._enter)
        self.view.game_picked.connect(self._choose_stake)
        self.view.moved.connect(self._move)
        shortcut(self.view, StandardKey.Delete, shell.guarded(self._remove))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(0)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Round on show")
        self.slider.valueChanged.connect(lambda _: self._show_map())
        self.when = label("", "strong")
        self.when.setMinimumWidth(150)
        self._past = frame(row((self.slider, 1), self.when))
        self._no_picture = button(
            "Remove the picture", shell.guarded(editor.remove_picture), "image-off-outline"
        )
        add = button("Add a territory", shell.guarded(self._add), "plus")
        picture = button("Use a picture…", shell.guarded(self._use_picture), "image-outline")
        self._tools = frame(row(add, picture, self._no_picture))
        zoom_out, zoom_in = (partial(self.view.zoom, step) for step in (1 / ZOOM_STEP, ZOOM_STEP))
        foot = row(
            self._tools,
            (self._past, 100),
            None,
            tool_button("magnify-minus-outline", "Zoom out", zoom_out, repeats=True),
            tool_button("magnify-plus-outline", "Zoom in", zoom_in, repeats=True),
        )
        self._body = frame(row((column((self.view, 1), foot, gap=4), 1), self._side_pane()))
        draw = button("Draw a map…", self._new_map, "map-plus", primary=True)
        switch_off(draw, rights.organiser_only(controller.campaign, "draw the map"))
        self._empty = EmptyState(
            "map-outline",
            "There is no map yet",
            "A map gives every side a home and three more territories, with the same boons. "
            "Each game is then fought for a territory.",
            draw,
        )
        self._empty.hide()
        self.setLayout(column(self._body, self._empty))

    def _side_pane(self) -> QFrame:
        self.edit = button("Edit", self._switch_editing, "pencil-outline")
        self.edit.setCheckable(True)
        new = button("New map…", self._new_map, "map-plus")
        for command in (self.edit, new):
            switch_off(command, rights.organiser_only(self.controller.campaign, "change the map"))
        commands = row(self.edit, new, button("Print", self._print, "printer-outline"), gap=6)
        self._hint = label("", "quiet", wrap=True)
        self.territory, self.form = TerritoryPane(), TerritoryForm(self.shell, self.editor)
        self.games = RowList("Coming games", one_click=True)
        self.games.triggered.connect(self._choose_stake)
        self._coming = frame(column(label("Coming games", "caption"), self.games, gap=2))
        self.key = MapKey()
        key = column(label("Key", "caption"), self.key, gap=4)
        parts = column(self._hint, self.territory, self.form, key, self._coming, None, gap=12)
        self._area = scrolling(parts)
        self.form.borders.selected.connect(self._follow_border)
        pane = card(commands, (self._area, 1), margin=10)
        pane.setFixedWidth(340)
        return pane

    def _follow_border(self) -> None:
        """Scroll the pane to the current border, since their list does not scroll by itself."""
        borders, page = self.form.borders, self._area.widget()
        assert page
        middle = borders.mapTo(page, borders.visualRect(borders.currentIndex()).center())
        self._area.ensureVisible(0, middle.y(), 0, 16)

    @property
    def moment(self) -> Moment | None:
        """The past moment on show, or None for the present."""
        return self._moments[int(self.slider.value())]

    def refresh(self) -> None:
        league = self.controller.league
        hidden, shown = (self._empty, self._body) if league.map else (self._body, self._empty)
        hidden.hide()
        shown.show()
        if league.map:
            self._moments = [*map_story.moments(league), None]
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(self._moments) - 1)
                self.slider.setValue(self.slider.maximum())
            self._show_map()

    def _show_map(self) -> None:
        league, moment, editing = self.controller.league, self.moment, self.edit.isChecked()
        assert league.map
        picture = printouts.map_picture(self.controller.workspace, league)
        games = [] if moment else map_story.coming_games(league)
        drawing = map_story.drawing_at(league, moment, picture)
        self.view.movable = editing
        self.view.show_map(drawing, outlines_of(league.map), games)
        self.key.show_key(drawing)
        self.when.setText(map_story.moment_name(league, moment))
        self.slider.setAccessibleDescription(self.when.text())
        self._past.setVisible(len(self._moments) > 1 and not editing)
        self._tools.setVisible(editing)
        self._no_picture.setVisible(bool(league.map.picture))
        self.edit.setText("Done" if editing else "Edit")
        self.games.show_rows(self._game_row(game.fixture) for game in games)
        self.games.setFixedHeight(self.games.content_height())
        self._coming.setVisible(bool(games) and not editing)
        self._show_territory()

    def _game_row(self, key: int) -> Row:
        league = self.controller.league
        stake = conquest.stake_of(league, league.fixtures[key])
        target = league.territories.get(stake.territory)
        aim = f"attacks {target.name}" if target else "raids"
        title = fixtures.title(league, league.fixtures[key])
        detail = f"{league.side(stake.attacker).name} {aim}"
        return Row(key, title, detail, icon="sword-cross", tone="accent")

    def _show_territory(self) -> None:
        key, editing = self.view.current, self.edit.isChecked()
        advice = _EDITING if editing else _READING
        show_or_hide(self._hint, "" if key else advice)
        self.form.setVisible(bool(key) and editing)
        self.territory.setVisible(bool(key) and not editing)
        if key and editing:
            self.form.show_territory(key)
        elif key:
            self.territory.show_territory(self.controller.context, key, self.moment)

    def _switch_editing(self) -> None:
        with self.guard():
            self.refresh()

    def _enter(self, territory: int) -> None:
        """Go to a territory's name while editing, and otherwise to the game that is for it."""
        if self.edit.isChecked():
            self.form.name.start_typing()
        elif game := next((g for g in self.view.games if g.stake.territory == territory), None):
            self._choose_stake(game.fixture)

    def _choose_stake(self, fixture: object) -> None:
        with self.guard():
            planned = self.controller.league.fixtures[cast(int, fixture)]
            choose_stake(self.shell, self.controller, planned)

    def _move(self, territory: int, by: tuple[float, float]) -> None:
        with self.guard():
            self.editor.move(territory, by)

    def _add(self) -> None:
        self.view.select(self.editor.add(self.view.current))
        self._show_territory()
        self.form.name.start_typing()

    def _remove(self) -> None:
        if self.edit.isChecked() and self.view.current:
            self.editor.remove(self.view.current)

    def _use_picture(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        if paths := dialogs.choose_files(self, "A picture of your map", {"Pictures": patterns}):
            self.editor.use_picture(paths[0])

    def _new_map(self) -> None:
        NewMapDialog(self.shell, self.editor).open()

    def _print(self) -> None:
        title = f"{self.controller.campaign.name}, map"
        self.shell.preview(title, PRINTOUTS, partial(self.editor.print_map, self.moment))
