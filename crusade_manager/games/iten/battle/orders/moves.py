"""Moving, running, leaving a melee and standing up."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Route
from crusade_manager.battle.geometry.levels import floors
from crusade_manager.battle.order_fields import flag, is_ticked
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.move_range import MoveRange, Way, move_left, move_range
from crusade_manager.games.iten.battle.orders.commands import offer
from crusade_manager.games.iten.battle.places import level_of, level_option, point_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MOVE, RUN, SHOOT, RunRequest
from crusade_manager.games.iten.battle.sight import in_hard_cover, view
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.catalogue import Power
from crusade_manager.games.iten.combat import movement
from crusade_manager.games.iten.combat.grit import JUMP_IN_COVER, stands_up
from crusade_manager.games.iten.combat.strikes import takes_free_attack

WHOLE_MOVE = 99
_JUMP = flag("jump", "Jumps out of or into hard cover")


def usable_powers(position: Position, figure: Figure) -> tuple[Power, ...]:
    """The figure's psyker powers, or none if it cannot use one now."""
    powers = position.cards[figure.card].profile.powers
    barred = powers and (figure.cast or figure.drained or position.in_melee(figure))
    return powers if figure.status == "ready" and not barred else ()


def finish_move(position: Position, figure: Figure) -> None:
    """End a figure's move. A psyker stays active, since it may still use a power."""
    figure.spent = WHOLE_MOVE
    figure.done = figure.done or not usable_powers(position, figure)


def figure_on_foot(position: Position, request: OrderRequest, order: Order) -> Figure:
    """The figure of an order to move on foot. Refuses one that cannot move so."""
    figure = position.actor(request, order)
    if not position.on_foot(figure):
        raise Refusal(f"{figure.name} is not on foot")
    if not move_left(position, figure):
        raise Refusal(f"{figure.name} has no move left")
    if figure.contacts and any(foe.charged for foe in position.touching(figure)):
        raise Refusal(f"{figure.name} has just been charged, and cannot move")
    return figure


def free_attackers(position: Position, leaver: Figure) -> list[Figure]:
    """The foes that get a free attack on a figure that leaves its melee."""

    def strikes(foe: Figure) -> bool:
        engaged = any(f is not leaver and f.status == "ready" for f in position.touching(foe))
        return position.can_strike(foe) and takes_free_attack(position.profile(leaver), engaged)

    return [foe for foe in position.touching(leaver) if strikes(foe)]


def break_away(table: Table, position: Position, figure: Figure) -> bool:
    """Roll the free attacks on a figure that leaves a melee, and say whether it stands."""
    for foe in free_attackers(position, figure):
        if figure.status == "ready":
            harm.announce(
                table,
                position,
                foe,
                figure,
                "{} breaks away, and {} gets a free attack.",
                figure.name,
                foe.name,
            )
            harm.attack(table, position, foe, figure, blow_at(position, foe, figure))
    table.side = figure.side
    return figure.status == "ready"


def keeps_footing(table: Table, position: Position, figure: Figure) -> bool:
    """Roll for a jump into or out of hard cover, and say whether the figure stands."""
    if JUMP_IN_COVER.roll(table, position.grit_profile(figure)) == "unharmed":
        return True
    table.say("{} botches the jump, and is down for the turn.", figure.name)
    harm.knock_down(table, position, figure, winded=True)
    return False


def travel(
    table: Table, position: Position, figure: Figure, way: Way | None, verb: str = ""
) -> bool:
    """Carry out a legal move, and say whether it got to the end. A real table has no `way`."""
    if figure.contacts and not break_away(table, position, figure):
        return False
    if way is None:
        figure.moved = True
        position.place(figure, None)
        table.say("{} {}.", figure.name, verb or "moves")
        return True
    route, jumps = way.route, way.manner == "jump"
    risky = jumps and in_hard_cover(position, route.points[0], figure.height)
    if risky and not keeps_footing(table, position, figure):
        return False
    walked = position.scenario.cut_short(position, figure, route) or route
    figure.moved = figure.moved or walked.length > 0
    if walked.length and table.narrating:
        distance = position.distance_text(walked.length)
        table.say("{} {} {}.", figure.name, verb or f"{way.manner}s", distance)
    position.place(figure, walked.end, walked.height)
    if walked.crosses:
        _open_doors(table, position, figure, walked)
    if jumps and in_hard_cover(position, walked.end, walked.height):
        keeps_footing(table, position, figure)
    if walked is not route:
        figure.spent += walked.cost
    position.scenario.on_route(table, position, figure, route)
    position.scenario.on_arrival(table, position, figure)
    table.side = figure.side
    return walked is route


