import io
from fractions import Fraction

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.core.dice import Choice
from crusade_manager.games import GAMES
from crusade_manager.ui.resolver.form import AttackForm
from crusade_manager.ui.widgets.dice import DieView


@pytest.fixture
def screen(shell):
    return shell.go("resolver")


@pytest.fixture
def settle(qtbot):
    def wait(page):
        qtbot.waitUntil(lambda: not page.calculation.background.busy, timeout=60_000)
        return page

    return wait


def choose(user, picker, name):
    QTest.mouseClick(picker, Qt.MouseButton.LeftButton)
    user.type(picker.search, name)
    user.click_row(picker.list, name)
    # With no window manager, nothing hands the focus back from the popup.
    user.shell.activateWindow()
    QApplication.processEvents()


@pytest.fixture
def attack(user, screen):
    """SV 2 and a Hellgun (+3, −1 on the Grit die) against armour 7 and Grit 4."""
    page = screen.attack
    for role, name in zip(page.set_up.roles, ("Stormtrooper", "Trooper Lenn"), strict=True):
        choose(user, role.figure, name)
    return page


def cover(user, page, kind):
    user.pick(page.set_up.form.editors["cover"].widget, kind)


def texts(widget):
    QApplication.processEvents()
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget)]


def test_the_odds_follow_the_circumstances(user, attack, settle):
    odds = settle(attack.odds)
    assert odds.needed.text().startswith("2+ to hit")
    assert odds.chart.chances["Miss"] == Fraction(1, 6)
    assert odds.chart.chances["Out"] == Fraction(5, 6) * Fraction(4, 6)
    assert "exactly 5/9" in odds.chart.rows[-1].toolTip()
    cover(user, attack, "Hard")
    assert settle(odds).chart.chances["Miss"] == Fraction(1, 2)
    assert {"Hard cover", "+2 armour", "Hellgun"} <= {*texts(odds.working)}
    cover(user, attack, "None")
    assert settle(odds).chart.chances["Miss"] == Fraction(1, 6)


def test_a_pinned_set_up_stands_beside_the_next(user, attack, settle):
    odds = settle(attack.odds)
    user.click("Pin to compare")
    cover(user, attack, "Hard")
    assert settle(odds).chart.rows[0].text().splitlines() == [
        "Miss: 50.0%, exactly 1/2",
        "Pinned: 16.7%, exactly 1/6",
    ]
    user.click("Survival")
    assert "Miss" not in settle(odds).chart.chances
    assert odds.pinned_chart.chances["Miss"] == Fraction(1, 6)
    user.click("Go back to it")
    assert settle(odds).chart.chances["Miss"] == Fraction(1, 6)
    user.click("Unpin")
    assert "Pinned" not in odds.chart.rows[0].text()


def test_a_profile_is_typed_and_a_bad_one_is_explained(user, screen, settle):
    user.pick(screen.game, "Advanced Space Crusade")
    page = screen.attack
    for role in page.set_up.roles:
        choose(user, role.figure, "Type a profile")
    editors = page.set_up.form.editors
    user.type(editors["hit"].widget, "lots")
    assert page.odds.problem.text.text().startswith("Hit roll")
    assert not page.dice.roll.isEnabled()
    user.type(editors["hit"].widget, "2D+3")
    editors["armour"].widget.setValue(13)
    assert settle(page.odds).chart.chances["Killed"] == 1 - Fraction(9, 12) ** 2


def test_a_field_that_can_change_nothing_is_not_on_the_form(user, attack):
    for role in attack.set_up.roles:
        choose(user, role.figure, "Type a profile")
    assert {"own_rule", "rule"} <= attack.set_up.form.editors.keys()
    user.click("Warpfire")
    assert {"own_rule", "rule"} & attack.set_up.form.editors.keys() == {"rule"}


