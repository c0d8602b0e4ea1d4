"""The shortcuts of each system. Qt here has one system's standard keys, so the rest are given."""

import ast
import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

import crusade_manager
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.ui.widgets import keys
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS, HAND_OVER_KEYS, StandardKey

PACKAGE = Path(crusade_manager.__file__).parent
# Cmd with H, Option+H, M, Q, Space, Tab or `.
MACOS_OWN = {f"Ctrl+{key}" for key in ("H", "Alt+H", "M", "Q", "Space", "Tab", "`")}
STANDARD = {"Del", *(f"Ctrl+{key}" for key in [*"CFNOPQSVXYZ+-", "Shift+Z", "Return", "Enter"])}
DIFFERENT = {
    "win32": {},
    "linux": {StandardKey.Delete: ["Del", "Ctrl+D"], StandardKey.Redo: ["Ctrl+Shift+Z"]},
    "darwin": {
        StandardKey.Delete: ["Del", "Meta+D"],
        StandardKey.HelpContents: ["Ctrl+?"],
        StandardKey.Redo: ["Ctrl+Shift+Z"],
    },
}


def pretend(monkeypatch, system):
    class Sequence(QKeySequence):
        @staticmethod
        def keyBindings(key):
            given = DIFFERENT[system].get(key)
            return [*map(QKeySequence, given)] if given else QKeySequence.keyBindings(key)

    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(keys, "QKeySequence", Sequence)


def bound(key):
    return [each.toString() for each in keys.bindings(key)]


@cache
def keys_in_the_source():
    """Each string outside keys.py that names a key which a Mac calls something else."""
    naming = re.compile(r"\b(Ctrl|Alt|Meta)\+|\bShift\+[A-Z]|\bDel\b|\bBackspace\b")
    found = set()
    for path in (*PACKAGE.glob("ui/**/*.py"), *PACKAGE.glob("app/**/*.py")):
        source = path.read_text(encoding="utf-8")
        if path != Path(keys.__file__) and naming.search(source):
            nodes = list(ast.walk(ast.parse(source)))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
            found |= {text for text in texts if isinstance(text, str) and naming.search(text)}
    return found


def test_no_text_spells_out_a_key_that_key_name_should_give():
    assert "Ctrl+E" in keys_in_the_source()
    assert not [text for text in keys_in_the_source() if " " in text or "(" in text]


def test_no_key_is_spelt_out_that_is_a_standard_one_or_that_macos_keeps():
    assert not keys_in_the_source() & (STANDARD | MACOS_OWN)


@pytest.mark.parametrize("system", ["win32", "linux"])
def test_windows_and_linux_have_the_keys_of_the_manual(qapp, monkeypatch, system):
    pretend(monkeypatch, system)
    assert bound(StandardKey.Delete) == ["Del"]
    assert {"Ctrl+Y", "Ctrl+Shift+Z"} <= set(bound(StandardKey.Redo))
    assert {"Ctrl++", "Ctrl+="} <= set(bound(StandardKey.ZoomIn))
    assert "Ctrl+Q" in bound(StandardKey.Quit)
    assert bound(HAND_OVER_KEYS) == ["Ctrl+Shift+H", "Ctrl+H"]
    assert bound(CONFIRM_KEYS) == ["Ctrl+Enter", "Ctrl+Return"]
    assert keys.with_native_keys("Ctrl+D, Del") == "Ctrl+D, Del"


def test_a_mac_needs_no_fn_and_keeps_its_key_for_hide(qapp, monkeypatch):
    pretend(monkeypatch, "darwin")
    assert bound(StandardKey.Delete) == ["Backspace", "Del", "Meta+D"]
    assert bound(CONFIRM_KEYS) == ["Ctrl+Return", "Ctrl+Enter"]
    assert bound(StandardKey.HelpContents) == ["Ctrl+?", "F1"]
    assert bound(HAND_OVER_KEYS) == ["Ctrl+Shift+H"]
    said = keys.with_native_keys("Ctrl+D, Alt+Up and Del. Delete it, or Alter it.")
    assert said == "Cmd+D, Option+Up and Delete. Delete it, or Alter it."


def test_a_macs_menus_use_each_key_once_and_of_its_own_only_quit(
    monkeypatch, workspace, open_shell
):
    pretend(monkeypatch, "darwin")
    actions = open_shell(workspace).shell.menuBar().findChildren(QAction)
    used = [(key.toString(), action.text()) for action in actions for key in action.shortcuts()]
    assert len(dict(used)) == len(used)
    assert [(key, text) for key, text in used if key in MACOS_OWN] == [("Ctrl+Q", "&Quit")]


def test_the_builder_names_the_keys_of_this_system(monkeypatch, workspace, open_shell):
    pretend(monkeypatch, "darwin")
    shell = open_shell(workspace).shell
    [list_id] = add_lists(workspace, "Add", samples(workspace.editions, "iten")[:1])
    screen = shell.go("lists", list_id)
    tips = " ".join(widget.toolTip() for widget in screen.findChildren(QWidget))
    assert f"Remove ({keys.key_name('Backspace')})" in tips
    assert "StandardKey" not in tips
