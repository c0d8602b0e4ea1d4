"""Walks through the window. Each tour yields the name of what it has just put on show."""

from pathlib import Path

from PySide6.QtTest import QTest

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league.sample import add_sample
from crusade_manager.app.lists import files as list_files
from crusade_manager.app.lists.store import add_lists
from crusade_manager.games import GAMES
from crusade_manager.ui.imports import flow

TESTS = Path(__file__).parents[1]


def samples(user, game):
    return list_files.samples(user.shell.workspace.editions, game)


def dialog(user, opener):
    """`opener` is a button's name or a shortcut."""
    (user.keys if opener.startswith(("Ctrl+", "F1")) else user.click)(opener)
    assert user.dialog, opener
    yield f"{opener} dialog"
    user.dialog.reject()


def tabs(bar):
    for number in range(bar.count()):
        bar.setCurrentIndex(number)
        yield bar.tabText(number)


def lists(user):
    yield "no lists"
    yield from dialog(user, "New list")
    for game in GAMES:
        army = samples(user, game)[-1]
        screen = user.shell.go("lists", *add_lists(user.shell.workspace, "Add", [army]))
        builder = screen.editor.builder
        builder.choose(builder.roster.list.rows[0].key)
        yield f"{game} list"
        builder.choose(army.units[0].key)
        yield f"{game} gear"
        for title, opener in builder.unit_pane.pages.buttons.items():
            if opener.isVisible():
                opener.click()
                yield f"{game} {title}"
    yield from dialog(user, "Print")
    user.click("All lists")
    yield "browser"
    yield from dialog(user, "Rename")
    flow.import_text(user.shell, "Inquisitor, bolter\n3 x Stormtroopers with zap guns")
    yield "pasted text"
    user.dialog.reject()
    user.shell.menus.restore_backup()
    yield "backups"
    user.dialog.reject()
    yield from dialog(user, "F1")


def miniatures(user):
    screen = user.shell.go("miniatures")
    yield "no miniatures"
    user.click("Try a sample")
    yield "shelf"
    yield from dialog(user, "Build a list")
    screen.pane.give_photo(screen.pane.key, TESTS / "app" / "photos" / "turned-p3-profile.heic")
    yield from dialog(user, "Crop the photo")
    screen.take_files([TESTS / "exchange" / "imports" / "collection.csv"])
    yield "import a collection"
    user.click("Cancel")
    screen.grid.select(screen.grid.keys[:3])
    yield "several"
    user.click("Move to the bin")
    user.click("Bin")
    yield "bin"


def campaigns(user):
    screen = user.shell.go("campaigns")
    yield "no campaigns"
    yield from dialog(user, "New campaign")
    screen.show_item(add_sample(user.shell.workspace).id)
    page = screen.page
    yield from tabs(page.bar)
    for tab, openers in {
        "Sides": ("Adjust", "Add a side", "Record a game"),
        "Terms": (),
        "Games": ("Plan one game", "Fight it"),
    }.items():
        page.go(tab)
        for opener in openers:
            yield from dialog(user, opener)
    for chip in page.go("Terms").chips.buttons.values():
        chip.click()
        yield chip.text()
    user.click("Tables and counters")
    for opener in ("Edit or paste", "Add a table", "Add a counter"):
        yield from dialog(user, opener)
    page.go("Games")
    page.controller.enter_result(page.controller.plan((1, 2, 3, 4)))
    for pane in page.post_game.panes:
        pane.rows[0].lost.click()
    yield "tests to take"
    user.click("Roll the rest")
    yield "consequences"
    user.click("All campaigns")
    yield "campaigns"


def assault(user):
    workspace = user.shell.workspace
    campaign = store.create(workspace, "Hive", "asc", samples(user, "asc")[0].limit)
    user.shell.go("campaigns", campaign.id)
    yield "an assault"


def battles(user):
    user.shell.workspace.set_setting("battle-pace", 0)
    screen = user.shell.go("battles")
    yield "no battles"
    for way in ("Play", "Companion"):
        user.click("New battle")
        user.click(way)
        user.dialog.board.seed_box.setValue(1)
        yield f"new {way}"
        user.click("Start")
        while screen.page.busy:
            QTest.qWait(20)
        yield way
        user.click("All battles")
    yield "battles"
    user.click("Boards")
    yield "no boards"
    user.click("Start with an empty table")
    yield "a board"
    user.click("Move to the bin")
    user.click("Bin")
    yield "the bin of boards"
    user.dialog.reject()


def resolver(user):
    screen = user.shell.go("resolver")
    for game in GAMES.values():
        user.pick(screen.game, game.name)
        yield f"{game.id} attack"
        user.keys("Ctrl+R")
        yield f"{game.id} rolled"
    user.pick(screen.game, GAMES["iten"].name)
    yield from tabs(screen.tabs)


def rules(user):
    screen = user.shell.go("rules")
    for game in GAMES.values():
        user.click(game.name)
        yield f"{game.id} entries"
        for kind in screen.edition.catalogue.kinds:
            if kind.slot == "type":
                screen.add_entry(kind.key)
                yield f"{game.id} new {kind.key}"
    for section in ("Rulings", "Estimates"):
        user.click_row(screen.sections, section)
        yield section


TOURS = (lists, miniatures, campaigns, assault, battles, resolver, rules)
