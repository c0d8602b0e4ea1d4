"""One unit as people type it: `3 x Stormtroopers "Alpha" with carapace & hellguns (21 pts)`."""

import re
from itertools import pairwise

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Slot
from crusade_manager.core.lists import MAX_COUNT, UNIT_SLOTS
from crusade_manager.core.names import names_match, spelled_alike
from crusade_manager.exchange.naming import find_item, find_type, look_up
from crusade_manager.exchange.readings import Mention, UnitRow
from crusade_manager.exchange.text.gear_phrases import (
    FILLER,
    LABEL,
    LARGEST_GROUP,
    LONGEST_NAME,
    ends_as_plural,
    holders_of,
    items_in,
    known_start,
    marks_leader,
    with_items,
    with_squads,
)
from crusade_manager.exchange.text.phrases import (
    AMOUNT,
    ARROW,
    NUMBER,
    SQUAD,
    Phrase,
    counted_words,
    leading_count,
    phrases_of,
    prices_each,
)

_ABBREVIATED = re.compile(r"(?:\d{1,3}\s?[x×]?\s)?([^\W\d_]{3,20})\.(?!\w)")
_SQUADS_OF = re.compile(rf"^{SQUAD} of ", re.IGNORECASE)
MORE_FIGURES = re.compile(
    rf"[\s,]*(?:(?:\+|plus)\s?(?P<count>{NUMBER})(?: more)?|(?:and )?another)"
    r"(?=\s(?:with|w)\b|(?<=more)$)",
    re.IGNORECASE,
)
"""Words that add figures of the type before them: "+1 with...", "and another with..."."""
_JOINER = re.compile(r"[+&]|\b(?:and|plus)\b")
_PAIR = 2
_AROUND_NAME = " \t*_|:=-–—"


def read_unit_line(line: str, catalogue: Catalogue) -> UnitRow:
    """The unit on a line. If no type is known, its first phrase stands as the type."""
    row = _read(line, catalogue)
    short = None if has_type(row, catalogue) else _ABBREVIATED.match(line)
    if not short:
        return row
    names = {name for name in catalogue.spellings("type").values() if " " not in name}
    meant = [name for name in names if name.lower().startswith(short[1].lower())]
    if len(meant) != 1:
        return row
    row = _read(line[: short.start(1)] + meant[0] + line[short.end() :], catalogue)
    return row.with_doubt(f'Took "{short[1]}." as short for {meant[0]}.')


def _read(line: str, catalogue: Catalogue) -> UnitRow:
    phrases, prices = phrases_of(line, catalogue)
    row = UnitRow(type=Mention(""), stated=max(prices, default=None), priced_each=prices_each(line))
    if len(phrases) > 1 and marks_leader(phrases[0]):
        row, phrases = replace(row, leader=True), phrases[1:]
    if len(phrases) > 1 and not phrases[0].quoted and re.fullmatch(r"\d{0,6}", phrases[0].text):
        first = phrases.pop(0)
        row = row.with_count(int(first.text) if first.words else first.count or 0)
    if not phrases:
        return replace(row, type=Mention(line.strip()))
    row, rest = _with_head(row, line, phrases, catalogue)
    leftover = "" if phrases[0].quoted else row.name
    row, rest = _with_labels(row, rest, catalogue)
    row, rest = _with_final_count(row, rest, catalogue)
    row = with_items(row, rest, catalogue)
    if leftover and _is_doubtful_name(row, line.partition(row.type.text)[0], catalogue):
        return row.with_doubt(f'Took "{leftover}" as a name, not as a figure or as gear.')
    return row


def _is_doubtful_name(row: UnitRow, before_type: str, catalogue: Catalogue) -> bool:
    """Whether the name before a type is that of several figures, or may be more than a name."""
    several = row.type.count > 1 or is_plural(row.type.text, catalogue)
    has_number = re.search(rf"\d|\b{NUMBER}", row.name, re.IGNORECASE)
    is_joined = _JOINER.search(before_type)
    return bool(several or has_number or is_joined or find_item(catalogue, row.name))


