"""Writes a library, and one of each exported file, in today's formats.

Run it into a new folder when a format changes: python -m tests.released.make tests/released/NAME
"""

import gzip
import io
import json
import sys
import tempfile
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PIL import Image

from crusade_manager.app.battles import boards, new_battle
from crusade_manager.app.battles import store as battles
from crusade_manager.app.battles.companion import CompanionController
from crusade_manager.app.battles.transfer import export_battle
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.assault import battles as assault_battles
from crusade_manager.app.campaigns.assault import players as assault_players
from crusade_manager.app.campaigns.club import sending
from crusade_manager.app.campaigns.league import recording, sample, saved_terms
from crusade_manager.app.campaigns.league.bot_season import play_season
from crusade_manager.app.campaigns.transfer import export_campaign
from crusade_manager.app.lists import loadouts, tags
from crusade_manager.app.lists.files import samples, write_list
from crusade_manager.app.lists.store import add_lists, open_list
from crusade_manager.app.miniatures import miniature_links
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.rules import packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle import runner
from crusade_manager.battle.record import Record
from crusade_manager.battle.setup import HUMAN, STANDARD, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.bench import bench_units
from crusade_manager.core.lists import change_unit
from crusade_manager.exchange.formats import WRITABLE
from crusade_manager.games import GAMES, battle_rules
from crusade_manager.games.asc.assault.bot_turns import bot_steps
from crusade_manager.league import fixtures, outcomes, term_sets
from crusade_manager.league.facts import SeasonBegun
from crusade_manager.league.growth_facts import StoryWritten
from crusade_manager.league.growth_terms import RULE_SETS, OwnCounter
from crusade_manager.league.map_facts import Granted, MapEdited
from crusade_manager.league.tables import Effects
from tests.app.battles.runners import AtOnce
from tests.app.campaigns.club.members import club_in
from tests.released.contents import of_library

PACK = """format = 1
pack = "Club rules"
game = "iten"
weapon = [{ id = "rivet-gun", name = "Rivet Gun", cost = 2, range = 9, open_to_all = true }]
"""


def add_own_content(workspace, folder):
    """Gives a list with a home-made weapon, whose figures are on the shelf with a photo."""
    (folder / "pack.toml").write_text(PACK, "utf-8")
    pack_id, _ = packs.import_pack(workspace, folder / "pack.toml")
    packs.export_pack(workspace, pack_id, folder / "pack.toml")
    army = replace(samples(workspace.editions, "iten")[0], name="Łukasz's <own>")
    first = army.units[0]
    army = change_unit(army, first.key, gear=(*first.gear, "rivet-gun"), notes="=1+1\nЖ")
    group = next(unit for unit in army.units if unit.count > 1)
    army = change_unit(
        army, group.key, members=("Ada",), item_names={group.gear[0]: "Old Reliable"}
    )
    (list_id,) = add_lists(workspace, "Add", [bench_units(army, [army.units[-1].key])])
    loadouts.save_loadout(workspace, army, first.key, "Riveter")
    tags.store_filings(workspace, "Tag", {list_id: tags.Filing(tags=("Club",), favourite=True)})
    miniature_links.shelve(workspace, open_list(workspace, list_id), army.units[:-1])
    army, photo = open_list(workspace, list_id).army, io.BytesIO()
    Image.linear_gradient("L").resize((24, 32)).save(photo, "JPEG")
    miniatures.set_photo(workspace, army.units[0].miniature, photo.getvalue())
    for extension in WRITABLE:
        write_list(folder / f"list{extension}", army, workspace.editions)
    return army


def add_league(workspace, armies):
    game = armies[0].game
    campaign, random = store.create(workspace, f"{game} league", game, 250, 1), Random(1)
    for army in armies:
        campaign = store.join(workspace, campaign, army)
    for _ in range(2):
        paired = fixtures.pair_round(campaign.state, "round-robin")
        campaign = store.store(workspace, campaign, campaign.journal.add("Pair", paired))
        for fixture in paired.fixtures:
            played = sample.made_up_game(recording.context_of(workspace, campaign), fixture, random)
            campaign = store.store(workspace, campaign, recording.with_game(campaign, played))
    campaign = store.store(workspace, campaign, campaign.journal.undo())
    return store.store(workspace, campaign, campaign.journal.redo())


