"""Typed text cut into lines, each with its label, its depth and its words apart from its bullet."""

import re
from typing import Literal

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_UNITS
from crusade_manager.exchange.text import markup
from crusade_manager.exchange.text.labelled_values import LIST_LABELS, UNIT_LABELS

MAX_LINES = 10 * MAX_UNITS
MAX_LINE = 100_000
_LABELLED = re.compile(r"[\s>*_•+-]{0,20}([A-Za-z][A-Za-z ]{2,20}?)[*_ ]{0,4}[:=\t](?:\*\*)?(.*)")
_TOTAL = re.compile(r"[\W_]{0,20}(?:grand )?(total|limit)(?: points| cost)?\W{1,20}(\d.*)", re.I)
_HEADING = re.compile(r"\s*+(?:#(?!\d)|\+\+|==).*|[^:,]*+:[\s*]*")
_EXPORTED_UNIT = re.compile(r"- (?!.*~~).* @ \d+ pts(?: each)?")
_UNDERLINE = re.compile(r"\s*+(?:={3,}|-{3,})\s*")
_BULLET = r"(?:[-–—*+>•·◦▪▫■□●○‣⁃∙➤►→\uf020-\uf0ff.]\s*|\[[ xX]\]\s+)+|\#\d{1,3}[.:)]?\s+"
_NUMBER = r"\d{1,3}[.)](?:\s+|(?=[^\W\d_]))"
_INNER = r"\d{1,2}(?:\.\d{1,2})+\.?\s+|\(?(?:[a-z]|[ivx]{2,4})[.)]\s+|[o§]\s+|[Øüvq]\t\s*"
"""What marks the second level of a list. Word's bullets are letters of a symbol font."""
_MARKER = re.compile(rf"[\s|]*+(?:(?P<inner>{_INNER})|{_BULLET}|{_NUMBER})")
_CAPITAL = re.compile(r"\s*+\(?([A-Z]|[IVX]{2,5})[.)]\s+")


class TypedLine(Struct, frozen=True, kw_only=True):
    """One line of typed text, with how it was set out."""

    place: str
    text: str
    """Its words, without its label, bullet, markup and struck-out parts."""
    label: str = ""
    written: str = ""
    """The whole of it, for where it is known to be a name."""
    bullet: bool = False
    depth: int = 0
    style: Literal["plain", "emphasis", "heading"] = "plain"
    struck: tuple[str, ...] = ()
    may_be_own: bool = False
    """Its value may name an entry that only its writer has, and is then left out."""


def lines_of(text: str) -> list[TypedLine]:
    """The lines that say something."""
    typed = text.split("\n")
    written = {n: markup.without_sender(line) for n, line in enumerate(typed, 1) if line.strip()}
    if len(written) > MAX_LINES:
        raise Refusal(f"too long for a list: the limit is {MAX_LINES:,} lines")
    labels = {number: _label_of(line) for number, line in written.items()}
    unlabelled = {number: "" if labels[number][0] else line for number, line in written.items()}
    for number, line in unlabelled.items():
        if len(line) > MAX_LINE:
            cause = f"too long for one unit: the limit is {MAX_LINE:,} characters"
            raise Refusal(cause, f"line {number}")
    plain = markup.with_strokes_closed([*map(markup.without_markup, unlabelled.values())])
    capitals = {found[1] for found in map(_CAPITAL.match, plain) if found}
    # A lone "J." is an initial.
    lettered = capitals >= {"A", "B"} or capitals >= {"I", "II"}
    has_own_entries = any(label == "custom" for label, _ in labels.values())
    lines = []
    for (number, line), words in zip(written.items(), plain, strict=True):
        label, value = labels[number]
        if label:
            lines.append(TypedLine(place=f"line {number}", label=label, text=value))
        elif has_own_entries and _EXPORTED_UNIT.fullmatch(line):
            # A player's own entry may have a name that looks like markup.
            lines.append(TypedLine(place=f"line {number}", text=line[2:], bullet=True))
        else:
            underlined = number < len(typed) and bool(_UNDERLINE.fullmatch(typed[number]))
            lines.append(_line(f"line {number}", line, words, lettered, underlined))
    # Whatever stands above "Game:" is the list's name, even if it looks like markup.
    titled = len(lines) > 1 and lines[1].label == "game" and has_words(lines[0].written)
    title = lines[0] if titled else None
    return [ln for ln in lines if ln.label or ln.struck or has_words(ln.text) or ln is title]


def without_invisibles(text: str) -> str:
    """The text with plain spaces, and without the unseen marks that copying from a page adds."""
    return re.sub("[\u00a0\u202f]", " ", re.sub("[\ufeff\u200b\ud800-\udfff]", "", text))


def has_words(text: str) -> bool:
    """Whether a text has a letter, a digit or a ditto mark."""
    return bool(re.search(r'[^\W_]|["”“〃]|\'\'', text))


def is_plain_line(line: str) -> bool:
    """Whether a line starts with a word, and has nothing that reads as a label or as markup."""
    if not line.isprintable() or not line[:1].isalnum():
        return False
    return [(read.label, read.text) for read in lines_of(line)] == [("", line.strip())]


def without_bullet(line: str) -> str:
    found = _MARKER.match(line)
    return line[found.end() if found else 0 :].strip()


def _label_of(line: str) -> tuple[str, str]:
    """A line's label and the value after it, if it has a label."""
    for form in dict.fromkeys((line, markup.without_tags(line))):
        found = _LABELLED.fullmatch(form) or _TOTAL.fullmatch(form)
        label = " ".join(found[1].lower().split()) if found else ""
        if found and (label in LIST_LABELS or label in UNIT_LABELS):
            is_number = LIST_LABELS.get(label) in ("points", "total", "limit")
            return label, (markup.without_struck(found[2])[0] if is_number else found[2]).strip()
    return "", ""


def _line(place: str, written: str, plain: str, lettered: bool, underlined: bool) -> TypedLine:
    """A line that has no label. `plain` is the `written` line without its markup."""
    kept, struck = markup.without_struck(plain)
    marker = _MARKER.match(kept)
    capital = _CAPITAL.match(kept) if lettered else None
    text = kept[capital.end() :].strip() if capital else without_bullet(kept)
    depth = len(plain) - len(plain.replace(">", " ").lstrip())
    if marker and marker["inner"]:
        depth += 1
    style: Literal["plain", "emphasis", "heading"] = "plain"
    if _HEADING.fullmatch(kept) or (underlined and not marker):
        style = "heading"
    elif markup.is_emphasised(written):
        style = "emphasis"
    return TypedLine(
        place=place,
        text=text,
        written=markup.without_tags(written),
        bullet=bool(capital or (marker and marker[0].strip("> \t"))),
        depth=depth,
        style=style,
        struck=tuple(struck),
    )
