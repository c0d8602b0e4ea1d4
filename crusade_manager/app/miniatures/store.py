"""The player's collection: what stands on the shelf, and what is modelled on it."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.workspace import Document, Workspace, digest_of, new_id
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import DAMAGED, Refusal
from crusade_manager.core.lists import MAX_COUNT, ArmyList, Unit
from crusade_manager.core.miniatures import (
    WHOLE,
    CountsAs,
    Miniature,
    Stage,
    with_model,
    with_stage,
)
from crusade_manager.games import GAMES, built_in
from crusade_manager.library import kinds

if TYPE_CHECKING:
    from crusade_manager.app.printing import Photos

MINIATURE = kinds.MINIATURE


def from_unit(edition: Edition, army: ArmyList, unit: Unit) -> Miniature:
    """A miniature for each figure of one of a list's units, equipped as it is."""
    catalogue = edition.catalogue_for(army)
    name = unit.name or catalogue[unit.type].name
    return with_model(Miniature(name=name, count=unit.count), edition, catalogue, unit)


def with_present_entries(workspace: Workspace, edition: Edition) -> list[Document]:
    """The miniatures that need home-made entries, each with its copies brought up to date."""
    documents = []
    for binned in (False, True):
        for key, miniature in shelf(workspace, binned).items():
            counts_as = miniature.counts_as.get(edition.game.id)
            if counts_as and counts_as.own:
                now = with_model(miniature, edition, counts_as.catalogue(edition), counts_as.model)
                documents.append(replace(miniature_document(now, key), binned=binned))
    return documents


def miniature_document(miniature: Miniature, miniature_id: str = "") -> Document:
    """The miniature ready to be committed, as a new one unless it is given an id."""
    bounded = replace(miniature, count=max(1, min(miniature.count, MAX_COUNT)))
    return Document(miniature_id or new_id(), MINIATURE, document_json.encode(bounded))


def add_miniatures(
    workspace: Workspace, label: str, miniatures: Iterable[Miniature], photos: Iterable[bytes] = ()
) -> list[str]:
    """Add miniatures, and the photos that they name, in one step. Returns their ids."""
    documents = [miniature_document(miniature) for miniature in miniatures]
    workspace.commit(label, documents, blobs=photos)
    return [document.id for document in documents]


def add_sample(workspace: Workspace) -> None:
    """Stock the shelf with the figures of a game's sample lists."""
    from crusade_manager.app.lists.files import samples

    editions = workspace.editions
    game = workspace.setting("game", "")
    edition = editions[game] if game in editions.games else next(iter(editions))
    armies = samples(editions, edition.game.id)
    found = [from_unit(edition, army, unit) for army in armies for unit in army.every_unit]
    add_miniatures(workspace, "Add the sample miniatures", found)


def save_miniature(
    workspace: Workspace, miniature_id: str, miniature: Miniature, label: str, merge: str = ""
) -> None:
    """Store an edit as one step. Steps in a row with the same `merge` key undo as one."""
    document = miniature_document(miniature, miniature_id)
    workspace.commit(label, [document], merge=merge and f"{miniature_id} {merge}")


def set_stage(workspace: Workspace, label: str, miniature_ids: Iterable[str], stage: Stage) -> None:
    """Bring miniatures to one stage of painting, in one step."""
    changed = ((with_stage(open_miniature(workspace, key), stage), key) for key in miniature_ids)
    workspace.commit(label, [miniature_document(*each) for each in changed])


def set_photo(workspace: Workspace, miniature_id: str, photo: bytes) -> None:
    """Give a miniature a JPEG as its photo. Empty bytes take the photo away."""
    digest = digest_of(photo) if photo else ""
    miniature = open_miniature(workspace, miniature_id)
    miniature = replace(miniature, photo=digest, uncropped="", crop=WHOLE)
    label = f"{'Change' if photo else 'Remove'} the photo of {miniature.name}"
    document = miniature_document(miniature, miniature_id)
    workspace.commit(label, [document], blobs=[photo] if photo else ())


@lru_cache(maxsize=16_384)
def _decoded(body: str) -> Miniature:
    """The miniature in a body. Refuses one whose model names entries that nothing defines."""
    miniature = document_json.decode(body, Miniature)
    if not all(_is_defined(game, each) for game, each in miniature.counts_as.items()):
        raise Refusal(DAMAGED)
    return miniature


def _is_defined(game: str, counts_as: CountsAs) -> bool:
    """Whether each entry that a model names is built in or its own. An unknown game's pass."""
    if game not in GAMES:
        return True
    model, tables = counts_as.model, [t for kind in counts_as.own.values() for t in kind]
    own = [table.get("id") for table in tables if "name" in table]
    named = (model.type, *model.item_ids)
    is_whole = len(own) == len(tables) and None not in own
    return is_whole and all(i in own or i in built_in(game) for i in named)


def open_miniature(workspace: Workspace, miniature_id: str) -> Miniature:
    return _decoded(workspace.existing(MINIATURE, miniature_id).body)


def shelf(workspace: Workspace, binned: bool = False) -> dict[str, Miniature]:
    """Each miniature that can be read, by its id, in order of name."""
    found = []
    for document in workspace.documents(MINIATURE, binned):
        try:
            found.append((document.id, _decoded(document.body)))
        except Refusal:
            continue  # The Miniatures screen says how many there are.
    return dict(sorted(found, key=lambda pair: (pair[1].name.casefold(), pair[0])))


def miniature_of(workspace: Workspace, unit: Unit) -> Miniature | None:
    """The miniature that stands for a unit, unless it has left the shelf."""
    return miniature_with_id(workspace, unit.miniature)


def miniature_with_id(workspace: Workspace, miniature_id: str) -> Miniature | None:
    """The miniature with this id, unless it has left the shelf or cannot be read."""
    document = workspace.document(MINIATURE, miniature_id) if miniature_id else None
    try:
        return _decoded(document.body) if document and not document.binned else None
    except Refusal:
        return None


def photo_of(workspace: Workspace, unit: Unit) -> bytes | None:
    """The JPEG of the miniature that stands for a unit, if it has one."""
    miniature = miniature_of(workspace, unit)
    return workspace.blob(miniature.photo) or None if miniature and miniature.photo else None


def photos(workspace: Workspace) -> "Photos":
    """The function that gives a printout the photo of each unit."""
    return partial(photo_of, workspace)
