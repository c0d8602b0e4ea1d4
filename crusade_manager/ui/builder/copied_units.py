"""Copied units on the system's clipboard: a list file for the app, and text for anything else."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import at
from crusade_manager.core.lists import ArmyList

MIME_TYPE = "application/x-crusade-manager-units"


def are_held() -> bool:
    """Whether the clipboard holds units."""
    data = QGuiApplication.clipboard().mimeData()
    return bool(data and data.hasFormat(MIME_TYPE))


def write(editions: Editions, copy: ArmyList) -> None:
    from crusade_manager.app.imports.review import forum_text
    from crusade_manager.exchange.own_files.list_file import list_to_toml

    data = QMimeData()
    data.setData(MIME_TYPE, list_to_toml(copy, editions).encode())
    data.setText(forum_text(copy, editions))
    QGuiApplication.clipboard().setMimeData(data)


def read(editions: Editions, data: QMimeData | None = None) -> ArmyList | None:
    """The units in `data`, or else on the clipboard, if there are any."""
    from crusade_manager.exchange.own_files.list_file import list_from_toml

    data = data or QGuiApplication.clipboard().mimeData()
    if not (data and data.hasFormat(MIME_TYPE)):
        return None
    with at("the copied figures"):
        return list_from_toml(bytes(data.data(MIME_TYPE).data()).decode(errors="replace"), editions)
