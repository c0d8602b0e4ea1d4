"""Takes the manual's pictures from the app itself: python packaging/pictures.py

It follows the walk-throughs by the names of their buttons, so it fails if one has been renamed.
"""

import os
import tempfile
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from typing import cast

from PIL import Image, ImageQt
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLineEdit, QWidget

from crusade_manager.app.battles import new_battle
from crusade_manager.app.battles import store as battles
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.assault import battles as assault_battles
from crusade_manager.app.campaigns.assault import players as assault_players
from crusade_manager.app.campaigns.club import copies
from crusade_manager.app.campaigns.league import sample
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.app.printing import print_lists, save_pdf
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle import runner
from crusade_manager.battle.orders import Order
from crusade_manager.battle.record import Record
from crusade_manager.battle.setup import HUMAN, STANDARD, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.lists import ArmyList
from crusade_manager.games import battle_rules
from crusade_manager.games.asc.assault.bot_turns import bot_steps
from crusade_manager.games.asc.entries import TYRANIDS
from crusade_manager.ui.battles.new_battle import NewBattleDialog
from crusade_manager.ui.campaigns.new_campaign import NewCampaignDialog
from crusade_manager.ui.campaigns.screen import CampaignsScreen
from crusade_manager.ui.main_window import MainWindow
from crusade_manager.ui.widgets.rows import RowList

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "manual" / "pictures"
SIDES = ("The Quiet Hand", "The Ninth Sore", "Precinct Nine", "The Red Tithe")


def save(picture: QImage, name: str) -> None:
    """Write a picture with a palette, which takes a third of the space."""
    colours = ImageQt.fromqimage(picture).convert("RGB")
    palette = colours.quantize(256, Image.Quantize.MAXCOVERAGE, 2, dither=Image.Dither.NONE)
    palette.save(FOLDER / f"{name}.png", optimize=True)


class Window:
    """Works a main window by what its controls say, and takes pictures of what is in front."""

    def __init__(self, workspace: Workspace) -> None:
        self.shell = MainWindow(workspace)
        self.shell.resize(1280, 760)
        self.shell.show()

    @property
    def front(self) -> QWidget:
        dialogs = [each for each in self.shell.findChildren(QDialog) if each.isVisible()]
        return dialogs[-1] if dialogs else self.shell

    def click(self, *names: str) -> None:
        """Click each button in turn, given its name or the start of it."""
        for name in names:
            QTest.qWait(100)
            shown = [each for each in self.front.findChildren(QAbstractButton) if each.isVisible()]
            named = {each.accessibleName() or each.text(): each for each in shown}
            found = sorted(text for text in named if text.startswith(name))
            if not (found and named[found[0]].isEnabled()):
                raise SystemExit(f"{name} cannot be clicked. The buttons are {[*named]}.")
            named[found[0]].click()

    def choose(self, title: str) -> None:
        """Click the first row on show that has this title."""
        QTest.qWait(100)
        for rows in self.front.findChildren(RowList):
            keys = [row.key for row in rows.rows if row.title == title and not row.heading]
            if keys and rows.isVisible():
                index = rows.index_of(keys[0])
                rows.scrollTo(index)
                middle = rows.visualRect(index).center()
                QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=middle)
                return
        raise SystemExit(f"No row is called {title}.")

    def type(self, text: str, after: str = "") -> None:
        """Type into the box that has the focus. With `after`, those keys lead and Enter follows."""
        self.front.activateWindow()
        QTest.qWait(100)
        if after:
            QTest.keySequence(self.front, after)
        box = self.front.focusWidget()
        assert isinstance(box, QLineEdit)
        QTest.keyClicks(box, text)
        if after:
            QTest.keyClick(box, Qt.Key.Key_Return)

    def take(self, name: str, wait: int = 800) -> None:
        QTest.qWait(wait)
        self.shell.toast.hide()
        save(self.front.grab().toImage(), name)


def first_list(window: Window) -> None:
    window.shell.go("lists")
    window.click("New list", "In the Emperor's Name")
    window.type("The Lantern Bearers")
    window.choose("Servants of the Emperor")
    window.take("new-list")
    window.click("Create")
    window.type("inquisitor", after="Ctrl+F")
    window.type("carapace, bolt pistol, power sword", after="Ctrl+G")
    window.type("5 stormtroopers", after="Ctrl+F")
    window.type("space marine", after="Ctrl+F")
    window.type("bolter, chainsword", after="Ctrl+G")
    window.take("first-list")
    window.click("Print")
    window.take("print", wait=2000)
    window.front.close()
    window.click("Share", "Page for a phone")
    window.take("sharing", wait=2000)
    window.front.close()


def first_game(window: Window) -> None:
    window.shell.go("battles")
    window.click("New battle", "Play")
    cast(NewBattleDialog, window.front).board.seed_box.setValue(3)
    window.take("new-battle", wait=2000)
    window.click("Start")
    QTest.qWait(4000)
    window.click("Place the rest for me")
    window.take("first-turn", wait=6000)


