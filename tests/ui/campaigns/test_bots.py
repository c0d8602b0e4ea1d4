from threading import Event

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import campaign_link
from crusade_manager.app.battles.store import BATTLE
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import auto_resolve, bot_turns
from crusade_manager.battle.setup import HUMAN, STANDARD
from crusade_manager.league.facts import RosterChanged
from crusade_manager.league.growth_facts import Foe, Outcome, OutcomeApplied
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.standings import champions
from crusade_manager.ui.campaigns import solo_dialog
from tests.league.club import HAND, NINE, SORE, TITHE, sample_lists


@pytest.fixture(autouse=True)
def seeded(monkeypatch, workspace):
    monkeypatch.setattr(bot_turns, "seed_of", lambda _: 1)
    monkeypatch.setattr(solo_dialog, "fresh_seed", lambda: 1)
    workspace.set_setting("battle-pace", 0)


@pytest.fixture
def league_of(user, workspace):
    def opened(people, bots=()):
        terms = RULE_SETS["veterans"].terms
        campaign = store.create(workspace, "Winter", "iten", 200, growth_terms=terms)
        page = user.shell.go("campaigns", campaign.id).page
        for name in (*people, *bots):
            page.controller.join(sample_lists()[name], bot=name in bots)
        return page

    return opened


def wait_for_bots(page, qtbot):
    qtbot.waitUntil(lambda: not page.season_bar.bots.busy, timeout=120_000)


def test_a_short_solo_conquest_campaign_is_played_to_its_end(user, qtbot):
    screen = user.shell.go("campaigns")
    user.click("Solo campaign")
    user.click_row(user.dialog.lists, HAND)
    user.click("Easy")
    user.click("Start")
    page = screen.page
    league = page.controller.league
    assert league.terms.growth_terms.rules == "conquest"
    assert [side.bot for side in league.active] == [False, True, True, True]
    assert len({side.army.faction for side in league.active}) == 4
    assert all(100 < side.value <= 150 for side in league.active[1:])
    assert page.undo_labels() == ("", "")

    for number in (1, 2, 3):
        assert page.season_bar.title.text() == f"Round {number} of 3"
        assert page.bar.tabText(page.bar.currentIndex()) == "Map"
        user.click("Fight your battle")
        names = [entrant.army.name for entrant in user.dialog.sides.entrants]
        assert user.dialog.sides.players == [HUMAN if n == HAND else STANDARD for n in names]
        user.click("Auto-resolve")
        user.dialog.board.seed_box.setValue(number)
        user.click("Start")
        fight = user.shell.current.page
        qtbot.waitUntil(lambda f=fight: bool(f.battle.result) and not f.busy, timeout=120_000)
        user.click("Record it in the campaign")
        if page.post_game.controller.untested():
            user.click("Roll the rest")
        user.click("Record the game")
        assert user.message.startswith("Recorded. ")
        assert user.shell.focusWidget() is user.button("Continue")
        user.click("Continue")
        wait_for_bots(page, qtbot)

    league = page.controller.league
    assert (league.ended, league.games) == (True, 6)
    assert champions(league)
    assert page.tab.honours.isVisible()
    assert all(game.result.attacker for game in league.played)
    assert all(
        campaign_link.taken(page.workspace, page.campaign, b) for b in league.recorded_battles
    )


def test_games_between_bots_are_one_step_with_their_replays(user, league_of, qtbot):
    page = league_of([], [HAND, SORE])
    page.controller.pair_round("round-robin")
    user.click("Auto-resolve 1 bot game")
    wait_for_bots(page, qtbot)
    first = page.controller.league.played[0].result
    assert page.undo_labels()[0] == "Auto-resolve 1 game"

    user.shell.undo()
    assert page.controller.league.games == 0
    user.click("Auto-resolve 1 bot game")
    wait_for_bots(page, qtbot)
    again = page.controller.league.played[0].result
    assert replace(again, source="") == replace(first, source="")
    assert [document.id for document in page.workspace.documents(BATTLE)] == [again.source]

    user.click_row(page.go("Games").list, HAND)
    user.click("Watch the replay")
    replay = user.shell.current.page
    assert replay.battle.result.reason == again.notes
    qtbot.waitUntil(lambda: replay.replay.playing)
    assert not replay.replay.at_end
    user.click("Back to the campaign")
    assert user.shell.current.page is page


