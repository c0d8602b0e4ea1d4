"""An organiser and two players, each with a window on a library of their own."""

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from crusade_manager.app.campaigns import store
from crusade_manager.app.lists.store import saved_lists
from crusade_manager.app.workspace import Workspace
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.ui.widgets import dialogs
from tests.league.club import HAND, NINE, SORE, VELL
from tests.ui.campaigns.test_league_page import lose, record_between
from tests.ui.campaigns.test_muster import TROOPER, figure
from tests.ui.campaigns.test_season import VETERANS, opened, pair
from tests.ui.test_fit import faults
from tests.ui.tour import TESTS

PHOTO = TESTS / "app" / "photos" / "turned-p3-profile.heic"
RESULT = f"""scenario = "Straight Fight"
winner = "{HAND}"
[[side]]
name = "{HAND}"
[[side]]
name = "{SORE}"
"""


class Club:
    """The users, and the folder through which their files pass."""

    def __init__(self, open_user, folder, monkeypatch):
        self.organiser, self.open_user = open_user("organiser"), open_user
        self.folder, self._saved = folder, []
        monkeypatch.setattr(dialogs, "choose_target", self._target)

    def _target(self, _parent, _title, name, filters):
        suffix = next(iter(filters.values())).removeprefix("*")
        self._saved.append(self.folder / f"{name} {len(self._saved)}{suffix}")
        return self._saved[-1]

    def start(self, sides=(HAND, SORE), **terms):
        opened(self.organiser, sides, **({"growth_terms": VETERANS} | terms))
        pair(self.organiser)
        ann = self.open_user("ann")
        drop(ann, self.copy_for(HAND))
        return self.organiser, ann

    def copy_for(self, whom):
        self.organiser.click("Send a copy")
        self.organiser.click_row(self.organiser.dialog.list, whom)
        look(self.organiser)
        self.organiser.click("Save the copy")
        return self._saved[-1]

    def file_from(self, player):
        player.click("Send my changes")
        look(player)
        player.click("Save a file")
        return self._saved[-1]

    def export(self, user):
        user.click("Export")
        return self._saved[-1]


@pytest.fixture
def club(tmp_path, open_shell, monkeypatch):
    libraries = []

    def open_user(name):
        libraries.append(Workspace(tmp_path / name / "library.sqlite"))
        return open_shell(libraries[-1])

    yield Club(open_user, tmp_path, monkeypatch)
    for library in libraries:
        library.close()


def page(user):
    return user.shell.screens["campaigns"].page


def look(user):
    """Checks that what is in front fits a small laptop, and that its controls have names."""
    QApplication.processEvents()
    assert [*faults(user.dialog or user.shell)] == []


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    user.shell.take(data)


def text_from(player):
    player.click("Send my changes")
    player.click("Copy as text")
    return QGuiApplication.clipboard().text()


def words(widget):
    QApplication.processEvents()
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def read_update(player, path):
    drop(player, path)
    look(player)
    told = words(player.dialog)
    player.click("Close")
    return told


def details(rows):
    return [row.detail for row in rows.rows if not row.heading]


def recruit(player, name="Stormtrooper"):
    page(player).go("My side")
    player.click("Recruit and equip")
    player.click_row(page(player).tab.builder.offers.list, name)
    player.click("Confirm")


def dismiss(player, name):
    page(player).go("My side")
    player.click("Recruit and equip")
    rows = page(player).tab.builder.roster.list
    player.click_row(rows, name)
    player.keys("Delete", rows)


def report(player, winner, *lost):
    page(player).go("My side")
    player.click("Enter the result")
    for name in lost:
        lose(player, name, 6)
    player.click(f"{winner} won")
    player.click("Record the game")


def write_story(player, name, story):
    player.click_row(page(player).go("My side").roster, name)
    player.click("Write its story")
    player.type(player.dialog.story, story)
    player.click("Keep the story")


def from_menu(user, text):
    user.click("As a list")
    menu = user.button("As a list").findChildren(QMenu)[-1]
    action = next(action for action in menu.actions() if action.text().startswith(text))
    menu.close()
    action.trigger()


