"""The names that players give to their documents."""

from crusade_manager.core.errors import Refusal

MAX_NAME = 200


def tidy_name(name: str, noun: str, longest: int = MAX_NAME) -> str:
    """The name on one line, and fit to store. Refuses one that is empty or too long."""
    name = " ".join(name.encode(errors="replace").decode().split())
    if not name or len(name) > longest:
        raise Refusal(f"a {noun} needs a name of 1 to {longest} characters")
    return name


def file_stem(name: str) -> str:
    """A document's name as the name of a file, without an extension."""
    safe = "".join("_" if c in '<>:"/\\|?*' or c < " " else c for c in name)
    return safe.strip(" .")[:80] or "Untitled"
