import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from crusade_manager.app.lists.files import read_list, samples, write_list
from crusade_manager.app.lists.store import saved_lists
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.ui.imports import flow
from crusade_manager.ui.imports.review_dialog import ReviewDialog
from crusade_manager.ui.widgets import dialogs
from tests.exchange.roster_xml import PATROL

LEFT = Qt.MouseButton.LeftButton
TYPED = "The Hand\nVell (Inquisitor): Boltgun, Zap Gun @ 10 pts\nSister of Silence"


@pytest.fixture
def sample(shell):
    return samples(shell.workspace.editions, "iten")[0]


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "patrol.ros"
    path.write_text(PATROL)
    return path


def open_dialog(shell):
    return next((d for d in shell.findChildren(ReviewDialog) if d.isVisible()), None)


def shown(dialog):
    return {row.title: row for row in dialog.lines.rows if not row.heading}


def armies(shell):
    return [saved.army for saved in saved_lists(shell.workspace, "iten")]


def paste(shell, text):
    QGuiApplication.clipboard().setText(text)
    shell.take(QGuiApplication.clipboard().mimeData())
    return open_dialog(shell)


def drop(shell, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    keys = Qt.KeyboardModifier.NoModifier
    shell.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, keys))
    return open_dialog(shell)


def choose(qtbot, dialog, name):
    dialog.activateWindow()
    dialog.chooser.search.setFocus()
    qtbot.waitUntil(dialog.chooser.search.hasFocus)
    qtbot.keyClicks(dialog.chooser.search, name)
    qtbot.keyClick(dialog.chooser.search, Qt.Key.Key_Return)


def test_pasted_text_is_fixed_imported_and_undone_in_one_step(qtbot, shell):
    dialog = paste(shell, TYPED)
    assert shown(dialog)["Zap Gun"].badges == ("not known",)
    assert "Boltgun → Bolter" in shown(dialog)
    assert not dialog.confirm.isEnabled()
    choose(qtbot, dialog, "laspis")
    assert shown(dialog)["Inquisitor “Vell”"].detail == "Stated at 10, but costs 36."
    assert dialog.chooser.title.text() == "What is “Sister of Silence”?"
    qtbot.mouseClick(dialog.chooser.skip, LEFT)
    assert armies(shell) == []
    qtbot.mouseClick(dialog.confirm, LEFT)
    (army,) = armies(shell)
    assert (army.name, [unit.gear for unit in army.units]) == (
        "The Hand",
        [("bolter", "laspistol")],
    )
    assert shell.workspace.undo_label == "Import The Hand"
    shell.undo()
    assert armies(shell) == []


def test_a_fix_is_remembered_once_imported_and_can_be_forgotten(qtbot, shell):
    for finish in ("reject", "accept"):
        dialog = paste(shell, "Inquisitor: Zap Gun")
        assert "Zap Gun" in shown(dialog)
        choose(qtbot, dialog, "laspis")
        getattr(dialog, finish)()
    dialog = paste(shell, "Interrogator: zap-gun")
    row = shown(dialog)["zap-gun → Laspistol"]
    assert (row.badges, dialog.confirm.isEnabled()) == (("your choice",), True)
    dialog.lines.setCurrentIndex(dialog.lines.index_of(row.key))
    qtbot.mouseClick(dialog.chooser.forget, LEFT)
    assert not dialog.confirm.isEnabled()


def test_skipping_a_known_name_is_not_remembered(qtbot, shell):
    dialog = paste(shell, "Inquisitor: Bolter")
    dialog.lines.setCurrentIndex(dialog.lines.index_of(shown(dialog)["Bolter"].key))
    qtbot.mouseClick(dialog.chooser.skip, LEFT)
    dialog.accept()
    assert shown(paste(shell, "Inquisitor: Bolter"))["Bolter"].badges == ()


def test_the_preview_follows_the_typing(qtbot, shell):
    dialog = paste(shell, "")
    assert not dialog.confirm.isEnabled()
    qtbot.keyClicks(dialog.text, "1000 Stormtroopers")
    qtbot.waitUntil(lambda: "line 1: count" in dialog.notice.text.text())
    dialog.text.setPlainText("2 Stormtroopers")
    qtbot.waitUntil(lambda: "2 × Stormtrooper" in shown(dialog))
    qtbot.keyClicks(dialog.name, "Typed in")
    dialog.text.setPlainText("3 Stormtroopers")
    qtbot.mouseClick(dialog.confirm, LEFT)
    assert [(army.name, army.units[0].count) for army in armies(shell)] == [("Typed in", 3)]


def test_the_player_may_pick_another_game(shell):
    dialog = paste(shell, "Tyranid Blip")
    assert dialog.game.value() == "asc"
    dialog.game.setCurrentText("In the Emperor's Name")
    assert shown(dialog)["Tyranid Blip"].badges == ("not known",)


def test_a_roster_comes_in_as_a_draft_retinue(qtbot, shell, roster):
    dialog = drop(shell, roster)
    assert shown(dialog)["Relic chainsword → Chainsword"].badges == ("closest match",)
    qtbot.mouseClick(dialog.skip_rest, LEFT)
    qtbot.mouseClick(dialog.confirm, LEFT)
    (army,) = armies(shell)
    assert (army.name, sum(unit.count for unit in army.units)) == ("Patrol", 5)


def test_a_roster_comes_in_as_miniatures(qtbot, shell, roster):
    dialog = drop(shell, roster)
    dialog.target.setCurrentText("As miniatures")
    choose(qtbot, dialog, "shockmaul")
    assert dialog.summary.text() == "5 miniatures"
    qtbot.mouseClick(dialog.confirm, LEFT)
    owned = sorted((m.name, m.count, m.model.gear) for m in shelf(shell.workspace).values())
    assert owned == [
        ("Kade", 1, ("power-armour", "chainsword")),
        ("Tactical Marine", 1, ("power-armour", "bolter", "shockmaul")),
        ("Tactical Marine", 3, ("power-armour", "bolter")),
    ]
    shell.undo()
    assert (shelf(shell.workspace), armies(shell)) == ({}, [])


def test_several_files_come_in_together_or_not_at_all(shell, sample, roster, tmp_path):
    good = [tmp_path / "a.toml", tmp_path / "b.xlsx"]
    for path in good:
        write_list(path, sample, shell.workspace.editions)
    assert drop(shell, *good, tmp_path / "gone.txt") is None
    assert "gone.txt: there is no such file" in shell.toast.text.text()
    assert shell.toast.text.text().startswith("None of the 3 lists was imported: ")
    drop(shell, *good, roster).accept()
    open_dialog(shell).reject()
    assert (armies(shell), shell.workspace.undo_label) == ([], "")
    drop(shell, *good).accept()
    assert [army.units for army in armies(shell)] == [sample.units] * 2
    shell.undo()
    assert armies(shell) == []


def test_a_list_is_exported_and_imported_through_the_file_dialogs(
    shell, sample, tmp_path, monkeypatch
):
    path = tmp_path / "out.csv"
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: path)
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [path])
    flow.export_list(shell, sample)
    assert read_list(path, shell.workspace.editions) == sample
    flow.choose_and_import(shell)
    open_dialog(shell).accept()
    assert armies(shell) == [sample]


def test_a_copied_list_pastes_back(shell, sample):
    flow.copy_list(shell, sample)
    paste(shell, QGuiApplication.clipboard().text()).accept()
    assert armies(shell) == [sample]
