"""What an attack is aimed at, and all that it would strike."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.battle.orders import Order
from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Figure, Organ
from crusade_manager.games.asc.combat.blasts import CENTRE, Victim
from crusade_manager.games.asc.combat.close_combat import Aspect
from crusade_manager.games.asc.combat.shooting import Stance, Target
from crusade_manager.games.asc.ship import cells_in, mask_of


class AttackTarget(NamedTuple):
    """A model, an organ, a closed door or a bare square."""

    squares: tuple[int, ...]
    figure: Figure | None = None
    organ: Organ | None = None
    door: bool = False

    @property
    def bare(self) -> bool:
        return not (self.figure or self.organ or self.door)


class LineOfFire(NamedTuple):
    """The best line from a figure to some squares."""

    turn: int
    """What it costs to face along it."""
    gap: int
    facing: int
    origin: int
    square: int


@dataclass
class Attack(ABC):
    """One attack by a figure. Close combat and a leap have no gun.

    How the target stands to it is measured on the board, and told by the players on a real table.
    """

    position: Position
    figure: Figure
    order: Order
    target: AttackTarget
    gun: Gun | None

    @abstractmethod
    def portals(self) -> int:
        """How many portals it has to pass."""

    @abstractmethod
    def aspect(self) -> Aspect:
        """The side from which it comes at its target."""

    @abstractmethod
    def armour_against_fire(self) -> Target:
        """Its target's armour, with any cover and shield."""

    def armour(self) -> Target:
        """Its target's armour as things now stand. No shield helps against a melta-bomb."""
        armour = self.armour_against_fire()
        return replace(armour, shielded=False) if self.order.verb == "bomb" else armour

    @property
    def target_name(self) -> str:
        return target_name(self.position, self.target)


@dataclass
class BoardAttack(Attack):
    """An attack on the board that has been lined up."""

    line: LineOfFire

    @property
    def thrown(self) -> bool:
        return self.order.verb == "throw"

    @property
    def centre(self) -> int:
        """The square that a blast is aimed at. A grenade bounces there from the line's end."""
        return self.target.squares[0] if self.thrown else self.line.square

    def portal_squares(self, gun: Gun | None) -> list[int]:
        """The portals that a gun's shot, or else a leap, has to roll for, in order.

        None counts that is next to the attacker or in the target's square. A plasma bolt also
        rolls for those beyond its target that have something behind them.
        """
        position, line = self.position, self.line
        crossed = position.squares.trace(line.origin, line.square)
        if gun and gun.bolt:
            crossed += _beyond(self, gun, crossed)
        foe = self.target.figure
        exempt = (line.square, *(foe.squares if foe else ()))
        portals = (cell for cell in crossed if position.ship.portals >> cell & 1)
        return [c for c in portals if c not in exempt and position.gap(self.figure, (c,)) > 1]

    def portals(self) -> int:
        return len(self.portal_squares(self.gun))

    def aspect(self) -> Aspect:
        foe, line = self.target.figure, self.line
        return aspect_of(self.position, foe, line.square, line.origin) if foe else "front"

    def armour_against_fire(self) -> Target:
        return armour_of(self.position, self.target, () if self.thrown else self.figure.squares)


Struck = list[tuple[AttackTarget, Victim]]


def as_target(position: Position, piece: Figure | Organ) -> AttackTarget:
    if isinstance(piece, Figure):
        return AttackTarget(piece.squares, piece)
    return AttackTarget(position.organ_squares(piece), organ=piece)


def target_name(position: Position, target: AttackTarget) -> str:
    if target.figure:
        return position.name(target.figure)
    if target.organ:
        return f"the {position.organ_armour(target.organ).name}"
    return "a door" if target.door else "a square"


def _stance_of(position: Position, figure: Figure, firer: tuple[int, ...]) -> Stance:
    """How a model stands to a firer. Between two squares, it is in cover unless both are seen."""
    if figure.prone:
        return "prone"
    sees_both = (all(position.has_line(a, b) for b in figure.squares) for a in firer)
    return "exposed" if not figure.half or any(sees_both) else "cover"


def armour_of(position: Position, target: AttackTarget, firer: tuple[int, ...] = ()) -> Target:
    """A target's armour against fire from some squares, or else against a grenade or bomb."""
    if figure := target.figure:
        arcs = position.squares.arcs
        faced = any(arcs(b, a) >> figure.facing & 1 for a in firer for b in figure.squares)
        return position.kit(figure).target(_stance_of(position, figure, firer), faced)
    return position.organ_armour(target.organ) if target.organ else position.context.door


