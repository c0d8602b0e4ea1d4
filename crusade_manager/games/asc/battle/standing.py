"""Standing orders: what a side leaves to the app, so that it is asked less often."""

from typing import get_args

from msgspec.structs import replace

from crusade_manager.battle.orders import Command, Order
from crusade_manager.core.fields import About, Field
from crusade_manager.games.asc.battle.state import Figure, Standing, State

STANDING: dict[Standing, str] = {
    "ask": "Ask me about every reaction",
    "fight": "Ask me only if it can attack",
    "auto": "React, parry and spend points unasked",
    "hold": "Never react",
}
AUTOMATIC = Command(
    label="Place and face for me from now on",
    order=Order("automatic"),
    help="Standing orders, in your turn, take this back.",
)
ALWAYS = Command(
    label="React for me from now on",
    order=Order("standing", values={"reactions": "auto"}),
    help="Standing orders, in your turn, take this back.",
)


def standing_command(state: State, side: int, figure: Figure | None = None) -> Command:
    """For a whole side, or for one of its models."""
    now = (figure and figure.standing) or state.standing[side]
    fields = [Field("reactions", "choice", About("Reactions"), now, choices=(*STANDING.items(),))]
    if figure:
        order = Order("standing", figure.id)
        return Command(label="Its own standing order", order=order, fields=tuple(fields))
    about = About("Place and face for me", "Blips, converted models, and facing after a move.")
    fields.append(Field("automatic", "flag", about, state.automatic[side]))
    help_text = "Choose what you are asked about."
    return Command(
        label="Standing orders", order=Order("standing"), fields=(*fields,), help=help_text
    )


def table_standing_command(state: State, side: int, figure: Figure | None = None) -> Command:
    """On a real table the players say who reacts, so only the choices in a roll can be left."""
    command = standing_command(state, side, figure)
    about, now = About("Parries, Fate and psi points"), command.fields[0].default
    choices = (("ask", "Ask me each time"), ("auto", "Decide for me"))
    return replace(command, fields=(Field("reactions", "choice", about, now, choices=choices),))


def set_standing(state: State, side: int, order: Order) -> None:
    values = order.values or {}
    chosen = next((key for key in get_args(Standing) if key == values.get("reactions")), None)
    if order.actor:
        state.figures[order.actor].standing = chosen
    else:
        state.standing[side] = chosen or state.standing[side]
        state.automatic[side] = bool(values.get("automatic", state.automatic[side]))
