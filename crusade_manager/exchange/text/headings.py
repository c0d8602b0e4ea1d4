"""The lines of a typed list that are no unit: its title, its headings and its writer's comments."""

import re
from itertools import takewhile

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import at
from crusade_manager.core.words import counted
from crusade_manager.exchange.naming import find_type
from crusade_manager.exchange.readings import Remark, UnitRow, heading_remark
from crusade_manager.exchange.text.gear_phrases import LABEL
from crusade_manager.exchange.text.labelled_values import LIST_LABELS
from crusade_manager.exchange.text.phrases import POINTS, SQUAD, phrases_of
from crusade_manager.exchange.text.typed_lines import TypedLine
from crusade_manager.exchange.text.unit_lines import (
    has_type,
    is_equipped,
    is_gear_line,
    is_plural,
    read_unit_line,
    resembles,
    starts_unit,
)

SECTION = (
    r"(?:hq|troops?|elites?|fast attack|heavy support|(?:dedicated )?transports?|vehicles"
    r"|characters?|heroes|henchmen|specialists|battleline|infantry|core|support|units?|type)"
)
_ONLY_NUMBERS = rf"(?:[\W\d_]|{POINTS}|x\b|models?|figures?){{0,60}}"
_SECTION = re.compile(rf"\W{{0,20}}(?:{SECTION}|leaders|retinue){_ONLY_NUMBERS}", re.IGNORECASE)
_SUM = re.compile(
    rf"{_ONLY_NUMBERS}(?:sub-?total|remaining|left(?: over)?|spare|unspent|(?:model|figure) count"
    rf"|total (?:models|figures)|models|figures){_ONLY_NUMBERS}",
    re.IGNORECASE,
)
_GREETING = re.compile(r"\W{0,9}(?:hi|hello|hey|ok|okay|thanks|thank you|cheers|edit)\b", re.I)
_CHAT = re.compile(
    r"(?<![\w'’])(?:i(?:['’](?:m|ve|d|ll)| [a-z]+)|you|your|we|here['’]?s|here is|this is|what|any"
    r"|please|thanks|thoughts|advice|feedback|comments|c&c|lol)\b|\w \w+ \w+\?",
    re.IGNORECASE,
)
_VERB = re.compile(r"(?:is|are|was|were|will|would|should|might|(?:seem|feel|look)s?)\b")
_GROUP = re.compile(rf"{SQUAD}(?: \w+)?", re.IGNORECASE)
_NAMED_FOR_ITS_LEADER = re.compile(r"['’]s\b|\b(?:retinue|warband|force|list)\b", re.IGNORECASE)
_TITLE_BEFORE_UNIT = re.compile(
    rf'([^:"]{{0,80}}\b(?:list|retinue|warband|army|roster|force)(?: so far| is)?{_ONLY_NUMBERS}?)'
    r":\s+(.+)",
    re.IGNORECASE,
)
SMALLEST_LIST = 100
"""A number this large on the first line is the size of a list, not the price of a unit."""
_LONGEST_TITLE = 6
"""Conversation in more words than this is no title."""

UnitLine = tuple[TypedLine, UnitRow]


def game_follows(lines: list[TypedLine]) -> bool:
    """Whether the second line names the game, which makes the first the list's name."""
    return len(lines) > 1 and LIST_LABELS.get(lines[1].label) == "game"


def with_titles_apart(lines: list[TypedLine], catalogue: Catalogue) -> list[TypedLine]:
    """The lines, with each one like "My list: Inquisitor (Sword)" cut into a heading and a unit."""
    if game_follows(lines):
        return lines
    result = []
    for line in lines:
        text = f"{line.label.capitalize()}: {line.text}" if line.label == "list" else line.text
        may_hold_unit = not line.bullet and line.label in ("", "list") and ":" in text
        found = _TITLE_BEFORE_UNIT.fullmatch(text) if may_hold_unit else None
        with at(line.place):
            row = read_unit_line(found[2], catalogue) if found else None
        only_type = row and has_type(row, catalogue) and not (line.label or row.name or row.items)
        if found and row and (only_type or _is_plainly_unit(row, catalogue)):
            result.append(TypedLine(place=line.place, text=found[1], style="heading"))
            result.append(replace(line, text=found[2], label="", style="plain"))
        else:
            result.append(line)
    return result


def _is_plainly_unit(row: UnitRow, catalogue: Catalogue) -> bool:
    """Whether a row is more than a type's name within a title: it has gear or a count."""
    several = 1 < row.type.count < SMALLEST_LIST
    return has_type(row, catalogue) and (several or is_equipped(row, catalogue))


def title_position(lines: list[TypedLine], catalogue: Catalogue) -> int | None:
    """Which line is the title: the first, or the first after some words of introduction."""
    if game_follows(lines):
        return 0
    start = len(list(takewhile(lambda line: _introduces(line, catalogue), lines)))
    if start < len(lines) and _is_title(lines[start:], catalogue):
        return start
    first = lines[0].text
    chatty = _GREETING.match(first) or first.endswith("?") or len(first.split()) > _LONGEST_TITLE
    return 0 if start and not chatty and _is_title(lines, catalogue) else None


def _introduces(line: TypedLine, catalogue: Catalogue) -> bool:
    """Whether a line is conversation that may come before the title."""
    if line.label or line.style == "emphasis" or not _is_chat(line.text):
        return False
    row = read_unit_line(line.text, catalogue)
    return is_comment(line, row, [], catalogue)


