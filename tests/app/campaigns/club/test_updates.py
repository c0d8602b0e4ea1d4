"""The way back: a newer copy updates a player's."""

import gzip
from pathlib import Path

import pytest

from crusade_manager.app.campaigns import transfer
from crusade_manager.app.campaigns.club import copies, deliveries, my_side, outbox
from crusade_manager.app.campaigns.club.losses import lost_by_replacing
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.advance_queues import BetweenGames
from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import remove_unit
from crusade_manager.league.facts import Adjusted
from crusade_manager.league.growth_facts import Outcome
from crusade_manager.league.tables import EXPERIENCE
from tests.app.campaigns.club.members import Member
from tests.app.campaigns.club.test_changes import mark


def test_an_update_tells_the_rulings_and_keeps_the_rest(club):
    ann, organiser = club.ann, club.organiser
    ann.recruit(1, "Newt")
    ann.recruit(1, "Eft")
    inbox = club.deliver(ann)
    ann.recruit(1, "Toad")
    ann.edit(1, lambda army: remove_unit(army, 2))
    editor = RosterEditor(ann.controller, 1)
    editor.edit(remove_unit(editor.army, 3), "A draft")
    dead, drafted = (organiser.league.side(1).figure(key).name for key in (2, 3))
    newt, eft = inbox.items()
    inbox.decline(newt.id, "Too many.")
    inbox.accept(eft.id)
    organiser.controller.add("A ruling", Adjusted(side=1, reason="Fell", figure=2, fate="dead"))
    assert club.update(1).lines == [
        "Updated Winter.",
        "Accepted: Side 1 recruits Eft.",
        "Declined: Side 1 recruits Newt. Too many.",
        "Still waiting: Side 1 recruits Toad.",
        f"No longer fits, and is kept: Side 1 dismisses {dead}. {dead} has died.",
    ]
    assert ann.names(1)[-2:] == ["Eft", "Toad"]
    assert RosterEditor(ann.controller, 1).title == f"Side 1 dismisses {drafted}"
    toad, stuck = ann.waiting
    with pytest.raises(Refusal, match="undo it"):
        outbox.give_up(ann.controller, toad.proposal.id)
    controller = ann.controller
    outbox.give_up(controller, stuck.proposal.id)
    controller.write_note("Later")
    controller.undo()
    assert (ann.waiting, controller.undo_labels()[0]) == ([toad], f"Give up: {stuck.title}")
    controller.undo()
    assert ann.waiting == [toad, stuck]
    controller.redo()
    assert ann.waiting == [toad]


def test_an_older_copy_is_refused_and_an_undone_ruling_waits_again(club, tmp_path):
    ann, old = club.ann, club.organiser.write_copy(tmp_path / "old", 1)
    ann.recruit(1, "Newt")
    club.settle(ann)
    assert RosterEditor(ann.controller, 1).change is None
    with pytest.raises(Refusal, match="this copy is older than your copy of Winter"):
        ann.take(old)
    club.organiser.controller.undo()
    assert [ruled.title for ruled in club.update(1).reopened] == ["Side 1 recruits Newt"]
    assert [each.sent for each in ann.waiting] == [True]
    club.settle(ann)
    assert ann.names(1).count("Newt") == 1


def test_a_player_picks_a_side_in_a_copy_for_everybody(club, tmp_path):
    bob, path = club.bob, club.organiser.write_copy(tmp_path / "all")
    checked = transfer.read_campaign(bob.workspace, path)
    bob.id = transfer.import_campaign(bob.workspace, checked, overwrite=True).id
    with pytest.raises(Refusal, match="pick your side"):
        bob.controller.write_note("Hello")
    copies.pick_side(bob.workspace, bob.campaign, 3)
    bob.recruit(3, "Newt")
    assert bob.take(path).campaign.copy.side == 3
    with pytest.raises(Refusal, match="undo them first"):
        copies.pick_side(bob.workspace, bob.campaign, 2)
    bob.controller.undo()
    copies.pick_side(bob.workspace, bob.campaign, 2)
    assert (bob.campaign.journal.redo_label, bob.waiting) == ("", [])


