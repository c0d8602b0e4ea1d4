"""The rules that the builder shows for a unit in play."""

from crusade_manager.app.lists.files import samples
from crusade_manager.games.iten.priced_list import price, priced_members


def test_in_play_has_every_rule_of_a_units_profile(workspace):
    edition, seen = workspace.editions["iten"], set()
    for army in samples(workspace.editions, "iten", extra=True):
        catalogue = edition.catalogue_for(army)
        for member in priced_members(catalogue, army, price(catalogue, army)):
            shown = {row for grid in member.priced.grids for row in grid.rows}
            assert {reminder.definition for reminder in member.profile.reminders} <= shown
            seen |= {row[0] for row in shown}
    assert any(name.startswith("Terror") for name in seen)
