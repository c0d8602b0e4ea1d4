"""Making a move: the five-step turn."""

from collections.abc import Callable

from msgspec.structs import replace

from crusade_manager.core.dice import Played, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault import battles, deployment, exploration, finds, traps
from crusade_manager.games.asc.assault.boxes import LineName, box_at
from crusade_manager.games.asc.assault.components import CardSort
from crusade_manager.games.asc.assault.facts import Secret, Step
from crusade_manager.games.asc.assault.moves import Move, MoveKind, encounters, legal_moves, to_act
from crusade_manager.games.asc.assault.state import Assault, next_stage
from crusade_manager.games.asc.assault.step_draft import StepDraft

_REVEALED_BY: dict[MoveKind, Secret] = {
    "explore": "card", "activate": "artifact", "attack": "set-up",
    "draw": "draw", "reinforce": "draw", "free": "roll", "teleport-in": "roll",
}  # fmt: skip
_BEHIND: dict[CardSort, Secret] = {"trap": "trap", "stranger": "stranger", "ambush": "ambush"}


def app_dice(state: Assault, move: Move) -> Seeded:
    """Dice that fall the same way when the move is undone and made again."""
    subject: object = (state.clock.turn, move.line, move.counter)
    if move.kind == "activate":
        # Neither waiting a turn nor choosing another bearer changes what an artifact is.
        cards = (state.setup.cards[c] for line in state.lines.values() for c in line.discards)
        unknown = sum(m.condition.artifacts.count("unknown") for m in state.members.values())
        subject = sum(card.sort == "artifact" for card in cards) - unknown
    elif move.kind == "resolve":
        subject = (move.line, len(state.lines[move.line].discards))
    return Seeded(f"{state.seed}/{move.kind}/{subject}")


def make_move(state: Assault, move: Move, dice: Played | None = None, card: str = "") -> Step:
    """The step that a legal move makes. `facts.apply` or the journal then takes it.

    Without `dice` the app rolls, and any choice within a roll follows its policy. `card` is the
    id of the real card that an "explore" turned.
    """
    side = to_act(state)
    if side is None or move not in legal_moves(state, side):
        raise Refusal("that move is not allowed now")
    draft = StepDraft(state, dice or app_dice(state, move))
    if card and move.kind == "explore":
        exploration.bring_to_top(draft, move.line, card)
    _RULES[move.kind](draft, move)
    return replace(draft.step(), reveals=_revealed_by(state, move))


def _revealed_by(state: Assault, move: Move) -> Secret | None:
    card = state.face_up(move.line)
    if move.kind == "resolve" and card and _finder_is_there(state, move.line):
        return _BEHIND.get(card.sort)
    return _REVEALED_BY.get(move.kind)


def _finder_is_there(state: Assault, line: LineName) -> bool:
    return state.lines[line].finder in state.in_box(box_at("recon", line))


def _end_step(draft: StepDraft, _: Move) -> None:
    state = draft.state
    if state.clock.stage == "marine-deployment":
        deployment.repair(draft)
        draft.set_clock(restores=0)
    elif state.clock.stage == "reinforcements":
        deployment.reinforce(draft)
    stage = next_stage(state.clock.stage)
    if stage == "encounters" and not encounters(state):
        stage = next_stage(stage)
    turn = draft.turn + 1 if stage == "marine-deployment" else draft.turn
    draft.set_clock(stage=stage, turn=turn, moved=(), helping=(), tried=())
    if stage == "marine-deployment":
        deployment.recover_sight(draft)


def _resolve(draft: StepDraft, move: Move) -> None:
    """Face the Trap, Stranger or Ambush card that lies face up on a line."""
    state, line = draft.state, move.line
    card = state.setup.cards[state.lines[line].face_up]
    if not _finder_is_there(state, line):
        draft.discard(line)
        draft.log(f"The squad that found the {card.name} is gone, so the card is discarded.")
    elif card.sort == "trap":
        traps.spring(draft, line)
    elif card.sort == "stranger":
        finds.meet_stranger(draft, line)
    elif state.in_box(box_at("ambush", line)):
        battles.open_battle(draft, line)
    else:
        draft.discard(line)
        draft.log(f"Nothing lies in ambush on the {line} line.")


def _hold(draft: StepDraft, move: Move) -> None:
    draft.set_line(move.line, decided=draft.turn)
    draft.log(f"The {move.line} line holds its position.")


def _pass_by(draft: StepDraft, move: Move) -> None:
    card = draft.state.setup.cards[draft.state.lines[move.line].face_up]
    draft.discard(move.line)
    verb = "avoids" if move.kind == "avoid" else "bypasses"
    draft.log(f"The {move.line} line {verb} the {card.name}.")


_RULES: dict[MoveKind, Callable[[StepDraft, Move], None]] = {
    "move": deployment.move_counter,
    "teleport": deployment.move_counter,
    "draw": deployment.draw_bought_blips,
    "free": deployment.try_to_free,
    "medics": deployment.leave_with_medics,
    "restore": deployment.restore,
    "explore": exploration.explore,
    "clear": exploration.clear_blockage,
    "switch": exploration.switch_deck,
    "take": finds.take_artifact,
    "activate": finds.activate,
    "resolve": _resolve,
    "hold": _hold,
    "avoid": _pass_by,
    "bypass": _pass_by,
    "attack": lambda draft, move: battles.open_battle(draft, move.line),
    "teleport-in": battles.teleport_in,
    "fight": lambda draft, _: draft.set_battle(begun=True),
    "end": _end_step,
    "reinforce": _end_step,
}
