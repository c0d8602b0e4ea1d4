"""The companion's page, worked by mouse and keys."""

from fractions import Fraction

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from crusade_manager.app.battles import store, transfer
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.setup import HUMAN
from crusade_manager.battle.table import Players
from crusade_manager.core.lists import Unit
from tests.battle.companion_games import setup_of
from tests.ui.test_keys import pretend

HAND, TITHE = "The Quiet Hand", "The Red Tithe"


@pytest.fixture
def start(user, workspace):
    def started(setup=None):
        setup = setup or setup_of("iten", HAND, TITHE)
        battle = store.create(workspace, setup, Players((HUMAN, HUMAN)))
        return user.shell.go("battles", battle.id).page

    return started


@pytest.fixture
def click(user, qtbot):
    def clicked(*names):
        for name in names:
            user.click(name)
            qtbot.waitUntil(lambda: not user.shell.current.page.busy)

    return clicked


def figure(page, name):
    return next(each for each in page.controller.position.figures if each.name == name)


def test_twenty_figures_need_no_scrolling(user, start):
    user.shell.resize(1366, 768)
    setup = setup_of("rules-crusade", "Evensong", "The Thing in Hold Nine")
    page = start(setup)
    QApplication.processEvents()
    cards = [card for side in page.sides.values() for card in side.cards.values()]
    assert len(cards) >= 20
    assert page.cards.verticalScrollBar().maximum() == 0
    assert page.cards.widget().width() <= page.cards.viewport().width()
    for mark in (mark for card in cards for mark in card.marks):
        assert mark.fontMetrics().horizontalAdvance(mark.text()) <= mark.width()


def test_a_shot_shows_its_number_takes_dice_and_undoes_one_die(user, start, click):
    page = start()
    click("Stormtrooper 1", "Chaos Cultist 1")
    assert page.attack.needed.text() == "2+ to hit"
    click("Hard cover")
    assert page.attack.needed.text() == "3+ to hit"
    assert page.attack.chart.chances["Miss"] == Fraction(1, 3)
    click("Rolled 4")
    user.keys("1")
    assert figure(page, "Chaos Cultist 1").out
    assert "Chaos Cultist 1 is taken out by Stormtrooper 1." in page.latest.toPlainText()
    assert page.latest.isVisible()
    assert user.shell.focusWidget() is user.button("Stormtrooper 1")
    user.shell.undo()
    assert not figure(page, "Chaos Cultist 1").out
    assert page.attack.question.question.purpose == "Grit roll"
    user.shell.undo()
    assert page.attack.question.question.purpose == "To hit"
    click("Out of range", "Next turn", "Stormtrooper 2", "Chaos Cultist 1")
    assert "Chaos Cultist 1 is out of range." in page.log.toPlainText()
    assert page.attack.needed.text() == "3+ to hit"


def test_a_roll_that_cannot_succeed_is_not_asked_for(start, click):
    page = start()
    click("Chaos Cultist 1", "Proctor Hale", "Hard cover")
    assert page.attack.needed.text() == "No hit is possible"
    assert not page.attack.question.isVisible()
    assert "cannot succeed" in page.attack.obstacle.text.text()


def test_the_fallen_are_reminded_to_stand_and_chargers_to_test_for_terror(user, start, click):
    page = start()
    click("Kade: Down", "Next turn", "Stand up", "Rolled 6")
    assert not figure(page, "Kade").has("down")
    click("Stormtrooper 1", "Skarn the Collector", "Melee", "Terror")
    assert page.controller.attack.attack.action == "terror"
    assert page.attack.title.text() == "Stormtrooper 1"


def test_everyone_moves_in_one_click_until_the_next_turn(user, start, click):
    page = start()
    click("Everyone moved")
    assert all(each.has("moved") for each in page.controller.position.figures)
    user.keys("N")
    assert not any(each.has("moved") for each in page.controller.position.figures)
    assert page.turn.text() == "Turn 2"


