import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from crusade_manager.app.battles import new_battle, store
from crusade_manager.battle.setup import HUMAN, STANDARD, Setup
from crusade_manager.battle.table import Players
from tests.ui.battles.brawl import toy_rules  # noqa: F401
from tests.ui.board.pixels import pixel_of


class Player:
    """Plays the open battle by mouse and keys, and waits for the window to answer."""

    def __init__(self, user, qtbot):
        self.user, self._qtbot = user, qtbot
        user.shell.workspace.set_setting("battle-pace", 0)

    @property
    def page(self):
        return self.user.shell.screens["battles"].page

    @property
    def log(self):
        return self.page.log.toPlainText()

    def start(self, seats=(HUMAN, STANDARD), real_dice=False, game="iten", **setup_fields):
        workspace = self.user.shell.workspace
        entrants = new_battle.entrants(workspace, game)
        if game != "iten":
            entrants = [
                entrants[n] for n in new_battle.usual_pair(workspace.editions[game], entrants)
            ]
        armies = [entrant.army for entrant in entrants] * 2
        sides, _ = new_battle.seated(workspace.editions[game], armies[: len(seats)])
        setup = Setup(game=game, sides=sides, **{"scenario": "brawl", "seed": 1} | setup_fields)
        return self.open(store.create(workspace, setup, Players(seats, real_dice)).id)

    def open(self, battle_id):
        self.user.shell.go("battles", battle_id)
        return self.wait()

    def wait(self):
        self._qtbot.waitUntil(lambda: not self.page.busy, timeout=60_000)
        return self.page

    def click(self, text):
        self.user.click(text)
        self.wait()

    def end(self):
        """Click the End button, and confirm it if any figure has yet to act."""
        ending = self.page.draft.ending
        self.click(ending.label)
        if ending.forfeits:
            self.click("Confirm")

    def click_row(self, rows, title):
        self.user.click_row(rows, title)
        self.wait()

    def click_board(self, where, modifier=Qt.KeyboardModifier.NoModifier):
        """On a piece, by its id, or on a point."""
        field = self.page.battlefield
        QTest.mouseClick(
            field, Qt.MouseButton.LeftButton, modifier, pixel_of(field, where).toPoint()
        )
        self.wait()

    def shift_click(self, piece):
        self.click_board(piece, Qt.KeyboardModifier.ShiftModifier)

    def keys(self, *presses):
        for keys in presses:
            self.user.keys(keys)
            self.wait()

    def piece(self, number):
        return next(piece for piece in self.page.picture.pieces if piece.id == number)


@pytest.fixture
def player(user, qtbot, qapp):
    """A player who never presses a key twice in haste."""
    usual = qapp.doubleClickInterval()
    qapp.setDoubleClickInterval(0)
    yield Player(user, qtbot)
    qapp.setDoubleClickInterval(usual)
