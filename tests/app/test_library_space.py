"""What is deleted gives its space back, and can still be undone."""

from contextlib import closing
from random import Random

from crusade_manager.app.battles import store as battles
from crusade_manager.app.battles.browser import BattleBrowser
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.photo_edits import add_from_photos
from crusade_manager.app.workspace import Workspace, digest_of
from tests.library.libraries import format_1

PHOTO, OTHER = Random(1).randbytes(200_000), Random(2).randbytes(200_000)


def size(workspace):
    return workspace.path.stat().st_size


def delete(workspace, key):
    workspace.commit("Delete", removed=[workspace.document(miniatures.MINIATURE, key)])


def test_an_upgrade_compresses_battles_and_emptying_the_bin_gives_their_space_back(library_path):
    format_1(library_path)
    uncompressed = library_path.stat().st_size
    with closing(Workspace(library_path)) as workspace:
        full = size(workspace)
        assert full < uncompressed / 2
        fought = [battles.open_battle(workspace, d.id) for d in battles.latest_first(workspace)]
        for battle in fought:
            battles.set_binned(workspace, battle.id, True)
        BattleBrowser(workspace).empty_bin()
        assert size(workspace) < full - 250_000
        workspace.undo()
    with closing(Workspace(library_path)) as workspace:
        assert [battles.open_battle(workspace, battle.id) for battle in fought] == fought


def test_a_photo_goes_with_the_last_miniature_that_has_it(workspace):
    first, second = add_from_photos(workspace, [("One", PHOTO), ("Two", PHOTO)])
    workspace.set_binned("Bin", [workspace.document(miniatures.MINIATURE, second)], True)
    delete(workspace, first)
    assert workspace.blob(digest_of(PHOTO)) == PHOTO
    delete(workspace, second)
    assert size(workspace) < len(PHOTO)
    workspace.undo()
    assert workspace.blob(digest_of(PHOTO)) == PHOTO


def test_a_photo_that_is_changed_comes_back_with_undo_and_the_new_one_with_redo(workspace):
    (key,) = add_from_photos(workspace, [("One", PHOTO)])
    miniatures.set_photo(workspace, key, OTHER)

    def held():
        return [photo for photo in (PHOTO, OTHER) if workspace.blob(digest_of(photo)) == photo]

    assert held() == [OTHER]
    for step, photos in (("undo", [PHOTO]), ("undo", []), ("redo", [PHOTO]), ("redo", [OTHER])):
        getattr(workspace, step)()
        assert held() == photos
