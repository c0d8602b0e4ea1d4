"""What a person is offered: the commands of the verbs, with a prompt and whom to pick."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.offers import if_legal, with_legal_targets
from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest
from crusade_manager.core.words import counted
from crusade_manager.games.asc.assault.marks import MARKS
from crusade_manager.games.asc.battle import limits
from crusade_manager.games.asc.battle.activation import ATTACKS, Activation
from crusade_manager.games.asc.battle.orders import companion, passing
from crusade_manager.games.asc.battle.orders.passing import ALWAYS, END_TURN
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import DONE, ActionRequest, MenuRequest
from crusade_manager.games.asc.battle.scenarios import SCENARIOS
from crusade_manager.games.asc.battle.state import MARINES, Figure
from crusade_manager.games.asc.battle.umpire import UMPIRE


def menu_of(position: Position, request: OrderRequest, picked: int) -> Menu:
    """The menu for a request, given the piece that the player has picked."""
    if isinstance(request, MenuRequest):
        return request.menu
    if isinstance(request, ActionRequest):
        return _action_menu(Activation(position, position.figures[request.actor], request.action))
    turn_menu = _companion_menu if position.context.companion else _turn_menu
    return turn_menu(position, request, position.known_to(request.side, picked))


def _offered(position: Position, request: OrderRequest, figure: Figure) -> list[Command]:
    """A figure's commands in the order of the verbs, but with attacks on bare squares last."""
    verbs = (verb for verb in position.verbs.values() if request.kind in verb.kinds)
    commands = (command for verb in verbs for command in verb.offers(position, request, figure))
    return sorted(commands, key=lambda c: c.order.verb in ATTACKS and bool(c.spots))


def _seen(position: Position, figure: Figure) -> tuple[int, ...]:
    foes = position.foes(figure) if figure.cell else ()
    return tuple(foe.id for foe in foes if any(position.sees(figure, cell) for cell in foe.squares))


def _action_menu(activation: Activation) -> Menu:
    position, figure = activation.position, activation.figure
    commands = _offered(position, activation.request, figure)
    if activation.action.mode in ("react", "overwatch"):
        commands.append(ALWAYS)
    label = "Do nothing" if activation.reacting else "End the action"
    commands.append(Command(label=label, order=activation.order(DONE.verb), ends=True))
    prompt = f"{position.cards[figure.id].name} {_situation(activation)}"
    own_go = activation.action.mode == "act"
    return Menu(prompt, tuple(commands), sees=_seen(position, figure), one_by_one=own_go)


def _situation(activation: Activation) -> str:
    """The prompt of an action or a reaction, after the figure's name."""
    position, action = activation.position, activation.action
    if action.mode == "act":
        left, firing = activation.squares_left(), activation.squares_left(firing=True)
        if left < 1:
            return "has no movement left. Choose its facing, or end the action."
        if 0 < firing < left:
            return f"has {counted(firing, 'square')} left, or {left} if it does not shoot."
        return f"has {counted(left, 'square')} left."
    if action.mode == "re-aim":
        return "has lost its target, and may choose another."
    if action.mode == "dive":
        return "has seen the grenade, and may dive."
    how = " from overwatch" if action.mode == "overwatch" else ""
    return f"may react{how} to {position.name(position.figures[action.trigger])}."


def _side_commands(
    position: Position, request: OrderRequest, figure: Figure | None
) -> Iterator[Command]:
    """The commands that close every turn's menu: standing orders, the umpire's, and the end."""
    side = request.side
    if figure and figure.side == side and passing.has_standing_order(position, figure):
        yield passing.standing_command(position, side, figure)
    yield from UMPIRE.commands(position, request, figure)
    yield passing.standing_command(position, side)
    unused = (
        f for f in position.figures.values() if not (f.actions or limits.why_no_action(position, f))
    )
    end = replace(END_TURN, forfeits=tuple(figure.id for figure in unused))
    if side == MARINES and not _marines_aboard(position):
        so = "and the battle" if position.state.last_was_lost else "and so withdraw"
        end = replace(end, label=f"End the turn, {so}")
    yield from if_legal(position, request, end)


