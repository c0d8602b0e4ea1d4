"""What can be added to a board, each at the size that a click gives."""

from collections.abc import Iterable

from msgspec.structs import replace

from crusade_manager.battle.board import STOREY, WADING, Board, Feature

TABLE_STENCILS = (
    Feature("soft", 0, 0, 5, 4, 3, "Wood"),
    Feature("hard", 0, 0, 3, 3, 2, "Rubble", ruined=True),
    Feature("hard", 0, 0, 2, 2, 2, "Crates"),
    Feature("hill", 0, 0, 8, 6, 2, "Hill", round=True),
    Feature("water", 0, 0, 5, 4, WADING, "Water", round=True),
    Feature("wall", 0, 0, 4, 0.5, 1, "Barricade"),
    Feature("wall", 0, 0, 5, 0.5, STOREY, "Wall"),
    Feature("building", 0, 0, 6, 5, STOREY, "Building"),
    Feature("door", 0, 0, 2, 0, open=True),
    Feature("ladder", 0, 0, 1, 1, STOREY),
    Feature("catwalk", 0, 0, 6, 1.5, STOREY),
    Feature("pit", 0, 0, 3, 3),
)
GRID_STENCILS = (
    Feature("room", 0, 0, 4, 4),
    Feature("room", 0, 0, 4, 1, label="Passage"),
    Feature("door", 0, 0, 1, 0),
    Feature("wall", 0, 0, 1, 0, label="Partition"),
    Feature("wall", 0, 0, 1, 1),
    Feature("wall", 0, 0, 1, 1, 1, "Barricade"),
    Feature("soft", 0, 0, 1, 1),
    Feature("hard", 0, 0, 1, 1),
    Feature("ladder", 0, 0, 1, 1, label="Ladder A"),
    Feature("pit", 0, 0, 1, 1),
)


def section_stencils(sections: Iterable[Board]) -> tuple[Feature, ...]:
    """One of each sort of feature that a game's own sections have, and a wall."""
    sorts = {(f.kind, f.label): f for board in sections for f in board.features}
    small = (replace(f, x=0, y=0, width=1, depth=int(f.kind != "door")) for f in sorts.values())
    return (*small, Feature("wall", 0, 0, 1, 1))
