"""The orders to attack a building, a catwalk or a barricade, and to close a forced entry."""

from collections.abc import Iterator
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.choice_odds import with_odds
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.geometry.footprints import nearest_point
from crusade_manager.battle.offers import plan_if_legal, with_legal_spots
from crusade_manager.battle.order_fields import amount, chosen, is_ticked
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle import (
    aiming,
    fields,
    fighting,
    firing,
    harm,
    hiding,
    odds,
    steadiness,
    structures,
    verbs,
)
from crusade_manager.games.crusade.battle.orders import melee
from crusade_manager.games.crusade.battle.orders.shooting import weapon_in
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import in_range
from crusade_manager.games.crusade.battle.requests import ACTIVATIONS, FULL_ACTIVATIONS
from crusade_manager.games.crusade.battle.ruleset import Fails, ShotTarget
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.battle.terrain import BESIDE

MELEE = "melee"
"""The option of an attack that is made with no gun."""


class _Target(Struct, frozen=True):
    """The structure that an order attacks."""

    structure: str
    name: str
    inches: float
    adjacent: bool
    inside: bool
    index: int | None = None
    """The index of its feature, on a board."""


def _target(position: Position, figure: Figure, order: Order) -> _Target:
    if not position.has_board:
        kind = chosen(order, position.context.structure_field)
        name = f"{position.rules.structures[kind].lower()} {amount(order, fields.WHICH)}"
        adjacent = order.option == MELEE or is_ticked(order, fields.ADJACENT)
        inches = 0 if adjacent else amount(order, fields.RANGE)
        return _Target(kind, name, inches, adjacent, is_ticked(order, fields.INSIDE))
    terrain, at = position.terrain, order.at
    if at and (found := terrain.structures_at(at)):
        index = min(found, key=lambda n: dist(terrain.features[n].middle, at))
        feature = terrain.features[index]
        face = nearest_point(feature, figure.at)
        away, level = dist(face, figure.at), feature.top if feature.kind == "catwalk" else 0
        before = ahead(face, bearing(face, figure.at), 0.1) if away else face
        if not away or terrain.cover(figure.at, figure.height, before, level) is not None:
            adjacent = away <= BESIDE and level <= figure.height <= feature.top
            kind, name = position.rules.structure_of(feature), structures.name_of(feature)
            inside = position.building_of(figure) == index
            return _Target(kind, name, max(away - 0.5, 0), adjacent, inside, index)
    raise Refusal("it can see no building, catwalk or barricade there")


