"""Who may take an action, and how much an action has left."""

from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.squares import ANY_FACING
from crusade_manager.games.asc.battle.state import Action, Figure

CHARGE_BONUS = 2
NEAR_A_TYRANID = 6
TELEPORT_COST = 2
_ONE_ACTION = frozenset(("shock-slow", "blinded"))


def helpless(pos: Position, figure: Figure) -> bool:
    return figure.busy >= pos.state.go > 0 or "coma" in figure.effects


def needs_counter(pos: Position, figure: Figure) -> bool:
    """Whether its next action is an extra action."""
    return figure.actions > 0 and "hero" not in pos.kit(figure).traits


def why_idle(pos: Position, figure: Figure) -> str:
    """Why it may not begin an action now, or ""."""
    state, marks = pos.state, figure.condition.marks
    if figure.side != state.side or figure.where not in ("board", "entry"):
        return "is not one of yours on the board"
    if figure.actions > 1 or (figure.actions and marks and not _ONE_ACTION.isdisjoint(marks)):
        return "has taken all its actions"
    if helpless(pos, figure):
        return "cannot act for now"
    if figure.cell and (pos.cards[figure.id].master or "shock-rooted" in marks):
        return "takes no orders"
    if not needs_counter(pos, figure):
        return ""
    if not state.extras:
        return "has acted, and no extra action is left"
    if "encrusted" in marks or "teleported" in figure.effects:
        return "cannot take an extra action"
    members = pos.cards[figure.id].members
    for model in [pos.figures[n] for n in members] or [figure]:
        traits = pos.kit(model).traits
        if "no-extra-actions" in traits:
            return "can never take an extra action"
        if "needs-tyranid" in traits and not _near_a_tyranid(pos, figure):
            return f"needs a Tyranid within {NEAR_A_TYRANID} squares for an extra action"
    if state.extras == 1 and "rage-reckless" not in marks and (owed := owed_an_extra(pos)):
        return f"must leave an extra action for {pos.name(owed)}"
    return ""


def owed_an_extra(pos: Position) -> Figure | None:
    """A reckless stranger who can still be given one."""
    if pos.state.extras:
        for figure in pos.aboard[pos.state.side]:
            marks = figure.condition.marks
            if "rage-reckless" in marks and "encrusted" not in marks and not why_idle(pos, figure):
                return None if "hero" in pos.kit(figure).traits else figure
    return None


def _near_a_tyranid(pos: Position, figure: Figure) -> bool:
    for friend in pos.aboard[figure.side]:
        models = [pos.figures[n] for n in pos.cards[friend.id].members] or [friend]
        warrior = any("tyranid" in pos.kit(model).traits for model in models)
        if warrior and pos.gap(figure, friend.squares) <= NEAR_A_TYRANID:
            return True
    return False


def new_action(figure: Figure) -> Action:
    free = ANY_FACING if figure.where == "entry" else 1 << figure.facing
    return Action(figure.id, used=figure.spent, free=free)


def squares_left(pos: Position, figure: Figure, action: Action, firing: bool = False) -> int:
    """A charge has two squares more than an advance, but fires no shot."""
    speed, marks = pos.kit(figure).speed, figure.condition.marks
    if "blinded" in marks:
        speed = min(speed, 1)
    elif not (firing or action.fired or "spiked" in marks or figure.id in pos.terms.blips):
        speed += CHARGE_BONUS
    return (min(speed, action.cap) if action.cap else speed) - action.used


def can_ready(action: Action, turn: int = 0) -> bool:
    """Readying a weapon and reloading leave one square of movement, and no other attack."""
    return action.used + turn <= 1 and not (action.fired or action.fought or action.cap)
