"""Choosing a league's terms, in New campaign and on the Terms tab."""

import pytest
from PySide6.QtCore import QDate
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns import store
from crusade_manager.core.dice import Recorded
from crusade_manager.league import outcomes
from crusade_manager.league.growth_terms import GROWTH_FIELDS, MAP, RULE_SETS
from crusade_manager.league.tables import Row
from crusade_manager.ui.widgets import dialogs
from tests.league.club import HAND, sample_lists

VETERANS = RULE_SETS["veterans"].terms


@pytest.fixture
def tab(user, workspace):
    campaign = store.create(workspace, "Winter", "iten", 200, growth_terms=VETERANS)
    campaign = store.join(workspace, campaign, sample_lists()[HAND])
    return user.shell.go("campaigns", campaign.id).page.go("Terms")


def terms(user):
    return user.shell.current.page.controller.league.terms


def growth(user):
    return terms(user).growth_terms


def field(tab, name):
    return next(w for w in tab.page.findChildren(QWidget) if w.accessibleName() == name)


def add_counter(user, name, keeper="Each figure"):
    user.click("Add a counter")
    user.type(user.field("Name"), name)
    user.pick(user.field("Kept by"), keeper)
    user.click("Add")


def edit(user, tab, name):
    user.click("Tables and counters")
    user.click_row(tab.page.tables, name)
    user.click("Edit or paste")
    return user.dialog


@pytest.mark.parametrize("game", ["Emperor", "Rules Crusade", "Dice Crusade"])
def test_a_new_league_is_by_the_book_unless_veterans_is_chosen(user, game):
    user.shell.go("campaigns")
    for rules, rounds in (("book", 0), ("veterans", 5)):
        user.click("New campaign")
        user.pick(user.dialog.game, game)
        offered = [(row.title, row.detail) for row in user.dialog.terms.rows]
        assert offered == [(each.name, each.about) for each in RULE_SETS.values()]
        if rounds:
            user.click_row(user.dialog.terms, "Veterans")
            user.type(user.dialog.rounds, "5")
        user.click("Start")
        assert (growth(user), terms(user).rounds) == (RULE_SETS[rules].terms, rounds)
        user.click("All campaigns")


def test_an_assault_is_offered_no_terms(user):
    user.shell.go("campaigns")
    user.click("New campaign")
    user.pick(user.dialog.game, "Advanced Space Crusade")
    assert not user.dialog.terms.isVisible()
    assert not user.dialog.rounds.isVisible()


def test_each_part_is_switched_and_what_is_idle_is_greyed_with_its_reason(user, tab):
    on_page = [f for f in GROWTH_FIELDS if f.about.group != MAP]

    def greyed():
        return {f.key for f in on_page if not field(tab, f.about.label).isEnabled()}

    assert not field(tab, "Reserves").isEnabled()
    assert "treasury takes the place" in tab.page.form.reasons.text()
    user.click("Growth")
    assert greyed() == set()
    user.click("Figures earn experience")
    assert {"xp_kill", "advances", "advance_at", "xp_underdog"} < greyed()
    assert tab.page.forms["advances"].reasons.text() == "Advances need experience, which is off."
    user.click("The limit rises")
    assert (growth(user).limit_rise, growth(user).thresholds) == (0, ())
    user.type(field(tab, "Income for a win"), "45")
    user.click("Turn all off")
    assert growth(user).rules == "book"
    assert {f.key for f in on_page} - greyed() == {
        "experience",
        "scars",
        "treasury",
        "underdog",
    }
    user.click("Scoring and house rules")
    assert field(tab, "Reserves").isEnabled()
    user.click("Growth")
    user.click("Turn all on")
    assert (greyed(), growth(user).income_win, growth(user).limit_rise) == (set(), 45, 10)


