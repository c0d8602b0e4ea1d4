"""The dialog in which a player enters an army that the app lacks, or changes a copy of one."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from crusade_manager.app.rules import grid_pasting
from crusade_manager.app.rules.army_draft import ArmyDraft
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.words import counted
from crusade_manager.exchange.readings import StatTable
from crusade_manager.ui.rules.new_entry import NewEntryDialog
from crusade_manager.ui.rules.troop_table import TroopTable
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, TextBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, form, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label

_ADVICE = (
    "Type a row for each troop type, or paste a stat table from a spreadsheet, a web page or a "
    "chat. Points are worked out with the usual gear."
)
_RESUMED = "This is the army that you left unfinished. Go on with it, or choose Start again."


class ArmyDialog(CommandDialog):
    """An `ArmyDraft`'s name and grid. Accepting it stores the army and opens a list of it."""

    manual = "own-content.md"

    def __init__(
        self,
        shell: Shell,
        game: str,
        original: str = "",
        list_name: str = "",
        limit: int | None = None,
        resumes: bool = True,
    ) -> None:
        """`original` is the id of a faction to copy. The list takes `list_name` and `limit`.

        If it `resumes`, it opens with the army that was last left unfinished.
        """
        draft = self.draft = (ArmyDraft.resumed if resumes else ArmyDraft)(
            shell.workspace, game, original
        )
        super().__init__(shell, f"Your army for {draft.edition.game.name}", "Create the army")
        self._shell, self._list = shell, (list_name, limit)
        self.confirm.setDefault(False)
        self.name = TextBox("Army name", "Such as Void Wardens")
        self.name.textEdited.connect(lambda name: setattr(draft, "name", name))
        factions = shell.workspace.editions[game].catalogue.in_slot("faction")
        in_grid = "Only the gear in the grid, and what is open to all"
        none = "The armoury that it has now" if original else in_grid
        shared = [(faction.id, f"Also all that {faction.name} may carry") for faction in factions]
        self.armoury = Picker("Armoury", [("", none), *shared])
        self.armoury.show_value(draft.armoury)
        self.armoury.picked.connect(lambda faction: setattr(draft, "armoury", faction))
        self.table = TroopTable(draft, self._edited)
        self.advice = label(_RESUMED if draft.is_begun else _ADVICE, "quiet", wrap=True)
        self._make = button("Make this weapon…", self._make_weapon, "hammer-wrench")
        self._leave_out = button("Leave it out", self._leave_name_out)
        self.faults = Notice(self._make, self._leave_out)
        self.buttons.insertWidget(0, button("Start again", self._start_again, "restart"))
        self.buttons.insertWidget(0, button("Remove the row", self.table.remove_rows, "minus"))
        self.buttons.insertWidget(0, button("Paste a table", self.paste, "content-paste"))
        top = row((form(("Army name", self.name)), 1), (form(("Armoury", self.armoury)), 1), gap=18)
        self.set_body(top, self.advice, (card(self.table, margin=4), 1), self.faults)
        self.resize(min(1200, shell.width() - 40), min(640, shell.height() - 70))
        self._show()
        self.name.start_typing()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch)

    def add_table(self, table: StatTable, reason: str = "") -> None:
        """Fill the grid with a table that was taken for a list. `reason` says why it is here."""
        with self.guard():
            self.advice.setText(f"{reason} {grid_pasting.add_table(self.draft, table)}".strip())
        self._show()

    def paste(self) -> None:
        data, here = QGuiApplication.clipboard().mimeData(), self.table.currentIndex()
        texts = [data.text(), data.html()] if data else []
        self.table.setFocus()
        with self.guard():
            said = grid_pasting.paste(self.draft, texts, here.row(), here.column())
            self.advice.setText(said or _ADVICE)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Ctrl+V pastes into the grid wherever the focus is, unless a box can take the text."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
            return False
        text = QGuiApplication.clipboard().text().strip()
        is_table = not text or "\n" in text or "\t" in text
        if event.type() != QEvent.Type.KeyPress or not (is_table or watched is self.table):
            return False
        if not event.isAutoRepeat():
            self.paste()
        return True

    def run(self) -> None:
        self.table.setFocus()  # Which takes in a cell that is still being typed.
        if self.draft.faults:
            self.table.go_to(self.draft.faults[0].row, self.draft.faults[0].key)
        list_id = self.draft.create(*self._list)
        self._shell.go("lists", list_id)
        self._shell.tell(f"{self.draft.name.strip()} is ready. Change it on the Rules screen.")

    def reject(self) -> None:
        self.table.setFocus()
        if self.draft.is_begun:
            self.draft.set_aside()
            self._shell.tell("Your unfinished army is kept until you quit. Open it from New list.")
        super().reject()

    def _start_again(self) -> None:
        self.draft.start_again()
        self.advice.setText(_ADVICE)
        self._edited()

    def _watch(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self:
            new.installEventFilter(self)

    def _edited(self) -> None:
        self.notice.show_text("")
        self._show()

    def _show(self) -> None:
        self.table.refresh()
        self.name.show_text(self.draft.name)
        faults = self.draft.faults
        more = f" ({counted(len(faults) - 1, 'more cell')} to put right.)" if faults[1:] else ""
        self.faults.show_text(faults[0].message + more if faults else "")
        unknown = bool(faults and faults[0].unknown)
        self._make.setVisible(unknown and faults[0].key in self.draft.grid.keys("gear"))
        self._leave_out.setVisible(unknown)

    def _make_weapon(self) -> None:
        written = self.draft.faults[0].unknown

        def keep(weapon: Entry) -> None:
            self.draft.add_weapon(weapon, written)
            self._edited()

        with self.guard():
            NewEntryDialog(self, self.draft.edition, self.draft.new_weapon(written), keep).open()

    def _leave_name_out(self) -> None:
        self.draft.replace_name(self.draft.faults[0].unknown, "")
        self._edited()
