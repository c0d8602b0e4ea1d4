"""Building lists by clicks and keys."""

import io
from contextlib import closing

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from crusade_manager.app.workspace import Workspace
from crusade_manager.games import GAMES

INQUISITORS_RETINUE = [
    (
        "Inquisitor",
        "Łukasz",
        ["Refractor Shield", "Bolt Pistol", "Power Sword", "Warpfire", "True Grit"],
    ),
    ("Interrogator", "Bob <the Knife>", ["Carapace Armour", "Laspistol", "Sword"]),
    ("Space Marine", "Борис", ["Power Armour", "Bolter", "Bolt Pistol", "Chainsword"]),
    ("Stormtrooper", "", ["Carapace Armour", "Hellgun"]),
    ("Death-cult Assassin", "Ζωή", ["Power Sword"]),
]


def new_list(user, name="Trial", game="In the Emperor's Name", start=""):
    user.keys("Ctrl+N")
    user.click(game)
    if start:
        user.click_row(user.dialog.start, start)
    user.type(user.dialog.name, name)
    user.click("Create")
    return user.shell.current.editor.builder


def tick(user, builder, name):
    user.type(builder.unit_pane.options.search, name, enter=True)


def held(builder):
    return [(row.title, row.trailing) for row in builder.unit_pane.held.rows]


def shown(builder):
    return [(row.title, row.trailing) for row in builder.roster.list.rows[1:]]


def printed_text(user):
    user.keys("Ctrl+P")
    pages = PdfReader(io.BytesIO(user.dialog.printed.pdf)).pages
    user.dialog.reject()
    return [page.extract_text() for page in pages]


def test_the_inquisitors_retinue_is_built_kept_and_printed(library_path, open_shell):
    with closing(Workspace(library_path)) as workspace:
        user = open_shell(workspace)
        builder = new_list(user, "The Quiet Hand")
        for troop, name, gear in INQUISITORS_RETINUE:
            user.click_row(builder.offers.list, troop)
            user.type(builder.unit_pane.name, name)
            for item in gear:
                tick(user, builder, item)
        user.click_row(builder.roster.list, "Stormtrooper")
        user.type(builder.unit_pane.count, "3")
        user.shell.close()

    expected = [
        ("Łukasz", "60"),
        ("Bob <the Knife>", "24"),
        ("Борис", "33"),
        ("3 × Stormtrooper", "63"),
        ("Ζωή", "18"),
    ]
    with closing(Workspace(library_path)) as workspace:
        user = open_shell(workspace)
        user.click("Open")
        builder = user.shell.current.editor.builder
        assert shown(builder) == expected
        assert (builder.roster.points.total, builder.roster.points.balance) == (198, "2 left")
        assert builder.roster.problems.verdict.text() == "Legal"
        (page,) = printed_text(user)
    for text in (
        "The Quiet Hand",
        "198",
        "Łukasz",
        "Bob <the Knife>",
        "Борис",
        "Ζωή",
        "Stormtrooper",
    ):
        assert text in page
    assert {"60", "24", "33", "18"} <= set(page.split())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_list_of_each_game_is_built_and_printed(user, game):
    builder = new_list(user, "Vanguard & <Co>", game.name)
    offers = [row for row in builder.offers.list.rows if not row.heading][:2]
    for offer in offers:
        user.click_row(builder.offers.list, offer.title)
    assert [price for _, price in shown(builder)] == [offer.trailing for offer in offers]
    options = builder.unit_pane.options
    for section in range(options.section.count()):
        options.section.setCurrentIndex(section)
        if free := [row for row in options.list.rows if row.mark and not row.count]:
            user.click_row(options.list, free[0].title)
            assert next(row for row in options.list.rows if row.key == free[0].key).count == 1
            assert free[0].title in dict(held(builder))
    text = " ".join(printed_text(user))
    assert "Vanguard & <Co>" in text
    assert str(builder.roster.points.total) in text
    assert all(offer.title in text for offer in offers)


