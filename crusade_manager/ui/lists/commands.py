"""What can be done with a saved list, from the browser or from the builder."""

from collections.abc import Callable, Sequence

from crusade_manager.app.lists.store import SavedList, duplicate_list
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.ui.shell import Shell

ListCommand = Callable[[Shell, SavedList], None]


def print_list(shell: Shell, saved: SavedList) -> None:
    print_several(shell, [saved])


def print_several(shell: Shell, lists: Sequence[SavedList]) -> None:
    """Open the print dialog on one list, or on several."""
    from crusade_manager.app.print_job import PrintJob
    from crusade_manager.app.printing import ListToPrint
    from crusade_manager.ui.preview.print_dialog import PrintDialog

    title = lists[0].army.name if len(lists) == 1 else counted(len(lists), "list")
    chosen = [ListToPrint(saved.army, list_id=saved.id) for saved in lists]
    PrintDialog(shell, PrintJob(shell.workspace, title, chosen)).open()


def export_list(shell: Shell, saved: SavedList) -> None:
    from crusade_manager.ui.imports import flow

    flow.export_list(shell, saved.army)


def copy_as_text(shell: Shell, saved: SavedList) -> None:
    from crusade_manager.ui.imports import flow

    flow.copy_list(shell, saved.army)


def share(shell: Shell, saved: SavedList) -> None:
    """Open the dialog that makes a post, a picture or a page of the list."""
    from crusade_manager.ui.lists.share_dialog import ShareDialog

    ShareDialog(shell, saved.army).open()


def open_list_test(shell: Shell, saved: SavedList, suggest: bool = False) -> None:
    """Open the dialog that tries the list in many battles or, with `suggest`, improves it."""
    from crusade_manager.ui.battles.forecast.dialog import ListTestDialog

    ListTestDialog(shell, saved, suggest).open()


def add_to_shelf(shell: Shell, saved: SavedList) -> None:
    """Add a miniature for each of the list's figures that has none."""
    from crusade_manager.app.miniatures import miniature_links
    from crusade_manager.app.miniatures import store as miniatures

    units = [u for u in saved.army.every_unit if not miniatures.miniature_of(shell.workspace, u)]
    if not units:
        raise Refusal("no figure in this list is without a miniature")
    added = miniature_links.shelve(shell.workspace, saved, units)
    shell.tell(f"Added {counted(sum(each.count for each in added), 'miniature')} to the shelf.")


def duplicate(shell: Shell, saved: SavedList) -> None:
    shell.go("lists", duplicate_list(shell.workspace, saved.id))
    shell.tell(f"This is a copy of {saved.army.name}.")
