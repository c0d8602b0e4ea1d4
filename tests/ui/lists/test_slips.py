"""A player's slips and habits in the builder: typos, counts, Esc, and Undo in several lists."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from crusade_manager.app.lists import loadouts
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, duplicate_lists, open_list, rename_list
from crusade_manager.app.print_job import PrintJob
from crusade_manager.app.printing import ListToPrint
from crusade_manager.core.lists import ArmyList, Unit
from tests.ui.lists.test_figure_pane import INTERROGATOR, MARINE, held, opened, retinue

TROOPERS = Unit(key=1, type="stormtrooper", count=3)


def test_undo_and_redo_keep_to_the_open_list(user, workspace):
    first, second = (add_lists(workspace, "Add", [retinue(MARINE)])[0] for _ in range(2))

    def names():
        return [open_list(workspace, each).army.units[0].name for each in (first, second)]

    for list_id, name in ((first, "Ann"), (second, "Bob")):
        builder = user.shell.go("lists", list_id).editor.builder
        builder.choose(1)
        user.type(builder.unit_pane.name, name)
    user.shell.go("lists", first)
    user.keys("Ctrl+Z")
    assert names() == ["", "Bob"]
    user.shell.go("lists", second)
    user.keys("Ctrl+Y")
    assert names() == ["", "Bob"]
    user.shell.go("lists", first)
    user.keys("Ctrl+Y")
    assert names() == ["Ann", "Bob"]


def test_a_step_that_another_list_builds_on_is_not_undone_out_of_turn(workspace):
    one, other = duplicate_lists(workspace, add_lists(workspace, "Add", [retinue(), retinue()]))
    rename_list(workspace, other, "Kept")
    assert workspace.undo_labels_of({one}) == ("", "")
    workspace.undo({one})
    assert open_list(workspace, other).army.name == "Kept"


def test_enter_takes_the_suggestion_and_never_makes_an_entry(user):
    builder = opened(user, retinue(INTERROGATOR))
    user.type(builder.unit_pane.options.search, "lazgun", enter=True)
    assert "Lasgun" in dict(held(builder))
    user.type(builder.unit_pane.options.search, "rivet gun", enter=True)
    assert builder.unit_pane.unit.gear == ("lasgun",)
    for search in (builder.unit_pane.options.search, builder.offers.search):
        user.type(search, "qqqq", enter=True)
        assert (user.dialog, search.selectedText()) == (None, "qqqq")
        user.keys("Esc", search)
        assert (search.text(), builder.isVisible()) == ("", True)
    for typed in ("3 stormtroopers", "2x stromtrooper"):
        user.type(builder.offers.search, typed, enter=True)
    assert [unit.count for unit in builder.shown_list.army.units] == [1, 5]
    builder.choose(0)
    user.type(builder.list_pane.options.search, "inquisitor", enter=True)
    assert "is a troop type" in builder.list_pane.options.message.text()


def test_making_an_entry_warns_of_a_name_that_is_taken(user):
    builder = opened(user, retinue(INTERROGATOR))
    options = builder.unit_pane.options
    user.type(options.search, "qqqq")
    user.click_row(options.list, "Make")
    for name in ("bolter", "power armour", "space marine"):
        user.type(user.dialog.name, name, enter=True)
        assert "is taken" in user.dialog.notice.text.text()
    user.type(user.dialog.name, "Rivet Gun", enter=True)
    assert ("Rivet Gun" in dict(held(builder)), options.search.text()) == (True, "")


def test_enter_goes_from_one_members_name_to_the_next(user):
    builder = opened(user, retinue(TROOPERS))
    user.keys("F2", builder.roster.list)
    for name in ("Ann", "Bob", "Cy"):
        user.type(user.dialog.focusWidget(), name, enter=True)
    assert builder.shown_list.army.units[0].members == ("Ann", "Bob", "Cy")


def test_a_rows_menu_leads_renames_and_saves_a_loadout(user, workspace):
    builder = opened(
        user,
        retinue(Unit(key=3, type="inquisitor", leader=True), replace(MARINE, type="inquisitor")),
    )
    builder.choose(1)

    def choose(items, text):
        next(item for item in items if item.text == text).command()

    rows = [item for group in builder.commands.for_rows() for item in group]
    choose(rows, "Make Leader")
    assert builder.unit_pane.unit.leader
    choose(rows, "Rename")
    assert user.shell.focusWidget() is builder.unit_pane.name
    choose(rows, "Save loadout…")
    assert user.dialog.name.text() == "Inquisitor with Bolter"
    user.click("Save")
    (offer,) = loadouts.loadout_offers(workspace, workspace.editions["iten"], retinue())
    choose(builder.commands.for_offer(offer), "Rename this loadout…")
    user.type(user.dialog.name, "Interrogator", enter=True)
    assert builder.offers.list.rows[1].title == "Interrogator"
    user.type(builder.offers.search, "interrogator", enter=True)
    assert builder.shown_list.army.units[-1].type == "interrogator"


def test_the_library_keeps_its_pane_its_shields_and_its_buttons_clear(user, workspace):
    hive = ArmyList(game="asc", name="Hive", faction="tyranids", limit=400)
    blips = Unit(key=1, type="tyranid-blip", count=2)
    ids = add_lists(
        workspace, "Add", [retinue(MARINE), retinue(MARINE), replace(hive, units=(blips,))]
    )
    screen = user.shell.go("lists")
    user.type(screen.browser.search, "random")
    assert not screen.controller.shown
    user.type(screen.browser.search, "bolter")
    screen.controller.select(*ids[:2])
    user.type(screen.browser.search, "")
    assert ["Found" in row.detail for row in screen.preview.units.rows] == [False, False]
    user.click("Favourite")
    row = screen.browser.rows.rows[0]
    assert (row.favourite, row.icon) == (True, "shield-alert-outline")
    user.shell.tell("A message")
    QApplication.processEvents()
    browser_edge = screen.browser.mapTo(user.shell, screen.browser.rect().topRight()).x()
    assert user.shell.toast.x() > browser_edge
    assert open_list(workspace, ids[2]).price().strength == "2 blips"


def test_printing_tells_namesakes_apart_and_forgets_blank_sheets(workspace):
    squads = tuple(Unit(key=key, type="tactical-squad") for key in (1, 2))
    lists = [ListToPrint(replace(samples(workspace.editions, "asc")[0], units=squads))]
    job = PrintJob(workspace, "Squads", lists)
    assert job.unit_names(0) == {1: "Tactical Squad · Squad A", 2: "Tactical Squad · Squad B"}
    job.choose(layouts=("cards", "blank-cards"))
    job.remember()
    assert PrintJob(workspace, "Squads", lists).ticked == ("cards",)
