import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QToolButton

from crusade_manager.app.printing import print_sheets
from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Sheet
from crusade_manager.ui.preview import dialog as module
from crusade_manager.ui.preview.dialog import PreviewDialog

SHEETS = {
    "one": [Sheet(title="Łukasz")],
    "three": [Sheet(title="A"), Sheet(title="B", landscape=True), Sheet(title="C")],
    "hebrew": [Sheet(title="דן")],
}


def render(layout, paper):
    if layout not in SHEETS:
        raise Refusal("that list is gone")
    return print_sheets(SHEETS[layout], paper)


@pytest.fixture
def papers_chosen():
    return []


@pytest.fixture
def preview(qtbot, papers_chosen):
    layouts = {key: key.title() for key in (*SHEETS, "gone")}
    dialog = PreviewDialog(None, "Hand", layouts, render, "a4")
    dialog.paper_changed.connect(papers_chosen.append)
    qtbot.addWidget(dialog)
    with qtbot.waitExposed(dialog):
        dialog.open()
    return dialog


def pick(preview, layout):
    preview.layouts.buttons[layout].click()


def print_to(path, preview, monkeypatch, pages=(0, 0)):
    def choose_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(path))
        dialog.printer().setFromTo(*pages)
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_file)
    preview.print_button.click()


def test_the_pages_follow_the_layout(preview):
    assert preview.view.pdf.getAllText(0).text().startswith("Łukasz")
    assert preview.status.text() == "1 page"
    pick(preview, "three")
    assert preview.view.pdf.pageCount() == 3
    assert preview.status.text() == "3 pages"


def test_a_change_of_paper_is_shown_and_reported(qtbot, preview, papers_chosen):
    qtbot.keyClick(preview.papers, Qt.Key.Key_Down)
    assert papers_chosen == ["letter"]
    assert preview.view.pdf.pagePointSize(0).toTuple() == (612, 792)


def test_unprintable_characters_are_named(preview):
    pick(preview, "hebrew")
    assert "ד (U+05D3)" in preview.notice.text.text()
    pick(preview, "one")
    assert not preview.notice.isVisible()


def test_a_refusal_takes_the_place_of_the_pages(preview):
    pick(preview, "gone")
    assert "that list is gone" in preview.notice.text.text()
    assert preview.view.pdf.pageCount() == 0
    assert not preview.print_button.isEnabled()
    assert not preview.save_button.isEnabled()


def test_zoom_goes_on_from_the_size_on_screen(preview):
    tools = {tool.accessibleName(): tool for tool in preview.findChildren(QToolButton)}
    wide = preview.view.shown_zoom()
    tools["Zoom in"].click()
    assert preview.view.zoomFactor() == pytest.approx(wide * 1.25)
    tools["Fit the whole page"].click()
    assert preview.view.shown_zoom() < wide


def test_saving_writes_what_is_shown_or_says_why_not(preview, monkeypatch, tmp_path):
    path = tmp_path / "folder" / "hand.pdf"
    monkeypatch.setattr(module, "choose_target", lambda *_: path)
    preview.save_button.click()
    assert "there is no such folder" in preview.notice.text.text()
    path.parent.mkdir()
    preview.save_button.click()
    assert path.read_bytes() == preview.printed.pdf
    assert not preview.notice.isVisible()


def test_printing_sends_the_chosen_pages_upright(preview, monkeypatch, tmp_path):
    pick(preview, "three")
    print_to(tmp_path / "out.pdf", preview, monkeypatch, (2, 3))
    pages = PdfReader(tmp_path / "out.pdf").pages
    assert [round(page.mediabox.width) for page in pages] == [595, 595]
    picture = pages[0].images[0].image.convert("L")
    assert picture.size == (2480, 3508)
    assert picture.getextrema() == (0, 255)


def test_a_printer_that_fails_is_reported(preview, monkeypatch, tmp_path):
    print_to(tmp_path / "missing" / "out.pdf", preview, monkeypatch)
    assert "could not be started" in preview.notice.text.text()


def test_a_page_that_was_being_drawn_does_not_hide_the_next(qtbot, preview):
    def on_screen():
        preview.view.grab()
        qtbot.wait(60)
        return preview.view.grab().toImage()

    pick(preview, "hebrew")
    wanted = on_screen()
    pick(preview, "one")
    preview.view.grab()
    pick(preview, "hebrew")
    assert on_screen() == wanted
