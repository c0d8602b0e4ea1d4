"""The keys of a command on this system, and their names on screen.

Qt reads "Ctrl" as Cmd on a Mac. Where Qt has a standard key for a command, use that.
"""

import re
import sys

from PySide6.QtGui import QKeyEvent, QKeySequence

StandardKey = QKeySequence.StandardKey
Keys = str | StandardKey

CONFIRM_KEYS = "Ctrl+Enter"
HAND_OVER_KEYS = "Ctrl+Shift+H"

# These work too. Qt gives each of the standard ones on some systems only, or on none.
_ALSO: dict[Keys, tuple[str, ...]] = {
    StandardKey.HelpContents: ("F1",),
    StandardKey.Quit: ("Ctrl+Q",),
    StandardKey.Redo: ("Ctrl+Y", "Ctrl+Shift+Z"),
    StandardKey.ZoomIn: ("Ctrl+=",),
    CONFIRM_KEYS: ("Ctrl+Return",),
    HAND_OVER_KEYS: ("Ctrl+H",),
}
# A Mac has Del and Enter only with Fn. Its key that is marked "delete" is Qt's Backspace.
_FIRST_ON_A_MAC: dict[Keys, str] = {StandardKey.Delete: "Backspace", CONFIRM_KEYS: "Ctrl+Return"}
_HIDE_ON_A_MAC = "Ctrl+H"
# On Linux, Qt counts this among the keys of Delete.
_DUPLICATE = "Ctrl+D"
_NAMES_ON_A_MAC = {"Ctrl": "Cmd", "Alt": "Option", "Del": "Delete", "Backspace": "Delete"}


def bindings(keys: Keys) -> list[QKeySequence]:
    """Every key press that `keys` stands for on this system, with the usual one first."""
    if isinstance(keys, str):
        names = [keys]
    else:
        standard = (each.toString() for each in QKeySequence.keyBindings(keys))
        names = [name for name in standard if name != _DUPLICATE]
    names += _ALSO.get(keys, ())
    if sys.platform == "darwin":
        if keys in _FIRST_ON_A_MAC:
            names.insert(0, _FIRST_ON_A_MAC[keys])
        names = [name for name in names if name != _HIDE_ON_A_MAC]
    return [QKeySequence(name) for name in dict.fromkeys(names)]


def key_name(keys: Keys) -> str:
    """The usual key press as this system writes it, such as Ctrl+F or ⌘F."""
    return bindings(keys)[0].toString(QKeySequence.SequenceFormat.NativeText)


def is_press_of(keys: Keys, event: QKeyEvent) -> bool:
    return QKeySequence(event.keyCombination()) in bindings(keys)


def with_native_keys(prose: str) -> str:
    """The manual's prose, with keys called what this system's keyboard calls them."""
    if sys.platform != "darwin":
        return prose
    return re.sub(rf"\b({'|'.join(_NAMES_ON_A_MAC)})\b", lambda key: _NAMES_ON_A_MAC[key[0]], prose)
