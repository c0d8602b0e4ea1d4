"""A stranger's rolls as steps of an assault: on the real table, and between battles."""

from crusade_manager.games.asc.assault import strangers
from crusade_manager.games.asc.assault.engagement import Mark
from crusade_manager.games.asc.assault.marks import MARKS, SHOCKS
from crusade_manager.games.asc.assault.step_draft import StepDraft


def second_roll(draft: StepDraft, model: str) -> Mark:
    """Make a stranger's second roll, and give him the mark that comes of it."""
    member = draft.state.members[model]
    mark = strangers.second_roll(draft.dice, member.stranger or "squat")
    draft.unmark(model, "untried")
    draft.mark_and_log(member, mark)
    return mark


def roll_for_larvae(draft: StepDraft, model: str) -> strangers.Larvae:
    """Roll for a hit on a stranger who has larvae. The caller crosses him off, if need be."""
    member = draft.state.members[model]
    larvae = strangers.roll_for_larvae(draft.dice, member.condition, draft.fate_offer(model))
    if larvae in strangers.HEALED:
        draft.set_condition(model, marks=strangers.healed(member.condition).marks)
    draft.log(f"{member.name} is hit. {strangers.LARVAE[larvae]}")
    return larvae


def rally(draft: StepDraft, model: str) -> None:
    """End the shock, if he has any, of a model that has killed an enemy."""
    member = draft.state.members[model]
    if shocks := [MARKS[mark][0] for mark in member.condition.marks if mark in SHOCKS]:
        draft.unmark(model, *SHOCKS)
        draft.log(f"{member.name} kills an enemy, and is no longer {shocks[0].lower()}.")


def after_a_shot(draft: StepDraft, model: str) -> None:
    """Make the second roll of an untried stranger who has fired between battles."""
    member = draft.state.members[model]
    if "untried" not in member.condition.marks:
        return
    mark = second_roll(draft, model)
    if mark == "mind-slave":
        draft.kill(model, f"With no battle to join, {member.name} is gunned down by the squad.")
    elif mark == "knows-ship":
        draft.unmark(model, mark)
        draft.log("No battle is being fought here, so nothing is laid out.")


def hit(draft: StepDraft, model: str, death: str) -> None:
    """Kill a model that is hit between battles, and log `death`, unless larvae heal him."""
    member = draft.state.members[model]
    if not strangers.has_larvae(member.condition):
        draft.kill(model, death)
    elif roll_for_larvae(draft, model) not in strangers.HEALED:
        draft.kill(model, f"{member.name} is lost. Away from a battle, nobody else is harmed.")
