"""The controller of the document browser: search, rename and the bin, for any kind of document.

The subclasses are `ListBrowser`, `BattleBrowser`, `CampaignBrowser` and `BoardBrowser`. A document
is read only when its row is drawn or searched, so thousands open as quickly as a few.
"""

from collections.abc import Collection, Sequence
from datetime import date
from functools import lru_cache
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import words_of

Status = Literal["plain", "active", "warning", "damaged"]


class Listing(Struct, frozen=True):
    """What the browser shows of one document."""

    id: str
    name: str
    detail: str
    icon: str
    group: str = ""
    """The choice of `BrowserController.groups` that it belongs to."""
    trailing: str = ""
    badges: tuple[str, ...] = ()
    status: Status = "plain"
    tip: str = ""
    heading: str = ""
    """The title over this listing and its neighbours, if the browser `has_headings`."""
    built_in: bool = False
    """It comes with the app, so it cannot be renamed or binned."""
    favourite: bool = False


class BrowserController:
    """The documents of one kind that match a search, the selected one, and what is done to it.

    Every change is one step of the workspace's undo. Call `refresh` after any other change.
    """

    kind: ClassVar[str]
    """The documents' kind, which is also what one is called on screen."""
    has_headings: ClassVar[bool] = False
    selects_several: ClassVar[bool] = False

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.changed = Callbacks[[]]()
        """Called when `shown` may have changed."""
        self.selection_changed = Callbacks[[]]()
        """Called when another listing is selected, or its document may have changed."""
        self.announced = Callbacks[[str]]()
        """Called with a sentence that says what has just been done."""
        self.search, self.group, self.in_bin = "", "", False
        self.ids: list[str] = []
        """Of all that is in the bin, or of all that is outside it."""
        self.shown: list[str] = []
        """Those of `ids` that match `search` and `group`."""
        self._listings: dict[str, Listing] = {}
        self.selected: Listing | None = None
        self.chosen: list[str] = []
        """The ids of all that are selected, in the order shown. `selected` is one of them."""

    # What a kind of document supplies.

    def read_listing(self, document_id: str) -> Listing:
        """What to show of a document. Refuses one that cannot be read."""
        raise NotImplementedError

    def store_name(self, document_id: str, name: str) -> None:
        """Rename a document. Refuses a name that it cannot have."""
        raise NotImplementedError

    def groups(self) -> Sequence[tuple[str, str]]:
        """The filter's choices as (group, label), starting with "" for all. Usually the games."""
        games = self.workspace.editions.games.values()
        return [("", "All games"), *((game.id, game.name) for game in games)]

    def ids_in_order(self) -> list[str]:
        """What `ids` is to hold. Usually the latest to be changed comes first."""
        return [document.id for document in self.workspace.documents(self.kind, self.in_bin)]

    def search_text(self, document_id: str) -> str:
        """The text that a search looks in, made by `searchable`."""
        listing = self.listing(document_id)
        shown = (listing.name, listing.detail, listing.trailing, listing.tip, listing.heading)
        return searchable(*shown, *listing.badges)

    def matching(self, ids: list[str]) -> list[str]:
        """Those of `ids` that pass the search and the filter."""
        if self.group:
            ids = [each for each in ids if self.listing(each).group == self.group]
        for word in words_of(self.search):
            ids = [each for each in ids if word in self.search_text(each)]
        return ids

    def clear_filters(self) -> None:
        self.search, self.group = "", ""

    def restored(self, document: Document) -> Document:
        """The document as it is to be once it is out of the bin."""
        return replace(document, binned=False)

    def parts_of(self, document: Document) -> list[Document]:
        """The other documents that go when this one is deleted for good."""
        return []

    # Looking.

    @property
    def bin_count(self) -> int:
        return len(self.workspace.documents(self.kind, binned=True))

    def listing(self, document_id: str) -> Listing:
        """What to show of a document. If it cannot be read, the listing says why."""
        if document_id not in self._listings:
            try:
                found = self.read_listing(document_id)
            except Refusal as refusal:
                name = f"A {self.kind} that cannot be opened"
                found = Listing(document_id, name, str(refusal), "alert-outline", status="damaged")
            self._listings[document_id] = found
        return self._listings[document_id]

    def what_is_chosen(self) -> str:
        """The selected document's name or, if there are several, their count: "3 lists"."""
        if len(self.chosen) == 1:
            return self.listing(self.chosen[0]).name
        return f"{len(self.chosen)} {self.kind}s"

    def refresh(self, *select: str) -> None:
        """Read the library again, and select the documents with these ids if they are shown."""
        place = self.shown.index(self.chosen[0]) if self.chosen else 0
        self._listings.clear()
        self.ids = self.ids_in_order()
        self._filter(select, place)
        self.selection_changed.emit()

    def filter_by(self, search: str, group: str) -> None:
        """Show only the listings that have every word of `search`, and are in `group`."""
        self.search, self.group, before = search, group, self.chosen
        self._filter()
        # Several are shown as their listings, which say what the search found.
        if self.chosen != before or len(before) > 1:
            self.selection_changed.emit()

    def show_bin(self, in_bin: bool) -> None:
        self.in_bin, self.selected, self.chosen = in_bin, None, []
        self.refresh()

    def reveal(self, *ids: str) -> None:
        """Select documents outside the bin, giving up a search or a filter that would hide one."""
        self.in_bin = False
        self.refresh(*ids)
        if not set(ids) <= set(self.shown):
            self.clear_filters()
            self.refresh(*ids)

    def select(self, *ids: str) -> None:
        """Select those of these documents that are shown. The first becomes `selected`."""
        self._choose(ids)
        self.selection_changed.emit()

    # Changing. Each does nothing unless it suits what is selected.

    @property
    def can_bin(self) -> bool:
        return self.selected is not None and not self.selected.built_in and not self.in_bin

    @property
    def can_rename(self) -> bool:
        return self.can_bin and len(self.chosen) == 1 and self.can_read

    @property
    def can_read(self) -> bool:
        """Whether something is selected, and none of it is damaged."""
        return bool(self.chosen) and all(self.listing(i).status != "damaged" for i in self.chosen)

    def rename(self, document_id: str, name: str) -> None:
        self.store_name(document_id, name)
        self.reveal(document_id)

    def move_to_bin(self) -> None:
        if self.can_bin:
            what, documents = self.what_is_chosen(), self._chosen_documents()
            self.workspace.set_binned(f"Move {what} to the bin", documents, True)
            self._done(f"{what} {'are' if documents[1:] else 'is'} in the bin.")

    def restore(self) -> None:
        """Take the selected documents out of the bin, and follow them."""
        if (ids := self.chosen) and self.in_bin:
            documents = map(self.restored, self._chosen_documents())
            self.workspace.commit(f"Restore {self.what_is_chosen()}", documents)
            self.reveal(*ids)
            verb = "are" if ids[1:] else "is"
            self.announced.emit(f"{self.what_is_chosen()} {verb} out of the bin.")

    def delete_for_good(self) -> None:
        if self.chosen and self.in_bin:
            what, documents = self.what_is_chosen(), self._chosen_documents()
            self._remove(f"Delete {what} for good", documents)
            verb, them = ("are", "them") if documents[1:] else ("is", "it")
            self._done(f"{what} {verb} deleted. Undo brings {them} back.")

    def empty_bin(self) -> None:
        """Delete all that is in the bin, whether or not it matches the search."""
        if documents := self.workspace.documents(self.kind, binned=True):
            self._remove(f"Empty the bin of {self.kind}s", documents)
            self._done(f"The bin is empty. Undo brings its {self.kind}s back.")

    def _remove(self, label: str, documents: list[Document]) -> None:
        parts = [part for document in documents for part in self.parts_of(document)]
        self.workspace.commit(label, removed=[*documents, *parts])

    def _done(self, message: str, select: str = "") -> None:
        self.refresh(select)
        self.announced.emit(message)

    def _chosen_documents(self) -> list[Document]:
        return [self.workspace.existing(self.kind, each) for each in self.chosen]

    def _filter(self, select: Sequence[str] = (), place: int = 0) -> None:
        """Work out `shown`. Select `select`, or the same as before, or the listing at `place`."""
        self.shown = self.matching(self.ids)
        before = [self.selected.id, *self.chosen] if self.selected else []
        for ids in (select, before, self.shown[place:][:1], self.shown[-1:]):
            self._choose(ids)
            if self.chosen:
                break
        self.changed.emit()

    def _choose(self, ids: Collection[str]) -> None:
        shown = set(self.shown)
        wanted = [each for each in ids if each in shown]
        kept = set(wanted if self.selects_several else wanted[:1])
        self.chosen = [each for each in self.shown if each in kept]
        self.selected = self.listing(wanted[0]) if wanted else None


@lru_cache(maxsize=8192)
def searchable(*texts: str) -> str:
    """The texts run together, without case, accents or spaces, for a search to look in."""
    return "".join(words_of(" ".join(texts)))


def day_text(day: date) -> str:
    """A date as the browser writes it: "3 May 2026"."""
    return f"{day.day} {day:%b %Y}"
