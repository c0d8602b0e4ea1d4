"""Giving a miniature its photo, and cropping and turning it. Each is one step."""

from collections.abc import Sequence

from msgspec.structs import replace

from crusade_manager.app.miniatures.photos import stored_jpeg
from crusade_manager.app.miniatures.store import add_miniatures, miniature_document, open_miniature
from crusade_manager.app.miniatures.type_suggestions import with_suggested_type
from crusade_manager.app.workspace import Workspace, digest_of
from crusade_manager.core.miniatures import WHOLE, Crop, Miniature
from crusade_manager.core.words import counted


def add_from_photos(
    workspace: Workspace, named: Sequence[tuple[str, bytes]], game: str = ""
) -> dict[str, Miniature]:
    """Add a miniature for each name and photo, with the type that the name suggests.

    Types are sought first in `game`, or else in the last one used. Returns them by their ids.
    """
    game = game or workspace.setting("game", "")
    bare = (Miniature(name=name, photo=digest_of(photo)) for name, photo in named)
    added = [with_suggested_type(workspace.editions, each, each.name, game) for each in bare]
    label = f"Add {counted(len(added), 'miniature')}"
    keys = add_miniatures(workspace, label, added, [photo for _, photo in named])
    return dict(zip(keys, added, strict=True))


def give_photo(
    workspace: Workspace, miniature_id: str, photo: bytes, name: str, game: str = ""
) -> Miniature:
    """Give a miniature a photo and, if it has no type, the one that the file's `name` suggests."""
    miniature = open_miniature(workspace, miniature_id)
    miniature = with_suggested_type(workspace.editions, miniature, name, game or miniature.game)
    return _store(workspace, miniature_id, miniature, "Change", photo, WHOLE)


def uncropped(workspace: Workspace, miniature: Miniature) -> tuple[bytes, Crop]:
    """A miniature's photo as it was before any cropping, and the part of it that is shown.

    A campaign file carries only that part, which is then the whole.
    """
    if miniature.uncropped and (whole := workspace.blob(miniature.uncropped)):
        return whole, miniature.crop
    return workspace.blob(miniature.photo), WHOLE


def crop_photo(workspace: Workspace, miniature_id: str, crop: Crop) -> None:
    """Show only a part of a miniature's photo. The rest is kept, so that it can be cropped anew."""
    miniature = open_miniature(workspace, miniature_id)
    _store(workspace, miniature_id, miniature, "Crop", uncropped(workspace, miniature)[0], crop)


def turn_photo(workspace: Workspace, miniature_id: str) -> None:
    """Give a miniature's photo a quarter turn clockwise, with its crop."""
    miniature = open_miniature(workspace, miniature_id)
    whole, (left, top, right, bottom) = uncropped(workspace, miniature)
    turned = (1 - bottom, left, 1 - top, right)
    _store(workspace, miniature_id, miniature, "Turn", stored_jpeg(whole, turns=1), turned)


def _store(
    workspace: Workspace,
    miniature_id: str,
    miniature: Miniature,
    verb: str,
    whole: bytes,
    crop: Crop,
) -> Miniature:
    shown, kept = whole, ""
    if crop != WHOLE:
        shown, kept = stored_jpeg(whole, crop=crop), digest_of(whole)
    miniature = replace(miniature, photo=digest_of(shown), uncropped=kept, crop=crop)
    document = miniature_document(miniature, miniature_id)
    workspace.commit(f"{verb} the photo of {miniature.name}", [document], blobs={whole, shown})
    return miniature
