"""What the organiser sees of players' changes, and what ruling on them does."""

import json

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.club import deliveries, intake
from crusade_manager.app.campaigns.club.inbox import InboxController
from crusade_manager.app.campaigns.league import adjustments, recording
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.own_files import chat_text
from crusade_manager.league import results
from crusade_manager.league.proposals.reading import as_draft
from crusade_manager.league.tables import TREASURY
from tests.league.club import lost


def report(player, die=6, winner=1, own=None):
    sides = {1: {"lost": [lost(player.names(1)[1], die)]}, 2: {}}
    for side, more in (own or {}).items():
        sides[side] |= more
    return player.play(sides, winner=winner)


def test_accept_all_is_one_step_and_undo_has_them_wait_again(club):
    club.ann.recruit(1, "Newt")
    club.bob.recruit(2, "Eft")
    text = club.ann.send()
    first, _ = club.deliver(club.ann, club.bob).items()
    assert (first.sender, first.title) == ("Side 1", "Side 1 recruits Newt")
    assert "Newt joins the roster" in first.consequences["Side 1"]
    club.organiser.inbox.accept_all()
    assert club.organiser.campaign.journal.undo_label == "Accept 2 changes"
    receipt = club.organiser.inbox.receive(deliveries.read_text(text))
    assert (receipt.ids, receipt.already) == ([], 1)
    club.organiser.controller.undo()
    assert "Newt" not in club.organiser.names(1)
    assert len(club.organiser.inbox.items()) == 2


@pytest.mark.parametrize("together", [True, False])
def test_a_game_reported_twice_counts_once_with_each_players_own_choices(club, together):
    for side, player in club.players.items():
        report(player, own={side: {"honour": player.names(side)[2], "notes": f"By {side}"}})
    if not together:
        club.deliver(club.bob).accept_all()
    assert club.settle(club.ann, club.bob).already == []
    [game] = club.organiser.league.played
    assert [(r.honoured, r.notes) for r in game.result.sides] == [(3, "By 1"), (3, "By 2")]


def test_a_recruit_goes_before_the_game_whoever_reports_it_first(club):
    report(club.bob, own={1: {}})
    club.ann.recruit(1, "Newt")
    report(club.ann)
    club.settle(club.bob, club.ann)
    assert (club.organiser.league.games, club.organiser.figure(1, "Newt").games) == (1, 1)


def test_two_versions_stand_side_by_side_and_hold_up_what_follows(club):
    report(club.ann)
    club.ann.recruit(1, "Newt")
    report(club.bob, die=1, winner=2)
    inbox = club.deliver(club.ann, club.bob)
    assert inbox.accept_all().new == []
    anns, recruit, bobs = sorted(inbox.items(), key=lambda i: (i.sender, not i.rival))
    name = club.ann.names(1)[1]
    assert anns.disagreement.points == ["the winner", f"the dice for {name}"]
    assert (anns.rival, bobs.rival, recruit.comes_after) == (bobs.id, anns.id, anns.id)
    assert anns.disagreement.this == bobs.disagreement.other != bobs.disagreement.this
    assert anns.disagreement.this[0].startswith("Side 1 won")
    inbox.accept(bobs.id)
    assert club.organiser.figure(1, name).status == "dead"
    assert inbox.accept_all().new == ["Side 1 recruits Newt"]
    [declined] = club.update(1).declined
    assert declined.reason.startswith("The organiser took the other version of this game. Side 2 ")
    assert declined.reason.endswith(f"{name} died.")


def test_a_late_version_corrects_the_game_or_is_a_game_of_its_own(club):
    report(club.ann)
    report(club.bob, winner=2)
    club.deliver(club.ann).accept_all()
    inbox = club.deliver(club.bob)
    [item] = inbox.items()
    assert item.problem == "Another version of this game differs in the winner."
    assert inbox.game_replaced_by(item) == 1
    inbox.accept(item.id)
    assert [game.result.winner for game in club.organiser.league.played] == [2]
    club.organiser.controller.undo()
    inbox.accept(item.id, another=True)
    assert [game.result.winner for game in club.organiser.league.played] == [1, 2]


