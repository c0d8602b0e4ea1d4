"""The bot's use of psyker powers: when one is worth the risk of a lost turn, or possession."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import dist

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.geometry.footprints import nearest_point
from crusade_manager.battle.geometry.levels import floors
from crusade_manager.battle.orders import Order
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.bot.scoring import (
    expected_points,
    firepower,
    prefers_melee,
    worth_at,
)
from crusade_manager.games.iten.battle.cover import OPEN, View
from crusade_manager.games.iten.battle.guns import line_of_fire
from crusade_manager.games.iten.battle.move_range import HARD_COST, move_left
from crusade_manager.games.iten.battle.orders.charges import terrifies
from crusade_manager.games.iten.battle.orders.forced_attacks import nearest_friends
from crusade_manager.games.iten.battle.orders.moves import usable_powers
from crusade_manager.games.iten.battle.orders.powers import (
    SHADOW_STEP,
    chance_to_succumb,
    foes_in_lead_radius,
    power_odds,
)
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.scenario_rules import Goal
from crusade_manager.games.iten.battle.shots import shot_at
from crusade_manager.games.iten.battle.sight import in_hard_cover, view, view_between
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.catalogue import Power
from crusade_manager.games.iten.combat.strikes import TRUE_GRIT, WARPFIRE

Use = tuple[float, int, Point | None]
"""The points that a use of a power should gain, its target and its point."""
CHARGE_RANGE = 8
_ON_NEAR_FOES = ("dominatus", "feet-of-lead", "mask-of-death", "warpstare")
_FOR_MOVING = ("path-of-shadows", "path-of-light", "levitate")


def _gain_and_loss(position: Position, figure: Figure, foes: list[Figure]) -> tuple[float, float]:
    """The points that a figure stands to win, and to lose, in the coming turn."""
    card = position.card(figure)
    dealt = taken = 0.0
    for foe in foes:
        gap, other = position.gap(figure, foe), position.card(foe)
        if gap <= CHARGE_RANGE and not other.vehicle:
            dealt = max(dealt, blow_at(position, figure, foe).worth * position.value(foe) * 0.6)
            taken += 0.4 * blow_at(position, foe, figure).worth
        if gap <= 24 and (seen := view(position, figure, foe)):
            shot = worth_at(firepower(card, other), gap, seen.bonus)
            dealt = max(dealt, shot * position.value(foe))
            taken += 0.4 * worth_at(firepower(other, card), gap, seen.own)
    return dealt, min(taken, 1) * position.value(figure)


def _touch_uses(
    position: Position, psyker: Figure, power: Power, foes: list[Figure]
) -> Iterator[Use]:
    """The uses of a power that is laid on a friend in contact."""
    for friend in position.friends(psyker.side):
        card = position.card(friend)
        needless = power.effect == "true-grit" and card.profile.grit == TRUE_GRIT
        wasted = needless or card.vehicle or power.effect in friend.spells
        if not wasted and position.within(psyker, friend):
            dealt, taken = _gain_and_loss(position, friend, foes)
            gain = {
                "bless-weapon": 0.3 * dealt,
                "venom": 0.9 * dealt,
                "bless-armour": 0.3 * taken,
                "true-grit": 0.25 * (card.profile.grit - TRUE_GRIT) * taken,
            }[power.effect]
            yield gain * (1 + 0.5 * (power.turns - 1)), friend.id, None


def _uses(position: Position, psyker: Figure, power: Power, foes: list[Figure]) -> Iterator[Use]:
    """The uses of a power that is best used after moving."""
    effect = power.effect
    reached = foes if effect in _ON_NEAR_FOES else []
    near = [foe for foe in reached if position.within(psyker, foe, power.inches or CHARGE_RANGE)]
    if effect in ("bless-weapon", "venom", "bless-armour", "true-grit"):
        yield from _touch_uses(position, psyker, power, foes)
    elif effect == "warpfire":
        for foe in foes:
            if isinstance(seen := line_of_fire(position, psyker, WARPFIRE, foe), View):
                odds = shot_at(position, psyker, WARPFIRE, foe, seen)
                yield expected_points(position, odds, foe), foe.id, None
    elif effect == "dominatus":
        for foe in near:
            friends = nearest_friends(position, foe, foe.side)
            if friends and not position.is_vehicle(foe):
                blow = blow_at(position, foe, friends[0]).worth * position.value(friends[0])
                gain = blow * (0.9 if position.within(foe, friends[0], 6) else 0.4)
                gain += 0.1 * position.value(foe)
                yield gain * float(chance_to_succumb(position, foe)), foe.id, None
    elif effect == "feet-of-lead":
        for at in map(position.spot, near):
            slowed = [f for f in foes_in_lead_radius(position, psyker, at) if not f.contacts]
            eager = [f for f in slowed if prefers_melee(position.card(f), position.card(psyker))]
            weighed = slowed + eager
            gains = (position.value(f) * float(chance_to_succumb(position, f)) for f in weighed)
            yield 0.1 * sum(gains), 0, at
    elif effect == "mask-of-death" and not position.has(psyker, "terror"):
        timid = [foe for foe in near if not position.has(foe, "immune-to-terror")]
        timid = [f for f in timid if not (position.is_vehicle(f) or terrifies(position, psyker, f))]
        risks = (blow_at(position, f, psyker).worth * chance_to_succumb(position, f) for f in timid)
        yield position.value(psyker) * float(sum(risks)), 0, None
    elif effect == "warpstare" and (guns := position.card(psyker).guns):
        best = (shot_at(position, psyker, guns[0], f, OPEN).worth * position.value(f) for f in near)
        yield max(best, default=0) - _gain_and_loss(position, psyker, foes)[0], 0, None
    elif effect == "zone-of-shadows":
        friends = position.friends(psyker.side)
        covered = [f for f in friends if position.within(psyker, f, power.inches)]
        exposed = [f for f in covered if f.at and not position.ground.cover_at(f.at, f.height)]
        yield 0.3 * sum(_gain_and_loss(position, friend, foes)[1] for friend in exposed), 0, None


def _movement_uses(
    position: Position, psyker: Figure, power: Power, foes: list[Figure], goal: Goal | None
) -> Iterator[Use]:
    """The uses of a power that helps the psyker to move."""
    here, limit = position.spot(psyker), move_left(position, psyker)
    nearest = min(map(position.spot, foes), key=partial(dist, here), default=here)
    goal = goal or Goal(nearest, pull=0.4, within=8)
    pull, away, heading = goal.pull, dist(here, goal.at) - goal.within, bearing(here, goal.at)
    if power.effect == "path-of-shadows":
        for step in (SHADOW_STEP, SHADOW_STEP - 1.5, SHADOW_STEP - 3):
            far = min(step - 0.1, away)
            yield pull * 1.5 * (far - limit), 0, position.ground.snap(ahead(here, heading, far))
    elif power.effect == "path-of-light" and away > 3:
        if in_hard_cover(position, ahead(here, heading, 2), psyker.height):
            waiting = (friend for friend in position.friends(psyker.side) if not friend.done)
            behind = sum(position.within(psyker, friend, 3) for friend in waiting)
            yield pull * HARD_COST * (1 + behind), 0, position.ground.snap(ahead(here, heading, 3))
    elif power.effect == "levitate" and not _gain_and_loss(position, psyker, foes)[0]:
        yield from ((worth, 0, None) for worth, _, _ in high_ground(position, psyker, foes))


def high_ground(
    position: Position, psyker: Figure, foes: list[Figure]
) -> list[tuple[float, Point, float]]:
    """The roofs and catwalks within a move that give a shot, by the shot's worth."""
    here, limit, found = position.spot(psyker), move_left(position, psyker), []
    roofs = [f for f in position.ground.features if f.holds(here, limit) and f.top in floors(f)]
    for roof, foe in product(roofs, foes):
        there, guns = position.spot(foe), firepower(position.card(psyker), position.card(foe), True)
        for toward in (there, here):
            at = position.ground.snap(nearest_point(roof, toward, 0.6))
            in_reach = dist(here, at) <= limit
            if in_reach and (seen := view_between(position, at, roof.top, there, foe.height)):
                worth = worth_at(guns, dist(at, there), seen.bonus)
                found.append((worth * position.value(foe), at, roof.top))
    return sorted(found, reverse=True)


