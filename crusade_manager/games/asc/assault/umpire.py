"""The umpire's adjustments, for when the table has departed from the rules. Each is logged."""

from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import signed
from crusade_manager.games.asc.assault.boxes import BOARDS, GONE, HOME, POOL, TYRANIDS, box_name
from crusade_manager.games.asc.assault.engagement import Condition
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.play import Play, stranger_vp
from crusade_manager.games.asc.assault.state import Assault
from crusade_manager.games.asc.assault.wording import standing_of
from crusade_manager.games.asc.entries import SIDE_NAMES, Side

MAX_VP = 999


def _play(state: Assault, between_battles: bool = False) -> Play:
    if state.clock.stage == "joining":
        raise Refusal("both sides must join first")
    if between_battles and state.battle:
        raise Refusal("record the battle's result first")
    return Play(state, Seeded(0))


def _given(text: str, what: str) -> str:
    if not text.strip():
        raise Refusal(f"give {what}")
    return text.strip()


def award(state: Assault, vp: int, reason: str) -> Step:
    if not 0 < abs(vp) <= MAX_VP:
        raise Refusal(f"give or take 1 to {MAX_VP} Victory Points")
    play, reason = _play(state), _given(reason, "a reason")
    play.score(f"Umpire: {reason}", vp)
    play.tell(f"Umpire: {signed(vp)} VP. {reason}")
    return play.step()


def note(state: Assault, text: str, secret: bool = False) -> Step:
    play = Play(state, Seeded(0))
    play.tell(_given(text, "the note some text"), secret)
    return play.step()


def concede(state: Assault, side: Side) -> Step:
    play = _play(state)
    play.set_clock(conceded=side)
    play.tell(f"The {SIDE_NAMES[side]} concede.")
    return play.step()


def places_for(state: Assault, counter: str) -> list[str]:
    pool = [POOL] if state.squads[counter].counter == "blip" else []
    return [*BOARDS[state.side_of(counter)], *pool]


def place(state: Assault, counter: str, box: str) -> Step:
    """Put a counter in any box of its board that has room. An imprisoned squad is freed."""
    play = _play(state, between_battles=True)
    if state.boxes[counter] == GONE:
        raise Refusal("it has no models left: bring one back first", play.name(counter))
    if box not in places_for(state, counter):
        raise Refusal("that box is not on its board", play.name(counter))
    if box != state.boxes[counter] and not state.has_room(box):
        raise Refusal(f"{box_name(box)} is full")
    play.now.boxes[counter] = box
    play.set_clock(imprisoned=tuple(c for c in state.clock.imprisoned if c != counter))
    secret = state.side_of(counter) == TYRANIDS
    play.tell(f"Umpire: {play.name(counter)} is placed in {box_name(box)}.", secret)
    return play.step()


def amend(state: Assault, model: str, condition: Condition, returns: bool = False) -> Step:
    """Give a model a new condition. With `returns`, one that is away rejoins its counter."""
    play, member = _play(state, between_battles=True), state.members[model]
    profile, side = state.card_profile(member), state.side_of(member.counter)
    if not (0 <= condition.fate_spent <= profile.fate and 0 <= condition.psi_spent <= profile.psi):
        raise Refusal(f"{member.name} does not have those points to spend")
    play.set_member(model, condition=condition)
    if returns or condition.lost:
        play.set_member(model, away="")
        play.set_clock(cocooned=tuple(m for m in state.clock.cocooned if m != model))
    if condition.lost and not member.condition.lost:
        play.lose(model)
    elif member.stranger and member.condition.lost and not condition.lost:
        play.score(f"Umpire: {member.name} lives", stranger_vp(member.stranger))
    amended = play.now.members[model]
    if amended.present and state.boxes[member.counter] == GONE:
        play.now.boxes[member.counter] = HOME[side]
    standing = standing_of(state, amended) or "fit"
    play.tell(
        f"Umpire: {member.name} of {play.name(member.counter)}: {standing}.", side == TYRANIDS
    )
    play.close_ranks(member.counter)
    return play.step()