def test_two_rounds_between_an_organiser_and_two_players(club):
    organiser, ann = club.start()
    bo = club.open_user("bo")
    drop(bo, club.copy_for("Everybody"))
    look(bo)
    bo.click_row(page(bo).tab.sides, SORE)
    bo.click("This is my side")
    bo.click("Not my side")
    bo.keys("Escape", page(bo).tab.sides)
    assert page(ann).tab.game.text() == f"You face {SORE} (<b>Bo</b>)"
    assert page(bo).tab.name.text().startswith(SORE)

    # Round 1: both report the same game, and Ann recruits with her winnings.
    for player in (ann, bo):
        report(player, HAND, TROOPER)
    page(bo).go("My side")
    assert "undo them first" in bo.button("Not my side").toolTip()
    write_story(ann, VELL, "<i>Never</i> blinks.")
    recruit(ann, "Guard")
    mine = page(ann).go("My side")
    assert [r.title for r in mine.roster.rows if "Not yet accepted" in r.badges] == [
        mine.roster.rows[-1].title
    ]
    assert details(mine.changes.list) == ["Not sent yet"] * 3
    look(ann)
    organiser.shell.go("lists")
    drop(organiser, club.file_from(ann))
    assert details(mine.changes.list) == ["Sent, and not yet accepted"] * 3
    inbox = page(organiser).tab
    organiser.click("Paste text")
    organiser.dialog.text.setPlainText(f"Bo, 21:04: here you go\n{text_from(bo)}\nsee you")
    organiser.click("Put it in the inbox")
    assert (page(organiser).badge.text(), page(organiser).controller.league.games) == ("4", 0)
    look(organiser)
    organiser.click("Accept all 4")
    assert page(organiser).controller.league.games == 1
    assert not page(organiser).badge.isVisible()
    organiser.click("Undo")
    assert (page(organiser).badge.text(), page(organiser).controller.league.games) == ("4", 0)
    organiser.click("Redo")
    pair(organiser)
    everybody = club.copy_for("Everybody")
    for player in (ann, bo):
        told = read_update(player, everybody)
        assert "1 new game" in told
        assert "Accepted" in told
        assert "Round 2" in page(player).tab.about_game.text()
    assert page(bo).go("Sides").side.name == SORE
    assert figure(page(bo), VELL).story == "<i>Never</i> blinks."

    # Round 2: the reports differ, a story is declined, and an advance misses the post.
    report(ann, HAND)
    report(bo, SORE, TROOPER)
    write_story(bo, page(bo).controller.league.side(2).figures[0].name, "Unprintable.")
    drop(organiser, club.file_from(ann), club.file_from(bo))
    write_story(ann, TROOPER, "Late with the news.")
    organiser.click_row(inbox.list, "story")
    assert "Unprintable." in words(inbox.pane)
    organiser.click("Decline")
    assert organiser.message == "Give the player a reason"
    organiser.type(inbox.pane.reason, "Children read this.")
    organiser.keys("Return", inbox.pane.reason)
    assert [row.badges for row in inbox.list.rows[1:3]] == [("Reports differ",)] * 2
    assert not organiser.button("Accept all").isEnabled()
    if SORE not in inbox.pane.sender_name.text():
        organiser.click("Go to the other version")
    look(organiser)
    assert f"This version: {SORE}" in words(inbox.pane)
    assert f"{HAND} (Ann)" in words(inbox.pane)
    organiser.click("Accept this, decline the other")
    assert organiser.message.endswith(f"Declined the version from {HAND} (Ann).")
    assert not page(organiser).badge.isVisible()
    everybody = club.copy_for("Everybody")
    assert "Reason: Children read this." in read_update(bo, everybody)
    told = read_update(ann, everybody)
    assert "took the other version" in told
    assert "Still waiting" in told
    look(ann)

    QGuiApplication.clipboard().setText(text_from(ann))
    organiser.keys("Ctrl+V", inbox.list)
    organiser.click("Accept")
    last = club.copy_for("Everybody")
    league = page(organiser).controller.league
    assert [game.result.winner for game in league.played] == [1, 2]
    for player in (ann, bo):
        read_update(player, last)
        assert page(player).campaign.journal.lines == page(organiser).campaign.journal.lines
        assert page(player).copy_bar.advice.text() == "Nothing of yours waits for the organiser."
        assert page(player).go("Standings").table.rows == page(organiser).go("Standings").table.rows
    drop(ann, everybody)
    assert "older than your copy" in ann.message


