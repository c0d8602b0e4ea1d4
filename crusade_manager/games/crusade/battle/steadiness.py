"""Scopes and Sniper, which help a model only in a turn in which it does not move."""

from collections.abc import Iterable

from msgspec.structs import replace

from crusade_manager.battle.order_fields import is_ticked
from crusade_manager.battle.orders import Order
from crusade_manager.core.fields import Field
from crusade_manager.games.crusade.battle import fields
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.ruleset import ShotTarget
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.profiles import BaseWeaponProfile
from crusade_manager.games.crusade.designer.sight import in_cover, range_steps


def is_still(
    position: Position, figure: Figure, weapon: BaseWeaponProfile, order: Order | None = None
) -> bool:
    """Whether a shot has the help of a scope or of Sniper, which its order may decline."""
    steadies = "scope" in weapon.effects or position.has(figure, "sniper")
    return (
        steadies
        and "moved" not in figure.used
        and not (order and is_ticked(order, fields.MOVES_ON))
    )


def form(position: Position, figure: Figure, weapon: BaseWeaponProfile) -> tuple[Field, ...]:
    """The field to decline that help, if the figure could still move."""
    offered = is_still(position, figure, weapon) and figure.activation.may_move
    return (fields.MOVES_ON,) if offered else ()


def stand_still(figure: Figure) -> None:
    """Note that a figure has fired in a way that rules out moving this turn."""
    figure.used += ("planted",)
    figure.activation.max_moves = 0


def settle(
    position: Position, figure: Figure, weapon: BaseWeaponProfile, targets: Iterable[ShotTarget]
) -> None:
    """Hold a figure where it is for this turn, if that helps its shot against any target."""
    abilities = position.profile(figure).abilities
    if any(t.sight.still and _helps(weapon.effects, abilities, t) for t in targets):
        stand_still(figure)


def _helps(effects: frozenset[str], abilities: frozenset[str], target: ShotTarget) -> bool:
    """Whether a shot would meet more cover or range if its firer moved."""
    moving = replace(target.sight, still=False)
    if range_steps(moving, effects, abilities) > range_steps(target.sight, effects, abilities):
        return True
    if target.combatant is None or "ignores-armour" in effects:
        return False
    victim = target.combatant.profile
    if victim.small and moving.cover is None:
        moving = replace(moving, cover="front")
    still = replace(moving, still=True)
    return in_cover(moving, effects, victim.tall) and not in_cover(still, effects, victim.tall)
