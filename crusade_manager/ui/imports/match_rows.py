"""A draft as rows: each line, with how its type and each of its items were matched."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.words import capital, listed, points, times
from crusade_manager.exchange.review.draft_lines import DraftLine, Match, MatchKind
from crusade_manager.exchange.review.drafts import Draft
from crusade_manager.ui.theme import Tone
from crusade_manager.ui.widgets.rows import Row, heading

_LOOKS: dict[MatchKind, tuple[str, Tone, str]] = {
    "exact": ("check", "good", ""),
    "alias": ("check", "good", ""),
    "closest": ("approximately-equal", "warn", "closest match"),
    "chosen": ("account-check-outline", "accent", "your choice"),
    "skipped": ("minus-circle-outline", "quiet", "skipped"),
    "not-gear": ("minus", "quiet", "not gear"),
    "barred": ("minus-circle-outline", "warn", "its type cannot carry it"),
    "unknown": ("help-circle", "bad", "not known"),
}
_KIT = -1
"""In a key, the place of the row that offers the usual kit."""

Key = tuple[int, int]
"""The positions of a line in its draft and of a match in its line."""


def matches_by_key(draft: Draft) -> dict[object, tuple[DraftLine, Match]]:
    """The line and the match that each of `draft_rows` shows, by the row's key."""
    return {
        (number, position): (line, match)
        for number, line in enumerate(draft.lines)
        for position, match in enumerate(line.matches)
    }


def kits_by_key(draft: Draft) -> dict[object, DraftLine]:
    """The line whose usual kit each of `draft_rows` offers, by the row's key."""
    return {(number, _KIT): line for number, line in enumerate(draft.lines) if line.kit}


def draft_rows(draft: Draft, catalogue: Catalogue) -> Iterator[Row]:
    """The rows that show a draft: each line's place, type, items and any usual kit."""
    for number, line in enumerate(draft.lines):
        if not number or line.row.place != draft.lines[number - 1].row.place:
            yield replace(heading(capital(line.row.place)), key=("heading", number))
        yield _type_row((number, 0), line, catalogue)
        for position, match in enumerate(line.matches[1:], 1):
            yield _row((number, position), match, catalogue)
        if line.kit:
            yield _kit_row((number, _KIT), line)


def _kit_row(key: Key, line: DraftLine) -> Row:
    return Row(
        key,
        listed(entry.name for entry in line.kit),
        badges=("usual kit, added" if line.has_kit else "usual kit, not added",),
        icon="account-check-outline" if line.has_kit else "plus-circle-outline",
        tone="accent",
        muted=not line.has_kit,
        indent=True,
    )


def _row(key: Key, match: Match, catalogue: Catalogue) -> Row:
    icon, tone, badge = _LOOKS[match.how]
    name = catalogue[match.entry].name if match.entry else ""
    title = name if match.how == "exact" else f"{match.text} → {name}" if name else match.text
    return Row(
        key,
        times(match.count, title),
        badges=(badge,) if badge else (),
        icon=icon,
        tone=tone,
        muted=match.how in ("skipped", "not-gear", "barred"),
        indent=not match.is_type,
    )


def _type_row(key: Key, line: DraftLine, catalogue: Catalogue) -> Row:
    row = _row(key, line.type, catalogue)
    if line.stands_in:
        row = replace(row, badges=("stand-in",), icon="alert", tone="warn")
    stated = f"Stated at {line.row.stated}, but costs {line.mispricing}."
    warnings = [stated] if line.mispricing else []
    warnings += line.row.doubts
    named = f"“{line.row.name}”" if line.row.name not in ("", line.type.text) else ""
    price = "" if line.price is None else points(line.price)
    return replace(
        row,
        title=f"{row.title} {named}".strip(),
        detail=" ".join(warnings),
        detail_tone="warn" if line.mispricing else "quiet",
        trailing=f"{price} each" if price and line.type.count > 1 else price,
        badges=(*row.badges, "leader") if line.row.leader else row.badges,
        tip="\n".join([line.row.source[:500], *warnings]),
    )
