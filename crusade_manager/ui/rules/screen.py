"""Three panes: a game's sections, what is in one, and one entry or ruling."""

from functools import partial

from PySide6.QtWidgets import QMenu

from crusade_manager.app.rules import packs
from crusade_manager.app.rules.controller import RulesController
from crusade_manager.app.rules.home_made import weapon_kind
from crusade_manager.app.rules.search import lacks_weapon, rulings
from crusade_manager.app.workspace import Change
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.editions import Edition
from crusade_manager.ui.menus import add_command
from crusade_manager.ui.rules import contents
from crusade_manager.ui.rules.contents import Item, Section
from crusade_manager.ui.rules.entry_pane import EntryPane
from crusade_manager.ui.rules.pack_tools import FILTERS, BinnedPack, PackBar, import_packs
from crusade_manager.ui.shell import Screen, Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import Chips, SearchBox, button, shortcut
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import card, column, row, scrolling, split, stack
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, menu_text


class RulesScreen(Screen):
    """Browses and searches a game's entries and rulings, and adds to the player's packs."""

    manual = "own-content.md"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.controller = RulesController(self.workspace)
        self.game = Chips("Game", [(g.id, g.name) for g in self.workspace.editions.games.values()])
        self.game.show_value(self.workspace.setting("game", ""))
        self.game.picked.connect(lambda: self._searched())
        self.new_menu = QMenu(self)
        self.new_menu.aboutToShow.connect(self._fill_menu)
        self._new = button("New", icon_name="plus", primary=True)
        self._new.setMenu(self.new_menu)
        import_pack = button("Import a pack…", self._import, "tray-arrow-down")
        self.sections = RowList("Sections")
        self.sections.selected.connect(self._open_section)
        self.search_box = SearchBox("Search all entries and rulings", self._searched)
        self.pack_bar = PackBar(shell)
        self._make = button("Make a weapon of that name", self._make_weapon, "plus")
        self.list = RowList("Entries and rulings")
        self.list.selected.connect(lambda: self._show_current())
        self.list.follow(self.search_box)
        shortcut(self.list, StandardKey.Delete, self._delete)
        self.pane = EntryPane(shell, self.controller)
        self.pane.wanted.connect(self.add_entry)
        self.pane.copied.connect(self._copy)
        self.pane.list_wanted.connect(self._start_list)
        self._topic, self._title = label("", "caption"), label("", "title", True)
        self.ruling = label(wrap=True)
        self._ruling_page = scrolling(column(self._topic, self._title, self.ruling, None, margin=6))
        self._binned = BinnedPack(shell)
        self._nothing = EmptyState(
            "book-open-page-variant-outline",
            "Add what the rulebook leaves out",
            "Choose New to enter a faction, a troop type, a weapon or anything else. "
            "Or drop a pack file on this window.",
        )
        self._detail = stack(self.pane, self._ruling_page, self._binned, self._nothing)
        sections, detail = card(self.sections, margin=6), card(self._detail)
        items = card(self.search_box, self.pack_bar, (self.list, 1), self._make, margin=8, gap=6)
        panes = split((sections, 215), (items, 370), (detail, 580), handle=10)
        panes.setStretchFactor(2, 1)
        header = row(label("Rules", "title"), (self.game, 1), import_pack, self._new, gap=14)
        self.setLayout(column(header, (panes, 1), gap=10, margin=12))

    @property
    def edition(self) -> Edition:
        return self.workspace.editions[self.game.value()]

    def refresh(self, change: Change) -> None:
        self._fill()

    def show_item(self, item: str) -> None:
        self._select(packs.open_pack(self.workspace, item).game, Section("pack", item))

    def search(self) -> None:
        self.search_box.start_typing()

    def add_new(self) -> None:
        """Add another entry of the kind in view or, with none in view, open the menu of kinds."""
        edition, item = self.edition, self.list.current_key()
        if isinstance(item, Item) and item[:2] == (edition.game.id, "entry"):
            kind = edition.catalogue.kind_of(edition.catalogue[item.id])
            if not packs.is_single(edition, kind):
                self.add_entry(kind.key)
                return
        self._new.showMenu()

    def export(self) -> None:
        if self.pack_bar.isVisible():
            self.pack_bar.export()
        else:
            self.shell.tell("Select one of your packs, on the left, to export it.")

    def add_entry(self, kind_key: str, name: str = "") -> None:
        kind = next(kind for kind in self.edition.catalogue.kinds if kind.key == kind_key)
        with self.shell.guard():
            game = self.game.value()
            self._start_naming(game, self.controller.add(game, kind, self._section().id, name))

    def start_faction(self, game: str, original: str = "") -> None:
        """Add a faction, or a copy of the one with this id, and open its form."""
        self.game.show_value(game)
        if original:
            self.controller.show(game, original)
            self._copy()
        else:
            self.add_entry(self.edition.catalogue.kind_for("faction").key)

    def _make_weapon(self) -> None:
        if kind := weapon_kind(self.edition.catalogue):
            self.add_entry(kind.key, self.search_box.text())

    def _copy(self) -> None:
        with self.shell.guard():
            game = self.controller.edition.game.id
            self._start_naming(game, self.controller.copy(self._section().id))

    def _start_naming(self, game: str, entry: Entry) -> None:
        home = packs.owners(self.workspace, game)[entry.id]
        self._select(game, Section("pack", home), Item(game, "entry", entry.id))
        self.pane.name.start_typing()

    def _start_list(self) -> None:
        with self.shell.guard():
            self.shell.go("lists", self.controller.start_list())

    def _add_pack(self) -> None:
        self.controller.faction = ""
        with self.shell.guard():
            self.show_item(packs.add_pack(self.workspace, self.game.value()))
            self.pack_bar.name.start_typing()

    def _fill_menu(self) -> None:
        self.new_menu.clear()
        for kind in self.edition.catalogue.kinds:
            if not packs.is_single(self.edition, kind):
                add_command(self.new_menu, menu_text(kind.label), partial(self.add_entry, kind.key))
        self.new_menu.addSeparator()
        add_command(self.new_menu, "Pack", self._add_pack)

    def _import(self) -> None:
        import_packs(self.shell, dialogs.choose_files(self, "Import packs", FILTERS))

    def _delete(self) -> None:
        if self.pane.isVisible() and self.controller.own:
            self.pane.remove()

    def _section(self) -> Section:
        section = self.sections.current_key()
        return section if isinstance(section, Section) else Section("rulings")

    def _select(self, game: str, section: Section, item: Item | None = None) -> None:
        self.search_box.clear()
        self.game.show_value(game)
        self.sections.show_rows(contents.section_rows(self.workspace, game))
        self.sections.select(section)
        self.list.select(None)
        self._fill(item)

    def _open_section(self) -> None:
        self.search_box.clear()
        self._searched()

    def _searched(self) -> None:
        self.list.select(None)
        self.list.scrollToTop()
        self._fill()

    def _fill(self, item: Item | None = None) -> None:
        game, search = self.game.value(), self.search_box.text().strip()
        self.sections.show_rows(contents.section_rows(self.workspace, game))
        self.sections.select_first_if_none()
        section, place = self._section(), self.list.currentIndex().row()
        self.pack_bar.setVisible(section.category == "pack" and not search)
        if section.category == "pack":
            self.pack_bar.show_pack(section.id)
        self.list.empty = (
            "Nothing matches."
            if search
            else "Nothing is in this section yet. Choose New to add an entry."
        )
        self._make.setVisible(bool(search) and lacks_weapon(self.edition.catalogue, search))
        if search:
            rows = list(contents.found_rows(self.workspace, game, search))
        else:
            rows = list(contents.item_rows(self.workspace, game, section))
        self.list.show_rows(self._with_current(rows, place))
        if item:
            self.list.select(item)
        elif self.list.current_key() is None:
            above = [r.key for r in self.list.rows[: max(place, 0)] if not r.heading]
            self.list.select(above[-1] if above else self.list.first_key())
        self._show_current()

    def _with_current(self, rows: list[Row], place: int) -> list[Row]:
        """The rows, with the entry in view kept though an edit has taken it out of a search."""
        item = self.list.current_key()
        if isinstance(item, Item) and item.category == "entry" and all(r.key != item for r in rows):
            edition = self.workspace.editions[item.game]
            in_pack = self._section().category == "pack" and not self.search_box.text()
            if item.id in edition.catalogue and not in_pack:
                rows.insert(place, contents.entry_row(edition, edition.catalogue[item.id]))
        return rows

    def _show_current(self) -> None:
        item = self.list.current_key()
        if not isinstance(item, Item):
            self._detail.setCurrentWidget(self._nothing)
        elif item.category == "entry":
            self.controller.show(item.game, item.id)
            self.pane.refresh()
            self._detail.setCurrentWidget(self.pane)
        elif item.category == "ruling":
            ruling = rulings(item.game)[item.id]
            about = ("Ruling", ruling.topic, "Our estimate" if ruling.estimate else "")
            self._topic.setText(" · ".join(filter(None, about)).upper())
            self._title.setText(ruling.title)
            self.ruling.setText(ruling.text)
            self._detail.setCurrentWidget(self._ruling_page)
        else:
            self._binned.show_pack(item.id)
            self._detail.setCurrentWidget(self._binned)