def test_real_dice_by_click_and_by_key_with_undo(user, screen, attack):
    dice = attack.dice
    user.click("Rolled 1")
    assert "miss" in dice.sentence.text()
    user.click("Enter new dice")
    user.keys("Ctrl+T")
    user.keys("3")
    assert "Grit" in str(dice.box.question)
    user.keys("7")
    user.keys("5")
    assert dice.sentence.text() == "The target is knocked down."
    assert screen.controller.log[0].sentence == dice.sentence.text()
    user.keys("Backspace")
    assert (len(attack.log.list.rows), dice.box.isVisible()) == (1, True)
    user.keys("4")
    assert dice.sentence.text() == "The target is taken out."
    user.keys("Ctrl+Z")
    assert len(attack.log.list.rows) == 1
    screen.shell.redo()
    assert attack.log.list.rows[0].title == "The target is taken out."


def test_the_apps_dice_are_drawn_and_the_log_outlives_the_window(
    user, attack, workspace, open_shell
):
    user.click("Roll it all")
    user.click("Roll again")
    QApplication.processEvents()
    faces = [die.face for die in attack.dice.steps.findChildren(DieView) if die.isVisibleTo(attack)]
    assert len(faces) == (1 if faces[0] == 1 else 2)
    user.click("Copy the log")
    assert QApplication.clipboard().text().count("Shoot: Stormtrooper") == 2
    assert open_shell(workspace).shell.go("resolver").attack.log.list.rows == attack.log.list.rows
    user.click("Clear the log")
    user.shell.undo()
    assert len(attack.log.list.rows) == 2


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_opens_with_odds_and_resolves(user, screen, settle, game):
    user.pick(screen.game, game.name)
    page = screen.attack
    for situation in game.combat().situations:
        user.click(situation.name, page.action)
        assert sum(settle(page.odds).chart.chances.values()) == 1, situation.id
        assert page.odds.needed.text()
        if page.dice.box.question:
            user.click("Roll it all")
        while isinstance(question := page.dice.box.question, Choice):
            user.click(question.options[-1].label, page.dice.box)
        assert page.dice.sentence.text(), situation.id
        assert (screen.shell.width(), screen.shell.height()) == (1280, 720)


def test_a_duel(user, screen, settle):
    screen.tabs.setCurrentIndex(1)
    for picker in screen.duel.figures:
        choose(user, picker, "Brother Tace")
    first, second, both, neither = settle(screen.duel).chart.chances.values()
    assert (first, first + second + both, neither) == (second, 1, 0)
    assert screen.duel.verdict.text().startswith("An even fight")
    choose(user, screen.duel.figures[1], "Plague Zombie")
    assert settle(screen.duel).verdict.text().startswith("Brother Tace is the favourite")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_a_duel_and_a_grid(user, screen, settle, game):
    user.pick(screen.game, game.name)
    screen.tabs.setCurrentIndex(1)
    assert sum(settle(screen.duel).chart.chances.values()) == 1
    screen.tabs.setCurrentIndex(2)
    assert any(
        isinstance(c, Fraction) for row in settle(screen.grid).table.grid.chances for c in row
    )


def test_the_grid_of_saved_lists_prints_and_opens_an_attack(user, workspace, settle, monkeypatch):
    known = {army.name: army for army in samples(workspace.editions, "iten")}
    mine = replace(known["The Quiet Hand"], name="<b>Mine</b> & co")
    add_lists(workspace, "Add", [mine, known["Precinct Nine"]])
    printed = []
    monkeypatch.setattr(
        user.shell, "preview", lambda title, layouts, render: printed.append(render("grid", "a4"))
    )
    screen = user.shell.go("resolver")
    screen.tabs.setCurrentIndex(2)
    user.pick(screen.grid.mine, "Mine")
    user.pick(screen.grid.theirs, "Precinct Nine")
    table = settle(screen.grid).table
    y = [c.heading for c in table.grid.mine].index("Stormtrooper")
    x = [c.heading for c in table.grid.theirs].index("Trooper Lenn")
    assert table.grid.chances[y][x] == Fraction(5, 9)
    user.click("Print")
    text = PdfReader(io.BytesIO(printed[0].pdf)).pages[0].extract_text()
    assert all(part in text for part in ("<b>Mine</b> & co", "Stormtrooper", "55.6%"))
    table.setCurrentIndex(table.model().index(y, x))
    user.keys("Return", table)
    assert screen.tabs.currentIndex() == 0
    assert settle(screen.attack.odds).chart.chances["Out"] == Fraction(5, 9)


