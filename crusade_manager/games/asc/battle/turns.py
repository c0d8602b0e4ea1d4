"""The set-up, each side's turn, and the end of the battle."""

from collections.abc import Sequence

from crusade_manager.battle.orders import OrderRequest
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import D12, Option
from crusade_manager.games.asc.assault.engagement import Ending, Tile
from crusade_manager.games.asc.assault.layout import Join, rejoined
from crusade_manager.games.asc.assault.marks import resists_mind_slaver, sees_again, unmarked
from crusade_manager.games.asc.battle import blips
from crusade_manager.games.asc.battle.extra_actions import roll_extra_actions
from crusade_manager.games.asc.battle.forced_actions import take_forced_actions
from crusade_manager.games.asc.battle.limits import has_orders
from crusade_manager.games.asc.battle.orders.companion import close_action
from crusade_manager.games.asc.battle.placing import choose_facing, place_cell
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import END, TURN
from crusade_manager.games.asc.battle.state import (
    MARINES,
    ONE_TURN,
    TYRANIDS,
    Figure,
    Organ,
    State,
    Where,
)
from crusade_manager.games.asc.battle.wounds import enslave
from crusade_manager.games.asc.hit_roll import SIDES
from crusade_manager.games.asc.sections import (
    AMBUSH_SECTIONS,
    ENTRY,
    OBJECTIVE_SECTION,
    SECTION_NAMES,
)

_WAYS_TO_JOIN = (
    Option("best", "Join them for me, as shown"),
    Option("myself", "I will choose each side"),
    Option("drawn", "Put them back as they fell"),
)


def join_tiles(table: Table, state: State, drawn: Sequence[Tile]) -> None:
    """Ask the Tyranid player how the hidden tiles are joined, before all else in a battle.

    At each question `state.layout` is the ship that the app would make from there on. No bot
    departs from that, so it is the ship that a new battle's preview shows.
    """
    chosen: dict[int, Join] = {}

    def so_far() -> tuple[Tile, ...]:
        return rejoined(drawn, lambda section, joins: chosen.get(section, joins[0]))

    def choose_join(section: int, joins: list[Join]) -> Join:
        state.layout = so_far()
        options = [Option(str(n), f"{j.side} section {j.host}") for n, j in enumerate(joins)]
        prompt = f"{SECTION_NAMES[section]}: where does the tile go?"
        chosen[section] = joins[int(table.choose(prompt, options, options[0].key))]
        return chosen[section]

    table.side, table.secret = TYRANIDS, True
    state.layout = so_far()
    way = table.choose("How are the hidden tiles joined?", _WAYS_TO_JOIN, "best", any_bot=True)
    if way != "best":
        state.layout = rejoined(drawn, choose_join) if way == "myself" else ()
    table.secret = False


def set_up(position: Position) -> None:
    """Put the forces where they start."""
    context = position.context
    position.say(
        TYRANIDS if context.companion else MARINES,
        "The battle begins: {}.",
        context.engagement.title,
    )
    if context.companion:
        for figure in _figures_in(position, "entry", "hidden"):
            figure.where = "board"
    elif context.ambush:
        _set_up_ambush(position)
    else:
        _set_up_attack(position)


def _figures_in(position: Position, *places: Where) -> list[Figure]:
    return [figure for figure in position.figures.values() if figure.where in places]


def _set_up_attack(position: Position) -> None:
    """Lay the first section, and let the Tyranids hide their cysts and blips on the others."""
    state, ship = position.state, position.ship
    pieces: list[Figure | Organ] = [*state.organs[1:], *_figures_in(position, "hidden")]
    state.laid = state.entered = (ENTRY,)
    blips.enter(position, ship.first)
    area = sum(area for number, area in ship.areas.items() if number not in state.laid)
    for piece in pieces:
        cell = place_cell(position, TYRANIDS, piece.id, "hide", area)
        piece.section = ship.section_of[cell]