def test_what_is_not_the_players_is_hidden_or_switched_off_with_the_reason(club):
    _, ann = club.start((HAND, SORE, NINE))
    for title in ("Games", "Sides", "Figures", "Chronicle", "Terms"):
        page(ann).go(title)
        look(ann)
        for hidden in ("Pair", "Adjust", "Retire", "Add a side", "Send a copy", "Cancel this"):
            with pytest.raises(AssertionError, match="no button"):
                ann.button(hidden)
    assert "Only the organiser can change the terms" in words(page(ann).tab)
    page(ann).go("Chronicle")
    assert "Only the organiser" in ann.button("Void").toolTip()
    ann.click("Add a note")
    ann.type(ann.field("Note"), "Mine")
    ann.click("Keep")
    ann.click_row(page(ann).tab.list, "note")
    assert page(ann).tab.list.rows[0].badges == ("Not yet accepted",)
    assert ann.button("Void").isEnabled()
    sides = page(ann).go("Sides")
    ann.pick(sides.picker, SORE)
    look(ann)
    assert sides.locked.text() == f"This is the copy for {HAND}, and cannot change {SORE}."
    ann.click_row(sides.builder.roster.list, sides.side.figures[1].name)
    assert not any(tool.isEnabled() for tool in sides.builder.roster.tools.values())
    ann.keys("Delete", sides.builder.roster.list)
    assert not sides.editor.has_draft
    record_between(ann, HAND, SORE, NINE)
    assert "cannot change a game of" in ann.dialog.notice.text.text()
    ann.click("Cancel")
    ann.pick(page(ann).go("Figures").side, SORE)
    assert not ann.button("Write its story").isEnabled()
    ann.click_row(page(ann).go("Games").panes[1].list, "Orm")
    assert page(ann).controller.undo_labels()[0] == "A note"


def test_a_change_that_is_taken_back_is_sent_again_and_one_that_no_longer_fits_says_why(club):
    organiser, ann = club.start()
    write_story(ann, VELL, "Second thoughts.")
    drop(organiser, club.file_from(ann))
    ann.click("Undo")
    assert page(ann).copy_bar.advice.text().startswith("You have taken back 1 change")
    dismiss(ann, TROOPER)
    ann.click("Send my changes")
    assert ann.dialog.drafts.isVisible()
    ann.click("Cancel")
    ann.click("Confirm")
    cut, sent = club.folder / "cut.changes", club.file_from(ann)
    assert page(ann).copy_bar.advice.text().endswith("The organiser has yet to answer.")
    cut.write_text(sent.read_text()[:-40])
    rows = page(organiser).go("Sides").builder.roster.list
    organiser.click_row(rows, TROOPER)
    organiser.keys("Delete", rows)
    organiser.click("Confirm")
    drop(organiser, cut, sent)
    inbox = page(organiser).tab
    assert "cut off" in inbox.remarks.text.text()
    assert "taken back" in inbox.remarks.text.text()
    assert TROOPER in inbox.pane.problem.text.text()
    assert not organiser.button("Accept anyway").isEnabled()
    look(organiser)
    assert "No longer fits" in read_update(ann, club.copy_for(HAND))
    changes = page(ann).tab.changes
    ann.click_row(changes.list, TROOPER)
    look(ann)
    ann.click("Give this change up")
    assert changes.list.rows == []
    ann.click("Undo")
    assert TROOPER in changes.list.rows[1].title
    QGuiApplication.clipboard().setText(cut.read_text())
    organiser.keys("Ctrl+V", inbox.list)
    assert inbox.remarks.text.text() == (
        "The pasted text: it is cut off or has been altered. Ask its sender for all of it again"
    )
    drop(ann, sent)
    assert ann.message == "These changes are for the organiser of Winter, not for a copy"


