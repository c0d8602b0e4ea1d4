"""A figure's career as every game's rosters and cards print it."""

from itertools import pairwise

from crusade_manager.core.careers import Career, Mark
from crusade_manager.core.sheets import Boxes, Definitions, Paragraph, Span, Text
from crusade_manager.core.words import counted, signed

ESTIMATES = "Advances and scars are the league's own rules (estimates). The stats include them."
_MOST_BOXES = 8
"""In one run. A longer way to the next advance shows only its last boxes."""
_KINDS = {"advance": " (advance)", "scar": " (scar)", "other": ""}


def _title(mark: Mark) -> str:
    return mark.name + _KINDS[mark.kind]


def mark_titles(career: Career) -> str:
    """Its marks by name and kind, each with what it does and what it added to the price."""
    told = []
    for mark in career.marks:
        price = f"{signed(mark.points)} to its price" if mark.points else ""
        effects = ", ".join(filter(None, (mark.text.rstrip("."), price)))
        told.append(f"{_title(mark)}: {effects}" if effects else _title(mark))
    return "; ".join(told)


def _experience(career: Career) -> tuple[Span, ...]:
    """Its experience, with boxes up to each of its next two advances, and then its counters."""
    spans: list[Span] = []
    if (xp := career.experience) is not None:
        spans.append(Text(f"Experience\xa0{xp}", "bold"))
        ahead = [run for run in pairwise((0, *career.advance_at)) if run[1] > xp][:2]
        for start, advance in ahead:
            first = max(start, advance - _MOST_BOXES)
            spans += Boxes(advance - first, crossed=max(xp - first, 0)), Text(str(advance), "quiet")
        if not ahead:
            spans.append(Boxes(_MOST_BOXES))
    if career.advances_due:
        spans.append(Text(f"\xa0{counted(career.advances_due, 'advance')} to take", "bold"))
    spans += (Text(f"\xa0{name}\xa0{amount}", "bold") for name, amount in career.counters)
    return tuple(spans)


def career_lines(career: Career) -> list[tuple[Span, ...]]:
    """A roster's lines for a career: its marks, and then its experience. Either may be missing."""
    marks: list[Span] = []
    for mark in career.marks:
        marks += Text(_title(mark) + (":" if mark.text else "."), "bold"), Text(mark.text)
    return [line for line in (tuple(marks), _experience(career)) if line]


def career_blocks(career: Career) -> list[Definitions | Paragraph]:
    """The same for a card."""
    blocks: list[Definitions | Paragraph] = []
    if career.marks:
        terms = (
            (_title(mark), f"{mark.text} Its stats include this." if mark.steps else mark.text)
            for mark in career.marks
        )
        blocks.append(Definitions(tuple(terms), columns=1))
    if experience := _experience(career):
        blocks.append(Paragraph(experience))
    return blocks