def _open_doors(table: Table, position: Position, figure: Figure, route: Route) -> None:
    for index in route.crosses:
        door = position.ground.features[index]
        if door.kind == "door" and not door.open:
            table.say("{} opens the {}.", figure.name, "hatch" if position.on_grid else "door")
            position.state.changes = position.state.changes.swing(index)
            position.refresh_terrain()


def way_for(moves: MoveRange, order: Order) -> Way:
    """The way to an order's point and level. Refuses a place that is out of reach."""
    goal, height = point_of(moves.position, order), level_of(order)
    way = moves.to(goal, height)
    if way and way.route.length:
        return way
    name, most = moves.figure.name, moves.position.distance_text(moves.limit)
    if moves.to(goal, height, charging=True) and not way:
        raise Refusal(f"{name} would be in contact with an enemy there, which takes a charge")
    raise Refusal(f"{name} cannot get there with a move of {most}")


def way_preview(position: Position, figure: Figure, way: Way | None, text: str = "") -> Preview:
    """A move as a player sees it before ordering it: its path, its cost and its risks."""
    notes = [f"{foe.name} gets a free attack" for foe in free_attackers(position, figure)]
    if way is None:
        return Preview(text=text, working=tuple(notes))
    route = way.route
    if route.cost > route.length + 0.05:
        extra = position.distance_text(route.cost - route.length)
        notes.append(f"Cover, doors and climbing cost {extra} more")
    ends = (route.points[0], figure.height), (route.end, route.height)
    if way.manner == "jump" and any(in_hard_cover(position, *end) for end in ends):
        notes.append("A jump out of or into hard cover takes a Grit roll")
    text = text or f"{figure.name} {way.manner}s {position.distance_text(route.length)}."
    return Preview(text=text, path=route.points, working=tuple(notes))


