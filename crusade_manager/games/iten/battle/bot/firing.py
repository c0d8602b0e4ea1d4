"""The bot's shooting: targets by the odds, with grenades and Torrents of Fire when they pay."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import dist
from operator import attrgetter, itemgetter

from msgspec import Struct

from crusade_manager.battle.offers import plan_if_legal
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.games.iten.battle import guns
from crusade_manager.games.iten.battle.attack_odds import AttackOdds
from crusade_manager.games.iten.battle.blasts import FLAME_LEAP, AreaAttack, Hit
from crusade_manager.games.iten.battle.bot import hulk
from crusade_manager.games.iten.battle.bot.moving import destination
from crusade_manager.games.iten.battle.bot.scoring import expected_points
from crusade_manager.games.iten.battle.cards import StatCard
from crusade_manager.games.iten.battle.cover import OPEN, View
from crusade_manager.games.iten.battle.guns import Gun
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.shots import shot_at
from crusade_manager.games.iten.battle.sight import view
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.profiles import has_blast

ON_THE_MARK = 0.55
"""About what a grenade does, scatter and all, as a part of what it does on its mark."""
_WORTH = itemgetter(0)
_SHOT_WORTH = attrgetter("worth")
Choice = tuple[float, Order]


class Shot(Struct):
    """A shot that a figure could take by itself, with the points that it should win."""

    worth: float
    gun: Gun
    foe: Figure
    seen: View
    odds: AttackOdds


def _survival_chances(position: Position) -> dict[int, float]:
    """The chance that each target outlives the shots that have been declared at it."""
    chances: dict[int, float] = {}
    for order in position.state.declared:
        if order.target and (attack := guns.declared_weapon(position, order)):
            figure, target = position.figure(order.actor), position.figure(order.target)
            seen = view(position, figure, target) or OPEN
            odds = shot_at(position, figure, attack, target, seen, len(order.others))
            chances[target.id] = chances.get(target.id, 1) * (1 - odds.out)
    return chances


def _blast_worth(position: Position, figure: Figure, hits: list[Hit]) -> float:
    """The points that some hits should win, less half as much again for any on friends."""
    return sum(
        expected_points(position, odds, victim) * (-1.5 if victim.side == figure.side else 1)
        for victim, odds in hits
    )


def _throws(
    position: Position, request: OrderRequest, figure: Figure, gun: Gun
) -> Iterator[Choice]:
    """Each legal throw of a grenade at a foe, with its worth."""
    for foe in position.foes(figure.side):
        if not foe.at or position.gap(figure, foe) > gun.attack.range:
            continue
        order = Order("throw", figure.id, at=foe.at, option=gun.key)
        if plan_if_legal(position, request, order):
            hits = AreaAttack(position, figure, gun.attack).blast_hits(foe.at)
            worth = _blast_worth(position, figure, hits)
            endangered = sum(position.within(f, foe, 6) for f in position.friends(figure.side))
            yield worth * ON_THE_MARK - 0.7 * endangered - 0.5, order


@lru_cache(maxsize=1024)
def _has_grenades(card: StatCard) -> bool:
    return any(map(has_blast, card.guns))


def _grenades(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Choice]:
    """Each legal throw of any of a figure's grenades, with its worth."""
    for gun in guns.available_guns(position, figure):
        if has_blast(gun.attack):
            yield from _throws(position, request, figure, gun)


def _lacks_crew(position: Position, figure: Figure, gun: Gun) -> bool:
    return guns.needs_loader(position, figure, gun) and not guns.loaders(position, figure)


def _shots(position: Position, figure: Figure, up: dict[int, float]) -> list[Shot]:
    """Each shot at a single figure that it could take, with its worth."""
    found, foes, here = [], position.foes(figure.side), position.spot(figure)
    targets = foes
    if figure.contacts and position.in_melee(figure):
        targets = [foe for foe in foes if foe.id in figure.contacts]
    for gun in guns.available_guns(position, figure):
        attack = gun.attack
        if attack.traits and (has_blast(attack) or _lacks_crew(position, figure, gun)):
            continue
        far = attack.range * (1.5 if position.on_grid else 1.0) + 2.5
        for foe in targets:
            if dist(here, foe.at or here) > far:
                continue
            seen = guns.line_of_fire(position, figure, attack, foe)
            if not isinstance(seen, View):
                continue
            odds = shot_at(position, figure, attack, foe, seen)
            worth = expected_points(position, odds, foe) * up.get(foe.id, 1)
            if foe.contacts and len(guns.possible_victims(position, figure, foe)) > 1:
                worth *= 0.8
            if "flame" in attack.traits and position.on_grid:
                hits = AreaAttack(position, figure, attack).flame_hits(foe)
                worth = _blast_worth(position, figure, hits)
            elif "flame" in attack.traits:
                worth *= 0.6 + 0.4 * sum(position.within(foe, f, FLAME_LEAP) for f in foes)
            elif attack.uses:
                worth *= 0.7
            found.append(Shot(worth, gun, foe, seen, odds))
    return found


