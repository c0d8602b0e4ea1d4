"""Making and choosing backups, and going on when the library's file cannot be used.

What is slow is returned as a function that touches no workspace, for a window to run on another
thread.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed
from crusade_manager.library import backups, restoring, soundness
from crusade_manager.library.backups import Backup, backups_of, folder_of, second_folder_of
from crusade_manager.library.faults import Moved, Unreachable, Unusable, explained
from crusade_manager.library.restoring import newest_good
from crusade_manager.library.store import Conflict

__all__ = ["Backup", "backups_of", "folder_of", "newest_good", "second_folder_of"]
copy_to_second_folder = backups.copy_to_second_folder
use_second_folder = backups.set_second_folder

REASONS = {
    backups.DAILY: "After the day's first change",
    backups.BEFORE_UPGRADE: "Before an upgrade",
    backups.BEFORE_RESTORE: "What you had before you changed to another library",
    backups.CARRIED_ON: "The library that you went on with",
    backups.ASKED_FOR: "Made when you asked",
    backups.REPLACEMENT: "The file that replaced your library",
}
_KINDS = ("list", "miniature", "campaign", "battle", "pack")


def described(backup: Path) -> str:
    """What a backup holds, such as "2 lists and 1 campaign". Refuses one that is damaged."""
    counts = restoring.contents(backup)
    held = [counted(counts[kind], kind) for kind in _KINDS if kind in counts]
    if "terms" in counts:
        held.append(f"{counted(counts['terms'], 'set')} of terms")
    return listed(held) or "nothing"


@contextmanager
def offering_a_backup(library: Path) -> Iterator[None]:
    """Make a command's refusal of an unusable library name its newest good backup."""
    try:
        yield
    except Unusable as fault:
        if good := newest_good(library):
            offer = f'"library restore" goes back to its newest good backup, {good.path}'
        else:
            offer = "No good backup of it was found"
        fault.cause = f"{fault.cause}. Nothing was changed. {offer}"
        raise


@contextmanager
def opened(library: Path) -> Iterator[Workspace]:
    """The library, open for one command."""
    with offering_a_backup(library), closing(Workspace(library)) as workspace:
        yield workspace


def back_up(library: Path, folder: Path | None = None, source: Path | None = None) -> Path:
    """Make a backup that is never thinned out, in `folder` or else in the library's own."""
    return backups.back_up(source or library, folder or folder_of(library), backups.ASKED_FOR)


def about_second_folder(library: Path) -> str:
    """Where copies of the backups go and how recent they are, in a sentence or two."""
    folder = second_folder_of(library)
    if folder is None:
        return "In case this disk fails, have them copied to a second folder, such as a USB stick."
    about = f"Each day's backup is copied to {folder.parent}."
    if not folder.parent.is_dir():
        return f"{about} That folder cannot be found just now. It may be unplugged."
    copies = backups.backups_in(folder)
    return f"{about} The latest there is of {copies[0].made:%d %B %Y, %H:%M}." if copies else about


def is_unused(library: Path) -> bool:
    """Whether nothing has ever been stored here: there is neither a library nor a backup."""
    return soundness.is_empty(library) and not backups_of(library)


def would_be_kept(library: Path, fault: Refusal) -> bool:
    """Whether restoring a backup would move the file that has this fault aside."""
    return isinstance(fault, Unusable) and not soundness.is_empty(library)


def backing_up(workspace: Workspace, folder: Path | None = None) -> Callable[[], Path]:
    """The work of backing up all that the window holds, whether or not it could be saved."""
    library, (source, cleanup) = workspace.path, _present_work(workspace)

    def work() -> Path:
        with cleanup:
            return back_up(library, folder, source)

    return work


def restoring_backup(workspace: Workspace, backup: Path) -> Callable[[], Path | None]:
    """The work of going back to a backup. Give its answer to `finish_restoring`."""
    library, fault = workspace.path, workspace.fault
    if workspace.unsaved and not isinstance(fault, Unusable):
        workspace.retry(check_now=True)
        fault = workspace.fault
    if isinstance(fault, Moved):
        with suppress(Unusable):  # What the window holds may be damaged too.
            _back_up_memory(workspace)
    elif fault and not isinstance(fault, Unusable):
        raise fault
    return lambda: _restored_or_staged(library, backup, usable=not fault)


def finish_restoring(workspace: Workspace, staged: Path | None) -> str:
    """Go on with the restored library, and say what has happened."""
    carry_over = workspace.unsaved and not isinstance(workspace.fault, Moved)
    try:
        workspace.switch_to(staged, keep_unsaved=carry_over)
    except Conflict:
        return "The backup is restored. Some of your unsaved changes did not fit it, and are lost."
    return f"The backup is restored{', with your unsaved changes' if carry_over else ''}."


def restore(library: Path, backup: Path | None) -> Path | None:
    """Go back to a backup, or with None start afresh, while the library is not open.

    A sound library is backed up first. Any other file is kept beside it, and this says where.
    """
    usable = backup is not None and not soundness.is_empty(library)
    staged = _restored_or_staged(library, backup, usable)
    return restoring.put_in_place(library, staged) if staged else None


def save_as_new_library(workspace: Workspace) -> None:
    """Write all that the window holds to the library's path, where its file no longer is.

    A file that has taken its place is kept beside it, and among the backups if it is sound.
    """
    library = workspace.path
    staged = restoring.staging_name(library)
    workspace.copy_to(staged)
    with suppress(Unusable):
        backups.back_up(library, folder_of(library), backups.REPLACEMENT)
    _back_up_as_newest(library, staged)
    workspace.switch_to(staged)


def open_replacement(workspace: Workspace) -> None:
    """Go on with the file that has taken the library's place. The window's work is backed up."""
    soundness.check(workspace.path)
    _back_up_memory(workspace)
    _back_up_as_newest(workspace.path, workspace.path)
    workspace.switch_to(None)


def _restored_or_staged(library: Path, backup: Path | None, usable: bool) -> Path | None:
    """Restore a sound library where it is. For any other, give the file to put in its place."""
    if usable and backup:
        try:
            restoring.restore(library, backup)
        except Unusable as fault:
            if fault.places != (str(library),):
                raise
        else:
            _back_up_as_newest(library, library)
            return None
    staged = restoring.stage(library, backup)
    if backup:
        _back_up_as_newest(library, staged)
    return staged


def _back_up_as_newest(library: Path, source: Path) -> None:
    """Back up the library to go on with. The restore does not depend on there being room."""
    with suppress(Unreachable):
        backups.back_up(source, folder_of(library), backups.CARRIED_ON)


def _back_up_memory(workspace: Workspace) -> None:
    source, cleanup = _present_work(workspace)
    with cleanup:
        backups.back_up(source, folder_of(workspace.path), backups.BEFORE_RESTORE)


def _present_work(workspace: Workspace) -> tuple[Path, ExitStack]:
    """A library with all that the window holds, and what to close when it has been read."""
    fault = workspace.fault
    if isinstance(fault, Unusable) and not isinstance(fault, Moved):
        raise Refusal(f"{fault.cause}, so it cannot be backed up", *fault.places)
    with explained(workspace.path), ExitStack() as cleanup:
        if not fault and not workspace.unsaved:
            return workspace.path, ExitStack()
        copy = cleanup.enter_context(restoring.scratch_file())
        workspace.copy_to(copy)
        return copy, cleanup.pop_all()
