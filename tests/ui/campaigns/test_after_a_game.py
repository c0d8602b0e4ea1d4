"""The post-game page in a Veterans league."""

from datetime import date

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from crusade_manager.app.campaigns.league.advance_queues import advance_between_games
from crusade_manager.league import experience
from crusade_manager.league.tables import SCARS, RollTable, Row
from tests.league.club import GALL, HAND, SORE, VELL
from tests.ui.campaigns.test_league_page import casualty, lose, record_between
from tests.ui.campaigns.test_muster import TROOPER, figure, league_page

CULTIST = "Chaos Cultist 1"


@pytest.fixture
def page(user):
    page = league_page(user)
    record_between(user)
    return page


class Inputs:
    """Counts the clicks and keys that the user makes."""

    def __init__(self, user, monkeypatch):
        self.count = 0
        for name in ("click", "keys"):
            monkeypatch.setattr(user, name, self._counted(getattr(user, name)))

    def _counted(self, act):
        def counted(*arguments):
            self.count += 1
            act(*arguments)

        return counted


def recorded(page):
    return page.controller.league.played[-1].result


def in_view(widget):
    QApplication.processEvents()
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize(
    ("rules", "die", "scar", "inputs"),
    [
        ("book", 4, "", 14),
        ("veterans", 6, "", 14),
        ("veterans", 4, "R", 14 + 2),
        ("veterans", 4, "23", 14 + 2 * 2),
    ],
)
def test_five_casualties_take_14_inputs_and_one_roll_for_each_scar(
    user, monkeypatch, rules, die, scar, inputs
):
    page, made = league_page(user, rules), Inputs(user, monkeypatch)
    record_between(user)
    user.click(f"{HAND} won")
    for name in (TROOPER, "Stormtrooper 2"):
        lose(user, name, die)
        for key in scar:
            user.keys(key)
    for name, face in ((CULTIST, 1), ("Orm", 6), ("Kade", 1)):
        lose(user, name, face)
    user.click("Record the game")
    scars = [loss.scar for result in recorded(page).sides for loss in result.losses if loss.scar]
    assert (made.count, len(scars)) == (inputs, 2 if scar else 0)
    assert any(result.experience for result in recorded(page).sides) == (rules == "veterans")


def test_a_scar_is_entered_on_the_casualtys_line(user, page):
    lose(user, TROOPER)
    lose(user, "Kade")
    user.click(f"{TROOPER} rolled 4")
    problem, row = page.post_game.consequences.problem, casualty(page, TROOPER)
    assert problem.text() == "1 survival test still to take. 1 scar still to roll."
    for key in ("2", "9", "2", "Backspace"):
        user.keys(key)
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_2, Qt.KeyboardModifier.NoModifier, "2", True)
    QApplication.sendEvent(row.lost, held)
    user.click(f"{TROOPER} rolled for a scar 3")
    assert row.scar.outcome.text() == "Lame: Speed +0 → −1, price 21 → 20"
    user.click("Kade rolled 6")
    assert f"{TROOPER} gains {row.scar.outcome.text()}" in page.post_game.changes[HAND]
    user.click(f"{TROOPER} rolled 6")
    assert (row.scar.isVisible(), row.loss.scar_dice) == (False, ())


def test_roll_the_rest_rolls_scars_and_a_capture_follows_the_killer(user, page):
    lose(user, TROOPER, 4)
    for key in "33":
        user.keys(key)
    row = casualty(page, TROOPER)
    assert row.scar.outcome.text() == f"Captured: held by {SORE}"
    user.pick(row.by, "To nobody")
    assert row.scar.outcome.text() == "Captured: it has no effect on this figure"
    lose(user, "Stormtrooper 2", 4)
    user.click("Roll the rest")
    shown = casualty(page, "Stormtrooper 2").scar.outcome.text()
    user.click("Record the game")
    assert recorded(page).sides[0].losses[1].scar.line == shown


def test_a_scar_follows_the_dice_of_the_organisers_table(user):
    page = league_page(user)
    rows = (Row(low=1, high=19, name="Shaken"), Row(low=20, high=20, name="<b>Haunted</b>"))
    table = RollTable(id=SCARS, name="Scars", dice="D20", rows=rows)
    growth = replace(page.controller.league.terms.growth_terms, tables=(table,))
    page.controller.change_terms("Our own scars", growth_terms=growth)
    record_between(user)
    lose(user, TROOPER, 4)
    assert in_view(user.button(f"{TROOPER} rolled for a scar 20"))
    user.click(f"{TROOPER} rolled for a scar 20")
    assert casualty(page, TROOPER).scar.outcome.text() == "<b>Haunted</b>"


