"""A state with what follows from it: who stands where, and who can see what."""

from crusade_manager.battle.board import Point
from crusade_manager.games.asc.battle.kits import Kit
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure, Organ, State
from crusade_manager.games.asc.battle.terms import Terms
from crusade_manager.games.asc.sections import HEART
from crusade_manager.games.asc.ship import cells_in

_NO_MORE = 1_000


class Position:
    def __init__(self, terms: Terms, state: State) -> None:
        self.terms, self.state, self.figures = terms, state, state.figures
        self.ship, self.squares, self.cards = terms.ship, terms.squares, terms.cards
        self.refresh()

    def refresh(self) -> None:
        """To be called after anything has moved, fallen or opened."""
        state, terms = self.state, self.terms
        self.terrain = terrain = terms.terrain(state.laid, state.opened, state.wrecked)
        self.aboard: tuple[list[Figure], list[Figure]] = ([], [])
        """Each side's models and blips on the board."""
        self.pairs: list[int] = []
        """The two squares of each model in cover."""
        held, bodies, halves = [0, 0], 0, 0
        for figure in self.figures.values():
            if figure.where == "board":
                self.aboard[figure.side].append(figure)
                if figure.effects and "phased" in figure.effects:
                    continue
                mask = 1 << figure.cell
                if figure.half:
                    mask |= 1 << figure.half
                    bodies |= halves & mask
                    halves |= mask
                    self.pairs.append(mask)
                else:
                    bodies |= mask
                held[figure.side] |= mask
        self.held, self.bodies = held, bodies
        self.taken = held[0] | held[1]
        self.smoke = self.cysts = 0
        for cloud in state.clouds:
            self.smoke |= self.blast_area(cloud.cell)
        for organ in state.organs:
            if organ.cell and not organ.destroyed:
                if organ.cyst:
                    self.cysts |= 1 << organ.cell
                elif terms.engagement.objective == "respiratory-vent":
                    self.smoke |= self.ship.areas[HEART]
        self.opaque = terrain.solid | bodies | self.smoke

    def kit(self, figure: Figure) -> Kit:
        return self.terms.kit(figure)

    def is_blip(self, figure: Figure) -> bool:
        return figure.id in self.terms.blips

    def name(self, figure: Figure) -> str:
        """As anyone may know it."""
        return "a blip" if self.is_blip(figure) else self.cards[figure.id].name

    def organ_name(self, organ: Organ) -> str:
        return (self.terms.cyst if organ.cyst else self.terms.objective).name

    def organ_squares(self, organ: Organ) -> tuple[int, ...]:
        return (organ.cell,) if organ.cyst else tuple(cells_in(self.terms.marker))

    def foes(self, figure: Figure) -> list[Figure]:
        """The enemy models that can be attacked."""
        blips = self.terms.blips
        enemies = self.aboard[1 - figure.side]
        return [foe for foe in enemies if foe.id not in blips and "phased" not in foe.effects]

    def models(self) -> list[Figure]:
        """Of both sides, with the blips, but not those that nothing can touch."""
        everyone = (*self.aboard[MARINES], *self.aboard[TYRANIDS])
        return [figure for figure in everyone if "phased" not in figure.effects]

    def blast_area(self, cell: int) -> int:
        clear = self.terrain.clear
        return (1 << cell | self.squares.around(1 << cell, clear)) & self.terrain.known

    def standing_room(self, figure: Figure | None = None) -> int:
        """The empty squares on which it may stop. A cyst kills all but the ship's own creatures."""
        room = self.terrain.clear & ~self.taken & ~self.ship.entry
        return room if figure and self.cards[figure.id].party.teleports else room & ~self.cysts

    def clear(self, a: int, b: int) -> bool:
        """Whether nothing blocks the line between two squares. The fallen, on cell 0, have none."""
        if a > b:
            a, b = b, a
        if not a:
            return False
        squares = self.squares
        stride = squares.stride
        key = b % stride - a % stride, b // stride - a // stride
        between, corners, leftward = squares.lines.get(key) or squares.line(*key)
        base = a - stride
        between <<= base
        if self.opaque & between:
            return False
        if corners and self.terrain.pinches[leftward] >> base & corners:
            return False
        return not (self.pairs and any(pair & between == pair for pair in self.pairs))

    def sees(self, figure: Figure, cell: int) -> bool:
        """Whether a square is in its line of sight, which is to its front and sides."""
        own, half, facing = figure.cell, figure.half, figure.facing
        if (self.clear(own, cell) and self.squares.in_view(own, facing, cell)) or (
            half and self.clear(half, cell) and self.squares.in_view(half, facing, cell)
        ):
            return "blinded" not in figure.condition.marks
        return False

    def covers(self, figure: Figure, other: Figure) -> bool:
        """Whether the other is in its fire arc and its line of sight."""
        return any(
            self.clear(a, b) and self.squares.arcs(a, b) >> figure.facing & 1
            for a in figure.squares
            for b in other.squares
        )

    def gap(self, figure: Figure, squares: tuple[int, ...]) -> int:
        gap = self.squares.gap
        return min((gap(a, b) for a in figure.squares for b in squares), default=_NO_MORE)

    def touches(self, figure: Figure, squares: tuple[int, ...]) -> bool:
        gap = self.squares.gap
        return any(gap(a, b) <= 1 and self.clear(a, b) for a in figure.squares for b in squares)

    def portals(self, a: int, b: int) -> list[int]:
        """Those that a shot from `a` has to roll for, in order."""
        portals = self.ship.portals
        return [cell for cell in self.squares.trace(a, b)[1:-1] if portals >> cell & 1]

    def facings_toward(self, figure: Figure, seen_only: bool = False) -> int:
        """The facings that put the nearest enemy in its fire arc, or none."""
        cell, gap = figure.cell, self.squares.gap
        enemies = self.aboard[1 - figure.side]
        near = [foe.cell for foe in enemies if self.clear(cell, foe.cell)]
        if not near and not seen_only:
            near = [foe.cell for foe in enemies] or self.ship.entry_doors[:1] * figure.side
        return self.squares.arcs(cell, min(near, key=lambda b: gap(cell, b))) if near else 0

    def facing_to(self, figure: Figure, at: Point | None) -> int | None:
        """The facing that a click on one of the four squares beside it stands for."""
        steps, step = self.squares.offsets[::2], self.ship.cell(at) - figure.cell
        return steps.index(step) if step in steps else None

    def standing_order(self, figure: Figure) -> str:
        return figure.standing or self.state.standing[figure.side]

    @property
    def cortex(self) -> int:
        """A square of the Energy Cortex while it is on the table and whole, or else 0."""
        organ = self.state.objective
        working = organ and self.terms.engagement.objective == "energy-cortex"
        return organ.cell if organ and working and not organ.destroyed else 0

    @property
    def teleporter_works(self) -> bool:
        engagement, objective = self.terms.engagement, self.state.objective
        if objective is None or engagement.nexus_fallen:
            return False
        return not (engagement.objective == "teleporter-nexus" and objective.destroyed)

    @property
    def gates(self) -> list[Organ]:
        """What blips may teleport to: the cysts, or the Nexus."""
        if not self.teleporter_works:
            return []
        nexus = self.terms.engagement.objective == "teleporter-nexus"
        return [organ for organ in self.state.organs if organ.cyst != nexus and not organ.destroyed]

    def gate_squares(self, gate: Organ) -> int:
        if gate.cyst:
            return 1 << gate.cell
        return self.squares.around(self.terms.marker, self.terrain.clear) & self.terrain.clear
