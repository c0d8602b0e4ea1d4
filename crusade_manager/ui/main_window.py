"""The window: a sidebar, the menus, and the screen in view."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QWindow
from PySide6.QtWidgets import QApplication, QButtonGroup, QToolButton, QWidget

from crusade_manager.app.workspace import Change, Unusable, Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.ui import theme
from crusade_manager.ui.icons import icon
from crusade_manager.ui.library_notice import LibraryNotice
from crusade_manager.ui.menus import Menus
from crusade_manager.ui.repeats import RepeatFilter
from crusade_manager.ui.screens import SCREENS
from crusade_manager.ui.shell import Screen, Shell
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.tab_order import set_tab_order, tab_stops, wrap_round
from crusade_manager.ui.widgets.text import label, tooltip

_FRAME = QSize(0, 32)
_OUTSIDE_CHECK_MS = 4000
_PLACE = "place"


class MainWindow(Shell):
    """The app's one window. It makes each screen when that is first shown."""

    def __init__(self, workspace: Workspace, resume: bool = True) -> None:
        """With `resume`, it opens where it was last closed."""
        super().__init__(workspace, SCREENS)
        workspace.hold_writes()
        self.setWindowTitle("Crusade Manager")
        self.setWindowIcon(QIcon(str(theme.LOOK / "icon.svg")))
        self.setAcceptDrops(True)
        self.screens: dict[str, Screen] = {}
        self.tabs: dict[str, QToolButton] = {}
        self._undo = _rail_button("Undo", "undo", self.undo)
        self._redo = _rail_button("Redo", "redo", self.redo)
        self.menus = Menus(self)
        self.unsaved = LibraryNotice(self, self.menus.restore_backup)
        page = column(self.unsaved, (self._stack, 1), gap=0)
        self.setCentralWidget(frame(row(self._rail(), (page, 1), gap=0)))
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray.fromHex(workspace.setting("window", "").encode()))
        workspace.subscribe(self._changed)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)
        self._repeats = RepeatFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._window_focused)
        self.outside_check = QTimer(self, interval=_OUTSIDE_CHECK_MS)
        self.outside_check.timeout.connect(self._catch_up_quietly)
        self.outside_check.start()
        if resume:
            self._resume()
        if not self.screens:
            self.go(SCREENS[0].key)

    def go(self, key: str, item: str = "") -> Screen:
        if key not in self.screens:
            spec = next(spec for spec in self.specs if spec.key == key)
            self.screens[key] = spec.load()(self)
            self._stack.addWidget(self.screens[key])
        screen, tab = self.screens[key], self.tabs[key]
        tab.setChecked(True)
        left_at, on_rail = screen.focusWidget(), tab.hasFocus()
        # Or Qt would hand the focus to whichever of the screen's controls was made first.
        tab.setFocus()
        self._stack.setCurrentWidget(screen)
        self._changed(Change())
        if item:
            with self.guard():
                screen.show_item(item)
            self.show_undo()
        if self.focusWidget() is tab and not on_rail:
            if left_at and left_at in tab_stops(screen):
                left_at.setFocus()
            else:
                screen.take_keys()
        return screen

    def show_within(self, room: QSize) -> None:
        """Fill a desktop that has no room for the window and its frame."""
        if (self.size() + _FRAME).boundedTo(room) == self.size() + _FRAME:
            self.show()
        else:
            self.showMaximized()

    def show_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, Unusable):
            self.unsaved.refresh()
        super().show_refusal(refusal)

    def show_undo(self) -> None:
        labels = self.current.history.undo_labels()
        for tool, step in zip((self._undo, self._redo), labels, strict=True):
            tool.setEnabled(bool(step))
            tool.setToolTip(tooltip(step and f"{tool.text()}: {step}"))
        self.menus.show_undo(*labels)

    def open_files(self, paths: Sequence[Path]) -> None:
        """Offer files to the screen in view, and import them if it declines."""
        from crusade_manager.ui.imports import flow

        with self.guard():
            if not self.current.take_files(paths):
                flow.import_files(self, paths)

    def take(self, data: QMimeData, at: QPoint | None = None) -> None:
        from crusade_manager.ui.imports import flow

        with self.guard():
            if self.current.take_data(data, at):
                return
            if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
                self.open_files(paths)
            elif data.hasImage() and not data.hasText():
                raise Refusal("a photo is pasted on the Miniatures screen")
            else:
                flow.import_text(self, data.text())

    def focusNextPrevChild(self, forward: bool) -> bool:
        set_tab_order(self)
        return wrap_round(self, forward) or super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if event.source() is None and (data.hasUrls() or data.hasText() or data.hasImage()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.take(event.mimeData(), event.position().toPoint())

    def changeEvent(self, event: QEvent) -> None:
        # Activation can arrive late, when the window has gone and its library is closed.
        in_use = self.isVisible() and self.isActiveWindow()
        if event.type() == QEvent.Type.ActivationChange and in_use:
            with self.guard():
                self.workspace.catch_up()
        super().changeEvent(event)

    def _catch_up_quietly(self) -> None:
        """Take in what the command line wrote, unless the player is in a dialog or a drag."""
        is_busy = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        is_dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if self.isVisible() and self.isActiveWindow() and not (is_busy or is_dragging):
            with suppress(Refusal):
                self.workspace.catch_up()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.unsaved.may_close():
            event.ignore()
            return
        with self.guard():
            self.workspace.set_setting("window", bytes(self.saveGeometry().data()).hex())
            key = next(key for key, screen in self.screens.items() if screen is self.current)
            item, tab = self.current.place()
            self.workspace.set_setting(_PLACE, {"screen": key, "item": item, "tab": tab})
        super().closeEvent(event)

    def _resume(self) -> None:
        """Go to the screen that was in view when the window was last closed.

        Its document is opened once the window is up, so that a fault in it cannot stop the start.
        """
        place: dict[str, object] = self.workspace.setting(_PLACE, {})
        key, item, tab = (str(place.get(part, "")) for part in ("screen", "item", "tab"))
        if key in self.tabs:
            with self.guard():
                screen = self.go(key)
                if item:
                    QTimer.singleShot(0, self, self.guarded(lambda: screen.return_to(item, tab)))

    def _window_focused(self, window: QWindow | None) -> None:
        """Filter the repeats of whichever window is in use, and let F1 work in a dialog."""
        if window:
            window.installEventFilter(self._repeats)
        if dialog := QApplication.activeModalWidget():
            dialog.addAction(self.menus.manual)

    def _changed(self, change: Change) -> None:
        self.unsaved.refresh()
        with self.guard():
            self.current.refresh(change)
        self.show_undo()

    def _rail(self) -> QWidget:
        group = QButtonGroup(self)
        for spec in SCREENS:
            tab = _rail_button(spec.title, spec.icon, partial(self.go, spec.key))
            tab.setCheckable(True)
            group.addButton(tab)
            self.tabs[spec.key] = tab
        badge = label()
        badge.setPixmap(self.windowIcon().pixmap(QSize(38, 38), self.devicePixelRatio()))
        badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
        badge.setFixedHeight(54)
        parts = (badge, *self.tabs.values(), None, self._undo, self._redo)
        return frame(column(*parts, gap=3, margin=6), "rail")


def _rail_button(title: str, icon_name: str, on_click: Callable[[], object]) -> QToolButton:
    tool = QToolButton()
    tool.setText(title)
    tool.setAccessibleName(title)
    tool.setIcon(icon(icon_name, "rail_text"))
    tool.setIconSize(QSize(22, 22))
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    tool.setFixedWidth(72)
    tool.clicked.connect(lambda: on_click())
    return tool
