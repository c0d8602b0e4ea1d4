"""One entry, to read or to edit. Each change is stored at once."""

from functools import partial

from msgspec.structs import asdict
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from crusade_manager.app.rules import armouries, entries, packs
from crusade_manager.app.rules.controller import RulesController
from crusade_manager.core.words import counted
from crusade_manager.ui.rules.entry_pages import entry_form, entry_table, others
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, TextBox, button, tool_button
from crusade_manager.ui.widgets.field_editors import TickList
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import FlowLayout, clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide, tooltip


class EntryPane(QWidget):
    """Shows a `RulesController`'s entry as a table or a form, with advice on its values."""

    wanted = Signal(str)
    """The player asks for a new entry of the kind with this key."""
    copied = Signal()
    list_wanted = Signal()

    def __init__(self, shell: Shell, controller: RulesController) -> None:
        super().__init__()
        self._shell, self._controller = shell, controller
        self._change = shell.guarded(controller.change)
        self.form: FieldForm | None = None
        self._page_of: object = None
        self._next_of: object = None
        self._source = ElidedLabel("", "caption")
        self.name = TextBox("Name", "It needs a name", "title")
        self.name.textEdited.connect(partial(self._change, "name"))
        self.name.editingFinished.connect(lambda: self.name.show_text(controller.entry.name))
        self.profile = label("", "quiet", wrap=True)
        self.pack = Picker("Pack")
        self.pack.setMinimumContentsLength(14)
        self.pack.setToolTip(tooltip("The pack that it is in"))
        self.pack.picked.connect(shell.guarded(controller.move))
        self._edit = button("Edit", self._toggle, "pencil-outline")
        self._done = button("Done", self._toggle, "check")
        self._put_back = button("Put back", self.remove, "restore")
        self._put_back.setToolTip(tooltip("Return to the values that the app came with"))
        self._copy = tool_button("content-copy", "Make a copy", self.copied.emit)
        self._delete = tool_button("trash-can-outline", "Delete", self.remove)
        self._confirm = button("Mark as right", shell.guarded(controller.confirm_estimates))
        self.estimates = Notice(self._confirm)
        self.warning = Notice()
        self.suggestion = label()
        self._use = button("Use this price", shell.guarded(controller.use_suggested_cost))
        self._suggested = frame(row((self.suggestion, 1), self._use, margin=6), "tile")
        self._body = scrolling(QWidget())
        self._next = FlowLayout()
        tools = (self.pack, self._put_back, self._edit, self._done, self._copy, self._delete)
        top = column(row((self._source, 1), *tools, gap=6), self.name, self.profile, gap=2)
        for text in (self._source, self.profile):
            text.setContentsMargins(6, 0, 0, 0)
        notices = (self.warning, self.estimates, self._suggested, frame(role="rule"))
        self.setLayout(column(top, *notices, (self._body, 1), frame(self._next)))

    def refresh(self) -> None:
        controller = self._controller
        edition, entry = controller.edition, controller.entry
        own, editing = controller.own, controller.editing
        catalogue, game, kind = edition.catalogue, edition.game.id, edition.catalogue.kind_of(entry)
        held = packs.packs(self._shell.workspace, game)
        owner = packs.owners(self._shell.workspace, game).get(entry.id, "")
        source = edition.game.name
        if owner:
            source = f"{'in' if own else 'changed in'} {held[owner].name}"
        self._source.setText(f"{kind.label} · {source}".upper())
        self.name.setReadOnly(not editing)
        if entry.name != self.name.text().strip():
            self.name.show_text(entry.name)
        price = entries.arrival_price(edition, entry)
        arrives = "" if price is None else f"Costs {counted(price, 'point')} with its usual gear"
        profile = (entries.described(catalogue, entry), arrives)
        show_or_hide(self.profile, "\n".join(filter(None, profile)))
        self.pack.show_choices(((key, pack.name) for key, pack in held.items()), owner)
        self.pack.setVisible(bool(owner) and len(held) > 1)
        self._edit.setVisible(not editing)
        self._done.setVisible(editing and not own)
        self._put_back.setVisible(bool(owner) and not own)
        self._copy.setVisible(not packs.is_single(edition, kind))
        self._delete.setVisible(own)
        self._show_advice(editing)
        self._show_body(editing)
        self._show_next(own)

    def remove(self) -> None:
        """Delete the player's entry, or put one of the game's own back as it ships."""
        entry, own = self._controller.entry, self._controller.own
        with self._shell.guard():
            packs.remove_entry(self._shell.workspace, self._controller.edition.game.id, entry.id)
            deleted = f"{entry.name} is deleted. A list or a miniature that has it keeps a copy."
            self._shell.tell(deleted if own else f"{entry.name} is back as it was.")

    def _show_advice(self, editing: bool) -> None:
        catalogue, entry = self._controller.edition.catalogue, self._controller.entry
        marked = entries.estimated_fields(entry)
        what = "All of its values" if entries.is_all_estimate(entry) else "The values marked ≈"
        advice = "Type over a value to correct it" if editing else "Choose Edit to correct a value"
        suggested_only = self._controller.own and entry.estimate == (entries.COST,)
        told = f"{what} are our estimates, as no rulebook gives them. {advice}."
        self.estimates.show_text(told if marked and not suggested_only else "")
        self._confirm.setVisible(editing)
        twin = entries.namesake(catalogue, entry) if editing else None
        clash = "Another entry has this name, so a typed list could mean either."
        self.warning.show_text(clash if twin else "")
        cost = entries.suggested_cost(catalogue, entry) if editing else None
        self._suggested.setVisible(cost is not None)
        if cost is not None:
            used = getattr(entry, entries.COST) in (cost, None)
            state = ", which it has now" if used else ""
            self.suggestion.setText(f"Suggested price: {counted(cost, 'point')}{state}")
            self._use.setEnabled(not used)

    def _show_body(self, editing: bool) -> None:
        """Show the table or the form.

        A form is kept while the player types in it, and remade when its choices change.
        """
        catalogue, entry = self._controller.edition.catalogue, self._controller.entry
        choices = [(other.id, other.name) for other in others(catalogue, entry)]
        page_of = (entry.id, choices) if editing else (entry, catalogue)
        if page_of != self._page_of:
            self._page_of = page_of
            self.form = entry_form(catalogue, entry) if editing else None
            content = self.form or entry_table(self._controller.edition, entry)
            if old := self._body.takeWidget():
                old.deleteLater()
            self._body.setWidget(frame(column(content, None, margin=6), "page"))
            if self.form:
                self.form.changed.connect(self._change)
        if self.form:
            self.form.show_values(asdict(entry))
            if armouries.has_armoury(catalogue, entry):
                ticks = self.form.editors[armouries.ARMOURY].widget
                assert isinstance(ticks, TickList)
                ticks.show_fixed(armouries.given_gear(catalogue, entry))
            self.form.mark_estimates([field.key for field in entries.estimated_fields(entry)])

    def _show_next(self, own: bool) -> None:
        """Offer the usual next steps in entering a faction: its troops, their gear, then a list."""
        catalogue = self._controller.edition.catalogue
        kind = catalogue.kind_of(self._controller.entry)
        if self._next_of == (kind, own):
            return
        self._next_of = (kind, own)
        clear(self._next)
        if not own:
            return
        firsts = [next((k for k in catalogue.kinds if k.slot == s), kind) for s in ("type", "gear")]
        for each in {k.key: k for k in (*firsts, kind) if k.slot != "faction"}.values():
            text = f"{'Another' if each is kind else 'Add'} {each.label.lower()}"
            self._next.addWidget(button(text, partial(self.wanted.emit, each.key), "plus"))
        start = button("Start a list", self.list_wanted.emit, "clipboard-list-outline")
        self._next.addWidget(start)

    def _toggle(self) -> None:
        self._controller.toggle_editing()
        self.refresh()
        (self.name if self._controller.editing else self._edit).setFocus()
