"""What the panel picks, counts and keeps in view, in the real games."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from crusade_manager.app.battles import report
from crusade_manager.battle.picture import UMPIRE
from crusade_manager.core.sheets import Table
from crusade_manager.games import battle_rules


def started(player, game):
    """A battle against the bot, at the first order of the first turn."""
    player.user.shell.resize(1280, 720)
    page = player.start(game=game, scenario=battle_rules(game).scenarios[0].id)
    while not (page.draft.ending and page.draft.ending.forfeits):
        if question := page.question.question:
            page.controller.answer(question.options[0].key)
        else:
            page.controller.answer((page.draft.ending or page.draft.offered[0]).order)
        player.wait()
    return page


def test_the_first_move_is_a_door_and_a_model_that_has_acted_is_not_picked_again(player, user):
    page = started(player, "asc")
    first = page.draft.picked
    assert page.draft.armed.label == "Open a door"
    player.click_board(page.draft.armed.spots[0])
    player.click("End the action")
    second = page.draft.picked
    assert first in page.draft.menu.again
    user.click("All battles")
    page = player.open(page.battle.id)
    assert page.draft.picked == second != first
    player.click_row(page.orders.commands, "Stand still")
    assert page.draft.picked in page.draft.unused
    user.shell.undo()
    assert player.wait().draft.picked == second
    assert not user.shell.toast.geometry().intersects(in_window(page.battlefield))

    sheet = report.report(page.battle, page.controller.timeline.steps, UMPIRE, "summary")
    names = [rows[0][0] for b in sheet.blocks if isinstance(b, Table) for rows in b.groups]
    assert "A1 Space Marine Sergeant" in names


def in_window(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def test_all_who_are_to_act_are_counted_and_an_attack_is_in_view(player):
    page = started(player, "rules-crusade")
    assert page.orders.warning.text() == f"{len(page.draft.unused)} figures have yet to act."
    assert len(page.draft.ending.forfeits) < len(page.draft.unused)
    for _ in range(3):
        if not any(command.aims for command in page.draft.offered):
            player.end()
    player.keys("T")
    for _ in range(4):
        QApplication.processEvents()
    targets = page.orders.targets
    row = targets.visualRect(targets.currentIndex())
    assert targets.viewport().visibleRegion().boundingRect().contains(row.center())
    assert not page.orders.commands.verticalScrollBar().isVisible()
    working = page.orders.working
    assert working.text()
    assert working.visibleRegion().boundingRect() == working.rect()
    assert page.orders.card.visibleRegion().boundingRect() == page.orders.card.rect()
    player.user.shell.toast.say("Undone: Move")
    assert not player.user.shell.toast.geometry().intersects(in_window(page.log))
