import pytest
from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Fold, Journal


class Paid(Struct, frozen=True, tag="paid"):
    amount: int


def pay(purse, fact):
    if purse + fact.amount < 0:
        raise Refusal("the purse is empty")
    return purse + fact.amount


PURSE = Fold(facts=Paid, start=int, apply=pay)


@pytest.fixture
def journal():
    return Journal(PURSE).add("Open", Paid(1)).add("Earn", Paid(10)).add("Spend", Paid(-8))


def test_undo_and_redo_survive_being_read_again(journal):
    again = Journal(PURSE, journal.undo().undo().lines)
    assert (again.state, again.undo_label, again.redo_label) == (1, "", "Earn")
    assert Journal(PURSE, again.redo().lines).state == 11
    with pytest.raises(Refusal, match="nothing to undo"):
        again.undo()
    assert again.add("Other", Paid(2)).redo_label == ""


def test_a_correction_is_appended_and_can_be_undone(journal):
    corrected = journal.correct("Fix", 1, Paid(20))
    assert corrected.lines[:3] == journal.lines
    assert (corrected.state, corrected.entry(1).corrected, corrected.undo().state) == (13, True, 3)
    assert corrected.state_before(2) == 21


def test_a_revision_that_breaks_a_later_entry_names_it(journal):
    for revise in (lambda: journal.correct("Fix", 1, Paid(2)), lambda: journal.void("Void", 1)):
        with pytest.raises(Refusal, match=r"later entry impossible, “Spend”: the purse is empty"):
            revise()
    with pytest.raises(Refusal, match=r"^the purse is empty$"):
        journal.add("Waste", Paid(-1), Paid(-9))
    with pytest.raises(Refusal, match="founds"):
        journal.void("Void", 0)


def test_a_voided_entry_stays_in_the_history_and_can_come_back(journal):
    voided = journal.void("Void", 2)
    assert (voided.state, [entry.voided for entry in voided.history]) == (11, [0, 0, 1])
    assert voided.correct("Back", 2, Paid(-8)).state == 3


def test_several_facts_and_amendments_undo_as_one_step(journal):
    assert journal.add("Both", Paid(1), Paid(2)).undo().state == 3
    amended = journal.amend("Spend less", Paid(-7)).amend("Spend little", Paid(-1))
    assert (amended.state, amended.undo_label, amended.undo().state) == (10, "Spend little", 11)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"format":2,"do":"add","fact":{"type":"new"}}', "newer version"),
        ('{"format":1,"do":"add"}', "damaged"),
        ('{"format":1,"do":"redo"}', "follows no step"),
        ('{"format":1,"do":"void","entry":9}', "does not exist"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(journal, line, cause):
    with pytest.raises(Refusal, match=f"line 4: .*{cause}"):
        _ = Journal(PURSE, [*journal.lines, line]).state
