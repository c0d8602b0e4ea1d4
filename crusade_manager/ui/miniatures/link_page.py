"""A figure's page in the builder: which miniature stands for it."""

from collections.abc import Iterator

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.app.lists.store import SavedList
from crusade_manager.app.miniatures import miniature_links
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.game_shelf import caption, in_game, with_lost_entries
from crusade_manager.core.lists import Unit, change_unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.core.names import matches_search
from crusade_manager.ui.builder.shown_list import Edit
from crusade_manager.ui.miniatures.photo_box import PhotoBox
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import SearchBox, button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label


class LinkPage(QWidget):
    """Says how a figure differs from its miniature, and lists the others that it could have."""

    def __init__(self, shell: Shell, edit: Edit) -> None:
        super().__init__()
        self._shell, self._workspace, self._edit = shell, shell.workspace, edit
        self._saved: SavedList
        self._unit: Unit
        self.photo = PhotoBox(shell.workspace, "Show it on the shelf")
        self.photo.setFixedSize(76, 86)
        self.photo.clicked.connect(lambda: shell.go("miniatures", self._unit.miniature))
        self.state = label(wrap=True)
        self._shelve = button("Add this figure to the shelf", self._add_to_shelf, "plus")
        self._match = button("Equip it as modelled", self._equip_as_modelled)
        self.search = SearchBox("Find a miniature", self._fill)
        self.list = RowList("Its miniature", one_click=True)
        self.list.triggered.connect(self._link)
        self.list.follow(self.search)
        about = column(self.state, row(self._shelve, self._match, None), None)
        top = row(self.photo, (about, 1), gap=10)
        self.setLayout(column(top, self.search, (self.list, 1), gap=4))

    def show_unit(self, saved: SavedList, unit: Unit) -> None:
        self._saved, self._unit = saved, unit
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        saved, unit = self._saved, self._unit
        miniature = miniatures.miniature_of(self._workspace, unit)
        differs = miniature and miniature_links.gear_difference(
            saved.edition, saved.army, unit, miniature
        )
        if miniature is None:
            self.state.setText("No miniature stands for this figure. Choose one below, or add it.")
        elif saved.army.game not in miniature.counts_as:
            self.state.setText("The shelf does not say what its miniature is in this game.")
        else:
            self.state.setText(f"This figure {differs}" if differs else "It is just as modelled.")
        self.photo.setVisible(miniature is not None)
        self.photo.show_photo(miniature.photo if miniature else "")
        self._shelve.setVisible(miniature is None)
        self._match.setVisible(bool(differs))
        self.list.show_rows(self._rows(linked=miniature is not None))

    def _rows(self, linked: bool) -> Iterator[Row]:
        """A row for each miniature that could be linked, those of the figure's own type first."""
        unit, search = self._unit, self.search.text()
        if not search:
            yield Row("", "No miniature", mark="radio", count=int(not linked))
        editions, game = self._workspace.editions, self._saved.army.game
        photos = Thumbnails(self._workspace)

        def rank(miniature: Miniature) -> tuple[bool, bool]:
            counts_as = miniature.counts_as.get(game)
            return not (counts_as and counts_as.model.type == unit.type), counts_as is None

        shelf = miniatures.shelf(self._workspace)
        for key, miniature in sorted(shelf.items(), key=lambda pair: rank(pair[1])):
            about = caption(editions, miniature, game)
            if matches_search(search, (miniature.name, about)):
                yield Row(
                    key,
                    miniature.name or "Unnamed",
                    about,
                    f"× {in_game(editions, miniature, game).count}",
                    icon="chess-pawn",
                    mark="radio",
                    count=int(key == unit.miniature),
                    photo=photos.of_miniature(key),
                )

    def _link(self, key: str) -> None:
        with self._shell.guard():
            miniature_links.link(self._workspace, self._saved, self._unit, key)

    def _add_to_shelf(self) -> None:
        with self._shell.guard():
            name = miniature_links.shelve(self._workspace, self._saved, [self._unit])[0].name
            self._shell.tell(f"{name} is on the shelf.")

    def _equip_as_modelled(self) -> None:
        miniature = miniatures.miniature_of(self._workspace, self._unit)
        if miniature and (counts_as := miniature.counts_as.get(self._saved.army.game)):
            army = with_lost_entries(self._saved.edition, self._saved.army, [miniature])
            army = change_unit(army, self._unit.key, gear=counts_as.model.gear)
            self._edit(army, "Equip as modelled")
