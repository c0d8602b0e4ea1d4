"""A side's draft: its steps, its costs, and carrying it over a game or a correction."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.roster_editor import RosterEditor, draft_warning
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit, add_unit, change_unit, remove_unit
from crusade_manager.core.row_edits import move_units
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.facts import Adjusted
from tests.league.club import HAND, NINE, TITHE, sample_lists, with_unit

KADE = 2


def hand(controller):
    return RosterEditor(controller, 1)


def names(army):
    return [unit.name for unit in army.units]


def edit(controller, change, *arguments, merge="", **changes):
    editor = hand(controller)
    editor.edit(change(editor.army, *arguments, **changes), change.__name__, merge)


def recruit(controller):
    edit(controller, add_unit, replace(hand(controller).army.units[-1], name="Recruit"))


def kill(controller, key):
    controller.add("A death", Adjusted(side=1, reason="A test", figure=key, fate="dead"))


def test_many_edits_are_one_entry_that_says_what_it_did(controller):
    length, last = len(controller.campaign.journal.lines), hand(controller).army.units[-1]
    edit(controller, remove_unit, last.key)
    edit(controller, add_unit, replace(last, name="Recruit"))
    edit(controller, with_unit, "Kade", name="Kay", gear=hand(controller).army.unit(KADE).gear[:-1])
    assert len(controller.campaign.journal.lines) == length
    value, cost = controller.league.side(1).value, hand(controller).cost
    hand(controller).confirm()
    (chapter,) = chronicle(controller.league, controller.campaign.journal.history)[4:]
    deeds = f"recruits Recruit, dismisses {last.name}, re-equips Kay and renames Kade"
    assert chapter.title == f"{HAND} {deeds}"
    assert chapter.lines[1].startswith("Kade is now called Kay; gives up ")
    assert chapter.lines[2] == f"{last.name} is dismissed."
    assert controller.league.side(1).value == value + cost < value
    assert not hand(controller).has_draft


def test_undo_takes_edits_and_entries_in_the_order_they_were_made(controller):
    def state():
        editor = hand(controller)
        return names(editor.army), editor.has_draft, controller.campaign.journal.steps

    states = [state()]
    for step in (
        lambda: [edit(controller, change_unit, KADE, merge="name", name=n) for n in ("K", "Kay")],
        lambda: controller.write_note("A note"),
        lambda: edit(controller, remove_unit, 3),
        lambda: hand(controller).discard(),
        lambda: edit(controller, remove_unit, 4),
        lambda: hand(controller).confirm(),
        lambda: recruit(controller),
    ):
        step()
        states.append(state())
    for earlier in states[-2::-1]:
        controller.undo()
        assert state() == earlier
    for later in states[1:]:
        controller.redo()
        assert state() == later
    assert controller.undo_labels()[1] == ""


def test_an_edit_that_is_made_good_leaves_no_draft_and_no_step(controller):
    for name in ("Kad", "Kade"):
        edit(controller, change_unit, KADE, merge="name", name=name)
    assert (draft_warning(controller), controller.undo_labels()[0]) == ("", f"{TITHE} joins")


def test_a_draft_is_there_on_reopening_and_is_then_one_step(controller, open_league):
    recruit(controller)
    hand(controller).give_reason("A present")
    reopened = open_league(controller.campaign.id)
    assert (hand(reopened).army, hand(reopened).reason) == (hand(controller).army, "A present")
    assert HAND in draft_warning(reopened)
    assert draft_warning(reopened, (2, 3)) == ""
    reopened.undo()
    assert not hand(reopened).has_draft
    reopened.redo()
    assert hand(reopened).has_draft


def test_a_draft_is_carried_over_a_death_and_says_what_it_left_out(controller):
    recruit(controller)
    edit(controller, change_unit, KADE, name="Kay")
    edit(controller, remove_unit, 3)
    wanted, third = hand(controller).army, controller.league.side(1).figure(3).name
    for key in (KADE, 3, 4):
        kill(controller, key)
    assert hand(controller).title == f"{HAND} recruits Recruit"
    assert hand(controller).left_out == [
        "Kade has died, so the changes to it are left out.",
        f"{third} has died, so its dismissal is left out.",
    ]
    for _ in range(3):
        controller.undo()
    assert (hand(controller).army, hand(controller).left_out) == (wanted, [])


def test_a_figure_that_comes_back_is_not_dismissed_by_an_older_draft(controller):
    kill(controller, KADE)
    death = controller.campaign.journal.entries[-1].number
    recruit(controller)
    controller.store(controller.campaign.journal.void("Void", death))
    assert [line.text for line in hand(controller).lines] == ["Recruits Recruit (Adeptus Arbites)"]
    assert "over its budget" in hand(controller).objection


def test_a_draft_keeps_its_recruit_when_another_takes_the_same_key(controller):
    kill(controller, 1)
    recruit(controller)
    hand(controller).confirm()
    entry = controller.campaign.journal.entries[-1]
    controller.store(controller.campaign.journal.void("Void", entry.number))
    edit(controller, add_unit, replace(hand(controller).army.units[-1], name="Second"))
    controller.store(controller.campaign.journal.correct("Restore", entry.number, entry.fact))
    assert names(hand(controller).army)[-2:] == ["Recruit", "Second"]
    assert hand(controller).title == f"{HAND} recruits Second"


def test_a_draft_does_not_pass_to_a_side_that_takes_its_place(controller):
    editor = RosterEditor(controller, 3)
    editor.edit(remove_unit(editor.army, 2), "Remove")
    controller.store(controller.campaign.journal.undo())
    controller.join(sample_lists()[NINE])
    assert not RosterEditor(controller, 3).has_draft


def test_recruits_keep_their_places_and_their_passengers(controller):
    rules, catalogue = controller.context.edition.rules, controller.context.edition.catalogue
    offers = rules.offers(catalogue, hand(controller).army)
    rhino = next(offer.unit for offer in offers if "Rhino" in offer.name)
    recruit(controller)
    edit(controller, add_unit, Unit(type=rhino.type, name="Bus"))
    *_, unwanted, bus = hand(controller).army.units
    edit(controller, remove_unit, unwanted.key)
    edit(controller, change_unit, KADE, aboard=bus.key)
    edit(controller, move_units, {bus.key}, hand(controller).army.units[0].key)
    edit(controller, change_unit, 3, count=2)
    order = names(hand(controller).army)
    with pytest.raises(Refusal, match="over its budget"):
        hand(controller).confirm()
    hand(controller).give_reason("A present")
    hand(controller).confirm()
    army = hand(controller).army
    assert (names(army), army.unit(army.unit(KADE).aboard).name) == (order, "Bus")


def test_the_budget_cannot_be_edited(controller):
    with pytest.raises(Refusal, match="the league's"):
        edit(controller, replace, limit=999)
    assert draft_warning(controller) == ""