def test_typing_in_one_field_is_one_step_and_a_bad_threshold_is_explained(user, tab):
    user.click("Growth")
    user.type(field(tab, "Income for a win"), "125")
    user.type(field(tab, "An advance comes at"), "2, 5, 4")
    assert "rising numbers" in tab.page.forms["advances"].form.errors["advance_at"]
    assert growth(user).thresholds == (2, 5)
    user.shell.undo()
    assert (growth(user).thresholds, growth(user).income_win) == (VETERANS.thresholds, 125)
    user.shell.undo()
    assert (growth(user), field(tab, "Income for a win").value()) == (VETERANS, 30)


def test_a_first_date_and_an_interval_date_every_round_and_the_final(user, tab):
    user.click("Rounds and dates")
    user.click("Date every round")
    assert "number of rounds first" in user.message
    user.type(field(tab, "Rounds"), "3")
    user.click("The top two play a final")
    field(tab, "First round").setDate(QDate(2027, 2, 18))
    user.click("Date every round")
    weekly = ("2027-02-18", "2027-02-25", "2027-03-04", "2027-03-11")
    assert (terms(user).dates, terms(user).final) == (weekly, True)
    assert [line.limit.text() for line in tab.page.lines[:3]] == [
        f"{n} points" for n in (200, 210, 220)
    ]
    user.click("Round 2 has a date")
    field(tab, "Date of round 3").setDate(QDate(2027, 1, 1))
    assert terms(user).dates == (weekly[0], "", "2027-01-01", weekly[3])
    assert tab.page.warnings.text() == "Round 3 is dated before round 1."
    user.click("Round 2 has a date")
    assert terms(user).dates[1] == weekly[1]
    user.click("Clear the dates")
    assert terms(user).dates == ()


def test_a_table_is_edited_by_its_form_and_the_past_stays(user, tab):
    controller = tab.controller
    context, side = controller.context, controller.league.side(1)
    key = next(iter(side.living))
    dice = Recorded([2, 2])
    controller.add(
        "Roll",
        outcomes.roll_on_table(dice, context, context.tables["scars"], side, side.figure(key)),
    )
    dialog = edit(user, tab, "Scars")
    assert dialog.rows.rows[5][:3] == ("7–8", "30.6%", "Full recovery")
    dialog.rows.selectRow(2)
    user.type(dialog.form.name, "Crushed hand")
    user.pick(user.field("FV"), "Worse by 2")
    user.type(user.field("More games missed"), "1")
    user.type(dialog.form.abilities.search, "stalwart", enter=True)
    user.pick(dialog.form.high, "5")
    assert dialog.check.text() == "There is more than one row for a roll of 5."
    user.click("Keep")
    assert user.dialog is dialog
    dialog.rows.selectRow(3)
    user.click("Remove the row")
    assert dialog.check.text() == "Every roll has one row."
    user.click("Keep")
    effects = {"stats": {"fv": -2}, "abilities": ("stalwart",), "misses": 1, "shows": True}
    assert growth(user).tables[0].rows[2] == Row(low=4, high=5, name="Crushed hand", **effects)
    assert tab.page.rows.rows[2][1] == "19.4%"
    marks = controller.league.side(1).figure(key).marks
    assert [(mark.name, mark.stats) for mark in marks] == [("Mangled arm", {"fv": -1})]
    user.click("Go back to the built-in table")
    assert growth(user) == VETERANS
    user.shell.undo()
    assert tab.page.rows.rows[2][2] == "Crushed hand"


