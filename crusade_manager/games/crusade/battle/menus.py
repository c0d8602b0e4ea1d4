"""What a side is offered for each request: its commands, with a prompt and reminders."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest
from crusade_manager.core.words import counted, listed
from crusade_manager.games.crusade.battle import requests
from crusade_manager.games.crusade.battle.orders import placing
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.battle.turns import yet_to_act
from crusade_manager.games.crusade.battle.umpire import UMPIRE

_PROMPTS = {
    requests.AMBUSH: "springs its ambush",
    requests.CONTROL: "is under your control",
    requests.COMMAND: "acts on a CMD point",
    requests.LAST_ATTACK: "makes a last attack",
    requests.OPENING_MOVE: "may make a free move",
}
_ENDINGS = {
    requests.ACT: (Command(label="End the turn", order=Order("end"), ends=True),),
    requests.REACT: (
        Command(label="Not now", order=Order("pass"), ends=True),
        Command(label="Not this turn", order=Order("pass", option="turn")),
    ),
}


def menu(position: Position, request: OrderRequest, picked: int) -> Menu:
    """The prompt and the commands for a request, with the figure that the player has picked."""
    if request.kind in requests.PLACING:
        return placing.menu(position, request, picked)
    figure = position.figure(request.actor or picked)
    live = figure if figure and not figure.health.out else None
    commands = [*_commands(position, request, live, position.context.verbs)] if live else []
    waiting: tuple[int, ...] = ()
    again: tuple[int, ...] = ()
    if not request.actor:
        waiting = tuple(figure.id for figure in _waiting(position, request))
        ending, *others = _ENDINGS[request.kind]
        if request.kind == requests.ACT:
            again = tuple(piece for piece in waiting if position[piece].activation.over)
            ending = replace(ending, forfeits=_unused(position))
        commands += (ending, *others, *UMPIRE.commands(position, request, figure))
    foes = position.foes(live) if live and position.has_board else ()
    sees = tuple(foe.id for foe in foes if live and position.sees(live, foe))
    reminders = tuple(_reminders(position, request, live))
    prompt = _prompt(position, request, live)
    return Menu(prompt, tuple(commands), waiting, sees, reminders, again=again, one_by_one=True)


def _unused(position: Position) -> tuple[int, ...]:
    """The models that have not begun their turn, apart from those that the app will play."""
    ready = (figure for figure in yet_to_act(position) if not position.is_automatic(figure))
    return tuple(figure.id for figure in ready if figure.id != position.state.active)


def _commands(
    position: Position, request: OrderRequest, figure: Figure, names: Iterable[str]
) -> Iterator[Command]:
    """The commands that the named verbs offer a figure."""
    for name in names:
        verb = position.context.verbs[name]
        if request.kind in verb.kinds and not position.why_not_now(request, figure, name):
            yield from verb.offers(position, request, figure)


def _waiting(position: Position, request: OrderRequest) -> list[Figure]:
    """The models that have a turn to take, or failing that, those that can act out of turn."""
    if request.kind == requests.ACT and (ready := yet_to_act(position)):
        return ready
    names = [name for name in position.context.verbs if position.interrupts(name)]
    own = position.live_of(position.acting_side(request))
    return [figure for figure in own if any(_commands(position, request, figure, names))]


def _prompt(position: Position, request: OrderRequest, figure: Figure | None) -> str:
    """What to ask. It names the acting side only if that is not the one being asked."""
    if request.actor:
        return f"{position[request.actor].name} {_PROMPTS.get(request.kind, 'acts')}."
    side = position.acting_side(request)
    whose = "" if side == request.side else f"{position.context.side_name(side)}: "
    if isinstance(request, requests.ReactRequest):
        enemy = position[request.enemy]
        return f"{whose}interrupt after {enemy.name}?{_best_counterattack(position, side, enemy)}"
    if figure is None or figure.side != position.state.side or figure.activation.over:
        return f"{whose}pick a model."
    activation = figure.activation
    left = [counted(activation.actions, "action")] if activation.actions > 0 else []
    if activation.moves > 0 and activation.may_move:
        left.append("a move")
    if activation.free_melee:
        left.append("a free melee attack")
    return f"{whose}{figure.name} has {listed(left) if left else 'no action'} left."


def _best_counterattack(position: Position, side: int, enemy: Figure) -> str:
    """A sentence on the attack out of turn that is likeliest to take an enemy out, or ""."""
    chances = []
    for ready, order in (
        position.rules.counterattacks(position, side, enemy) if position.has_board else ()
    ):
        figure = position[ready.id]
        own, figure.activation = figure.activation, ready.activation
        try:
            request = OrderRequest(side, ready.activation.kind, figure.id)
            chances.append((position.plan(request, order).preview().chance or 0, figure.name))
        finally:
            figure.activation = own
    if not chances:
        return ""
    chance, name = max(chances)
    return f" {name} could attack it, with a chance of {chance:.0%} to take it out."


def _reminders(position: Position, request: OrderRequest, figure: Figure | None) -> Iterator[str]:
    for _, card in position.state.played:
        note = position.context.cards.get(card, "")
        yield f"{card} was played: {note} Apply it with an override."
    if figure is None:
        return
    yield from position.context.types[figure.profile_key].reminders
    if position.seat(figure.side) == request.side and position.profile(figure).psy:
        yield f"Psy cards in hand: {listed(position.state.hands.get(figure.side, ())) or 'none'}."
    if not position.has_board:
        if position.has(figure, "mindless"):
            yield "Mindless: it must move towards the nearest enemy and attack it."
        if position.has(figure, "feral"):
            yield "Feral: it may attack only the nearest enemy."
