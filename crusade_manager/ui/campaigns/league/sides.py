"""The Sides tab: a side between games, with its roster in the builder's panes."""

from collections.abc import Collection
from functools import partial
from itertools import islice
from typing import cast

from PySide6.QtCore import QTimer

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.roster_editor import RosterEditor, with_drafts
from crusade_manager.app.campaigns.league.table_rolls import own_tables
from crusade_manager.app.lists.loadouts import loadout_offers
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.words import points
from crusade_manager.league import treasury
from crusade_manager.league.growth_facts import StashItem
from crusade_manager.league.state import League, Side
from crusade_manager.ui.builder.builder import Builder
from crusade_manager.ui.builder.pages import Page
from crusade_manager.ui.campaigns.club.side_list import list_button
from crusade_manager.ui.campaigns.league.adjust import adjust
from crusade_manager.ui.campaigns.league.captives import CaptivesPane
from crusade_manager.ui.campaigns.league.career import CareerPage
from crusade_manager.ui.campaigns.league.dialogs import rename_side
from crusade_manager.ui.campaigns.league.draft_bar import DraftBar, ReviewDialog
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.campaigns.league.table_roll import TableRollDialog
from crusade_manager.ui.campaigns.league.treasury import TreasuryPane
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import (
    Chips,
    Picker,
    button,
    tool_button,
    window_shortcut,
)
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS
from crusade_manager.ui.widgets.layouts import clear, column, frame, row, stack
from crusade_manager.ui.widgets.text import label, show_or_hide

_MOST_SUCCESSORS = 3
_LEAST_BUILDER_HEIGHT = 300
"""Less than it asks for, so that the bars above and below it never stretch the window."""


