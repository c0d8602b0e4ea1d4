"""The player's lists in the library."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.lists.pack_changes import (
    PackChanges,
    compare_with_packs,
    compare_with_saved,
)
from crusade_manager.app.lists.tags import filing_document, stored_filing
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import DAMAGED, Refusal, at
from crusade_manager.core.lists import ArmyList, renumbered
from crusade_manager.core.packs import Tables, write_entries
from crusade_manager.core.prices import PricedList

LIST = "list"


class _Stored(Struct, frozen=True, kw_only=True):
    format: int = 1
    list: ArmyList
    seen: Tables
    """The entries that the list depends on, as they were when its player last agreed to them."""
    total: int | None = None
    """What it cost with them. It serves only to tell the player of a change."""


class _ListOnly(Struct, frozen=True):
    list: ArmyList


class ListSummary(Struct, frozen=True):
    """The few fields of a list that the browser needs before it has priced it."""

    name: str
    game: str
    limit: int
    faction: str
    """The faction's id."""
    saved_total: int = 0
    """What the list cost when it was saved, which a pack may have changed since."""


class _Summarised(Struct, frozen=True):
    list: ListSummary
    total: int | None = None


class SavedList(Struct, frozen=True):
    """A list from the library, with its game's rules and packs as they are now."""

    id: str
    army: ArmyList
    edition: Edition
    pack_changes: PackChanges | None = None

    @property
    def catalogue(self) -> Catalogue:
        return self.edition.catalogue_for(self.army)

    def price(self) -> PricedList:
        return self.edition.price(self.army)


def summary_of(document: Document) -> ListSummary:
    return _summary_of(document.body)


@lru_cache(maxsize=4096)
def _summary_of(body: str) -> ListSummary:
    stored = document_json.decode(body, _Summarised)
    return replace(stored.list, saved_total=stored.total or 0)


def stored_list(document: Document) -> ArmyList:
    """The list as it is stored, read without loading its game. It is not fit for pricing."""
    return _stored_list(document.body)


@lru_cache(maxsize=4096)
def _stored_list(body: str) -> ArmyList:
    return document_json.decode(body, _ListOnly).list


def open_list(workspace: Workspace, list_id: str) -> SavedList:
    """The list, whole, whatever has happened to the packs since it was saved."""
    stored = document_json.decode(workspace.existing(LIST, list_id).body, _Stored)
    with at(stored.list.name):
        edition = workspace.editions.named(stored.list.game)
        try:
            army, pack_changes = compare_with_saved(edition, stored.list, stored.seen, stored.total)
            edition.needed(army)
        except KeyError:
            # It names an entry that neither a pack nor its own `seen` has.
            raise Refusal(DAMAGED) from None
    return SavedList(list_id, army, edition, pack_changes)


def saved_lists(workspace: Workspace, game: str) -> list[SavedList]:
    """Each of a game's lists that can be read, the latest to be changed first."""
    found = []
    for document in workspace.documents(LIST):
        with suppress(Refusal):  # The Lists screen shows it, with the reason.
            if stored_list(document).game == game:
                found.append(open_list(workspace, document.id))
    return found


def list_document(
    workspace: Workspace, army: ArmyList, list_id: str = "", edition: Edition | None = None
) -> Document:
    """The list ready to be committed, as a new one unless it is given an id.

    Give the `edition` as it will be if the same step changes a pack.
    """
    edition = edition or workspace.editions[army.game]
    seen = write_entries(edition.rules.kinds, edition.needed(army))
    stored = _Stored(list=army, seen=seen, total=edition.price(army).total)
    return Document(list_id or new_id(), LIST, document_json.encode(stored))


def add_lists(workspace: Workspace, label: str, armies: Iterable[ArmyList]) -> list[str]:
    """Add lists in one step, and return their ids."""
    documents = [list_document(workspace, army) for army in armies]
    workspace.commit(label, documents)
    return [document.id for document in documents]


