"""One line of an import: how each of its names was matched, and what is to be said of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry, Slot
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import UNIT_SLOTS, Unit
from crusade_manager.core.names import keys_of, names_match
from crusade_manager.core.words import listed, times
from crusade_manager.exchange.naming import look_up
from crusade_manager.exchange.readings import Mention, Remark, UnitRow
from crusade_manager.exchange.review.usual_kit import missing_choices, missing_kit

MatchKind = Literal[
    "exact", "alias", "closest", "chosen", "skipped", "not-gear", "barred", "unknown"
]
"""A "barred" item is known, but the type that was found for a roster's model cannot have it."""
_LEFT_OUT: dict[MatchKind, str] = {
    "skipped": "Left out",
    "not-gear": "Left out, as not gear",
    "barred": "Left out, as its type cannot carry it",
}
SKIP = ""
LineKey = tuple[str, int]
"""A line's words, and how many lines above it have the same. It outlasts edits to other lines."""


class ReviewChoices(Struct, frozen=True, kw_only=True):
    """What the player has decided about an import."""

    game: str = ""
    faction: str = ""
    fixes: Mapping[str, Mapping[str, str]] = {}
    """For each game, the id that was chosen for each `Match.key`, or SKIP."""
    skipped: frozenset[LineKey] = frozenset()
    kits: Mapping[LineKey, bool] = {}
    """Whether a line takes its usual kit. Unless it is here, only a roster's does."""
    as_miniatures: bool = False


class Match(Struct, frozen=True):
    """A name as it was written, and the entry that it stands for."""

    text: str
    count: int
    is_type: bool
    how: MatchKind
    entry: str = ""
    proper: bool = False
    """The text is an entry's own name, whatever the player has chosen for it."""

    @property
    def key(self) -> str:
        """The key under which a fix for this name is kept. It is the same for every spelling.

        A fix for an unknown name lapses once a pack has an entry by that name.
        """
        kind = "type" if self.is_type else "item"
        return f"{'proper ' if self.proper else ''}{kind}{keys_of(self.text)[0]}"

    @property
    def slots(self) -> tuple[Slot, ...]:
        return ("type",) if self.is_type else UNIT_SLOTS


class DraftLine(Struct, frozen=True):
    """One unit of an import, with the match for its type and for each of its items."""

    key: LineKey
    row: UnitRow
    type: Match
    items: tuple[Match, ...]
    price: int | None = None
    """The real price of one. None if the line gives no unit."""
    kit: tuple[Entry, ...] = ()
    """Its type's usual armour or weapons, where none was written."""
    has_kit: bool = False
    """That kit is in the unit and its price."""
    mispricing: str = ""
    """What it really costs, such as "105 in all (21 each)", if another price is stated."""

    @property
    def stands_in(self) -> bool:
        """Whether its type only holds the place of a model, until the player chooses one."""
        return self.row.stands_in and self.type.how not in ("chosen", "skipped")

    @property
    def matches(self) -> tuple[Match, ...]:
        """The matches that matter: a skipped line's items do not."""
        return (self.type,) if self.type.how == "skipped" else (self.type, *self.items)

    @property
    def is_matched(self) -> bool:
        return all(match.how != "unknown" for match in self.matches)


def matched_lines(
    rows: Sequence[UnitRow], edition: Edition, catalogue: Catalogue, choices: ReviewChoices
) -> Iterator[DraftLine]:
    """Each row with its names matched to entries, as far as the catalogue and the choices allow."""
    fixes = choices.fixes.get(edition.game.id, {})
    seen: Counter[str] = Counter()
    for row in rows:
        key = row.source, seen[row.source]
        seen[row.source] += 1
        items = tuple(_match(item, False, catalogue, fixes) for item in row.items)
        troop = _match(row.type, True, catalogue, fixes)
        if key in choices.skipped:
            troop = replace(troop, how="skipped", entry="")
        yield DraftLine(key, row, troop, items)


