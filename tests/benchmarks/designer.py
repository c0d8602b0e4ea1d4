"""CPU time of the work after an edit: price 100 different models, the offers and one form.

Run: python tests/benchmarks/designer.py
"""

from statistics import median
from time import process_time

from crusade_manager.core.lists import Unit, add_unit, change_unit
from crusade_manager.games import built_in_editions


def refresh(edition, army):
    start = process_time()
    edition.price(army)
    edition.rules.offers(edition.catalogue, army)
    edition.rules.unit_form(edition.catalogue, army, army.units[0])
    return (process_time() - start) * 1000


def main():
    for game in ("rules-crusade", "dice-crusade"):
        edition = built_in_editions()[game]
        army = edition.rules.new_list(edition.catalogue, "Horde", "free-company")
        troops = edition.catalogue.in_slot("type")
        for number in range(100):
            troop = troops[number % len(troops)]
            unit = Unit(type=troop.id, gear=troop.gear, profile={"move": 4 + number // len(troops)})
            army = add_unit(army, unit)
        first = refresh(edition, army)
        edits = [refresh(edition, change_unit(army, 1, profile={"price": n})) for n in range(200)]
        print(f"{game}: first {first:.1f} ms, after an edit {median(edits):.1f} ms (median)")


if __name__ == "__main__":
    main()
