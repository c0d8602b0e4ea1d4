"""An open battle's name, and all that can be done with it as a whole."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from crusade_manager.app.battles import report
from crusade_manager.app.battles.viewpoint import Viewpoint
from crusade_manager.battle.picture import ONLOOKER
from crusade_manager.battle.record import Step
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.battles.casualties import CasualtiesDialog
from crusade_manager.ui.battles.dialogs import BriefingDialog, PlayersDialog
from crusade_manager.ui.menus import add_command
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Command, Picker, TextBox, button, tool_button
from crusade_manager.ui.widgets.layouts import row

_WIDEST_PICKER = 280


class TitleBar(QWidget):
    """The battle's name and commands, with the progress of `work`."""

    viewpoint_changed = Signal()

    def __init__(
        self, shell: Shell, viewpoint: Viewpoint, work: Background, close: Command, export: Command
    ) -> None:
        super().__init__()
        self._shell, self._viewpoint = shell, viewpoint
        controller = self._controller = viewpoint.controller
        self.name = TextBox("Battle name", role="title")
        self.name.editingFinished.connect(self._rename)
        self.seen_by = Picker("Seen by")
        self.seen_by.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self.seen_by.setMaximumWidth(_WIDEST_PICKER)
        self.seen_by.picked.connect(self._choose_viewer)
        self._forecast = button("Forecast…", self._open_forecast, "chart-bell-curve")
        self._finish = button("Auto-resolve", controller.auto_resolve, "fast-forward-outline")
        more = tool_button("dots-vertical", "More")
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = self.menu = QMenu(more)
        more.setMenu(menu)
        self._players = add_command(menu, "&Players and dice…", self.choose_players)
        self._hand_over = add_command(menu, "&Hand over between players", self._toggle_hand_over)
        self._hand_over.setCheckable(True)
        self._campaign = add_command(menu, "Go to its &campaign", self.to_campaign)
        add_command(menu, "C&asualties…", self.show_casualties)
        add_command(menu, "&Export…", export)
        self._back = tool_button("arrow-left", "All battles", close)
        self._return = tool_button("arrow-left", "Back to the campaign", self.to_campaign)
        self._return.clicked.connect(close)
        self._return.hide()
        progress = ProgressStrip(work, "Fighting…")
        briefing = button("Briefing", shell.guarded(self._brief), "script-text-outline")
        printer = button("Report", self.print_out, "printer-outline")
        commands = (self.seen_by, briefing, self._forecast, self._finish, printer, more)
        self.setLayout(row(self._back, self._return, (self.name, 1), progress, *commands, gap=6))

    def lead_back_to_campaign(self) -> None:
        self._back.hide()
        self._return.show()

    def refresh(self) -> None:
        controller, viewpoint, battle = self._controller, self._viewpoint, self._controller.battle
        unfinished = controller.can_go_on
        if not self.name.isModified():
            self.name.show_text(battle.name)
        self._forecast.setVisible(unfinished and not battle.setup.companion)
        self._finish.setVisible(
            unfinished and not battle.setup.companion and bool(controller.people)
        )
        self._players.setVisible(
            unfinished and not (battle.summary.sealed or battle.setup.on_cards)
        )
        self._hand_over.setVisible(unfinished and viewpoint.has_rival_secrets)
        self._hand_over.setChecked(viewpoint.keeps_secrets)
        self._campaign.setVisible(battle.summary.origin is not None)
        views = [self._view_of(viewer) for viewer in viewpoint.choices]
        self.seen_by.show_choices(enumerate(views), viewpoint.chosen)
        self.seen_by.setVisible(bool(views and controller.timeline.secret_sides))

    def print_out(self) -> None:
        """Preview the report, as the present viewer may read it."""
        battle, steps = self._controller.battle, self._controller.timeline.steps
        render = partial(report.print_report, battle, steps, self._viewpoint.viewer())
        self._shell.preview(battle.name, report.LAYOUTS, render)

    def show_casualties(self) -> None:
        """Open the casualties, as the present viewer knows them."""
        battle, steps = self._controller.battle, self._controller.timeline.steps
        CasualtiesDialog(self._shell, battle, steps, self._viewpoint.viewer()).open()

    def choose_players(self) -> None:
        battle, seat = self._controller.battle, self._controller.set_players
        PlayersDialog(self._shell, "Players and dice", battle, seat).open()

    def branch(self, step: Step | None = None) -> None:
        """Ask for the players of a new battle from `step` or, without one, of a rematch."""
        shell, controller, battle = self._shell, self._controller, self._controller.battle

        def start(players: Players) -> None:
            shell.go("battles", controller.branch(step, players).id)

        title = "Play on from here, as a new battle" if step else "Rematch"
        PlayersDialog(shell, title, battle, start).open()

    def to_campaign(self) -> None:
        """Open the battle's campaign, and hand it the result if it has yet to take that."""
        from crusade_manager.ui.campaigns.screen import CampaignsScreen

        battle, recorded = self._controller.battle, self._controller.recorded
        with self._shell.guard():
            if (campaign := self._controller.campaign) is None:
                raise Refusal("its campaign is no longer in the library")
            screen = self._shell.go("campaigns", campaign.id)
            page = screen.page if isinstance(screen, CampaignsScreen) else None
            if page and page.campaign.id == campaign.id and battle.result and not recorded:
                page.battle_finished(battle)

    def _view_of(self, viewer: int | None) -> str:
        if viewer is None:
            return "Every secret shown"
        if viewer == ONLOOKER:
            return "No secret shown"
        return f"Seen by {self._controller.battle.setup.sides[viewer].name}"

    def _choose_viewer(self, number: int) -> None:
        self._viewpoint.chosen = number
        self.viewpoint_changed.emit()

    def _toggle_hand_over(self) -> None:
        self._viewpoint.keeps_secrets = self._hand_over.isChecked()
        self.viewpoint_changed.emit()

    def _rename(self) -> None:
        self.name.setModified(False)
        with self._shell.guard():
            self._controller.rename(self.name.text())
        self.name.show_text(self._controller.battle.name)

    def _brief(self) -> None:
        BriefingDialog(self._shell, self._controller.battle).open()

    def _open_forecast(self) -> None:
        from crusade_manager.ui.battles.forecast.dialog import ForecastDialog

        battle = self._controller.battle
        with self._shell.guard():
            ForecastDialog(self._shell, battle.setup, battle.record, battle.summary.hidden).open()
