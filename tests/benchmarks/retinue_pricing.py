"""How long the builder's rules take on a retinue of 100 different figures.

Run it as a script: python tests/benchmarks/retinue_pricing.py
"""

from random import Random
from statistics import median
from time import perf_counter

from crusade_manager.core.lists import Unit, add_unit, change_unit
from crusade_manager.games import built_in
from crusade_manager.games.iten.builder import RULES
from crusade_manager.games.iten.catalogue import Gear, TroopType

BUDGET_MS = 10


def main():
    catalogue, random = built_in("iten"), Random(1)
    gear = [entry.id for entry in catalogue.all(Gear)]
    army = RULES.new_list(catalogue, "Horde", "enemies-of-man")
    for _ in range(100):
        troop = random.choice(catalogue.all(TroopType))
        army = add_unit(army, Unit(type=troop.id, gear=tuple(random.sample(gear, 4))))
    times = []
    for edit in range(200):
        key = edit % 100 + 1
        army = change_unit(army, key, gear=tuple(random.sample(gear, 4)))
        start = perf_counter()
        RULES.price(catalogue, army)
        RULES.offers(catalogue, army)
        RULES.unit_form(catalogue, army, army.unit(key))
        times.append((perf_counter() - start) * 1000)
    print(f"first pricing {times[0]:.1f} ms; after an edit {median(times):.1f} ms (median)")
    return median(times) > BUDGET_MS


if __name__ == "__main__":
    raise SystemExit(main())
