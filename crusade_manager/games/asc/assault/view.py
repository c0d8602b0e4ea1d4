"""What one side may know. Screens, sheets and bots are given this, and never the state."""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.games.asc.assault.boxes import BOARDS, LINES, LineName
from crusade_manager.games.asc.assault.engagement import Result
from crusade_manager.games.asc.assault.exploration import possible_cards
from crusade_manager.games.asc.assault.moves import Move, legal_moves, to_act
from crusade_manager.games.asc.assault.state import Assault, CurrentBattle
from crusade_manager.games.asc.assault.victory import Verdict, still_to_win, verdict_of
from crusade_manager.games.asc.entries import MARINES, TYRANIDS, Side
from crusade_manager.games.asc.forces import Force

FACE_DOWN = "?"


class View(Struct, frozen=True, kw_only=True):
    """An assault as one side knows it, with the moves that it may make."""

    side: Side
    assault: Assault
    """Without the seed, and with `FACE_DOWN` for each card in a deck. The Marines' also lacks the
    Tyranids' counters, models, moves and layout."""
    network: dict[str, int] | None
    """How many blips are in each box of the Hive Network, or None while it is hidden."""
    to_act: Side | None
    moves: tuple[Move, ...]
    verdict: Verdict | None
    still_to_win: int
    possible_cards: dict[LineName, tuple[str, ...]]


def view_of(state: Assault, side: Side) -> View:
    """What one side may know of an assault, and the moves that it may make."""
    lines = {
        name: replace(line, perimeter=_face_down(line.perimeter), core=_face_down(line.core))
        for name, line in state.lines.items()
    }
    known = replace(state, seed=0, lines=lines)
    revealed = side == TYRANIDS or state.captured("sensory-cluster")
    return View(
        side=side,
        assault=known if side == TYRANIDS else _without_tyranids(known),
        network={box: len(state.in_box(box)) for box in BOARDS[TYRANIDS]} if revealed else None,
        to_act=to_act(state),
        moves=legal_moves(state, side),
        verdict=verdict_of(state),
        still_to_win=still_to_win(state),
        possible_cards={line: possible_cards(state, line) for line in LINES},
    )


def _face_down(deck: tuple[str, ...]) -> tuple[str, ...]:
    return (FACE_DOWN,) * len(deck)


def _without_tyranids(state: Assault) -> Assault:
    own = {counter: state.squads[counter] for counter in state.counters(MARINES)}
    members = {key: member for key, member in state.members.items() if member.counter in own}
    if battle := state.battle:
        conditions = {key: c for key, c in battle.result.conditions.items() if key in members}
        arrived = tuple(counter for counter in battle.result.arrived if counter in own)
        forces = {counter: arrival for counter, arrival in battle.forces.items() if counter in own}
        caught = tuple(key for key in battle.caught if not key or key in members)
        # What is public is named, so that a new field is secret until it is added here.
        result = Result(
            ending=battle.result.ending,
            destroyed=battle.result.destroyed,
            conditions=conditions,
            arrived=arrived,
            held_back=battle.result.held_back,
        )
        battle = CurrentBattle(
            line=battle.line,
            forces=forces,
            begun=battle.begun,
            result=result,
            hazards=battle.hazards,
            caught=caught,
        )
    return replace(
        state,
        forces={
            side: force if side == MARINES else Force(name=force.name, side=side)
            for side, force in state.forces.items()
        },
        squads=own,
        boxes={counter: state.boxes[counter] for counter in own},
        members=members,
        clock=replace(state.clock, moved=tuple(c for c in state.clock.moved if c in own)),
        battle=battle,
        log=[note for note in state.log if not note.secret],
    )
