"""The Resolver: a game, and three pages that share its figures."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar

from crusade_manager.app.campaigns.store import CAMPAIGN
from crusade_manager.app.editions import PACK
from crusade_manager.app.lists.store import LIST
from crusade_manager.app.miniatures.store import MINIATURE
from crusade_manager.app.resolver.controller import ResolverController
from crusade_manager.app.workspace import Change
from crusade_manager.ui.resolver.attack_page import AttackPage
from crusade_manager.ui.resolver.duel_page import DuelPage
from crusade_manager.ui.resolver.grid_page import GridPage
from crusade_manager.ui.shell import History, Screen, Shell
from crusade_manager.ui.widgets.controls import Picker
from crusade_manager.ui.widgets.layouts import column, row, stack
from crusade_manager.ui.widgets.text import label

_GAME = "resolver-game"


class ResolverScreen(Screen):
    """A picker of games above three tabs, all of which show one `ResolverController`."""

    manual = "resolver.md"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        games = self.workspace.editions.games
        self.game = Picker("Game", [(game.id, game.name) for game in games.values()])
        self.game.setMinimumWidth(220)
        self.game.show_value(self.workspace.setting(_GAME, ""))
        self.game.picked.connect(self._choose_game)
        controller = self.controller = ResolverController(self.workspace, str(self.game.value()))
        controller.changed.connect(self._show)
        controller.refused.connect(shell.show_refusal)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Pages")
        self.attack, self.duel = AttackPage(controller), DuelPage(controller)
        self.grid = GridPage(controller, shell.preview)
        self.grid.pair_picked.connect(lambda duel: self.tabs.setCurrentIndex(1 if duel else 0))
        self._pages = self.attack, self.duel, self.grid
        self._stack = stack(*self._pages)
        for title in ("Attack", "Duel", "Match-ups"):
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._show)
        head = row(label("Resolver", "title"), self.game, self.tabs, None, gap=18)
        self.setLayout(column(head, (self._stack, 1), gap=10, margin=12))
        QShortcut(QKeySequence("Ctrl+R"), self, self._roll, autoRepeat=False)
        QShortcut(QKeySequence("Ctrl+T"), self, self._enter_dice, autoRepeat=False)

    def refresh(self, change: Change) -> None:
        if change.touches(LIST, PACK, MINIATURE, CAMPAIGN):
            self.controller.reload()

    def take_keys(self) -> None:
        self.tabs.setFocus()

    def search(self) -> None:
        self._pages[self.tabs.currentIndex()].search()

    def add_new(self) -> None:
        self.controller.clear_dice()
        self._enter_dice()

    def print_out(self) -> None:
        self.tabs.setCurrentIndex(self._pages.index(self.grid))
        self.grid.print_out()

    @property
    def history(self) -> History:
        return self.controller

    def _choose_game(self, game: str) -> None:
        with self.shell.guard():
            self.controller.game = game
            self.controller.reload()
            self.workspace.set_setting(_GAME, game)

    def _show(self) -> None:
        page = self._pages[self.tabs.currentIndex()]
        self._stack.setCurrentWidget(page)
        page.refresh()
        self.shell.show_undo()

    def _roll(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.controller.roll_all()
        self._enter_dice()

    def _enter_dice(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.attack.dice.take_keys()
