"""What a release stored or exported opens whole. Each folder here is one release's, for ever."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import store as battles
from crusade_manager.app.battles.controller import with_bots
from crusade_manager.app.battles.locked_engine import LockedEngine
from crusade_manager.app.battles.transfer import import_battle, read_battle
from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.assault.battles import play_out
from crusade_manager.app.campaigns.club import outbox
from crusade_manager.app.campaigns.club.inbox import InboxController
from crusade_manager.app.campaigns.league import saved_terms
from crusade_manager.app.lists.files import read_list
from crusade_manager.app.rules import packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.games.asc.assault.victory import verdict_of
from tests.released import contents

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/contents.json"))


def held_by(folder):
    return json.loads((folder / "contents.json").read_text("utf-8"))


def each(pattern):
    paths = [path for folder in RELEASES for path in sorted(folder.glob(pattern))]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


@each("library.sqlite.gz")
def test_a_library_opens_whole(path, tmp_path):
    (tmp_path / "old.sqlite").write_bytes(gzip.decompress(path.read_bytes()))
    with closing(Workspace(tmp_path / "old.sqlite")) as workspace:
        assert contents.of_library(workspace) == held_by(path.parent)


@each("list.*")
def test_a_list_file_is_read_without_its_pack(path, workspace):
    army = read_list(path, workspace.editions)
    assert contents.of_list(army) == held_by(path.parent)["lists"][army.name]
    assert "Rivet Gun" in workspace.editions[army.game].price(army).units[0].summary


@each("pack.toml")
def test_a_pack_file_is_imported(path, workspace):
    packs.import_pack(workspace, path)
    assert contents.of_library(workspace)["packs"] == held_by(path.parent)["packs"]


@each("*.crusade")
def test_a_campaign_file_is_imported_with_its_packs_and_photos(path, workspace):
    campaign = transfer.import_campaign(workspace, transfer.read_campaign(workspace, path))
    now, then = contents.of_library(workspace), held_by(path.parent)
    assert now["campaigns"] == {campaign.name: then["campaigns"][campaign.name]}
    if campaign.game.id == "iten":
        assert (now["packs"], now["miniatures"]) == (then["packs"], then["miniatures"])


@each("terms.toml")
def test_a_file_of_terms_is_imported(path, workspace):
    saved_terms.import_set(workspace, path, "iten")
    (terms,) = saved_terms.saved(workspace, "iten").values()
    assert (terms.name, terms.terms.growth_terms.rules) == ("Our terms", "conquest")


@each("club")
def test_a_clubs_copy_changes_inbox_and_outbox_still_meet(path, tmp_path, workspace):
    copy = transfer.import_campaign(
        workspace, transfer.read_campaign(workspace, path / "copy.crusade")
    )
    assert copy.copy.side == 1
    for name in ("organiser", "player"):
        (tmp_path / name).write_bytes(gzip.decompress((path / f"{name}.sqlite.gz").read_bytes()))
    with closing(Workspace(tmp_path / "player")) as player:
        assert len(outbox.waiting(player, store.campaign_named(player, "Winter"))) == 2
    with closing(Workspace(tmp_path / "organiser")) as organiser:
        inbox = InboxController(organiser, store.campaign_named(organiser, "Winter"))
        assert len(inbox.items()) == 1
        inbox.receive_file(path / "ann.changes")
        assert len(inbox.accept_all().new) == 2


@each("assault.crusade")
def test_an_assault_in_progress_can_be_played_to_its_end(path, workspace):
    campaign = transfer.import_campaign(workspace, transfer.read_campaign(workspace, path))
    assert not verdict_of(campaign.state)
    play_out(workspace, campaign, None)
    assert verdict_of(store.open_campaign(workspace, campaign.id).state)


@each("*.battle")
def test_a_battle_file_replays_and_can_be_fought_to_its_end(path, workspace):
    battle = import_battle(workspace, read_battle(path))
    assert contents.of_battle(battle.record) == held_by(path.parent)["battles"][battle.name]
    assert (battle.result is None) == ("unfinished" in path.name)
    timeline = LockedEngine(battle.setup).open(battle.record, with_bots(battle.players))
    battles.save(workspace, replace(battle, record=timeline.moment.record))
    assert battles.open_battle(workspace, battle.id).result
