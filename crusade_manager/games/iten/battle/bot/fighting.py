"""The bot in melee: whether a fight pays, and which blows to strike."""

from collections.abc import Iterator
from math import prod

from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.games.iten.battle.blows import allies_on, blow_at, melee_weapons
from crusade_manager.games.iten.battle.bot.scoring import (
    expected_points,
    firepower,
    pistol_worth,
    threat,
)
from crusade_manager.games.iten.battle.orders import melee
from crusade_manager.games.iten.battle.orders.charges import (
    chance_to_pass_terror,
    charge_way,
    terrifies,
)
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat.grit import needed_to_stand
from crusade_manager.games.iten.combat.strikes import even_shares

RISK = 0.8
"""How much the blow that it takes counts, beside the blow that it deals."""
TYING_UP = 0.7
"""The part of a foe's harm to the others that is spared by holding it in melee."""


def melee_gain(position: Position, figure: Figure, foe: Figure) -> float:
    """The points that a round against a foe should win, less those that it should cost."""
    dealt = expected_points(position, blow_at(position, figure, foe), foe)
    if position.is_vehicle(foe):
        return dealt
    return dealt - RISK * _blow_back(position, figure, foe) * position.value(figure)


def _blow_back(position: Position, figure: Figure, foe: Figure) -> float:
    """The worth of the foe's blow in return. One that is outnumbered may split its FV."""
    profile = position.profile(foe)
    if foe.status == "down":
        return blow_at(position, foe, figure).worth * (7 - needed_to_stand(profile)) / 6
    allies = len(allies_on(position, figure, foe))
    if 0 < allies < profile.fv:
        return blow_at(position, foe, figure, share=min(even_shares(profile.fv, allies + 1))).worth
    return blow_at(position, foe, figure).worth / (1 + 2 * allies)


def charge_gain(position: Position, figure: Figure, foe: Figure) -> float:
    """The points that a charge should win, with a pistol shot and the foe tied up.

    It is worth less where friends may kill the foe first, or Terror may stop the charge.
    """
    card, other = position.card(figure), position.card(foe)
    gain = melee_gain(position, figure, foe) + pistol_worth(card, other) * position.value(foe)
    if foe.contacts and gain > 0:
        allies = allies_on(position, figure, foe)
        gain *= prod(1 - blow_at(position, ally, foe).out for ally in allies)
    if not foe.contacts and foe.status == "ready" and not other.vehicle:
        gain += TYING_UP * threat(position, foe, figure.side)
        if guns := firepower(other, card):
            gain += 0.5 * guns[0][1][0] * position.value(figure)
    gain += position.scenario.contact_worth(position, foe)
    if terrifies(position, foe, figure):
        gain *= float(chance_to_pass_terror(position, figure, foe))
    return gain


def _worth(position: Position, order: Order) -> float:
    blows = melee.blows_of(position, order)
    return sum(expected_points(position, odds, foe) for _, foe, odds in blows)


def strike(position: Position, _: OrderRequest, figure: Figure) -> Iterator[Order]:
    """Propose single blows, a split and Gang Ups, whose helpers lose blows of their own."""
    choices: list[tuple[float, Order]] = []
    for foe in position.touching(figure):
        order = Order("strike", figure.id, foe.id)
        alone = _worth(position, order)
        choices.append((alone, order))
        for blade in melee_weapons(position, figure):
            if blade.uses:
                once = Order("strike", figure.id, foe.id, option=blade.weapon)
                choices.append((0.8 * _worth(position, once), once))
        allies = melee.gang_helpers(position, figure, foe)
        members = [(_worth(position, Order("strike", f.id, foe.id)), f.id) for f in allies]
        members = sorted([(alone, figure.id), *members])
        lead_worth, lead = members.pop()
        for count in range(1, len(members) + 1):
            helpers = tuple(helper for _, helper in members[:count])
            ganged = Order("strike", lead, foe.id, others=helpers)
            gain = _worth(position, ganged) - lead_worth - sum(lost for lost, _ in members[:count])
            if gain > 1e-9:
                choices.append((alone + gain, ganged))
    if melee.may_split(position, figure):
        split = Order("split", figure.id)
        choices.append((_worth(position, split), split))
    yield from (order for _, order in sorted(choices, key=lambda choice: -choice[0]))


def advance(position: Position, _: OrderRequest, figure: Figure) -> Iterator[Order]:
    """Propose a Combat Master's advance on each of the nearest foes that it should beat."""
    for foe in sorted(position.foes(figure.side), key=lambda foe: position.gap(figure, foe))[:3]:
        worthwhile = not figure.contacts or charge_way(position, figure, foe, melee.ADVANCE_INCHES)
        if worthwhile and melee_gain(position, figure, foe) > 0:
            yield Order("advance", figure.id, foe.id)
