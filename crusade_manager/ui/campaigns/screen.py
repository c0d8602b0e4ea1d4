"""The Campaigns screen: the browser of campaigns or, once one is opened, its kind's page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.browser import CampaignBrowser
from crusade_manager.app.campaigns.store import CAMPAIGN, INBOX, OUTBOX
from crusade_manager.app.editions import PACK
from crusade_manager.app.miniatures.store import MINIATURE
from crusade_manager.app.workspace import Change
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.browser.screen import BrowserScreen
from crusade_manager.ui.campaigns.dialogs import NamesakeDialog
from crusade_manager.ui.campaigns.kinds import PAGES
from crusade_manager.ui.campaigns.page import CampaignPage
from crusade_manager.ui.shell import History, Shell
from crusade_manager.ui.widgets.controls import TextBox, button, tool_button
from crusade_manager.ui.widgets.dialogs import warn_of_secrets
from crusade_manager.ui.widgets.layouts import clear, column, frame, row
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.text import label

if TYPE_CHECKING:
    from crusade_manager.app.campaigns.club.intake import Incoming


class CampaignsScreen(BrowserScreen):
    """The browser of campaigns, or an open campaign's page under the title bar drawn here."""

    suffix = transfer.SUFFIX

    def __init__(self, shell: Shell) -> None:
        empty = EmptyState(
            "flag-variant-outline",
            "No campaigns yet",
            "A campaign keeps the score over many games: who survived, who fell and who leads.",
            button("Start a campaign", self.add_new, "plus", primary=True),
            button("Play a solo campaign", self._start_solo, "robot-outline"),
            button("Open a sample league", self._add_sample),
        )
        own = {("Export…", "tray-arrow-up"): self.export_document}
        super().__init__(shell, CampaignBrowser(shell.workspace), own, empty)
        solo = button("Solo campaign", self._start_solo, "robot-outline")
        self.header.insertWidget(self.header.count() - 1, solo)
        self.page: CampaignPage[Any, Any] | None = None
        self.name = TextBox("Campaign name", role="title")
        self.name.editingFinished.connect(self._rename)
        self._share = button("Share…", shell.guarded(self._share_page), "share-variant-outline")
        self._game = label(role="quiet")
        self._holder = column()
        self._send = button("Send a copy…", shell.guarded(self._send_copy), "send-outline")
        bar = row(
            tool_button("arrow-left", "All campaigns", self.close_page),
            (self.name, 1),
            self._game,
            self._send,
            button("Export…", lambda: self.export_document(self.open_id), "tray-arrow-up"),
            self._share,
            button("Report", self.print_out, "printer-outline"),
        )
        self._opened = frame(column(bar, (self._holder, 1), gap=6, margin=12))
        self._stack.addWidget(self._opened)

    def refresh(self, change: Change) -> None:
        shown = (MINIATURE, INBOX, OUTBOX) if self.page else ()
        if change.touches(CAMPAIGN, PACK, *shown):
            super().refresh(change)

    def refresh_page(self, change: Change) -> None:
        if self.page:
            campaign = store.open_campaign(self.workspace, self.open_id)
            if campaign.continues(self.page.campaign):
                self.page.campaign = campaign
                self._show_campaign(self.page)
            else:
                self._make_page(campaign)

    def show_item(self, item: str) -> None:
        if item != self.open_id:
            self._make_page(store.open_campaign(self.workspace, item))
        self.shell.show_undo()

    def _make_page(self, campaign: store.AnyCampaign) -> None:
        page = self.page = PAGES[campaign.rules.kind]()(self.shell, campaign)
        clear(self._holder)
        self._holder.addWidget(page)
        self.show_page(campaign.id, self._opened)
        self._show_campaign(page)
        page.setFocus()

    def place(self) -> tuple[str, str]:
        tab = self.page.bar.tabText(self.page.bar.currentIndex()) if self.page else ""
        return self.open_id, tab

    def return_to(self, item: str, tab: str) -> None:
        document = self.workspace.document(CAMPAIGN, item)
        if document and not document.binned:
            self.show_item(item)
            assert self.page is not None
            titles = [self.page.bar.tabText(number) for number in range(self.page.bar.count())]
            self.page.bar.setCurrentIndex(titles.index(tab) if tab in titles else 0)

    def drop_page(self) -> None:
        self.page = None
        clear(self._holder)

    def search(self) -> None:
        """Go to the browser's search, unless a campaign is open: a game may be half entered."""
        if not self.page:
            super().search()

    def add_new(self) -> None:
        if self.page:
            self.page.add_new()
        else:
            from crusade_manager.ui.campaigns.new_campaign import NewCampaignDialog

            NewCampaignDialog(self.shell, self.show_item).open()

    def print_out(self) -> None:
        if self.page:
            self.page.print_out()
        else:
            self.shell.tell("Open a campaign to print its report.")

    def import_files(self, paths: Sequence[Path]) -> None:
        from crusade_manager.app.campaigns.club import copies, intake
        from crusade_manager.app.imports.file_kinds import is_delivery
        from crusade_manager.ui.campaigns.club.importing import UpdateDialog

        changes = [path for path in paths if is_delivery(path)]
        for path in (path for path in paths if path not in changes):
            checked = transfer.read_campaign(self.workspace, path)
            if old := copies.copy_to_update(self.workspace, checked):
                update = copies.update_copy(self.workspace, old, checked)
                self.return_to(old.id, "My side")
                UpdateDialog(self.shell, update).open()
            elif store.namesake(self.workspace, checked.campaign.name):
                NamesakeDialog(self.shell, checked, partial(self._import, checked)).open()
            else:
                self._import(checked, "", False)
        if changes:
            self.deliver(intake.read_files(changes))

    def deliver(self, incoming: Sequence["Incoming"]) -> None:
        """Open the league that some changes or results are for, and hand them to it."""
        from crusade_manager.app.campaigns.club import intake
        from crusade_manager.ui.campaigns.club.importing import WhichLeagueDialog
        from crusade_manager.ui.campaigns.league.page import LeaguePage

        def hand_to(league: str) -> None:
            self.show_item(league)
            assert isinstance(self.page, LeaguePage)
            self.page.take_in(incoming)

        leagues = intake.leagues_for(self.workspace, incoming, self.open_id)
        if len(leagues) == 1:
            hand_to(leagues[0].id)
        else:
            WhichLeagueDialog(self.shell, leagues, hand_to).open()

    def manual_page(self) -> str:
        return (self.page or CampaignPage).manual

    @property
    def history(self) -> History:
        return self.page or self.workspace

    def _show_campaign(self, page: CampaignPage[Any, Any]) -> None:
        self.name.show_text(page.campaign.name)
        campaign = page.campaign
        whose = ", a player's copy" if campaign.copy else ""
        self._game.setText(f"{campaign.game.name} {campaign.rules.kind}{whose}")
        self._send.setVisible(bool(campaign.rules.check_players_fact and not campaign.copy))
        page.refresh()
        self._share.setVisible(page.can_share)

    def _share_page(self) -> None:
        assert self.page is not None
        self.page.share()

    def _rename(self) -> None:
        if self.page and self.name.text() != self.page.campaign.name:
            with self.shell.guard():
                try:
                    store.rename(self.workspace, self.page.campaign.id, self.name.text())
                except Refusal:
                    self.name.show_text(self.page.campaign.name)
                    raise

    def _send_copy(self) -> None:
        from crusade_manager.ui.campaigns.club.send import SendCopyDialog

        assert self.page is not None
        SendCopyDialog(self.shell, self.page.campaign).open()

    def importable(self) -> dict[str, str]:
        return {"Campaigns, changes and results": f"*{self.suffix} *.changes *.toml"}

    def _add_sample(self) -> None:
        from crusade_manager.app.campaigns.league.sample import add_sample

        with self.shell.guard():
            self.show_item(add_sample(self.workspace).id)

    def _start_solo(self) -> None:
        from crusade_manager.ui.campaigns.solo_dialog import SoloDialog

        with self.shell.guard():
            SoloDialog(self.shell, lambda started: self.return_to(started, "Map")).open()

    def export_document(self, campaign_id: str) -> None:
        with self.shell.guard():
            campaign = store.open_campaign(self.workspace, campaign_id)
            warning = campaign.rules.export_warning(campaign.state)
            warn_of_secrets(self, warning, partial(self._export, campaign))

    def _export(self, campaign: store.AnyCampaign) -> None:
        with self.shell.guard():
            if path := self.choose_export(campaign.name):
                transfer.export_campaign(self.workspace, campaign, path)
                self.shell.tell(f"Saved {path.name}, with its packs and photos.")

    def _import(self, checked: transfer.CheckedCampaign, name: str, overwrite: bool) -> None:
        campaign = transfer.import_campaign(self.workspace, checked, name, overwrite)
        self.show_item(campaign.id)
        packs = "".join(f" Added the pack {pack}." for pack in checked.packs)
        self.shell.tell(f"Imported {campaign.name}.{packs}")
