"""The right pane while several rows are selected: what they come to, and what can be done."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from crusade_manager.core.words import counted, times
from crusade_manager.ui.builder.row_commands import CHANGE_TYPE, RowCommands
from crusade_manager.ui.builder.shown_list import ShownList, price_text
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.keys import key_name
from crusade_manager.ui.widgets.layouts import FlowLayout, column, frame, row
from crusade_manager.ui.widgets.text import label, tooltip

_BUTTONS = ("Bench", "Bring back", "Duplicate", "Copy", "Cut", CHANGE_TYPE, "Remove")
_MOST_NAMED = 12


class SelectionPane(QWidget):
    """The selected units' names and price, with a button for each command that takes them all."""

    def __init__(self, commands: RowCommands) -> None:
        super().__init__()
        self._commands = commands
        self.title, self.price = label("", "heading"), label("", "figure")
        self._names = label("", "quiet", wrap=True)
        self._buttons, flow = {}, FlowLayout()
        for command in (commands.all[name] for name in _BUTTONS if name in commands.all):
            self._buttons[command.name] = widget = button(command.name, command.run, command.icon)
            widget.setToolTip(tooltip(key_name(command.keys)))
            flow.addWidget(widget)
        buttons = QWidget()
        buttons.setLayout(flow)
        top = row((self.title, 1), self.price)
        self.setLayout(column(top, buttons, frame(role="rule"), self._names, None, gap=12))

    def show_units(self, shown_list: ShownList, keys: Sequence[int]) -> None:
        units = [shown_list.priced_unit(key) for key in keys]
        self.title.setText(f"{counted(len(units), 'row')} selected")
        total = counted(sum(unit.total for unit in units), "pt")
        self.price.setText(price_text(total, any(unit.estimate for unit in units)))
        names = [
            f"{times(unit.count, unit.name[:60])} · {counted(unit.total, 'pt')}"
            + (" · benched" if shown_list.army.is_benched(unit.key) else "")
            for unit in units[:_MOST_NAMED]
        ]
        more = [f"And {len(units) - _MOST_NAMED} more"] if len(units) > _MOST_NAMED else []
        self._names.setText("\n".join([*names, *more]))
        for name, widget in self._buttons.items():
            widget.setVisible(self._commands.all[name].applies())
