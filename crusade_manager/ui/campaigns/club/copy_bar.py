"""The strip under the tabs of a player's copy, in place of the organiser's season bar."""

from PySide6.QtWidgets import QFrame

from crusade_manager.app.campaigns.club import my_side, outbox, rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league import rounds
from crusade_manager.ui.campaigns.club.send import SendChangesDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, make_primary, switch_off
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import ElidedLabel, label


class CopyBar(QFrame):
    """Says where the season stands and what is not yet accepted, with the button that sends it."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self.title, self.advice = label("", "strong"), ElidedLabel("", "quiet")
        send = shell.guarded(lambda: SendChangesDialog(shell, controller).open())
        self._send = button("Send my changes…", send, "send-outline")
        icon = IconLabel("calendar-blank-outline", "accent")
        layout = row(icon, self.title, (self.advice, 1), self._send)
        layout.setContentsMargins(10, 3, 3, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        workspace, campaign = self._controller.workspace, self._controller.campaign
        waiting = outbox.waiting(workspace, campaign)
        taken_back = len(outbox.outbox_of(workspace, campaign.id).newly_withdrawn(waiting))
        self.title.setText(rounds.next_step(campaign.state).title)
        self.advice.setText(my_side.waiting_in_words(waiting, taken_back))
        is_due = bool(taken_back) or any(not each.sent for each in waiting)
        make_primary(self._send, "send-outline", is_due)
        switch_off(self._send, "" if waiting or taken_back else rights.cannot_play(campaign))
