"""What a league's page asks of each tab."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from crusade_manager.ui.campaigns.league.page import LeaguePage


class Tab(QWidget):
    def __init__(self, page: "LeaguePage") -> None:
        super().__init__()
        self.page = page
        self.guard = page.shell.guard

    def refresh(self) -> None:
        """Show the league as it is now."""
