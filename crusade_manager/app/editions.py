"""The games as this player has them: the built-in packs with their own over them."""

from pathlib import Path

from crusade_manager.core.editions import Editions
from crusade_manager.games import built_in_editions


def editions_at(library: Path | None) -> Editions:
    """The editions for a command that only reads. No library is created."""
    return built_in_editions()
