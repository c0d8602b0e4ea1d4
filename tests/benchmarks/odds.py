"""Exact odds beside icepool's: the same fractions, and the CPU time of each from cold.

Each measurement is the first calculation in a new process, after imports and after loading the
catalogue and the form. Ours covers checking the values, the working and the odds.

Run: python tests/benchmarks/odds.py [RUNS]
"""

import gc
import sys
from multiprocessing import get_context
from statistics import geometric_mean, median
from time import process_time

LIMIT_MS = 100
MOB = "dice-crusade shoot --attack 12 --defence 6"
# Our command, and the function in _odds_in_icepool.py with its arguments.
ATTACKS = {
    "iten shoot --value 2 --weapon bolter --armour 8 --grit 4": ("iten_attack", 4, 8, 4),
    "iten melee --value 2 --weapon lightning-claw --armour 8 --grit 4": (
        "iten_attack", 6, 8, 4, -2,
    ),
    "iten survival --grit 4 --hard-to-kill": ("iten_survival", 4),
    "iten flame --value 3 --armour 7 --grit 4 --targets 8": ("iten_flame", 5, 7, 4, -1, 8),
    "asc shoot --hit 2D+3 --armour 11 --ammo 1": ("asc_shot", 2, 3, 11, 1),
    "asc melee --attacker 2D+4 --defender 3D+5": ("asc_fight", 2, 3, -1),
    "asc melee --attacker 3D+5 --defender 3D+4 --attacker-parries --defender-parries": (
        "asc_parries", 3, 3, 1,
    ),
    "rules-crusade shoot --attack 1R+2W+1 --armour 2": ("rules_shot", 1, 2, 1, 2),
    "rules-crusade shoot --attack 4R+4W --armour 3 --force-field": ("rules_shot", 4, 4, 0, 3, True),
    "rules-crusade melee --attacker 2R+1W --defender 2R": ("rules_melee", (2, 1), (2, 0)),
    "rules-crusade melee --attacker 3R+2W --defender 2R+2W --attacker-effects reroll"
    " --defender-effects reroll --defender-abilities force-field": (
        "rules_rerolls", (3, 2), (2, 2),
    ),
    "dice-crusade shoot --attack 3 --defence 2": ("dice_contest", 3, 2),
    "dice-crusade melee --attacker 5 --defender 4": ("dice_contest", 5, 4, True),
    "dice-crusade melee --attacker 12 --defender 6": ("dice_contest", 12, 6, True),
    MOB: ("dice_contest", 12, 6),
}  # fmt: skip


def timed(calculate):
    gc.collect()
    start = process_time()
    found = calculate()
    return (process_time() - start) * 1000, found


def ours(command):
    from crusade_manager.games import GAMES, built_in

    game, action = command.split()[:2]
    flags = (flag.partition(" ") for flag in command.split(" --")[1:])
    values = {key: value or True for key, _, value in flags}
    situation, catalogue = GAMES[game].combat().situation(action), built_in(game)
    assert situation.fields
    time, odds = timed(lambda: situation.set_up(catalogue, values).odds())
    return time, [{o.key: chance for o, chance in part} for part in (odds.outcomes, odds.also)]


def icepools(command):
    import _odds_in_icepool

    name, *arguments = ATTACKS[command]
    return timed(lambda: getattr(_odds_in_icepool, name)(*arguments))


def main():
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 3
    times, agree = {}, True
    print("   ours  icepool  (median ms)")
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for command in ATTACKS:
            mine, theirs = (pool.map(f, [command] * runs, chunksize=1) for f in (ours, icepools))
            (outcomes, also), (expected, expected_also) = mine[0][1], theirs[0][1]
            same = outcomes == expected and expected_also.items() <= also.items()
            agree &= same
            times[command] = [median(time for time, _ in side) for side in (mine, theirs)]
            print("{:7.2f}  {:7.2f} ".format(*times[command]), command, "" if same else "DIFFERENT")
    means = [geometric_mean(side) for side in zip(*times.values(), strict=True)]
    print("{:7.2f}  {:7.2f}  geometric mean".format(*means))
    print("The fractions are identical." if agree else "The fractions differ.")
    return 0 if agree and means[0] <= means[1] and times[MOB][0] < LIMIT_MS else 1


if __name__ == "__main__":
    sys.exit(main())
