import re
import runpy

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crusade_manager.core.resources import MANUAL
from crusade_manager.ui.imports import flow
from crusade_manager.ui.manual import FullPicture, Manual, anchor_of, contents
from crusade_manager.ui.screens import SCREENS

ROOT = MANUAL.parents[1]


def test_the_contents_list_every_page():
    listed = {row.key for row in contents() if not row.heading}
    assert listed == {page.name for page in MANUAL.glob("*.md")} - {"README.md"}


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *MANUAL.parent.rglob("*.md")):
        for link in re.findall(r"]\(([^)#]+)[^)]*\)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
            assert page.parent != MANUAL or ".." not in link, "F1 cannot open a developers' page"


def test_every_link_to_a_section_finds_its_heading():
    for page in (ROOT / "README.md", *MANUAL.parent.rglob("*.md")):
        for name, anchor in re.findall(r"]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
            target = page.parent / (name or page.name)
            titles = re.findall(r"(?m)^#+ (.+)$", target.read_text("utf-8"))
            assert anchor in map(anchor_of, titles), f"{page.name} links to {name}#{anchor}"


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+/\w+\.py)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert len(named) > 30
    for name in named:
        assert (ROOT / "crusade_manager" / name).exists() or (ROOT / name).exists(), name


def test_the_rulings_page_is_up_to_date():
    script = runpy.run_path(str(ROOT / "packaging" / "rulings_doc.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run packaging/rulings_doc.py"


@pytest.mark.parametrize("place", [spec.key for spec in SCREENS])
def test_f1_opens_the_page_for_the_screen(user, shell, place):
    page = shell.go(place).manual_page()
    user.keys("F1")
    title = (MANUAL / page).read_text("utf-8").splitlines()[0].removeprefix("# ")
    assert shell.findChild(Manual).page.toPlainText().startswith(title)


def test_a_search_finds_the_pages_that_have_its_words(user, shell):
    user.keys("F1")
    manual = shell.findChild(Manual)
    user.type(manual.search, "localappdata")
    assert [row.key for row in manual.pages.rows] == ["library.md"]
    assert "LOCALAPPDATA" in manual.page.toPlainText()


def test_a_search_opens_the_likeliest_page_at_its_section(user, shell):
    user.keys("F1")
    manual = shell.findChild(Manual)
    manual.search.setText("conquest")
    assert manual.pages.rows[0].key == manual.pages.current_key() == "conquest.md"
    manual.search.setText("saved terms")
    assert manual.page.textCursor().block().text() == "Saved terms"
    assert {m.cursor.selectedText().lower() for m in manual.page.extraSelections()} == {
        "saved",
        "terms",
    }


def test_a_link_scrolls_to_its_section_and_pictures_fit_the_page(user, shell):
    user.keys("F1")
    page = shell.findChild(Manual).page
    for link, title in (("lists.md#counts-as", "Counts as"), ("#loadouts", "Loadouts")):
        page.anchorClicked.emit(QUrl(link))
        assert page.textCursor().block().text() == title
        assert 0 <= page.cursorRect().top() < 60
    picture = page.loadResource(QTextDocument.ResourceType.ImageResource, "pictures/builder.png")
    assert 600 < picture.deviceIndependentSize().width() < page.viewport().width()


@pytest.mark.parametrize(
    ("open_dialog", "page"),
    [
        (lambda user: user.click("Boards"), "boards.md"),
        (lambda user: user.shell.menus.restore_backup(), "library.md"),
        (lambda user: flow.import_text(user.shell, "Inquisitor"), "files.md"),
        (lambda user: user.click("New battle"), "battles.md"),
    ],
)
def test_f1_in_a_dialog_opens_a_manual_that_the_dialog_does_not_block(user, open_dialog, page):
    user.shell.go("battles")
    open_dialog(user)
    dialog = user.dialog
    QApplication.processEvents()
    user.keys("F1")
    assert dialog.findChild(Manual).pages.current_key() == page


def test_f1_starts_a_newcomer_on_the_first_list(user, shell):
    assert shell.go("lists").manual_page() == "first-list.md"
    user.click("Try a sample")
    user.click("Create")
    assert shell.current.manual_page() == "lists.md"


def test_a_search_matches_only_the_starts_of_words(user, shell):
    user.keys("F1")
    manual = shell.findChild(Manual)
    manual.search.setText("ork")
    text = manual.page.toPlainText()
    assert {
        text[mark.cursor.selectionStart() - 1].isalpha() for mark in manual.page.extraSelections()
    } == {False}
    manual.search.setText("orkbook")
    assert not manual.pages.rows


def test_a_click_on_a_picture_shows_it_at_full_size(user, shell):
    user.keys("F1")
    manual = shell.findChild(Manual)
    manual.show_page("battles.md")
    page = manual.page
    cursor = page.document().find("\N{OBJECT REPLACEMENT CHARACTER}")
    name = cursor.charFormat().toImageFormat().name()
    page.setTextCursor(cursor)
    QApplication.processEvents()
    assert not page.horizontalScrollBar().isVisible()
    at = page.cursorRect().center() - QPoint(100, 0)
    QTest.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=at)
    full = manual.findChild(FullPicture)
    assert full.picture.pixmap().size() == QImage(str(MANUAL / name)).size()
    QTest.mouseClick(full.picture, Qt.MouseButton.LeftButton)
    assert not full.isVisible()
