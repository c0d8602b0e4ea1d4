"""A list as text: as the app writes it for a forum, or as people type it."""

import re
from functools import partial

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_UNITS, UNIT_SLOTS
from crusade_manager.core.names import words_of
from crusade_manager.exchange.facts import (
    LIST_LABELS,
    UNIT_LABELS,
    carried_by,
    read_list_fact,
    read_title,
    with_unit_fact,
)
from crusade_manager.exchange.naming import look_up, naming_catalogue, unquoted
from crusade_manager.exchange.phrases import phrases_of, without_bullet, without_tags
from crusade_manager.exchange.readings import Mention, Reading, Remark, Row, Source
from crusade_manager.exchange.unit_lines import read_unit_line, resembles, with_items

MAX_LINES = 10 * MAX_UNITS
MAX_UNIT_LINE = 70_000
_LABELLED = re.compile(r"[\s>*_•+-]{0,20}([A-Za-z][A-Za-z ]{2,20}?)[*_ ]{0,4}[:=\t](?:\*\*)?(.*)")
_TOTAL = re.compile(r"[\W_]{0,20}(?:grand )?(total|limit)(?: points| cost)?\W{1,20}(\d.*)", re.I)
_HEADING = re.compile(r"\s*(?:#|\+\+|==).*|[^:,]*:[\s*]*")

Line = tuple[str, str, str]
"""A line's place, its label if it has one, and the rest of it."""


def text_source(text: str, editions: Editions, untitled: str) -> Source:
    numbered = enumerate(text.split("\n"), 1)
    lines = [_labelled(f"line {number}", line) for number, line in numbered if line.strip()]
    lines = [line for line in lines if line[1] or re.search(r'[^\W_]|"', line[2])]
    if not lines:
        raise Refusal("there is no list here: it is empty")
    if len(lines) > MAX_LINES:
        raise Refusal(f"too long for a list: the limit is {MAX_LINES:,} lines")
    return Source(read=partial(_read, lines), untitled=untitled, game=_named_game(lines, editions))


def is_plain_line(line: str) -> bool:
    """Whether a line has words, and nothing that would be read as a label or as markup."""
    return line.isprintable() and any(map(str.isalnum, line)) and _labelled("", line)[2] == line


def _labelled(place: str, line: str) -> Line:
    for form in (line, without_tags(line)):
        found = _LABELLED.fullmatch(form) or _TOTAL.fullmatch(form)
        label = " ".join(found[1].lower().split()) if found else ""
        if found and (label in LIST_LABELS or label in UNIT_LABELS):
            return place, label, found[2].strip()
    return place, "", without_tags(line)


def _named_game(lines: list[Line], editions: Editions) -> str:
    for place, label, value in lines:
        if LIST_LABELS.get(label) == "game":
            with at(place):
                return editions.named(unquoted(value)).game.id
    # The longest name first, in case one game's name holds another's.
    games = sorted(editions.games.values(), key=lambda game: -len(game.name))
    for _, _, value in lines[:2]:
        for game in games:
            if " ".join(words_of(game.name)) in " ".join(words_of(value[:300])):
                return game.id
    return ""


def _read(lines: list[Line], edition: Edition) -> Reading:
    custom = [(place, value) for place, label, value in lines if label == "custom"]
    reading = Reading(carried=carried_by(custom, edition))
    catalogue = naming_catalogue(edition, reading.carried)
    depth = 0
    for position, (place, label, line) in enumerate(lines):
        with at(place):
            if label in UNIT_LABELS and reading.rows:
                reading.rows[-1] = with_unit_fact(reading.rows[-1], UNIT_LABELS[label], line)
            elif label in LIST_LABELS:
                read_list_fact(reading, LIST_LABELS[label], line, catalogue)
            elif label:
                raise Refusal(f'"{label}" belongs under a unit')
            elif len(line) > MAX_UNIT_LINE:
                raise Refusal(f"a unit's line is at most {MAX_UNIT_LINE:,} characters long")
            elif position == 0 and _is_title(lines, catalogue):
                reading.name = read_title(reading, line, edition, catalogue)
            elif _read_line(reading, place, line, _depth(line) > depth, edition, catalogue):
                depth = _depth(line)
        if len(reading.rows) > MAX_UNITS:
            raise Refusal(f"a list holds at most {MAX_UNITS:,} units")
    return reading


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _has_type(row: Row, catalogue: Catalogue) -> bool:
    return look_up(catalogue, row.type.text, "type") is not None


def _as_gear(line: str, row: Row, catalogue: Catalogue) -> Row:
    """`row` with what a line of gear under it adds. The prices there are the items'."""
    return replace(with_items(row, phrases_of(line, catalogue)[0], catalogue), stated=row.stated)


def _is_gear(line: str, catalogue: Catalogue) -> bool:
    row = _as_gear(line, Row(type=Mention("")), catalogue)
    return bool(look_up(catalogue, row.items[0].text, *UNIT_SLOTS)) if row.items else row.leader


def _is_title(lines: list[Line], catalogue: Catalogue) -> bool:
    """Whether the first line is a title, and not a unit with or without a slip in it."""
    first = lines[0][2]
    _, label, second = lines[1] if len(lines) > 1 else ("", "", "")
    if LIST_LABELS.get(label) == "game":
        return True
    line, bullet = without_bullet(first)
    row = read_unit_line(line, catalogue)
    if any(look_up(catalogue, item.text, *UNIT_SLOTS) for item in row.items):
        return False
    if _HEADING.fullmatch(first) and not _is_gear(second, catalogue):
        return True
    if bullet or row.type.count > 1 or not second or _is_gear(second, catalogue):
        return False
    if _has_type(row, catalogue):
        named_for_its_leader = re.search(r"['’]s\b|\b(?:retinue|warband|force|list)\b", line, re.I)
        return bool(named_for_its_leader or catalogue.find(row.type.text, "faction"))
    return bool(catalogue.find(row.type.text, "faction")) or not resembles(
        row.type.text, catalogue, "type"
    )


def _read_line(
    reading: Reading, place: str, typed: str, deeper: bool, edition: Edition, catalogue: Catalogue
) -> bool:
    """Add a line to the reading. True if it starts a unit."""
    line = without_bullet(typed)[0]
    row = read_unit_line(line, catalogue)
    # "Assassin's Blade" begins with a type, but is gear.
    leftover = any(not look_up(catalogue, item.text, *UNIT_SLOTS) for item in row.items[:1])
    is_unit = _has_type(row, catalogue) and not (
        (leftover or row.name) and _is_gear(line, catalogue) and reading.rows
    )
    if not is_unit:
        if not read_title(Reading(), typed, edition, catalogue):
            read_title(reading, typed, edition, catalogue)
            return False
        equipped = any(look_up(catalogue, item.text, *UNIT_SLOTS) for item in row.items)
        if reading.rows and (_is_gear(line, catalogue) or (deeper and not equipped)):
            above = reading.rows[-1]
            source = f"{above.source} / {line}"[: fields.MAX_TEXT]
            reading.rows[-1] = replace(_as_gear(line, above, catalogue), source=source)
            return False
        if _HEADING.fullmatch(typed) and not equipped:
            reading.remarks.append(Remark("heading", f'Took "{line[:80]}" as a heading.', place))
            return False
    parts = [read_unit_line(part, catalogue) for part in line.split(";") if ";" in line]
    several = parts and '"' not in line and all(_has_type(part, catalogue) for part in parts)
    reading.rows += [replace(r, place=place, source=line) for r in (parts if several else [row])]
    return True