def _worthwhile(
    position: Position, psyker: Figure, uses: list[tuple[Power, Use]], at_stake: float
) -> Iterator[Order]:
    """The uses that outweigh possession and the points that a failure would lose, best first."""
    works, possessed = map(float, power_odds(position.grit_profile(psyker)))
    dread = 0.3 if position.has(psyker, "chaos") else 0.8
    cost = (1 - works) * at_stake + possessed * dread * position.points(psyker)
    for power, (gain, target, at) in sorted(uses, key=lambda use: -use[1][0]):
        if gain * works > cost:
            yield Order("cast", psyker.id, target, at, power.id)


def cast(position: Position, psyker: Figure, foes: list[Figure]) -> Iterator[Order]:
    """Propose the powers that are worth using from where a psyker stands."""
    powers = usable_powers(position, psyker)
    uses = [(p, use) for p in powers for use in _uses(position, psyker, p, foes) if use[0] > 0]
    if uses:
        at_stake = _gain_and_loss(position, psyker, foes)[0] if position.card(psyker).guns else 0
        yield from _worthwhile(position, psyker, uses, at_stake)


def cast_to_move(
    position: Position, psyker: Figure, foes: list[Figure], goal: Goal | None
) -> Iterator[Order]:
    """Propose the powers that would help a psyker's move along."""
    powers = [power for power in usable_powers(position, psyker) if power.effect in _FOR_MOVING]
    uses = [(p, use) for p in powers for use in _movement_uses(position, psyker, p, foes, goal)]
    if uses:
        yield from _worthwhile(position, psyker, uses, 1.5)
