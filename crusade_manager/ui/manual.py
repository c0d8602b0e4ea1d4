"""The players' manual, docs/manual/, read inside the app."""

import re
from collections.abc import Iterator
from functools import cache
from math import sqrt
from typing import Any

from PySide6.QtCore import QRegularExpression, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QMouseEvent,
    QPixmap,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QLabel, QScrollArea, QTextBrowser, QTextEdit, QWidget

from crusade_manager import __version__
from crusade_manager.core.names import starts_words, words_of
from crusade_manager.core.resources import MANUAL
from crusade_manager.ui import theme
from crusade_manager.ui.widgets.controls import SearchBox, shortcut
from crusade_manager.ui.widgets.keys import with_native_keys
from crusade_manager.ui.widgets.layouts import card, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading

CONTENTS = "README.md"
_ENTRY = re.compile(r"^## (.+)$|^\| \[(.+?)\]\((.+?\.md)\)", re.MULTILINE)
_HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_PICTURE_WIDTH = 676


def contents() -> list[Row]:
    """The headings and pages that the manual's README.md lists."""
    found = _ENTRY.findall(_text(CONTENTS))
    return [heading(section) if section else Row(page, title) for section, title, page in found]


def _text(page: str) -> str:
    return with_native_keys((MANUAL / page).read_text("utf-8"))


def anchor_of(title: str) -> str:
    """What follows the # in a link to a heading."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


@cache
def _words(page: str) -> str:
    """A page's words, each with a space before it."""
    return "".join(f" {word}" for word in words_of(_text(page)))


def _relevance(search: str, page: Row) -> tuple[bool, bool, float]:
    """Whether the search is in the page's title or a heading, and how often it comes up."""
    titles, words = _HEADING.findall(_text(str(page.key))), _words(str(page.key))
    in_heading = any(starts_words(search, title) for title in titles)
    # The root keeps both the longest page and the shortest from winning by size alone.
    often = words.count(" ".join(["", *words_of(search)])) / sqrt(len(words))
    return starts_words(search, page.title), in_heading, often


def _link_to_itself(picture: QTextBlock) -> None:
    cursor = QTextCursor(picture)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    link = QTextCharFormat()
    link.setAnchor(True)
    link.setAnchorHref(cursor.charFormat().toImageFormat().name())
    link.setToolTip("Click to see it at full size")
    cursor.mergeCharFormat(link)


class FullPicture(QDialog):
    """One of the manual's pictures at full size. A click or Esc closes it."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Click the picture or press Esc to close it")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.picture = QLabel(pixmap=QPixmap(str(MANUAL / name)))
        self.picture.setAccessibleName("The picture at full size")
        area = QScrollArea(alignment=Qt.AlignmentFlag.AlignCenter)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setWidget(self.picture)
        self.setLayout(row(area))
        self.resize(self.picture.sizeHint().boundedTo(self.screen().availableSize()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.accept()


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        picture = QImage(str(MANUAL / QUrl(name).path()))
        width = min(picture.width(), _PICTURE_WIDTH)
        pixels = round(width * self.devicePixelRatioF())
        picture = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(pixels / width)
        return picture

    def _headings(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()

    def _scroll_to(self, block: QTextBlock) -> None:
        self.setTextCursor(QTextCursor(block))
        self.document().size()  # Finishes the layout, so that the scroll bar has its full range.
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - 18)

    def show_section(self, anchor: str) -> None:
        for block in self._headings():
            if anchor_of(block.text()) == anchor:
                self._scroll_to(block)

    def show_matches(self, search: str) -> None:
        """Mark the search's words, and scroll to a heading that has them all, or to the first."""
        marks = []
        for word in (word for word in search.split() if len(word) > 1):
            start = QRegularExpression(rf"(?i)(?<![^\W_]){QRegularExpression.escape(word)}")
            found = self.document().find(start)
            while not found.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(self.palette().highlight())
                mark.format.setForeground(self.palette().highlightedText())
                marks.append(mark)
                found = self.document().find(start, found)
        self.setExtraSelections(marks)
        places = [*self._headings(), *(mark.cursor.block() for mark in marks)]
        whole = (block for block in places if starts_words(search, block.text()))
        if marks:
            self._scroll_to(next(whole, marks[0].cursor.block()))

    def show_markdown(self, text: str) -> None:
        document = self.document()
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        document.setDocumentMargin(18)
        block = document.begin()
        while block.isValid():
            cursor, style = QTextCursor(block), QTextBlockFormat()
            style.setNonBreakableLines(False)
            if block.blockFormat().headingLevel() > 1:
                style.setTopMargin(18)
            if block.text() == _PICTURE:
                style.setTopMargin(12)
                _link_to_itself(block)
            is_code = block.blockFormat().nonBreakableLines()
            if not (is_code or cursor.currentTable()):
                style.setBottomMargin(3 if block.textList() else 9)
            cursor.mergeBlockFormat(style)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(5)
                look.setTopMargin(6)
                look.setBottomMargin(4)
                look.setRightMargin(2)
                look.setBorderCollapse(False)
                look.setCellSpacing(0)
                look.setBorderStyle(look.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(theme.colour("line"))
                table.setFormat(look)
        self.moveCursor(QTextCursor.MoveOperation.Start)


class Manual(QDialog):
    """The manual's window: its contents, a search, and one page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Crusade Manager {__version__}: manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._contents = contents()
        self._shown = ""
        self.search = SearchBox("Search the manual", self._filter)
        self.pages = RowList("Pages", empty="Nothing matches.")
        self.pages.selected.connect(self.show_page)
        self.pages.show_rows(self._contents)
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName("Page")
        self.page.setFont(theme.font(14))
        self.page.anchorClicked.connect(self._follow)
        shortcut(self, QKeySequence.StandardKey.Find, self.search.setFocus)
        index = card(self.search, self.pages, margin=8)
        index.setFixedWidth(260)
        self.setLayout(row(index, (self.page, 1), gap=10, margin=12))
        self.resize(1040, 680)

    def show_page(self, page: str) -> None:
        if any(entry.key == page for entry in self._contents):
            self.pages.select(page)
            self.page.show_markdown(_text(page))
            self.page.show_matches(self.search.text())
            self._shown = page

    def _follow(self, link: QUrl) -> None:
        if link.path().startswith("pictures/"):
            FullPicture(self, link.path()).open()
        else:
            self.show_page(link.path() or self._shown)
            self.page.show_section(link.fragment())

    def _filter(self) -> None:
        search = self.search.text()
        pages = (entry for entry in self._contents if not entry.heading)
        wanted = [f" {word}" for word in words_of(search)]
        found = [page for page in pages if all(word in _words(str(page.key)) for word in wanted)]
        found.sort(key=lambda page: _relevance(search, page), reverse=True)
        self.pages.show_rows(found if search else self._contents)
        if search and found:
            self.show_page(str(found[0].key))
        else:
            self.pages.select(self._shown)
            self.page.show_matches("")


def show_manual(parent: QWidget, page: str) -> None:
    """Bring the manual to the front, at a page. A modal dialog blocks any but its own child."""
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show_page(page)
    manual.show()
    manual.raise_()
