"""The My side tab, on which a player's copy opens."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QFrame

from crusade_manager.app.campaigns.club import copies, my_side, outbox
from crusade_manager.app.campaigns.club.my_side import Task
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.words import points
from crusade_manager.league import experience, solo
from crusade_manager.league.facts import Fixture
from crusade_manager.league.rosters import state_in_words
from crusade_manager.league.state import Side
from crusade_manager.ui.campaigns.club.my_changes import MyChangesCard
from crusade_manager.ui.campaigns.club.side_list import list_button
from crusade_manager.ui.campaigns.league.advance import take_advances
from crusade_manager.ui.campaigns.league.map.stake_bar import choose_stake
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, shortcut, switch_off
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import card, column, frame, row, stack
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, label

_TASK_ICONS = {
    "draft": "pencil-outline",
    "advance": "chevron-triple-up",
    "target": "map-marker-radius-outline",
    "spend": "account-plus-outline",
    "captives": "lock-outline",
}


class MySideTab(Tab):
    """Shows the player's roster, next game, tasks and changes, or asks which side is theirs."""

    manual = "club.md"

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._picking = False
        self.changes = MyChangesCard(shell, controller)
        middle = column(self._game_card(), (self._task_card(), 1))
        self._body = frame(row((self._roster_card(), 5), (middle, 4), (self.changes, 4)))
        self._picker = self._side_picker()
        self._stack = stack(self._body, self._picker)
        self.setLayout(column(self._stack))

    def _roster_card(self) -> QFrame:
        controller = self.controller
        self.name, self.standing = ElidedLabel("", "heading"), label("", "quiet", wrap=True)
        self._other = button("Not my side…", self._pick_again)
        self.roster = RowList("My figures", one_click=True, empty="Nobody is left.")
        self.roster.triggered.connect(lambda key: controller.figure_wanted.emit(self.side.id, key))
        recruit = button("Recruit and equip", self._show_part, "account-edit-outline")
        self._treasury = button("Treasury", partial(self._show_part, "treasury"))
        as_list = list_button(self.shell, controller, lambda: self.side)
        foot = row(recruit, self._treasury, None, as_list)
        return card(row((self.name, 1), self._other), self.standing, (self.roster, 1), foot)

    def _game_card(self) -> QFrame:
        controller = self.controller
        self.game, self.about_game = label("", "strong", wrap=True), label(wrap=True)
        muster = button("Get ready", lambda: controller.game_wanted.emit(self._fixture))
        result = self.shell.guarded(lambda: controller.enter_result(self._fixture))
        self._play = frame(row(muster, button("Enter the result", result, "sword-cross"), None))
        return card(label("Next game", "heading"), self.game, self.about_game, self._play)

    def _task_card(self) -> QFrame:
        self.tasks = RowList("Waiting for you", one_click=True, empty="Nothing waits for you.")
        self.tasks.triggered.connect(self.shell.guarded(self._start))
        self.shell.toast.keep_within(self.tasks)
        return card(label("Waiting for you", "heading"), (self.tasks, 1))

    def _side_picker(self) -> QFrame:
        self.sides = RowList("Sides", empty="No side has a player.")
        self.sides.triggered.connect(lambda _: self._pick())
        advice = "This copy is for everybody. You can read all of it, and change your own side."
        self._mine = button("This is my side", self._pick, "check", primary=True)
        self._keep = button("Cancel", self._keep_side)
        asked = card(
            label("Which side is yours?", "title"),
            label(advice, "quiet", wrap=True),
            (self.sides, 1),
            row(None, self._keep, self._mine),
            margin=16,
        )
        asked.setFixedWidth(520)
        shortcut(asked, StandardKey.Cancel, self._keep_side)
        return frame(row(None, asked, None))

    @property
    def side(self) -> Side:
        return self.controller.league.side(self.controller.campaign.own_side)

    @property
    def _fixture(self) -> Fixture:
        return cast(Fixture, solo.next_game_of(self.controller.league, self.side))

    def refresh(self) -> None:
        controller, league = self.controller, self.controller.league
        campaign = controller.campaign
        if self._picking or not campaign.own_side:
            self._show_sides()
            return
        side = self.side
        self._stack.setCurrentWidget(self._body)
        self.name.setText(side.with_player)
        self.standing.setText(my_side.standing_in_words(league, side))
        self._other.setVisible(bool(campaign.copy and campaign.copy.for_everybody))
        self._treasury.setText(f"Treasury · {points(side.treasury)}")
        self._treasury.setVisible(league.terms.growth_terms.treasury)
        self.roster.show_rows(self._figure_rows(side))
        game = solo.next_game_of(league, side)
        title, about = my_side.game_in_words(controller.context, side, game)
        self.game.setText(title)
        self.about_game.setText(about)
        self._play.setVisible(game is not None)
        self.tasks.show_rows(
            Row(task, task.text, icon=_TASK_ICONS[task.kind], tone="accent")
            for task in my_side.tasks(controller, side)
        )
        waiting = outbox.waiting(controller.workspace, campaign)
        switch_off(self._other, copies.cannot_pick_again(campaign, waiting))
        self.changes.show_changes(waiting, my_side.answers(campaign, side))

    def _figure_rows(self, side: Side) -> Iterator[Row]:
        league, photos = self.controller.league, Thumbnails(self.shell.workspace)
        unaccepted = my_side.unaccepted_figures(self.controller.campaign, side)
        for key, figure in side.living.items():
            is_fit = figure.status == "ready"
            marks = {
                "Not yet accepted": key in unaccepted,
                "Advance": experience.advances_due(league, figure) > 0,
            }
            yield Row(
                key,
                figure.name,
                figure.enlisted.type_name if is_fit else state_in_words(league, side, figure),
                str(figure.points),
                badges=tuple(mark for mark, holds in marks.items() if holds),
                detail_tone="quiet" if is_fit else "warn",
                photo=photos.of_unit(figure.enlisted.unit),
            )

    def _start(self, task: Task) -> None:
        if task.kind == "advance":
            take_advances(self, self.controller)
        elif task.kind == "target":
            choose_stake(self.shell, self.controller, self._fixture)
        else:
            self._show_part("captives" if task.kind == "captives" else "roster")

    def _show_part(self, part: str = "roster") -> None:
        self.controller.side_wanted.emit(self.side.id, part)

    def _show_sides(self) -> None:
        sides = copies.players_sides(self.controller.league)
        self.sides.show_rows(Row(s.id, s.name, s.player, icon="account-outline") for s in sides)
        self.sides.select_first_if_none()
        self._mine.setEnabled(bool(sides))
        self._keep.setVisible(self._picking)
        self._stack.setCurrentWidget(self._picker)

    def _pick_again(self) -> None:
        self._picking = True
        self._show_sides()
        self.sides.select(self.side.id)
        self.sides.setFocus()

    def _keep_side(self) -> None:
        if self._picking:
            self._picking = False
            self.refresh()
            self._other.setFocus()

    def _pick(self) -> None:
        old, side = self.controller.campaign, cast(int, self.sides.current_key())
        with self.guard():
            # The screen makes the page anew for another side.
            if copies.pick_side(self.shell.workspace, old, side) is old:
                self._keep_side()
