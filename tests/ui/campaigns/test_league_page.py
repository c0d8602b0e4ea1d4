import csv
import io
from contextlib import closing

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QLabel

from crusade_manager.app.campaigns import store
from crusade_manager.app.workspace import Workspace
from crusade_manager.league.standings import HEADERS
from crusade_manager.ui.widgets import dialogs
from tests.league.club import HAND, SORE, TITHE, VELL, sample_lists, with_unit


def opened(user, *armies, game="iten"):
    campaign = store.create(user.shell.workspace, "Winter", game, 200)
    for army in armies:
        campaign = store.join(user.shell.workspace, campaign, army)
    return user.shell.go("campaigns", campaign.id).page


@pytest.fixture
def page(user):
    return opened(user, sample_lists()[HAND], sample_lists()[SORE])


@pytest.fixture
def printed(shell, monkeypatch):
    """The text of each thing that is sent to the preview."""
    texts = []

    def preview(title, layouts, render):
        pages = PdfReader(io.BytesIO(render(next(iter(layouts)), "a4").pdf)).pages
        texts.append("\n".join(page.extract_text() for page in pages))

    monkeypatch.setattr(shell, "preview", preview)
    return texts


def record_between(user, *sides):
    user.click("Record a game")
    for side in sides:
        user.click_row(user.dialog.sides.list, side)
    user.click("Continue")


def lose(user, name, *dice):
    user.click(f"{name} was lost")
    for verb, face in zip(("rolled", "rerolled"), dice, strict=False):
        user.click(f"{name} {verb} {face}")


def casualty(page, name):
    rows = (row for pane in page.post_game.panes for row in pane.rows)
    return next((row for row in rows if row.lost.text() == name), None)


def table(page, *headers):
    rows = page.go("Standings").table.rows
    return [tuple(row[HEADERS.index(header)] for header in headers) for row in rows]


def statuses(page):
    return {row[1]: row[-1] for row in page.go("Records").figures.rows}


def test_three_players_play_four_games(user, workspace, open_shell, printed):
    screen = user.shell.go("campaigns")
    user.click("Start a campaign")
    user.type(user.dialog.name, "Winter")
    user.click("Start")
    page = screen.page
    for side in (HAND, SORE, TITHE):
        user.click("Add a side")
        user.click_row(user.dialog.lists, side)
        user.click("Join")

    games = page.go("Games")
    user.click("Pair a round")
    user.click("Pair the round")
    assert user.message == f"{TITHE} has a bye."
    user.pick(games.scenario_bar.scenario, "Assassination")
    user.click("Print the sheets")
    assert all(part in " ".join(user.pages()) for part in ("Assassination", VELL, "Father Gall"))
    user.click("Close")
    user.click("Enter the result")
    user.click(f"{HAND} won")
    lose(user, VELL, 2)
    lose(user, "Stormtrooper 1", 1)
    lose(user, "Sister Ash")
    user.click("A Medic tends Sister Ash")
    assert not user.button("Record the game").isEnabled()
    user.keys("4", casualty(page, "Sister Ash").lost)
    lose(user, "Orm", 6)
    user.pick(casualty(page, "Orm").by, "To Kade")
    user.pick(page.post_game.consequences.leaders[1], "Proctor Hale")
    assert {f"{VELL} misses the next game", "Stormtrooper 1 is dead", "Proctor Hale leads"} <= {
        *page.post_game.changes[HAND]
    }
    user.click("Record the game")
    assert table(page, "Side", "VP", "Value")[0] == (HAND, 11, 175)

    record_between(user, SORE, TITHE)
    lose(user, "Hask", 6)
    user.click("Record the game")
    assert statuses(page)[VELL] == "Misses the next game"

    sides = page.go("Sides")
    user.click_row(sides.builder.offers.list, "Stormtrooper")
    user.click("Confirm")
    assert table(page, "Side", "Value")[0] == (HAND, 196)
    user.click_row(page.go("Sides").builder.offers.list, "Stormtrooper")
    assert "over its budget" in sides.draft.objection.text()
    user.click("Discard")

    record_between(user, HAND, TITHE)
    assert casualty(page, VELL) is None
    user.pick(page.post_game.scenario_bar.scenario, "Kelly")
    user.click(f"{TITHE}: Took the objective")
    lose(user, "Kade", 5)
    user.click("Record the game")

    record_between(user, HAND, SORE, TITHE)
    user.pick(page.post_game.scenario_bar.scenario, "Hulk")
    user.pick(page.post_game.scenario_bar.defender, TITHE)
    user.click(f"{SORE}: Reached its objective")
    lose(user, VELL, 6)
    user.pick(casualty(page, VELL).by, f"To {SORE}")
    page.post_game.panes[2].vp.setValue(5)
    user.type(page.post_game.panes[1].notes, "<b>Rot</b> & ruin")
    user.click("Record the game")

    final = [(TITHE, 1, 1, 1, 16, 4), (SORE, 1, 1, 1, 15, 4), (HAND, 1, 0, 2, 11, 3)]
    columns = ("Side", "Won", "Drawn", "Lost", "VP", "Points")
    assert table(page, *columns) == final
    assert [row[0] for row in page.go("Records").fallen.rows] == ["Stormtrooper 1"]
    assert (user.shell.width(), user.shell.height()) == (1280, 720)
    user.click("Report")
    assert all(part in printed[0] for part in ("Game 4", "The fallen", "<b>Rot</b> & ruin"))

    user.shell.undo()
    user.shell.hide()
    restarted = Workspace(workspace.path)
    again = open_shell(restarted).shell
    page = again.go("campaigns", page.campaign.id).page
    assert page.controller.league.games == 3
    again.redo()
    assert table(page, *columns) == final
    again.hide()
    QApplication.processEvents()
    restarted.close()


