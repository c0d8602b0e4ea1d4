"""The dialogs that send: the organiser's copy for a player, and a player's changes."""

from typing import cast

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from crusade_manager.app.campaigns import transfer
from crusade_manager.app.campaigns.club import copies, outbox, received, sending
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.league.roster_editor import with_drafts
from crusade_manager.core.words import counted
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import card
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label


def waiting_row(change: outbox.Waiting) -> Row:
    """One of a player's changes, with how far it has come."""
    key, title = change.proposal.id, change.title
    if change.problem:
        detail = f"No longer fits. {change.problem}"
        return Row(key, title, detail, icon="alert-outline", tone="warn", detail_tone="warn")
    if change.missed:
        return Row(key, title, "Send it again", icon="send-outline", tone="accent")
    if change.sent:
        return Row(key, title, "Sent, and not yet accepted", icon="clock-outline")
    return Row(key, title, "Not sent yet", icon="pencil-outline", tone="accent")


class SendCopyDialog(dialogs.CommandDialog):
    """Asks whom a copy is for, and where to save it."""

    manual = "club.md"

    def __init__(self, shell: Shell, campaign: LeagueCampaign) -> None:
        super().__init__(shell, "Send a copy", "Save the copy…")
        self._shell, self._campaign = shell, campaign
        everybody = Row(0, "Everybody", "Each player picks a side", icon="account-group-outline")
        sides = (
            Row(side.id, side.name, side.player, icon="account-outline")
            for side in copies.players_sides(campaign.state)
        )
        self.list = RowList("Who the copy is for")
        self.list.setMinimumHeight(240)
        self.list.show_rows((everybody, *sides))
        self.list.select(0)
        self.list.triggered.connect(lambda _: self.accept())
        advice = (
            "Pass the file on by chat, mail or memory stick. A player imports it, and sends "
            "changes back for your inbox. A newer copy updates the player's, with your answers."
        )
        unsettled = Notice()
        self.set_body(label(advice, "quiet", wrap=True), (card(self.list, margin=6), 1), unsettled)
        if waiting := len(received.waiting(shell.workspace, campaign)):
            unsettled.show_text(f"It will lack the {counted(waiting, 'change')} in your inbox.")

    def accept(self) -> None:
        campaign, side = self._campaign, cast(int, self.list.current_key())
        whom = campaign.state.side(side).name if side else "everybody"
        name, kinds = f"{campaign.name} for {whom}", {"Campaign": f"*{transfer.SUFFIX}"}
        if path := dialogs.choose_target(self, "Save the copy", name, kinds):
            with self.guard():
                copies.export_copy(self._shell.workspace, campaign, path, side)
                self._shell.tell(f"Saved {path.name}, a copy for {whom}.")
                self.close()


class SendChangesDialog(dialogs.CommandDialog):
    """Lists a player's changes, to save as a file or to copy as text."""

    manual = "club.md"

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, "Send my changes", "Save a file…")
        self._shell, self._controller = shell, controller
        self.list = RowList("Changes", empty="No change waits. The organiser will be told that.")
        self.list.setMinimumHeight(240)
        waiting = outbox.waiting(shell.workspace, controller.campaign)
        self.list.show_rows(replace(waiting_row(each), note=True) for each in waiting)
        self.buttons.insertWidget(2, button("Copy as text", self._copy, "content-copy"))
        advice = (
            "Give the organiser the file, or paste the text into a chat. Only the file carries "
            "photos. It does no harm to send a change twice."
        )
        self.drafts = Notice()
        changes = (card(self.list, margin=6), 1)
        self.set_body(label(advice, "quiet", wrap=True), changes, self.drafts)
        self.setMinimumWidth(560)
        self.confirm.setFocus()
        if with_drafts(controller):
            self.drafts.show_text("Your roster has a draft. It is not sent until you confirm it.")

    def accept(self) -> None:
        campaign = self._controller.campaign
        side = campaign.state.sides.get(campaign.own_side)
        name = f"{campaign.name} from {side.name if side else 'a player'}"
        kinds = {"A player's changes": f"*{sending.SUFFIX}"}
        if path := dialogs.choose_target(self, "Save my changes", name, kinds):
            with self.guard():
                sent = sending.send_file(self._shell.workspace, campaign, path)
                self._finish(sent, f"Saved {path.name}, with {_held(sent)}, for the organiser.")

    def _copy(self) -> None:
        with self.guard():
            sent = sending.send_text(self._shell.workspace, self._controller.campaign)
            QGuiApplication.clipboard().setText(sent.text)
            self._finish(sent, f"Copied {_held(sent)}. Paste all of the text to the organiser.")

    def _finish(self, sent: sending.Sent, message: str) -> None:
        if sent.photos_left_out:
            message += f" Save a file to send {counted(sent.photos_left_out, 'photo')} too."
        self._shell.tell(message)
        self.close()


def _held(sent: sending.Sent) -> str:
    changes = counted(len(sent.titles), "change")
    return f"{changes} and {sent.withdrawn} taken back" if sent.withdrawn else changes