@pytest.mark.parametrize(("system", "delete"), [("win32", "Del"), ("darwin", "Backspace")])
def test_marks_by_keyboard_and_a_count_taken_off(user, start, click, monkeypatch, system, delete):
    pretend(monkeypatch, system)
    page = start(setup_of("dice-crusade", "Evensong", "The Salvage Rights"))
    user.keys("Right", user.button("Cantor Vesper"))
    for keys in ("Right", "Space", "Space", delete):
        user.keys(keys)
    hit = user.button("Cantor Vesper: Hit")
    assert hit.text() == "Hit 1/3"
    QApplication.sendEvent(
        hit, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint())
    )
    assert hit.text() == "Hit 0/3"
    click(*["Cantor Vesper: Hit"] * 3)
    assert figure(page, "Cantor Vesper").out


def test_it_survives_a_restart_and_a_file_in_the_middle_of_a_roll(
    user, start, click, workspace, library_path, open_shell, tmp_path
):
    page = start()
    click("Tally: Out", "Next turn", "Stormtrooper 1", "Chaos Cultist 1", "Rolled 6")
    assert page.controller.undo_labels()[0] == "Enter a 6"
    transfer.export_battle(workspace, page.battle, tmp_path / "half.battle")
    user.shell.hide()
    reopened = Workspace(library_path)
    again = open_shell(reopened)
    screen = again.shell.go("battles", page.battle.id)
    for _ in range(2):
        assert screen.page.battle.record == page.battle.record
        assert screen.page.controller.attack.steps
        screen.import_files([tmp_path / "half.battle"])
    again.click("End the game")
    again.click("It was a draw")
    assert [fate.name for fate in screen.page.battle.result.fates if fate.lost] == ["Tally"]
    ended = screen.page.battle.id
    again.click("All battles")
    last = again.shell.go("battles", ended).page
    assert last.result.outcome.text() == "A draw"
    for _ in range(4):
        again.shell.undo()
    assert not any(each.out for each in last.controller.position.figures)
    reopened.close()


def test_a_game_whose_list_no_longer_fits_can_still_be_read(user, start, click, workspace):
    page = start()
    click("Tally: Out")
    battle = page.battle
    first, second = battle.setup.sides
    strange = replace(first, army=replace(first.army, units=(Unit(type="nobody"),)))
    record = replace(battle.record, setup=replace(battle.setup, sides=(strange, second)))
    added = store.add(workspace, battle.summary, battle.players, record)
    page = user.shell.go("battles", added.id).page
    assert "cannot go on" in page.fault.text.text()
    assert "Tally is out." in page.story.toPlainText()


def test_a_new_game_shows_its_advice_and_stats_and_starts_at_the_first_card(user, start):
    user.shell.resize(1280, 720)
    page = start(setup_of("iten", "Precinct Nine", "The Ninth Sore"))
    QApplication.processEvents()
    first = next(iter(page.sides[0].cards.values())).name
    assert (user.shell.focusWidget(), page.advice.isVisible()) == (first, True)
    assert page.advice.height() >= page.advice.heightForWidth(page.advice.width())
    assert figure(page, "Orm").card.stats.startswith("Grit 2+ (+1) · Armour 8+")
    assert page.cards.verticalScrollBar().maximum() == 0


def test_the_dice_stay_put_and_the_log_tells_the_result_once(user, start, click):
    page = start()
    click("Stormtrooper 1", "Chaos Cultist 1")
    places = []
    for face in ("Rolled 4", "Rolled 1"):
        QApplication.processEvents()
        places.append(user.button("Rolled 1").mapTo(page, QPoint()))
        offered = {each.label for each in page.controller.attack.shortcuts}
        click(face)
    assert places[0] == places[1]
    assert "Out" in offered
    assert not offered & {"Miss", "Out of range"}
    assert [line.text for line in page.latest.entries] == [
        "Stormtrooper 1 attacks Chaos Cultist 1 (Shoot: Hellgun).",
        "Chaos Cultist 1 is taken out by Stormtrooper 1.",
    ]
    user.keys("W")
    assert "against armour" in page.latest.toPlainText()


