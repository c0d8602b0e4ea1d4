"""How the player has filed each list: its tags, and whether it is a favourite.

They are a document of their own, so filing a list does not count as changing it, and they stay
out of its exports.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Struct

from crusade_manager.app import document_json
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.errors import Refusal

FILING = "filing"
MAX_TAG = 30


class Filing(Struct, frozen=True, kw_only=True):
    """One list's tags, and whether it is a favourite."""

    format: int = 1
    tags: tuple[str, ...] = ()
    favourite: bool = False


UNFILED = Filing()


def filings(workspace: Workspace) -> dict[str, Filing]:
    """The filing of each list that has a readable one, by the list's id."""
    found = {}
    for document in workspace.documents(FILING):
        with suppress(Refusal):
            list_id = document.id.removeprefix(f"{FILING}:")
            found[list_id] = document_json.decode(document.body, Filing)
    return found


def stored_filing(workspace: Workspace, list_id: str) -> Document | None:
    return workspace.document(FILING, f"{FILING}:{list_id}")


def filing_document(list_id: str, body: str) -> Document:
    return Document(f"{FILING}:{list_id}", FILING, body)


def store_filings(workspace: Workspace, label: str, changed: Mapping[str, Filing]) -> None:
    """Store these lists' filings as one step."""
    written = [
        filing_document(list_id, document_json.encode(filing))
        for list_id, filing in changed.items()
        if filing != UNFILED
    ]
    emptied = (stored_filing(workspace, key) for key in changed if changed[key] == UNFILED)
    workspace.commit(label, written, filter(None, emptied))


def tidy_tag(typed: str, known: Iterable[str]) -> str:
    """A typed tag, or the `known` one that differs from it only in case."""
    tag = tidy_name(typed, "tag", MAX_TAG)
    if "," in tag:
        raise Refusal("a tag cannot have a comma in it")
    return next((each for each in known if each.casefold() == tag.casefold()), tag)


def in_order(tags: Iterable[str]) -> tuple[str, ...]:
    """The tags from A to Z, each once."""
    return tuple(sorted(set(tags), key=lambda tag: (tag.casefold(), tag)))
