"""The player's campaigns in the document browser."""

from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.browser import BrowserController, Listing
from crusade_manager.app.campaigns import store
from crusade_manager.app.workspace import Document
from crusade_manager.core.errors import Refusal


class CampaignBrowser(BrowserController):
    """Campaigns, filtered by game. No two outside the bin have the same name."""

    kind = store.CAMPAIGN

    def read_listing(self, document_id: str) -> Listing:
        campaign = store.open_campaign(self.workspace, document_id)
        game, detail = campaign.game, campaign.rules.summary(campaign.state)
        icon = "flag-variant-outline"
        badges = (game.name, "Player's copy") if campaign.copy else (game.name,)
        return Listing(document_id, campaign.name, detail, icon, game.id, badges=badges)

    def store_name(self, document_id: str, name: str) -> None:
        store.rename(self.workspace, document_id, name)

    def restored(self, document: Document) -> Document:
        """The campaign out of the bin, with a number after its name if that has been taken."""
        with suppress(Refusal):
            summary = store.summary_of(document)
            renamed = replace(summary, name=store.unused_name(self.workspace, summary.name))
            document = replace(document, body=document_json.encode(renamed))
        return super().restored(document)
