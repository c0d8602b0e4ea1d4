"""The Campaigns screen: the browser of campaigns or, once one is opened, its kind's page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.browser import CampaignBrowser
from crusade_manager.app.campaigns.store import CAMPAIGN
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
from crusade_manager.ui.widgets.layouts import clear, column, frame, row
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.text import label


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
        bar = row(
            tool_button("arrow-left", "All campaigns", self.close_page),
            (self.name, 1),
            self._game,
            button("Export…", lambda: self.export_document(self.open_id), "tray-arrow-up"),
            self._share,
            button("Report", self.print_out, "printer-outline"),
        )
        self._opened = frame(column(bar, (self._holder, 1), gap=6, margin=12))
        self._stack.addWidget(self._opened)

    def refresh(self, change: Change) -> None:
        if change.touches(CAMPAIGN, PACK) or (self.page and change.touches(MINIATURE)):
            super().refresh(change)

    def refresh_page(self, change: Change) -> None:
        if self.page:
            self.page.campaign = store.open_campaign(self.workspace, self.open_id)
            self._show_campaign(self.page)

    def show_item(self, item: str) -> None:
        if item != self.open_id:
            campaign = store.open_campaign(self.workspace, item)
            page = self.page = PAGES[campaign.rules.kind]()(self.shell, campaign)
            clear(self._holder)
            self._holder.addWidget(page)
            self.show_page(item, self._opened)
            self._show_campaign(page)
            page.setFocus()
        self.shell.show_undo()

    def place(self) -> tuple[str, str]:
        return self.open_id, self.page.bar.tabText(
            self.page.bar.currentIndex()
        ) if self.page else ""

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
        for path in paths:
            parcel = transfer.read_campaign(self.workspace, path)
            if store.namesake(self.workspace, parcel.campaign.name):
                NamesakeDialog(self.shell, parcel, partial(self._import, parcel)).open()
            else:
                self._import(parcel, "", False)

    def manual_page(self) -> str:
        return (self.page or CampaignPage).manual

    @property
    def history(self) -> History:
        return self.page or self.workspace

    def _show_campaign(self, page: CampaignPage[Any, Any]) -> None:
        self.name.show_text(page.campaign.name)
        self._game.setText(f"{page.campaign.game.name} {page.campaign.rules.kind}")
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

    def _add_sample(self) -> None:
        from crusade_manager.app.campaigns.league.sample import add_sample

        with self.shell.guard():
            self.show_item(add_sample(self.workspace).id)

    def _start_solo(self) -> None:
        from crusade_manager.ui.campaigns.solo_dialog import SoloDialog

        with self.shell.guard():
            SoloDialog(self.shell, lambda started: self.return_to(started, "Games")).open()

    def export_document(self, campaign_id: str) -> None:
        with self.shell.guard():
            campaign = store.open_campaign(self.workspace, campaign_id)
            if path := self.choose_export(campaign.name):
                transfer.export_campaign(self.workspace, campaign, path)
                self.shell.tell(f"Saved {path.name}, with its packs and photos.")

    def _import(self, parcel: transfer.CheckedCampaign, name: str, overwrite: bool) -> None:
        campaign = transfer.import_campaign(self.workspace, parcel, name, overwrite)
        self.show_item(campaign.id)
        packs = "".join(f" Added the pack {pack}." for pack in parcel.packs)
        self.shell.tell(f"Imported {campaign.name}.{packs}")
