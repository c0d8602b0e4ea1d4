"""One miniature in any game, its painting, and the collection as a spreadsheet."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.ui.widgets import dialogs
from tests.ui.miniatures.test_miniatures_screen import VELL, files, on_shelf, open_builder

COLLECTION = Path(__file__).parents[2] / "exchange" / "imports" / "collection.csv"


def choose(menu, text):
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()


def test_another_game_gets_its_own_type_and_the_first_keeps_its_gear(user, shell, screen):
    (key,) = miniatures.add_miniatures(shell.workspace, "Add", [VELL])
    form = screen.pane.model
    user.pick(form.game, "Dice Crusade")
    assert shell.workspace.undo_label == "Add"
    user.pick(form.type, "Provost")
    user.pick(form.game, "In the Emperor's Name: Inquisitor")
    assert "Bolt Pistol" in [row.title for row in form.gear.held.rows]
    (kept,) = on_shelf(shell.workspace)
    assert (kept.model, kept.counts_as["dice-crusade"].model.type) == (VELL.model, "provost")
    user.pick(screen.game, "Dice Crusade")
    assert (screen.grid.keys, form.type.value()) == ([key], "provost")
    edition = shell.workspace.editions["dice-crusade"]
    page = open_builder(shell, edition.rules.new_list(edition.catalogue, "Levy", "tithe-militia"))
    user.click_row(page.builder.offers.list, "Vell")
    assert [(unit.type, unit.miniature) for unit in page.saved.army.units] == [("provost", key)]
    shell.go("miniatures", key)
    user.pick(form.type, "No type in this game")
    assert on_shelf(shell.workspace) == [VELL]


def test_linking_another_game_s_miniature_has_it_count_as_the_figure(user, shell):
    commander = Miniature(name="Orm", game="asc", model=Unit(type="commander"))
    miniatures.add_miniatures(shell.workspace, "Add", [commander])
    page = open_builder(shell)
    user.click_row(page.builder.offers.list, "Space Marine")
    user.click("Miniature", page)
    user.click_row(page.link.list, "Orm")
    types = {game: each.model.type for game, each in on_shelf(shell.workspace)[0].counts_as.items()}
    assert types == {"asc": "commander", "iten": "space-marine"}
    assert page.link.state.text() == "It is just as modelled."
    shell.undo()
    assert (on_shelf(shell.workspace), page.saved.army.units[0].miniature) == ([commander], "")


def test_a_file_s_name_gives_the_type_or_offers_those_that_it_could_be(user, shell, picture, qtbot):
    shell.take(files(picture("sergeant.jpg"), picture("ork_boy_03.jpg"), picture("IMG_1.jpg")))
    qtbot.waitUntil(lambda: user.dialog is None)
    assert user.message == "Added 3 miniatures. 1 got a type from the file's name."
    user.click("Make it Guard Sergeant (Imperial Guard)")
    types = [each.model and each.model.type for each in on_shelf(shell.workspace)]
    assert types == [None, "extra.ork-boy", "extra.guard-sergeant"]


def test_a_chosen_photo_types_only_a_miniature_that_has_no_type(user, screen, picture, monkeypatch):
    user.click("New miniature")
    for name in ("Levy-Trooper.png", "Inquisitor.png"):
        monkeypatch.setattr(dialogs, "choose_files", lambda *_, name=name: [picture(name)])
        user.click("Choose a photo")
    assert (screen.pane.name.text(), screen.pane.model.type.value()) == (
        "Levy Trooper",
        "levy-trooper",
    )
    assert len(on_shelf(screen.workspace)[0].counts_as) == 1


def test_stages_are_set_filtered_and_counted(user, screen, workspace):
    miniatures.add_miniatures(workspace, "Add", [Miniature(name=name) for name in "ABC"])
    user.pick(screen.pane.stage, "Primed")
    screen.grid.select(screen.grid.keys[1:])
    choose(screen.stages, "Painted and based")
    assert [each.stage for each in on_shelf(workspace)] == ["primed", "based", "based"]
    assert screen.tally.text() == "3 in all, 2 painted"
    user.pick(screen.stage, "Still to paint")
    assert (len(screen.grid.keys), screen.pane.name.text()) == (1, "A")
    user.shell.undo()
    assert len(screen.grid.keys) == 3


def test_a_dropped_sheet_is_shown_first_and_comes_in_once(user, shell, screen):
    shell.take(files(COLLECTION))
    assert [row.title for row in user.dialog.rows.rows] == ["Inquisitor", "3 × Stormtrooper"]
    assert on_shelf(shell.workspace) == []
    user.click("Import")
    assert user.message == "Imported collection.csv: 4 new miniatures."
    owned = [(each.stage, each.model.gear) for each in on_shelf(shell.workspace)]
    assert owned == [("painted", ("bolt-pistol",)), ("painted", ("hellgun",))]
    shell.take(files(COLLECTION))
    assert user.dialog.summary.text() == "4 on the shelf already."
    assert not user.dialog.confirm.isEnabled()


def test_a_sheet_that_is_reviewed_as_miniatures_comes_in_once_too(user, shell):
    for message in ("Imported 4 miniatures.", "They are all on the shelf already."):
        shell.go("lists")
        shell.take(files(COLLECTION))
        user.pick(user.dialog.target, "As miniatures")
        user.click("Import")
        assert (user.message, len(on_shelf(shell.workspace))) == (message, 2)


def test_the_game_of_rows_that_name_none_can_be_chosen(user, shell, screen, tmp_path):
    (tmp_path / "a.csv").write_text("Model,Qty\nLevy Trooper,4\n<b>Orm</b>,1")
    shell.take(files(tmp_path / "a.csv"))
    user.pick(user.dialog.game, "Dice Crusade")
    assert '"<b>Orm</b>" is no type in Dice Crusade' in user.dialog.remarks.toPlainText()
    user.click("Import")
    assert [each.game for each in on_shelf(shell.workspace)] == ["", "dice-crusade"]


def test_an_export_is_known_on_any_screen(user, shell, screen, tmp_path, monkeypatch):
    (key,) = miniatures.add_miniatures(shell.workspace, "Add", [VELL])
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "shelf.xlsx")
    choose(screen.spreadsheet, "Export")
    shell.undo()
    shell.go("lists")
    shell.take(files(tmp_path / "shelf.xlsx"))
    user.click("Import")
    assert (miniatures.shelf(shell.workspace), shell.current) == ({key: VELL}, screen)


def test_build_a_list_arms_a_psyker_and_explains_the_rest(user, shell, screen):
    types = ("approved-psyker", "chaos-cultist")
    others = [Miniature(name=troop, game="iten", model=Unit(type=troop)) for troop in types]
    others.append(Miniature(name="Aides", count=2, game="iten", model=Unit(type="interrogator")))
    miniatures.add_miniatures(shell.workspace, "Add", [VELL, *others, Miniature(name="Ash")])
    user.click("Build a list…")
    QApplication.processEvents()
    left = {row.title: row.detail for row in user.dialog.left_out.rows}
    assert list(left) == ["chaos-cultist", "Ash"]
    assert "Enemies of Man" in left["chaos-cultist"]
    assert "no type" in left["Ash"]
    given = [row.title for row in user.dialog.units.rows if "Given a power" in row.badges]
    assert given == ["approved-psyker"]
    user.click("Create this list")
    saved = shell.current.editor.saved
    assert (saved.price().legal, sum(len(unit.powers) for unit in saved.army.units)) == (True, 1)
