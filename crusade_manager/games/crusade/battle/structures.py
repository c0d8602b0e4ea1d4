"""Damage to buildings, catwalks and barricades, their collapse, and forced entries."""

from collections.abc import Iterable

from crusade_manager.battle.board import Feature
from crusade_manager.battle.geometry.footprints import nearest_point
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle import harm
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure


def name_of(feature: Feature) -> str:
    return feature.label or ("barricade" if feature.kind == "wall" else feature.kind)


def take_hits(
    position: Position, key: str, structure: str, name: str, hits: int, by: Figure
) -> bool:
    """Count hits on a structure, and say whether it collapses."""
    table, taken = position.dice(by), position.state.damage
    if hits <= 0:
        table.say("The {} is unharmed.", name)
        return False
    total = position.rules.check_collapse(table, structure, taken.get(key, 0) + hits)
    if total is None:
        taken.pop(key, None)
        table.say("The {} collapses.", name)
        return True
    taken[key] = total
    table.say("The {} has now taken {}.", name, counted(total, "hit"))
    return False


def damage(position: Position, index: int, hits: int, by: Figure) -> None:
    """Count hits on a structure of the board, and bring it down if they are enough."""
    if feature := position.terrain.structures.get(index):
        structure = position.rules.structure_of(feature)
        if take_hits(position, str(index), structure, name_of(feature), hits, by):
            collapse(position, index, by)


def collapse(position: Position, index: int, by: Figure | None) -> None:
    """Bring down a structure on those in it and on it. An attack also damages joined sectors."""
    state, terrain = position.state, position.terrain
    structure = position.rules.structure_of(terrain.features[index])
    inside = [figure for figure in position.live() if position.building_of(figure) == index]
    position.change_board(state.changes.wreck(index))
    state.entries = tuple(entry for entry in state.entries if entry[0] != index)
    for figure in inside:
        position.place_near(figure, figure.at)
    bury(position, inside, structure, by)
    for figure in position.figures:
        harm.fall_if_unsupported(position, figure, by)
    for sector in terrain.sectors.get(index, ()):
        beside = position.terrain.features[sector]
        if by and beside.kind == "building":
            hits = position.rules.collateral(position.dice(by), position.rules.structure_of(beside))
            damage(position, sector, hits, by)


def bury(position: Position, inside: Iterable[Figure], structure: str, by: Figure | None) -> None:
    """Roll for the models that were in a building when it fell."""
    for figure in inside:
        if not figure.health.out:
            dice, model = position.dice(by or figure), position.combatant(figure)
            harm.suffer(position, figure, position.rules.buried(dice, model, structure), by)


def force_entry(position: Position, index: int, figure: Figure) -> None:
    """Make an entry into a building, where it is nearest to a figure outside it."""
    feature = position.terrain.features[index]
    if feature.kind == "building" and not feature.holds(figure.at):
        position.state.entries += ((index, nearest_point(feature, figure.at)),)
        position.say(figure, "forces an entry into the {}.", name_of(feature))
