"""One side as a list of its own, and a side's draft made from such a list."""

from msgspec.structs import replace

from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.app.campaigns.store import check_game
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.names import keys_of
from crusade_manager.core.words import counted, listed
from crusade_manager.league import lineups, rosters
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Muster
from crusade_manager.league.state import Side


def as_list(context: LeagueContext, side: Side, careers: bool = True) -> ArmyList:
    """A side's living figures as a list that needs no league. Its limit is its budget.

    A list that is to be saved and edited has no `careers`, which only a league can keep.
    """
    army = rosters.roster(context, side)
    if not careers:
        army = replace(army, units=tuple(replace(unit, career=NO_CAREER) for unit in army.units))
    return context.edition.packed(army)


def as_shown(context: LeagueContext, side: Side) -> tuple[ArmyList, str]:
    """A side as a list to print or share, and a few words on any who miss its next game.

    Each of those says why in its notes, and the list's notes say what is left without them.
    """
    army = replace(as_list(context, side), limit=lineups.next_limit(context, side.id))
    fit, catalogue = {figure.key for figure in side.fit}, context.catalogue(army)
    absent = [figure for figure in side.figures if figure.key not in fit]

    def shown(unit: Unit) -> Unit:
        if unit.name == catalogue[unit.type].name:
            unit = replace(unit, name="")
        if unit.key in fit:
            return unit
        captor = side.living[unit.key].captor
        why = f"Captive of {context.league.side(captor).name}" if captor else "Misses the next game"
        return replace(unit, notes=f"{why}. {unit.notes}".strip())

    army = replace(army, units=tuple(map(shown, army.units)))
    if not absent:
        return army, ""
    remark = f"Out of the next game: {listed(figure.name for figure in absent)}"
    notes = f"{remark}."
    if fit:
        rest = lineups.mustered_army(context, Muster(side=side.id))
        total = context.edition.rules.price(catalogue, rest).total
        notes += f" That leaves {counted(total, 'point')}"
        deputy = side.living.get(side.acting_leader) if side.leader not in fit else None
        notes += f", led by {deputy.name}." if deputy else "."
    return replace(army, notes=f"{notes}\n{army.notes}".strip()), remark


def update_from_list(editor: RosterEditor, army: ArmyList) -> None:
    """Make a side's draft what a list says, for its player to look over and confirm.

    A figure of the same name and type is the same figure, and keeps its career. The list's others
    are recruits, and a figure that it lacks is dismissed. The side keeps its options.
    """
    context, side = editor.context, editor.side
    check_game(editor.campaign, army)
    context.edition.check_size(army)
    army, roster = context.edition.packed(army.without_bench()), rosters.roster(context, side)
    listed = rosters.split_into_figures(context.catalogue(army), army.units, side.next_key)
    veterans = {_known_as(unit): unit for unit in roster.units}
    dead = {_known_as(figure.enlisted.unit): figure for figure in side.fallen.values()}
    keys, units = {}, []
    for unit in listed:
        old = veterans.pop(_known_as(unit), None)
        if old is None and (fallen := dead.get(_known_as(unit))):
            raise Refusal(f"{fallen.name} is dead: take it out of the list, or give it a new name")
        keys[unit.key] = (old or unit).key
        units.append(_as_veteran(unit, old) if old else unit)
    units = [replace(unit, aboard=keys.get(unit.aboard, 0)) for unit in units]
    if not any(unit.leader for unit in units):
        leaders = {unit.key for unit in roster.units if unit.leader}
        units = [replace(unit, leader=unit.key in leaders) for unit in units]
    carried = rosters.merged_tables(roster.carried, army.carried)
    editor.edit(replace(roster, units=tuple(units), carried=carried), f"Update from {army.name}")


def _known_as(unit: Unit) -> tuple[str, str]:
    return keys_of(unit.name)[0], unit.type


def _as_veteran(unit: Unit, old: Unit) -> Unit:
    miniature = unit.miniature or old.miniature
    return replace(unit, key=old.key, name=old.name, career=old.career, miniature=miniature)
