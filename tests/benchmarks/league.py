"""Times opening a Veterans league of 16 sides at 200 and 2,000 games.

Run it with: python tests/benchmarks/league.py

Each time is the least of five, in the process's own time. The journal also holds each round's
pairing, advances, ransoms, Bionics and recruits. It also weighs the page for a phone at 200 games,
with the next round paired. Exits with 1 if a target is missed.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.sample import made_up_round
from crusade_manager.app.campaigns.league.sharing import LeagueSharing
from crusade_manager.app.lists.files import samples
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.journal import Journal, Revision
from crusade_manager.core.words import listed
from crusade_manager.league.fold import FOLD
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.standings import standings
from crusade_manager.ui.main_window import MainWindow

SIDES, GAMES = 16, 200
VETERANS = RULE_SETS["veterans"].terms
TARGET, MOST_GROWTH, MOST_BYTES = 0.3, 12, 1_000_000


def stock(workspace, games):
    """Folds as it goes: a journal would fold from its start for each entry."""
    campaign = store.create(workspace, "Season", "iten", 200, growth_terms=VETERANS)
    for number, army in zip(range(SIDES), cycle(samples(workspace.editions, "iten"))):
        campaign = store.join(workspace, campaign, replace(army, name=f"Side {number + 1}"))
    context, random = recording.context_after(workspace, campaign), Random(1)
    lines = [*campaign.journal.lines]

    while context.league.games < games:
        for label, fact in made_up_round(context, random):
            raw = msgspec.Raw(msgspec.json.encode(fact))
            revision = Revision(format=FOLD.format, do="add", label=label, fact=raw)
            lines.append(msgspec.json.encode(revision).decode())
    store.store(workspace, campaign, Journal(FOLD, lines))
    return campaign.id, len(lines)


def least(work):
    def timed():
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(timed() for _ in range(5))


def measure(path, games):
    with closing(Workspace(path)) as workspace:
        campaign, entries = stock(workspace, games)

    def read():
        with closing(Workspace(path)) as workspace:
            assert standings(store.open_campaign(workspace, campaign).state)

    def show():
        screen.close_page()
        screen.show_item(campaign)
        shell.grab()

    def show_games():
        screen.close_page()
        screen.return_to(campaign, "Games")
        shell.grab()

    with closing(Workspace(path)) as workspace:
        shell = MainWindow(workspace)
        shell.show()
        screen = shell.go("campaigns")
        times = least(read), least(show), least(show_games)
        assert screen.page.controller.league.games == games
        shell.hide()
    told = f"from the disk to standings {times[0]:.3f} s, drawn in the window {times[1]:.3f} s"
    print(f"{games:,} games ({entries:,} entries): {told}, on the Games tab {times[2]:.3f} s")
    return times


def page_size(path):
    with closing(Workspace(path)) as workspace:
        controller = LeagueController(workspace, store.campaign_named(workspace, "Season"))
        controller.pair_round("round-robin")

        def page():
            return LeagueSharing(workspace, controller.campaign).page().data

        size = len(page())
        print(f"The page for a phone: {size:,} bytes without photos, made in {least(page):.3f} s")
    return size


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(Path(folder, f"{n}.sqlite"), n) for n in (GAMES, 10 * GAMES))
        size = page_size(Path(folder, f"{GAMES}.sqlite"))
    growth = [after / before for before, after in zip(small, large, strict=True)]
    print(f"Ten times the games cost {listed(f'{times:.1f}' for times in growth)} times as much.")
    met = max(small) < TARGET and max(growth) <= MOST_GROWTH and size < MOST_BYTES
    print(f"Targets ({TARGET} s, {MOST_GROWTH} times, 1 MB): {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
