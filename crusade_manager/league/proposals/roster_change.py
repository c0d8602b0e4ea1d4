"""A player's change of roster, made again on the roster as the organiser has it."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_ITEMS, UNIT_SLOTS, ArmyList, Unit, set_leader
from crusade_manager.core.packs import Tables
from crusade_manager.core.words import listed
from crusade_manager.league import roster_summary, rosters
from crusade_manager.league.proposals.choices import ChangeRoster
from crusade_manager.league.proposals.effects import Case, Effect
from crusade_manager.league.proposals.reading import header_of
from crusade_manager.league.roster_merge import EDITABLE, with_edits
from crusade_manager.league.state import Side

_R = TypeVar("_R", bound=Struct)


def change_roster(case: Case, side: Side, choice: ChangeRoster) -> Effect:
    """The change, priced and checked as it would be if it were made now."""
    context, old = case.context, rosters.roster(case.context, side)
    army, objections = _edited(case, side, choice, old)
    fact = rosters.proposed_change(context, side, army)
    if fact is None:
        return Effect(case.proposal.title, note="The roster was like that already.")
    try:
        rosters.check_terms(context, side, army, fact)
    except Refusal as refusal:
        objections.append(refusal.sentence)
    named = rosters.with_recruits_named(context, side, army)
    lines = [
        f"{line.text}{_cost_in_words(line.cost)}."
        for line in roster_summary.cost_lines(context, side, old, named, fact)
    ]
    lines += home_made_in_words(choice.carried)
    fact = roster_summary.with_told(context.catalogue(army), side, fact)
    return Effect(roster_summary.title(side, fact), [fact], lines, objection=". ".join(objections))


def _cost_in_words(cost: int) -> str:
    if cost < 0:
        return f", which gives back {-cost}"
    return f", for {cost}" if cost else ""


def home_made_in_words(carried: Tables) -> Iterator[str]:
    """A sentence that names these home-made entries, if there are any."""
    if names := [str(t.get("name", t["id"])) for tables in carried.values() for t in tables]:
        yield f"It uses home-made entries, at the player's prices: {listed(names)}."


def checked_unit(unit: Unit) -> Unit:
    """A unit from another's file, as one figure with no career."""
    if any(len(unit.slot(slot)) > MAX_ITEMS for slot in UNIT_SLOTS):
        raise Refusal(f"a figure has at most {MAX_ITEMS} items of a kind")
    return replace(unit, count=1, leader=False, career=NO_CAREER)


def _edited(
    case: Case, side: Side, choice: ChangeRoster, army: ArmyList
) -> tuple[ArmyList, list[str]]:
    """The roster with the player's edits, and a sentence for each that undoes a later one."""
    new_keys = {unit.key: side.next_key + n for n, unit in enumerate(choice.recruits)}
    units, objections = {unit.key: unit for unit in army.units}, []

    def if_known(key: int) -> int:
        return new_keys.get(key) or case.keys.if_known(side.id, key)

    def living(key: int) -> int:
        here = new_keys.get(key) or case.keys.of(side.id, key)
        if here not in units:
            gone = "has died" if here in side.fallen else "is no longer on the roster"
            raise Refusal(f"{side.figure(here).name} {gone}")
        return here

    def here(unit: Unit) -> Unit:
        return replace(checked_unit(unit), aboard=if_known(unit.aboard))

    for was, wanted in choice.edits:
        now = units[living(was.key)]
        if _overwrites(now, here(was), here(wanted), EDITABLE):
            objections.append(f"{now.name} has been changed since, and this would undo that")
        units[now.key] = with_edits(now, here(was), here(wanted))
    for key in choice.dismissed:
        del units[living(key)]
    units |= {new_keys[u.key]: replace(here(u), key=new_keys[u.key]) for u in choice.recruits}
    units = {key: units[key] for key in map(if_known, choice.order) if key in units} | units
    carried = rosters.merged_tables(army.carried, choice.carried)
    army = replace(army, units=tuple(units.values()), carried=carried)
    if choice.header:
        present, fields = header_of(side.army), ("faction", "options", "notes")
        if _overwrites(present, *choice.header, fields):
            objections.append("The side's options or notes have been changed since")
        header = with_edits(present, *choice.header, fields)
        options = (*header.options, *army.options[len(side.army.options) :])
        army = replace(army, faction=header.faction, options=options, notes=header.notes)
    return set_leader(army, living(choice.leader), True) if choice.leader else army, objections


def _overwrites(now: _R, was: _R, wanted: _R, fields: tuple[str, ...]) -> bool:
    """Whether an edit changes a field that somebody else has changed to something else."""
    values = ([getattr(each, field) for each in (now, was, wanted)] for field in fields)
    return any(old != new and present not in (old, new) for present, old, new in values)
