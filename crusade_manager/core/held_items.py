"""All that one unit has, item by item, with each item's share of its price."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.item_names import beside
from crusade_manager.core.lists import Unit
from crusade_manager.core.options import EntryOption, OptionGroup, Pick
from crusade_manager.core.prices import PriceLine


class HeldItem(Struct, frozen=True):
    """One thing that a unit has, or several alike."""

    option: EntryOption
    name: str
    """With the player's name for it, if there is one."""
    count: int
    lines: tuple[PriceLine, ...]
    """The lines of the unit's price that pay for it. None, if it comes with the type."""
    removal: Pick | None
    """What takes one away, unless the unit always has it."""

    @property
    def price(self) -> int:
        return sum(line.points for line in self.lines)


def held_items(
    unit: Unit,
    groups: Sequence[OptionGroup],
    standard: Sequence[EntryOption],
    lines: Sequence[PriceLine],
) -> list[HeldItem]:
    """What a unit has taken from its form's `groups`, and then its `standard` items."""
    taken = [(group, option) for group in groups for option in group.options if option.count]
    items: dict[str, HeldItem] = {}
    for group, option in (*taken, *((None, option) for option in standard)):
        if first := items.get(option.id):
            items[option.id] = replace(first, count=first.count + option.count)
            continue
        removal = None
        if group and group.slot != "options" and option.id in unit.slot(group.slot):
            removal = Pick(group, option, option.count - 1)
        name = beside(unit.item_names.get(option.id, ""), option.name)
        own_lines = tuple(line for line in lines if line.entry == option.id)
        items[option.id] = HeldItem(option, name, option.count, own_lines, removal)
    return list(items.values())


def as_billed(group: OptionGroup, items: Sequence[HeldItem]) -> OptionGroup:
    """A group in which what is taken has the price of its own line, so that the two agree.

    They can differ, since taking an item may also change the other lines of a price.
    """
    billed = {item.option.id: item.lines[-1].points for item in items if item.lines}
    options = (replace(o, price=billed[o.id]) if o.id in billed else o for o in group.options)
    return replace(group, options=tuple(options))


def other_lines(lines: Sequence[PriceLine], items: Sequence[HeldItem]) -> list[PriceLine]:
    """The lines of a price that pay for none of `items`, such as those of the unit's stats."""
    held = {item.option.id for item in items}
    return [line for line in lines if line.entry not in held]
