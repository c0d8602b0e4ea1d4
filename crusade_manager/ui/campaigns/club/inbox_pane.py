"""One change in the inbox: what was chosen, what follows, and the organiser's ruling."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from crusade_manager.app.campaigns.club.inbox import InboxController
from crusade_manager.app.campaigns.club.inbox_items import InboxItem
from crusade_manager.league.facts import Ruled
from crusade_manager.ui.campaigns.club.my_changes import verdict
from crusade_manager.ui.campaigns.league.dialogs import show_changes
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import TextBox, button, switch_off
from crusade_manager.ui.widgets.layouts import Part, column, frame, refill, row, scrolling
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label

_PHOTO = QSize(260, 260)


class ChangePane(QFrame):
    """Shows a waiting change, with the buttons that settle it, or a ruling."""

    other_wanted = Signal(str)
    """The organiser asks for the change with this id."""

    def __init__(self, shell: Shell, inbox: InboxController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._shell, self._inbox = shell, inbox
        self._item: InboxItem | None = None
        self.title, self.sender_name = label("", "heading", True), label("", "quiet", True)
        self._other = button("", self._show_other)
        self.problem = Notice(self._other)
        self._parts = column(gap=6)
        self._area = scrolling(self._parts)
        self._area.setAccessibleName("What the change does")
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.reason = TextBox("Reason", "Your reason, which the player will read")
        self._another = button("It is another game", shell.guarded(lambda: self._accept(True)))
        self._yes = button("Accept", shell.guarded(self._accept), "check")
        decline = button("Decline", shell.guarded(self._decline), "close")
        self._foot = frame(row((self.reason, 1), decline, self._another, self._yes))
        head = column(self.title, self.sender_name, gap=2)
        self.setLayout(column(head, self.problem, (self._area, 1), self._foot, margin=16))

    def show_item(self, item: InboxItem) -> None:
        if self._item is None or self._item.id != item.id:
            self.reason.clear()
            self._area.verticalScrollBar().setValue(0)
        self._item = item
        self.title.setText(item.title)
        self.sender_name.setText(f"From: {item.sender}")
        first = self._inbox.item(item.comes_after).title if item.comes_after else ""
        wait = f"Settle “{first}” first." if first else ""
        self.problem.show_text(f"{item.problem} {wait}".strip())
        self._other.setText("Go to that one" if first else "Go to the other version")
        self._other.setVisible(bool(first or item.rival))
        refill(self._parts, *self._parts_of(item), None)
        verb = "Accept" if item.fits else "Accept anyway"
        self._yes.setText("Accept this version" if item.disagreement else verb)
        for accept in (self._yes, self._another):
            switch_off(accept, "" if item.can_accept else wait or item.problem)
        self._another.setVisible(bool(item.disagreement or item.twin))
        self._foot.show()

    def show_ruling(self, ruled: Ruled) -> None:
        self._item = None
        side = self._inbox.campaign.state.sides.get(ruled.side)
        self.title.setText(ruled.title)
        self.sender_name.setText(f"From: {side.with_player}" if side else "")
        self.problem.show_text("")
        advice = label("The player reads this in the next copy that you send.", "quiet", True)
        refill(self._parts, label(verdict(ruled), wrap=True), *([advice] if side else []), None)
        self._foot.hide()

    def _parts_of(self, item: InboxItem) -> Iterator[Part]:
        if versions := item.disagreement:
            other = self._inbox.item(item.rival).sender if item.rival else "As it is recorded"
            yield row(
                (_version(f"This version: {item.sender}", versions.this, versions.other), 1),
                (_version(other, versions.other, versions.this), 1),
            )
        elif item.lines:
            yield _text("\n".join(item.lines))
        if jpeg := self._inbox.photo(item.id):
            yield self._photo(jpeg)
        if item.note:
            yield label(item.note, "strong", wrap=True)
        if item.consequences or (item.can_accept and not item.note):
            changes = column(gap=4)
            show_changes(changes, item.consequences)
            yield from (frame(role="rule"), label("IF YOU ACCEPT IT", "caption"), changes)

    def _photo(self, jpeg: bytes) -> QLabel:
        picture, shown, ratio = QPixmap(), label(), self.devicePixelRatio()
        picture.loadFromData(jpeg)
        keep, smooth = (
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        picture = picture.scaled(_PHOTO * ratio, keep, smooth)
        picture.setDevicePixelRatio(ratio)
        shown.setPixmap(picture)
        shown.setAccessibleName("The new photo")
        return shown

    def _show_other(self) -> None:
        assert self._item
        self.other_wanted.emit(self._item.comes_after or self._item.rival)

    def _accept(self, another: bool = False) -> None:
        assert self._item
        title = self._item.title
        self._inbox.accept(self._item.id, self.reason.text(), another)
        self._shell.tell(f"Accepted: {title}")

    def _decline(self) -> None:
        assert self._item
        title = self._item.title
        self.reason.setFocus()
        self._inbox.decline(self._item.id, self.reason.text())
        self._shell.tell(f"Declined: {title}")


def _text(text: str, role: str = "") -> QLabel:
    shown = label(text, role, wrap=True)
    shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return shown


def _version(title: str, lines: Sequence[str], others: Sequence[str]) -> QFrame:
    """One report of a game. The lines that the other report lacks are marked."""
    told = (_text(line) if line in others else _text(f"≠ {line}", "warn") for line in lines)
    return frame(column(label(title, "strong", True), *told, None, gap=4, margin=10), "tile")
