"""The Battles screen: the browser of battles or, once one is opened, its page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crusade_manager.app.battles import store, transfer
from crusade_manager.app.battles.browser import BattleBrowser
from crusade_manager.app.workspace import Change
from crusade_manager.core.words import counted
from crusade_manager.ui.browser.screen import BrowserScreen
from crusade_manager.ui.shell import History, Shell
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.dialogs import warn_of_secrets
from crusade_manager.ui.widgets.messages import EmptyState

if TYPE_CHECKING:
    from crusade_manager.ui.battles.companion.page import CompanionPage
    from crusade_manager.ui.battles.page import BattlePage


class BattlesScreen(BrowserScreen):
    """The browser of battles, or an open battle's page, whose steps Undo and Redo then take."""

    manual = "battles.md"
    suffix = transfer.SUFFIX

    def __init__(self, shell: Shell) -> None:
        empty = EmptyState(
            "sword-cross",
            "No battles yet",
            "Play on screen against a friend or a bot, let the bots fight it out, "
            "or keep track of a game on a real table.",
            button("Set up a battle", self.add_new, "plus", primary=True),
            button("Play a sample battle", self._add_sample),
        )
        own = {("Export…", "tray-arrow-up"): self.export_document}
        super().__init__(shell, BattleBrowser(shell.workspace), own, empty)
        self.header.insertWidget(2, button("Boards…", self._show_boards, "map-outline"))
        self.page: BattlePage | CompanionPage | None = None

    def show_item(self, item: str) -> None:
        from crusade_manager.ui.battles.companion.page import CompanionPage
        from crusade_manager.ui.battles.page import BattlePage

        if item != self.open_id:
            battle = store.open_battle(self.workspace, item)
            self.drop_page()
            export = partial(self.export_document, item)
            kind = CompanionPage if battle.setup.on_cards else BattlePage
            page = self.page = kind(self.shell, battle, self.close_page, export)
            self.show_page(item, page)
            page.begin()
        self.shell.show_undo()

    def watch_for_campaign(self) -> None:
        """Play the open battle from its start, with a way back to its campaign."""
        from crusade_manager.ui.battles.page import BattlePage

        if self.page:
            self.page.title_bar.lead_back_to_campaign()
        if isinstance(self.page, BattlePage):
            self.page.watch_from_start()

    def manual_page(self) -> str:
        return "companion.md" if self.page and self.page.battle.setup.on_cards else self.manual

    def refresh_page(self, change: Change) -> None:
        if self.page and change.touches(store.BATTLE):
            self.page.refresh()

    def drop_page(self) -> None:
        page, self.page, self.open_id = self.page, None, ""
        if page:
            page.stop()
            self._stack.removeWidget(page)
            page.hide()
            page.deleteLater()

    def add_new(self) -> None:
        from crusade_manager.ui.battles.new_battle import NewBattleDialog

        with self.shell.guard():
            NewBattleDialog(self.shell).open()

    def print_out(self) -> None:
        if self.page:
            self.page.title_bar.print_out()
        else:
            self.shell.tell("Open a battle to print its report.")

    def import_files(self, paths: Sequence[Path]) -> None:
        """Import all of the files or, if one is refused, none."""
        read = [transfer.read_battle(path) for path in paths]
        battles = [transfer.import_battle(self.workspace, contents) for contents in read]
        if len(battles) == 1:
            self.show_item(battles[0].id)
            self.shell.tell(f"Imported {battles[0].name}.")
        elif battles:
            self.close_page()
            self.controller.reveal(battles[-1].id)
            self.shell.tell(f"Imported {counted(len(battles), 'battle')}.")

    @property
    def history(self) -> History:
        return self.page.controller if self.page else self.workspace

    def _add_sample(self) -> None:
        from crusade_manager.app.battles.new_battle import add_sample

        with self.shell.guard():
            self.show_item(add_sample(self.workspace).id)

    def _show_boards(self) -> None:
        from crusade_manager.ui.board.boards_dialog import BoardsDialog

        with self.shell.guard():
            BoardsDialog(self.shell).open()

    def export_document(self, battle_id: str) -> None:
        with self.shell.guard():
            battle = store.open_battle(self.workspace, battle_id)
            warn_of_secrets(self, transfer.export_warning(battle), partial(self._export, battle))

    def _export(self, battle: store.Battle) -> None:
        with self.shell.guard():
            if path := self.choose_export(battle.name):
                transfer.export_battle(self.workspace, battle, path)
                self.shell.tell(f"Saved {path.name}, with its lists and its replay.")