def test_a_game_is_corrected_voided_and_restored_with_a_preview(user, page):
    record_between(user)
    lose(user, "Kade", 1)
    user.click("Record the game")
    page.go("Chronicle")
    user.click("Correct")
    user.click("Kade rolled 6")
    assert "Kade is alive again" in page.post_game.changes[HAND]
    user.click("Correct the game")
    user.click("Void")
    told = [each.text() for each in user.dialog.findChildren(QLabel)]
    assert "VP: 1 → 0" in told[told.index(SORE) + 1].splitlines()
    user.click("Void")
    assert page.controller.league.games == 0
    user.click("Restore")
    user.click("Restore")
    assert (page.controller.league.games, statuses(page)["Kade"]) == (1, "Fit")


def test_undo_on_the_post_game_page_leaves_the_journal_alone(user, page):
    lines = page.campaign.journal.lines
    record_between(user)
    lose(user, "Kade", 1)
    for _ in range(4):
        user.shell.undo()
    assert (casualty(page, "Kade").loss, page.campaign.journal.lines) == (None, lines)
    user.shell.redo()
    user.shell.redo()
    assert casualty(page, "Kade").fate.text() == "Dead"


def test_hard_to_kill_asks_for_a_second_die_and_the_app_rolls_the_rest(user):
    hardy = with_unit(sample_lists()[HAND], "Kade", abilities=("hard-to-kill",))
    page = opened(user, hardy, sample_lists()[SORE])
    record_between(user)
    lose(user, "Kade", 1, 3)
    assert casualty(page, "Kade").fate.text() == "Misses the next game"
    lose(user, "Orm")
    user.click("Roll the rest")
    user.click("Record the game")
    mine, theirs = page.campaign.journal.entries[-1].fact.sides
    assert (mine.losses[0].dice, len(theirs.losses[0].dice)) == ((1, 3), 1)


def test_the_objective_goes_with_the_win(user, page):
    record_between(user)
    user.pick(page.post_game.scenario_bar.scenario, "Kelly")
    for chip, vp in ((f"{HAND} won", [10, 0]), (f"{SORE} won", [0, 10]), ("A draw", [0, 0])):
        user.click(chip)
        assert [pane.vp.value() for pane in page.post_game.panes] == vp


def test_the_organiser_sets_terms_adds_a_scenario_adjusts_and_retires(user, page):
    terms = page.go("Terms")
    user.click("Flat Run")
    user.click("Add your own")
    user.type(user.field("Name"), "Night Raid")
    user.click("Keep")
    assert terms.page.scenarios.rows[-1].title == "Night Raid"
    assert page.controller.league.terms.options == ("flat-run",)
    page.go("Sides")
    user.click("Adjust")
    user.field("Add to its league points").setValue(2)
    user.click("Adjust")
    assert "needs a reason" in user.dialog.notice.text.text()
    user.type(user.field("Reason"), "Best painted")
    user.click("Adjust")
    user.click("Retire")
    assert table(page, "Side", "Points")[0] == (f"{HAND} (retired)", 2)


@pytest.mark.parametrize("game", ["iten", "dice-crusade"])
def test_a_full_club_fits_the_smallest_window(user, game):
    army = next(iter(sample_lists(game).values()))
    page = opened(user, *(replace(army, name=f"{'Long ' * 9}{n}") for n in range(10)), game=game)
    page.go("Games")
    user.click("Plan one game")
    for number in range(5):
        user.click_row(user.dialog.sides.list, f"Long {number}")
    user.click("Plan it")
    for tab in range(page.bar.count()):
        page.bar.setCurrentIndex(tab)
        user.button("Report")
    page.go("Games")
    user.click("Enter the result")
    user.click("Record the game")
    assert (user.shell.width(), user.shell.height(), page.controller.league.games) == (1280, 720, 1)


def test_standings_are_saved_as_text_and_a_namesake_is_never_overwritten_unasked(
    user, monkeypatch, tmp_path
):
    page = opened(user, replace(sample_lists()[HAND], name="=1+1"))
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "file.crusade")
    user.click("Save as CSV")
    rows = [*csv.reader((tmp_path / "file.crusade").read_text("utf-8-sig").splitlines())]
    assert (tuple(rows[0]), rows[1][1]) == (HEADERS, "'=1+1")
    user.click("Export")
    user.shell.open_files([tmp_path / "file.crusade"])
    user.click("Keep both")
    assert [*store.names(page.workspace)] == ["Winter", "Winter (2)"]