def with_usual_kit(
    line: DraftLine, is_roster: bool, choices: ReviewChoices, edition: Edition, catalogue: Catalogue
) -> DraftLine:
    """The line with the kit that it lacks.

    A roster lacks only armour and powers, which it leaves unsaid, and weapons that were barred.
    """
    held = [item.entry for item in line.items if item.entry]
    if not line.type.entry or not (is_roster or line.is_matched):
        return line  # A name that is still unknown may be that very kit.
    if is_roster and all(item.how != "barred" for item in line.items):
        kit = missing_choices(edition, line.type.entry, held)
    else:
        kinds = [catalogue.kind_of(catalogue[entry_id]) for entry_id in held]
        kit = missing_kit(edition, line.type.entry, [k.key for k in kinds if k.slot == "gear"])
    if is_roster and not choices.as_miniatures:
        powers = tuple(i for i in held if catalogue.kind_of(catalogue[i]).slot == "powers")
        needed = edition.rules.needed_powers(catalogue, Unit(type=line.type.entry, powers=powers))
        kit += (catalogue[power] for power in needed[:1])
    ruled_out = [look_up(catalogue, name, "gear") for name in line.row.ruled_out]
    kit = [entry for entry in kit if entry not in ruled_out]
    taken = choices.kits.get(line.key, is_roster)
    return replace(line, kit=tuple(kit), has_kit=taken) if kit else line


def with_prices_checked(lines: Sequence[DraftLine]) -> Iterator[DraftLine]:
    """The priced lines, each with its `mispricing` if its stated price is wrong."""
    for position, line in enumerate(lines):
        others = takewhile(lambda below: below.row.split_off, islice(lines, position + 1, None))
        parts = [line] if line.row.priced_each or line.row.split_off else [line, *others]
        stated, each = line.row.stated, line.price
        prices = [p.price * p.type.count for p in parts if p.price is not None and p.is_matched]
        total = sum(prices)
        if stated is None or each is None or len(prices) < len(parts) or stated in (each, total):
            yield line
        elif len(parts) > 1:
            yield replace(line, mispricing=f"{total} in all")
        elif line.type.count == 1:
            yield replace(line, mispricing=str(each))
        elif line.row.priced_each or abs(stated - each) < abs(stated - total):
            yield replace(line, mispricing=f"{each} each ({total} in all)")
        else:
            yield replace(line, mispricing=f"{total} in all ({each} each)")


def _match(
    mention: Mention, is_type: bool, catalogue: Catalogue, fixes: Mapping[str, str]
) -> Match:
    """A name matched by the player's fix or, if there is none, by the catalogue."""
    match = Match(mention.text, mention.count, is_type, "unknown")
    entry = look_up(catalogue, mention.text, *(match.slots if mention.gear else ("gear",)))
    if entry and mention.closest and names_match(catalogue[mention.closest].name, mention.text):
        entry = catalogue[mention.closest]  # Another army has a namesake.
    if entry and mention.closest in ("", entry.id):
        proper = mention.text == entry.id or names_match(entry.name, mention.text)
        match = replace(match, how="exact" if proper else "alias", entry=entry.id, proper=proper)
    elif mention.closest:
        match = replace(match, how="closest", entry=mention.closest)
    elif not mention.gear:
        match = replace(match, how="not-gear")
    fix = fixes.get(match.key)
    if fix == SKIP or mention.count == 0:
        return replace(match, how="skipped", entry="")
    if fix and catalogue.with_id(fix, *match.slots):
        return replace(match, how="chosen", entry=fix)
    return match


def line_remarks(line: DraftLine, catalogue: Catalogue) -> Iterator[Remark]:
    """The remarks on how a line was read, what was left out or added, and its price."""
    place = line.row.place
    yield from (Remark("wording", doubt, place) for doubt in line.row.doubts)
    for match in line.matches:
        if match.is_type and line.stands_in:
            message = f'{catalogue[match.entry].name} stands in for "{match.text}".'
            yield Remark("stand-in", message, place)
        elif match.how == "closest":
            message = f'Took "{match.text}" as {catalogue[match.entry].name}, the closest match.'
            yield Remark("closest", message, place)
    for how, why in _LEFT_OUT.items():
        if names := [times(m.count, m.text) for m in line.matches if m.how == how]:
            yield Remark(how, f"{why}: {', '.join(names)}.", place)
    if line.has_kit:
        message = f"Added its usual kit: {listed(entry.name for entry in line.kit)}."
        yield Remark("usual-kit", message, place)
    if line.mispricing:
        name = line.row.name or catalogue[line.type.entry].name
        message = f"{name} is stated at {line.row.stated}, but costs {line.mispricing}."
        yield Remark("price-differs", message, place)
