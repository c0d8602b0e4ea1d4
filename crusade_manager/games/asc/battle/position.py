"""A state with what follows from it: who stands where, and who can see what."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest
from crusade_manager.battle.planning import NOTHING, BasePosition, PlannedOrder, Verb
from crusade_manager.battle.table import Attack, Fall, Table
from crusade_manager.core.dice import Role
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital
from crusade_manager.games.asc.assault.artifacts import ARTIFACTS, Power, exchanged, roll_for_power
from crusade_manager.games.asc.assault.engagement import Artifact
from crusade_manager.games.asc.assault.marks import OfferFate
from crusade_manager.games.asc.battle.context import BattleContext
from crusade_manager.games.asc.battle.figure_dice import FigureDice
from crusade_manager.games.asc.battle.kits import Kit
from crusade_manager.games.asc.battle.requests import NOBODY, PICK, MenuRequest, check_offered
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure, Organ, State, Where
from crusade_manager.games.asc.combat.shooting import Target
from crusade_manager.games.asc.sections import OBJECTIVE_SECTION
from crusade_manager.games.asc.ship import cells_in, mask_of

_NO_MORE = 1_000


class Position(BasePosition):
    """A battle's state with its queries, and the small changes that every rule makes to it.

    A set of squares is a mask, with a bit for each cell: see `games.asc.ship`.
    """

    state: State
    table: Table
    """The dice and the players. Only a position that is being played has them."""

    def __init__(
        self, context: BattleContext, state: State, verbs: Mapping[str, Verb["Position", Figure]]
    ) -> None:
        self.verbs = verbs
        self.context, self.state, self.figures = context, state, state.figures
        self.ship, self.squares, self.cards = context.ship, context.squares, context.cards
        self.refresh()

    def plan(self, request: OrderRequest, order: Order) -> PlannedOrder:
        if isinstance(request, MenuRequest):
            check_offered(request.menu.commands, order)
            return NOTHING
        verb = self.verbs.get(order.verb)
        if verb is None or request.kind not in verb.kinds:
            raise Refusal("that cannot be done now")
        return verb.plan(self, request, order)

    def refresh(self) -> None:
        """Work out the masks again, after anything has moved, fallen or opened."""
        state, context = self.state, self.context
        self.terrain = terrain = context.terrain(state.laid, state.opened, state.wrecked)
        self.on_board: tuple[list[Figure], list[Figure]] = ([], [])
        """Each side's models and blips on the board."""
        self.pairs: list[int] = []
        """The two squares of each model in cover."""
        held, full, halves = [0, 0], 0, 0
        for figure in self.figures.values():
            if figure.where == "board":
                self.on_board[figure.side].append(figure)
                if figure.effects and "phased" in figure.effects:
                    continue
                mask = 1 << figure.cell
                if figure.half:
                    mask |= 1 << figure.half
                    full |= halves & mask
                    halves |= mask
                    self.pairs.append(mask)
                else:
                    full |= mask
                held[figure.side] |= mask
        self.held = held
        """The squares that each side stands on."""
        self.full = full
        """The squares that are full: of one model, or of halves of two that are in cover."""
        self.taken = held[0] | held[1]
        self.smoke = self.cysts = 0
        for cloud in state.clouds:
            self.smoke |= self.blast_area(cloud.cell)
        self.organs = [organ for organ in state.organs if organ.cell and not organ.destroyed]
        """Those that are on the board and whole."""
        for organ in self.organs:
            if organ.cyst:
                self.cysts |= 1 << organ.cell
            elif context.engagement.objective == "respiratory-vent":
                self.smoke |= self.ship.areas[OBJECTIVE_SECTION]
        self.opaque = terrain.solid | full | self.smoke

    def kit(self, figure: Figure) -> Kit:
        return self.context.kits[figure.id](figure.condition, figure.effects)

    def is_blip(self, figure: Figure) -> bool:
        return figure.id in self.context.blips

    def name(self, figure: Figure) -> str:
        """A figure's name as anyone may know it: a blip keeps its secret."""
        return "a blip" if self.is_blip(figure) else self.cards[figure.id].name

    def organ_armour(self, organ: Organ) -> Target:
        """An organ as a target, with its name."""
        return self.context.cyst if organ.cyst else self.context.objective

    def organ_squares(self, organ: Organ) -> tuple[int, ...]:
        return (organ.cell,) if organ.cyst else tuple(cells_in(self.context.marker))

    def foes(self, figure: Figure) -> list[Figure]:
        """The enemy models that can be attacked."""
        blips = self.context.blips
        enemies = self.on_board[1 - figure.side]
        return [foe for foe in enemies if foe.id not in blips and "phased" not in foe.effects]

    def everyone(self) -> list[Figure]:
        """The models and blips of both sides on the board, but for those that are phase shifted."""
        both = (*self.on_board[MARINES], *self.on_board[TYRANIDS])
        return [figure for figure in both if "phased" not in figure.effects]

    def standing_on(self, mask: int) -> list[Figure]:
        """Those of `everyone` who are on any of some squares."""
        return [figure for figure in self.everyone() if mask & mask_of(figure.squares)]

    def models(self, but: Figure | None = None) -> list[Figure]:
        """The models of both sides that can be touched: `everyone` but the blips, and `but`."""
        return [f for f in self.everyone() if f is not but and not self.is_blip(f)]

    def marines(self) -> list[Figure]:
        """The Marines' models that are still in the battle, on the board or at the Entry Points."""
        own = (f for f in self.figures.values() if f.side == MARINES and f.present)
        return [figure for figure in own if not self.cards[figure.id].master]

    def models_in(self, figure: Figure) -> list[Figure]:
        """The models that a blip stands for, or the figure itself if it is a model."""
        return [self.figures[number] for number in self.cards[figure.id].members] or [figure]

    def known_to(self, side: int, piece: int) -> Figure | None:
        """The figure with an id, unless `side` cannot know of it."""
        figure = self.figures.get(piece)
        if figure is None or figure.where in ("blip", "unused"):
            return None
        secret = self.is_blip(figure) and figure.where != "board"
        return None if secret and side == MARINES else figure

    def spots(self, mask: int) -> tuple[Point, ...]:
        """The squares of a mask, as the points that a command offers."""
        return tuple(map(self.ship.point, cells_in(mask)))

    @property
    def doors(self) -> int:
        """The doors on the board that can still be opened and closed."""
        return self.ship.doors & self.terrain.known & ~mask_of(self.state.wrecked)

    def blast_area(self, cell: int) -> int:
        """A square and those around it that no corner shuts off."""
        return (1 << cell | self.beside(1 << cell)) & self.terrain.known

    def standing_room(self, figure: Figure | None = None) -> int:
        """The empty squares on which it may stop. A cyst kills all but the ship's own creatures."""
        room = self.terrain.clear & ~self.taken & ~self.ship.entry
        return room if figure and self.cards[figure.id].party.teleports else room & ~self.cysts

    def beside(self, mask: int) -> int:
        """The squares one step from some squares, solid ones too, that no corner shuts off."""
        return self.squares.around(mask, self.terrain.clear)

    def feared_by(self, figure: Figure) -> int:
        """The squares that a figure dare not enter: for a timid one, those next to an enemy."""
        timid = "shock-timid" in figure.condition.marks
        return self.beside(self.held[1 - figure.side]) if timid else 0

    def has_line(self, a: int, b: int) -> bool:
        """Whether nothing blocks the line between two squares. The fallen, on cell 0, have none."""
        if a > b:
            a, b = b, a
        if not a:
            return False
        stride, line = self.squares.stride, self.squares.line
        between, corners, leftward = line(b % stride - a % stride, b // stride - a // stride)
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
        if (self.has_line(own, cell) and self.squares.in_view(own, facing, cell)) or (
            half and self.has_line(half, cell) and self.squares.in_view(half, facing, cell)
        ):
            return "blinded" not in figure.condition.marks
        return False

    def has_in_arc(self, figure: Figure, other: Figure) -> bool:
        """Whether the other is in its fire arc and its line of sight."""
        return any(
            self.has_line(a, b) and self.squares.arcs(a, b) >> figure.facing & 1
            for a in figure.squares
            for b in other.squares
        )

    def gap(self, figure: Figure, squares: tuple[int, ...]) -> int:
        """The range in squares from a figure to the nearest of some squares."""
        gap = self.squares.gap
        return min((gap(a, b) for a in figure.squares for b in squares), default=_NO_MORE)

    def touches(self, figure: Figure, squares: tuple[int, ...]) -> bool:
        """Whether a figure is next to any of some squares, with nothing in between."""
        gap = self.squares.gap
        return any(gap(a, b) <= 1 and self.has_line(a, b) for a in figure.squares for b in squares)

    def facings_toward(self, figure: Figure, seen_only: bool = False) -> int:
        """The facings that put the nearest enemy in its fire arc, or none."""
        cell, side, gap = figure.cell, figure.side, self.squares.gap
        enemies = self.on_board[1 - side]
        near = [foe.cell for foe in enemies if self.has_line(cell, foe.cell)]
        if not near and not seen_only:
            entry = self.ship.entry_doors[:1] if side == TYRANIDS else ()
            near = [foe.cell for foe in enemies] or list(entry)
        return self.squares.arcs(cell, min(near, key=lambda b: gap(cell, b))) if near else 0

    def facing_spots(self, figure: Figure) -> tuple[Point, ...]:
        """The four squares beside it, by facing."""
        steps = self.squares.offsets[::2] if figure.cell else ()
        return tuple(self.ship.point(figure.cell + step) for step in steps)

    def facing_to(self, figure: Figure, at: Point | None) -> int | None:
        """The facing that a click on one of the four squares beside it stands for."""
        steps, step = self.squares.offsets[::2], self.ship.cell(at) - figure.cell
        return steps.index(step) if step in steps else None

    @property
    def cortex(self) -> Organ | None:
        """The Energy Cortex, if it is the objective and is whole."""
        organ = self.state.objective
        working = self.context.engagement.objective == "energy-cortex"
        return organ if organ and working and not organ.destroyed else None

    @property
    def gates(self) -> list[Organ]:
        """What blips may teleport to: the cysts or the Nexus, while the Nexus is whole."""
        engagement = self.context.engagement
        nexus = engagement.objective == "teleporter-nexus"
        organs = () if engagement.nexus_fallen else self.state.organs
        return [organ for organ in organs if organ.cyst != nexus and not organ.destroyed]

    @property
    def exits(self) -> int:
        """The squares from which a model may teleport out."""
        return sum(self.gate_squares(gate) for gate in self.gates if gate.cell)

    def gate_squares(self, gate: Organ) -> int:
        """The squares on which a blip may arrive by a gate."""
        if gate.cyst:
            return 1 << gate.cell
        return self.beside(self.context.marker) & self.terrain.clear

    def say(
        self,
        side: int,
        text: str,
        *values: object,
        secret: bool = False,
        event: Attack | Fall | None = None,
    ) -> None:
        """Log a line for a side. A figure among the values is told by its name."""
        table = self.table
        if table.narrating:
            table.side, table.secret = side, secret
            names = (self.name(v) if isinstance(v, Figure) else v for v in values)
            told = text.format(*names) if values else text
            if event:
                table.tell(event, capital(told))
            else:
                table.say(capital(told))
            table.secret = False

    def place_of(self, squares: Sequence[int]) -> Point | None:
        """Where the first of some squares is drawn. On a real table there is no such place."""
        return self.ship.point(squares[0]) if squares and squares[0] else None

    def dice(self, figure: Figure, defender: Figure | None = None) -> FigureDice:
        """The source for a figure's own rolls, or for its attack on `defender`."""
        parties: dict[Role, Figure] = {"attacker": figure, "defender": defender or figure}
        return FigureDice(self.table, self.state, self.name, parties)

    def offer(self, side: int, kind: str, actor: int, prompt: str, *commands: Command) -> Order:
        """Put some commands to a side, and return the order that it gives."""
        return self.table.order(MenuRequest(side, kind, actor, menu=Menu(prompt, commands)))

    def pick_models(self, side: int, prompt: str, among: Sequence[Figure]) -> list[Figure]:
        """Those of some models that the players of a companion game name."""
        if not among:
            return []
        these = Command(label="These", order=Order("pick"), helpers=tuple(f.id for f in among))
        named = self.offer(side, PICK, 0, prompt, these, NOBODY).others
        return [figure for figure in among if figure.id in named]

    def put(self, figure: Figure, cell: int) -> None:
        """Stand a figure on a square of the board. On a real table that is cell 0."""
        figure.where, figure.cell, figure.half = "board", cell, 0
        self.refresh()

    def take_off(self, figure: Figure, where: Where) -> None:
        """Take a figure off its square, to somewhere that is not on the board."""
        figure.where, figure.cell, figure.half = where, 0, 0
        self.refresh()

    def spend(self, figure: Figure, fate: int = 0, psi: int = 0) -> None:
        """Note that a hero has spent Fate or psi points."""
        if fate or psi:
            fate, psi = figure.condition.fate_spent + fate, figure.condition.psi_spent + psi
            figure.condition = replace(figure.condition, fate_spent=fate, psi_spent=psi)

    def spends_fate(self, figure: Figure, to: str, deadly: bool = False) -> bool:
        """Whether a hero spends a point on a roll that went badly. Unasked, he does so to live."""
        prompt = f"Does {self.name(figure)} spend a Fate point to {to}?"
        spends = bool(self.kit(figure).profile.fate) and self.dice(figure).confirm(prompt, deadly)
        self.spend(figure, fate=int(spends))
        return spends

    def fate_offer(self, figure: Figure, deadly: bool = False) -> OfferFate:
        """The offer of Fate to a hero, for a rule of the assault. If `deadly`, failing kills."""
        return lambda to, kills: self.spends_fate(figure, to, deadly or kills)

    def roll_for_power(self, figure: Figure, artifact: Artifact, deadly: bool = False) -> Power:
        """Roll to see whether an artifact's power lasts."""
        called = f"The {ARTIFACTS[artifact][0]}"
        return roll_for_power(self.dice(figure), artifact, self.fate_offer(figure, deadly), called)

    def swap_artifact(self, figure: Figure, old: Artifact, *new: Artifact) -> None:
        """Exchange an artifact for `new`, or use it up, if a figure still holds it."""
        if old in figure.condition.artifacts:
            figure.condition = exchanged(figure.condition, old, *new)