def add_once(workspace: Workspace, army: ArmyList) -> str:
    """The id of this very list, which is added unless the library has it already."""
    for document in workspace.documents(LIST):
        with suppress(Refusal):
            if renumbered(stored_list(document)) == renumbered(army):
                return document.id
    return add_lists(workspace, f"Import {army.name}", [army])[0]


def save_list(
    workspace: Workspace, saved: SavedList, army: ArmyList, label: str, merge: str = ""
) -> None:
    """Store an edit as one step. Steps in a row with the same `merge` key undo as one."""
    document = edited_document(workspace, saved, army)
    workspace.commit(label, [document], merge=merge and f"{saved.id} {merge}")


def edited_document(
    workspace: Workspace, saved: SavedList, army: ArmyList, edition: Edition | None = None
) -> Document:
    """The document of an edited list, to commit. Pack changes that are unsettled stay on show."""
    edition = edition or saved.edition
    document = list_document(workspace, army, saved.id, edition)
    if saved.pack_changes:
        new = document_json.decode(document.body, _Stored).seen
        old = document_json.decode(workspace.existing(LIST, saved.id).body, _Stored)
        seen = {
            kind: [*{t["id"]: t for t in (*new.get(kind, ()), *old.seen.get(kind, ()))}.values()]
            for kind in new | old.seen
        }
        if army.carried == saved.army.carried:
            army = replace(army, carried=old.list.carried)
        total = old.total
        if not saved.pack_changes.repriced:
            _, before, _ = compare_with_packs(edition, army, seen)
            total = edition.price(before).total
        stored = _Stored(list=army, seen=seen, total=total)
        document = replace(document, body=document_json.encode(stored))
    return document


def settle_pack_changes(workspace: Workspace, saved: SavedList, keep_old: bool) -> None:
    """Agree to today's packs and prices, or make the list carry the entries as they were."""
    army = saved.pack_changes.before if keep_old and saved.pack_changes else saved.army
    label = "Keep the old values" if keep_old else "Use the new values"
    workspace.commit(label, [list_document(workspace, army, saved.id)])


def rename_list(workspace: Workspace, list_id: str, name: str) -> None:
    """Change only the name, so that a change in the packs stays on show."""
    document = workspace.existing(LIST, list_id)
    stored = document_json.decode(document.body, _Stored)
    body = _body_named(stored, tidy_name(name, LIST))
    workspace.commit(f"Rename {stored.list.name}", [replace(document, body=body)])


def duplicate_list(workspace: Workspace, list_id: str) -> str:
    """Add a copy under an unused name, and return its id."""
    return duplicate_lists(workspace, [list_id])[0]


def duplicate_lists(workspace: Workspace, list_ids: Sequence[str]) -> list[str]:
    """Add a copy of each list, with its tags, in one step. Return the copies' ids."""
    taken, copies, filed = _names(workspace), [], []
    for list_id in list_ids:
        stored = document_json.decode(workspace.existing(LIST, list_id).body, _Stored)
        name = _numbered(stored.list.name, taken)
        taken.add(name)
        copies.append(Document(new_id(), LIST, _body_named(stored, name)))
        if filing := stored_filing(workspace, list_id):
            filed.append(filing_document(copies[-1].id, filing.body))
    what = stored.list.name if len(copies) == 1 else f"{len(copies)} lists"
    workspace.commit(f"Duplicate {what}", [*copies, *filed])
    return [copy.id for copy in copies]


def unused_name(workspace: Workspace, name: str) -> str:
    """A name that no list has: `name`, with a number after it if need be."""
    return _numbered(name, _names(workspace))


def _names(workspace: Workspace) -> set[str]:
    taken = set()
    for document in workspace.documents(LIST):
        with suppress(Refusal):
            taken.add(summary_of(document).name)
    return taken


def _numbered(name: str, taken: Collection[str]) -> str:
    stem, number = re.sub(r" \(\d+\)$", "", name), 1
    while name in taken:
        number += 1
        name = f"{stem} ({number})"
    return name


def _body_named(stored: _Stored, name: str) -> str:
    return document_json.encode(replace(stored, list=replace(stored.list, name=name)))
