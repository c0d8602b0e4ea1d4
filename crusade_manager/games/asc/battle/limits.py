"""Who may begin an action or react, and who is held back."""

from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Figure
from crusade_manager.games.asc.ship import cells_in

CORTEX_RANGE = 6
NEAR_A_TYRANID = 6
TELEPORT_COST = 2


def helpless(position: Position, figure: Figure) -> bool:
    """Whether it can neither act nor react: it is covered in larvae, or in a coma."""
    return figure.busy_until >= position.state.side_turn > 0 or "coma" in figure.effects


def able_to_react(position: Position, figure: Figure) -> bool:
    return figure.where == "board" and not (figure.prone or helpless(position, figure))


def needs_extra_action(position: Position, figure: Figure) -> bool:
    """Whether its next action is an extra action."""
    return figure.actions > 0 and "hero" not in position.kit(figure).traits


def why_no_action(position: Position, figure: Figure) -> str:
    """Why it may not begin an action now, or ""."""
    state, marks = position.state, figure.condition.marks
    if figure.side != state.side or not figure.present:
        return "is not one of yours on the board"
    if figure.actions > 1 or (figure.actions and "shock-slow" in marks):
        return "has taken all its actions"
    if helpless(position, figure):
        return "cannot act for now"
    if figure.cell and (position.cards[figure.id].master or "shock-rooted" in marks):
        return "takes no orders"
    if not needs_extra_action(position, figure):
        return ""
    if not state.extras:
        return "has acted, and no extra action is left"
    if "encrusted" in marks or "teleported" in figure.effects:
        return "cannot take an extra action"
    for model in position.models_in(figure):
        traits = position.kit(model).traits
        if "no-extra-actions" in traits:
            return "can never take an extra action"
        if "needs-tyranid" in traits and not _near_a_tyranid(position, figure):
            return f"needs a Tyranid within {NEAR_A_TYRANID} squares for an extra action"
    if state.extras == 1 and "rage-reckless" not in marks and (owed := owed_an_extra(position)):
        return f"must leave an extra action for {position.name(owed)}"
    return ""


def owed_an_extra(position: Position) -> Figure | None:
    """The reckless stranger who must be given an extra action before the turn ends, if any."""
    for figure in position.on_board[position.state.side] if position.state.extras else ():
        marks = figure.condition.marks
        reckless = "rage-reckless" in marks and "encrusted" not in marks
        if reckless and not why_no_action(position, figure):
            return None if "hero" in position.kit(figure).traits else figure
    return None


def _near_a_tyranid(position: Position, figure: Figure) -> bool:
    for friend in position.on_board[figure.side]:
        warrior = any("tyranid" in position.kit(m).traits for m in position.models_in(friend))
        if warrior and position.gap(figure, friend.squares) <= NEAR_A_TYRANID:
            return True
    return False


def can_teleport_in(position: Position, blip: Figure) -> bool:
    waiting = blip.where == "reserve" and position.cards[blip.id].party.teleports
    return waiting and position.state.extras >= TELEPORT_COST and bool(position.gates)


def has_orders(position: Position, figure: Figure) -> bool:
    """Whether the side whose turn it is can do anything with a figure."""
    if figure.side != position.state.side:
        return False
    waits = figure.where == "hidden" or can_teleport_in(position, figure)
    return waits or not why_no_action(position, figure)


def minds_cortex(position: Position, figure: Figure) -> bool:
    """Whether there is an Energy Cortex that the figure would have to roll for, were it near."""
    if not position.cortex or position.is_blip(figure):
        return False
    return "ignores-cortex" not in position.kit(figure).traits


def feels_cortex(position: Position, figure: Figure) -> bool:
    """Whether a figure must roll for the Energy Cortex before it acts on the board."""
    if not (minds_cortex(position, figure) and position.cortex in position.organs and figure.cell):
        return False
    return position.gap(figure, tuple(cells_in(position.context.marker))) <= CORTEX_RANGE
