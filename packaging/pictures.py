"""Takes the manual's pictures from the app itself: python packaging/pictures.py"""

import os
import tempfile
from contextlib import closing
from itertools import count, islice
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crusade_manager.app.battles import new_battle
from crusade_manager.app.battles import store as battles
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.assault import battles as assault_battles
from crusade_manager.app.campaigns.assault import players as assault_players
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
from crusade_manager.ui.main_window import MainWindow

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "manual" / "pictures"


def battle_under_way(workspace: Workspace, armies: list[ArmyList]) -> str:
    sides, _ = new_battle.seated(workspace.editions["iten"], armies)
    setup = Setup(game="iten", scenario=battle_rules("iten").scenarios[0].id, sides=sides, seed=3)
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
    paper.save(str(FOLDER / "sheet.png"))
    document.close()


def take_all(workspace: Workspace) -> None:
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
    shell = MainWindow(workspace)
    shell.show()
    for name, (place, item) in views.items():
        shell.go(place, item)
        QTest.qWait(3000)
        shell.grab().save(str(FOLDER / f"{name}.png"))
    shell.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    FOLDER.mkdir(exist_ok=True)
    app = QApplication([])
    with tempfile.TemporaryDirectory() as scratch, closing(Workspace(Path(scratch, "l"))) as opened:
        take_all(opened)
