"""A position as the window draws it, with the hidden tiles and the blips marked as secret."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial

from msgspec.structs import replace

from crusade_manager.battle.board import Board, Point
from crusade_manager.battle.picture import NEUTRAL, Picture, Piece, Zone
from crusade_manager.core.words import counted
from crusade_manager.games.asc import wording
from crusade_manager.games.asc.assault.artifacts import ARTIFACTS
from crusade_manager.games.asc.assault.marks import MARKS
from crusade_manager.games.asc.battle.context import BattleContext
from crusade_manager.games.asc.battle.limits import helpless
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.scenarios import squads_of
from crusade_manager.games.asc.battle.state import DOOR, MARINES, TYRANIDS, Effect, Figure, Organ
from crusade_manager.games.asc.combat.shooting import Target
from crusade_manager.games.asc.sections import ENTRY, OBJECTIVE_SECTION, SECTION_NAMES
from crusade_manager.games.asc.ship import cells_in, mask_of

_EFFECTS: dict[Effect, str] = {
    "collapsed": "collapsed", "phased": "phase shifted", "field": "Refractor Field on",
    "puppet": "puppet", "coma": "in a coma", "distracted": "distracted", "threw": "cannot shoot",
}  # fmt: skip
_PLACES = {
    "reserve": "in reserve", "left": "teleported out", "entry": "at the Entry Points",
    "held": "held back",
}  # fmt: skip


class Painter:
    """Draws the positions of one battle, and keeps the boards that it has drawn."""

    def __init__(self, context: BattleContext) -> None:
        self._context, self._ship = context, context.ship
        self._board = lru_cache(maxsize=16)(self._new_board)

    def picture(self, position: Position) -> Picture:
        """The position as pieces on a board. What has no square is parked in its section."""
        state, companion = position.state, self._context.companion
        free = {n: iter(() if companion else points) for n, points in self._parking.items()}
        pieces = []
        for organ in state.organs:
            hidden = not (organ.cell or companion) and organ.cyst and organ.section
            at = next(free[organ.section], None) if hidden else None
            pieces.append(self._organ(position, organ, at))
        for figure in state.figures.values():
            at = self._middle(figure.squares) if figure.cell else None
            if figure.side == MARINES and not position.cards[figure.id].master:
                berth = next(free[ENTRY], None)
                at = berth if figure.where == "entry" else at
            elif figure.where == "hidden" and figure.section:
                at = next(free[figure.section], None)
            if figure.where not in ("blip", "unused"):
                pieces.append(_piece(position, figure, at))
        if companion:
            pieces.append(_object_piece(DOOR, self._context.door))
        names = [side.name for side in self._context.setup.sides]
        return Picture(
            turn=state.turn,
            phase=names[state.side] if state.side_turn else "Set-up",
            board=None if companion else self._board(state.laid, state.opened, state.wrecked),
            pieces=tuple(pieces),
            zones=() if companion else tuple(self._zones(position)),
            standings=tuple(_status_line(position, side) for side in (MARINES, TYRANIDS)),
        )

    def _new_board(
        self, laid: tuple[int, ...], opened: tuple[int, ...], wrecked: tuple[int, ...]
    ) -> Board:
        shut = self._ship.doors & ~mask_of((*opened, *wrecked))
        return self._ship.board(laid, shut, mask_of(wrecked), TYRANIDS)

    @cached_property
    def _parking(self) -> dict[int, list[Point]]:
        """For each section, the squares on which to show things that have none, middle first."""
        ship, gap = self._ship, self._context.squares.gap
        centres = ship.middles | {ENTRY: ship.entry_doors[len(ship.entry_doors) // 2]}
        spare = ~(ship.doors | self._context.marker | self._context.entry_points)
        parking = {}
        for number, area in ship.areas.items():
            cells = sorted(cells_in(area & spare), key=partial(gap, centres[number]))
            parking[number] = [ship.point(cell) for cell in cells]
        return parking

    def _middle(self, squares: tuple[int, ...]) -> Point:
        points = [self._ship.point(cell) for cell in squares]
        return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)

    def _organ(self, position: Position, organ: Organ, at: Point | None) -> Piece:
        squares, companion = position.organ_squares(organ), self._context.companion
        if not companion and (organ.cell and not organ.destroyed if organ.cyst else organ.section):
            at = self._middle(squares)
        return replace(
            _object_piece(organ.id, position.organ_armour(organ)),
            tag=f"Cy{position.state.organs.index(organ)}" if organ.cyst else "Obj",
            at=at,
            radius=0.45 * len(squares) ** 0.5,
            state="out" if organ.destroyed and organ.cyst else "ready",
            wrecked=organ.destroyed,
            marks=("destroyed",) if organ.destroyed else (),
            secret=None if organ.cell or companion else TYRANIDS,
        )

    def _zones(self, position: Position) -> Iterator[Zone]:
        state, ship = position.state, self._ship
        for number, area in ship.areas.items():
            x, y, size = ship.outline(number)
            secret = None if number in state.laid else TYRANIDS
            vent = number == OBJECTIVE_SECTION and position.smoke & area == area
            if secret or vent or number == ENTRY:
                name = f"{SECTION_NAMES[number]}, hidden" if secret else SECTION_NAMES[number]
                label = "Vent fumes" if vent else name
                side = TYRANIDS if secret else NEUTRAL if vent else MARINES
                yield Zone(label, (x, y), size=(size, size), side=side, secret=secret)
        for cloud in state.clouds:
            x, y = ship.square(cloud.cell)
            yield Zone("Blind cloud", (x - 1, y - 1), size=(3, 3))


def _piece(position: Position, figure: Figure, at: Point | None) -> Piece:
    card, kit = position.cards[figure.id], position.kit(figure)
    out = figure.where in ("lost", "left")
    notes = [": ".join(MARKS[mark]) for mark in dict.fromkeys(figure.condition.marks)]
    notes += (": ".join(ARTIFACTS[artifact]) for artifact in figure.condition.artifacts)
    piece = Piece(
        id=figure.id,
        side=figure.side,
        name=card.name,
        tag=card.tag,
        at=at,
        facing=90 * figure.facing if figure.cell else None,
        shape="leader" if kit.profile.command or "hero" in kit.traits else "figure",
        state="out" if out else "down" if figure.prone else "ready",
        marks=tuple(_marks(position, figure)),
        escaped=figure.where == "left",
    )
    if not card.members:
        group = f"{card.party.label}: {card.party.name}"
        squad = card.side, card.party.counter
        named = _named_weapons(position.context).get(squad, "") if card.model else ""
        about = "\n".join(filter(None, (kit.about, named, *notes)))
        miniature = _miniatures(position.context).get(squad, "") if card.model else ""
        return replace(piece, about=about, group=group, miniature=miniature)
    models = [position.cards[n].profile for n in card.members if n in position.figures]
    lines = (wording.muster_line(models), *map(wording.profile_line, models[:1]))
    mask = Piece(id=figure.id, side=TYRANIDS, name="Blip", tag="?", at=at, shape="blip")
    return replace(
        piece,
        name=f"{card.name}: {card.party.name}" if models else "Blip",
        shape="blip",
        about="\n".join(lines).strip(),
        secret=TYRANIDS,
        mask=mask if figure.where == "board" else None,
    )


@lru_cache(maxsize=4)
def _miniatures(context: BattleContext) -> dict[tuple[int, str], str]:
    """The id of the miniature that stands for each squad, by its side and its counter."""
    return {
        (seat, squad.id): side.miniature_of(squad.unit)
        for seat, side in enumerate(context.setup.sides)
        if any(unit.miniature for unit in side.army.units)
        for squad in squads_of(context.setup, seat)
    }


@lru_cache(maxsize=4)
def _named_weapons(context: BattleContext) -> dict[tuple[int, str], str]:
    """The line on the weapons that the player has named, by a squad's side and its counter."""
    return {
        (seat, squad.id): squad.named_weapons
        for seat, side in enumerate(context.setup.sides)
        if any(unit.item_names for unit in side.army.units)
        for squad in squads_of(context.setup, seat)
    }


