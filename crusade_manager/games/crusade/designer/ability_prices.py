"""The price of a model's abilities: each rule once, and no refund for an idle drawback."""

from collections.abc import Collection, Mapping

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.prices import PriceLine
from crusade_manager.games.crusade.designer.entries import BaseAbility
from crusade_manager.games.crusade.designer.overlaps import Overlaps

OF_MOVEMENT = frozenset({"big", "mindless", "shamble", "slow"})
"""The abilities whose own drawback is to a model's movement."""
_NOT_COUNTED = "It is not counted: it cannot apply to this model, or another ability covers it."


def ability_lines(
    overlaps: Overlaps,
    catalogue: Catalogue,
    labels: Mapping[BaseAbility, str],
    idle: Collection[str],
) -> dict[str, PriceLine]:
    """The line of each labelled ability that lists a price, by its id.

    The `idle` rules refund nothing. A rule that two abilities share is in the wider one's line.
    """
    own = {ability: overlaps.parts(catalogue, [ability]) for ability in labels}
    unpaid = overlaps.parts(catalogue, labels)
    unpaid |= {rule: max(part, 0) for rule, part in unpaid.items() if rule in idle}
    points = {
        ability: sum(unpaid.pop(rule, 0) for rule in own[ability])
        for ability in sorted(own, key=lambda a: (-len(own[a]), -abs(a.cost)))
    }
    return {
        ability.id: PriceLine(
            label if points[ability] else f"{label} (not counted)",
            points[ability],
            ability.is_estimate("cost"),
            ability.id,
            "" if points[ability] else _NOT_COUNTED,
        )
        for ability, label in labels.items()
        if points[ability] or ability.cost
    }