def test_a_league_that_a_release_stored_keeps_its_identity_in_every_library(tmp_path):
    released = Path(__file__).parents[3] / "released/format-1/library.sqlite.gz"
    (tmp_path / "old").mkdir()
    (tmp_path / "old/library.sqlite").write_bytes(gzip.decompress(released.read_bytes()))
    old, new, player = (Member(tmp_path, name) for name in ("old", "new", "player"))
    old.id = next(recording.leagues(old.workspace, "iten")).id
    side = old.league.active[0].id
    player.take(old.write_copy(player.file, side))
    player.page(side, player.names(side)[0]).write_story("Still here.")
    transfer.export_campaign(old.workspace, old.campaign, new.file)
    new.take(new.file)
    new.inbox.receive(deliveries.read_text(player.send()))
    new.inbox.accept_all()
    assert len(player.take(new.write_copy(player.file, side)).accepted) == 1
    for member in (old, new, player):
        member.workspace.close()


def test_a_copy_moves_to_another_library_with_its_changes(club, tmp_path):
    ann, bob, organiser = club.ann, club.bob, club.organiser
    ann.recruit(1, "Newt")
    club.deliver(ann).accept_all()
    organiser.play({2: [], 3: []}, scenario="Assassination")
    transfer.export_campaign(ann.workspace, ann.campaign, tmp_path / "moved")
    checked = transfer.read_campaign(bob.workspace, tmp_path / "moved")
    assert copies.copy_to_update(bob.workspace, checked) is None
    bob.id = transfer.import_campaign(bob.workspace, checked, "Ann's").id
    assert "Newt" in bob.names(1)
    assert organiser.inbox.receive(deliveries.read_text(bob.send())).already == 1
    assert lost_by_replacing(organiser.workspace, "winter", checked.campaign) == [
        "The organiser's commands, since the other is only a player's copy",
        "Game 1, Assassination: Side 2 v Side 3",
    ]


def test_what_the_organiser_has_lost_is_listed_once_to_send_again(club, tmp_path):
    ann, organiser = club.ann, club.organiser
    transfer.export_campaign(organiser.workspace, organiser.campaign, tmp_path / "backup")
    ann.recruit(1, "Newt")
    club.settle(ann)
    ann.recruit(1, "Eft")
    club.deliver(ann)
    backup = transfer.read_campaign(organiser.workspace, tmp_path / "backup")
    organiser.id = transfer.import_campaign(organiser.workspace, backup, overwrite=True).id
    assert club.update(1).lines[1:] == [
        "Send it again: Side 1 recruits Newt. The organiser's ruling on it has been undone.",
        "Send it again: Side 1 recruits Eft.",
    ]
    assert [each.sent for each in ann.waiting] == [False, False]
    ann.send()
    ann.take(ann.file)
    assert [each.sent for each in ann.waiting] == [True, True]


def test_a_change_that_was_taken_back_and_redone_is_not_sent(club):
    club.ann.recruit(1, "Newt")
    for command in ("undo", "redo"):
        club.ann.send()
        getattr(club.ann.controller, command)()
    assert [each.sent for each in club.ann.waiting] == [False]


def test_a_copy_for_one_side_stays_so_when_one_for_everybody_updates_it(club, tmp_path):
    copy = club.ann.take(club.organiser.write_copy(tmp_path / "all")).campaign.copy
    assert (copy.side, copy.for_everybody) == (1, False)


def test_a_shown_list_has_the_limit_of_the_next_game_and_marks_what_waits(club):
    ann = club.ann
    mark(club, 1, Outcome(name="Seasoned", counters={EXPERIENCE: 3}))
    army, remark = my_side.list_to_show(ann.controller, ann.league.side(1))
    assert (army.limit, remark) == (ann.league.terms.limit, "")
    ann.recruit(1, "Newt")
    ann.play({1: [], 2: []}, winner=1)
    BetweenGames(ann.controller).roll_all()
    side = ann.league.side(1)
    army, remark = my_side.list_to_show(ann.controller, side)
    assert army.limit == ann.league.terms.limit_in(2) != ann.league.budget(side)
    assert remark == "Has changes not yet accepted"
    assert [unit.notes for unit in army.units if unit.name == "Newt"] == ["Not yet accepted."]