def test_experience_shows_its_working_and_the_honour_follows_the_kills(user, page):
    hand, kade = page.post_game.panes[0], casualty(page, "Kade")
    lose(user, GALL)
    user.pick(casualty(page, GALL).by, "To Kade")
    assert (hand.honoured.currentText(), kade.experience.text()) == (
        "Honour Kade (+2 XP)",
        "XP 0 → 5",
    )
    working = f"Came through (1), took out {GALL}, who was dearer (2), honoured (2)"
    assert kade.lost.accessibleDescription() == f"XP 0 → 5: {working}"
    user.click(f"{HAND} won")
    assert [pane.income.text() for pane in page.post_game.panes] == ["Income: 30", "Income: 20"]
    user.pick(hand.honoured, "nobody")
    user.click(f"{GALL} rolled 6")
    user.click("Record the game")
    assert (recorded(page).sides[0].honoured, figure(page, "Kade").xp) == (0, 3)


def test_advances_are_taken_put_off_or_left_alone(user, page):
    lose(user, GALL, 6)
    user.pick(casualty(page, GALL).by, "To Kade")
    user.pick(page.post_game.panes[0].honoured, TROOPER)
    user.click(f"Advance for {TROOPER}")
    for key in "3445":
        user.keys(key)
    user.click("Keep Hardened")
    assert f"{TROOPER} gains Hardened: Grit 4+ → 3+, price 21 → 26" in page.post_game.changes[HAND]
    user.click("Advance for Kade")
    user.keys("R")
    offer = user.dialog.dice.entry.result
    user.click("Leave it for later")
    user.click("Record the game")
    league = page.controller.league
    assert (figure(page, TROOPER).points, figure(page, "Kade").offer) == (26, offer)
    assert [each.offer for each in experience.waiting(league, league.side(2))] == [None]
    user.shell.undo()
    assert (page.controller.league.games, figure(page, TROOPER).points) == (0, 21)


def test_an_advance_with_half_its_dice_is_left_for_later(user, page):
    user.click(f"Advance for {VELL}")
    for key in "34":
        user.keys(key)
    user.click("Leave it for later")
    assert f"{VELL} has an advance to take" in page.post_game.changes[HAND]
    user.click("Record the game")
    assert (figure(page, VELL).xp, figure(page, VELL).offer) == (3, None)
    rows = page.go("Sides").builder.roster.list.rows
    assert [row.title for row in rows if "Advance" in row.badges] == [VELL]


def test_a_correction_offers_no_advance_and_shows_its_debts_first(user, page):
    user.click("Record the game")
    league = page.controller
    game = league.campaign.journal.entries[-1]
    advance = advance_between_games(league, league.league.side(1), figure(page, VELL))
    advance.entry.roll()
    advance.keep(0)
    league.open_result(game.fact, game.number)
    card = page.post_game.consequences
    assert not card.debts.isVisible()
    user.pick(page.post_game.panes[0].honoured, "Kade")
    assert card.debts.text() == f"{HAND}: {VELL} keeps its advances, and owes 2 experience."
    assert in_view(card.debts)
    with pytest.raises(AssertionError, match="no button"):
        user.button("Advance for")
    user.click("Correct the game")
    assert (figure(page, VELL).advances, figure(page, "Kade").xp) == (1, 3)


def test_the_date_starts_as_the_rounds_or_today_and_can_be_set(user):
    page = league_page(user, "book", dates=("2026-03-14",))
    for expected in ("2026-03-14", date.today().isoformat()):
        page.controller.pair_round("swiss")
        record_between(user)
        assert page.post_game.day.text() == expected
        page.post_game.day.setDate(date(2026, 4, 1))
        user.click("Record the game")
        assert recorded(page).day == "2026-04-01"


def test_who_leads_is_in_view_however_long_the_list_of_losses(user, page):
    leaders = page.post_game.consequences.leaders
    assert not leaders[1].isVisible()
    for pane in page.post_game.panes:
        for row in pane.rows[:6]:
            lose(user, row.lost.text(), 1)
    assert all(map(in_view, leaders.values()))
    assert (user.shell.width(), user.shell.height()) == (1280, 720)


@pytest.mark.parametrize("rules", ["book", "veterans"])
def test_an_uneven_game_is_pointed_out(user, rules):
    page = league_page(user, rules)
    record_between(user)
    assert not page.post_game.panes[0].balance.isVisible()
    lose(user, VELL, 1)
    user.click("Record the game")
    record_between(user)
    words = page.post_game.panes[0].balance.text()
    assert words.startswith("It fielded")
    assert words.endswith("more experience." if rules == "veterans" else f"less than {SORE}.")