def _with_final_count(
    row: UnitRow, phrases: list[Phrase], catalogue: Catalogue
) -> tuple[UnitRow, list[Phrase]]:
    """The row with an "x3" at the end of its line, if that counts figures, and the other phrases.

    Beside an item it does so after a plural, or if it is too many for one nameless figure.
    """
    if row.type.counted or not phrases:
        return row, phrases
    *others, last = phrases
    count = last.count
    if count is None or (last.words and not last.count_follows):
        return row, phrases
    if not last.words and not (others and (not last.before or last.before.endswith("("))):
        return row.with_count(count), others
    rest = [*others, replace(last, count=None, count_follows=False)] if last.words else others
    if count < 2 or any(p.count is not None or re.match(r"\d+ ", p.text) for p in rest):
        return row, phrases
    item = find_item(catalogue, rest[-1].text)
    kind = catalogue.kind_of(item) if item else None
    many = count > _PAIR and not row.name and not row.leader and (not kind or kind.slot == "gear")
    if many or may_be_plural(row.type.text, catalogue) or (kind and kind.key == "armour"):
        doubt = f"Took the x{count} at the end as the number of figures."
        return row.with_count(count).with_doubt(doubt), rest
    return row, phrases


def may_be_plural(text: str, catalogue: Catalogue) -> bool:
    """Whether a type is written with a plural's ending that is not part of its proper name."""
    troop = find_type(catalogue, text)
    proper = (troop.name.lower(), troop.id) if troop else ()
    return ends_as_plural(text) and text.lower() not in proper


def resembles(text: str, catalogue: Catalogue, *slots: Slot) -> bool:
    """Whether `text` looks like a misspelling of a known name."""
    from rapidfuzz import fuzz, process

    known = list(catalogue.spellings(*slots))
    found = process.extractOne(text, known, scorer=fuzz.ratio, processor=str.lower, score_cutoff=82)
    return found is not None


def _counted_type(phrase: Phrase, catalogue: Catalogue) -> tuple[list[int], list[str]]:
    """The numbers before a type, of which "2 squads of 3 Guards" has two, and the other words."""
    count, words = counted_words(phrase, catalogue, "type")
    numbers = [] if count is None else [count]
    size, rest = leading_count(_SQUADS_OF.sub("", " ".join(words)).split())
    if size is None or phrase.quoted or known_start(words, catalogue, "type"):
        return numbers, words
    return [*numbers, size], rest


def _with_numbers(row: UnitRow, numbers: list[int]) -> UnitRow:
    """The row with the count that `_counted_type` found, if it found one."""
    if len(numbers) > 1:
        return with_squads(row, *numbers)
    return row.with_count(numbers[0]) if numbers else row


def _type_position(phrases: list[Phrase], catalogue: Catalogue) -> int:
    """Which phrase holds the type: the first, unless a name comes before it."""
    first = _counted_type(phrases[0], catalogue)[1]
    quoted_name = phrases[0].quoted and phrases[1:] and phrases[1].before != ":"
    if find_type(catalogue, " ".join(first)) and not quoted_name:
        return 0
    for position, phrase in enumerate(phrases[1:LONGEST_NAME], 1):
        words = _counted_type(phrase, catalogue)[1]
        length = known_start(words, catalogue, "type")
        is_item = length < len(words) and find_item(catalogue, " ".join(words))
        nickname = phrase.quoted and not phrase.before
        if (is_item and not nickname) or (phrase.quoted and phrases[0].quoted):
            break
        if length and not phrase.quoted and not marks_leader(phrase):
            among_gear = phrase.before in (",", "and", "&", "+", "with")
            if among_gear and (position > 1 or known_start(first, catalogue, "type")):
                return 0
            return position
    return 0


