"""The right pane for the list itself: its faction, its limit and its options."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy, QWidget

from crusade_manager.core.lists import MAX_LIMIT
from crusade_manager.core.options import Action, Pick, step_label, with_count
from crusade_manager.core.prices import working
from crusade_manager.ui.builder.actions import ActionButtons
from crusade_manager.ui.builder.options import OptionList
from crusade_manager.ui.builder.shown_list import Edit, ShownList
from crusade_manager.ui.widgets.controls import NotesBox, NumberBox, Picker
from crusade_manager.ui.widgets.keys import key_name
from crusade_manager.ui.widgets.layouts import column, form, row
from crusade_manager.ui.widgets.text import label

_LEAST_NOTES_HEIGHT = 48


class LimitBox(QWidget):
    """A points limit, typed or picked from the usual ones. Listen to `number.valueChanged`."""

    def __init__(self) -> None:
        super().__init__()
        self.number = NumberBox("Points limit", 1, MAX_LIMIT)
        self.usual = Picker("Usual limits")
        self.usual.picked.connect(lambda limit: self.number.setValue(limit or self.number.value()))
        self.number.valueChanged.connect(self.usual.show_value)
        self.setLayout(row(self.number, (self.usual, 1)))

    def show_limit(self, limit: int, usual: tuple[tuple[int, str], ...]) -> None:
        """Show a limit, and offer the `usual` ones, each given as (points, title)."""
        self.number.show_value(limit)
        choices = [(points, f"{points} pts: {title}") for points, title in usual]
        self.usual.show_choices([(0, "A limit of your own"), *choices], limit)
        self.usual.setVisible(bool(usual))


class ListPane(QWidget):
    """The form for what belongs to the whole list."""

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self._shown: ShownList
        self._title = label("", "heading")
        self.faction = Picker("Faction")
        self.faction.picked.connect(self._change_faction)
        self.limit = LimitBox()
        self.limit.number.valueChanged.connect(self._change_limit)
        self._working = label("", "quiet", wrap=True)
        self.buttons = ActionButtons(self._act)
        self.options = OptionList(f"Find an option ({key_name('Ctrl+G')})")
        self.options.picked.connect(self._pick)
        self.notes = NotesBox("Notes", "Background, tactics, house rules. It goes on the roster.")
        self.notes.edited.connect(self._change_notes)
        fields = form(("Faction", self.faction), ("Points limit", self.limit))
        parts = (self._title, fields, self._working, self.buttons, (self.options, 5))
        notes = column(label("NOTES", "caption"), (self.notes, 1), gap=4)
        self.notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.notes.setMinimumHeight(_LEAST_NOTES_HEIGHT)
        self.setLayout(column(*parts, (notes, 1), gap=10))

    def show_list(self, shown_list: ShownList) -> None:
        self._shown = shown_list
        army, catalogue = shown_list.army, shown_list.catalogue
        list_form = shown_list.rules.list_form(catalogue, army)
        self._title.setText(f"{shown_list.rules.noun.capitalize()} options")
        self.faction.show_choices(
            ((e.id, e.name) for e in catalogue.in_slot("faction")), army.faction
        )
        self.limit.show_limit(army.limit, list_form.limits)
        self._working.setText(working(shown_list.priced.lines))
        self._working.setVisible(bool(shown_list.priced.lines))
        self.buttons.show_actions(list_form.actions)
        self.notes.show_text(army.notes)
        self.options.show_groups(catalogue, list_form.groups)
        self.options.setVisible(bool(list_form.groups))

    def _change_faction(self, faction: str) -> None:
        self._edit(replace(self._shown.army, faction=faction), "Change the faction")

    def _change_limit(self, limit: int) -> None:
        self._edit(replace(self._shown.army, limit=limit), "Change the limit", "limit")

    def _change_notes(self, notes: str) -> None:
        self._edit(replace(self._shown.army, notes=notes), "Edit the notes", "notes")

    def _pick(self, picks: Sequence[Pick]) -> None:
        options = self._shown.army.options
        for pick in picks:
            options = with_count(options, pick.group, pick.option.id, pick.count)
        self._edit(replace(self._shown.army, options=options), step_label(picks))

    def _act(self, action: Action) -> None:
        self._edit(action.apply(self._shown.army, Random()), action.label)
