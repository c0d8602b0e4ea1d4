"""The dialogs that close one season and open the next."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.campaigns.club import received
from crusade_manager.app.campaigns.league import seasons
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.lists import MAX_LIMIT
from crusade_manager.core.words import listed
from crusade_manager.league import fixtures, rounds, season
from crusade_manager.league.facts import MAX_ROUNDS, Fixture
from crusade_manager.league.standings import champions
from crusade_manager.ui.campaigns.league.dialogs import named_form
from crusade_manager.ui.campaigns.league.side_ticks import SideTicks
from crusade_manager.ui.widgets.controls import NumberBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label


def _with_inbox(controller: LeagueController, *warnings: str) -> str:
    """Some warnings, after one of any changes that wait in the inbox."""
    inbox = received.waiting_warning(controller.workspace, controller.campaign)
    return " ".join(filter(None, (inbox, *warnings)))


class FinalDialog(CommandDialog):
    """Names the finalists, plans their game and hands it to `then`. Refuses if there is none."""

    def __init__(
        self, parent: QWidget, controller: LeagueController, then: Callable[[Fixture], object]
    ) -> None:
        league = controller.league
        final = season.final_fixture(league)
        super().__init__(parent, rounds.round_title(league, final.round, True), "Plan the final")
        self._controller, self._then = controller, then
        about = (
            f"The top two play for the title, at {league.limit_for(final)} points. The game adds "
            "nothing to the table, and a draw goes to the side that is placed higher."
        )
        self.warning = Notice()
        finalists = label(fixtures.title(league, final), "heading", wrap=True)
        self.set_body(finalists, label(about, wrap=True), self.warning)
        doubts = (*season.unplayed(league), *season.final_ties(league))
        self.warning.show_text(_with_inbox(controller, *doubts))

    def run(self) -> None:
        self._then(seasons.plan_final(self._controller))


class EndSeasonDialog(CommandDialog):
    """Says who would take the title and what is unplayed. Refuses if no game has been played."""

    def __init__(
        self,
        parent: QWidget,
        controller: LeagueController,
        then: Callable[[], object],
        play_final: Callable[[], object],
    ) -> None:
        league = controller.league
        season.end_fact(league)
        super().__init__(parent, f"End season {league.season}", "End the season")
        self._controller, self._then, self._play_final = controller, then, play_final
        names = listed(side.name for side in champions(league)) or "nobody"
        about = (
            "This declares the champion and the awards, and no more games can be played. "
            "You can reopen the season, or start the next with the survivors."
        )
        self.warning = Notice()
        title = label(f"The title goes to {names}.", "heading", wrap=True)
        self.set_body(title, label(about, wrap=True), self.warning)
        self.warning.show_text(_with_inbox(controller, seasons.ending_warning(league)))
        if not (league.final or league.planned_final) and len(league.active) > 1:
            self.buttons.insertWidget(0, button("Play a final first…", self._final_instead))

    def run(self) -> None:
        seasons.end_season(self._controller)
        self._then()

    def _final_instead(self) -> None:
        self.reject()
        self._play_final()


class NextSeasonDialog(CommandDialog):
    """Asks who goes on, and for the limit and the rounds. Until it is set, the limit fits them."""

    def __init__(self, parent: QWidget, controller: LeagueController) -> None:
        league = controller.league
        super().__init__(parent, f"Start season {league.season + 1}", "Start the season")
        self._controller = controller
        self.sides = SideTicks("Who goes on", league.active, self._suggest)
        self.limit = NumberBox("Points limit", 1, MAX_LIMIT)
        self._suggested = self.limit.value()
        self.limit.valueChanged.connect(lambda: self._show_fit())
        self.rounds = NumberBox("Rounds", 0, MAX_ROUNDS)
        self.rounds.setSpecialValueText("No set length")
        self.rounds.show_value(league.terms.rounds)
        self.fit = label("", "quiet", wrap=True)
        self.keep_owners = QCheckBox("Keep the map as it was won, instead of as it was dealt")
        about = (
            "The table starts afresh and the wounded recover. Each side keeps its survivors, and "
            "all that they have gained. A side that does not go on retires. "
            "The new season's dates are set under Terms."
        )
        self.warning = Notice()
        heading = row(label("Who goes on?", "heading"), None, label("Value", "quiet"))
        self.set_body(
            label(about, wrap=True),
            (card(heading, (self.sides, 1)), 1),
            named_form(self.limit, self.rounds),
            self.fit,
            self.keep_owners,
            self.warning,
        )
        self.warning.show_text(_with_inbox(controller))
        self.keep_owners.setVisible(league.on_map)
        self.resize(600, min(470 + 30 * len(league.active), 660))
        self._suggest()

    def run(self) -> None:
        limit, length = self.limit.value(), self.rounds.value()
        seasons.begin_season(
            self._controller, limit, length, self.sides.ticked, self.keep_owners.isChecked()
        )

    def _suggest(self) -> None:
        if self.limit.value() == self._suggested:
            self._suggested = season.suggested_limit(self._controller.league, self.sides.ticked)
            self.limit.show_value(self._suggested)
        self._show_fit()

    def _show_fit(self) -> None:
        league, going_on = self._controller.league, sorted(self.sides.ticked)
        self.fit.setText(seasons.fit_in_words(league, going_on, self.limit.value()))
