"""A figure's page, and the flag on its miniature."""

import pytest
from PIL import Image
from PySide6.QtWidgets import QLabel

from crusade_manager.app.campaigns import store
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.ui.widgets import dialogs
from tests.league.club import GALL, HAND, SORE, Club, lost

TROOPER, DEAD = "Stormtrooper 1", "Chaos Cultist 1"


@pytest.fixture
def page(user):
    """The trooper has taken out Father Gall and been lamed by Orm, and has an advance to take."""
    club = Club(HAND, SORE, rules="veterans")
    hand = {"lost": [lost(TROOPER, 4, scar=[2, 3], by_figure="Orm")], "honour": TROOPER}
    club.play({HAND: hand, SORE: [lost(GALL, 1, by_figure=TROOPER), lost(DEAD, 1)]}, winner=HAND)
    workspace = user.shell.workspace
    campaign = store.create(workspace, "W", "iten", 200, growth_terms=RULE_SETS["veterans"].terms)
    journal = campaign.journal.add("A season", *(e.fact for e in club.journal.entries[1:]))
    store.store(workspace, campaign, journal)
    return user.shell.go("campaigns", campaign.id).page


@pytest.fixture
def figure(user, page):
    tab = page.go("Figures")
    user.click_row(tab.list, TROOPER)
    return tab.page


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def test_the_page_tells_a_figures_record(user, figure):
    user.button("Take an advance")
    shown = texts(figure)
    assert f"Stormtrooper of {HAND} · 20 points · 1 game · 1 kill · 1 wound" in shown
    assert {"Misses the next game", "4 experience, and 1 advance to take.", "Lame"} <= {*shown}
    assert shown[shown.index("TOOK OUT") + 1] == f"{GALL} of {SORE}."
    assert shown[shown.index("FELLED BY") + 1] == f"Orm of {SORE}."
    assert any("who was dearer (2), honoured (2)" in text for text in shown)


def test_the_fallen_have_pages_and_the_records_lead_to_them(user, page):
    records = page.go("Records").figures
    records.selectRow([row[1] for row in records.rows].index(DEAD))
    user.keys("Return", records)
    assert page.tab.page.name.text() == DEAD
    assert page.tab.page.state.text().startswith("Dead: ")


def test_an_advance_is_taken_from_the_page(user, figure):
    user.click("Take an advance")
    for face in "3344":
        user.keys(face)
    user.click("Keep Brawler")
    assert figure.experience.text() == "4 experience. The next advance comes at 7."
    assert figure.controller.figure.marks_named("advance") == ["Brawler"]


def test_a_story_is_text_and_one_step(user, page, figure):
    user.click("Write its story")
    user.type(user.dialog.story, "<b>Born</b> in the sump")
    user.click("Keep the story")
    assert "<b>Born</b> in the sump" in texts(figure)
    user.keys("Ctrl+Z")
    assert not figure.story.isVisible()


def test_bionics_are_paid_for_and_flag_the_miniature(user, page, figure, tmp_path, monkeypatch):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "trooper.png")
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [tmp_path / "trooper.png"])
    user.click("Its photo")
    ((key, miniature),) = miniatures.shelf(page.workspace).items()
    assert figure.photo.digest == miniature.photo != ""
    assert not figure.flag.isVisible()

    funds = page.controller.league.side(1).treasury
    user.click("Mend Lame with Bionics")
    assert "Speed −1 → +0" in texts(user.dialog)
    user.click("Fit the Bionics")
    assert page.controller.league.side(1).treasury == funds - 7
    assert f"{TROOPER} of {HAND} has Bionics." in figure.flag.text.text()

    user.click("Show the miniature")
    shelf = user.shell.current
    assert shelf.flag.isVisible()
    user.click("It is modelled now")
    assert not shelf.flag.isVisible()
    user.keys("Ctrl+Z")
    assert shelf.flag.isVisible()
    user.shell.go("campaigns")
    user.keys("Ctrl+Z")
    assert not user.shell.go("miniatures", key).flag.isVisible()