class SidesTab(Tab):
    """Shows one side's roster, treasury or captives, its draft, and the organiser's commands."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.editor: RosterEditor
        self.picker = Picker("Side")
        self.picker.picked.connect(self.refresh)
        self._shown_side: object = None
        self.views = Chips("Parts of the side")
        self.views.picked.connect(self.refresh)
        self._roll = button("Roll on a table…", shell.guarded(self._open_roll), "dice-6-outline")
        self._retire = button("Retire", shell.guarded(lambda: controller.toggle_retired(self.side)))
        self._hand_over = button("", shell.guarded(lambda: controller.toggle_bot(self.side)))
        self._rename = button("Rename…", lambda: rename_side(self, controller, self.side))
        rule = button("Adjust…", lambda: adjust(self, controller, self.side), "gavel")
        self.locked = label("", "quiet", wrap=True)
        top = row(
            (self.picker, 3),
            (frame(column(None, self.views, None, gap=0)), 4),
            self._roll,
            list_button(shell, controller, lambda: self.side),
            self._rename,
            self._hand_over,
            self._retire,
            rule,
        )
        self.builder = Builder(shell, self._edit, Thumbnails(shell.workspace), for_side=True)
        self.builder.setMinimumHeight(_LEAST_BUILDER_HEIGHT)
        self.builder.unit_pane.shown.connect(self._show_veteran)
        self._page = tool_button("card-account-details-outline", "Open its page", self._open_page)
        self.builder.unit_pane.title_row.insertWidget(1, self._page)
        self.career = CareerPage(self._adjust_figure)
        if controller.campaign.copy:
            for organisers in (self._hand_over, self._retire, rule, self.career.adjust):
                organisers.hide()
        self._stand_in, self._successors = label(wrap=True), row()
        self.succession = frame(row((self._stand_in, 1), self._successors))
        self.treasury = TreasuryPane(self._offer_gear)
        self.captives = CaptivesPane(shell, controller)
        roster = frame(column(self.succession, (self.builder, 1)))
        self._panes = {"roster": roster, "treasury": self.treasury, "captives": self.captives}
        self._stack = stack(*self._panes.values())
        self.draft = DraftBar(self.guard)
        self.draft.details.clicked.connect(self._review)
        window_shortcut(self, CONFIRM_KEYS, self.draft.confirm.click)
        self._body = frame(column(top, self.locked, (self._stack, 1), self.draft))
        self._empty = self.no_sides()
        self.setLayout(column(self._body, self._empty))

    @property
    def side(self) -> Side:
        return self.controller.league.side(cast(int, self.picker.value()))

    def refresh(self) -> None:
        league = self.controller.league
        drafted = [editor.side.id for editor in with_drafts(self.controller)]
        first = None if self._shown_side else self.controller.campaign.own_side
        self.picker.show_choices(((s.id, _title(s, drafted)) for s in league.sides.values()), first)
        self._body.setVisible(bool(league.sides))
        self._empty.setVisible(not league.sides)
        if self.picker.value() != self._shown_side:
            self._shown_side = self.picker.value()
            self.builder.reset()
            # A list that is not laid out yet scrolls to a row that will be in view anyway.
            rows = self.builder.roster.list
            QTimer.singleShot(0, rows, rows.scrollToTop)
        if league.sides:
            self._show_side(self.side)

    def show_part(self, side: int, part: str) -> None:
        """Show a side's "roster", "treasury" or "captives"."""
        self.picker.show_value(side)
        self.refresh()
        if part != self.views.value():
            self.views.show_value(part)
            self.refresh()

    def _show_side(self, side: Side) -> None:
        editor = self.editor = RosterEditor(self.controller, side.id)
        context, views = editor.context, _views(editor.context.league, side)
        self.views.show_choices(views)
        self.views.setVisible(len(views) > 1)
        self._stack.setCurrentWidget(self._panes[self.views.value()])
        reason = rights.cannot_change(self.controller.campaign, side.id)
        show_or_hide(self.locked, reason)
        self.builder.lock(reason)
        self._rename.setVisible(not reason)
        self.treasury.give.setVisible(not reason)
        self._roll.setVisible(bool(own_tables(context)) and not reason)
        self._hand_over.setText("Take it over" if side.bot else "Hand to a bot")
        self._retire.setText("Bring back" if side.retired else "Retire")
        loadouts = loadout_offers(self.shell.workspace, context.edition, editor.army)
        selected = self.builder.key
        self.builder.show_list(context.edition, editor.army, editor.priced, loadouts, editor.stash)
        self._offer_lead(side)
        self.treasury.show_side(context.league.terms.growth_terms, side)
        self.captives.show_side(side)
        self.draft.show_draft(editor)
        if self.builder.key != selected:
            # The draft's bar and the problems take their room from the list only later.
            rows = self.builder.roster.list
            QTimer.singleShot(0, rows, lambda: rows.scrollTo(rows.currentIndex()))

    def _show_veteran(self, unit: Unit) -> None:
        """Add to the selected figure's form its refund, its career and the way to its page."""
        pane, figure = self.builder.unit_pane, self.editor.veteran(unit.key)
        show_or_hide(pane.remark, self.editor.refund_in_words(unit.key))
        self._page.setVisible(figure is not None)
        pane.extra_pages = []
        if figure and unit.career != NO_CAREER:
            pane.extra_pages = [Page("Career", "medal-outline", self.career)]
            self.career.show_figure(self.editor.context.league, figure)

    def _offer_lead(self, side: Side) -> None:
        """Offer the place of a Leader who is gone to the figures that may lead."""
        successors = self.editor.successors
        self.succession.setVisible(bool(successors) and self.controller.campaign.acts_for(side.id))
        clear(self._successors)
        for key, name in islice(successors.items(), _MOST_SUCCESSORS):
            appoint = self.shell.guarded(partial(self.editor.appoint_leader, key))
            self._successors.addWidget(button(f"Let {name} lead", appoint))
        if successors:
            key = side.leader_among([*side.living.values()])
            stand_in = side.figure(key).name if key else "Nobody"
            self._stand_in.setText(f"{stand_in} stands in for {side.figure(side.leader).name}.")

    def _offer_gear(self, item: StashItem, key: int) -> None:
        """Show a figure's form with an item of the stash found, so that Enter takes it."""
        self.views.show_value("roster")
        self.refresh()
        self.builder.choose(key)
        self.builder.unit_pane.pages.open()
        search = self.builder.unit_pane.options.search
        search.setText(item.name)
        search.start_typing()

    def _adjust_figure(self) -> None:
        adjust(self, self.controller, self.side, self.editor.veteran(self.builder.key))

    def _open_page(self) -> None:
        self.controller.figure_wanted.emit(self.side.id, self.builder.key)

    def _review(self) -> None:
        ReviewDialog(self, self.controller, [self.side.id]).open()

    def _open_roll(self) -> None:
        TableRollDialog(self, self.controller, self.side, self.builder.key).open()

    def _edit(self, army: ArmyList, label: str, merge: str = "") -> None:
        with self.guard():
            try:
                self.editor.edit(army, label, merge)
            except Refusal:
                self.refresh()
                raise


def _title(side: Side, drafted: Collection[int]) -> str:
    title = f"{side.with_player}, retired" if side.retired else side.with_player
    return f"{title}, not confirmed" if side.id in drafted else title


def _views(league: League, side: Side) -> list[tuple[str, str]]:
    """The parts of a side that its league uses, each with its title."""
    terms, views = league.terms.growth_terms, [("roster", "Roster")]
    if terms.treasury:
        views.append(("treasury", f"Treasury · {points(side.treasury)}"))
    elif any(counter.for_side for counter in terms.counters):
        views.append(("treasury", "Counters"))
    if captives := len(side.captives) + len(treasury.held_by(league, side)):
        views.append(("captives", f"Captives · {captives}"))
    return views
