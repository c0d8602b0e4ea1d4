"""The app's colours and type, light and dark. Painting code asks `colour` each time it paints."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Literal

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from crusade_manager.core.resources import RESOURCES

LOOK = RESOURCES / "look"

Tone = Literal[
    "window", "surface", "sunken", "hover", "line", "edge", "text", "quiet", "faint",
    "accent", "accent_hover", "on_accent", "tint", "good", "good_tint", "warn", "warn_tint",
    "bad", "bad_tint", "rail", "rail_text", "brass",
]  # fmt: skip

# (light, dark). Text tones keep a contrast of at least 4.5 on "surface", but for "faint".
_COLOURS: dict[Tone, tuple[str, str]] = {
    "window": ("#f3f1ec", "#14171e"),
    "surface": ("#ffffff", "#1e222b"),
    "sunken": ("#f1efe9", "#292e39"),
    "hover": ("#f5f4f0", "#272c37"),
    "line": ("#e1ded5", "#303643"),
    "edge": ("#c6c2b7", "#474f60"),
    "text": ("#1d2129", "#e8e9ec"),
    "quiet": ("#626773", "#a2a9b7"),
    "faint": ("#a1a3a9", "#666e7e"),
    "accent": ("#2d5aa0", "#8db4f2"),
    "accent_hover": ("#244a86", "#a6c5f6"),
    "on_accent": ("#ffffff", "#10141c"),
    "tint": ("#e2ebf9", "#2b3a55"),
    "good": ("#24703f", "#74cf95"),
    "good_tint": ("#e1f2e6", "#1f3a2b"),
    "warn": ("#8a5a00", "#e8bb5e"),
    "warn_tint": ("#fcf2d9", "#3a311c"),
    "bad": ("#b3261e", "#f59a92"),
    "bad_tint": ("#fbe6e3", "#452624"),
    "rail": ("#1d2433", "#0d1016"),
    "rail_text": ("#d5d9e3", "#c9ceda"),
    "brass": ("#d9ac52", "#d9ac52"),
}
_SERIES = (
    ("#2d5aa0", "#8db4f2"),
    ("#c2571a", "#f2a36b"),
    ("#24703f", "#74cf95"),
    ("#8a3ea8", "#d3a0ea"),
    ("#0f7c8a", "#62d0dd"),
    ("#b3265e", "#f593b9"),
    ("#7a6a00", "#d8cb62"),
    ("#555c6b", "#b8bfcc"),
)
_PALETTE: dict[str, Tone] = {
    "Window": "window", "Base": "surface", "AlternateBase": "hover", "Button": "surface",
    "ToolTipBase": "surface", "WindowText": "text", "Text": "text", "ButtonText": "text",
    "ToolTipText": "text", "PlaceholderText": "quiet", "Highlight": "accent", "Accent": "accent",
    "HighlightedText": "on_accent", "Link": "accent", "Mid": "edge", "Dark": "edge",
}  # fmt: skip

_dark: bool | None = None


def is_dark() -> bool:
    return bool(_dark)


def for_theme(light: str, dark: str) -> QColor:
    """Whichever of two colours suits the theme in use."""
    return QColor(dark if _dark else light)


def colour(tone: Tone) -> QColor:
    return for_theme(*_COLOURS[tone])


def series_colour(number: int) -> QColor:
    """A colour for one of several sides or lines. Give each a label or a shape too."""
    return for_theme(*_SERIES[number % len(_SERIES)])


@cache
def font(pixels: int = 13, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """The app's font at a size. It is shared, so copy it before changing it."""
    result = QFont("Roboto")
    result.setPixelSize(pixels)
    result.setWeight(weight)
    return result


def package_folder(name: str) -> Path:
    """Where an installed package is, found without the cost of importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent


def apply(choice: str = "system") -> None:
    """Set the colours and the style sheet: "light", "dark", or as the system is."""
    global _dark
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = choice == "dark" or (choice != "light" and system_is_dark)
    if dark == _dark:
        return
    if _dark is None:
        for weight in ("Regular", "Medium", "Bold"):
            path = package_folder("font_roboto") / "files" / f"Roboto-{weight}.ttf"
            QFontDatabase.addApplicationFont(str(path))
        app.setStyle("Fusion")
    _dark = dark
    palette = QPalette(colour("surface"), colour("window"))
    for name, tone in _PALETTE.items():
        palette.setColor(QPalette.ColorRole[name], colour(tone))
        if tone == "text":
            palette.setColor(
                QPalette.ColorGroup.Disabled, QPalette.ColorRole[name], colour("faint")
            )
    app.setPalette(palette)
    names: dict[str, str] = {tone: pair[1 if dark else 0] for tone, pair in _COLOURS.items()}
    # A prefix stands for the folder, whose path the style sheet would take for CSS.
    QDir.setSearchPaths("look", [str(LOOK)])
    names |= {"look": "look:", "tick": "tick-dark.svg" if dark else "tick-light.svg"}
    sheet = (LOOK / "style.qss").read_text("utf-8").partition("*/")[2]
    app.setStyleSheet(Template(sheet).substitute(names))
    # Last, because a first style sheet brings back the system's fonts for menus, lists and tips.
    app.setFont(font())
