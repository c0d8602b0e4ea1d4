"""The player's lists in the document browser."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from msgspec.structs import replace

from crusade_manager.app.browser import BrowserController, Listing, day_text, searchable
from crusade_manager.app.lists import tags
from crusade_manager.app.lists.overview import ListOverview, on_one_line, overview_of
from crusade_manager.app.lists.store import (
    LIST,
    ListSummary,
    duplicate_lists,
    open_list,
    rename_list,
    summary_of,
)
from crusade_manager.app.lists.tags import UNFILED, Filing
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import words_of
from crusade_manager.core.words import counted, first_problems

SORTS = {
    "changed": "Latest first",
    "name": "By name",
    "faction": "By game and faction",
    "most": "Most points first",
    "fewest": "Fewest points first",
}
FAVOURITES = ",favourites"
"""The `tag` that shows the favourites. No real tag has a comma."""
_FEW = 50
"""A library with no more lists than this has its totals before the window opens."""
_SORT = "list-sort"
_UNREADABLE = ListSummary("", "", 0, "")


class ListBrowser(BrowserController):
    """Lists with today's totals, sorted, and filtered by game, by tag and by all that is in them.

    A list is priced when its row is drawn, or ahead of that by `price_next`. While the window is
    `starting`, which ends at the first call of that, a large library has a total only on its
    selected row, since the others may each need a game to be loaded.
    """

    kind = LIST
    selects_several = True

    def __init__(self, workspace: Workspace, starting: bool = False) -> None:
        super().__init__(workspace)
        sort = workspace.setting(_SORT, "")
        self.sort = sort if sort in SORTS else "changed"
        self.tag = ""
        self._starting = starting
        self._filings: dict[str, Filing] = {}
        self._editions = workspace.editions
        self._overviews: dict[str, tuple[str, ListOverview | None]] = {}
        """By id, each with the body that it is of. A list that cannot be opened has None."""
        self._waiting: list[str] = []

    # Pricing.

    @property
    def has_unpriced(self) -> bool:
        return bool(self._waiting)

    def price_next(self, most: int) -> None:
        """Price some more lists, so that a search is quick and an order by points is today's."""
        starting, self._starting = self._starting, False
        batch, self._waiting = self._waiting[:most], self._waiting[most:]
        for list_id in batch:
            if self.workspace.document(LIST, list_id):
                self._overview(list_id)
        if starting or (batch and not self._waiting and self.ids != self.ids_in_order()):
            self.refresh()

    def _overview(self, list_id: str) -> ListOverview | None:
        if not self._is_priced(list_id):
            overview = None
            with suppress(Refusal):  # Its row gives the reason.
                overview = overview_of(open_list(self.workspace, list_id))
            self._overviews[list_id] = (self.workspace.existing(LIST, list_id).body, overview)
        return self._overviews[list_id][1]

    def _is_priced(self, list_id: str) -> bool:
        if self._editions is not self.workspace.editions:
            self._editions, self._overviews = self.workspace.editions, {}
        known = self._overviews.get(list_id)
        return known is not None and known[0] == self.workspace.existing(LIST, list_id).body

    def _summary(self, list_id: str) -> ListSummary:
        try:
            return summary_of(self.workspace.existing(LIST, list_id))
        except Refusal:
            return _UNREADABLE

    # Rows.

    def read_listing(self, document_id: str) -> Listing:
        document = self.workspace.existing(LIST, document_id)
        summary, filing = summary_of(document), self.filing(document_id)
        game = self.workspace.editions.games.get(summary.game)
        day = date.fromtimestamp(document.updated)
        when = "today" if day == date.today() else day_text(day)
        about = f"{game.name if game else summary.game} · {when}"
        name, icon = summary.name or "Untitled", "shield-outline"
        listing = Listing(
            document.id,
            name,
            about,
            icon,
            summary.game,
            "",
            filing.tags,
            favourite=filing.favourite,
        )
        if self._starting and document_id not in self.chosen:
            return listing
        try:
            overview = self._overview(document_id) or overview_of(
                open_list(self.workspace, document_id)
            )
        except Refusal as refusal:
            return replace(listing, detail=refusal.sentence, icon="alert-outline", status="damaged")
        problems = overview.problems
        verdict = counted(len(problems), "problem") if problems else "Legal"
        found = self._found(document_id, overview)
        detail = f"{verdict} · {overview.faction} · {about}"
        tip = (name, ", ".join(filing.tags), detail, found, *first_problems(problems))
        icon = "shield-alert-outline" if problems else "shield-check-outline"
        return replace(
            listing,
            detail=f"{verdict} · {overview.faction} · {found}" if found else detail,
            icon=icon,
            trailing=f"{overview.total} of {counted(summary.limit, 'pt')}",
            status="warning" if problems else "plain",
            tip="\n".join(filter(None, tip)),
        )

    def names(self) -> list[tuple[str, str]]:
        """The id and the name of each of `ids` that has a readable name."""
        summaries = ((each, self._summary(each)) for each in self.ids)
        return [(key, s.name or "Untitled") for key, s in summaries if s is not _UNREADABLE]

    def pair(self) -> tuple[str, str]:
        """The two lists to compare: those selected, or the one and the likeliest other."""
        first, *others = self.chosen
        own = self._summary(first)

        def unlikeness(list_id: str) -> tuple[bool, bool]:
            other = self._summary(list_id)
            return other.game != own.game, other.faction != own.faction

        return first, min(others or (each for each in self.ids if each != first), key=unlikeness)

    def ids_in_order(self) -> list[str]:
        """The favourites and then the others, each in the order of `sort`."""
        self._filings = tags.filings(self.workspace)
        if self.tag not in ("", FAVOURITES, *self.tags()):
            self.tag = ""
        ids = super().ids_in_order()
        self._starting = self._starting and len(ids) > _FEW
        if self.sort != "changed":
            ids.sort(key=self._sort_key)
        ids.sort(key=lambda each: not self.filing(each).favourite)
        self._waiting = [each for each in ids if not self._is_priced(each)]
        return ids

    def _sort_key(self, list_id: str) -> tuple[Any, ...]:
        summary = self._summary(list_id)
        name = _name_key(summary.name)
        if self.sort == "name":
            return (name,)
        overview = self._overview(list_id) if self._is_priced(list_id) else None
        if self.sort == "faction":
            game = self.workspace.editions.games.get(summary.game)
            faction = overview.faction if overview else summary.faction
            return (game.name if game else "", searchable(faction), name)
        total = overview.total if overview else summary.saved_total
        return (-total if self.sort == "most" else total, name)

    def sort_by(self, sort: str) -> None:
        """Sort by one of `SORTS`, now and whenever the library is opened again."""
        self.sort = sort
        self.workspace.set_setting(_SORT, sort)
        self.refresh()

    # Searching.

    def filter_by_tag(self, tag: str) -> None:
        self.tag = tag
        self.refresh()

    def clear_filters(self) -> None:
        super().clear_filters()
        self.tag = ""

    def matching(self, ids: list[str]) -> list[str]:
        """The lists that pass the filters and have every word of the search.

        If some have all the words in one name, as "power sword" is, the others are left out.
        """
        self._listings.clear()  # A row says what the search found in it.
        if self.group:
            ids = [each for each in ids if self._summary(each).game == self.group]
        if self.tag == FAVOURITES:
            ids = [each for each in ids if self.filing(each).favourite]
        elif self.tag:
            ids = [each for each in ids if self.tag in self.filing(each).tags]
        if not (words := words_of(self.search)):
            return ids
        self._starting = False
        closeness = {each: self._closeness(each, words) for each in ids}
        best = max([1, *closeness.values()])
        return [each for each in ids if closeness[each] == best]

    def _closeness(self, list_id: str, words: list[str]) -> int:
        """2 if one name in the list has all of the words, 1 if several have, and otherwise 0."""
        text = self._row_text(list_id)
        if overview := self._overview(list_id):
            words = words if on_one_line(words, text) else overview.meant(words)
            text += f"\n{overview.text}"
        if not all(word in text for word in words):
            return 0
        return 2 if on_one_line(words, text) else 1

    def _row_text(self, list_id: str) -> str:
        """The list's name, its faction and its tags as a search reads them, each on a line."""
        overview = self._overview(list_id)
        names = (self._summary(list_id).name, overview.faction if overview else "")
        return "\n".join(map(searchable, (*names, *self.filing(list_id).tags)))

    def _found(self, list_id: str, overview: ListOverview) -> str:
        """What the search has matched that the row does not show anyway, as a phrase or ""."""
        words = overview.meant(words_of(self.search))
        if not on_one_line(words, overview.text):
            words = [word for word in words if word not in self._row_text(list_id)]
        found = overview.found(words) if words else ""
        return found and f"Found {found}"

    # Changing.

    def store_name(self, document_id: str, name: str) -> None:
        rename_list(self.workspace, document_id, name)

    def parts_of(self, document: Document) -> list[Document]:
        filing = tags.stored_filing(self.workspace, document.id)
        return [filing] if filing else []

    def duplicate(self) -> None:
        """Copy the selected lists, and select the copies."""
        what, several = self.what_is_chosen(), len(self.chosen) > 1
        self.reveal(*duplicate_lists(self.workspace, self.chosen))
        self.announced.emit(f"Made {'copies' if several else 'a copy'} of {what}.")

    def filing(self, list_id: str) -> Filing:
        return self._filings.get(list_id, UNFILED)

    def tags(self) -> tuple[str, ...]:
        """Every tag that a list has, in the bin or out of it."""
        return tags.in_order(tag for filing in self._filings.values() for tag in filing.tags)

    def tagged(self, tag: str, ids: Iterable[str]) -> int:
        """How many of these lists have a tag."""
        return sum(tag in self.filing(each).tags for each in ids)

    @property
    def all_favourites(self) -> bool:
        """Whether something is selected, and all of it is a favourite."""
        return bool(self.chosen) and all(self.filing(each).favourite for each in self.chosen)

    def toggle_favourite(self) -> None:
        """Make the selected lists favourites or, if they all are, ordinary lists."""
        on, what = not self.all_favourites, self.what_is_chosen()
        label = f"Add {what} to the favourites" if on else f"Remove {what} from the favourites"
        self._refile(label, self.chosen, lambda filing: replace(filing, favourite=on))

    def retag(self, added: Collection[str], removed: Collection[str]) -> None:
        """Give the selected lists some tags and take others off them, as one step."""
        label = f"Change the tags of {self.what_is_chosen()}"
        self._refile(label, self.chosen, lambda filing: _retagged(filing, added, removed))

    def rename_tag(self, old: str, typed: str) -> None:
        """Rename a tag on every list. Given another tag's name, it merges with that one."""
        new = tags.tidy_tag(typed, (tag for tag in self.tags() if tag != old))
        was_shown = self.tag == old
        self._refile(f"Rename the tag {old}", self._with(old), lambda f: _retagged(f, [new], [old]))
        if was_shown:
            self.filter_by_tag(new)

    def delete_tag(self, tag: str) -> None:
        """Take a tag off every list."""
        self._refile(f"Delete the tag {tag}", self._with(tag), lambda f: _retagged(f, [], [tag]))
        self.announced.emit(f"No list has the tag {tag} now. Undo brings it back.")

    def _with(self, tag: str) -> list[str]:
        return [list_id for list_id, filing in self._filings.items() if tag in filing.tags]

    def _refile(self, label: str, ids: Iterable[str], change: Callable[[Filing], Filing]) -> None:
        tags.store_filings(self.workspace, label, {i: change(self.filing(i)) for i in ids})
        self.refresh()


def _retagged(filing: Filing, added: Collection[str], removed: Collection[str]) -> Filing:
    kept = (tag for tag in filing.tags if tag not in removed)
    return replace(filing, tags=tags.in_order((*kept, *added)))


def _name_key(name: str) -> str:
    """A name as it is sorted: without case or accents, and with "List 9" before "List 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), " ".join(words_of(name)))
