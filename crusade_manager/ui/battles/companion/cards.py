"""Every side's figures as cards, each with a button for each of its marks."""

from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QPushButton, QWidget

from crusade_manager.app.battles.companion import CompanionController
from crusade_manager.battle.companion.cards import Card, Figure, Mark
from crusade_manager.battle.companion.state import Position
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.ui.battles.forces import SideLabel
from crusade_manager.ui.theme import colour, font
from crusade_manager.ui.widgets.controls import Command, button, shortcut
from crusade_manager.ui.widgets.keys import StandardKey, is_press_of
from crusade_manager.ui.widgets.layouts import FlowLayout, clear, column, frame, row
from crusade_manager.ui.widgets.text import label, menu_text, set_role, tooltip

_COLUMNS = 3
_NAME_LINE, _STATS_LINE = 20, 15
_BETWEEN = " · "
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_END, _MIDDLE = Qt.TextElideMode.ElideRight, Qt.TextElideMode.ElideMiddle


class _NameButton(QAbstractButton):
    """A figure's name, with its gear, its stats and a note. A click picks the figure."""

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card, self._note, self._out = card, "", False
        self.setAccessibleName(card.name)
        self.setToolTip(tooltip(f"{card.name}\n{card.about}"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(_NAME_LINE + _STATS_LINE)
        self.setProperty("repeats", False)

    def show_state(self, note: str, out: bool) -> None:
        self._note, self._out = note, out
        self.setAccessibleDescription(note)
        self.update()

    def fitted_stats(self) -> tuple[str, QFont]:
        """The stats in the largest type that holds them. If none does, the last are left out."""
        values = self._card.stats.split(_BETWEEN)
        for count in range(len(values), 0, -1):
            text = _BETWEEN.join(values[:count])
            for face in (font(12), font(11)):
                if QFontMetrics(face).horizontalAdvance(text) <= self.width() - 6:
                    return text, face
        return values[0], font(11)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRect(4, 1, self.width() - 7, _NAME_LINE)
        card, name = self._card, QFont(font(14, QFont.Weight.Medium))
        name.setStrikeOut(self._out)
        parts = (
            (self._note, font(11, QFont.Weight.Bold), colour("accent"), _RIGHT, _END),
            (self._card.name, name, colour("quiet" if self._out else "text"), _LEFT, _MIDDLE),
            (card.detail, font(11), colour("quiet"), _LEFT, _END),
        )
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colour("accent"), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 5, 5)
            stats, face = self.fitted_stats()
            painter.setFont(face)
            painter.setPen(colour("quiet" if self._out else "text"))
            painter.drawText(QRect(4, _NAME_LINE - 2, room.width(), _STATS_LINE), _LEFT, stats)
            for text, face, ink, side, cut in parts:
                painter.setFont(face)
                painter.setPen(ink)
                metrics = painter.fontMetrics()
                shown = metrics.elidedText(text, cut, room.width()) if room.width() > 30 else ""
                painter.drawText(room, side, shown)
                taken = metrics.horizontalAdvance(shown) + 7 if shown else 0
                room.adjust(taken if side == _LEFT else 0, 0, 0 if side == _LEFT else -taken, 0)


class _MarkButton(QPushButton):
    """A tick, or a count that a click raises. A right click or Delete takes one off."""

    def __init__(self, card: Card, mark: Mark, controller: CompanionController) -> None:
        super().__init__()
        self.mark, self._count = mark, 0
        self._give = partial(controller.mark, card.id, mark.key)
        self.setProperty("role", "mark")
        self.setProperty("harms", mark.harms)
        self.setProperty("repeats", bool(mark.noun))
        self.setCheckable(True)
        self.setMinimumWidth(30)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(f"{card.name}: {mark.label}")
        if mark.noun:
            told = f"A click marks one {mark.noun}. A right click takes it off. {mark.help}"
            self.setToolTip(tooltip(told.strip()))
        self.clicked.connect(lambda: self._give(bool(mark.noun) or not self._count))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # On a Mac, a shortcut for this would clash with the one that takes back a die.
        if not is_press_of(StandardKey.Delete, event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._give(False)

    def show_count(self, count: int) -> None:
        mark, self._count = self.mark, count
        self.setChecked(count > 0)
        self.setText(menu_text(f"{mark.label} {count}/{mark.most}" if mark.noun else mark.label))

    def nextCheckState(self) -> None:
        """Only `show_count` ticks it, since the click may be refused."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._give(False)


class FigureCard(QFrame):
    """One figure. Tab stops at its name, and Left and Right go along its marks."""

    def __init__(self, card: Card, controller: CompanionController) -> None:
        super().__init__()
        self.name = _NameButton(card)
        self.name.clicked.connect(lambda: controller.pick(card.id))
        self.marks = [_MarkButton(card, mark, controller) for mark in card.marks]
        marks = row(*self.marks, gap=3)
        self.setLayout(column(self.name, marks, gap=0, margin=2))
        self.setProperty("role", "card")
        for key, step in (("Left", -1), ("Right", 1)):
            shortcut(self, key, partial(self._move_focus, step), repeats=True)

    def show_figure(self, figure: Figure, part: str, cover: str) -> None:
        """Show its marks, its `cover`, and its `part` in the attack that is picked."""
        self.name.show_state(" · ".join(filter(None, (cover, part))), figure.out)
        for each in self.marks:
            each.show_count(figure.count(each.mark.key))
        set_role(self, "picked" if part else "spent" if figure.out else "card")

    def _move_focus(self, step: int) -> None:
        stops: list[QWidget] = [self.name, *self.marks]
        place = next((n for n, stop in enumerate(stops) if stop.hasFocus()), 0)
        stops[(place + step) % len(stops)].setFocus()


class SideCards(QWidget):
    """One side's heading and cards, and a button for each group that has yet to come in."""

    brought_in = Signal(QWidget)
    """With the first of the new cards."""

    def __init__(self, side: int, controller: CompanionController) -> None:
        super().__init__()
        self._side, self._controller = side, controller
        self.cards: dict[int, FigureCard] = {}
        self._groups: list[str] = []
        setup, title = controller.battle.setup, SideLabel("heading")
        name = "Neutral forces" if side == NEUTRAL else setup.sides[side].name
        title.show_side(side, name)
        self.tally = label(role="quiet")
        self.moved = _flat("All moved", partial(controller.all_moved, side))
        self.moved.setAccessibleName(f"All moved: {name}")
        self._secret = side in controller.battle.summary.hidden
        self._peek = _flat("Reveal…", self._show_groups)
        self._peek.setCheckable(True)
        self._peek.setToolTip(
            tooltip("Shows what has yet to be revealed. Others should look away.")
        )
        self._grid, self._waiting = QGridLayout(), FlowLayout(4)
        self._grid.setSpacing(4)
        for number in range(_COLUMNS):
            self._grid.setColumnStretch(number, 1)
        self._waiting_box = frame(self._waiting)
        heading = row(title, self.tally, None, self._peek, self.moved)
        self.setLayout(column(heading, self._grid, self._waiting_box, gap=3))

    def show_position(self, position: Position) -> None:
        controller = self._controller
        figures = [figure for figure in position.figures if figure.card.side == self._side]
        if [figure.id for figure in figures] != list(self.cards):
            clear(self._grid)
            self.cards = {figure.id: FigureCard(figure.card, controller) for figure in figures}
            for number, card in enumerate(self.cards.values()):
                self._grid.addWidget(card, *divmod(number, _COLUMNS))
        picked = ((controller.target, "Target"), (controller.attacker, "Picked"))
        parts = {figure.id: part for figure, part in picked if figure}
        for figure in figures:
            cover = position.cover_of(figure)
            self.cards[figure.id].show_figure(figure, parts.get(figure.id, ""), cover)
        left = sum(not figure.out for figure in figures)
        self.tally.setText(f"{left} of {len(figures)} left" if figures else "")
        self.moved.setEnabled(bool(position.yet_to_move(self._side)))
        if (groups := position.waiting_groups(self._side)) != self._groups:
            self._groups = groups
            self._peek.setChecked(False)
            clear(self._waiting)
            for group in groups:
                text = position.companion.group_label(group)
                self._waiting.addWidget(button(text, partial(self._bring_in, group)))
        self._show_groups()

    def rows(self) -> list[list[FigureCard]]:
        """The cards as they are laid out."""
        cards = list(self.cards.values())
        return [cards[start : start + _COLUMNS] for start in range(0, len(cards), _COLUMNS)]

    def _bring_in(self, group: str) -> None:
        """Bring in a group, whose first card takes the focus from the button that goes."""
        before = {*self.cards}
        self._controller.bring_in(group)
        if new := [card for key, card in self.cards.items() if key not in before]:
            new[0].show()
            new[0].name.setFocus()
            self.brought_in.emit(new[0])

    def put_away(self) -> None:
        """Hide the groups that are this side's secret."""
        self._peek.setChecked(False)
        self._show_groups()

    def _show_groups(self) -> None:
        self._peek.setVisible(self._secret)
        self._waiting_box.setVisible(
            bool(self._groups) and (self._peek.isChecked() or not self._secret)
        )


def _flat(text: str, command: Command) -> QPushButton:
    widget = button(text, command)
    widget.setProperty("role", "flat")
    return widget
