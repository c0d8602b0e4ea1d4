"""The menu of a side that is to give an order, and the odds of the one that it has in mind."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from crusade_manager.app.battles import board_clicks, draft_hints
from crusade_manager.app.battles.command_choice import needs_input
from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.battle.orders import Command
from crusade_manager.core.fields import Field
from crusade_manager.core.situations import percent
from crusade_manager.core.words import capital
from crusade_manager.ui.battles.forces import PieceCard, tip_of, title_of
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.repeats import DoublePress
from crusade_manager.ui.widgets.bars import Bar, BarChart
from crusade_manager.ui.widgets.controls import button, shortcut, tool_button, window_shortcut
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.keys import StandardKey, key_name
from crusade_manager.ui.widgets.layouts import clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.row_painting import lines_for
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import (
    announce,
    label,
    menu_text,
    set_role,
    show_or_hide,
    tooltip,
)

_ROW_MARGINS = 84


class OrdersPane(QWidget):
    """Shows an `OrderDraft`. A `wide` one has three columns, for a battle without a board."""

    def __init__(self, draft: OrderDraft, wide: bool, photos: Thumbnails) -> None:
        super().__init__()
        self._draft, self._wide, self._photos = draft, wide, photos
        self._listed: list[Command] = []
        self._fields: tuple[Field, ...] = ()
        self.form: FieldForm | None = None
        self.prompt = label(role="strong", wrap=True)
        self.reminders = Notice()
        self._steppers = (
            tool_button(
                "chevron-left",
                f"Previous figure ({key_name('Shift+F')})",
                lambda: draft.pick_next(-1),
                repeats=True,
            ),
            tool_button("chevron-right", "Next figure (F)", draft.pick_next, repeats=True),
        )
        about = label(role="quiet", wrap=True)
        about.setContentsMargins(0, 6, 0, 0)
        self.card = PieceCard(photos, *self._steppers, about=about)
        self.commands = RowList("Commands", one_click=True)
        self.commands.triggered.connect(self.choose)
        self.targets = RowList("Targets")
        self.targets.selected.connect(draft.aim)
        self.targets.triggered.connect(self._give_at)
        self.helpers = RowList("Who joins in", one_click=True)
        self.helpers.triggered.connect(draft.toggle_helper)
        self._form = column()
        self.hint = label(role="quiet", wrap=True)
        self.warning = label(role="quiet", wrap=True)
        self.verdict = label(wrap=True)
        self.odds = BarChart("Odds")
        self.working = label(role="quiet", wrap=True)
        self.confirm = button("Confirm", draft.give, primary=True)
        self.end = button("End", draft.end_unless_forfeiting)
        self.umpire = tool_button("gavel", "Umpire's override (U)", draft.toggle_override)
        self.umpire.setCheckable(True)
        self._rule = frame(role="rule")
        verdict = column(self._rule, self.verdict, self.odds, gap=4)
        footer = row(self.umpire, None, self.confirm, self.end, gap=6)
        self._body: QScrollArea | None = None
        if wide:
            what = scrolling(column(self.reminders, self.card, self.commands, None, gap=6))
            whom = scrolling(column(self.targets, self.helpers, None, about, gap=6))
            details = scrolling(column(self.hint, self._form, None, self.working))
            steps = row((what, 10), (whom, 9), (column((details, 1), verdict), 12), gap=14)
            self.setLayout(column(self.prompt, (steps, 1), self.warning, footer))
        else:
            rest = (self.targets, self._form, self.helpers, self.hint)
            listed = column(self.reminders, self.commands, *rest, None, about, gap=4)
            body = self._body = scrolling(listed)
            verdict.addWidget(self.working)
            head = (self.prompt, self.card)
            self.setLayout(column(*head, (body, 1), verdict, self.warning, footer, gap=6))
        self._once_laid_out = QTimer(self, singleShot=True, interval=0)
        self._once_laid_out.timeout.connect(lambda: self._scroll_to(self.targets))
        self.commands.selected.connect(lambda _: self._scroll_to(self.commands))
        if self._body:
            self._body.verticalScrollBar().rangeChanged.connect(lambda: self._once_laid_out.start())
        self._presses = DoublePress()
        for rows in (self.commands, self.targets):
            rows.installEventFilter(self._presses)
        shortcut(self, StandardKey.Cancel, draft.back_out)
        window_shortcut(self, "T", self._go_to_targets)
        for number in range(9):
            window_shortcut(self, str(number + 1), partial(self._arm, number))
        self._enter = [window_shortcut(self, key, self._confirm) for key in ("Return", "Enter")]
        draft.changed.connect(lambda: self._keeping_focus(self._show_menu))
        draft.chances_changed.connect(self._show_targets)
        draft.order_checked.connect(lambda: self._keeping_focus(self._show_checked))

    def choose(self, number: int) -> None:
        """Choose a command by its place in the list, from 0."""
        if number < len(self._listed):
            command = self._listed[number]
            self._draft.choose(command)
            if command.aims and self.commands.hasFocus():
                self.targets.setFocus()

    def _arm(self, number: int) -> None:
        """Arm a command by its key. That never gives it, since the same keys enter dice."""
        if number < len(self._listed):
            self._draft.arm(command := self._listed[number])
            self.commands.select(number)
            if command.aims and self.commands.hasFocus():
                self.targets.setFocus()

    def _confirm(self) -> None:
        """Give the armed command, unless the arrows have gone on to another in the list."""
        self._presses.is_second("Enter")
        number = self.commands.current_key()
        listed = self._draft.armed in self._listed
        if listed and self.commands.hasFocus() and isinstance(number, int):
            self.choose(number)
        else:
            self._draft.give()

    def take_focus(self) -> None:
        able = (w for w in (self.targets, self.commands, self.end) if w.isVisible())
        next(able, self).setFocus()

    def _go_to_targets(self) -> None:
        if board_clicks.arm_attack(self._draft):
            self.targets.setFocus()

    def _keeping_focus(self, update: Callable[[], None]) -> None:
        """Call `update`, and keep the focus here.

        Qt would pass that of a hidden widget to any other.
        """
        held = self.window().focusWidget()
        update()
        inside = held is not None and (held is self or self.isAncestorOf(held))
        if inside and (held is self or held is not self.window().focusWidget()):
            self.take_focus()

    def _show_menu(self) -> None:
        draft, armed = self._draft, self._draft.armed
        self.prompt.setText(capital(draft.menu.prompt) if draft.menu else "")
        self.reminders.show_text("\n".join(draft.menu.reminders) if draft.menu else "")
        self.card.show_piece(draft.pieces.get(draft.picked))
        for stepper in self._steppers:
            stepper.setVisible(bool({*draft.waiting} - {draft.picked}))
        self.umpire.setChecked(draft.overriding)
        self._listed = draft.offered
        _fill(self.commands, [*self._command_rows()])
        if self._body and draft.menu and not (armed and (armed.aims or armed.fields)):
            self._body.verticalScrollBar().setValue(0)
        self.end.setVisible(draft.ending is not None)
        if command := draft.ending:
            self.end.setText(menu_text(command.label))
            self.end.setToolTip(tooltip(f"{command.help} (E)".strip()))
            set_role(self.end, "" if self._listed or draft.waiting else "primary")
        self._show_targets()
        for key in self._enter:
            key.setEnabled(armed is not None and not needs_input(armed))
        self._show_form(armed.fields if armed else ())

    def _scroll_to(self, rows: RowList) -> None:
        """Bring a list into view or, if it is too long for that, its current row.

        The controls under the targets come too, if there is room.
        """
        if not (self._body and rows.isVisible()):
            return
        wanted, room = rows.geometry(), self._body.viewport().height()
        if wanted.height() > room:
            wanted = rows.visualRect(rows.currentIndex()).translated(wanted.topLeft())
        for below in (self.form, self.helpers) if rows is self.targets else ():
            if below and below.isVisible() and wanted.united(below.geometry()).height() <= room:
                wanted = wanted.united(below.geometry())
        for y in (wanted.bottom(), wanted.top()):
            self._body.ensureVisible(0, y, 0, 0)
        bar, commands = self._body.verticalScrollBar(), self.commands
        top = bar.value() - commands.y()
        cut = commands.visualRect(commands.indexAt(QPoint(4, top)))
        if cut.isValid() and cut.top() < top:
            bar.setValue(commands.y() + cut.bottom() + 1)

    def _show_targets(self) -> None:
        """List the targets by their first chances, so that no row moves under the pointer."""
        armed, chances = self._draft.armed, self._draft.chances
        aims = sorted(armed.aims if armed else (), key=lambda aim: -(aim.chance or 0))
        rows = [self._piece_row(aim.piece, chances.get(aim.piece)) for aim in aims]
        _fill(self.targets, [heading(f"Target: {armed.label}"), *rows] if armed and rows else [])

    def _command_rows(self) -> Iterator[Row]:
        if self._draft.overriding:
            yield heading("Umpire's override")
        for number, command in enumerate(self._listed):
            more = needs_input(command)
            yield Row(
                number,
                command.label,
                trailing=str(number + 1) if number < 9 else "",
                icon="" if more or command is self._draft.armed else "play-circle-outline",
                tone="accent",
                mark="radio" if more or command is self._draft.armed else "",
                count=command is self._draft.armed,
                tip=command.help or command.label,
                lines=lines_for(command.label, self.commands.width() - _ROW_MARGINS),
            )

    def _piece_row(self, key: int, chance: float | None) -> Row:
        piece = self._draft.pieces.get(key)
        told = "" if chance is None else percent(Fraction(chance))
        if piece is None:
            return Row(key, "Unseen", trailing=told)
        photo = self._photos.of_miniature(piece.miniature)
        return Row(
            key, title_of(piece), trailing=told, icon="crosshairs", tip=tip_of(piece), photo=photo
        )

    def _show_form(self, fields: tuple[Field, ...]) -> None:
        if fields != self._fields:
            self._fields, self.form = fields, FieldForm(fields) if fields else None
            clear(self._form)
            if form := self.form:
                self._form.addWidget(form)
                form.changed.connect(lambda: self._draft.fill_in(form.values))
        if self.form and (armed := self._draft.armed):
            usual = {field.key: field.default for field in fields if not field.required}
            self.form.show_values({**usual, **(armed.order.values or {})})
            self._draft.values = dict(self.form.values)

    def _give_at(self, key: int) -> None:
        self._draft.aim(key)
        self._draft.give()

    def _show_checked(self) -> None:
        draft = self._draft
        armed, checked = draft.armed, draft.checked
        if self.targets.rows and draft.target != self.targets.current_key():
            self.targets.select(draft.target)
        joining = [
            replace(self._piece_row(key, None), icon="", mark="box", count=key in draft.helpers)
            for key in (draft.joinable if draft.group or (armed and armed.helpers) else ())
        ]
        _fill(self.helpers, [heading("Who joins in"), *joining] if joining else [])
        ending = armed is not None and armed is draft.ending
        show_or_hide(self.hint, "" if ending else draft_hints.hint(draft))
        show_or_hide(self.warning, draft_hints.warning(draft))
        set_role(self.warning, "warn" if ending or draft_hints.group_ends_goes(draft) else "quiet")
        if ending:
            announce(self, self.warning.text())
        preview, refusal = (checked.preview, checked.refusal) if checked else (None, "")
        text = capital(refusal) or (preview.text if preview else "")
        set_role(self.verdict, "bad" if refusal else "strong")
        if refusal and text != self.verdict.text():
            announce(self, text)
        show_or_hide(self.verdict, text)
        show_or_hide(self.working, " · ".join(preview.working) if preview else "")
        bars = [Bar(name, chance) for name, chance in (preview.odds if preview else ())]
        if {bar.label: bar.chance for bar in bars} != self.odds.chances:
            self.odds.show_bars(bars)
        self._rule.setVisible(bool(text or bars))
        self.confirm.setVisible(armed is not None and not armed.spots)
        self.confirm.setEnabled(not refusal)
        self._once_laid_out.start()


def _fill(rows: RowList, shown: list[Row]) -> None:
    """Show the rows, and make the list as tall as they are."""
    rows.show_rows(shown)
    rows.setFixedHeight(rows.content_height())
    rows.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    rows.setVisible(bool(shown))
