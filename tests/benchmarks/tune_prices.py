"""Tune a Crusade game's price formula by play, or check the balance that it gives.

Run: python tests/benchmarks/tune_prices.py GAME play LOG [BATTLES] [FIRST_SEED] [starters|hordes]
     python tests/benchmarks/tune_prices.py GAME fit LOG
     python tests/benchmarks/tune_prices.py GAME refill LOG
     python tests/benchmarks/tune_prices.py GAME check [samples|random] [BATTLES] [FIRST_SEED] [LOG]

`play` adds bots' battles to a log: between starter forces of unequal sizes, or between one of them
and a horde of crusade_hordes.py. `fit` finds the rates and the abilities' prices under which a lead
in points best predicts the log's results, and writes them into the pack. `refill` brings the
samples back to their limit, with the numbers of models that the log expects to be most even.
`check` fights each pairing of factions at equal points, and fails if any wins under 35% or over 65%
of the decided battles. With no arguments it checks the samples of both games.
"""

import json
import os
import re
import sys
from collections import Counter, defaultdict
from importlib import import_module
from itertools import combinations, product
from math import log
from pathlib import Path

from crusade_battles import GAMES, battle, starters
from crusade_hordes import CUSTOM, DESIGNS, FAIR, LIMIT, horde
from msgspec.structs import asdict, replace

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import Unit
from crusade_manager.core.resources import RESOURCES
from crusade_manager.games import built_in_editions
from crusade_manager.games.crusade.designer.entries import BaseAbility, BaseFormula, BaseTroop

SPARE = 5
RIDGE = 300
DROPPED = 3
"""How much further from a sample a list is for each of its types that it leaves out."""
CAUTION, ABILITY_CAUTION = 0.3, 1.5
"""The squared error, in battles, that doubling or halving one number must save. Most abilities are
on one troop type only, and would otherwise take the blame for all that is wrong with its price."""


def recruits(edition, army):
    """Its faction's troop types with their usual gear."""
    troops = edition.catalogue.all(BaseTroop)
    return [Unit(type=t.id, gear=t.gear) for t in troops if army.faction in t.factions]


def prices(game, catalogue, units):
    tariff = import_module(
        f"crusade_manager.games.crusade.{game.removesuffix('-crusade')}.pricing"
    ).TARIFF
    lines = (tariff.lines(catalogue, tariff.loadout(catalogue, unit)) for unit in units)
    return [sum(line.points for line in each) for each in lines]


def force(edition, army, random, limit, like_sample=False):
    """Random models up to a limit: each type takes about an equal share of the points."""
    units = recruits(edition, army)
    cost = prices(army.game, edition.catalogue, units)
    usual = Counter({unit.type: unit.count for unit in army.units})
    weights = [1 / price for price in cost]
    counts = [0] * len(units)
    if like_sample:
        counts = [max(usual[u.type] + random.pick((-1, 0, 0, 0, 1)), 0) for u in units]
    while not like_sample:
        left = limit - sum(n * price for n, price in zip(counts, cost, strict=True))
        fitting = [
            (random.random() ** (1 / w), n) for n, w in enumerate(weights) if cost[n] <= left
        ]
        if not fitting and left <= SPARE:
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


def log_name(unit):
    return unit.name if unit.type == CUSTOM else unit.type


def note(path, armies, *outcome):
    counts = [{log_name(unit): unit.count for unit in army.units} for army in armies]
    with Path(path).open("a") as out:
        print(json.dumps([*counts, *outcome]), file=out)


def play(game, path, battles=2000, first=0, kind="starters"):
    edition, armies = built_in_editions()[game], starters(game)
    for seed in range(int(first), int(first) + int(battles)):
        random = BotRandom(seed, 1)
        pair = random.shuffled(armies)[:2]
        pair = [force(edition, a, random, 165 + random.below(71), seed % 3 == 0) for a in pair]
        if kind == "hordes":
            pair[seed % 2] = horde(edition, random.pick(DESIGNS[game]), 140 + random.below(101))
        result = battle(game, [frozen_side(edition, army) for army in pair], seed)
        left = [[not f.lost for f in result.fates if f.side == side] for side in (0, 1)]
        lead = sum(left[0]) / len(left[0]) - sum(left[1]) / len(left[1])
        note(path, pair, ({0: 1, 1: -1, None: 0}[result.winner] + lead) / 2)


def moments(path, types):
    """The sums that least squares needs, where a battle is its difference in each type."""
    place = {key: n for n, key in enumerate(types)}
    squares, products = [[0] * len(types) for _ in types], [0] * len(types)
    for line in Path(path).read_text().splitlines():
        ours, theirs, outcome, *_ = json.loads(line)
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
    recruited = len(units)
    units += DESIGNS[game]
    squares, products = moments(path, [log_name(unit) for unit in units])
    formula = catalogue.all(BaseFormula)[-1]
    start = {(formula.id, k): v for k, v in asdict(formula).items() if type(v) is int and v}
    del start[formula.id, "least"]
    start |= {(a.id, "cost"): a.cost for a in catalogue.all(BaseAbility) if a.cost}
    total = sum(prices(game, catalogue, units[:recruited]))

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
        return drift + 1000 * log(sum(cost[:recruited]) / total) ** 2 - explained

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
    print("; ".join(f"{log_name(unit)} {old} to {new}" for unit, old, new in changes))


def rewrite(path, key, name, value):
    pattern = rf'(^id = "{key}"\n(?:.+\n)*?{name} = )-?\d+'
    text = re.sub(pattern, rf"\g<1>{value}", path.read_text("utf-8"), count=1, flags=re.MULTILINE)
    path.write_text(text, "utf-8")