def test_two_unplanned_games_that_both_report_are_two_games(club):
    club.organiser.controller.cancel(club.organiser.league.fixtures[1])
    club.share()
    for player in club.players.values():
        player.controller.plan((1, 2))
        report(player)
        report(player)
    club.deliver(club.bob).accept_all()
    assert [each.problem for each in club.update(1).waiting] == ["", "", ""]
    assert club.ann.league.games == 2
    club.settle(club.ann)
    assert (club.organiser.league.games, club.organiser.league.fixtures) == (2, {})


def test_a_game_corrected_after_sending_replaces_the_one_that_waits(club):
    ann, number = club.ann, report(club.ann)
    old = ann.send()
    game = ann.game({1: [], 2: []}, before=number, winner=2)
    ann.controller.store(recording.with_game(ann.campaign, game, number))
    inbox = club.deliver(ann)
    assert "taken back or corrected" in inbox.receive(deliveries.read_text(old)).notes[0]
    club.settle()
    assert [game.result.winner for game in club.organiser.league.played] == [2]


def test_a_change_that_no_longer_fits_says_why_and_can_be_allowed(club):
    club.ann.recruit(1, "Newt")
    treasury = club.organiser.league.side(1).treasury
    fine = adjustments.Adjustment(side=1, counters={TREASURY: -treasury})
    adjustments.adjust(club.organiser.controller, fine, "A fine")
    inbox = club.deliver(club.ann)
    [item] = inbox.items()
    assert "Side 1 has 0 in its treasury" in item.problem
    [kept] = club.update(1).waiting
    assert (kept.problem, "Newt" in club.ann.names(1)) == (item.problem, False)
    with pytest.raises(Refusal, match="give the player a reason"):
        inbox.decline(item.id, " ")
    inbox.accept(item.id, "On credit")
    assert "Accepted: Side 1 recruits Newt. On credit" in club.update(1).lines
    assert "Newt" in club.ann.names(1)


def test_changes_for_another_campaign_are_refused(club):
    club.ann.recruit(1, "Newt")
    workspace = club.organiser.workspace
    other = InboxController(workspace, store.create(workspace, "Summer", "iten", 200))
    with pytest.raises(Refusal, match='it is for another campaign, "Winter"'):
        other.receive(deliveries.read_text(club.ann.send()))


def page_text(club, **more):
    campaign, league = club.organiser.campaign, club.organiser.league

    def figure(side, key):
        return {"id": key, "name": league.side(side).figure(key).name}

    sides = [
        {"id": 1, "name": "Side 1", "goals": {"objective": 1}, "honour": figure(1, 3)},
        {"id": 2, "name": "Side 2", "lost": [figure(2, 2) | {"by": figure(1, 1)}]},
    ]
    about = {"campaign": campaign.identity, "version": len(campaign.journal.lines), "fixture": 1}
    about |= {"scenario": "assassination", "defender": 2}
    result = {"format": 1, **about, "winner": 1, "sides": sides, **more}
    return chat_text.as_text("RESULT", json.dumps(result).encode())


def test_a_result_from_a_phone_is_rolled_as_its_preview_showed(club):
    text, inbox = page_text(club), club.organiser.inbox
    club.organiser.controller.rename_side(club.organiser.league.side(2), "Renamed", "")
    inbox.receive(deliveries.read_text(text + text))
    [item] = inbox.items()
    inbox.accept_all()
    [game] = club.organiser.league.played
    first, second = game.result.sides
    [loss] = second.losses
    assert (first.vp, first.honoured, loss.by_figure, game.result.fixture) == (11, 3, 1, 1)
    assert any(f"rolled {loss.dice[0]}" in line for line in item.lines)
    assert inbox.receive(deliveries.read_text(text)).already == 1


def test_a_phone_and_a_player_report_one_game_and_the_players_dice_count(club):
    killed = lost(club.ann.names(2)[1], 1)
    sides = {1: {"goals": {"objective": 1}}, 2: [killed]}
    club.ann.play(sides, winner=1, scenario="Assassination")
    club.organiser.inbox.receive(deliveries.read_text(page_text(club)))
    club.settle(club.ann)
    [game] = club.organiser.league.played
    [loss] = game.result.sides[1].losses
    assert (loss.dice, loss.by_figure, game.result.sides[0].honoured) == ((1,), 1, 3)


