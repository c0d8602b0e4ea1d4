"""Which of a figure's weapons still work, and the blow that it would strike."""

from crusade_manager.games.iten.battle.attack_odds import AttackOdds, attack_odds, circumstances
from crusade_manager.games.iten.battle.cover import OPEN
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.profiles import Attack


def melee_weapons(position: Position, figure: Figure) -> list[Attack]:
    """The melee weapons that a figure can still use, the best first."""
    return [blade for blade in position.card(figure).melee_weapons if figure.can_use(blade)]


def allies_on(position: Position, attacker: Figure, target: Figure) -> list[Figure]:
    """The attacker's standing friends who also touch the target."""
    allies = []
    for number in target.contacts:
        other = position.figures[number - 1]
        if other is not attacker and other.side == attacker.side and position.can_strike(other):
            allies.append(other)
    return allies


def blow_at(
    position: Position,
    attacker: Figure,
    target: Figure,
    blade: Attack | None = None,
    helpers: int = 0,
    share: int | None = None,
) -> AttackOdds:
    """The odds of a blow with `blade`, or else with whichever lasting weapon does best."""
    outnumber = bool(target.contacts and allies_on(position, attacker, target))
    card, other, best = position.cards[attacker.card], position.cards[target.card], None
    for weapon in (blade,) if blade else card.melee_weapons:
        if blade or weapon.uses is None:
            how = circumstances(position, attacker, weapon, target, OPEN, helpers, outnumber, True)
            blow = attack_odds(card, weapon, other, how, True, share)
            if best is None or blow.worth > best.worth:
                best = blow
    assert best is not None, "a card always has a weapon that lasts"
    return best