def test_a_torrent_is_set_against_its_guns_firing_separately(user, attack, settle):
    editors, odds = attack.set_up.form.editors, attack.odds
    editors["armour"].widget.setValue(10)
    assert settle(odds).comparison is None
    user.click("Pin to compare")
    editors["helpers"].widget.setValue(3)
    assert "it uses up 1 attack, and this uses 4" in settle(odds).pinned.text()
    assert odds.verdict.text() == "4 separate attacks do better than the Torrent of Fire."
    apart = odds.comparison.apart
    user.click("Show the separate attacks")
    assert (attack.set_up.times.value(), editors["helpers"].widget.value()) == (4, 0)
    assert settle(odds).chart.chances["Out"] == apart.out
    assert "like for like" not in odds.pinned.text()
    user.shell.undo()
    editors["armour"].widget.setValue(13)
    assert settle(odds).verdict.text() == "The Torrent of Fire does better than 4 separate attacks."


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_more_attacks_harm_more_and_can_be_rolled(user, screen, settle, game):
    user.pick(screen.game, game.name)
    page = screen.attack
    once = settle(page.odds).odds.harm()
    page.set_up.times.setValue(3)
    assert settle(page.odds).odds.harm() > once
    user.click("Roll it all")
    assert any(text.startswith("Attack 1") for text in texts(page.dice.steps))


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        ("iten", "value", -4),
        ("asc", "attacker", "1D+1"),
        ("rules-crusade", "attacker", "1W"),
        ("dice-crusade", "attacker", 1),
    ],
)
def test_a_duel_keeps_an_edited_profile_through_a_swap(user, screen, settle, game, key, value):
    user.pick(screen.game, GAMES[game].name)
    screen.tabs.setCurrentIndex(1)
    plain = next(iter(settle(screen.duel).chart.chances.values()))
    screen.tabs.setCurrentIndex(0)
    user.click(GAMES[game].combat().situation("melee").name, screen.attack.action)
    QApplication.processEvents()
    box = screen.attack.set_up.form.editors[key].widget
    box.setValue(value) if isinstance(value, int) else user.type(box, value)
    screen.tabs.setCurrentIndex(1)
    assert next(iter(settle(screen.duel).chart.chances.values())) < plain
    user.click("Swap the figures", screen.duel)
    assert screen.duel.figures[1].title.text().endswith("(edited)")
    assert str(value) in settle(screen.duel).edits.text()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_grid_shows_the_roll_that_the_attack_page_needs(user, screen, settle, game):
    user.pick(screen.game, game.name)
    screen.tabs.setCurrentIndex(2)
    user.click("Show the roll needed")
    table = settle(screen.grid).table
    cell = table.model().index([bool(line[0]) for line in table.grid.chances].index(True), 0)
    roll, chance = cell.data().splitlines()
    assert chance.endswith("%")
    roll = roll.partition(" / ")[0]
    table.setCurrentIndex(cell)
    user.keys("Return", table)
    assert screen.attack.odds.needed.text().startswith(roll.split()[0])


def test_a_new_form_has_its_full_height_before_it_is_first_drawn(screen):
    screen.controller.choose_action("initiative")
    QApplication.processEvents()
    screen.controller.choose_action("shoot")
    (form,) = (form for form in screen.findChildren(AttackForm) if form.isVisible())
    assert form.height() >= form.minimumSizeHint().height()