def test_next_turn_says_that_it_drops_a_half_rolled_attack(user, start, click):
    start()
    click("Stormtrooper 1", "Chaos Cultist 1", "Rolled 4", "Next turn")
    assert "half-rolled" in user.message


def test_a_psyker_without_a_gun_opens_on_warpfire(start, click):
    page = start(setup_of("iten", "Precinct Nine", "The Ninth Sore"))
    click("The Whisperer", "Brother Tace")
    assert page.controller.attack.attack.action == "warpfire"


@pytest.mark.parametrize(
    ("game", "names", "needed"),
    [
        ("asc", ("Strike Force Ember", "Thralls of the Deep Fleet"), ("Armour", "Speed")),
        ("rules-crusade", ("Evensong", "Keepers of the Last Light"), ("Armour", "Hits", "Melee")),
        ("dice-crusade", ("Evensong", "The Salvage Rights"), ("Hits", "Melee")),
    ],
)
def test_no_card_cuts_off_a_value(user, start, game, names, needed):
    user.shell.resize(1280, 720)
    page = start(setup_of(game, *names))
    QApplication.processEvents()
    for card in (card for side in page.sides.values() for card in side.cards.values()):
        assert all(word in card.name.fitted_stats()[0] for word in needed)


def test_keys_go_between_cards_and_a_revealed_blip_takes_the_focus(user, start):
    page = start(setup_of("asc", "Strike Force Ember", "Thralls of the Deep Fleet"))
    user.keys("Down", user.button("Space Marine A2"))
    assert user.shell.focusWidget() is list(page.sides[0].cards.values())[4].name
    user.keys("Space", user.button("Reveal Blip D"))
    assert user.shell.focusWidget() is next(iter(page.sides[1].cards.values())).name
    user.click("End the game")
    assert user.dialog.windowTitle() == "How did it end?"


def test_keys_change_the_weapon_and_cover_and_the_fallen_are_no_target(user, start, click):
    page = start()
    click("Tally: Out", "Stormtrooper 1", "Tally")
    assert (page.controller.target, "is out" in user.message) == (None, True)
    click("Chaos Cultist 1")
    user.keys("C")
    assert figure(page, "Chaos Cultist 1").marked.cover == "soft"
    user.keys("A")
    assert page.controller.attack.attack.action == "melee"


def test_notes_take_the_spare_room_and_the_result_is_told_once(user, start, click):
    user.shell.resize(1280, 720)
    page = start(setup_of("iten", "Precinct Nine", "The Ninth Sore"))
    click("Orm: Down", "The Whisperer: Down", "Brother Tace: Down", "Driver Osk: Out")
    for _ in range(3):
        QApplication.processEvents()
    assert page.notes.verticalScrollBar().maximum() == 0
    worth = figure(page, "Driver Osk").card.points
    click("End the game")
    assert f"Precinct Nine lost 1 figure, worth {worth} points." in user.dialog.tally.text()
    click("The Ninth Sore won")
    assert page.result.reason.text() == "It took 1 turn."
    assert "The Ninth Sore won." in page.story.toPlainText()


def test_a_blow_at_a_vehicle_has_no_cover_and_no_range(start, click):
    page = start(setup_of("iten", "Precinct Nine", "The Ninth Sore"))
    click("Father Gall", "Old Patience", "Attack a vehicle: Bolt Pistol")
    assert page.attack.covers.isVisible()
    click("Attack a vehicle: Daemon Weapon")
    assert not page.attack.covers.isVisible()
    assert "Out of range" not in {each.label for each in page.controller.attack.shortcuts}
