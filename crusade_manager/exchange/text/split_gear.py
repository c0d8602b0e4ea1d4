"""Gear that is split among a unit's figures: "3 Stormtroopers: 2 Hellguns, 1 Flamethrower"."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.core.words import listed
from crusade_manager.exchange.naming import find_item, item_kind, look_up
from crusade_manager.exchange.readings import THE_REST, Mention, UnitRow
from crusade_manager.exchange.text.unit_lines import is_plural, may_be_plural

Kit = tuple[Mention, ...]


def split_gear(row: UnitRow, catalogue: Catalogue) -> list[UnitRow]:
    """The row as one row for each kit among its figures, with a doubt that says who has what.

    Call it once, when the row has its count and all its items. An item with no number is every
    figure's. So is any number in a row that is priced for each figure, as the app's own files are.
    """
    row = _with_implied_count(row, catalogue)
    row = replace(row, ruled_out=tuple(name for item in row.items for name in item.rules_out))
    figures = row.type.count
    if max(row.groups, default=0) > figures > 0:
        raise Refusal(f"gear is given for {max(row.groups)} figures, but there are only {figures}")
    counted = [item for item in row.items if item.counted]
    for_each = not counted or (row.priced_each and all(item.count > 1 for item in counted))
    whole = replace(row, items=_allowed(row.items, catalogue))
    if 1 < figures <= MAX_COUNT and _may_be_for_each_or_shared(row, catalogue):
        return [whole.with_doubt(f"Gave each of the {figures} figures {_worded(whole.items)}.")]
    if not 1 < figures <= MAX_COUNT or (for_each and not row.groups):
        return [whole]
    kits = [(len(list(alike)), kit) for kit, alike in groupby(_dealt(row, catalogue))]
    said = "; ".join(f"{count} with {_worded(kit)}" for count, kit in kits)
    names = iter(row.members)
    first, *others = (
        replace(row.with_count(n), items=kit, groups=(), members=tuple(islice(names, n)))
        for n, kit in kits
    )
    stated = row.stated if row.priced_each else None
    return [
        first.with_doubt(f"Shared the gear among the {figures} figures: {said}."),
        *(replace(part, leader=False, doubts=(), stated=stated, split_off=True) for part in others),
    ]


def _with_implied_count(row: UnitRow, catalogue: Catalogue) -> UnitRow:
    """A row with no number of figures, with the number that its groups or its gear imply."""
    if row.type.counted or row.type.count > 1:
        return row
    if row.groups:
        return row.with_count(sum(1 if size == THE_REST else size for size in row.groups))
    gear = [item for item in row.items if item.counted and _is_gear(item, catalogue)]
    totals: Counter[str] = Counter()
    for item in gear:
        totals[item_kind(catalogue, item.text)] += item.count
    figures = max(totals.values(), default=1)
    if figures > 1 and may_be_plural(row.type.text, catalogue):
        doubt = f'"{row.type.text}" has no number. Its gear makes it {figures} figures.'
        return row.with_count(figures).with_doubt(doubt)
    if is_plural(row.type.text, catalogue):
        return row.with_doubt(f'"{row.type.text}" has no number, so it is one figure.')
    # A price beside the row is checked, which shows up a count that was misread.
    doubtful = [i for i in gear if i.count > 1 and (i.count_follows or row.stated is None)]
    return row.with_doubt(f"Gave {_worded(doubtful)} to one figure.") if doubtful else row


def _may_be_for_each_or_shared(row: UnitRow, catalogue: Catalogue) -> bool:
    """Whether gear that is taken as each figure's could have been meant to be shared out.

    So it is with "1x Mesh, 1x Sword", and with "Hellgun, Hellgun, Flamer" for three figures.
    """
    kinds = Counter(item_kind(catalogue, item.text) for item in row.items)
    if not row.groups and not any(item.counted for item in row.items):
        return not row.priced_each and kinds["weapon"] == row.type.count > 2
    one_of_each = all(item.counted and item.count == 1 for item in row.items)
    return one_of_each and not row.groups and kinds["armour"] == 1 < len(kinds)


def _is_gear(item: Mention, catalogue: Catalogue) -> bool:
    return look_up(catalogue, item.text, "powers", "abilities") is None


def _allowed(kit: Sequence[Mention], catalogue: Catalogue) -> Kit:
    """One figure's items, without those that its items rule out."""
    names = (name for item in kit for name in item.rules_out)
    out = [entry for name in names if (entry := find_item(catalogue, name))]
    return tuple(
        replace(item, rules_out=())
        for item in kit
        if not out or find_item(catalogue, item.text) not in out
    )


def _dealt(row: UnitRow, catalogue: Catalogue) -> list[Kit]:
    """Each figure's kit. Counted items of one kind are dealt round the figures in turn."""
    figures = row.type.count
    kits: list[list[Mention]] = [[] for _ in range(figures)]
    members = _members(row)
    dealt: Counter[str] = Counter()
    for item in row.items:
        if item.counted and item.count:
            kind = item_kind(catalogue, item.text)
            each, spare = divmod(item.count, figures)
            for position, kit in enumerate(kits):
                count = each + 1 if (position - dealt[kind]) % figures < spare else each
                if count:
                    kit.append(replace(item, count=count, counted=False))
            dealt[kind] += item.count
        else:
            for position in members[item.group]:
                kits[position].append(replace(item, group=0))
    return [_allowed(kit, catalogue) for kit in kits]


def _members(row: UnitRow) -> list[list[int]]:
    """The positions of all the figures, and then of those in each group."""
    figures, taken = row.type.count, 0
    rest = figures - sum(size for size in row.groups if size != THE_REST)
    if THE_REST in row.groups and rest < 1:
        raise Refusal(f'gear is given for "the rest", but all {figures} figures have theirs')
    members = [list(range(figures))]
    for said in row.groups:
        size = rest if said == THE_REST else said
        members.append([(taken + n) % figures for n in range(size)])
        taken += size
    return members


def _worded(kit: Sequence[Mention]) -> str:
    names = [item.text if item.count == 1 else f"{item.count} x {item.text}" for item in kit]
    return listed(names) if names else "nothing"
