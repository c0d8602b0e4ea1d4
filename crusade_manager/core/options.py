"""What a game offers in the builder. The window draws these and knows no game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.core.fields import Value
from crusade_manager.core.lists import MAX_ITEMS, ArmyList, Unit, UnitSlot
from crusade_manager.core.packs import Tables
from crusade_manager.core.words import counted, listed

_MOST_IN_A_LABEL = 3


class Offer(Struct, frozen=True, kw_only=True):
    """Something that can be added to a list."""

    unit: Unit
    """As it arrives, with its usual gear."""
    name: str
    section: str
    price: int
    detail: str = ""
    estimate: bool = False
    barred: str = ""
    """Why this list may not have it. It can be added all the same."""
    loadout: str = ""
    """The id of the player's saved loadout that it is, if it is one."""
    own: Tables = field(default_factory=dict)
    """The home-made entries that it needs, which a list may lack."""
    aliases: tuple[str, ...] = ()
    """Its type's other names, by which a search also finds it."""


class EntryOption(Struct, frozen=True, kw_only=True):
    """An entry that can be ticked."""

    id: str
    name: str
    price: int | None = None
    detail: str = ""
    estimate: bool = False
    barred: str = ""
    """Why it may not be taken. It can be ticked all the same."""
    count: int = 0
    """How many are taken now, counting one that is taken by default."""
    earned: bool = False
    """The figure has it by an advance or a scar, so it cannot be unticked."""
    spare: int = 0
    """How many are in a side's stash, from which one is free."""


class OptionGroup(Struct, frozen=True, kw_only=True):
    """Options that the builder shows together, such as a figure's armour."""

    title: str
    slot: UnitSlot | Literal["options"]
    pick: Literal["one", "any", "many"]
    """At most one of the group, each at most once, or each any number of times."""
    options: tuple[EntryOption, ...]
    blank: str = ""
    """What to call taking none of a list's "one" group. Empty if there is a default instead."""
    note: str = ""
    """A few words beside the title, such as how many may be taken."""


class Pick(Struct, frozen=True):
    """A change to how many of one option are taken."""

    group: OptionGroup
    option: EntryOption
    count: int
    """How many there are to be."""


class Action(Struct, frozen=True):
    """A button that rewrites the list, such as rolling for a weapon."""

    label: str
    apply: Callable[[ArmyList, Random], ArmyList]
    help: str = ""


class UnitForm(Struct, frozen=True, kw_only=True):
    """What the builder offers for one unit."""

    groups: tuple[OptionGroup, ...] = ()
    standard: tuple[EntryOption, ...] = ()
    """What it has besides all that `groups` show as taken, and cannot give up."""
    profile: Mapping[str, Value] = field(default_factory=dict)
    """The present value of each of the unit's profile fields."""
    leads: bool | None = None
    """Whether it leads the list. None hides the tick box."""
    carriers: tuple[tuple[int, str], ...] = ()
    """The key and name of each unit that it could be aboard."""
    actions: tuple[Action, ...] = ()


class ListForm(Struct, frozen=True, kw_only=True):
    """What the builder offers for the list as a whole."""

    groups: tuple[OptionGroup, ...] = ()
    limits: tuple[tuple[int, str], ...] = ()
    """The usual limits, each with a label."""
    actions: tuple[Action, ...] = ()


def in_campaign(group: OptionGroup, unit: Unit, stash: Mapping[str, int]) -> OptionGroup:
    """A unit's group, showing the abilities that it has earned and the gear that is spare."""
    earned = {*unit.career.abilities} - {*unit.abilities}
    if not (earned or stash):
        return group
    options = (
        replace(option, earned=True, count=1, barred="")
        if option.id in earned
        else replace(option, spare=stash.get(option.id, 0))
        for option in group.options
    )
    return replace(group, options=tuple(options))


def with_count(ids: tuple[str, ...], group: OptionGroup, entry: str, count: int) -> tuple[str, ...]:
    """A slot's `ids` with `count` of `entry`, and without its rivals in a "one" group."""
    rivals = {option.id for option in group.options} if group.pick == "one" and count else {entry}
    first = next((position for position, i in enumerate(ids) if i in rivals), len(ids))
    rest = tuple(i for i in ids[first:] if i not in rivals)
    room = MAX_ITEMS - first - len(rest)
    return ids[:first] + (entry,) * min(count, room) + rest


def with_picks(unit: Unit, picks: Sequence[Pick]) -> Unit:
    """The unit after some picks. An item that it gives up loses the player's name for it."""
    for pick in picks:
        slot = pick.group.slot
        assert slot != "options"
        ids = with_count(unit.slot(slot), pick.group, pick.option.id, pick.count)
        gone = {*unit.slot(slot)} - {*ids}
        names = {entry: name for entry, name in unit.item_names.items() if entry not in gone}
        unit = replace(unit, item_names=names, **{slot: ids})
    return unit


def step_label(picks: Sequence[Pick]) -> str:
    """What Undo calls some picks, which all add or all remove."""
    names = [pick.option.name for pick in picks]
    what = listed(names) if len(names) <= _MOST_IN_A_LABEL else counted(len(names), "item")
    return f"{'Add' if picks[0].count > picks[0].option.count else 'Remove'} {what}"
