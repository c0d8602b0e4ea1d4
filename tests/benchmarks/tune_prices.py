"""Tune a Crusade game's price formula by play, or check the balance that it gives.

Run: python tests/benchmarks/tune_prices.py GAME check [BATTLES] [FIRST_SEED]
     python tests/benchmarks/tune_prices.py GAME play LOG [BATTLES] [FIRST_SEED]
     python tests/benchmarks/tune_prices.py GAME fit LOG
     python tests/benchmarks/tune_prices.py GAME refill

`play` adds bots' battles between starter forces of unequal sizes to a log. `fit` finds the rates
and the abilities' prices under which a lead in points best predicts the log's results, and writes
them into the pack. `refill` changes the samples' numbers as little as brings them back to their
limit. `check` fights each pairing of factions at equal points, first with the samples and then with
random forces, and fails if any wins under 35% or over 65% of the decided battles.
"""

import json
import re
import sys
from collections import Counter
from importlib import import_module
from itertools import combinations, product
from math import log
from pathlib import Path

from crusade_battles import battle, starters
from msgspec.structs import asdict, replace

from crusade_manager.app.list_files import samples
from crusade_manager.battle.luck import Luck
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.designer.entries import BaseAbility, BaseFormula, BaseTroop
from crusade_manager.core.lists import Unit
from crusade_manager.core.resources import RESOURCES
from crusade_manager.games import built_in_editions

LIMIT, FAIR = 200, (0.35, 0.65)
CAUTION, ABILITY_CAUTION = 0.3, 1.5
"""The squared error, in battles, that doubling or halving one number must save. Most abilities are
on one troop type only, and would otherwise take the blame for all that is wrong with its price."""


def recruits(edition, army):
    """Its faction's troop types with their usual gear."""
    troops = edition.catalogue.all(BaseTroop)
    return [Unit(type=t.id, gear=t.gear) for t in troops if army.faction in t.factions]


def prices(game, catalogue, units):
    tariff = import_module(f"crusade_manager.games.{game.replace('-', '_')}.pricing").TARIFF
    lines = (tariff.lines(catalogue, tariff.loadout(catalogue, unit)) for unit in units)
    return [sum(line.points for line in each) for each in lines]


def force(edition, army, luck, limit, like_sample=False):
    """Random models up to a limit: each type takes about an equal share of the points."""
    units = recruits(edition, army)
    cost = prices(army.game, edition.catalogue, units)
    usual = Counter({unit.type: unit.count for unit in army.units})
    weights = [1 / price for price in cost]
    counts = [0] * len(units)
    if like_sample:
        counts = [max(usual[u.type] + luck.pick((-1, 0, 0, 0, 1)), 0) for u in units]
    while not like_sample:
        left = limit - sum(n * price for n, price in zip(counts, cost, strict=True))
        fitting = [(luck.random() ** (1 / w), n) for n, w in enumerate(weights) if cost[n] <= left]
        if not fitting and left <= limit // 50:
            break
        if fitting:
            counts[max(fitting)[1]] += 1
        else:
            counts = [0] * len(units)
    chosen = [
        replace(u, key=k, count=n)
        for k, (u, n) in enumerate(zip(units, counts, strict=True), 1)
        if n
    ]
    return replace(army, units=tuple(chosen) or army.units)


def play(game, path, battles=2000, first=0):
    edition, armies = built_in_editions()[game], starters(game)
    with Path(path).open("a") as out:
        for seed in range(int(first), int(first) + int(battles)):
            luck = Luck(seed, 1)
            pair = luck.shuffled(armies)[:2]
            pair = [force(edition, a, luck, 165 + luck.below(71), seed % 3 == 0) for a in pair]
            result = battle(game, [frozen_side(edition, army) for army in pair], seed)
            left = [[not f.lost for f in result.fates if f.side == side] for side in (0, 1)]
            won = {0: 1, 1: -1, None: 0}[result.winner]
            lead = sum(left[0]) / len(left[0]) - sum(left[1]) / len(left[1])
            counts = [{unit.type: unit.count for unit in army.units} for army in pair]
            print(json.dumps([*counts, won / 2 + lead / 2]), file=out, flush=True)


