"""Putting something on a square: the question, and the answer of a side that leaves it to us."""

from msgspec.structs import replace

from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.orders import Command, Menu, Order
from crusade_manager.games.asc.battle.paths import distances_to
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import DONE, FACE, PLACE, PlaceRequest, Purpose
from crusade_manager.games.asc.battle.squares import FACINGS, first_facing
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure
from crusade_manager.games.asc.sections import ENTRY, OBJECTIVE_SECTION
from crusade_manager.games.asc.ship import cells_in, mask_of

_PROMPTS: dict[Purpose, str] = {
    "hide": "Choose a hidden tile for {}.",
    "cyst": "Place the cyst.",
    "blip": "Place {}.",
    "nudge": "You may move this blip one square.",
    "model": "Place {} next to where its blip was.",
    "squad": "Place {} in section 2, with a gap between each model and the next.",
    "jump": "Choose where {} teleports to.",
    "image": "Place the image within 3 squares.",
}
_AUTOMATIC = Command(
    label="Place and face for me from now on",
    order=Order("automatic"),
    help="Standing orders, in your turn, take this back.",
)
_TRIED = 12


def place(position: Position, side: int, piece: int, purpose: Purpose, squares: int) -> Order:
    """A side's order for where a piece goes: "place" or "models" with a square, or `DONE`."""
    state, table = position.state, position.table
    request = PlaceRequest(side, PLACE, piece, menu=Menu("", ()), purpose=purpose, squares=squares)
    if squares.bit_count() > 1 and (not state.automatic[side] or purpose == "jump"):
        order = table.order(replace(request, menu=_menu(position, request)))
        if order.verb != _AUTOMATIC.order.verb:
            return order
        state.automatic[side] = True
    random = BotRandom(position.context.setup.seed, state.side_turn, piece, len(table.answers))
    return best_place(position, request, random)


def _menu(position: Position, request: PlaceRequest) -> Menu:
    side, piece, purpose = request.side, request.actor, request.purpose
    put = Command(label="Place", order=Order("place", piece), spots=position.spots(request.squares))
    commands = [replace(put, places=True)]
    if purpose == "blip" and side == TYRANIDS:
        commands += [replace(put, label="Place its models instead", order=Order("models", piece))]
    if purpose != "jump":
        commands.append(_AUTOMATIC)
    if purpose == "nudge":
        commands.append(Command(label="Leave it", order=DONE, ends=True))
    name = "a teleporter cyst"
    if figure := position.figures.get(piece):
        name = position.cards[piece].name if side == TYRANIDS else position.name(figure)
    return Menu(_PROMPTS[purpose].format(name), tuple(commands))


def place_cell(position: Position, side: int, piece: int, purpose: Purpose, squares: int) -> int:
    """The square on which a side puts a piece."""
    return position.ship.cell(place(position, side, piece, purpose, squares).at)


def choose_facing(position: Position, figure: Figure) -> None:
    """Turn a figure that has just been placed toward the enemy, or as its side says."""
    figure.facing = first_facing(position.facings_toward(figure) or 1 << figure.facing)
    if position.state.automatic[figure.side]:
        return
    turn = Command(
        label="Face", order=Order("face"), spots=position.facing_spots(figure), places=True
    )
    keep = Command(label=f"Keep facing {FACINGS[figure.facing]}", order=DONE, ends=True)
    prompt = f"Which way does {position.name(figure)} face?"
    order = position.offer(figure.side, FACE, figure.id, prompt, turn, _AUTOMATIC, keep)
    if order.verb == _AUTOMATIC.order.verb:
        position.state.automatic[figure.side] = True
    elif order.at:
        figure.facing = position.facing_to(figure, order.at) or 0


def best_place(position: Position, request: PlaceRequest, random: BotRandom) -> Order:
    """The standard bot's order for where a piece goes, by what its side can see."""
    side, piece, purpose, squares = request.side, request.actor, request.purpose, request.squares
    marines = [figure for figure in position.on_board[MARINES] if figure.cell]
    if purpose == "hide":
        squares &= position.ship.areas[_hiding_place(position, piece, squares, random)]
    elif purpose == "squad":
        middle = 1 << position.ship.middles[OBJECTIVE_SECTION]
        squares = distances_to(position, middle).nearest(squares) or squares
    elif purpose == "blip" and position.context.ambush:
        near = distances_to(position, position.held[MARINES])
        ring = near.rings[min(near.distance(squares) + 1, len(near.rings) - 1)]
        squares = squares & ring or squares

    def merit(cell: int) -> float:
        """How good a square is for the Tyranids: unseen, and near enough to charge."""
        gap = min((position.squares.gap(cell, marine.cell) for marine in marines), default=0)
        seen = any(position.has_line(marine.cell, cell) for marine in marines)
        return -gap - 6 if seen else -gap

    cells = cells_in(squares)
    if len(cells) > _TRIED:
        cells = [random.pick(cells) for _ in range(_TRIED)]
    best = max if side == TYRANIDS or purpose == "image" else min
    return Order("place", piece, at=position.ship.point(best(cells, key=merit)))


def _hiding_place(position: Position, piece: int, squares: int, random: BotRandom) -> int:
    """A section to hide in: mostly the objective's or one on the way. One cyst lies anywhere."""
    ship = position.ship
    allowed = [number for number, area in ship.areas.items() if area & squares]
    route = ship.routes_from((ENTRY,)).get(OBJECTIVE_SECTION, ())
    guarded = [number for number in route[-2:] if number in allowed]
    stray = not guarded or piece == position.state.organs[-1].id
    return random.pick(allowed if stray else [*guarded, guarded[-1]])


def within(position: Position, cell: int, squares: int) -> int:
    """The squares of the laid sections within a range, whatever is in between."""
    known = cells_in(position.terrain.known)
    return mask_of(there for there in known if position.squares.gap(cell, there) <= squares)
