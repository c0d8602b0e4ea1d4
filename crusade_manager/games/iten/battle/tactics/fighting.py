"""Whether a melee pays, and how to fight one."""

from math import prod

from crusade_manager.battle.orders import Ask, Order
from crusade_manager.games.iten.battle.attempts import attempt
from crusade_manager.games.iten.battle.blows import allies_on, blades, blow_at
from crusade_manager.games.iten.battle.charges import chance_to_dare, charge_way
from crusade_manager.games.iten.battle.melee import ADVANCE, blows_of, gang
from crusade_manager.games.iten.battle.offers import tried
from crusade_manager.games.iten.battle.scene import Scene
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.battle.tactics.appraisal import firepower
from crusade_manager.games.iten.combat.strikes import IN_THE_OPEN


def melee_gain(scene: Scene, figure: Figure, foe: Figure) -> float:
    """The points that a round against a foe should win, less those that it should cost."""
    value, theirs = scene.mission.value(scene, figure), scene.mission.value(scene, foe)
    dealt = blow_at(scene, figure, foe).worth * theirs
    if foe.status == "down" or scene.card(foe).vehicle:
        return dealt
    allies = len(allies_on(scene, figure, foe))
    return dealt - 0.8 * blow_at(scene, foe, figure).worth * value / (1 + 2 * allies)


def charge_gain(scene: Scene, figure: Figure, foe: Figure) -> float:
    """With the pistol shot on the way in, and the foe's gun silenced. Friends may kill it first."""
    card, other = scene.card(figure), scene.card(foe)
    pistols = (gun for gun in card.guns if "pistol" in gun.traits)
    pistol = max((attempt(card, gun, other, IN_THE_OPEN).worth for gun in pistols), default=0)
    gain = melee_gain(scene, figure, foe) + pistol * scene.mission.value(scene, foe)
    if foe.contacts and gain > 0:
        gain *= prod(1 - blow_at(scene, ally, foe).out for ally in allies_on(scene, figure, foe))
    if not foe.contacts and foe.status == "ready" and (guns := firepower(other, card)):
        gain += 0.5 * guns[0][1][0] * scene.mission.value(scene, figure)
    gain += scene.mission.contact_worth(scene, foe)
    return gain * float(chance_to_dare(scene, figure, foe))


def _worth(scene: Scene, order: Order) -> float:
    blows = blows_of(scene, order)
    return sum(made.worth * scene.mission.value(scene, foe) for _, foe, made in blows)


def strike(scene: Scene, ask: Ask, figure: Figure) -> Order:
    """The best of one blow, a split and a Gang Up, whose helpers lose blows of their own."""
    if not figure.contacts:
        return Order("end")
    choices: list[tuple[float, Order]] = []
    for foe in scene.touched(figure):
        order = Order("strike", figure.id, foe.id)
        alone = _worth(scene, order)
        choices.append((alone, order))
        for blade in blades(scene, figure):
            if blade.uses:
                once = Order("strike", figure.id, foe.id, option=blade.weapon)
                choices.append((0.8 * _worth(scene, once), once))
        value = scene.mission.value(scene, foe)
        members = [(blow_at(scene, f, foe).worth * value, f.id) for f in gang(scene, figure, foe)]
        members = sorted([(alone, figure.id), *members])
        lead_worth, lead = members.pop()
        for count in range(1, len(members) + 1):
            helpers = tuple(helper for _, helper in members[:count])
            ganged = Order("strike", lead, foe.id, others=helpers)
            gain = _worth(scene, ganged) - lead_worth - sum(lost for lost, _ in members[:count])
            if gain > 1e-9:
                choices.append((alone + gain, ganged))
    if len(figure.contacts) > 1 and scene.card(figure).profile.fv > 1:
        split = Order("split", figure.id)
        choices.append((_worth(scene, split), split))
    return max(choices, key=lambda choice: choice[0])[1]


def advance(scene: Scene, ask: Ask, figure: Figure) -> Order | None:
    for foe in sorted(scene.foes(figure.side), key=lambda foe: scene.gap(figure, foe))[:3]:
        order = Order("advance", figure.id, foe.id)
        worthwhile = not figure.contacts or charge_way(scene, figure, foe, ADVANCE)
        if worthwhile and melee_gain(scene, figure, foe) > 0 and tried(scene, ask, order):
            return order
    return None
