"""What the menus, a drop and the clipboard call to bring lists in and send them out."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from crusade_manager.app.imports import review as imports
from crusade_manager.app.imports.file_kinds import is_delivery, is_delivery_text, true_suffix
from crusade_manager.app.imports.review import ReviewController
from crusade_manager.app.imports.storing import bring_in
from crusade_manager.app.lists.files import write_list
from crusade_manager.app.miniatures.collection_files import is_exported_collection
from crusade_manager.app.miniatures.photos import is_picture
from crusade_manager.app.rules.packs import is_pack_file
from crusade_manager.core.lists import ArmyList
from crusade_manager.exchange.formats import READABLE, WRITABLE
from crusade_manager.exchange.readings import StatTable
from crusade_manager.exchange.tables.list_or_stats import StatTableFound
from crusade_manager.ui.imports.paste_dialog import PasteDialog
from crusade_manager.ui.imports.review_dialog import ReviewDialog
from crusade_manager.ui.miniatures.add_photos import AddPhotosDialog
from crusade_manager.ui.miniatures.collection_dialog import import_in_turn
from crusade_manager.ui.miniatures.suggestions_dialog import SuggestionsDialog
from crusade_manager.ui.rules.pack_tools import import_packs
from crusade_manager.ui.widgets import dialogs

if TYPE_CHECKING:
    from crusade_manager.ui.shell import Shell


def choose_and_import(shell: "Shell") -> None:
    """Ask for files, and import them."""
    ends = (*READABLE, ".changes", *(spec.suffix for spec in shell.specs if spec.suffix))
    known = " ".join(f"*{end}" for end in ends)
    filters = {"Lists, rosters, packs, campaigns, changes and battles": known, "All files": "*"}
    import_files(shell, dialogs.choose_files(shell, "Import", filters))


def import_files(shell: "Shell", paths: Sequence[Path]) -> None:
    """Import all of the files or, if one is refused or a review is cancelled, none.

    Packs come in first, each as a step of its own, since the lists may need them. So do photos,
    and a collection that the app exported.
    """
    for spec in shell.specs:
        if own := [path for path in paths if spec.suffix and true_suffix(path) == spec.suffix]:
            shell.go(spec.key).take_files(own)
            paths = [path for path in paths if path not in own]
    if changes := [path for path in paths if not is_picture(path) and is_delivery(path)]:
        from crusade_manager.app.campaigns.club import intake

        shell.go("campaigns").deliver(intake.read_files(changes))
        paths = [path for path in paths if path not in changes]
    pack_files = [path for path in paths if is_pack_file(path)]
    pictures = [path for path in paths if is_picture(path)]
    paths = [path for path in paths if path not in pack_files and path not in pictures]
    collections = [path for path in paths if is_exported_collection(path)]
    paths = [path for path in paths if path not in collections]
    import_packs(shell, pack_files, lambda: _import_lists(shell, paths, collections, pictures))


def _import_lists(
    shell: "Shell", paths: Sequence[Path], collections: Sequence[Path], pictures: Sequence[Path]
) -> None:
    """Import lists, collections and photos. A lone stat table opens in the grid instead."""
    import_in_turn(shell, collections)
    if pictures:
        AddPhotosDialog(shell, pictures).start()
    with shell.guard():
        try:
            reviews = imports.review_files(shell.workspace, paths)
        except StatTableFound as found:
            if paths[1:]:
                raise
            _open_grid(shell, found.table, f"{paths[0].name} is a table of stats, and not a list.")
            return
        waiting = [(p, r) for p, r in zip(paths, reviews, strict=True) if not r.is_list_file]
        _review_in_turn(shell, waiting, reviews)


def import_text(shell: "Shell", text: str) -> None:
    """Open the paste dialog on `text`, which may be empty. A player's changes go to the inbox."""
    if is_delivery_text(text):
        from crusade_manager.app.campaigns.club import intake

        shell.go("campaigns").deliver([intake.read_text(text)])
        return
    dialog = PasteDialog(shell, shell.workspace, text, lambda review: _bring_in(shell, [review]))
    dialog.grid_wanted.connect(lambda table: _open_grid(shell, table))
    dialog.open()


def _open_grid(shell: "Shell", table: StatTable, reason: str = "") -> None:
    from crusade_manager.ui.rules.army_dialog import ArmyDialog

    dialog = ArmyDialog(shell, table.game, resumes=False)
    dialog.add_table(table, reason)
    dialog.open()


def export_list(shell: "Shell", army: ArmyList) -> None:
    filters = {form.label: f"*{end}" for end, form in WRITABLE.items()}
    if path := dialogs.choose_target(shell, f"Export {army.name}", army.name, filters):
        with shell.guard():
            write_list(path, army, shell.workspace.editions)
            shell.tell(f"Exported to {path}")


def copy_list(shell: "Shell", army: ArmyList) -> None:
    with shell.guard():
        QGuiApplication.clipboard().setText(imports.forum_text(army, shell.workspace.editions))
        shell.tell(f"Copied {army.name} as text, ready to paste into a forum or a chat.")


def _review_in_turn(
    shell: "Shell",
    waiting: Sequence[tuple[Path, ReviewController]],
    reviews: Sequence[ReviewController],
) -> None:
    """Open the review of each waiting file, one after another, and then bring them all in."""
    if waiting:
        path, review = waiting[0]
        review.catch_up()
        title, later = f"Import {path.name}", waiting[1:]
        dialog = ReviewDialog(
            shell, title, review, lambda _: _review_in_turn(shell, later, reviews)
        )
        dialog.grid_wanted.connect(lambda table: _open_grid(shell, table))
        dialog.open()
    elif reviews:
        _bring_in(shell, reviews)


def _bring_in(shell: "Shell", reviews: Sequence[ReviewController]) -> None:
    """Store the reviewed lists or miniatures, go to their screen and say what came in."""
    imported = bring_in(shell.workspace, reviews)
    if imported.lists:
        shell.go("lists", imported.lists[0] if len(imported.lists) == 1 else "")
    else:
        shell.go("miniatures")
    shell.tell(imported.message)
    if imported.build_from:
        SuggestionsDialog(shell, imported.build_from).open()
