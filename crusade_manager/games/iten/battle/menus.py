"""What a side is offered: the prompt, the commands and the reminders."""

from collections.abc import Iterator

from crusade_manager.battle.orders import Command, Menu, OrderRequest
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.games.iten.battle import requests
from crusade_manager.games.iten.battle.orders.deployment import to_place
from crusade_manager.games.iten.battle.orders.moves import check_may_run
from crusade_manager.games.iten.battle.orders.passing import END
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.sight import seen_foes
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.battle.umpire import UMPIRE

_THE_REST = "Place the rest for me"
_WORDING = {
    requests.DEPLOY: ("Place your figures.", _THE_REST),
    requests.HIDE: ("Place your objectives and blips, no two of a kind in one room.", _THE_REST),
    requests.MOVE: ("Move {whose} figures.", "End movement"),
    requests.SHOOT: ("Declare {whose} shots, or run.", "End shooting"),
    requests.MELEE: ("Choose {whose} blows.", "Fight"),
    requests.RUN: ("{name} may run {distance}.", "Stay put"),
    requests.SECOND_SHOT: ("Gun Kata gives {name} a second shot.", "Hold fire"),
    requests.ADVANCE: ('{name}, a Combat Master, may advance 2".', "Stay put"),
}
"""For each kind of request: its prompt, and the label of the command that ends it."""


def menu(position: Position, request: OrderRequest, picked: int) -> Menu:
    """The menu for a request, with the commands of the figure that is picked or must act."""
    picked = request.actor or picked
    figure = position.figures[picked - 1] if 0 < picked <= len(position.figures) else None
    waiting = _waiting(position, request)
    commands: list[Command] = []
    if figure and (request.actor or figure.id in waiting):
        for verb in position.context.verbs.values():
            if request.kind in verb.kinds:
                commands += verb.offers(position, request, figure)
    reminders = list(_reminders(position, request, figure))
    is_shooter = request.kind == requests.SHOOT and picked in waiting
    if figure and is_shooter and not any(command.aims for command in commands):
        reminders += _why_no_run(position, figure)
    commands += position.scenario.commands(position, request, picked)
    prompt, ending = _WORDING[request.kind]
    if request.kind == requests.SHOOT and position.state.declared:
        ending = f"Fire {counted(len(position.state.declared), 'declared shot')}"
    # A passenger moves with its vehicle, so it loses nothing by being given no order.
    riding = tuple(
        n for n in waiting if request.kind == requests.MOVE and position.figure(n).aboard
    )
    forfeiting = request.kind in (requests.MOVE, requests.SHOOT)
    forfeits = tuple(n for n in waiting if forfeiting and n not in riding)
    commands.append(Command(label=ending, order=END, ends=True, forfeits=forfeits))
    commands += UMPIRE.commands(position, request, figure)
    inches = request.inches if isinstance(request, requests.RunRequest) else 0
    whose = "the neutral forces'" if requests.acting_side(request) == NEUTRAL else "your"
    sees = seen_foes(position, figure) if figure and position.piece_of(figure).at else []
    return Menu(
        prompt.format(
            name=figure and figure.name, distance=position.distance_text(inches), whose=whose
        ),
        tuple(commands),
        () if request.actor else waiting,
        tuple(foe.id for foe in sees),
        tuple(dict.fromkeys(reminders)),
        again=() if request.actor else riding,
    )


def _waiting(position: Position, request: OrderRequest) -> tuple[int, ...]:
    if isinstance(request, requests.DeployRequest):
        return tuple(figure.id for figure in to_place(position, request.area))
    if request.kind == requests.HIDE:
        return tuple(token.id for token in position.state.tokens if not token.at)
    return tuple(figure.id for figure in position.figures if not figure.done)


def _why_no_run(position: Position, figure: Figure) -> Iterator[str]:
    try:
        check_may_run(position, figure)
    except Refusal as refusal:
        yield f"{refusal}, and has nothing to shoot at."


def _reminders(position: Position, request: OrderRequest, figure: Figure | None) -> Iterator[str]:
    yield from position.scenario.reminders(position, request.side)
    if figure:
        for power in position.profile(figure).powers:
            if power.effect in ("none", "to-be-chosen"):
                yield f"{power.name} is not automated: the umpire applies its effect."
    if position.has_board:
        return
    if request.kind == requests.SHOOT:
        yield "Declare every target before you measure. Range and sight are yours to judge."
        if any("zone-of-shadows" in f.spells for f in position.figures):
            yield "Give soft cover to anyone in the Zone of Shadows."
    if any(f.status in LIVE and position.has(f, "untouchable") for f in position.figures):
        yield "No power works on a figure that touches an Untouchable, or is within its aura."
