"""The attacks and rolls of Advanced Space Crusade.

`shooting`, `blasts`, `close_combat` and `rolls` hold the rules, as functions of plain values.
`odds` keeps their chances. The `*_situations` modules describe them for the resolver and the
command line.
"""

from collections import Counter

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.situations import CombatRules, Figure
from crusade_manager.games.asc import wording
from crusade_manager.games.asc.combat import (
    blast_situations,
    match_ups,
    melee_situations,
    roll_situations,
    series,
    shot_situations,
)
from crusade_manager.games.asc.entries import Model
from crusade_manager.games.asc.forces import force_of
from crusade_manager.games.asc.profiles import Profile, profile_from


def _figure(profile: Profile, count: int = 1, unit: int = 0) -> Figure:
    return Figure(wording.model_title(profile), profile, wording.attacks_line(profile), count, unit)


def figures(catalogue: Catalogue, army: ArmyList) -> tuple[Figure, ...]:
    """Each kind of model in the force, counting the broods of all the Tyranid blips."""
    squads = force_of(catalogue, army).counters
    counts = Counter(profile for squad in squads for profile in squad.models)
    units = {profile: squad.unit for squad in reversed(squads) for profile in squad.models}
    return tuple(_figure(profile, count, units[profile]) for profile, count in counts.items())


def types(catalogue: Catalogue) -> tuple[Figure, ...]:
    """Each kind of model in the catalogue."""
    return tuple(_figure(profile_from(catalogue, model)) for model in catalogue.all(Model))


RULES = CombatRules(
    situations=(
        shot_situations.SHOOT,
        melee_situations.MELEE,
        blast_situations.AREA,
        blast_situations.GRENADE,
        shot_situations.MELTA,
        shot_situations.DEMOLISH,
        melee_situations.LEAP_INTO_COMBAT,
        blast_situations.SELF_DESTRUCT,
        roll_situations.REACT,
        roll_situations.EXTRA_ACTIONS,
        roll_situations.SURPRISE,
        roll_situations.CORTEX,
        roll_situations.REINFORCEMENTS,
    ),
    figures=figures,
    types=types,
    duel=match_ups.duel,
    duel_policy=match_ups.DUEL_POLICY,
    measures=match_ups.MEASURES,
    carry_over=series.CARRY_OVER,
    edited=match_ups.edited,
)
