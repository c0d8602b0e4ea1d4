"""The CPU time of a 200-point fight of In the Emperor's Name, beside that of an earlier commit.

python tests/benchmarks/iten_against_commit.py [--runs N] [--commit 841fc7d]

The commit is unpacked with `git archive`. Three processes take it in turn to fight each seed: the
commit's code, and today's on the same upright table and on a shaped one. So whatever else loads the
machine falls on all three alike. Where the dice and orders are the same, so is the bots' strength.
"""

import argparse
import gc
import hashlib
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import permutations
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_UPRIGHT, MOST_SHAPED = 0.75, 1.0


def serve(shaped):
    """Fight each seed that is read, and print its CPU time and a digest of its dice and orders."""
    from crusade_manager.battle import runner
    from crusade_manager.battle.setup import STANDARD, Setup
    from crusade_manager.battle.sides import frozen_side
    from crusade_manager.games import built_in_editions
    from crusade_manager.games.iten.battle import RULES

    try:
        from crusade_manager.app.lists.files import samples
    except ImportError:
        from crusade_manager.app.list_files import samples

    assert Path(runner.__file__).resolve().is_relative_to(Path.cwd().resolve())
    editions, tables = built_in_editions(), []
    armies = sorted(samples(editions, "iten"), key=lambda army: army.name)
    pairs = list(permutations([frozen_side(editions["iten"], army) for army in armies], 2))
    new_table = runner.Table
    runner.Table = lambda *given: tables.append(new_table(*given)) or tables[-1]
    gc.set_threshold(50_000)  # As a forecast's workers do.
    for seed in map(int, sys.stdin):
        more = {"shaped": True} if shaped else {}
        sides = pairs[seed % len(pairs)]
        setup = Setup(game="iten", scenario="straight-fight", sides=sides, seed=seed, **more)
        start = time.process_time()
        result = runner.fight(RULES.engine(setup), seed, (STANDARD, STANDARD))
        spent = time.process_time() - start
        answers = [
            (a.verb, a.actor, a.target, a.at, a.option) if hasattr(a, "verb") else a
            for table in tables
            for a in table.answers
        ]
        tables.clear()
        digest = hashlib.sha256(repr(answers).encode()).hexdigest()
        print(spent, result.turns, digest, flush=True)


def fighter(tree, kind):
    return subprocess.Popen(
        [sys.executable, __file__, "--serve", kind],
        cwd=tree,
        env={**os.environ, "PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    )


def compare(commit, runs):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print(f"Not measured: this copy of the project has no commit {commit}.")
        return True
    with ExitStack() as stack:
        old = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(old, filter="data")
        trees = {"old": (old, "upright"), "upright": (ROOT, "upright"), "shaped": (ROOT, "shaped")}
        fighters = [(name, stack.enter_context(fighter(*tree))) for name, tree in trees.items()]
        spent, turns, same = Counter(), Counter(), 0
        for seed in range(runs):
            digests = {}
            for name, process in fighters[seed % 3 :] + fighters[: seed % 3]:
                print(seed, file=process.stdin)
                seconds, length, digests[name] = process.stdout.readline().split()
                spent[name] += float(seconds)
                turns[name] += int(length)
            same += digests["old"] == digests["upright"]
    print(f"{commit}: {spent['old'] / runs * 1000:.1f} ms, {turns['old'] / runs:.1f} turns.")
    met = True
    for name, most in (("upright", MOST_UPRIGHT), ("shaped", MOST_SHAPED)):
        ratio = spent[name] / spent["old"]
        print(
            f"Today, on {name} tables: {spent[name] / runs * 1000:.1f} ms, "
            f"{turns[name] / runs:.1f} turns. Ratio {ratio:.2f} (target: {most})."
        )
        met &= ratio <= most
    print(f"On upright tables, {same} of {runs} battles have the same dice and orders.")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=480)
    parser.add_argument("--commit", default="841fc7d")
    parser.add_argument("--serve", choices=("upright", "shaped"), help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve(options.serve == "shaped")
    else:
        sys.exit(0 if compare(options.commit, options.runs) else 1)
