"""The hidden set-up: which board sections a battle uses, and how they are joined."""

from collections.abc import Sequence
from typing import TypeVar

from crusade_manager.core.dice import Source, numbered
from crusade_manager.games.asc.assault.engagement import BattleKind, Tile
from crusade_manager.games.asc.sections import ENTRY, HEART

T = TypeVar("T")
Place = tuple[int, int]
SECTIONS_USED: dict[BattleKind, int] = {"ambush": 5, "secondary": 6, "primary": 6}


def hidden_layout(source: Source, kind: BattleKind) -> tuple[Tile, ...]:
    """Each tile in turn goes beside one that is drawn from those with a free side.

    The entry section comes last. It touches one tile only, and never section 2.
    """
    face_down = list(range(1, SECTIONS_USED[kind] + 1))
    placed: dict[Place, int] = {}
    while face_down:
        section = _one_of(source, face_down, "Next tile")
        face_down.remove(section)
        place = (0, 0)
        if placed:
            counters = [at for at in placed if _free_sides(placed, at)]
            host = _one_of(source, counters, "Set-up counter")
            place = _one_of(source, _free_sides(placed, host), "Side")
        placed[place] = section
    berths = [
        side
        for at, section in placed.items()
        for side in _free_sides(placed, at)
        if section != HEART and len(_free_sides(placed, side)) == 3
    ]
    placed[_one_of(source, berths, "Entry Points")] = ENTRY
    left, top = min(x for x, _ in placed), min(y for _, y in placed)
    return tuple(Tile(section, x - left, y - top) for (x, y), section in placed.items())


def _one_of(source: Source, items: Sequence[T], purpose: str) -> T:
    return items[source.die(numbered(len(items)), purpose) - 1 if len(items) > 1 else 0]


def _free_sides(placed: dict[Place, int], at: Place) -> list[Place]:
    x, y = at
    return [side for side in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if side not in placed]
