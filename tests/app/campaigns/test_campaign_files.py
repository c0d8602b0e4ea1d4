"""Result files and campaign files: read rightly or refused, and never a traceback."""

import io
import json
import zipfile
from contextlib import closing, suppress
from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.sample import add_sample
from crusade_manager.app.miniatures import photos
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.rules import packs
from crusade_manager.app.workspace import Workspace, digest_of
from crusade_manager.cli.campaign.league import as_json, as_text
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.own_files.result_file import draft_from_table
from crusade_manager.league import lineups, report, results, rosters
from crusade_manager.league.briefing import briefing
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.facts import Adjusted, Noted
from tests.league.club import HAND, NINE, SORE, VELL, Club, lost, sample_lists, with_unit

ODD = (None, True, -1, 0, 1, 2, 7, 10**6, 10**30, 1.5, "", " ", "Kade", SORE, "\0", "<b>", [], {})


def damaged(tree, random):
    """A copy with one value somewhere in it replaced, wrapped, doubled or dropped."""

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    tree = deepcopy(tree)
    node, key = random.choice([*places(tree)])
    if random.random() < 0.2:
        del node[key]
    else:
        node[key] = random.choice((*ODD, [node[key]] * 2, {"name": node[key]}))
    return tree


def test_a_damaged_result_is_recorded_or_refused():
    club, random, recorded = Club(HAND, SORE, NINE), Random(1), 0
    mine = [lost(VELL, 2, medic=True, possessed=False, by=SORE, by_figure="Orm"), "Sister Ash"]
    whole = {
        "format": 1, "scenario": "Hulk", "winner": HAND, "defender": SORE, "notes": "Close",
        "side": [
            {"name": HAND, "lost": mine, "goals": {"reached": 1}, "leader": "Kade", "notes": "Ha"},
            {"name": SORE, "vp": 2, "lost": [{"figure": "Orm", "dice": "4"}]},
        ],
    }  # fmt: skip
    for _ in range(800):
        with suppress(Refusal):
            draft = draft_from_table(damaged(whole, random), club.context)
            club.journal.add("Game", results.settle(club.context, draft, recording.roller(1)))
            recorded += 1
    assert 50 < recorded < 750


@pytest.mark.parametrize("winner", ["", "Draw", "nobody"])
def test_a_draw_may_be_spelled_out(winner):
    assert Club(HAND, SORE).game({HAND: [], SORE: []}, winner=winner).winner == 0


@pytest.fixture
def exported(workspace, tmp_path):
    campaign = add_sample(workspace)
    ruling = Adjusted(side=1, reason="Late", vp=-1, figure=2, fate="dead")
    longer = campaign.journal.add("More", ruling, Noted(text="A note"))
    path = tmp_path / "season.crusade"
    transfer.export_campaign(workspace, store.store(workspace, campaign, longer), path)
    return path


def use(workspace, campaign):
    """All that the window and the command line would go on to do with it."""
    json.dumps(as_json(campaign))
    list(as_text(campaign))
    context = recording.context_of(workspace, campaign)
    chronicle(campaign.state, campaign.journal.history)
    report.report(context, campaign.name, campaign.journal.entries)
    for side in context.league.sides.values():
        rosters.priced(context, side, rosters.roster(context, side))
    for fixture in context.league.fixtures.values():
        briefing(context, campaign.name, fixture, lineups.lineup(context, fixture))
        results.settle(context, results.blank_draft(context, fixture))


def test_a_campaign_with_a_damaged_value_is_usable_or_refused(workspace, exported):
    with zipfile.ZipFile(exported) as archive:
        whole = json.loads(archive.read("campaign.json"))
    random, read = Random(2), 0
    for _ in range(100):
        with zipfile.ZipFile(exported, "w") as archive:
            archive.writestr("campaign.json", json.dumps(damaged(whole, random)))
        with suppress(Refusal):
            use(workspace, transfer.read_campaign(workspace, exported).campaign)
            read += 1
    assert 0 < read < 100


def test_a_campaign_with_damaged_bytes_is_whole_or_refused(workspace, exported):
    whole, random = exported.read_bytes(), Random(3)
    lines = transfer.read_campaign(workspace, exported).campaign.journal.lines
    ends = [*range(60), *range(len(whole) - 90, len(whole))]
    for place in (*ends, *random.sample(range(len(whole)), 30)):
        for data in (whole[:place], whole[:place] + random.randbytes(1) + whole[place + 1 :]):
            exported.write_bytes(data)
            with suppress(Refusal):
                assert transfer.read_campaign(workspace, exported).campaign.journal.lines == lines


def test_packs_and_photos_travel_with_a_campaign(workspace, tmp_path):
    hellgun, picture = workspace.editions["iten"].catalogue["hellgun"], io.BytesIO()
    packs.save_entry(workspace, "iten", replace(hellgun, cost=9), "Dearer")
    Image.new("RGB", (30, 40), "red").save(picture, "PNG")
    photo, army = photos.stored_jpeg(picture.getvalue()), sample_lists()[HAND]
    model = miniatures.from_unit(
        workspace.editions["iten"], army, replace(army.units[0], name="Vell")
    )
    [key] = miniatures.add_miniatures(
        workspace, "Add", [replace(model, photo=digest_of(photo))], [photo]
    )
    campaign = store.create(workspace, "Ours", "iten", 200)
    campaign = store.join(workspace, campaign, with_unit(army, VELL, miniature=key))
    transfer.export_campaign(workspace, campaign, tmp_path / "ours.crusade")
    with closing(Workspace(tmp_path / "other.sqlite")) as other:
        transfer.import_campaign(other, transfer.read_campaign(other, tmp_path / "ours.crusade"))
        assert other.editions["iten"].catalogue["hellgun"].cost == 9
        assert other.blob(digest_of(photo)) == photo
        assert other.document(miniatures.MINIATURE, key)
