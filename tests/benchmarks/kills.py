"""Kills a process in the middle of its writes, to see that the library keeps what it acknowledged.

Run it with: python tests/benchmarks/kills.py [KILLS]

The writer goes through a club's work, and acknowledges each step once it has returned. After each
kill, the library must be sound and hold exactly the steps that were acknowledged, with or without
the whole of the next. Each backup that the writer began must be sound or left out of the list.
"""

import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import recording, sample
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import LIST, add_lists, open_list, save_list
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Workspace, digest_of
from crusade_manager.core.miniatures import Miniature
from crusade_manager.league.facts import Fixture
from crusade_manager.library import backups, copies, soundness

KILLS_A_LIBRARY = 20
LONGEST_WAIT = 0.04
ROUND = ("list", "photo", "game", "list", "photo", "undo", "game", "delete", "backup")


def photo(number):
    return Random(number).randbytes(60_000)


def found_library(path):
    with closing(Workspace(path)) as workspace:
        armies = samples(workspace.editions, "iten")[:2]
        add_lists(workspace, "Add", [replace(armies[0], name="New")])
        campaign = store.create(workspace, "League", "iten", 200, 1)
        for army in armies:
            campaign = store.join(workspace, campaign, army)


def take_step(workspace, number):
    campaign = store.campaign_named(workspace, "League")
    match ROUND[number % len(ROUND)]:
        case "list":
            saved = open_list(workspace, workspace.documents(LIST)[0].id)
            save_list(workspace, saved, replace(saved.army, name=f"List {number}"), "Rename")
        case "photo":
            miniature = Miniature(name=f"{number:06}", photo=digest_of(photo(number)))
            miniatures.add_miniatures(workspace, "Add", [miniature], [photo(number)])
        case "game":
            context = recording.context_of(workspace, campaign)
            game = sample.made_up_game(context, Fixture(id=0, sides=(1, 2)), Random(number))
            store.store(workspace, campaign, recording.with_game(campaign, game))
        case "undo":
            store.store(workspace, campaign, campaign.journal.undo())
        case "delete":
            oldest = next(iter(miniatures.shelf(workspace)))
            workspace.commit("Delete", removed=[workspace.existing(miniatures.MINIATURE, oldest)])
        case "backup":
            backups.back_up(workspace.path, backups.folder_of(workspace.path), backups.ASKED_FOR)


def expected(steps):
    """The list's name, the photos and the number of games after so many steps."""
    name, photos, games = "New", [], 0
    for number in range(steps):
        match ROUND[number % len(ROUND)]:
            case "list":
                name = f"List {number}"
            case "photo":
                photos.append(number)
            case "game":
                games += 1
            case "undo":
                games -= 1
            case "delete":
                del photos[0]
    return name, [photo(number) for number in photos], games


def held(path):
    """The same three things, as the library holds them."""
    with closing(Workspace(path)) as workspace:
        soundness.check(path)
        name = open_list(workspace, workspace.documents(LIST)[0].id).army.name
        photos = [workspace.blob(each.photo) for each in miniatures.shelf(workspace).values()]
        return name, photos, store.campaign_named(workspace, "League").state.games


def write_for_ever(path, first, pipe):
    workspace = Workspace(path)
    for number in count(first):
        take_step(workspace, number)
        pipe.send(number + 1)


def kill_writer(path, first, wait):
    """Kills a writer some time after its first step. Returns the steps acknowledged so far."""
    heard, told = multiprocessing.Pipe(duplex=False)
    writer = multiprocessing.Process(target=write_for_ever, args=(path, first, told))
    writer.start()
    if not heard.poll(60):
        writer.kill()
        sys.exit("The writer took no step.")
    time.sleep(wait)
    if not writer.is_alive():
        sys.exit("The writer stopped before it was killed.")
    writer.kill()
    writer.join()
    while heard.poll():
        acknowledged = heard.recv()
    return acknowledged


def kill_in_one_library(path, kills, random, tally):
    found_library(path)
    steps = 0
    for _ in range(kills):
        acknowledged = kill_writer(path, steps, random.uniform(0, LONGEST_WAIT))
        tally["steps"] += acknowledged - steps
        tally[ROUND[acknowledged % len(ROUND)]] += 1
        tally["in a transaction"] += path.with_name(f"{path.name}-journal").exists()
        now = held(path)
        if now not in (expected(acknowledged), expected(acknowledged + 1)):
            sys.exit(f"After {acknowledged} acknowledged steps, the library is wrong.")
        steps = acknowledged if now == expected(acknowledged) else acknowledged + 1
    for backup in backups.backups_of(path):
        copies.unpack(backup.path, path.with_name("restored"))
        soundness.check(path.with_name("restored"))
        path.with_name("restored").unlink()
        tally["backups"] += 1


def main(kills=1000):
    random, tally = Random(1), Counter()
    for done in range(0, kills, KILLS_A_LIBRARY):
        with tempfile.TemporaryDirectory() as folder:
            some = min(KILLS_A_LIBRARY, kills - done)
            kill_in_one_library(Path(folder, "library.sqlite"), some, random, tally)
    print(f"{kills} kills lost none of {tally['steps']} acknowledged steps.")
    print("They came during:", ", ".join(f"{step} {tally[step]}" for step in dict.fromkeys(ROUND)))
    print(f"{tally['in a transaction']} left a transaction half written.")
    print(f"All {tally['backups']} finished backups are sound.")
    return 0 if tally["in a transaction"] else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
