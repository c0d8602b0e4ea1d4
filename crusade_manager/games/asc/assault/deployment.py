"""Moving counters, what happens in Reserves, and drawing blips."""

from crusade_manager.core.dice import D12
from crusade_manager.core.words import counted, listed
from crusade_manager.games.asc.assault.boxes import GONE, HIVE, RESERVES, box_name
from crusade_manager.games.asc.assault.marks import MARKS, REPAIRED, sees_again, unmarked
from crusade_manager.games.asc.assault.moves import Move, resting
from crusade_manager.games.asc.assault.state import Member
from crusade_manager.games.asc.assault.step_draft import StepDraft
from crusade_manager.games.asc.combat.rolls import reinforcements
from crusade_manager.games.asc.entries import TYRANIDS

BREAK_OUT_ROLL = 12


def move_counter(draft: StepDraft, move: Move) -> None:
    """Put a counter in its new box. Any counter that it swaps with takes its old one."""
    state = draft.state
    verb = "teleports" if move.kind == "teleport" else "moves"
    for counter, box in ((move.counter, move.box), (move.swap, state.boxes[move.counter])):
        if counter:
            state.boxes[counter] = box
            if draft.turn:
                draft.set_clock(moved=(*state.clock.moved, counter))
            draft.log_about(counter, f"{state.name_of(counter)} {verb} to {box_name(box)}.")


def try_to_free(draft: StepDraft, move: Move) -> None:
    """Roll for an imprisoned squad to break out. The squads that help may not move afterwards."""
    clock, helpers = draft.state.clock, resting(draft.state)
    needed = max(BREAK_OUT_ROLL - len(helpers), 1)
    freed = draft.dice.die(D12, f"Breaking out, on {needed}+") >= needed
    prisoners = draft.state.members_of(move.counter)
    freed = freed or any(draft.spends_fate(member.id, "break out") for member in prisoners)
    draft.set_clock(tried=(*clock.tried, move.counter), helping=tuple(helpers))
    if freed:
        draft.release(move.counter)
    helped = f", with {counted(len(helpers), 'squad')} helping" if helpers else ""
    outcome = "is freed" if freed else "stays imprisoned"
    draft.log(f"{draft.state.name_of(move.counter)} {outcome}{helped}.")


def leave_with_medics(draft: StepDraft, move: Move) -> None:
    member = draft.state.members[move.model]
    draft.set_member(member.id, away="medics", condition=unmarked(member.condition, "infected"))
    draft.log(f"{member.name} stays with the Medics, and takes no further part.")
    draft.remove_if_empty(member.counter)


def restore(draft: StepDraft, move: Move) -> None:
    """Replace a squad's dead through the captured Dermal Sphincter."""
    state = draft.state
    dead = [m for m in state.members.values() if m.home == move.counter and m.condition.lost]
    for member in dead:
        draft.set_member(member.id, counter=move.counter)
        draft.set_condition(member.id, lost=False)
    if state.boxes[move.counter] == GONE:
        state.boxes[move.counter] = RESERVES
    draft.set_clock(restores=state.clock.restores - 1)
    back = counted(len(dead), "replacement")
    draft.log(f"{state.name_of(move.counter)} takes {back} through the Dermal Sphincter.")


def repair(draft: StepDraft) -> None:
    """Mend the gear and sight of the squads that have spent this deployment in Reserves."""
    for counter in resting(draft.state):
        for member in draft.state.members_of(counter):
            if ended := [MARKS[m][0].lower() for m in member.condition.marks if m in REPAIRED]:
                draft.unmark(member.id, *REPAIRED)
                draft.log(f"{member.name} is put right in Reserves: was {listed(ended)}.")


def recover_sight(draft: StepDraft) -> None:
    for member in [*draft.state.members.values()]:
        if member.present and "blinded" in member.condition.marks:
            roll_for_sight(draft, member)


def roll_for_sight(draft: StepDraft, member: Member) -> None:
    sees = sees_again(draft.dice, member.name, draft.fate_offer(member.id))
    if sees:
        draft.unmark(member.id, "blinded")
    draft.log(f"{member.name} {'sees again' if sees else 'is still blind'}.")


def draw_bought_blips(draft: StepDraft, _: Move) -> None:
    _draw(draft, draft.state.forces[TYRANIDS].bought_blips)
    draft.set_clock(drawn=True)


def reinforce(draft: StepDraft) -> None:
    """Roll for the Tyranids' reinforcements, and draw them into the Hive."""
    state = draft.state
    table, weakened = state.setup.size.reinforcements, state.fallen("hive-mind-synapse")
    number = reinforcements(draft.dice, table, weakened)
    penalty = ", at −2 for the Synapse" if weakened else ""
    draft.log(f"Reinforcements{penalty}: {counted(number, 'blip')}.", secret=True)
    _draw(draft, number)


def _draw(draft: StepDraft, number: int) -> None:
    """Move blips at random from the pool to the Hive."""
    state = draft.state
    for nth in range(1, number + 1):
        pool = {state.squads[counter].label: counter for counter in state.pool()}
        if not pool:
            draft.log("The reinforcement pool is empty.", secret=True)
            return
        counter = pool[draft.dice.draw([*pool], f"Blip {nth} of {number} from the pool", "blip")]
        state.boxes[counter] = HIVE
        draft.log(f"{state.name_of(counter)} is placed in the Hive.", secret=True)
