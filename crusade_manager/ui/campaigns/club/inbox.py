"""The Inbox tab, where the organiser accepts or declines what the players have sent."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QPlainTextEdit

from crusade_manager.app.campaigns.club import intake
from crusade_manager.app.campaigns.club.inbox import InboxController
from crusade_manager.app.campaigns.club.inbox_items import InboxItem
from crusade_manager.app.campaigns.club.intake import Incoming, Intake
from crusade_manager.app.campaigns.club.losses import first_lines
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import Ruled
from crusade_manager.ui.campaigns.club.inbox_pane import ChangePane
from crusade_manager.ui.campaigns.club.my_changes import ruled_row
from crusade_manager.ui.campaigns.club.send import SendCopyDialog
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import button, switch_off
from crusade_manager.ui.widgets.layouts import card, column, row, stack
from crusade_manager.ui.widgets.messages import EmptyState, Notice
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import announce, label

_FILES = {"Changes and results": "*.changes *.toml *.txt", "All files": "*"}
_ADVICE = (
    "Players recruit and record their games in copies of the league, and send you their changes. "
    "Drop their files anywhere in this window, or paste their text. Result files open here too."
)


class InboxTab(Tab):
    """Lists the changes that wait and those that are settled, beside the chosen one."""

    manual = "club.md"

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.inbox = InboxController(shell.workspace, controller.campaign)
        self._items: dict[object, InboxItem] = {}
        self.list = RowList("Changes", empty="No changes have arrived.")
        self.list.selected.connect(self._show_chosen)
        self._all = button("", shell.guarded(self._accept_all), "check-all", primary=True)
        opener = button("Open files…", self._open_files, "folder-open-outline")
        paste = button("Paste text…", lambda: _PasteDialog(self).open(), "content-paste")
        left = card(row(opener, paste), (self.list, 1), self._all, margin=8)
        left.setFixedWidth(380)
        self.pane = ChangePane(shell, self.inbox)
        self.pane.other_wanted.connect(self.select)
        send = shell.guarded(lambda: SendCopyDialog(shell, controller.campaign).open())
        copy = button("Send a copy…", send, "send-outline", primary=True)
        self._empty = EmptyState("inbox-outline", "Nothing waits", _ADVICE, copy)
        shell.toast.keep_within(self._empty)
        self._views = stack(self._empty, self.pane)
        self.remarks = Notice(button("Dismiss", lambda: self.remarks.show_text("")))
        self.setLayout(column(self.remarks, (row(left, (self._views, 1)), 1)))

    def refresh(self) -> None:
        items, chosen = self.inbox.items(), self.list.current_key()
        was_waiting, self._items = [*self._items], {item.id: item for item in items}
        self.list.show_rows(self._rows(items))
        if chosen not in self._items and (was_waiting != [*self._items] or chosen is None):
            place = was_waiting.index(chosen) if chosen in was_waiting else 0
            self.list.select(items[min(place, len(items) - 1)].id if items else None)
        fitting = sum(item.fits for item in items)
        self._all.setText(
            f"Accept all {fitting} that fit" if fitting > 1 else "Accept all that fit"
        )
        switch_off(self._all, "" if fitting else "No waiting change fits the league as it is.")
        self._all.setVisible(bool(items))
        self._show_chosen()

    def select(self, key: str) -> None:
        self.list.select(key)
        self.list.setFocus()
        self._show_chosen()

    def take_in(self, incoming: Sequence[Incoming]) -> None:
        """Put some files or a paste in the inbox. Why they are refused stays until dismissed."""
        try:
            self.show_intake(intake.take_in(self.inbox, incoming))
        except Refusal as refusal:
            self.remarks.show_text(refusal.sentence)
            announce(self.remarks, refusal.sentence)

    def show_intake(self, taken: Intake) -> None:
        """Say what has come, and show the first of it. Its remarks stay until dismissed."""
        self.remarks.show_text("\n".join(first_lines(taken.remarks, 4)))
        if taken.ids:
            self.select(next((str(k) for k in self._items if k in taken.ids), taken.ids[0]))
        self.shell.tell(taken.in_words)

    def _rows(self, items: Sequence[InboxItem]) -> Iterator[Row]:
        sides = self.controller.league.sides
        settled, senders = [], self.inbox.senders()
        for ruled in self.inbox.history():
            side = sides.get(ruled.side)
            sender = side.with_player if side else senders.get(ruled.proposal)
            verdict = "Accepted" if ruled.accepted else "Declined"
            settled.append(ruled_row(ruled, f"{verdict} · {sender}" if sender else verdict))
        sections = {
            "Ready to accept": [_row(item) for item in items if item.fits],
            "For you to decide": [_row(item) for item in items if not item.fits],
            "Settled": settled,
        }
        for title, rows in sections.items():
            if rows:
                yield from (heading(title, str(len(rows))), *rows)

    def _show_chosen(self) -> None:
        key = self.list.current_key()
        if isinstance(key, Ruled):
            self.pane.show_ruling(key)
        elif key in self._items:
            self.pane.show_item(self._items[key])
        self._views.setCurrentWidget(self._empty if key is None else self.pane)

    def _accept_all(self) -> None:
        told = self.inbox.accept_all().in_words
        if self._items:
            told += f" That leaves {len(self._items)} for you to decide."
        self.shell.tell(told)
        self.list.setFocus()

    def _open_files(self) -> None:
        if paths := dialogs.choose_files(self, "Open changes or results", _FILES):
            self.take_in(intake.read_files(paths))


def _row(item: InboxItem) -> Row:
    detail = f"{item.sender} · {item.outcome}" if item.outcome else item.sender
    if item.fits:
        icon = "sword-cross" if item.proposal.is_game else "account-edit-outline"
        badges = ("Counts once",) if item.proposal.is_game and item.note else ()
        return Row(item.id, item.title, detail, badges=badges, icon=icon, tone="accent")
    badges = ("Reports differ",) if item.disagreement else ()
    return Row(item.id, item.title, detail, badges=badges, icon="alert-outline", tone="warn")


class _PasteDialog(dialogs.CommandDialog):
    """Takes text from a chat for the inbox."""

    def __init__(self, tab: InboxTab) -> None:
        super().__init__(tab, "Paste a player's text", "Put it in the inbox")
        self._tab = tab
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("The text")
        self.text.setPlaceholderText("[CRUSADE …")
        self.text.setTabChangesFocus(True)
        advice = "Paste one message or a whole chat. Only the changes and results in it are read."
        self.set_body(label(advice, "quiet", wrap=True), (self.text, 1))
        self.resize(620, 420)
        self.text.setFocus()

    def run(self) -> None:
        incoming = intake.read_text(self.text.toPlainText())
        self._tab.show_intake(intake.take_in(self._tab.inbox, [incoming]))