def moments(path, types):
    """The sums that least squares needs, where a battle is its difference in each type."""
    place = {key: n for n, key in enumerate(types)}
    squares, products = [[0] * len(types) for _ in types], [0] * len(types)
    for line in Path(path).read_text().splitlines():
        ours, theirs, outcome = json.loads(line)
        lead = [(place[k], n) for k, n in ours.items()] + [
            (place[k], -n) for k, n in theirs.items()
        ]
        for a, n in lead:
            products[a] += n * outcome
            for b, m in lead:
                squares[a][b] += n * m
    return squares, products


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def fit(game, path):
    edition = built_in_editions()[game]
    catalogue = edition.catalogue
    units = [unit for army in starters(game) for unit in recruits(edition, army)]
    squares, products = moments(path, [unit.type for unit in units])
    formula = catalogue.all(BaseFormula)[-1]
    start = {(formula.id, k): v for k, v in asdict(formula).items() if type(v) is int and v}
    del start[formula.id, "least"]
    start |= {(a.id, "cost"): a.cost for a in catalogue.all(BaseAbility) if a.cost}
    total = sum(prices(game, catalogue, units))

    def priced(numbers):
        entries = {entry.id: entry for entry in catalogue}
        for (key, name), value in numbers.items():
            if value != start[key, name]:
                entries[key] = replace(entries[key], **{name: value})
        return prices(game, Catalogue(catalogue.kinds, entries.values()), units)

    def error(numbers):
        cost = priced(numbers)
        explained = dot(cost, products) ** 2 / dot(cost, [dot(row, cost) for row in squares])
        drift = sum(
            (CAUTION if key[0] == formula.id else ABILITY_CAUTION) * log(value / start[key], 2) ** 2
            for key, value in numbers.items()
        )
        return drift + 1000 * log(sum(cost) / total) ** 2 - explained

    numbers, least, improved = dict(start), error(start), True
    while improved:
        improved = False
        for key in start:
            for step in (0.5, -0.35, 0.2, -0.2, 0.07, -0.07):
                change = round(numbers[key] * step) or (1 if step > 0 else -1)
                trial = numbers | {key: numbers[key] + change}
                if 1 / 3 <= trial[key] / start[key] <= 3 and (now := error(trial)) < least - 1e-6:
                    numbers, least, improved = trial, now, True
    for (key, name), value in numbers.items():
        if value != start[key, name]:
            print(f"{key} {name}: {start[key, name]} to {value}")
            rewrite(
                RESOURCES
                / "packs"
                / game
                / ("formula.toml" if key == formula.id else "abilities.toml"),
                key,
                name,
                value,
            )
    changes = zip(units, priced(start), priced(numbers), strict=True)
    print(", ".join(f"{unit.type} {old} to {new}" for unit, old, new in changes))


def rewrite(path, key, name, value):
    pattern = rf'(^id = "{key}"\n(?:.+\n)*?{name} = )-?\d+'
    text = re.sub(pattern, rf"\g<1>{value}", path.read_text("utf-8"), count=1, flags=re.MULTILINE)
    path.write_text(text, "utf-8")


def refill(game):
    edition = built_in_editions()[game]
    for army in samples(built_in_editions(), game):
        cost = prices(game, edition.catalogue, army.units)
        alone = [unit.name and unit.count == 1 for unit in army.units]
        ranges = [
            [1] if one else range(1, u.count + 5) for u, one in zip(army.units, alone, strict=True)
        ]
        old = [unit.count for unit in army.units]

        def badness(counts, cost=cost, old=old):
            spare = LIMIT - dot(counts, cost)
            changes = sum((new - was) ** 2 / was for new, was in zip(counts, old, strict=True))
            return spare < 0, abs(spare) > LIMIT // 50, changes + spare / 4

        counts = min(product(*ranges), key=badness)
        print(f"{army.name}: {old} to {list(counts)}, {dot(counts, cost)} points")
        paths = (RESOURCES / "samples" / game).glob("*.toml")
        path = next(p for p in paths if f'name = "{army.name}"' in p.read_text("utf-8"))
        head, *units = path.read_text("utf-8").split("[[unit]]")
        for number, count in enumerate(counts):
            line = f"count = {count}\n" * (count > 1)
            units[number] = re.sub(r"(type = .*\n)(count = .*\n)?", rf"\g<1>{line}", units[number])
        path.write_text("[[unit]]".join((head, *units)), "utf-8")


def check(game, battles=200, first=1_000_000, kinds=("samples", "random forces")):
    edition, fair = built_in_editions()[game], True
    for army in starters(game):
        print(f"{army.faction}: {edition.price(army).total} points")
    for kind in kinds:
        for number, pair in enumerate(combinations(starters(game), 2)):
            wins, start = Counter(), int(first) + number * int(battles)
            for seed in range(start, start + int(battles)):
                luck, seat = Luck(seed, 2), seed % 2
                armies = (
                    pair if kind == "samples" else [force(edition, a, luck, LIMIT) for a in pair]
                )
                sides = [frozen_side(edition, army) for army in armies]
                winner = battle(game, sides[::-1] if seat else sides, seed).winner
                wins[None if winner is None else winner ^ seat] += 1
            share = wins[0] / (wins[0] + wins[1])
            fair &= FAIR[0] <= share <= FAIR[1]
            names = " against ".join(army.faction for army in pair)
            print(f"{kind}: {names}: {share:.0%} of {wins[0] + wins[1]}", flush=True)
    return 0 if fair else 1


if __name__ == "__main__":
    game, command, *more = sys.argv[1:]
    sys.exit({"play": play, "fit": fit, "refill": refill, "check": check}[command](game, *more))
