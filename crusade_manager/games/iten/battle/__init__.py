"""Whole battles of In the Emperor's Name. Every roll is made by the rules in `combat`.

`turns` is the sequence of play. Each kind of order is a `scene.Verb`, in the module of its rule.
`missions` has the scenarios, and `tactics` the standard bot.
"""

from crusade_manager.battle.engine import BattleRules
from crusade_manager.games.iten.battle.engine import Skirmish
from crusade_manager.games.iten.battle.missions import MISSIONS, mission_for

RULES = BattleRules(
    scenarios=tuple(mission.scenario for mission in MISSIONS),
    engine=Skirmish,
    lay_out=lambda setup: mission_for(setup).lay_out(setup),
    grades=(
        ("bunker", "Bunker"),
        ("moderate", "Moderate cover (hulk)"),
        ("light", "Light bulkhead or hatch"),
        ("medium", "Medium bulkhead or hatch"),
        ("heavy", "Heavy bulkhead or hatch"),
    ),
    manual=(
        "A scenario's extra points for its defender: add them to the list beforehand.",
        "Falling from a height, for which the rulebook gives no damage.",
        "Driving a vehicle into a wall on purpose, and limits on its field of fire.",
        "Pacts between sides: every other side counts as an enemy.",
        "Home-made powers and abilities that work as none of the rulebook's.",
        "Parts of a hulk that have no air to begin with.",
    ),
)
