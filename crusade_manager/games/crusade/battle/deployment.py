"""Before the first turn: the roll-offs, the forces' places, blips, loot and infiltrators."""

from collections.abc import Iterator, Sequence
from math import dist

from crusade_manager.battle.board import Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry.shapes import nearest_in
from crusade_manager.battle.orders import OrderRequest
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.core.dice import D6
from crusade_manager.games.crusade.battle import fields, psykers
from crusade_manager.games.crusade.battle.context import LOOT, SALVAGE
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import DEPLOY, INFILTRATE, OPENING_MOVE
from crusade_manager.games.crusade.battle.scenarios import centre_of, in_zone, zone_of
from crusade_manager.games.crusade.battle.state import BLIP, Activation, Health

HORDE_SHARE = 0.8
"""The blips' average points, as a share of the hunters'."""


def set_up(position: Position) -> None:
    """Play all that comes before the first turn, and decide who takes that."""
    state, context = position.state, position.context
    sides = range(len(context.setup.sides))
    ranking = _roll_off(position, sides, "roll-off for placement")
    state.edges = tuple(ranking.index(side) for side in sides)
    placing = ranking if position.has_board else []
    for side in placing:
        _line_up(position, side)
    if context.setup.scenario == SALVAGE:
        loot = position.add_neutral(LOOT, "the loot", 0)
        loot.health = Health(out="loot")
        if position.has_board:
            loot.at = centre_of(position)
    if context.horde:
        _add_blips(position)
    for side in placing:
        _let_place(position, OrderRequest(side, DEPLOY))
    scouts = [figure for figure in position.live() if position.has(figure, "infiltrate")]
    for figure in scouts:
        figure.hidden = True
    for side in placing:
        own = [figure for figure in scouts if figure.side == side]
        if context.horde:
            for figure in own:
                pace = position.profile(figure).move
                position.act_out_of_turn(figure, Activation(kind=OPENING_MOVE, moves=1, pace=pace))
        elif own:
            _let_place(position, OrderRequest(side, INFILTRATE))
    psykers.deal(position, position.figures)
    first = _roll_off(position, sides, "roll-off for the first turn")[0]
    state.order = (*sides[first:], *sides[:first], NEUTRAL)
    state.turn, state.side = 1, first


def _roll_off(position: Position, sides: Sequence[int], purpose: str) -> list[int]:
    """The sides, highest roll first. Those that tie roll again."""
    if len(sides) == 1:
        return [*sides]
    rolls: dict[int, list[int]] = {}
    for side in sides:
        position.table.side, name = side, position.context.side_name(side)
        rolls.setdefault(position.table.die(D6, f"{name}: {purpose}"), []).append(side)
    if len(rolls) < len(sides):
        position.table.side = NEUTRAL
        position.table.say("The {} is tied, and is rolled again.", purpose)
    ties = (rolls[face] for face in sorted(rolls, reverse=True))
    return [side for tied in ties for side in _roll_off(position, tied, purpose)]


def _places(position: Position, side: int) -> Iterator[Point]:
    """Places in a side's zone, from its front and middle, and then the nearest outside it."""
    terrain, zone, board = position.terrain, zone_of(position, side), position.context.board
    x, y = front = nearest_in(zone, (board.width / 2, board.depth / 2), 0.6)
    if terrain.grid:
        points = [at for at in terrain.standing_places if in_zone(zone, at)]
    else:
        grid = ((x + 2 * i, y + 1.5 * j) for i in range(-9, 10) for j in range(-6, 7))
        points = [at for at in grid if in_zone(zone, at)]
    spread = 1 if terrain.grid else 0.3
    for at in sorted(points, key=lambda at: spread * abs(at[0] - x) + abs(at[1] - y)):
        if terrain.ground.free(at) and terrain.building_at(at) is None:
            yield terrain.ground.snap(at)
    yield from sorted(terrain.standing_places, key=lambda at: dist(at, front))


def _line_up(position: Position, side: int) -> None:
    """Put a side's models in their zone, from where their player may move them."""
    places = _places(position, side)
    for figure in position.live_of(side):
        figure.at = next((at for at in places if position.room_for(figure, at, 0)), figure.at)


def _add_blips(position: Position) -> None:
    """Add the horde as blips: far from the hunters, and out of plain sight if there is room."""
    context, terrain, hunters = position.context, position.terrain, position.live()
    worth = round(sum(context.types[key].price for key in context.horde) / len(context.horde))
    count = context.option(fields.BLIPS)
    if not isinstance(count, int):
        share = HORDE_SHARE * sum(figure.worth for figure in hunters) / max(worth, 1)
        count = min(max(round(share), 1), fields.BLIPS.about.high)
    places: list[Point] = [(0, 0)] * count
    if position.has_board:
        ranked = sorted(
            terrain.standing_places, key=lambda at: -min(dist(at, f.at) for f in hunters)
        )
        far = ranked[: max(len(ranked) * 2 // 5, count)]
        places = BotRandom(context.setup.seed, 0xB11B).shuffled(far)
        places.sort(key=lambda at: any(terrain.cover(f.at, 0, at, 0) == "" for f in hunters[:3]))
    for number, at in enumerate(places[:count], 1):
        blip = position.add_neutral(BLIP, f"Blip {number}", worth)
        blip.number, blip.at, blip.hidden = number, at, True


def _let_place(position: Position, request: OrderRequest) -> None:
    position.state.side = request.side
    while position.obey(position.table, request).verb != "end":
        pass
