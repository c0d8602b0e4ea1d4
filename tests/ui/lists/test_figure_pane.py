"""The builder's right-hand pane: what a figure has, typed lines of gear, and Undo."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.games import GAMES

MARINE = Unit(key=1, type="space-marine", gear=("power-armour", "bolter"))
INTERROGATOR = Unit(key=2, type="interrogator")


def opened(user, army):
    (list_id,) = add_lists(user.shell.workspace, "Add", [army])
    return user.shell.go("lists", list_id).editor.builder


def retinue(*units):
    faction = "servants-of-the-emperor"
    return ArmyList(game="iten", name="Trial", faction=faction, limit=200, units=units)


@pytest.fixture
def builder(user):
    return opened(user, retinue(MARINE, INTERROGATOR))


def held(builder):
    return [(row.title, row.trailing) for row in builder.unit_pane.held.rows]


def test_the_inquisitors_retinue_is_built_by_keyboard_with_a_line_for_each_row(user):
    def enter(text):
        QTest.keyClicks(user.shell.focusWidget(), text)
        user.keys("Return")

    user.keys("Ctrl+N")
    QApplication.processEvents()
    user.keys("Ctrl+Return")
    QApplication.processEvents()
    builder = user.shell.current.editor.builder
    for troop, line in (
        ("inquisitor", "refractor shield, bolt pistol, power sword, warpfire, true grit"),
        ("interrogator", "carapace, laspistol, sword"),
        ("space marine", "power armour, bolter, bolt pistol, chainsword"),
        ("death-cult", "power sword"),
        ("stormtrooper", "carapace, hellgun"),
    ):
        user.keys("Ctrl+F")
        enter(troop)
        user.keys("Ctrl+G")
        enter(line)
    user.keys("Shift+Tab")
    user.keys("Shift+Tab")
    enter("3")
    assert [row.trailing for row in builder.roster.list.rows[1:]] == ["60", "24", "33", "18", "63"]
    assert (builder.roster.points.total, builder.roster.problems.verdict.text()) == (198, "Legal")


def test_enter_never_removes(user, builder):
    options = builder.unit_pane.options
    user.type(options.search, "power armour", enter=True)
    assert options.message.text() == "It already has Power Armour."
    user.type(options.search, "bolter")
    user.keys("Down", options.search)
    user.keys("Return")
    assert builder.unit_pane.unit == MARINE
    user.keys("Space")
    assert held(builder) == [("Power Armour", "8")]


def test_a_line_is_one_step_and_undo_works_from_every_field(user, builder):
    user.click_row(builder.roster.list, "Interrogator")
    pane = builder.unit_pane
    user.type(pane.options.search, "carapace, laspistol, sword", enter=True)
    assert [name for name, _ in held(builder)] == ["Carapace Armour", "Laspistol", "Sword"]
    user.keys("Ctrl+Z", pane.options.search)
    assert pane.unit == INTERROGATOR
    user.keys("Ctrl+Y", pane.options.search)
    equipped = pane.unit
    arrow = QPoint(pane.count.width() - 10, 7)
    QTest.mouseClick(pane.count, Qt.MouseButton.LeftButton, pos=arrow)
    assert (pane.unit.count, len(pane.unit.gear)) == (2, 3)
    user.keys("Ctrl+Z", pane.count)
    assert pane.unit == equipped
    user.click("Notes")
    for field in (pane.name, pane.notes, builder.offers.search, user.shell.current.editor.name):
        pane.count.setValue(5)
        user.keys("Ctrl+Z", field)
        assert pane.unit == equipped, field.accessibleName()


def test_a_line_says_what_is_barred_and_keeps_what_was_not_found(user, builder):
    options = builder.unit_pane.options
    user.type(options.search, "chainsword, warpfire, Rivet Gun", enter=True)
    assert "Warpfire makes the list illegal." in options.message.text()
    assert "“Rivet Gun” was not found." in options.message.text()
    assert options.search.text() == "Rivet Gun"
    assert options.list.rows[-1].title == "Make “Rivet Gun”…"
    assert {"Chainsword", "Warpfire"} < dict(held(builder)).keys()


def test_the_search_the_section_and_the_page_stay_behind(user, builder):
    pane = builder.unit_pane

    def wander():
        user.pick(pane.options.section, "Equipment")
        user.type(pane.options.search, "zzz")
        user.click("Notes")

    def is_fresh():
        options = pane.options
        return (options.search.text(), options.section.value(), pane.pages.opened) == ("", "", "")

    wander()
    user.click_row(builder.roster.list, "Interrogator")
    assert is_fresh()
    wander()
    opened(user, retinue(INTERROGATOR))
    assert is_fresh()


def test_an_item_is_named_and_removed_where_it_is_shown(user, builder):
    items = builder.unit_pane.held
    items.select("bolter")
    user.keys("F2", items)
    user.type(user.dialog.name, "Storm <b>crossbow", enter=True)
    assert held(builder)[1] == ("Storm <b>crossbow (Bolter)", "4")
    assert "Storm <b>crossbow (Bolter)" in builder.roster.list.rows[1].detail
    _, cross = items.buttons(items.visualRect(items.index_of("bolter")))
    QTest.mouseClick(items.viewport(), Qt.MouseButton.LeftButton, pos=cross.center())
    assert (held(builder), builder.unit_pane.unit.item_names) == ([("Power Armour", "8")], {})
    user.keys("Del", items)
    user.keys("Del", items)
    assert held(builder) == [("Just Clothing", "5")]
    assert len(builder.shown_list.army.units) == 2


def test_fourteen_options_are_in_view_on_a_laptop(user):
    user.shell.resize(1366, 738)
    options = opened(user, retinue(MARINE)).unit_pane.options.list
    QApplication.processEvents()
    room = options.viewport().rect()
    places = (options.visualRect(options.index_of(row.key)) for row in options.rows if row.mark)
    assert sum(map(room.contains, places)) >= 14


@pytest.mark.parametrize("game", GAMES)
def test_the_pane_shows_all_that_a_figure_has_and_its_prices_add_up(user, game):
    army = samples(user.shell.workspace.editions, game)[0]
    builder = opened(user, army)
    pane = builder.unit_pane
    for unit, priced in zip(army.units, builder.shown_list.priced.units, strict=True):
        builder.choose(unit.key)
        assert {*unit.gear, *unit.powers, *unit.abilities} <= pane.held.items.keys()
        parts = pane.gear.working.text().replace("−", "-").split(":\xa0")[1:]
        rest = sum(int(part.split("\xa0")[0]) for part in parts)
        assert rest + sum(item.price for item in pane.held.items.values()) == priced.each
