from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import drafts
from crusade_manager.core.errors import Refusal
from crusade_manager.league import lineups, results
from crusade_manager.league.facts import Fixture, Loss, Muster
from crusade_manager.league.scenarios import Scenario
from tests.app.campaigns.league.printouts import game_pdf
from tests.league.club import HAND, SORE, TITHE, sample_lists


def labels(controller):
    """Those of the entries after the founding and the three sides' joining."""
    return [entry.label for entry in controller.campaign.journal.entries[4:]]


def test_a_round_is_paired_prepared_and_recorded(controller, open_league, told):
    (fixture,) = controller.pair_round("round-robin").fixtures
    controller.choose_scenario(fixture, "kellys-heroes", 0)
    controller.muster(controller.league.fixtures[fixture.id], Muster(side=1, benched=(2,)))
    controller.enter_result_between((2, 1))
    controller.post_game.name_winner(1)
    controller.record_result()
    reopened = open_league(controller.campaign.id)
    assert labels(reopened)[:3] == ["Pair round 1", "Choose the scenario", f"Muster {HAND}"]
    assert (controller.post_game, reopened.post_game, reopened.league.fixtures) == (None, None, {})
    assert (reopened.league.side(1).vp, reopened.league.side(1).figure(2).games) == (10, 0)
    assert told == [f"{TITHE} has a bye.", "Recorded."]


def test_typing_is_one_step_and_typing_it_back_is_none(controller):
    for notes in ("N", "No", ""):
        controller.change_terms("Edit the house rules", notes=notes)
    assert labels(controller) == []
    for notes in ("N", "No"):
        controller.change_terms("Edit the house rules", notes=notes)
    assert (labels(controller), controller.league.terms.notes) == (["Edit the house rules"], "No")


def test_a_house_rule_and_a_retirement_switch_both_ways(controller):
    for on in (True, False):
        controller.switch_house_rule("flat-run", on)
        controller.toggle_retired(controller.league.side(2))
        assert ("flat-run" in controller.league.terms.options) == on
        assert controller.league.side(2).retired == on


def test_a_rename_that_changes_nothing_is_no_step(controller):
    controller.rename_side(controller.league.side(2), f" {SORE} ", "")
    controller.rename_side(controller.league.side(2), "Rot", " Ann ")
    assert labels(controller) == [f"{SORE} is now Rot, played by Ann"]


@pytest.mark.parametrize(
    ("command", "argument", "cause"),
    [
        ("write_note", " ", "is empty"),
        ("save_scenario", Scenario(id="own", name="assassination"), "a name of its own"),
        ("save_scenario", Scenario(id="own", name="Raid", least=4, most=3), "the fewest sides"),
        ("save_scenario", Scenario(id="own", name="Raid", extra=10), "the special side"),
        ("join", replace(sample_lists()[HAND], game="dice-crusade"), "Dice Crusade, not for"),
    ],
)
def test_a_refused_command_stores_nothing(controller, command, argument, cause):
    with pytest.raises(Refusal, match=cause):
        getattr(controller, command)(argument)
    assert labels(controller) == []


def test_undo_serves_the_open_result_then_a_cancelled_one_then_the_journal(controller):
    controller.enter_result(controller.plan((1, 2)))
    assert controller.undo_labels() == ("", "")
    controller.post_game.set_loss(1, 2, Loss(figure=2, dice=(1,)))
    entered = controller.post_game.game
    controller.undo()
    assert controller.post_game.loss(1, 2) is None
    controller.redo()
    controller.cancel_result()
    assert (controller.post_game, controller.undo_labels()[0]) == (None, "Cancel the result")
    controller.undo()
    assert controller.post_game.game == entered
    controller.record_result()
    controller.undo()
    assert labels(controller) == [f"Plan {HAND} v {SORE}"]


def test_an_unrecorded_result_is_taken_up_again_with_its_notes(controller, open_league):
    controller.enter_result_between((1, 2))
    controller.post_game.write_notes("A long night")
    assert open_league(controller.campaign.id).post_game.game.notes == "A long night"


def test_a_result_whose_side_has_gone_is_dropped(controller, workspace, told):
    controller.enter_result_between((1, 3))
    campaign = controller.campaign
    controller.refresh(store.store(workspace, campaign, campaign.journal.undo()))
    assert (controller.post_game, drafts.drafts_of(workspace, campaign.id)) == (None, ())
    assert "no longer fits" in told[0]


def test_editing_goes_on_when_the_draft_cannot_be_stored(controller, monkeypatch, told):
    def refuse(*_):
        raise Refusal("the disk is full")

    controller.enter_result_between((1, 2))
    monkeypatch.setattr(drafts, "keep", refuse)
    controller.post_game.name_winner(2)
    assert (controller.post_game.game.winner, str(told[0])) == (2, "the disk is full")


def test_a_games_sheets_excuse_only_what_comes_of_the_leaders_absence(workspace, controller):
    def printed(fixture):
        pdf = game_pdf(workspace, controller.campaign, fixture)
        text = " ".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
        return " ".join(text.split())

    side = controller.league.side(1)
    fixture = Fixture(id=1, sides=(1, 2), musters=(Muster(side=1, benched=(side.founder,)),))
    army = lineups.lineup(controller.context, fixture).armies[0]
    leaderless, *_ = controller.context.edition.price(army).problems
    assert "Not legal" not in printed(fixture)
    controller.change_terms("A small game", limit=10)
    assert "Not legal" in printed(fixture)
    assert leaderless.message not in printed(fixture)


def test_a_games_briefing_and_roster_give_one_value(workspace, controller):
    muster = Muster(side=2, benched=(controller.league.side(2).founder,))
    fixture = Fixture(id=1, sides=(1, 2), musters=(muster,))
    pdf = game_pdf(workspace, controller.campaign, fixture)
    text = " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(pdf)).pages).split())
    assert f"{SORE}, 145 of 200 points" in text
    assert "145 / 200 points" in text


def test_choosing_the_ritual_suggests_a_side_that_can_perform_it(controller):
    controller.join(sample_lists()["Precinct Nine"])
    controller.choose_scenario(controller.plan((4, 2)), "the-ritual", 4)
    assert controller.league.fixtures[1].defender == 2
    controller.choose_scenario(controller.league.fixtures[1], "the-ritual", 4)
    assert controller.league.fixtures[1].defender == 4
    controller.open_result(results.blank_draft(controller.context, Fixture(id=0, sides=(4, 3))))
    controller.post_game.choose_scenario("the-ritual", 4)
    assert controller.post_game.game.defender == 3