def matchups(path, factions):
    """What one model of a type adds to the expected result against each faction.

    A ridge regression, in which each value is a part for the type and a smaller one for the enemy.
    """
    squares, products = defaultdict(Counter), Counter()
    for line in Path(path).read_text().splitlines():
        ours, theirs, outcome, *checked = json.loads(line)
        if not factions.keys() >= {*ours, *theirs}:
            continue
        lead, weight = Counter(), 5 if checked else 1
        for own, other, sign in ((ours, theirs, 1), (theirs, ours, -1)):
            for key, count in own.items():
                lead[key, ""] = lead[key, factions[next(iter(other))]] = sign * count
        for a, n in lead.items():
            products[a] += weight * n * ((outcome > 0) - (outcome < 0))
            for b, m in lead.items():
                squares[a][b] += weight * n * m
    values = Counter()
    for _ in range(1500):
        for a, row in squares.items():
            rest = sum(n * values[b] for b, n in row.items() if b != a)
            values[a] = (products[a] - rest) / (row[a] + (RIDGE if a[1] else 1))
    return lambda army, enemy: sum(
        unit.count * (values[unit.type, ""] + values[unit.type, enemy.faction])
        for unit in army.units
    )


def variants(edition, army):
    """The nearest lists at the limit, with other numbers of unnamed models and missing types."""
    missing = [u for u in recruits(edition, army) if all(u.type != own.type for own in army.units)]
    units = [*army.units, *(replace(unit, count=0) for unit in missing)]
    cost, found = prices(army.game, edition.catalogue, units), []
    ranges = [
        [1] if u.name and u.count == 1 else range(u.count + (5 if u.count else 2)) for u in units
    ]
    for counts in product(*ranges):
        if LIMIT - SPARE <= dot(counts, cost) <= LIMIT:
            changed = list(zip(units, counts, strict=True))
            distance = sum((n - unit.count) ** 2 / (unit.count + 1) for unit, n in changed)
            distance += DROPPED * sum(n == 0 < unit.count for unit, n in changed)
            found.append(
                (distance, replace(army, units=tuple(replace(u, count=n) for u, n in changed if n)))
            )
    return sorted(found, key=lambda variant: variant[0])[:300]


def refill(game, path):
    edition, armies = built_in_editions()[game], starters(game)
    strength = matchups(path, {u.type: a.faction for a in armies for u in recruits(edition, a)})
    choices = [
        [
            (far, army, [strength(army, enemy) for enemy in armies])
            for far, army in variants(edition, old)
        ]
        for old in armies
    ]
    pairs = list(combinations(range(len(armies)), 2))

    def unfairness(chosen):
        leads = (chosen[a][2][b] - chosen[b][2][a] for a, b in pairs)
        return sum(lead**4 for lead in leads) + sum(far for far, *_ in chosen) * 2e-4

    tries = []
    for random in map(BotRandom, range(40)):
        chosen = [random.pick(each) for each in choices]
        for n in [*range(len(armies))] * 5:
            chosen = min(
                ([*chosen[:n], one, *chosen[n + 1 :]] for one in choices[n]), key=unfairness
            )
        tries.append(chosen)
    chosen = min(tries, key=unfairness)
    print("Expected:", *(f"{(chosen[a][2][b] - chosen[b][2][a] + 1) / 2:.0%}" for a, b in pairs))
    hired = [a for a in samples(built_in_editions(), game) if a not in armies]
    for army in (*(army for _, army, _ in chosen), *(variants(edition, a)[0][1] for a in hired)):
        print(f"{army.name}: {', '.join(f'{unit.count} {unit.type}' for unit in army.units)}")
        rewrite_sample(edition.catalogue, army)


def rewrite_sample(catalogue, army):
    paths = (RESOURCES / "samples" / army.game).glob("*.toml")
    path = next(p for p in paths if f'name = "{army.name}"' in p.read_text("utf-8"))
    head, *units = (part.strip() for part in path.read_text("utf-8").split("[[unit]]"))
    written = [head]
    for unit in army.units:
        gear = json.dumps([catalogue[item].name for item in unit.gear])
        added = f'type = "{catalogue[unit.type].name}"\ngear = {gear}'
        text = units[unit.key - 1] if unit.key else added
        count = f"\ncount = {unit.count}" if unit.count > 1 else ""
        written.append(re.sub(r"(type = .*)(\ncount = .*)?", rf"\g<1>{count}", text))
    path.write_text("\n\n[[unit]]\n".join(written) + "\n", "utf-8")


def check(game, kind="samples", battles=200, first=1_000_000, path=os.devnull):
    edition, fair, battles = built_in_editions()[game], True, int(battles)
    for number, pair in enumerate(combinations(starters(game), 2)):
        wins, start = Counter(), int(first) + number * battles
        for seed in range(start, start + battles):
            random, seat = BotRandom(seed, 2), seed % 2
            armies = pair if kind == "samples" else [force(edition, a, random, LIMIT) for a in pair]
            sides = [frozen_side(edition, army) for army in armies]
            winner = battle(game, sides[::-1] if seat else sides, seed).winner
            won = 0 if winner is None else 1 if winner == seat else -1
            wins[won] += 1
            note(path, armies, won, "checked")
        share = wins[1] / (wins[1] + wins[-1])
        fair &= FAIR[0] <= share <= FAIR[1]
        names = " against ".join(f"{army.faction} ({edition.price(army).total})" for army in pair)
        print(f"{names}: {share:.1%} of {wins[1] + wins[-1]}", flush=True)
    return 0 if fair else 1


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(max(check(game, "samples", 300) for game in GAMES))
    game, command, *more = sys.argv[1:]
    sys.exit({"play": play, "fit": fit, "refill": refill, "check": check}[command](game, *more))
