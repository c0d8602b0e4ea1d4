"""What a player can tell before moving: the view from a place, and an enemy's reach."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Aim, Command


class Outlook(Struct, frozen=True, kw_only=True):
    """How a figure would stand to the enemy at the end of a move."""

    at: Point
    sees: tuple[int, ...]
    aims: tuple[Aim, ...]
    """Those that it could then attack in this turn, each with its best chance."""
    seen_by: tuple[int, ...]
    cover: str
    """Its cover in a few words, such as "hard" or "none"."""


class Reach(Struct, frozen=True, kw_only=True):
    """Where a piece could get to in a fresh go, and how far it shoots from where it stands."""

    piece: int
    move: float
    """In inches or squares, as is `range`."""
    spots: tuple[Point, ...]
    spacing: float = 1
    weapon: str = ""
    """Its gun with the longest range, if it has any."""
    range: float | None = None
    """None if that has no limit."""


def best_aims(commands: Iterable[Command]) -> tuple[Aim, ...]:
    """Each piece that any of the commands has a chance on, with the best of those chances."""
    best: dict[int, float] = {}
    for aim in (aim for command in commands for aim in command.aims):
        if aim.chance is not None:
            best[aim.piece] = max(aim.chance, best.get(aim.piece, 0))
    return tuple(Aim(piece, chance) for piece, chance in best.items())


def cover_text(covers: Sequence[str], standing: str) -> str:
    """A figure's cover from each enemy that sees it or, if none does, the cover that it is in.

    For example: "hard from 2, none from 1".
    """
    counts = Counter(covers or [standing])
    if len(counts) == 1:
        return next(iter(counts))
    return ", ".join(f"{cover} from {count}" for cover, count in counts.most_common())