def can_be_bombed(position: Position, figure: Figure | None) -> bool:
    """Whether a melta-bomb may be placed on a figure. None stands for an object, which it may."""
    return figure is None or position.kit(figure).unmanoeuvrable


def victim(
    position: Position, target: AttackTarget, armour: Target, square: int = CENTRE
) -> tuple[AttackTarget, Victim]:
    """A row of `Struck`: a target, and how it stands on a square of a blast's template."""
    return target, Victim(replace(armour, name=target_name(position, target)), square)


def aspect_of(position: Position, defender: Figure, square: int, attacker: int) -> Aspect:
    """The side from which the square `attacker` comes at a defender on `square`."""
    if "blinded" in defender.condition.marks:
        return "rear"
    return position.squares.aspect(square, defender.facing, attacker)


def things_on(position: Position, mask: int) -> list[AttackTarget]:
    """All that can be struck on some squares: closed doors, then models and blips, then organs."""
    doors = [AttackTarget((door,), door=True) for door in cells_in(mask & position.terrain.shut)]
    figures = position.standing_on(mask) if mask & position.taken else []
    models = (AttackTarget(figure.squares, figure) for figure in figures)
    organs = (as_target(position, organ) for organ in position.organs)
    return [*doors, *models, *(organ for organ in organs if mask & mask_of(organ.squares))]


def _bolt_path(attack: BoardAttack, gun: Gun) -> list[int]:
    """The squares that the middle of a plasma bolt crosses. The first solid one is its last."""
    position, line = attack.position, attack.line
    squares, clear, cells = position.squares, position.terrain.clear, [line.origin]
    for cell in squares.ray(line.origin, line.square, gun.reach):
        if not squares.around(1 << cells[-1], clear) >> cell & 1:
            break
        cells.append(cell)
        if not clear >> cell & 1:
            break
    return cells[1:]


def _under_bolt(attack: BoardAttack, path: list[int]) -> int:
    """Those squares of a bolt's path that are at least half under its template."""
    half_under, line = attack.position.squares.half_under, attack.line
    return mask_of(cell for cell in path if half_under(line.origin, line.square, cell))


def _beyond(attack: BoardAttack, gun: Gun, crossed: list[int]) -> list[int]:
    """The squares that a bolt crosses after `crossed`, short of the last thing that it attacks."""
    further = _bolt_path(attack, gun)[len(crossed) :]
    if not attack.position.ship.portals & mask_of(further):
        return []
    while further and not things_on(attack.position, _under_bolt(attack, further[-1:])):
        further.pop()
    return further[:-1]


def blast_squares(attack: BoardAttack, gun: Gun, centre: int, stopped: bool = False) -> int:
    """The squares that a gun attacks from `centre`, where a portal may have `stopped` it."""
    position = attack.position
    if not gun.area:
        return 1 << centre
    if gun.bolt:
        path = _bolt_path(attack, gun)
        return _under_bolt(attack, path[: path.index(centre) + 1] if stopped else path)
    known = position.terrain.known
    return (1 << centre | position.squares.around(1 << centre, known)) & known


def struck_by(attack: BoardAttack, gun: Gun, centre: int, stopped: bool = False) -> Struck:
    """Each thing on `blast_squares`. The target square's is first, but for a door that shelters."""
    position, origin = attack.position, centre if attack.thrown else attack.line.origin
    squares, shut = position.squares, position.terrain.shut
    area = blast_squares(attack, gun, centre, stopped)
    near = position.blast_area(centre)
    if shut >> centre & 1:
        last = [origin, *squares.trace(origin, centre)][-2]
        near = position.blast_area(last) & ~shut | 1 << centre
    things = things_on(position, area)
    if gun.bolt:
        things.sort(key=lambda thing: squares.gap(origin, thing.squares[0]))
    else:
        sheltered = area & ~near
        things.sort(key=lambda thing: (not (thing.door and sheltered), centre not in thing.squares))
    struck: Struck = []
    for target in things:
        square, behind = CENTRE, None
        if not gun.bolt:
            if centre not in target.squares:
                cell = next(cell for cell in target.squares if area >> cell & 1)
                square = (squares.offsets.index(cell - centre) - 2 * attack.figure.facing) % 8 + 1
            if struck and things[0].door and not near & area & mask_of(target.squares):
                behind = 0
        armour = armour_of(position, target, () if attack.thrown else (origin,))
        named = replace(armour, name=target_name(position, target))
        struck.append((target, Victim(named, square, behind)))
    return struck
