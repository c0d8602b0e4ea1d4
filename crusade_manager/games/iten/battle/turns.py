"""The sequence of play. Each phase is one stage of the battle."""

from collections.abc import Callable, Sequence

from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import D6
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.guns import available_guns
from crusade_manager.games.iten.battle.orders import bulkheads, driving, melee
from crusade_manager.games.iten.battle.orders.deployment import board_vehicles
from crusade_manager.games.iten.battle.orders.moves import stand_up, usable_powers
from crusade_manager.games.iten.battle.orders.shooting import fire_declared
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MELEE, MOVE, SHOOT, PhaseRequest
from crusade_manager.games.iten.battle.state import GONE, LIVE, Figure, Phase
from crusade_manager.games.iten.combat.movement import initiative


def roll_off(table: Table, sides: Sequence[int], roll: Callable[[int], int]) -> list[int]:
    """The sides from the highest roll down. Those who tie roll again among themselves."""
    if len(sides) < 2:
        return list(sides)
    scores: dict[int, list[int]] = {}
    for side in sides:
        table.side = side
        scores.setdefault(roll(side), []).append(side)
    ranks = (roll_off(table, scores[score], roll) for score in sorted(scores, reverse=True))
    return [side for rank in ranks for side in rank]


def set_up(table: Table, position: Position) -> None:
    """Play the Deployment phase, and have each Bounty Hunter name its quarry."""

    def roll(side: int) -> int:
        return table.die(D6, f"{position.side_name(side)} rolls to deploy")

    board_vehicles(position)
    position.state.initiative = roll_off(table, position.sides, roll)
    position.scenario.set_up(table, position)
    for hunter in position.figures:
        if position.has(hunter, "bounty-hunter"):
            foes = [f for f in position.figures if f.origin and f.side != hunter.side]
            foes = [foe for foe in foes if not position.is_vehicle(foe)]
            dearest = max(foes, key=position.points)
            table.side = hunter.side
            quarry = position.pick(table, f"The quarry of {hunter.name} is:", foes, dearest)
            hunter.quarry = quarry.id if quarry else 0


def _roll_initiative(table: Table, position: Position) -> None:
    state = position.state

    def roll(side: int) -> int:
        leader = position.leader(side)
        speed = position.profile(leader).speed if leader.status != "out" else 0
        nose = "nose-for-trouble" in position.context.effects and any(
            position.has(f, "nose-for-trouble") for f in position.friends(side) if f is not leader
        )
        score = initiative(table, speed, nose, f"Initiative for {position.side_name(side)}")
        helped = ", with a Nose for Trouble" if nose else ""
        table.explain("{} scores {}{}.", position.side_name(side), score, helped)
        return score

    present = {f.side for f in position.figures if f.status not in GONE}
    first = [state.defender] if state.turn == 1 and position.scenario.defender_first else []
    rolling = [side for side in position.sides if side in present and side not in first]
    state.initiative = [*first, *roll_off(table, rolling, roll)] or [0]
    table.side = state.initiative[0]
    table.say("{} goes first.", position.side_name(table.side))


def _take_orders(
    table: Table, position: Position, side: int, kind: str, figures: list[Figure]
) -> None:
    """Take orders for some figures until all have acted or the side has had enough."""
    state = position.state
    for figure in figures:
        figure.done = False
    request = PhaseRequest(position.player_for(side), kind, acting=side)
    asked = bool(figures) or (not position.has_board and side >= 0 and kind == MOVE)
    while asked and not state.verdict and position.obey(table, request).verb != "end":
        asked = bool(figures and not figures[-1].done) or position.first_waiting() is not None
    if kind != MELEE:
        while left_out := position.first_waiting():
            left_out.done = True


def _sides(position: Position) -> list[int]:
    """The sides in the order in which they act, with any neutral forces last."""
    sides = position.state.initiative
    return [*sides, NEUTRAL] if position.scenario.neutrals else sides


def _start_move(table: Table, position: Position, figure: Figure) -> None:
    """Start a figure's move: powers wear off, and the fallen try to rise."""
    figure.idle = position.is_vehicle(figure) and position.state.turn > 1 and not figure.on_the_move
    figure.moved_before, figure.spent, figure.fired = False, 0, ()
    if figure.spells:
        figure.spells = {power: left - 1 for power, left in figure.spells.items() if left > 1}
    if figure.speed and "brakes" not in figure.faults:
        figure.speed = 0
    if figure.status == "down" and figure.fell < position.state.turn:
        table.side = figure.side
        stand_up(table, position, figure)