def first_season(window: Window, player: Window) -> None:
    window.shell.go("campaigns")
    window.click("New campaign")
    window.type("Winter league")
    cast(NewCampaignDialog, window.front).rounds.setValue(3)
    window.choose("Veterans")
    window.take("new-campaign")
    window.click("Start")
    for side in SIDES:
        window.click("Add a side")
        window.choose(side)
        window.click("Join")
    window.click("Pair round 1")
    window.click("Pair the round")
    window.take("games")
    window.click("Enter the result", f"{SIDES[0]} won", "Kade was lost", "Kade rolled 5")
    window.click("Hask was lost", "Hask rolled 6", "Tally was lost", "Tally rolled 1")
    window.take("result")
    window.click("Record the game")

    workspace, path = window.shell.workspace, player.shell.workspace.path.with_name("a.crusade")
    page = cast(CampaignsScreen, window.shell.current).page
    assert page
    campaign = page.campaign
    copies.export_copy(workspace, campaign, path, campaign.state.active[1].id)
    player.shell.open_files([path])
    player.click("Enter the result", f"{SIDES[1]} won", "Inquisitor Marrow was lost")
    player.click("Inquisitor Marrow rolled 6")
    player.click("Record the game", "Send my changes", "Copy as text")
    window.shell.take(QApplication.clipboard().mimeData())
    window.take("inbox")
    window.click("Accept all that fit")


def playing_alone(window: Window) -> None:
    window.shell.go("campaigns")
    window.click("All campaigns", "Solo campaign")
    window.choose(SIDES[0])
    window.click("Easy", "Short")
    window.take("solo")
    window.click("Start")
    window.take("map", wait=2000)


def battle_under_way(workspace: Workspace, armies: list[ArmyList]) -> str:
    sides, _ = new_battle.seated(workspace.editions["iten"], armies)
    setup = Setup(
        game="iten", scenario=battle_rules("iten").scenarios[0].id, sides=sides, seed=3, shaped=True
    )
    engine, stages, bots = battles.engine_for(setup), count(), Players((STANDARD, STANDARD))
    record = runner.advance(engine, Record(setup), bots, (), lambda: next(stages) > 5).record
    summary = battles.summary_for(setup, "", "Straight Fight")
    return battles.add(workspace, summary, Players((HUMAN, STANDARD)), record).id


def companion_under_way(workspace: Workspace, armies: list[ArmyList]) -> str:
    sides, _ = new_battle.seated(workspace.editions["iten"], armies)
    setup = Setup(
        game="iten", scenario="straight-fight", sides=sides, companion=True, by_marks=True
    )
    given = (
        Order("mark", 0, 11, option="out"),
        Order("mark", 0, 2, option="down"),
        Order("all-moved", others=(1, 3, 4)),
        Order("cover", 0, 10, option="soft"),
        Order("roll", 4, 10, option="shoot:0"),
    )
    people = Players((HUMAN, HUMAN))
    record = runner.advance(battles.engine_for(setup), Record(setup), people, given).record
    return battles.add(
        workspace, battles.summary_for(setup, "", "Straight Fight"), people, record
    ).id


def assault_under_way(workspace: Workspace) -> str:
    campaign = store.create(workspace, "Into the hive ship", "asc", 900, 2)
    assault_players.join_samples(workspace, campaign)
    assault_players.set_seating(workspace, campaign.id, assault_players.Seating(bots=(TYRANIDS,)))
    campaign = store.open_campaign(workspace, campaign.id)
    fight = assault_battles.bot_fighter(workspace, campaign)
    steps = islice(bot_steps(campaign.state, assault_battles.SIDES, fight), 40)
    return store.store(workspace, campaign, campaign.journal.add("Play", *steps)).id


def draw_sheet(workspace: Workspace, army: ArmyList) -> None:
    path = workspace.path.with_name("sheet.pdf")
    save_pdf(path, print_lists(workspace.editions, [army], "roster", "a4"))
    document = QPdfDocument()
    document.load(str(path))
    paper = QImage(1280, 1100, QImage.Format.Format_RGB32)
    paper.fill("white")
    with QPainter(paper) as painter:
        painter.drawImage(0, 0, document.render(0, QSize(1280, 1810)))
    save(paper, "sheet")
    document.close()


def samples_under_way(window: Window) -> None:
    workspace = window.shell.workspace
    named = {army.name: army for army in samples(workspace.editions, "iten")}
    armies = [named["The Quiet Hand"], named["The Ninth Sore"]]
    draw_sheet(workspace, armies[0])
    views = {
        "builder": ("lists", add_lists(workspace, "Add", armies)[0]),
        "league": ("campaigns", sample.add_sample(workspace).id),
        "assault": ("campaigns", assault_under_way(workspace)),
        "battle": ("battles", battle_under_way(workspace, armies)),
        "companion": ("battles", companion_under_way(workspace, armies)),
        "resolver": ("resolver", ""),
    }
    for name, (place, item) in views.items():
        window.shell.go(place, item)
        window.take(name, wait=3000)


def take_all(scratch: Path) -> None:
    with closing(Workspace(scratch / "a")) as own, closing(Workspace(scratch / "b")) as players:
        window, player = Window(own), Window(players)
        first_list(window)
        first_game(window)
        first_season(window, player)
        playing_alone(window)
        samples_under_way(window)
        window.shell.close()
        player.shell.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    FOLDER.mkdir(exist_ok=True)
    app = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        take_all(Path(folder))
