"""An entry's values: as a table to read, and as a form to fill in."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from crusade_manager.app.rules import armouries, entries
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.editions import Edition
from crusade_manager.core.fields import Field
from crusade_manager.core.words import listed
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import frame, row
from crusade_manager.ui.widgets.text import label, tooltip


def entry_form(catalogue: Catalogue, entry: Entry) -> FieldForm:
    """An entry's form.

    Numbers come before long lists and wording, so that a profile is typed in one run.
    """
    fields = [field for field in entries.form_fields(type(entry)) if field.key != "name"]
    wording = [
        replace(field, about=replace(field.about, group="Other names and reminder"))
        for field in fields
        if field.key in entries.WORDING
    ]
    values = [field for field in fields if field.key not in entries.WORDING]
    values.sort(key=lambda field: (bool(field.about.group), field.shape == "choices"))
    return FieldForm([*values, *wording], others(catalogue, entry))


def others(catalogue: Catalogue, entry: Entry) -> Catalogue:
    """What an entry may refer to: anything but itself, in order of name."""
    rest = (other for other in catalogue if other.id != entry.id)
    return Catalogue(catalogue.kinds, sorted(rest, key=lambda other: other.name.casefold()))


def entry_table(edition: Edition, entry: Entry) -> QWidget:
    """A table of one of the game's own entries, with whatever the player has changed in it."""
    table = QFormLayout()
    table.setContentsMargins(0, 0, 0, 0)
    table.setHorizontalSpacing(18)
    table.setVerticalSpacing(7)
    table.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
    table.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    if entry.reminder:
        table.addRow(label(entry.reminder, wrap=True))
    lines = list(_lines(edition, entry))
    marked = [] if entries.is_all_estimate(entry) else entries.estimated_fields(entry)
    for group in dict.fromkeys(["", *(field.about.group for field, _ in lines)]):
        if group:
            table.addRow(label(group.upper(), "caption"))
        for field, text in lines:
            if field.about.group == group:
                name = label(field.about.label + (" ≈" if field in marked else ""), "quiet")
                name.setAlignment(Qt.AlignmentFlag.AlignTop)
                name.setToolTip(tooltip(field.about.help))
                table.addRow(name, _value(field, text))
    if users := [user.name for user in entries.users_of(edition.catalogue, entry)]:
        table.addRow(label("USED BY", "caption"))
        table.addRow(label(listed(dict.fromkeys(users)), wrap=True))
    return frame(table)


def _value(field: Field, text: str) -> QWidget:
    """A value in words. A bare number has its meaning beside it."""
    if field.shape != "number" or field.optional or not field.about.help:
        return label(text, wrap=True)
    number = label(text)
    number.setAlignment(Qt.AlignmentFlag.AlignTop)
    return frame(row(number, (label(field.about.help, "quiet", wrap=True), 1), gap=12))


def _lines(edition: Edition, entry: Entry) -> Iterator[tuple[Field, str]]:
    """Each field with its value in words, but none that it has always lacked or cannot use."""
    shipped = edition.built_in[entry.id]
    for field in entries.form_fields(type(entry)):
        value, was = getattr(entry, field.key), getattr(shipped, field.key)
        if field.key == armouries.ARMOURY and armouries.has_armoury(edition.catalogue, entry):
            value, was = (armouries.armoury_of(edition.catalogue, e) for e in (entry, shipped))
        lacks = value is False or value in ("", ()) or (value is None and field.key != entries.COST)
        idle = field.about.matters is not None and not field.about.matters(entry)
        if value == was and (lacks or idle or field.key in ("name", "reminder")):
            continue
        text = entries.value_text(edition.catalogue, field, value)
        if value is None and field.key == entries.COST:
            text += f": {entries.cost_of(edition.catalogue, entry)}"
        if value != was:
            text += f"  (changed from {entries.value_text(edition.catalogue, field, was)})"
        yield field, text