def test_a_result_file_opens_in_the_inbox_or_in_a_players_own_game(club, monkeypatch):
    organiser, result = club.organiser, club.folder / "game.toml"
    result.write_text(RESULT)
    drop(organiser, result)
    assert organiser.message == "A result is recorded in a league, and this library has none"
    _, ann = club.start()
    drop(ann, result)
    ann.click("Record the game")
    assert "Not yet accepted" in details(page(ann).go("Games").list)[0]
    store.create(organiser.shell.workspace, "Summer", "iten", 200)
    organiser.click("All campaigns")
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [result])
    organiser.click("Import")
    organiser.click_row(organiser.dialog.list, "Winter")
    organiser.click("Open it there")
    look(organiser)
    organiser.click("Accept")
    assert page(organiser).controller.league.played[0].result.winner == 1
    organiser.click("Open files")
    assert organiser.message == "Inbox: 0 new changes. 1 had been ruled on already."


def test_replacing_a_campaign_first_says_what_would_be_lost(club):
    organiser = club.organiser
    opened(organiser, (HAND, SORE))
    before = club.export(organiser)
    drop(organiser, before)
    assert "The file has all that yours has." in words(organiser.dialog)
    organiser.click("Cancel")
    record_between(organiser)
    organiser.click("Record the game")
    drop(organiser, before)
    look(organiser)
    assert HAND in organiser.dialog.lost.text()
    organiser.click("Replace mine")
    assert page(organiser).controller.league.games == 0


def test_a_side_is_printed_shared_saved_and_updated_as_a_list(user):
    sides = opened(user, (HAND, SORE), growth_terms=VETERANS).go("Sides")
    look(user)
    from_menu(user, "Print")
    assert VELL in user.pages()[0]
    user.dialog.reject()
    from_menu(user, "Share")
    user.click("Copy")
    assert VELL in QGuiApplication.clipboard().text()
    from_menu(user, "Save to my lists")
    (saved,) = saved_lists(user.shell.workspace, "iten")
    assert len(saved.army.units) == len(sides.side.living)
    user.click_row(sides.builder.roster.list, TROOPER)
    user.keys("Delete", sides.builder.roster.list)
    user.click("Confirm")
    from_menu(user, "Update from a list")
    look(user)
    user.click("Make the draft")
    user.click("Confirm")
    assert TROOPER in [each.name for each in sides.side.living.values()]


def test_a_target_an_advance_and_a_photo_reach_the_organiser(club, monkeypatch):
    organiser, ann = club.start(growth_terms=RULE_SETS["conquest"].terms)
    mine = page(ann).tab
    ann.click_row(mine.tasks, "You attack")
    ann.keys("Home", ann.dialog.targets)
    ann.keys("Down", ann.dialog.targets)
    target = ann.dialog.targets.current_key()
    ann.click("Fight for this")
    assert not any("You attack" in row.title for row in mine.tasks.rows)
    assert mine.changes.list.rows[1].title.startswith(f"{HAND} targets ")
    page(ann).go("Map")
    look(ann)
    assert "Only the organiser" in ann.button("Edit").toolTip()
    report(ann, HAND)
    page(ann).go("My side")
    ann.click_row(mine.tasks, "advance to take")
    ann.click("Roll")
    ann.keys("A")
    ann.keys("Escape")
    from_menu(ann, "Print")
    assert "Has changes not yet accepted" in ann.pages()[0]
    assert "Not yet accepted." in ann.pages()[0]
    ann.dialog.reject()
    ann.click_row(mine.roster, VELL)
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [PHOTO])
    ann.click("Its photo")
    text_from(ann)
    assert ann.message.endswith("Save a file to send 1 photo too.")
    drop(organiser, club.file_from(ann))
    organiser.click_row(page(organiser).tab.list, "A photo of")
    look(organiser)
    organiser.click("Accept all")
    assert page(organiser).controller.league.owners[target] == 1
    assert figure(page(organiser), VELL).advances == 1
    assert page(organiser).go("Figures").page.controller.miniature.photo