def _torrents(
    position: Position, figure: Figure, shots: list[Shot], up: dict[int, float]
) -> Iterator[Choice]:
    """Each Torrent of Fire that it could lead, less what the helpers would do by themselves."""
    # A vehicle takes more damage from a better hit, so help counts even when the hit is easy.
    hard = [shot for shot in shots if shot.odds.hit_roll.needed >= 5 or not shot.odds.strike]
    if not hard or not (friends := [f for f in position.others_waiting(figure) if not f.aboard]):
        return
    alone: dict[int, float] = {}
    lone = [shot for shot in shots if guns.is_lone_shot(position, figure, shot.gun)]
    top = max(map(_SHOT_WORTH, lone), default=0)
    for shot in hard:
        gun, foe, seen = shot.gun, shot.foe, shot.seen
        if not guns.is_lone_shot(position, figure, gun):
            continue
        aided = partial(shot_at, position, figure, gun.attack, foe, seen)
        standing = up.get(foe.id, 1)
        if expected_points(position, aided(len(friends)), foe) * standing <= top:
            continue
        helpers = [friend for friend in friends if guns.lone_shot_gun(position, friend, foe)]
        for helper in helpers:
            if helper.id not in alone:
                own = _shots(position, helper, up)
                alone[helper.id] = max(map(_SHOT_WORTH, own), default=0)
        ids = sorted((helper.id for helper in helpers), key=alone.__getitem__)
        for count in range(1, len(ids) + 1):
            worth = expected_points(position, aided(count), foe) * standing
            worth -= sum(alone[helper] for helper in ids[:count]) + 0.01 * count
            yield worth, Order("shoot", figure.id, foe.id, None, gun.key, tuple(ids[:count]))


def shoot(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Order]:
    """Propose a figure's best shot, then help for a friend's, a breach, a run and holding fire."""
    foes, shots = position.foes(figure.side), _shots(position, figure, {})
    choices: list[Choice] = []
    if shots:
        up = _survival_chances(position)
        for shot in shots:
            shot.worth *= up.get(shot.foe.id, 1.0)
        best = max(shots, key=_SHOT_WORTH)
        choices.append((best.worth, Order("shoot", figure.id, best.foe.id, option=best.gun.key)))
        choices += _torrents(position, figure, shots, up)
        if position.has(figure, "desperate-shot") and not figure.desperate:
            choices += _desperate(position, figure, shots)
    if figure.aboard or _has_grenades(position.cards[figure.card]):
        choices += _grenades(position, request, figure)
    if choices:
        choices.sort(key=_WORTH, reverse=True)
        for worth, order in choices:
            if worth > 0:
                yield order
        yield from _join_torrent(position, request, figure, shots)
    if position.on_grid and (goal := destination(position, figure, foes)):
        yield from hulk.breach(position, request, figure, goal)
    run = Order("run", figure.id)
    may_run = (figure.quarry or not shots) and plan_if_legal(position, request, run)
    yield run if may_run and destination(position, figure, foes) else Order("hold", figure.id)


def _join_torrent(
    position: Position, request: OrderRequest, figure: Figure, shots: list[Shot]
) -> Iterator[Order]:
    """Propose that a figure that can hurt nobody by itself add its fire to a friend's."""
    for foe in (shot.foe for shot in shots):
        for friend in position.others_waiting(figure):
            if gun := guns.lone_shot_gun(position, friend, foe):
                order = Order("shoot", friend.id, foe.id, None, gun.key, (figure.id,))
                plan = plan_if_legal(position, request, order)
                if plan and plan.preview().odds[0][1]:
                    yield order


def _desperate(position: Position, figure: Figure, shots: list[Shot]) -> Iterator[Choice]:
    """Each Desperate Shot, worth its +2 less the shots that the ruined gun would have had."""
    turns_left = min(position.scenario.last_turn - position.state.turn, 2)
    spare = len(position.card(figure).guns) > 1
    for shot in shots:
        gun, foe = shot.gun, shot.foe
        odds = shot_at(position, figure, gun.attack, foe, shot.seen, desperate=True)
        lost = shot.worth * turns_left * (0.2 if spare else 0.6)
        gain = expected_points(position, odds, foe) - lost - 0.05 * position.value(figure)
        yield gain, Order("desperate", figure.id, foe.id, option=gun.key)


def second_shot(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Order]:
    """Propose each shot that Gun Kata might give, the best first."""
    shots = _shots(position, figure, _survival_chances(position))
    for shot in sorted(shots, key=_SHOT_WORTH, reverse=True):
        yield Order("shoot", figure.id, shot.foe.id, option=shot.gun.key)
    armed = figure.aboard or _has_grenades(position.card(figure))
    throws = _grenades(position, request, figure) if armed else ()
    yield from (order for worth, order in sorted(throws, key=lambda c: -c[0]) if worth > 0)
