from PySide6.QtWidgets import QApplication

from crusade_manager.app.lists.store import saved_lists
from crusade_manager.ui.lists.new_list import NewListDialog


def opened(user, from_sample=False):
    dialog = NewListDialog(user.shell, from_sample)
    dialog.open()
    return dialog


def starts(dialog):
    return [row.title for row in dialog.start.rows if not row.heading]


def test_an_army_and_its_sample_are_found_by_another_of_its_names(user, workspace):
    dialog = opened(user)
    user.type(dialog.search, "drukhari")
    assert starts(dialog) == ["Dark Eldar", "The Thorned Smile"]
    user.click("Create")
    assert [saved.army.faction for saved in saved_lists(workspace, "iten")] == ["extra.dark-eldar"]


def test_the_army_of_that_very_name_is_selected(user):
    dialog = opened(user)
    user.type(dialog.search, "eldar")
    selected = next(row for row in dialog.start.rows if row.key == dialog.start.current_key())
    assert (starts(dialog)[0], selected.title) == ("Dark Eldar", "Eldar")


def test_nothing_can_be_created_when_the_search_finds_nothing(user):
    dialog = opened(user)
    user.type(dialog.search, "halflings")
    assert starts(dialog) == []
    assert not any(b.isEnabled() for b in (dialog.confirm, dialog.random, dialog.copy))
    assert dialog.own.isEnabled()


def test_the_samples_come_first_for_someone_who_asked_for_one(user):
    names = starts(opened(user, from_sample=True))
    assert (names[0], names[18]) == ("Precinct Nine", "Servants of the Emperor")


def test_ctrl_f_goes_to_a_dialogs_search(user):
    user.click("New list")
    QApplication.processEvents()
    user.keys("Ctrl+F")
    assert user.dialog.search.hasFocus()
