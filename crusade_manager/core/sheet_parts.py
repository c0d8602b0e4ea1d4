"""Small parts that every game's rosters and cards word alike."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from crusade_manager.core.lists import ArmyList
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Break,
    Card,
    Cell,
    Paragraph,
    Sheet,
    Span,
    Table,
    Text,
)
from crusade_manager.core.words import listed

_Key = TypeVar("_Key", bound=Hashable)

MOST_TRACKED = 30
"""A larger group gets numbered boxes for this many of its figures."""
_MOST_NAMED = 6
WRITE_IN = "\xa0"
"""A cell or a stat to fill in by pencil. An empty cell would join the one above."""


class Omissions(Struct, frozen=True):
    """What a list's sheets leave out. Points and problems are still those of the whole list."""

    units: Collection[int] = ()
    """Their keys."""
    problems: Collection[str] = ()
    """The codes of those that a league has excused."""

    def remark(self, army: ArmyList) -> list[str]:
        """What a subtitle adds, if the sheet shows only part of the list."""
        shown = sum(unit.key not in self.units for unit in army.units)
        return [f"{shown} of {len(army.units)} units shown"] if shown < len(army.units) else []


NO_OMISSIONS = Omissions()


def numbered_boxes(boxes: int, figures: int) -> tuple[Span, ...]:
    """A run of boxes for each figure of a group, after its number: #1, #2 and so on."""
    tracked = min(figures, MOST_TRACKED)
    rest = (Text(f"and {figures - tracked} more", "quiet"),) if figures > tracked else ()
    return (*(Boxes(boxes, f"#{number}") for number in range(1, tracked + 1)), *rest)


def in_lines(lines: Iterable[Sequence[Span]]) -> tuple[Span, ...]:
    """The lines as one cell, with a break between each two."""
    return tuple(span for line in lines for span in (Break(), *line))[1:]


def who_has(names: Mapping[_Key, str], bearers: Collection[_Key]) -> str:
    """A remark to follow a reminder: " (Kade and Vell)", " (all but Ash)" or " (all)".

    `names` has everyone on the sheet, and `bearers` the keys of those that have the rule.
    """
    having = list(dict.fromkeys(name for key, name in names.items() if key in bearers))
    others = list(dict.fromkeys(name for key, name in names.items() if key not in bearers))
    if not others and len(having) > 1:
        return " (all)"
    if 0 < len(others) < min(len(having) - 1, _MOST_NAMED) and not {*others} & {*having}:
        return f" (all but {listed(others)})"
    if len(having) > _MOST_NAMED + 1:
        having[_MOST_NAMED:] = [f"{len(having) - _MOST_NAMED} others"]
    return f" ({listed(having)})"


def line_to_fill(label: str, length: int) -> str:
    return f"{label} {'_' * length}".strip()


def blank_roster(game: str, labels: Sequence[str], blocks: Iterable[Block]) -> Sheet:
    """A roster to fill in by pencil, with a line for each of the `labels` above its blocks."""
    lines = "  ".join(line_to_fill(label, 60 // len(labels)) for label in labels)
    corner = f"{'_' * 6} / {'_' * 6} points"
    return Sheet(
        title=game,
        subtitle="Blank roster",
        corner=corner,
        blocks=(_tall(lines), *blocks),
        fills_page=True,
    )


def _tall(lines: str) -> Paragraph:
    """A paragraph with room to write above its lines."""
    return Paragraph((Break(), Text(lines)))


def blank_card(
    stats: Iterable[str], blocks: Iterable[Paragraph | Table], footer: Cell = ""
) -> Card:
    """A card to fill in by pencil, with a tile for each of the `stats`."""
    return Card(
        title=line_to_fill("", 32),
        corner=line_to_fill("", 6) + " pts",
        stats=tuple((label, WRITE_IN) for label in stats),
        blocks=tuple(blocks),
        footer=footer,
    )


def unbroken(words: str) -> str:
    """The words, kept on one line."""
    return words.replace(" ", "\xa0")
