"""Carrying a side's unconfirmed edits over to its roster as a game or a correction has left it."""

from collections import Counter
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.lists import ArmyList, Unit, set_leader
from crusade_manager.league.rosters import merged_tables
from crusade_manager.league.state import Side

_R = TypeVar("_R", bound=Struct)
EDITABLE = tuple(f for f in Unit.__struct_fields__ if f not in ("key", "leader", "career"))


def carried_over(
    side: Side, base: ArmyList, edited: ArmyList, now: ArmyList
) -> tuple[ArmyList, list[str]]:
    """The roster `now` with the edits that made `edited` of `base`, and what had to be left out.

    Careers, the budget and the house rules are always those of `now`.
    """
    was, wanted, present = ({u.key: u for u in army.units} for army in (base, edited, now))
    leader = _leader(edited) if _leader(edited) != _leader(base) else 0
    left_out = [
        f"{unit.name} {'has died' if key in side.fallen else 'is no longer on the roster'}, "
        f"so {'the changes to it are' if key in wanted else 'its dismissal is'} left out."
        for key, unit in was.items()
        if key not in present
        and (key not in wanted or key == leader or with_edits(unit, unit, wanted[key]) != unit)
    ]
    units = {
        key: with_edits(unit, was[key], wanted[key]) if key in was else unit
        for key, unit in present.items()
        if key in wanted or key not in was
    }
    # Redo can put a draft's recruit on the roster, and another figure can have taken its key.
    recruits = [u for u in edited.units if u.key not in was and present.get(u.key) != u]
    shift = max([0, *(side.next_key - unit.key for unit in recruits)])
    keys = {unit.key: unit.key + shift for unit in recruits}
    units |= {keys[unit.key]: replace(unit, key=keys[unit.key], leader=False) for unit in recruits}
    if [*wanted] != [*(key for key in was if key in wanted), *keys]:
        ordered = (keys.get(key, key) for key in wanted)
        units = {key: units[key] for key in ordered if key in units} | units
    for key, unit in units.items():
        carrier = keys.get(unit.aboard, unit.aboard)
        on_foot = replace(unit, aboard=0, crew=False)
        units[key] = replace(unit, aboard=carrier) if carrier in units else on_foot
    army = replace(
        with_edits(now, base, edited, ("faction", "notes")),
        options=_options(base, edited, now),
        carried=merged_tables(edited.carried, now.carried),
        units=tuple(units.values()),
    )
    leader = keys.get(leader, leader)
    return set_leader(army, leader, True) if leader in units else army, left_out


def _leader(army: ArmyList) -> int:
    return next((unit.key for unit in army.units if unit.leader), 0)


def with_edits(now: _R, base: _R, edited: _R, fields: tuple[str, ...] = EDITABLE) -> _R:
    """`now`, with each of these fields in which `edited` differs from `base`."""
    values: dict[str, Any] = {field: getattr(edited, field) for field in fields}
    return replace(now, **{f: value for f, value in values.items() if value != getattr(base, f)})


def _options(base: ArmyList, edited: ArmyList, now: ArmyList) -> tuple[str, ...]:
    if base.options == now.options:
        return edited.options
    was, wanted = Counter(base.options), Counter(edited.options)
    return tuple((Counter(now.options) - (was - wanted) + (wanted - was)).elements())