def _set_up_ambush(position: Position) -> None:
    """Lay the whole ship, with the squad spread out in its heart and the blips around it."""
    ship = position.ship
    blips.lay_all(position)
    position.state.entered = position.state.laid
    for figure in _figures_in(position, "entry"):
        crowded = position.squares.around(position.taken, -1)
        room = ship.areas[OBJECTIVE_SECTION] & position.standing_room() & ~crowded
        if room and position.cards[figure.id].party.arrival == "start":
            position.put(figure, place_cell(position, MARINES, figure.id, "squad", room))
            outward = position.squares.arcs(ship.middles[OBJECTIVE_SECTION], figure.cell)
            figure.facing = max(outward.bit_length() - 1, 0)
            choose_facing(position, figure)
    for blip in _figures_in(position, "hidden"):
        blips.place_blip(position, blip, TYRANIDS, sum(ship.areas[n] for n in AMBUSH_SECTIONS))


def begin_turn(position: Position) -> None:
    """Start the next side's turn: clear what lasted one turn, and roll for extra actions."""
    state, context = position.state, position.context
    state.side_turn += 1
    first = TYRANIDS if context.ambush else MARINES
    side = state.side = first if state.side_turn % 2 else 1 - first
    state.begun, state.extras = False, 0
    state.clouds = tuple(cloud for cloud in state.clouds if cloud.clears > state.side_turn)
    position.say(side, "It is the turn of {}.", context.setup.sides[side].name)
    for figure in position.figures.values():
        figure.lose(*ONE_TURN)
        figure.actions = figure.spent = 0
        if figure.side == side:
            figure.leave_overwatch()
        if figure.condition.marks and figure.present:
            _roll_for_marks(position, figure)
    position.refresh()
    if context.ambush and side == MARINES:
        _reinforce(position)
    roll_extra_actions(position)
    blips.reveal_blips(position)


def _roll_for_marks(position: Position, figure: Figure) -> None:
    marks, side, name = figure.condition.marks, position.state.side, position.name(figure)
    position.table.side = side
    blind = "blinded" in marks and side == figure.side
    if blind and sees_again(position.table, name, position.fate_offer(figure)):
        figure.condition = unmarked(figure.condition, "blinded")
        position.say(side, "{} can see again.", figure)
    exposed = "infected" in marks and side == TYRANIDS != figure.side and figure.where == "board"
    if exposed and not resists_mind_slaver(position.table, name, position.fate_offer(figure)):
        enslave(position, figure)


def _reinforce(position: Position) -> None:
    late = [figure for figure in _figures_in(position, "reserve") if figure.side == MARINES]
    position.table.side = MARINES
    if not late or position.table.die(D12, "Reinforcements, on a 12") < SIDES:
        return
    parties = {position.cards[f.id].party.counter.lower(): position.cards[f.id].party for f in late}
    options = [Option(key, f"{party.label}: {party.name}") for key, party in parties.items()]
    options.append(Option("no", "None"))
    key = position.table.choose("Which squad joins?", options, options[0].key)
    for figure in late:
        if position.cards[figure.id].party is parties.get(key):
            figure.where = "entry"


def play_turn(position: Position) -> None:
    """Take a side's orders until it ends its turn or has none left to give."""
    while _turn_goes_on(position):
        if position.obey(position.table, OrderRequest(position.state.side, TURN)).verb == END.verb:
            break
    if position.context.companion:
        close_action(position)


def _turn_goes_on(position: Position) -> bool:
    """Play any forced actions, and say whether the side is then to be asked for an order."""
    if position.state.ending:
        return False
    if position.context.companion:
        return not _decided(position)
    take_forced_actions(position)
    figures = position.figures.values()
    return not _decided(position) and any(has_orders(position, figure) for figure in figures)


def _cleared(position: Position) -> bool:
    """Whether no Tyranid, blip or cyst is left, on the board or on a hidden tile."""
    cysts = any(organ.cyst and not organ.destroyed for organ in position.state.organs)
    return not (position.on_board[TYRANIDS] or cysts or _figures_in(position, "hidden"))


def _decided(position: Position) -> bool:
    """Whether nothing in the rest of this turn could change how the battle ends."""
    if _cleared(position) and position.on_board[MARINES]:
        return not position.gates
    return not position.on_board[MARINES] and not position.marines()


def ending(position: Position) -> Ending | None:
    """How the battle ends as a side's turn closes, or None if it goes on."""
    state, marines = position.state, position.marines()
    if not marines:
        return "wiped-out"
    if state.ending:
        return state.ending
    if all(marine.where == "entry" for marine in marines):
        return "driven-back" if state.last_was_lost else "withdrew"
    if state.side == TYRANIDS and _cleared(position):
        return "cleared"
    return "withdrew" if state.side_turn >= 2 * position.context.turns else None
