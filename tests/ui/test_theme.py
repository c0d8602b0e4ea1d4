from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from crusade_manager.ui import theme


def test_menus_and_tips_have_the_apps_font_whatever_the_system_names_for_them(qapp):
    kinds = ("QMenuBar", "QMenu", "QTipLabel")
    theme.apply("dark")
    for kind in kinds:
        QApplication.setFont(QFont("Times"), kind)
    theme.apply("light")
    assert {QApplication.font(kind).family() for kind in kinds} == {"Roboto"}
