"""What the tabs of a league's page share."""

from functools import partial

from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.ui.campaigns.league.dialogs import add_side
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.messages import EmptyState


class Tab(QWidget):
    """One tab of an open league."""

    manual = "campaigns.md"
    """The page of the manual that F1 opens."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__()
        self.shell, self.controller, self.guard = shell, controller, shell.guard

    def refresh(self) -> None:
        """Show the league as it is now."""

    def no_sides(self) -> EmptyState:
        """What to show until a side joins. It starts hidden, or it would stretch the window."""
        add = partial(add_side, self.shell, self.controller)
        empty = EmptyState(
            "account-group-outline",
            "Nobody has joined yet",
            "Each player joins with a copy of a list: one of yours, a sample or a file. "
            "Scoring, recruiting and house rules are under Terms.",
            button("Add the first side…", add, "plus", primary=True),
        )
        empty.hide()
        return empty
