"""One change in the inbox: what was chosen, what follows, and the organiser's ruling."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from crusade_manager.app.campaigns.club.inbox import InboxController
from crusade_manager.app.campaigns.club.inbox_items import InboxItem
from crusade_manager.core.words import counted
from crusade_manager.league.facts import Ruled
from crusade_manager.league.proposals.effects import Disagreement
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
        shell.toast.keep_within(self._area)
        self.reason = TextBox("Reason", "A reason for the player. Enter declines")
        self.reason.returnPressed.connect(shell.guarded(self._decline))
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
        self._yes.setText(self._verb(item))
        for accept in (self._yes, self._another):
            switch_off(accept, "" if item.can_accept else wait or item.problem)
        self._another.setVisible(bool(item.disagreement or item.twin))
        self._foot.show()

    def _verb(self, item: InboxItem) -> str:
        """The words on the button that accepts, which name all that it does."""
        if item.rival:
            return "Accept this, decline the other"
        if game := self._inbox.game_replaced_by(item):
            return f"Replace game {game}"
        if item.needs:
            return f"Accept with {len(item.needs)} earlier"
        return "Accept" if item.fits else "Accept anyway"

    def show_ruling(self, ruled: Ruled) -> None:
        self._item = None
        side = self._inbox.campaign.state.sides.get(ruled.side)
        self.title.setText(ruled.title)
        self.sender_name.setText(f"From: {side.with_player}" if side else "")
        self.problem.show_text("")
        parts = [label(verdict(ruled), "strong", True), *map(_text, self._inbox.ruled_on(ruled))]
        if side:
            parts.append(label("Any copy sent after this ruling tells the player.", "quiet", True))
        refill(self._parts, *parts, None)
        self._foot.hide()

    def _parts_of(self, item: InboxItem) -> Iterator[Part]:
        if versions := item.disagreement:
            other = self._inbox.item(item.rival).sender if item.rival else "As it is recorded"
            yield from _side_by_side(f"This version: {item.sender}", other, versions)
        elif item.lines:
            yield _text("\n".join(item.lines))
        if jpeg := self._inbox.photo(item.id):
            yield self._photo(jpeg)
        if item.note:
            yield label(item.note, "strong", wrap=True)
        if item.needs:
            titles = "\n".join(each.title for each in self._inbox.items() if each.id in item.needs)
            yield from (frame(role="rule"), label("ACCEPTED WITH IT", "caption"), _text(titles))
        if item.consequences or (item.can_accept and not item.note):
            changes = column(gap=4)
            show_changes(changes, item.consequences)
            yield from (frame(role="rule"), label("IF YOU ACCEPT IT", "caption"), changes)
        if versions and (same := [line for line in versions.this if line in versions.other]):
            caption = label("BOTH VERSIONS SAY", "caption")
            yield from (frame(role="rule"), caption, _text("\n".join(same)))

    def _photo(self, jpeg: bytes) -> QLabel:
        picture, shown, ratio = QPixmap(), label(), self.devicePixelRatio()
        picture.loadFromData(jpeg)
        keep = Qt.AspectRatioMode.KeepAspectRatio
        smooth = Qt.TransformationMode.SmoothTransformation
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
        item, told = self._item, f"Accepted: {self._item.title}"
        if item.needs:
            told += f", with {counted(len(item.needs), 'earlier change')}"
        elif item.rival and not another:
            told += f". Declined the version from {self._inbox.item(item.rival).sender}."
        elif not another and (game := self._inbox.game_replaced_by(item)):
            told += f", in place of game {game}"
        self._inbox.accept(item.id, self.reason.text(), another)
        self._shell.tell(told)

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


def _side_by_side(this: str, other: str, versions: Disagreement) -> Iterator[Part]:
    """Two reports of a game under their titles, with a row for each place where they differ."""
    yield row((label(this, "strong", True), 1), (label(other, "strong", True), 1))
    matcher = SequenceMatcher(None, versions.this, versions.other, autojunk=False)
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        if change != "equal":
            left, right = versions.this[start:end], versions.other[other_start:other_end]
            yield row((_differing(left), 1), (_differing(right), 1))


def _differing(lines: Sequence[str]) -> QFrame:
    told = [_text(f"≠ {line}", "warn") for line in lines] or [_text("Not reported.", "quiet")]
    return frame(column(*told, None, gap=4, margin=6), "tile")
