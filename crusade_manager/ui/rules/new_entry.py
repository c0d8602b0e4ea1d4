"""The dialog in which a troop type or a weapon is made without leaving the work in hand."""

from collections.abc import Callable

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from crusade_manager.app.naming import tidy_name
from crusade_manager.app.rules import entries, home_made
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Value
from crusade_manager.core.lists import UNIT_SLOTS
from crusade_manager.core.names import names_match
from crusade_manager.ui.rules.entry_pages import entry_form
from crusade_manager.ui.widgets.controls import Picker, TextBox
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import column, form, scrolling
from crusade_manager.ui.widgets.text import label


class NewEntryDialog(CommandDialog):
    """A new entry's form, with its price as it stands. `keep` is given the entry, or refuses it."""

    manual = "own-content.md"

    def __init__(
        self, parent: QWidget, edition: Edition, entry: Entry, keep: Callable[[Entry], object]
    ) -> None:
        self._noun = edition.catalogue.kind_of(entry).label.lower()
        super().__init__(parent, f"Make a {self._noun}", "Make it")
        self._edition, self.entry, self._keep = edition, entry, keep
        self._follows_price = True
        self.name = TextBox("Name")
        self.name.setText(entry.name)
        self.summary = label("", "strong", wrap=True)
        self.form = entry_form(edition.catalogue, entry)
        self.form.changed.connect(self._change)
        fields = scrolling(column(self.form, None, margin=2))
        self._first, self.like = entry, Picker("Start from", _starts(edition.catalogue, entry))
        self.like.picked.connect(self._start_from)
        self.set_body(
            form(("Name", self.name), ("Start from", self.like)), self.summary, (fields, 1)
        )
        self.resize(560, 620)
        self._show()
        self._warned_of = entry.name
        self.notice.show_text(self._taken(entry.name))
        self.name.start_typing()

    def run(self) -> None:
        if self.form.errors:
            raise Refusal(next(iter(self.form.errors.values())))
        name = tidy_name(self.name.text(), self._noun)
        if (warning := self._taken(name)) and name != self._warned_of:
            self._warned_of = name
            self.name.start_typing()
            raise Refusal(warning)
        self._keep(replace(self.entry, name=name))

    def _taken(self, name: str) -> str:
        """A warning that another entry has this name, or ""."""
        twin = self._edition.catalogue.find(name, "type", *UNIT_SLOTS)
        if twin is None or not names_match(twin.name, name):
            return ""
        return f"The name {twin.name} is taken. Type another, or choose Make it to have both."

    def _start_from(self, like: str) -> None:
        self._follows_price = True
        self.entry = home_made.resembling(self._edition.catalogue, self._first, like)
        self._show()

    def _change(self, key: str, value: Value) -> None:
        self._follows_price = self._follows_price and key != entries.COST
        with self.guard():
            self.entry = entries.edited(self._edition, self.entry, key, value, self._follows_price)
            self._show()

    def _show(self) -> None:
        self.form.show_values(asdict(self.entry))
        self.summary.setText(entries.preview(self._edition, self.entry))


def _starts(catalogue: Catalogue, entry: Entry) -> list[tuple[str, str]]:
    """The entries whose values a new one may take, by id and name, after the choice of none."""
    others = sorted(catalogue.all(type(entry)), key=lambda other: other.name)
    return [("", "The values below"), *((other.id, other.name) for other in others)]