def _with_head(
    row: UnitRow, line: str, phrases: list[Phrase], catalogue: Catalogue
) -> tuple[UnitRow, list[Phrase]]:
    """The row with its type, its count and any name before or beside it, and the other phrases."""
    position = _type_position(phrases, catalogue)
    head, rest = phrases[position], phrases[position + 1 :]
    if position:
        numbers, words = _counted_type(phrases[0], catalogue)
        name = line[phrases[0].start : head.start].strip(_AROUND_NAME)
        bare = position == 1 and (phrases[0].quoted or numbers)
        row = _with_numbers(replace(row, name=" ".join(words) if bare else name), numbers)
    numbers, words = _counted_type(head, catalogue)
    whole = find_type(catalogue, " ".join(words))
    if "the" in (lower := [word.lower() for word in words])[1:] and not whole:
        split = lower.index("the", 1)
        if not row.name and known_start(words[split:], catalogue, "type"):
            row, words = replace(row, name=" ".join(words[:split])), words[split + 1 :]
    if not known_start(words, catalogue, "type"):
        is_option = look_up(catalogue, " ".join(words[:1]), "options")
        if is_option and known_start(words[1:], catalogue, "type"):
            row, words = replace(row, options=(words[0],)), words[1:]
    length = known_start(words, catalogue, "type")
    if not length or _is_other_type(words, length, catalogue):
        # The type is unknown, but known gear may follow it with no mark between.
        ends = range(max(1, len(words) - LONGEST_NAME), len(words))
        gear = (n for n in ends if find_item(catalogue, " ".join(words[n:])))
        length = next(gear, len(words))
    if words[length:] and head.count_follows:
        rest = [Phrase("", words[length:], count=numbers.pop(0), count_follows=True), *rest]
    elif words[length:]:
        rest = [Phrase("", words[length:]), *rest]
    row = replace(row, type=replace(row.type, text=" ".join(words[:length])))
    return _with_numbers(row, numbers), rest


def _is_other_type(words: list[str], length: int, catalogue: Catalogue) -> bool:
    """Whether an extra type's loose alias only begins another's name, as in "Sister of Silence"."""
    start = " ".join(words[:length])
    troop = find_type(catalogue, start)
    is_loose = troop is not None and troop.is_extra and not names_match(troop.name, start)
    return is_loose and [word.lower() for word in words[length : length + 1]] == ["of"]


def _with_labels(
    row: UnitRow, phrases: list[Phrase], catalogue: Catalogue
) -> tuple[UnitRow, list[Phrase]]:
    """The row with the name, count and leader's mark that follow its type, and the rest."""
    while phrases:
        phrase, after = phrases[0], phrases[1].before if phrases[1:] else ""
        number = re.fullmatch(r"\d{1,2}", phrase.text) and not phrase.quoted
        no_name = not phrase.words or re.fullmatch(AMOUNT, phrase.text)
        counted = row.type.counted
        if holders_of(phrase, after, row.type) and (counted or phrase.before):
            break
        if marks_leader(phrase):
            row = replace(row, leader=True)
        elif not counted and phrase.count is not None and no_name:
            row = row.with_count(phrase.count)
        elif not counted and number and 0 < int(phrase.text) <= LARGEST_GROUP:
            doubt = f"Took {int(phrase.text)} as the number of figures, not as a price."
            row = row.with_count(int(phrase.text)).with_doubt(doubt)
        elif not row.name and _is_name(phrase, after, catalogue):
            row = replace(row, name=phrase.text)
            if phrase.count is not None and not counted:
                row = row.with_count(phrase.count)
            elif phrase.count is not None:
                row = with_squads(row, row.type.count, phrase.count)
            if not phrase.quoted and not phrase.before.endswith(("called", "named")):
                row = row.with_doubt(f'Took "{phrase.text}" as the figure\'s name.')
        else:
            break
        phrases = phrases[1:]
    return row, phrases


