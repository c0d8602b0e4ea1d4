"""The kinds of request for an order. One for a single figure has the kind of its activation."""

from crusade_manager.battle.orders import Order, OrderRequest

DEPLOY, INFILTRATE = "deploy", "infiltrate"
ACT = "act"
"""A side takes its turn, with any of its models."""
REACT = "react"
"""A side may interrupt an enemy's turn."""
CONTROL = "control"
"""A model acts for the enemy that would have killed it."""
COMMAND = "command"
"""A model has been given an action for a CMD point."""
EXTRA = "extra"
"""The umpire has given a model another turn."""
MINDLESS = "mindless"
"""A Mindless model has been let loose, and the bot gives its orders."""
AMBUSH = "ambush"
LAST_ATTACK = "last"
"""A Horror that was killed has risen."""
OPENING_MOVE = "opening"
"""In a Blip Hunt, an infiltrator moves before the first turn."""

PLACING = (DEPLOY, INFILTRATE)
FULL_ACTIVATIONS = (ACT, CONTROL, COMMAND, EXTRA, MINDLESS)
"""Those in which a model may do more than move and attack."""
ACTIVATIONS = (*FULL_ACTIVATIONS, AMBUSH, LAST_ATTACK, OPENING_MOVE)


class ReactRequest(OrderRequest, frozen=True, kw_only=True):
    """A side is asked whether it will interrupt."""

    enemy: int
    """The figure that has just acted."""
    after: Order
    """What it did."""
