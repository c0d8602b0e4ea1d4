"""The Rules screen's table of an entry leaves out what has no effect, and marks estimates once."""

import pytest
from PySide6.QtWidgets import QLabel

from crusade_manager.games import built_in_editions
from crusade_manager.ui.rules.entry_pages import entry_table


@pytest.mark.parametrize(
    ("game", "name", "slot", "shown", "left_out"),
    [
        ("iten", "Aberrant", "type", "Grit", "Price of each power"),
        ("asc", "Assault Squad", "type", "Points ≈", "Troopers"),
        ("rules-crusade", "Arc Blade", "gear", "Dice", "Radius"),
        ("dice-crusade", "Arc Blade", "gear", "Dice", "On a triple"),
    ],
)
def test_a_table_has_only_the_values_that_matter(qtbot, game, name, slot, shown, left_out):
    edition = built_in_editions()[game]
    table = entry_table(edition, edition.catalogue.find(name, slot))
    texts = [each.text() for each in table.findChildren(QLabel)]
    assert any(text.startswith(shown) for text in texts)
    assert not any(text.startswith(left_out) or "(estimate)" in text for text in texts)