def _marines_aboard(position: Position) -> int:
    return sum(marine.where == "board" for marine in position.marines())


def _entry_warning(position: Position, side: int) -> tuple[str, ...]:
    """A warning to the Marines that those at the Entry Points do not keep the battle going."""
    aboard = _marines_aboard(position)
    if side != MARINES or aboard == len(position.marines()):
        return ()
    if aboard:
        who = "the Marine on the board is" if aboard == 1 else "all those on the board are"
        return (f"If {who} lost, the battle ends, even with models at the Entry Points.",)
    return ("Unless a Marine leaves the Entry Points this turn, the battle ends.",)


def _turn_menu(position: Position, request: OrderRequest, figure: Figure | None) -> Menu:
    waiting = [f for f in position.figures.values() if limits.has_orders(position, f)]
    waiting = [f for f in waiting if f.where != "reserve" or _offered(position, request, f)]
    prompt = f"Pick a model. {counted(position.state.extras, 'extra action')} left."
    commands: list[Command] = []
    own = figure is not None and figure.side == request.side
    if figure and own:
        name, idle = position.cards[figure.id].name, limits.why_no_action(position, figure)
        if figure.present:
            prompt = f"{name} {idle}." if idle else f"Give {name} an order."
        if not idle and limits.needs_extra_action(position, figure):
            prompt += " Its next action is an extra action."
        if not idle:
            commands += _offered(position, Activation(position, figure).request, figure)
            commands.append(Command(label="Stand still", order=Order(DONE.verb, figure.id)))
        commands += _offered(position, request, figure)
    commands += _side_commands(position, request, figure)
    sees = _seen(position, figure) if figure and (own or not position.is_blip(figure)) else ()
    warning = _entry_warning(position, request.side)
    able, again = tuple(f.id for f in waiting), tuple(f.id for f in waiting if f.actions)
    return Menu(prompt, tuple(commands), able, sees, warning, again=again, one_by_one=True)


def _companion_menu(position: Position, request: OrderRequest, figure: Figure | None) -> Menu:
    waiting = tuple(f.id for f in position.figures.values() if _may_be_picked(position, request, f))
    prompt = f"Pick a model to act or react. {counted(position.state.extras, 'extra action')} left."
    if figure and figure.id in waiting:
        how = "" if figure.side == request.side else " in reaction"
        prompt = f"What does {position.name(figure)} do{how}?"
    commands: list[Command] = []
    for command in _offered(position, request, figure) if figure else ():
        pieces = [aim.piece for aim in command.aims]
        commands += with_legal_targets(position, request, command, pieces) if pieces else [command]
    commands += _side_commands(position, request, figure)
    reminders = (*_reminders(position, figure), *_entry_warning(position, request.side))
    return Menu(prompt, tuple(commands), waiting, reminders=reminders)


def _may_be_picked(position: Position, request: OrderRequest, figure: Figure) -> bool:
    if position.is_blip(figure) and figure.where == "board":
        return True
    if figure.side != request.side:
        return companion.may_react(position, figure)
    if figure.where == "board" and companion.continues(position, figure, "dive"):
        return bool(_offered(position, request, figure))
    return limits.can_teleport_in(position, figure) or not limits.why_no_action(position, figure)


def _reminders(position: Position, figure: Figure | None) -> Iterator[str]:
    if figure is None or position.is_blip(figure):
        yield next(s.help for s in SCENARIOS if s.id == position.context.setup.scenario)
        yield "Movement, range, sight, surprise and who may react are for the players to judge."
        return
    yield from (": ".join(MARKS[mark]) for mark in dict.fromkeys(figure.condition.marks))
    weapons = position.kit(figure).profile.weapons
    yield from (f"{weapon.title}: {weapon.reminder}" for weapon in weapons if weapon.reminder)
