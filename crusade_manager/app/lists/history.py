"""Undo and Redo for one open list, which leave every other list alone."""

from crusade_manager.app.lists.store import LIST
from crusade_manager.app.workspace import Change, Workspace


class ListHistory:
    """The steps that changed a list, or something else from its builder, such as a loadout."""

    def __init__(self, workspace: Workspace, list_id: str) -> None:
        self._workspace, self._ids = workspace, {list_id}

    def notice(self, change: Change) -> None:
        """Take note of a change that was made while the list was in view."""
        if not change.touches(LIST):
            self._ids |= change.ids

    def undo_labels(self) -> tuple[str, str]:
        return self._workspace.undo_labels_of(self._ids)

    def undo(self) -> None:
        self._workspace.undo(self._ids)

    def redo(self) -> None:
        self._workspace.redo(self._ids)
