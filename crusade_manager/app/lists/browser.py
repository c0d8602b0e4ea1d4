"""The player's lists in the document browser."""

from datetime import date
from functools import lru_cache

from crusade_manager.app.browser import BrowserController, Listing, day_text, searchable
from crusade_manager.app.lists.store import LIST, rename_list, stored_list, summary_of
from crusade_manager.app.workspace import Document
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted


class ListBrowser(BrowserController):
    """Lists, filtered by game. A search looks in their names, factions and figures."""

    kind = LIST

    def read_listing(self, document_id: str) -> Listing:
        document = self.workspace.existing(LIST, document_id)
        summary = summary_of(document)
        game = self.workspace.editions.games.get(summary.game)
        day = date.fromtimestamp(document.updated)
        when = "today" if day == date.today() else day_text(day)
        detail = f"{game.name if game else summary.game} · changed {when}"
        name, limit = summary.name or "Untitled", counted(summary.limit, "pt")
        return Listing(document.id, name, detail, "shield-outline", summary.game, limit)

    def store_name(self, document_id: str, name: str) -> None:
        rename_list(self.workspace, document_id, name)

    def search_text(self, document_id: str) -> str:
        return _search_text(self.workspace.existing(LIST, document_id))


@lru_cache(maxsize=4096)
def _search_text(document: Document) -> str:
    try:
        army = stored_list(document)
    except Refusal:
        return ""
    return searchable(army.name, army.faction, *(f"{u.name} {u.type}" for u in army.every_unit))