def movement(table: Table, position: Position) -> None:
    """Play the Movement phase, after the roll for initiative."""
    state = position.state
    state.examples.clear()
    for figure in position.figures:
        if figure.charged or figure.cast or figure.drained or figure.fled_from:
            figure.charged = figure.cast = figure.drained = False
            figure.fled_from = 0
        figure.moved_before, figure.moved = figure.moved, False
    _roll_initiative(table, position)
    for side in _sides(position):
        if state.verdict:
            return
        for figure in position.friends(side):
            _start_move(table, position, figure)
        if state.lanes:
            lit = [f.id for f in position.figures if "path-of-light" in f.spells]
            state.lanes = [lane for lane in state.lanes if lane.psyker in lit]
        if position.on_grid:
            bulkheads.roll_for_vacuum(table, position, side)
        if side == NEUTRAL and position.has_board:
            position.scenario.move_neutrals(table, position)
            continue
        able = [figure for figure in position.friends(side) if _may_move(position, figure)]
        _take_orders(table, position, side, MOVE, able)
        driving.roll_without_brakes(table, position, side)


def _may_move(position: Position, figure: Figure) -> bool:
    if figure.status != "ready" or figure.drained:
        return False
    if position.is_vehicle(figure):
        return driving.driver_of(position, figure) is not None and "engine" not in figure.faults
    if figure.contacts and any(foe.charged for foe in position.touching(figure)):
        return False
    return not figure.fixed or bool(usable_powers(position, figure))


def _may_shoot(position: Position, figure: Figure) -> bool:
    """Whether a figure has anything to do in the Shooting phase, if only to run."""
    if figure.status != "ready" or figure.drained or position.is_vehicle(figure):
        return False
    engaged = figure.contacts and position.in_melee(figure)
    may_run = not (figure.aboard or figure.side == NEUTRAL or engaged)
    return may_run or bool(available_guns(position, figure))


def shooting(table: Table, position: Position) -> None:
    """Play the Shooting phase. Each side declares all its shots, and then fires them."""
    for side in _sides(position):
        able = [figure for figure in position.friends(side) if _may_shoot(position, figure)]
        _take_orders(table, position, side, SHOOT, able)
        fire_declared(table, position)


def fighting(table: Table, position: Position) -> None:
    """Play the Melee phase, and end the turn."""
    state = position.state
    if any(figure.contacts for figure in position.figures):
        for side in _sides(position):
            fighters = [f for f in position.friends(side) if f.contacts and position.can_strike(f)]
            for figure in fighters:
                figure.done = False
            if any(melee.has_choice(position, figure) for figure in fighters):
                _take_orders(table, position, side, MELEE, fighters)
            for figure in position.figures:
                if not figure.done:
                    if figure.contacts:
                        state.declared.append(melee.likeliest_blow(position, figure))
                    figure.done = True
        orders, state.declared = state.declared, []
        if not state.verdict:
            table.beat()
            melee.offer_advances(table, position, melee.fight(table, position, orders))
    if not state.verdict:
        _end_turn(table, position)


def _end_turn(table: Table, position: Position) -> None:
    state = position.state
    for figure in position.figures:
        if figure.daemon == state.turn and figure.status in LIVE:
            harm.leave_for_dead(table, position, figure)
    table.side = position.player_for(NEUTRAL)
    state.verdict = state.verdict or position.scenario.end_turn(table, position)
    if not state.verdict and state.turn >= position.scenario.last_turn:
        state.verdict = position.scenario.final_verdict(position)


_PHASES = {"Deployment": set_up, "Movement": movement, "Shooting": shooting, "Melee": fighting}
_NEXT: dict[Phase, Phase] = {"Movement": "Shooting", "Shooting": "Melee"}


def play_phase(table: Table, position: Position) -> None:
    """Play the next phase of the battle."""
    state = position.state
    if state.played:
        state.phase = _NEXT.get(state.phase, "Movement")
        if state.phase == "Movement":
            state.turn += 1
    _PHASES[state.phase](table, position)
    state.played = True
