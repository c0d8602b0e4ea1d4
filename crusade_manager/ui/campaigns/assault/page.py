"""The page of an open assault: its tabs, its score and the curtain between the two players."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedLayout, QTabBar, QWidget

from crusade_manager.app.battles.store import Battle
from crusade_manager.app.campaigns.assault import AssaultCampaign
from crusade_manager.app.campaigns.assault.controller import AssaultController
from crusade_manager.core.words import points
from crusade_manager.games.asc.assault.facts import Fact
from crusade_manager.games.asc.assault.state import Assault
from crusade_manager.games.asc.entries import MARINES, SIDE_NAMES, TYRANIDS
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.campaigns.assault.battle_tab import BattleTab
from crusade_manager.ui.campaigns.assault.boards_tab import BoardsTab
from crusade_manager.ui.campaigns.assault.dialogs import ask_players
from crusade_manager.ui.campaigns.assault.pointer_guard import PointerGuard
from crusade_manager.ui.campaigns.assault.tab import Tab
from crusade_manager.ui.campaigns.assault.tabs import ForcesTab, JoiningTab, LedgerTab, LogTab
from crusade_manager.ui.campaigns.page import CampaignPage
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, window_shortcut
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS, HAND_OVER_KEYS, key_name
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.text import label, tooltip

_HANDING_OVER = (
    "Hand over to the Tyranid player",
    "The Hive Network is about to be shown. The Space Marine player should look away.",
)
_PEEKING = (
    "Look at the bot's secrets?",
    "You need its side only to set up and mark a battle on the real table.",
)
_TABS: dict[str, type[Tab]] = {
    "Assault": BoardsTab,
    "Forces": ForcesTab,
    "Victory Points": LedgerTab,
    "Log": LogTab,
}


class AssaultPage(CampaignPage[Fact, Assault]):
    """Shows an `AssaultController`. A tab is made when first shown, and drawn only while it is."""

    manual = "assaults.md"

    def __init__(self, shell: Shell, campaign: AssaultCampaign) -> None:
        super().__init__(shell, campaign)
        work = Background(self)
        controller = self.controller = AssaultController(self.workspace, campaign, work)
        controller.changed.connect(self._draw)
        controller.handed_over.connect(self._draw_curtain)
        controller.auto_player.refused.connect(shell.show_refusal)
        work.cancelled.connect(controller.auto_player.pause)
        work.refused.connect(controller.auto_player.give_up)
        self._bot_timer = QTimer(self, singleShot=True)
        self._bot_timer.timeout.connect(self._let_bots_play)
        self.bar = QTabBar(expanding=False)
        self.bar.setAccessibleName("Parts of the assault")
        for title in _TABS:
            self.bar.addTab(title)
        self.bar.currentChanged.connect(lambda: controller.update())
        self._tabs: dict[type[Tab], Tab] = {}
        self._shown = QStackedLayout()
        self.score, self._progress = label(role="strong"), QProgressBar()
        self._progress.setFixedWidth(130)
        self._progress.setAccessibleName("Victory Points towards the Victory Level")
        self.eyes = button("", controller.hand_over, "eye-outline")
        self.eyes.setToolTip(
            tooltip(f"Hand the screen to the other player ({key_name(HAND_OVER_KEYS)})")
        )
        choose = partial(ask_players, self, controller)
        self._players = button("", choose, "account-multiple-outline")
        score = frame(row(self.score, self._progress, margin=7), "card")
        top = row((self.bar, 1), score, self.eyes, self._players, gap=10)
        self._back = button("Back", partial(controller.look_as, MARINES))
        show_secrets = partial(controller.look_as, TYRANIDS)
        reveal = button("Show the Tyranids' side", show_secrets, primary=True)
        for choice in (self._back, reveal):
            choice.setAutoDefault(True)
        self.curtain = EmptyState("eye-off-outline", *_HANDING_OVER, self._back, reveal)
        self._stack = QStackedLayout(self)
        strip = ProgressStrip(work, "The bots are at work")
        self._stack.addWidget(frame(column(top, (self._shown, 1), strip, gap=6)))
        self._stack.addWidget(self.curtain)
        self._guard = PointerGuard(self)
        self._scene: object = None
        window_shortcut(self, HAND_OVER_KEYS, controller.hand_over)
        window_shortcut(self, CONFIRM_KEYS, self._proceed)

    @property
    def tab(self) -> Tab:
        """The tab that should be in view."""
        make = list(_TABS.values())[self.bar.currentIndex()]
        if make is BoardsTab and self.controller.view.assault.clock.stage == "joining":
            make = JoiningTab
        elif make is BoardsTab and self.controller.people_fight:
            make = BattleTab
        if make not in self._tabs:
            self._tabs[make] = make(self.shell, self.controller)
            self._shown.addWidget(self._tabs[make])
        return self._tabs[make]

    def go(self, title: str) -> Tab:
        self.bar.setCurrentIndex(list(_TABS).index(title))
        return self.tab

    def refresh(self) -> None:
        self.controller.update(self.campaign)

    def add_new(self) -> None:
        missing = self.controller.view.assault.missing_sides()
        if missing and isinstance(tab := self.go("Assault"), JoiningTab):
            tab.choose(missing[0])

    def print_out(self) -> None:
        self.tab.print_out()

    def battle_finished(self, battle: Battle) -> None:
        self.controller.take_result(battle)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.controller.leave()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _draw(self) -> None:
        view, delay = self.controller.view, self.controller.auto_player.delay
        level, bots = view.assault.setup.size.victory_level, self.controller.seating.bots
        self.score.setText(f"{points(view.assault.vp)} / {level} VP")
        self._progress.setRange(0, level)
        self._progress.setValue(max(0, min(view.assault.vp, level)))
        shared = view.side == MARINES and self.controller.people_fight and not bots
        self.eyes.setText("Shared page" if shared else f"{SIDE_NAMES[view.side]}' view")
        self._players.setText(("Two players…", "Against the bot…", "Two bots…")[len(bots)])
        self._bot_timer.stop()
        if delay is not None:
            self._bot_timer.start(delay)
        tab, before = self.tab, self._shown.currentWidget()
        had_keys = before is not None and self._has_keys(before)
        self._shown.setCurrentWidget(tab)
        tab.show_view(view)
        self.setFocusProxy(tab.focusProxy() or self.bar)
        # Qt passes the focus of a widget that has been hidden to any other in the window.
        if had_keys and (tab is not before or not self._has_keys(tab)):
            tab.setFocus()
        self._guard_pointer()

    def _guard_pointer(self) -> None:
        """Cover the pointer if the buttons have been replaced by others, or have a new meaning."""
        view, battle = self.controller.view, self.controller.view.assault.battle
        stage = view.assault.clock.stage, battle and (battle.begun, battle.hazards)
        scene = view.side, self.controller.curtained, stage, self.controller.news()
        if self._scene not in (None, scene):
            self._guard.cover_pointer()
        self._scene = scene

    def _has_keys(self, tab: QWidget) -> bool:
        return tab.isAncestorOf(self.window().focusWidget() or self)

    def _draw_curtain(self) -> None:
        if not self.controller.curtained:
            self._stack.setCurrentIndex(0)
            self.setFocus()
            self._guard.raise_()
            return
        title, advice = _PEEKING if TYRANIDS in self.controller.seating.bots else _HANDING_OVER
        self.curtain.title.setText(title)
        self.curtain.advice.setText(advice)
        self._stack.setCurrentWidget(self.curtain)
        # One Enter too many from the Marine player must not show him the secrets.
        self._back.setFocus()
        self._guard_pointer()

    def _proceed(self) -> None:
        if not self.controller.curtained:
            self.tab.proceed()

    def _let_bots_play(self) -> None:
        if self.isVisible():
            self.controller.auto_player.play()