def add_conquest(workspace, armies, folder):
    """One whose first season bots have played, on an edited map, and whose second has begun."""
    growth = replace(RULE_SETS["conquest"].terms, counters=(OwnCounter(id="fame", name="Fame"),))
    terms = {"growth_terms": growth, "rounds": 4, "final": True, "dates": ("2027-01-05",)}
    campaign = store.create(workspace, "conquest", armies[0].game, 200, 1, **terms)
    for army in armies:
        campaign = store.join(workspace, campaign, army)
    context = recording.context_after(workspace, campaign)
    league, side = context.league, context.league.side(1)
    first, *others = league.map.territories
    edited = replace(league.map, territories=(replace(first, name="Żelazo"), *others))
    free = next(territory for territory in league.territories if territory not in league.owners)
    lesson = Effects(name="A lesson", stats={"fv": 1}, counters={"fame": 2})
    before = [
        MapEdited(map=edited),
        Granted(territory=free, side=2),
        StoryWritten(side=1, figure=1, name=side.figure(1).name, text="Once."),
        outcomes.ruling(context, side, side.figure(1), lesson, "A reason"),
    ]
    journal = campaign.journal.add("Before the season", *before)
    season = play_season(recording.context_after(workspace, campaign, *before), 1)
    journal = journal.also(season).add("Season 2", SeasonBegun(limit=220, keep_owners=True))
    terms = term_sets.set_of(context, "Our terms")
    saved_terms.save(workspace, terms)
    saved_terms.export_set(workspace, terms, folder / "terms.toml")
    return store.store(workspace, campaign, journal)


def add_companion(workspace, setup):
    """A game on a real table, with a mark in its first turn."""
    setup = replace(setup, companion=True, by_marks=True)
    battle = battles.create(workspace, setup, Players((HUMAN, HUMAN), True))
    controller = CompanionController(workspace, battle, AtOnce())
    controller.resume()
    controller.all_moved(0)
    controller.next_turn()
    return controller.battle


def write_club(scratch, folder):
    """An organiser's and a player's library, a copy, and changes that wait in both libraries."""
    folder.mkdir()
    with club_in(Path(scratch)) as club:
        club.organiser.write_copy(folder / "copy.crusade", 1)
        club.ann.recruit(1, "Young Tam")
        club.deliver(club.ann)
        club.ann.play({1: [], 2: []}, winner=1)
        sending.send_file(club.ann.workspace, club.ann.campaign, folder / "ann.changes")
    for name, member in (("organiser", club.organiser), ("player", club.ann)):
        (folder / f"{name}.sqlite.gz").write_bytes(
            gzip.compress(member.workspace.path.read_bytes())
        )


def add_assault(workspace):
    """One that bots have played half-way."""
    campaign = store.create(workspace, "assault", "asc", 600, 1)
    assault_players.join_samples(workspace, campaign)
    campaign = store.open_campaign(workspace, campaign.id)
    fight = assault_battles.bot_fighter(workspace, campaign)
    steps = list(bot_steps(campaign.state.copy(), assault_battles.SIDES, fight))
    half = campaign.journal.add("Bots play", *islice(steps, len(steps) // 2))
    return store.store(workspace, campaign, half)


def add_battle(workspace, game, finished):
    edition = workspace.editions[game]
    offered = [entrant for entrant in new_battle.entrants(workspace, game) if not entrant.list_id]
    sides, _ = new_battle.seated(
        edition, [offered[n].army for n in new_battle.usual_pair(edition, offered)]
    )
    setup = Setup(game=game, scenario=battle_rules(game).scenarios[0].id, sides=sides, seed=1)
    setup = replace(setup, shaped=True, ground="mixed" if finished else "woods")
    engine, stages = battles.engine_for(setup), count()
    bots, players = Players((STANDARD, STANDARD)), Players((HUMAN, STANDARD))
    moment = runner.advance(
        engine, Record(setup), bots, (), lambda: not finished and next(stages) > 2
    )
    record = runner.advance(engine, moment.record, players).record
    name = f"{game} {'finished' if finished else 'unfinished'}"
    return battles.add(workspace, battles.summary_for(setup, name, "A fight"), players, record)


def fill(workspace, folder):
    own = add_own_content(workspace, folder)
    conquest = add_conquest(
        workspace, [own, *samples(workspace.editions, "iten", True)[3:6]], folder
    )
    export_campaign(workspace, conquest, folder / "conquest.crusade")
    for game in GAMES:
        armies = samples(workspace.editions, game)
        add_lists(
            workspace, "Add", [replace(army, name=f"{game} {army.name}") for army in armies[:2]]
        )
        if store.rules_of(GAMES[game]).kind == "league":
            campaign = add_league(workspace, [own, *armies[1:]] if game == own.game else armies[:2])
        else:
            campaign = add_assault(workspace)
        export_campaign(workspace, campaign, folder / f"{campaign.name.replace(' ', '-')}.crusade")
        for finished in (True, False):
            battle = add_battle(workspace, game, finished)
            export_battle(workspace, battle, folder / f"{battle.name.replace(' ', '-')}.battle")
        add_companion(workspace, battle.setup)
        boards.add_board(workspace, replace(battle_rules(game).lay_out(battle.setup), name=game))


def main(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Workspace(Path(scratch, "library.sqlite"))) as workspace:
            fill(workspace, folder)
            held = json.dumps(of_library(workspace), ensure_ascii=False, sort_keys=True)
        write_club(scratch, folder / "club")
        (folder / "contents.json").write_text(f"{held}\n", "utf-8")
        (folder / "library.sqlite.gz").write_bytes(gzip.compress(workspace.path.read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