def test_barred_gear_is_set_apart_can_be_picked_and_its_problem_leads_back(user):
    builder = new_list(user, start="The Quiet Hand")
    user.click_row(builder.roster.list, "Sister Ash")
    user.pick(builder.unit_pane.options.section, "Ranged weapons")
    options = builder.unit_pane.options.list
    assert options.rows[0].title == "Against the rules"
    user.click_row(options, "Bolter")
    user.click_row(builder.roster.list, "Kade")
    user.click_row(builder.roster.problems.list, "Sister Ash")
    assert builder.unit_pane.name.text() == "Sister Ash"
    assert ("Bolter", "4") in held(builder)
    assert user.shell.menus.undo.text() == "&Undo: Add Bolter"
    user.keys("Ctrl+Z", builder.roster.list)
    assert builder.roster.problems.verdict.text() == "Legal"
    user.click("Redo")
    assert ("Bolter", "4") in held(builder)


def test_the_limit_and_the_options_recheck_the_list(user):
    builder = new_list(user, start="The Quiet Hand")
    user.click_row(builder.roster.list, "Servants of the Emperor")
    user.type(builder.list_pane.limit.number, "150")
    assert "46 points over" in builder.roster.problems.list.rows[0].title
    user.click("Undo")
    assert builder.roster.points.limit == 200
    user.click_row(builder.list_pane.options.list, "Puritan")
    assert any("Puritan" in row.title for row in builder.roster.problems.list.rows)


def test_a_second_weapon_is_added_with_the_plus_key(user):
    builder = new_list(user)
    user.type(builder.offers.search, "interrog", enter=True)
    tick(user, builder, "laspistol")
    user.type(builder.unit_pane.options.search, "laspistol")
    user.keys("+", builder.unit_pane.options.list)
    assert builder.shown_list.army.units[0].gear.count("laspistol") == 2


def test_groups_are_split_and_figures_moved_copied_and_removed(user):
    builder = new_list(user, start="The Quiet Hand")
    roster = builder.roster.list
    user.click_row(roster, "3 × Stormtrooper")
    user.click("Split one off")
    user.type(builder.unit_pane.name, "Orla")
    start, end = user.point_at(roster, "Orla"), user.point_at(roster, "Kade") - QPoint(0, 10)
    QTest.mousePress(roster.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(roster.viewport(), end)
    QTest.mouseRelease(roster.viewport(), Qt.MouseButton.LeftButton, pos=end)
    names = [name for name, _ in shown(builder)]
    assert names[:5] == ["Inquisitor Vell", "Orla", "Kade", "Sister Ash", "2 × Stormtrooper"]
    for keys in ("Alt+Up", "Ctrl+D", "Down", "Del"):
        user.keys(keys, roster)
    assert [name for name, _ in shown(builder)][:3] == ["Orla", "Stormtrooper", "Kade"]


def test_a_custom_vehicle_is_designed_and_crewed(user):
    builder = new_list(user, start="The Quiet Hand")
    user.type(builder.offers.search, "custom", enter=True)
    before = builder.shown_list.priced.units[-1].each
    user.click("Profile")
    passengers = builder.unit_pane.profile.form.editors["passengers"].widget
    user.type(passengers, str(passengers.value() + 2))
    assert builder.shown_list.priced.units[-1].each == before + 2
    user.type(builder.unit_pane.name, "Mule")
    user.click_row(builder.roster.list, "Kade")
    user.pick(builder.unit_pane.carrier, "Crew of Mule")
    assert builder.roster.list.rows[2].badges == ("Crew of Mule",)


def test_a_copy_shares_nothing_and_the_bin_gives_a_list_back(user):
    builder = new_list(user, "Original", start="The Quiet Hand")
    browser = user.shell.current.browser
    user.click("All lists")
    user.click("Duplicate")
    user.keys("Del", builder.roster.list)
    user.click("All lists")
    user.click("Rename")
    user.type(user.dialog.name, "Second", enter=True)
    user.type(browser.search, "vell")
    assert [row.title for row in browser.rows.rows] == ["Original"]
    user.click_row(browser.rows, "Original")
    user.click("Move to the bin")
    assert not browser.rows.rows
    user.click("Bin")
    user.click("Restore")
    assert user.shell.current.preview.points.total == 196