def _plan_wreck(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    number = weapon_in(order)
    weapon = None
    if order.option != MELEE:
        verbs.refuse_for(firing.why_not_ready(position, figure, number))
        verbs.require_action(figure)
        weapon = position.profile(figure).weapons[number]
    elif figure.activation.reach < 0:
        raise Refusal("it cannot make a melee attack now")
    target = _target(position, figure, order)
    if order.others and (position.has_board or not all(map(position.figure, order.others))):
        raise Refusal("those models cannot be named here")
    if not (weapon or target.adjacent):
        raise Refusal("it is not adjacent to it")
    if weapon and not in_range(weapon, target.inches):
        raise Refusal("it is out of the weapon's range")
    damages = position.rules.may_damage(weapon, target.structure, target.inside)
    if not (damages or (target.adjacent and not target.inside)):
        raise Refusal("that weapon can only force an entry, from beside the building")
    still = weapon is not None and steadiness.is_still(position, figure, weapon, order)
    sight, forcing = (
        odds.banded_sight(target.inches, None, still),
        target.adjacent and not target.inside,
    )
    wall = ShotTarget(None, sight, structure=target.structure, forcing=forcing)
    aimed = aiming.is_aimed(position, figure, order, 1 if weapon else melee.least_cost(figure))

    def roll(dice: Source) -> tuple[int, Fails]:
        """The hits, and the weapons that fail."""
        combatant = position.combatant(figure)
        if not weapon:
            return position.rules.batter(dice, combatant, target.structure, aimed)
        fired = position.rules.shoot(
            dice, combatant, firing.fire_mode(figure, number, aimed), (wall,)
        )
        return fired.injuries[0].hits, ((0, weapon, fired.fail),)

    def do(table: Table) -> None:
        if weapon:
            figure.activation.spend_action()
            steadiness.settle(position, figure, weapon, (wall,))
        else:
            figure.activation.start_melee(0)
        position.say(figure, "attacks the {}.", target.name)
        hiding.attack_openly(position, figure)
        dice = position.attack_dice(figure, figure)
        hits, fails = with_odds(table, dice, roll, _outcomes)
        if aimed:
            aiming.pay(figure, dice.rerolls["attacker"], weapon)
        _apply_hits(position, figure, order, target, hits, damages)
        if weapon:
            firing.after_firing(position, figure, number, fails[0][2], None)
        else:
            fighting.fail_weapons(position, fails, (figure,), None)

    def preview() -> Preview:
        key = target.name if target.index is None else str(target.index)
        damage = counted(position.state.damage.get(key, 0), "hit")
        text = f"The {target.name}, with {damage} on it so far."
        chances = sorted(odds.exactly(lambda dice: roll(dice)[0]).items(), reverse=True)
        if not damages:
            text += " This attack can only force an entry, which takes one hit."
        return Preview(text=text, odds=tuple((counted(hits, "hit"), p) for hits, p in chances))

    return PlannedOrder(do, preview)


def _outcomes(rolled: tuple[int, Fails]) -> Iterator[str]:
    hits, fails = rolled
    if hits:
        yield f"It does {counted(hits, 'hit')}"
    yield from (f"The {weapon.name} fails: {how}" for _, weapon, how in fails if how != "none")


def _apply_hits(
    position: Position, figure: Figure, order: Order, target: _Target, hits: int, damages: bool
) -> None:
    """Damage the structure. On a real table, the order names the models in it or on it."""
    forces = hits > 0 and (target.adjacent or position.rules.hits_force_entry)
    if not (damages or forces):
        position.say(figure, "fails to force an entry.")
    elif target.index is not None:
        if forces:
            structures.force_entry(position, target.index, figure)
        if damages:
            structures.damage(position, target.index, hits, figure)
    elif damages and structures.take_hits(
        position, target.name, target.structure, target.name, hits, figure
    ):
        caught = [position[piece] for piece in dict.fromkeys(order.others)]
        if target.structure == "catwalk":
            for victim in caught:
                harm.fall(position, victim, amount(order, fields.HEIGHT), figure)
        elif target.structure != "barricade":
            structures.bury(position, caught, target.structure, figure)
    elif forces and not target.inside:
        position.say(figure, "forces an entry.")


def _offer_wreck(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    profile = position.profile(figure)
    options = {f"with {profile.weapons[n].name}": str(n) for n in profile.guns}
    for how, option in {"in melee": MELEE, **options}.items():
        order = Order("wreck", figure.id, option=option)
        aim = aiming.form(position, figure, melee.least_cost(figure) if option == MELEE else 1)
        command = Command(label=f"Attack a structure {how}", order=order, fields=aim)
        if position.has_board:
            far = BESIDE if option == MELEE else profile.weapons[int(option)].range or 99
            features = position.terrain.structures.values()
            spots = (f.middle for f in features if f.holds(figure.at, far + 0.5))
            command = replace(command, help="A hit from beside it forces an entry.")
            yield from with_legal_spots(position, request, command, spots)
            continue
        form = (position.context.structure_field, fields.WHICH, fields.HEIGHT, *aim)
        for adjacent in (fields.ADJACENT, replace(fields.ADJACENT, default=True)):
            order = replace(order, values={"adjacent": adjacent.default})
            if plan_if_legal(position, request, order):
                yield replace(
                    command,
                    order=order,
                    help="Add the models that are in it or on it.",
                    fields=(*form, fields.INSIDE)
                    if option == MELEE
                    else (*form, adjacent, fields.RANGE),
                    helpers=tuple(f.id for f in position.live()),
                )
                break


def _plan_close(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    state = position.state
    if not position.rules.closes_entries:
        raise Refusal("an entry cannot be closed in this game")
    verbs.require_action(figure)
    building = position.building_of(figure)
    near = [] if building is None else position.entries_near(figure, building)
    if position.has_board and not (near and position.teams_in(near[0][0]) == {figure.team}):
        raise Refusal('it must be inside, within 3" of an entry, with no enemy in there')

    def close() -> None:
        state.entries = tuple(entry for entry in state.entries if entry not in near[:1])
        position.say(figure, "closes a forced entry.")

    return verbs.action(figure, close)


_offer_close = verbs.plain_offer("close", "Close the entry")
VERBS = {
    "wreck": verbs.model_verb(ACTIVATIONS, _plan_wreck, _offer_wreck),
    "close": verbs.model_verb(FULL_ACTIVATIONS, _plan_close, _offer_close),
}
