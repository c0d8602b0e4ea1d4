"""What the Campaigns screen asks of an open campaign's page.

A kind of campaign supplies a subclass of `CampaignPage`, and names it in `kinds.py`.
The screen draws the title bar (back, name, export), and sends Undo and Redo to the page.
"""

from typing import TYPE_CHECKING, Generic, Protocol, cast

from PySide6.QtWidgets import QTabBar, QWidget

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.store import Campaign
from crusade_manager.core.editions import Edition
from crusade_manager.core.journal import F, Journal, S
from crusade_manager.ui.shell import Shell

if TYPE_CHECKING:
    from crusade_manager.app.battles.store import Battle


class _Replays(Protocol):
    """What a campaign asks of the Battles screen, which imports the campaigns' pages."""

    def watch_for_campaign(self) -> None: ...


def watch_replay(shell: Shell, battle_id: str) -> None:
    """Play one of a campaign's battles from its start, on the Battles screen."""
    cast(_Replays, shell.go("battles", battle_id)).watch_for_campaign()


class CampaignPage(QWidget, Generic[F, S]):
    """The body of an open campaign, which is also the `History` that Undo and Redo use."""

    manual = "campaigns.md"
    """The page of the manual that F1 opens."""
    can_share = False
    """The title bar has a Share button, which calls `share`."""
    bar: QTabBar
    """Its tabs. The app reopens on the one that it was left at."""

    def __init__(self, shell: Shell, campaign: Campaign[F, S]) -> None:
        super().__init__()
        self.shell = shell
        self.workspace = shell.workspace
        self.campaign = campaign
        """Kept up to date by the screen."""

    @property
    def edition(self) -> Edition:
        return store.edition_of(self.workspace, self.campaign)

    def refresh(self) -> None:
        """Show `campaign`. Called once the page is made, and after each change."""

    def print_out(self) -> None:
        """Print the report (Ctrl+P, and the title bar's Report button)."""

    def share(self) -> None:
        """Offer the campaign in the forms that its players read."""

    def add_new(self) -> None:
        """Start whatever the campaign adds most often (Ctrl+N)."""

    def battle_finished(self, battle: "Battle") -> None:
        """Take the result of a battle that the player has just come back from."""

    def undo_labels(self) -> tuple[str, str]:
        """What Undo and Redo would do. A page with work outside the journal overrides all three."""
        return self.campaign.journal.undo_label, self.campaign.journal.redo_label

    def undo(self) -> None:
        self.keep(self.campaign.journal.undo())

    def redo(self) -> None:
        self.keep(self.campaign.journal.redo())

    def keep(self, longer: Journal[F, S]) -> None:
        """Store a longer journal, as in `keep(campaign.journal.add(label, fact))`.

        `refresh` has run by the time that it returns. Call it within `shell.guard()`.
        """
        store.store(self.workspace, self.campaign, longer)
