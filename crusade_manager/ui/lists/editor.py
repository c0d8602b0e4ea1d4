"""One saved list, open in the builder. Each change is stored at once."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from crusade_manager.app.lists.loadouts import loadout_offers
from crusade_manager.app.lists.store import SavedList, save_list, settle_pack_changes
from crusade_manager.app.miniatures import miniature_links
from crusade_manager.core.lists import ArmyList
from crusade_manager.ui.builder.builder import Builder
from crusade_manager.ui.builder.pages import Page
from crusade_manager.ui.lists import commands, new_entries
from crusade_manager.ui.menus import add_command
from crusade_manager.ui.miniatures.link_page import LinkPage
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import TextBox, button, shortcut, tool_button
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label
from crusade_manager.ui.widgets.undo_keys import WindowUndo

_CHANGES_SHOWN = 4


class EditorPage(QWidget):
    """The builder under a title bar, with the notice of pack changes and the shelf's links."""

    def __init__(
        self, shell: Shell, go_back: Callable[[], None], move_to_bin: Callable[[], None]
    ) -> None:
        super().__init__()
        self._shell = shell
        self.saved: SavedList
        self.back = tool_button("arrow-left", "All lists (Esc)", go_back)
        shortcut(self, StandardKey.Cancel, go_back)
        self.name = TextBox("List name", "Name this list", "title")
        self.name.textEdited.connect(self._rename)
        WindowUndo(self.name)
        self._game = label("", "quiet")
        self.menu = QMenu(self)
        suggest = partial(commands.open_list_test, suggest=True)
        add_command(self.menu, "Suggest changes…", partial(self._run, suggest))
        add_command(self.menu, "Export to a file…", partial(self._run, commands.export_list))
        add_command(self.menu, "Copy as text", partial(self._run, commands.copy_as_text))
        add_command(
            self.menu, "Add its figures to the shelf", partial(self._run, commands.add_to_shelf)
        )
        add_command(self.menu, "Duplicate", partial(self._run, commands.duplicate))
        add_command(self.menu, "Move to the bin", move_to_bin)
        more = button("More", icon_name="dots-horizontal")
        more.setMenu(self.menu)
        printer = button(
            "Print…", partial(self._run, commands.print_list), "printer-outline", primary=True
        )
        test = button("Test this list…", partial(self._run, commands.open_list_test), "sword-cross")
        share = button("Share…", partial(self._run, commands.share), "share-variant-outline")
        self.header = row(self.back, (self.name, 1), self._game, test, more, share, printer, gap=10)
        self._keep = button("Keep the old values", partial(self._settle, True))
        self._accept = button("Use the new values", partial(self._settle, False))
        self.notice = Notice(self._keep, self._accept)
        self.builder = Builder(shell, self._edit, Thumbnails(shell.workspace))
        self.link = LinkPage(shell, self._edit)
        self.builder.unit_pane.extra_pages.append(Page("Miniature", "chess-pawn", self.link))
        self.builder.unit_pane.shown.connect(lambda unit: self.link.show_unit(self.saved, unit))
        offers, pane = self.builder.offers, self.builder.unit_pane
        pane.save_type.show()
        pane.save_loadout.show()
        for wanted in (pane.save_loadout.clicked, self.builder.commands.loadout_wanted):
            wanted.connect(lambda: self._make(new_entries.save_loadout, pane.unit.name))
        pane.options.makes_weapons = True
        pane.options.weapon_wanted.connect(lambda name: self._make(new_entries.make_weapon, name))
        pane.save_wanted.connect(lambda: self._make(new_entries.save_as_type, pane.unit.name))
        offers.type_wanted.connect(lambda name: self._make(new_entries.make_type, name))
        self.setLayout(column(self.header, self.notice, (self.builder, 1), gap=10, margin=12))

    def show_list(self, saved: SavedList) -> None:
        self.saved = saved
        self.name.show_text(saved.army.name)
        self._game.setText(saved.edition.game.name)
        workspace, edition, army = self._shell.workspace, saved.edition, saved.army
        self.builder.offers.makes_types = edition.rules.troop_grid is not None
        priced = miniature_links.priced_with_shelf_notes(workspace, edition, army)
        owned = miniature_links.shelf_offers(workspace, edition, army)
        loadouts = loadout_offers(workspace, edition, army)
        self.builder.show_list(edition, army, priced, (*owned, *loadouts))
        self._show_pack_changes(saved)

    def _show_pack_changes(self, saved: SavedList) -> None:
        if saved.pack_changes is None:
            self.notice.show_text("")
            return
        changes = list(saved.pack_changes.changes)
        if len(changes) > _CHANGES_SHOWN + 1:
            changes[_CHANGES_SHOWN:] = [f"And {len(changes) - _CHANGES_SHOWN} more."]
        self.notice.show_text("\n".join([saved.pack_changes.headline, *changes]))
        has_choice = saved.pack_changes.before != saved.army
        self._keep.setVisible(has_choice)
        self._accept.setText("Use the new values" if has_choice else "Understood")

    def _edit(self, army: ArmyList, label: str, merge: str = "") -> None:
        if army != self.saved.army:
            with self._shell.guard():
                army = miniature_links.with_new_figures_entries(
                    self._shell.workspace, self.saved, army
                )
                save_list(self._shell.workspace, self.saved, army, label, merge)

    def _rename(self, name: str) -> None:
        self._edit(replace(self.saved.army, name=name), "Rename the list", "name")

    def _settle(self, keep_old: bool) -> None:
        with self._shell.guard():
            settle_pack_changes(self._shell.workspace, self.saved, keep_old)

    def _make(self, ask: Callable[[Shell, SavedList, int, str], None], name: str) -> None:
        with self._shell.guard():
            ask(self._shell, self.saved, self.builder.key, name)

    def _run(self, command: commands.ListCommand) -> None:
        with self._shell.guard():
            command(self._shell, self.saved)
