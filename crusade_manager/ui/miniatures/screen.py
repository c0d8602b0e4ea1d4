"""The shelf with its search and its bin, and whatever is selected beside it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QMenu

from crusade_manager.app.campaigns.league import modelling
from crusade_manager.app.campaigns.store import CAMPAIGN
from crusade_manager.app.miniatures import photos
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.photo_edits import add_from_photos
from crusade_manager.app.miniatures.shelf_filter import STAGE_FILTERS, ShelfFilter, filtered, tally
from crusade_manager.app.miniatures.store import MINIATURE
from crusade_manager.app.workspace import Change, Document
from crusade_manager.core.errors import Refusal
from crusade_manager.core.miniatures import STAGES, Miniature, Stage
from crusade_manager.core.words import counted
from crusade_manager.ui.menus import add_command
from crusade_manager.ui.miniatures.add_photos import AddPhotosDialog
from crusade_manager.ui.miniatures.grid import ShelfGrid
from crusade_manager.ui.miniatures.miniature_pane import PHOTO_FILTERS, MiniaturePane
from crusade_manager.ui.miniatures.photo_painting import has_pictures, image_bytes, local_files
from crusade_manager.ui.miniatures.suggestions_dialog import SuggestionsDialog
from crusade_manager.ui.shell import Screen, Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import Picker, SearchBox, button, shortcut
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import card, column, frame, row, stack
from crusade_manager.ui.widgets.messages import EmptyState, Notice
from crusade_manager.ui.widgets.text import ElidedLabel, label, tooltip


class MiniaturesScreen(Screen):
    """The grid of miniatures, beside a pane for the one or the several that are selected."""

    manual = "miniatures.md"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shelf: dict[str, Miniature] = {}
        self._changes: dict[str, list[modelling.VisibleChange]] = {}
        """What leagues' figures have gained that would show, by the id of their miniature."""
        self.flag = Notice(button("It is modelled now", shell.guarded(self._mark_modelled)))
        self._title, self.tally = label("", "title"), ElidedLabel("", "quiet")
        self.bin = button("Bin", self._filter, "trash-can-outline")
        self.bin.setCheckable(True)
        self._build = button("Build a list…", self._suggest_lists, "auto-fix")
        add_photos = button("Add photos…", self._choose_photos, "camera-plus-outline")
        self.spreadsheet = QMenu(self)
        add_command(self.spreadsheet, "Import a collection…", self._import)
        add_command(self.spreadsheet, "Export the collection…", self.export)
        sheet = button("Spreadsheet", icon_name="table")
        sheet.setMenu(self.spreadsheet)
        new = button("New miniature", self.add_new, "plus", primary=True)
        self.notice = Notice()
        self.search_box = SearchBox("Search names and gear", self._filter)
        games = [(game.id, game.name) for game in self.workspace.editions.games.values()]
        self.game = Picker("Game shown", [("", "All games"), *games])
        self.game.setMinimumContentsLength(18)
        self.game.picked.connect(self._show_game)
        self.stage = Picker("Stage shown", STAGE_FILTERS.items())
        self.stage.setMinimumContentsLength(13)
        self.stage.picked.connect(lambda: self._filter())
        self.grid = ShelfGrid(self.workspace)
        self.grid.chosen.connect(self._show_selected)
        shortcut(self.grid, StandardKey.Delete, self._delete)
        self.pane = MiniaturePane(shell)
        self.grid.activated.connect(lambda: self.pane.name.start_typing())
        self.pane.binned.connect(self._delete)
        self.stages = QMenu(self)
        for stage, name in STAGES.items():
            add_command(self.stages, name, partial(self._paint, stage))
        paint = button("Stage of painting", icon_name="brush")
        paint.setMenu(self.stages)
        self._several = EmptyState(
            "checkbox-multiple-marked-outline",
            "",
            "",
            paint,
            button("Move to the bin", self._delete, "trash-can-outline"),
        )
        restore = button("Restore", self._restore, "restore", primary=True)
        advice = "A list keeps its figures whatever happens to their miniatures."
        discard = button("Delete for good", self._delete)
        self._binned = EmptyState("trash-can-outline", "", advice, restore, discard)
        self._nothing = EmptyState("chess-pawn", "No miniature is selected", "")
        self._detail = stack(self.pane, self._several, self._binned, self._nothing)
        self._detail.setFixedWidth(430)
        self.flag.setFixedWidth(430)
        filters = row((self.search_box, 1), self.game, self.stage)
        self._browser = frame(
            row((card(filters, self.grid, margin=8), 1), card(self.flag, self._detail), gap=10)
        )
        self._empty = EmptyState(
            "chess-knight",
            "Start from your shelf",
            "Record each miniature with what is modelled on it, and it joins a list equipped and "
            "priced. Drop photos, a spreadsheet or a BattleScribe roster on this window to add "
            "many at once.",
            button("New miniature", self.add_new, "plus", primary=True),
            button("Try a sample", self._add_sample, "account-group"),
        )
        self._pages = stack(self._empty, self._browser)
        header = row(
            self._title, (self.tally, 1), self.bin, sheet, self._build, add_photos, new, gap=10
        )
        self.setLayout(column(header, self.notice, (self._pages, 1), gap=10, margin=12))

    def refresh(self, change: Change) -> None:
        if change.touches(CAMPAIGN):
            self._changes = modelling.changes_by_miniature(self.workspace)
        self._fill(keep=self.grid.selected_keys())

    def show_item(self, item: str) -> None:
        if self.bin.isChecked() or item not in self.grid.keys:
            self.bin.setChecked(False)
            self.game.show_value("")
            self.stage.show_value(())
            self.search_box.clear()
            self._fill()
        self.grid.select([item])

    def search(self) -> None:
        self.search_box.start_typing()

    def add_new(self) -> None:
        with self.shell.guard():
            blank = Miniature(name="", game=str(self.game.value()))
            self.show_item(*miniatures.add_miniatures(self.workspace, "New miniature", [blank]))
            self.pane.name.setFocus()

    def take_data(self, data: QMimeData, at: QPoint | None) -> bool:
        """Take pictures.

        One goes to the miniature that it is meant for, and others become new ones.
        """
        if not has_pictures(data):
            return False
        paths, key = local_files(data), self._photo_target(at)
        if len(paths) > 1 or (paths and not key):
            AddPhotosDialog(self.shell, paths, str(self.game.value())).start()
        elif key:
            self.pane.give_photo(key, paths[0] if paths else image_bytes(data.imageData()))
            self.grid.select([key])
        else:
            photo = photos.stored_jpeg(image_bytes(data.imageData()))
            self.show_item(*add_from_photos(self.workspace, [("", photo)]))
        return True

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Take spreadsheets, as collections."""
        from crusade_manager.app.miniatures.collection_files import is_spreadsheet
        from crusade_manager.ui.miniatures.collection_dialog import import_in_turn

        if not all(map(is_spreadsheet, paths)):
            return False
        import_in_turn(self.shell, paths, str(self.game.value()))
        return True

    def _import(self) -> None:
        from crusade_manager.ui.miniatures.collection_dialog import choose_and_import

        choose_and_import(self.shell, str(self.game.value()))

    def export(self) -> None:
        from crusade_manager.ui.miniatures.collection_dialog import choose_and_export

        choose_and_export(self.shell)

    def _photo_target(self, at: QPoint | None) -> str:
        """The miniature that something was dropped on or, if it was pasted, the one in the pane."""
        if self.bin.isChecked():
            return ""
        if self.pane.isVisible() and (
            at is None or self.pane.rect().contains(self.pane.mapFrom(self.shell, at))
        ):
            return self.pane.key
        return "" if at is None else self.grid.key_at(self.grid.viewport().mapFrom(self.shell, at))

    def _choose_photos(self) -> None:
        if paths := dialogs.choose_files(self, "Add a miniature for each photo", PHOTO_FILTERS):
            AddPhotosDialog(self.shell, paths, str(self.game.value())).start()

    def _add_sample(self) -> None:
        with self.shell.guard():
            miniatures.add_sample(self.workspace)
            self.grid.setFocus()

    def _suggest_lists(self) -> None:
        with self.shell.guard():
            if not any(each.counts_as for each in miniatures.shelf(self.workspace).values()):
                raise Refusal("first choose a troop type for some of your miniatures")
            SuggestionsDialog(self.shell).open()

    def _show_game(self, game: str) -> None:
        if game:
            self.pane.model.game.show_value(game)
        self._filter()

    def _filter(self) -> None:
        with self.shell.guard():
            self._fill()

    def _fill(self, keep: Sequence[str] = ()) -> None:
        """Show the miniatures that match.

        Those in `keep` stay though an edit has unmatched them.
        """
        binned = self.bin.isChecked()
        shelf = self._shelf = miniatures.shelf(self.workspace, binned)
        self._title.setText("Miniatures in the bin" if binned else "Miniatures")
        summary, by_stage = tally(shelf)
        self.tally.setText(summary)
        self.tally.setToolTip(tooltip(by_stage))
        unread = len(self.workspace.documents(MINIATURE, binned)) - len(shelf)
        kept = "cannot be read by this version, and will be kept untouched."
        self.notice.show_text(f"{counted(unread, 'miniature')} {kept}" if unread else "")
        self._pages.setCurrentWidget(self._browser if shelf or binned else self._empty)
        self._build.setEnabled(bool(shelf) and not binned)
        self.grid.empty = "Nothing matches." if shelf else "The bin is empty."
        wanted = ShelfFilter(
            self.search_box.text(),
            str(self.game.value()),
            [*STAGE_FILTERS][self.stage.currentIndex()],
        )
        self.grid.show_flags({key for key in self._changes if self._unmodelled(key)})
        place = max(self.grid.currentIndex().row(), 0)
        self.grid.show_shelf(filtered(self.workspace.editions, shelf, wanted, keep), wanted.game)
        if self.grid.keys and not self.grid.selected_keys():
            self.grid.select([self.grid.keys[min(place, len(self.grid.keys) - 1) if keep else 0]])
        self._show_selected()

    def _show_selected(self) -> None:
        keys = self.grid.selected_keys()
        self.flag.show_text(modelling.in_words(self._unmodelled(*keys) if len(keys) == 1 else []))
        if not keys:
            self._detail.setCurrentWidget(self._nothing)
        elif self.bin.isChecked() or len(keys) > 1:
            page = self._binned if self.bin.isChecked() else self._several
            page.title.setText(self._named(keys))
            self._detail.setCurrentWidget(page)
        else:
            self._detail.setCurrentWidget(self.pane)
            with self.shell.guard():
                self.pane.show_miniature(keys[0], self._shelf[keys[0]], str(self.game.value()))

    def _unmodelled(self, key: str) -> list[modelling.VisibleChange]:
        miniature = None if self.bin.isChecked() else self._shelf.get(key)
        return modelling.unmodelled(miniature, self._changes.get(key, ())) if miniature else []

    def _mark_modelled(self) -> None:
        modelling.mark_modelled(self.workspace, self.pane.key, self._unmodelled(self.pane.key))

    def _named(self, keys: Sequence[str]) -> str:
        if len(keys) > 1:
            return counted(len(keys), "miniature")
        return self._shelf[keys[0]].name or "an unnamed miniature"

    def _selected(self) -> list[Document]:
        found = (self.workspace.document(MINIATURE, key) for key in self.grid.selected_keys())
        return [document for document in found if document]

    def _paint(self, stage: Stage) -> None:
        keys = self.grid.selected_keys()
        with self.shell.guard():
            step = f"Change the stage of {self._named(keys)}"
            miniatures.set_stage(self.workspace, step, keys, stage)

    def _delete(self) -> None:
        if keys := self.grid.selected_keys():
            name = self._named(keys)
            with self.shell.guard():
                if self.bin.isChecked():
                    self.workspace.commit(f"Delete {name} for good", removed=self._selected())
                else:
                    self.workspace.set_binned(f"Delete {name}", self._selected(), True)
                    self.shell.tell(f"Moved {name} to the bin.")

    def _restore(self) -> None:
        keys = self.grid.selected_keys()
        with self.shell.guard():
            self.workspace.set_binned(f"Restore {self._named(keys)}", self._selected(), False)
            self.show_item(keys[0])
