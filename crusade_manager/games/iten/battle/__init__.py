"""Whole battles of In the Emperor's Name. Every roll is made by the rules in `combat`.

`turns` is the sequence of play, and `position` answers questions about the state. `orders` has a
module for each family of verbs, `scenarios` the scenarios, and `bot` the standard bot.
"""

from crusade_manager.battle.board import FeatureKind, Grade
from crusade_manager.battle.engine import BattleRules
from crusade_manager.games.iten.battle.companion import ItenCompanion
from crusade_manager.games.iten.battle.engine import ItenEngine
from crusade_manager.games.iten.battle.orders.bulkheads import AIRLESS
from crusade_manager.games.iten.battle.scenarios import SCENARIOS, scenario_for

_BULKHEADS: tuple[FeatureKind, ...] = ("room", "wall", "door")
RULES = BattleRules(
    scenarios=tuple(scenario.listing for scenario in SCENARIOS),
    engine=ItenEngine,
    lay_out=lambda setup: scenario_for(setup).lay_out(),
    companion=ItenCompanion,
    grades=(
        Grade("bunker", "Bunker", on_table=("building",)),
        Grade("moderate", "Moderate cover", on_grid=("hard",)),
        Grade("light", "Light bulkhead or hatch", on_grid=_BULKHEADS),
        Grade("medium", "Medium bulkhead or hatch", on_grid=_BULKHEADS),
        Grade("heavy", "Heavy bulkhead or hatch", on_grid=_BULKHEADS),
        Grade(AIRLESS, "No air", on_grid=("room",)),
    ),
    manual=(
        "A defender's extra points: add them to the list. For each foe but one, Fort Apache gives"
        " 10 and the Gauntlet 20. A hulk's defender has half as much again as all its boarders.",
        "Declaring targets before measuring: a drawn board shows every range.",
        "Falling from a height, for which the rulebook gives no damage.",
        "Any limit that you agree on a vehicle's field of fire: it shoots all round.",
        "Pacts between sides: every other side counts as an enemy.",
        "Home-made powers and abilities that work as none of the rulebook's.",
    ),
)