def test_the_empty_screen_offers_a_sample(user):
    screen = user.shell.go("campaigns")
    user.click("Open a sample league")
    assert [len(series.points) for series in screen.page.tab.charts[0].chart.series] == [6] * 4
    league = screen.page.controller.league
    figures = [figure for side in league.active for figure in side.figures]
    assert {mark.kind for figure in figures for mark in figure.marks} >= {"advance", "scar"}
    assert any(figure.captor for figure in figures)
    assert any(side.fallen for side in league.active)


def test_an_unrecorded_result_outlasts_leaving_the_league_and_a_restart(user, page, open_shell):
    record_between(user)
    lose(user, "Orm", 6)
    user.type(page.post_game.consequences.notes, "A long night")
    user.type(page.post_game.panes[0].notes, "Never again")
    draft = page.post_game.controller.game
    user.click("All campaigns")
    user.click("Open")
    assert user.shell.current.page.post_game.controller.game == draft

    with closing(Workspace(page.workspace.path)) as reopened:
        later = open_shell(reopened)
        page = later.shell.go("campaigns", page.campaign.id).page
        assert page.post_game.controller.game == draft
        later.click("Record the game")
        later.click("All campaigns")
        later.click("Open")
        page = later.shell.current.page
        assert (page.post_game, page.controller.league.games) == (None, 1)


def test_a_cancelled_result_comes_back_with_undo(user, page):
    record_between(user)
    lose(user, "Orm", 6)
    draft = page.post_game.controller.game
    for _ in range(2):
        user.click("Cancel")
        assert page.post_game is None
        user.shell.undo()
        assert (page.post_game.controller.game, len(page.controller.league.sides)) == (draft, 2)


def test_a_game_is_recorded_by_keys_alone(user, page):
    for keys in ("Ctrl+N", "Return", "Tab", "Right", "Tab", "Tab", "Tab", "Space", "1"):
        user.keys(keys)
    user.keys("Ctrl+Return")
    assert table(page, "Side", "Won") == [(HAND, 1), (SORE, 0)]
    assert statuses(page)[VELL] == "Dead"
    user.click("All campaigns")
    assert user.shell.focusWidget() is user.shell.current.browser.rows


def test_the_slip_has_room_for_the_winner_and_the_score(user, page):
    page.controller.plan((1, 2))
    page.go("Games")
    user.click("Print the sheets")
    slip = user.pages()[0]
    assert (slip.count("Won"), slip.count("VP in all")) == (2, 2)


def test_a_result_that_another_interrupts_is_taken_up_again(user):
    page = opened(user, *(sample_lists()[side] for side in (HAND, SORE, TITHE)))
    other = page.controller.plan((1, 3))
    record_between(user, HAND, SORE)
    lose(user, "Orm", 6)
    draft = page.post_game.controller.game
    page.controller.enter_result(other)
    user.click("Record the game")
    assert (page.post_game.controller.game, page.controller.league.games) == (draft, 1)


@pytest.mark.parametrize("game", ["rules-crusade", "dice-crusade"])
@pytest.mark.parametrize(("outcome", "row"), [("won", (1, 0, 0, 10)), ("lost", (0, 0, 1, 0))])
def test_allies_win_or_lose_together_and_score_nothing_for_each_others_losses(
    user, game, outcome, row
):
    page = opened(user, *list(sample_lists(game).values())[:2], game=game)
    page.controller.enter_result(page.controller.plan((1, 2)))
    user.pick(page.post_game.scenario_bar.scenario, "Blip Hunt")
    user.click(f"They {outcome} together")
    lose(user, page.post_game.panes[0].rows[0].lost.text(), 6)
    user.click("Record the game")
    assert table(page, "Won", "Drawn", "Lost", "VP") == [row, row]


@pytest.mark.parametrize("undone", [1, 2])
def test_a_kept_correction_of_a_game_undone_since_cannot_be_recorded(user, page, undone):
    record_between(user)
    user.click("Record the game")
    page.go("Chronicle")
    user.click("Correct")
    user.click("All campaigns")
    campaign = page.campaign
    for _ in range(undone):
        campaign = store.store(page.workspace, campaign, campaign.journal.undo())
    user.click("Open")
    page = user.shell.current.page
    assert page.post_game is None or not user.button("Correct the game").isEnabled()


def test_a_recruit_is_offered_the_lead_in_place_of_a_deputy(user, page):
    record_between(user)
    lose(user, VELL, 1)
    user.pick(page.post_game.consequences.leaders[1], "Proctor Hale")
    user.click("Record the game")
    sides = page.go("Sides")
    assert not sides.succession.isVisible()
    user.click_row(sides.builder.offers.list, "Inquisitor")
    user.click("Let Inquisitor lead")
    assert not sides.succession.isVisible()
    user.click("Confirm")
    assert sides.side.figure(sides.side.acting_leader).name == "Inquisitor"
    assert not sides.succession.isVisible()