def _is_title(lines: list[TypedLine], catalogue: Catalogue) -> bool:
    """Whether the first line is a title, and not a unit with or without a slip in it."""
    if len(lines) == 1 or lines[0].label or _SECTION.fullmatch(lines[0].text):
        return False
    first, second = lines[:2]
    if first.struck and starts_unit(first.struck[0], catalogue):
        return False
    text = first.text or " ".join(first.struck)
    row = read_unit_line(text, catalogue)
    typed, equipped = has_type(row, catalogue), is_equipped(row, catalogue)
    several = 1 < row.type.count < SMALLEST_LIST
    if _is_plainly_unit(row, catalogue):
        return False
    under = second.text.rstrip(": ")
    if not second.label and (LABEL.fullmatch(under) or is_gear_line(under, catalogue)):
        return False
    if first.style == "heading" or catalogue.find(row.type.text, "faction"):
        like_next = second.style == "heading" and _is_typed(second, catalogue)
        return not typed or not (first.bullet or like_next)
    if first.bullet or several:
        return False
    if typed:
        return bool(_NAMED_FOR_ITS_LEADER.search(text))
    lists_gear = equipped and len(phrases_of(text, catalogue)[0]) > 1
    if lists_gear and (row.stated or 0) < SMALLEST_LIST:
        return False
    return not resembles(row.type.text, catalogue, "type")


def _is_typed(line: TypedLine, catalogue: Catalogue) -> bool:
    """Whether a line names a known type."""
    return not line.label and has_type(read_unit_line(line.text, catalogue), catalogue)


def _is_chat(text: str) -> bool:
    return bool(_GREETING.match(text) or _CHAT.search(text[:500]))


def is_comment(line: TypedLine, row: UnitRow, above: list[UnitLine], catalogue: Catalogue) -> bool:
    """Whether a line is conversation. One that gives a count or gear may be a unit, and is not."""
    asks = line.text.endswith("?") and _CHAT.search(row.type.text)
    if line.bullet or row.type.count > 1 or (is_equipped(row, catalogue) and not asks):
        return False
    if not has_type(row, catalogue):
        return _is_chat(line.text) and not resembles(row.type.text, catalogue, "type")
    said_of_it = line.text.partition(row.type.text)[2].lstrip()
    return bool(_VERB.match(said_of_it)) and any(_alike(row, r, catalogue) for _, r in above)


def is_section(line: TypedLine) -> bool:
    """Whether a line is a usual heading, such as "HQ" or "Weapons", or a sum: "Subtotal 40"."""
    label = LABEL.fullmatch(line.text.rstrip(": ")) and line.text.lower() != "power"
    return bool(label or _SECTION.fullmatch(line.text) or _SUM.fullmatch(line.text))


def is_heading(
    line: TypedLine, row: UnitRow, below: TypedLine | None, catalogue: Catalogue
) -> bool:
    """Whether a line with no known type is set out as a heading."""
    if is_equipped(row, catalogue):
        return False
    if line.style == "heading":
        return True
    stands_out = line.style == "emphasis" and not line.bullet and row.type.count == 1
    if not stands_out or below is None or resembles(row.type.text, catalogue, "type"):
        return False
    return below.style != line.style and _is_typed(below, catalogue)


def remark_on_heading(line: TypedLine) -> Remark:
    return heading_remark(line.text[:80].strip("#+=: "), line.place)


def without_type_headings(
    units: list[UnitLine], catalogue: Catalogue
) -> tuple[list[UnitLine], list[Remark]]:
    """The units without lines that only head those below, as "Stormtroopers:" may."""
    units, kept, remarks = list(units), [], []
    for position, (line, row) in enumerate(units):
        members = _members_under(position, units, catalogue)
        figures = sum(units[n][1].type.count for n in members)
        if row.type.count == figures > 1:
            for n in members:
                below, member = units[n]
                units[n] = below, replace(member, items=(*row.items, *member.items))
            remarks.append(remark_on_heading(line))
        elif units[position + 1 :] and _heads(units[position], units[position + 1], catalogue):
            remarks.append(remark_on_heading(line))
        elif members and row.type.count > 1:
            doubt = f"Took the {counted(figures, 'figure')} under this line as more of them."
            kept.append((line, row.with_doubt(doubt)))
        else:
            kept.append((line, row))
    return kept, remarks


def _members_under(position: int, units: list[UnitLine], catalogue: Catalogue) -> list[int]:
    """The positions of the units of its own type that come straight under this one."""
    head, row = units[position]
    if row.groups or any(item.counted for item in row.items):
        return []

    def is_member(n: int) -> bool:
        line, member = units[n]
        under = line.depth > head.depth if row.items else _is_under(head, line)
        return under and _alike(row, member, catalogue)

    return list(takewhile(is_member, range(position + 1, len(units))))


def _is_under(head: TypedLine, line: TypedLine) -> bool:
    """Whether `line` is indented, bulleted or in plainer type, and `head` is not."""
    if line.depth != head.depth:
        return line.depth > head.depth
    if line.bullet != head.bullet:
        return line.bullet
    return head.style != "plain" and line.style != head.style


def _heads(unit: UnitLine, below: UnitLine, catalogue: Catalogue) -> bool:
    """Whether a type with no count and no gear is a heading for the unit below it."""
    line, row = unit
    if row.items or row.type.counted or row.type.count > 1:
        return False
    alike = _alike(row, below[1], catalogue)
    set_apart = line.style != "plain" and _is_under(line, below[0])
    if _GROUP.fullmatch(row.name) or (not row.name and is_plural(row.type.text, catalogue)):
        return alike or set_apart
    return alike and set_apart and not row.name


def _alike(first: UnitRow, second: UnitRow, catalogue: Catalogue) -> bool:
    """Whether two rows have the same known type."""
    troop = find_type(catalogue, first.type.text)
    return troop is not None and troop is find_type(catalogue, second.type.text)
