"""The player's choices in the review of an import, without a window."""

from pathlib import Path

import pytest

from crusade_manager.app.imports.review import FIXES, review_file, review_text
from crusade_manager.app.imports.storing import bring_in
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.exchange.review.draft_lines import SKIP

UNLIKE = Path(__file__).parents[2] / "exchange" / "imports" / "unlike-types.ros"


def said(review, code):
    return [remark.message for remark in review.draft.remarks if remark.code == code]


@pytest.mark.parametrize("troop", ["Stormtrooper", "Arbites", "Nun"])
def test_a_line_is_skipped_alone_and_can_be_brought_back(workspace, troop):
    review = review_text(workspace, "Game: iten\n" + f"2 {troop}: Sword\n" * 3)
    line = review.draft.lines[1]
    review.choose(line, line.type, SKIP)
    assert [each.type.how == "skipped" for each in review.draft.lines] == [False, True, False]
    assert said(review, "skipped") == [f"Left out: 2 × {troop}."]
    review.choose(line, line.type, None)
    assert (said(review, "skipped"), review.to_remember) == ([], [])


@pytest.mark.parametrize("item", ["Bolter", "Boltgun", "Zap Gun"])
def test_a_choice_is_said_to_be_remembered_only_if_it_is(workspace, item):
    review = review_text(workspace, f"Inquisitor: {item}\nInterrogator: {item}")
    line = review.draft.lines[0]
    advice = review.reach_of(line.items[0])
    review.choose(line, line.items[0], "sword")
    bring_in(workspace, [review])
    assert "all 2 lines" in advice
    assert ("is remembered" in advice) == bool(workspace.setting(FIXES, {})) == (item != "Bolter")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Inquisitr", ["Inquisitor"]),
        ("Street kar", ["Street Car"]),
        ("Strom Trooper", ["Stormtrooper"]),
        ("Inquisitor: Swrod", ["Sword"]),
        ("Inquisitor: Heavy Plasma Pistol", ["Plasma Pistol"]),
        *((name, []) for name in ("Scribe", "Nun", "Lady of Silence", "Custodian")),
        *((f"Inquisitor: {name}", []) for name in ("Lucky Hat", "Cloak of Doom", "Banner")),
    ],
)
def test_only_what_is_much_like_a_name_is_suggested(workspace, text, first):
    review = review_text(workspace, f"Game: iten\n{text}")
    ((_, match),) = review.draft.unresolved
    assert [entry.name for entry in review.closest(match)][:1] == first


def test_remarks_are_in_the_order_of_the_lines(workspace):
    lines = ["Inquisitor: Sword @ 1 pts", "HQ", *["Arbites"] * 7, "Stormtroopers", "Thanks all"]
    review = review_text(workspace, "\n".join(lines))
    places = [remark.place for remark in review.draft.remarks if remark.place]
    assert places == ["line 1", "line 2", "line 10", "line 11"]


def test_what_is_ruled_out_is_not_offered_as_usual_kit(workspace):
    (line,) = review_text(workspace, "Stormtrooper, no Hellgun").without_kit
    assert [entry.name for entry in line.kit] == ["Carapace Armour"]


def test_stand_ins_are_no_sign_of_a_faction_and_follow_the_chosen_one(workspace):
    review = review_file(workspace, UNLIKE)
    assert "stand-ins for 2 of 2 figures" in said(review, "faction")[0]
    review.set_faction("enemies-of-man")
    assert {unit.type for unit in review.draft.army.units} == {"chaos-cultist"}
    assert (review.draft.army.faction, said(review, "faction")) == ("enemies-of-man", [])


def test_a_rosters_figures_get_usual_armour_in_a_list_and_as_miniatures(workspace):
    review = review_file(workspace, UNLIKE)
    review.skip_unknown()
    assert said(review, "usual-kit") == ["Added its usual kit: Carapace Armour."] * 2
    review.set_as_miniatures(True)
    bring_in(workspace, [review])
    assert [each.model.gear for each in shelf(workspace).values()] == [("carapace-armour",)] * 2


def test_vehicles_are_counted_apart_from_figures_but_are_miniatures(workspace):
    review = review_text(workspace, "3 Stormtroopers\nChimera")
    assert review.summary.startswith("3 figures and 1 vehicle · ")
    review.set_as_miniatures(True)
    assert review.summary == "4 miniatures"
    assert review_text(workspace, "3 Stormtroopers").summary.startswith("3 figures · ")
