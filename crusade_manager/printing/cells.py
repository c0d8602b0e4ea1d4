"""A cell's spans as lines and as words, for the forms that draw neither dice nor boxes."""

import re

from crusade_manager.core.sheets import Boxes, Break, Cell, Dice, Shaded, Span, Text
from crusade_manager.core.words import counted

CLOSING = re.compile(r"[,.;:!?)\]*†]")
"""A span that starts with one of these follows the last without a space."""


def spans_of(cell: Cell | Shaded) -> tuple[Span, ...]:
    content = cell.content if isinstance(cell, Shaded) else cell
    if isinstance(content, str):
        return (Text(content),) if content else ()
    return content


def cell_lines(cell: Cell | Shaded) -> list[tuple[Span, ...]]:
    """A cell's spans, cut at each break. Empty lines are left out."""
    lines: list[list[Span]] = [[]]
    for span in spans_of(cell):
        if isinstance(span, Break):
            lines.append([])
        elif span != Text("") and span != Text("", "quiet"):
            lines[-1].append(span)
    return [tuple(line) for line in lines if line]


def span_words(span: Span) -> str:
    match span:
        case Text():
            return span.text
        case Boxes():
            boxes = "☒" * span.crossed + "☐" * (span.count - span.crossed)
            return f"{span.label} {boxes}".strip()
        case Dice(colour="plain"):
            return counted(span.count, "die", "dice")
        case Dice():
            return f"{span.count} {span.colour}"
        case Break():
            return ""


def cell_words(cell: Cell | Shaded) -> str:
    """All that a cell says, on one line."""
    text, last = "", None
    for span in spans_of(cell):
        words = span_words(span)
        gap = " + " if isinstance(span, Dice) and isinstance(last, Dice) else " "
        text, last = text + ("" if CLOSING.match(words) else gap) + words, span
    return " ".join(text.split())
