"""The Share dialog."""

import pytest
from PySide6.QtGui import QGuiApplication

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_once
from crusade_manager.core.lists import change_unit
from crusade_manager.ui.preview import share_preview


@pytest.fixture
def army(workspace):
    return samples(workspace.editions, "iten")[0]


def open_share(user, army):
    user.shell.go("lists", add_once(user.shell.workspace, army))
    user.click("Share…")
    return user.dialog


def test_the_preview_follows_the_choices_and_is_what_is_copied(user, army):
    dialog = open_share(user, army)
    assert dialog.text.toPlainText().startswith("Precinct Nine\n")
    assert dialog.status.text() == f"{len(dialog.text.toPlainText())} characters"
    assert not dialog.own_entries.isVisible()
    user.click("Full post")
    user.pick(dialog.markups, "BBCode")
    shown = dialog.text.toPlainText()
    assert shown.startswith("[b]Precinct Nine[/b]")
    assert "Grit 2+" in shown
    user.click("Copy")
    assert QGuiApplication.clipboard().text() == shown
    assert user.message == "Copied the full post, ready to paste."
    user.click("Share…")
    assert user.dialog.text.toPlainText() == shown


def test_a_picture_is_copied_and_a_page_is_saved(user, army, tmp_path, monkeypatch):
    open_share(user, army)
    user.click("Picture")
    assert user.dialog.picture.isVisible()
    user.click("Copy")
    assert QGuiApplication.clipboard().image().width() == 1360
    user.click("Share…")
    user.click("Page for a phone")
    assert user.dialog.picture.isVisible()
    monkeypatch.setattr(share_preview, "choose_target", lambda *_: tmp_path / "no" / "page.html")
    user.click("Save…")
    assert "no such folder" in user.dialog.notice.text.text()
    monkeypatch.setattr(share_preview, "choose_target", lambda *_: tmp_path / "page.html")
    user.click("Save…")
    assert "<h1>Precinct Nine</h1>" in (tmp_path / "page.html").read_text("utf-8")
    assert user.dialog is None


def test_a_list_too_large_to_print_still_makes_a_short_post(user, army):
    for key in (2, 5, 6):
        army = change_unit(army, key, count=999)
    dialog = open_share(user, army)
    assert "999 x Stormtrooper" in dialog.text.toPlainText()
    user.click("Picture")
    assert "2,000" in dialog.notice.text.text()
    assert not dialog.confirm.isEnabled()