def _move(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = figure_on_foot(position, request, order)
    way = way_for(move_range(position, figure), order) if position.has_board else None
    risky = not position.has_board and is_ticked(order, _JUMP)

    def do(table: Table) -> None:
        arrived = travel(table, position, figure, way)
        if arrived and risky:
            keeps_footing(table, position, figure)
        if arrived or not move_left(position, figure):
            finish_move(position, figure)

    return PlannedOrder(do, lambda: way_preview(position, figure, way))


def level_commands(moves: MoveRange, verb: str, label: str, about: str) -> Iterator[Command]:
    """A command to move for each level that the figure can reach."""
    position, figure = moves.position, moves.figure
    near = (f for f in position.ground.features if f.holds(moves.start, moves.limit))
    heights = {0.0} if position.on_grid else {0.0, *(h for f in near for h in floors(f))}
    for height in sorted(heights, key=lambda h: (h != figure.height, h)):
        if spots := moves.spots(height):
            level = f'to the {height:g}" level' if height else "to the ground"
            name = label if height == figure.height else f"{label} {level}"
            order = Order(verb, figure.id, option=level_option(height))
            command = Command(label=name, order=order, help=about, moves=True)
            yield replace(command, spots=spots, spacing=moves.spacing)


def _move_offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    order = Order("move", figure.id)
    try:
        figure_on_foot(position, request, order)
    except Refusal:
        return
    label = "Break away" if position.in_melee(figure) else "Move"
    most = position.distance_text(move_left(position, figure))
    about = f"Up to {most}, less 1 for soft cover or 3 for hard."
    if position.has_board:
        yield from level_commands(move_range(position, figure), "move", label, about)
    else:
        fields = (_JUMP,) if position.has(figure, "jump-pack") else ()
        yield Command(label=label, order=order, help=about, fields=fields)


def check_may_run(position: Position, figure: Figure) -> None:
    name = figure.name
    if figure.aboard or figure.fixed or position.in_melee(figure) or figure.gasping:
        raise Refusal(f"{name} is not free to run")
    if position.affected_by(figure, "feet-of-lead"):
        raise Refusal(f"{name} has Feet of Lead")
    if not position.scenario.bearer_runs and position.is_carrying(figure):
        raise Refusal(f"{name} cannot run with its burden")
    if figure.at is None:
        return
    if in_hard_cover(position, figure.at, figure.height):
        raise Refusal(f"{name} cannot run in hard cover")
    for foe in () if visible_quarry(position, figure) else position.foes(figure.side):
        if view(position, figure, foe):
            raise Refusal(f"{name} cannot run with an enemy in sight")


def visible_quarry(position: Position, figure: Figure) -> Figure | None:
    """A Bounty Hunter's quarry, while it is in sight."""
    quarry = position.figure(figure.quarry) if figure.quarry else None
    return quarry if quarry and quarry.at and view(position, figure, quarry) else None


def _run(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = position.actor(request, order)
    check_may_run(position, figure)

    def do(table: Table) -> None:
        figure.done = True
        inches = movement.run(table, position.profile(figure), f"{figure.name} rolls to run")
        if not position.has_board:
            figure.moved = True
            table.say("{} may run {}.", figure.name, position.distance_text(inches))
        elif inches:
            position.obey(table, RunRequest(request.side, RUN, figure.id, inches=inches))

    text = f"{figure.name} rolls for the distance, and then runs."
    return PlannedOrder(do, lambda: Preview(text=text))


def _dash(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    """Plan the run itself, once its distance has been rolled."""
    assert isinstance(request, RunRequest)
    figure = position.actor(request, order)
    way = way_for(move_range(position, figure, request.inches, "run"), order)
    if not closes_on_quarry(position, figure, way.route.end):
        raise Refusal(f"with an enemy in sight, {figure.name} may run only toward its quarry")
    text = f"{figure.name} runs {position.distance_text(way.route.length)}."
    return PlannedOrder(
        lambda table: travel(table, position, figure, way, "runs"),
        lambda: way_preview(position, figure, way, text),
    )


def closes_on_quarry(position: Position, figure: Figure, goal: Point) -> bool:
    """Whether a run ends nearer to a Bounty Hunter's quarry, if that is in sight."""
    quarry = visible_quarry(position, figure)
    if quarry is None:
        return True
    return dist(goal, position.spot(quarry)) < dist(position.spot(figure), position.spot(quarry))


def _dash_offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    assert isinstance(request, RunRequest)
    moves = move_range(position, figure, request.inches, "run")
    about = f"Up to {position.distance_text(request.inches)}."
    for command in level_commands(moves, "dash", "Run", about):
        if spots := tuple(at for at in command.spots if closes_on_quarry(position, figure, at)):
            yield replace(command, spots=spots)


def stand_up(table: Table, position: Position, figure: Figure) -> None:
    """Have a figure that fell in an earlier turn try to rise, as its side's move starts."""
    if not figure.winded:
        medic = any(
            position.is_near(table, figure, medic, position.within(figure, medic), "touching")
            for medic in position.with_ability(figure.side, "medic")
        )
        table.explain("{} tries to stand{}.", figure.name, ", with a Medic's help" if medic else "")
        if not stands_up(table, position.grit_profile(figure), medic):
            table.say("{} tries to stand, but stays down.", figure.name)
            return
    figure.status, figure.winded = "ready", False
    table.say("{} gets up.", figure.name)


_RUNNING = "In place of shooting, with no enemy in sight, and not through hard cover."
VERBS = {
    "move": Verb((MOVE,), _move, _move_offers),
    "run": Verb((SHOOT,), _run, offer("run", "Run", _RUNNING)),
    "dash": Verb((RUN,), _dash, _dash_offers),
}
