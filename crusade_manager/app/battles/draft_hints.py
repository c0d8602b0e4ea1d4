"""What to tell the player about the order that is being drafted."""

from crusade_manager.app.battles.command_choice import needs_input
from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.core.words import counted


def hint(draft: OrderDraft) -> str:
    """What the player should do next, where the prompt leaves that unsaid."""
    if armed := draft.armed:
        return f"{armed.help} {_next_step(draft)}".strip()
    if draft.overriding and draft.picked and not draft.offered:
        return "The umpire cannot change this figure just now."
    if draft.overriding:
        return "Pick any figure to change it, outside the rules."
    if draft.waiting and draft.picked not in draft.waiting:
        return "Pick a figure that has yet to act."
    return "Choose a command." if draft.offered else ""


def _next_step(draft: OrderDraft) -> str:
    armed = draft.armed
    if armed and armed.spots:
        if draft.group:
            return "Click a place, or drag any of them. The others keep their places around it."
        if draft.joinable and armed.moves:
            return "Click a place, or drag the figure. Shift+click others to move them with it."
        return "Click one of the places that are lit on the board."
    if armed and not needs_input(armed):
        return "Press Enter to confirm, or Esc to go back."
    return ""


def group_ends_goes(draft: OrderDraft) -> bool:
    """Whether a group is to move in a game where that ends the go of all but its last."""
    return bool(draft.group and draft.menu and draft.menu.one_by_one)


def warning(draft: OrderDraft) -> str:
    """What the side would lose by the armed command, or else by ending its go."""
    if group_ends_goes(draft):
        return "Each figure's go ends as the next one moves."
    ending = draft.ending
    if not (ending and ending.forfeits):
        return ""
    left = len({*ending.forfeits, *draft.unused})
    told = f"{counted(left, 'figure')} {'has' if left == 1 else 'have'} yet to act."
    confirm = "Press Enter or Confirm to go on all the same."
    return f"{told} {confirm}" if draft.armed is ending else told