def test_a_result_file_is_recorded_once(club, tmp_path):
    path, inbox = tmp_path / "game.toml", club.organiser.inbox
    text = 'winner = "side 1"\n[[side]]\nname = "Side 1"\n[[side]]\nname = "Side 2"\n'
    path.write_text(f'scenario = "Assassination"\n{text}')
    inbox.receive_file(path)
    assert inbox.accept_all().new == ["Assassination: Side 1 v Side 2"]
    assert inbox.receive_file(path).already == 1
    inbox.receive(deliveries.read_text(f"```toml\n{text}```"))
    assert inbox.accept_all().already == ["Assassination: Side 1 v Side 2"]
    inbox.receive(deliveries.read_text("date = 2020-01-01\n" + text.replace("side 1", "side 2")))
    inbox.receive(deliveries.read_text(text.replace("Side 2", "Sidle 2")))
    inbox.accept_all()
    [item] = inbox.items()
    assert (club.organiser.league.games, item.can_accept) == (2, False)
    assert item.title == "Side 1 v Sidle 2"
    assert 'unknown side "Sidle 2"' in item.problem


def test_a_result_file_with_another_scenario_is_another_game(club):
    club.organiser.play({1: [], 2: []}, scenario="Assassination")
    inbox = club.organiser.inbox
    inbox.receive(
        deliveries.read_text(
            'scenario = "Straight Fight"\nside = [{name = "Side 1"}, {name = "Side 2"}]'
        )
    )
    assert inbox.accept_all().new == ["Straight Fight: Side 1 v Side 2"]
    assert club.organiser.league.games == 2


def test_a_change_that_is_ready_is_accepted_with_what_leads_up_to_it(club):
    club.ann.recruit(1, "Newt")
    club.ann.page(1, "Newt").write_story("New here.")
    report(club.ann)
    club.ann.recruit(1, "Eft")
    club.bob.recruit(2, "Toad")
    inbox = club.deliver(club.ann, club.bob)
    newt, story, toad, game, _ = items = inbox.items()
    assert all(item.can_accept for item in items)
    assert (story.needs, toad.needs, game.needs) == ([newt.id], [], [newt.id, toad.id])
    assert inbox.accept(game.id).new == [newt.title, toad.title, game.title]
    assert club.organiser.campaign.journal.undo_label == "Accept 3 changes"
    club.organiser.controller.undo()
    assert len(inbox.items()) == 5


def test_sending_again_leaves_the_inbox_in_order_and_all_are_counted(club):
    for player in club.players.values():
        report(player)
    before = club.deliver(club.ann, club.bob).items()
    inbox = club.deliver(club.ann)
    assert [(i.id, i.note) for i in inbox.items()] == [(i.id, i.note) for i in before]
    assert inbox.accept_all().in_words == "Accepted 2 changes. 1 of them added nothing new."


def test_the_points_and_awards_of_a_battle_travel_and_outlast_other_reports(club):
    ann, organiser = club.ann, club.organiser
    draft = as_draft(ann.game({1: [], 2: []}, winner=1, scenario="Assassination"))
    sides = tuple(
        replace(each, awarded=3 * each.side, muster=replace(each.muster, points=100 + each.side))
        for each in draft.sides
    )
    game = results.settle(ann.controller.context, replace(draft, sides=sides), Seeded(1))
    ann.controller.add("Game", game)
    club.bob.play({1: {"vp": 3}, 2: {"vp": 6}}, winner=1, scenario="Assassination")
    club.update(1)
    text = page_text(club, sides=[{"id": n, "name": f"Side {n}"} for n in (1, 2)], defender=0)
    organiser.inbox.receive(deliveries.read_text(text))
    assert len(club.settle(ann, club.bob).already) == 2
    [played] = organiser.league.played
    assert [(r.vp, r.awarded, r.muster.points) for r in played.result.sides] == [
        (3, 3, 101),
        (6, 6, 102),
    ]


def test_a_second_account_of_a_game_names_its_side(club):
    club.ann.play({1: [], 2: []}, notes="A close thing.")
    club.bob.play({1: [], 2: []}, notes="A rout.")
    club.settle(club.ann, club.bob)
    [game] = club.organiser.league.played
    assert game.result.notes == "A close thing.\n\nSide 2 adds: A rout."


def test_a_copy_refuses_a_phones_result_that_names_no_league(club):
    incoming = [intake.read_text(page_text(club, campaign=""))]
    assert intake.leagues_for(club.ann.workspace, incoming, club.ann.id)
    with pytest.raises(Refusal, match="it is for the organiser's inbox"):
        intake.open_as_result(club.ann.controller, incoming)
