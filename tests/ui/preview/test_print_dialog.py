"""The dialog that chooses what of a list goes into one PDF."""

import pytest
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_once, open_list
from crusade_manager.ui.lists.commands import print_list, print_several
from crusade_manager.ui.preview import dialog as module

NOTE = "Holds the door"


@pytest.fixture
def hand(workspace):
    army = next(a for a in samples(workspace.editions, "iten") if a.name == "The Quiet Hand")
    return open_list(workspace, add_once(workspace, army))


@pytest.fixture
def evensong(workspace):
    army = samples(workspace.editions, "dice-crusade")[0]
    return open_list(workspace, add_once(workspace, army))


def test_the_choices_make_one_pdf_and_are_remembered(user, hand, monkeypatch, tmp_path):
    user.shell.go("lists", hand.id)
    user.click("Print…")
    (roster,) = user.pages()
    assert NOTE in roster
    for choice in ("Quick reference", "Cards", "Notes"):
        user.click(choice)
    user.click_row(user.dialog.figures, "Kade")
    user.type(user.dialog.player, "Jo <b>")
    monkeypatch.setattr(module, "choose_target", lambda *_: tmp_path / "hand.pdf")
    user.click("Save as PDF")
    roster, cards, reference = (p.extract_text() for p in PdfReader(tmp_path / "hand.pdf").pages)
    assert ("Rules in" in roster, "Knocked down" in cards, "Torrent" in reference) == (True,) * 3
    for page in roster, cards:
        assert ("Player: Jo <b>" in page, NOTE in page, "Kade" in page) == (True, False, False)
    user.click("Close")
    user.click("Print…")
    roster, _, _ = user.pages()
    assert ("Player: Jo <b>" in roster, NOTE in roster, "Kade" in roster) == (True, False, True)


def test_with_nothing_ticked_it_says_so_and_cannot_print(user, hand):
    print_list(user.shell, hand)
    dialog = user.dialog
    user.keys("Home", dialog.figures)
    user.keys("Space", dialog.figures)
    assert "no figure is ticked" in dialog.notice.text.text().lower()
    user.click("Roster")
    assert "nothing is ticked" in dialog.notice.text.text().lower()
    assert not dialog.print_button.isEnabled()
    user.click("Blank cards")
    assert "Blank cards" in user.pages()[0]


def test_lists_of_two_games_get_the_layouts_of_each(user, hand, evensong):
    print_list(user.shell, hand)
    user.click_row(user.dialog.figures, "Evensong")
    user.click("Markers")
    titles = ("The Quiet Hand", "Evensong", "Dice Crusade Markers")
    assert all(page.startswith(title) for page, title in zip(user.pages(), titles, strict=True))
    together = user.pages()
    user.click("Close")
    print_several(user.shell, [hand, evensong])
    assert user.pages() == together


@pytest.mark.parametrize("stored", [{"layouts": ["markers"]}, {"layouts": 3}, "roster"])
def test_choices_that_do_not_suit_the_list_give_its_roster(user, workspace, hand, stored):
    workspace.set_setting("print lists", stored)
    print_list(user.shell, hand)
    assert user.dialog.job.ticked == ("roster",)


def test_blank_sheets_need_no_list(user):
    user.shell.menus.print_blanks()
    user.click("Dice Crusade")
    roster, cards = user.pages()
    assert ("Blank roster" in roster, "Defence" in cards) == (True, True)
