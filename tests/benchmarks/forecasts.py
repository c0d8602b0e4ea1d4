"""A forecast on two workers beside the same forecast on one, by the wall clock.

Both go through the command line, so the times include starting the program and its workers. A
loop that shares nothing is timed the same way, to show what the machine itself allows just now.

Run, on an idle machine: python tests/benchmarks/forecasts.py [RUNS]
"""

import json
import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

from crusade_manager.core.resources import RESOURCES

TARGET = 1.6
LISTS = [RESOURCES / "samples" / "iten" / f"the-{n}.toml" for n in ("quiet-hand", "ninth-sore")]
SPIN = [sys.executable, "-c", "for _ in range(40_000_000): pass"]


def timed(*commands):
    """The wall time of all at once, their CPU time with their workers', and the first's output."""
    start, before = perf_counter(), os.times()
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]
    output = [process.communicate()[0] for process in running]
    assert not any(process.returncode for process in running)
    return perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4]), output[0]


def main():
    runs = int(sys.argv[1]) if sys.argv[1:] else 600
    found = []
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "crusade_manager", "--library", f"{folder}/library.sqlite"]
        command += ["battle", *LISTS, "--seed", "1", "--runs", str(runs), "--json", "--jobs"]
        for jobs in (1, 2):
            wall, cpu, output = timed([*command, str(jobs)])
            print(f"--jobs {jobs}: {wall:6.2f} s ({cpu:.2f} s of CPU), {runs / wall:.0f} a second")
            found.append((wall, json.loads(output)))
    (one, first), (two, second) = found
    allowed = 2 * timed(SPIN)[0] / timed(SPIN, SPIN)[0]
    print(f"Two workers give {one / two:.2f} times one (target {TARGET}).")
    print(f"Two bare loops give {allowed:.2f} times one.")
    print(f"The results are {'the same' if first == second else 'DIFFERENT'}: {first['wins']}.")
    return int(one / two < TARGET or first != second)


if __name__ == "__main__":
    sys.exit(main())
