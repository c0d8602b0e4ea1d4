"""Short solo campaigns at each difficulty, with a bot in the player's place.

Run: python tests/benchmarks/solo.py [CAMPAIGNS]
"""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from crusade_manager.app.campaigns.league import recording, solo
from crusade_manager.app.campaigns.league.bot_season import play_season
from crusade_manager.app.lists.files import samples
from crusade_manager.app.workspace import Workspace
from crusade_manager.league.bots.rivals import DIFFICULTIES


def win_rate(workspace, difficulty, runs):
    armies, won, played, slowest = samples(workspace.editions, "iten"), 0, 0, 0.0
    for seed in range(runs):
        start, army = process_time(), armies[seed % len(armies)]
        campaign = solo.start(workspace, army, difficulty, solo.LENGTHS["short"], seed)
        slowest = max(slowest, process_time() - start)
        context = recording.context_after(workspace, campaign)
        list(play_season(context, seed))
        own = context.league.side(1)
        won, played = won + own.won, played + own.played
    print(f"{difficulty.name}: won {won} of {played}; the slowest start took {slowest:.2f} s")
    return won / played


def main():
    runs = int(sys.argv[1]) if sys.argv[1:] else 72
    with TemporaryDirectory() as folder, closing(Workspace(Path(folder) / "library")) as workspace:
        rates = [win_rate(workspace, difficulty, runs) for difficulty in DIFFICULTIES.values()]
    return 0 if rates[0] > rates[-1] else 1


if __name__ == "__main__":
    sys.exit(main())
