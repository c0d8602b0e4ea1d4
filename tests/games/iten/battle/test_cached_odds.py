"""The movement that a battle leaves out of an attack's circumstances changes no roll."""

from itertools import product
from typing import get_args

from crusade_manager.games.iten.combat.strikes import Circumstances, gains_by_standing, shot
from crusade_manager.games.iten.profiles import Attack, Effect, Profile
from crusade_manager.games.iten.retinue_rules import RetinueRule

GUN = Attack(name="Lasgun", weapon="lasgun", range=24)
PROFILES = [
    Profile(effects=frozenset([effect]), rule=rule)
    for effect, rule in product(get_args(Effect), get_args(RetinueRule))
]


def test_moving_changes_the_shots_of_just_those_who_gain_by_standing():
    for shooter in PROFILES:
        hows = (Circumstances(cover="soft", moved=moved) for moved in (False, True))
        still, moving = (shot(shooter, GUN, Profile(), how) for how in hows)
        assert (still != moving) == gains_by_standing(shooter)


def test_moving_protects_no_target_that_lacks_speed():
    for target in PROFILES:
        moving = shot(Profile(), GUN, target, Circumstances(target_moved=True))
        assert moving == shot(Profile(), GUN, target)
