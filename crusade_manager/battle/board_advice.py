"""What is probably a mistake in a board that someone has laid out."""

from collections.abc import Iterator

from crusade_manager.battle.board import Board
from crusade_manager.battle.editing import name_of
from crusade_manager.battle.geometry.cell_map import SOLID, CellMap
from crusade_manager.battle.geometry.footprints import meeting_point
from crusade_manager.core.words import counted


def advice(board: Board) -> Iterator[str]:
    """What is probably a mistake. None of it stops a board from being kept."""
    features = board.features
    if board.grid:
        cell_map = CellMap(board)
        if all(room == SOLID for room in cell_map.rooms):
            yield "There is no floor yet: draw a room."
        elif cut_off := _cut_off(board, cell_map):
            yield f"No door leads to {counted(cut_off, 'square')}."
        labels = [feature.label for feature in features if feature.kind == "ladder"]
        yield from (f"{n or 'A ladder'} has only one end." for n in labels if labels.count(n) == 1)
        return
    walls = [f for f in features if f.kind in ("building", "wall") and f.is_rectangle]
    doors = [feature for feature in features if feature.kind == "door"]
    for wall in walls:
        if wall.kind == "building" and not any(meeting_point(door, wall, 0.01) for door in doors):
            yield f"{name_of(wall)} has no door."
    if any(not any(meeting_point(door, wall, 0.01) for wall in walls) for door in doors):
        yield "A door is not in any wall."


def _cut_off(board: Board, cell_map: CellMap) -> int:
    """How many squares of floor lie outside the largest joined part."""
    doors = {edge for f in board.features if f.kind == "door" for edge in cell_map.edges(f)}
    left = {cell for cell, room in enumerate(cell_map.rooms) if room != SOLID}
    parts = []
    while left:
        part = [left.pop()]
        for cell in part:
            for other in (cell + offset for offset in cell_map.offsets[::2]):
                edge = min(cell, other), max(cell, other)
                same = (
                    cell_map.rooms[cell] == cell_map.rooms[other]
                    and edge not in cell_map.partitions
                )
                if other in left and (same or edge in doors):
                    left.remove(other)
                    part.append(other)
            part += (hatches := left.intersection(cell_map.ladders.get(cell, ())))
            left -= hatches
        parts.append(len(part))
    return sum(parts) - max(parts)
