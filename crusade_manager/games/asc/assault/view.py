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
    Tyranids' counters, models and moves, and the layout of any battle but an ambush."""
    table: Assault
    """For the page of a battle: `assault`, with the blips that have been revealed in it. The
    Marines' has no boxes for those, and both players may look at it."""
    face_down: int | None
    """How many blips of an ambush have yet to be revealed. None in any other battle."""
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
    own = known if side == TYRANIDS else _without_tyranids(known)
    return View(
        side=side,
        assault=own,
        table=own if side == TYRANIDS else _with_revealed(own, state),
        face_down=len(_unrevealed(state)) if _is_laid_out(state) else None,
        network={box: len(state.in_box(box)) for box in BOARDS[TYRANIDS]} if revealed else None,
        to_act=to_act(state),
        moves=legal_moves(state, side),
        verdict=verdict_of(state),
        still_to_win=still_to_win(state),
        possible_cards={line: possible_cards(state, line) for line in LINES},
    )


def _face_down(deck: tuple[str, ...]) -> tuple[str, ...]:
    return (FACE_DOWN,) * len(deck)


def _is_laid_out(state: Assault) -> bool:
    """Whether an ambush has begun. Its whole board is on the table, with its blips face down."""
    card = state.face_up(state.battle.line) if state.battle and state.battle.begun else None
    return card is not None and card.sort == "ambush"


def _unrevealed(state: Assault) -> list[str]:
    battle = state.current_battle()
    return [c for c in battle.forces if state.side_of(c) == TYRANIDS and c not in battle.revealed]


def _with_revealed(marines: Assault, state: Assault) -> Assault:
    """The Marines' share of `state`, with what stands on the table of the Tyranids'."""
    if not (marines.battle and state.battle):
        return marines
    shared, battle, revealed = marines.battle, state.battle, state.battle.revealed
    models = {member.id: member for counter in revealed for member in state.members_of(counter)}
    marked = {key: c for key, c in battle.result.conditions.items() if key in models}
    placed = {}
    if _is_laid_out(state):
        sections = sorted(battle.placed[c] for c in _unrevealed(state) if c in battle.placed)
        placed = {f"{FACE_DOWN}{n}": section for n, section in enumerate(sections)}
        placed |= {c: battle.placed[c] for c in revealed if c in battle.placed}
    return replace(
        marines,
        squads=marines.squads | {counter: state.squads[counter] for counter in revealed},
        members=marines.members | models,
        battle=replace(
            shared,
            forces=shared.forces | dict.fromkeys(revealed, "start"),
            result=replace(shared.result, conditions=shared.result.conditions | marked),
            caught=(*shared.caught, *(key for key in battle.caught if key in models)),
            revealed=revealed,
            placed=placed,
        ),
    )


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
            layout=battle.layout if _is_laid_out(state) else (),
            begun=battle.begun,
            ending_said=battle.ending_said,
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
