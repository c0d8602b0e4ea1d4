"""An open league."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtWidgets import QStackedLayout, QTabBar

from crusade_manager.app.battles.store import Battle
from crusade_manager.app.campaigns.club import intake, received, rights
from crusade_manager.app.campaigns.league import printouts
from crusade_manager.app.campaigns.league.advance_queues import BetweenGames
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.games import has_battles
from crusade_manager.league import conquest, rounds, solo
from crusade_manager.league.facts import Fact, Fixture
from crusade_manager.league.state import League
from crusade_manager.ui.campaigns.club.copy_bar import CopyBar
from crusade_manager.ui.campaigns.club.inbox import InboxTab
from crusade_manager.ui.campaigns.club.my_side import MySideTab
from crusade_manager.ui.campaigns.league.advance import take_advances
from crusade_manager.ui.campaigns.league.chronicle import ChronicleTab
from crusade_manager.ui.campaigns.league.dialogs import SidesDialog, add_side
from crusade_manager.ui.campaigns.league.draft_bar import UnconfirmedNotice
from crusade_manager.ui.campaigns.league.figures import FiguresTab, RecordsTab
from crusade_manager.ui.campaigns.league.games import GamesTab
from crusade_manager.ui.campaigns.league.go_to_battle import fight
from crusade_manager.ui.campaigns.league.map.tab import MapTab
from crusade_manager.ui.campaigns.league.post_game import PostGamePage
from crusade_manager.ui.campaigns.league.season_bar import SeasonBar
from crusade_manager.ui.campaigns.league.sides import SidesTab
from crusade_manager.ui.campaigns.league.standings import StandingsTab
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.campaigns.league.terms import TermsTab
from crusade_manager.ui.campaigns.page import CampaignPage
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, make_primary, switch_off
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.text import label

_TABS: dict[str, type[Tab]] = {
    "My side": MySideTab,
    "Standings": StandingsTab,
    "Games": GamesTab,
    "Map": MapTab,
    "Sides": SidesTab,
    "Figures": FiguresTab,
    "Records": RecordsTab,
    "Chronicle": ChronicleTab,
    "Terms": TermsTab,
    "Inbox": InboxTab,
}


class LeaguePage(CampaignPage[Fact, League]):
    """A league's tabs or, while a result is being entered, the post-game page.

    Each tab is made when it is first shown, and only the one in view is refreshed.
    """

    can_share = True

    def __init__(self, shell: Shell, campaign: LeagueCampaign) -> None:
        super().__init__(shell, campaign)
        self.controller = LeagueController(shell.workspace, campaign)
        self.controller.result_changed.connect(self._show_post_game)
        self.controller.figure_wanted.connect(self._show_figure)
        self.controller.side_wanted.connect(self._show_side)
        self.controller.game_wanted.connect(self._show_game)
        self.controller.told.connect(shell.tell)
        self.controller.refused.connect(shell.show_refusal)
        self.post_game: PostGamePage | None = None
        self.bar = QTabBar()
        self.bar.setAccessibleName("Parts of the league")
        self.bar.setExpanding(False)
        lacks = "Inbox" if campaign.copy else "My side"
        self._titles = [title for title in _TABS if title != lacks]
        for title in self._titles:
            self.bar.addTab(title)
        self.badge = label("", "badge")
        self.bar.currentChanged.connect(self._show_tab)
        self._tabs: dict[str, Tab] = {}
        self._shown = QStackedLayout()
        self._record = button("Record a game…", self.add_new, "sword-cross", primary=True)
        self._join = button("Add a side…", partial(add_side, shell, self.controller), "plus")
        self._advances = button("", shell.guarded(self._take_advances), "chevron-triple-up")
        show_champion = partial(self.go, "Standings")
        self.season_bar = SeasonBar(
            shell,
            self.controller,
            self._show_game,
            show_champion,
            self._show_side,
            self._show_stake,
        )
        self._stack = QStackedLayout()
        self.unconfirmed = UnconfirmedNotice(self.controller)
        self.controller.roster_drafts.changed.connect(self._show_drafts)
        self.setLayout(column((self._stack, 1), self.unconfirmed))
        top = row((self.bar, 1), self._advances, self._join, self._record)
        self.copy_bar = CopyBar(shell, self.controller)
        bars = (self.season_bar, self.copy_bar)
        self._stack.addWidget(frame(column(top, *bars, (self._shown, 1))))
        for organisers in (self.season_bar, self._join):
            organisers.setHidden(campaign.copy is not None)
        self.copy_bar.setHidden(campaign.copy is None)
        self.setFocusProxy(self.bar)

    @property
    def tab(self) -> Tab:
        """The tab in view."""
        title = self.bar.tabText(self.bar.currentIndex())
        if title not in self._tabs:
            self._tabs[title] = _TABS[title](self.shell, self.controller)
            self._shown.addWidget(self._tabs[title])
        return self._tabs[title]

    def go(self, title: str) -> Tab:
        """Show the tab with this title, and return it."""
        self.bar.setCurrentIndex(self._titles.index(title))
        return self.tab

    def refresh(self) -> None:
        self.controller.refresh(self.campaign)
        league = self.controller.league
        switch_off(self._record, rounds.cannot_play(league) or rights.cannot_play(self.campaign))
        switch_off(self._join, rounds.cannot_play(league) if league.ended else "")
        make_primary(
            self._record, "sword-cross", not (self.campaign.copy or solo.lone_person(league))
        )
        self.bar.setTabVisible(self._titles.index("Map"), league.terms.growth_terms.conquest)
        waiting = len(BetweenGames(self.controller).advances())
        self._advances.setText(f"{waiting} to advance…")
        self._advances.setVisible(waiting > 0 and not solo.lone_person(league))
        if self.campaign.copy:
            self.copy_bar.refresh()
        else:
            self.season_bar.refresh()
            self._show_badge()
        self._show_tab()

    def _show_badge(self) -> None:
        """Put the number of waiting changes on the Inbox tab, which a solo campaign lacks."""
        place, right = self._titles.index("Inbox"), QTabBar.ButtonPosition.RightSide
        waiting = len(received.waiting(self.workspace, self.campaign))
        self.badge.setText(str(waiting))
        self.badge.adjustSize()
        self.bar.setTabButton(place, right, None)  # Or the tab would keep the badge's old width.
        if waiting:
            self.bar.setTabButton(place, right, self.badge)
        self.bar.setAccessibleTabName(place, f"Inbox, {waiting} waiting" if waiting else "Inbox")
        is_wanted = bool(waiting) or "Inbox" in self._tabs
        self.bar.setTabVisible(place, is_wanted or not solo.lone_person(self.controller.league))

    def take_in(self, incoming: Sequence[intake.Incoming]) -> None:
        """Put players' changes and results in the inbox, and show it."""
        if self.campaign.copy:
            intake.open_as_result(self.controller, incoming)
            return
        self.bar.setTabVisible(self._titles.index("Inbox"), True)
        cast(InboxTab, self.go("Inbox")).take_in(incoming)

    def undo_labels(self) -> tuple[str, str]:
        return self.controller.undo_labels()

    def undo(self) -> None:
        self.controller.undo()

    def redo(self) -> None:
        self.controller.redo()

    def add_new(self) -> None:
        """Ask for the sides of a game to record or, until two have joined, for a side."""
        shell, controller = self.shell, self.controller
        if controller.league.ended:
            shell.tell(rounds.cannot_play(controller.league))
        elif self.campaign.copy and not self._record.isEnabled():
            shell.tell(rounds.cannot_play(controller.league) or rights.cannot_play(self.campaign))
        elif len(controller.league.active) < 2:
            add_side(shell, controller)
        elif self.post_game is None:
            record = controller.enter_result_between
            dialog = SidesDialog(self, controller.league, "Record a game", "Continue", record)
            if own := self.campaign.own_side:
                dialog.sides.show_value(dialog.sides.value or (str(own),))
            if has_battles(self.campaign.game.id):
                dialog.offer("Fight it in the app…", self._fight_between)
            dialog.open()

    def battle_finished(self, battle: Battle) -> None:
        with self.shell.guard():
            self.controller.battle_finished(battle)

    def print_out(self) -> None:
        def render(season: str, paper: Paper) -> Printed:
            return printouts.print_report(self.workspace, self.campaign, paper, int(season))

        latest_first = range(self.controller.league.season, 0, -1)
        self.shell.preview(
            self.campaign.name, {str(n): f"Season {n}" for n in latest_first}, render
        )

    def share(self) -> None:
        from crusade_manager.ui.campaigns.league.share import LeagueShareDialog

        tab = self.tab
        if isinstance(tab, GamesTab):
            LeagueShareDialog(self.shell, self.campaign, "pairings", tab.chosen_round).open()
        else:
            LeagueShareDialog(self.shell, self.campaign).open()

    def _fight_between(self, sides: tuple[int, ...]) -> None:
        fixture = self.controller.league.fixture_between(sides) or self.controller.plan(sides)
        fight(self.shell, self.controller, fixture)

    def _take_advances(self) -> None:
        take_advances(self, self.controller)

    def _show_figure(self, side: int, key: int) -> None:
        cast(FiguresTab, self.go("Figures")).show_figure(side, key)

    def _show_side(self, side: int, part: str = "roster") -> None:
        cast(SidesTab, self.go("Sides")).show_part(side, part)

    def _show_game(self, fixture: Fixture) -> None:
        games = cast(GamesTab, self.go("Games"))
        games.select(fixture)
        games.list.setFocus()

    def _show_stake(self, fixture: Fixture) -> None:
        """Show a planned game on the map or, if nothing is at stake there, among the games."""
        self._show_game(fixture)
        if conquest.stake_of(self.controller.league, fixture).attacker:
            self.go("Map")

    def _show_tab(self) -> None:
        with self.shell.guard():
            alone = solo.lone_person(self.controller.league) and isinstance(self.tab, GamesTab)
            self.manual = "solo.md" if alone else self.tab.manual
            self._shown.setCurrentWidget(self.tab)
            self.tab.refresh()
        self._warn_of_drafts()

    def _show_drafts(self, side: int) -> None:
        if isinstance(self.tab, SidesTab):
            self.tab.picker.show_value(side)
        self._show_tab()
        self.shell.show_undo()

    def _warn_of_drafts(self) -> None:
        """Warn of unconfirmed changes everywhere but on the Sides tab, which has its own bar."""
        with self.shell.guard():
            self.unconfirmed.refresh(bool(self.post_game) or not isinstance(self.tab, SidesTab))

    def _show_post_game(self) -> None:
        """Open, refresh or close the post-game page, to match the controller's open result."""
        old, result = self.post_game, self.controller.post_game
        if old and old.controller is result:
            old.refresh()
        else:
            if old:
                self._stack.removeWidget(old)
                old.hide()
                old.deleteLater()
            self.post_game = PostGamePage(self.shell, self.controller, result) if result else None
            if self.post_game:
                self._stack.setCurrentIndex(self._stack.addWidget(self.post_game))
            self.setFocusProxy(self.post_game or self.bar)
            self.setFocus()
            self.season_bar.offer_next_step()
            self._warn_of_drafts()
        self.shell.show_undo()