def test_cancelling_the_bots_records_nothing(user, league_of, monkeypatch):
    page, released = league_of([], [HAND, SORE]), Event()
    monkeypatch.setattr(auto_resolve, "_resolve", lambda *_: released.wait())
    page.controller.pair_round("round-robin")
    user.click("Auto-resolve")
    user.click("Cancel", page.season_bar)
    released.set()
    assert user.message == "Stopped. No game was recorded."
    assert user.button("Auto-resolve").isVisible()
    assert (page.controller.league.games, page.workspace.documents(BATTLE)) == (0, [])


def record_heavy_losses(user, page):
    page.controller.enter_result(page.controller.plan((1, 2)))
    for casualty in page.post_game.panes[1].rows[1:6]:
        casualty.lost.click()
    assert not page.post_game.controller.untested()
    user.click("Record the game")


def test_a_bot_rolls_its_own_losses_and_recruits_in_the_same_step(user, league_of):
    page = league_of([SORE], [HAND])
    before = {*page.controller.league.side(2).living}
    record_heavy_losses(user, page)
    side = page.controller.league.side(2)
    assert side.fallen
    assert {*side.living} - before
    assert side.treasury >= 0
    assert page.undo_labels()[0].startswith("Straight Fight")
    user.shell.undo()
    assert {*page.controller.league.side(2).living} == before


def test_voiding_a_game_takes_back_what_its_bot_did(user, league_of):
    page = league_of([SORE], [HAND])
    before = page.controller.league.side(2)
    record_heavy_losses(user, page)
    assert page.controller.league.side(2).next_key > before.next_key
    user.click_row(page.go("Games").list, HAND)
    user.click("Void…")
    user.click("Void")
    assert page.controller.league.side(2) == before


def test_a_correction_may_kill_a_figure_that_a_bot_has_since_equipped(user, league_of):
    page = league_of([SORE], [HAND])
    page.controller.enter_result(page.controller.plan((1, 2)))
    user.click("Record the game")
    leader = page.controller.league.side(2).living[1]
    page.controller.add("Gear", RosterChanged(side=2, changed=(leader.enlisted,), by_bot=True))
    user.click_row(page.go("Games").list, HAND)
    user.click("Correct…")
    result = page.post_game.controller
    page.post_game.panes[1].rows[0].lost.click()
    result.enter_dice(2, result.loss(2, 1), (1,))
    user.click("Correct the game")
    assert 1 in page.controller.league.side(2).fallen


def test_a_bot_takes_the_usual_ransom_and_pays_it_for_its_own(user, league_of):
    page = league_of([HAND], [SORE])
    page.controller.enter_result(page.controller.plan((1, 2)))
    user.click("Record the game")
    for side, captor in ((1, 2), (2, 1)):
        taken = Outcome(name="Captured", capture=True, foe=Foe(side=captor, name=""))
        page.controller.add("Taken", OutcomeApplied(side=side, figure=3, name="", outcome=taken))
    page.go("Sides")
    user.click("Captives")
    user.click("Ransom")
    assert not user.dialog.price.isEnabled()
    user.click("Pay the ransom")
    assert not page.controller.league.side(1).captives
    page.controller.plan((1, 2))
    assert not page.controller.league.side(2).captives


def test_a_generated_bot_removes_the_bye_and_is_marked(user, league_of):
    page = league_of([HAND, SORE, NINE])
    user.click("Pair round 1")
    user.click("Add a bot to remove the bye")
    user.click_row(user.dialog.factions, "Orks")
    user.click("Add the bot")
    bot = page.controller.league.side(4)
    assert (bot.bot, bot.army.faction) == (True, "extra.orks")
    user.click_row(user.dialog.here, HAND)
    user.click(f"Leave out {bot.name}")
    user.click_row(user.dialog.here, HAND)
    user.click(f"Bring in {bot.name}")
    user.click("Pair the round")
    assert len(page.controller.league.fixtures) == 2

    sides = page.go("Sides")
    user.pick(sides.picker, f"{bot.name} (bot)")
    user.click("Take it over")
    assert sides.picker.currentText() == bot.name


def test_a_list_joins_as_a_bot(user, league_of):
    page = league_of([HAND])
    user.click("Add a side")
    user.click_row(user.dialog.lists, TITHE)
    user.click("A bot runs this side")
    user.click("Join")
    assert page.controller.league.side(2).marked_name == f"{TITHE} (bot)"
