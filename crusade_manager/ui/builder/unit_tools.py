"""The buttons beside a figure's name, which change its type and name its members."""

from PySide6.QtWidgets import QWidget

from crusade_manager.ui.builder.row_commands import CHANGE_TYPE, NAME_MEMBERS, RowCommands
from crusade_manager.ui.widgets.controls import tool_button
from crusade_manager.ui.widgets.keys import key_name
from crusade_manager.ui.widgets.layouts import row


class UnitTools(QWidget):
    """A button for each of those commands, shown while it suits the selected unit."""

    def __init__(self, commands: RowCommands) -> None:
        super().__init__()
        offered = (c for c in commands.all.values() if c.name in (NAME_MEMBERS, CHANGE_TYPE))
        self._tools = [
            (c, tool_button(c.icon, f"{c.name} ({key_name(c.keys)})", c.run)) for c in offered
        ]
        self.setLayout(row(*(tool for _, tool in self._tools), gap=2))

    def refresh(self) -> None:
        for command, tool in self._tools:
            tool.setVisible(command.applies())