def _object_piece(piece: int, armour: Target) -> Piece:
    name, about = armour.name, f"Armour {armour.exposed}"
    return Piece(id=piece, side=TYRANIDS, name=name, shape="counter", about=about, group="The ship")


def _marks(position: Position, figure: Figure) -> Iterator[str]:
    if figure.where in _PLACES and (figure.where != "entry" or position.context.companion):
        yield _PLACES[figure.where]
    if not figure.present:
        return
    if figure.actions and figure.side == position.state.side:
        action = position.state.action
        if action and action.actor == figure.id and not action.over:
            yield "acting" if figure.actions == 1 else "acting again"
        else:
            yield "acted" if figure.actions == 1 else "acted twice"
    if figure.overwatch:
        yield "overwatch with a grenade" if figure.grenade else "overwatch"
    if figure.prone or figure.half:
        yield "prone" if figure.prone else "in cover"
    if helpless(position, figure) and "coma" not in figure.effects:
        yield "covered in larvae"
    yield from (f"{magazine} empty" for magazine in figure.empty)
    yield from (_EFFECTS[effect] for effect in figure.effects if effect in _EFFECTS)
    yield from (MARKS[mark][0] for mark in figure.condition.marks)
    yield from (ARTIFACTS[artifact][0] for artifact in figure.condition.artifacts)
    card, profile = position.cards[figure.id].profile, position.kit(figure).profile
    if card.fate:
        yield f"{profile.fate} Fate"
    if card.psi:
        yield f"{profile.psi} psi"


def _status_line(position: Position, side: int) -> str:
    """A side's losses and, in its turn, its extra actions."""
    state, cards = position.state, position.cards
    own = (f for f in state.figures.values() if cards[f.id].side == side and cards[f.id].model)
    lost = sum(figure.where == "lost" or figure.side != side for figure in own)
    acting = side == state.side and state.side_turn > 0
    return f"{lost} lost, {counted(state.extras, 'extra action')}" if acting else f"{lost} lost"