def test_a_sides_table_is_typed_in_with_a_counter_that_is_then_renamed_and_removed(user, tab):
    user.click("Tables and counters")
    add_counter(user, "fv")
    assert "already a stat or a counter" in user.dialog.notice.text.text()
    user.click("Cancel")
    add_counter(user, "Kills")
    add_counter(user, "Reputation", "Each side")
    user.click("Add a table")
    dialog = user.dialog
    user.type(dialog.name, "Rumours")
    user.pick(dialog.dice, "D3")
    user.pick(dialog.whom, "A side")
    assert not user.field("FV").isVisible()
    assert [box.accessibleName() for box in dialog.form.counters.values()] == [
        "Treasury",
        "Reputation",
    ]
    for name in ("Nothing", "A whisper", "Fame"):
        user.type(dialog.form.name, name, enter=True)
    QGuiApplication.processEvents()
    user.type([*dialog.form.counters.values()][1], "2")
    user.click("Keep")
    assert tab.page.rows.rows[2][:4] == ("3", "33.3%", "Fame", "Reputation +2")
    user.click_row(tab.page.counters, "Reputation")
    user.click("Rename the counter")
    user.type(user.field("Name"), "Renown", enter=True)
    assert tab.page.rows.rows[2][3] == "Renown +2"
    user.click("Remove the counter")
    assert "also from the rows of Rumours" in user.message
    assert (growth(user).tables[0].rows[2].counters, len(growth(user).counters)) == ({}, 1)
    user.click("Remove the table")
    assert growth(user).tables == ()


def test_a_row_is_split_and_edits_outlive_a_closed_editor(user, tab):
    dialog = edit(user, tab, "Scars")
    dialog.rows.selectRow(5)
    user.click("Add a row")
    assert dialog.check.text() == "The row for 8 needs a name."
    user.type(dialog.form.name, "Shaken")
    user.pick(dialog.dice, "3D6")
    assert "3D6 cannot roll 2" in dialog.check.text()
    user.keys("Ctrl+Z", dialog.rows)
    user.keys("Escape")
    assert growth(user) == VETERANS
    user.click("Go back to them")
    user.click("Keep")
    assert [row[0] for row in tab.page.rows.rows[5:7]] == ["7", "8"]
    assert not tab.page.notice.isVisible()


def test_a_table_goes_to_a_spreadsheet_and_comes_back_changed(user, tab):
    user.click("Tables and counters")
    user.click_row(tab.page.tables, "Scars")
    user.click("Copy for a spreadsheet")
    clipboard = QGuiApplication.clipboard()
    dialog = edit(user, tab, "Scars")
    user.click("Paste from a spreadsheet")
    assert not dialog.remarks.isVisible()
    assert not dialog.draft.is_changed
    text = clipboard.text().replace("7 to 8\tFull recovery\t\t", "07-Aug\tFamous\t\tReputation +1")
    clipboard.setText(text)
    user.keys("Ctrl+V", dialog.rows)
    assert "made into a date" in dialog.remarks.toPlainText()
    assert 'unknown stat or counter "Reputation"' in dialog.remarks.toPlainText()
    user.click("Give each figure a counter: Reputation")
    user.click("Keep")
    assert tab.page.rows.rows[5] == ("7–8", "30.6%", "Famous", "Reputation +1", "")
    user.shell.undo()
    assert growth(user) == VETERANS


def test_terms_are_saved_shared_and_reused(user, tab, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "club.toml")
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [tmp_path / "club.toml"])
    user.type(field(tab, "Points for a win"), "2")
    user.type(field(tab, "Points limit"), "150")
    user.click("Saved terms")
    user.click("Save this league's terms")
    user.type(user.field("Name"), "Club {0}", enter=True)
    user.click("Export these terms")
    user.click("Remove")
    assert tab.page.sets.rows == []
    user.click("Take back: Remove Club")
    assert [row.title for row in tab.page.sets.rows] == ["Club {0}"]
    user.click("Remove")
    user.click("All campaigns")
    user.click("New campaign")
    user.pick(user.dialog.game, "Dice Crusade")
    user.click("Import terms")
    assert "for In the Emperor's Name, not for Dice Crusade" in user.dialog.notice.text.text()
    user.pick(user.dialog.game, "Emperor")
    user.click("Import terms")
    user.click("Start")
    assert (terms(user).win, terms(user).limit, growth(user)) == (2, 150, VETERANS)
    user.shell.go("campaigns", store.create(user.shell.workspace, "Plain", "iten", 200).id).page.go(
        "Terms"
    )
    user.click("Saved terms")
    user.click("Load into this league")
    assert (terms(user).win, terms(user).limit, growth(user)) == (2, 200, VETERANS)
    user.shell.undo()
    assert growth(user).rules == "book"