def _is_name(phrase: Phrase, after: str, catalogue: Catalogue) -> bool:
    """Whether the phrase after a type is the figure's name. `after` is the mark that follows."""
    if phrase.before.endswith(("called", "named")):
        return True
    if phrase.quoted:
        return phrase.before in ("", "(", ",", "-", "–", ARROW)
    beside = not phrase.before or (phrase.before == "(" and after.startswith("):"))
    if LABEL.fullmatch(phrase.text):
        return False
    if not beside or not phrase.words or re.fullmatch(AMOUNT, phrase.words[0]):
        return False
    starts = (phrase.words[n:] for n in range(min(len(phrase.words), LONGEST_NAME)))
    if any(known_start(words, catalogue, *UNIT_SLOTS, "options") for words in starts):
        return False
    return not FILLER.match(phrase.text) and not resembles(phrase.text, catalogue, *UNIT_SLOTS)


def has_type(row: UnitRow, catalogue: Catalogue) -> bool:
    return find_type(catalogue, row.type.text) is not None


def is_equipped(row: UnitRow, catalogue: Catalogue) -> bool:
    """Whether a row names any known item."""
    return any(find_item(catalogue, item.text) for item in row.items)


def is_plural(text: str, catalogue: Catalogue) -> bool:
    """Whether `text` is a known type, in the plural. "Arbites" is a type's own name."""
    troop = find_type(catalogue, text)
    if troop is None or not ends_as_plural(text):
        return False
    return not any(spelled_alike(text, name) for name in (troop.id, troop.name, *troop.aliases))


def with_gear_line(row: UnitRow, line: str, catalogue: Catalogue) -> UnitRow:
    """`row` with what a line of gear under it adds. The prices there are the items'."""
    return replace(with_items(row, phrases_of(line, catalogue)[0], catalogue), stated=row.stated)


def is_gear_line(line: str, catalogue: Catalogue) -> bool:
    """Whether a line goes on with the unit above: with known gear, a label, a count or "leader"."""
    phrases = phrases_of(line, catalogue)[0]
    row = with_items(UnitRow(type=Mention("", MAX_COUNT)), phrases, catalogue)
    if row.items and find_item(catalogue, row.items[0].text):
        return True
    if phrases[1:] and not phrases[0].quoted and LABEL.fullmatch(phrases[0].text):
        return True
    return not row.items and (row.leader or row.type.count != MAX_COUNT)


def starts_unit(line: str, catalogue: Catalogue) -> bool:
    """Whether a line has a type that is not just the start of a name such as "Scout Armour"."""
    return is_unit(read_unit_line(line, catalogue), line, catalogue)


def is_unit(row: UnitRow, line: str, catalogue: Catalogue) -> bool:
    """Whether a line that has been read as `row` starts a unit: see `starts_unit`."""
    if not has_type(row, catalogue):
        return False
    if f"{row.type.text} " not in " ".join(line.split()):
        return True
    as_gear = items_in(line, catalogue)
    longer = as_gear and as_gear[0].text.startswith(f"{row.type.text} ") and '"' not in line
    return not (longer and catalogue.find(as_gear[0].text, *UNIT_SLOTS))


def unit_texts(line: str, catalogue: Catalogue) -> list[str]:
    """A line cut before each further unit: at a semicolon, a type with a count, or "+ 1 with"."""
    parts = line.split(";")
    if parts[1:] and '"' not in line and all(starts_unit(part, catalogue) for part in parts):
        return parts
    starts, is_shared_out = [0], False
    for phrase in phrases_of(line, catalogue)[0][1:]:
        before = line[starts[-1] : phrase.start]
        numbers, words = _counted_type(phrase, catalogue)
        name = " ".join(words)
        is_type = find_type(catalogue, name) and not find_item(catalogue, name)
        is_counted_type = any(numbers) and is_type and not phrase.quoted
        is_joined = _JOINER.search(phrase.before)
        adds_figures = not is_shared_out and MORE_FIGURES.match(line, phrase.start)
        if adds_figures or (is_counted_type and (is_joined or starts_unit(before, catalogue))):
            starts.append(phrase.start)
        elif numbers or re.fullmatch(NUMBER, name, re.IGNORECASE):
            is_shared_out = True  # "5 Guards: 4 with... + 1 with..." is five figures.
    return [line[start:end] for start, end in pairwise([*starts, len(line)])]
