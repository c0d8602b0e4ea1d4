"""What an attack is aimed at, and all that it would strike."""

from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Figure, Organ
from crusade_manager.games.asc.combat.blasts import CENTRE, Victim
from crusade_manager.games.asc.combat.close_combat import Facing
from crusade_manager.games.asc.combat.shooting import Stance, Target
from crusade_manager.games.asc.ship import cells_in, mask_of


class Quarry(NamedTuple):
    """A model, an organ, a closed door or a bare square."""

    squares: tuple[int, ...]
    figure: Figure | None = None
    organ: Organ | None = None
    door: bool = False

    @property
    def bare(self) -> bool:
        return not (self.figure or self.organ or self.door)


Struck = list[tuple[Quarry, Victim]]


def quarry_for(pos: Position, piece: Figure | Organ) -> Quarry:
    if isinstance(piece, Figure):
        return Quarry(piece.squares, piece)
    return Quarry(pos.organ_squares(piece), organ=piece)


def quarry_name(pos: Position, quarry: Quarry) -> str:
    if quarry.figure:
        return pos.name(quarry.figure)
    if quarry.organ:
        return f"the {pos.organ_name(quarry.organ)}"
    return "a door" if quarry.door else "a square"


def stance_of(pos: Position, figure: Figure, firer: tuple[int, ...]) -> Stance:
    """A model between two squares is in cover unless the firer can see both."""
    if figure.prone:
        return "prone"
    exposed = not figure.half or any(all(pos.clear(a, b) for b in figure.squares) for a in firer)
    return "exposed" if exposed else "cover"


def target_of(pos: Position, quarry: Quarry, firer: tuple[int, ...] = ()) -> Target:
    """Without the firer's squares it is a grenade or a bomb, against which a shield is no help."""
    if figure := quarry.figure:
        arcs = pos.squares.arcs
        faced = any(arcs(b, a) >> figure.facing & 1 for a in firer for b in figure.squares)
        return pos.kit(figure).target(stance_of(pos, figure, firer), faced)
    if quarry.organ:
        return pos.terms.cyst if quarry.organ.cyst else pos.terms.objective
    return pos.terms.door


def bombed(target: Target) -> Target:
    """Neither cover nor a shield helps against a melta-bomb."""
    return replace(target, stance="exposed", shielded=False)


def aspect_of(pos: Position, defender: Figure, square: int, attacker: int) -> Facing:
    if "blinded" in defender.condition.marks:
        return "rear"
    return pos.squares.aspect(square, defender.facing, attacker)


def things_on(pos: Position, mask: int) -> list[Quarry]:
    """The closed doors first, then the models and blips, then the organs."""
    things = [Quarry((door,), door=True) for door in cells_in(mask & pos.terrain.shut)]
    if mask & pos.taken:
        things += (Quarry(f.squares, f) for f in pos.models() if mask & mask_of(f.squares))
    for organ in pos.state.organs:
        if organ.cell and not organ.destroyed and mask & mask_of(on := pos.organ_squares(organ)):
            things.append(Quarry(on, organ=organ))
    return things


def bolt(pos: Position, origin: int, square: int, length: int) -> list[int]:
    """A plasma bolt's squares. The first solid one is its last."""
    squares, clear, cells = pos.squares, pos.terrain.clear, [origin]
    for cell in squares.ray(origin, square, length):
        if not squares.around(1 << cells[-1], clear) >> cell & 1:
            break
        cells.append(cell)
        if not clear >> cell & 1:
            break
    return cells[1:]


def covered(pos: Position, gun: Gun, origin: int, square: int, length: int = 0) -> int:
    """The squares that an area weapon attacks."""
    if gun.effect == "plasma":
        return mask_of(bolt(pos, origin, square, length or gun.reach))
    terrain = pos.terrain
    return (1 << square | pos.squares.around(1 << square, terrain.known)) & terrain.known


def struck_by(
    pos: Position, gun: Gun, area: int, origin: int, centre: int, facing: int, thrown: bool = False
) -> Struck:
    """Each thing in the area, with the target square's first but for a door that shelters some."""
    squares, shut = pos.squares, pos.terrain.shut
    near = pos.blast_area(centre)
    if shut >> centre & 1:
        last = [origin, *squares.trace(origin, centre)][-2]
        near = pos.blast_area(last) & ~shut | 1 << centre
    things = things_on(pos, area)
    if gun.effect == "plasma":
        things.sort(key=lambda q: squares.gap(origin, q.squares[0]))
    else:
        things.sort(key=lambda q: (not (q.door and area & ~near), centre not in q.squares))
    struck: Struck = []
    for quarry in things:
        square, behind = CENTRE, None
        if gun.effect != "plasma":
            if centre not in quarry.squares:
                cell = next(cell for cell in quarry.squares if area >> cell & 1)
                square = (squares.offsets.index(cell - centre) - 2 * facing) % 8 + 1
            if struck and things[0].door and not near & area & mask_of(quarry.squares):
                behind = 0
        target = target_of(pos, quarry, () if thrown else (origin,))
        named = replace(target, name=quarry_name(pos, quarry))
        struck.append((quarry, Victim(named, square, behind)))
    return struck
