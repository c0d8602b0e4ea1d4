"""The dialog that renames a document."""

from functools import partial

from PySide6.QtWidgets import QWidget

from crusade_manager.app.browser import BrowserController, Listing
from crusade_manager.ui.widgets.dialogs import NameDialog


class RenameDialog(NameDialog):
    """Asks for a document's new name. It stays open, with the reason, if the name is refused."""

    def __init__(self, parent: QWidget, controller: BrowserController, listing: Listing) -> None:
        rename = partial(controller.rename, listing.id)
        super().__init__(parent, f"Rename the {controller.kind}", "Rename", listing.name, rename)
